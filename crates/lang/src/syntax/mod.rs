//! The grammar of the plain language: sentences to statements and trees.

mod clue;
mod cursor;
mod expression;
mod statement;
mod tree;

pub use statement::statements;
pub use tree::{
    Clause, Declared, Exchange, Form, Function, GivenEntry, Node, Operator, Rule, Statement, Step,
};

use crate::error::Result;
use crate::reading::Token;

/// Tokens that are one expression and nothing more.
pub fn lone_expression(tokens: &[Token]) -> Result<Node<'_>> {
    let mut cursor = cursor::Cursor::new(tokens, 0);
    let node = cursor.expression()?;
    cursor.end()?;
    Ok(node)
}
