//! The way from the givens to the solution, with no step that is not needed.

use crate::cases;
use crate::deduction::{Deduction, Look};
use crate::level::{Level, Tactic};
use crate::proof::{Branch, Outcome, Refutation, Run, Split, advance, supposing, trim};
use crate::rules::{Role, Rules, Var};
use crate::sheet::Sheet;
use crate::tactics::{self, Meter, Pick};

/// After this much work on cases, the search is asked instead.
const MOST_WORK_ON_CASES: u64 = 60_000_000;

/// Something that the solver does.
pub enum Move {
    Deduce(Deduction),
    /// `is_first` says whether it opens its split.
    Suppose {
        var: Var,
        value: i64,
        is_first: bool,
    },
    /// Every case has failed, apart from this number if there is one.
    Conclude(Var, Option<i64>),
    /// The number is taken from the solution.
    Reveal(Var, i64),
}

impl Move {
    pub fn tactic(&self) -> Tactic {
        match self {
            Self::Deduce(deduction) => deduction.look.tactic(),
            Self::Suppose { .. } | Self::Conclude(..) => Tactic::Cases,
            Self::Reveal(..) => Tactic::Search,
        }
    }

    /// The unknowns that it gives a number.
    pub fn written(&self) -> Vec<Var> {
        match *self {
            Self::Deduce(ref deduction) => deduction.written().map(|(var, _)| var).collect(),
            Self::Conclude(_, None) => Vec::new(),
            Self::Suppose { var, .. } | Self::Conclude(var, _) | Self::Reveal(var, _) => vec![var],
        }
    }
}

/// How far up the ladder to go. Cases need the solution, to know which one not to try.
#[derive(Clone, Copy)]
pub enum Reach<'a> {
    Deductions,
    /// Cases too, but none within cases.
    SimpleCases(&'a [i64]),
    Anything(&'a [i64]),
}

/// Is told each move, with the sheet before it and the number of cases that it lies in.
pub type Listener<'a> = &'a mut dyn FnMut(&Sheet, &Move, usize);

/// A sheet that is being solved, move by move, in front of a listener.
pub struct Walkthrough<'a, 'b> {
    pub sheet: Sheet<'a>,
    meter: &'b Meter<'b>,
    listener: Listener<'b>,
    work_on_cases: u64,
}

/// Cells and totals are worth finding. Carries are only a means to those.
fn is_goal(rules: &Rules, var: Var) -> bool {
    var < rules.shown || rules.unknowns[var].role == Role::Total
}

fn progress(sheet: &Sheet) -> usize {
    (0..sheet.rules.unknowns.len())
        .filter(|&var| is_goal(sheet.rules, var) && sheet.known(var).is_some())
        .count()
}

impl<'a, 'b> Walkthrough<'a, 'b> {
    pub fn new(sheet: Sheet<'a>, meter: &'b Meter<'b>, listener: Listener<'b>) -> Self {
        Self { sheet, meter, listener, work_on_cases: 0 }
    }

    /// Goes on until one more thing is known, and says whether it could.
    pub fn go_on(&mut self, reach: Reach) -> bool {
        let meter = self.meter;
        let rules = self.sheet.rules;
        let hardest = if let Reach::Deductions = reach { Tactic::AddingLines } else { Tactic::Patterns };
        let first = tactics::next(&mut self.sheet, hardest, Pick::Plainest, meter);
        if let Some(first) = first.filter(|first| first.written().any(|(var, _)| is_goal(rules, var))) {
            self.follow(&[first.look], 0);
            return true;
        }
        // No single step will do: run ahead until something is found, and keep the steps that it needs.
        let before = progress(&self.sheet);
        let has_advanced = |sheet: &Sheet| progress(sheet) > before;
        let mut ahead = self.sheet.clone();
        let Run { mut looks, outcome } = advance(&mut ahead, hardest, Pick::Plainest, meter, has_advanced);
        if outcome != Outcome::Reached {
            if meter.is_stopped() {
                return false;
            }
            return self.break_through(looks, &ahead, reach);
        }
        trim(&self.sheet, &mut looks, meter, has_advanced);

        // One step of the same level is better than a trail of pencil marks.
        let level = looks.iter().map(|look| look.tactic().level()).max().unwrap_or(Level::Easy);
        if looks.len() > 2
            && let Some(short_cut) = tactics::decisive(&self.sheet, level.min(Level::Medium), meter)
        {
            looks = vec![short_cut];
        }
        self.follow(&looks, 0);
        true
    }

    /// Goes on from where `looks` have left the ladder `stuck`.
    fn break_through(&mut self, mut looks: Vec<Look>, stuck: &Sheet, reach: Reach) -> bool {
        let (solution, depth) = match reach {
            Reach::Deductions => return false,
            Reach::SimpleCases(solution) => (solution, 1),
            Reach::Anything(solution) => (solution, cases::MOST_DEPTH),
        };
        let meter = self.meter;
        let start = meter.work();
        if self.work_on_cases < MOST_WORK_ON_CASES
            && let Some(split) = cases::shortest(stuck, solution, depth, meter)
        {
            trim(&self.sheet, &mut looks, meter, |sheet| split.holds(sheet, meter));
            self.follow(&looks, 0);
            self.try_cases(&split, 0);
        } else {
            let Reach::Anything(_) = reach else { return false };
            let open = (0..stuck.rules.shown).filter(|&var| stuck.known(var).is_none());
            let tightest = open.min_by_key(|&var| stuck.choice_count(var).unwrap_or(usize::MAX));
            let Some(var) = tightest else { return false };
            (self.listener)(&self.sheet, &Move::Reveal(var, solution[var]), 0);
            self.sheet.write(var, solution[var]);
        }
        self.work_on_cases += meter.work() - start;
        true
    }

    /// Shows the way to a dead end, if there is one without cases.
    pub fn refute(&mut self) {
        let mut ahead = self.sheet.clone();
        let run = advance(&mut ahead, Tactic::AddingLines, Pick::Plainest, self.meter, |_| false);
        if run.outcome == Outcome::DeadEnd {
            let mut refutation = Refutation { looks: run.looks, split: None };
            refutation.trim(&self.sheet, self.meter);
            self.follow(&refutation.looks, 0);
        }
    }

    /// Makes the deductions that the looks give, and says whether they met a dead end.
    fn follow(&mut self, looks: &[Look], depth: usize) -> bool {
        for look in looks {
            let Some(deduction) = tactics::deduce(&self.sheet, look, self.meter) else { continue };
            (self.listener)(&self.sheet, &Move::Deduce(deduction.clone()), depth);
            if deduction.is_dead_end() {
                return true;
            }
            deduction.apply(&mut self.sheet);
        }
        false
    }

    fn try_cases(&mut self, split: &Split, depth: usize) {
        let Split { var, survivor, .. } = *split;
        let before = self.sheet.clone();
        let cases = split.branches.iter().filter(|branch| before.allows(var, branch.value));
        for (number, &Branch { value, ref refutation }) in cases.enumerate() {
            (self.listener)(&before, &Move::Suppose { var, value, is_first: number == 0 }, depth + 1);
            self.sheet = supposing(&before, var, value);
            let met_dead_end = self.follow(&refutation.looks, depth + 1);
            if !met_dead_end && let Some(inner) = &refutation.split {
                self.try_cases(inner, depth + 1);
            }
        }
        (self.listener)(&before, &Move::Conclude(var, survivor), depth);
        self.sheet = before;
        if let Some(value) = survivor {
            self.sheet.write(var, value);
        }
    }
}
