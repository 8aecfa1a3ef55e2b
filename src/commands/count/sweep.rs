//! `loshu count --sweep n=1..12`.

use crate::outcome::{Failure, Outcome, Status};
use crate::usage::Advice;
use crate::watch::Gauges;
use crate::{options, output, source, terminal};
use clap::ArgMatches;
use loshu::{Count, Format, Fraction, Printer, Puzzle, Solver};
use loshu_messages::say;
use std::path::PathBuf;
use std::{fmt, io};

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
    if first > last {
        return Err(say::lesser_first().into());
    }
    Ok(Range { name: name.trim().to_owned(), first, last })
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
        let varied = match builder.clone().set(name, value).reparse(puzzle) {
            Ok(varied) => varied,
            Err(error) => {
                if puzzle.parameters().any(|(known, _)| known == name) {
                    terminal::note(say::sweep_cannot_go_on(name, value));
                }
                return Err(Failure::within(&origin)(error));
            }
        };
        let term = Term { name, value, puzzle: varied };
        let answer = term.ask(matches, solver, gauges).map_err(|failure| match failure {
            Failure::Stopped(known) => Failure::Stopped(say::at_sweep_value(name, value, known)),
            other => other,
        })?;
        output::print(match format {
            Format::Json => term.json_line(&answer)?,
            Format::Csv if value == range.first => format!("{name},count\n{value},{answer}\n"),
            Format::Csv => format!("{value},{answer}\n"),
            _ => format!("{value} {answer}\n"),
        })?;
    }
    Ok(Status::Answered)
}

/// The puzzle for one value of the constant.
struct Term<'a> {
    name: &'a str,
    value: i64,
    puzzle: Puzzle,
}

enum Answer {
    Count(Count),
    /// What `--distinct`, `--sum` or `--mod` asks for.
    Total(Fraction),
}

impl Term<'_> {
    fn ask(&self, matches: &ArgMatches, solver: &mut Solver, gauges: &Gauges) -> Result<Answer, Failure> {
        gauges.set_share(0.0);
        if gauges.should_stop() {
            return Err(Failure::Stopped(say::count_not_known()));
        }
        let checkpoint = matches
            .get_one::<PathBuf>("checkpoint")
            .map(|path| path.with_added_extension(self.value.to_string()));
        let count = |solver: &mut Solver| {
            super::finished_count(matches, solver, &self.puzzle, checkpoint.as_deref(), gauges)
        };
        match super::total::ask(matches, solver, &self.puzzle, count)? {
            Some(total) => Ok(Answer::Total(total)),
            None => count(solver).map(Answer::Count),
        }
    }

    fn json_line(&self, answer: &Answer) -> io::Result<String> {
        let Self { name, value, puzzle } = self;
        let Answer::Count(count) = answer else {
            let json = serde_json::json!({ "constant": name, "value": value, "count": answer.to_string(), "exact": true });
            return Ok(format!("{json}\n"));
        };
        // The usual object of a count, with the constant before its other members.
        let mut printer = Printer::new(Vec::new(), puzzle, Format::Json);
        printer.count(count)?;
        let start = format!(r#"{{"constant":{},"value":{value},"#, serde_json::Value::from(*name));
        Ok(String::from_utf8_lossy(&printer.into_inner()).replacen('{', &start, 1))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Total(total) => total.fmt(f),
        }
    }
}
