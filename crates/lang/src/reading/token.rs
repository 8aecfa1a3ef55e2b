//! Tokens and sentences: what the reading stage hands to the parser.

use super::characters::{BOX, is_symbol};
use super::decimals::POINT;
use super::drawing::Drawing;
use super::map::Map;
use super::school::SIGN_BLANK;
use super::vocabulary::{CLUE_TEXTS, CURVES, OPERATOR_WORDS, STATEMENT_WORDS};
use loshu_model::Span;
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// Digits with a point among them.
    Decimal,
    /// Letters, boxes and digits, with at most one point: `MONEY`, `3□6`, `A.BC`.
    Word,
    /// Any other run of letters and digits, keywords included.
    Name,
    Sign,
    /// A title, or words in quotes with their quotes.
    Text,
    /// The line under a column of numbers.
    Ruler,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Its spelling in the plain language.
    pub text: String,
    /// The place of what was typed for it.
    pub span: Span,
    /// Whether a space comes before it.
    pub spaced: bool,
    /// Its place among all tokens, which tells one box from another.
    pub serial: usize,
}

impl Token {
    /// The serial number of a token that is not in the puzzle's own text.
    pub const UNNUMBERED: usize = usize::MAX;

    /// A token of the kind that its spelling shows.
    pub fn new(text: impl Into<String>, span: Span, spaced: bool) -> Self {
        let text: String = text.into();
        let parts =
            text.split_once(POINT).filter(|(whole, fraction)| !whole.is_empty() && !fraction.is_empty());
        let (whole, fraction) = parts.unwrap_or((&text, ""));
        let mut symbols = whole.chars().chain(fraction.chars());
        let kind = if symbols.clone().all(|symbol| symbol.is_ascii_digit()) {
            if parts.is_some() { Kind::Decimal } else { Kind::Number }
        } else if symbols.all(is_symbol) {
            Kind::Word
        } else if text.chars().all(Self::may_hold) {
            Kind::Name
        } else {
            Kind::Sign
        };
        Self { kind, text, span, spaced, serial: 0 }
    }

    /// Whether a number, a word or a name may hold this character.
    pub fn may_hold(c: char) -> bool {
        is_symbol(c) || c.is_alphabetic() || c == '_'
    }

    pub fn respell(&mut self, text: impl Into<String>) {
        *self = Self::new(text, self.span, self.spaced);
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text && self.kind != Kind::Text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub fn is_reserved(&self) -> bool {
        self.is_any(&OPERATOR_WORDS)
    }

    /// Whether it is spelt like something that a user can declare.
    pub fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Word)
            && !self.is_reserved()
            && !self.text.starts_with(|c: char| c.is_ascii_digit())
            && !self.text.contains([BOX, POINT])
    }

    pub fn is_atom(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Decimal | Kind::Word | Kind::Name) && !self.is_reserved()
    }

    pub fn starts_operand(&self) -> bool {
        self.is_atom() || self.is_any(&["(", "["])
    }

    pub fn ends_operand(&self) -> bool {
        self.is_atom() || self.is_any(&[")", "]"])
    }

    pub fn is_comparison(&self) -> bool {
        self.is_any(&["=", "!=", "<", "<=", ">", ">="])
    }

    pub fn is_arithmetic(&self) -> bool {
        self.is_any(&["+", "-", "*", "×", "/", "÷", "^"]) || self.is_sign_blank()
    }

    /// How two tokens that are numbers compare, without working out either.
    pub fn compare_numbers(&self, other: &Self) -> Ordering {
        let own = self.text.trim_start_matches('0');
        let others = other.text.trim_start_matches('0');
        own.len().cmp(&others.len()).then(own.cmp(others))
    }

    pub fn is_sign_blank(&self) -> bool {
        self.kind == Kind::Sign && self.text == SIGN_BLANK
    }
}

pub fn span_of(tokens: &[Token]) -> Span {
    let start = tokens.iter().map(|token| token.span.start).min().unwrap_or(0);
    Span { start, end: tokens.iter().map(|token| token.span.end).max().unwrap_or(0) }
}

/// The tokens as text.
pub fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (at, token) in tokens.iter().enumerate() {
        let would_join = text.ends_with(Token::may_hold) && token.text.starts_with(Token::may_hold);
        if at > 0 && (token.spaced || would_join) {
            text.push(' ');
        }
        text.push_str(&token.text);
    }
    text
}

/// The tokens that stand outside all brackets, with their places.
pub fn outermost(tokens: &[Token]) -> impl Iterator<Item = (usize, &Token)> {
    let mut outside = Vec::new();
    let mut depth = 0usize;
    for (at, token) in tokens.iter().enumerate() {
        if token.is_any(&["(", "["]) {
            depth += 1;
        } else if token.is_any(&[")", "]"]) {
            depth = depth.saturating_sub(1);
        } else if depth == 0 {
            outside.push((at, token));
        }
    }
    outside.into_iter()
}

/// The names that the `for`s among these tokens bind, and the parameters of the function that they define.
pub fn local_names(tokens: &[Token]) -> impl Iterator<Item = &Token> {
    let head = match tokens {
        [first, _, open, rest @ ..] if first.is_any(&["let", "clue"]) && open.is("(") => rest,
        _ => &[],
    };
    let parameters = head.iter().take_while(|token| !token.is(")")).filter(|token| token.is_name());
    parameters.chain(loop_names(tokens))
}

fn loop_names(tokens: &[Token]) -> Vec<&Token> {
    let mut names = Vec::new();
    let mut is_in_pattern = false;
    for token in tokens {
        let is_word = |word| token.text.eq_ignore_ascii_case(word);
        if is_in_pattern && token.is_name() && !is_word("in") {
            names.push(token);
        } else {
            is_in_pattern = is_word("for") || (is_in_pattern && token.is_any(&[",", "("]));
        }
    }
    names
}

/// One statement's tokens, of which there is at least one. Each rule under a `for` is a sentence too.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub tokens: Vec<Token>,
    /// The word that says what kind of statement it is; `None` for a rule.
    pub keyword: Option<&'static str>,
    /// Of the line on which it starts.
    pub indent: usize,
    /// Whether an empty line comes before it.
    pub after_gap: bool,
    pub drawing: Option<Drawing>,
    pub map: Option<Map>,
    /// In a long division, the places of the quotient that have rows, if they are known.
    pub places: Option<Vec<usize>>,
}

impl Sentence {
    pub fn new(mut tokens: Vec<Token>, indent: usize, after_gap: bool) -> Self {
        let keyword = keyword(&tokens);
        if let Some(keyword) = keyword {
            tokens[0].respell(keyword);
        }
        Self { tokens, keyword, indent, after_gap, ..Self::rule(Vec::new()) }
    }

    pub fn rule(tokens: Vec<Token>) -> Self {
        Self { tokens, keyword: None, indent: 0, after_gap: false, drawing: None, map: None, places: None }
    }

    pub fn is_figure(&self) -> bool {
        let shapes = ["grid", "row", "ring", "pyramid", "triangle", "hexagon", "star", "figure"];
        self.keyword.is_some_and(|keyword| shapes.contains(&keyword))
    }

    /// The `f` of `let f(a, b) = …`.
    pub fn function_name(&self) -> Option<&str> {
        let [_, name, open, ..] = &self.tokens[..] else { return None };
        (matches!(self.keyword, Some("let" | "clue")) && open.is("(")).then_some(&name.text)
    }

    /// The token at which the entries of `numbers`, `free` or `hidden` start.
    pub fn pool_start(&self) -> Option<usize> {
        match self.keyword? {
            "numbers" => Some(1),
            "free" | "hidden" => {
                outermost(&self.tokens).find(|(_, token)| token.is("in")).map(|(at, _)| at + 1)
            }
            _ => None,
        }
    }

    pub fn ends_with_colon(&self) -> bool {
        self.tokens.last().is_some_and(|token| token.is(":"))
    }

    pub fn is_ruler(&self) -> bool {
        self.tokens[0].kind == Kind::Ruler
    }
}

/// The word that starts a statement. None is reserved: `BASE + BALL = GAMES` and `row[1] = 2` are rules.
fn keyword(tokens: &[Token]) -> Option<&'static str> {
    let mut words = STATEMENT_WORDS.into_iter().chain(CURVES).chain(CLUE_TEXTS).chain(["any"]);
    let keyword = words.find(|word| tokens[0].text.eq_ignore_ascii_case(word))?;
    if tokens.len() < 2 || !can_follow(keyword, tokens) || is_rule_after(keyword, tokens) {
        return None;
    }
    Some(keyword)
}

/// Whether the second token can follow the keyword in its statement.
fn can_follow(keyword: &str, tokens: &[Token]) -> bool {
    let is_lower_case = tokens[0].kind == Kind::Name;
    let next = &tokens[1];
    match keyword {
        "figure" => next.is(":"),
        "signs" => is_lower_case && !next.is("["),
        "clue" | "clues" => {
            // `clue x(a, b) as …` defines a kind, and `clue x (a + b) = c` multiplies.
            let is_product = next.is_any(&["x", "X"])
                && tokens.iter().any(Token::is_comparison)
                && !tokens.iter().any(|token| token.is("as"));
            is_lower_case && next.is_name() && !is_product
        }
        // `hidden x` alone is a row of a multiplication.
        "hidden" => next.is_name() && (tokens.len() > 2 || !next.is_any(&["x", "X"])),
        "any" => next.text.eq_ignore_ascii_case("brackets"),
        _ if CLUE_TEXTS.contains(&keyword) => next.kind == Kind::Text,
        _ if CURVES.contains(&keyword) => next.is_any(&["(", ":"]),
        _ => true,
    }
}

/// Whether the keyword is only the first operand of a rule, or of a row of column arithmetic.
fn is_rule_after(keyword: &str, tokens: &[Token]) -> bool {
    const TESTING_WORDS: [&str; 5] = ["in", "not", "and", "or", "implies"];
    let next = &tokens[1];
    let third = tokens.get(2);
    if third.is_none() && next.is_arithmetic() && keyword != "signs" {
        return true;
    }
    // `let in = 3` is a statement, so that its error can say that the word is reserved.
    if keyword == "let" && next.is_reserved() && third.is_some_and(|third| third.is("=")) {
        return false;
    }
    // In `maximize [a, b] in table` the space says that the bracket is no index.
    if matches!(keyword, "maximize" | "minimize") && next.is("[") && next.spaced {
        return false;
    }
    let is_times = keyword != "free" && next.is_any(&["x", "X"]) && third.is_some_and(Token::is_atom);
    let goes_on = is_times
        || next.is_arithmetic()
        || next.is_comparison()
        || next.is_any(&TESTING_WORDS)
        || next.is_any(&["div", "mod", "["]);
    goes_on && outermost(tokens).any(|(_, token)| token.is_comparison() || token.is_any(&TESTING_WORDS))
}
