//! Puzzles in MiniZinc or FlatZinc.

use super::input::{has_extension, origin, read_file};
use crate::minizinc::Compiler;
use crate::outcome::Failure;
use crate::watch::Gauges;
use crate::{options, terminal};
use clap::ArgMatches;
use loshu::{Error, Puzzle};
use loshu_flatzinc::Flat;
use loshu_messages::say;
use std::path::Path;
use std::sync::Arc;

pub fn is_model(path: &Path) -> bool {
    has_extension(path, &["mzn"])
}

pub fn is_foreign(path: &Path) -> bool {
    is_model(path) || has_extension(path, &["fzn", "json"])
}

pub fn puzzle(
    path: &Path,
    data: &[&Path],
    matches: &ArgMatches,
    gauges: &Arc<Gauges>,
) -> Result<Puzzle, Failure> {
    let command = options::text(matches, "command").unwrap_or_default();
    refuse_what_needs_our_language(command, matches)?;
    let constants = options::constants(matches)?;
    let encoding = options::text(matches, "encoding");
    let is_stored = options::is_given(matches, "shard") || options::is_given(matches, "checkpoint");
    let bears_repeats = matches!(command, "count" | "solve") && !is_stored;

    if !is_model(path) {
        if !constants.is_empty() {
            return Err(Failure::usage(say::flatzinc_has_no_constants(), say::give_model()));
        }
        let text = flatzinc_text(path, encoding, gauges)?;
        return Puzzle::from_compiled_minizinc(&text, None, bears_repeats)
            .map_err(Failure::within(&origin(path)));
    }

    let mut compiler = Compiler::new(path, data, &constants, encoding)?;
    let compiled = compiler.compile()?;
    // A count shows no cell, and its stored files know the cells as FlatZinc has them.
    let variables =
        if matches!(command, "count" | "estimate") { None } else { Some(compiler.output_variables()?) };
    let names = variables.as_deref().map(|variables| (&compiled.ozn[..], variables));
    let origin = terminal::word(say::flatzinc_of(origin(path)));
    Puzzle::from_compiled_minizinc(&compiled.flatzinc, names, bears_repeats).map_err(Failure::within(&origin))
}

fn refuse_what_needs_our_language(command: &str, matches: &ArgMatches) -> Result<(), Failure> {
    if !options::TAKE_MINIZINC.contains(&command) {
        let hint = say::commands_for_minizinc(options::TAKE_MINIZINC.join(", "));
        return Err(Failure::usage(say::command_not_for_minizinc(command), hint));
    }
    match ["givens", "show", "sweep"].into_iter().find(|name| options::is_given(matches, name)) {
        Some(option) => Err(Failure::usage(say::option_not_for_minizinc(option), say::say_it_in_model())),
        None => Ok(()),
    }
}

/// The program in a file of FlatZinc.
pub fn flatzinc(path: &Path, encoding: Option<&str>) -> Result<Flat, Failure> {
    let text = flatzinc_text(path, encoding, &Arc::default())?;
    Flat::read(&text).map_err(|error| Failure::within(&origin(path))(Error::from_flatzinc(error, &text)))
}

fn flatzinc_text(path: &Path, encoding: Option<&str>, gauges: &Arc<Gauges>) -> Result<String, Failure> {
    let bytes = read_file(path, loshu_flatzinc::MAX_BYTES, gauges)?;
    loshu::decode_foreign(&bytes, encoding, loshu_flatzinc::damage_in_program)
        .map_err(Failure::within(&origin(path)))
}
