//! The right answer to each question, read off the list of all solutions.

use crate::evaluate::Evaluator;
use crate::number::Number;
use crate::search;
use loshu_model::{ExprId, Int, Lines, Model, Rational, UpTo};
use std::collections::BTreeSet;

/// All the solutions of a model. Each has a value for every cell, helpers included.
#[derive(Clone, Debug)]
pub struct Truth {
    solutions: Vec<Vec<Int>>,
    /// For each solution, the index of the least one in its class.
    least_in_class: Vec<usize>,
}

impl Truth {
    /// `None` if the search takes over `most_steps` steps, or finds over 5,000 solutions.
    pub fn of(model: &Model, most_steps: u64) -> Option<Self> {
        // More solutions than this make a random test slow, and no better.
        search::solutions(model, most_steps, 5000).map(|solutions| Self::with_classes(model, solutions))
    }

    /// For a puzzle that is known to be small.
    pub fn of_small(model: &Model) -> Self {
        let solutions = search::solutions(model, u64::MAX, usize::MAX).expect("no cell has very many values");
        Self::with_classes(model, solutions)
    }

    fn with_classes(model: &Model, solutions: Vec<Vec<Int>>) -> Self {
        let shown: Vec<&[Int]> = solutions.iter().map(|solution| &solution[..model.shown()]).collect();
        assert!(shown.windows(2).all(|pair| pair[0] != pair[1]), "the rules leave a helper cell a choice");
        let mut least_in_class = vec![usize::MAX; solutions.len()];
        for first in 0..solutions.len() {
            if least_in_class[first] == usize::MAX {
                for image in images(shown[first], model.up_to.as_deref()) {
                    if let Ok(member) = shown.binary_search(&&image[..]) {
                        least_in_class[member] = first;
                    }
                }
            }
        }
        Self { solutions, least_in_class }
    }

    /// Ascending.
    pub fn solutions(&self) -> &[Vec<Int>] {
        &self.solutions
    }

    /// The least solution of each class, ascending. Without `up to`, each solution is a class.
    pub fn classes(&self) -> Vec<&Vec<Int>> {
        (0..self.solutions.len())
            .filter(|&at| self.least_in_class[at] == at)
            .map(|at| &self.solutions[at])
            .collect()
    }

    /// The least solution in the class of `filling`; `None` if that is no solution.
    pub fn class_of(&self, filling: &[Int]) -> Option<&Vec<Int>> {
        let at = self.solutions.binary_search_by(|solution| solution[..].cmp(filling)).ok()?;
        Some(&self.solutions[self.least_in_class[at]])
    }

    /// The values that a cell takes, ascending.
    pub fn possible_values(&self, cell: usize) -> Vec<Int> {
        let values: BTreeSet<&Int> = self.solutions.iter().map(|solution| &solution[cell]).collect();
        values.into_iter().cloned().collect()
    }

    /// The value of an expression under a filling; `None` where it is undefined.
    pub fn value(model: &Model, expr: ExprId, filling: &[Int]) -> Option<Rational> {
        let filling: Vec<Number> = filling.iter().map(Number::from).collect();
        Evaluator { exprs: &model.exprs, filling: &filling }.value(expr).map(|value| value.to_rational())
    }
}

/// Everything that the exchanges can make of a filling, solution or not.
fn images(filling: &[Int], up_to: Option<&UpTo>) -> BTreeSet<Vec<Int>> {
    let mut seen = BTreeSet::from([filling.to_vec()]);
    let Some(up_to) = up_to else { return seen };
    let mut open = vec![filling.to_vec()];
    while let Some(filling) = open.pop() {
        for image in next_images(&filling, up_to) {
            if seen.insert(image.clone()) {
                open.push(image);
            }
        }
    }
    seen
}

/// What one listed generator makes of a filling, or a swap of two neighbouring rows, columns or values.
fn next_images(filling: &[Int], up_to: &UpTo) -> Vec<Vec<Int>> {
    let mut images = Vec::new();
    for generator in up_to.listed.generators() {
        let mut image = filling.to_vec();
        for (value, &to) in filling.iter().zip(generator) {
            image[to as usize] = value.clone();
        }
        images.push(image);
    }

    let Lines { height, width, rows, columns } = up_to.lines;
    for row in (1..height).filter(|_| rows) {
        let mut image = filling.to_vec();
        image[(row - 1) * width..(row + 1) * width].rotate_left(width);
        images.push(image);
    }
    for column in (1..width).filter(|_| columns) {
        let mut image = filling.to_vec();
        for row in image[..height * width].chunks_mut(width) {
            row.swap(column - 1, column);
        }
        images.push(image);
    }

    for [a, b] in up_to.values.sets.iter().flat_map(|set| set.array_windows()) {
        let mut image = filling.to_vec();
        for (value, _) in image.iter_mut().zip(&up_to.values.cells).filter(|(_, in_pool)| **in_pool) {
            if value == a {
                *value = b.clone();
            } else if value == b {
                *value = a.clone();
            }
        }
        images.push(image);
    }
    images
}
