//! Adding givens to a puzzle: from text, from values, or from a stream of many sets.

use crate::{Error, ErrorKind, Integer, Note, Puzzle};
use loshu_lang::Encoding;
use loshu_messages::say;
use loshu_model::{CellId, Given};
use std::{fmt, io};

impl Puzzle {
    /// This puzzle with more givens: a token for each cell of the figure (for all cells, where there
    /// is none), in any of the forms that `loshu --givens` reads.
    ///
    /// ```
    /// use loshu::{Puzzle, Solver};
    ///
    /// let magic = Puzzle::parse("grid 3; same(sums(rows, columns, diagonals))")?;
    /// let started = magic.with_givens("? 7 2\n? 5 ?\n? 3 ?")?;
    /// assert_eq!(Solver::new().count(&started)?.to_string(), "1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_givens(&self, text: &str) -> Result<Self, Error> {
        self.with_givens_and_notes(text).map(|(puzzle, _)| puzzle)
    }

    /// Like [`with_givens`](Self::with_givens), and also what was assumed in reading them.
    pub fn with_givens_and_notes(&self, text: &str) -> Result<(Self, Vec<Note>), Error> {
        let mut reader = self.compiled().givens_reader(Encoding::UTF_8);
        reader.push(text.as_bytes());
        reader.finish();
        let entries = reader.by_ref().collect::<Result<Vec<_>, _>>().map_err(Error::from_lang)?;
        match <[_; 1]>::try_from(entries) {
            Ok([entry]) => Ok((self.add_givens(entry.givens), reader.take_notes())),
            Err(entries) => {
                let cause = say::givens_for_several(entries.len());
                Err(Error::saying(ErrorKind::Input, cause).advising(say::one_board_at_a_time()))
            }
        }
    }

    /// This puzzle with more givens: a value or a blank for each cell of the figure (for all cells,
    /// where there is none), in cell order.
    pub fn with_given_values(
        &self,
        values: impl IntoIterator<Item = Option<impl Into<Integer>>>,
    ) -> Result<Self, Error> {
        Ok(self.add_givens(self.givens_from_values(values)?))
    }

    pub(crate) fn givens_from_values(
        &self,
        values: impl IntoIterator<Item = Option<impl Into<Integer>>>,
    ) -> Result<Vec<Given>, Error> {
        let cells = self.compiled().cells_that_take_givens();
        let values: Vec<_> = values.into_iter().take(cells + 1).collect();
        if values.len() != cells {
            let found = if values.len() > cells { say::more_values() } else { say::verbatim(values.len()) };
            return Err(Error::saying(ErrorKind::Input, say::wrong_value_count(cells, found)));
        }
        let mut givens = Vec::new();
        for (cell, value) in (0..).map(CellId).zip(values) {
            if let Some(Integer(value)) = value.map(Into::into) {
                givens.push(Given { cell, value });
            }
        }
        Ok(givens)
    }

    /// The givens, both those in the text and those added since, as
    /// [`with_given_values`](Self::with_given_values) takes them. A cell that was given twice has the first.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("row 3:\n  2 ? ?")?.with_givens("? ? 1")?;
    /// assert_eq!(puzzle.given_values(), [Some(2.into()), None, Some(1.into())]);
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn given_values(&self) -> Vec<Option<Integer>> {
        let mut values = vec![None; self.compiled().cells_that_take_givens()];
        for given in self.posed().givens() {
            if let Some(value) = values.get_mut(given.cell.index()) {
                value.get_or_insert_with(|| Integer(given.value.clone()));
            }
        }
        values
    }

    /// A puzzle for each set of givens in `input`, read lazily in constant memory.
    pub fn read_givens<R: io::Read>(&self, input: R) -> GivensReader<R> {
        GivensReader {
            entries: self.compiled().givens_reader(Encoding::UTF_8),
            puzzle: self.clone(),
            input: Some(input),
            buffer: vec![0; 1 << 16],
            line: 0,
        }
    }
}

/// The puzzles in a stream of givens; see [`Puzzle::read_givens`]. It ends after its first error.
pub struct GivensReader<R> {
    puzzle: Puzzle,
    entries: loshu_lang::GivensReader,
    /// `None` once it has ended or failed.
    input: Option<R>,
    buffer: Vec<u8>,
    line: usize,
}

impl<R> GivensReader<R> {
    /// Names the encoding of input that has no byte-order mark, which is otherwise UTF-8. Call it before reading.
    pub fn encoding(mut self, label: &str) -> Result<Self, Error> {
        let encoding = Encoding::named(Some(label)).map_err(Error::from_lang)?;
        self.entries = self.puzzle.compiled().givens_reader(encoding);
        Ok(self)
    }

    /// The line, from 1, on which the latest puzzle began; 0 before the first.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What was assumed in reading, since this was last asked.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.take_coded_notes().iter().map(ToString::to_string).collect()
    }

    /// Like [`take_notes`](Self::take_notes), with each note's code and for any language.
    pub fn take_coded_notes(&mut self) -> Vec<Note> {
        self.entries.take_notes()
    }
}

impl<R: io::Read> Iterator for GivensReader<R> {
    type Item = Result<Puzzle, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_puzzle().transpose();
        if matches!(next, Some(Err(_))) {
            self.input = None;
        }
        next
    }
}

impl<R: io::Read> GivensReader<R> {
    fn next_puzzle(&mut self) -> Result<Option<Puzzle>, Error> {
        loop {
            if let Some(entry) = self.entries.next() {
                let entry = entry.map_err(Error::from_lang)?;
                self.line = entry.line;
                return Ok(Some(self.puzzle.add_givens(entry.givens)));
            }
            let Some(input) = &mut self.input else { return Ok(None) };
            match input.read(&mut self.buffer) {
                Ok(0) => {
                    self.input = None;
                    self.entries.finish();
                }
                Ok(length) => self.entries.push(&self.buffer[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::saying(ErrorKind::Io, say::givens_unreadable(error))),
            }
        }
    }
}

impl<R> fmt::Debug for GivensReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("GivensReader").field("line", &self.line).finish_non_exhaustive()
    }
}
