//! Asking for an explanation.

use super::inquiry::{self, ENDLESS, Inquiry, Stop};
use super::{Explanation, Level, Step, clash, several};
use crate::{Integer, Language, Puzzle, Solution, Solver, Stopped, Verdict};
use loshu_engine::Settings;
use loshu_teach::{Aim, Ladder, Wording};

/// Teaching.
impl Solver {
    /// Solves a puzzle in steps that a person can follow, or says why it has no single solution. It goes
    /// by single solutions, and no setting changes the steps to the only one.
    ///
    /// ```
    /// use loshu::{Language, Level, Puzzle, Solver};
    ///
    /// let magic = Puzzle::parse("grid 3; same(sums(rows, columns, diagonals))")?;
    /// let explanation = Solver::new().explain(&magic.with_givens("?72?5??3?")?, Language::English)?;
    /// assert_eq!(explanation.level(), Some(Level::Easy));
    /// assert_eq!(explanation.steps()[1].text(), "Row 1 adds up to 15, so its first cell is 15 − 7 − 2 = 6.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&mut self, puzzle: &Puzzle, language: Language) -> Result<Explanation, Stopped> {
        self.teach(puzzle, language, false)
    }

    /// Like [`explain`](Self::explain), but the steps end with the first that fills a cell.
    pub fn hint(&mut self, puzzle: &Puzzle, language: Language) -> Result<Explanation, Stopped> {
        self.teach(puzzle, language, true)
    }

    fn teach(&mut self, puzzle: &Puzzle, language: Language, is_hint: bool) -> Result<Explanation, Stopped> {
        let settings = inquiry::settings(self);
        let mut inquiry = Inquiry::new(&puzzle.compiled().model, &settings);
        let explanation = self.supervision.run(|control| {
            let wording = Wording::new(puzzle.compiled(), language);
            let explanation = explain(puzzle, &wording, is_hint, &mut inquiry, &settings, control.stop)?;
            Stopped::unless(!control.stopped(), ()).map(|()| explanation)
        });
        self.stats.0.absorb(&inquiry.stats);
        explanation
    }
}

fn explain(
    puzzle: &Puzzle,
    wording: &Wording,
    is_hint: bool,
    inquiry: &mut Inquiry,
    settings: &Settings,
    stop: Stop,
) -> Result<Explanation, Stopped> {
    let (model, givens) = (&puzzle.compiled().model, puzzle.added_givens());
    let solutions = inquiry.find(givens, 2, ENDLESS, stop)?.ok_or(Stopped::with(()))?;
    let ladder = Ladder::of(puzzle.compiled());
    let mut explanation = Explanation {
        puzzle: puzzle.clone(),
        is_hint,
        verdict: Verdict::None,
        steps: Vec::new(),
        level: None,
        summary: String::new(),
        differing: Vec::new(),
        settling: Vec::new(),
        clash: Vec::new(),
    };
    let steps = match &solutions[..] {
        [] => {
            let whole = puzzle.model();
            let clash = clash::find(&whole, &ladder.trouble_spot(givens, stop), settings, stop)?;
            explanation.clash = clash.culprits(wording);
            explanation.summary = wording.clash(explanation.clash.len(), clash.is_minimal);
            if is_hint {
                Vec::new()
            } else {
                ladder.draft(clash.model(), &puzzle.compiled().clues).steps(
                    &[],
                    Aim::DeadEnd,
                    false,
                    wording,
                    stop,
                )
            }
        }
        [only] => {
            let steps = ladder.steps(givens, Aim::Solution(only), is_hint, wording, stop);
            if !is_hint || steps.is_empty() {
                let hardest = steps.iter().map(|step| step.tactic).max();
                let level = hardest.map_or(Level::Easy, |tactic| tactic.level());
                (explanation.level, explanation.summary) =
                    ((!is_hint).then_some(level), wording.grade(hardest));
            }
            explanation.verdict = Verdict::Unique(Solution::new(puzzle, only.clone()));
            steps
        }
        [first, second, ..] => {
            let several = several::examine(puzzle, [first, second], inquiry, stop)?;
            let [first, second] = several.pair;
            explanation.differing = (0..model.shown()).filter(|&cell| first[cell] != second[cell]).collect();
            explanation.summary = wording.several(several.count, &explanation.differing, &several.settling);
            explanation.settling =
                several.settling.into_iter().map(|it| (it.cell.index(), Integer(it.value))).collect();
            explanation.verdict =
                Verdict::Several(Solution::new(puzzle, first), Solution::new(puzzle, second));
            ladder.steps(givens, Aim::Forced, is_hint, wording, stop)
        }
    };
    explanation.steps = steps.into_iter().map(Step::from_ladder).collect();
    Ok(explanation)
}
