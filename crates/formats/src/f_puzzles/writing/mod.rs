//! Writes a puzzle as a link for SudokuPad: each rule under its key if it has one, and always in words.

mod clues;
mod houses;
mod shapes;

use super::{Json, link, own_text};
use crate::square::KINDS;
use loshu_draw::Posed;
use loshu_draw::answers::exact_json_number;
use loshu_draw::worksheet::Words;
use loshu_lang::{Clue, ClueShape, Error, Figure, Puzzle, Style, compile};
use loshu_messages::{Language, Message, say};
use loshu_model::{CellId, Domain, Int};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// The largest grid that f-puzzles has.
const LARGEST_SIDE: usize = 16;

/// The JSON as it grows.
struct Draft<'a> {
    puzzle: &'a Puzzle,
    figure: &'a Figure,
    side: usize,
    language: Language,
    json: Json,
    /// The entries of `grid`, in cell order.
    cells: Vec<Value>,
    sentences: Vec<String>,
    /// The names of its kinds of clue that are defined as an imported puzzle has them.
    known_kinds: BTreeSet<&'a str>,
    /// The words for each kind that `says` nothing.
    kinds_in_words: BTreeMap<String, String>,
    /// For each hole that has any, the labels of the clues down from it and across.
    hole_labels: BTreeMap<(i32, i32), [String; 2]>,
    /// Whether the keys say all that has been written so far.
    is_exact: bool,
}

/// `solution` has a value for each cell.
pub fn write(posed: Posed, solution: Option<&[Int]>, language: Language) -> Result<String, Error> {
    let puzzle = posed.puzzle;
    let mut draft = Draft::new(puzzle, language)?;
    for given in posed.givens() {
        let cell = &mut draft.cells[given.cell.index()];
        draft.is_exact &= cell["value"].is_null();
        cell["value"] = exact_json_number(&given.value);
        cell["given"] = true.into();
    }

    // Nothing is drawn under the grid, so equations need words like any other rule.
    let mut rest = puzzle.clone();
    rest.equations.clear();
    rest.model.rules = draft.add_houses();
    let words = Words::of(Posed { puzzle: &rest, added: posed.added }, language);
    draft.sentences.splice(..0, words.sentences);
    for clue in words.evident {
        draft.add_clue(clue, clue.kind.style == Style::Dashes);
    }
    for clue in words.doubtful {
        draft.add_clue(clue, true);
    }
    draft.label_holes();

    let Draft { figure, side, mut json, cells, sentences, is_exact, .. } = draft;
    let table = figure.table();
    let entry = |place: &Option<CellId>| match place {
        Some(cell) => cells[cell.index()].clone(),
        None => json!({ "c": shapes::HOLE, "region": null }),
    };
    json.insert("size".into(), side.into());
    json.insert("grid".into(), table.iter().map(|row| row.iter().map(entry).collect::<Value>()).collect());
    json.insert("ruleset".into(), sentences.join("\n").into());
    if let Some(title) = &puzzle.title {
        json.insert("title".into(), title.as_str().into());
    }
    if let Some(values) = solution {
        let value = |place: &Option<CellId>| {
            place.map_or(".".into(), |cell| exact_json_number(&values[cell.index()]))
        };
        json.insert("solution".into(), table.iter().flatten().map(value).collect());
    }
    if !is_exact {
        own_text::add(&mut json, &puzzle.plain_with(posed.added, &[]));
    }
    link::pack(json)
}

fn name_at((row, column): (i32, i32)) -> String {
    format!("R{row}C{column}")
}

impl<'a> Draft<'a> {
    fn new(puzzle: &'a Puzzle, language: Language) -> Result<Self, Error> {
        let model = &puzzle.model;
        let refusal = |cause| Error::new(cause).with_hint(say::print_it_instead());
        let figure =
            puzzle.figure.as_ref().filter(|it| !it.places.is_empty() && it.places.len() == model.shown());
        let Some((figure, (rows, columns))) = figure.zip(figure.and_then(Figure::grid_size)) else {
            return Err(refusal(say::export_needs_grid()));
        };
        let side = rows.max(columns) as usize;
        let usual = Domain::range(1, side);
        let domains = || model.cells[..model.shown()].iter().map(|cell| &cell.domain);
        let lie_in = |allowed: &Domain| {
            domains().all(|domain| domain.bounds().is_none_or(|(low, high)| allowed.covers(low, high)))
        };
        if !(lie_in(&Domain::range(0, 9)) || (side <= LARGEST_SIDE && lie_in(&usual))) {
            return Err(refusal(say::export_needs_digits()));
        }

        let imported = compile(&format!("grid 2\n{KINDS}"), &[])?;
        let mut known_kinds: BTreeSet<&str> =
            puzzle.clues.iter().map(|clue| clue.kind.name.as_str()).collect();
        known_kinds.retain(|name| {
            let (Ok(own), Ok(known)) = (puzzle.clue_kind(name), imported.clue_kind(name)) else {
                return false;
            };
            own.definition == known.definition
        });
        let is_plain =
            model.pool.is_none() && model.up_to.is_none() && model.helpers == 0 && model.objective.is_none();
        Ok(Self {
            puzzle,
            figure,
            side,
            language,
            json: Json::new(),
            cells: vec![json!({}); model.shown()],
            sentences: Vec::new(),
            known_kinds,
            hole_labels: BTreeMap::new(),
            kinds_in_words: BTreeMap::new(),
            is_exact: is_plain && model.shown() == side * side && domains().all(|domain| *domain == usual),
        })
    }

    /// States a clue under its key or else draws it, and says what it means.
    fn add_clue(&mut self, clue: &Clue, mut is_doubtful: bool) {
        if self.is(clue, "region") && !self.is_bordered(&clue.cells) {
            return;
        }
        if !self.is(clue, "region") && !self.add_key(clue) {
            self.is_exact = false;
            is_doubtful |= matches!(clue.kind.shape, ClueShape::Region | ClueShape::Twins);
            if !is_doubtful {
                self.draw(clue);
            }
        }
        let words = clue.instruction(self.language).unwrap_or_else(|| {
            let of_kind = || Words::of_kind(self.puzzle, &clue.kind, self.language).join(" ");
            self.kinds_in_words.entry(clue.kind.name.clone()).or_insert_with(of_kind).clone()
        });
        if is_doubtful {
            self.say(say::clue_on_cells(clue.noun(self.language), self.names(&clue.cells).join(", "), words));
        } else {
            self.say(say::verbatim(words));
        }
    }

    fn is(&self, clue: &Clue, known_kind: &str) -> bool {
        clue.kind.name == known_kind && self.known_kinds.contains(known_kind)
    }

    fn say(&mut self, message: Message) {
        let sentence = message.text(self.language);
        if !self.sentences.contains(&sentence) {
            self.sentences.push(sentence);
        }
    }

    fn push(&mut self, key: &str, entry: Value) {
        if let Value::Array(entries) = self.json.entry(key).or_insert_with(|| json!([])) {
            entries.push(entry);
        }
    }

    fn names(&self, cells: &[CellId]) -> Vec<String> {
        cells.iter().map(|&cell| name_at(self.figure.spot_of(cell))).collect()
    }
}
