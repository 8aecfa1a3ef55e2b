//! Puzzles that are a route through some places, from either viewpoint.
//!
//! In a `row` of cells with one rule on neighbours, the places are the numbers. In a `numbering` whose rules
//! speak of consecutive numbers, the places are the cells, and the numbers say at which *turn* each is visited.
//!
//! A given has left the problem, and only a gap remains. So a route is a `course` of one or more stretches, each
//! of a known length. Domains mostly follow from that, which `reach` shows.

mod channel;
mod course;
mod numbering;
mod reach;
mod row;
mod sides;

pub use course::{Course, Stretch};

use super::indices::Indices;
use super::left_over::LeftOver;
use super::pairs::Permutation;
use crate::problem::{Problem, Var};
use sides::Turns;

const FEWEST_PLACES: usize = 4;

/// If it [`is_whole`](Self::is_whole), the orders of its places are the problem's solutions, one for one.
#[derive(Clone)]
pub struct Route {
    pub course: Course,
    /// The first place comes after the last. Then there is one stretch, which may start anywhere.
    pub is_closed: bool,
    /// The places are cells, so that as a row it is another problem.
    pub is_numbering: bool,
    /// The cell and the number of each place and turn, or in a row of each turn and place.
    cells: Vec<Var>,
    numbers: Vec<i64>,
    /// For each place, the turns that the domains leave it.
    turns: Vec<Indices>,
    left_over: LeftOver,
    /// The cells whose domains say more than the course does.
    narrowed: Vec<Var>,
}

impl Route {
    /// The reading that leaves least over. `None` unless some reading accounts for half of the rules.
    pub fn of(problem: &Problem) -> Option<Self> {
        let permutation = &mut Permutation::new(problem)?;
        if permutation.cells.len() < FEWEST_PLACES || permutation.own_rules.is_empty() {
            return None;
        }
        let readings: [fn(&mut Permutation) -> Option<Self>; 4] = [
            row::route,
            |permutation| numbering::route(permutation, &Turns::ascending(&permutation.values)),
            |permutation| numbering::route(permutation, &Turns::wrapped(&permutation.values)),
            |permutation| {
                let turns = Turns::bridged(permutation)?;
                numbering::route(permutation, &turns)
            },
        ];
        let flaws = |route: &Self| (route.obstacles().cells.len(), route.course.stretches.len());
        let mut best: Option<Self> = None;
        for read in readings {
            let Some(mut route) = read(permutation) else { continue };
            route.check_domains();
            if route.is_whole() && route.course.stretches.len() == 1 {
                return Some(route);
            }
            if best.as_ref().is_none_or(|best| flaws(&route) < flaws(best)) {
                best = Some(route);
            }
        }
        best
    }

    /// Whether the course says all that the problem does.
    pub fn is_whole(&self) -> bool {
        self.left_over.is_empty() && self.narrowed.is_empty()
    }

    pub fn obstacles(&self) -> LeftOver {
        self.left_over.clone().with_cells(self.narrowed.iter().copied())
    }

    /// If every solution stays one when each of its numbers is taken from some sum, that sum. So it is where a
    /// numbering can be walked backwards, although its rules may speak only of successors.
    pub fn mirror(&self) -> Option<i64> {
        let sum = self.numbers.first()? + self.numbers.last()?;
        let are_mirrored =
            self.numbers.iter().zip(self.numbers.iter().rev()).all(|(one, other)| one + other == sum);
        let is_reversible = self.is_whole() && self.is_numbering && self.course == self.course.reversed();
        if are_mirrored && is_reversible { Some(sum) } else { None }
    }

    /// A course that is not closed. A closed route is cut open at its last place, which is left out.
    pub fn opened(&self) -> Course {
        if self.is_closed { self.course.without_last_place() } else { self.course.clone() }
    }

    /// How many of this route's orders each order of the [`opened`](Self::opened) course stands for.
    pub fn copies(&self) -> usize {
        if self.is_closed { self.course.places() } else { 1 }
    }

    /// Of a numbering: the place that a cell is, and the number of each turn.
    pub fn place_and_numbers(&self, cell: Var) -> Option<(usize, &[i64])> {
        let place = self.cells.iter().position(|&own| own == cell).filter(|_| self.is_numbering)?;
        Some((place, &self.numbers))
    }

    /// Gives the cells their values, for an order of the opened course and one of its copies.
    pub fn fill_opened(&self, mut order: Vec<usize>, copy: usize, values: &mut [i64]) {
        if self.is_closed {
            order.push(order.len());
            order.rotate_left(copy);
        }
        self.fill(&order, values);
    }

    /// Gives the cells their values, for an order of all the places.
    pub fn fill(&self, order: &[usize], values: &mut [i64]) {
        for (turn, &place) in order.iter().enumerate() {
            if self.is_numbering {
                values[self.cells[place]] = self.numbers[turn];
            } else {
                values[self.cells[turn]] = self.numbers[place];
            }
        }
    }
}

/// Whether so many rules are too many to leave over.
fn is_too_much(left_over: usize, permutation: &Permutation) -> bool {
    2 * left_over > permutation.own_rules.len()
}
