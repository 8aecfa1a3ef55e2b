//! The standard clues, each as its own instruction tells it to a solver.
//!
//! A test compares `says` with `standard.loshu`, so a kind that is added or reworded there is read again here.

use super::meanings::{all_differ, are_consecutive, divided, in_order};
use super::value::{Number, number};
use num_traits::{Signed, ToPrimitive};

pub struct ClueKind {
    pub name: &'static str,
    pub shape: Shape,
    pub says: &'static str,
    pub reading: Reading,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// With what follows its label in a map.
    Cage(&'static str),
    Region,
    Line,
    /// With its sign in a map, across and down.
    Edge {
        across: char,
        down: char,
    },
    Outside,
    Slant,
}

pub enum Reading {
    /// Whether the numbers obey it.
    Unlabelled(fn(&[Number]) -> bool),
    /// The label that the numbers call for, if any fits them.
    Labelled(fn(&[Number]) -> Option<Number>),
}

impl ClueKind {
    pub fn holds(&self, numbers: &[Number], label: Option<&Number>) -> bool {
        match self.reading {
            Reading::Unlabelled(is_obeyed) => is_obeyed(numbers),
            Reading::Labelled(called_for) => called_for(numbers).as_ref() == Some(label.expect("a label")),
        }
    }
}

pub static CLUE_KINDS: &[ClueKind] = &[
    ClueKind {
        name: "cage",
        shape: Shape::Cage(""),
        says: "The numbers in a cage are all different, and add up to its label.",
        reading: Reading::Labelled(sum_of_different),
    },
    ClueKind {
        name: "run",
        shape: Shape::Outside,
        says: "The numbers after a label, across or down, are all different and add up to it.",
        reading: Reading::Labelled(sum_of_different),
    },
    ClueKind {
        name: "region",
        shape: Shape::Region,
        says: "The numbers within a thick border are all different.",
        reading: Reading::Unlabelled(all_differ),
    },
    ClueKind {
        name: "plus",
        shape: Shape::Cage("+"),
        says: "The numbers in a cage marked + add up to its label.",
        reading: Reading::Labelled(|numbers| Some(numbers.iter().sum())),
    },
    ClueKind {
        name: "minus",
        shape: Shape::Cage("-"),
        says: "In a cage marked −, the largest number less the rest is its label.",
        reading: Reading::Labelled(largest_less_the_rest),
    },
    ClueKind {
        name: "times",
        shape: Shape::Cage("x"),
        says: "The numbers in a cage marked × multiply to its label.",
        reading: Reading::Labelled(|numbers| Some(numbers.iter().product())),
    },
    ClueKind {
        name: "divide",
        shape: Shape::Cage("/"),
        says: "In a cage marked ÷, the largest number divided by the rest is its label.",
        reading: Reading::Labelled(largest_divided_by_the_rest),
    },
    ClueKind {
        name: "thermo",
        shape: Shape::Line,
        says: "Along a thermometer the numbers increase from the bulb.",
        reading: Reading::Unlabelled(|numbers| numbers.is_sorted_by(|a, b| a < b)),
    },
    ClueKind {
        name: "arrow",
        shape: Shape::Line,
        says: "The number in a circle is the sum of those along its arrow.",
        reading: Reading::Unlabelled(|numbers| numbers[0] == numbers[1..].iter().sum()),
    },
    ClueKind {
        name: "whisper",
        shape: Shape::Line,
        says: "Neighbours on a solid grey line differ by 5 or more.",
        reading: Reading::Unlabelled(|numbers| numbers.is_sorted_by(|a, b| (a - b).abs() >= number(5))),
    },
    ClueKind {
        name: "renban",
        shape: Shape::Line,
        says: "The numbers on a dotted line are consecutive, in any order.",
        reading: Reading::Unlabelled(are_consecutive),
    },
    ClueKind {
        name: "greater",
        shape: Shape::Edge { across: '>', down: 'v' },
        says: "A sign between two cells points to the smaller number.",
        reading: Reading::Unlabelled(|pair| pair[0] > pair[1]),
    },
    ClueKind {
        name: "white",
        shape: Shape::Edge { across: 'o', down: 'o' },
        says: "Numbers with a white dot between them differ by 1.",
        reading: Reading::Unlabelled(|pair| (&pair[0] - &pair[1]).abs() == number(1)),
    },
    ClueKind {
        name: "black",
        shape: Shape::Edge { across: '*', down: '*' },
        says: "Of two numbers with a black dot between them, one is twice the other.",
        reading: Reading::Unlabelled(one_is_twice_the_other),
    },
    ClueKind {
        name: "skyscraper",
        shape: Shape::Outside,
        says: "The numbers are heights of towers. A label outside counts the towers seen from there, \
               where taller ones hide shorter ones.",
        reading: Reading::Labelled(towers_seen),
    },
    ClueKind {
        name: "sandwich",
        shape: Shape::Outside,
        says: "A label outside is the sum of the numbers between the smallest and the largest of its line.",
        reading: Reading::Labelled(sum_between_the_extremes),
    },
    ClueKind {
        name: "xsum",
        shape: Shape::Outside,
        says: "A label outside is the sum of the first X numbers from there, where X is the first of them.",
        reading: Reading::Labelled(sum_of_the_first_x),
    },
    ClueKind {
        name: "little_killer",
        shape: Shape::Slant,
        says: "A label with an arrow is the sum of the diagonal that it points along.",
        reading: Reading::Labelled(|numbers| Some(numbers.iter().sum())),
    },
];

fn sum_of_different(numbers: &[Number]) -> Option<Number> {
    if !all_differ(numbers) {
        return None;
    }
    Some(numbers.iter().sum())
}

fn largest_less_the_rest(numbers: &[Number]) -> Option<Number> {
    let mut rest = in_order(numbers);
    let largest = rest.pop()?;
    Some(largest - rest.iter().sum::<Number>())
}

fn largest_divided_by_the_rest(numbers: &[Number]) -> Option<Number> {
    let mut rest = in_order(numbers);
    let largest = rest.pop()?;
    divided(&largest, &rest.iter().product())
}

fn one_is_twice_the_other(pair: &[Number]) -> bool {
    pair[0] == &pair[1] * number(2) || pair[1] == &pair[0] * number(2)
}

/// A tower also hides one of its own height.
fn towers_seen(heights: &[Number]) -> Option<Number> {
    let is_seen = |at: &usize| heights[..*at].iter().all(|before| *before < heights[*at]);
    Some(number((0..heights.len()).filter(is_seen).count() as i64))
}

/// "The smallest" and "the largest" name one place each, or the clue fails.
fn sum_between_the_extremes(numbers: &[Number]) -> Option<Number> {
    let only_place = |wanted: &Number| {
        let places: Vec<usize> = (0..numbers.len()).filter(|&at| numbers[at] == *wanted).collect();
        if places.len() == 1 { Some(places[0]) } else { None }
    };
    let smallest = only_place(numbers.iter().min()?)?;
    let largest = only_place(numbers.iter().max()?)?;
    let between = smallest.min(largest) + 1..smallest.max(largest);
    Some(between.map(|at| &numbers[at]).sum())
}

fn sum_of_the_first_x(numbers: &[Number]) -> Option<Number> {
    let x = numbers[0].to_usize()?;
    Some(numbers.get(..x)?.iter().sum())
}
