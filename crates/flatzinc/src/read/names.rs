//! The model's own names and shapes for its output.
//!
//! FlatZinc outputs only what a solver has to find. The `.ozn` declares the rest in terms of that: fixed and
//! aliased variables, quoted names, arrays of several dimensions, records, and sets as Booleans.

use super::ozn::{self, outermost, unquoted};
use crate::flat::{Flat, Function, Term, Var};
use crate::output::{Item, Output, Shape};
use rustc_hash::{FxHashMap, FxHashSet};

/// How many declarations may lie between a name and its value.
const DEEPEST: usize = 32;
/// A fixed set with more members than this is not spelt out.
const LARGEST_SET: i64 = 10_000;

/// The first and last index of each dimension.
type Ranges = Vec<(i64, i64)>;

enum Value {
    Single(Term),
    Optional {
        /// `None` where the compiler does not output it, since the value tells.
        occurs: Option<Term>,
        value: Term,
    },
    /// Each possible member, and whether it is one.
    Set(Vec<(i64, Term)>),
    Array(Ranges, Vec<Value>),
    /// A record's fields by their names, or a tuple's by their places.
    Fields(Vec<(String, Value)>),
}

/// One number of the output.
struct Cell {
    name: String,
    term: Term,
}

struct Declarations<'a> {
    /// The tokens after each name's `=`.
    values: FxHashMap<&'a str, Vec<&'a str>>,
    outputs: FxHashMap<&'a str, &'a Output>,
}

impl Flat {
    /// Gives the outputs the model's own names, and adds those that were left out. `variables` are the model's,
    /// in order, which tells fixed ones from parameters. An output that no name accounts for stays as it is.
    pub fn name_outputs(&mut self, ozn: &str, variables: &[String]) {
        let compiled = std::mem::take(&mut self.outputs);
        let mut shown = FxHashSet::default();
        for cell in named_cells(&compiled, ozn, variables) {
            self.show(cell, &mut shown);
        }
        for output in &compiled {
            for (place, term) in output.terms() {
                if term.var().is_some_and(|var| !shown.contains(&var)) {
                    self.show(Cell { name: output.name_of(place), term }, &mut shown);
                }
            }
        }
    }

    fn show(&mut self, Cell { name, mut term }: Cell, shown: &mut FxHashSet<Var>) {
        if let Some(var) = term.var() {
            // A variable has one cell, so a second name for it needs a copy.
            if shown.contains(&var) {
                let copy = Term::Var(self.add_variable(&name, self.variables[var].domain.clone(), false));
                self.relate(copy, Function::Max([term].into()));
                term = copy;
            }
            shown.insert(var);
        }
        self.outputs.push(Output { name, shape: Shape::Single, items: vec![Item::Integer(term)] });
    }
}

fn named_cells(compiled: &[Output], ozn: &str, variables: &[String]) -> Vec<Cell> {
    let declared = ozn::declarations(ozn);
    let mut names: Vec<&str> = variables.iter().map(|name| unquoted(name)).collect();
    let variables: FxHashSet<&str> = names.iter().copied().collect();
    let others = declared.iter().map(|declaration| declaration.name);
    names.extend(others.filter(|name| !variables.contains(name) && !ozn::is_made_up(name)));

    let declarations = Declarations {
        values: declared.into_iter().map(|declaration| (declaration.name, declaration.value)).collect(),
        outputs: compiled.iter().map(|output| (&output.name[..], output)).collect(),
    };
    let mut values: Vec<_> =
        names.into_iter().filter_map(|name| Some((name, declarations.named(name, 0)?))).collect();
    // This is FlatZinc's own order.
    values.sort_by_key(|(_, value)| matches!(value, Value::Array(..)));

    let mut all = Vec::new();
    for (name, value) in values {
        let mut cells = Vec::new();
        value.spell_out(name, &mut cells);
        let is_parameter = !variables.contains(name) && cells.iter().all(|cell| cell.term.var().is_none());
        if !is_parameter {
            all.extend(cells);
        }
    }
    all
}

impl Declarations<'_> {
    fn named(&self, name: &str, depth: usize) -> Option<Value> {
        if let Some(output) = self.outputs.get(name) {
            return Value::of_output(output);
        }
        if depth >= DEEPEST {
            return None;
        }
        self.value(self.values.get(name)?, depth + 1)
    }

    /// `None` for anything that has to be worked out, such as `x + 1`.
    fn value(&self, tokens: &[&str], depth: usize) -> Option<Value> {
        let constant = |value| Some(Value::Single(Term::Constant(value)));
        match tokens {
            [token] if let Ok(number) = token.parse() => constant(number),
            [token] if let Ok(truth) = token.parse::<bool>() => constant(truth.into()),
            [name] => self.named(unquoted(name), depth),
            ["<", ">"] => Some(Value::Optional { occurs: Some(Term::Constant(0)), value: Term::Constant(0) }),
            [_, "..", _] => {
                let (low, high) = self.range(tokens, depth)?;
                if high.saturating_sub(low) >= LARGEST_SET {
                    return None;
                }
                Some(Value::Set((low..=high).map(|member| (member, Term::TRUE)).collect()))
            }
            ["{", members @ .., "}"] => {
                let member = |tokens: &[&str]| Some((self.integer(tokens, depth)?, Term::TRUE));
                outermost(members, ",").into_iter().map(member).collect::<Option<_>>().map(Value::Set)
            }
            ["[", inside @ .., "]"] => self.array_literal(inside, depth),
            ["(", inside @ .., ")"] if depth < DEEPEST => self.fields(inside, depth + 1),
            [function, "(", arguments @ .., ")"] => self.call(function, &outermost(arguments, ","), depth),
            _ => None,
        }
    }

    fn integer(&self, tokens: &[&str], depth: usize) -> Option<i64> {
        match self.value(tokens, depth)? {
            Value::Single(Term::Constant(value)) => Some(value),
            _ => None,
        }
    }

    fn range(&self, tokens: &[&str], depth: usize) -> Option<(i64, i64)> {
        match tokens {
            [low, "..", high] => Some((self.integer(&[low], depth)?, self.integer(&[high], depth)?)),
            [name] if depth < DEEPEST => self.range(self.values.get(unquoted(name))?, depth + 1),
            _ => None,
        }
    }

    /// The inside of `[a, b]` or `[| a, b | c, d |]`. Indices, where they do not start at 1, end in `:`.
    fn array_literal(&self, inside: &[&str], depth: usize) -> Option<Value> {
        let first_index = |row: &[&str]| match row {
            [index, ":", ..] => index.parse().ok(),
            _ => Some(1i64),
        };
        let range = |first: i64, length: usize| Some((first, first.checked_add(length as i64 - 1)?));

        let mut rows = outermost(inside, "|");
        let has_column_indices = rows.first()?.last() == Some(&":");
        let first_column = if has_column_indices { first_index(rows.remove(0))? } else { 1 };
        let first_row = first_index(rows.first()?)?;

        let entries = rows.iter().flat_map(|row| outermost(row, ","));
        let items: Vec<_> =
            entries.map(|entry| self.value(outermost(entry, ":").last()?, depth)).collect::<Option<_>>()?;
        let ranges = if inside[0] == "|" {
            vec![range(first_row, rows.len())?, range(first_column, items.len() / rows.len())?]
        } else {
            vec![range(first_row, items.len())?]
        };
        Value::array(ranges, items)
    }

    /// The inside of `(a: x, b: y)` or `(x, y)`.
    fn fields(&self, inside: &[&str], depth: usize) -> Option<Value> {
        let field = |(place, tokens): (usize, &[&str])| match tokens {
            [name, ":", value @ ..] => Some((unquoted(name).to_owned(), self.value(value, depth)?)),
            _ => Some((place.to_string(), self.value(tokens, depth)?)),
        };
        (1..).zip(outermost(inside, ",")).map(field).collect::<Option<_>>().map(Value::Fields)
    }

    fn call(&self, function: &str, arguments: &[&[&str]], depth: usize) -> Option<Value> {
        let (last, others) = arguments.split_last()?;
        match (self.value(last, depth)?, others) {
            (Value::Array(_, items), [_, ..]) if function.starts_with("array") => {
                let ranges = others.iter().map(|range| self.range(range, depth)).collect::<Option<_>>()?;
                Value::array(ranges, items)
            }
            (Value::Array(ranges, items), []) if function == "reverse_map_ab2si" => {
                let (least, _) = ranges[0];
                let members = (least..).zip(items).map(|(member, item)| Some((member, item.term()?)));
                members.collect::<Option<_>>().map(Value::Set)
            }
            (Value::Single(value), [occurs]) if function.starts_with("reverse_map_var_opt") => {
                Some(Value::Optional { occurs: self.value(occurs, depth).and_then(Value::term), value })
            }
            (value, [_]) if function == "to_enum" => Some(value),
            _ => None,
        }
    }
}

impl Value {
    /// `None` if it holds sets.
    fn of_output(output: &Output) -> Option<Self> {
        let mut items: Vec<_> = output.terms().map(|(_, term)| Self::Single(term)).collect();
        if items.len() != output.items.len() {
            return None;
        }
        match &output.shape {
            Shape::Single => items.pop(),
            Shape::List => Some(Self::Array(vec![(1, items.len() as i64)], items)),
            Shape::Array(ranges) => Some(Self::Array(ranges.clone(), items)),
        }
    }

    /// `None` unless the items fill the ranges.
    fn array(ranges: Ranges, items: Vec<Self>) -> Option<Self> {
        if Shape::has_places(&ranges, items.len()) { Some(Self::Array(ranges, items)) } else { None }
    }

    fn term(self) -> Option<Term> {
        match self {
            Self::Single(term) => Some(term),
            _ => None,
        }
    }

    /// A cell for each number in it. A set has one for each number that may be a member.
    fn spell_out(self, name: &str, cells: &mut Vec<Cell>) {
        match self {
            Self::Single(term) => cells.push(Cell { name: name.to_owned(), term }),
            Self::Optional { occurs, value } => {
                if let Some(term) = occurs {
                    cells.push(Cell { name: format!("occurs({name})"), term });
                }
                cells.push(Cell { name: name.to_owned(), term: value });
            }
            Self::Set(members) => {
                let possible = members.into_iter().filter(|(_, term)| *term != Term::Constant(0));
                cells.extend(
                    possible.map(|(member, term)| Cell { name: format!("{member} in {name}"), term }),
                );
            }
            Self::Array(ranges, items) => {
                let shape = Shape::Array(ranges);
                for (place, item) in items.into_iter().enumerate() {
                    item.spell_out(&shape.name_item(name, place), cells);
                }
            }
            Self::Fields(fields) => {
                for (field, value) in fields {
                    value.spell_out(&format!("{name}.{field}"), cells);
                }
            }
        }
    }
}
