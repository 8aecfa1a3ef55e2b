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
    pub branches: Vec<(i64, Refutation)>,
    pub survivor: Option<i64>,
}

/// How a run of deductions ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Reached,
    DeadEnd,
    Stuck,
}

/// Makes deductions until the sheet is as `wanted`, and returns the looks that were taken.
pub fn advance(
    sheet: &mut Sheet,
    hardest: Tactic,
    pick: Pick,
    meter: &Meter,
    wanted: impl Fn(&Sheet) -> bool,
) -> (Vec<Look>, Outcome) {
    let mut looks = Vec::new();
    while !wanted(sheet) {
        let Some(deduction) = tactics::next(sheet, hardest, pick, meter) else {
            return (looks, Outcome::Stuck);
        };
        deduction.apply(sheet);
        let is_dead_end = deduction.is_dead_end();
        looks.push(deduction.look);
        if is_dead_end {
            return (looks, Outcome::DeadEnd);
        }
    }
    (looks, Outcome::Reached)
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
    for at in (0..looks.len()).rev().filter({
        let is_short = looks.len() <= MOST_TRIMMED;
        move |_| is_short && !meter.is_stopped()
    }) {
        if replay(sheet, looks[..at].iter().chain(&looks[at + 1..]), meter).is_none_or(|it| wanted(&it)) {
            looks.remove(at);
        }
    }
}

pub fn supposing<'a>(sheet: &Sheet<'a>, var: Var, value: i64) -> Sheet<'a> {
    let mut sheet = sheet.clone();
    sheet.write(var, value);
    sheet
}

impl Refutation {
    fn holds(&self, sheet: &Sheet, meter: &Meter) -> bool {
        replay(sheet, &self.looks, meter)
            .is_none_or(|it| self.split.as_ref().is_some_and(|split| split.holds(&it, meter)))
    }

    pub fn trim(&mut self, sheet: &Sheet, meter: &Meter) {
        if let (Some(split), Some(later)) = (&mut self.split, replay(sheet, &self.looks, meter)) {
            split.trim(&later, meter);
        }
        trim(sheet, &mut self.looks, meter, |it| {
            self.split.as_ref().is_some_and(|split| split.holds(it, meter))
        });
    }
}

impl Split {
    /// Whether it deals with every number that the sheet leaves.
    pub fn holds(&self, sheet: &Sheet, meter: &Meter) -> bool {
        let is_refuted = |&value: &i64| {
            self.branch(value).is_some_and(|branch| branch.holds(&supposing(sheet, self.var, value), meter))
        };
        let choices = sheet.choices(self.var).filter(|_| sheet.known(self.var).is_none());
        choices.is_some_and(|it| it.iter().filter(|&&value| Some(value) != self.survivor).all(is_refuted))
    }

    pub fn branch(&self, value: i64) -> Option<&Refutation> {
        self.branches.iter().find(|branch| branch.0 == value).map(|branch| &branch.1)
    }

    pub fn trim(&mut self, sheet: &Sheet, meter: &Meter) {
        for (value, branch) in &mut self.branches {
            branch.trim(&supposing(sheet, self.var, *value), meter);
        }
    }

    /// How many steps it takes to write out.
    pub fn length(&self) -> usize {
        let branch = |it: &Refutation| 1 + it.looks.len() + it.split.as_ref().map_or(0, Self::length);
        1 + self.branches.iter().map(|it| branch(&it.1)).sum::<usize>()
    }
}
