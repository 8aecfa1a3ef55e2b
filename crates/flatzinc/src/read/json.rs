//! The JSON form, which MiniZinc writes from version 2.8.

use super::value::Value;
use super::{builtins, search};
use crate::error::{Error, Result};
use crate::flat::{Flat, Term, Var};
use flatzinc_serde::{Annotation, AnnotationLiteral, Argument, Array, FlatZinc, Literal};
use flatzinc_serde::{Method, NamedRef, RangeList, Type};
use loshu_messages::say;
use loshu_model::{Domain, Goal, Phase, Span};
use rustc_hash::FxHashMap;

/// The variables and arrays.
struct Names<'a>(FxHashMap<&'a str, Value>);

pub fn read(source: &str) -> Result<Flat> {
    let program = parse(source)?;
    let mut flat = Flat::default();
    let names = Names::declare(&program, &mut flat)?;

    for constraint in &program.constraints {
        let arguments: Vec<_> =
            constraint.args.iter().map(|argument| names.argument(argument)).collect::<Result<_>>()?;
        let defines = match &constraint.defines {
            Some(NamedRef::Variable(variable)) => names.get(&variable.name)?.term().and_then(Term::var),
            _ => None,
        };
        builtins::state(&mut flat, &constraint.id, &arguments, defines)?;
    }
    for output in &program.output {
        flat.outputs.push(match output {
            NamedRef::Variable(variable) => names.get(&variable.name)?.output(&variable.name, None)?,
            NamedRef::Array(array) => names.get(&array.name)?.output(&array.name, dimensions(array))?,
        });
    }

    for annotation in &program.solve.ann {
        names.phases(annotation, &mut flat.search);
    }
    let term = |value| names.literal(value)?.term().ok_or(Error::new(say::objective_not_whole()));
    flat.objective = match &program.solve.method {
        Method::Satisfy => None,
        Method::Minimize(value) => Some((Goal::Minimize, term(value)?)),
        Method::Maximize(value) => Some((Goal::Maximize, term(value)?)),
    };
    Ok(flat)
}

fn parse(source: &str) -> Result<FlatZinc> {
    match with_assignments_as_constraints(source) {
        // A place in the rewritten text would mislead.
        Some(text) => {
            serde_json::from_str(&text).map_err(|error| Error { span: None, ..malformed(&text, &error) })
        }
        None => serde_json::from_str(source).map_err(|error| malformed(source, &error)),
    }
}

/// The program with a constraint for each variable's `rhs`, which `flatzinc-serde` refuses; `None` if none has one.
fn with_assignments_as_constraints(source: &str) -> Option<String> {
    if !source.contains("\"rhs\"") {
        return None;
    }
    let mut program: serde_json::Value = serde_json::from_str(source).ok()?;
    let mut assignments = Vec::new();
    for (name, variable) in program.get_mut("variables")?.as_object_mut()? {
        if let Some(value) = variable.as_object_mut()?.remove("rhs") {
            let id = if variable["type"] == "bool" { "bool_eq" } else { "int_eq" };
            assignments.push(serde_json::json!({ "id": id, "args": [name, value] }));
        }
    }
    program
        .as_object_mut()?
        .entry("constraints")
        .or_insert(serde_json::json!([]))
        .as_array_mut()?
        .append(&mut assignments);
    Some(program.to_string())
}

impl<'a> Names<'a> {
    /// Adds the program's variables to `flat`.
    fn declare(program: &'a FlatZinc, flat: &mut Flat) -> Result<Self> {
        let mut names = Self(FxHashMap::default());
        for variable in &program.variables {
            let mut add = |domain| Term::Var(flat.add_variable(&variable.name, domain, variable.introduced));
            let value = match &variable.ty {
                Type::Bool => Value::Boolean(add(Some(Domain::range(0, 1)))),
                Type::Int(ranges) => Value::Integer(add(ranges.as_ref().map(domain))),
                Type::Float(_) => return Err(Error::floats(&variable.name)),
                Type::IntSet(_) => return Err(Error::set_variables(&variable.name)),
            };
            names.0.insert(&variable.name, value);
        }
        for array in &program.arrays {
            let value = names.array(&array.contents)?;
            value.name_items(&array.name, flat);
            names.0.insert(&array.name, value);
        }
        Ok(names)
    }

    fn phases(&self, annotation: &Annotation, phases: &mut Vec<Phase<Var>>) {
        let Annotation::Call(call) = annotation else { return };
        let mut variables = Vec::new();
        let mut words = Vec::new();
        for argument in &call.args {
            let literals = match argument {
                Argument::Array(items) => &items[..],
                Argument::Literal(item) => std::slice::from_ref(item),
                Argument::ArrayNamed(array) => {
                    variables.extend(self.get(&array.name));
                    &[]
                }
            };
            for literal in literals {
                match literal {
                    AnnotationLiteral::Literal(literal) => variables.extend(self.literal(literal)),
                    AnnotationLiteral::Annotation(Annotation::Atom(word)) => words.push(&word[..]),
                    AnnotationLiteral::Annotation(inner) => self.phases(inner, phases),
                }
            }
        }
        if search::is_phase(&call.id)
            && let [next, value, ..] = &words[..]
        {
            phases.push(search::phase(variables.iter(), next, value));
        }
    }

    fn get(&self, name: &str) -> Result<Value> {
        self.0.get(name).cloned().ok_or_else(|| Error::new(say::identifier_not_declared(name)))
    }

    fn argument(&self, argument: &Argument) -> Result<Value> {
        match argument {
            Argument::Array(items) => self.array(items),
            Argument::ArrayNamed(array) => self.get(&array.name),
            Argument::Literal(literal) => self.literal(literal),
        }
    }

    fn array(&self, items: &[Literal]) -> Result<Value> {
        items.iter().map(|item| self.literal(item)).collect::<Result<_>>().map(Value::array)
    }

    fn literal(&self, literal: &Literal) -> Result<Value> {
        Ok(match literal {
            Literal::Int(value) => Value::Integer(Term::Constant(*value)),
            Literal::Bool(truth) => Value::Boolean(Term::Constant((*truth).into())),
            Literal::Variable(variable) => self.get(&variable.name)?,
            Literal::IntSet(ranges) => Value::Set(domain(ranges)),
            Literal::Float(_) | Literal::FloatSet(_) => Value::Float,
            Literal::String(_) => return Err(Error::new(say::string_outside_annotation())),
        })
    }
}

fn domain(ranges: &RangeList<i64>) -> Domain {
    Domain::from_ranges(ranges.iter().map(|range| ((*range.start()).into(), (*range.end()).into())))
}

/// The index sets in the array's `output_array`, if it has one.
fn dimensions(array: &Array) -> Option<Vec<(i64, i64)>> {
    let sets = array.ann.iter().find_map(|annotation| match annotation {
        Annotation::Call(call) if call.id == "output_array" => call.args.first(),
        _ => None,
    });
    let Argument::Array(sets) = sets? else { return None };
    let ends = |set: &AnnotationLiteral| match set {
        AnnotationLiteral::Literal(Literal::IntSet(set)) => {
            Some(set.iter().next().map_or((1, 0), |range| range.into_inner()))
        }
        _ => None,
    };
    sets.iter().map(ends).collect()
}

fn malformed(source: &str, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    let span = error.line().checked_sub(1).map(|lines_before| {
        let line: usize = source.split_inclusive('\n').take(lines_before).map(str::len).sum();
        let start = source.floor_char_boundary(line + error.column().saturating_sub(1));
        Span { start, end: source.ceil_char_boundary(start + 1) }
    });
    Error { span, ..Error::new(say::not_flatzinc_json(cause)) }
}
