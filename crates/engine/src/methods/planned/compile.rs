//! From an order of branches to a program.
//!
//! At each level, whatever is linear in the branch narrows its candidates as a mask. The rest is
//! tested on each candidate afterwards, and a failure empties the next level's candidates.

use super::deduce::{Event, Knowledge, Level};
use super::duties::{Draw, Duties, Sum};
use super::masks::{Candidates, Line};
use super::rules::{DIGIT, Rules};
use super::space::Space;
use super::stock::Stock;
use super::tables::TableIndex;
use crate::methods::machine::{Branch, Builder, Check, Kind, Program, Reg, TooWide, Value};
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Linear, ValueSet, Var};
use std::sync::Arc;

/// What the last level's outputs are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A solution counts as one over this variable's value, which is the output; or as one.
    Count(Option<Var>),
    /// The values of the open variables.
    List,
}

/// `order` need not be whole: other variables follow by number. `None` if no lane is wide enough.
pub fn compile(rules: &Rules, order: &[Var], purpose: Purpose) -> Option<Arc<Program>> {
    // A group that no variable is at home in can be kept in windows. Any other must fit one lane.
    let mut least_width = 0;
    for (at, group) in rules.groups.iter().enumerate() {
        if group.contested.is_none() || rules.home.contains(&Some(at)) {
            least_width = least_width.max(group.space.bits());
        }
    }
    let mut widths = [32, 64, 128].into_iter().filter(|&width| width >= least_width);
    widths.find_map(|width| Compiler::new(rules, width, purpose).run(order).ok()).map(Arc::new)
}

/// A variable that has its value.
#[derive(Clone, Copy)]
struct Known {
    /// How many had theirs before it.
    rank: usize,
    value: Value,
}

/// The candidate that a row tries at one level.
#[derive(Clone, Copy)]
struct Tried {
    var: Var,
    /// Its place in the variable's space.
    place: Value,
}

struct Compiler<'a> {
    rules: &'a Rules,
    purpose: Purpose,
    builder: Builder,
    knowledge: Knowledge<'a>,
    /// For each variable. While a level's masks are made, it has only those of earlier levels.
    values: Vec<Option<Known>>,
    discovered: usize,
    /// For each group.
    stocks: Vec<Stock>,
    /// The chain of tests that the next candidates must include.
    passed: Reg,
    branches: Vec<Branch>,
}

impl<'a> Compiler<'a> {
    fn new(rules: &'a Rules, width: u32, purpose: Purpose) -> Self {
        let mut builder = Builder::new(width);
        let stocks = rules.groups.iter().map(|group| Stock::new(&mut builder, group)).collect();
        let passed = builder.pass();
        Self {
            rules,
            purpose,
            builder,
            knowledge: Knowledge::new(rules),
            values: vec![None; rules.problem.vars.len()],
            discovered: 0,
            stocks,
            passed,
            branches: Vec::new(),
        }
    }

    fn run(mut self, order: &[Var]) -> Result<Program, TooWide> {
        let rules = self.rules;
        let level = self.knowledge.start()?;
        self.enforce(&level, Duties::of(&level, rules, &self.knowledge), None)?;
        for var in order.iter().copied().chain(0..rules.spaces.len()) {
            if !self.knowledge.known[var]
                && let Some(space) = &rules.spaces[var]
            {
                self.branch_on(var, space)?;
            }
        }
        if self.knowledge.known.contains(&false) {
            return Err(TooWide);
        }

        let outputs: Vec<Var> = match self.purpose {
            Purpose::Count(share) => share.into_iter().collect(),
            Purpose::List => rules.problem.open_vars().collect(),
        };
        let outputs: Vec<Reg> = outputs.into_iter().map(|var| self.builder.plain(self.value(var))).collect();
        let program = self.builder.finish(self.passed, &outputs)?;
        self.branches.truncate(program.depth());
        Ok(Program { branches: self.branches, ..program })
    }

    /// Adds the level that chooses `var`, and before it, those for any high digits that it has.
    fn branch_on(&mut self, var: Var, space: &Space) -> Result<(), TooWide> {
        let level = self.knowledge.branch(var)?;
        let mut duties = Duties::of(&level, self.rules, &self.knowledge);
        let domain = self.rules.problem.domain(var);
        let digits = ValueSet::range(0, DIGIT - 1);

        let is_wide = self.rules.high_digits[var] > 0;
        let mut candidates = Candidates::new(space, if is_wide { &digits } else { domain });
        let base = if is_wide { self.branch_on_high_digits(var) } else { Value::constant(0) };
        let line = Line { base, slope: 1 };
        duties.lines.push((var, line));
        let is_in_domain = if is_wide { candidates.require(&mut self.builder, line, domain) } else { true };
        if is_in_domain {
            duties.in_domain.push(var);
        }

        self.find_lines(&level, &mut duties);
        self.mask_draws(&mut duties, &mut candidates);
        self.mask_domains(&level, &mut duties, &mut candidates);
        self.mask_sums(&mut duties, &mut candidates);
        self.mask_tables(var, &mut duties, &mut candidates);

        let candidates = candidates.build(&mut self.builder, self.passed);
        let place = self.builder.branch(candidates);
        self.branches.push(Branch { var, place_value: 1 });
        self.passed = self.builder.pass();
        self.enforce(&level, duties, Some(Tried { var, place }))
    }

    /// Returns the value of a wide variable without its last digit.
    fn branch_on_high_digits(&mut self, var: Var) -> Value {
        let domain = self.rules.problem.domain(var);
        let mut value = Value::constant(domain.min());
        for place_value in (1..=self.rules.high_digits[var]).rev().map(|digit| DIGIT.pow(digit)) {
            let digits = ((domain.max() - domain.min()) / place_value + 1).min(DIGIT);
            let digits = self.builder.mask((1 << digits) - 1);
            let candidates = self.builder.masks(Kind::And, &[digits, self.passed]);
            let digit = self.builder.branch(candidates);
            self.branches.push(Branch { var, place_value });
            value = self.builder.add(value, digit.times(place_value));
            self.passed = self.builder.pass();
            self.test(value, &ValueSet::range(domain.min(), domain.max()));
        }
        value
    }
}

/// Before a branch: whatever can narrow its candidates as a mask.
impl Compiler<'_> {
    /// Notes each forced variable that is linear in the branch.
    fn find_lines(&mut self, level: &Level, duties: &mut Duties) {
        for event in &level.events {
            let Event::Forced { var, factor: 1, rest } = event else { continue };
            if let Some(line) = self.line(rest, duties) {
                duties.lines.push((*var, line));
            }
        }
    }

    fn mask_draws(&mut self, duties: &mut Duties, candidates: &mut Candidates) {
        let rules = self.rules;
        for at in 0..duties.draws.len() {
            let Some(line) = self.line(&duties.draws[at].form, duties) else { continue };
            let draw = &mut duties.draws[at];
            let group = &rules.groups[draw.group];
            let stock = &self.stocks[draw.group];
            draw.is_masked = stock.offer(&group.space, line, candidates);

            // A variable that may take all of the stock is kept in its domain by that.
            if draw.is_masked
                && !stock.is_partial
                && let Some(var) = draw.form.as_var()
                && group.layers[0] & !group.space.mask(rules.problem.domain(var), 0) == 0
            {
                duties.in_domain.push(var);
            }
        }
    }

    /// Keeps the forced variables in their domains.
    fn mask_domains(&mut self, level: &Level, duties: &mut Duties, candidates: &mut Candidates) {
        for event in &level.events {
            let Event::Forced { var, factor, rest } = event else { continue };
            if duties.in_domain.contains(var) {
                continue;
            }
            let Some(multiples) = multiples(self.rules.problem.domain(*var), *factor) else { continue };
            let Some(line) = self.line(rest, duties) else { continue };
            let is_masked = candidates.require(&mut self.builder, line, &multiples);
            if is_masked {
                duties.in_domain.push(*var);
            }
        }
    }

    fn mask_sums(&mut self, duties: &mut Duties, candidates: &mut Candidates) {
        for sum in std::mem::take(&mut duties.sums) {
            let is_masked = match self.line(&sum.form, duties) {
                Some(line) => candidates.require(&mut self.builder, line, &sum.allowed),
                None => false,
            };
            if !is_masked {
                duties.sums.push(sum);
            }
        }
    }

    fn mask_tables(&mut self, branch: Var, duties: &mut Duties, candidates: &mut Candidates) {
        for other in std::mem::take(&mut duties.others) {
            let is_masked = self.mask_table(branch, &self.rules.problem.constraints[other], candidates);
            if !is_masked {
                duties.others.push(other);
            }
        }
    }

    /// A table in which only the branch is new gives a mask for each filling of its other variables.
    /// Says whether the constraint is one.
    fn mask_table(&mut self, branch: Var, constraint: &Constraint, candidates: &mut Candidates) -> bool {
        let rules = self.rules;
        let Constraint::Table { vars, rows } = constraint else { return false };
        let Some(column) = vars.iter().position(|&var| var == branch) else { return false };
        let is_only_new = vars.iter().all(|&var| var == branch || self.values[var].is_some());
        if !is_only_new || rules.high_digits[branch] > 0 {
            return false;
        }
        let Some(index) = TableIndex::new(&rules.problem, vars, Some(column)) else { return false };

        let mut masks = vec![0; index.size];
        for row in rows.chunks(vars.len()) {
            if let Some(at) = index.of_row(row) {
                masks[at] |= candidates.space.bit(row[column]) as i128;
            }
        }
        let index = self.form(&index.form);
        candidates.keep_listed(&mut self.builder, masks, index);
        true
    }

    /// The form as a line in the branch, if each of the level's variables in it is one.
    fn line(&mut self, form: &Linear, duties: &Duties) -> Option<Line> {
        let mut line = Line { base: self.form(form), slope: 0 };
        for &(var, factor) in form.terms.iter().filter(|&&(var, _)| self.values[var].is_none()) {
            let part = duties.line_of(var)?;
            line.slope = line.slope.checked_add(factor.checked_mul(part.slope)?)?;
            if line.slope.abs() >= 1 << 40 {
                return None;
            }
            line.base = self.builder.add(line.base, part.base.times(factor));
        }
        if line.base.magnitude() < 1 << 62 { Some(line) } else { None }
    }
}

/// After a branch: the level's variables, and the tests of what no mask saw to.
impl Compiler<'_> {
    /// Nothing is tried at the start.
    fn enforce(&mut self, level: &Level, mut duties: Duties, tried: Option<Tried>) -> Result<(), TooWide> {
        self.compute_variables(level, &duties, tried)?;
        for Sum { form, allowed } in &duties.sums {
            let value = self.form(form);
            self.test(value, allowed);
        }
        self.draw_from_stocks(&mut duties.draws, tried)?;
        for &other in &duties.others {
            self.test_other(&self.rules.problem.constraints[other]);
        }
        if self.builder.has_failed() { Err(TooWide) } else { Ok(()) }
    }

    fn compute_variables(
        &mut self,
        level: &Level,
        duties: &Duties,
        tried: Option<Tried>,
    ) -> Result<(), TooWide> {
        let rules = self.rules;
        // The x of the level's lines: the branch's value, or its last digit.
        let mut x = Value::constant(0);
        if let Some(Tried { var, place }) = tried {
            let space = rules.spaces[var].as_ref().ok_or(TooWide)?;
            let picked = space.value_at(&mut self.builder, place);
            let (_, own_line) = duties.lines[0];
            let whole = self.builder.add(own_line.base, picked);
            self.force(var, 1, whole, duties.in_domain.contains(&var));
            x = if rules.high_digits[var] > 0 { picked } else { self.value(var) };
        }
        for event in &level.events {
            match event {
                Event::Fixed(var) => self.set(*var, Value::constant(rules.problem.domain(*var).min())),
                Event::Forced { var, factor, rest } => {
                    let multiple = match duties.line_of(*var) {
                        Some(line) => self.builder.add(line.base, x.times(line.slope)),
                        None => self.form(rest),
                    };
                    self.force(*var, *factor, multiple, duties.in_domain.contains(var));
                }
                Event::Defined(var) => self.define(*var),
                Event::Zero(_) => {}
            }
        }
        Ok(())
    }

    fn draw_from_stocks(&mut self, draws: &mut [Draw], tried: Option<Tried>) -> Result<(), TooWide> {
        // A mask vouches only for the stock as it was before the level, and so only for a group's first draw.
        draws.order_by_key(|draw| (draw.group, !draw.is_masked));
        for (at, draw) in draws.iter().enumerate() {
            let place = self.place_in_stock(draw, tried)?;
            let is_first_of_group = at == 0 || draws[at - 1].group != draw.group;
            let stock = &mut self.stocks[draw.group];
            if !(draw.is_masked && is_first_of_group) {
                self.passed = stock.test(&mut self.builder, self.passed, place);
            }
            stock.draw(&mut self.builder, place);
        }
        Ok(())
    }

    fn place_in_stock(&mut self, draw: &Draw, tried: Option<Tried>) -> Result<Value, TooWide> {
        let rules = self.rules;
        let space = &rules.groups[draw.group].space;
        // The branch itself has its place already, if it was chosen in this very space.
        if let Some(Tried { var, place }) = tried
            && draw.form.as_var() == Some(var)
            && rules.home[var].is_some()
            && rules.spaces[var].as_ref() == Some(space)
        {
            return Ok(place);
        }
        let value = self.form(&draw.form);
        space.place_of(&mut self.builder, value)
    }

    /// Gives `var` its value, where `factor × var = multiple`.
    fn force(&mut self, var: Var, factor: i64, multiple: Value, in_domain: bool) {
        let mut value = multiple;
        if factor > 1 {
            let range = (multiple.low.div_euclid(factor.into()), multiple.high.div_euclid(factor.into()));
            value = self.builder.apply(Kind::Quotient, multiple, Value::constant(factor), range);
            if !in_domain {
                let remainder = self.builder.add(multiple, value.times(-factor));
                self.test(remainder, &ValueSet::only(0));
            }
        }
        if !in_domain {
            self.test(value, self.rules.problem.domain(var));
        }
        self.set(var, value);
    }

    fn define(&mut self, var: Var) {
        let problem = &self.rules.problem;
        let Some(definition) = &problem.vars[var].definition else { return };
        let operands: Vec<Value> =
            definition.operands().into_iter().map(|operand| self.form(operand)).collect();
        let value = super::functions::apply(&mut self.builder, definition, &operands, problem);
        match self.values[var] {
            // An equation has forced it already, so the two must agree.
            Some(Known { value: forced, .. }) => {
                let difference = self.builder.add(value, forced.times(-1));
                self.test(difference, &ValueSet::only(0));
            }
            None => self.force(var, 1, value, false),
        }
    }

    fn test_other(&mut self, constraint: &Constraint) {
        if let Constraint::Table { vars, rows } = constraint
            && let Some(index) = TableIndex::new(&self.rules.problem, vars, None)
        {
            let listed = rows.chunks(vars.len()).filter_map(|row| index.of_row(row));
            let allowed = listed.map(|at| at as i64).collect();
            let index = self.form(&index.form);
            self.test(index, &allowed);
            return;
        }
        let vars = constraint.vars();
        let inputs: Vec<Value> = vars.iter().map(|&var| self.value(var)).collect();
        self.passed = self.builder.check(self.passed, Check::Holds(constraint.clone(), vars), &inputs);
    }

    fn test(&mut self, value: Value, allowed: &ValueSet) {
        self.passed = self.builder.test(self.passed, value, allowed);
    }

    fn set(&mut self, var: Var, value: Value) {
        let domain = self.rules.problem.domain(var);
        let value = self.builder.narrowed(value, domain.min(), domain.max());
        self.values[var] = Some(Known { rank: self.discovered, value });
        self.discovered += 1;
    }

    fn value(&self, var: Var) -> Value {
        self.values[var].expect("a variable is read only after the event that sets it").value
    }

    /// The constant and the terms that have values so far. They are added in order of discovery, so
    /// that a row carries one partial sum for the form, which every test of the form shares.
    fn form(&mut self, form: &Linear) -> Value {
        let mut terms: Vec<(Known, i64)> =
            form.terms.iter().filter_map(|&(var, factor)| Some((self.values[var]?, factor))).collect();
        terms.sort_unstable_by_key(|(known, _)| known.rank);
        let mut sum = Value::constant(form.constant);
        for (known, factor) in terms {
            sum = self.builder.add(sum, known.value.times(factor));
        }
        sum
    }
}

/// Each member times `factor`, if they are few enough to list.
fn multiples(set: &ValueSet, factor: i64) -> Option<ValueSet> {
    if factor == 1 {
        return Some(set.clone());
    }
    if set.size() > 1024 {
        return None;
    }
    Some(set.values().map(|value| value * factor).collect())
}
