//! What one line of givens is, and the marks in it.

use super::Board;
use super::heading::{damage_may_hide_data, holds_data, is_heading};
use super::line::Line;
use crate::encoding::DAMAGE;
use crate::reading::boxed::compartments;
use crate::reading::characters::{is_bar, is_stroke};
use crate::reading::drawing::is_border;
use crate::reading::lines::{self, Glyph, extent};
use crate::reading::mark::{Mark, Meaning};

pub const SEPARATORS: [char; 3] = ['\t', ';', ','];

pub enum Form {
    /// An empty line, or a comment.
    Nothing,
    Border,
    /// Text. If it also looks like a row, this is the mark that would be at fault.
    Heading(Option<Mark>),
    /// A row of data, with this word in it.
    Spoilt(Mark),
    /// Marks with spaces between.
    Marks(Vec<Mark>),
    /// Part of a nested list.
    List(Vec<Mark>),
    /// A row of a table, where a place may be empty.
    Fields(Fields),
}

pub struct Fields {
    pub marks: Vec<Mark>,
    /// Whether they are drawn boxes, and not a spreadsheet's cells.
    pub is_boxed: bool,
}

impl Form {
    /// The marks of a row; none for any other line.
    pub fn marks(&self) -> &[Mark] {
        match self {
            Self::Marks(marks) | Self::Fields(Fields { marks, .. }) => marks,
            _ => &[],
        }
    }

    pub fn holds_givens(&self) -> bool {
        match self {
            Self::Fields(fields) => fields.marks.iter().any(|mark| !mark.text.is_empty()),
            other => matches!(other, Self::Marks(_) | Self::List(_)),
        }
    }
}

pub fn of(line: &Line, board: &Board) -> Form {
    // Tabs at either end set off empty fields.
    let untrimmed = line.glyphs();
    let glyphs = lines::trim(&untrimmed);
    if (glyphs.is_empty() && !has(&untrimmed, '\t')) || lines::is_fence(glyphs) {
        return Form::Nothing;
    }
    if is_drawn_line(glyphs, board) {
        return Form::Border;
    }
    if has(glyphs, DAMAGE) {
        return damaged(glyphs, board);
    }
    if let Some(list) = list(glyphs) {
        let marks = list_marks(list, board);
        let is_text = is_heading(&marks, board) && !holds_data(&marks, &[], board);
        return if is_text { Form::Heading(None) } else { Form::List(marks) };
    }
    // Some programs draw a sudoku's bars as `!`.
    let has_words = glyphs.iter().any(|glyph| glyph.plain.is_alphabetic());
    let marks: Vec<Mark> = Mark::split(glyphs, |c| parts_marks(c) || (c == '!' && !has_words))
        .into_iter()
        .map(unwrap_value)
        .collect();
    if is_heading(&marks, board) { text(marks, &untrimmed, board) } else { row(marks, &untrimmed, board) }
}

fn has(glyphs: &[Glyph], c: char) -> bool {
    glyphs.iter().any(|glyph| glyph.plain == c)
}

fn parts_marks(c: char) -> bool {
    is_bar(c) || matches!(c, ',' | ';' | '"')
}

/// Whether it is a border or the edge of a frame, whatever its corners and joints are drawn with.
fn is_drawn_line(glyphs: &[Glyph], board: &Board) -> bool {
    // Dashes in a row of their own, as in `- - -`, are holes or a border: no cell either way.
    let is_dashes = !glyphs.is_empty() && glyphs.iter().all(|glyph| matches!(glyph.plain, '-' | ' '));
    let is_level = |glyph: &Glyph| is_stroke(glyph.plain) && !is_bar(glyph.plain);
    let is_joint = |glyph: &Glyph| is_bar(glyph.plain) || "*.:!\"`/\\oO ".contains(glyph.plain);
    // On a board with holes, `..--` is a row.
    let is_frame = !board.has_holes()
        && glyphs.iter().all(|glyph| is_level(glyph) || is_joint(glyph))
        && 2 * glyphs.iter().filter(|glyph| is_level(glyph)).count() > glyphs.len();
    is_border(glyphs) || is_dashes || is_frame
}

/// A line with bytes that did not decode.
fn damaged(glyphs: &[Glyph], board: &Board) -> Form {
    let marks = Mark::split(glyphs, |c| parts_marks(c) || matches!(c, '[' | ']'));
    let is_data = damage_may_hide_data(&marks, board);
    let damaged = marks.into_iter().find(|mark| mark.text.contains(DAMAGE)).expect("damage parts no marks");
    if is_data { Form::Spoilt(damaged) } else { Form::Heading(Some(damaged)) }
}

/// A line that is mostly words.
fn text(marks: Vec<Mark>, untrimmed: &[Glyph], board: &Board) -> Form {
    let word = marks.iter().find(|mark| is_text(mark)).cloned();
    let separator = SEPARATORS.into_iter().find(|&separator| has(lines::trim(untrimmed), separator));
    let fields = separator.map(|separator| fields(untrimmed, separator)).unwrap_or_default();
    if holds_data(&marks, &fields, board)
        && let Some(word) = word
    {
        return Form::Spoilt(word);
    }
    let is_row =
        marks.len() <= board.width + 1 && SEPARATORS.iter().any(|&separator| has(untrimmed, separator));
    let is_title = marks.iter().all(is_text) && untrimmed[0].plain.is_alphabetic();
    Form::Heading(if is_row && !is_title { word } else { None })
}

/// A line of values and blanks.
fn row(marks: Vec<Mark>, untrimmed: &[Glyph], board: &Board) -> Form {
    let glyphs = lines::trim(untrimmed);
    let fields = match compartments(glyphs).filter(|boxes| !boxes.is_empty()) {
        Some(marks) => Some(Fields { marks, is_boxed: true }),
        None => spreadsheet_row(untrimmed).map(|marks| Fields { marks, is_boxed: false }),
    };
    if let Some(fields) = fields {
        // Long marks in too few fields are cells written without spaces, as between a sudoku's bars.
        let are_long = !marks.is_empty() && marks.iter().all(|mark| mark.length() > board.longest_value);
        return if are_long && fields.marks.len() < board.width {
            Form::Marks(marks)
        } else {
            Form::Fields(fields)
        };
    }
    // `""` is how a spreadsheet of one column saves an empty row.
    if glyphs.iter().all(|glyph| glyph.plain == '"') {
        let empty = Mark { text: String::new(), span: extent(glyphs) };
        return Form::Fields(Fields { marks: vec![empty], is_boxed: false });
    }
    Form::Marks(marks)
}

/// The fields, if one separator alone sets them apart.
fn spreadsheet_row(glyphs: &[Glyph]) -> Option<Vec<Mark>> {
    let are_single = |fields: &Vec<Mark>| {
        // A few commas in the fields are decimal commas; many are the true separators.
        let commas = fields.iter().map(|field| field.text.matches(',').count()).sum::<usize>();
        let are_decimals =
            fields.iter().all(|field| field.text.is_empty() || field.without_zero_decimals().is_some());
        fields.iter().all(|field| !field.text.contains([' ', ';']))
            && (2 * commas < fields.len() || are_decimals)
    };
    let used = SEPARATORS.into_iter().filter(|&separator| has(glyphs, separator));
    used.map(|separator| fields(glyphs, separator)).find(are_single)
}

/// The fields between separators, without their quotes.
fn fields(glyphs: &[Glyph], separator: char) -> Vec<Mark> {
    let mut fields = Vec::new();
    let mut start = 0;
    for field in glyphs.split(|glyph| glyph.plain == separator) {
        let inside = unquoted(field);
        if inside.is_empty() {
            let span = glyphs.get(start).or(glyphs.last()).map(|glyph| glyph.span).unwrap_or_default();
            fields.push(Mark { text: String::new(), span });
        } else {
            fields.push(unwrap_value(Mark::new(inside)));
        }
        start += field.len() + 1;
    }
    fields
}

fn unquoted(field: &[Glyph]) -> &[Glyph] {
    let mut inside = lines::trim(field);
    loop {
        inside = match inside {
            [first, middle @ .., last] if first.plain == '"' && last.plain == '"' => lines::trim(middle),
            [first, rest @ ..] if first.plain == '"' => lines::trim(rest),
            _ => return inside,
        };
    }
}

/// The part of the line that belongs to a nested list, without a prefix such as `grid =`.
fn list(glyphs: &[Glyph]) -> Option<&[Glyph]> {
    let at = glyphs.iter().position(|glyph| "[]{}".contains(glyph.plain))?;
    let before = lines::trim(&glyphs[..at]);
    if "]}".contains(glyphs[at].plain) || !before.iter().any(|glyph| glyph.plain.is_alphabetic()) {
        return Some(glyphs);
    }
    if "=(:".contains(before.last()?.plain) { Some(&glyphs[at..]) } else { None }
}

fn list_marks(glyphs: &[Glyph], board: &Board) -> Vec<Mark> {
    let mut marks = Vec::new();
    for item in glyphs.split(|glyph| "[]{}(),;".contains(glyph.plain)) {
        let written = Mark::split(item, |c| c == '"');
        let is_empty_string = written.is_empty() && !lines::trim(item).is_empty();
        if is_empty_string {
            marks.push(Mark { text: String::new(), span: extent(item) });
        }
        marks.extend(written.into_iter().map(unwrap_value));
    }
    let is_row = |mark: &Mark| {
        let length = mark.length();
        length > board.longest_value && board.is_whole_part(length) && mark.without_zero_decimals().is_none()
    };
    let are_strings = has(glyphs, '"') && marks.iter().all(is_row);
    if are_strings { marks.iter().flat_map(Mark::characters).collect() } else { marks }
}

/// Undoes what programs write for a blank.
pub fn unwrap_value(mut mark: Mark) -> Mark {
    if ["none", "null", "nan", "nil", "na", "n/a"].iter().any(|blank| mark.text.eq_ignore_ascii_case(blank)) {
        mark.text = "?".into();
    }
    mark
}

pub fn is_text(mark: &Mark) -> bool {
    matches!(mark.meaning(), Meaning::Name | Meaning::Unknown) && mark.text.contains(char::is_alphabetic)
}
