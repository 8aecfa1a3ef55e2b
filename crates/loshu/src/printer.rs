//! Writing answers in each output format.

use crate::method::known_by_name;
use crate::{Count, Error, Estimate, Fraction, PossibleValues, Puzzle, Solution, Stopped, Tally, Verdict};
use loshu_draw::answers::{self, Answer, Output, TextForm, Transcript};
use std::{fmt, io};

/// A way of writing answers. Parse one from its name, such as `line`.
///
/// The look of `Figure` and `Svg` may improve from one release to the next. The others stay as they are, except
/// that JSON objects may gain keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Drawn for people, with equations filled in.
    #[default]
    Figure,
    /// A solution's values in cell order on one line.
    Line,
    /// A line for each row of the figure.
    Rows,
    /// `case N`, the rows, and an empty line.
    Cases,
    /// Comma-separated values under a header.
    Csv,
    /// One JSON object a line.
    Json,
    /// One SVG document with a picture of each answer, which [`Printer::finish`] writes.
    Svg,
}

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Figure, Self::Line, Self::Rows, Self::Cases, Self::Csv, Self::Json, Self::Svg].into_iter()
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Figure => "figure",
            Self::Line => "line",
            Self::Rows => "rows",
            Self::Cases => "cases",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Svg => "svg",
        }
    }

    fn output(self) -> Output {
        match self {
            Self::Figure => Output::Text(TextForm::Figure),
            Self::Line => Output::Text(TextForm::Line),
            Self::Rows => Output::Text(TextForm::Rows),
            Self::Cases => Output::Text(TextForm::Cases),
            Self::Csv => Output::Csv,
            Self::Json => Output::Json,
            Self::Svg => Output::Svg,
        }
    }
}

known_by_name!(Format, "format");

/// Writes answers of one kind about one puzzle, or about a batch that differs only in its givens.
///
/// Each answer is one call of `write_all`, and nothing is held back, except that [`Format::Svg`] waits
/// for [`finish`](Self::finish).
///
/// ```
/// use loshu::{Format, Printer, Puzzle, Solver};
///
/// let puzzle = Puzzle::parse("row 3; board[1] = 2")?;
/// let mut printer = Printer::new(Vec::new(), &puzzle, Format::Line);
/// for solution in Solver::new().sorted_solutions(&puzzle) {
///     printer.listed(&solution?)?;
/// }
/// assert_eq!(printer.into_inner(), b"2 1 3\n2 3 1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Printer<W> {
    out: W,
    puzzle: Puzzle,
    format: Format,
    transcript: Transcript,
}

impl<W: io::Write> Printer<W> {
    /// A printer without colour. Solutions of any other puzzle are refused as invalid input.
    pub fn new(out: W, puzzle: &Puzzle, format: Format) -> Self {
        Self { out, puzzle: puzzle.clone(), format, transcript: Transcript::new(format.output()) }
    }

    /// Whether drawings set the givens apart with ANSI colours.
    #[must_use]
    pub fn colour(mut self, colour: bool) -> Self {
        self.transcript.options.colour = colour;
        self
    }

    /// Prints the value of this expression in place of each solution.
    pub fn show(mut self, expression: &str) -> Result<Self, Error> {
        let expression = self.puzzle.compiled().expression(expression).map_err(Error::from_lang)?;
        self.transcript.options.show = Some(expression);
        Ok(self)
    }

    /// In a batch, call this before each puzzle's answer, the first included. It parts the answers,
    /// numbers them in CSV and JSON, and makes [`solved`](Self::solved) say `none`.
    pub fn next_puzzle(&mut self) {
        self.transcript.next_puzzle();
    }

    /// One solution of a list.
    pub fn listed(&mut self, solution: &Solution) -> io::Result<()> {
        self.print(Answer::Listed(Some(solution.solved())), [&solution.puzzle])
    }

    /// A list with no solutions in it: `none` in a batch, and nothing otherwise.
    pub fn empty_list(&mut self) -> io::Result<()> {
        self.print(Answer::Listed(None), None)
    }

    /// The answer of [`Solver::solve`](crate::Solver::solve). For `None` it prints `none` in a
    /// batch, and nothing otherwise.
    pub fn solved(&mut self, solution: Option<&Solution>) -> io::Result<()> {
        self.print(Answer::Solved(solution.map(Solution::solved)), solution.map(|it| &it.puzzle))
    }

    /// `unique`, `several` or `none`, and the solutions that show it.
    pub fn verdict(&mut self, verdict: &Verdict) -> io::Result<()> {
        self.print(Answer::Verdict(verdict.printed()), verdict.solutions().into_iter().map(|it| &it.puzzle))
    }

    /// What a contest judge expects, whatever the format: the rows, `Too Many` or `No Solution`.
    pub fn judged(&mut self, verdict: &Verdict) -> io::Result<()> {
        self.print(Answer::Judged(verdict.printed()), verdict.solutions().into_iter().map(|it| &it.puzzle))
    }

    /// An exact count.
    pub fn count(&mut self, count: &Count) -> io::Result<()> {
        self.print(Answer::Count(printed_count(count)), None)
    }

    /// An unfinished count. Only JSON can mark it as such, so the other formats print nothing.
    pub fn stopped_count(&mut self, stopped: &Stopped<Count>) -> io::Result<()> {
        self.print(Answer::AtLeast(printed_count(stopped.so_far())), None)
    }

    /// One exact number about all the solutions, such as a [sum](crate::Solver::sum). CSV and JSON call it `value`.
    pub fn total(&mut self, total: &Fraction) -> io::Result<()> {
        self.print(Answer::Total(&total.0), None)
    }

    /// A line for each value, with its count.
    pub fn tally(&mut self, tally: &Tally) -> io::Result<()> {
        let counts: Vec<_> = tally.iter().map(|(value, count)| (&value.0, &count.0)).collect();
        self.print(Answer::Tally(&counts), None)
    }

    /// Each cell's possible values.
    pub fn possible_values(&mut self, values: &PossibleValues) -> io::Result<()> {
        self.print(Answer::Possible(values.possible()), [&values.puzzle])
    }

    /// An estimate and its interval.
    pub fn estimate(&mut self, estimate: &Estimate) -> io::Result<()> {
        let estimate = answers::Estimate {
            value: &estimate.value().0,
            low: &estimate.low().0,
            high: &estimate.high().0,
            is_exact: estimate.is_exact(),
            rounded: estimate,
        };
        self.print(Answer::Estimate(estimate), None)
    }

    /// An unsolved puzzle with its givens. Only [`Format::Svg`] has this; the others refuse it as invalid input.
    pub fn puzzle(&mut self, puzzle: &Puzzle) -> io::Result<()> {
        if self.format != Format::Svg {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "only SVG draws an unsolved puzzle"));
        }
        self.transcript.add_unsolved_picture(puzzle.posed())
    }

    /// Writes the SVG document of the answers so far, if there are any. Other formats do not need it.
    pub fn finish(&mut self) -> io::Result<()> {
        match self.transcript.take_pictures() {
            Some(document) => self.out.write_all(document.as_bytes()),
            None => Ok(()),
        }
    }

    /// Finishes, and gives back the writer. Call [`finish`](Self::finish) first to learn of a failed write.
    pub fn into_inner(mut self) -> W {
        let _ = self.finish();
        self.out
    }

    fn print<'a>(&mut self, answer: Answer, about: impl IntoIterator<Item = &'a Puzzle>) -> io::Result<()> {
        if !about.into_iter().all(|puzzle| puzzle.shares_text_with(&self.puzzle)) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "the answer is about another puzzle"));
        }
        let text = self.transcript.add(self.puzzle.compiled(), answer)?;
        self.out.write_all(text.as_bytes())
    }
}

impl<W> fmt::Debug for Printer<W> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Printer").field("format", &self.format).finish_non_exhaustive()
    }
}

fn printed_count(count: &Count) -> answers::Count<'_> {
    answers::Count { total: &count.total().0, classes: count.classes().map(|classes| &classes.0) }
}
