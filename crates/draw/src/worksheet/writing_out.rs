//! Statements that have no sentence of their own: over their cells if that is short, and else in the language's prose.

use super::instructions::Instructions;
use crate::cells::is_box;
use loshu_lang::{ClueKind, Passage, Prose, Puzzle, Subject, Topic, words_in};
use loshu_messages::say;
use loshu_model::{ExprId, Rule};
use loshu_teach::{Wording, Writer};
use std::collections::{BTreeMap, HashSet};

/// Formulas over cells are easier to follow than a loop. Up to so many characters they are used, however short that is.
const SHORT: usize = 120;

/// Says these rules, statement by statement.
pub(super) fn rules(instructions: &mut Instructions, puzzle: &Puzzle, rules: &[&Rule], writer: Writer) {
    let mut statements: BTreeMap<usize, Vec<ExprId>> = BTreeMap::new();
    for rule in rules {
        match puzzle.passage_at(rule.span) {
            Some(at) => statements.entry(at).or_default().push(rule.condition),
            // It was not read from the language.
            None => instructions.say(writer.say(say::rules_not_written())),
        }
    }
    let wording = Wording::new(puzzle, writer.0);
    let topics: Vec<Topic> = statements.keys().copied().map(Topic::Statement).collect();
    for ((&at, conditions), prose) in statements.iter().zip(puzzle.prose(&topics, writer.0)) {
        let sources = sources(puzzle, &puzzle.passages[at]);
        let most =
            prose.as_ref().map_or(usize::MAX, |it| SHORT.max(3 * (length(&it.notes) + length([&it.text]))));
        match wording.written_out(conditions) {
            Some(sentences) if length(&sentences) <= most => {
                for sentence in sentences {
                    instructions.say_for(writer.spaced(&sentence), &sources);
                }
            }
            _ => {
                let prose = prose.map(|it| Prose { text: writer.say(say::it_must_hold(&it.text)), ..it });
                instructions.say_prose(prose, &sources, writer);
            }
        }
    }
}

fn length<'a>(sentences: impl IntoIterator<Item = &'a String>) -> usize {
    sentences.into_iter().map(|sentence| sentence.chars().count()).sum()
}

/// The words for a kind that `says` nothing, and the statements that they stand for.
pub(super) fn kind(puzzle: &Puzzle, kind: &ClueKind, writer: Writer) -> (Option<Prose>, Vec<String>) {
    let Some(at) = puzzle.passages.iter().position(|passage| passage.defines() == Some(&kind.name)) else {
        return (None, Vec::new());
    };
    (puzzle.prose(&[Topic::Statement(at)], writer.0).remove(0), sources(puzzle, &puzzle.passages[at]))
}

/// A statement after the definitions that it uses. The page stores these texts with a user's own words.
fn sources(puzzle: &Puzzle, passage: &Passage) -> Vec<String> {
    let mut words: HashSet<&str> = words_in(&passage.text).collect();
    let mut passages = puzzle.definitions_behind(&mut words);
    passages.retain(|definition| definition.span != passage.span);
    passages.push(passage);
    passages.into_iter().map(|passage| source(puzzle, passage)).collect()
}

/// With each box and blank numbered, and a kind's label if that is more than its constants.
fn source(puzzle: &Puzzle, passage: &Passage) -> String {
    if let Subject::Kind(kind) = &passage.subject
        && !kind.has_plain_label()
    {
        return format!("{}\n  label \"{}\"", kind.definition, kind.label);
    }
    let mut blanks = passage.blanks.iter().copied().peekable();
    let mut text = String::new();
    for symbol in passage.text.chars() {
        match blanks
            .next_if(|cell| symbol == if is_box(&puzzle.model.cells[cell.index()]) { '□' } else { '○' })
        {
            Some(cell) => text.push_str(&puzzle.subscripted(cell)),
            None => text.push(symbol),
        }
    }
    text
}
