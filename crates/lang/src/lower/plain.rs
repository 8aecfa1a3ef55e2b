//! The puzzle as it was understood, written in the plain language.

use super::Conventions;
use super::figure::Drawn;
use crate::reading::map::Map;
use crate::reading::mark::Meaning;
use crate::reading::token::spell;
use crate::reading::{Sentence, division};
use crate::syntax::{Statement, Step};
use crate::{Figure, Setting};
use loshu_messages::Language;
use loshu_model::{CellId, Given};
use std::collections::BTreeMap;
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Debug, Default)]
pub struct Plain {
    lines: Vec<String>,
    /// For a built-in figure: the lines of its statement and drawing, and each place's mark and cell.
    figure: Option<(Range<usize>, Vec<Vec<Slot>>)>,
}

type Slot = (String, Option<CellId>);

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
            let (first, lines) = (&statement.sentences[0], &mut plain.lines);
            match &statement.step {
                Step::Let(name, _)
                    if let Some(setting) = overrides.iter().rfind(|it| it.name == name.text) =>
                {
                    lines.push(setting.statement());
                }
                // An empty line keeps the rows apart from a division that follows.
                Step::Division => lines.extend(division::plain(first).into_iter().chain([String::new()])),
                Step::Function(_) => {
                    lines.push(spell(&first.tokens));
                    lines
                        .extend(statement.sentences[1..].iter().map(|it| format!("  {}", spell(&it.tokens))));
                }
                _ => lines.extend(nested(statement.sentences)),
            }
            lines.extend(first.map.iter().flat_map(Map::lines));
            if let Some(sketch) = first.drawing.as_ref().and_then(|it| it.sketch.as_ref()) {
                let shown = sketch.lines.iter().filter(|line| !line.is_empty());
                let margin = shown.map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
                lines.extend(
                    sketch
                        .lines
                        .iter()
                        .map(|it| it.get(margin..).map_or(String::new(), |it| format!("  {it}"))),
                );
            } else if let (Step::Figure(_), Some(figure)) = (&statement.step, figure) {
                let (start, slots) = (lines.len() - 1, slots(figure, drawn));
                lines.extend(drawn.iter().flat_map(|_| drawing(&slots)));
                plain.figure = Some((start..lines.len(), slots));
            }
        }
        plain.lines.extend(conventions.map(|it| format!("# {}", it.message().text(Language::English))));
        plain
    }

    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [line, "\n"]).collect()
    }

    /// The text with givens in the empty cells of its drawing, and the givens that have no place there.
    pub fn with_givens<'a>(&self, givens: &'a [Given]) -> (String, Vec<&'a Given>) {
        let (mut left, mut plain) =
            (givens.iter().map(|it| (it.cell, it)).collect::<BTreeMap<_, _>>(), self.clone());
        if let Some((place, mut slots)) = plain.figure.take().filter(|_| !givens.is_empty()) {
            for (mark, cell) in slots.iter_mut().flatten().filter(|slot| slot.0 == "?") {
                cell.and_then(|cell| left.remove(&cell)).inspect(|given| *mark = given.value.to_string());
            }
            let header = format!("{}:", self.lines[place.start].trim_end_matches(':'));
            plain.lines.splice(place, [header].into_iter().chain(drawing(&slots)));
        }
        (plain.text(), left.into_values().collect())
    }
}

fn slots(figure: &Figure, drawn: Option<&Drawn>) -> Vec<Vec<Slot>> {
    let slot = |row: usize, (column, cell): (usize, Option<CellId>)| {
        let mark =
            drawn.map(|drawn| &drawn.rows[row][column]).filter(|mark| mark.meaning() != Meaning::Blank);
        (mark.map_or("?".into(), |mark| mark.text.clone()), cell)
    };
    let row = |(row, cells): (usize, Vec<_>)| cells.into_iter().enumerate().map(|it| slot(row, it)).collect();
    figure.table().into_iter().enumerate().map(row).collect()
}

/// Each sentence, indented by two spaces for each `for` that it is under.
pub(super) fn nested(sentences: &[Sentence]) -> impl Iterator<Item = String> {
    let mut headers: Vec<usize> = Vec::new();
    sentences.iter().map(move |sentence| {
        headers.retain(|&indent| indent < sentence.indent);
        let line = "  ".repeat(headers.len()) + &spell(&sentence.tokens);
        headers.extend(sentence.ends_with_colon().then_some(sentence.indent));
        line
    })
}

/// The rows, centred on each other.
fn drawing(rows: &[Vec<Slot>]) -> Vec<String> {
    let text = |slot: &Slot| slot.0.clone();
    let width = rows.iter().flatten().map(|mark| text(mark).width()).max().unwrap_or(0).min(12);
    let longest = rows.iter().map(Vec::len).max().unwrap_or(0).min(40);
    let line = |row: &Vec<Slot>| {
        let cells =
            row.iter().map(text).map(|cell| " ".repeat(1 + width.saturating_sub(cell.width())) + &cell);
        " ".repeat(1 + longest.saturating_sub(row.len()) * (width + 1) / 2) + &cells.collect::<String>()
    };
    rows.iter().map(line).collect()
}
