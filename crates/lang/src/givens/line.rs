//! One line of a file of givens, and the errors that point into it.

use super::Board;
use crate::Encoding;
use crate::encoding::DAMAGE;
use crate::error::{Error, quoted};
use crate::reading::lines::{self, Glyph};
use crate::reading::mark::{Mark, with_boxes};
use loshu_messages::say;
use loshu_model::Span;

/// These start with `#`, but are no comments.
const SPREADSHEET_FAULTS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

#[derive(Clone)]
pub struct Line {
    pub number: usize,
    pub text: String,
    /// What it was decoded from.
    pub encoding: Encoding,
}

impl Line {
    /// The line without its comment.
    pub fn glyphs(&self) -> Vec<Glyph> {
        if self.text.trim_start().starts_with("//") {
            return Vec::new();
        }
        let mut glyphs = lines::glyphs(&self.text, Span { start: 0, end: self.text.len() });
        if let Some(at) = glyphs.iter().position(|glyph| glyph.plain == '#') {
            let rest = &self.text[glyphs[at].span.start..];
            if !SPREADSHEET_FAULTS.iter().any(|fault| rest.starts_with(fault)) {
                glyphs.truncate(at);
                // A spreadsheet puts quotes round a comment that holds a comma.
                if glyphs.iter().all(|glyph| glyph.plain.is_whitespace() || glyph.plain == '"') {
                    glyphs.clear();
                }
            }
        }
        with_boxes(&glyphs)
    }

    /// The line without the spaces at its ends.
    pub fn extent(&self) -> Span {
        Span { start: self.text.len() - self.text.trim_start().len(), end: self.text.trim_end().len() }
    }

    /// The error for bytes that did not decode, if there are any outside its comment.
    pub fn damage(&self) -> Option<Error> {
        if !self.text.contains(DAMAGE) {
            return None;
        }
        let damage = self.glyphs().into_iter().find(|glyph| glyph.plain == DAMAGE)?;
        Some(self.encoding.undecodable(damage.span.start).locate(&self.text, self.number))
    }

    /// The error, placed in this line.
    pub fn fault(&self, error: Error, span: Span) -> Error {
        error.at(span).locate(&self.text, self.number)
    }

    pub fn bad_mark(&self, mark: &Mark) -> Error {
        let error = Error::new(say::bad_given(quoted(&mark.text))).with_hint(say::given_syntax());
        self.damage().unwrap_or_else(|| self.fault(error, mark.span))
    }

    /// The error for a board or a row, with one character a cell, that is too long or too short.
    pub fn wrong_character_count(&self, mark: &Mark, board: &Board) -> Error {
        let length = mark.length();
        let cause = if length.abs_diff(board.width) < length.abs_diff(board.cells.len()) {
            say::wrong_row_length(say::cells(length), board.width)
        } else {
            say::wrong_character_count(length, say::cells(board.cells.len()))
        };
        self.fault(Error::new(cause).with_hint(say::one_character_a_cell()), mark.span)
    }

    /// The error for text where only givens may stand.
    pub fn stray_text(&self) -> Error {
        let error = Error::new(say::text_among_givens()).with_hint(say::mark_cells_or_comment());
        self.damage().unwrap_or_else(|| self.fault(error, self.extent()))
    }
}
