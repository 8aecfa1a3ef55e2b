//! `loshu list`.

use crate::job::{self, Report};
use crate::outcome::{Failure, Outcome, Status};
use crate::{options, source, terminal};
use clap::{ArgMatches, Command, value_parser};
use loshu::{Puzzle, Solution, Solver};
use loshu_messages::say;
use std::sync::atomic::Ordering::Relaxed;

/// So few are better sought as `solve` seeks one, which also copes with large loose boards.
const FEW: u64 = 20;

const EXAMPLES: &str = "\
Examples:
  loshu list magic --sorted --format cases
  loshu list -e 'row 20' --sorted --skip 10^18 --limit 1
  loshu list queens --limit 5 --format line
  loshu list -e 'free k in 0..9; ABCDE * k = EDCBA' --show ABCDE";

pub fn define() -> Command {
    options::searching("list")
        .about("Print every solution, or one for each class under `up to`")
        .arg(options::flag("sorted", "In increasing order of the values; the least of each class"))
        .arg(options::option("limit", "N", "Stop after this many").value_parser(value_parser!(u64)))
        .arg(
            options::option("skip", "N", "Leave out the first N of the sorted list")
                .value_parser(|text: &str| options::whole_number(text, 0))
                .requires("sorted"),
        )
        .arg(options::show())
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Outcome {
    source::refuse_spare_argument(matches)?;
    let limit = matches.get_one("limit").copied().unwrap_or(u64::MAX);
    job::run(matches, |job| {
        job.stream();
        job.each(|solver, puzzle, report| {
            let sorted = matches.get_flag("sorted");
            if !sorted && limit <= FEW {
                return print(find_few(solver, puzzle, limit).into_iter(), limit, report);
            }
            let mut solutions = match matches.get_one("skip") {
                Some(skip) => solver.sorted_solutions_after(puzzle, skip),
                None if sorted => solver.sorted_solutions(puzzle),
                None => solver.solutions(puzzle),
            };
            let outcome = print(&mut solutions, limit, report);
            report.stats += &solutions.stats();
            outcome
        })
    })
}

/// The solutions, and after them an error if the search was stopped.
fn find_few(solver: &mut Solver, puzzle: &Puzzle, limit: u64) -> Vec<Result<Solution, ()>> {
    match solver.find(puzzle, limit as usize) {
        Ok(all) => all.into_iter().map(Ok).collect(),
        Err(stopped) => stopped.so_far().iter().cloned().map(Ok).chain([Err(())]).collect(),
    }
}

fn print<E>(
    mut solutions: impl Iterator<Item = Result<Solution, E>>,
    limit: u64,
    report: &mut Report,
) -> Outcome {
    for listed in 0..limit {
        match solutions.next() {
            Some(Ok(solution)) => report.printer.listed(&solution)?,
            Some(Err(_)) => {
                let known = say::solutions(listed);
                return Err(Failure::Stopped(say::list_incomplete(known)));
            }
            None if listed > 0 => break,
            None => {
                report.printer.empty_list()?;
                if !report.is_batch && terminal::is_attended() {
                    terminal::say(say::no_solution());
                }
                break;
            }
        }
        report.gauges.solutions.store(listed + 1, Relaxed);
    }
    Ok(Status::Answered)
}
