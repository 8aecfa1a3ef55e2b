//! `loshu count`: in one piece, or as a `shard`, with a `checkpoint`, or for each value of a `sweep`.

mod checkpoint;
mod held_file;
mod shard;
mod sweep;
mod tables_file;
mod terms;
mod total;

use crate::job::{self, Report};
use crate::options::{self, option};
use crate::outcome::{Failure, Outcome, Status};
use crate::source;
use crate::watch::Gauges;
use checkpoint::Unfinished;
use clap::{ArgAction, ArgMatches, Command, ValueHint, value_parser};
use loshu::{Count, Merge, Puzzle, Solver};
use loshu_messages::{Message, say};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  loshu count magic --set n=3
  loshu count -e 'triangle 4; same(sums(lines)); up to rotation, reflection'
  loshu count -e 'free a, b in 2..100' --distinct 'a^b'
  loshu count queens --sweep n=1..12
  loshu count magic --set n=5 --checkpoint magic5.json
  loshu count magic --set n=5 --shard 3/64 > 3.json";

pub fn define() -> Command {
    let file = |name, help| {
        option(name, "FILE", help).value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath)
    };
    let long_counts = [
        file("checkpoint", "Save finished work in this file, and resume from it"),
        option("shard", "K/N", "Count part K of N, and print it as JSON for `loshu merge`")
            .value_parser(shard::parse),
        file("split", "Take the puzzle and its split from another shard's file").requires("shard"),
        option("exchange", "FOLDER", "Share a sweep with the other shards through this folder")
            .value_parser(value_parser!(PathBuf))
            .value_hint(ValueHint::DirPath)
            .requires("shard"),
        option(
            "sweep",
            "NAME=FIRST..LAST",
            "Print a line `value count` for each value of a constant; twice, a table",
        )
        .value_parser(terms::parse)
        .action(ArgAction::Append)
        .conflicts_with("shard"),
        options::flag("antidiagonals", "Print the table of two sweeps as an OEIS b-file").requires("sweep"),
    ];
    options::searching("count")
        .about("Count the solutions, or the classes under `up to`")
        .args(total::arguments())
        .args(long_counts.map(|it| it.help_heading("Long counts")))
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Outcome {
    source::refuse_spare_argument(matches)?;
    if matches.get_flag("best") && (matches.contains_id("shard") || matches.contains_id("checkpoint")) {
        return Err(Failure::usage(say::best_is_not_stored(), say::state_the_best_value()));
    }
    if let Some(&place) = matches.get_one("shard") {
        return shard::run(matches, place);
    }
    job::run_with_parting_answer(matches, parting_answer(matches), |job| {
        job.each(|solver, puzzle, report| answer(matches, solver, puzzle, report))
    })
}

fn answer(matches: &ArgMatches, solver: &mut Solver, puzzle: &Puzzle, report: &mut Report) -> Outcome {
    if matches.contains_id("sweep") {
        refuse_batch(report, "--sweep")?;
        return sweep::run(matches, solver, puzzle, report);
    }
    let checkpoint = matches.get_one::<PathBuf>("checkpoint").map(PathBuf::as_path);
    if checkpoint.is_some() {
        refuse_batch(report, "--checkpoint")?;
    }

    let whole = |solver: &mut Solver| finished_count(matches, solver, puzzle, checkpoint, &report.gauges);
    if let Some(total) = total::ask(matches, solver, puzzle, whole)? {
        report.printer.total(&total)?;
        return Ok(Status::Answered);
    }
    match count(matches, solver, puzzle, checkpoint, &report.gauges)? {
        Ok(count) => {
            report.printer.count(&count)?;
            Ok(Status::Answered)
        }
        Err(unfinished) => {
            report.printer.stopped_count(&unfinished.stopped)?;
            Err(Failure::Stopped(what_is_known(&unfinished)))
        }
    }
}

/// What a stopped count prints before it has met any solution. Only a plain count in JSON prints anything.
fn parting_answer(matches: &ArgMatches) -> Option<&'static str> {
    let is_plain = !["sweep", "distinct", "sum", "mod"].into_iter().any(|name| matches.contains_id(name));
    let is_json = matches.get_one("format") == Some(&loshu::Format::Json);
    if is_plain && is_json { Some("{\"at_least\":\"0\",\"exact\":false}\n") } else { None }
}

fn count(
    matches: &ArgMatches,
    solver: &mut Solver,
    puzzle: &Puzzle,
    checkpoint: Option<&Path>,
    gauges: &Gauges,
) -> Result<Result<Count, Unfinished>, Failure> {
    let Some(path) = checkpoint else {
        return Ok(solver.count(puzzle).map_err(|stopped| Unfinished { stopped, hint: None }));
    };
    let task =
        checkpoint::Task { puzzle, raw: matches.get_flag("raw"), place: shard::Place::WHOLE, split: None };
    let mut merge = Merge::new();
    match checkpoint::resume(path, &task, solver, gauges, |solver| shard::or_stop(solver.checkpoint(puzzle)))?
    {
        Ok(shard) => merge.add("", &shard).and_then(|()| merge.count()).map(Ok).map_err(Failure::within("")),
        Err(stopped) => Ok(Err(stopped)),
    }
}

fn finished_count(
    matches: &ArgMatches,
    solver: &mut Solver,
    puzzle: &Puzzle,
    checkpoint: Option<&Path>,
    gauges: &Gauges,
) -> Result<Count, Failure> {
    count(matches, solver, puzzle, checkpoint, gauges)?
        .map_err(|partial| Failure::Stopped(what_is_known(&partial)))
}

fn what_is_known(Unfinished { stopped, hint }: &Unfinished) -> Message {
    let so_far = stopped.so_far();
    let known = match so_far.classes() {
        Some(classes) => say::classes(classes),
        None => say::solutions(so_far),
    };
    say::at_least_with_hint(known, hint.clone().unwrap_or_else(say::try_estimate))
}

fn refuse_batch(report: &Report, option: &str) -> Result<(), Failure> {
    if !report.is_batch {
        return Ok(());
    }
    let cause = say::option_for_one_puzzle(option);
    Err(Failure::usage(cause, say::one_puzzle_a_file()))
}
