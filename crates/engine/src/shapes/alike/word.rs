//! A pool with repeats, under rules that ask only which cells are equal.
//!
//! Each number is a line, and each cell a row that one line has a 1 in. A number's kind is its copies that are
//! left, and which of the cells that later rules speak of hold it.

use super::{
    AlikeLines, Choice, Crossed, FEWEST_ALIKE, Kinds, MOST_CHOICES, MOST_TOTALS, Need, Row, Totals, added,
};
use crate::problem::{Constraint, Definition, Linear, Problem, ValueSet, Var};
use loshu_model::Partition;
use rustc_hash::FxHashMap;

/// Of numbers times cells.
const LARGEST_TABLE: usize = 1 << 21;
const LARGEST_FACTOR: i64 = 1 << 32;

/// What a rule asks of each number, at the last of its cells. Cells are known by their turns.
#[derive(Clone)]
enum Rule {
    /// It is not in all of these earlier cells and in this one too.
    NotAll(Vec<usize>),
    /// It is in both or in neither.
    Same(usize),
    /// Being in both adds this.
    Scores(usize, Totals),
}

/// A test of whether two cells are equal, in the order of their turns.
struct Equality {
    turns: [usize; 2],
    /// If false, it is the test that they differ.
    is_wanted: bool,
}

#[derive(Clone, PartialEq)]
struct Kind {
    /// Numbers have one future if each later cell takes them alike.
    future: usize,
    copies: usize,
    held_by: Vec<usize>,
}

struct Reader<'a> {
    problem: &'a Problem,
    cells: Vec<Var>,
    copies: &'a [(i64, u32)],
    /// For each turn.
    rules: Vec<Vec<Rule>>,
    /// For each turn, sets of numbers that add something to the totals there.
    bonuses: Vec<Vec<(ValueSet, Totals)>>,
    totals: Vec<ValueSet>,
}

/// What a number adds in some cell if it may go there, and its future after that cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Future {
    adds: Option<Totals>,
    next: usize,
}

pub fn read(problem: &Problem) -> Option<AlikeLines> {
    let pool =
        problem.constraints.iter().position(|constraint| matches!(constraint, Constraint::Pool { .. }))?;
    let Constraint::Pool { vars, copies } = &problem.constraints[pool] else { return None };
    let cells = problem.constraints[pool].vars();
    if problem.infeasible
        || cells.len() != vars.len()
        || !problem.open_vars().eq(cells.iter().copied())
        || copies.len() < FEWEST_ALIKE
        || copies.len() * cells.len() > LARGEST_TABLE
    {
        return None;
    }
    let turns = cells.len();
    let mut reader = Reader {
        problem,
        cells,
        copies,
        rules: vec![Vec::new(); turns],
        bonuses: vec![Vec::new(); turns],
        totals: Vec::new(),
    };
    for (var, variable) in problem.vars.iter().enumerate() {
        match &variable.definition {
            None => {}
            Some(Definition::Member(..)) if variable.domain.covers(0, 1) => {}
            Some(_) => reader.state_sum(&Linear::var(var), &variable.domain)?,
        }
    }
    for (at, constraint) in problem.constraints.iter().enumerate() {
        if at != pool {
            reader.state(constraint)?;
        }
    }
    reader.rows()
}

impl Reader<'_> {
    fn turn(&self, var: Var) -> Option<usize> {
        self.cells.binary_search(&var).ok()
    }

    fn equality(&self, form: &Linear, set: &ValueSet) -> Option<Equality> {
        let ([(x, 1), (y, -1)], 0) = (&form.terms[..], form.constant) else { return None };
        let turns = [self.turn(*x)?, self.turn(*y)?];
        let (low, high) = self.problem.bounds(form);
        let is_wanted = set.contains(0);
        let exceptions = if is_wanted { set.between(low, high) } else { set.complement(low, high) };
        if exceptions.single() == Some(0) { Some(Equality { turns, is_wanted }) } else { None }
    }

    fn state(&mut self, constraint: &Constraint) -> Option<()> {
        match constraint {
            Constraint::Linear { form, allowed } => match self.equality(form, allowed) {
                Some(Equality { turns: [a, b], is_wanted: true }) => self.rules[b].push(Rule::Same(a)),
                Some(Equality { turns: [a, b], is_wanted: false }) => {
                    self.rules[b].push(Rule::NotAll(vec![a]));
                }
                None => self.state_sum(form, allowed)?,
            },
            Constraint::Distinct(forms) => {
                let turns: Vec<usize> =
                    forms.iter().map(|form| self.turn(form.as_var()?)).collect::<Option<_>>()?;
                for (at, &a) in turns.iter().enumerate() {
                    for &b in &turns[..at] {
                        self.rules[a.max(b)].push(Rule::NotAll(vec![a.min(b)]));
                    }
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// A sum of tests of equality, and of tests of one cell.
    fn state_sum(&mut self, form: &Linear, allowed: &ValueSet) -> Option<()> {
        let mut constant = form.constant;
        let mut pairs = Vec::new();
        let mut singles = Vec::new();
        for &(var, factor) in &form.terms {
            let Some(Definition::Member(inner, set)) = &self.problem.vars[var].definition else {
                return None;
            };
            if factor.abs() > LARGEST_FACTOR {
                return None;
            }
            if let Some(cell) = inner.as_var() {
                singles.push((self.turn(cell)?, set, factor));
                continue;
            }
            let Equality { turns, is_wanted } = self.equality(inner, set)?;
            pairs.push((turns, if is_wanted { factor } else { -factor }));
            constant += if is_wanted { 0 } else { factor };
        }
        let sign = pairs.first().map_or(1, |(_, weight)| weight.signum());
        if pairs.iter().any(|(_, weight)| weight.signum() != sign) {
            return None;
        }
        let mut allowed = allowed.shifted(-constant).divided(sign);
        let all = pairs.iter().map(|(_, weight)| weight.abs()).sum();
        if singles.is_empty()
            && allowed.complement(0, all).single() == Some(all)
            && let Some(mut turns) = joined(&pairs)
        {
            let last = turns.pop()?;
            self.rules[last].push(Rule::NotAll(turns));
            return Some(());
        }

        let total = self.totals.len();
        if total == MOST_TOTALS {
            return None;
        }
        let adding = |weight: i64| std::array::from_fn(|at| if at == total { weight.abs() } else { 0 });
        for ([a, b], weight) in pairs {
            self.rules[b].push(Rule::Scores(a, adding(weight)));
        }
        for (turn, set, factor) in singles {
            // A loss for some numbers is a gain for the others.
            let mut gaining = set.clone();
            if factor * sign < 0 {
                gaining = self.problem.domain(self.cells[turn]).without(set);
                allowed = allowed.shifted(factor.abs());
            }
            self.bonuses[turn].push((gaining, adding(factor)));
        }
        self.totals.push(allowed);
        Some(())
    }

    /// Every future, and that of each number before the first cell. Future 0 is the end.
    fn futures(&self) -> (Vec<Future>, Vec<usize>) {
        let mut futures = vec![Future { adds: None, next: 0 }];
        let mut numbers = FxHashMap::default();
        let mut of_numbers = vec![0; self.copies.len()];
        for (&cell, bonuses) in self.cells.iter().zip(&self.bonuses).rev() {
            for (own, &(number, _)) in of_numbers.iter_mut().zip(self.copies) {
                let earned = bonuses.iter().filter(|(set, _)| set.contains(number));
                let adds = earned.fold(Totals::default(), |all, &(_, more)| added(all, more));
                let future = Future {
                    adds: Some(adds).filter(|_| self.problem.domain(cell).contains(number)),
                    next: *own,
                };
                *own = *numbers.entry(future).or_insert_with(|| {
                    futures.push(future);
                    futures.len() - 1
                });
            }
        }
        (futures, of_numbers)
    }

    fn rows(self) -> Option<AlikeLines> {
        let turns = self.cells.len();
        let mut last_reads = vec![0; turns];
        for (turn, rules) in self.rules.iter().enumerate() {
            for &earlier in rules.iter().flat_map(Rule::earlier) {
                last_reads[earlier] = turn;
            }
        }
        let (futures, of_numbers) = self.futures();
        let mut kinds = Kinds(Vec::new());
        let mut entering = Vec::new();
        for (future, &(_, copies)) in of_numbers.into_iter().zip(self.copies) {
            entering.push(kinds.number(Kind { future, copies: copies as usize, held_by: Vec::new() })?);
        }

        let mut rows = Vec::new();
        let mut all_choices = 0;
        for turn in 0..turns {
            let Kinds(old_kinds) = std::mem::replace(&mut kinds, Kinds(Vec::new()));
            let mut choices = Vec::new();
            for kind in old_kinds {
                let mut own = Vec::new();
                for is_taken in [false, true] {
                    let future = futures[kind.future];
                    let Some(totals) = kind.adds(is_taken, future, &self.rules[turn]) else { continue };
                    let mut held_by = kind.held_by.clone();
                    if is_taken {
                        held_by.push(turn);
                    }
                    held_by.retain(|&cell| last_reads[cell] > turn);
                    let copies = (kind.copies - usize::from(is_taken)).min(turns - 1 - turn);
                    let is_spent = copies == 0 && held_by.is_empty();
                    let next = if is_spent {
                        None
                    } else {
                        Some(kinds.number(Kind { future: future.next, copies, held_by })?)
                    };
                    own.push(Choice { sum: is_taken.into(), totals, next, filling: is_taken.into() });
                }
                all_choices += own.len();
                choices.push(own);
            }
            if all_choices > MOST_CHOICES {
                return None;
            }
            let need = Need::Known(ValueSet::only(1));
            rows.push(Row {
                entering: std::mem::take(&mut entering),
                lines: self.copies.len(),
                need,
                choices,
            });
        }
        let Self { cells, totals, .. } = self;
        let numbers: Vec<i64> = self.copies.iter().map(|&(number, _)| number).collect();
        let fill = move |rows: &[Crossed], values: &mut [i64]| {
            for (&cell, row) in cells.iter().zip(rows) {
                for &(line, _) in row.fillings.iter().filter(|&&(_, filling)| filling == 1) {
                    values[cell] = numbers[line];
                }
            }
        };
        Some(AlikeLines { rows, totals, fill: Box::new(fill) })
    }
}

impl Rule {
    fn earlier(&self) -> &[usize] {
        match self {
            Self::NotAll(cells) => cells,
            Self::Same(cell) | Self::Scores(cell, _) => std::slice::from_ref(cell),
        }
    }
}

impl Kind {
    /// What it adds to the totals if a cell with these rules takes it, or does not. `None` if that cannot be.
    fn adds(&self, is_taken: bool, future: Future, rules: &[Rule]) -> Option<Totals> {
        let mut totals = if is_taken { future.adds.filter(|_| self.copies > 0)? } else { Totals::default() };
        for rule in rules {
            let is_held = rule.earlier().iter().all(|cell| self.held_by.contains(cell));
            match rule {
                Rule::NotAll(_) if is_taken && is_held => return None,
                Rule::Same(_) if is_taken != is_held => return None,
                Rule::Scores(_, more) if is_taken && is_held => totals = added(totals, *more),
                _ => {}
            }
        }
        Some(totals)
    }
}

/// The cells of some pairs, ascending, if the pairs join them all.
fn joined(pairs: &[([usize; 2], i64)]) -> Option<Vec<usize>> {
    let mut cells: Vec<usize> = pairs.iter().flat_map(|&(turns, _)| turns).collect();
    cells.sort_unstable();
    cells.dedup();
    let mut partition = Partition::new(cells.len());
    for (turns, _) in pairs {
        let [a, b] = turns.map(|turn| cells.partition_point(|&other| other < turn));
        partition.join(a, b);
    }
    if partition.classes().len() == 1 { Some(cells) } else { None }
}
