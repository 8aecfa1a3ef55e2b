//! What a pupil is told: a sentence of its own where a rule is of a known kind, and else the rule written out.

use super::pages::{PAGE_WIDTH, text_height};
use super::{clues, numbers, rules};
use crate::Posed;
use crate::clues::Placement;
use crate::numbers::push_display;
use crate::svg::canvas::Escaped;
use loshu_lang::{Prose, Puzzle, Subject, Topic};
use loshu_messages::say;
use loshu_teach::Writer;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Instructions {
    items: Vec<Item>,
}

#[derive(Clone, PartialEq)]
struct Item {
    sentence: String,
    /// If it only writes out some statements: those, so that a program can put better words in its place.
    sources: Vec<String>,
}

impl Instructions {
    /// All that holds of a puzzle, apart from the meanings of the clues that are drawn or listed.
    pub fn of_rules(posed: Posed, clues: &Placement, writer: Writer) -> Self {
        let puzzle = posed.puzzle;
        let mut instructions = Self::default();
        numbers::state(&mut instructions, posed, writer);
        rules::state(&mut instructions, puzzle, writer);
        clues::state_implied(&mut instructions, puzzle, clues, writer);
        instructions.word_statements(puzzle, |subject| matches!(subject, Subject::Objective), writer);
        instructions
    }

    pub fn into_sentences(self) -> Vec<String> {
        self.items.into_iter().map(|item| item.sentence).collect()
    }

    /// Adds a sentence, unless it is there already.
    pub fn say(&mut self, sentence: String) {
        self.say_for(sentence, &[]);
    }

    /// The same for one that writes out these statements.
    pub fn say_for(&mut self, sentence: String, sources: &[String]) {
        match self.items.iter_mut().find(|item| item.sentence == sentence) {
            None => self.items.push(Item { sentence, sources: sources.to_vec() }),
            // Whatever becomes of the statements, it is needed.
            Some(item) if sources.is_empty() || item.sources.is_empty() => item.sources.clear(),
            Some(item) => {
                for source in sources {
                    if !item.sources.contains(source) {
                        item.sources.push(source.clone());
                    }
                }
            }
        }
    }

    /// Adds a sentence from the language after its notes, or else says that something is missing.
    pub fn say_prose(&mut self, prose: Option<Prose>, sources: &[String], writer: Writer) {
        let Some(Prose { text, notes }) = prose else {
            return self.say_for(writer.say(say::rules_not_written()), sources);
        };
        for sentence in notes.iter().chain([&text]) {
            self.say_for(writer.spaced(sentence), sources);
        }
    }

    /// Adds the language's sentence for each statement on a wanted subject.
    pub fn word_statements(&mut self, puzzle: &Puzzle, is_wanted: impl Fn(&Subject) -> bool, writer: Writer) {
        let wanted = (0..puzzle.passages.len()).filter(|&at| is_wanted(&puzzle.passages[at].subject));
        for prose in puzzle.prose(&wanted.map(Topic::Statement).collect::<Vec<_>>(), writer.0) {
            self.say_prose(prose, &[], writer);
        }
    }

    /// Whether the two rest on different `let`s, which may give one name two meanings.
    pub fn redefines(&self, other: &Self) -> bool {
        let lets = |it: &Self| {
            let sources = it.items.iter().flat_map(|item| &item.sources);
            sources.filter(|text| text.starts_with("let ")).cloned().collect::<Vec<_>>()
        };
        let [own, others] = [self, other].map(lets);
        !own.is_empty() && !others.is_empty() && own != others
    }

    pub fn followed_by(&self, more: &Self) -> Self {
        let mut both = self.clone();
        for item in &more.items {
            both.say_for(item.sentence.clone(), &item.sources);
        }
        both
    }

    /// As printed, in millimetres. It errs on the high side.
    pub fn height(&self) -> f64 {
        const FRAME: f64 = 4.2;
        const INDENT: f64 = 10.0;
        let heights = self.items.iter().map(|item| text_height(&item.sentence, 10.0, PAGE_WIDTH - INDENT));
        FRAME + heights.sum::<f64>()
    }

    pub fn push_html(&self, out: &mut String) {
        out.push_str("<ul class=\"rules\">\n");
        for Item { sentence, sources } in &self.items {
            out.push_str("<li");
            if !sources.is_empty() {
                let sources = sources.join("\n\n");
                let lines: Vec<String> = sources.lines().map(|line| Escaped(line).to_string()).collect();
                out.extend([" data-rules=\"", &lines.join("&#10;"), "\""]);
            }
            push_display(out, format_args!(">{}</li>\n", Escaped(sentence)));
        }
        out.push_str("</ul>\n");
    }
}
