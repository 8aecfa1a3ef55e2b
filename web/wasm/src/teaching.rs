//! Explanations and worksheets.

use crate::host::{report, solver};
use crate::pattern::Pattern;
use crate::reading::Source;
use crate::reply::{Reply, Setback};
use crate::solving::verdict_name;
use loshu::{GenerateError, Integer, Language, Level, Puzzle, Step, Worksheet};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashSet;

/// A language, read from its tag.
#[derive(Clone, Copy, Deserialize)]
#[serde(from = "String")]
pub struct Tongue(pub Language);

impl From<String> for Tongue {
    fn from(tag: String) -> Self {
        Self(Language::from_tag(&tag).unwrap_or_default())
    }
}

pub fn explain(puzzle: &Puzzle, language: Language, whole: bool) -> Reply {
    let explanation =
        if whole { solver().explain(puzzle, language) } else { solver().hint(puzzle, language) }?;
    let entry = |(cell, value): &(usize, Integer)| json!([cell, value.to_string()]);
    let step = |step: &Step| {
        json!({
            "text": step.text(),
            "depth": step.depth(),
            "supposes": step.supposes(),
            "cells": step.cells(),
            "placed": step.placed().iter().map(entry).collect::<Value>(),
        })
    };
    let clash = explanation.clash().iter().map(|it| json!({ "text": it.text(), "cells": it.cells() }));
    Ok(json!({
        "verdict": verdict_name(explanation.verdict()),
        "level": explanation.level().map(|level| level.name()),
        "steps": explanation.steps().iter().map(step).collect::<Value>(),
        "summary": explanation.summary(),
        "differing": explanation.differing_cells(),
        "settling": explanation.settling_givens().iter().map(entry).collect::<Value>(),
        "clash": clash.collect::<Value>(),
    }))
}

/// A worksheet of just this puzzle, from which the page takes the rules in plain words. Null if it has
/// no solution.
pub fn instructions(puzzle: &Puzzle, language: Language) -> Reply {
    let Some(solution) = solver().find(puzzle, 1)?.pop() else { return Ok(Value::Null) };
    let mut sheet = Worksheet::new(language);
    sheet.add(&solution, None);
    Ok(sheet.to_html().into())
}

/// What a worksheet is to hold.
#[derive(Deserialize)]
pub struct Order {
    source: Source,
    language: Tongue,
    /// Whether to start from the rules alone, without the source's givens and clues.
    afresh: bool,
    level: Option<String>,
    amount: u16,
    seed: u64,
}

pub fn worksheet(order: &Order) -> Reply {
    let Order { source, language: Tongue(language), afresh, .. } = order;
    let (puzzle, level) = (
        source.puzzle()?,
        order.level.as_deref().map(str::parse::<Level>).transpose().map_err(loshu::Error::from)?,
    );
    let generator = match afresh {
        true => Pattern::of(&source.text, &puzzle)?.generate(level, order.seed)?,
        false => solver().seed(order.seed).generate(&puzzle, level),
    };
    let mut sheet = Worksheet::new(*language);
    let (mut made, mut answers, mut shortfall) = (0, HashSet::new(), None);
    for generated in generator.take(order.amount.into()) {
        match generated {
            Ok(generated) => {
                sheet.add(generated.solution(), Some(generated.level().label(*language)));
                answers.insert(generated.solution().values().collect::<Vec<_>>());
                made += 1;
                report(f64::from(made) / f64::from(order.amount));
            }
            Err(GenerateError::Stopped) => return Err(Setback::Stopped),
            Err(GenerateError::NoSolution) => shortfall = Some("noSolution"),
            Err(GenerateError::Exhausted) => shortfall = Some("exhausted"),
            Err(_) => shortfall = Some("gaveUp"),
        }
    }
    Ok(json!({ "html": sheet.to_html(), "made": made, "answers": answers.len(), "shortfall": shortfall }))
}
