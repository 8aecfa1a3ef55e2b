//! `loshu check`.

use crate::job::Report;
use crate::outcome::{Failure, Outcome, Status};
use crate::{job, options, output, source, terminal};
use clap::{ArgMatches, Command};
use loshu::{Culprit, Format, Puzzle, Solution, Solver, Verdict};
use loshu_messages::{Message, say};

const EXAMPLES: &str = "\
Examples:
  loshu check hard-sudoku
  loshu check sudoku --givens puzzles.txt --format line
  echo '0 7 2  0 5 0  0 3 0' | loshu check magic --set n=3 --givens - --judge";

pub fn define() -> Command {
    let judge = options::flag("judge", "Print only the solution's rows, `Too Many` or `No Solution`");
    options::searching("check")
        .about("Say whether the solution is unique, or there are several, or none")
        .arg(judge)
        .arg(
            options::flag(
                "redundant",
                "Print instead the clues and givens that a unique puzzle can do without",
            )
            .conflicts_with_all(["judge", "best"]),
        )
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Outcome {
    source::refuse_spare_argument(matches)?;
    let is_for_judge = matches.get_flag("judge");
    let asks_redundant = matches.get_flag("redundant");
    job::run(matches, |job| {
        if is_for_judge || asks_redundant {
            job.solver = job.solver.clone().raw(true);
        }
        if asks_redundant {
            let is_json = matches.get_one("format") == Some(&Format::Json);
            return job.each(|solver, puzzle, report| redundant(solver, puzzle, is_json, report));
        }
        job.each_in_parallel(Solver::check, |answer, report| {
            let verdict = answer.map_err(|stopped| Failure::Stopped(describe(stopped.so_far().as_ref())))?;
            if is_for_judge {
                report.printer.judged(&verdict)?;
                return Ok(Status::Answered);
            }
            report.printer.verdict(&verdict)?;
            Ok(if matches!(verdict, Verdict::Unique(_)) { Status::Answered } else { Status::Negative })
        })
    })
}

fn describe(found: Option<&Solution>) -> Message {
    found.map_or_else(say::nothing_found_yet, say::at_least_one_solution)
}

fn redundant(solver: &mut Solver, puzzle: &Puzzle, is_json: bool, report: &mut Report) -> Outcome {
    let verdict = solver.check(puzzle).map_err(|_| Failure::Stopped(say::answer_not_known()))?;
    if !matches!(verdict, Verdict::Unique(_)) {
        report.printer.verdict(&verdict)?;
        return Ok(Status::Negative);
    }
    let spare = solver
        .redundant(puzzle, terminal::language())
        .map_err(|_| Failure::Stopped(say::answer_not_known()))?;
    if is_json {
        let part = |part: &Culprit| serde_json::json!({ "text": part.text(), "line": part.line(), "cells": part.cells() });
        let parts: Vec<_> = spare.iter().map(part).collect();
        return output::print(format!(
            "{}\n",
            serde_json::json!({ "verdict": "unique", "redundant": parts })
        ));
    }
    let heading = if spare.is_empty() { say::nothing_redundant() } else { say::these_are_redundant() };
    let parts: String = spare.iter().map(|part| format!("  {}\n", part.text())).collect();
    output::print(format!("unique\n{}\n{parts}", heading.text(terminal::language())))
}
