//! An equation as numbers and signs.

use loshu_lang::{Equation, Piece};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    Figure(char),
    Digit(usize),
    Whole(usize),
}

#[derive(PartialEq)]
pub(super) enum Token {
    Number(Vec<Symbol>),
    Sign(String),
    /// A cell that holds a sign.
    Blank(usize),
}

impl Symbol {
    pub const POINT: Self = Self::Figure('.');

    pub fn figure(self) -> Option<char> {
        if let Self::Figure(figure) = self { Some(figure) } else { None }
    }

    pub fn cell(self) -> Option<usize> {
        if let Self::Digit(cell) | Self::Whole(cell) = self { Some(cell) } else { None }
    }
}

impl Token {
    pub fn symbols(&self) -> Option<&[Symbol]> {
        if let Self::Number(symbols) = self { Some(symbols) } else { None }
    }

    /// Whether it is this sign, once typeset.
    pub fn is(&self, sign: &str) -> bool {
        matches!(self, Self::Sign(own) if typeset(own) == sign)
    }
}

pub(super) fn tokens(equation: &Equation) -> Vec<Token> {
    let mut reader = Reader { tokens: Vec::new(), is_after_space: true };
    for piece in &equation.pieces {
        match piece {
            Piece::Cell(cell) => reader.add(Token::Number(vec![Symbol::Whole(cell.index())])),
            Piece::Digit(cell) => reader.add(Token::Number(vec![Symbol::Digit(cell.index())])),
            Piece::Sign(cell) => reader.add(Token::Blank(cell.index())),
            Piece::Brackets { .. } => {}
            Piece::Text(text) => reader.add_text(text),
        }
    }
    reader.tokens
}

/// Joins what stands side by side into numbers, and into signs of several characters.
struct Reader {
    tokens: Vec<Token>,
    is_after_space: bool,
}

impl Reader {
    fn add_text(&mut self, text: &str) {
        for symbol in text.chars() {
            match symbol {
                '0'..='9' | '.' => self.add(Token::Number(vec![Symbol::Figure(symbol)])),
                _ if symbol.is_whitespace() => self.is_after_space = true,
                _ => self.add(Token::Sign(symbol.to_string())),
            }
        }
    }

    fn add(&mut self, token: Token) {
        let touched = if self.is_after_space { None } else { self.tokens.last_mut() };
        match (touched, token) {
            (Some(Token::Number(symbols)), Token::Number(more)) => symbols.extend(more),
            (Some(Token::Sign(sign)), Token::Sign(more)) if continues(sign, &more) => sign.push_str(&more),
            (_, token) => self.tokens.push(token),
        }
        self.is_after_space = false;
    }
}

/// Whether the two are one sign, such as `<=`, `……` or `mod`.
fn continues(sign: &str, more: &str) -> bool {
    let is_word = sign.chars().chain(more.chars()).all(char::is_alphabetic);
    is_word || (more == "=" && "<>!=".contains(sign)) || (more == "…" && sign == "…")
}

/// A sign as it is printed in a book.
pub(super) fn typeset(sign: &str) -> &str {
    match sign {
        "*" => "×",
        "-" => "−",
        "join" => "⌒",
        "==" => "=",
        "!=" => "≠",
        "<=" => "≤",
        ">=" => "≥",
        _ => sign,
    }
}
