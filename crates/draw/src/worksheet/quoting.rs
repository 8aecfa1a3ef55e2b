//! Quoting statements of a puzzle, with all that a reader needs to follow them.

use super::instructions::Instructions;
use crate::cells::{is_box, is_place, subscripted};
use loshu_lang::{Clue, ClueKind, CurveKind, Passage, Puzzle, Subject, words_in};
use loshu_messages::{Message, say};
use loshu_model::{CellId, ExprId, Goal, Span};
use loshu_teach::Writer;
use std::collections::{BTreeSet, HashSet};

/// The words of the language that do not explain themselves.
const GLOSSARY: [(&str, Gloss); 11] = [
    ("hidden", say::meaning_of_hidden),
    ("runs", say::meaning_of_runs),
    ("windows", say::meaning_of_windows),
    ("across", say::meaning_of_across_and_down),
    ("down", say::meaning_of_across_and_down),
    ("ray", say::meaning_of_ray),
    ("nondecreasing", say::meaning_of_nondecreasing),
    ("connected", say::meaning_of_connected),
    ("path", say::meaning_of_path),
    ("concat", say::meaning_of_concat),
    ("binomial", say::meaning_of_binomial),
];

type Gloss = fn() -> Message;

/// What is to be quoted from one puzzle, and what else has names in it that need explaining.
pub(super) struct Quotation<'a> {
    puzzle: &'a Puzzle,
    /// Places among the puzzle's passages.
    passages: BTreeSet<usize>,
    kinds: Vec<&'a ClueKind>,
    /// Text that the reader sees elsewhere.
    mentions: Vec<&'a str>,
    /// Words that matter only if they are names of cells.
    cell_names: HashSet<String>,
}

impl<'a> Quotation<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            passages: BTreeSet::new(),
            kinds: Vec::new(),
            mentions: Vec::new(),
            cell_names: HashSet::new(),
        }
    }

    pub fn add_all(&mut self, is_wanted: impl Fn(&Passage) -> bool) {
        let passages = &self.puzzle.passages;
        self.passages.extend((0..passages.len()).filter(|&at| is_wanted(&passages[at])));
    }

    /// Adds the whole statements in which these spans start.
    pub fn add_rules_at(&mut self, spans: &[Span]) {
        let starts: BTreeSet<usize> = spans.iter().map(|span| span.start).collect();
        self.add_all(|Passage { span, subject, .. }| {
            matches!(subject, Subject::Rule) && starts.range(span.start..span.end).next().is_some()
        });
    }

    /// Adds the statements that state these clues.
    pub fn add_statements_of(&mut self, clues: &[&Clue]) {
        let conditions: HashSet<ExprId> = clues.iter().filter_map(|clue| clue.condition).collect();
        let rules = self.puzzle.model.rules.iter().filter(|rule| conditions.contains(&rule.condition));
        self.add_rules_at(&rules.map(|rule| rule.span).collect::<Vec<_>>());
    }

    pub fn add_kind(&mut self, kind: &'a ClueKind) {
        self.kinds.push(kind);
    }

    /// Adds the meanings of the names in some text, but not the text.
    pub fn explain(&mut self, text: &'a str) {
        self.mentions.push(text);
    }

    pub fn explain_cell_names(&mut self, text: &str) {
        self.cell_names.extend(words_in(text).map(str::to_owned));
    }

    /// Gives the instructions the statements, their definitions, and sentences on their notation.
    pub fn add_to(mut self, instructions: &mut Instructions, writer: Writer) {
        let puzzle = self.puzzle;
        let rules: Vec<&Passage> = self.passages.iter().map(|&at| &puzzle.passages[at]).collect();
        let mut texts = self.mentions.clone();
        texts.extend(rules.iter().map(|passage| passage.text.as_str()));
        texts.extend(self.kinds.iter().map(|kind| kind.definition.as_str()));
        let mut words: HashSet<&str> = texts.iter().flat_map(|text| words_in(text)).collect();
        let definitions = puzzle.definitions_behind(&mut words);
        texts.extend(definitions.iter().map(|passage| passage.text.as_str()));
        for text in texts {
            self.kinds.extend(standard_kinds_in(puzzle, text));
        }

        for passage in &definitions {
            match &passage.subject {
                Subject::Kind(kind) => instructions.quote(written_kind(kind)),
                _ => instructions.quote(written(puzzle, passage)),
            }
        }
        for kind in &self.kinds {
            instructions.quote(written_kind(kind));
        }
        for passage in rules {
            instructions.quote(written(puzzle, passage));
        }

        let mut words: HashSet<&str> =
            words.into_iter().chain(self.cell_names.iter().map(String::as_str)).collect();
        for passage in &definitions {
            words.remove(passage.defines().unwrap_or_default());
        }
        explain_notation(instructions, puzzle, &words, writer);
        if !self.kinds.is_empty() || definitions.iter().any(|it| matches!(it.subject, Subject::Kind(_))) {
            instructions.say(writer.say(say::order_of_clue_cells()));
        }
    }

    /// The sentence for `maximize` or `minimize`, if the puzzle has one.
    pub fn objective(&mut self, writer: Writer) -> Option<String> {
        let goal = self.puzzle.model.objective?.goal;
        let passage = self.puzzle.passages.iter().find(|it| matches!(it.subject, Subject::Objective))?;
        self.explain(&passage.text);
        let statement = written(self.puzzle, passage);
        let value = statement.trim_start_matches("maximize").trim_start_matches("minimize").trim_start();
        Some(writer.say(if goal == Goal::Maximize {
            say::make_largest(value)
        } else {
            say::make_smallest(value)
        }))
    }
}

/// The standard kinds that some text calls, or names in `unmarked`.
fn standard_kinds_in<'a>(puzzle: &'a Puzzle, text: &'a str) -> impl Iterator<Item = &'a ClueKind> {
    let has_unmarked = words_in(text).any(|word| word == "unmarked");
    let is_used = move |kind: &&ClueKind| has_unmarked || text.contains(&format!("{}(", kind.name));
    words_in(text).filter_map(|word| puzzle.standard_kind(word)).map(|kind| &**kind).filter(is_used)
}

/// A passage's text, with each box and blank numbered as it is in the picture.
fn written(puzzle: &Puzzle, passage: &Passage) -> String {
    let mut blanks = passage.blanks.iter().map(|cell| &puzzle.model.cells[cell.index()]).peekable();
    let mut text = String::new();
    for symbol in passage.text.chars() {
        match blanks.next_if(|cell| symbol == if is_box(cell) { '□' } else { '○' }) {
            Some(cell) => text.push_str(&subscripted(cell)),
            None => text.push(symbol),
        }
    }
    text
}

/// Whether a kind's label is just its constants.
pub(super) fn has_plain_label(kind: &ClueKind) -> bool {
    let constants: Vec<String> = kind.constants.iter().map(|name| format!("{{{name}}}")).collect();
    kind.label == constants.join(",")
}

/// A kind's definition, with its label if that is more than its constants.
fn written_kind(kind: &ClueKind) -> String {
    if has_plain_label(kind) {
        return kind.definition.clone();
    }
    format!("{}\n  label \"{}\"", kind.definition, kind.label)
}

/// Says what those of the language's `words` mean that a picture does not show.
fn explain_notation(instructions: &mut Instructions, puzzle: &Puzzle, words: &HashSet<&str>, writer: Writer) {
    if words.contains("uses") && !puzzle.signs.is_empty() {
        instructions.say(writer.say(say::meaning_of_uses()));
    }
    for (_, meaning) in GLOSSARY.iter().filter(|(word, _)| words.contains(word) && !puzzle.declares(word)) {
        instructions.say(writer.say(meaning()));
    }
    let Some(figure) = &puzzle.figure else { return };
    let cells = &puzzle.model.cells;
    let mut names_places = words.contains("board");
    for list in CurveKind::ALL.map(CurveKind::list).into_iter().filter(|list| words.contains(list)) {
        let Ok(lines) = figure.lines(list) else { continue };
        names_places |= lines.iter().flatten().any(|cell| is_place(&cells[cell.index()]));
        let written = |line: &Vec<CellId>| {
            let names: Vec<&str> = line.iter().map(|cell| cells[cell.index()].name.as_str()).collect();
            format!("({})", names.join(" "))
        };
        instructions.say(writer.say(say::figure_list_is(list, writer.list(lines.iter().map(written)))));
    }
    if names_places {
        let sentence = if figure.rows.len() > 1 { say::board_by_rows() } else { say::board_by_place() };
        instructions.say(writer.say(sentence));
    }
    if words.iter().any(|word| is_row_and_column(word)) {
        instructions.say(writer.say(say::cell_by_row_and_column()));
    }
    if words.contains("segments") {
        instructions.say(writer.say(say::meaning_of_segments()));
    }
    if words.contains("unmarked") {
        instructions.say(writer.say(say::meaning_of_unmarked()));
    }
}

/// Whether it is like `r2c3`.
fn is_row_and_column(word: &str) -> bool {
    let numbers = word.strip_prefix('r').and_then(|rest| rest.split_once('c'));
    numbers.is_some_and(|(row, column)| row.parse::<u32>().is_ok() && column.parse::<u32>().is_ok())
}
