//! What one line of givens is, and the marks in it.

use super::Board;
use super::heading::{damage_may_hide_data, holds_data, is_heading};
use super::line::Line;
use crate::encoding::DAMAGE;
use crate::reading::boxed::compartments;
use crate::reading::characters::is_bar;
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

pub fn of(line: &Line, board: &Board) -> Form {
    let untrimmed = line.glyphs();
    let glyphs = lines::trim(&untrimmed);
    let is_empty = glyphs.is_empty() && untrimmed.iter().all(|glyph| glyph.plain != '\t');
    if is_empty || lines::is_fence(glyphs) {
        return Form::Nothing;
    }
    // Dashes in a row of their own, as in `- - -`, are holes or a border: no cell either way.
    if is_border(glyphs)
        || (!glyphs.is_empty() && glyphs.iter().all(|glyph| matches!(glyph.plain, '-' | ' ')))
    {
        return Form::Border;
    }
    if glyphs.iter().any(|glyph| glyph.plain == DAMAGE) {
        let marks = Mark::split(glyphs, |c| is_bar(c) || ",;\"[]".contains(c));
        let is_data = damage_may_hide_data(&marks, board);
        let damaged =
            marks.into_iter().find(|mark| mark.text.contains(DAMAGE)).expect("damage is no separator");
        return if is_data { Form::Spoilt(damaged) } else { Form::Heading(Some(damaged)) };
    }
    if let Some(list) = list(glyphs) {
        let marks = list_marks(list, board);
        return if is_heading(&marks, board) && !holds_data(&marks, &[], board) {
            Form::Heading(None)
        } else {
            Form::List(marks)
        };
    }
    let marks = Mark::split(glyphs, |c| is_bar(c) || matches!(c, ',' | ';' | '"'));
    let marks: Vec<Mark> = marks.into_iter().map(unwrap_value).collect();
    if is_heading(&marks, board) {
        let separator =
            SEPARATORS.into_iter().find(|&separator| glyphs.iter().any(|glyph| glyph.plain == separator));
        let fields = separator.map(|separator| fields(&untrimmed, separator)).unwrap_or_default();
        if let Some(word) =
            marks.iter().find(|mark| is_text(mark)).filter(|_| holds_data(&marks, &fields, board))
        {
            return Form::Spoilt(word.clone());
        }
        let is_row =
            marks.len() <= board.width + 1 && untrimmed.iter().any(|glyph| SEPARATORS.contains(&glyph.plain));
        let is_title = marks.iter().all(is_text) && untrimmed[0].plain.is_alphabetic();
        return Form::Heading(marks.into_iter().find(is_text).filter(|_| is_row && !is_title));
    }
    let is_long = |mark: &Mark| mark.text.chars().count() > board.longest_value;
    let fields = match compartments(glyphs).filter(|boxes| !boxes.is_empty()) {
        Some(marks) => Some(Fields { marks, is_boxed: true }),
        None => spreadsheet_row(&untrimmed).map(|marks| Fields { marks, is_boxed: false }),
    };
    // Long marks in too few fields are cells written without spaces, as between a sudoku's bars.
    let are_runs =
        |fields: &Fields| fields.marks.len() < board.width && !marks.is_empty() && marks.iter().all(is_long);
    match fields {
        Some(fields) if !are_runs(&fields) => Form::Fields(fields),
        // `""` is how a spreadsheet of one column saves an empty row.
        None if marks.is_empty() && glyphs.iter().all(|glyph| glyph.plain == '"') => Form::Fields(Fields {
            marks: vec![Mark { text: String::new(), span: extent(glyphs) }],
            is_boxed: false,
        }),
        _ => Form::Marks(marks),
    }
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
    let used =
        SEPARATORS.into_iter().filter(|&separator| glyphs.iter().any(|glyph| glyph.plain == separator));
    used.map(|separator| fields(glyphs, separator)).find(are_single)
}

/// The fields between separators, without their quotes.
fn fields(glyphs: &[Glyph], separator: char) -> Vec<Mark> {
    let mut place = 0;
    let field = |glyphs_of_field: &[Glyph]| {
        let span = glyphs.get(place).or(glyphs.last()).map(|glyph| glyph.span).unwrap_or_default();
        place += glyphs_of_field.len() + 1;
        let mut inside = lines::trim(glyphs_of_field);
        while let [first, rest @ ..] = inside
            && first.plain == '"'
        {
            inside = lines::trim(
                rest.split_last().filter(|(last, _)| last.plain == '"').map_or(rest, |(_, rest)| rest),
            );
        }
        if inside.is_empty() { Mark { text: String::new(), span } } else { unwrap_value(Mark::new(inside)) }
    };
    glyphs.split(|glyph| glyph.plain == separator).map(field).collect()
}

/// The part of the line that belongs to a nested list, without a prefix such as `grid =`.
fn list(glyphs: &[Glyph]) -> Option<&[Glyph]> {
    let at = glyphs.iter().position(|glyph| "[]{}".contains(glyph.plain))?;
    let before = lines::trim(&glyphs[..at]);
    if "]}".contains(glyphs[at].plain) || !before.iter().any(|glyph| glyph.plain.is_alphabetic()) {
        return Some(glyphs);
    }
    "=(:".contains(before.last()?.plain).then(|| &glyphs[at..])
}

fn list_marks(glyphs: &[Glyph], board: &Board) -> Vec<Mark> {
    let pieces = glyphs.split(|glyph| "[]{}(),;".contains(glyph.plain));
    let marks = |piece: &[Glyph]| match Mark::split(piece, |c| c == '"') {
        none if none.is_empty() && !lines::trim(piece).is_empty() => {
            vec![Mark { text: String::new(), span: extent(piece) }]
        }
        marks => marks,
    };
    let marks: Vec<_> = pieces.flat_map(marks).map(unwrap_value).collect();
    let is_row = |mark: &Mark| {
        let length = mark.text.chars().count();
        length > board.longest_value && board.is_whole_part(length) && mark.without_zero_decimals().is_none()
    };
    let are_strings = glyphs.iter().any(|glyph| glyph.plain == '"') && marks.iter().all(is_row);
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
