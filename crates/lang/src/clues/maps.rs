//! Clues in bulk: the map under `clues KIND:`, and the labels in a grid's holes.

use super::places::Spot;
use super::{Clue, ClueConstant, ClueKind, ClueShape};
use crate::Figure;
use crate::error::{Error, Result, quoted};
use crate::outline::CluePlace;
use crate::reading::map::{Map, Sign};
use crate::reading::mark::{Mark, Meaning, integer};
use loshu_messages::{Message, say};
use loshu_model::{CellId, Given, Span};
use std::collections::BTreeMap;
use std::sync::Arc;

const DOWN: Spot = (1, 0);
const UP: Spot = (-1, 0);
const RIGHT: Spot = (0, 1);
const LEFT: Spot = (0, -1);

/// What a map holds.
#[derive(Default)]
pub struct Found {
    pub clues: Vec<Marked>,
    pub givens: Vec<(Given, Span)>,
}

/// A clue, and where a map has it.
pub struct Marked {
    pub clue: Clue,
    /// Its label or its sign.
    pub span: Span,
    pub place: CluePlace,
}

/// A cell of a cage or a region, with what follows its letters.
struct Member {
    cell: CellId,
    label: String,
    span: Span,
}

struct Reader<'a> {
    figure: &'a Figure,
    kinds: &'a [Arc<ClueKind>],
    rows: usize,
    columns: usize,
    found: Found,
}

impl ClueKind {
    /// The constants of a label such as `12+`.
    pub(super) fn read_label(&self, label: &str) -> Option<Vec<ClueConstant>> {
        if label.is_empty() && !self.defaults.is_empty() && self.required() == 0 {
            return Some(Vec::new());
        }
        let plain =
            |text: &str| text.replace('−', "-").replace(['x', '*'], "×").replace('/', "÷").replace(' ', "");
        let label = plain(label);
        let mut rest = label.as_str();
        let mut pattern = self.label.as_str();
        let mut constants = Vec::new();
        for name in &self.constants {
            let (before, after) = pattern.split_once(&format!("{{{name}}}"))?;
            pattern = after;
            let from_number = rest.strip_prefix(&plain(before))?;
            if let Some(after_mark) = from_number.strip_prefix('?') {
                rest = after_mark;
                constants.push(ClueConstant::NotGiven);
                continue;
            }
            let unsigned = from_number.strip_prefix('-').unwrap_or(from_number);
            rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
            let number = &from_number[..from_number.len() - rest.len()];
            constants.push(ClueConstant::Number(integer(number)?.ok()?.into()));
        }
        (rest == plain(pattern)).then_some(constants)
    }
}

/// A clue on these cells of the first of the kinds whose label this is. A bare number, or a list of them
/// with commas, is for the first kind.
pub(super) fn labelled(kinds: &[Arc<ClueKind>], label: &str, cells: Vec<CellId>) -> Option<Clue> {
    for kind in kinds {
        if let Some(constants) = kind.read_label(label) {
            return Some(Clue::new(kind, cells, constants));
        }
    }
    let numbers =
        label.split(',').map(|number| Some(integer(number)?.ok()?.into())).collect::<Option<_>>()?;
    (kinds[0].constants.len() == 1).then(|| Clue::with_numbers(&kinds[0], cells, numbers))
}

pub fn from_map(figure: &Figure, kinds: &[Arc<ClueKind>], map: &Map) -> Result<Found> {
    let mut reader = Reader::new(figure, kinds)?;
    match kinds[0].shape {
        ClueShape::Cage | ClueShape::Region => reader.areas(map)?,
        ClueShape::Outside => reader.frame(map)?,
        ClueShape::Edge => reader.edges(map)?,
        ClueShape::Line => {
            let example = format!("{}([r1c1, r1c2, r2c3])", kinds[0].name);
            return Err(Error::new(say::lines_have_no_map()).with_hint(say::write_like(example)));
        }
        shape @ (ClueShape::Cell | ClueShape::Corner | ClueShape::Twins) => {
            let ClueKind { name, .. } = &*kinds[0];
            let example = format!("{name}({}{})", shape.example(), ", 3".repeat(kinds[0].required()));
            return Err(Error::new(say::kind_has_no_map(name)).with_hint(say::write_like(example)));
        }
    }
    Ok(reader.found)
}

/// `marks` are the grid's places, row by row.
pub fn from_holes(figure: &Figure, kinds: &[Arc<ClueKind>], marks: &[Vec<Mark>]) -> Result<Found> {
    let mut reader = Reader::new(figure, kinds)?;
    if kinds[0].shape == ClueShape::Outside {
        for (row, marks) in (1..).zip(marks) {
            for (column, mark) in (1..).zip(marks) {
                reader.hole(mark, (row, column))?;
            }
        }
    }
    if reader.found.clues.is_empty() {
        return Err(Error::new(say::clues_without_map()).with_hint(say::give_clues_a_map()));
    }
    Ok(reader.found)
}

impl<'a> Reader<'a> {
    fn new(figure: &'a Figure, kinds: &'a [Arc<ClueKind>]) -> Result<Self> {
        let (rows, columns) = figure
            .grid_size()
            .ok_or_else(|| Error::new(say::figure_needed("clues")).with_hint(say::add_grid()))?;
        if kinds.iter().any(|kind| kind.shape != kinds[0].shape) {
            return Err(Error::new(say::kinds_of_several_shapes()).with_hint(say::map_for_each_shape()));
        }
        Ok(Self { figure, kinds, rows: rows as usize, columns: columns as usize, found: Found::default() })
    }

    fn add(&mut self, label: &str, cells: Vec<CellId>, span: Span, place: CluePlace) -> Result<()> {
        let Some(clue) = labelled(self.kinds, label, cells) else {
            let cause = if label.is_empty() { say::label_missing() } else { say::bad_label(quoted(label)) };
            let form = |kind: &Arc<ClueKind>| format!("`{}`", kind.label.replace(['{', '}'], ""));
            let forms: Vec<String> = self.kinds.iter().map(form).collect();
            return Err(Error::new(cause).with_hint(say::labels_are_like(forms.join(", "))).at(span));
        };
        if clue.cells.is_empty() {
            return Err(Error::new(say::label_without_cells(quoted(label)))
                .with_hint(say::label_before_cells())
                .at(span));
        }
        self.found.clues.push(Marked { clue, span, place });
        Ok(())
    }

    fn misfit(&self, found: Message, hint: Message) -> Error {
        Error::new(say::map_does_not_fit(found, self.rows, self.columns)).with_hint(hint)
    }

    fn hole(&mut self, mark: &Mark, spot: Spot) -> Result<()> {
        let (down, across) = mark.labels().unwrap_or_default();
        if !across.is_empty() {
            self.add(across, self.figure.ray(spot, RIGHT), mark.span, CluePlace::Across(mark.clone()))?;
        }
        if !down.is_empty() {
            self.add(down, self.figure.ray(spot, DOWN), mark.span, CluePlace::Down(mark.clone()))?;
        }
        Ok(())
    }

    /// A letter for each cell. One that has several labels is several clues, each a connected piece.
    fn areas(&mut self, map: &Map) -> Result<()> {
        for members in self.members_by_letter(map)?.values() {
            let cells: Vec<CellId> = members.iter().map(|member| member.cell).collect();
            let labels = members.iter().filter(|member| !member.label.is_empty()).count();
            let pieces = if labels > 1 { self.figure.pieces(&cells) } else { vec![cells] };
            for piece in pieces {
                let member = |cell: &CellId| &members[members.partition_point(|member| member.cell < *cell)];
                let piece: Vec<&Member> = piece.iter().map(member).collect();
                self.area(&piece)?;
            }
        }
        self.found.clues.sort_by_key(|marked| marked.clue.cells[0]);
        Ok(())
    }

    fn members_by_letter(&self, map: &Map) -> Result<BTreeMap<String, Vec<Member>>> {
        if map.rows.len() != self.rows {
            return Err(self.misfit(say::rows(map.rows.len()), say::map_of_letters()));
        }
        let has_labels = !self.kinds[0].constants.is_empty();
        let mut areas = BTreeMap::<String, Vec<Member>>::new();
        for (row, signs) in (1..).zip(&map.rows) {
            let marks: Vec<Mark> = match &signs[..] {
                [only] if only.mark.text.chars().count() == self.columns => only.mark.characters().collect(),
                _ => signs.iter().map(|sign| sign.mark.clone()).collect(),
            };
            if marks.len() != self.columns {
                return Err(self.misfit(say::cells(marks.len()), say::map_of_letters()).at(marks[0].span));
            }
            for (column, mark) in (1..).zip(marks).filter(|(_, mark)| !is_empty(mark)) {
                let cell = self.figure.cell_at((row, column)).ok_or_else(|| {
                    Error::new(say::no_such_cell(row, column)).with_hint(say::hole_is_there()).at(mark.span)
                })?;
                let letters: String =
                    mark.text.chars().take_while(|c| !has_labels || c.is_alphabetic()).collect();
                let member = Member { cell, label: mark.text[letters.len()..].into(), span: mark.span };
                // A label without letters is a cage of one cell.
                let name = if letters.is_empty() { cell.0.to_string() } else { letters };
                areas.entry(name).or_default().push(member);
            }
        }
        Ok(areas)
    }

    fn area(&mut self, members: &[&Member]) -> Result<()> {
        let mut with_labels = members.iter().filter(|member| !member.label.is_empty());
        let labelled = with_labels.next().unwrap_or(&members[0]);
        if let Some(second) = with_labels.next() {
            return Err(Error::new(say::two_labels()).with_hint(say::letter_for_each_cage()).at(second.span));
        }
        let cells = members.iter().map(|member| member.cell).collect();
        let marks = members.iter().map(|member| member.span).collect();
        self.add(&labelled.label, cells, labelled.span, CluePlace::Marks(marks))
    }

    /// The grid with labels round it. The right side and the bottom may be left out, and then the top.
    fn frame(&mut self, map: &Map) -> Result<()> {
        if !(self.rows..=self.rows + 2).contains(&map.rows.len()) {
            return Err(self.misfit(say::rows(map.rows.len()), say::map_with_frame()));
        }
        let first_row = if map.rows.len() == self.rows { 1 } else { 0 };
        for (row, signs) in (first_row..).zip(&map.rows) {
            let is_inner = (1..=self.rows as i32).contains(&row);
            let most = if is_inner { self.columns + 2 } else { self.columns };
            if !(self.columns..=most).contains(&signs.len()) {
                return Err(self
                    .misfit(say::cells(signs.len()), say::map_with_frame())
                    .at(signs[0].mark.span));
            }
            let first_column = if signs.len() == self.columns { 1 } else { 0 };
            for (column, Sign { mark, .. }) in (first_column..).zip(signs) {
                self.in_frame(mark, (row, column))?;
            }
        }
        Ok(())
    }

    /// A label outside the grid, or a given inside it.
    fn in_frame(&mut self, mark: &Mark, spot @ (row, column): Spot) -> Result<()> {
        let inwards = if row < 1 {
            DOWN
        } else if row > self.rows as i32 {
            UP
        } else if column < 1 {
            RIGHT
        } else if column > self.columns as i32 {
            LEFT
        } else {
            return self.give(mark, spot);
        };
        if is_empty(mark) {
            return Ok(());
        }
        self.add(&mark.text, self.figure.ray(spot, inwards), mark.span, CluePlace::Marks(vec![mark.span]))
    }

    /// The grid with signs between its cells, and on lines between its rows.
    fn edges(&mut self, map: &Map) -> Result<()> {
        let mut row = 0;
        // The columns of text at which the cells of the last row stand.
        let mut above = Vec::new();
        for line in &map.rows {
            let signs: Vec<Sign> = line.iter().flat_map(Sign::apart).collect();
            let cells: Vec<usize> =
                signs.iter().filter(|sign| is_cell(sign)).map(|sign| sign.column).collect();
            if cells.is_empty() {
                self.signs_below(row, &above, &signs)?;
                continue;
            }
            if cells.len() != self.columns {
                return Err(self
                    .misfit(say::cells(cells.len()), say::map_with_signs())
                    .at(signs[0].mark.span));
            }
            row += 1;
            self.row_with_signs(row, &signs)?;
            above = cells;
        }
        if row as usize != self.rows {
            return Err(self.misfit(say::rows(row), say::map_with_signs()));
        }
        Ok(())
    }

    fn row_with_signs(&mut self, row: i32, signs: &[Sign]) -> Result<()> {
        let mut column = 0;
        for sign in signs {
            if is_cell(sign) {
                column += 1;
                self.give(&sign.mark, (row, column))?;
            } else {
                self.edge(&sign.mark, (row, column), RIGHT)?;
            }
        }
        Ok(())
    }

    /// Each sign belongs to the cell `above` that it is nearest to.
    fn signs_below(&mut self, row: i32, above: &[usize], signs: &[Sign]) -> Result<()> {
        for sign in signs {
            let nearest = (0..above.len()).min_by_key(|&at| above[at].abs_diff(sign.column));
            self.edge(&sign.mark, (row, nearest.map_or(0, |at| at as i32 + 1)), DOWN)?;
        }
        Ok(())
    }

    /// The clue between a cell and the one that is a `step` on.
    fn edge(&mut self, mark: &Mark, (row, column): Spot, step @ (down, right): Spot) -> Result<()> {
        let error = |cause| Error::new(cause).with_hint(say::map_with_signs()).at(mark.span);
        let ends = [(row, column), (row + down, column + right)].map(|spot| self.figure.cell_at(spot));
        let [Some(a), Some(b)] = ends else {
            return Err(error(say::sign_not_between_cells(quoted(&mark.text))));
        };
        let typed = mark.text.replace('∨', "v").replace('∧', "^").replace('○', "o").replace(['●', '·'], "*");
        let kinds = self.kinds.iter().filter(|kind| kind.required() == 0);
        let mut clues =
            kinds.flat_map(|kind| [vec![a, b], vec![b, a]].map(|cells| Clue::new(kind, cells, Vec::new())));
        let clue = clues.find(|clue| clue.symbol(step == RIGHT).eq_ignore_ascii_case(&typed));
        let clue = clue.ok_or_else(|| error(say::bad_label(quoted(&mark.text))))?;
        self.found.clues.push(Marked { clue, span: mark.span, place: CluePlace::Sign });
        Ok(())
    }

    fn give(&mut self, mark: &Mark, spot: Spot) -> Result<()> {
        if is_empty(mark) {
            return Ok(());
        }
        let (Meaning::Number(value), Some(cell)) = (mark.meaning(), self.figure.cell_at(spot)) else {
            let error = Error::new(say::bad_drawn_mark(quoted(&mark.text)));
            return Err(error.with_hint(say::blank_or_given()).at(mark.span));
        };
        self.found.givens.push((Given { cell, value }, mark.span));
        Ok(())
    }
}

fn is_empty(mark: &Mark) -> bool {
    matches!(mark.meaning(), Meaning::Blank | Meaning::Hole)
}

/// Whether it stands for a cell in a map of signs.
fn is_cell(sign: &Sign) -> bool {
    sign.mark.text.chars().all(|c| c.is_ascii_digit() || ".?_-□".contains(c))
}
