//! `loshu sheet`.

use crate::outcome::{Failure, Outcome, Status};
use crate::output::{self, Output};
use crate::source::GivensFile;
use crate::watch::{Gauges, Watch};
use crate::{options, source, terminal};
use clap::{ArgMatches, Command, value_parser};
use loshu::{Puzzle, SheetError, Worksheet};
use loshu_messages::say;
use std::sync::Arc;

const EXAMPLES: &str = "\
Examples:
  loshu sheet monday.loshu tuesday.loshu hard-sudoku > week.html
  loshu sheet sudoku --givens mine.txt --per-page 4 --title 'Class 4B' --name-line > class.html";

pub fn define() -> Command {
    let per_page = options::option("per-page", "N", "Puzzles on each page; fewer if they could not be read");
    options::searching("sheet")
        .about("Print puzzles that each have one solution as a worksheet with an answer key, in HTML")
        .arg(per_page.value_parser(value_parser!(u16).range(1..)))
        .arg(options::title())
        .arg(options::name_line())
        .mut_arg("puzzle", |puzzle| {
            puzzle.num_args(1..).help("Files, - for standard input, or names from `loshu examples`")
        })
        .mut_arg("format", |format| format.value_parser(["html"]).default_value("html").hide(true))
        .mut_arg("raw", |raw| raw.hide(true))
        .mut_arg("stats", |stats| stats.hide(true))
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Outcome {
    source::refuse_spare_argument(matches)?;
    let watch = Watch::start(matches.get_one("timeout").copied(), &Output::default())?;
    let solver = watch.gauges.watching(options::solver(matches));
    let mut sheet = Worksheet::new(terminal::language())
        .name_line(matches.get_flag("name-line"))
        .per_page(matches.get_one::<u16>("per-page").map_or(0, |&most| most.into()));
    if let Some(title) = options::text(matches, "title") {
        sheet = sheet.title(title);
    }

    let mut status = Status::Answered;
    for (number, Entry { puzzle, origin }) in (1_u64..).zip(entries(matches, &watch.gauges)?) {
        let Err(error) = sheet.add_puzzle(&solver, &puzzle, None) else { continue };
        let cause = error.cause(say::sheet_puzzle_numbered(number, origin));
        if error == SheetError::Stopped {
            return Err(Failure::Stopped(cause));
        }
        terminal::say(cause);
        status = Status::Negative;
    }
    drop(watch);
    if status == Status::Negative {
        terminal::note(say::explain_before_sheet());
        return Ok(status);
    }
    output::print(sheet.to_html())
}

struct Entry {
    puzzle: Puzzle,
    /// Where it was read.
    origin: String,
}

fn entries(matches: &ArgMatches, gauges: &Arc<Gauges>) -> Result<Vec<Entry>, Failure> {
    let paths = source::wildcards::expand(matches.get_many("puzzle").into_iter().flatten());
    let mut entries = Vec::new();
    if let Some(givens) = source::givens_path(matches)? {
        if paths.len() > 1 {
            return Err(Failure::usage(say::givens_for_one_puzzle(), say::put_givens_in_puzzles()));
        }
        let rules = gauges.reading_puzzle(|| source::puzzle_at(paths.first(), matches, gauges))?;
        for entry in GivensFile::open(givens, &rules, matches, gauges)? {
            let source::Entry { puzzle, line, .. } = entry?;
            entries.push(Entry { puzzle, origin: format!("{}:{line}", source::origin(givens)) });
        }
        return Ok(entries);
    }
    if paths.is_empty() {
        let puzzle = gauges.reading_puzzle(|| source::puzzle(matches, gauges))?;
        entries.push(Entry { puzzle, origin: "-e".into() });
    }
    for path in &paths {
        let puzzle = gauges.reading_puzzle(|| source::puzzle_at(Some(path), matches, gauges))?;
        entries.push(Entry { puzzle, origin: source::origin(path) });
    }
    Ok(entries)
}
