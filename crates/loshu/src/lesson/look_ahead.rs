//! The engine's way as a tree: after each number it simplifies the puzzle, fills the cells that have one
//! number left, and goes on with the cell that has the fewest. Its counts also use symmetry and
//! tables, which have no tree to show.

use super::steps::{Cut, Fate, Search};
use crate::Puzzle;
use loshu_engine::Techniques;
use loshu_engine::presolve::{implied, normal_form};
use loshu_engine::problem::{Problem, ValueSet};
use loshu_messages::say;
use loshu_model::{CellId, Given, Int, Model};
use std::sync::Arc;

/// So many rules are tried as the one that is to blame for a cut.
const MOST_SUSPECTS: usize = 100;

pub(super) struct LookAhead {
    puzzle: Puzzle,
    /// Its givens end with the numbers that are placed.
    model: Model,
    is_filled: Vec<bool>,
    /// The root first.
    nodes: Vec<Node>,
}

struct Node {
    problem: Arc<Problem>,
    /// The cell to fill next, and how many of its values have been tried.
    cell: Option<usize>,
    tried: u64,
}

fn presolved(model: &Model, techniques: &Techniques) -> Problem {
    normal_form(model, techniques, &|| false).expect("nothing stops it")
}

impl LookAhead {
    pub fn new(puzzle: &Puzzle) -> Self {
        let model = puzzle.model().into_owned();
        let mut is_filled = vec![false; model.cells.len()];
        model.givens.iter().for_each(|given| is_filled[given.cell.index()] = true);
        let problem = Arc::new(
            implied::stated(presolved(&model, &Techniques::ALL), &Techniques::ALL, &|| false)
                .expect("nothing stops it"),
        );
        let mut search = Self { puzzle: puzzle.clone(), model, is_filled, nodes: Vec::new() };
        search.push(problem);
        search
    }

    fn push(&mut self, problem: Arc<Problem>) {
        let empty = (0..self.is_filled.len()).filter(|&cell| !problem.infeasible && !self.is_filled[cell]);
        let cell = empty.min_by_key(|&cell| problem.domain(cell).size());
        self.nodes.push(Node { problem, cell, tried: 0 });
    }

    fn node(&self) -> &Node {
        self.nodes.last().expect("the root is never left")
    }
}

impl Search for LookAhead {
    fn fate(&self) -> Fate {
        let Node { problem, cell, .. } = self.node();
        match cell {
            Some(_) => Fate::Open,
            None if !problem.infeasible
                && self.model.is_solution(&problem.filling(&problem.least_values())) =>
            {
                Fate::Solved
            }
            None => Fate::Cut,
        }
    }

    fn enter(&mut self) -> bool {
        let Some(Node { problem, cell: Some(cell), tried }) = self.nodes.last_mut() else { return false };
        let (cell, domain) = (*cell, problem.domain(*cell));
        if *tried == domain.size() {
            return false;
        }
        let code = domain.nth(*tried);
        *tried += 1;
        self.model
            .givens
            .push(Given { cell: CellId(cell as u32), value: problem.codings[cell].decode(code) });
        self.is_filled[cell] = true;
        let next = match domain.size() {
            1 => Arc::clone(problem),
            _ => Arc::new(problem.restricted(cell, &ValueSet::only(code), &Techniques::ALL, &|| false)),
        };
        self.push(next);
        true
    }

    fn leave(&mut self) {
        if let Some((cell, _)) = self.latest() {
            self.is_filled[cell] = false;
            self.model.givens.pop();
            self.nodes.pop();
        }
    }

    fn latest(&self) -> Option<(usize, Int)> {
        let given = self.model.givens.last().filter(|_| self.nodes.len() > 1)?;
        Some((given.cell.index(), given.value.clone()))
    }

    fn cut(&self) -> Cut {
        let mut alone = Model { rules: Vec::new(), ..self.model.clone() };
        if presolved(&alone, &Techniques::NONE).infeasible {
            return Cut::new(say::numbers_run_out(), Vec::new());
        }
        let culprit = self.model.rules.iter().take(MOST_SUSPECTS).position(|rule| {
            alone.rules = vec![rule.clone()];
            presolved(&alone, &Techniques::ALL).infeasible
        });
        match culprit {
            Some(rule) => Cut::by_rule(&self.puzzle, rule, self.model.rules[rule].condition),
            None => Cut::new(say::rules_together(), Vec::new()),
        }
    }
}
