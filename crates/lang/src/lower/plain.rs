//! The puzzle as it was understood, written in the plain language.

use super::Conventions;
use super::figure::Drawn;
use crate::reading::mark::Meaning;
use crate::reading::sketch::Sketch;
use crate::reading::token::spell;
use crate::reading::{Sentence, division, title_statement};
use crate::syntax::{Statement, Step};
use crate::{Figure, Setting};
use loshu_messages::Language;
use loshu_model::{CellId, Int};
use std::collections::BTreeMap;
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

/// Wider marks and longer rows than these are not lined up, so that one of them cannot swell the whole drawing.
const WIDEST_MARK: usize = 12;
const LONGEST_ROW: usize = 40;

#[derive(Clone, Debug, Default)]
pub struct Plain {
    /// Comment lines that stand before the rest, each with its line end.
    pub comment: String,
    lines: Vec<String>,
    /// Present for a built-in figure.
    figure: Option<PlainFigure>,
}

#[derive(Clone, Debug)]
struct PlainFigure {
    /// The lines of its statement and its drawing.
    lines: Range<usize>,
    slots: Vec<Vec<Slot>>,
}

/// One place of a drawing.
#[derive(Clone, Debug)]
pub struct Slot {
    mark: String,
    /// `None` for a hole.
    cell: Option<CellId>,
}

impl Plain {
    pub(super) fn new(
        statements: &[Statement],
        figure: Option<&Figure>,
        drawn: Option<&Drawn>,
        overrides: &[Setting],
        conventions: Option<&Conventions>,
    ) -> Self {
        let mut plain = Self::default();
        for statement in statements {
            let first = &statement.sentences[0];
            plain.lines.extend(statement_lines(statement, overrides));
            if let Some(map) = &first.map {
                plain.lines.extend(map.lines());
            }
            if let Some(sketch) = first.drawing.as_ref().and_then(|drawing| drawing.sketch.as_ref()) {
                plain.lines.extend(sketch_lines(sketch));
            } else if let (Step::Figure(_), Some(figure)) = (&statement.step, figure) {
                plain.add_figure(figure, drawn);
            }
        }
        if let Some(conventions) = conventions {
            plain.lines.push(format!("# {}", conventions.message().text(Language::English)));
        }
        plain
    }

    /// The last line is the figure's statement.
    fn add_figure(&mut self, figure: &Figure, drawn: Option<&Drawn>) {
        let start = self.lines.len() - 1;
        let slots = slots(figure, drawn);
        if drawn.is_some() {
            self.lines.extend(drawing(&slots));
        }
        self.figure = Some(PlainFigure { lines: start..self.lines.len(), slots });
    }

    pub fn text(&self) -> String {
        self.comment.clone() + &self.lines.iter().flat_map(|line| [line, "\n"]).collect::<String>()
    }

    /// The text with givens in the empty cells of its drawing. Those that have no place there stay in `givens`.
    pub fn with_givens(&self, givens: &mut BTreeMap<CellId, Int>) -> String {
        let mut plain = self.clone();
        if let Some(mut figure) = plain.figure.take().filter(|_| !givens.is_empty()) {
            fill(&mut figure.slots, givens);
            let header = format!("{}:", self.lines[figure.lines.start].trim_end_matches(':'));
            plain.lines.splice(figure.lines, [header].into_iter().chain(drawing(&figure.slots)));
        }
        plain.text()
    }
}

/// A statement's own lines, without any drawing or map.
fn statement_lines(statement: &Statement, overrides: &[Setting]) -> Vec<String> {
    let first = &statement.sentences[0];
    match &statement.step {
        Step::Let(name, _) if let Some(setting) = Setting::last_for(&name.text, overrides) => {
            vec![setting.statement()]
        }
        Step::Title(title) => vec![title_statement(title)],
        // An empty line keeps the rows apart from a division that follows.
        Step::Division => division::plain(first).into_iter().chain([String::new()]).collect(),
        Step::Function(_) => {
            let rest =
                statement.sentences[1..].iter().map(|sentence| format!("  {}", spell(&sentence.tokens)));
            [spell(&first.tokens)].into_iter().chain(rest).collect()
        }
        _ => nested(statement.sentences),
    }
}

/// Each sentence, indented by two spaces for each `for` that it is under.
pub(super) fn nested(sentences: &[Sentence]) -> Vec<String> {
    let mut lines = Vec::new();
    // The indentation of each `for` that is open.
    let mut headers: Vec<usize> = Vec::new();
    for sentence in sentences {
        headers.retain(|&indent| indent < sentence.indent);
        lines.push("  ".repeat(headers.len()) + &spell(&sentence.tokens));
        if sentence.ends_with_colon() {
            headers.push(sentence.indent);
        }
    }
    lines
}

fn sketch_lines(sketch: &Sketch) -> Vec<String> {
    let shown = sketch.lines.iter().filter(|line| !line.is_empty());
    let margin = shown.map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
    let indented = |line: &String| line.get(margin..).map_or(String::new(), |drawn| format!("  {drawn}"));
    sketch.lines.iter().map(indented).collect()
}

/// The places of a built-in figure, row by row, with what is drawn in each.
pub fn slots(figure: &Figure, drawn: Option<&Drawn>) -> Vec<Vec<Slot>> {
    let mut slots = Vec::new();
    for (row, cells) in figure.table().into_iter().enumerate() {
        let slot = |(column, cell): (usize, Option<CellId>)| {
            let mark =
                drawn.map(|drawn| &drawn.rows[row][column]).filter(|mark| mark.meaning() != Meaning::Blank);
            Slot { mark: mark.map_or("?".into(), |mark| mark.text.clone()), cell }
        };
        slots.push(cells.into_iter().enumerate().map(slot).collect());
    }
    slots
}

/// Moves givens into the slots that are empty.
pub fn fill(slots: &mut [Vec<Slot>], givens: &mut BTreeMap<CellId, Int>) {
    for slot in slots.iter_mut().flatten().filter(|slot| slot.mark == "?") {
        if let Some(value) = slot.cell.and_then(|cell| givens.remove(&cell)) {
            slot.mark = value.to_string();
        }
    }
}

/// The rows, centred on each other.
pub fn drawing(rows: &[Vec<Slot>]) -> Vec<String> {
    let width = rows.iter().flatten().map(|slot| slot.mark.width()).max().unwrap_or(0).min(WIDEST_MARK);
    let longest = rows.iter().map(Vec::len).max().unwrap_or(0).min(LONGEST_ROW);
    let mut lines = Vec::new();
    for row in rows {
        let mut line = " ".repeat(1 + longest.saturating_sub(row.len()) * (width + 1) / 2);
        for slot in row {
            line += &" ".repeat(1 + width.saturating_sub(slot.mark.width()));
            line += &slot.mark;
        }
        lines.push(line);
    }
    lines
}
