//! Lists, counting words and capitals.

use super::{Language, Wording};
use std::fmt::Display;

/// A longer list is cut short.
pub const LONGEST_LIST: usize = 16;

/// A number with a proper minus sign.
pub fn number(value: impl Display) -> String {
    value.to_string().replace('-', "−")
}

/// A capital for a sentence that starts with one of our own words, but not for a cell called `x`.
pub fn capital(mut text: String) -> String {
    const OURS: [&str; 7] = ["the ", "row ", "rows ", "column ", "columns ", "box ", "cell "];
    if OURS.iter().any(|word| text.starts_with(word)) {
        text[..1].make_ascii_uppercase();
    }
    text
}

/// The right one of two English words for so many things.
pub fn plural<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

impl Wording<'_> {
    fn list(&self, mut items: Vec<String>, conjunction: &str) -> String {
        if items.len() > LONGEST_LIST {
            let more = items.len() + 1 - LONGEST_LIST;
            items.truncate(LONGEST_LIST - 1);
            items.push(say!(self, so_many_more(more)));
        }
        let last = items.pop().unwrap_or_default();
        if items.is_empty() { last } else { items.join(&say!(self, list_comma())) + conjunction + &last }
    }

    pub(super) fn and(&self, items: impl IntoIterator<Item = String>) -> String {
        self.list(items.into_iter().collect(), &say!(self, list_and()))
    }

    pub(super) fn or(&self, items: impl IntoIterator<Item = String>) -> String {
        self.list(items.into_iter().collect(), &say!(self, list_or()))
    }

    /// Statements as parts of one sentence.
    pub(super) fn clauses(&self, clauses: Vec<String>) -> String {
        let has_list = |clause: &String| [", ", " and ", " or "].iter().any(|mark| clause.contains(mark));
        let has_lists = clauses.iter().any(has_list);
        match self.language {
            Language::English if has_lists => clauses.join("; "),
            Language::English => self.and(clauses),
            _ => clauses.join(&say!(self, clause_comma())),
        }
    }

    /// Ascending numbers, with long runs as `1 to 9`.
    fn runs(&self, values: &[i64]) -> Vec<String> {
        let run = |run: &[i64]| match run {
            [low, _, _, _, .., high] => vec![say!(self, run_of_numbers(number(low), number(high)))],
            _ => run.iter().map(number).collect(),
        };
        values.chunk_by(|a, b| a + 1 == *b).flat_map(run).collect()
    }

    pub(super) fn all_of(&self, values: &[i64]) -> String {
        self.and(self.runs(values))
    }

    pub(super) fn one_of(&self, values: &[i64]) -> String {
        self.or(self.runs(values))
    }

    /// `first` for 0.
    pub(super) fn ordinal(&self, index: usize) -> String {
        const WORDS: [&str; 10] =
            ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
        let count = index + 1;
        let tens = count / 10 % 10;
        let ones = count % 10;
        let ending = match (tens, ones) {
            (1, _) | (_, 0 | 4..) => "th",
            (_, 1) => "st",
            (_, 2) => "nd",
            _ => "rd",
        };
        let english = WORDS.get(index).map_or_else(|| format!("{count}{ending}"), ToString::to_string);
        say!(self, ordinal(english, count))
    }
}
