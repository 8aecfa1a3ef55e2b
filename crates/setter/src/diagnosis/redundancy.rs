//! The clues and givens that a puzzle could do without.

use super::{Case, Culprit};
use crate::inquiry::{ENDLESS, Inquiry, Stopped, without};
use loshu_engine::Stats;
use loshu_lang::{Clue, ClueShape};
use loshu_model::{Expr, Given, Int, Model, Rule};
use loshu_teach::Wording;

impl Case<'_> {
    /// Those without any one of which there is still exactly one solution. What the engine did is added to `stats`.
    pub fn redundant(&self, stats: &mut Stats) -> Result<Vec<Culprit>, Stopped> {
        let mut model = self.whole_model();
        let givens = std::mem::take(&mut model.givens);
        if self.find(&model, &givens, 2, stats)?.len() != 1 {
            return Ok(Vec::new());
        }

        let wording = Wording::new(self.puzzle, self.language);
        let mut spare = Vec::new();
        for (at, rule) in model.rules.iter().enumerate() {
            let Some(clue) = self.puzzle.clue_with(rule.condition) else { continue };
            if self.is_needless(clue, &model, &givens, stats)? {
                let (text, line) = wording.rule_in_clash(at);
                let mut cells: Vec<usize> = clue.cells.iter().map(|cell| cell.index()).collect();
                cells.sort_unstable();
                spare.push(Culprit { text, line, cells });
            }
        }
        let mut with_all_rules = Inquiry::new(&model, self.settings);
        for (at, given) in givens.iter().enumerate() {
            let is_unique = with_all_rules.is_unique(&without(&givens, at), ENDLESS, self.stop);
            stats.absorb(&std::mem::take(&mut with_all_rules.stats));
            if is_unique? {
                let cells = vec![given.cell.index()];
                spare.push(Culprit { text: wording.given_in_clash(given), line: None, cells });
            }
        }
        Ok(spare)
    }

    /// The places of the clues without any one of which the solutions are the same, if there are any solutions.
    pub fn needless_clues(&self, stats: &mut Stats) -> Result<Vec<usize>, Stopped> {
        let mut model = self.whole_model();
        let givens = std::mem::take(&mut model.givens);
        let mut needless = Vec::new();
        if self.find(&model, &givens, 1, stats)?.is_empty() {
            return Ok(needless);
        }
        for (at, clue) in self.puzzle.clues.iter().enumerate() {
            if self.is_needless(clue, &model, &givens, stats)? {
                needless.push(at);
            }
        }
        Ok(needless)
    }

    /// Whether the clue holds wherever the other rules do, and no other rule is worded by it.
    fn is_needless(
        &self,
        clue: &Clue,
        model: &Model,
        givens: &[Given],
        stats: &mut Stats,
    ) -> Result<bool, Stopped> {
        // Without such a mark, a rule over `unmarked` pairs would hold of its cells, and the solution breaks that.
        if crate::compulsory::is_named_in_unmarked(self.puzzle, &clue.kind) || self.cuts_lines(clue) {
            return Ok(false);
        }
        let Some(at) = model.rules.iter().position(|rule| Some(rule.condition) == clue.condition) else {
            return Ok(true);
        };
        let Rule { condition, span } = model.rules[at];
        let mut rest = Model { rules: without(&model.rules, at), ..model.clone() };
        // Most clues are settled by this, which is much quicker than a search for the clue's opposite.
        let first_two = self.find(&rest, givens, 2, stats)?;
        if first_two.iter().any(|solution| !rest.exprs.holds(condition, solution)) {
            return Ok(false);
        }
        if first_two.len() < 2 {
            return Ok(true);
        }
        let broken = rest.exprs.add(Expr::Not(condition));
        rest.rules.push(Rule { condition: broken, span });
        Ok(self.find(&rest, givens, 1, stats)?.is_empty())
    }

    /// Whether it is a region whose border `segments` may go by.
    fn cuts_lines(&self, clue: &Clue) -> bool {
        clue.kind.shape == ClueShape::Region
            && (self.puzzle.clues.iter().any(|other| other.kind.has_segments())
                || self.puzzle.plain().contains("segments("))
    }

    /// As many solutions as are `wanted`, or all if there are fewer.
    fn find(
        &self,
        model: &Model,
        givens: &[Given],
        wanted: usize,
        stats: &mut Stats,
    ) -> Result<Vec<Vec<Int>>, Stopped> {
        let mut inquiry = Inquiry::new(model, self.settings);
        let found = inquiry.find(givens, wanted, ENDLESS, self.stop);
        stats.absorb(&inquiry.stats);
        found?.ok_or(Stopped)
    }
}
