//! `loshu read`.

use crate::outcome::{Failure, Outcome};
use crate::source::GivensFile;
use crate::{options, output, source};
use clap::{ArgMatches, Command, ValueHint, value_parser};
use loshu::{Format, Printer};
use loshu_messages::say;
use std::path::PathBuf;
use std::sync::Arc;

const EXAMPLES: &str = "\
Examples:
  loshu read pasted.txt > clean.loshu
  loshu read -e 'send + more == money'
  loshu read sudoku --givens mine.txt --format svg > puzzle.svg";

pub fn define() -> Command {
    let format =
        options::option("format", "FORMAT", "The plain language, or a picture of the unsolved puzzle");
    let givens = options::option("givens", "FILE", "Givens to draw in the picture; - for standard input");
    options::reading("read")
        .about("Print a puzzle as it was understood, in the plain language or as a picture")
        .arg(format.value_parser(["text", "svg"]).default_value("text"))
        .arg(
            givens
                .value_parser(value_parser!(PathBuf))
                .value_hint(ValueHint::FilePath)
                .help_heading("Puzzle"),
        )
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Outcome {
    source::refuse_spare_argument(matches)?;
    let givens = source::givens_path(matches)?;
    let draws = options::text(matches, "format") == Some("svg");
    if givens.is_some() && !draws {
        return Err(Failure::usage(say::givens_only_in_picture(), say::add_svg_format()));
    }
    let gauges = Arc::default();
    let puzzle = source::puzzle(matches, &gauges)?;
    if !draws {
        return output::print(format!("{}\n", puzzle.to_plain_text().trim_end()));
    }
    let Some(path) = givens else { return output::print(puzzle.to_svg()) };

    let mut printer = Printer::new(Vec::new(), &puzzle, Format::Svg);
    let mut entries = GivensFile::open(path, &puzzle, matches, &gauges)?.peekable();
    let mut is_batch = false;
    while let Some(entry) = entries.next() {
        is_batch |= entries.peek().is_some();
        if is_batch {
            printer.next_puzzle();
        }
        printer.puzzle(&entry?.puzzle)?;
    }
    output::print(printer.into_inner())
}
