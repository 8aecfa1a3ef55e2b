//! An explanation written out, for people and for programs.

use super::{Explanation, Step};
use crate::{Culprit, Integer, Solution, Verdict};
use loshu_setter::diagnosis::Extent;
use serde_json::{Value, json};
use std::fmt;

fn json_placements(placements: &[(usize, Integer)]) -> Value {
    placements.iter().map(|(cell, value)| json!({ "cell": cell, "value": value.to_json() })).collect()
}

fn json_step(step: &Step) -> Value {
    let narrowed = |(cell, values): &(usize, Vec<Integer>)| {
        let values: Value = values.iter().map(Integer::to_json).collect();
        json!({ "cell": cell, "values": values })
    };
    json!({
        "text": step.text(),
        "tactic": step.tactic().name(),
        "depth": step.depth(),
        "supposes": step.supposes(),
        "placed": json_placements(step.placed()),
        "narrowed": step.narrowed().iter().map(narrowed).collect::<Value>(),
        "cells": step.cells(),
    })
}

fn json_solution(solution: &Solution) -> Value {
    solution.values().map(|value| value.to_json()).collect()
}

fn json_culprit(culprit: &Culprit) -> Value {
    json!({ "text": culprit.text(), "line": culprit.line(), "cells": culprit.cells() })
}

impl Explanation {
    /// All of it as one JSON object on one line. Later releases may add keys.
    pub fn to_json(&self) -> String {
        let object = json!({
            "verdict": self.verdict().printed().word(),
            "level": self.level().map(|level| level.name()),
            "rating": self.rating(),
            "steps": self.steps().iter().map(json_step).collect::<Value>(),
            "summary": self.summary(),
            "solutions": self.verdict().solutions().into_iter().map(json_solution).collect::<Value>(),
            "differing_cells": self.differing_cells(),
            "settling_givens": json_placements(self.settling_givens()),
            "clash": self.clash().iter().map(json_culprit).collect::<Value>(),
        });
        object.to_string()
    }

    /// A line for each step. Facts are numbered, unless it is a hint, and cases are indented.
    fn written_steps(&self) -> String {
        let width = self.steps().iter().filter(|step| step.depth() == 0).count().to_string().len();
        let mut text = String::new();
        let mut number = 0;
        // A fact that follows from cases shares their number.
        let mut is_after_case = false;
        for step in self.steps() {
            if self.extent == Extent::Whole && is_after_case {
                text += &" ".repeat(width + 2);
            } else if self.extent == Extent::Whole {
                number += 1;
                text += &format!("{number:width$}. ");
            }
            is_after_case = step.depth() > 0;
            let indent = if step.supposes() { step.depth() - 1 } else { step.depth() };
            text.extend([&"  ".repeat(indent), step.text(), "\n"]);
        }
        text
    }

    fn paragraphs(&self) -> Vec<String> {
        let is_hint = self.extent == Extent::Hint;
        let fills_a_cell = self.steps().iter().any(|step| !step.placed().is_empty());
        let was_complete = self.steps().is_empty() && self.level().is_some();
        let steps = self.written_steps();
        let summary = self.summary().to_owned();
        match self.verdict() {
            Verdict::None => {
                let clash: String =
                    self.clash().iter().flat_map(|culprit| ["\n  ", culprit.text()]).collect();
                match self.steps() {
                    [plain_cause] => vec![plain_cause.text().to_owned(), summary + &clash],
                    _ => vec![summary + &clash, steps],
                }
            }
            _ if is_hint && fills_a_cell => vec![steps],
            _ if is_hint || was_complete => vec![steps, summary],
            Verdict::Unique(only) => vec![self.puzzle.drawn_unsolved(), steps, only.to_string(), summary],
            Verdict::Several(first, second) => {
                vec![self.puzzle.drawn_unsolved(), steps, summary, first.to_string(), second.to_string()]
            }
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let paragraphs = self.paragraphs();
        let trimmed: Vec<&str> =
            paragraphs.iter().map(|it| it.trim_end()).filter(|it| !it.is_empty()).collect();
        f.write_str(&trimmed.join("\n\n"))
    }
}
