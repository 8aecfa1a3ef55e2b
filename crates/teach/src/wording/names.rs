//! What a person calls a cell, a line or a rule.

use super::{Wording, Writer};
use loshu_lang::{
    CellKind, Clue, Curve, CurveKind, Equation, Figure, Place, Region, Shape, Sign, Style, printable,
};
use loshu_messages::{Language, Message, say};
use loshu_model::{CellId, Domain, Span};
use std::f64::consts::TAU;

const LONGEST_QUOTE: usize = 100;

impl Wording<'_> {
    /// The name that the user gave a cell.
    pub(super) fn own_name(&self, cell: usize) -> Option<String> {
        let name = &self.puzzle.model.cells[cell].name;
        if name.starts_with("board[") || name.starts_with('□') {
            return None;
        }
        Some(printable(name).into_owned())
    }

    /// Some of a cell's values, as alternatives. A blank for a sign has signs.
    pub(super) fn values_of(&self, cell: usize, values: &[i64]) -> String {
        if let [value] = values
            && self.is_shaded_or_not(cell)
        {
            return if *value == 0 { say!(self, unshaded()) } else { say!(self, shaded()) };
        }
        let signs = self.puzzle.signs_of(CellId(cell as u32));
        let sign = |value: &i64| match Sign::numbered(signs, &(*value).into())? {
            Sign::Join => Some(say!(self, a_join())),
            sign => Some(sign.text().replace('-', "−")),
        };
        match values.iter().map(sign).collect::<Option<Vec<_>>>() {
            Some(signs) => self.or(signs),
            None => self.one_of(values),
        }
    }

    /// Whether it holds 0 or 1 under a clue that shades the 1s.
    fn is_shaded_or_not(&self, cell: usize) -> bool {
        let shades =
            |clue: &Clue| clue.kind.style == Style::Shading && clue.cells.contains(&CellId(cell as u32));
        self.puzzle.clues.iter().any(shades) && self.puzzle.model.cells[cell].domain == Domain::range(0, 1)
    }

    pub(super) fn cell(&self, cell: usize) -> String {
        if let Some(name) = self.choice(CellId(cell as u32)) {
            return name;
        }
        if let Some(name) = self.helper_of_numerals(cell) {
            return name;
        }
        if let Some(name) = self.own_name(cell) {
            return if name.is_ascii() { name } else { say!(self, own_name(name)) };
        }

        let Some((figure, &Place { row, column, .. })) = self.place(cell) else {
            return self.boxed(cell, None);
        };
        match figure.shape {
            Shape::Grid { rows: 1, .. } | Shape::Row(_) | Shape::Ring(_) => {
                say!(self, cell_numbered(cell + 1))
            }
            // Chinese has no short way to count along a row whose cells are far apart.
            Shape::Triangle(_) if self.language == Language::Chinese => say!(self, cell_numbered(cell + 1)),
            Shape::Grid { .. } => say!(self, cell_at(row, column)),
            Shape::Star(_) if let Some(point) = self.point(figure, cell) => point,
            _ if cell == 0 && figure.rows[0].len() == 1 => say!(self, top_cell()),
            _ => {
                let place = self.ordinal(column - 1);
                say!(self, cell_of_row(place, row))
            }
        }
    }

    /// Whether it is one of the cells that spell numerals: their digits in a row, and then the places where they end.
    pub(super) fn spells_numerals(&self, cell: usize) -> bool {
        let model = &self.puzzle.model;
        let helpers = model.shown() + self.puzzle.hidden_cells()..model.cells.len();
        helpers.contains(&cell) && !self.puzzle.passages.is_empty()
    }

    fn helper_of_numerals(&self, cell: usize) -> Option<String> {
        if !self.spells_numerals(cell) {
            return None;
        }
        let place = cell - self.puzzle.model.shown() - self.puzzle.hidden_cells();
        Some(match self.puzzle.model.cells[cell].name.strip_prefix("end of ") {
            Some(numeral) => say!(self, digits_up_to_end_of(printable(numeral))),
            None => say!(self, digit_of_all(self.ordinal(place))),
        })
    }

    pub(super) fn is_bracketing(&self, cell: usize) -> bool {
        self.puzzle.cell_kind(CellId(cell as u32)) == CellKind::Bracketing
    }

    /// A cell that holds a sign or a bracketing.
    fn choice(&self, cell: CellId) -> Option<String> {
        match self.puzzle.cell_kind(cell) {
            CellKind::Number => None,
            CellKind::Bracketing => Some(say!(self, number_of_bracketing())),
            CellKind::Sign => {
                let is_sign = |earlier: &CellId| self.puzzle.cell_kind(*earlier) == CellKind::Sign;
                let signs_before = (0..cell.0).map(CellId).filter(is_sign).count();
                Some(say!(self, sign_by_place(self.ordinal(signs_before))))
            }
        }
    }

    fn place(&self, cell: usize) -> Option<(&Figure, &Place)> {
        let figure = self.puzzle.figure.as_ref()?;
        Some((figure, figure.places.get(cell)?))
    }

    /// A box, in a sentence that may have named the equation of `rule`.
    fn boxed(&self, cell: usize, rule: Option<usize>) -> String {
        if let Some(name) = self.box_in_working(cell) {
            return name;
        }
        match self.boxes.get(&cell) {
            Some(own) if self.equations.len() > 1 => {
                let place = self.ordinal(own.place);
                if rule == Some(own.rule) {
                    say!(self, its_box(place))
                } else {
                    say!(self, box_of_equation(place, self.rule(own.rule)))
                }
            }
            _ => {
                let count: usize =
                    self.puzzle.model.cells[cell].name.trim_start_matches('□').parse().unwrap_or(1);
                say!(self, box_by_place(self.ordinal(count.saturating_sub(1))))
            }
        }
    }

    /// A cell, in a sentence that has named the rule and the line that it is in.
    pub(super) fn cell_within(&self, cell: usize, rule: Option<usize>, line: &[usize]) -> String {
        if self.own_name(cell).is_some() {
            return self.cell(cell);
        }
        let Some((figure, &Place { row, column, .. })) = self.place(cell) else {
            return self.boxed(cell, rule);
        };
        let place = match self.region(line) {
            Some(Region::Row(_)) if figure.holes.is_empty() => self.ordinal(column - 1),
            Some(Region::Column(_)) if figure.holes.is_empty() => self.ordinal(row - 1),
            _ => return self.cell(cell),
        };
        say!(self, its_cell(place))
    }

    /// Where a star's cell lies, if it is one of its points and they are few enough to tell apart so.
    fn point(&self, figure: &Figure, cell: usize) -> Option<String> {
        const COMPASS: [fn() -> Message; 8] = [
            say::top_point,
            say::upper_right_point,
            say::right_point,
            say::lower_right_point,
            say::bottom_point,
            say::lower_left_point,
            say::left_point,
            say::upper_left_point,
        ];
        let Shape::Star(points @ ..=8) = figure.shape else { return None };
        let cells = 2 * points;
        let middle = |axis: fn(&Place) -> f64| figure.places.iter().map(axis).sum::<f64>() / cells as f64;
        let right = figure.places[cell].x - middle(|place| place.x);
        let up = middle(|place| place.y) - figure.places[cell].y;

        // Clockwise from the top, the points and the inner cells take turns.
        let turns = right.atan2(up) / TAU;
        let step = (turns * cells as f64).round().rem_euclid(cells as f64) as usize;
        if !step.is_multiple_of(2) {
            return None;
        }
        let nearest_eighth = (8 * step + points) / cells % 8;
        Some(COMPASS[nearest_eighth]().text(self.language))
    }

    pub(super) fn region(&self, cells: &[usize]) -> Option<Region> {
        if cells.len() <= 1 {
            return None;
        }
        let figure = self.puzzle.figure.as_ref()?;
        let ids: Vec<_> = cells.iter().map(|&cell| CellId(cell as u32)).collect();
        *self.regions.borrow_mut().entry(cells.to_vec()).or_insert_with(|| figure.region(&ids))
    }

    /// The name that exactly these cells, ascending, have in the figure.
    pub(super) fn line(&self, cells: &[usize]) -> Option<String> {
        let figure = self.puzzle.figure.as_ref()?;
        Some(match self.region(cells)? {
            Region::Board => say!(self, whole_figure()),
            Region::Row(row) => say!(self, row_numbered(row)),
            Region::Column(column) => say!(self, column_numbered(column)),
            Region::Diagonal => say!(self, main_diagonal()),
            Region::Antidiagonal => say!(self, antidiagonal()),
            Region::Box(number) => say!(self, box_numbered(number)),
            Region::Corners => say!(self, set_of_corners()),
            Region::Curve(index) => self.curve(figure, index),
            Region::Line(_) => self.straight_line(figure, cells[0], cells[cells.len() - 1]),
        })
    }

    fn curve(&self, figure: &Figure, index: usize) -> String {
        let Curve { kind, cells } = &figure.curves[index];
        let all = || self.and(cells.iter().map(|cell| self.cell(cell.index())));
        let name = figure.curve_name(index).unwrap_or_else(|| match kind {
            CurveKind::Area => say::curve_round(kind.noun(), all()),
            _ => say::curve_through(kind.noun(), all()),
        });
        Writer(self.language).unspaced(&name.text(self.language))
    }

    fn straight_line(&self, figure: &Figure, first: usize, last: usize) -> String {
        let from = figure.places[first];
        let to = figure.places[last];
        match figure.shape {
            Shape::Triangle(_) if from.row == to.row => say!(self, bottom_side()),
            Shape::Triangle(_) if to.x < from.x => say!(self, left_side()),
            Shape::Triangle(_) => say!(self, right_side()),
            Shape::Hexagon(_) => {
                let way = if to.x < from.x { say!(self, leftwards()) } else { say!(self, rightwards()) };
                let from = self.cell(first);
                say!(self, line_down_from(way, from))
            }
            _ => {
                let [from, to] =
                    [first, last].map(|end| self.point(figure, end).unwrap_or_else(|| self.cell(end)));
                say!(self, line_between(from, to))
            }
        }
    }

    /// The equation that a rule is written as, with its place among them.
    pub(super) fn equation(&self, rule: usize) -> Option<(usize, &Equation)> {
        let at = self.equations.binary_search_by_key(&rule, |written| written.rule).ok()?;
        Some((at, self.equations[at].equation))
    }

    /// The user's text on one line.
    pub(super) fn quote(&self, span: Span) -> String {
        let text = self.puzzle.source().get(span.start..span.end).unwrap_or_default();
        let words = text.split_whitespace().take(LONGEST_QUOTE).collect::<Vec<_>>().join(" ");
        match words.char_indices().nth(LONGEST_QUOTE) {
            Some((cut, _)) => format!("{}…", printable(&words[..cut])),
            None => printable(&words).into_owned(),
        }
    }
}
