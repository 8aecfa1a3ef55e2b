//! The dynamic search on bit masks, for problems whose only rules are that cells differ.
//!
//! It keeps, for each value, the set of cells that may still take it. A *house* is a distinct group
//! with as many values as cells, so that each of them must go somewhere in it.
//!
//! A `board` keeps the pencil marks on any `mask` of cells, and the kernel of `compiled` searches it. Where all
//! houses are small, the marks are kept `by_house`, in `lanes`, and have a `kernel` of their own.

pub mod board;
mod by_house;
mod kernel;
pub mod lanes;
pub mod mask;

use crate::Techniques;
use crate::problem::{Constraint, Problem, ValueSet, Var};
use crate::run::cpu::Cpu;
use crate::run::work::Restartable;
use crate::shapes::pool::distinct_vars;
use board::Board;
use by_house::ByHouse;
use kernel::Kernel;

/// The variables of a constraint that says just that they differ.
pub fn differing(constraint: &Constraint, problem: &Problem) -> Option<Vec<Var>> {
    match constraint {
        Constraint::Distinct(_) => {
            let vars = distinct_vars(constraint)?;
            let has_repeats = constraint.vars().len() < vars.len();
            if has_repeats { None } else { Some(vars) }
        }
        Constraint::Linear { form, allowed } => {
            let (low, high) = problem.bounds(form);
            let is_difference = matches!(form.terms[..], [(_, 1), (_, -1)]) && form.constant == 0;
            if is_difference && allowed.complement(low, high) == ValueSet::only(0) {
                Some(constraint.vars())
            } else {
                None
            }
        }
        _ => None,
    }
}

/// `None` if the problem has other rules, or its cells do not all lie in a few small houses.
pub fn houses(problem: &Problem, techniques: &Techniques) -> Option<Box<dyn Restartable>> {
    const MOST_VALUES: u64 = 64;
    if !techniques.vectors || problem.infeasible || problem.vars.iter().any(|var| var.definition.is_some()) {
        return None;
    }
    let groups: Vec<_> =
        problem.constraints.iter().map(|each| differing(each, problem)).collect::<Option<_>>()?;
    let cells: Vec<Var> = problem.open_vars().collect();
    let values = problem.union_of_domains(&cells);
    if values.size() > MOST_VALUES || groups.iter().flatten().any(|&var| problem.domain(var).size() < 2) {
        return None;
    }
    let plain =
        Plain { problem, cells, values: values.values().collect(), groups, cpu: Cpu::new(techniques) };
    // The narrowest marks that hold the board are the quickest.
    plain.by_house::<2, 32>().or_else(|| plain.by_house::<4, 64>())
}

/// A problem whose only rules are that the cells of each group differ.
struct Plain<'a> {
    problem: &'a Problem,
    cells: Vec<Var>,
    values: Vec<i64>,
    groups: Vec<Vec<Var>>,
    cpu: Cpu,
}

impl Plain<'_> {
    /// A bit for each of `values` that the variable may take.
    fn mask(&self, var: Var) -> u64 {
        let domain = self.problem.domain(var);
        let own = self.values.iter().enumerate().filter(|&(_, &value)| domain.contains(value));
        own.fold(0, |mask, (bit, _)| mask | 1 << bit)
    }

    fn board<const W: usize>(&self) -> Board<W> {
        let masks: Vec<u64> = self.cells.iter().map(|&var| self.mask(var)).collect();
        let cell = |var: &Var| self.cells.binary_search(var).ok();
        Board::new(&masks, self.groups.iter().map(|group| group.iter().filter_map(cell).collect()))
    }

    /// For up to 64 × `W` cells in up to `H` houses.
    fn by_house<const W: usize, const H: usize>(&self) -> Option<Box<dyn Restartable>> {
        if self.cells.len() > 64 * W {
            return None;
        }
        let board = self.board::<W>();
        if !ByHouse::<W, H>::suits(&board) {
            return None;
        }
        let marks = ByHouse::<W, H>::new(board);
        Some(Box::new(Kernel::new(marks, self.problem, self.cells.clone(), self.values.clone(), self.cpu)))
    }
}
