//! Steps and verdicts in words.

/// A message of the catalogue, in the wording's language.
macro_rules! say {
    ($wording:expr, $code:ident($($argument:expr),*)) => {
        loshu_messages::say::$code($(&$argument),*).text($wording.language)
    };
}

mod adding;
mod arithmetic;
mod backwards;
mod chains;
mod choices;
mod clues;
mod conditions;
mod formulas;
mod instances;
mod lists;
mod names;
mod paths;
mod rules;
mod sentences;
mod steps;
mod subjects;
mod sums;
mod verdicts;
mod workings;

pub use sentences::Writer;
pub(crate) use steps::Narrator;

use crate::claims::Lists;
use crate::statements::division;
use loshu_lang::{Equation, Piece, Puzzle, Region};
use loshu_messages::Language;
use loshu_model::{Comparison, Expr, Model, Span};
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

/// The words for one puzzle in one language.
pub struct Wording<'a> {
    puzzle: &'a Puzzle,
    language: Language,
    /// The rules that are written as equations, in order.
    equations: Vec<Written<'a>>,
    /// By cell.
    boxes: HashMap<usize, BoxPlace>,
    // The rest are worked out when they are first wanted.
    regions: RefCell<HashMap<Vec<usize>, Option<Region>>>,
    lists: OnceCell<Lists>,
    instructions: RefCell<HashMap<Span, Option<String>>>,
    /// By statement.
    prose: RefCell<HashMap<usize, Option<String>>>,
}

/// One of the model's rules, as the equation that it was written as.
struct Written<'a> {
    rule: usize,
    equation: &'a Equation,
}

/// Where a box stands.
#[derive(Clone, Copy)]
struct BoxPlace {
    /// The rule of its equation.
    rule: usize,
    /// Its place among that equation's boxes, from 0.
    place: usize,
}

impl<'a> Wording<'a> {
    pub fn new(puzzle: &'a Puzzle, language: Language) -> Self {
        let model = &puzzle.model;
        let mut equations = Vec::new();
        for equation in &puzzle.equations {
            if let Some(rule) = equation.rule
                && (matches!(model.exprs[model.rules[rule].condition], Expr::Compare(Comparison::Equal, ..))
                    || has_remainder(equation)
                        && division(&model.exprs, model.rules[rule].condition).is_some())
            {
                equations.push(Written { rule, equation });
            }
        }
        let boxes = box_places(model, &equations);
        Self {
            puzzle,
            language,
            equations,
            boxes,
            regions: RefCell::default(),
            lists: OnceCell::new(),
            instructions: RefCell::default(),
            prose: RefCell::default(),
        }
    }
}

fn has_remainder(equation: &Equation) -> bool {
    equation
        .pieces
        .iter()
        .any(|piece| matches!(piece, Piece::Text(text) if text.contains('…') || text.contains("..")))
}

fn box_places(model: &Model, equations: &[Written]) -> HashMap<usize, BoxPlace> {
    let mut boxes = HashMap::new();
    for &Written { rule, equation } in equations {
        let cells = equation.pieces.iter().filter_map(Piece::cell).map(|cell| cell.index());
        for (place, cell) in cells.filter(|&cell| model.cells[cell].name.starts_with('□')).enumerate() {
            // Only a long multiplication shares boxes. Its equations are not on the page, so its boxes
            // are counted through.
            if boxes.contains_key(&cell) {
                return HashMap::new();
            }
            boxes.insert(cell, BoxPlace { rule, place });
        }
    }
    boxes
}
