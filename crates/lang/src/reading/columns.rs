//! Column addition and subtraction, and long multiplication, rewritten as equations.
//!
//! Pasting ruins alignment, so the order of the rows counts, unless it leaves in doubt which row is left out.

use super::characters::BOX;
use super::decimals::{self, POINT};
use super::partial_products::Working;
use super::spelling::join;
use super::token::{Kind, Sentence, Token, span_of};
use super::vocabulary::Vocabulary;
use crate::error::{Error, Result};
use crate::note::Notes;
use loshu_messages::say;
use loshu_model::Span;
use std::collections::VecDeque;

/// One number of a column, with the signs at its ends.
#[derive(Clone)]
pub struct Row {
    before: Option<&'static str>,
    number: Token,
    after: Option<&'static str>,
    /// The sign that its first symbol may be instead: `*` is also a box, and `X` a letter.
    starts_with_times: bool,
    after_gap: bool,
}

fn sign(token: &Token) -> Option<&'static str> {
    ["+", "-", "×", "÷", "="].into_iter().find(|sign| token.is(sign))
}

impl Row {
    pub fn read(sentence: &Sentence) -> Option<Self> {
        let mut tokens = &sentence.tokens[..];
        let before = sign(tokens.first()?);
        if before.is_some() {
            tokens = &tokens[1..];
        }
        let after = sign(tokens.last()?);
        if after.is_some() {
            tokens = &tokens[..tokens.len() - 1];
        }
        let symbol = |token: &Token| match token.kind {
            Kind::Word | Kind::Number | Kind::Decimal => Some(token.clone()),
            _ if token.is(".") => Some(token.clone()),
            _ => token.is_any(&["*", "?", "_"]).then(|| Token::new(BOX, token.span, true)),
        };
        let symbols = tokens.iter().map(symbol).collect::<Option<Vec<_>>>()?;
        if sentence.keyword.is_some() || symbols.is_empty() {
            return None;
        }
        let number = Token { spaced: true, ..join(&symbols) };
        number.is_atom().then(|| Self {
            before,
            number,
            after: after.filter(|sign| *sign != "="),
            starts_with_times: tokens.len() > 1 && tokens[0].is_any(&["*", "X"]),
            after_gap: sentence.after_gap,
        })
    }

    /// Its number, if it has no sign.
    pub fn unsigned(self) -> Option<Token> {
        self.before.or(self.after).is_none().then_some(self.number)
    }

    /// Its number, if it has no sign but a minus.
    pub fn subtracted(self) -> Option<Token> {
        Self { before: self.before.filter(|sign| *sign != "-"), ..self }.unsigned()
    }

    fn length(&self) -> usize {
        decimals::symbols(&self.number.text).count()
    }
}

/// Replaces each column of numbers over a ruler by equations.
pub fn rewrite(
    sentences: Vec<Sentence>,
    text: &str,
    vocabulary: &Vocabulary,
    notes: &mut Notes,
) -> Result<Vec<Sentence>> {
    if !sentences.iter().any(Sentence::is_ruler) {
        return Ok(sentences);
    }
    let base = sentences.iter().find(|sentence| sentence.keyword == Some("base"));
    let base = base.map(|sentence| sentence.tokens[1..].to_vec());
    let mut rewriter = Rewriter {
        text,
        rest: sentences.into(),
        done: Vec::new(),
        base,
        vocabulary,
        names: 0,
        last_result: None,
        notes,
    };
    while let Some(sentence) = rewriter.rest.pop_front() {
        if sentence.is_ruler() {
            rewriter.column(sentence.tokens[0].span)?;
        } else {
            rewriter.done.push(sentence);
        }
    }
    Ok(rewriter.done)
}

struct Rewriter<'a> {
    text: &'a str,
    rest: VecDeque<Sentence>,
    done: Vec<Sentence>,
    /// The expression after `base`.
    base: Option<Vec<Token>>,
    vocabulary: &'a Vocabulary,
    names: usize,
    /// The result of the column before, if the next one goes on from it.
    last_result: Option<Token>,
    notes: &'a mut Notes,
}

/// The names of the whole numbers whose product the rows of a long multiplication work out.
struct Factors {
    top: Token,
    multiplier: Token,
    /// Whether the rows end in zeros for their places.
    has_zeros: bool,
}

impl Rewriter<'_> {
    fn column(&mut self, ruler: Span) -> Result<()> {
        let mut rows = Vec::new();
        while let Some(row) = self.done.last().and_then(Row::read) {
            rows.push(row);
            self.done.pop();
        }
        rows.reverse();
        let below: Vec<Row> = self.rest.iter().map_while(Row::read).collect();
        if let Some(number) = self.last_result.take() {
            rows.insert(
                0,
                Row { before: None, number, after: None, starts_with_times: false, after_gap: false },
            );
        }
        if rows.is_empty() && below.is_empty() {
            return Ok(()); // Only decoration.
        }
        if rows.len() < 2 || below.is_empty() {
            return Err(Error::new(say::column_too_short()).with_hint(say::one_number_a_row()).at(ruler));
        }
        let signs = self.signs(&mut rows, ruler)?;
        let has_second_ruler = self.rest.get(below.len()).is_some_and(Sentence::is_ruler);
        let starts_afresh = below.len() > 2 && below[1].after_gap && !below[2].after_gap;
        if signs == ["×"] && rows[1].length() > 1 && has_second_ruler && !starts_afresh {
            self.rest.drain(..=below.len());
            return self.long_multiplication(&rows[0], &rows[1], &below, ruler);
        }
        let mut left = vec![rows[0].number.clone()];
        for (sign, row) in signs.into_iter().zip(&rows[1..]) {
            left.extend([Token::new(sign, row.number.span, true), row.number.clone()]);
        }
        let result = self.result(ruler)?;
        let goes_on = has_second_ruler && below.get(1).is_some_and(|next| next.before.is_some());
        if goes_on && result.text.contains(BOX) {
            // Naming the result keeps its boxes the same in both equations, and naming what is above keeps cell order.
            let left = self.name("column", left);
            let result = self.name("result", vec![result]);
            self.last_result = Some(result.clone());
            self.equate(vec![left], result);
        } else {
            self.last_result = goes_on.then(|| result.clone());
            self.equate(left, result);
        }
        Ok(())
    }

    /// The sign before each row but the first.
    fn signs(&mut self, rows: &mut [Row], ruler: Span) -> Result<Vec<&'static str>> {
        let last = rows.len() - 1;
        let written =
            |at: usize| rows[at].before.or(rows[at - 1].after).or(rows[at].after.filter(|_| at == last));
        let mut signs: Vec<_> = (1..=last).map(written).collect();
        if signs.iter().all(Option::is_none) {
            let row = &mut rows[last];
            if row.starts_with_times {
                self.notes.add(row.number.span, say::first_symbol_as_times());
                row.number.respell(row.number.text.chars().skip(1).collect::<String>());
                signs[last - 1] = Some("×");
            } else {
                self.notes.add(ruler, say::column_as_addition());
            }
        }
        let has = |sign| signs.contains(&Some(sign));
        let is_product = has("×") && last == 1;
        let is_unclear =
            has("=") || has("÷") || (has("×") && !is_product) || (has("-") && signs.contains(&None));
        if is_unclear || rows[0].before.is_some_and(|sign| sign != "+") {
            return Err(Error::new(say::column_unclear()).with_hint(say::sign_each_row()).at(ruler));
        }
        Ok(signs.into_iter().map(|sign| sign.unwrap_or("+")).collect())
    }

    fn result(&mut self, ruler: Span) -> Result<Token> {
        let row = self.rest.pop_front().as_ref().and_then(Row::read);
        let row = row.filter(|row| matches!(row.before, None | Some("="))).ok_or_else(|| {
            Error::new(say::column_without_result()).with_hint(say::write_result()).at(ruler)
        })?;
        // A result may be underlined.
        if self.rest.front().is_some_and(Sentence::is_ruler) {
            self.rest.pop_front();
        }
        Ok(row.number)
    }

    fn long_multiplication(
        &mut self,
        top: &Row,
        multiplier: &Row,
        partials: &[Row],
        ruler: Span,
    ) -> Result<()> {
        let rows: Vec<Token> = partials.iter().map(|row| row.number.clone()).collect();
        let result = self.result(ruler)?;
        let working = Working { multiplier: &multiplier.number, rows: &rows, result: &result };
        if !working.has_enough_rows() || partials.iter().any(|row| !matches!(row.before, None | Some("+"))) {
            let cause = say::wrong_partial_products(say::rows(rows.len()), say::digits(multiplier.length()));
            return Err(Error::new(cause).with_hint(say::write_partial_products()).at(ruler));
        }
        if let Some(row) = rows.iter().find(|row| row.text.contains(POINT)) {
            return Err(Error::new(say::point_in_partial_product())
                .with_hint(say::leave_points_out())
                .at(row.span));
        }
        // A number times one digit is at most one digit longer, so a longer row includes its place's zeros.
        let has_zeros = partials.iter().any(|row| row.length() > top.length() + 1);
        self.notes
            .add(ruler, if has_zeros { say::partial_products_with_zeros() } else { say::partial_products() });

        let top_name = self.name("top", vec![top.number.clone()]);
        let multiplier_name = self.name("multiplier", vec![multiplier.number.clone()]);
        let factors = Factors {
            top: self.without_point(&top_name, &top.number),
            multiplier: self.without_point(&multiplier_name, &multiplier.number),
            has_zeros,
        };
        match working.places(self.text) {
            Some(places) => self.equate_rows(&factors, &working, &places),
            None => {
                self.notes.add(ruler, say::partial_products_not_aligned());
                self.equate_unplaced_rows(&factors, &working);
            }
        }
        self.equate(vec![top_name, Token::new("×", result.span, true), multiplier_name], result);
        Ok(())
    }

    /// A name for the whole number that has the digits of a named `number`.
    fn without_point(&mut self, name: &Token, number: &Token) -> Token {
        let places = decimals::places(&number.text);
        if places == 0 {
            return name.clone();
        }
        let value = if number.kind == Kind::Decimal {
            vec![Token::new(decimals::symbols(&number.text).collect::<String>(), name.span, true)]
        } else {
            [vec![name.clone(), Token::new("×", name.span, true)], self.place_value(places, name.span)]
                .concat()
        };
        self.name("whole", value)
    }

    /// An equation for each place: its row, or else that its digit is 0.
    fn equate_rows(&mut self, factors: &Factors, working: &Working, places: &[usize]) {
        for (place, symbol) in working.symbols().into_iter().enumerate() {
            if let Ok(at) = places.binary_search(&place) {
                let row = &working.rows[at];
                self.equate(self.partial_product(factors, place, row.span), row.clone());
            } else if symbol != '0' {
                let span = working.multiplier.span;
                self.notes.add(span, say::row_left_out(place + 1));
                self.equate(self.digit_of(&factors.multiplier, place, span), Token::new("0", span, true));
            }
        }
    }

    /// `[partial for partial in […] if partial != 0] = […]`.
    fn equate_unplaced_rows(&mut self, factors: &Factors, working: &Working) {
        let span = span_of(working.rows);
        let words = |text: &str| text.split(' ').map(|word| Token::new(word, span, true)).collect::<Vec<_>>();
        let comma = Token::new(",", span, false);
        let places = 0..working.symbols().len();
        let products: Vec<Vec<Token>> =
            places.map(|place| self.partial_product(factors, place, span)).collect();
        let rows: Vec<&[Token]> = working.rows.chunks(1).collect();
        let tokens = [
            words("[ partial for partial in ["),
            products.join(&comma),
            words("] if partial != 0 ] = ["),
            rows.join(&comma),
            words("]"),
        ];
        self.done.push(Sentence::rule(tokens.concat()));
    }

    fn partial_product(&self, factors: &Factors, place: usize, span: Span) -> Vec<Token> {
        let mut tokens = vec![Token::new(&factors.top.text, span, true), Token::new("×", span, true)];
        tokens.extend(self.digit_of(&factors.multiplier, place, span));
        if factors.has_zeros && place > 0 {
            tokens.push(Token::new("×", span, true));
            tokens.extend(self.place_value(place, span));
        }
        tokens
    }

    /// `(name div 10^place mod 10)`.
    fn digit_of(&self, name: &Token, place: usize, span: Span) -> Vec<Token> {
        let mut tokens = vec![Token::new("(", span, true), Token::new(&name.text, span, false)];
        if place > 0 {
            tokens.push(Token::new("div", span, true));
            tokens.extend(self.place_value(place, span));
        }
        tokens.push(Token::new("mod", span, true));
        tokens.extend(self.place_value(1, span));
        tokens.push(Token::new(")", span, false));
        tokens
    }

    fn place_value(&self, place: usize, span: Span) -> Vec<Token> {
        let token = |text: &str, spaced| Token::new(text, span, spaced);
        let mut tokens = match self.base.as_deref() {
            None => vec![token("10", true)],
            Some([base]) => vec![token(&base.text, true)],
            Some(base) => {
                let inside = base.iter().map(|part| token(&part.text, true));
                [token("(", true)].into_iter().chain(inside).chain([token(")", true)]).collect()
            }
        };
        if place > 1 {
            tokens.extend([token("^", false), token(&place.to_string(), false)]);
        }
        tokens
    }

    /// Adds a `let` with a name that the puzzle does not use, and returns the name.
    fn name(&mut self, stem: &str, value: Vec<Token>) -> Token {
        let span = span_of(&value);
        let name = loop {
            self.names += 1;
            let name = if self.names <= 2 { stem.to_owned() } else { format!("{stem}{}", self.names) };
            if !self.vocabulary.declared.contains(&name) {
                break Token::new(name, span, true);
            }
        };
        let head = [Token::new("let", span, true), name.clone(), Token::new("=", span, true)];
        self.done.push(Sentence::new(head.into_iter().chain(value).collect(), 0, false));
        name
    }

    fn equate(&mut self, mut left: Vec<Token>, right: Token) {
        left.extend([Token::new("=", right.span, true), right]);
        self.done.push(Sentence::new(left, 0, false));
    }
}
