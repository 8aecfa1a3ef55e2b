//! Puzzles and solutions in characters, as people would draw them.

mod clues;
pub(crate) mod division;
mod equation;
mod layout;
mod own;
mod unsolved;

use crate::cells::{divided_cells, in_figure, is_named, is_number, shown_cells};
use crate::numbers::{push_integer, value_set, widest_value};
use crate::{Posed, Possible, Solved};
use equation::FilledEquation;
use layout::Layout;
use loshu_lang::{Curve, CurveKind, Puzzle, Sign};
use loshu_model::{CellId, Domain, Int};
use unicode_width::UnicodeWidthStr;

const BOLD_CYAN: &str = "\x1b[1;36m";
const NORMAL: &str = "\x1b[0m";
/// The columns that a drawing keeps within, where it has a choice.
const PAGE_WIDTH: usize = 80;

/// How to draw any solution of one puzzle: its figure, then its equations, then the remaining cells.
pub struct Drawing {
    figure: Layout,
    /// `None` for one whose signs or brackets depend on the solution.
    equations: Vec<Option<FilledEquation>>,
    /// The cells written as `name = value`.
    legend: Vec<usize>,
}

impl Drawing {
    pub fn new(puzzle: &Puzzle) -> Self {
        let cells = shown_cells(puzzle);
        let in_figure = in_figure(puzzle);
        let widest = cells[..in_figure].iter().map(|cell| widest_value(&cell.domain)).max().unwrap_or(1);
        let figure =
            puzzle.figure.as_ref().map(|figure| Layout::new(puzzle, figure, &vec![widest; in_figure]));

        let mut needs_legend: Vec<bool> =
            cells.iter().enumerate().map(|(at, cell)| at >= in_figure || is_named(cell)).collect();
        let mut equations = Vec::new();
        for equation in puzzle.drawn_equations() {
            let filled = FilledEquation::new(&equation.settled(&puzzle.signs, true, |_| None), puzzle);
            let choices = equation.cells().filter(|&cell| !is_number(puzzle, cell)).map(CellId::index);
            for cell in filled.legible_cells().chain(choices) {
                needs_legend[cell] = false;
            }
            equations.push(if equation.has_choices() { None } else { Some(filled) });
        }
        for cell in divided_cells(puzzle) {
            needs_legend[cell.index()] &= is_named(&cells[cell.index()]);
        }
        let legend = (0..cells.len()).filter(|&cell| needs_legend[cell]).collect();
        Self { figure: figure.unwrap_or_default(), equations, legend }
    }

    /// Appends the drawing of a solution, which ends with a newline.
    pub fn draw(&self, out: &mut String, solved: Solved, colour: bool) {
        let puzzle = solved.posed.puzzle;
        let pen = Pen::new(solved.posed, colour);
        let values = solved.shown();
        self.figure.draw(out, &pen, |out, cell| push_integer(out, &values[cell]));
        let start = out.len();
        draw_areas(out, puzzle, values);
        self.draw_equations(out, puzzle, &pen, values);
        self.draw_legend(out, puzzle, &pen, values);
        if out.len() > start && !out.ends_with('\n') {
            out.push('\n');
        }
    }

    fn draw_equations(&self, out: &mut String, puzzle: &Puzzle, pen: &Pen, values: &[Int]) {
        for (filled, equation) in self.equations.iter().zip(puzzle.drawn_equations()) {
            match filled {
                Some(filled) => filled.draw(out, pen, values),
                None => {
                    let settled = equation.settled(&puzzle.signs, true, |cell| values.get(cell.index()));
                    FilledEquation::new(&settled, puzzle).draw(out, pen, values);
                }
            }
        }
        let write = |cell: usize| {
            let mut text = String::new();
            pen.write(&mut text, cell, &division::digit(&values[cell]));
            text
        };
        for long_division in &puzzle.divisions {
            division::draw(out, long_division, |cell| values.get(cell), write);
        }
    }

    fn draw_legend(&self, out: &mut String, puzzle: &Puzzle, pen: &Pen, values: &[Int]) {
        let mut column = 0;
        for &cell in &self.legend {
            let name = &puzzle.model.cells[cell].name;
            let value = value_or_sign(puzzle, cell, &values[cell]);
            let width = name.width() + " = ".len() + value.len();
            if column > 0 && column + width + 2 < PAGE_WIDTH {
                out.push_str(", ");
                column += 2;
            } else if column > 0 {
                out.push_str(",\n");
                column = 0;
            }
            out.extend([name, " = "]);
            pen.write(out, cell, &value);
            column += width;
        }
    }
}

/// Characters cannot draw a ring round cells, so its numbers stand in brackets.
fn draw_areas(out: &mut String, puzzle: &Puzzle, values: &[Int]) {
    let Some(figure) = &puzzle.figure else { return };
    let bracketed = |area: &Curve| {
        let numbers: Vec<String> = area.cells.iter().map(|cell| values[cell.index()].to_string()).collect();
        format!("({})", numbers.join(" "))
    };
    let areas: Vec<String> = figure.curves_of(CurveKind::Area).map(bracketed).collect();
    if !areas.is_empty() {
        out.extend([&areas.join(" "), "\n"]);
    }
}

fn value_or_sign(puzzle: &Puzzle, cell: usize, value: &Int) -> String {
    match Sign::numbered(puzzle.signs_of(CellId(cell as u32)), value) {
        Some(sign) => sign.text().into(),
        None => value.to_string(),
    }
}

/// Appends the figure with each cell's possible values, and a line for each other cell.
pub fn draw_possible_values(out: &mut String, possible: Possible, colour: bool) {
    let puzzle = possible.posed.puzzle;
    let pen = Pen::new(possible.posed, colour);
    let labels: Vec<String> = possible.cells.iter().map(value_set).collect();
    let in_figure = in_figure(puzzle);
    if let Some(figure) = &puzzle.figure {
        let widths: Vec<usize> = labels[..in_figure].iter().map(String::len).collect();
        Layout::new(puzzle, figure, &widths).draw(out, &pen, |out, cell| out.push_str(&labels[cell]));
    }

    let cells = shown_cells(puzzle);
    let widest = cells[in_figure..].iter().map(|cell| cell.name.width()).max().unwrap_or(0);
    for (at, cell) in cells.iter().enumerate().skip(in_figure) {
        out.push_str(&cell.name);
        pad(out, widest - cell.name.width() + 2);
        if puzzle.signs_of(CellId(at as u32)).is_empty() {
            pen.write(out, at, &labels[at]);
        } else {
            let signs: Vec<_> =
                possible.cells[at].values().map(|it| value_or_sign(puzzle, at, &it)).collect();
            pen.write(out, at, &signs.join(" "));
        }
        out.push('\n');
    }
    draw_settled_brackets(out, possible, &pen);
}

/// A bracketing's number says little, so an equation that has one is written out once all its cells are known.
fn draw_settled_brackets(out: &mut String, possible: Possible, pen: &Pen) {
    let puzzle = possible.posed.puzzle;
    let least = |values: &Domain| values.values().next().unwrap_or_default();
    for equation in puzzle.drawn_equations().filter(|equation| !equation.bracketings.is_empty()) {
        if equation.cells().all(|cell| possible.cells[cell.index()].size().is_one()) {
            let values: Vec<Int> = possible.cells.iter().map(least).collect();
            let settled = equation.settled(&puzzle.signs, true, |cell| values.get(cell.index()));
            FilledEquation::new(&settled, puzzle).draw(out, pen, &values);
        }
    }
}

fn pad(out: &mut String, spaces: usize) {
    out.extend(std::iter::repeat_n(' ', spaces));
}

/// Writes cells, and sets the givens apart if there is colour.
struct Pen {
    /// Empty without colour.
    is_given: Vec<bool>,
}

impl Pen {
    fn new(posed: Posed, colour: bool) -> Self {
        if !colour {
            return Self { is_given: Vec::new() };
        }
        Self { is_given: posed.given_values().iter().map(Option::is_some).collect() }
    }

    fn write(&self, out: &mut String, cell: usize, text: &str) {
        if self.is_given.get(cell) == Some(&true) {
            out.extend([BOLD_CYAN, text, NORMAL]);
        } else {
            out.push_str(text);
        }
    }
}
