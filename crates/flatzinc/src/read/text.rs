//! The text form. It is read here, not by `flatzinc-serde`, which gives no place for an error and
//! refuses parameters and assigned variables.

use super::tokens::{Kind, Tokens};
use super::value::Value;
use super::{builtins, search};
use crate::error::{Error, Result, quoted};
use crate::flat::{Flat, Term, Test, Var};
use loshu_messages::say;
use loshu_model::{Domain, Goal, Int};
use rustc_hash::FxHashMap;

struct Reader<'a> {
    tokens: Tokens<'a>,
    names: FxHashMap<&'a str, Value>,
    flat: Flat,
}

enum Type {
    Boolean,
    Integer(Option<Domain>),
    Float,
    Set,
}

/// The annotations that matter.
#[derive(Default)]
struct Annotations {
    is_output: bool,
    dimensions: Option<Vec<(i64, i64)>>,
    introduced: bool,
    defines: Option<Var>,
}

pub fn read(source: &str) -> Result<Flat> {
    let mut reader =
        Reader { tokens: Tokens::new(source)?, names: FxHashMap::default(), flat: Flat::default() };
    while !reader.tokens.take("solve")? {
        if reader.tokens.kind == Kind::End {
            return Err(reader.tokens.missing(say::a_solve_item()));
        } else if reader.tokens.take("predicate")? {
            reader.tokens.name()?;
            reader.tokens.skip_brackets(|_| {})?;
        } else if reader.tokens.take("constraint")? {
            reader.constraint()?;
        } else {
            reader.declaration()?;
        }
        reader.tokens.expect(";")?;
    }
    reader.goal()?;
    reader.tokens.expect(";")?;
    match reader.tokens.kind {
        Kind::End => Ok(reader.flat),
        _ => Err(reader.tokens.missing(say::nothing_after_solve())),
    }
}

impl<'a> Reader<'a> {
    fn constraint(&mut self) -> Result<()> {
        let span = self.tokens.span;
        let name = self.tokens.name()?;
        self.tokens.expect("(")?;
        let arguments = self.list(")", Self::value)?;
        let defines = self.annotations()?.defines;
        builtins::state(&mut self.flat, name, &arguments, defines).map_err(|error| error.at(span))
    }

    /// Phases come in the order in which they are written, however they are nested.
    fn search_annotations(&mut self) -> Result<()> {
        let mut tokens = Vec::new();
        while self.tokens.take("::")? {
            tokens.push(self.annotation_name()?);
            self.tokens.skip_brackets(|token| tokens.push(token))?;
        }
        for call in tokens.split(|token| search::is_phase(token)).skip(1) {
            // After its `(` come an array or its name, and two words.
            let parts = match call {
                ["(", "[", rest @ ..] => {
                    rest.iter().position(|&token| token == "]").map(|end| rest.split_at(end + 1))
                }
                ["(", rest @ ..] => rest.split_at_checked(1),
                _ => None,
            };
            if let Some((variables, [",", next, ",", value, ..])) = parts {
                let variables = variables.iter().filter_map(|name| self.names.get(name));
                self.flat.search.push(search::phase(variables, next, value));
            }
        }
        Ok(())
    }

    /// An annotation may be only a string.
    fn annotation_name(&mut self) -> Result<&'a str> {
        if self.tokens.kind == Kind::Text { self.tokens.advance() } else { self.tokens.name() }
    }

    fn goal(&mut self) -> Result<()> {
        self.search_annotations()?;
        let goal = match self.tokens.peek() {
            "satisfy" => return self.tokens.expect("satisfy"),
            "minimize" => Goal::Minimize,
            "maximize" => Goal::Maximize,
            _ => return Err(self.tokens.missing(say::a_goal())),
        };
        self.tokens.advance()?;
        let span = self.tokens.span;
        let value = self.single()?.term().ok_or(Error::new(say::objective_not_whole()).at(span))?;
        self.flat.objective = Some((goal, value));
        Ok(())
    }

    fn declaration(&mut self) -> Result<()> {
        let length = if self.tokens.take("array")? { Some(self.array_length()?) } else { None };
        let is_variable = self.tokens.take("var")?;
        let kind = self.kind()?;
        self.tokens.expect(":")?;
        let span = self.tokens.span;
        let name = self.tokens.name()?;
        let annotations = self.annotations()?;
        let value = if is_variable && length.is_none() && self.tokens.peek() != "=" {
            self.variable(name, kind, annotations.introduced)
        } else {
            self.tokens.expect("=")?;
            self.assigned(name, &kind, length)
        };
        let value = value.map_err(|error| error.at(span))?;
        if length.is_some() {
            value.name_items(name, &mut self.flat);
        }
        if annotations.is_output {
            self.flat
                .outputs
                .push(value.output(name, annotations.dimensions).map_err(|error| error.at(span))?);
        }
        match self.names.insert(name, value) {
            None => Ok(()),
            Some(_) => Err(Error::new(say::declared_twice(quoted(name))).at(span)),
        }
    }

    fn array_length(&mut self) -> Result<usize> {
        self.tokens.expect_all(&["[", "1", ".."])?;
        let length = usize::try_from(self.tokens.integer()?).unwrap_or(0);
        self.tokens.expect_all(&["]", "of"])?;
        Ok(length)
    }

    fn kind(&mut self) -> Result<Type> {
        let is_set = self.tokens.take("set")?;
        if is_set {
            self.tokens.expect("of")?;
        }
        let span = self.tokens.span;
        let named = self.tokens.peek();
        let kind = match (named, self.tokens.kind) {
            ("bool", _) => self.tokens.advance().map(|_| Type::Boolean)?,
            ("int", _) => self.tokens.advance().map(|_| Type::Integer(None))?,
            ("float", _) => self.tokens.advance().map(|_| Type::Float)?,
            ("{", _) | (_, Kind::Integer(_) | Kind::Float) => match self.single()? {
                Value::Set(domain) => Type::Integer(Some(domain)),
                Value::Float => Type::Float,
                _ => return Err(Error::new(say::domain_is_one_number()).at(span)),
            },
            _ => return Err(self.tokens.missing(say::an_item())),
        };
        Ok(if is_set { Type::Set } else { kind })
    }

    fn variable(&mut self, name: &str, kind: Type, introduced: bool) -> Result<Value> {
        let mut add = |domain| Term::Var(self.flat.add_variable(name, domain, introduced));
        match kind {
            Type::Boolean => Ok(Value::Boolean(add(Some(Domain::range(0, 1))))),
            Type::Integer(domain) => Ok(Value::Integer(add(domain))),
            Type::Float => Err(Error::floats(name)),
            Type::Set => Err(Error::set_variables(name)),
        }
    }

    /// The value after `=`. It must lie in the declared domain.
    fn assigned(&mut self, name: &str, kind: &Type, length: Option<usize>) -> Result<Value> {
        let value = self.value()?;
        let found = matches!(value, Value::Array(_)).then(|| value.items().len());
        let fits = |item: &Value| {
            matches!(
                (kind, item),
                (Type::Boolean, Value::Boolean(_))
                    | (Type::Integer(_), Value::Integer(_))
                    | (Type::Set, Value::Set(_) | Value::Float)
                    | (Type::Float, _)
            )
        };
        if found != length || !value.items().iter().all(fits) {
            return Err(Error::new(say::value_does_not_fit(quoted(name))));
        }
        if let Type::Integer(Some(domain)) = kind {
            for term in value.items().iter().filter_map(Value::term) {
                if term.var().is_none_or(|var| self.flat.variables[var].domain.as_ref() != Some(domain)) {
                    self.flat.require(term.into(), Test::In(domain.clone()));
                }
            }
        }
        Ok(value)
    }

    fn annotations(&mut self) -> Result<Annotations> {
        let mut found = Annotations::default();
        while self.tokens.take("::")? {
            match self.annotation_name()? {
                "output_var" => found.is_output = true,
                "var_is_introduced" => found.introduced = true,
                "output_array" => {
                    self.tokens.expect_all(&["(", "["])?;
                    found.is_output = true;
                    found.dimensions = Some(self.list("]", Self::index_set)?);
                    self.tokens.expect(")")?;
                }
                "defines_var" => {
                    self.tokens.expect("(")?;
                    found.defines = self.single()?.term().and_then(Term::var);
                    self.tokens.expect(")")?;
                }
                _ => self.tokens.skip_brackets(|_| {})?,
            }
        }
        Ok(found)
    }

    fn index_set(&mut self) -> Result<(i64, i64)> {
        if self.tokens.take("{")? {
            self.tokens.expect("}")?;
            return Ok((1, 0));
        }
        let first = self.tokens.integer()?;
        self.tokens.expect("..")?;
        Ok((first, self.tokens.integer()?))
    }

    fn list<T>(&mut self, end: &str, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.tokens.take(end)? {
            items.push(item(self)?);
            if self.tokens.peek() != end && !self.tokens.take(",")? {
                return Err(self.tokens.missing(say::comma_or_end(end)));
            }
        }
        Ok(items)
    }

    fn value(&mut self) -> Result<Value> {
        if self.tokens.take("[")? { self.list("]", Self::item).map(Value::array) } else { self.single() }
    }

    fn item(&mut self) -> Result<Value> {
        let span = self.tokens.span;
        match self.single()? {
            Value::Array(_) => Err(Error::new(say::nested_array()).at(span)),
            item => Ok(item),
        }
    }

    /// A literal other than an array, or a name.
    fn single(&mut self) -> Result<Value> {
        match self.tokens.kind {
            Kind::Name => self.named(),
            Kind::Integer(first) => {
                self.tokens.advance()?;
                if self.tokens.take("..")? {
                    return Ok(Value::Set(Domain::range(first, self.tokens.integer()?)));
                }
                Ok(Value::Integer(Term::Constant(first)))
            }
            Kind::Float => {
                self.tokens.advance()?;
                if self.tokens.take("..")? {
                    self.tokens.advance()?;
                }
                Ok(Value::Float)
            }
            _ if self.tokens.peek() == "{" => self.set(),
            _ => Err(self.tokens.missing(say::a_value())),
        }
    }

    fn set(&mut self) -> Result<Value> {
        self.tokens.expect("{")?;
        // A float is `None`.
        let member = |reader: &mut Self| match reader.tokens.kind {
            Kind::Float => reader.tokens.advance().map(|_| None),
            _ => reader.tokens.integer().map(|member| Some(Int::from(member))),
        };
        let members: Option<Domain> = self.list("}", member)?.into_iter().collect();
        Ok(members.map_or(Value::Float, Value::Set))
    }

    fn named(&mut self) -> Result<Value> {
        let span = self.tokens.span;
        let name = self.tokens.advance()?;
        if let Ok(truth) = name.parse::<bool>() {
            return Ok(Value::Boolean(Term::Constant(truth.into())));
        }
        let undeclared = || Error::new(say::not_declared_before(quoted(name))).at(span);
        let value = self.names.get(name).ok_or_else(undeclared)?;
        // FlatZinc before version 2 could name an item of an array.
        if !matches!(value, Value::Array(_)) || !self.tokens.take("[")? {
            return Ok(value.clone());
        }
        let index = self.tokens.integer()?;
        self.tokens.expect("]")?;
        let item = usize::try_from(index).ok().and_then(|index| value.items().get(index.checked_sub(1)?));
        item.cloned().ok_or_else(|| Error::new(say::no_such_array_item(quoted(name), index)).at(span))
    }
}
