//! A whole puzzle.

use crate::{Domain, Expr, ExprId, Exprs, Int, Rational, UpTo, Whole};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CellId(pub u32);

impl CellId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A range of bytes in the text that the model came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// An unknown whole number.
#[derive(Clone, Debug)]
pub struct Cell {
    /// What a person would call it.
    pub name: String,
    pub domain: Domain,
}

/// Numbers that run out. A pool that repeats is no `Pool`: it is just its cells' domain.
#[derive(Clone, Debug)]
pub struct Pool {
    /// The cells that draw from it. Their domains hold only its numbers.
    pub cells: Vec<CellId>,
    /// Each number, ascending, with how often it may be used.
    pub entries: Vec<(Int, u32)>,
}

/// A condition that must hold.
#[derive(Clone, Debug)]
pub struct Rule {
    pub condition: ExprId,
    pub span: Span,
}

/// A cell whose value is stated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Given {
    pub cell: CellId,
    pub value: Int,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Minimize,
    Maximize,
}

/// What `solve` makes best. A solution on which it is undefined is worse than any other.
#[derive(Clone, Copy, Debug)]
pub struct Objective {
    pub goal: Goal,
    pub value: ExprId,
}

/// Some cells, to be filled before those of later phases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phase<T> {
    pub cells: Vec<T>,
    pub next: NextCell,
    pub highest_first: bool,
}

/// Which open cell of a phase is filled next. Ties go to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextCell {
    First,
    FewestValues,
    MostValues,
    LowestValue,
    HighestValue,
}

/// Whether the helpers follow from the shown cells.
#[derive(Clone, Debug, Default)]
pub enum Choices {
    /// The rules leave them only one set of values for each solution.
    #[default]
    None,
    /// Fillings that differ only in them are one solution. If the choices can be spelt out as rules, this
    /// holds a model with the same shown cells in which they are.
    Free(Option<Arc<Model>>),
}

/// A puzzle. A *filling* is a value for each of `cells`, in order.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The shown cells in cell order, then the helper cells.
    pub cells: Vec<Cell>,
    /// How many cells at the end are helpers. They never change a count.
    pub helpers: usize,
    pub choices: Choices,
    pub pool: Option<Pool>,
    pub exprs: Exprs,
    pub rules: Vec<Rule>,
    pub givens: Vec<Given>,
    /// The user's `up to`.
    pub up_to: Option<Arc<UpTo>>,
    pub objective: Option<Objective>,
    /// If the objective was stated as a list, its items. The objective's value weighs each above all that
    /// follow, so making each best in turn makes it best.
    pub turns: Vec<ExprId>,
    /// How its author would search it. That never changes what is a solution.
    pub search: Vec<Phase<CellId>>,
}

impl Model {
    /// How many cells a solution shows.
    pub fn shown(&self) -> usize {
        self.cells.len() - self.helpers
    }

    pub fn add_cell(&mut self, name: impl Into<String>, domain: Domain) -> CellId {
        self.cells.push(Cell { name: name.into(), domain });
        CellId(self.cells.len() as u32 - 1)
    }

    /// Adds a rule that has no place in the source.
    pub fn require(&mut self, condition: Expr) {
        let condition = self.exprs.add(condition);
        self.rules.push(Rule { condition, span: Span::default() });
    }

    /// The value of each item of the objective, or its one value; none where it is undefined or there is none.
    pub fn objectives(&self, filling: &[Int]) -> Vec<Rational> {
        let Some(objective) = &self.objective else { return Vec::new() };
        let items = if self.turns.is_empty() { std::slice::from_ref(&objective.value) } else { &self.turns };
        let values: Option<Vec<_>> = items.iter().map(|&item| self.exprs.value(item, filling)).collect();
        values.unwrap_or_default()
    }

    /// The sets of cells that must all differ by the pool or by one `distinct`, each ascending.
    pub fn distinct_sets(&self) -> BTreeSet<Vec<CellId>> {
        let mut sets = self.exprs.distinct_sets(self.rules.iter().map(|rule| rule.condition).collect());
        if let Some(pool) = &self.pool
            && pool.entries.iter().all(|(_, copies)| *copies <= 1)
        {
            sets.push(pool.cells.clone());
        }
        for set in &mut sets {
            set.sort();
        }
        sets.into_iter().collect()
    }

    /// Whether the filling satisfies the domains, the givens, the pool and every rule.
    pub fn is_solution(&self, filling: &[Int]) -> bool {
        // The filling in machine integers, as far as it fits them. They are quicker to read.
        let mut words = Vec::with_capacity(filling.len());
        words.extend(filling.iter().map_while(i64::from_int));
        let all_fit = words.len() == filling.len();

        let is_in_domain = |(at, cell): (usize, &Cell)| {
            let quick = words.get(at).and_then(|&word| cell.domain.contains_word(word));
            quick.unwrap_or_else(|| cell.domain.contains(&filling[at]))
        };
        let holds = |condition| {
            if all_fit {
                self.exprs.holds_for_words(condition, &words, filling)
            } else {
                self.exprs.holds(condition, filling)
            }
        };
        filling.len() == self.cells.len()
            && self.givens.iter().all(|given| filling[given.cell.index()] == given.value)
            && self.cells.iter().enumerate().all(is_in_domain)
            && self.rules.iter().all(|rule| holds(rule.condition))
            && self.pool.as_ref().is_none_or(|pool| pool.covers(filling))
    }
}

impl Pool {
    /// Whether it has enough copies of each number that its cells hold.
    fn covers(&self, filling: &[Int]) -> bool {
        let mut drawn: Vec<&Int> = self.cells.iter().map(|cell| &filling[cell.index()]).collect();
        drawn.sort();
        drawn.chunk_by(|a, b| a == b).all(|run| run.len() <= self.copies(run[0]))
    }

    /// How often a number may be used.
    pub fn copies(&self, number: &Int) -> usize {
        let Ok(at) = self.entries.binary_search_by(|(value, _)| value.cmp(number)) else { return 0 };
        let (_, copies) = self.entries[at];
        copies as usize
    }
}
