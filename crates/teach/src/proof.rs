//! Chains of looks, with the cases that they end in, and cutting them down to what is needed.

use crate::deduction::Look;
use crate::level::Tactic;
use crate::rules::Var;
use crate::sheet::Sheet;
use crate::tactics::{self, Meter, Pick};

/// A longer chain is not cut down, since that takes the square of its length.
const MOST_TRIMMED: usize = 400;

/// Looks that lead to a dead end, or to cases that all do.
pub struct Refutation {
    pub looks: Vec<Look>,
    pub split: Option<Split>,
}

/// Why an unknown can hold none of its numbers, apart from the survivor.
pub struct Split {
    pub var: Var,
    pub branches: Vec<Branch>,
    pub survivor: Option<i64>,
}

/// One case of a split, and why it fails.
pub struct Branch {
    pub value: i64,
    pub refutation: Refutation,
}

/// How a run of deductions ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Reached,
    DeadEnd,
    Stuck,
}

/// A run of deductions.
pub struct Run {
    pub looks: Vec<Look>,
    pub outcome: Outcome,
}

/// Makes deductions until the sheet is as `wanted`.
pub fn advance(
    sheet: &mut Sheet,
    hardest: Tactic,
    pick: Pick,
    meter: &Meter,
    wanted: impl Fn(&Sheet) -> bool,
) -> Run {
    let mut looks = Vec::new();
    while !wanted(sheet) {
        let Some(deduction) = tactics::next(sheet, hardest, pick, meter) else {
            return Run { looks, outcome: Outcome::Stuck };
        };
        deduction.apply(sheet);
        let is_dead_end = deduction.is_dead_end();
        looks.push(deduction.look);
        if is_dead_end {
            return Run { looks, outcome: Outcome::DeadEnd };
        }
    }
    Run { looks, outcome: Outcome::Reached }
}

/// The sheet after those of the looks that still show something; `None` at a dead end.
fn replay<'a, 'b>(
    sheet: &Sheet<'a>,
    looks: impl IntoIterator<Item = &'b Look>,
    meter: &Meter,
) -> Option<Sheet<'a>> {
    let mut sheet = sheet.clone();
    meter.spend(sheet.rules.unknowns.len());
    for look in looks {
        match tactics::deduce(&sheet, look, meter) {
            Some(deduction) if deduction.is_dead_end() => return None,
            Some(deduction) => deduction.apply(&mut sheet),
            None => {}
        }
    }
    Some(sheet)
}

/// Drops each look without which the rest still reach a dead end, or a sheet that is as `wanted`.
pub fn trim(sheet: &Sheet, looks: &mut Vec<Look>, meter: &Meter, wanted: impl Fn(&Sheet) -> bool) {
    if looks.len() > MOST_TRIMMED {
        return;
    }
    for at in (0..looks.len()).rev() {
        if meter.is_stopped() {
            return;
        }
        let others = looks[..at].iter().chain(&looks[at + 1..]);
        if replay(sheet, others, meter).is_none_or(|later| wanted(&later)) {
            looks.remove(at);
        }
    }
}

/// A copy of the sheet with one more number written in.
pub fn supposing<'a>(sheet: &Sheet<'a>, var: Var, value: i64) -> Sheet<'a> {
    let mut sheet = sheet.clone();
    sheet.write(var, value);
    sheet
}

impl Refutation {
    fn holds(&self, sheet: &Sheet, meter: &Meter) -> bool {
        match replay(sheet, &self.looks, meter) {
            Some(later) => self.split.as_ref().is_some_and(|split| split.holds(&later, meter)),
            None => true,
        }
    }

    pub fn trim(&mut self, sheet: &Sheet, meter: &Meter) {
        let after_looks = replay(sheet, &self.looks, meter);
        if let Some(split) = &mut self.split
            && let Some(later) = after_looks
        {
            split.trim(&later, meter);
        }
        let split_holds = |later: &Sheet| self.split.as_ref().is_some_and(|split| split.holds(later, meter));
        trim(sheet, &mut self.looks, meter, split_holds);
    }

    fn length(&self) -> usize {
        self.looks.len() + self.split.as_ref().map_or(0, Split::length)
    }
}

impl Split {
    /// Whether it deals with every number that the sheet leaves.
    pub fn holds(&self, sheet: &Sheet, meter: &Meter) -> bool {
        if sheet.known(self.var).is_some() {
            return false;
        }
        let Some(choices) = sheet.choices(self.var) else { return false };
        let is_refuted = |&value: &i64| {
            let branch = self.branches.iter().find(|branch| branch.value == value);
            branch.is_some_and(|branch| branch.refutation.holds(&supposing(sheet, self.var, value), meter))
        };
        choices.iter().filter(|&&value| Some(value) != self.survivor).all(is_refuted)
    }

    pub fn trim(&mut self, sheet: &Sheet, meter: &Meter) {
        for Branch { value, refutation } in &mut self.branches {
            refutation.trim(&supposing(sheet, self.var, *value), meter);
        }
    }

    /// How many steps it takes to write out: each case is supposed and refuted, and then one step concludes.
    pub fn length(&self) -> usize {
        self.branches.iter().map(|branch| 1 + branch.refutation.length()).sum::<usize>() + 1
    }
}
