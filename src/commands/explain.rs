//! `loshu explain`.

use crate::outcome::{Failure, Outcome, Status};
use crate::output::Output;
use crate::{job, options, source, terminal};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgMatches, Command};
use loshu::{Format, Solver, Verdict};
use loshu_messages::say;
use std::io::Write;

const EXAMPLES: &str = "\
Examples:
  loshu explain nine-palaces
  loshu explain -e 'SEND + MORE = MONEY' --lang zh
  loshu explain sudoku --givens mine.txt --hint";

pub fn define() -> Command {
    let formats = PossibleValuesParser::new(["figure", "json"]).try_map(|name| name.parse::<Format>());
    options::searching("explain")
        .about("Solve in steps that a person can follow, or show why there is no single solution")
        .arg(options::flag("hint", "Only the next step, up to the first cell that it fills"))
        .mut_arg("format", |format| format.value_parser(formats))
        .mut_arg("raw", |raw| raw.hide(true))
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Outcome {
    source::refuse_spare_argument(matches)?;
    let language = terminal::language();
    let is_hint = matches.get_flag("hint");
    let is_json = matches.get_one("format") == Some(&Format::Json);
    let ask = if is_hint { Solver::hint } else { Solver::explain };
    let mut output = Output::default();
    job::run(matches, |job| {
        let mut gap = "";
        job.each(|solver, puzzle, _| {
            let explanation =
                ask(solver, puzzle, language).map_err(|_| Failure::Stopped(say::explanation_unfinished()))?;
            if is_json {
                writeln!(output, "{}", explanation.to_json())?;
            } else {
                writeln!(output, "{gap}{explanation}")?;
                gap = "\n";
            }
            output.flush()?;
            let fills_a_cell = explanation.steps().iter().any(|step| !step.placed().is_empty());
            if is_hint && !is_json && fills_a_cell && matches!(explanation.verdict(), Verdict::Several(..)) {
                terminal::note(say::hint_of_several());
            }
            Ok(Status::Answered)
        })
    })
}
