//! `loshu export`.

use crate::outcome::{Failure, Outcome, Status};
use crate::{job, options, output, source, terminal};
use clap::{Arg, ArgMatches, Command};
use loshu::Verdict;
use loshu_messages::say;

const EXAMPLES: &str = "\
Examples:
  loshu export sudokupad hard-sudoku
  loshu export sudokupad sudoku --givens puzzles.txt --lang zh
  loshu generate sudoku --clues thermo | loshu export sudokupad -";

pub fn define() -> Command {
    let target = Arg::new("target")
        .value_name("TARGET")
        .value_parser(["sudokupad"])
        .required(true)
        .index(1)
        .help("Where it is to be played");
    options::searching("export")
        .about("Print a link that SudokuPad plays, with the rules in words and the solution")
        .arg(target)
        .mut_arg("puzzle", |puzzle| puzzle.index(2))
        .mut_arg("format", |format| format.hide(true).value_parser(only_default))
        .mut_arg("raw", |raw| raw.hide(true))
        .after_help(EXAMPLES)
}

/// A link has no formats.
fn only_default(name: &str) -> Result<loshu::Format, String> {
    let format = loshu::Format::default();
    if name == format.name() { Ok(format) } else { Err(say::link_has_no_format().text(terminal::language())) }
}

pub fn run(matches: &ArgMatches) -> Outcome {
    source::refuse_spare_argument(matches)?;
    let language = terminal::language();
    job::run(matches, |job| {
        // A player's grid is compared with one solution, not with a class.
        job.solver = job.solver.clone().raw(true);
        job.each(|solver, puzzle, _| {
            // This comes first, since a refusal needs no search.
            let mut link = puzzle.to_sudokupad(language).map_err(Failure::within(""))?;
            match solver
                .clone()
                .best(puzzle.objective().is_some())
                .check(puzzle)
                .map_err(|_| Failure::Stopped(say::answer_not_known()))?
            {
                Verdict::Unique(only) => link = only.to_sudokupad(language).map_err(Failure::within(""))?,
                Verdict::Several(..) => terminal::note(say::link_lacks_solution().text(language)),
                Verdict::None => {
                    terminal::say(say::no_solution());
                    return Ok(Status::Negative);
                }
            }
            output::print(format!("{link}\n"))
        })
    })
}
