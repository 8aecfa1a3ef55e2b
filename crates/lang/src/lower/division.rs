//! Division as schools write it: with a remainder, and in long form.

use super::evaluate::Link;
use super::{Equation, Lowering, Piece};
use crate::build::Value;
use crate::error::{Error, Result};
use crate::reading::mark::integer;
use crate::reading::school::REMAINDER;
use crate::reading::token::span_of;
use crate::reading::{Sentence, Token, division};
use crate::syntax::{Form, Node, Operator};
use crate::{Puzzle, Sign, limits};
use loshu_messages::say;
use loshu_model::Span;

/// A long division, to be drawn as one.
#[derive(Clone, Debug)]
pub struct Division {
    /// The quotient, the divisor, the dividend and the rows, with a piece for each digit.
    pub numbers: Vec<Vec<Piece>>,
    /// The places of the quotient that have rows, if the puzzle says.
    pub places: Option<Vec<usize>>,
    pub span: Span,
}

impl Division {
    /// The column, in digits, at which each number ends.
    pub fn ends(&self, places: Option<&[usize]>) -> Vec<usize> {
        division::lay_out(&self.lengths(), places)
    }

    /// Its lines of text, with one character from `digit` for each piece.
    pub fn lines(&self, places: Option<&[usize]>, digit: impl Fn(&Piece) -> String) -> Vec<String> {
        let numbers: Vec<String> =
            self.numbers.iter().map(|number| number.iter().map(&digit).collect()).collect();
        division::written(&numbers, &self.lengths(), places)
    }

    fn lengths(&self) -> Vec<usize> {
        self.numbers.iter().map(Vec::len).collect()
    }
}

/// The digits of a number, most significant first. With none it is 0.
type Digits = Vec<Value>;

/// The numbers of a long division.
struct Tableau<'a> {
    quotient: &'a Digits,
    divisor: &'a Digits,
    dividend: &'a Digits,
    /// Each product, and then what is left under it. The last remainder may be left out.
    rows: &'a [Digits],
    remainder: Digits,
}

impl<'a> Tableau<'a> {
    fn of(numbers: &'a [Digits]) -> Self {
        let [quotient, divisor, dividend, rows @ ..] = numbers else {
            unreachable!("it is read with those three")
        };
        let has_remainder = rows.len().is_multiple_of(2);
        let remainder = rows.last().filter(|_| has_remainder).cloned().unwrap_or_default();
        Self { quotient, divisor, dividend, rows, remainder }
    }

    /// Each multiplication, subtraction and digit brought down, if the rows belong to these places of the quotient.
    fn workings(&self, places: &[usize]) -> Vec<Working> {
        let Some(first) = places.first() else { return Vec::new() };
        let digit = |number: &[Value], place: usize| Vec::from_iter(number.iter().rev().nth(place).cloned());
        let same = |left, result| Working { left, operation: None, result };
        let idle = (0..self.quotient.len()).filter(|place| !places.contains(place));
        let mut workings: Vec<_> = idle.map(|place| same(digit(self.quotient, place), Vec::new())).collect();
        let mut above = &self.dividend[..self.dividend.len() - first];
        for (step, &place) in places.iter().enumerate() {
            let product = &self.rows[2 * step];
            let below = self.rows.get(2 * step + 1).unwrap_or(&self.remainder);
            let next = places.get(step + 1).copied().unwrap_or(0);
            let times = Some((Sign::Multiply, digit(self.quotient, place)));
            workings.push(Working { left: self.divisor.clone(), operation: times, result: product.clone() });
            let minus = Some((Sign::Subtract, product.clone()));
            let difference = below[..below.len().saturating_sub(place - next)].to_vec();
            workings.push(Working { left: above.to_vec(), operation: minus, result: difference });
            for brought in next..place {
                workings.push(same(digit(self.dividend, brought), digit(below, brought - next)));
            }
            above = below;
        }
        workings
    }
}

/// One line of the working: `left`, or `left` times or minus another number, is `result`.
struct Working {
    left: Digits,
    operation: Option<(Sign, Digits)>,
    result: Digits,
}

impl<'a> Lowering<'a> {
    /// `a ÷ b = q …… r`, if that is what the comparison is.
    pub(super) fn with_remainder(
        &mut self,
        first: &'a Node<'a>,
        links: &'a [Link<'a>],
    ) -> Result<Option<Value>> {
        let [(Operator::Equal, Node { form: Form::Chain(quotient, rest), tokens })] = links else {
            return Ok(None);
        };
        let ([(Operator::Range, remainder)], Form::Chain(dividend, factors)) = (&rest[..], &first.form)
        else {
            return Ok(None);
        };
        let Some(((Operator::Divide, divisor), factors)) = factors.split_last() else {
            let is_meant = tokens[quotient.tokens.len()].is(REMAINDER);
            let error = Error::new(say::remainder_without_division())
                .with_hint(say::write_like("(a + b) ÷ 8 = 6 …… 3"));
            return if is_meant { Err(error.at(first.span())) } else { Ok(None) };
        };
        let is_written_zero = matches!(&remainder.form, Form::Number(number) if number.is_zero());
        let dividend = self.product(dividend, factors)?;
        let divisor = self.number(divisor)?;
        let quotient = self.number(quotient)?;
        let remainder = self.number(remainder)?;
        let mut conditions = self.divides([&dividend, &divisor, &quotient, &remainder])?.to_vec();
        if !is_written_zero {
            conditions.push(self.builder.less(&Value::Small(0), &remainder)?);
        }
        self.builder.all(conditions).map(Some)
    }

    /// The conditions that the numbers add up, and that the remainder is less than the divisor.
    fn divides(&mut self, [dividend, divisor, quotient, remainder]: [&Value; 4]) -> Result<[Value; 2]> {
        let product = self.builder.product(vec![divisor.clone(), quotient.clone()])?;
        let total = self.builder.sum(vec![product, remainder.clone()])?;
        Ok([self.builder.equal(dividend, &total)?, self.builder.less(remainder, divisor)?])
    }

    pub(super) fn long_division(&mut self, sentence: &'a Sentence, puzzle: &mut Puzzle) -> Result<()> {
        let span = span_of(&sentence.tokens);
        let mut numbers = Vec::new();
        for token in &sentence.tokens {
            numbers.push(self.digits_of(token).map_err(|error| error.at(token.span))?);
        }
        let fits = |(digits, token): (&Digits, &Token)| digits.len() == token.text.chars().count();
        if !numbers.iter().zip(&sentence.tokens).all(fits) {
            return Err(Error::new(say::division_does_not_fit()).with_hint(say::division_syntax()));
        }
        let tableau = Tableau::of(&numbers);
        self.state_result(&tableau, span, puzzle)?;
        let rows_hold = match &sentence.places {
            Some(places) => {
                for working in tableau.workings(places) {
                    let (condition, pieces) = self.worked(&working)?;
                    self.state(&condition, pieces, span, puzzle)?;
                }
                self.has_rows(&tableau, places)?
            }
            None => self.fits_some_placing(&tableau)?,
        };
        self.builder.require(&rows_hold, span)?;
        let numbers = numbers.iter().map(|digits| self.digit_pieces(digits)).collect();
        puzzle.divisions.push(Division { numbers, places: sentence.places.clone(), span });
        Ok(())
    }

    /// States that the quotient and the remainder are right, whatever the rows say.
    fn state_result(&mut self, tableau: &Tableau, span: Span, puzzle: &mut Puzzle) -> Result<()> {
        let numbers = [tableau.quotient, tableau.divisor, tableau.dividend, &tableau.remainder];
        let [quotient, divisor, dividend, remainder] =
            numbers.map(|digits| self.builder.numeral(self.scope.base, digits));
        let [adds_up, is_less] = self.divides([&dividend?, &divisor?, &quotient?, &remainder?])?;

        let text = |text: &str| vec![Piece::Text(text.into())];
        let [quotient, divisor, dividend, remainder] = numbers.map(|digits| self.digit_pieces(digits));
        let mut sum = [divisor.clone(), text(" × "), quotient].concat();
        if !tableau.remainder.is_empty() {
            sum = [sum, text(" + "), remainder.clone()].concat();
        }
        self.state(&adds_up, [sum, text(" = "), dividend].concat(), span, puzzle)?;
        self.state(&is_less, [remainder, text(" < "), divisor].concat(), span, puzzle)
    }

    /// The condition that the rows are right for some places of the quotient.
    fn fits_some_placing(&mut self, tableau: &Tableau) -> Result<Value> {
        let mut ways = Vec::new();
        for places in placings(tableau.quotient.len(), tableau.rows.len().div_ceil(2))? {
            let mut conditions = vec![self.has_rows(tableau, &places)?];
            for working in tableau.workings(&places) {
                let (condition, _) = self.worked(&working)?;
                conditions.push(condition);
            }
            ways.push(self.builder.all(conditions)?);
        }
        self.builder.any(ways)
    }

    /// The digits that are written for a number; none if it is not written digit by digit.
    fn digits_of(&mut self, token: &'a Token) -> Result<Digits> {
        if integer(&token.text).is_some() {
            let digits = token.text.chars().filter_map(|symbol| symbol.to_digit(10));
            return digits.map(|digit| self.written_digit(digit)).collect();
        }
        let value = self.look_up(token)?;
        if self.builder.as_cell(&value).is_some() {
            return Ok(vec![value]);
        }
        Ok(self.builder.numeral_digits(&value).map(|(_, digits)| digits).unwrap_or_default())
    }

    fn digit_pieces(&self, digits: &[Value]) -> Vec<Piece> {
        let piece = |digit: &Value| match self.builder.as_cell(digit) {
            Some(cell) => self.piece_for(cell, Piece::Digit),
            None => Piece::Text(digit.constant().unwrap_or_default().to_string()),
        };
        if digits.is_empty() { vec![Piece::Text("0".into())] } else { digits.iter().map(piece).collect() }
    }

    /// Adds a rule, with the equation that explanations call it by.
    fn state(
        &mut self,
        condition: &Value,
        pieces: Vec<Piece>,
        span: Span,
        puzzle: &mut Puzzle,
    ) -> Result<()> {
        let rule = self.builder.model.rules.len();
        self.builder.require(condition, span)?;
        if rule < self.builder.model.rules.len() {
            puzzle.equations.push(Equation {
                pieces,
                rule: Some(rule),
                is_working: true,
                ..Equation::default()
            });
        }
        Ok(())
    }

    fn worked(&mut self, Working { left, operation, result }: &Working) -> Result<(Value, Vec<Piece>)> {
        let mut value = self.builder.numeral(self.scope.base, left)?;
        let mut pieces = self.digit_pieces(left);
        if let Some((sign, right)) = operation {
            pieces.push(Piece::Text(format!(" {} ", sign.text())));
            pieces.extend(self.digit_pieces(right));
            let right = self.builder.numeral(self.scope.base, right)?;
            value = self.builder.operate(*sign, &value, &right)?;
        }
        pieces.push(Piece::Text(" = ".into()));
        pieces.extend(self.digit_pieces(result));
        let result = self.builder.numeral(self.scope.base, result)?;
        Ok((self.builder.equal(&value, &result)?, pieces))
    }

    /// That no digit with rows is 0, unless its row is written as 0.
    fn has_rows(&mut self, tableau: &Tableau, places: &[usize]) -> Result<Value> {
        let mut conditions = Vec::new();
        for (place, product) in places.iter().zip(tableau.rows.iter().step_by(2)) {
            if !product.iter().all(|digit| matches!(digit, Value::Small(0))) {
                let digit = &tableau.quotient[tableau.quotient.len() - 1 - place];
                conditions.push(self.builder.less(&Value::Small(0), digit)?);
            }
        }
        self.builder.all(conditions)
    }
}

/// Every choice of so many places, highest first, that starts with the quotient's first digit.
fn placings(digits: usize, steps: usize) -> Result<Vec<Vec<usize>>> {
    let mut placings = vec![vec![digits - 1]];
    for left in (0..steps - 1).rev() {
        let longer = |places: &Vec<usize>| {
            (left..places[places.len() - 1]).map(|next| [&places[..], &[next]].concat()).collect::<Vec<_>>()
        };
        placings = placings.iter().flat_map(longer).collect();
        limits::PLACINGS.check(placings.len())?;
    }
    Ok(placings)
}
