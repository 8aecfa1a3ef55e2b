//! The standard clues, each as its own instruction tells it to a solver.
//!
//! A test compares `says` with `standard.loshu`, so a kind that is added or reworded there is read again here.

use super::figures::Figure;
use super::meanings::{all_differ, are_consecutive, divided, in_order};
use super::value::{Number, Value, number};
use crate::meaning::tree::CellId;
use num_traits::{Signed, ToPrimitive, Zero};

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
    Cell,
    Corner,
    /// Its cells are two halves.
    Twins,
}

pub enum Reading {
    /// Whether the numbers obey it.
    Unlabelled(fn(&[Number]) -> bool),
    /// The label that the numbers call for, if any fits them.
    Labelled(fn(&[Number]) -> Option<Number>),
    /// Whether they obey it with a label, which is usually this one and is then left out.
    Usually(i64, fn(&[Number], &Number) -> bool),
    /// Its label is a list. `called_for` gives one that the numbers may well obey.
    Listed { is_obeyed: fn(&[Number], &[Number]) -> bool, called_for: fn(&[Number]) -> Vec<Number> },
    /// It depends on where its cells are.
    Placed(fn(&Filled, &[CellId]) -> bool),
}

/// A grid with its numbers.
pub struct Filled<'a> {
    pub figure: &'a Figure,
    pub filling: &'a [i64],
    pub regions: Vec<&'a [CellId]>,
}

impl ClueKind {
    pub fn holds(&self, grid: &Filled, cells: &[CellId], label: Option<&Value>) -> bool {
        let numbers: Vec<Number> = cells.iter().map(|&cell| number(grid.filling[cell])).collect();
        match (&self.reading, label) {
            (Reading::Unlabelled(is_obeyed), _) => is_obeyed(&numbers),
            (Reading::Placed(is_obeyed), _) => is_obeyed(grid, cells),
            // The label is `?`.
            (Reading::Labelled(called_for), None) => called_for(&numbers).is_some(),
            (Reading::Labelled(called_for), Some(label)) => called_for(&numbers).as_ref() == label.number(),
            (Reading::Usually(usual, is_obeyed), _) => {
                is_obeyed(&numbers, label.and_then(Value::number).unwrap_or(&number(*usual)))
            }
            (Reading::Listed { is_obeyed, .. }, Some(Value::Number(only))) => {
                is_obeyed(&numbers, std::slice::from_ref(only))
            }
            (Reading::Listed { is_obeyed, .. }, _) => {
                is_obeyed(&numbers, &label.and_then(Value::numbers).expect("a list"))
            }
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
        says: "Neighbours on a green line differ by {n} or more.",
        reading: Reading::Usually(5, |numbers, gap| numbers.is_sorted_by(|a, b| (a - b).abs() >= *gap)),
    },
    ClueKind {
        name: "renban",
        shape: Shape::Line,
        says: "The numbers on a purple line are consecutive, in any order.",
        reading: Reading::Unlabelled(are_consecutive),
    },
    ClueKind {
        name: "palindrome",
        shape: Shape::Line,
        says: "A plain grey line reads the same from both ends.",
        reading: Reading::Unlabelled(|numbers| numbers.iter().eq(numbers.iter().rev())),
    },
    ClueKind {
        name: "between",
        shape: Shape::Line,
        says: "The numbers on a line between two circles lie strictly between those in the circles.",
        reading: Reading::Unlabelled(lie_between_the_ends),
    },
    ClueKind {
        name: "lockout",
        shape: Shape::Line,
        says: "The numbers in a line's two diamonds differ by {n} or more. Each other number on it is \
               below both or above both.",
        reading: Reading::Usually(4, lie_beyond_the_ends),
    },
    ClueKind {
        name: "region_sum",
        shape: Shape::Line,
        says: "Thick borders cut a blue line into parts that have the same sum.",
        reading: Reading::Placed(parts_have_one_sum),
    },
    ClueKind {
        name: "entropic",
        shape: Shape::Line,
        says: "Counting from 1, each {n} numbers are a group: low, middle, high. Any three neighbours \
               on an orange line are of different groups.",
        reading: Reading::Usually(3, |numbers, size| {
            neighbours_differ(numbers, |it| Some(divided(&(it - number(1)), size)?.floor()))
        }),
    },
    ClueKind {
        name: "modular",
        shape: Shape::Line,
        says: "Any three neighbours on a teal line leave different remainders when divided by 3.",
        reading: Reading::Unlabelled(|numbers| {
            neighbours_differ(numbers, |it| Some((it / number(3)).floor() * number(3) - it))
        }),
    },
    ClueKind {
        name: "zipper",
        shape: Shape::Line,
        says: "On a pink line, any two numbers equally far from its middle have the same sum. A number \
               in the middle is that sum.",
        reading: Reading::Unlabelled(pairs_have_one_sum),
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
        says: "Numbers with a white dot between them differ by {n}.",
        reading: Reading::Usually(1, |pair, gap| (&pair[0] - &pair[1]).abs() == *gap),
    },
    ClueKind {
        name: "black",
        shape: Shape::Edge { across: '*', down: '*' },
        says: "Of two numbers with a black dot between them, one is {n} times the other.",
        reading: Reading::Usually(2, |pair, ratio| {
            pair[0] == &pair[1] * ratio || pair[1] == &pair[0] * ratio
        }),
    },
    ClueKind {
        name: "ten",
        shape: Shape::Edge { across: 'X', down: 'X' },
        says: "Numbers with an X between them add up to 10.",
        reading: Reading::Unlabelled(|pair| &pair[0] + &pair[1] == number(10)),
    },
    ClueKind {
        name: "five",
        shape: Shape::Edge { across: 'V', down: 'V' },
        says: "Numbers with a V between them add up to 5.",
        reading: Reading::Unlabelled(|pair| &pair[0] + &pair[1] == number(5)),
    },
    ClueKind {
        name: "odd",
        shape: Shape::Cell,
        says: "A cell with a grey disc holds an odd number.",
        reading: Reading::Unlabelled(|only| !(&only[0] / number(2)).is_integer()),
    },
    ClueKind {
        name: "even",
        shape: Shape::Cell,
        says: "A cell with a grey square holds an even number.",
        reading: Reading::Unlabelled(|only| (&only[0] / number(2)).is_integer()),
    },
    ClueKind {
        name: "indexer",
        shape: Shape::Cell,
        says: "A cell marked ↔ tells in which column of its row the number of its own column stands.",
        reading: Reading::Placed(|grid, cells| tells_where_its_place_stands(grid, cells[0], "rows")),
    },
    ClueKind {
        name: "row_indexer",
        shape: Shape::Cell,
        says: "A cell marked ↕ tells in which row of its column the number of its own row stands.",
        reading: Reading::Placed(|grid, cells| tells_where_its_place_stands(grid, cells[0], "columns")),
    },
    ClueKind {
        name: "quadruple",
        shape: Shape::Corner,
        says: "The numbers in a circle on a corner all stand in the four cells round it.",
        reading: Reading::Listed { is_obeyed: all_stand_among, called_for: |numbers| numbers[1..].to_vec() },
    },
    ClueKind {
        name: "clone",
        shape: Shape::Twins,
        says: "Two shaded shapes with the same letter hold the same numbers in the same places.",
        reading: Reading::Unlabelled(|numbers| numbers[..numbers.len() / 2] == numbers[numbers.len() / 2..]),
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
    ClueKind {
        name: "nonogram",
        shape: Shape::Outside,
        says: "A shaded cell is 1, and any other 0. The labels of a line are the lengths of its runs \
               of shaded cells, in order.",
        reading: Reading::Listed { is_obeyed: are_lengths_of_shaded_runs, called_for: sums_of_runs },
    },
    ClueKind {
        name: "japanese_sums",
        shape: Shape::Outside,
        says: "Cells that hold 0 cut a line into runs. Its labels are the sums of those runs, in order.",
        reading: Reading::Listed { is_obeyed: are_sums_of_runs, called_for: sums_of_runs },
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

/// The numbers of a line but its first and its last.
fn inner(numbers: &[Number]) -> &[Number] {
    numbers.get(1..numbers.len() - 1).unwrap_or_default()
}

fn lie_between_the_ends(numbers: &[Number]) -> bool {
    let last = &numbers[numbers.len() - 1];
    inner(numbers).iter().all(|it| ((it - &numbers[0]) * (it - last)).is_negative())
}

fn lie_beyond_the_ends(numbers: &[Number], gap: &Number) -> bool {
    let last = &numbers[numbers.len() - 1];
    (&numbers[0] - last).abs() >= *gap
        && inner(numbers).iter().all(|it| ((it - &numbers[0]) * (it - last)).is_positive())
}

/// Whether no two numbers that are at most two steps apart are in one group.
fn neighbours_differ(numbers: &[Number], group: impl Fn(&Number) -> Option<Number>) -> bool {
    let Some(groups) = numbers.iter().map(group).collect::<Option<Vec<_>>>() else { return false };
    (0..groups.len()).all(|at| !groups[at.saturating_sub(2)..at].contains(&groups[at]))
}

fn pairs_have_one_sum(numbers: &[Number]) -> bool {
    let half = numbers.len() / 2;
    let mut sums: Vec<Number> =
        numbers.iter().zip(numbers.iter().rev()).take(half).map(|(a, b)| a + b).collect();
    if numbers.len() % 2 == 1 {
        sums.push(numbers[half].clone());
    }
    sums.iter().all(|sum| *sum == sums[0])
}

fn parts_have_one_sum(grid: &Filled, cells: &[CellId]) -> bool {
    let region = |cell: &CellId| grid.regions.iter().position(|region| region.contains(cell));
    let parts = cells.chunk_by(|a, b| region(a) == region(b));
    let sums: Vec<i64> = parts.map(|part| part.iter().map(|&cell| grid.filling[cell]).sum()).collect();
    sums.iter().all(|sum| *sum == sums[0])
}

/// `lines` are the rows or the columns.
fn tells_where_its_place_stands(grid: &Filled, cell: CellId, lines: &str) -> bool {
    let lines = &grid.figure.list(lines).expect("a grid").lines;
    let line = lines.iter().find(|line| line.contains(&cell)).expect("each cell is in one");
    let own_place = (1..).zip(line).find(|(_, other)| **other == cell).map(|(place, _)| place);
    (1..)
        .zip(line)
        .any(|(place, &other)| place == grid.filling[cell] && Some(grid.filling[other]) == own_place)
}

/// A number that is listed twice stands twice.
fn all_stand_among(numbers: &[Number], listed: &[Number]) -> bool {
    let mut left = numbers.to_vec();
    for wanted in listed {
        let Some(at) = left.iter().position(|it| it == wanted) else { return false };
        left.remove(at);
    }
    true
}

fn sums_of_runs(numbers: &[Number]) -> Vec<Number> {
    numbers.split(Zero::is_zero).filter(|run| !run.is_empty()).map(|run| run.iter().sum()).collect()
}

/// A lone 0 says that there is no run.
fn are_sums_of_runs(numbers: &[Number], label: &[Number]) -> bool {
    sums_of_runs(numbers) == if label == [number(0)] { &[] } else { label }
}

fn are_lengths_of_shaded_runs(numbers: &[Number], label: &[Number]) -> bool {
    numbers.iter().all(|it| [number(0), number(1)].contains(it)) && are_sums_of_runs(numbers, label)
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
