//! What the numbers of a unit's key mean. These meanings are part of the file formats.

use super::Method;
use crate::problem::{Problem, ValueSet, Var};
use loshu_model::{Int, number};

/// A cell with more values comes up in a key again and again, in bands that narrow by this factor.
const MOST_BANDS: u64 = 128;
const NARROWING: u64 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    /// For each of these, the cell's value divided by the band's width and rounded down.
    Cells(Vec<Band>),
    Lines(LineKey),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Band {
    pub cell: usize,
    pub width: Int,
}

/// Each row is written in descending order, and the key is the `taken` greatest rows, greatest first.
///
/// The greatest row has rivals: with `transposes`, the column of its greatest number; with a `mirror`,
/// the images of the row and (with both) the column of the least number. A solution is kept if no rival
/// is greater, and weighs (1 + rivals) / (1 + rivals that are equal).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineKey {
    pub rows: Vec<Vec<usize>>,
    pub columns: Vec<Vec<usize>>,
    pub taken: usize,
    pub transposes: bool,
    /// The image of a number is this less the number.
    pub mirror: Option<Int>,
}

/// How the units are best counted. It may speed a count, and never changes one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    /// It spares each unit a contest among the methods.
    pub method: Option<Method>,
    /// An order of variables that made a good plan for all the units.
    pub order: Vec<usize>,
}

impl Key {
    /// How many numbers a key has.
    pub fn length(&self) -> usize {
        match self {
            Self::Cells(bands) => bands.len(),
            Self::Lines(lines) => lines.taken * lines.columns.len(),
        }
    }
}

impl Band {
    /// Ever narrower bands of a cell, down to its single values.
    pub(crate) fn narrowing(problem: &Problem, cell: Var) -> impl Iterator<Item = Self> + use<> {
        let domain = problem.domain(cell);
        let coding = problem.coding(cell);
        let span = if domain.size() <= MOST_BANDS {
            Int::ONE
        } else {
            coding.decode(domain.max()) - coding.decode(domain.min())
        };
        let narrower = |width: &Int| (width + NARROWING - 1) / NARROWING;
        let next = move |width: &Int| if width.is_one() { None } else { Some(narrower(width)) };
        std::iter::successors(Some(narrower(&span)), next).map(move |width| Self { cell, width })
    }

    /// The codes that have this number, within the bounds of the cell's domain.
    pub(crate) fn codes(&self, problem: &Problem, number: &Int) -> ValueSet {
        let first = self.first_code(problem, &(number * &self.width));
        let end = self.first_code(problem, &((number + 1) * &self.width));
        ValueSet::range(first, end - 1)
    }

    /// Visits the numbers that `codes` have, ascending.
    pub(crate) fn numbers(&self, problem: &Problem, mut codes: ValueSet, visit: &mut dyn FnMut(&[Int])) {
        while !codes.is_empty()
            && let Some((number, _)) =
                number::floor_div_mod(&problem.coding(self.cell).decode(codes.min()), &self.width)
        {
            codes = codes.between(self.first_code(problem, &((&number + 1) * &self.width)), codes.max());
            visit(&[number]);
        }
    }

    /// The least code, from the least of the domain to one past its greatest, that stands for at least `value`.
    fn first_code(&self, problem: &Problem, value: &Int) -> i64 {
        let coding = problem.coding(self.cell);
        let mut low = problem.domain(self.cell).min();
        let mut high = problem.domain(self.cell).max() + 1;
        if let Some(code) = coding.encode(value) {
            return code.clamp(low, high);
        }
        while low < high {
            let middle = low + (high - low) / 2;
            if coding.decode(middle) < *value {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }
}
