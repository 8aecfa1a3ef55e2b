//! Rules that have no name, as arithmetic on the names of their cells.

use super::Wording;
use super::arithmetic::signed_terms;
use super::lists::{LONGEST_LIST, number};
use loshu_lang::{CellKind, raised};
use loshu_messages::say;
use loshu_model::{CellId, Comparison, Expr, ExprId, Exprs};

/// In operations and cells. No one could follow a longer rule that is read aloud.
const LONGEST_FORMULA: usize = 40;
/// The same for one that is printed as an instruction.
const LONGEST_INSTRUCTION: usize = 120;

pub(super) type Names<'a> = &'a dyn Fn(CellId) -> Option<String>;

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Or,
    And,
    Test,
    /// Words, such as "cell 3", that need brackets within arithmetic.
    Phrase,
    Sum,
    Product,
    Power,
    Atom,
}

struct Formula<'a> {
    wording: &'a Wording<'a>,
    exprs: &'a Exprs,
    /// How many more operations and cells it may have.
    room: usize,
    /// An instruction has names of its own for cells, and leaves nothing out.
    names: Option<Names<'a>>,
}

impl Wording<'_> {
    /// `None` if the condition is too long, or has no form in a school's notation.
    pub(super) fn formula(&self, exprs: &Exprs, condition: ExprId) -> Option<String> {
        Formula { wording: self, exprs, room: LONGEST_FORMULA, names: None }
            .operand(condition, Precedence::Or)
    }

    /// The whole of a condition, for somebody who has nothing else to go by.
    pub(super) fn full_formula(&self, condition: ExprId, names: Names) -> Option<String> {
        let exprs = &self.puzzle.model.exprs;
        Formula { wording: self, exprs, room: LONGEST_INSTRUCTION, names: Some(names) }
            .operand(condition, Precedence::Or)
    }
}

/// The common side of equations of which one must hold, and their other sides.
fn choice(exprs: &Exprs, equations: &[ExprId]) -> Option<(ExprId, Vec<ExprId>)> {
    let sides = |&equation: &ExprId| match exprs[equation] {
        Expr::Compare(Comparison::Equal, left, right) => Some((left, right)),
        _ => None,
    };
    let (lefts, rights): (Vec<ExprId>, Vec<ExprId>) = equations.iter().map(sides).collect::<Option<_>>()?;
    let common = *lefts.first()?;
    if lefts.iter().all(|&left| left == common) { Some((common, rights)) } else { None }
}

impl Formula<'_> {
    /// With brackets, if it is looser than `least`.
    fn operand(&mut self, id: ExprId, least: Precedence) -> Option<String> {
        self.room = self.room.checked_sub(1)?;
        let (text, precedence) =
            if self.exprs[id].is_condition() { self.condition(id)? } else { self.arithmetic(id)? };
        Some(if precedence < least { format!("({text})") } else { text })
    }

    fn operands(&mut self, ids: &[ExprId], least: Precedence) -> Option<Vec<String>> {
        if self.names.is_some() && ids.len() > LONGEST_LIST {
            return None;
        }
        ids.iter().map(|&id| self.operand(id, least)).collect()
    }

    fn list(&mut self, ids: &[ExprId]) -> Option<String> {
        let is_cell = |id: &ExprId| matches!(self.exprs[*id], Expr::Cell(_) | Expr::Constant(_));
        // Without brackets, a list within a list would run on.
        let needs_brackets = self.names.is_some() && !ids.iter().all(is_cell);
        let least = if needs_brackets { Precedence::Sum } else { Precedence::Phrase };
        Some(self.wording.and(self.operands(ids, least)?))
    }

    fn most_values(&self) -> usize {
        if self.names.is_some() { LONGEST_LIST } else { LONGEST_FORMULA }
    }

    fn condition(&mut self, id: ExprId) -> Option<(String, Precedence)> {
        use Precedence::*;
        let Self { wording, exprs, .. } = *self;
        let test = match &exprs[id] {
            Expr::Or(parts) if let Some((value, choices)) = choice(exprs, parts) => {
                say!(
                    wording,
                    cell_is(self.operand(value, Phrase)?, wording.or(self.operands(&choices, Phrase)?))
                )
            }
            Expr::Or(parts)
                if let [first, ref rest @ ..] = parts[..]
                    && let Expr::Not(premise) = exprs[first] =>
            {
                let premise = self.operand(premise, And)?;
                return Some((say!(wording, if_then(premise, wording.or(self.operands(rest, Test)?))), Or));
            }
            Expr::Or(parts) => return Some((wording.or(self.operands(parts, Test)?), Or)),
            Expr::And(parts) => return Some((wording.clauses(self.operands(parts, Test)?), And)),
            Expr::Compare(comparison, left, right) => self.comparison(*comparison, *left, *right)?,
            Expr::In(item, _) if let Some(signs) = self.tested_signs(id) => {
                say!(wording, cell_is(self.operand(*item, Phrase)?, signs))
            }
            Expr::In(item, values) if values.size() <= self.most_values().into() => {
                let values: Vec<i64> =
                    values.values().map(|value| value.try_into().ok()).collect::<Option<_>>()?;
                say!(wording, cell_is(self.operand(*item, Phrase)?, wording.one_of(&values)))
            }
            Expr::Not(part) if let Expr::Same(items) = &exprs[*part] => {
                say!(wording, values_not_all_equal(self.list(items)?))
            }
            Expr::Not(part) => {
                return Some((say!(wording, it_is_false_that(self.operand(*part, Test)?)), Or));
            }
            Expr::Distinct(items) => say!(wording, values_differ(self.list(items)?)),
            Expr::Same(items) => self.operands(items, Phrase)?.join(" = "),
            Expr::Consecutive(items) => say!(wording, values_are_consecutive(self.list(items)?)),
            Expr::Prime(item) => say!(wording, value_is_prime(self.operand(*item, Phrase)?)),
            Expr::Square(item) => say!(wording, value_is_square(self.operand(*item, Phrase)?)),
            _ => return None,
        };
        Some((test, Test))
    }

    /// With any constant last, and in words if a side ends in words that a sign would run into.
    fn comparison(&mut self, comparison: Comparison, left: ExprId, right: ExprId) -> Option<String> {
        let exprs = self.exprs;
        let is_turned = matches!(exprs[left], Expr::Constant(_));
        let sides = if is_turned { [right, left] } else { [left, right] };
        let is_worded = |side: &ExprId| match &exprs[*side] {
            Expr::Min(_) | Expr::Max(_) | Expr::Modulo(..) | Expr::FloorDivide(..) => true,
            Expr::Sum(terms) => terms.iter().all(|&term| exprs[term].is_condition()),
            _ => false,
        };
        let [a, b] =
            [self.operand(sides[0], Precedence::Phrase)?, self.operand(sides[1], Precedence::Phrase)?];
        let (sign, words) = match comparison {
            Comparison::Equal => ('=', say::is_equal_to(&a, &b)),
            Comparison::NotEqual => ('≠', say::is_not_equal_to(&a, &b)),
            Comparison::Less if is_turned => ('>', say::is_more_than(&a, &b)),
            Comparison::Less => ('<', say::is_less_than(&a, &b)),
            Comparison::LessOrEqual if is_turned => ('≥', say::is_at_least(&a, &b)),
            Comparison::LessOrEqual => ('≤', say::is_at_most(&a, &b)),
        };
        Some(if sides.iter().any(is_worded) {
            words.text(self.wording.language)
        } else {
            format!("{a} {sign} {b}")
        })
    }

    fn arithmetic(&mut self, id: ExprId) -> Option<(String, Precedence)> {
        use Precedence::*;
        let Self { wording, exprs, .. } = *self;
        Some(match &exprs[id] {
            Expr::Constant(value) => {
                let text = number(value);
                let precedence = if text.contains(['−', '/']) { Phrase } else { Atom };
                (text, precedence)
            }
            Expr::Cell(cell) if let Some(names) = self.names => {
                let name = names(*cell)?;
                let precedence = if name.contains(' ') { Phrase } else { Atom };
                (name, precedence)
            }
            Expr::Cell(cell)
                if cell.index() < wording.puzzle.model.shown() + wording.puzzle.hidden_cells() =>
            {
                match wording.own_name(cell.index()) {
                    Some(name) if wording.puzzle.cell_kind(*cell) == CellKind::Number => (name, Atom),
                    _ => (wording.cell(cell.index()), Phrase),
                }
            }
            Expr::Negate(item) => (format!("−{}", self.operand(*item, Product)?), Phrase),
            Expr::Sum(terms) if let Some(signs) = self.counted_signs(terms) => {
                (say!(wording, number_of_signs(signs)), Phrase)
            }
            Expr::Sum(terms) if terms.iter().all(|&term| exprs[term].is_condition()) => {
                (say!(wording, number_that_hold(wording.and(self.operands(terms, Sum)?))), Phrase)
            }
            Expr::If { condition, then, otherwise } if self.names.is_some() => {
                let condition = self.operand(*condition, Test)?;
                let [then, otherwise] = [self.operand(*then, Sum)?, self.operand(*otherwise, Sum)?];
                (say!(wording, value_if(then, condition, otherwise)), Or)
            }
            Expr::Sum(terms) => (self.sum(terms)?, Sum),
            Expr::Product(factors) => (self.operands(factors, Power)?.join(" × "), Product),
            Expr::Divide(a, b) => (self.operands(&[*a, *b], Power)?.join(" ÷ "), Product),
            Expr::Power(a, b) => {
                let [base, exponent] = [self.operand(*a, Atom)?, self.operand(*b, Atom)?];
                match raised(&exponent) {
                    Some(exponent) => (base + &exponent, Power),
                    None => (say!(wording, to_the_power(base, exponent)), Phrase),
                }
            }
            Expr::Abs(item) => (format!("|{}|", self.operand(*item, Or)?), Atom),
            Expr::FloorDivide(a, b) => {
                (say!(wording, whole_part_of(self.operands(&[*a, *b], Power)?.join(" ÷ "))), Phrase)
            }
            Expr::Modulo(a, b) => {
                (say!(wording, remainder_of(self.operands(&[*a, *b], Power)?.join(" ÷ "))), Phrase)
            }
            Expr::Min(items) => (say!(wording, smallest_of(self.list(items)?)), Phrase),
            Expr::Max(items) => (say!(wording, largest_of(self.list(items)?)), Phrase),
            // In another base than the puzzle's, it stands for a list.
            Expr::Numeral { base, .. }
                if *base != wording.puzzle.base() && !wording.puzzle.passages.is_empty() =>
            {
                return None;
            }
            Expr::Numeral { digits, .. } => {
                let digits = self.operands(digits, Phrase)?;
                let is_letter = |digit: &String| {
                    let symbol = digit.trim_end_matches(|it| ('₀'..='₉').contains(&it));
                    symbol.chars().count() == 1 && !symbol.contains(char::is_lowercase)
                };
                if digits.iter().all(is_letter) {
                    (digits.concat(), Atom)
                } else {
                    (say!(wording, number_with_digits(wording.and(digits))), Phrase)
                }
            }
            _ => return None,
        })
    }

    /// The signs that a condition asks for, if it is about a blank for one.
    fn tested_signs(&self, condition: ExprId) -> Option<String> {
        let Expr::In(item, values) = &self.exprs[condition] else { return None };
        let Expr::Cell(cell) = self.exprs[*item] else { return None };
        if self.wording.puzzle.cell_kind(cell) != CellKind::Sign {
            return None;
        }
        let values: Vec<i64> = values.values().map(|value| value.try_into().ok()).collect::<Option<_>>()?;
        Some(self.wording.values_of(cell.index(), &values))
    }

    /// The signs of `uses(…)`, which asks every blank for them.
    fn counted_signs(&self, terms: &[ExprId]) -> Option<String> {
        let signs = self.tested_signs(*terms.first()?)?;
        terms.iter().all(|&term| self.tested_signs(term).as_ref() == Some(&signs)).then_some(signs)
    }

    fn sum(&mut self, terms: &[ExprId]) -> Option<String> {
        let exprs = self.exprs;
        let mut text = String::new();
        for &term in terms {
            text += &match &exprs[term] {
                Expr::Negate(item) => format!(" − {}", self.operand(*item, Precedence::Product)?),
                Expr::Constant(value) if let Some(size) = number(value).strip_prefix('−') => {
                    format!(" − {size}")
                }
                _ => format!(" + {}", self.operand(term, Precedence::Sum)?),
            };
        }
        Some(signed_terms(&text))
    }
}
