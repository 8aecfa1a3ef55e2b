//! A puzzle's rules as a person sees them: groups of different numbers, sums, and other tests.

pub mod clue;
mod columns;
mod condition;
mod covers;
mod reading;
pub mod route;

pub use columns::{Column, Digit};

use clue::{Clue, Tables};
use loshu_model::{ExprId, Exprs, Interval, Linear};
use route::Route;
use std::collections::BTreeMap;
use std::sync::Arc;

/// An index into [`Rules::unknowns`]. The model's cells come first.
pub type Var = usize;
/// An index into [`Rules::constraints`].
pub type ConstraintId = usize;
/// An equation, as a form that is zero: its terms add up to its [`total`](Linear::total).
pub type Sum = Linear<i128>;
/// Sums to add together.
pub type Recipe = Vec<Portion>;

/// A sum, taken so many times. A negative number takes it away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portion {
    pub sum: ConstraintId,
    pub times: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Cell,
    /// What the items of a `same` all come to.
    Total,
    /// What is carried from one column of an addition into the next.
    Carry,
    /// The cell that follows another on a route.
    Link,
}

#[derive(Debug)]
pub struct Unknown {
    pub role: Role,
    pub range: Interval<i64>,
    /// Ascending; `None` if there are too many to pencil in.
    pub values: Option<Vec<i64>>,
    pub constraints: Vec<ConstraintId>,
    /// Those of its constraints that are groups.
    pub groups: Vec<ConstraintId>,
}

/// Cells that share numbers which run out: the pool, or a `distinct`.
#[derive(Debug)]
pub struct Group {
    /// Each number, ascending, with how often it may be used. Empty if there are too many to list.
    pub supply: Vec<(i64, usize)>,
    /// Whether every number must be used.
    pub is_full: bool,
    pub has_repeats: bool,
}

impl Group {
    pub fn copies(&self, value: i64) -> usize {
        let Ok(at) = self.supply.binary_search_by_key(&value, |&(number, _)| number) else { return 1 };
        let (_, copies) = self.supply[at];
        copies
    }

    /// Its numbers, ascending, each once.
    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.supply.iter().map(|&(number, _)| number)
    }

    /// Whether it holds each of its numbers just once, as a sudoku's row does.
    pub fn is_house(&self) -> bool {
        self.is_full && !self.has_repeats
    }
}

/// The same sum with every sign changed, if no factor is positive.
pub fn upright(sum: Sum) -> Sum {
    if sum.terms.iter().all(|&(_, factor)| factor < 0) { sum.negated() } else { sum }
}

/// How many last digits decide whether a number is a multiple of `factor`, if up to three do.
pub fn deciding_places(factor: i64) -> Option<usize> {
    (1..=3).find(|&places| 10_i64.pow(places as u32) % factor == 0)
}

/// Where a sum comes from.
#[derive(Debug)]
pub enum Origin {
    Equation,
    /// An equation that is also there column by column.
    Addition,
    Column(Column),
    /// An item of a `same`. Its last term is minus this total.
    Line(Var),
    /// All the numbers of a full group.
    Group(ConstraintId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestKind {
    Equation,
    /// The two sides of an equation end in the same so many digits.
    Ending(usize),
    /// A word is a multiple of this, by a rule that pupils know.
    Multiple(i64),
    /// All of a clue, whose parts are constraints too.
    Clue,
    /// Where the next number may be. The route says all that it does.
    Onward,
    Other,
}

#[derive(Debug)]
pub enum Demand {
    Group(Group),
    Sum(Sum, Origin),
    Test(ExprId, TestKind),
}

#[derive(Debug)]
pub struct Constraint {
    pub demand: Demand,
    pub vars: Vec<Var>,
    /// The model's rule; `None` for the pool.
    pub rule: Option<usize>,
}

#[derive(Debug)]
pub struct Rules {
    pub unknowns: Vec<Unknown>,
    pub constraints: Vec<Constraint>,
    /// The model's expressions, and those of the tests that were split from them.
    pub exprs: Exprs,
    /// How many unknowns are the model's cells, and how many of those are shown.
    pub cells: usize,
    pub shown: usize,
    /// Ways of adding lines so that they cover a full group.
    pub covers: Vec<Recipe>,
    /// By the model's rule.
    pub clues: BTreeMap<usize, Clue>,
    pub route: Option<Route>,
    pub tables: Arc<Tables>,
}

impl Rules {
    /// The clue that a constraint is, or is a part of.
    pub fn clue(&self, id: ConstraintId) -> Option<&Clue> {
        self.clues.get(&self.constraints[id].rule?)
    }

    /// Whether one look at a whole clue, or at the route, shows all that this constraint could.
    pub fn is_covered(&self, id: ConstraintId) -> bool {
        matches!(self.constraints[id].demand, Demand::Test(_, TestKind::Clue | TestKind::Onward))
            || self.clue(id).is_some_and(|clue| clue.is_tabled)
    }

    /// Whether a constraint comes from one of the model's rules, and not from the pool.
    pub fn is_stated(&self, id: ConstraintId) -> bool {
        self.constraints[id].rule.is_some()
    }

    pub fn group(&self, id: ConstraintId) -> Option<&Group> {
        if let Demand::Group(group) = &self.constraints[id].demand { Some(group) } else { None }
    }

    pub fn sum(&self, id: ConstraintId) -> Option<(&Sum, &Origin)> {
        if let Demand::Sum(sum, origin) = &self.constraints[id].demand { Some((sum, origin)) } else { None }
    }

    /// The groups without repeats that hold all of `vars`.
    pub fn shared_groups<'a>(&'a self, vars: &'a [Var]) -> impl Iterator<Item = ConstraintId> + 'a {
        let first = vars.first().map_or(&[][..], |&var| &self.unknowns[var].groups);
        first.iter().copied().filter(move |id| {
            self.group(*id).is_some_and(|group| !group.has_repeats)
                && vars[1..].iter().all(|&var| self.unknowns[var].groups.contains(id))
        })
    }

    /// What a recipe adds up to, without the terms that cancel.
    pub fn combine(&self, recipe: &[Portion]) -> Sum {
        let multiple = |portion: &Portion| {
            let (sum, _) = self.sum(portion.sum)?;
            Some(sum.times(portion.times))
        };
        Sum::add_up(recipe.iter().filter_map(multiple))
    }

    /// The least and the greatest value of a form, before anything is known.
    fn bounds(&self, form: &Linear<i128>) -> Interval<i128> {
        form.bounds(|var| self.unknowns[var].range.widened())
    }
}
