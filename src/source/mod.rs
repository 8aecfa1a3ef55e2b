//! Finding and reading the puzzle and the givens that the arguments name.

use crate::outcome::Failure;
use crate::watch::Gauges;
use crate::{minizinc, options, terminal};
use clap::ArgMatches;
use clap::parser::ValueSource;
use loshu::{Error, ErrorKind, Example, GivensReader, Puzzle};
use loshu_flatzinc::Flat;
use loshu_messages::{Message, say};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call a file.
pub fn origin(path: &Path) -> String {
    if is_stdin(path) { terminal::word(say::standard_input()) } else { path.display().to_string() }
}

pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::within("")(Error::saying(ErrorKind::Io, say::cannot_read(origin(path), error)))
}

/// A file or standard input, which tells the watcher when it may be kept waiting.
pub struct Input {
    reader: Box<dyn Read + Send>,
    gauges: Option<Arc<Gauges>>,
}

impl Input {
    pub fn open(path: &Path, gauges: &Arc<Gauges>) -> io::Result<Self> {
        let open = || -> io::Result<Box<dyn Read + Send>> {
            Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
        };
        let may_wait = is_stdin(path) || !path.is_file();
        Ok(Self { reader: open()?, gauges: may_wait.then(|| Arc::clone(gauges)) })
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &self.gauges {
            Some(gauges) => gauges.awaiting_input(|| self.reader.read(buffer)),
            None => self.reader.read(buffer),
        }
    }
}

/// The argument in the place of PUZZLE, if `-e` has left it over.
pub fn spare_argument(matches: &ArgMatches) -> Option<&Path> {
    matches.get_one::<PathBuf>("puzzle").filter(|_| matches.contains_id("text")).map(PathBuf::as_path)
}

pub fn refuse_spare_argument(matches: &ArgMatches) -> Result<(), Failure> {
    spare_argument(matches).map_or(Ok(()), |spare| {
        let cause = say::argument_beside_text(spare.display());
        Err(Failure::usage(cause, say::quote_text()))
    })
}

/// Reads the puzzle, and passes on what was assumed in reading it.
pub fn puzzle(matches: &ArgMatches, gauges: &Arc<Gauges>) -> Result<Puzzle, Failure> {
    let path = matches.get_one::<PathBuf>("puzzle").filter(|_| !matches.contains_id("text"));
    let data: Vec<&Path> = matches
        .try_get_many::<PathBuf>("data")
        .ok()
        .flatten()
        .into_iter()
        .flatten()
        .map(PathBuf::as_path)
        .collect();
    if let Some(extra) = data.first().filter(|_| !path.is_some_and(|path| has_extension(path, &["mzn"]))) {
        let cause = say::extra_argument(extra.display());
        return Err(Failure::usage(cause, say::only_models_take_data()));
    }
    if let Some(path) = path.filter(|path| has_extension(path, &["mzn", "fzn", "json"])) {
        return foreign_puzzle(path, &data, matches, gauges);
    }
    let constants = matches.get_many::<(String, String)>("set").into_iter().flatten();
    let mut builder = constants.fold(Puzzle::builder(), |builder, (name, value)| builder.set(name, value));
    if let Some(label) = options::text(matches, "encoding") {
        builder = builder.encoding(label);
    }
    let puzzle = match (matches.get_many::<String>("text"), matches.get_one::<PathBuf>("puzzle")) {
        (Some(lines), _) => {
            builder.parse(&lines.cloned().collect::<Vec<_>>().join("\n")).map_err(Failure::within("-e"))
        }
        (None, Some(path)) => match built_in(path)? {
            Some(example) => builder.parse(example.text()),
            None => builder.parse_bytes(&read_file(path, Puzzle::MAX_BYTES, gauges)?),
        }
        .map_err(Failure::within(&origin(path))),
        (None, None) => Err(Failure::usage(say::no_puzzle_named(), say::name_a_puzzle())),
    }?;
    puzzle.coded_notes().iter().for_each(|note| terminal::note(note.text(terminal::language())));
    Ok(puzzle)
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// A puzzle in MiniZinc or FlatZinc.
fn foreign_puzzle(
    path: &Path,
    data: &[&Path],
    matches: &ArgMatches,
    gauges: &Arc<Gauges>,
) -> Result<Puzzle, Failure> {
    let command = options::text(matches, "command").unwrap_or_default();
    let is_given = |name: &str| {
        matches.ids().any(|id| id == name) && matches.value_source(name) != Some(ValueSource::DefaultValue)
    };
    if !options::TAKE_MINIZINC.contains(&command) {
        let hint = say::commands_for_minizinc(options::TAKE_MINIZINC.join(", "));
        return Err(Failure::usage(say::command_not_for_minizinc(command), hint));
    }
    if let Some(option) = ["givens", "show", "sweep"].into_iter().find(|name| is_given(name)) {
        let cause = say::option_not_for_minizinc(option);
        return Err(Failure::usage(cause, say::say_it_in_model()));
    }
    let constants = matches.get_many::<(String, String)>("set").into_iter().flatten();
    let constants: BTreeMap<&str, &str> = constants.map(|(name, value)| (&name[..], &value[..])).collect();
    let mut output_model = None;
    let (bytes, origin) = if has_extension(path, &["mzn"]) {
        let compiler = minizinc::Compiler::new(path, data, &Vec::from_iter(constants))?;
        let bytes = compiler.compile()?;
        // A count shows no cell, and its stored files know the cells as FlatZinc has them.
        if !matches!(command, "count" | "estimate") {
            output_model = Some(compiler.output_model()?);
        }
        (bytes, terminal::word(say::flatzinc_of(origin(path))))
    } else if constants.is_empty() {
        (read_file(path, loshu_flatzinc::MAX_BYTES, gauges)?, origin(path))
    } else {
        return Err(Failure::usage(say::flatzinc_has_no_constants(), say::give_model()));
    };
    let bears_repeats = matches!(command, "count" | "solve") && !is_given("shard") && !is_given("checkpoint");
    let names = output_model.as_ref().map(|(ozn, variables)| (&ozn[..], &variables[..]));
    Puzzle::from_compiled_minizinc(&loshu_flatzinc::decode(&bytes), names, bears_repeats)
        .map_err(Failure::within(&origin))
}

/// The program in a file of FlatZinc.
pub fn flatzinc(path: &Path) -> Result<Flat, Failure> {
    let bytes = read_file(path, loshu_flatzinc::MAX_BYTES, &Arc::default())?;
    let text = loshu_flatzinc::decode(&bytes);
    Flat::read(&text).map_err(|error| Failure::within(&origin(path))(Error::from_flatzinc(error, &text)))
}

/// The gallery's puzzle that an argument names; `None` if it names a file, which wins.
fn built_in(path: &Path) -> Result<Option<Example>, Failure> {
    let name = path.to_string_lossy();
    match path.metadata() {
        _ if is_stdin(path) => Ok(None),
        Ok(found) => Ok(Example::named(&name).filter(|_| found.is_dir())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Example::named(&name).map(Some).ok_or_else(|| {
                let with_extension = path.with_extension("loshu");
                let hint = if with_extension.is_file() {
                    say::did_you_mean(with_extension.display())
                } else if name.contains([' ', '=', ';']) {
                    say::put_e_before_text()
                } else {
                    gallery_hint(&name)
                };
                Failure::usage(say::no_such_file_or_example(name), hint)
            })
        }
        Err(error) => Example::named(&name).map(Some).ok_or_else(|| unreadable(path, &error)),
    }
}

/// What to tell somebody who asked for a puzzle that is not in the gallery.
pub fn gallery_hint(name: &str) -> Message {
    let likeness = |example: &Example| strsim::jaro_winkler(&name.to_lowercase(), example.name());
    let nearest = Example::all().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let guess = nearest.filter(|it| likeness(it) > 0.85);
    guess.map_or_else(say::see_examples, |it| {
        say::sentences(say::did_you_mean(it.name()), say::see_examples())
    })
}

fn read_file(path: &Path, most_bytes: usize, gauges: &Arc<Gauges>) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    // One byte too many lets the library state its limit, and an endless file still ends.
    Input::open(path, gauges)
        .and_then(|input| input.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, &error))?;
    Ok(bytes)
}

/// The file after `--givens`, if there is one.
pub fn givens_path(matches: &ArgMatches) -> Result<Option<&Path>, Failure> {
    let [puzzle, givens] = ["puzzle", "givens"].map(|name| matches.get_one::<PathBuf>(name));
    if puzzle.is_some_and(|path| is_stdin(path)) && givens.is_some_and(|path| is_stdin(path)) {
        let cause = say::both_from_standard_input();
        return Err(Failure::usage(cause, say::put_one_in_file()));
    }
    Ok(givens.map(PathBuf::as_path))
}

/// The puzzles in a file of givens.
pub struct GivensFile {
    reader: GivensReader<Input>,
    origin: String,
    /// The file's length, where it is known and there is a progress bar to use it.
    lines: Option<usize>,
}

impl GivensFile {
    pub fn open(
        path: &Path,
        puzzle: &Puzzle,
        matches: &ArgMatches,
        gauges: &Arc<Gauges>,
    ) -> Result<Self, Failure> {
        let input = Input::open(path, gauges).map_err(|error| unreadable(path, &error))?;
        let lines =
            (input.gauges.is_none() && terminal::is_attended()).then(|| count_lines(path).ok()).flatten();
        let mut reader = puzzle.read_givens(input);
        if let Some(label) = options::text(matches, "encoding") {
            reader = reader.encoding(label).map_err(Failure::within(""))?;
        }
        Ok(Self { reader, origin: origin(path), lines })
    }
}

fn count_lines(path: &Path) -> io::Result<usize> {
    let (mut file, mut lines) = (BufReader::new(File::open(path)?), 0);
    while file.skip_until(b'\n')? > 0 {
        lines += 1;
    }
    Ok(lines)
}

/// A puzzle from a file of givens.
pub struct Entry {
    pub puzzle: Puzzle,
    pub line: usize,
    /// The share of the file that came before it, where that is known.
    pub share: Option<f64>,
}

impl Iterator for GivensFile {
    type Item = Result<Entry, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.reader.next();
        for note in self.reader.take_coded_notes() {
            terminal::note(say::in_the_givens(note.text(terminal::language())));
        }
        let line = self.reader.line();
        let share = self.lines.map(|lines| line.saturating_sub(1) as f64 / lines as f64);
        Some(next?.map(|puzzle| Entry { puzzle, line, share }).map_err(Failure::within(&self.origin)))
    }
}
