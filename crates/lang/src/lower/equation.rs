//! Equations as the user wrote them, cut up so that values can be filled in.

use super::Lowering;
use super::runs::{Ends, Run};
use crate::build::Value;
use crate::reading::Token;
use crate::reading::decimals::POINT;
use crate::reading::guesses::row_and_column;
use crate::reading::school::REMAINDER;
use crate::signs::{Bracketing, Sign, Slot, brackets};
use crate::syntax::{Form, Node, Operator, Rule, Step};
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
                let [opening, closing] = counts[run].as_ref().map_or([0; 2], |counts| counts[operand]);
                Piece::Text(if closes { ")".repeat(closing) } else { "(".repeat(opening) })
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
struct Filling<'a> {
    tokens: &'a [Token],
    pieces: Vec<Piece>,
}

/// The runs in some arithmetic that may be bracketed, and the pieces that stand for their brackets.
#[derive(Default)]
struct Brackets {
    runs: Vec<Bracketing>,
    /// By the serial number of the token that they come before, and after.
    before: FxHashMap<usize, Vec<Piece>>,
    after: FxHashMap<usize, Vec<Piece>>,
}

/// Adds a piece, as part of the last one if both are text.
fn add_piece(pieces: &mut Vec<Piece>, piece: Piece) {
    match (pieces.last_mut(), piece) {
        (Some(Piece::Text(last)), Piece::Text(text)) => last.push_str(&text),
        (_, piece) => pieces.push(piece),
    }
}

impl<'a> Lowering<'a> {
    /// The rule as an equation, if it compares arithmetic on words or named cells.
    pub(super) fn equation(&mut self, rule: &'a Rule<'a>) -> Option<Equation> {
        use Operator::*;
        let Rule::Condition(node, _) = rule else { return None };
        match node.operator()? {
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => self.written_out(node),
            _ => None,
        }
    }

    /// Arithmetic cut into pieces, if it has anything to fill in.
    pub(super) fn written_out(&mut self, node: &'a Node<'a>) -> Option<Equation> {
        let mut fillings = Vec::new();
        self.find_fillings(node, &mut fillings)?;
        let mut brackets = self.brackets(node)?;
        let has_choices = !brackets.runs.is_empty() || node.tokens.iter().any(Token::is_sign_blank);
        if !has_choices && !fillings.iter().any(|filling| self.is_named(filling)) {
            return None;
        }
        // Blanks and dots bring spaces of their own, so the other signs need some too.
        let is_roomy = has_choices || node.tokens.iter().any(|token| token.is(REMAINDER));
        let pieces = self.cut_up(node.tokens, fillings, &mut brackets, is_roomy);
        Some(Equation { pieces, bracketings: brackets.runs, ..Equation::default() })
    }

    /// Whether it shows a cell that the figure does not show already by its place.
    fn is_named(&self, filling: &Filling) -> bool {
        let name = &filling.tokens[0].text;
        let is_place =
            name == "board" || (row_and_column(name).is_some() && !self.scope.names.contains_key(name));
        !is_place && filling.pieces.iter().any(|piece| !matches!(piece, Piece::Text(_)))
    }

    fn cut_up(
        &self,
        tokens: &[Token],
        fillings: Vec<Filling>,
        brackets: &mut Brackets,
        is_roomy: bool,
    ) -> Vec<Piece> {
        let is_set_apart = |token: &Token| is_roomy && token.is_any(&["=", "÷"]);
        let mut fillings = fillings.into_iter().peekable();
        let mut pieces = Vec::new();
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            if let Some(&cell) = self.scope.signs.blanks.get(&token.serial) {
                pieces.push(Piece::Sign(cell));
                at += 1;
                continue;
            }
            if let Some(before) = tokens[..at].last()
                && !before.is_sign_blank()
                && (token.spaced || is_set_apart(token) || is_set_apart(before))
            {
                add_piece(&mut pieces, Piece::Text(" ".into()));
            }
            let filling = fillings.next_if(|filling| filling.tokens[0].serial == token.serial);
            let (length, own) = match filling {
                Some(filling) => (filling.tokens.len(), filling.pieces),
                None => (1, vec![Piece::Text(token.text.clone())]),
            };
            at += length;
            let opening = brackets.before.remove(&token.serial).unwrap_or_default();
            let closing = brackets.after.remove(&tokens[at - 1].serial).unwrap_or_default();
            for piece in opening.into_iter().chain(own).chain(closing) {
                add_piece(&mut pieces, piece);
            }
        }
        pieces
    }

    fn brackets(&self, node: &'a Node<'a>) -> Option<Brackets> {
        let mut brackets = Brackets::default();
        let mut open = if self.scope.signs.any_brackets { vec![node] } else { Vec::new() };
        while let Some(node) = open.pop() {
            open.extend(node.parts());
            let Some(&cell) = self.scope.signs.bracketed.get(&Ends::of(node)) else { continue };
            let run = Run::of(node);
            for (operand, node) in run.operands.iter().enumerate() {
                let Ends { first, last } = Ends::of(node);
                let piece = |closes| Piece::Brackets { run: brackets.runs.len(), operand, closes };
                brackets.before.entry(first).or_default().push(piece(false));
                brackets.after.entry(last).or_default().push(piece(true));
            }
            brackets.runs.push(Bracketing { cell, slots: self.slots(&run).ok()? });
        }
        Some(brackets)
    }

    /// `None` if a part of it cannot be shown as numbers.
    fn find_fillings(&mut self, node: &'a Node<'a>, fillings: &mut Vec<Filling<'a>>) -> Option<()> {
        let is_operand = matches!(node.form, Form::Name | Form::Index(..));
        if is_operand || self.takes_digit(node) {
            let value = self.evaluate(node).ok()?;
            if let Some(pieces) = self.decimal_pieces(node, &value).or_else(|| self.pieces(&value)) {
                self.builder.spend(2 * pieces.len() + value.weight().pow(2) / 16).ok()?;
                fillings.push(Filling { tokens: node.tokens, pieces });
                return Some(());
            }
        }
        if !matches!(
            node.form,
            Form::Number(_)
                | Form::Decimal(_)
                | Form::Group(_)
                | Form::Negate(_)
                | Form::Call(_)
                | Form::Chain(..)
        ) {
            return None;
        }
        for part in node.parts() {
            self.find_fillings(part, fillings)?;
        }
        Some(())
    }

    /// Long multiplication takes each digit of a word with `mod`.
    fn takes_digit(&self, node: &Node) -> bool {
        let Form::Group(inner) = &node.form else { return false };
        let Form::Chain(first, links) = &inner.form else { return false };
        matches!(links.last(), Some((Operator::Mod, _))) && self.is_word(first)
    }

    /// Whether it is a name that `let` gave to a word or a number.
    fn is_word(&self, node: &Node) -> bool {
        let binding = self.scope.names.get(&node.tokens[0].text).filter(|_| matches!(node.form, Form::Name));
        binding.is_some_and(|binding| matches!(binding.meaning, super::scope::Meaning::Let(_)))
    }

    /// Those of a number or a word with a point, or of a name that `let` gave to one.
    fn decimal_pieces(&self, node: &Node, value: &Value) -> Option<Vec<Piece>> {
        let mut written = node;
        if self.is_word(node) {
            let statement = self.statements.get(self.scope.names[&node.tokens[0].text].from - 1)?;
            let Step::Let(_, definition) = &statement.step else { return None };
            written = definition;
        }
        let [token] = written.tokens else { return None };
        if let Form::Decimal(number) = &written.form {
            // A setting may have replaced it.
            return (value.constant()? == *number).then(|| vec![Piece::Text(token.text.clone())]);
        }
        let point = token.text.chars().position(|symbol| symbol == POINT)?;
        let (whole, _) = self.builder.as_quotient(value)?;
        let mut pieces = self.pieces(&whole)?;
        pieces.insert(point, Piece::Text(POINT.into()));
        Some(pieces)
    }

    /// A hidden cell has no value to fill in, and so keeps its name.
    pub(super) fn piece_for(&self, cell: CellId, piece: fn(CellId) -> Piece) -> Piece {
        if self.is_hidden(cell) { Piece::Text(self.cell_name(cell).into()) } else { piece(cell) }
    }

    fn pieces(&self, value: &Value) -> Option<Vec<Piece>> {
        if let Some(constant) = value.constant() {
            let is_plain = constant.denominator().is_one() && constant >= 0.into();
            let text = if is_plain { constant.to_string() } else { format!("({constant})") };
            return Some(vec![Piece::Text(text)]);
        }
        if let Some(cell) = self.builder.as_cell(value) {
            return Some(vec![self.piece_for(cell, Piece::Cell)]);
        }
        let (base, digits) = self.builder.numeral_digits(value)?;
        let is_digit = |cell: &CellId| {
            let bounds = self.builder.model.cells[cell.index()].domain.bounds();
            bounds.is_none_or(|(low, high)| *low >= 0.into() && *high < base.into())
        };
        let piece = |digit: &Value| match digit {
            Value::Small(digit @ 0..=9) => Some(Piece::Text(digit.to_string())),
            _ => self.builder.as_cell(digit).filter(is_digit).map(|cell| self.piece_for(cell, Piece::Digit)),
        };
        digits.iter().map(piece).collect()
    }
}
