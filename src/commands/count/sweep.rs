//! `loshu count --sweep n=1..12`.

use crate::outcome::{Failure, Outcome, Status};
use crate::usage::Advice;
use crate::watch::Gauges;
use crate::{options, output, source, terminal};
use clap::ArgMatches;
use loshu::{Count, Format, Printer, Puzzle, Solver};
use loshu_messages::{Message, say};
use std::io;
use std::path::PathBuf;

#[derive(Clone)]
pub struct Range {
    name: String,
    first: i64,
    last: i64,
}

pub fn parse(text: &str) -> Result<Range, Advice> {
    let example = || Advice::from(say::sweep_syntax());
    let (name, range) =
        text.split_once(['=', '＝']).filter(|(name, _)| !name.trim().is_empty()).ok_or_else(example)?;
    let (first, last) = range.split_once("..").unwrap_or((range, range));
    let first = first.trim().parse().map_err(|_| example())?;
    let last = if last.trim().is_empty() { i64::MAX } else { last.trim().parse().map_err(|_| example())? };
    (first <= last)
        .then(|| Range { name: name.trim().to_owned(), first, last })
        .ok_or_else(|| Advice::from(say::lesser_first()))
}

pub fn run(
    matches: &ArgMatches,
    range: &Range,
    solver: &mut Solver,
    puzzle: &Puzzle,
    gauges: &Gauges,
) -> Outcome {
    let name = &range.name;
    let constants = options::constants(matches)?;
    if constants.iter().any(|constant| constant.is_named(name)) {
        return Err(Failure::usage(say::set_and_sweep(name), say::leave_out_set()));
    }
    let builder = options::builder(&constants);
    let origin = matches.get_one::<PathBuf>("puzzle").map_or("-e".to_owned(), |path| source::origin(path));
    let format = matches.get_one("format").copied().unwrap_or_default();
    for value in range.first..=range.last {
        let puzzle = builder.clone().set(name, value).reparse(puzzle).map_err(|error| {
            if puzzle.parameters().any(|(known, _)| known == name) {
                terminal::note(say::sweep_cannot_go_on(name, value));
            }
            Failure::within(&origin)(error)
        })?;
        let checkpoint =
            matches.get_one::<PathBuf>("checkpoint").map(|path| path.with_added_extension(value.to_string()));
        let stopped = |known: Message| Failure::Stopped(say::at_sweep_value(name, value, known));
        gauges.set_share(0.0);
        if gauges.should_stop() {
            return Err(stopped(say::count_not_known()));
        }
        let whole = |solver: &mut Solver| {
            super::finished_count(matches, solver, &puzzle, checkpoint.as_deref(), gauges)
        };
        let here = |failure| if let Failure::Stopped(known) = failure { stopped(known) } else { failure };
        let (count, json) = match super::total::ask(matches, solver, &puzzle, whole).map_err(here)? {
            Some(total) => {
                let json = serde_json::json!({ "constant": name, "value": value, "count": total.to_string(), "exact": true });
                (total.to_string(), format!("{json}\n"))
            }
            None => {
                let count = whole(solver).map_err(here)?;
                (count.to_string(), json_line(name, value, &puzzle, &count)?)
            }
        };
        output::print(match format {
            Format::Json => json,
            Format::Csv if value == range.first => format!("{name},count\n{value},{count}\n"),
            Format::Csv => format!("{value},{count}\n"),
            _ => format!("{value} {count}\n"),
        })?;
    }
    Ok(Status::Answered)
}

/// The usual object of a count, with the constant before its other members.
fn json_line(name: &str, value: i64, puzzle: &Puzzle, count: &Count) -> io::Result<String> {
    let mut printer = Printer::new(Vec::new(), puzzle, Format::Json);
    printer.count(count)?;
    let start = format!(r#"{{"constant":{},"value":{value},"#, serde_json::Value::from(name));
    Ok(String::from_utf8_lossy(&printer.into_inner()).replacen('{', &start, 1))
}
