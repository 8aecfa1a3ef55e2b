//! The syntax tree. It borrows its tokens, and so its names and places.

use crate::reading::token::span_of;
use crate::reading::{Sentence, Token};
use crate::{ClueKind, CurveKind, Sign};
use loshu_model::{Goal, Int, Rational, Span};
use std::sync::Arc;

pub struct Node<'a> {
    pub form: Form<'a>,
    pub tokens: &'a [Token],
}

impl Node<'_> {
    /// The nodes that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.form {
            Form::Number(_) | Form::Decimal(_) | Form::Name => Vec::new(),
            Form::Group(inner) | Form::Negate(inner) | Form::Not(inner) => vec![inner],
            Form::List(items) | Form::Call(items) => items.iter().collect(),
            Form::Comprehension(item, clauses) => {
                [&**item].into_iter().chain(clauses.iter().map(Clause::node)).collect()
            }
            Form::Index(list, indices) => [&**list].into_iter().chain(indices.iter().flatten()).collect(),
            Form::Chain(first, links) => {
                [&**first].into_iter().chain(links.iter().map(|(_, operand)| operand)).collect()
            }
            Form::If(parts) => parts.iter().collect(),
        }
    }

    pub fn span(&self) -> Span {
        span_of(self.tokens)
    }

    /// The first operator of a chain. The others have the same precedence.
    pub fn operator(&self) -> Option<Operator> {
        let Form::Chain(_, links) = &self.form else { return None };
        links.first().map(|&(operator, _)| operator)
    }

    pub fn is_call_of(&self, function: &str) -> bool {
        matches!(self.form, Form::Call(_)) && self.tokens[0].is(function)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Implies,
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
    Range,
    /// `○`, which may turn out to bind more tightly than the `+` that it is parsed like.
    Blank,
    Add,
    Subtract,
    Multiply,
    Divide,
    Div,
    Mod,
    Power,
}

pub enum Form<'a> {
    Number(Int),
    Decimal(Rational),
    /// A name or a word, or the sign or `?` that is an argument: the node's one token.
    Name,
    Group(Box<Node<'a>>),
    List(Vec<Node<'a>>),
    Comprehension(Box<Node<'a>>, Vec<Clause<'a>>),
    /// The function is the node's first token.
    Call(Vec<Node<'a>>),
    /// The indices in each pair of brackets. Unless `i` is a range, `list[i][j]` is `list[i, j]`.
    Index(Box<Node<'a>>, Vec<Vec<Node<'a>>>),
    Negate(Box<Node<'a>>),
    Not(Box<Node<'a>>),
    /// Operators of one precedence, kept flat so that a long sum is not a deep tree.
    Chain(Box<Node<'a>>, Vec<(Operator, Node<'a>)>),
    /// The condition and the two branches.
    If(Box<[Node<'a>; 3]>),
}

pub enum Clause<'a> {
    For { pattern: Vec<&'a Token>, list: Node<'a> },
    If(Node<'a>),
}

pub enum Rule<'a> {
    Condition(Node<'a>, Span),
    For(Vec<Clause<'a>>, Vec<Rule<'a>>),
}

impl<'a> Clause<'a> {
    pub fn node(&self) -> &Node<'a> {
        let (Self::For { list: node, .. } | Self::If(node)) = self;
        node
    }
}

impl<'a> Rule<'a> {
    /// The conditions that it states, under any loops.
    pub fn conditions(&self) -> Vec<&Node<'a>> {
        match self {
            Self::Condition(node, _) => vec![node],
            Self::For(_, body) => body.iter().flat_map(Self::conditions).collect(),
        }
    }

    /// Those, and the lists and filters of its loops.
    pub fn nodes(&self) -> Vec<&Node<'a>> {
        match self {
            Self::Condition(node, _) => vec![node],
            Self::For(clauses, body) => {
                clauses.iter().map(Clause::node).chain(body.iter().flat_map(Self::nodes)).collect()
            }
        }
    }
}

/// One generator in `up to`.
pub enum Exchange<'a> {
    Rotation,
    Reflection,
    Symmetry,
    Rows,
    Columns,
    Translation,
    Values,
    Cycles(Vec<Vec<Node<'a>>>),
}

/// `let name(parameters) = body`.
pub struct Function<'a> {
    pub name: &'a Token,
    pub parameters: Vec<&'a Token>,
    pub body: Node<'a>,
    /// Present if it was defined by `clue`.
    pub kind: Option<Arc<ClueKind>>,
}

impl<'a> Function<'a> {
    pub fn parameter_names(&self) -> impl Iterator<Item = &'a str> {
        self.parameters.iter().map(|parameter| parameter.text.as_str())
    }
}

/// The name of a new cell, or of an array of them.
pub struct Declared<'a> {
    pub name: &'a Token,
    /// An array has one or two.
    pub sizes: Vec<Node<'a>>,
}

/// One entry of a `givens` statement.
pub struct GivenEntry {
    /// `None` for a blank.
    pub value: Option<Int>,
    pub span: Span,
}

pub enum Step<'a> {
    Title(&'a str),
    Let(&'a Token, Node<'a>),
    Function(Function<'a>),
    Numbers {
        entries: Vec<Node<'a>>,
        repeat: bool,
    },
    Cells(Vec<Declared<'a>>),
    Free(Vec<Declared<'a>>, Vec<Node<'a>>),
    Hidden(Vec<Declared<'a>>, Vec<Node<'a>>),
    Numerals(Vec<Declared<'a>>),
    Givens(Vec<GivenEntry>),
    Base(Node<'a>),
    AllowLeadingZeros,
    UpTo(Vec<Exchange<'a>>),
    Objective(Goal, Node<'a>),
    /// The sizes. The shape and the drawing are in the sentence.
    Figure(Vec<Node<'a>>),
    /// The cells in each pair of brackets after `lines`, `circles` or `areas`.
    Curves(CurveKind, Vec<Vec<Node<'a>>>),
    Signs(Vec<Sign>),
    AnyBrackets,
    /// The kinds. Any map is in the sentence.
    Clues(Vec<&'a Token>),
    /// The numbers are the sentence's tokens.
    Division,
    Rule(Rule<'a>),
}

pub struct Statement<'a> {
    pub step: Step<'a>,
    /// Its own sentence, then those of the rules indented under it.
    pub sentences: &'a [Sentence],
}

impl<'a> Statement<'a> {
    /// That of its own sentence.
    pub fn span(&self) -> Span {
        span_of(&self.sentences[0].tokens)
    }

    /// The same, with any rules or map under it.
    pub fn whole_span(&self) -> Span {
        let last = &self.sentences[self.sentences.len() - 1];
        let end_of_map = last.map.as_ref().map_or(0, |map| map.end);
        Span { start: self.span().start, end: span_of(&last.tokens).end.max(end_of_map) }
    }

    pub fn function(&self) -> Option<&Function<'a>> {
        if let Step::Function(function) = &self.step { Some(function) } else { None }
    }

    pub fn rule(&self) -> Option<&Rule<'a>> {
        if let Step::Rule(rule) = &self.step { Some(rule) } else { None }
    }

    pub fn tokens(&self) -> impl Iterator<Item = &'a Token> + use<'a> {
        self.sentences.iter().flat_map(|sentence| &sentence.tokens)
    }
}
