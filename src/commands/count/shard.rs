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
use loshu::{Checkpoint, Error, Format, Puzzle, Shard, Solver, Split, Stopped};
use loshu_messages::{Message, say};
use std::path::{Path, PathBuf};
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
    let whole = |text: &str| text.trim().parse::<u64>().map_err(|_| say::shard_syntax());
    let (number, shards) = text.split_once(['/', '／']).ok_or(say::shard_syntax())?;
    let number = whole(number)?;
    let shards = whole(shards)?;
    if !(1..=Split::MAX_SHARDS.into()).contains(&shards) {
        return Err(say::shard_count_range(Split::MAX_SHARDS).into());
    }
    if !(1..=shards).contains(&number) {
        return Err(say::shard_number_range(shards).into());
    }
    Ok(Place { number: number as u32, shards: shards as u32 })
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
    run_from_split(matches, place)
}

/// With no puzzle to read there is no job, so this watches the count itself.
fn run_from_split(matches: &ArgMatches, place: Place) -> Outcome {
    let start = Instant::now();
    let watch = Watch::start(matches.get_one("timeout").copied(), &Output::default())?;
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
    let recorded = match matches.get_one::<PathBuf>("split") {
        Some(path) => Some(read_split(path, place, puzzle, raw, gauges)?),
        None => None,
    };
    let puzzle = puzzle.or_else(|| recorded.as_ref().map(Split::puzzle)).expect("one of the two is given");
    let start = |solver: &Solver| {
        let split = match &recorded {
            Some(split) => split.clone(),
            None => or_stop(solver.split(puzzle, place.shards))?,
        };
        Checkpoint::new(&split, place.number).map_err(Failure::within(""))
    };

    let counted = match matches.get_one::<PathBuf>("checkpoint") {
        Some(path) => {
            let task = Task { puzzle, raw, place, split: recorded.as_ref() };
            checkpoint::resume(path, &task, solver, gauges, start)?
        }
        None => count_unsaved(&start(solver)?, solver)?,
    };
    match counted {
        Ok(shard) => output::print(shard.to_json() + "\n"),
        Err(Unfinished { hint, .. }) => {
            let hint = hint.unwrap_or_else(say::try_checkpoint);
            Err(Failure::Stopped(say::shard_unfinished(place.number, place.shards, hint)))
        }
    }
}

/// The split in the file that `--split` names. It must be of the `puzzle`, if one is given too.
fn read_split(
    path: &Path,
    place: Place,
    puzzle: Option<&Puzzle>,
    raw: bool,
    gauges: &Arc<Gauges>,
) -> Result<Split, Failure> {
    let refused = refusing(say::cannot_take_split(source::origin(path)));
    let split = Split::from_json(read_stored(path, gauges)?).map_err(&refused)?;
    if let Some(puzzle) = puzzle {
        split.verify(puzzle, raw).map_err(&refused)?;
    }
    if split.shards() != place.shards {
        let cause = say::split_of_other_size(source::origin(path), split.shards(), place.shards);
        return Err(Failure::usage(cause, say::write_shard_of(split.shards())));
    }
    Ok(split)
}

fn count_unsaved(checkpoint: &Checkpoint, solver: &mut Solver) -> Result<Result<Shard, Unfinished>, Failure> {
    let counted = solver.resume(checkpoint).map_err(Failure::within(""))?;
    let hint = checkpoint.has_used_exchange().then(say::work_is_in_exchange);
    Ok(counted.map_err(|stopped| Unfinished { stopped, hint }))
}

/// For the work that comes before any counting.
pub fn or_stop<T>(prepared: Result<Result<T, Stopped>, Error>) -> Result<T, Failure> {
    prepared.map_err(Failure::within(""))?.map_err(|_| Failure::Stopped(say::count_not_begun()))
}
