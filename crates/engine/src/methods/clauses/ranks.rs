//! What a count of comparisons with one cell, its *pivot*, says of that cell, given that the others differ.
//!
//! Just four cells of a house of 1 to 9 are below 5. To clause learning that is a pigeonhole argument, which is
//! hard. A comparison may rest on more than its two cells, as one of numerals does on their later digits.

use crate::problem::{Constraint, Definition, Linear, Problem, ValueSet, Var};
use crate::shapes::pool::distinct_vars;
use rustc_hash::{FxHashMap, FxHashSet};

const FEWEST_COMPARISONS: usize = 4;
const MOST_VALUES: u64 = 64;
/// Of pairs of values that are compared, and cells of groups that are looked at.
const MOST_WORK: usize = 1 << 20;

/// A term that is *raised* by one, or not, according to whether a form is in a set.
struct Comparison<'a> {
    /// Of the pivot, at most one other cell, and any defined variables.
    compared: &'a Linear,
    set: &'a ValueSet,
    other: Option<Var>,
    is_raised_inside: bool,
}

/// Comparisons whose other cells all differ.
struct Batch<'a> {
    comparisons: Vec<Comparison<'a>>,
    differ_from_pivot: bool,
}

/// For each pivot that loses any, the values that it may keep.
pub fn narrowings(problem: &Problem) -> Vec<(Var, ValueSet)> {
    let mut groups: Vec<Vec<Var>> = problem.constraints.iter().filter_map(distinct_vars).collect();
    for group in &mut groups {
        group.sort_unstable();
    }
    let grouped: usize = groups.iter().map(Vec::len).sum();

    let mut narrowings = Vec::new();
    let mut work = 0;
    for constraint in &problem.constraints {
        let Constraint::Linear { form, allowed } = constraint else { continue };
        let Some(pivot) = pivot_of(problem, form).filter(|_| grouped > 0) else { continue };
        let domain = problem.domain(pivot);
        work += form.terms.len() * domain.size().pow(2) as usize + grouped;
        if work > MOST_WORK {
            break;
        }

        let (comparisons, rest) = split(problem, form, pivot);
        let batches = batches(comparisons, &groups, pivot);
        let is_possible = |&value: &i64| {
            let (mut low, mut high) = problem.bounds(&rest);
            for batch in &batches {
                let (fewest, most) = batch.raised(problem, pivot, value);
                low += fewest;
                high += most;
            }
            low <= high && !allowed.between(low, high).is_empty()
        };
        let kept: ValueSet = domain.values().filter(is_possible).collect();
        if kept != *domain {
            narrowings.push((pivot, kept));
        }
    }
    narrowings
}

/// The searched variables of a form, if they are one or two and have few values.
fn cells_of(problem: &Problem, compared: &Linear) -> Option<Vec<Var>> {
    let cells: Vec<Var> = compared.vars().filter(|&var| !problem.is_defined(var)).collect();
    let are_narrow = cells.iter().all(|&cell| problem.domain(cell).size() <= MOST_VALUES);
    if are_narrow && (1..=2).contains(&cells.len()) { Some(cells) } else { None }
}

/// The cell that most of the form's terms compare.
fn pivot_of(problem: &Problem, form: &Linear) -> Option<Var> {
    let mut mentions = FxHashMap::<Var, usize>::default();
    for var in form.vars() {
        if let Some(Definition::Member(compared, _)) = &problem.vars[var].definition {
            for cell in cells_of(problem, compared).unwrap_or_default() {
                *mentions.entry(cell).or_default() += 1;
            }
        }
    }
    let (most, pivot) = mentions.into_iter().map(|(cell, times)| (times, cell)).max()?;
    if most >= FEWEST_COMPARISONS { Some(pivot) } else { None }
}

/// The form's comparisons with the pivot, and what it is when none of them is raised.
fn split<'a>(problem: &'a Problem, form: &Linear, pivot: Var) -> (Vec<Comparison<'a>>, Linear) {
    let mut comparisons = Vec::new();
    let mut rest = Linear::constant(form.constant);
    for &(var, factor) in &form.terms {
        if let Some(Definition::Member(compared, set)) = &problem.vars[var].definition
            && let Some(cells) = cells_of(problem, compared)
            && cells.contains(&pivot)
            && factor.abs() == 1
        {
            let other = cells.into_iter().find(|&cell| cell != pivot);
            comparisons.push(Comparison { compared, set, other, is_raised_inside: factor > 0 });
            rest.constant += factor.min(0);
        } else {
            rest.terms.push((var, factor));
        }
    }
    (comparisons, rest)
}

/// The group with most of the cells that are left makes the next batch.
fn batches<'a>(mut left: Vec<Comparison<'a>>, groups: &[Vec<Var>], pivot: Var) -> Vec<Batch<'a>> {
    let mut batches = Vec::new();
    loop {
        let mut cells: FxHashSet<Var> = left.iter().filter_map(|comparison| comparison.other).collect();
        let shared = |group: &&Vec<Var>| group.iter().filter(|cell| cells.contains(cell)).count();
        let Some(group) = groups.iter().max_by_key(shared).filter(|group| shared(group) > 1) else { break };
        let is_taken = |comparison: &mut Comparison| {
            comparison.other.is_some_and(|cell| group.binary_search(&cell).is_ok() && cells.remove(&cell))
        };
        let comparisons = left.extract_if(.., is_taken).collect();
        batches.push(Batch { comparisons, differ_from_pivot: group.binary_search(&pivot).is_ok() });
    }
    batches
        .extend(left.into_iter().map(|alone| Batch { comparisons: vec![alone], differ_from_pivot: false }));
    batches
}

impl Batch<'_> {
    /// At least and at most how many are raised when the pivot has this value. No more can be raised, or stay
    /// down, than there are values that allow it.
    fn raised(&self, problem: &Problem, pivot: Var, value: i64) -> (i64, i64) {
        let mut raising = FxHashSet::default();
        let mut lowering = FxHashSet::default();
        let no_cell = ValueSet::only(0);
        for &Comparison { compared, set, other, is_raised_inside } in &self.comparisons {
            let defined = compared.terms.iter().copied().filter(|&(var, _)| problem.is_defined(var));
            let (low, high) = problem.bounds(&Linear::new(defined, compared.constant));
            let scale = other.map_or(0, |cell| compared.factor(cell));
            for own in other.map_or(&no_cell, |cell| problem.domain(cell)).values() {
                if self.differ_from_pivot && own == value {
                    continue;
                }
                let known = compared.factor(pivot) * value + scale * own;
                let may_be_inside = !set.between(known + low, known + high).is_empty();
                let may_be_outside = !set.covers(known + low, known + high);
                let [inside, outside] = if is_raised_inside {
                    [&mut raising, &mut lowering]
                } else {
                    [&mut lowering, &mut raising]
                };
                if may_be_inside {
                    inside.insert(own);
                }
                if may_be_outside {
                    outside.insert(own);
                }
            }
        }
        let all = self.comparisons.len();
        (all.saturating_sub(lowering.len()) as i64, all.min(raising.len()) as i64)
    }
}
