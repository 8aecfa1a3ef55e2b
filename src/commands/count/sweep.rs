//! `loshu count --sweep n=1..12`, and with a second `--sweep` a table.

use super::terms::{self, Range};
use crate::job::Report;
use crate::outcome::{Failure, Outcome, Status};
use crate::watch::Gauges;
use crate::{options, output, source, terminal};
use clap::ArgMatches;
use loshu::{Count, Format, Fraction, Printer, Puzzle, PuzzleBuilder, Solver};
use loshu_messages::{Message, say};
use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, io};

/// A term is first tried on one thread, beside its neighbours. If it takes longer than this, it gets them all.
const SMALL_TERM: Duration = Duration::from_secs(1);

pub fn run(matches: &ArgMatches, solver: &mut Solver, puzzle: &Puzzle, report: &mut Report) -> Outcome {
    let sweep = Sweep::new(matches, puzzle, &report.gauges)?;
    let terms = (0..).zip(terms::in_order(&sweep.ranges, sweep.is_b_file));
    if solver.thread_count() == 1 || matches.contains_id("checkpoint") {
        for (place, values) in terms {
            let term = sweep.read(values).map_err(|unread| sweep.refuse(unread))?;
            sweep.print(place, &term, sweep.ask(&term, solver))?;
        }
        return Ok(Status::Answered);
    }

    let mut for_small_terms = solver.clone().timeout(SMALL_TERM);
    let outcome = for_small_terms.batch(
        terms,
        |solver, (place, values)| {
            let term = sweep.read(values)?;
            let answer = sweep.ask(&term, solver);
            Ok((place, term, answer))
        },
        |tried| {
            let (place, term, mut answer) = tried.map_err(|unread| sweep.refuse(unread))?;
            // The other threads wait for their turn to deliver, so their cores are free.
            if matches!(answer, Err(Failure::Stopped(_))) && !sweep.gauges.should_stop() {
                answer = sweep.ask(&term, solver);
            }
            sweep.print(place, &term, answer)
        },
    );
    report.stats += for_small_terms.stats();
    outcome.map(|()| Status::Answered)
}

struct Sweep<'a> {
    matches: &'a ArgMatches,
    puzzle: &'a Puzzle,
    gauges: &'a Gauges,
    /// One or two, the outer first.
    ranges: Vec<Range>,
    /// It has the constants of `--set`.
    builder: PuzzleBuilder,
    format: Format,
    /// A table is printed as one sequence, by its antidiagonals.
    is_b_file: bool,
}

/// The puzzle for one value of each constant.
struct Term {
    values: Vec<i64>,
    puzzle: Puzzle,
}

/// Values for which the text is no puzzle.
struct Unread {
    values: Vec<i64>,
    error: loshu::Error,
}

enum Answer {
    Count(Count),
    /// What `--distinct`, `--sum` or `--mod` asks for.
    Total(Fraction),
}

impl<'a> Sweep<'a> {
    fn new(matches: &'a ArgMatches, puzzle: &'a Puzzle, gauges: &'a Gauges) -> Result<Self, Failure> {
        let ranges: Vec<Range> = matches.get_many("sweep").into_iter().flatten().cloned().collect();
        let constants = options::constants(matches)?;
        for Range { name, .. } in &ranges {
            if constants.iter().any(|constant| constant.is_named(name)) {
                return Err(Failure::usage(say::set_and_sweep(name), say::leave_out_set()));
            }
        }
        let format = matches.get_one("format").copied().unwrap_or_default();
        let is_b_file = matches.get_flag("antidiagonals");
        terms::check(&ranges, is_b_file)?;
        if is_b_file && matches!(format, Format::Json | Format::Csv) {
            return Err(Failure::usage(say::b_file_has_one_format(), say::leave_out_format()));
        }
        Ok(Self {
            matches,
            puzzle,
            gauges,
            ranges,
            builder: options::builder(&constants, matches),
            format,
            is_b_file,
        })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.ranges.iter().map(|range| range.name.as_str())
    }

    fn read(&self, values: Vec<i64>) -> Result<Term, Unread> {
        let mut builder = self.builder.clone();
        for (name, value) in self.names().zip(&values) {
            builder = builder.set(name, value);
        }
        match builder.reparse(self.puzzle) {
            Ok(puzzle) => Ok(Term { values, puzzle }),
            Err(error) => Err(Unread { values, error }),
        }
    }

    fn refuse(&self, Unread { values, error }: Unread) -> Failure {
        if self.names().all(|name| self.puzzle.parameters().any(|(known, _)| known == name)) {
            terminal::note(say::sweep_cannot_go_on(self.place(&values)));
        }
        let path = self.matches.get_one::<PathBuf>("puzzle");
        Failure::within(&path.map_or("-e".to_owned(), |path| source::origin(path)))(error)
    }

    /// Such as `n = 3, k = 1`.
    fn place(&self, values: &[i64]) -> Message {
        let settings: Vec<_> =
            self.names().zip(values).map(|(name, value)| format!("{name} = {value}")).collect();
        say::verbatim(settings.join(", "))
    }

    fn ask(&self, term: &Term, solver: &mut Solver) -> Result<Answer, Failure> {
        let Self { matches, gauges, .. } = *self;
        gauges.set_share(0.0);
        if gauges.should_stop() {
            return Err(Failure::Stopped(say::count_not_known()));
        }
        let checkpoint = matches.get_one::<PathBuf>("checkpoint");
        let checkpoint = checkpoint.map(|path| path.with_added_extension(term.joined(".")));
        let count = |solver: &mut Solver| {
            super::finished_count(matches, solver, &term.puzzle, checkpoint.as_deref(), gauges)
        };
        match super::total::ask(matches, solver, &term.puzzle, count)? {
            Some(total) => Ok(Answer::Total(total)),
            None => count(solver).map(Answer::Count),
        }
    }

    /// `place` counts the terms from 0.
    fn print(&self, place: i128, term: &Term, answer: Result<Answer, Failure>) -> Result<(), Failure> {
        let answer = answer.map_err(|failure| match failure {
            Failure::Stopped(known) => Failure::Stopped(say::at_sweep_value(self.place(&term.values), known)),
            other => other,
        })?;
        let line = match self.format {
            _ if self.is_b_file => format!("{} {answer}\n", i128::from(self.ranges[0].first) + place),
            Format::Json => self.json_line(term, &answer)?,
            Format::Csv if place == 0 => {
                let names: Vec<_> = self.names().collect();
                format!("{},count\n{},{answer}\n", names.join(","), term.joined(","))
            }
            Format::Csv => format!("{},{answer}\n", term.joined(",")),
            _ => format!("{} {answer}\n", term.joined(" ")),
        };
        output::print(line).map(drop)
    }

    /// The usual object of a count, with the constants before its other members.
    fn json_line(&self, term: &Term, answer: &Answer) -> io::Result<String> {
        let names: Vec<serde_json::Value> = self.names().map(Into::into).collect();
        let start = match (&names[..], &term.values[..]) {
            ([outer, inner], [first, second]) => {
                format!(r#"{{"constants":{{{outer}:{first},{inner}:{second}}},"#)
            }
            _ => format!(r#"{{"constant":{},"value":{},"#, names[0], term.values[0]),
        };
        let Answer::Count(count) = answer else {
            return Ok(format!("{start}\"count\":\"{answer}\",\"exact\":true}}\n"));
        };
        let mut printer = Printer::new(Vec::new(), &term.puzzle, Format::Json);
        printer.count(count)?;
        Ok(String::from_utf8_lossy(&printer.into_inner()).replacen('{', &start, 1))
    }
}

impl Term {
    fn joined(&self, separator: &str) -> String {
        self.values.iter().map(i64::to_string).collect::<Vec<_>>().join(separator)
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
