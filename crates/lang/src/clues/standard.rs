//! The standard kinds, which are read once.

use crate::note::Notes;
use crate::reading::{self, Script, Token};
use crate::syntax::{self, Function, Statement};
use std::sync::LazyLock;

static SCRIPT: LazyLock<Script> = LazyLock::new(|| {
    let mut script =
        reading::read(include_str!("standard.loshu"), &mut Notes::default()).expect("a test reads it");
    for token in script.sentences.iter_mut().flat_map(|sentence| &mut sentence.tokens) {
        token.serial = Token::UNNUMBERED;
    }
    script
});

static STATEMENTS: LazyLock<Vec<Statement<'static>>> =
    LazyLock::new(|| syntax::statements(&SCRIPT.sentences).expect("a test reads it"));

pub fn all() -> impl Iterator<Item = &'static Function<'static>> {
    STATEMENTS.iter().filter_map(Statement::function)
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    all().map(|function| function.name.text.as_str())
}

pub fn named(name: &str) -> Option<&'static Function<'static>> {
    all().find(|function| function.name.text == name)
}
