//! `loshu count --shard K/N`.

use super::checkpoint::{self, Task, Unfinished};
use crate::commands::merge::{read_stored, refusing};
use crate::outcome::{Failure, Outcome};
use crate::output::{self, Output};
use crate::usage::Advice;
use crate::watch::{Gauges, Watch};
use crate::{job, options, source};
use clap::ArgMatches;
use clap::parser::ValueSource;
use loshu::{Checkpoint, Error, Format, Puzzle, Solver, Split, Stopped};
use loshu_messages::{Message, say};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub number: u32,
    pub shards: u32,
}

impl Place {
    pub const WHOLE: Self = Self { number: 1, shards: 1 };

    pub fn name(self) -> Message {
        match self {
            Self::WHOLE => say::a_whole_count(),
            Self { number, shards } => say::shard_of(number, shards),
        }
    }
}

pub fn parse(text: &str) -> Result<Place, Advice> {
    let number = |text: &str| text.trim().parse::<u64>().ok();
    let numbers = text.split_once(['/', '／']).and_then(|(k, n)| number(k).zip(number(n)));
    match numbers.ok_or(say::shard_syntax())? {
        (_, shards) if !(1..=Split::MAX_SHARDS.into()).contains(&shards) => {
            Err(say::shard_count_range(Split::MAX_SHARDS).into())
        }
        (number, shards) if !(1..=shards).contains(&number) => Err(say::shard_number_range(shards).into()),
        (number, shards) => Ok(Place { number: number as u32, shards: shards as u32 }),
    }
}

pub fn run(matches: &ArgMatches, place: Place) -> Outcome {
    let is_given = |name: &str| matches.value_source(name) == Some(ValueSource::CommandLine);
    if is_given("format") && matches.get_one("format") != Some(&Format::Json) {
        return Err(Failure::usage(say::shard_is_json(), say::give_format_to_merge()));
    }
    if is_given("puzzle") || is_given("text") || !is_given("split") {
        return job::run(matches, |job| {
            job.each(|solver, puzzle, report| {
                super::refuse_batch(report, "--shard")?;
                count(matches, place, Some(puzzle), solver, &report.gauges)
            })
        });
    }
    if let Some(name) = ["set", "givens", "raw"].into_iter().find(|name| is_given(name)) {
        let cause = say::option_changes_split(name);
        return Err(Failure::usage(cause, say::leave_out_or_name_puzzle()));
    }
    let (start, watch) =
        (Instant::now(), Watch::start(matches.get_one("timeout").copied(), &Output::default())?);
    let progress = Arc::clone(&watch.gauges);
    let solver = watch.gauges.watching(options::solver(matches));
    let mut solver = solver.on_progress(move |share| progress.set_share(share));
    let outcome = count(matches, place, None, &mut solver, &watch.gauges);
    let outcome = watch.gauges.naming_memory(outcome, solver.stats());
    drop(watch);
    if matches.get_flag("stats") {
        job::print_stats(solver.stats(), start);
    }
    outcome
}

/// Without a `puzzle`, there is a `--split`.
fn count(
    matches: &ArgMatches,
    place: Place,
    puzzle: Option<&Puzzle>,
    solver: &mut Solver,
    gauges: &Arc<Gauges>,
) -> Outcome {
    if let Some(folder) = matches.get_one::<PathBuf>("exchange") {
        *solver = solver.clone().exchange(folder);
    }
    let raw = matches.get_flag("raw");
    let read = |path: &PathBuf| {
        let refused = refusing(say::cannot_take_split(source::origin(path)));
        let split = Split::from_json(read_stored(path, gauges)?).map_err(&refused)?;
        puzzle.map_or(Ok(()), |puzzle| split.verify(puzzle, raw)).map_err(&refused)?;
        if split.shards() != place.shards {
            let cause = say::split_of_other_size(source::origin(path), split.shards(), place.shards);
            return Err(Failure::usage(cause, say::write_shard_of(split.shards())));
        }
        Ok(split)
    };
    let recorded = matches.get_one("split").map(read).transpose()?;
    let puzzle = puzzle.or(recorded.as_ref().map(Split::puzzle)).expect("one of the two is given");
    let start = |solver: &Solver| {
        let split = recorded.clone().map_or_else(|| or_stop(solver.split(puzzle, place.shards)), Ok)?;
        Checkpoint::new(&split, place.number).map_err(Failure::within(""))
    };
    let path = matches.get_one::<PathBuf>("checkpoint");
    let counted = match path {
        Some(path) => checkpoint::resume(
            path,
            &Task { puzzle, raw, place, split: recorded.as_ref() },
            solver,
            gauges,
            start,
        )?,
        None => solver
            .resume(&start(solver)?)
            .map_err(Failure::within(""))?
            .map_err(|stopped| Unfinished { stopped, hint: None }),
    };
    let unfinished = |Unfinished { hint, .. }| {
        let hint = hint.unwrap_or_else(say::try_checkpoint);
        Failure::Stopped(say::shard_unfinished(place.number, place.shards, hint))
    };
    output::print(counted.map_err(unfinished)?.to_json() + "\n")
}

/// For the work that comes before any counting.
pub fn or_stop<T>(prepared: Result<Result<T, Stopped>, Error>) -> Result<T, Failure> {
    prepared.map_err(Failure::within(""))?.map_err(|_| Failure::Stopped(say::count_not_begun()))
}
