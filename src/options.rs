//! The options that several commands share, and what they mean to the library.

use crate::outcome::Failure;
use crate::terminal;
use crate::usage::{self, Advice};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use loshu::{Format, Method, Puzzle, PuzzleBuilder, Solver, Technique};
use loshu_messages::say;
use std::path::PathBuf;
use std::time::Duration;

pub const MOST_THREADS: i64 = 1024;

/// The commands whose puzzle may be MiniZinc or FlatZinc.
pub const TAKE_MINIZINC: [&str; 6] = ["count", "estimate", "solve", "list", "check", "sample"];

/// The commands that have `--best`.
pub const TAKE_BEST: [&str; 5] = ["count", "list", "check", "values", "sample"];

/// An option `--name VALUE`.
pub fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help).allow_negative_numbers(true)
}

/// An option `--name`. Unlike one with a value it may be repeated, since that drops nothing.
pub fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).overrides_with(name).help(help)
}

pub fn encoding() -> Arg {
    option("encoding", "NAME", "The files' encoding, such as gbk [default: utf-8]")
}

/// A command that reads a puzzle.
pub fn reading(name: &'static str) -> Command {
    let puzzle = Arg::new("puzzle")
        .value_name("PUZZLE")
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::FilePath)
        .help("A file, - for standard input, or a name from `loshu examples`");
    let text = Arg::new("text")
        .short('e')
        .value_name("TEXT")
        .action(ArgAction::Append)
        .allow_hyphen_values(true)
        .help("The puzzle itself, in place of PUZZLE; each -e adds a line");
    let set = option("set", "NAME=VALUE", "Replace a constant of the puzzle; repeat it for others")
        .action(ArgAction::Append)
        .value_parser(assignment);
    let data = Arg::new("data")
        .value_name("DATA")
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::FilePath)
        .action(ArgAction::Append)
        .help("Files of data, if PUZZLE is a MiniZinc model");
    // The arguments do not know their own command, and what a FlatZinc program must satisfy depends on it.
    let command = Arg::new("command").long("command").hide(true).default_value(name).value_parser([name]);

    let mut reading = Command::new(name).args([puzzle, command]);
    if TAKE_MINIZINC.contains(&name) {
        reading = reading.arg(data);
    }
    reading.args([text, set, encoding()].map(|option| option.help_heading("Puzzle")))
}

/// A command that reads a puzzle and searches it.
pub fn searching(name: &'static str) -> Command {
    let formats =
        PossibleValuesParser::new(Format::all().map(Format::name)).try_map(|name| name.parse::<Format>());
    let methods = PossibleValuesParser::new(["auto"].into_iter().chain(Method::all().map(Method::name)));
    let techniques = PossibleValuesParser::new(Technique::all().map(Technique::name).chain(["all"]));
    let mut puzzle = vec![
        option("givens", "FILE", "Givens for one puzzle or many; - for standard input")
            .value_parser(value_parser!(PathBuf))
            .value_hint(ValueHint::FilePath),
        flag("raw", "Ignore `up to`: go by single solutions, not classes"),
    ];
    if TAKE_BEST.contains(&name) {
        puzzle.push(flag("best", "Only the solutions that are best by `maximize` or `minimize`"));
    }
    let search = [
        option("threads", "N", "How many threads to use [default: all cores]")
            .value_parser(value_parser!(u16).range(1..=MOST_THREADS)),
        option("timeout", "SECONDS", "Stop after this long and say what is known").value_parser(seconds),
        option("memory", "SIZE", "The bound on tables, such as 500MB [default: 2GB]").value_parser(bytes),
        option("seed", "N", "The seed of random choices [default: 0]").value_parser(value_parser!(u64)),
        flag("stats", "Report the method, symmetries, nodes and time"),
        option("method", "NAME", "Use this method wherever it applies").value_parser(methods),
        option("without", "NAMES", "Turn off these optimisations")
            .value_parser(techniques)
            .value_delimiter(',')
            .action(ArgAction::Append),
    ];
    reading(name)
        .arg(option("format", "FORMAT", "How to print").value_parser(formats).default_value("figure"))
        .args(puzzle.into_iter().map(|it| it.help_heading("Puzzle")))
        .args(search.map(|it| it.help_heading("Search")))
}

pub fn title() -> Arg {
    option("title", "TEXT", "A worksheet's heading [default: the puzzles' own]")
}

pub fn name_line() -> Arg {
    flag("name-line", "Start a worksheet with a line for a name and a date")
}

pub fn show() -> Arg {
    option("show", "EXPR", "Print this value in place of the solution").allow_hyphen_values(true)
}

pub fn language() -> Arg {
    let known = |tag: &str| loshu::Language::from_tag(tag).ok_or(Advice::from(say::language_syntax()));
    option("lang", "LANGUAGE", "The language of messages and explanations: en or zh")
        .value_parser(known)
        .default_value("en")
        .global(true)
}

/// The value of an option that only some commands have.
pub fn text<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a str> {
    matches.try_get_one::<String>(name).ok().flatten().map(String::as_str)
}

/// Whether the user typed an option, which the command need not have.
pub fn is_given(matches: &ArgMatches, name: &str) -> bool {
    matches.ids().any(|id| id == name) && matches.value_source(name) != Some(ValueSource::DefaultValue)
}

/// One `--set NAME=VALUE`.
#[derive(Clone)]
pub struct Constant {
    pub name: String,
    pub value: String,
}

impl Constant {
    /// A name may be typed in full-width characters, or in MiniZinc's quotes.
    pub fn is_named(&self, name: &str) -> bool {
        let narrow = |c: char| match c {
            '！'..='～' => char::from(b'!' + (u32::from(c) - u32::from('！')) as u8),
            _ => c,
        };
        let [own, other] = [&self.name, name].map(|name| name.trim().trim_matches('\'').chars().map(narrow));
        own.eq(other)
    }
}

/// What `--set` says. It may name a constant only once.
pub fn constants(matches: &ArgMatches) -> Result<Vec<Constant>, Failure> {
    let constants: Vec<Constant> = matches.get_many("set").into_iter().flatten().cloned().collect();
    for (at, constant) in constants.iter().enumerate() {
        if constants[..at].iter().any(|earlier| earlier.is_named(&constant.name)) {
            return Err(usage::repeated(&format!("--set {}", constant.name)));
        }
    }
    Ok(constants)
}

/// A reader of puzzles that replaces these constants.
pub fn builder(constants: &[Constant], matches: &ArgMatches) -> PuzzleBuilder {
    let builder = Puzzle::builder().raw(is_given(matches, "raw"));
    constants.iter().fold(builder, |builder, constant| builder.set(&constant.name, &constant.value))
}

/// The solver that the options of [`searching`] describe.
pub fn solver(matches: &ArgMatches) -> Solver {
    let mut solver = Solver::new().raw(matches.get_flag("raw")).best(is_given(matches, "best"));
    if let Some(&threads) = matches.get_one::<u16>("threads") {
        solver = solver.threads(threads.into());
    }
    if let Some(&bytes) = matches.get_one("memory") {
        solver = solver.memory(bytes);
    }
    if let Some(&seed) = matches.get_one("seed") {
        solver = solver.seed(seed);
    }
    if let Some(method) = Method::all().find(|method| text(matches, "method") == Some(method.name())) {
        solver = solver.method(method);
    }
    for name in matches.get_many::<String>("without").into_iter().flatten() {
        for technique in Technique::all().filter(|technique| name == technique.name() || name == "all") {
            solver = solver.without(technique);
        }
    }
    solver
}

fn assignment(text: &str) -> Result<Constant, Advice> {
    let (name, value) = text.split_once(['=', '＝']).ok_or(say::assignment_syntax())?;
    Ok(Constant { name: name.trim().to_owned(), value: value.trim().to_owned() })
}

pub fn seconds(text: &str) -> Result<Duration, Advice> {
    match text.strip_suffix('s').unwrap_or(text).parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err(say::seconds_syntax().into()),
    }
}

fn bytes(text: &str) -> Result<u64, Advice> {
    let text = text.to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number =
        number.trim().parse::<f64>().ok().filter(|&number| number >= 0.0).ok_or_else(say::size_syntax)?;
    if unit.is_empty() && number < 1e5 {
        terminal::note(say::memory_in_bytes(number));
    }
    let prefix = unit.strip_suffix('b').unwrap_or(unit);
    let step: f64 = if prefix.ends_with('i') { 1024.0 } else { 1000.0 };
    let prefix = prefix.strip_suffix('i').unwrap_or(prefix);
    let power =
        ["", "k", "m", "g", "t"].iter().position(|known| *known == prefix).ok_or_else(say::size_syntax)?;
    Ok((number * step.powi(power as i32)) as u64)
}

/// A whole number of any size, from `least` up. A constant expression such as `10^9 + 7` will do.
pub fn whole_number(text: &str, least: u8) -> Result<loshu::Integer, Advice> {
    let puzzle = Puzzle::builder().set("n", text).parse("let n = 0; row 1").ok();
    let value = puzzle.and_then(|puzzle| puzzle.parameters().find_map(|(_, value)| value.to_integer()));
    match value {
        Some(value) if value >= least.into() => Ok(value),
        _ => Err(say::least_whole_number(least).into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_decimal_and_binary_units() {
        let sizes = ["2GB", "500m", "1.5 KiB", "1000000", "7b"].map(|text| bytes(text).unwrap());
        assert_eq!(sizes, [2_000_000_000, 500_000_000, 1536, 1_000_000, 7]);
        for bad in ["", "GB", "-1GB", "2 gallons", "nan", "五"] {
            assert!(bytes(bad).is_err(), "{bad}");
        }
    }
}
