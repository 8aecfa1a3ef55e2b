//! The clues and givens that a puzzle could do without.

use super::{Case, Culprit};
use crate::inquiry::{ENDLESS, Inquiry, Stopped, without};
use loshu_engine::Stats;
use loshu_model::{Given, Model};
use loshu_teach::Wording;

impl Case<'_> {
    /// Those without any one of which there is still exactly one solution. What the engine did is added to `stats`.
    pub fn redundant(&self, stats: &mut Stats) -> Result<Vec<Culprit>, Stopped> {
        let mut is_unique = |inquiry: &mut Inquiry, givens: &[Given]| {
            let answer = inquiry.is_unique(givens, ENDLESS, self.stop);
            stats.absorb(&std::mem::take(&mut inquiry.stats));
            answer
        };
        let mut model = self.whole_model();
        let givens = std::mem::take(&mut model.givens);
        let mut with_all_rules = Inquiry::new(&model, self.settings);
        if !is_unique(&mut with_all_rules, &givens)? {
            return Ok(Vec::new());
        }

        let wording = Wording::new(self.puzzle, self.language);
        let mut spare = Vec::new();
        for (at, rule) in model.rules.iter().enumerate() {
            let Some(clue) = self.puzzle.clue_with(rule.condition) else { continue };
            // Without such a mark, a rule over `unmarked` pairs would hold of its cells, and the solution breaks that.
            if crate::compulsory::is_named_in_unmarked(self.puzzle, &clue.kind) {
                continue;
            }
            let rest = Model { rules: without(&model.rules, at), ..model.clone() };
            if is_unique(&mut Inquiry::new(&rest, self.settings), &givens)? {
                let (text, line) = wording.rule_in_clash(at);
                let mut cells: Vec<usize> = clue.cells.iter().map(|cell| cell.index()).collect();
                cells.sort_unstable();
                spare.push(Culprit { text, line, cells });
            }
        }
        for (at, given) in givens.iter().enumerate() {
            if is_unique(&mut with_all_rules, &without(&givens, at))? {
                let cells = vec![given.cell.index()];
                spare.push(Culprit { text: wording.given_in_clash(given), line: None, cells });
            }
        }
        Ok(spare)
    }
}
