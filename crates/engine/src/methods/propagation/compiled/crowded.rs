//! Long sums that cross the same groups compete for their large numbers, or their small ones.
//! Their total can then prune where neither does alone.

use super::groups::{Groups, Run};
use super::implied::modest_equations;
use crate::problem::{Linear, Problem};

const MOST_SUMS: usize = 16;

/// A form that is zero in every solution. Of two, the greater has the tighter grip.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sum {
    /// By how much its runs can vary beyond the room that the total leaves them.
    grip: i64,
    form: Linear,
}

/// Two sums, by their places, and their total.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merger {
    total: Sum,
    earlier: usize,
    later: usize,
}

/// Forms that are zero in every solution. The stated sums of at least `shortest` cells are added up in
/// pairs, the best first, for as long as the total has a tighter grip than its parts.
pub fn totals(problem: &Problem, groups: &Groups, shortest: usize) -> Vec<Linear> {
    let is_long_and_plain = |form: &Linear| {
        form.terms.len() >= shortest
            && form.terms.iter().all(|&(var, factor)| factor == 1 && problem.domain(var).size() <= 64)
            && groups.runs(form).len() > 1
    };
    let stated: Vec<Linear> = modest_equations(problem).filter(is_long_and_plain).take(MOST_SUMS).collect();

    let mut sums: Vec<Sum> = stated.iter().map(|form| Sum::new(form.clone(), problem, groups)).collect();
    while let Some(Merger { total, earlier, later }) = best_merger(&sums, problem, groups) {
        sums[earlier] = total;
        sums.remove(later);
    }
    sums.into_iter().filter(|sum| sum.grip > 0 && !stated.contains(&sum.form)).map(|sum| sum.form).collect()
}

fn best_merger(sums: &[Sum], problem: &Problem, groups: &Groups) -> Option<Merger> {
    let mut best = None;
    for (later, other) in sums.iter().enumerate() {
        for (earlier, one) in sums[..later].iter().enumerate() {
            let share_a_cell = one.form.vars().any(|var| other.form.factor(var) != 0);
            if share_a_cell {
                continue;
            }
            let total = Sum::new(one.form.plus_times(1, &other.form), problem, groups);
            let grip_apart = (one.grip + other.grip).min(one.grip.max(other.grip));
            if total.grip > grip_apart {
                best = best.max(Some(Merger { total, earlier, later }));
            }
        }
    }
    best
}

impl Sum {
    /// All the form's factors are 1.
    fn new(form: Linear, problem: &Problem, groups: &Groups) -> Self {
        let runs = groups.runs(&form);
        let mut least = 0;
        let mut most = 0;
        for Run { cells, .. } in &runs {
            let values: Vec<i64> = problem.union_of_domains(cells).values().collect();
            least += values.iter().take(cells.len()).sum::<i64>();
            most += values.iter().rev().take(cells.len()).sum::<i64>();
        }
        let total = -form.constant;
        let room = (total - least).min(most - total);
        Self { grip: most - least - runs.len() as i64 * room, form }
    }
}
