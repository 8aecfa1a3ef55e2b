//! The language's own words, and a puzzle's.

use super::drawing::Drawing;
use super::token::{Sentence, Token, local_names, outermost};
use rustc_hash::FxHashSet;

pub const OPERATOR_WORDS: [&str; 11] =
    ["for", "in", "if", "then", "else", "and", "or", "not", "implies", "div", "mod"];

#[rustfmt::skip]
pub const STATEMENT_WORDS: [&str; 24] = [
    "title", "let", "numbers", "cells", "free", "numerals", "base", "allow", "up", "maximize", "minimize",
    "grid", "row", "ring", "pyramid", "triangle", "hexagon", "star", "figure", "signs", "clue", "clues",
    "givens", "hidden",
];

/// The lines of words that may follow a `clue`.
pub const CLUE_TEXTS: [&str; 3] = ["says", "called", "label"];

/// The statements that mark cells of a figure of one's own, and the lists that they make.
pub const CURVES: [&str; 3] = ["lines", "circles", "areas"];

#[rustfmt::skip]
pub const FUNCTIONS: [&str; 37] = [
    "sum", "product", "min", "max", "abs", "len", "sums", "count", "any", "all", "number", "digits", "distinct",
    "same", "increasing", "consecutive", "anagram", "prime", "square", "connected", "boxes", "reverse", "sorted",
    "gcd", "lcm", "factorial", "neighbours", "neighbors", "path", "nondecreasing", "runs", "windows", "ray",
    "concat", "binomial", "uses", "segments",
];

#[rustfmt::skip]
pub const FIGURE_LISTS: [&str; 16] = [
    "board", "rows", "columns", "diagonals", "broken_diagonals", "slants", "corners", "adjacent", "touching",
    "stacks", "lines", "knight", "circles", "areas", "across", "down",
];

/// The lists that stay words of letters when they are typed in capitals.
pub const LOWER_CASE_LISTS: [&str; 5] = ["knight", "circles", "areas", "across", "down"];

/// What a puzzle declares, which decides how a doubtful token is read.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub declared: FxHashSet<String>,
    /// The names of its own functions, which are among the declared ones.
    pub functions: FxHashSet<String>,
    pub has_figure: bool,
    /// Whether its words were typed in lower case.
    pub lower_case_words: bool,
}

impl Vocabulary {
    pub fn hides(&self, keyword: &str) -> bool {
        CURVES.contains(&keyword) && self.functions.contains(keyword)
    }

    pub fn of(sentences: &[Sentence]) -> Self {
        let mut declared = FxHashSet::default();
        for sentence in sentences {
            declared.extend(declared_by(sentence).into_iter().map(String::from));
        }
        let functions = sentences.iter().filter_map(Sentence::function_name).map(String::from).collect();
        let has_figure = sentences.iter().any(Sentence::is_figure);
        Self { declared, functions, has_figure, ..Self::default() }
    }
}

/// The names that a sentence declares, for the whole puzzle or for its own loops.
fn declared_by(sentence: &Sentence) -> Vec<&str> {
    let tokens = &sentence.tokens;
    let most = match sentence.keyword {
        Some("let" | "clue") => 1,
        Some("cells" | "free" | "hidden" | "numerals") => usize::MAX,
        _ => 0,
    };
    let listed = outermost(tokens)
        .skip(1)
        .map(|(_, token)| token)
        .take_while(|token| !token.text.eq_ignore_ascii_case("in"));
    let mut names: Vec<&Token> = listed.take(most).filter(|token| token.is_name()).collect();
    // In a bare equation, `FOR` is a word.
    if sentence.keyword.is_some() || tokens.iter().any(|token| token.is_any(&[":", "[", "("])) {
        names.extend(local_names(tokens));
    }
    let drawn = sentence.drawing.iter().flat_map(Drawing::names);
    names.into_iter().map(|name| name.text.as_str()).chain(drawn).collect()
}
