//! The figure: its statement and its drawing.

use super::Lowering;
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::outline::WrittenFigure;
use crate::reading::Sentence;
use crate::reading::drawing::{Drawing, Row};
use crate::reading::mark::{Mark, Meaning};
use crate::syntax::{Node, Step};
use crate::{Figure, Shape};
use loshu_messages::say;

/// A drawing that fits its figure.
pub struct Drawn {
    /// As the plain language has it.
    pub rows: Vec<Vec<Mark>>,
    /// What is written in each cell.
    pub cells: Vec<Mark>,
    /// Whether it was typed with one character a cell.
    pub is_compact: bool,
    /// The statement that it belongs to.
    pub at: usize,
}

/// Larger sizes are all refused alike, and this one leaves room to work out the number of cells.
pub const HUGE: usize = 1 << 28;

impl<'a> Lowering<'a> {
    pub(super) fn lay_out_figure(&mut self) -> Result<Option<Drawn>> {
        let pick = |step: &'a Step<'a>| if let Step::Figure(sizes) = step { Some(sizes) } else { None };
        let Some((statement, sizes)) = self.sole(say::figure_statement(), say::add_named_cells(), pick)?
        else {
            return Ok(None);
        };
        let span = statement.span();
        let (figure, drawn) =
            self.figure_of(&statement.sentences[0], sizes).map_err(|error| error.at(span))?;
        self.figure = Some(figure);
        let places = drawn.iter().flat_map(|drawn| drawn.rows.iter().flatten());
        self.outline.figure = Some(WrittenFigure {
            statement: span,
            marks: drawn.as_ref().map(|drawn| drawn.cells.clone()).unwrap_or_default(),
            holes: places.filter(|mark| mark.meaning() == Meaning::Hole).cloned().collect(),
            is_compact: drawn.as_ref().is_some_and(|drawn| drawn.is_compact),
            curve_statements: Vec::new(),
            called_by_given: Vec::new(),
        });
        Ok(drawn)
    }

    fn figure_of(&mut self, sentence: &Sentence, sizes: &'a [Node<'a>]) -> Result<(Figure, Option<Drawn>)> {
        let shape = self.shape(sentence.keyword.unwrap_or_default(), sizes)?;
        if let (Some(shape), None) = (shape, &sentence.drawing) {
            return Ok((Figure::new(shape, Vec::new()), None));
        }
        let Some(drawing) = sentence.drawing.as_ref().filter(|drawing| !drawing.rows.is_empty()) else {
            let is_own = sentence.keyword == Some("figure");
            let hint = if is_own { say::draw_own_figure() } else { say::draw_or_give_size() };
            return Err(Error::new(say::drawing_missing()).with_hint(hint));
        };
        let (figure, drawn) = match &drawing.sketch {
            Some(sketch) => self.own_figure(drawing, sketch)?,
            None => self.fit(shape, drawing)?,
        };
        Ok((figure, Some(drawn)))
    }

    /// `None` if the statement gives no size.
    fn shape(&mut self, name: &str, sizes: &'a [Node<'a>]) -> Result<Option<Shape>> {
        let (of_size, least): (fn(usize) -> Shape, usize) = match name {
            "grid" => (|side| Shape::Grid { rows: side, columns: side }, 0),
            "row" => (Shape::Row, 0),
            "ring" => (Shape::Ring, 0),
            "pyramid" => (Shape::Pyramid, 0),
            "triangle" => (Shape::Triangle, 2),
            "hexagon" => (Shape::Hexagon, 1),
            _ => (Shape::Star, 5),
        };
        let name = of_size(least).noun();
        let size = |node| self.size(node, say::size_of_figure(&name), least, HUGE);
        let shape = match sizes.iter().map(size).collect::<Result<Vec<_>>>()?[..] {
            [size] => of_size(size),
            [rows, columns] => {
                // Lines without cells are still lists.
                limits::CELLS.check(rows.max(columns))?;
                Shape::Grid { rows, columns }
            }
            _ => return Ok(None),
        };
        limits::CELLS.check(shape.size())?;
        Ok(Some(shape))
    }

    fn fit(&mut self, shape: Option<Shape>, drawing: &Drawing) -> Result<(Figure, Drawn)> {
        let by_characters = drawing.by_characters().filter(|spread| is_better_spread(shape, drawing, spread));
        let is_compact = by_characters.is_some();
        if is_compact {
            self.notes.add(drawing.rows[0].span, say::drawing_by_characters());
        }
        let drawing = by_characters.as_ref().unwrap_or(drawing);
        let shape =
            shape.unwrap_or(Shape::Grid { rows: drawing.rows.len(), columns: drawing.rows[0].marks.len() });
        limits::CELLS.check(shape.size())?;
        check_marks(drawing, shape)?;

        let whole = Figure::new(shape, Vec::new());
        let marks = self.in_cell_order(&whole, drawing)?;
        let is_hole = |mark: &Mark| mark.meaning() == Meaning::Hole;
        let places = whole.places.iter().zip(&marks);
        let holes: Vec<_> =
            places.filter(|(_, mark)| is_hole(mark)).map(|(at, _)| (at.row, at.column)).collect();
        let rows = whole.rows.iter().map(|row| row.iter().map(|cell| marks[cell.index()].clone()).collect());
        let rows = rows.collect();
        let cells = marks.into_iter().filter(|mark| !is_hole(mark)).collect();
        let figure = if holes.is_empty() { whole } else { Figure::new(shape, holes) };
        Ok((figure, Drawn { rows, cells, is_compact, at: self.now }))
    }

    /// A mark for each cell of a figure without holes.
    fn in_cell_order(&mut self, figure: &Figure, drawing: &Drawing) -> Result<Vec<Mark>> {
        let rows = &drawing.rows;
        let marks: Vec<Mark> = drawing.marks().cloned().collect();
        if marks.len() != figure.places.len() {
            return Err(misfit(figure, rows));
        }
        let fits = rows.iter().map(|row| row.marks.len()).eq(figure.rows.iter().map(Vec::len));
        if fits || rows.len() == 1 {
            return Ok(marks);
        }
        if let Shape::Ring(_) = figure.shape
            && let Some(clockwise) = round_ring(rows)
        {
            self.notes.add(rows[0].span, say::ring_read_clockwise());
            return Ok(clockwise);
        }
        if !matches!(figure.shape, Shape::Row(_) | Shape::Ring(_) | Shape::Star(_)) {
            return Err(misfit(figure, rows));
        }
        self.notes.add(rows[0].span, say::cells_in_written_order(figure.shape.noun()));
        Ok(marks)
    }
}

fn check_marks(drawing: &Drawing, shape: Shape) -> Result<()> {
    let is_grid = matches!(shape, Shape::Grid { .. });
    for mark in drawing.marks() {
        let (cause, hint) = match mark.meaning() {
            Meaning::Unknown => (say::bad_drawn_mark(quoted(&mark.text)), say::marks_of_drawing()),
            Meaning::Hole if !is_grid => (say::hole_outside_grid(quoted(&mark.text)), say::write_blank()),
            _ => continue,
        };
        return Err(Error::new(cause).with_hint(hint).at(mark.span));
    }
    Ok(())
}

/// The marks clockwise from the top, if the rows draw a ring: a top, pairs at the sides, and a bottom.
fn round_ring(rows: &[Row]) -> Option<Vec<Mark>> {
    let [top, sides @ .., bottom] = rows else { return None };
    if sides.iter().any(|row| row.marks.len() != 2) || (sides.is_empty() && top.marks.len() != 1) {
        return None;
    }
    let down = top.marks.iter().chain(sides.iter().map(|row| &row.marks[1]));
    let up = bottom.marks.iter().rev().chain(sides.iter().rev().map(|row| &row.marks[0]));
    Some(down.chain(up).cloned().collect())
}

/// The error for rows that are not those of the figure.
fn misfit(figure: &Figure, rows: &[Row]) -> Error {
    const MOST_LISTED: usize = 12;
    let hint = if let Shape::Grid { .. } = figure.shape {
        say::write_blanks_and_holes()
    } else {
        let lengths: Vec<_> = figure.rows.iter().take(MOST_LISTED).map(|row| row.len().to_string()).collect();
        say::row_lengths(lengths.join(", "), if figure.rows.len() > MOST_LISTED { ", …" } else { "" })
    };
    let name = figure.shape.noun();
    let error = match rows.iter().zip(&figure.rows).find(|(drawn, row)| drawn.marks.len() != row.len()) {
        Some((drawn, row)) => {
            Error::new(say::wrong_drawn_row(say::cells(drawn.marks.len()), name, row.len())).at(drawn.span)
        }
        None => Error::new(say::wrong_drawn_height(say::rows(rows.len()), name, figure.rows.len())),
    };
    error.with_hint(hint)
}

/// Whether a drawing is better read with one character a cell.
fn is_better_spread(shape: Option<Shape>, drawing: &Drawing, spread: &Drawing) -> bool {
    let marks = drawing.marks().count();
    let characters = spread.marks().count();
    if marks == characters {
        return false;
    }
    if let Some(shape) = shape {
        return characters == shape.size();
    }
    let side = spread.rows.len();
    let is_square = side >= 3 && spread.rows.iter().all(|row| row.marks.len() == side);
    let is_run = |mark: &Mark| {
        mark.meaning() == Meaning::Unknown
            || (mark.text.len() > 1 && mark.text.starts_with(['?', '.', '*', '○']))
    };
    (is_square && marks == side) || drawing.marks().any(is_run)
}
