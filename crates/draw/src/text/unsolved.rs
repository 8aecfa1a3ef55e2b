//! A puzzle as it is set: its givens, and `?` in the empty cells of its figure.

use super::{Drawing, Pen, division, value_or_sign};
use crate::Posed;
use crate::cells::{cited_boxes, in_figure, is_box, is_named, is_number, lone_cells, shown_cells};
use loshu_lang::{Equation, Piece, Puzzle, Sign};
use loshu_model::{Cell, CellId, Int};

impl Drawing {
    /// The figure, the equations, and then whatever those do not show of the givens.
    pub fn unsolved(&self, posed: Posed) -> String {
        let blanks = Blanks::new(posed);
        let mut text = String::new();
        self.figure.draw(&mut text, &Pen::new(posed, false), |out, cell| blanks.push_figure_cell(out, cell));
        for equation in posed.puzzle.drawn_equations() {
            blanks.push_equation(&mut text, equation);
        }
        for long_division in &posed.puzzle.divisions {
            division::draw(&mut text, long_division, |cell| blanks.givens[cell], |cell| blanks.digit(cell));
        }
        text + &blanks.legend().join(", ")
    }
}

/// What is written for each cell.
struct Blanks<'a> {
    puzzle: &'a Puzzle,
    cells: &'a [Cell],
    givens: Vec<Option<&'a Int>>,
    /// How often each cell stands in the drawn equations.
    uses: Vec<usize>,
    is_cited: Vec<bool>,
}

impl<'a> Blanks<'a> {
    fn new(posed: Posed<'a>) -> Self {
        let puzzle = posed.puzzle;
        let mut uses = vec![0; puzzle.model.cells.len()];
        for cell in puzzle.drawn_equations().flat_map(Equation::cells) {
            uses[cell.index()] += 1;
        }
        Self {
            puzzle,
            cells: shown_cells(puzzle),
            givens: posed.given_values(),
            uses,
            is_cited: cited_boxes(puzzle),
        }
    }

    /// The figure has room for a name of one letter.
    fn fits_figure(&self, cell: usize) -> bool {
        is_named(&self.cells[cell]) && self.cells[cell].name.len() == 1
    }

    fn push_figure_cell(&self, out: &mut String, cell: usize) {
        match self.givens[cell] {
            Some(value) => out.push_str(&value.to_string()),
            None if self.fits_figure(cell) => out.push_str(&self.cells[cell].name),
            None => out.push('?'),
        }
    }

    fn push_equation(&self, out: &mut String, equation: &Equation) {
        let given = |cell: CellId| self.givens[cell.index()];
        for piece in &equation.settled(&self.puzzle.signs, false, given).pieces {
            match piece {
                Piece::Text(part) => out.push_str(part),
                Piece::Cell(cell) => out.push_str(&self.in_equation(cell.index(), false)),
                Piece::Digit(cell) => out.push_str(&self.in_equation(cell.index(), true)),
                Piece::Sign(cell) => match given(*cell).and_then(|it| Sign::numbered(&self.puzzle.signs, it))
                {
                    // Blanks side by side would be taken for digits.
                    Some(Sign::Join) if self.has_number_cells(equation) => out.push('⌒'),
                    Some(Sign::Join) => {}
                    sign => out.extend([" ", sign.map_or("○", Sign::text), " "]),
                },
                Piece::Brackets { .. } => {}
            }
        }
        out.push('\n');
    }

    fn has_number_cells(&self, equation: &Equation) -> bool {
        equation.cells().any(|cell| is_number(self.puzzle, cell))
    }

    fn in_equation(&self, at: usize, is_digit: bool) -> String {
        let cell = &self.cells[at];
        match self.givens[at].map(Int::to_string) {
            _ if is_named(cell) => cell.name.clone(),
            Some(value) if value.starts_with('-') || (is_digit && value.len() > 1) => format!("({value})"),
            Some(value) => value,
            None if !is_box(cell) => cell.name.clone(),
            // A box that stands in several places needs its number, to show that it is one cell.
            None if self.uses[at] > 1 || self.is_cited[at] => self.puzzle.subscripted(CellId(at as u32)),
            None => "□".into(),
        }
    }

    /// A cell of a long division.
    fn digit(&self, cell: usize) -> String {
        if is_named(&self.cells[cell]) {
            return self.cells[cell].name.clone();
        }
        self.givens[cell].map_or("□".into(), division::digit)
    }

    /// The givens that are not seen where their cells are used, and the places of names that the figure lacks.
    fn legend(&self) -> Vec<String> {
        let in_figure = in_figure(self.puzzle);
        let is_lone = lone_cells(self.puzzle);
        let mut entries = Vec::new();
        for (at, cell) in self.cells.iter().enumerate() {
            let holds_number = is_number(self.puzzle, CellId(at as u32));
            let goes_by_name = is_named(cell) && holds_number && (at >= in_figure || self.uses[at] > 0);
            match self.givens[at] {
                Some(value) if goes_by_name || is_lone[at] => {
                    entries.push(format!("{} = {}", cell.name, value_or_sign(self.puzzle, at, value)));
                }
                None if goes_by_name && at < in_figure && !self.fits_figure(at) => {
                    entries.push(format!("{} = board[{}]", cell.name, at + 1));
                }
                _ => {}
            }
        }
        entries
    }
}
