//! Expressions, by precedence climbing.

use super::cursor::Cursor;
use super::tree::{Clause, Form, Node, Operator};
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::reading::mark::integer;
use crate::reading::school::REMAINDER;
use crate::reading::{Kind, Token, decimals};
use loshu_messages::say;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Anything,
    Implies,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sum,
    Product,
    Negation,
    Power,
}

impl<'a> Cursor<'a> {
    pub fn expression(&mut self) -> Result<Node<'a>> {
        self.descend()?;
        let node = self.tighter_than(Level::Anything)?;
        self.depth -= 1;
        Ok(node)
    }

    fn node(&self, start: usize, form: Form<'a>) -> Node<'a> {
        Node { form, tokens: &self.tokens[start..self.at] }
    }

    fn tighter_than(&mut self, floor: Level) -> Result<Node<'a>> {
        let start = self.at;
        let depth = self.depth;
        let mut node = self.prefixed()?;
        while let Some((_, level)) = self.operator().filter(|(_, level)| *level > floor) {
            self.descend()?;
            let mut links = Vec::new();
            while let Some((operator, _)) = self.operator().filter(|(_, next)| *next == level) {
                self.at += if operator == Operator::NotIn { 2 } else { 1 };
                // `a ^ b ^ c` and `a implies b implies c` group to the right.
                let floor = match level {
                    Level::Power => Level::Negation,
                    Level::Implies => Level::Anything,
                    _ => level,
                };
                links.push((operator, self.tighter_than(floor)?));
            }
            node = self.node(start, Form::Chain(node.into(), links));
        }
        self.depth = depth;
        Ok(node)
    }

    fn operator(&self) -> Option<(Operator, Level)> {
        Some(match self.peek()?.text.as_str() {
            _ if self.peek()?.is_sign_blank() => (Operator::Blank, Level::Sum),
            "implies" => (Operator::Implies, Level::Implies),
            "or" => (Operator::Or, Level::Or),
            "and" => (Operator::And, Level::And),
            "=" => (Operator::Equal, Level::Comparison),
            "!=" => (Operator::NotEqual, Level::Comparison),
            "<" => (Operator::Less, Level::Comparison),
            "<=" => (Operator::LessOrEqual, Level::Comparison),
            ">" => (Operator::Greater, Level::Comparison),
            ">=" => (Operator::GreaterOrEqual, Level::Comparison),
            "in" => (Operator::In, Level::Comparison),
            "not" if self.tokens.get(self.at + 1)?.is("in") => (Operator::NotIn, Level::Comparison),
            ".." | REMAINDER => (Operator::Range, Level::Range),
            "+" => (Operator::Add, Level::Sum),
            "-" => (Operator::Subtract, Level::Sum),
            "*" | "×" => (Operator::Multiply, Level::Product),
            "/" | "÷" => (Operator::Divide, Level::Product),
            "div" => (Operator::Div, Level::Product),
            "mod" => (Operator::Mod, Level::Product),
            "^" => (Operator::Power, Level::Power),
            _ => return None,
        })
    }

    fn prefixed(&mut self) -> Result<Node<'a>> {
        let start = self.at;
        let Some(prefix) = self.peek().filter(|token| token.is_any(&["-", "not", "if"])) else {
            return self.indexed(true);
        };
        self.descend()?;
        self.at += 1;
        let form = match prefix.text.as_str() {
            "-" => Form::Negate(self.tighter_than(Level::Negation)?.into()),
            "not" => Form::Not(self.tighter_than(Level::Not)?.into()),
            _ => self.branches()?,
        };
        self.depth -= 1;
        Ok(self.node(start, form))
    }

    fn branches(&mut self) -> Result<Form<'a>> {
        const EXAMPLE: &str = "if a < b then a else b";
        let condition = self.tighter_than(Level::Anything)?;
        self.expect("then", EXAMPLE)?;
        let then = self.tighter_than(Level::Anything)?;
        self.expect("else", EXAMPLE).map_err(|error| error.with_hint(say::use_implies()))?;
        Ok(Form::If([condition, then, self.tighter_than(Level::Anything)?].into()))
    }

    /// An operand with its indices. In a cycle, which has no commas, nothing is a call.
    pub fn indexed(&mut self, may_call: bool) -> Result<Node<'a>> {
        let start = self.at;
        let form = self.operand(may_call)?;
        let operand = self.node(start, form);
        let mut indices = Vec::new();
        while self.take("[") {
            indices.push(self.commas(Self::expression)?);
            self.expect("]", "board[2, 3]")?;
            limits::NESTING
                .check(indices.iter().map(Vec::len).sum())
                .map_err(|error| error.at(operand.span()))?;
        }
        Ok(if indices.is_empty() { operand } else { self.node(start, Form::Index(operand.into(), indices)) })
    }

    fn operand(&mut self, may_call: bool) -> Result<Form<'a>> {
        let Some(token) = self.peek().filter(|token| token.starts_operand()) else {
            return Err(self.expected(say::an_operand(), "a + b = 10"));
        };
        self.at += 1;
        if token.is("(") {
            let inner = self.expression()?;
            self.expect(")", "(a + b) * c").map_err(|error| {
                if self.sees(",") { error.with_hint(say::use_square_brackets()) } else { error }
            })?;
            Ok(Form::Group(inner.into()))
        } else if token.is("[") {
            self.list()
        } else if let Some(value) = integer(&token.text) {
            Ok(Form::Number(value.map_err(|error| error.at(token.span))?))
        } else if token.kind == Kind::Decimal {
            decimals::value(&token.text).map(Form::Decimal).map_err(|error| error.at(token.span))
        } else if token.kind == Kind::Name && !token.is_name() {
            Err(neither_name_nor_word(token))
        } else if may_call && token.kind == Kind::Name && self.take("(") {
            let arguments =
                if self.sees(")") { Vec::new() } else { self.commas(|cursor| cursor.argument(token))? };
            self.close(")", "sum(a, b, c)")?;
            Ok(Form::Call(arguments))
        } else {
            Ok(Form::Name)
        }
    }

    /// `uses` takes signs, and `?` stands for a clue's label that is not given.
    fn argument(&mut self, function: &Token) -> Result<Node<'a>> {
        if let [only, next, ..] = &self.tokens[self.at..]
            && next.is_any(&[",", ")"])
            && (only.is("?") || (function.is("uses") && only.is_arithmetic()))
        {
            self.at += 1;
            return Ok(self.node(self.at - 1, Form::Name));
        }
        self.expression()
    }

    /// What follows a `[`, with the `]`.
    fn list(&mut self) -> Result<Form<'a>> {
        let mut items = self.items("]")?;
        let form = if items.len() == 1 && self.sees("for") {
            Form::Comprehension(items.remove(0).into(), self.clauses()?)
        } else {
            Form::List(items)
        };
        self.close("]", "[a, b, c]")?;
        Ok(form)
    }

    fn items(&mut self, close: &str) -> Result<Vec<Node<'a>>> {
        if self.sees(close) { Ok(Vec::new()) } else { self.commas(Self::expression) }
    }

    fn close(&mut self, bracket: &str, example: &str) -> Result<()> {
        let hint = say::comprehension_syntax();
        self.expect(bracket, example)
            .map_err(|error| if self.sees("for") { error.with_hint(hint) } else { error })
    }

    /// One or more `for`, and any `if` among them.
    pub fn clauses(&mut self) -> Result<Vec<Clause<'a>>> {
        const EXAMPLE: &str = "for a, b in adjacent";
        let mut clauses = Vec::new();
        let depth = self.depth;
        loop {
            if self.take("for") {
                let pattern = self.commas(|cursor| cursor.name(EXAMPLE))?;
                self.expect("in", EXAMPLE)?;
                clauses.push(Clause::For { pattern, list: self.expression()? });
            } else if self.take("if") {
                clauses.push(Clause::If(self.expression()?));
            } else {
                self.depth = depth;
                return Ok(clauses);
            }
            self.descend()?;
        }
    }
}

fn neither_name_nor_word(token: &Token) -> Error {
    let name = token.text.trim_start_matches(|c: char| c.is_ascii_digit());
    let factor = &token.text[..token.text.len() - name.len()];
    let hint = if factor.is_empty() || name.len() > 20 {
        say::symbols_of_word()
    } else {
        say::no_implied_multiplication(quoted(format_args!("{factor}*{name}")))
    };
    Error::new(say::neither_name_nor_word(quoted(&token.text))).with_hint(hint).at(token.span)
}
