//! `loshu solve`.

use crate::outcome::{Failure, Outcome, Status};
use crate::{job, options, source, terminal};
use clap::{ArgMatches, Command};
use loshu::{Solution, Solver};
use loshu_messages::{Message, say};

const EXAMPLES: &str = "\
Examples:
  loshu solve magic --set n=10
  loshu solve -e 'SEND + MORE = MONEY' --show MONEY
  loshu solve sudoku --givens puzzles.txt --format line";

pub fn define() -> Command {
    options::searching("solve")
        .about("Find one solution; the best, where there is an objective")
        .arg(options::show())
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Outcome {
    source::refuse_spare_argument(matches)?;
    job::run(matches, |job| {
        job.each_in_parallel(Solver::solve, |answer, report| {
            let solution = answer.map_err(|stopped| Failure::Stopped(describe(stopped.so_far().as_ref())))?;
            report.printer.solved(solution.as_ref())?;
            if solution.is_none() && !report.is_batch {
                terminal::say(say::no_solution());
            }
            Ok(if solution.is_some() { Status::Answered } else { Status::Negative })
        })
    })
}

fn describe(best: Option<&Solution>) -> Message {
    let Some(best) = best else {
        return say::no_solution_yet();
    };
    let values: Vec<String> = best.objectives().iter().map(ToString::to_string).collect();
    let value = if values.is_empty() { say::undefined() } else { say::verbatim(values.join(", ")) };
    say::best_so_far(value, best)
}
