//! Puzzles and their solutions.

use crate::convert::{Ratio, Whole, raised, raised_in, ratio, refusal, whole};
use crate::waiting::ask;
use loshu::{Format, Integer, Note, Printer};
use loshu_messages::say;
use num_bigint::BigInt;
use pyo3::prelude::*;

#[pyclass(frozen, module = "loshu._native")]
pub struct Puzzle {
    pub inner: loshu::Puzzle,
    /// What was assumed in reading the givens that were added.
    notes_on_givens: Vec<Note>,
}

impl From<loshu::Puzzle> for Puzzle {
    fn from(inner: loshu::Puzzle) -> Self {
        Self { inner, notes_on_givens: Vec::new() }
    }
}

#[pymethods]
impl Puzzle {
    /// `source` is the bytes of `file`, or text in UTF-8 if there is no file.
    #[new]
    fn new(
        py: Python,
        source: Vec<u8>,
        file: Option<String>,
        constants: Vec<(String, String)>,
    ) -> PyResult<Self> {
        let builder = constants
            .iter()
            .fold(loshu::Puzzle::builder(), |builder, (name, value)| builder.set(name, value));
        let is_text = file.is_none();
        let read = move |_: &mut _| {
            if is_text {
                return builder.parse(&String::from_utf8_lossy(&source));
            }
            // Python has its own way to name an encoding.
            builder.parse_bytes(&source).map_err(|error| match error.code() {
                "invalid_encoding" => error.advising(say::decode_in_python()),
                _ => error,
            })
        };
        ask(py, &loshu::Solver::new(), None, read)?
            .map(Self::from)
            .map_err(|error| raised_in(file.as_deref(), &error))
    }

    /// Another program's puzzle.
    #[staticmethod]
    fn imported(py: Python, source: &str, text: &str) -> PyResult<Self> {
        py.detach(|| loshu::Puzzle::import(source, text)).map(Self::from).map_err(raised)
    }

    #[classattr]
    const MAX_BYTES: usize = loshu::Puzzle::MAX_BYTES;

    fn with_givens(&self, py: Python, text: &str) -> PyResult<Self> {
        let (inner, notes) = py.detach(|| self.inner.with_givens_and_notes(text)).map_err(raised)?;
        Ok(Self { inner, notes_on_givens: [&self.notes_on_givens[..], &notes].concat() })
    }

    fn title(&self) -> Option<&str> {
        self.inner.title()
    }

    fn cells(&self) -> Vec<&str> {
        self.inner.cell_names().collect()
    }

    fn constants(&self) -> Vec<(&str, Ratio)> {
        self.inner.parameters().map(|(name, value)| (name, ratio(&value))).collect()
    }

    /// The code and the text of each.
    fn notes(&self, py: Python) -> Vec<(&'static str, String)> {
        let last = py.detach(|| self.inner.note_on_no_solution());
        let language = crate::messages::language();
        let worded = |note: &Note| (note.code(), note.text(language));
        let in_givens = |note: &Note| (note.code(), say::in_the_givens(note.text(language)).text(language));
        let own = self.inner.coded_notes().iter().map(worded);
        own.chain(self.notes_on_givens.iter().map(in_givens)).chain(last.iter().map(worded)).collect()
    }

    fn plain_text(&self) -> String {
        self.inner.to_plain_text()
    }

    fn svg(&self) -> String {
        self.inner.to_svg()
    }

    fn sudokupad(&self, lang: Option<&str>) -> PyResult<String> {
        self.inner.to_sudokupad(crate::messages::chosen_language(lang)?).map_err(raised)
    }

    fn solution(&self, py: Python, values: Vec<BigInt>) -> PyResult<Solution> {
        let values = values.iter().map(|value| value.to_string().parse::<Integer>());
        let values = values.collect::<Result<Vec<_>, _>>().map_err(raised)?;
        let solution = py.detach(|| self.inner.solution_from(values));
        solution.map(Solution).ok_or_else(|| refusal(say::values_are_no_solution(), say::solve_again()))
    }

    /// The lengths of the lines that `--format rows` prints.
    fn row_lengths(&self, solution: &Solution) -> PyResult<Vec<usize>> {
        let mut printer = Printer::new(Vec::new(), &self.inner, Format::Rows);
        printer.listed(&solution.0)?;
        let rows = printer.into_inner();
        Ok(String::from_utf8_lossy(&rows).lines().map(|row| row.split_whitespace().count()).collect())
    }
}

#[pyclass(frozen, module = "loshu._native")]
pub struct Solution(pub loshu::Solution);

#[pymethods]
impl Solution {
    fn values(&self) -> Vec<Whole> {
        self.0.values().map(|value| whole(&value)).collect()
    }

    fn evaluate(&self, expression: &str) -> PyResult<Vec<Option<Ratio>>> {
        let values = self.0.evaluate(expression).map_err(raised)?;
        Ok(values.iter().map(|value| value.as_ref().map(ratio)).collect())
    }

    fn objectives(&self) -> Vec<Ratio> {
        self.0.objectives().iter().map(ratio).collect()
    }

    fn drawing(&self) -> String {
        self.0.to_string()
    }

    fn svg(&self) -> String {
        self.0.to_svg()
    }

    fn sudokupad(&self, lang: Option<&str>) -> PyResult<String> {
        self.0.to_sudokupad(crate::messages::chosen_language(lang)?).map_err(raised)
    }
}
