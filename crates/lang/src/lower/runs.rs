//! Runs of numbers whose signs are blanks, or that may be bracketed in any way.

use super::Lowering;
use crate::build::{Operand, Value};
use crate::error::{Error, Result};
use crate::limits;
use crate::reading::Token;
use crate::signs::{Sign, Slot};
use crate::syntax::{Form, Node, Operator, Rule, Statement, Step};
use loshu_messages::say;
use loshu_model::CellId;
use rustc_hash::FxHashMap;

/// What a puzzle says of signs. Tokens are known by their serial numbers.
#[derive(Clone, Debug, Default)]
pub struct Signs {
    pub choices: Vec<Sign>,
    pub any_brackets: bool,
    pub blanks: FxHashMap<usize, CellId>,
    /// The cell that brackets each run.
    pub bracketed: FxHashMap<Ends, CellId>,
}

/// The serial numbers of a node's first and last tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ends {
    pub first: usize,
    pub last: usize,
}

impl Ends {
    pub fn of(node: &Node) -> Self {
        Self { first: node.tokens[0].serial, last: node.tokens[node.tokens.len() - 1].serial }
    }
}

/// Numbers with a sign between each two, whatever those signs' precedence.
#[derive(Default)]
pub struct Run<'a> {
    pub operands: Vec<&'a Node<'a>>,
    pub signs: Vec<&'a Token>,
}

impl<'a> Run<'a> {
    pub fn of(node: &'a Node<'a>) -> Self {
        let mut run = Self::default();
        run.gather(node);
        run
    }

    fn gather(&mut self, node: &'a Node<'a>) {
        use Operator::*;
        let is_arithmetic =
            matches!(node.operator(), Some(Blank | Add | Subtract | Multiply | Divide | Div | Mod));
        let (Form::Chain(first, links), true) = (&node.form, is_arithmetic) else {
            self.operands.push(node);
            return;
        };
        self.gather(first);
        let mut at = first.tokens.len();
        for (_, operand) in links {
            self.signs.push(&node.tokens[at]);
            self.gather(operand);
            at += 1 + operand.tokens.len();
        }
    }
}

fn has_blank(node: &Node) -> bool {
    matches!(&node.form, Form::Chain(_, links) if links.iter().any(|(operator, _)| *operator == Operator::Blank))
}

/// The runs with a blank among some nodes and their parts.
fn runs_with_blanks<'a>(mut open: Vec<&'a Node<'a>>) -> Vec<&'a Node<'a>> {
    let mut runs = Vec::new();
    while let Some(node) = open.pop() {
        if has_blank(node) {
            runs.push(node);
        }
        open.extend(node.parts());
    }
    runs
}

impl<'a> Lowering<'a> {
    pub(super) fn read_signs(&mut self) -> Result<()> {
        let pick = |step: &'a Step<'a>| if let Step::Signs(signs) = step { Some(signs) } else { None };
        let brackets = self.statements.iter().find(|statement| matches!(statement.step, Step::AnyBrackets));
        self.scope.signs.any_brackets = brackets.is_some();
        if let Some((statement, signs)) = self.sole(say::verbatim("`signs`"), say::keep_one(), pick)? {
            self.scope.signs.choices = signs.clone();
            if !self.statements.iter().flat_map(Statement::tokens).any(Token::is_sign_blank) {
                let error =
                    Error::new(say::signs_without_blanks()).with_hint(say::write_like("5 ○ 5 ○ 5 = 30"));
                return Err(error.at(statement.span()));
            }
        }
        match brackets {
            Some(brackets) => self.check_brackets_apply().map_err(|error| error.at(brackets.span())),
            None => Ok(()),
        }
    }

    fn check_brackets_apply(&self) -> Result<()> {
        if self.scope.signs.choices.contains(&Sign::Join) {
            return Err(Error::new(say::brackets_with_join()).with_hint(say::drop_join_or_brackets()));
        }
        if self.statements.iter().all(|statement| self.runs_to_bracket(statement).is_empty()) {
            return Err(
                Error::new(say::nothing_to_bracket()).with_hint(say::write_like("□ ○ □ ○ □ ○ □ = 24"))
            );
        }
        Ok(())
    }

    /// The runs with blanks, or in a puzzle without `signs` the sides of its equations, that have a choice of trees.
    /// A puzzle that has neither brackets its objective.
    pub(super) fn runs_to_bracket(&self, statement: &'a Statement<'a>) -> Vec<&'a Node<'a>> {
        let signs = &self.scope.signs;
        if !signs.any_brackets {
            return Vec::new();
        }
        let mut runs = match &statement.step {
            Step::Rule(Rule::Condition(node, _)) if signs.choices.is_empty() => match node.form {
                Form::Chain(..) => node.parts(),
                _ => Vec::new(),
            },
            Step::Rule(rule) => runs_with_blanks(rule.nodes()),
            Step::Objective(_, node) if signs.choices.is_empty() && !self.brackets_a_rule() => vec![node],
            Step::Let(_, node) | Step::Objective(_, node) => runs_with_blanks(vec![node]),
            Step::Function(function) => runs_with_blanks(vec![&function.body]),
            _ => Vec::new(),
        };
        runs.retain(|node| Run::of(node).operands.len() > 2);
        runs
    }

    fn brackets_a_rule(&self) -> bool {
        let mut rules = self.statements.iter().filter(|statement| statement.rule().is_some());
        rules.any(|rule| !self.runs_to_bracket(rule).is_empty())
    }

    pub(super) fn slots(&self, run: &Run) -> Result<Vec<Slot>> {
        run.signs.iter().map(|token| self.slot(token).map_err(|error| error.at(token.span))).collect()
    }

    fn slot(&self, token: &Token) -> Result<Slot> {
        if let Some(&cell) = self.scope.signs.blanks.get(&token.serial) {
            return Ok(Slot::Blank(cell));
        }
        if token.is_sign_blank() {
            return Err(Error::new(say::size_not_constant("`○`")).with_hint(say::write_or_name_number()));
        }
        let sign = Sign::spelt(&token.text).map(Slot::Written);
        sign.ok_or_else(|| Error::new(say::operator_in_run(&token.text)).with_hint(say::bracket_it()))
    }

    /// The value of a node, if it is such a run.
    pub(super) fn run(&mut self, node: &'a Node<'a>) -> Result<Option<Value>> {
        let tree = self.scope.signs.bracketed.get(&Ends::of(node)).copied();
        if tree.is_none() && (self.scope.signs.choices.is_empty() || !has_blank(node)) {
            return Ok(None);
        }
        let mut run = Run::of(node);
        limits::SIGNED.check(run.operands.len())?;
        let mut slots = self.slots(&run)?;
        let mut operands = Vec::new();
        // In `-1 ○ 2` the minus is that of the whole first number, which may be 12.
        if let (Form::Negate(first), None) = (&run.operands[0].form, tree) {
            run.operands[0] = first;
            operands.push(Operand { value: Value::Small(0), can_join: false });
            slots.insert(0, Slot::Written(Sign::Subtract));
        }
        for operand in &run.operands {
            let can_join = matches!(operand.form, Form::Number(_) | Form::Name | Form::Index(..));
            operands.push(Operand { value: self.number(operand)?, can_join });
        }
        self.remark_on_joins(node, &slots, &operands);
        let mut maker = self.builder.run_maker(&self.scope.signs.choices, &slots);
        let value = match tree {
            Some(cell) => maker.bracketed(&operands, cell)?,
            None => maker.by_precedence(&operands, self.scope.base, self.scope.leading_zeros)?,
        };
        Ok(Some(value))
    }

    /// Only plain numbers can be joined, so `(1 ○ 2) ○ 3` never makes 123.
    fn remark_on_joins(&mut self, run: &Node, slots: &[Slot], operands: &[Operand]) {
        let is_barred = |(slot, [left, right]): (&Slot, &[Operand; 2])| {
            matches!(slot, Slot::Blank(_)) && !(left.can_join && right.can_join)
        };
        let lists_join = self.scope.signs.choices.contains(&Sign::Join);
        if lists_join && slots.iter().zip(operands.array_windows()).any(is_barred) {
            self.notes.add(run.span(), say::join_needs_numbers());
        }
    }
}
