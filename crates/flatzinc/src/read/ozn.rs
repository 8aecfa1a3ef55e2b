//! The declarations in the `.ozn` file, which MiniZinc compiles beside the FlatZinc to print its solutions.

use super::tokens::{Kind, Tokens};

/// `kind: name = value`, in tokens.
pub struct Declaration<'a> {
    pub kind: Vec<&'a str>,
    /// Without its quotes.
    pub name: &'a str,
    /// Empty for what the solver outputs.
    pub value: Vec<&'a str>,
    pub is_output_only: bool,
}

pub fn declarations(ozn: &str) -> Vec<Declaration<'_>> {
    let mut all = Vec::new();
    if let Ok(mut tokens) = Tokens::new(ozn) {
        while tokens.kind != Kind::End {
            all.push(tokens.peek());
            // A number that is too large is no reason to lose the other names.
            let _ = tokens.advance();
        }
    }
    outermost(&all, ";").into_iter().filter_map(declaration).collect()
}

fn declaration<'a>(item: &[&'a str]) -> Option<Declaration<'a>> {
    if matches!(item[0], "output" | "function" | "predicate" | "test") {
        return None;
    }
    let kind = *outermost(item, ":").first()?;
    let rest = item.get(kind.len() + 1..)?;
    let equals = rest.iter().position(|token| *token == "=").unwrap_or(rest.len());
    Some(Declaration {
        kind: kind.to_vec(),
        name: unquoted(rest.first()?),
        value: rest.get(equals + 1..).unwrap_or_default().to_vec(),
        is_output_only: rest[..equals].contains(&"output_only"),
    })
}

pub fn unquoted(name: &str) -> &str {
    name.trim_matches('\'')
}

/// Whether the compiler made the name up.
pub fn is_made_up(name: &str) -> bool {
    name.starts_with("X_INTRODUCED_")
}

/// The parts between the separators that stand outside all brackets.
pub fn outermost<'a, 'b>(tokens: &'b [&'a str], separator: &str) -> Vec<&'b [&'a str]> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0usize;
    for (at, &token) in tokens.iter().enumerate() {
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ if depth == 0 && token == separator => {
                parts.push(&tokens[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(&tokens[start..]);
    parts.retain(|part| !part.is_empty());
    parts
}
