//! Equations as the user wrote them, cut up so that values can be filled in.

use super::Lowering;
use super::runs::{Run, ends};
use crate::build::Value;
use crate::reading::Token;
use crate::reading::guesses::row_and_column;
use crate::reading::school::REMAINDER;
use crate::signs::{Bracketing, Sign, Slot, brackets};
use crate::syntax::{Form, Node, Operator, Rule};
use loshu_model::{CellId, Int};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Equation {
    pub pieces: Vec<Piece>,
    /// Its place among the model's rules; `None` if it always holds.
    pub rule: Option<usize>,
    pub bracketings: Vec<Bracketing>,
    /// Whether it is a line of a long division's working, which is drawn only as part of that.
    pub is_working: bool,
}

impl Equation {
    /// The same with the brackets that `value` decides written out, and the signs too if they are `spelt`.
    pub fn settled<'a>(
        &self,
        signs: &[Sign],
        spelt: bool,
        value: impl Fn(CellId) -> Option<&'a Int>,
    ) -> Self {
        let sign = |slot: &Slot| match *slot {
            Slot::Written(sign) => Some(sign),
            Slot::Blank(cell) => Sign::numbered(signs, value(cell)?),
        };
        let counts = |run: &Bracketing| {
            let tree = usize::try_from(value(run.cell)?).ok()?.checked_sub(1)?;
            Some(brackets(&run.slots.iter().map(sign).collect::<Vec<_>>(), tree))
        };
        let counts: Vec<_> = self.bracketings.iter().map(counts).collect();
        let piece = |piece: &Piece| match *piece {
            Piece::Brackets { run, operand, closes } => {
                let count = counts[run].as_ref().map_or(0, |counts| counts[operand][usize::from(closes)]);
                Piece::Text(if closes { ")" } else { "(" }.repeat(count))
            }
            Piece::Sign(cell) if spelt => Piece::Text(match sign(&Slot::Blank(cell)) {
                Some(Sign::Join) => String::new(),
                sign => format!(" {} ", sign.map_or("○", Sign::text)),
            }),
            _ => piece.clone(),
        };
        Self { pieces: self.pieces.iter().map(piece).collect(), ..self.clone() }
    }

    /// Whether it has signs or brackets to fill in.
    pub fn has_choices(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Sign(_) | Piece::Brackets { .. }))
    }

    /// Its cells, as often as they stand in it.
    pub fn cells(&self) -> impl Iterator<Item = CellId> {
        self.pieces.iter().filter_map(Piece::cell).chain(self.bracketings.iter().map(|run| run.cell))
    }
}

impl Piece {
    pub fn cell(&self) -> Option<CellId> {
        if let Self::Cell(cell) | Self::Digit(cell) | Self::Sign(cell) = self { Some(*cell) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Text(String),
    /// A cell's whole value.
    Cell(CellId),
    /// One digit of a longer word.
    Digit(CellId),
    /// A blank for a sign, with the spaces round it.
    Sign(CellId),
    /// The brackets before or after a number of one of the `bracketings`.
    Brackets {
        run: usize,
        operand: usize,
        closes: bool,
    },
}

/// The pieces to put in place of some tokens.
type Filling<'a> = (&'a [Token], Vec<Piece>);
/// By a token's serial number, and whether they come after it.
type Brackets = FxHashMap<(usize, bool), Vec<Piece>>;

impl<'a> Lowering<'a> {
    /// The rule as an equation, if it compares arithmetic on words or named cells.
    pub(super) fn equation(&mut self, rule: &'a Rule<'a>) -> Option<Equation> {
        let Rule::Condition(node @ Node { form: Form::Chain(_, links), .. }, _) = rule else { return None };
        use Operator::*;
        matches!(links[0].0, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
            .then_some(())?;
        self.written_out(node)
    }

    /// Arithmetic cut into pieces, if it has anything to fill in.
    pub(super) fn written_out(&mut self, node: &'a Node<'a>) -> Option<Equation> {
        let mut fillings = Vec::new();
        self.find_fillings(node, &mut fillings)?;
        let (bracketings, mut brackets) = self.bracketings(node)?;
        let is_named = |(tokens, pieces): &Filling| {
            let name = &tokens[0].text;
            let is_place =
                name == "board" || (row_and_column(name).is_some() && !self.scope.names.contains_key(name));
            !is_place && pieces.iter().any(|piece| !matches!(piece, Piece::Text(_)))
        };
        let has_choices = !bracketings.is_empty() || node.tokens.iter().any(Token::is_sign_blank);
        // Blanks and dots bring spaces of their own, so the other signs need some too.
        let is_roomy = has_choices || node.tokens.iter().any(|token| token.is(REMAINDER));
        (has_choices || fillings.iter().any(is_named)).then_some(())?;
        let (mut pieces, mut fillings, mut at) = (Vec::new(), fillings.into_iter().peekable(), 0);
        while let Some(token) = node.tokens.get(at) {
            if let Some(&cell) = self.scope.signs.blanks.get(&token.serial) {
                pieces.push(Piece::Sign(cell));
                at += 1;
                continue;
            }
            let is_set_apart = |at: usize| is_roomy && node.tokens[at].is_any(&["=", "÷"]);
            let is_spaced = at > 0
                && (token.spaced || is_set_apart(at) || is_set_apart(at - 1))
                && !node.tokens[at - 1].is_sign_blank();
            pieces.extend(is_spaced.then(|| Piece::Text(" ".into())));
            pieces.extend(brackets.remove(&(token.serial, false)).unwrap_or_default());
            let filling = fillings.next_if(|(tokens, _)| tokens[0].serial == token.serial);
            let (tokens, filled) =
                filling.unwrap_or_else(|| (&node.tokens[at..=at], vec![Piece::Text(token.text.clone())]));
            pieces.extend(filled);
            at += tokens.len();
            pieces.extend(brackets.remove(&(node.tokens[at - 1].serial, true)).unwrap_or_default());
        }
        pieces.dedup_by(|next, kept| match (kept, next) {
            (Piece::Text(kept), Piece::Text(next)) => {
                kept.push_str(next);
                true
            }
            _ => false,
        });
        Some(Equation { pieces, bracketings, ..Equation::default() })
    }

    /// The runs in a node that may be bracketed, and the pieces to put before and after tokens for them.
    fn bracketings(&self, node: &'a Node<'a>) -> Option<(Vec<Bracketing>, Brackets)> {
        let (mut bracketings, mut pieces) = (Vec::new(), Brackets::default());
        let mut open = Vec::from_iter(self.scope.signs.any_brackets.then_some(node));
        while let Some(node) = open.pop() {
            open.extend(node.parts());
            let Some(&cell) = self.scope.signs.bracketed.get(&ends(node)) else { continue };
            let run = Run::of(node);
            for (operand, (first, last)) in run.operands.iter().map(|it| ends(it)).enumerate() {
                for (serial, closes) in [(first, false), (last, true)] {
                    let piece = Piece::Brackets { run: bracketings.len(), operand, closes };
                    pieces.entry((serial, closes)).or_default().push(piece);
                }
            }
            bracketings.push(Bracketing { cell, slots: self.slots(&run).ok()? });
        }
        Some((bracketings, pieces))
    }

    /// `None` if a part of it cannot be shown as numbers.
    fn find_fillings(&mut self, node: &'a Node<'a>, fillings: &mut Vec<Filling<'a>>) -> Option<()> {
        // Long multiplication takes each digit of a word with `mod`.
        let takes_digit = matches!(&node.form, Form::Group(inner) if matches!(
            &inner.form, Form::Chain(first, links) if links.last()?.0 == Operator::Mod && self.is_word(first)
        ));
        if takes_digit || matches!(node.form, Form::Name | Form::Index(..)) {
            let value = self.evaluate(node).ok()?;
            match self.pieces(&value) {
                Some(pieces) => {
                    self.builder.spend(2 * pieces.len() + value.weight().pow(2) / 16).ok()?;
                    fillings.push((node.tokens, pieces));
                    return Some(());
                }
                None if !takes_digit => return None,
                None => {}
            }
        }
        let parts: Vec<&Node> = match &node.form {
            Form::Number(_) => vec![],
            Form::Group(inner) | Form::Negate(inner) => vec![inner],
            Form::Call(parts) => parts.iter().collect(),
            Form::Chain(first, links) => {
                [&**first].into_iter().chain(links.iter().map(|(_, part)| part)).collect()
            }
            _ => return None,
        };
        parts.into_iter().try_for_each(|part| self.find_fillings(part, fillings))
    }

    /// Whether it is a name that `let` gave to a word or a number.
    fn is_word(&self, node: &Node) -> bool {
        let binding = self.scope.names.get(&node.tokens[0].text).filter(|_| matches!(node.form, Form::Name));
        binding.is_some_and(|binding| matches!(binding.meaning, super::scope::Meaning::Let(_)))
    }

    fn pieces(&self, value: &Value) -> Option<Vec<Piece>> {
        if let Some(constant) = value.constant() {
            let is_plain = constant.denominator().is_one() && constant >= 0.into();
            return Some(vec![Piece::Text(if is_plain {
                constant.to_string()
            } else {
                format!("({constant})")
            })]);
        }
        if let Some(cell) = self.builder.as_cell(value) {
            return Some(vec![Piece::Cell(cell)]);
        }
        let (base, digits) = self.builder.numeral_digits(value)?;
        let is_digit = |cell: &CellId| {
            let bounds = self.builder.model.cells[cell.index()].domain.bounds();
            bounds.is_none_or(|(low, high)| *low >= 0.into() && *high < base.into())
        };
        let piece = |digit: &Value| match digit {
            Value::Small(digit @ 0..=9) => Some(Piece::Text(digit.to_string())),
            _ => self.builder.as_cell(digit).filter(is_digit).map(Piece::Digit),
        };
        digits.iter().map(piece).collect()
    }
}
