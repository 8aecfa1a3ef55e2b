//! `loshu values`.

use crate::job::{self, Report};
use crate::outcome::{Failure, Outcome, Status};
use crate::{options, source, terminal};
use clap::{Arg, ArgMatches, Command};
use loshu::{Integer, Puzzle, Solver, Tally};
use loshu_messages::{Message, say};

/// A stopped tally shows no more than this many of its values.
const MOST_PARTIAL_LINES: usize = 20;

const EXAMPLES: &str = "\
Examples:
  loshu values magic --set n=3
  loshu values magic 'board[1, 1]'
  loshu values -e 'triangle 3; same(sums(lines))' 'sum(lines[1])'";

pub fn define() -> Command {
    let expression =
        Arg::new("expression").value_name("EXPR").help("Count the solutions for each value of this");
    options::searching("values")
        .about("Show each cell's possible values, or how often EXPR takes each value")
        .arg(expression)
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Outcome {
    // With `-e`, the expression stands in the place of PUZZLE.
    let expression = match options::text(matches, "expression") {
        Some(expression) => {
            source::refuse_spare_argument(matches)?;
            Some(expression.into())
        }
        None => source::spare_argument(matches).map(|spare| spare.to_string_lossy()),
    };
    job::run(matches, |job| {
        job.each(|solver, puzzle, report| match &expression {
            Some(expression) => tally(solver, puzzle, expression, report),
            None => possible_values(solver, puzzle, report),
        })
    })
}

fn tally(solver: &mut Solver, puzzle: &Puzzle, expression: &str, report: &mut Report) -> Outcome {
    let answer = solver.tally(puzzle, expression).map_err(Failure::within("EXPR"))?;
    let tally = answer.map_err(|stopped| stop(solver, describe(stopped.so_far())))?;
    report.printer.tally(&tally)?;
    if *tally.undefined() != Integer::default() {
        let solutions = say::solutions(tally.undefined());
        terminal::note(say::undefined_on_solutions(solutions));
    }
    Ok(Status::Answered)
}

pub(super) fn stop(solver: &Solver, known: Message) -> Failure {
    if solver.stats().was_short_of_memory() {
        return Failure::Stopped(say::lines(known, say::values_exceed_memory()));
    }
    Failure::Stopped(known)
}

fn describe(partial: &Tally) -> Message {
    let found = partial.iter().len();
    let mut known = say::at_least(say::values(found));
    for (value, count) in partial.iter().take(MOST_PARTIAL_LINES) {
        known = say::lines(known, say::value_at_least(value, count));
    }
    if found > MOST_PARTIAL_LINES {
        known = say::lines(known, say::and_more_values());
    }
    known
}

fn possible_values(solver: &mut Solver, puzzle: &Puzzle, report: &mut Report) -> Outcome {
    let values = solver.possible_values(puzzle).map_err(|stopped| {
        let so_far = stopped.so_far();
        let is_empty = so_far.cells().all(|ranges| ranges.is_empty());
        let known = if is_empty { say::no_solution_yet() } else { say::values_so_far(so_far) };
        stop(solver, known)
    })?;
    report.printer.possible_values(&values)?;
    Ok(Status::Answered)
}
