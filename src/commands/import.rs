//! `loshu import`.

use crate::outcome::{Failure, Outcome};
use crate::{options, output, source, terminal};
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, Command};
use loshu::Puzzle;
use std::path::Path;
use std::sync::Arc;

const EXAMPLES: &str = "\
Examples:
  loshu import keen '4:aa_a__a__a_a__a_a,s1a5d2a7s2d2m6m4' > keen.loshu
  sgt-towers --generate 1 5de | loshu import towers - | loshu explain -
  loshu import f-puzzles - < puzzle.json";

pub fn define() -> Command {
    let source = Arg::new("source")
        .value_name("SOURCE")
        .value_parser(PossibleValuesParser::new(Puzzle::import_sources()))
        .required(true)
        .help("Where it is from");
    let text =
        Arg::new("text").value_name("TEXT").required(true).help("The ID, link or JSON; - for standard input");
    Command::new("import")
        .about("Print the puzzle of a game ID of Simon Tatham's, or of an f-puzzles link")
        .args([source, text, options::encoding()])
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Outcome {
    let source = options::text(matches, "source").expect("it is required");
    let text = match options::text(matches, "text").expect("it is required") {
        "-" => standard_input(options::text(matches, "encoding"))?,
        text => text.to_owned(),
    };
    let puzzle = Puzzle::import(source, &text).map_err(Failure::within(""))?;
    for note in puzzle.coded_notes() {
        terminal::note(note.text(terminal::language()));
    }
    output::print(puzzle.to_plain_text())
}

fn standard_input(encoding: Option<&str>) -> Result<String, Failure> {
    let path = Path::new("-");
    let bytes = source::read_file(path, Puzzle::MAX_BYTES, &Arc::default())?;
    // These formats have no comments.
    let find_damage = |text: &str| text.find(char::REPLACEMENT_CHARACTER);
    loshu::decode_foreign(&bytes, encoding, find_damage).map_err(Failure::within(&source::origin(path)))
}
