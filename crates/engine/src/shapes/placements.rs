//! Rules that each demand one of some placements of a value, where those must cover all the cells.
//!
//! Placements of different values cannot overlap. If even the smallest of each have as many cells between
//! them as there are, every solution is an exact cover by those, and every such cover is a solution.

use super::left_over::LeftOver;
use crate::presolve::scopes;
use crate::problem::{Constraint, Definition, Linear, Problem, ValueSet, Var};
use loshu_model::Partition;
use std::collections::BTreeSet;

/// For each rule, its value and its placements, each as ascending variables.
pub type Placements = Vec<(i64, Vec<Vec<Var>>)>;

pub struct ExactCover {
    pub placements: Placements,
    pub left_over: LeftOver,
}

/// It also understands rules that make cells equal.
pub fn exact_cover(problem: &Problem) -> Option<ExactCover> {
    let mut reader = Reader { problem, read: Vec::new() };
    let mut is_read = vec![false; problem.vars.len()];
    let mut rules = Placements::new();
    let mut equal = Partition::new(problem.vars.len());
    let mut is_understood = vec![false; problem.constraints.len()];
    for (at, constraint) in problem.constraints.iter().enumerate() {
        let Constraint::Linear { form, allowed } = constraint else { continue };
        reader.read.clear();
        if let Some([a, b]) = equal_cells(problem, form, allowed) {
            equal.join(a, b);
            is_understood[at] = true;
        } else if let Some((value, placements)) = reader.smallest_placements(form, allowed) {
            if rules.iter().any(|&(earlier, _)| earlier == value) {
                continue;
            }
            rules.push((value, placements));
            is_understood[at] = true;
            for &var in &reader.read {
                is_read[var] = true;
            }
        }
    }

    let cells: Vec<Var> = problem.open_vars().filter(|&var| is_read[var]).collect();
    let covered: usize = rules.iter().map(|(_, placements)| placements[0].len()).sum();
    if rules.len() <= 1 || covered != cells.len() {
        return None;
    }
    let placements = emptied_unless_covering(join_equal_cells(problem, rules, &mut equal, &is_read)?, &cells);
    let all_rules = scopes::rules(problem)?;
    let left_over = (0..all_rules.len()).filter(|&at| is_understood.get(at) != Some(&true));
    Some(ExactCover { placements, left_over: LeftOver::of(&all_rules, left_over) })
}

/// The two cells, if the rule says just that they are equal, and they have one domain.
fn equal_cells(problem: &Problem, form: &Linear, allowed: &ValueSet) -> Option<[Var; 2]> {
    let [(a, 1), (b, -1)] = form.terms[..] else { return None };
    let are_alike =
        !problem.is_defined(a) && !problem.is_defined(b) && problem.domain(a) == problem.domain(b);
    if are_alike && allowed.single() == Some(form.constant) { Some([a, b]) } else { None }
}

/// Keeps the placements that take all of a class of equal cells or none of it. A variable that only stands
/// for some equal cells follows them. `None` if a class has no cell that a placement speaks of.
fn join_equal_cells(
    problem: &Problem,
    mut rules: Placements,
    equal: &mut Partition,
    is_read: &[bool],
) -> Option<Placements> {
    let mut classes = vec![Vec::new(); problem.vars.len()];
    for var in problem.open_vars() {
        classes[equal.root(var)].push(var);
    }
    if classes.iter().any(|class| !class.is_empty() && class.iter().all(|&var| !is_read[var])) {
        return None;
    }
    for (value, placements) in &mut rules {
        for placement in std::mem::take(placements) {
            let whole: BTreeSet<Var> =
                placement.iter().flat_map(|&cell| &classes[equal.root(cell)]).copied().collect();
            let was_whole = whole.iter().filter(|&&var| is_read[var]).eq(&placement);
            if was_whole && whole.iter().all(|&cell| problem.domain(cell).contains(*value)) {
                placements.push(whole.into_iter().collect());
            }
        }
    }
    Some(rules)
}

/// With a cell that no placement covers there is no solution, which rules without placements say too.
fn emptied_unless_covering(mut rules: Placements, cells: &[Var]) -> Placements {
    let covered: BTreeSet<&Var> = rules.iter().flat_map(|(_, placements)| placements).flatten().collect();
    if !cells.iter().all(|cell| covered.contains(cell)) {
        for (_, placements) in &mut rules {
            placements.clear();
        }
    }
    rules
}

/// A cell must have a value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Demand {
    cell: Var,
    value: i64,
}

struct Reader<'a> {
    problem: &'a Problem,
    /// The variables that the present rule has been found to speak of.
    read: Vec<Var>,
}

impl Reader<'_> {
    /// The value and its smallest placements, if the rule says that at least one of some placements is made.
    fn smallest_placements(&mut self, form: &Linear, allowed: &ValueSet) -> Option<(i64, Vec<Vec<Var>>)> {
        let (low, high) = self.problem.bounds(form);
        let is_at_least_one = form.is_plain() && allowed.between(low, high) == ValueSet::range(low + 1, high);
        if !is_at_least_one {
            return None;
        }
        let mut options = Vec::new();
        for truth in form.vars() {
            options.push(self.demands(truth)?);
        }
        let value = options.first()?.first()?.value;
        if options.iter().flatten().any(|demand| demand.value != value) {
            return None;
        }
        let fewest = options.iter().map(BTreeSet::len).min()?;
        let smallest = options.iter().filter(|option| option.len() == fewest);
        let placements: BTreeSet<Vec<Var>> =
            smallest.map(|option| option.iter().map(|demand| demand.cell).collect()).collect();
        Some((value, placements.into_iter().collect()))
    }

    /// The values that a truth needs cells to have, if it says just that.
    fn demands(&mut self, truth: Var) -> Option<BTreeSet<Demand>> {
        let problem = self.problem;
        let Definition::Member(form, set) = problem.vars[truth].definition.as_ref()? else { return None };
        if *problem.domain(truth) != ValueSet::range(0, 1) {
            return None;
        }
        let (low, high) = problem.bounds(form);
        let value = set.between(low, high).single()?;
        self.read.push(truth);
        if let Some(cell) = form.as_var()
            && !problem.is_defined(cell)
        {
            self.read.push(cell);
            return Some(BTreeSet::from([Demand { cell, value }]));
        }

        let is_all_of_some_truths = form.is_plain() && value == high;
        if !is_all_of_some_truths {
            return None;
        }
        let mut demands = BTreeSet::new();
        for part in form.vars() {
            demands.extend(self.demands(part)?);
        }
        Some(demands)
    }
}
