//! Sets what the compiler makes of a puzzle's text beside what the reference makes of its tree.

use crate::meaning::reference::classes::count_classes;
use crate::meaning::reference::fillings::{Filling, fillings};
use crate::meaning::reference::{Verdict, judge};
use crate::meaning::tree::{CellId, Puzzle};
use crate::meaning::write::{Wording, write};
use loshu_lang::{ErrorKind, Subject, Topic, compile};
use loshu_messages::Language;
use loshu_model::{Choices, Model};
use loshu_oracle::{Dice, Truth};
use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A model with helper cells may take brute force longer than this. It is then left out.
const MOST_STEPS: u64 = 60_000;

/// What the reference makes of every filling.
pub struct Expected {
    pub verdicts: Vec<(Filling, Verdict)>,
    classes: usize,
}

impl Expected {
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut verdicts = Vec::new();
        let mut solutions = Vec::new();
        for filling in fillings(puzzle) {
            let verdict = judge(puzzle, &filling);
            if verdict.is_solution {
                solutions.push(filling.clone());
            }
            verdicts.push((filling, verdict));
        }
        Self { verdicts, classes: count_classes(puzzle, &solutions) }
    }

    /// A constant that is undefined is an error. The reference knows no constants, so it lets that pass
    /// wherever something is undefined under every filling.
    pub fn may_be_refused(&self) -> bool {
        self.verdicts.iter().all(|(_, verdict)| verdict.met.undefined_number || verdict.met.undefined_list)
    }

    fn answer(&self, order: &[CellId]) -> Answer {
        let mut solutions = BTreeMap::new();
        for (filling, verdict) in self.verdicts.iter().filter(|(_, verdict)| verdict.is_solution) {
            let values = order.iter().map(|&cell| filling[cell].to_string()).collect();
            solutions.insert(values, verdict.objective.as_ref().map(ToString::to_string));
        }
        let has_hidden = self.verdicts.iter().any(|(filling, _)| filling.len() > order.len());
        Answer { classes: if has_hidden { solutions.len() } else { self.classes }, solutions }
    }
}

/// In decimal text, which is all that the numbers of the two sides have in common.
struct Answer {
    /// The values of each in cell order, with that of the objective where it is defined.
    solutions: BTreeMap<Vec<String>, Option<String>>,
    classes: usize,
}

impl Answer {
    fn of(model: &Model) -> Option<Self> {
        // Brute force demands that helpers follow from the shown cells, so choices are shown to it.
        let has_choices = matches!(model.choices, Choices::Free(_));
        let helpers = if has_choices { 0 } else { model.helpers };
        let truth = Truth::of(&Model { helpers, ..model.clone() }, MOST_STEPS)?;
        let mut solutions = BTreeMap::new();
        for solution in truth.solutions() {
            let values = solution[..model.shown()].iter().map(ToString::to_string).collect();
            let objective =
                model.objective.and_then(|objective| Truth::value(model, objective.value, solution));
            solutions.insert(values, objective.map(|value| value.to_string()));
        }
        Some(Self { classes: if has_choices { solutions.len() } else { truth.classes().len() }, solutions })
    }

    fn describe(&self, filling: &[String]) -> String {
        match self.solutions.get(filling) {
            None => "no solution".into(),
            Some(None) => "a solution".into(),
            Some(Some(objective)) => format!("a solution with the objective {objective}"),
        }
    }

    fn check(&self, found: &Self) -> Result<(), String> {
        for filling in self.solutions.keys().chain(found.solutions.keys()) {
            if self.solutions.get(filling) != found.solutions.get(filling) {
                return Err(format!(
                    "In cell order, {} is {} by the manual, but {} of the model.",
                    filling.join(" "),
                    self.describe(filling),
                    found.describe(filling)
                ));
            }
        }
        if self.classes != found.classes {
            return Err(format!("It has {} classes, but the model has {}.", self.classes, found.classes));
        }
        Ok(())
    }
}

pub enum Outcome {
    /// With the forms that the text uses.
    Agreed(BTreeSet<String>),
    /// It was refused with reason, or brute force cannot solve its model.
    LeftOut,
    /// With the text, and what is wrong.
    Differs(String),
}

/// Compares the puzzle in each of its wordings, and as the plain text that the compiler prints.
pub fn compare(puzzle: &Puzzle, expected: &Expected, may_be_refused: bool, dice: &mut Dice) -> Outcome {
    let mut outcome = Outcome::LeftOut;
    let mut texts = BTreeSet::new();
    for wording in [Wording::Straight, Wording::Shuffled, Wording::WrittenOut, Wording::ReversedTwice] {
        let written = write(puzzle, wording, dice);
        let answer = expected.answer(&written.order);
        let mut waiting = vec![written.text];
        while let Some(text) = waiting.pop() {
            if !texts.insert(text.clone()) {
                continue;
            }
            let checked = catch_unwind(AssertUnwindSafe(|| check_text(&text, &answer, may_be_refused)));
            match checked.unwrap_or_else(|_| Err("It panics.".into())) {
                Err(fault) => return Outcome::Differs(format!("{wording:?}\n{text}\n{fault}")),
                Ok(Some(plain)) if wording == Wording::Straight => {
                    outcome = Outcome::Agreed(written.forms.clone());
                    waiting.push(plain);
                }
                Ok(_) => {}
            }
        }
    }
    outcome
}

/// Whatever the language can say of cells, it can put into words.
fn check_prose(puzzle: &loshu_lang::Puzzle) -> Result<(), String> {
    let has_words = |at: &usize| {
        !matches!(puzzle.passages[*at].subject, Subject::Definition(_) | Subject::Title | Subject::Other)
    };
    let statements: Vec<usize> = (0..puzzle.passages.len()).filter(has_words).collect();
    let topics: Vec<Topic> = statements.iter().copied().map(Topic::Statement).collect();
    match statements.iter().zip(puzzle.prose(&topics, Language::English)).find(|(_, prose)| prose.is_none()) {
        Some((&at, _)) => Err(format!("There are no words for {}", puzzle.passages[at].text)),
        None => Ok(()),
    }
}

/// Gives its plain text if it has the expected answer, and nothing if it is left out.
fn check_text(text: &str, expected: &Answer, may_be_refused: bool) -> Result<Option<String>, String> {
    let compiled = match compile(text, &[]) {
        Ok(compiled) => compiled,
        Err(error) if may_be_refused || error.kind() == ErrorKind::Limit => return Ok(None),
        Err(error) => return Err(format!("It is refused: {error}")),
    };
    check_prose(&compiled)?;
    let Some(found) = Answer::of(&compiled.model) else { return Ok(None) };
    expected.check(&found)?;
    Ok(Some(compiled.plain()))
}
