//! A place in a sentence, and what to say when the wrong thing is there.

use crate::error::{Error, Result, did_you_mean, quoted};
use crate::limits;
use crate::reading::guesses::likely_word;
use crate::reading::token::span_of;
use crate::reading::vocabulary::{OPERATOR_WORDS, STATEMENT_WORDS};
use crate::reading::{Kind, Token};
use loshu_messages::{Message, say};
use loshu_model::Span;

pub struct Cursor<'a> {
    pub tokens: &'a [Token],
    pub at: usize,
    pub depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token], at: usize) -> Self {
        Self { tokens, at, depth: 0 }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn sees(&self, text: &str) -> bool {
        self.peek().is_some_and(|token| token.is(text))
    }

    pub fn take(&mut self, text: &str) -> bool {
        let seen = self.sees(text);
        if seen {
            self.at += 1;
        }
        seen
    }

    /// `example` shows the whole of what is being read.
    pub fn expect(&mut self, text: &str, example: &str) -> Result<()> {
        if self.take(text) { Ok(()) } else { Err(self.expected(say::verbatim(quoted(text)), example)) }
    }

    pub fn end(&self) -> Result<()> {
        let Some(token) = self.peek() else { return Ok(()) };
        if let Some(error) = self.not_a_statement() {
            return Err(error);
        }
        let error = Error::new(say::unexpected(quoted(&token.text))).at(token.span);
        Err(error.with_hint(self.likely_slip().unwrap_or_else(say::separate_statements)))
    }

    pub fn name(&mut self, example: &str) -> Result<&'a Token> {
        match self.peek() {
            Some(token) if token.is_name() => {
                self.at += 1;
                Ok(token)
            }
            Some(token) if token.is_reserved() => Err(Error::new(say::operator_as_name(&token.text))
                .with_hint(say::choose_another_name(example))
                .at(token.span)),
            _ => Err(self.expected(say::a_name(), example)),
        }
    }

    /// One or more of something, with commas between.
    pub fn commas<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.take(",") && !self.sees(")") && !self.sees("]") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Goes one level deeper. The caller comes back up, unless it fails.
    pub fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        limits::NESTING.check(self.depth).map_err(|error| error.at(self.span()))
    }

    /// The next token's place, or the end of the last one's.
    pub fn span(&self) -> Span {
        let end = self.tokens.last().map_or(0, |last| last.span.end);
        self.peek().map_or(Span { start: end, end }, |token| token.span)
    }

    pub fn expected(&self, wanted: Message, example: &str) -> Error {
        let found = self.peek().map_or(say::statement_ends(), |token| say::this_is(quoted(&token.text)));
        let hint = self.likely_slip().unwrap_or_else(|| say::write_like(example));
        Error::new(say::missing(wanted, found)).with_hint(hint).at(self.span())
    }

    /// An error for a line that was never meant as a rule: a statement under another name, or prose.
    fn not_a_statement(&self) -> Option<Error> {
        let first = &self.tokens[0];
        // Only the tokens of a puzzle are numbered, and a lone expression is no statement.
        let is_rule = !first.is_any(&STATEMENT_WORDS) && first.serial != Token::UNNUMBERED;
        if !is_rule || !first.is_name() {
            return None;
        }
        let unknown = Error::new(say::unknown_statement(quoted(&first.text))).at(first.span);
        let starts_statement = self.at == 1 && self.tokens[1].is_atom();
        if let Some(guess) = likely_word(&first.text, STATEMENT_WORDS).filter(|_| starts_statement) {
            return Some(unknown.with_hint(guess));
        }
        let works_out =
            |token: &Token| token.is_comparison() || token.is_any(&["(", "[", "+", "*", "×", "for"]);
        if self.tokens.iter().any(works_out) {
            return None;
        }
        if starts_statement && self.tokens[1].kind == Kind::Number && first.text.is_ascii() {
            return Some(unknown.with_hint(say::known_statements(STATEMENT_WORDS.join(", "))));
        }
        Some(Error::new(say::words_as_rule()).with_hint(say::mark_heading()).at(span_of(self.tokens)))
    }

    fn likely_slip(&self) -> Option<Message> {
        let before = self.tokens[..self.at].last();
        let Some(token) = self.peek() else {
            let ends_in_sign = before.is_some_and(|before| before.is_arithmetic() || before.is_comparison());
            return ends_in_sign.then(say::finish_on_this_line);
        };
        let next = self.tokens.get(self.at + 1);
        let follows_operand = before.is_some_and(Token::ends_operand);
        let first = &self.tokens[0];
        let is_rule = !first.is_any(&STATEMENT_WORDS) || self.at == 0;
        let is_mark =
            |token: &Token| token.kind == Kind::Number || token.is_any(&["?", ".", "*", "_", "□", "○"]);
        let hint = match token.text.as_str() {
            _ if self.tokens.len() > 1 && self.tokens.iter().all(is_mark) => say::drawing_goes_under_figure(),
            "." if self.at == 1 && next.is_some_and(|next| next.spaced) => say::drop_numbering(),
            ":" if is_rule && !first.is("for") => say::divide_or_mark_heading(),
            "." if next.is_some_and(|next| next.kind == Kind::Number) => say::no_decimals(),
            text if follows_operand
                && (text.starts_with('○') || before.is_some_and(|before| before.text.ends_with('○'))) =>
            {
                say::declare_signs()
            }
            "?" => say::write_box_for_digit(),
            "," if is_rule => say::separate_rules(),
            ".." if before.is_some_and(|before| before.is(",")) => say::range_syntax(),
            "x" if follows_operand => say::x_is_a_name(),
            _ if self.at == 1 && is_rule && first.is_name() => {
                return likely_word(&first.text, STATEMENT_WORDS).or_else(|| self.missing_operator(token));
            }
            _ if first.is("for") && !self.tokens[..self.at].iter().any(|token| token.is(":")) => return None,
            _ if follows_operand && (is_rule || first.is("let")) => return self.missing_operator(token),
            _ => return None,
        };
        Some(hint)
    }

    fn missing_operator(&self, token: &Token) -> Option<Message> {
        did_you_mean(&token.text, OPERATOR_WORDS)
            .or_else(|| token.starts_operand().then(say::operator_missing))
    }
}
