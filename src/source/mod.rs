//! Finding and reading the puzzle and the givens that the arguments name.

mod foreign;
mod givens;
mod input;
pub mod wildcards;

pub use foreign::flatzinc;
pub use givens::{Entry, GivensFile, givens_path};
pub use input::{Input, has_extension, origin, read_file, unreadable};

use crate::outcome::Failure;
use crate::watch::Gauges;
use crate::{options, remarks};
use clap::ArgMatches;
use loshu::{Example, Puzzle};
use loshu_messages::{Message, say};
use std::io::ErrorKind::{InvalidFilename, NotFound};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The argument in the place of PUZZLE, if `-e` has left it over.
pub fn spare_argument(matches: &ArgMatches) -> Option<&Path> {
    matches.get_one::<PathBuf>("puzzle").filter(|_| matches.contains_id("text")).map(PathBuf::as_path)
}

pub fn refuse_spare_argument(matches: &ArgMatches) -> Result<(), Failure> {
    let Some(spare) = spare_argument(matches) else { return Ok(()) };
    let has_kept_quote = options::text(matches, "text").is_some_and(|text| text.starts_with('\''));
    let hint = if has_kept_quote { say::use_double_quotes() } else { say::quote_text() };
    Err(Failure::usage(say::argument_beside_text(spare.display()), hint))
}

/// Reads the puzzle, and passes on what was assumed in reading it and what the command will ignore.
pub fn puzzle(matches: &ArgMatches, gauges: &Arc<Gauges>) -> Result<Puzzle, Failure> {
    let path = matches.get_one::<PathBuf>("puzzle").filter(|_| !matches.contains_id("text"));
    puzzle_at(path, matches, gauges)
}

/// The same for one of several puzzles. Without a path it is the text of `-e`.
pub fn puzzle_at(
    path: Option<&PathBuf>,
    matches: &ArgMatches,
    gauges: &Arc<Gauges>,
) -> Result<Puzzle, Failure> {
    let puzzle = read(path, matches, gauges)?;
    remarks::make(&puzzle, matches);
    Ok(puzzle)
}

fn read(path: Option<&PathBuf>, matches: &ArgMatches, gauges: &Arc<Gauges>) -> Result<Puzzle, Failure> {
    let data: Vec<&Path> = match matches.try_get_many::<PathBuf>("data") {
        Ok(Some(paths)) => paths.map(PathBuf::as_path).collect(),
        _ => Vec::new(),
    };
    if let Some(extra) = data.first()
        && !path.is_some_and(|path| foreign::is_model(path))
    {
        return Err(Failure::usage(say::extra_argument(extra.display()), say::only_models_take_data()));
    }
    if let Some(path) = path
        && foreign::is_foreign(path)
    {
        return foreign::puzzle(path, &data, matches, gauges);
    }

    let mut builder = options::builder(&options::constants(matches)?, matches);
    if let Some(label) = options::text(matches, "encoding") {
        builder = builder.encoding(label);
    }
    if let Some(lines) = matches.get_many::<String>("text") {
        let text = lines.cloned().collect::<Vec<_>>().join("\n");
        return builder.parse(&text).map_err(Failure::within("-e"));
    }
    let Some(path) = path else {
        return Err(Failure::usage(say::no_puzzle_named(), say::name_a_puzzle()));
    };
    let puzzle = match built_in(path)? {
        Some(example) => builder.parse(example.text()),
        None => builder.parse_bytes(&read_file(path, Puzzle::MAX_BYTES, gauges)?),
    };
    puzzle.map_err(Failure::within(&origin(path)))
}

/// The gallery's puzzle that an argument names; `None` if it names a file, which wins.
fn built_in(path: &Path) -> Result<Option<Example>, Failure> {
    if input::is_stdin(path) {
        return Ok(None);
    }
    match (path.metadata(), Example::named(&path.to_string_lossy())) {
        (Ok(found), _) if !found.is_dir() => Ok(None),
        (Ok(_), example) | (Err(_), example @ Some(_)) => Ok(example),
        // Windows allows no `*`, `?` or `<` in a name, and a puzzle's own text may well have them.
        (Err(error), None) if matches!(error.kind(), NotFound | InvalidFilename) => Err(missing(path)),
        (Err(error), None) => Err(unreadable(path, &error)),
    }
}

fn missing(path: &Path) -> Failure {
    let name = path.to_string_lossy();
    let with_extension = path.with_extension("loshu");
    let hint = if with_extension.is_file() {
        say::did_you_mean(with_extension.display())
    } else if name.contains([' ', '=', ';']) {
        say::put_e_before_text()
    } else {
        gallery_hint(&name)
    };
    Failure::usage(say::no_such_file_or_example(name), hint)
}

/// What to tell somebody who asked for a puzzle that is not in the gallery.
pub fn gallery_hint(name: &str) -> Message {
    let likeness = |example: &Example| strsim::jaro_winkler(&name.to_lowercase(), example.name());
    match Example::all().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(&nearest) > 0.85 => {
            say::sentences(say::did_you_mean(nearest.name()), say::see_examples())
        }
        _ => say::see_examples(),
    }
}
