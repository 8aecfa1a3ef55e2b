//! The file after `--givens`.

use super::input::{Input, is_plain_file, is_stdin, origin, unreadable};
use crate::outcome::Failure;
use crate::watch::Gauges;
use crate::{options, terminal};
use clap::ArgMatches;
use loshu::{GivensReader, Puzzle};
use loshu_messages::say;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
            if is_plain_file(path) && terminal::is_attended() { count_lines(path).ok() } else { None };
        let mut reader = puzzle.read_givens(input);
        if let Some(label) = options::text(matches, "encoding") {
            reader = reader.encoding(label).map_err(Failure::within(""))?;
        }
        Ok(Self { reader, origin: origin(path), lines })
    }
}

fn count_lines(path: &Path) -> io::Result<usize> {
    let mut file = BufReader::new(File::open(path)?);
    let mut lines = 0;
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
