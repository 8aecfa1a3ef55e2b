//! The meaning of each builtin, as the MiniZinc handbook gives it.

use super::value::Value;
use crate::error::{Error, Result, quoted};
use crate::flat::{Condition, Flat, Function, Linear, Relation, Term, Test, Var, linear};
use loshu_messages::{Message, say};
use loshu_model::Domain;
use std::sync::Arc;

/// Adds the relations that a constraint stands for.
pub fn state(flat: &mut Flat, name: &str, arguments: &[Value], defines: Option<Var>) -> Result<()> {
    if name.contains("float") {
        return Err(Error::floats(name));
    }
    let mut call = Call { flat, name, arguments, taken: 0 };
    let (result, function) = call.relation()?;
    if call.taken < arguments.len() {
        return Err(Error::new(say::too_many_arguments(quoted(name), call.taken)));
    }
    flat.relations.push(Relation { result, function, defines });
    Ok(())
}

/// A constraint, whose arguments are taken from left to right.
struct Call<'a> {
    flat: &'a mut Flat,
    name: &'a str,
    arguments: &'a [Value],
    taken: usize,
}

impl<'a> Call<'a> {
    fn relation(&mut self) -> Result<(Term, Function)> {
        let name = self.name;
        let stem = name.strip_suffix("_reif").or(name.strip_suffix("_imp")).unwrap_or(name);
        let Some(condition) = self.condition(stem)? else { return self.function() };
        let may_have_result =
            matches!(stem, "bool_and" | "bool_or" | "bool_xor" | "array_bool_and" | "array_bool_or");
        let has_result = stem != name || (may_have_result && self.taken < self.arguments.len());
        let result = if has_result { self.boolean()? } else { Term::TRUE };
        if !name.ends_with("_imp") {
            return Ok((result, condition));
        }
        let truth = self.define(Some(Domain::range(0, 1)), condition);
        Ok((Term::TRUE, holds(linear([(1, result), (-1, truth)], 0), Test::AtMostZero)))
    }

    /// The builtins that may be reified. `None` for any other name.
    fn condition(&mut self, stem: &str) -> Result<Option<Function>> {
        let less = |form: Linear| holds(Linear { constant: form.constant + 1, ..form }, Test::AtMostZero);
        let at_least = |least: usize, items: &[Term]| {
            holds(linear(items.iter().map(|item| (-1, *item)), least), Test::AtMostZero)
        };
        Ok(Some(match stem {
            "int_eq" | "bool_eq" | "bool2int" => holds(self.difference()?, Test::Zero),
            "int_ne" | "bool_ne" => holds(self.difference()?, Test::NotZero),
            "int_le" | "bool_le" => holds(self.difference()?, Test::AtMostZero),
            "int_lt" | "bool_lt" => less(self.difference()?),
            "int_ge" | "bool_ge" => holds(self.difference()?.negated(), Test::AtMostZero),
            "int_gt" | "bool_gt" => less(self.difference()?.negated()),
            "int_lin_eq" | "bool_lin_eq" => holds(self.weighted_sum()?, Test::Zero),
            "int_lin_ne" | "bool_lin_ne" => holds(self.weighted_sum()?, Test::NotZero),
            "int_lin_le" | "bool_lin_le" => holds(self.weighted_sum()?, Test::AtMostZero),
            "int_lin_lt" | "bool_lin_lt" => less(self.weighted_sum()?),
            "int_plus" => {
                holds(linear([(1, self.term()?), (1, self.term()?), (-1, self.term()?)], 0), Test::Zero)
            }
            "set_in" => holds(self.term()?.into(), Test::In(self.set()?)),
            "bool_not" | "bool_xor" => {
                holds(linear([(1, self.boolean()?), (1, self.boolean()?)], -1), Test::Zero)
            }
            "bool_and" => at_least(2, &[self.boolean()?, self.boolean()?]),
            "bool_or" => at_least(1, &[self.boolean()?, self.boolean()?]),
            "array_bool_and" => self.booleans().map(|items| at_least(items.len(), &items))?,
            "array_bool_or" => at_least(1, &self.booleans()?),
            "array_bool_xor" => {
                let items = self.booleans()?;
                let odd = (1..=items.len()).step_by(2).map(Into::into).collect();
                holds(linear(items.iter().map(|item| (1, *item)), 0), Test::In(odd))
            }
            "bool_clause" => {
                let wanted = self.booleans()?;
                let unwanted = self.booleans()?;
                let parts =
                    wanted.iter().map(|item| (-1, *item)).chain(unwanted.iter().map(|item| (1, *item)));
                holds(linear(parts, 1 - unwanted.len() as i64), Test::AtMostZero)
            }
            "fzn_all_different_int" | "all_different_int" => Function::AllDifferent(self.terms()?),
            "loshu_table" | "fzn_table_int" | "fzn_table_bool" | "table_int" | "table_bool" => {
                self.table()?
            }
            _ => return Ok(None),
        }))
    }

    fn function(&mut self) -> Result<(Term, Function)> {
        let function = match self.name {
            "int_times" => Function::Times(self.term()?, self.term()?),
            "int_div" => Function::Divide(self.term()?, self.divisor()?),
            "int_mod" => Function::Remainder(self.term()?, self.divisor()?),
            "int_pow" | "int_pow_fixed" => self.power()?,
            "int_abs" => Function::Abs(self.term()?),
            "int_min" => Function::Min([self.term()?, self.term()?].into()),
            "int_max" => Function::Max([self.term()?, self.term()?].into()),
            "array_int_minimum" => return Ok((self.term()?, Function::Min(self.some_terms()?))),
            "array_int_maximum" => return Ok((self.term()?, Function::Max(self.some_terms()?))),
            "array_int_element"
            | "array_var_int_element"
            | "array_bool_element"
            | "array_var_bool_element"
            | "array_var_int_element_nonshifted"
            | "array_var_bool_element_nonshifted" => {
                let index = self.term()?;
                let items = self.terms()?;
                self.keep_within(index, Domain::range(1, items.len()));
                Function::Element(index, items)
            }
            name if name.starts_with("set_") || name.contains("_set_") => {
                return Err(Error::set_variables(name));
            }
            name => {
                let cause = say::unknown_constraint(quoted(name));
                return Err(Error::new(cause).with_hint(say::compile_for_loshu()));
            }
        };
        Ok((self.term()?, function))
    }

    fn difference(&mut self) -> Result<Linear> {
        Ok(linear([(1, self.term()?), (-1, self.term()?)], 0))
    }

    /// The left side less the right.
    fn weighted_sum(&mut self) -> Result<Linear> {
        let factors = self.constants()?;
        let items = self.terms()?;
        let total = self.term()?;
        if factors.len() != items.len() {
            return Err(Error::new(say::arrays_differ_in_length(quoted(self.name))));
        }
        Ok(linear(factors.into_iter().zip(items.iter().copied()).chain([(-1, total)]), 0))
    }

    fn table(&mut self) -> Result<Function> {
        let items = self.some_terms()?;
        let cells = self.constants()?;
        if !cells.len().is_multiple_of(items.len()) {
            return Err(Error::new(say::incomplete_table_row(quoted(self.name))));
        }
        Ok(Function::Table(items, cells.into()))
    }

    fn divisor(&mut self) -> Result<Term> {
        let divisor = self.term()?;
        self.flat.require(divisor.into(), Test::NotZero);
        Ok(divisor)
    }

    /// Zero has no negative power.
    fn power(&mut self) -> Result<Function> {
        let base = self.term()?;
        let exponent = self.term()?;
        if !matches!(exponent, Term::Constant(0..)) {
            let ways_out = [
                holds(base.into(), Test::NotZero),
                holds(Linear::from(exponent).negated(), Test::AtMostZero),
            ];
            let ways_out = ways_out.map(|way| (-1, self.define(Some(Domain::range(0, 1)), way)));
            self.flat.require(linear(ways_out, 1), Test::AtMostZero);
        }
        Ok(Function::Power(base, exponent))
    }

    fn keep_within(&mut self, term: Term, range: Domain) {
        match (term, range.bounds()) {
            (Term::Var(var), Some((low, high))) => {
                let domain = &mut self.flat.variables[var].domain;
                *domain = Some(domain.as_ref().unwrap_or(&range).between(low, high));
            }
            _ => self.flat.require(term.into(), Test::In(range)),
        }
    }

    fn define(&mut self, domain: Option<Domain>, function: Function) -> Term {
        let result = Term::Var(self.flat.add_variable(self.name, domain, true));
        self.flat.relate(result, function);
        result
    }

    fn next<T>(
        &mut self,
        wanted: fn() -> Message,
        read: impl FnOnce(&'a Value, &Flat) -> Option<T>,
    ) -> Result<T> {
        self.taken += 1;
        let found = self.arguments.get(self.taken - 1).and_then(|value| read(value, self.flat));
        found.ok_or_else(|| Error::new(say::wrong_argument(self.taken, quoted(self.name), wanted())))
    }

    fn term(&mut self) -> Result<Term> {
        self.next(say::an_integer_or_variable, |value, _| value.term())
    }

    fn boolean(&mut self) -> Result<Term> {
        self.next(say::a_boolean, |value, flat| value.term().filter(|term| is_boolean(*term, flat)))
    }

    fn set(&mut self) -> Result<Domain> {
        self.next(say::a_set_of_integers, |value, _| match value {
            Value::Set(set) => Some(set.clone()),
            _ => None,
        })
    }

    fn terms(&mut self) -> Result<Arc<[Term]>> {
        self.next(say::an_array_of_terms, |value, _| terms(value))
    }

    fn some_terms(&mut self) -> Result<Arc<[Term]>> {
        self.next(say::a_nonempty_array, |value, _| terms(value).filter(|terms| !terms.is_empty()))
    }

    fn booleans(&mut self) -> Result<Arc<[Term]>> {
        self.next(say::an_array_of_booleans, |value, flat| {
            terms(value).filter(|terms| terms.iter().all(|term| is_boolean(*term, flat)))
        })
    }

    fn constants(&mut self) -> Result<Vec<i64>> {
        let constant = |term: &Term| if let Term::Constant(value) = term { Some(*value) } else { None };
        self.next(say::an_array_of_constants, |value, _| terms(value)?.iter().map(constant).collect())
    }
}

fn terms(value: &Value) -> Option<Arc<[Term]>> {
    if let Value::Array(array) = value { array.terms.clone() } else { None }
}

fn is_boolean(term: Term, flat: &Flat) -> bool {
    match term {
        Term::Var(var) => flat.variables[var].is_boolean(),
        Term::Constant(value) => matches!(value, 0 | 1),
    }
}

fn holds(form: Linear, test: Test) -> Function {
    Function::Holds(Condition { form, test })
}
