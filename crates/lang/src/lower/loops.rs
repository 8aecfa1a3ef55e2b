//! `for`, in rules and in lists.

use super::Lowering;
use crate::build::{Item, Origin, Value, sure};
use crate::error::{Error, Result};
use crate::limits;
use crate::reading::{Kind, Token};
use crate::syntax::{Clause, Node, Rule};
use loshu_messages::say;
use loshu_model::{ExprId, Span};

/// What to do on each turn of a loop, given when that turn happens at all: `None` for always.
type Body<'b, 'a> = dyn FnMut(&mut Lowering<'a>, Option<ExprId>) -> Result<()> + 'b;

/// A loop under way.
struct Loop<'b, 'a> {
    body: &'b mut Body<'b, 'a>,
    /// The conditions that the lists which it has gone through are defined.
    defined: Vec<Value>,
}

impl<'a> Lowering<'a> {
    /// Adds a rule, which has to hold only `when` that condition does.
    pub(super) fn rule(&mut self, rule: &'a Rule<'a>, when: Option<ExprId>) -> Result<()> {
        match rule {
            Rule::Condition(node, span) => self.single_rule(node, *span, when),
            Rule::For(clauses, rules) => {
                let defined = self.run_loop(clauses, when, &mut |lowering, when| {
                    for rule in rules {
                        lowering.rule(rule, when)?;
                    }
                    Ok(())
                })?;
                self.notes.is_revised |= !defined.is_constant();
                self.builder.require(&defined, clauses[0].node().span())
            }
        }
    }

    fn single_rule(&mut self, node: &'a Node<'a>, span: Span, when: Option<ExprId>) -> Result<()> {
        if when.is_none() && self.is_clue(node) {
            return self.state_clue(node, span);
        }
        let value = self.condition(node).map_err(|error| match node.tokens {
            [only] if only.kind == Kind::Word => error.with_hint(say::mark_heading()),
            [open, close, ..] if open.is("[") && close.is("]") => {
                error.with_hint(say::write_box_for_number())
            }
            _ => error,
        })?;
        let condition = self.provided(when, value)?;
        self.builder.require(&condition, span)
    }

    /// The condition, on the turns that happen.
    fn provided(&mut self, when: Option<ExprId>, condition: Value) -> Result<Value> {
        match when {
            Some(when) => self.builder.implies(&Value::Condition(when), condition),
            None => Ok(condition),
        }
    }

    pub(super) fn comprehension(&mut self, item: &'a Node<'a>, clauses: &'a [Clause<'a>]) -> Result<Value> {
        let mut items = Vec::new();
        let defined = self.run_loop(clauses, None, &mut |lowering, present| {
            items.push(Item { value: lowering.evaluate(item)?, present });
            limits::LIST.check(items.len())
        })?;
        self.builder.only_where(&defined, Value::list(items, Origin::Other)?)
    }

    /// Does `body` on each turn. Returns the condition that the lists which it went through are defined.
    fn run_loop<'b>(
        &mut self,
        clauses: &'a [Clause<'a>],
        when: Option<ExprId>,
        body: &'b mut Body<'b, 'a>,
    ) -> Result<Value> {
        let mut under_way = Loop { body, defined: Vec::new() };
        self.turns(clauses, when, &mut under_way)?;
        self.builder.all(under_way.defined)
    }

    fn turns(
        &mut self,
        clauses: &'a [Clause<'a>],
        when: Option<ExprId>,
        under_way: &mut Loop<'_, 'a>,
    ) -> Result<()> {
        let Some((clause, inner)) = clauses.split_first() else { return (under_way.body)(self, when) };
        let (pattern, node) = match clause {
            Clause::For { pattern, list } => (pattern, list),
            Clause::If(filter) => return self.filtered_turns(filter, inner, when, under_way),
        };
        let list = self.evaluate(node)?;
        if !list.is_list() {
            return Err(Error::new(say::for_needs_list(list.description()))
                .with_hint(say::write_list_for_loop())
                .at(node.span()));
        }
        self.remark_on_loop(pattern, node);
        if list.may_be_undefined_list() {
            under_way.defined.push(self.provided(when, list.definedness())?);
        }
        let outer = self.locals.len();
        for item in self.builder.items(&list).map_err(|error| error.at(node.span()))? {
            let Item { value, present } = self.builder.within(when, item)?;
            self.depth += 1;
            let result = self.bind(pattern, value).and_then(|()| self.turns(inner, present, under_way));
            self.depth -= 1;
            self.locals.truncate(outer);
            result?;
        }
        Ok(())
    }

    /// The turns of the `inner` clauses, which happen only where the filter holds.
    fn filtered_turns(
        &mut self,
        filter: &'a Node<'a>,
        inner: &'a [Clause<'a>],
        when: Option<ExprId>,
        under_way: &mut Loop<'_, 'a>,
    ) -> Result<()> {
        let passes = self.condition(filter)?;
        if let Value::Truth(passes) = passes {
            return if passes { self.turns(inner, when, under_way) } else { Ok(()) };
        }
        let happens = self.builder.all(when.map(Value::Condition).into_iter().chain([passes]).collect())?;
        self.guards += 1;
        let result = self.turns(inner, happens.id(), under_way);
        self.guards -= 1;
        result
    }

    /// Gives the item a name, or each of its parts one.
    fn bind(&mut self, pattern: &[&'a Token], item: Value) -> Result<()> {
        self.builder.spend(pattern.len())?;
        if let [name] = pattern {
            self.locals.push((&name.text, item));
            return Ok(());
        }
        let found = match sure(&self.builder.items(&item)?) {
            Some(parts) if parts.len() == pattern.len() => {
                for (name, part) in pattern.iter().zip(parts) {
                    let part = self.builder.only_where(&item.definedness(), part)?;
                    self.locals.push((&name.text, part));
                }
                return Ok(());
            }
            _ if !item.is_list() => item.description(),
            Some(parts) => say::list_of(say::items(parts.len())),
            None => say::list_of_varying_length(),
        };
        Err(Error::new(say::pattern_does_not_fit(pattern.len(), found))
            .with_hint(say::name_item_or_parts())
            .at(Span { start: pattern[0].span.start, end: pattern[pattern.len() - 1].span.end }))
    }
}
