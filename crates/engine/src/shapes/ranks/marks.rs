//! Comparisons of numbers, as definitions over ranks.
//!
//! A *mark* is a number that later cells are compared with. All that matters of it is how many unused numbers
//! lie below it: a cell is less than the mark if its rank is less than that, and then one fewer lies below.

use crate::presolve::natural_range;
use crate::problem::{Definition, Linear, Problem, ValueSet, Var};
use rustc_hash::FxHashMap;

/// Of those that are followed past any one cell. Each multiplies the states by about the size of the pool.
pub const MOST_MARKS: usize = 5;
const MOST_VARS: usize = 1 << 16;

pub type MarkId = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Twice a number that no cell can hold. An odd one lies between two whole numbers.
    Constant(i64),
    /// The cell with this turn.
    Cell(usize),
    Least(MarkId, MarkId),
    Greatest(MarkId, MarkId),
}

struct Followed {
    mark: Mark,
    /// The first turn before which it is known.
    known_from: usize,
    /// The unused numbers below it before that turn, and before each later one so far.
    below: Vec<Linear>,
}

pub struct Marks<'a> {
    /// The restated problem, which gains the definitions.
    pub problem: Problem,
    cells: &'a [Var],
    numbers: &'a ValueSet,
    /// Whether each of the numbers has a rank, so that a constant has a place among them.
    are_all_ranked: bool,
    marks: Vec<Followed>,
    ids: FxHashMap<Mark, MarkId>,
    /// Constants with the same numbers below them are followed as one.
    cuts: FxHashMap<i64, MarkId>,
    /// For each turn, the marks that are followed past it.
    passing: Vec<usize>,
    comparisons: FxHashMap<[MarkId; 2], Linear>,
    defined: FxHashMap<Definition, Var>,
}

impl<'a> Marks<'a> {
    /// Gives the `cells` of `problem` their ranks among so many numbers.
    pub fn new(mut problem: Problem, cells: &'a [Var], numbers: &'a ValueSet, ranked: u64) -> Self {
        for (turn, &cell) in cells.iter().enumerate() {
            problem.vars[cell].domain = ValueSet::range(0, (ranked - 1 - turn as u64) as i64);
        }
        Self {
            problem,
            cells,
            numbers,
            are_all_ranked: ranked == numbers.size(),
            marks: Vec::new(),
            ids: FxHashMap::default(),
            cuts: FxHashMap::default(),
            passing: vec![0; cells.len()],
            comparisons: FxHashMap::default(),
            defined: FxHashMap::default(),
        }
    }

    pub fn id(&mut self, mark: Mark) -> MarkId {
        let id = *self.ids.entry(mark).or_insert(self.marks.len());
        if id == self.marks.len() {
            let known_from = match mark {
                Mark::Constant(_) => 0,
                Mark::Cell(turn) => turn + 1,
                Mark::Least(a, b) | Mark::Greatest(a, b) => self.known_from(a).max(self.known_from(b)),
            };
            self.marks.push(Followed { mark, known_from, below: Vec::new() });
        }
        id
    }

    pub fn most_followed(&self) -> usize {
        self.passing.iter().copied().max().unwrap_or(0)
    }

    pub fn known_from(&self, mark: MarkId) -> usize {
        self.marks[mark].known_from
    }

    /// The cell's turn, if the mark is a cell.
    pub fn turn(&self, mark: MarkId) -> Option<usize> {
        if let Mark::Cell(turn) = self.marks[mark].mark { Some(turn) } else { None }
    }

    pub fn rank(&self, turn: usize) -> Linear {
        Linear::var(self.cells[turn])
    }

    /// How many of the pool's numbers are less than this one.
    pub fn place_of(&self, number: i64) -> i64 {
        self.numbers.between(self.numbers.min(), number - 1).size() as i64
    }

    /// 1 where the mark is at least `number`, and 0 elsewhere.
    pub fn at_least(&mut self, mark: MarkId, number: i64) -> Option<Linear> {
        let just_below = self.id(Mark::Constant(2 * number - 1));
        self.less(just_below, mark)
    }

    /// 1 where `a` is less than `b`, and 0 elsewhere. `None` once too many marks are followed.
    pub fn less(&mut self, a: MarkId, b: MarkId) -> Option<Linear> {
        if let Some(known) = self.comparisons.get(&[a, b]) {
            return Some(known.clone());
        }
        let is_a_last = self.known_from(a) >= self.known_from(b);
        let is_b_last = self.known_from(b) >= self.known_from(a);
        let truth = match (self.marks[a].mark, self.marks[b].mark) {
            _ if a == b => Linear::constant(0),
            (Mark::Constant(a), Mark::Constant(b)) => Linear::constant((a < b).into()),
            (Mark::Greatest(p, q), _) if is_a_last => self.of_both(Definition::Min, [p, b], [q, b])?,
            (Mark::Least(p, q), _) if is_a_last => self.of_both(Definition::Max, [p, b], [q, b])?,
            (_, Mark::Greatest(p, q)) if is_b_last => self.of_both(Definition::Max, [a, p], [a, q])?,
            (_, Mark::Least(p, q)) if is_b_last => self.of_both(Definition::Min, [a, p], [a, q])?,
            (Mark::Cell(turn), _) if is_a_last => {
                let excess = self.rank(turn).minus(&self.below(b, turn)?);
                self.define(Definition::Member(excess, ValueSet::range(-(self.numbers.size() as i64), -1)))?
            }
            // Here `b` is a later cell, and so differs from `a`.
            _ => self.less(b, a)?.negated().shifted(1),
        };
        self.comparisons.insert([a, b], truth.clone());
        Some(truth)
    }

    fn of_both(
        &mut self,
        combine: fn(Vec<Linear>) -> Definition,
        one: [MarkId; 2],
        other: [MarkId; 2],
    ) -> Option<Linear> {
        let truths = vec![self.less(one[0], one[1])?, self.less(other[0], other[1])?];
        self.define(combine(truths))
    }

    /// The unused numbers below a mark, just before a turn.
    fn below(&mut self, mut id: MarkId, turn: usize) -> Option<Linear> {
        if let Mark::Constant(twice) = self.marks[id].mark {
            let place = self.place_of((twice + 1).div_euclid(2));
            if place == 0 {
                return Some(Linear::constant(0));
            }
            if place as u64 == self.numbers.size() {
                return Some(Linear::constant(self.problem.domain(self.cells[turn]).max() + 1));
            }
            if !self.are_all_ranked {
                return None;
            }
            id = *self.cuts.entry(place).or_insert(id);
        }

        let first = self.known_from(id);
        while first + self.marks[id].below.len() <= turn {
            let count = match self.marks[id].below.last().cloned() {
                Some(count) => self.past(count, first + self.marks[id].below.len() - 1)?,
                None => self.below_when_known(id)?,
            };
            self.marks[id].below.push(count);
        }
        Some(self.marks[id].below[turn - first].clone())
    }

    fn below_when_known(&mut self, id: MarkId) -> Option<Linear> {
        let turn = self.known_from(id);
        let definition = match self.marks[id].mark {
            Mark::Constant(twice) => return Some(Linear::constant(self.place_of((twice + 1).div_euclid(2)))),
            Mark::Cell(own) => return Some(self.rank(own)),
            Mark::Least(a, b) => Definition::Min(vec![self.below(a, turn)?, self.below(b, turn)?]),
            Mark::Greatest(a, b) => Definition::Max(vec![self.below(a, turn)?, self.below(b, turn)?]),
        };
        self.define(definition)
    }

    /// What becomes of a count when a cell takes its number: one less if the rank is less than it, else the same.
    fn past(&mut self, count: Linear, turn: usize) -> Option<Linear> {
        self.passing[turn] += 1;
        if self.passing[turn] > MOST_MARKS {
            return None;
        }
        let lesser = self.define(Definition::Min(vec![count.clone(), self.rank(turn)]))?;
        self.define(Definition::Max(vec![lesser, count.shifted(-1)]))
    }

    /// A form with the value of a definition whose numbers are small.
    pub fn define(&mut self, definition: Definition) -> Option<Linear> {
        let (low, high) = natural_range(&definition, &self.problem);
        if low == high {
            return Some(Linear::constant(low as i64));
        }
        if self.problem.vars.len() > MOST_VARS {
            return None;
        }
        let range = ValueSet::range(low as i64, high as i64);
        let add = |definition: &Definition| self.problem.add_var(range, Some(definition.clone()));
        Some(Linear::var(*self.defined.entry(definition).or_insert_with_key(add)))
    }
}
