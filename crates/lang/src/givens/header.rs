//! The header of a table with one puzzle a row. If it names cells, it decides which column is which.

use super::Board;
use super::entries::Entries;
use super::form::{SEPARATORS, is_text, unwrap_value};
use super::heading::is_value;
use super::line::Line;
use crate::error::{Error, Result, quoted};
use crate::reading::characters::is_bar;
use crate::reading::guesses::cell_reference;
use crate::reading::lines::{self, Glyph};
use crate::reading::mark::Mark;
use loshu_messages::say;
use rustc_hash::FxHashMap;

pub struct Header {
    text: String,
    /// A space stands for any run of them.
    separator: char,
    /// The cell of each column; `None` if the columns are simply the cells in order.
    cells: Option<Vec<Option<usize>>>,
}

impl Header {
    /// The header that the line is, if it is one.
    pub fn read(line: &Line, entries: &mut Entries) -> Result<Option<Self>> {
        let (board, glyphs) = (&entries.board, line.glyphs());
        let is_used = |separator: &char| split(&glyphs, *separator).len() > 1;
        let separator = ['|'].into_iter().chain(SEPARATORS).find(is_used).unwrap_or(' ');
        let labels = split(&glyphs, separator);
        if labels.iter().any(is_value)
            || !labels.iter().any(|label| is_text(label) || label.text.starts_with('□'))
        {
            return Ok(None);
        }
        let cells = cells_named(&labels, board);
        let written = || labels.iter().zip(&cells).filter(|(label, _)| !label.text.is_empty());
        let named: Vec<usize> = cells.iter().flatten().copied().collect();
        let unknown = written().find(|(_, cell)| cell.is_none()).map(|(label, _)| label);
        let header = |cells| Some(Self { text: line.text.trim().to_owned(), separator, cells });
        let is_whole = written().count() >= board.cells.len().max(2) && separator != ' ';
        let is_in_order = written().enumerate().all(|(at, (_, cell))| cell.is_none_or(|cell| cell == at));
        // Over a board that is laid out in rows, labels name its columns, whatever its cells are called.
        let labels_columns =
            board.rows.len() > 1 && written().count() == board.width && (is_in_order || unknown.is_some());
        let is_title = unknown.is_some()
            && named.len() < board.cells.len()
            && (separator == ' ' || 2 * named.len() < written().count());
        if labels_columns || is_title || (is_in_order && written().count() == board.cells.len()) {
            if is_whole && unknown.is_some() {
                entries.note(line.number, say::text_skipped());
            }
            return Ok(header(None).filter(|_| is_whole));
        }
        let fault = |cause, label: &Mark| {
            let hint = say::name_each_column(quoted(&board.cells[named[0]].name));
            Err(line.fault(Error::new(cause).with_hint(hint), label.span))
        };
        let mut is_named = vec![false; board.cells.len()];
        if let Some((label, _)) =
            written().find(|(_, cell)| cell.is_some_and(|cell| std::mem::replace(&mut is_named[cell], true)))
        {
            return fault(say::repeated_column(quoted(&label.text)), label);
        }
        match unknown {
            Some(label) if is_named.contains(&false) => {
                return fault(say::unknown_column(quoted(&label.text)), label);
            }
            Some(label) => entries.note(line.number, say::column_skipped(quoted(&label.text))),
            None => {}
        }
        Ok(header(Some(cells.clone())))
    }

    pub fn names_cells(&self) -> bool {
        self.cells.is_some()
    }

    pub fn is_repeated_by(&self, line: &Line) -> bool {
        line.text.trim() == self.text
    }

    /// Whether a line of text has a value in one of the columns, and so is a row.
    pub fn has_value_in(&self, line: &Line) -> bool {
        let fields = split(&line.glyphs(), self.separator);
        self.separator != ' ' && fields.iter().any(is_value)
    }

    /// Reads a row under a header that [`names_cells`](Self::names_cells). A cell with no column is blank.
    pub fn read_row(&self, line: &Line, entries: &mut Entries) -> Result<()> {
        let (fields, cells) =
            (split(&line.glyphs(), self.separator), self.cells.as_deref().unwrap_or_default());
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
        marks.iter().try_for_each(|mark| entries.fill(line, mark))?;
        entries.complete();
        Ok(())
    }
}

/// The fields, without their quotes. A separator in quotes or brackets, as in `board[1, 2]`, parts nothing.
fn split(glyphs: &[Glyph], separator: char) -> Vec<Mark> {
    let (mut is_quoted, mut is_bracketed) = (false, false);
    let parts = |glyph: &Glyph| {
        is_quoted ^= glyph.plain == '"';
        is_bracketed = glyph.plain == '[' || (is_bracketed && glyph.plain != ']');
        !is_quoted && !is_bracketed && (glyph.plain == separator || (separator == '|' && is_bar(glyph.plain)))
    };
    let field = |glyphs: &[Glyph]| {
        let unquoted: Vec<_> = glyphs.iter().copied().filter(|glyph| glyph.plain != '"').collect();
        Mark::new(lines::trim(&unquoted))
    };
    glyphs.split(parts).map(field).filter(|field| separator != ' ' || !field.text.is_empty()).collect()
}

/// The cell that each label names. Spaces do not count, and nor does case where that leaves no doubt.
fn cells_named(labels: &[Mark], board: &Board) -> Vec<Option<usize>> {
    let tight = |name: &str| name.replace(' ', "");
    let mut known: FxHashMap<String, Option<usize>> = FxHashMap::default();
    for (at, cell) in board.cells.iter().enumerate() {
        known.entry(tight(&cell.name).to_lowercase()).and_modify(|it| *it = None).or_insert(Some(at));
    }
    known.extend(board.cells.iter().enumerate().map(|(at, cell)| (tight(&cell.name), Some(at))));
    let cell = |label: &Mark| {
        let name = tight(&label.text);
        let by_place = || {
            let (row, column) = cell_reference(&name)
                .filter(|_| name.starts_with(['r', 'R']) && name.contains(['c', 'C']))?;
            Some((*board.rows.get(row.checked_sub(1)?)?.get(column.checked_sub(1)?)?)?.index())
        };
        known.get(&name).or_else(|| known.get(&name.to_lowercase())).copied().flatten().or_else(by_place)
    };
    labels.iter().map(cell).collect()
}
