//! Classes under the user's `up to`: which solution stands for its class, and how many there are.

mod burnside;
mod images;

use crate::methods::Search;
use crate::presolve::presolve_until;
use crate::problem::{Apart, Constraint, Linear, Problem, ValueSet};
use crate::run::cost;
use crate::run::work::{Cost, first_solution};
use crate::symmetry::Symmetries;
use crate::{Control, Settings, Stopped};
use loshu_model::{CellId, Group, Int, Model, Permutation};
use std::collections::BTreeSet;

pub struct Classes {
    model: Model,
    group: Group,
    problem: Problem,
    /// The rules are known to take every solution to another under the whole group.
    respected: bool,
}

impl Classes {
    /// `None` if every solution is a class of its own. `problem` is the model's normal form.
    pub fn new(
        model: &Model,
        problem: &Problem,
        settings: &Settings,
        control: Control,
    ) -> Result<Option<Self>, Stopped> {
        let Some(group) = model.up_to.clone().filter(|_| !settings.raw) else { return Ok(None) };
        let mut classes = Self { model: model.clone(), group, problem: problem.clone(), respected: true };
        if !problem.infeasible {
            let generators = classes.group.generators();
            classes.respected = classes.respecting(generators, control)?.len() == generators.len();
        }
        Ok(Some(classes))
    }

    pub fn order(&self) -> usize {
        self.group.elements().len()
    }

    /// The fewest classes that this many solutions can fall into.
    pub fn at_least(&self, solutions: &Int) -> Int {
        (solutions + self.order() - 1) / self.order()
    }

    /// Whether every class is known to have as many solutions as the group has elements.
    pub fn are_all_full(&self) -> bool {
        let apart = Apart::new(&self.problem);
        self.respected && self.group.elements()[1..].iter().all(|element| self.fixes_nothing(element, &apart))
    }

    /// Whether no solution of its class comes before this one in cell order.
    pub fn is_least(&self, solution: &[Int]) -> bool {
        let comes_before = |element: &&Permutation| {
            element.iter().map(|&from| &solution[from as usize]).lt(&solution[..element.len()])
        };
        !self.group.elements()[1..]
            .iter()
            .filter(comes_before)
            .any(|element| self.respected || self.has_image(solution, element))
    }

    /// How many solutions its class has.
    pub fn size_of_class(&self, solution: &[Int]) -> usize {
        let same = |element: &&Permutation| {
            element.iter().zip(solution).all(|(&from, value)| solution[from as usize] == *value)
        };
        let images = self
            .group
            .elements()
            .iter()
            .filter(|element| self.respected || self.has_image(solution, element));
        images.count() / self.group.elements().iter().filter(same).count()
    }

    /// The problem with some of what `is_least` demands, so that fewer solutions need be visited.
    pub fn narrowed(&self, settings: &Settings, control: Control) -> Problem {
        let mut problem = self.problem.clone();
        if !self.respected || problem.infeasible || !settings.techniques.symmetry {
            return problem;
        }
        let apart = Apart::new(&problem);
        // Those that leave all the earlier cells alone.
        let mut elements: Vec<&Permutation> = self.group.elements().iter().collect();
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

    /// Those of `elements` that the rules are seen to respect.
    fn respecting(&self, elements: &[Permutation], control: Control) -> Result<Vec<Permutation>, Stopped> {
        let problem = &self.problem;
        let mut symmetries = Symmetries::new(problem, cost::symmetry_budget(Cost::INFINITY), control.stop);
        let fixed =
            |cell: usize| problem.domain(cell).single().map(|code| problem.codings[cell].decode(code));
        let mut respected = Vec::new();
        for element in elements {
            let moves = element.iter().map(|&to| to as usize).enumerate();
            let (open, settled): (Vec<_>, Vec<_>) = moves.partition(|&(from, _)| fixed(from).is_none());
            let moves_like_onto_like = settled.iter().all(|&(from, to)| fixed(from) == fixed(to))
                && open.iter().all(|&(from, to)| problem.codings[from] == problem.codings[to]);
            if !moves_like_onto_like {
                continue;
            }
            let map = symmetries.find(&open, false);
            if map.is_some_and(|map| open.iter().all(|&(from, to)| map.to[from] == to)) {
                respected.push(element.clone());
            }
        }
        symmetries.check_unstopped()?;
        Ok(respected)
    }

    fn fixes_nothing(&self, element: &Permutation, apart: &Apart) -> bool {
        element.iter().enumerate().any(|(from, &to)| from != to as usize && apart.always(from, to as usize))
    }

    /// Whether the element takes this solution to another.
    fn has_image(&self, solution: &[Int], element: &Permutation) -> bool {
        let image: Vec<Int> = element.iter().map(|&from| solution[from as usize].clone()).collect();
        if self.model.helpers == 0 {
            return self.model.is_solution(&image);
        }

        // The helpers need not move with the cells, so a search asks whether they can be filled.
        let mut problem = self.problem.clone();
        for (cell, value) in image.iter().enumerate() {
            let Some(code) = problem.encode(CellId(cell as u32), value) else { return false };
            problem.restrict(cell, &ValueSet::only(code));
        }
        matches!(first_solution(&mut Search::new(&problem), Control::NONE), Ok(Some(_)))
    }
}
