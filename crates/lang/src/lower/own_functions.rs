//! Functions that `let` and `clue` define. A call is worked out in place, like a loop.

use super::Lowering;
use super::functions::wrong_count;
use crate::build::Value;
use crate::clues::standard;
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::reading::Token;
use crate::reading::vocabulary::FUNCTIONS;
use crate::syntax::{Function, Node, Statement};
use loshu_messages::say;
use loshu_model::Span;
use rustc_hash::FxHashMap;

pub fn by_name<'a>(statements: &'a [Statement<'a>]) -> FxHashMap<&'a str, &'a Function<'a>> {
    let functions = statements.iter().filter_map(Statement::function);
    functions.map(|function| (function.name.text.as_str(), function)).collect()
}

impl<'a> Lowering<'a> {
    /// The puzzle's own function of this name, or else the standard kind of clue.
    pub(super) fn function(&self, name: &str) -> Option<&'a Function<'a>> {
        if let Some(own) = self.functions.get(name) {
            return Some(own);
        }
        if FUNCTIONS.contains(&name) || self.scope.names.contains_key(name) {
            return None;
        }
        standard::named(name)
    }

    /// The same, if the statement in hand can call it. Until it is defined, a built-in one of its name is meant.
    pub(super) fn callable(&self, name: &Token) -> Result<Option<&'a Function<'a>>> {
        let Some(function) = self.function(&name.text) else { return Ok(None) };
        let defined = self.defined_at(function);
        if defined.is_none_or(|defined| defined < self.now) {
            return Ok(Some(function));
        }
        if FUNCTIONS.contains(&name.text.as_str()) {
            return Ok(None);
        }
        let error = if defined == Some(self.now) {
            Error::new(say::function_calls_itself(quoted(&name.text))).with_hint(say::loop_instead())
        } else {
            self.unknown(&name.text)
        };
        Err(error.at(name.span))
    }

    /// The statement that defines a function; `None` for a standard kind.
    fn defined_at(&self, function: &Function) -> Option<usize> {
        self.scope.names.get(&function.name.text).map(|binding| binding.from - 1)
    }

    pub(super) fn arguments_of(
        &mut self,
        function: &Function,
        arguments: &'a [Node<'a>],
    ) -> Result<Vec<Value>> {
        self.check_call(function, arguments.len())?;
        arguments.iter().map(|argument| self.evaluate(argument)).collect()
    }

    pub(super) fn check_call(&self, function: &Function, arguments: usize) -> Result<()> {
        let most = function.parameters.len();
        let least = most - function.kind.as_ref().map_or(0, |kind| kind.defaults.len());
        if !(least..=most).contains(&arguments) {
            let name = &function.name.text;
            let parameters: Vec<&str> = function.parameter_names().collect();
            let example = format!("{name}({})", parameters.join(", "));
            return Err(wrong_count(name, arguments.clamp(least, most), arguments, &example));
        }
        limits::DEPTH.check(self.depth)
    }

    /// `call` is the place of the call.
    pub(super) fn apply(
        &mut self,
        function: &'a Function<'a>,
        values: Vec<Value>,
        call: Span,
    ) -> Result<Value> {
        self.apply_part(function, &function.body, values, call)
    }

    /// The same for a part of its body.
    pub(super) fn apply_part(
        &mut self,
        function: &'a Function<'a>,
        part: &'a Node<'a>,
        mut values: Vec<Value>,
        call: Span,
    ) -> Result<Value> {
        if let Some(kind) = &function.kind {
            let defaults = kind.defaults_after(values.len() - kind.shape.cell_parameters());
            values.extend(defaults.iter().cloned().map(Value::from));
        }
        let defined = self.defined_at(function);
        let asked_before = self.asked.len();
        // The body sees its parameters and the names above it, but not those of the caller's loops.
        let callers_locals =
            std::mem::replace(&mut self.locals, function.parameter_names().zip(values).collect());
        let callers_statement = std::mem::replace(&mut self.now, defined.unwrap_or(0));
        let value = match defined {
            Some(_) => self.evaluate(part),
            // A standard kind is not in the puzzle's text, so no note or error may point into it.
            None => self.guarded(Self::evaluate, part).map_err(|error| error.moved_to(call)),
        };
        for asked in self.asked[asked_before..].iter_mut().filter(|_| defined.is_none()) {
            asked.span = call;
        }
        self.locals = callers_locals;
        self.now = callers_statement;
        value
    }
}
