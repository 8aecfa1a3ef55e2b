//! What becomes known when a plan branches on one more variable.

use super::rules::{Rule, Rules};
use crate::methods::machine::TooWide;
use crate::presolve::echelon::{Echelon, Row};
use crate::problem::{Linear, Var};

/// Equations with larger factors cannot be evaluated in any lane.
const LARGEST_REACH: i128 = 1 << 61;

pub enum Event {
    /// The variable has one value from the start.
    Fixed(Var),
    /// `factor × var = rest`, with a positive factor.
    Forced { var: Var, factor: i64, rest: Linear },
    /// The variable's operands are all known. It may have been forced before.
    Defined(Var),
    /// An equation among known variables that nothing has enforced yet.
    Zero(Linear),
}

/// What follows from one branch: the events in order, and the rules that they touch.
#[derive(Default)]
pub struct Level {
    pub events: Vec<Event>,
    pub touched: Vec<usize>,
}

pub struct Knowledge<'a> {
    rules: &'a Rules,
    echelon: Echelon,
    pub known: Vec<bool>,
    /// How many variables each rule, and each definition, still waits for.
    pub missing: Vec<usize>,
    missing_operands: Vec<u32>,
    /// The defined variables whose operands are all known, and which have had no event for it yet.
    ready: Vec<Var>,
}

impl<'a> Knowledge<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let missing_operands = rules.operand_counts();
        Self {
            rules,
            echelon: rules.echelon.clone(),
            known: vec![false; missing_operands.len()],
            missing: rules.scopes.iter().map(Vec::len).collect(),
            ready: (0..missing_operands.len()).filter(|&var| missing_operands[var] == 0).collect(),
            missing_operands,
        }
    }

    /// What is known before any branch.
    pub fn start(&mut self) -> Result<Level, TooWide> {
        let touched = (0..self.missing.len()).filter(|&rule| self.missing[rule] == 0).collect();
        let mut level = Level { events: Vec::new(), touched };
        for var in (0..self.known.len()).filter(|&var| self.rules.is_fixed(var)) {
            level.events.push(Event::Fixed(var));
            self.learn_and_check(var, &mut level)?;
        }
        self.follow(level)
    }

    pub fn branch(&mut self, var: Var) -> Result<Level, TooWide> {
        let mut level = Level::default();
        self.learn_and_check(var, &mut level)?;
        self.follow(level)
    }

    /// Adds all that can be forced or defined in turn.
    fn follow(&mut self, mut level: Level) -> Result<Level, TooWide> {
        loop {
            if let Some((var, equation)) = self.next_forced() {
                self.check_reach(&equation)?;
                let factor = equation.factor(var);
                let rest = equation.plus_times(-factor, &Linear::var(var)).times(-factor.signum());
                level.events.push(Event::Forced { var, factor: factor.abs(), rest });
                self.learn(var, &mut level);
            } else if let Some(var) = self.ready.pop() {
                level.events.push(Event::Defined(var));
                if !self.known[var] {
                    self.learn_and_check(var, &mut level)?;
                }
            } else {
                level.touched.sort_unstable();
                level.touched.dedup();
                return if self.echelon.is_complete() { Ok(level) } else { Err(TooWide) };
            }
        }
    }

    /// A variable that elimination determines, with the simplest equation that gives it.
    fn next_forced(&self) -> Option<(Var, Linear)> {
        let is_ready = |row: &&Row| row.form.vars().all(|var| var == row.pivot || self.known[var]);
        let ready_rows = || self.echelon.rows().iter().filter(is_ready);
        for row in ready_rows() {
            if let Some(stated) = self.stated_equation_for(row.pivot) {
                return Some((row.pivot, stated));
            }
        }
        let simplest =
            ready_rows().min_by_key(|row| (row.form.factor(row.pivot).abs(), row.form.terms.len()))?;
        Some((simplest.pivot, simplest.form.clone()))
    }

    /// The shortest of the problem's own equations that lacks only `var`, and gives it without a division.
    fn stated_equation_for(&self, var: Var) -> Option<Linear> {
        let last_open = self.rules.rules_of[var].iter().filter(|&&rule| self.missing[rule] == 1);
        let equations = last_open.filter_map(|&rule| match &self.rules.rules[rule] {
            Rule::Sum { form, allowed } if form.factor(var).abs() == 1 => Some((form, allowed.single()?)),
            _ => None,
        });
        let (form, value) = equations.min_by_key(|(form, _)| form.terms.len())?;
        Some(form.shifted(-value))
    }

    fn learn_and_check(&mut self, var: Var, level: &mut Level) -> Result<(), TooWide> {
        if let Some(equation) = self.learn(var, level) {
            self.check_reach(&equation)?;
            level.events.push(Event::Zero(equation));
        }
        Ok(())
    }

    /// Gives an equation that is now among known variables only, if there is one.
    fn learn(&mut self, var: Var, level: &mut Level) -> Option<Linear> {
        self.known[var] = true;
        for &rule in &self.rules.rules_of[var] {
            self.missing[rule] -= 1;
        }
        level.touched.extend(&self.rules.rules_of[var]);
        for &user in &self.rules.users[var] {
            self.missing_operands[user] -= 1;
            if self.missing_operands[user] == 0 {
                self.ready.push(user);
            }
        }
        self.echelon.learn(var, |other| !self.known[other])
    }

    fn check_reach(&self, form: &Linear) -> Result<(), TooWide> {
        let size = |var| {
            let domain = self.rules.problem.domain(var);
            domain.min().abs().max(domain.max().abs()).max(1)
        };
        let terms = form.terms.iter().map(|&(var, factor)| i128::from(factor.abs()) * i128::from(size(var)));
        let reach = terms.fold(i128::from(form.constant.abs()), i128::saturating_add);
        if reach <= LARGEST_REACH { Ok(()) } else { Err(TooWide) }
    }
}
