//! Runs of numbers whose signs are blanks, or that may be bracketed in any way.

use super::Lowering;
use crate::build::{Builder, Value};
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
    /// The cell that brackets a run, by the run's first and last tokens.
    pub bracketed: FxHashMap<(usize, usize), CellId>,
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
        match &node.form {
            Form::Chain(first, links)
                if matches!(links[0].0, Blank | Add | Subtract | Multiply | Divide | Div | Mod) =>
            {
                self.gather(first);
                let mut at = first.tokens.len();
                for (_, operand) in links {
                    self.signs.push(&node.tokens[at]);
                    self.gather(operand);
                    at += 1 + operand.tokens.len();
                }
            }
            _ => self.operands.push(node),
        }
    }
}

pub fn ends(node: &Node) -> (usize, usize) {
    (node.tokens[0].serial, node.tokens[node.tokens.len() - 1].serial)
}

pub fn has_blank(node: &Node) -> bool {
    matches!(&node.form, Form::Chain(_, links) if links.iter().any(|link| link.0 == Operator::Blank))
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
        let Some(brackets) = brackets else { return Ok(()) };
        let (cause, hint) = if self.scope.signs.choices.contains(&Sign::Join) {
            (say::brackets_with_join(), say::drop_join_or_brackets())
        } else if self.statements.iter().all(|statement| self.runs_to_bracket(statement).is_empty()) {
            (say::nothing_to_bracket(), say::write_like("□ ○ □ ○ □ ○ □ = 24"))
        } else {
            return Ok(());
        };
        Err(Error::new(cause).with_hint(hint).at(brackets.span()))
    }

    /// The runs with blanks, or in a puzzle without `signs` the sides of its equations, that have a choice of trees.
    pub(super) fn runs_to_bracket(&self, statement: &'a Statement<'a>) -> Vec<&'a Node<'a>> {
        let (signs, mut runs) = (&self.scope.signs, Vec::new());
        let mut open = match &statement.step {
            _ if !signs.any_brackets => Vec::new(),
            Step::Rule(Rule::Condition(node, _)) if signs.choices.is_empty() => {
                runs.extend(node.parts().into_iter().filter(|_| matches!(node.form, Form::Chain(..))));
                Vec::new()
            }
            Step::Rule(rule) => rule.nodes(),
            Step::Let(_, node) | Step::Objective(_, node) => vec![node],
            Step::Function(function) => vec![&function.body],
            _ => Vec::new(),
        };
        while let Some(node) = open.pop() {
            runs.extend(has_blank(node).then_some(node));
            open.extend(node.parts());
        }
        runs.retain(|node| Run::of(node).operands.len() > 2);
        runs
    }

    pub(super) fn slots(&self, run: &Run) -> Result<Vec<Slot>> {
        let slot =
            |token: &&Token| match (self.scope.signs.blanks.get(&token.serial), Sign::spelt(&token.text)) {
                (Some(cell), _) => Ok(Slot::Blank(*cell)),
                (_, Some(sign)) => Ok(Slot::Written(sign)),
                _ if token.is_sign_blank() => Err(Error::new(say::size_not_constant("`○`"))
                    .with_hint(say::write_or_name_number())
                    .at(token.span)),
                _ => Err(Error::new(say::operator_in_run(&token.text))
                    .with_hint(say::bracket_it())
                    .at(token.span)),
            };
        run.signs.iter().map(slot).collect()
    }

    /// The value of a node, if it is such a run.
    pub(super) fn run(&mut self, node: &'a Node<'a>) -> Result<Option<Value>> {
        let tree = self.scope.signs.bracketed.get(&ends(node)).copied();
        if tree.is_none() && (self.scope.signs.choices.is_empty() || !has_blank(node)) {
            return Ok(None);
        }
        let mut run = Run::of(node);
        limits::SIGNED.check(run.operands.len())?;
        let mut slots = self.slots(&run)?;
        let mut values = Vec::new();
        // In `-1 ○ 2` the minus is that of the whole first number, which may be 12.
        if let (Form::Negate(first), None) = (&run.operands[0].form, tree) {
            run.operands[0] = first;
            values.push(Value::Small(0));
            slots.insert(0, Slot::Written(Sign::Subtract));
        }
        let mut joinable = vec![false; values.len()];
        for operand in &run.operands {
            values.push(self.number(operand)?);
            joinable.push(matches!(operand.form, Form::Number(_) | Form::Name | Form::Index(..)));
        }
        self.remark_on_joins(node, &slots, &joinable);
        let (base, leading_zeros) = (self.scope.base, self.scope.leading_zeros);
        let mut maker =
            Maker { builder: &mut self.builder, choices: &self.scope.signs.choices, slots: &slots };
        Ok(Some(match tree {
            Some(cell) => maker.bracketed(&values, cell)?,
            None => {
                let (numbers, is_well_formed) = maker.joined(&values, &joinable, base, leading_zeros)?;
                let (value, nothing) = (maker.by_precedence(&numbers)?, maker.builder.nothing()?);
                maker.builder.choose(&is_well_formed, &value, &nothing)?
            }
        }))
    }
}

impl Lowering<'_> {
    /// Only written numbers can be joined, so `(1 ○ 2) ○ 3` never makes 123.
    fn remark_on_joins(&mut self, run: &Node, slots: &[Slot], joinable: &[bool]) {
        let is_barred =
            |(slot, sides): (&Slot, &[bool; 2])| matches!(slot, Slot::Blank(_)) && sides.contains(&false);
        if self.scope.signs.choices.contains(&Sign::Join)
            && slots.iter().zip(joinable.array_windows()).any(is_barred)
        {
            self.notes.add(run.span(), say::join_needs_numbers());
        }
    }
}

/// Makes one expression that has a run's value, whatever its blanks hold.
struct Maker<'a> {
    builder: &'a mut Builder,
    choices: &'a [Sign],
    /// Slot `i` is between numbers `i` and `i + 1`.
    slots: &'a [Slot],
}

impl Maker<'_> {
    /// What `value` makes of the sign in a slot.
    fn by_sign(
        &mut self,
        slot: usize,
        mut value: impl FnMut(&mut Builder, Sign) -> Result<Value>,
    ) -> Result<Value> {
        match self.slots[slot] {
            Slot::Written(sign) => value(self.builder, sign),
            Slot::Blank(cell) => {
                let items =
                    self.choices.iter().map(|&sign| value(self.builder, sign)).collect::<Result<_>>()?;
                let index = self.builder.cell(cell)?;
                self.builder.element(&index, items)
            }
        }
    }

    fn holds(&mut self, slot: usize, test: impl Fn(Sign) -> bool) -> Result<Value> {
        match self.slots[slot] {
            Slot::Written(sign) => Ok(Value::Truth(test(sign))),
            Slot::Blank(_) if !self.choices.iter().any(|&sign| test(sign)) => Ok(Value::Truth(false)),
            Slot::Blank(cell) => {
                let places = (1..).zip(self.choices).filter(|(_, sign)| test(**sign));
                let cell = self.builder.cell(cell)?;
                self.builder.is_in(&cell, places.map(|(place, _)| loshu_model::Int::from(place)).collect())
            }
        }
    }

    /// The number that starts at each operand, and whether every join is one that a person could write.
    fn joined(
        &mut self,
        values: &[Value],
        joinable: &[bool],
        base: u32,
        leading_zeros: bool,
    ) -> Result<(Vec<Value>, Value)> {
        let (zero, one) = (Value::Small(0), Value::Small(1));
        let (mut numbers, mut conditions) = (values.to_vec(), Vec::new());
        // The place value of the last digit of the operand in hand.
        let mut place = one.clone();
        for slot in (0..self.slots.len()).rev() {
            let joins = self.holds(slot, |sign| sign == Sign::Join)?;
            if !(joinable[slot] && joinable[slot + 1]) || joins.id().is_none() {
                conditions.push(self.builder.not(&joins)?);
                place = one.clone();
                continue;
            }
            let mut needs = Vec::new();
            for value in &values[slot..slot + 2] {
                needs.extend([self.builder.is_integer(value)?, self.builder.at_most(&zero, value)?]);
            }
            if !leading_zeros {
                let goes_on = if slot == 0 {
                    Value::Truth(false)
                } else {
                    self.holds(slot - 1, |it| it == Sign::Join)?
                };
                let is_positive = self.builder.less(&zero, &values[slot])?;
                needs.push(self.builder.any(vec![goes_on, is_positive])?);
            }
            let needs = self.builder.all(needs)?;
            conditions.push(self.builder.implies(&joins, needs)?);
            let shift = self.shift(&values[slot + 1], base)?;
            let wider = self.builder.product(vec![place, shift])?;
            place = self.builder.choose(&joins, &wider, &one)?;
            let head = self.builder.product(vec![values[slot].clone(), place.clone()])?;
            let tail = self.builder.choose(&joins, &numbers[slot + 1], &zero)?;
            numbers[slot] = self.builder.sum(vec![head, tail])?;
        }
        Ok((numbers, self.builder.all(conditions)?))
    }

    /// The base to the power of the number of digits.
    fn shift(&mut self, value: &Value, base: u32) -> Result<Value> {
        let (low, high) = self.builder.value_bounds(value)?;
        let (mut power, mut shift) = (loshu_model::Int::from(base), Value::Small(base.into()));
        while power <= high {
            let reaches = if power <= low {
                Value::Truth(true)
            } else {
                self.builder.at_most(&power.clone().into(), value)?
            };
            power *= base;
            shift = self.builder.choose(&reaches, &power.clone().into(), &shift)?;
        }
        Ok(shift)
    }

    /// The sum of the terms. Each number starts a term, which counts only if `+` or `-` is before it.
    fn by_precedence(&mut self, numbers: &[Value]) -> Result<Value> {
        let (zero, one) = (Value::Small(0), Value::Small(1));
        // The product of the factors that follow the number in hand within its term.
        let (mut rest, mut terms) = (one.clone(), Vec::new());
        let multiplies = |sign| matches!(sign, Sign::Multiply | Sign::Divide);
        let mut has_factors = false;
        for slot in (0..self.slots.len()).rev() {
            let number = &numbers[slot + 1];
            let term = self.builder.product(vec![number.clone(), rest.clone()])?;
            terms.push(self.by_sign(slot, |builder, sign| match sign {
                Sign::Add => Ok(term.clone()),
                Sign::Subtract => builder.negate(&term),
                _ => Ok(zero.clone()),
            })?);
            has_factors |= !matches!(self.holds(slot, multiplies)?, Value::Truth(false));
            if has_factors {
                let factor = self.by_sign(slot, |builder, sign| match multiplies(sign) {
                    true => operate(builder, sign, &one, number),
                    false => Ok(one.clone()),
                })?;
                let (goes_on, longer) =
                    (self.holds(slot, Sign::is_tight)?, self.builder.product(vec![factor, rest])?);
                rest = self.builder.choose(&goes_on, &longer, &one)?;
            }
        }
        terms.push(self.builder.product(vec![numbers[0].clone(), rest])?);
        self.builder.sum(terms)
    }

    fn bracketed(&mut self, values: &[Value], cell: CellId) -> Result<Value> {
        // The values of all the trees over the numbers from one place to another, in the order of `Bracketing`.
        let mut trees: FxHashMap<(usize, usize), Vec<Value>> =
            values.iter().enumerate().map(|(at, value)| ((at, at), vec![value.clone()])).collect();
        for (first, last) in
            (1..values.len()).flat_map(|length| (length..values.len()).map(move |end| (end - length, end)))
        {
            let mut made = Vec::new();
            for slot in (first..last).rev() {
                for left in &trees[&(first, slot)] {
                    for right in &trees[&(slot + 1, last)] {
                        made.push(self.by_sign(slot, |builder, sign| operate(builder, sign, left, right))?);
                    }
                }
            }
            trees.insert((first, last), made);
        }
        let index = self.builder.cell(cell)?;
        self.builder.element(&index, trees.remove(&(0, values.len() - 1)).unwrap_or_default())
    }
}

/// Dividing by a written 0 only rules that choice out.
fn operate(builder: &mut Builder, sign: Sign, a: &Value, b: &Value) -> Result<Value> {
    match sign {
        Sign::Add => builder.sum(vec![a.clone(), b.clone()]),
        Sign::Subtract => builder.subtract(a, b),
        Sign::Multiply => builder.product(vec![a.clone(), b.clone()]),
        Sign::Divide if b.constant().is_none_or(|it| !it.is_zero()) => builder.divide(a, b),
        _ => builder.nothing(),
    }
}
