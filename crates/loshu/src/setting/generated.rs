//! A puzzle that was set.

use crate::{Integer, Level, Puzzle, Solution};
use loshu_lang::{Clue, Shape};
use loshu_model::CellId;
use loshu_setter::Made;
use loshu_teach::Rating;
use serde_json::{Value, json};
use std::fmt;

/// A puzzle with exactly one solution; see [`Solver::generate`](crate::Solver::generate).
///
/// `Display` writes its givens as [`Puzzle::with_givens`] reads them, with `?` for blanks; or its
/// [`text`](Self::text), if clues were invented. With `{:#}`
/// it draws the figure and the equations instead.
#[derive(Clone, Debug)]
pub struct Generated {
    solution: Solution,
    rating: Rating,
    has_new_clues: bool,
}

impl Generated {
    /// `start` is the puzzle that the generator was given.
    pub(super) fn new(start: &Puzzle, made: Made) -> Self {
        let has_new_clues = made.rewritten.is_some();
        let puzzle = match made.rewritten {
            Some(whole) => Puzzle::new(whole, None),
            None => start.add_givens(made.new_givens),
        };
        Self { solution: Solution::new(&puzzle, made.solution), rating: made.rating, has_new_clues }
    }

    /// The puzzle, with its givens.
    pub fn puzzle(&self) -> &Puzzle {
        &self.solution.puzzle
    }

    /// Its only solution.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The level that [`Solver::explain`](crate::Solver::explain) gives it.
    pub fn level(&self) -> Level {
        self.rating.level()
    }

    /// The [rating](crate::Explanation::rating) that explaining it gives, which orders puzzles within a level.
    pub fn rating(&self) -> u32 {
        self.rating.number()
    }

    /// Its givens, as [`Puzzle::with_given_values`] takes them.
    pub fn givens(&self) -> Vec<Option<Integer>> {
        self.puzzle().given_values()
    }

    /// Its [`givens`](Self::givens) in the rows of its figure, without the holes; in one row if it has no figure.
    pub fn given_rows(&self) -> Vec<Vec<Option<Integer>>> {
        let givens = self.givens();
        let Some(figure) = &self.puzzle().compiled().figure else { return vec![givens] };
        figure.rows.iter().map(|row| row.iter().map(|cell| givens[cell.index()].clone()).collect()).collect()
    }

    /// The whole puzzle in the language, with its givens and clues. One that was read from FlatZinc has only that
    /// text, which has no place for the new givens.
    pub fn text(&self) -> String {
        let puzzle = self.puzzle();
        let written =
            puzzle.compiled().restated().and_then(|it| it.with_written_givens(&puzzle.model().givens));
        written.map_or_else(|_| puzzle.to_plain_text(), |written| written.source().to_owned())
    }

    /// One JSON object on one line, with `clues`, `givens`, `level`, `rating`, `solution` and, if clues were invented, `text`.
    /// Later releases may add keys.
    pub fn to_json(&self) -> String {
        let givens: Value =
            self.givens().iter().map(|it| it.as_ref().map_or(Value::Null, Integer::to_json)).collect();
        let solution: Value = self.solution.values().map(|value| value.to_json()).collect();
        let clues: Value = self.puzzle().compiled().clues.iter().map(json_clue).collect();
        let mut object = json!({
            "clues": clues,
            "givens": givens,
            "level": self.level().name(),
            "rating": self.rating(),
            "solution": solution,
        });
        if self.has_new_clues {
            object["text"] = self.text().into();
        }
        object.to_string()
    }
}

fn json_clue(clue: &Clue) -> Value {
    let cells: Value = clue.cells.iter().map(|cell| cell.index()).collect();
    json!({ "kind": clue.kind.name, "cells": cells, "label": clue.label() })
}

impl fmt::Display for Generated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if f.alternate() {
            return f.write_str(self.puzzle().drawn_unsolved().trim_end());
        }
        if self.has_new_clues {
            return f.write_str(self.text().trim_end());
        }
        let tokens: Vec<String> =
            self.givens().iter().map(|it| it.as_ref().map_or("?".into(), Integer::to_string)).collect();
        let Some(figure) = &self.puzzle().compiled().figure else { return f.write_str(&tokens.join(" ")) };
        // A grid's columns are lined up.
        let width = match figure.shape {
            Shape::Grid { .. } => tokens.iter().map(String::len).max().unwrap_or(0),
            _ => 0,
        };
        let token =
            |place: &Option<CellId>| format!("{:>width$}", place.map_or("-", |cell| &tokens[cell.index()]));
        let row = |row: &Vec<Option<CellId>>| row.iter().map(token).collect::<Vec<_>>().join(" ");
        f.write_str(&figure.table().iter().map(row).collect::<Vec<_>>().join("\n"))
    }
}
