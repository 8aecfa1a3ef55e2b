//! Clues as plain drawings, which look as their kinds' words say.

use super::{Draft, name_at};
use loshu_lang::{Clue, ClueShape, Colour, Style};
use loshu_messages::say;
use serde_json::{Value, json};

const BLACK: &str = "#000000";
const WHITE: &str = "#FFFFFF";
pub(super) const HOLE: &str = "#A8A8A8";
const GREY: &str = "#CFCFCF";
/// SudokuPad draws marks over the digits, so those in a cell let them show through.
const CLEAR: &str = "#FFFFFF00";
const SHADE: &str = "#00000030";

/// A key for drawings, and an entry for it.
type Drawing = (&'static str, Value);

impl Draft<'_> {
    pub(super) fn draw(&mut self, clue: &Clue) {
        if clue.kind.shape == ClueShape::Outside
            && let Some(((row, column), step @ ((1, 0) | (0, 1)))) = self.figure.approach(&clue.cells, false)
            && self.figure.holes.contains(&(row as usize, column as usize))
        {
            self.hole_labels.entry((row, column)).or_default()[usize::from(step == (0, 1))] = clue.label();
            return;
        }
        for (key, drawing) in self.shapes(clue) {
            self.push(key, drawing);
        }
    }

    /// A text stands in the middle of its cell, so the two labels of a hole are written as one.
    pub(super) fn label_holes(&mut self) {
        if !self.figure.holes.is_empty() {
            self.say(say::grey_cells_stay_empty());
        }
        for (spot, [down, across]) in std::mem::take(&mut self.hole_labels) {
            let (key, drawing) = text(&[name_at(spot)], &format!("{down}\\{across}"), 0.4, BLACK);
            self.push(key, drawing);
            self.say(say::labels_in_grey_cell());
        }
    }

    pub(super) fn shapes(&self, clue: &Clue) -> Vec<Drawing> {
        let cells = self.names(&clue.cells);
        let label = clue.label();
        match (clue.kind.shape, clue.kind.style) {
            (ClueShape::Line, _) => self.line(clue),
            (ClueShape::Outside, _) => self.label_outside(clue).into_iter().collect(),
            (ClueShape::Edge, _) if clue.kind.is_pointed() => {
                let is_across = self.figure.spot_of(clue.cells[0]).0 == self.figure.spot_of(clue.cells[1]).0;
                vec![text(&cells, &clue.symbol(is_across).replace('^', "∧").replace('v', "∨"), 0.6, BLACK)]
            }
            (ClueShape::Edge, Style::Plain) if !label.is_empty() => vec![text(&cells, &label, 0.5, BLACK)],
            (ClueShape::Edge | ClueShape::Corner, style) => {
                let (fill, ink) = if style == Style::Black { (BLACK, WHITE) } else { (WHITE, BLACK) };
                let size = if clue.kind.shape == ClueShape::Corner && !label.is_empty() { 0.7 } else { 0.3 };
                let mut drawings = vec![mark("circle", &cells, size, fill, BLACK)];
                if !label.is_empty() {
                    drawings.push(text(&cells, &label, 0.35, ink));
                }
                drawings
            }
            (ClueShape::Cell, Style::Plain) if !label.is_empty() => vec![cage(&cells, &label, CLEAR)],
            (ClueShape::Cell, style) => {
                let key = if style == Style::Square { "rectangle" } else { "circle" };
                let mut drawings = vec![mark(key, &cells, 0.7, SHADE, CLEAR)];
                if !label.is_empty() {
                    drawings.push(cage(&cells, &label, CLEAR));
                }
                drawings
            }
            (ClueShape::Cage | ClueShape::Region | ClueShape::Twins, _) => vec![cage(&cells, &label, BLACK)],
        }
    }

    fn line(&self, clue: &Clue) -> Vec<Drawing> {
        let cells = self.names(&clue.cells);
        let colour = colour(clue.kind.colour);
        let mut drawings = vec![("line", json!({ "lines": [cells], "outlineC": colour, "width": 0.25 }))];
        let first = &cells[..1];
        let last = &cells[cells.len() - 1..];
        let ring = |end| mark("circle", end, 0.8, CLEAR, colour);
        let diamond = |end| {
            let (key, mut square) = mark("rectangle", end, 0.6, CLEAR, BLACK);
            square["angle"] = 45.into();
            (key, square)
        };
        match clue.kind.style {
            Style::Bulb => drawings.push(mark("circle", first, 0.8, SHADE, colour)),
            Style::Circles => drawings.extend([ring(first), ring(last)]),
            Style::Diamonds => drawings.extend([diamond(first), diamond(last)]),
            Style::Arrow => {
                drawings.push(ring(first));
                if let [.., from, to] = clue.cells[..] {
                    let (from_row, from_column) = self.figure.spot_of(from);
                    let (row, column) = self.figure.spot_of(to);
                    drawings.push(text(last, pointer(row - from_row, column - from_column), 0.8, colour));
                }
            }
            _ => {}
        }
        if !clue.label().is_empty() {
            drawings.push(cage(first, &clue.label(), CLEAR));
        }
        drawings
    }

    fn label_outside(&self, clue: &Clue) -> Option<Drawing> {
        let is_slant = clue.kind.style == Style::Slant;
        let (spot, (down, right)) = self.figure.approach(&clue.cells, is_slant)?;
        let label = clue.label() + if is_slant { pointer(down, right) } else { "" };
        // A long label shrinks to the width of a cell.
        let size = match label.chars().count() {
            ..=2 => 0.8,
            3..=5 => 0.5,
            _ => 0.3,
        };
        Some(text(&[name_at(spot)], &label, size, BLACK))
    }
}

fn pointer(down: i32, right: i32) -> &'static str {
    [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]][(down.signum() + 1) as usize]
        [(right.signum() + 1) as usize]
}

fn colour(colour: Colour) -> &'static str {
    match colour {
        Colour::Grey => GREY,
        Colour::Green => "#67D067",
        Colour::Purple => "#B98AE8",
        Colour::Blue => "#6EB5FF",
        Colour::Orange => "#FFB066",
        Colour::Teal => "#33BBBB",
        Colour::Pink => "#FFA6D2",
        Colour::Red => "#F07070",
        Colour::Yellow => "#F0DC50",
    }
}

/// It stands in the middle of its cells, as a text does.
fn mark(key: &'static str, cells: &[String], size: f64, fill: &str, outline: &str) -> Drawing {
    (key, json!({ "cells": cells, "baseC": fill, "outlineC": outline, "width": size, "height": size }))
}

fn text(cells: &[String], text: &str, size: f64, ink: &str) -> Drawing {
    ("text", json!({ "cells": cells, "value": text, "fontC": ink, "size": size }))
}

fn cage(cells: &[String], label: &str, outline: &str) -> Drawing {
    ("cage", json!({ "cells": cells, "value": label, "outlineC": outline, "fontC": BLACK }))
}
