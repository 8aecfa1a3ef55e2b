//! `loshu merge`.

use crate::options::option;
use crate::outcome::{Failure, Outcome};
use crate::source::{self, Input};
use crate::watch::Gauges;
use crate::{output, terminal};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};
use loshu::{Error, Format, Merge, Printer, Split};
use loshu_messages::{Message, say};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const EXAMPLES: &str = "\
Examples:
  for k in 1 2 3 4; do loshu count magic --shard $k/4 > $k.json; done
  loshu merge 1.json 2.json 3.json 4.json";

pub fn define() -> Command {
    let files = Arg::new("files")
        .value_name("FILE")
        .num_args(1..)
        .required(true)
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::FilePath)
        .help("What `loshu count --shard` printed, one or more shards to a file; - for standard input");
    let formats =
        PossibleValuesParser::new(["figure", "line", "csv", "json"]).try_map(|name| name.parse::<Format>());
    Command::new("merge")
        .about("Add up all the shards of a count")
        .arg(files)
        .arg(option("format", "FORMAT", "How to print").value_parser(formats).default_value("figure"))
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Outcome {
    let mut merge = Merge::new();
    let gauges = Arc::default();
    for path in &source::wildcards::expand(matches.get_many("files").into_iter().flatten()) {
        let name = source::origin(path);
        let bytes = read_stored(path, &gauges)?;
        // A task that ran out of time leaves an empty file, and its shard is then named as missing.
        if bytes.trim_ascii().is_empty() {
            terminal::note(say::empty_file_skipped(name));
        } else {
            merge.add_json(&name, bytes).map_err(Failure::within(""))?;
        }
    }
    let count = merge.count().map_err(Failure::within(""))?;
    let puzzle = merge.split().expect("a count comes from a split").puzzle();
    let mut printer =
        Printer::new(Vec::new(), puzzle, matches.get_one("format").copied().unwrap_or_default());
    printer.count(&count)?;
    output::print(printer.into_inner())
}

/// One byte too many lets the library state its limit, and an endless file still ends.
pub fn read_stored(path: &Path, gauges: &Arc<Gauges>) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    Input::open(path, gauges)
        .and_then(|input| input.take(Split::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| source::unreadable(path, &error))?;
    Ok(bytes)
}

/// For `map_err`: says what could not be done, before why.
pub fn refusing(action: Message) -> impl Fn(Error) -> Failure {
    move |error| Failure::within("")(error.reworded(|cause| say::with_cause(&action, cause)))
}
