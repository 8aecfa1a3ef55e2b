//! The header of a table with one puzzle a row. If it names cells, it decides which column is which.

use super::entries::Entries;
use super::form::{SEPARATORS, is_text, unwrap_value};
use super::heading::is_value;
use super::line::Line;
use super::{Board, labels};
use crate::error::{Error, Result, quoted};
use crate::reading::characters::is_bar;
use crate::reading::guesses::cell_reference;
use crate::reading::lines::{self, Glyph};
use crate::reading::mark::Mark;
use loshu_messages::say;
use rustc_hash::{FxHashMap, FxHashSet};

/// The fields of a line that holds words and no value.
pub struct Labels {
    /// A space stands for any run of them.
    separator: char,
    fields: Vec<Mark>,
}

impl Labels {
    pub fn of(line: &Line) -> Option<Self> {
        let glyphs = line.glyphs();
        let is_used = |separator: &char| split(&glyphs, *separator).len() > 1;
        let separator = ['|'].into_iter().chain(SEPARATORS).find(is_used).unwrap_or(' ');
        let fields = split(&glyphs, separator);
        let has_name = fields.iter().any(|field| is_text(field) || field.text.starts_with('□'));
        if has_name && !fields.iter().any(is_value) { Some(Self { separator, fields }) } else { None }
    }

    /// How many columns of a table they stand over; `None` if they are only the words of a title.
    pub fn columns(&self) -> Option<usize> {
        Some(self.written().count()).filter(|&count| count > 1 && self.separator != ' ')
    }

    fn written(&self) -> impl Iterator<Item = &Mark> {
        self.fields.iter().filter(|field| !field.text.is_empty())
    }
}

#[derive(Clone)]
pub struct Header {
    text: String,
    separator: char,
    /// The cell of each column; `None` if the columns are simply the cells in order.
    cells: Option<Vec<Option<usize>>>,
}

/// A label that is not empty, with the cell that it names.
struct Column<'a> {
    label: &'a Mark,
    cell: Option<usize>,
}

impl Header {
    /// The header that the line is; `None` if it is a title, or only labels a board's columns.
    pub fn read(line: &Line, labels: &Labels, entries: &mut Entries) -> Result<Option<Self>> {
        let board = entries.board.clone();
        let cells = cells_named(&labels.fields, &board);
        let columns: Vec<Column> = (labels.fields.iter().zip(&cells))
            .filter(|(label, _)| !label.text.is_empty())
            .map(|(label, &cell)| Column { label, cell })
            .collect();
        let unknown = columns.iter().find(|column| column.cell.is_none());
        let header = |cells| Self { text: line.text.trim().to_owned(), separator: labels.separator, cells };

        if go_by_name(&columns, labels.separator, &board) {
            check_names(&columns, line, &board)?;
            if let Some(column) = unknown {
                entries.note(line.number, say::column_skipped(quoted(&column.label.text)));
            }
            return Ok(Some(header(Some(cells))));
        }

        if board.is_whole_part(columns.len())
            && labels::are_shuffled(columns.iter().map(|it| &it.label.text[..]))
        {
            let error = Error::new(say::columns_out_of_order()).with_hint(say::order_or_name_columns());
            return Err(line.fault(error, line.extent()));
        }
        if labels.columns().is_none_or(|count| count < board.cells.len()) {
            return Ok(None);
        }
        if unknown.is_some() {
            entries.note(line.number, say::text_skipped());
        }
        Ok(Some(header(None)))
    }

    pub fn names_cells(&self) -> bool {
        self.cells.is_some()
    }

    pub fn is_repeated_by(&self, line: &Line) -> bool {
        line.text.trim() == self.text
    }

    /// Whether a line of text has a value in one of the columns, and so is a row.
    pub fn has_value_in(&self, line: &Line) -> bool {
        self.separator != ' ' && split(&line.glyphs(), self.separator).iter().any(is_value)
    }

    /// Reads a row under a header that [`names_cells`](Self::names_cells). A cell with no column is blank.
    pub fn read_row(&self, line: &Line, entries: &mut Entries) -> Result<()> {
        let fields = split(&line.glyphs(), self.separator);
        let cells = self.cells.as_deref().unwrap_or_default();
        let Some(last) = fields.iter().rposition(|field| !field.text.is_empty()) else {
            entries.note(line.number, say::empty_rows_skipped());
            return Ok(());
        };
        let is_short = fields.len() < cells.len();
        if last >= cells.len() || (is_short && self.separator == ' ') {
            let error = Error::new(say::row_does_not_fit_header(say::places(fields.len()), cells.len()));
            return Err(line.fault(error.with_hint(say::one_place_a_cell()), line.extent()));
        }
        if is_short {
            entries.note(line.number, say::short_row_padded());
        }

        let mut marks = vec![Mark { text: String::new(), span: line.extent() }; entries.board.cells.len()];
        for (field, cell) in fields.into_iter().zip(cells) {
            if let Some(cell) = *cell {
                marks[cell] = unwrap_value(field);
            }
        }
        for mark in &marks {
            entries.fill(line, mark)?;
        }
        entries.complete();
        Ok(())
    }
}

/// Whether the labels are meant to say which cell each column is.
fn go_by_name(columns: &[Column], separator: char, board: &Board) -> bool {
    let named = columns.iter().filter(|column| column.cell.is_some()).count();
    let has_unknown = named < columns.len();
    let is_in_order =
        columns.iter().enumerate().all(|(at, column)| column.cell.is_none_or(|cell| cell == at));

    // Over a board that is laid out in rows, labels name its columns, whatever its cells are called.
    if board.rows.len() > 1 && columns.len() == board.width && (is_in_order || has_unknown) {
        return false;
    }
    // With a column for each cell, reading by position would go against even one name that is out of its place.
    if columns.len() == board.cells.len() && (is_in_order || separator != ' ') {
        return !is_in_order;
    }
    let is_title =
        has_unknown && named < board.cells.len() && (separator == ' ' || 2 * named < columns.len());
    !is_title
}

/// No cell may have two columns, and a column may name none only if every cell has one.
fn check_names(columns: &[Column], line: &Line, board: &Board) -> Result<()> {
    let fault = |cause, column: &Column| {
        let example = columns.iter().find_map(|column| column.cell).unwrap_or(0);
        let hint = say::name_each_column(quoted(&board.cells[example].name));
        Err(line.fault(Error::new(cause).with_hint(hint), column.label.span))
    };
    let mut named = FxHashSet::default();
    for column in columns {
        let Some(cell) = column.cell else { continue };
        if named.contains(&cell) {
            return fault(say::repeated_column(quoted(&column.label.text)), column);
        }
        named.insert(cell);
    }
    match columns.iter().find(|column| column.cell.is_none()) {
        Some(column) if named.len() < board.cells.len() => {
            fault(say::unknown_column(quoted(&column.label.text)), column)
        }
        _ => Ok(()),
    }
}

/// The fields, without their quotes. A separator in quotes or brackets, as in `board[1, 2]`, parts nothing.
fn split(glyphs: &[Glyph], separator: char) -> Vec<Mark> {
    let mut fields = Vec::new();
    let mut field = Vec::new();
    let mut is_quoted = false;
    let mut is_bracketed = false;
    for &glyph in glyphs {
        match glyph.plain {
            '"' => is_quoted = !is_quoted,
            '[' => is_bracketed = true,
            ']' => is_bracketed = false,
            _ => {}
        }
        let is_separator = glyph.plain == separator || (separator == '|' && is_bar(glyph.plain));
        if is_separator && !is_quoted && !is_bracketed {
            fields.push(Mark::new(lines::trim(&field)));
            field.clear();
        } else if glyph.plain != '"' {
            field.push(glyph);
        }
    }
    fields.push(Mark::new(lines::trim(&field)));
    if separator == ' ' {
        fields.retain(|field| !field.text.is_empty());
    }
    fields
}

/// The cell that each label names. Spaces do not count, and nor does case where that leaves no doubt.
fn cells_named(labels: &[Mark], board: &Board) -> Vec<Option<usize>> {
    let tight = |name: &str| name.replace(' ', "");
    let mut known: FxHashMap<String, Option<usize>> = FxHashMap::default();
    for (at, cell) in board.cells.iter().enumerate() {
        known.entry(tight(&cell.name).to_lowercase()).and_modify(|cell| *cell = None).or_insert(Some(at));
    }
    for (at, cell) in board.cells.iter().enumerate() {
        known.insert(tight(&cell.name), Some(at));
    }
    let cell = |label: &Mark| {
        let name = tight(&label.text);
        let by_name = known.get(&name).or_else(|| known.get(&name.to_lowercase())).copied().flatten();
        by_name.or_else(|| cell_at(&name, board))
    };
    labels.iter().map(cell).collect()
}

/// The cell at a place such as `R1C2`.
fn cell_at(name: &str, board: &Board) -> Option<usize> {
    if !name.starts_with(['r', 'R']) || !name.contains(['c', 'C']) {
        return None;
    }
    let (row, column) = cell_reference(name)?;
    let place = board.rows.get(row.checked_sub(1)?)?.get(column.checked_sub(1)?)?;
    place.map(|cell| cell.index())
}
