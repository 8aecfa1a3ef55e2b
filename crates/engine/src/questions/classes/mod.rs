//! Classes under the user's `up to`: which solution stands for its class, and how many there are.
//!
//! | | If the rules `respect` the group | If not |
//! |---|---|---|
//! | To `count` | `burnside`, over the kinds in `conjugacy`, each a puzzle from `unchanged`, or by `multisets`; and its `rival` | `overlaps`, `closure`, or a list |
//! | To list | `orderly`, or a test of each solution by `least` | The first solution with each `least` image, or a look through its `orbit` |
//! | To find a few | A `sorter` | The same |

mod burnside;
mod closure;
mod conjugacy;
mod count;
mod images;
mod labels;
mod least;
mod multisets;
mod numerals;
mod orbit;
mod orderly;
mod overlaps;
mod respect;
mod rewriting;
mod rival;
mod sorter;
mod unchanged;

pub use orderly::Orderly;
pub use sorter::Sorter;

use crate::methods::Search;
use crate::presolve::{NEVER, normal_form, presolve_until};
use crate::problem::{Apart, Constraint, Linear, Problem, ValueSet};
use crate::run::work::first_solution;
use crate::{Control, Settings, Stopped, Techniques};
use least::{Images, least_image};
use loshu_model::{CellId, Int, Model, Permutation, UpTo};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::sync::Arc;

/// With more orders of lines and values than this, an orderly search beats testing every solution.
const MOST_ORDERS_TESTED: usize = 6;

/// Whether the rules are seen to take every solution to another under all that `up to` names.
pub fn respects_exchanges(model: &Model) -> bool {
    let Some(up_to) = &model.up_to else { return true };
    let problem = normal_form(model, &Techniques::ALL, NEVER);
    problem.and_then(|problem| respect::is_respected(model, up_to, &problem, Control::NONE)) == Ok(true)
}

pub struct Classes {
    model: Model,
    up_to: Arc<UpTo>,
    /// How many exchanges there are.
    order: Int,
    problem: Problem,
    /// The rules are known to take every solution to another under the whole group.
    respected: bool,
    /// Of the classes that have been admitted, the least images that there was room for.
    met: FxHashSet<Vec<Int>>,
    room: usize,
}

impl Classes {
    /// `None` if every solution is a class of its own. `problem` is the model's normal form.
    pub fn new(
        model: &Model,
        problem: &Problem,
        settings: &Settings,
        control: Control,
    ) -> Result<Option<Self>, Stopped> {
        let Some(up_to) = model.up_to.clone().filter(|_| !settings.raw) else { return Ok(None) };
        Ok(Some(Self {
            respected: respect::is_respected(model, &up_to, problem, control)?,
            model: model.clone(),
            order: up_to.order(),
            up_to,
            problem: problem.clone(),
            met: FxHashSet::default(),
            room: settings.memory / (size_of::<Int>() * model.shown() + 64) / 2,
        }))
    }

    pub fn order(&self) -> &Int {
        &self.order
    }

    /// Whether every class is known to have as many solutions as the group has elements.
    pub fn are_all_full(&self) -> bool {
        let apart = Apart::new(&self.problem);
        let changes_all = |element: &Permutation| {
            element
                .iter()
                .enumerate()
                .any(|(from, &to)| from != to as usize && apart.always(from, to as usize))
        };
        self.respected && self.up_to.is_listed() && self.up_to.listed.elements()[1..].iter().all(changes_all)
    }

    /// Whether they are best listed by [`Orderly`].
    pub fn suit_orderly_search(&self, settings: &Settings) -> bool {
        self.respected
            && !self.problem.infeasible
            && settings.techniques.symmetry
            && self.order > (MOST_ORDERS_TESTED * self.up_to.listed.elements().len()).into()
    }

    /// Whether [`admits`](Self::admits) must be shown all the solutions in order.
    pub fn need_order(&self) -> bool {
        !self.respected && !self.up_to.is_listed()
    }

    /// Whether no solution of its class comes before this one in cell order.
    pub fn admits(&mut self, solution: &[Int], control: Control) -> Result<bool, Stopped> {
        let shown = &solution[..self.model.shown()];
        if self.up_to.is_listed() {
            let lesser = |element: &&Permutation| image(shown, element).lt(shown);
            let mut lesser = self.up_to.listed.elements()[1..].iter().filter(lesser);
            let is_solution = |element| self.is_solution(&image(shown, element).cloned().collect::<Vec<_>>());
            return Ok(!lesser.any(|element| self.respected || is_solution(element)));
        }
        if self.respected {
            return Ok(!Images::new(&self.up_to, shown, control.stop).has_lesser()?);
        }

        let least = least_image(&self.up_to, shown, control.stop)?;
        if self.met.contains(&least) {
            return Ok(false);
        }
        if self.met.len() < self.room && self.met.try_reserve(1).is_ok() {
            return Ok(self.met.insert(least));
        }
        // From here on, a class that is not remembered may still have been met.
        self.room = 0;
        let is_lesser_solution = |image: &[Int]| image < shown && self.is_solution(image);
        Ok(!orbit::any_image(&self.up_to, shown, control.stop, is_lesser_solution)?)
    }

    /// How many solutions its class has.
    pub fn size_of_class(&self, solution: &[Int], control: Control) -> Result<Int, Stopped> {
        let shown = &solution[..self.model.shown()];
        let symmetries = least::symmetries(&self.up_to, shown, control.stop)?;
        if self.respected {
            return Ok(&self.order / symmetries);
        }
        let mut exchanges = 0u64;
        orbit::any_image(&self.up_to, shown, control.stop, |image| {
            exchanges += u64::from(self.is_solution(image));
            false
        })?;
        Ok(Int::from(exchanges) / symmetries)
    }

    /// The problem with some of what `admits` demands, so that fewer solutions need be visited.
    pub fn narrowed(&self, settings: &Settings, control: Control) -> Problem {
        let mut problem = self.problem.clone();
        if !self.respected || problem.infeasible || !settings.techniques.symmetry {
            return problem;
        }
        let apart = Apart::new(&problem);
        // Those that leave all the earlier cells alone.
        let mut elements: Vec<&Permutation> = self.up_to.listed.elements().iter().collect();
        for cell in 0..self.model.shown() {
            // Cells that are fixed are fixed alike, and so never decide the order.
            if problem.domain(cell).single().is_some() {
                continue;
            }
            let images = elements.iter().map(|element| element[cell] as usize);
            let orbit: BTreeSet<usize> = images.filter(|&other| other != cell).collect();
            for form in orbit.iter().map(|&other| Linear::new([(cell, 1), (other, -1)], 0)) {
                let (lowest, _) = problem.bounds(&form);
                problem.constraints.push(Constraint::Linear { form, allowed: ValueSet::range(lowest, 0) });
            }
            if !orbit.iter().all(|&other| apart.always(cell, other)) {
                break;
            }
            elements.retain(|element| element[cell] as usize == cell);
        }
        presolve_until(&mut problem, &settings.techniques, control.stop);
        problem
    }

    /// Whether these values of the shown cells are those of a solution.
    fn is_solution(&self, shown: &[Int]) -> bool {
        if self.model.helpers == 0 {
            return self.model.is_solution(shown);
        }

        // The helpers need not move with the cells, so a search asks whether they can be filled.
        let mut problem = self.problem.clone();
        for (cell, value) in shown.iter().enumerate() {
            let Some(code) = problem.encode(CellId(cell as u32), value) else { return false };
            problem.restrict(cell, &ValueSet::only(code));
        }
        matches!(first_solution(&mut Search::new(&problem), Control::NONE), Ok(Some(_)))
    }
}

fn image<'a>(filling: &'a [Int], element: &'a Permutation) -> impl Iterator<Item = &'a Int> {
    element.iter().map(|&from| &filling[from as usize])
}
