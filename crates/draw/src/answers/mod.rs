//! Answers in each output format.

mod csv;
mod json;
mod pictures;
mod text;

use crate::numbers::push_display;
use crate::svg::sheet::Sheet;
use crate::text::Drawing;
use crate::{Posed, Possible, Solved, svg};
use loshu_lang::{Expression, Puzzle};
use loshu_model::{Goal, Int, Rational};
use std::{fmt, io};

pub use json::exact_number as exact_json_number;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Text(TextForm),
    Csv,
    Json,
    Svg,
}

/// The ways of writing a solution in plain text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextForm {
    Figure,
    Line,
    Rows,
    Cases,
}

/// Something to print.
#[derive(Clone, Copy)]
pub enum Answer<'a> {
    /// One solution of a list; `None` stands for an empty list.
    Listed(Option<Solved<'a>>),
    Solved(Option<Solved<'a>>),
    Verdict(Verdict<'a>),
    /// A verdict as a contest judge expects it, whatever the format.
    Judged(Verdict<'a>),
    Count(Count<'a>),
    /// A count that was cut short.
    AtLeast(Count<'a>),
    Total(&'a Rational),
    /// Each value, with how many solutions have it.
    Tally(&'a [(&'a Rational, &'a Int)]),
    Possible(Possible<'a>),
    Estimate(Estimate<'a>),
}

#[derive(Clone, Copy)]
pub enum Verdict<'a> {
    None,
    Unique(Solved<'a>),
    Several(Solved<'a>, Solved<'a>),
}

impl<'a> Verdict<'a> {
    pub fn word(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Unique(_) => "unique",
            Self::Several(..) => "several",
        }
    }

    pub fn solutions(self) -> Vec<Solved<'a>> {
        match self {
            Self::None => vec![],
            Self::Unique(only) => vec![only],
            Self::Several(first, second) => vec![first, second],
        }
    }
}

#[derive(Clone, Copy)]
pub struct Count<'a> {
    pub total: &'a Int,
    pub classes: Option<&'a Int>,
}

impl<'a> Count<'a> {
    fn value(self) -> &'a Int {
        self.classes.unwrap_or(self.total)
    }
}

#[derive(Clone, Copy)]
pub struct Estimate<'a> {
    pub value: &'a Int,
    pub low: &'a Int,
    pub high: &'a Int,
    pub is_exact: bool,
    /// All three, rounded for people.
    pub rounded: &'a dyn fmt::Display,
}

/// The answers of one kind about one puzzle, or about a batch that differs only in its givens.
pub struct Transcript {
    pub options: Options,
    output: Output,
    progress: Progress,
    /// The last answer.
    text: String,
    sheet: Sheet,
}

#[derive(Default)]
pub struct Options {
    /// Whether drawings set the givens apart with ANSI colours.
    pub colour: bool,
    /// What is printed in place of each solution.
    pub show: Option<Expression>,
}

/// What the formats remember from one answer to the next.
#[derive(Default)]
struct Progress {
    /// The puzzle's number in a batch, from 1.
    number: Option<u64>,
    /// The solutions printed for this puzzle.
    solutions: u64,
    /// Whether any answer has been printed.
    has_started: bool,
    /// Whether the last answer needs an empty line between it and another.
    is_in_paragraphs: bool,
    /// Made when a solution is first drawn.
    drawing: Option<Drawing>,
}

/// All that a format works with.
struct Page<'a> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    progress: &'a mut Progress,
}

impl Transcript {
    pub fn new(output: Output) -> Self {
        Self {
            options: Options::default(),
            output,
            progress: Progress::default(),
            text: String::new(),
            sheet: Sheet::default(),
        }
    }

    /// Starts the next puzzle of a batch, the first included.
    pub fn next_puzzle(&mut self) {
        self.progress.number = Some(self.progress.number.unwrap_or(0) + 1);
        self.progress.solutions = 0;
    }

    /// What to write for an answer. A picture is kept for [`take_pictures`](Self::take_pictures) instead.
    pub fn add(&mut self, puzzle: &Puzzle, answer: Answer) -> io::Result<&str> {
        let is_batch = self.progress.number.is_some();
        let mut page = Page { puzzle, options: &self.options, progress: &mut self.progress };
        let out = &mut self.text;
        out.clear();
        match (answer, self.output) {
            (Answer::Listed(None) | Answer::Solved(None), _) if !is_batch => {}
            (Answer::Judged(_), _) => text::print(out, &mut page, TextForm::Rows, answer),
            (_, Output::Json) => json::print(out, &page, answer),
            // Only JSON can mark a count as unfinished.
            (Answer::AtLeast(_), _) => {}
            (_, Output::Svg) => pictures::add(&mut self.sheet, &mut page, answer)?,
            (_, Output::Csv) => csv::print(out, &page, answer),
            (_, Output::Text(form)) => text::print(out, &mut page, form, answer),
        }
        self.progress.has_started |= !self.text.is_empty();
        Ok(&self.text)
    }

    pub fn add_unsolved_picture(&mut self, posed: Posed) -> io::Result<()> {
        self.sheet.add(svg::unsolved(posed), self.progress.number, None)
    }

    /// The SVG document of the pictures so far, if there are any.
    pub fn take_pictures(&mut self) -> Option<String> {
        self.sheet.take()
    }
}

impl Page<'_> {
    /// The values of the expression that stands in for solutions, if there is one.
    fn shown(&self, solved: Solved) -> Option<Vec<Option<Rational>>> {
        self.options.show.as_ref().map(|expression| expression.evaluate(solved.filling))
    }

    fn cell_names(&self) -> impl ExactSizeIterator<Item = &str> {
        crate::cells::shown_cells(self.puzzle).iter().map(|cell| cell.name.as_str())
    }
}

/// Such as `maximum: 12`, if the puzzle has an objective.
fn best_value(solved: Solved) -> Option<String> {
    let word = match solved.posed.puzzle.model.objective?.goal {
        Goal::Maximize => "maximum",
        Goal::Minimize => "minimum",
    };
    let values: Vec<String> = solved.objectives().iter().map(ToString::to_string).collect();
    if values.is_empty() { None } else { Some(format!("{word}: {}", values.join(", "))) }
}

/// Appends the items with `separator` between them.
fn join<T>(
    out: &mut String,
    separator: char,
    items: impl IntoIterator<Item = T>,
    push: impl Fn(&mut String, T),
) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.push(separator);
        }
        push(out, item);
    }
}

/// Appends the values of a shown expression, with single spaces between.
fn push_shown(out: &mut String, values: Vec<Option<Rational>>) {
    join(out, ' ', values, |out, value| match value {
        Some(value) => push_display(out, value),
        None => out.push_str("undefined"),
    });
}
