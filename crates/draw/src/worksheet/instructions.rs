//! What a pupil is told: in plain words where a rule is of a known kind, and else in the puzzle's own text.

use super::pages::{PAGE_WIDTH, text_height};
use super::quoting::Quotation;
use super::{clues, numbers, rules};
use crate::Posed;
use crate::clues::Placement;
use crate::numbers::push_display;
use crate::svg::canvas::Escaped;
use loshu_messages::say;
use loshu_teach::Writer;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Instructions {
    sentences: Vec<String>,
    /// Statements in the plain language, each after the definitions that it uses.
    quoted: Vec<String>,
    objective: Option<String>,
}

impl Instructions {
    /// All that holds of a puzzle, apart from the meanings of the clues that are drawn or listed.
    pub fn of_rules(posed: Posed, clues: &Placement, quotes_rules: bool, writer: Writer) -> Self {
        let mut instructions = Self::default();
        let mut quotation = Quotation::new(posed.puzzle);
        numbers::state(&mut instructions, &mut quotation, posed, writer);
        rules::state(&mut instructions, &mut quotation, posed.puzzle, quotes_rules, writer);
        clues::state_implied(&mut instructions, &mut quotation, clues, writer);
        instructions.objective = quotation.objective(writer);
        quotation.add_to(&mut instructions, writer);
        instructions
    }

    /// Its sentences, or else the first statement that has none.
    pub fn into_sentences(self) -> Result<Vec<String>, String> {
        // Definitions come before the statements that use them.
        let is_rule = |text: &&String| !text.starts_with("let ") && !text.starts_with("clue ");
        let unworded = self.quoted.iter().find(is_rule).or(self.quoted.first());
        match unworded.or(self.objective.as_ref()) {
            Some(statement) => Err(statement.clone()),
            None => Ok(self.sentences),
        }
    }

    /// Adds a sentence, unless it is there already.
    pub fn say(&mut self, sentence: String) {
        if !self.sentences.contains(&sentence) {
            self.sentences.push(sentence);
        }
    }

    pub fn quote(&mut self, statement: String) {
        if !self.quoted.contains(&statement) {
            self.quoted.push(statement);
        }
    }

    /// Whether the two quote different `let`s, which may give one name two meanings.
    pub fn redefines(&self, other: &Self) -> bool {
        let lets =
            |it: &Self| it.quoted.iter().filter(|text| text.starts_with("let ")).cloned().collect::<Vec<_>>();
        let [own, others] = [self, other].map(lets);
        !own.is_empty() && !others.is_empty() && own != others
    }

    pub fn followed_by(&self, more: &Self) -> Self {
        let mut both = self.clone();
        for sentence in &more.sentences {
            both.say(sentence.clone());
        }
        for statement in &more.quoted {
            both.quote(statement.clone());
        }
        both
    }

    /// As printed, in millimetres. It errs on the high side.
    pub fn height(&self, writer: Writer) -> f64 {
        const FRAME: f64 = 4.2;
        const INDENT: f64 = 10.0;
        let opening = (!self.quoted.is_empty()).then(|| writer.say(say::these_rules_hold()));
        let sentences = self.sentences.iter().chain(&opening).chain(&self.objective).map(String::as_str);
        let lines = sentences.chain(self.quoted.iter().flat_map(|statement| statement.lines()));
        FRAME + lines.map(|line| text_height(line, 10.0, PAGE_WIDTH - INDENT)).sum::<f64>()
    }

    pub fn push_html(&self, out: &mut String, writer: Writer) {
        out.push_str("<ul class=\"rules\">\n");
        for sentence in &self.sentences {
            push_display(out, format_args!("<li>{}</li>\n", Escaped(sentence)));
        }
        if !self.quoted.is_empty() {
            out.extend(["<li>", &writer.say(say::these_rules_hold())]);
            for statement in &self.quoted {
                let lines: Vec<String> = statement.lines().map(|line| Escaped(line).to_string()).collect();
                out.extend(["\n<code>", &lines.join("\n"), "</code>"]);
            }
            out.push_str("</li>\n");
        }
        if let Some(objective) = &self.objective {
            push_display(out, format_args!("<li>{}</li>\n", Escaped(objective)));
        }
        out.push_str("</ul>\n");
    }
}
