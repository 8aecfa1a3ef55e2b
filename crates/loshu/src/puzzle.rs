//! A puzzle, and reading one from text.

use crate::{Error, Fraction, Language, Note, flatzinc};
use loshu_draw::text::Drawing;
use loshu_lang::Setting;
use loshu_model::{Given, Model};
use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// A puzzle: cells, the numbers that they draw from, rules and givens.
///
/// It never changes, and is cheap to clone and to share among threads.
#[derive(Clone)]
pub struct Puzzle(Arc<Instance>);

/// Puzzles that differ only in their added givens share one `Compiled`.
struct Instance {
    compiled: Arc<Compiled>,
    added: Vec<Given>,
}

struct Compiled {
    puzzle: loshu_lang::Puzzle,
    flatzinc: Option<flatzinc::Origin>,
    drawing: OnceLock<Drawing>,
}

impl Puzzle {
    /// The limit on the size of a puzzle's text. Later releases may raise it.
    pub const MAX_BYTES: usize = loshu_lang::MAX_PUZZLE_BYTES;

    /// Reads a puzzle in the loshu language.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::builder().parse(text)
    }

    /// For reading a puzzle with other constants, or from the bytes of a file.
    pub fn builder() -> PuzzleBuilder {
        PuzzleBuilder::default()
    }

    /// The text of its `title` line.
    pub fn title(&self) -> Option<&str> {
        self.compiled().title.as_deref()
    }

    /// The cells' names in cell order, such as `board[2, 3]` or `M`.
    pub fn cell_names(&self) -> impl ExactSizeIterator<Item = &str> {
        let model = &self.compiled().model;
        model.cells[..model.shown()].iter().map(|cell| cell.name.as_str())
    }

    /// The constants that [`PuzzleBuilder::set`] can replace, with their present values.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, Fraction)> {
        self.compiled().parameters.iter().map(|it| (it.name.as_str(), Fraction(it.value.clone())))
    }

    /// What was assumed in reading it, and what looks like a slip. Show these to whoever wrote the puzzle.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.coded_notes().iter().map(ToString::to_string)
    }

    /// The [`notes`](Self::notes), each with its code and for any language.
    pub fn coded_notes(&self) -> &[Note] {
        &self.compiled().notes
    }

    /// What looks like a slip in an expression over its names, such as one that is to be shown or added up.
    pub fn notes_on(&self, expression: &str) -> Result<Vec<Note>, Error> {
        Ok(self.compiled().expression(expression).map_err(Error::from_lang)?.notes().to_vec())
    }

    /// Whether it says `up to`, so that its solutions fall into classes.
    pub fn has_classes(&self) -> bool {
        self.compiled().model.up_to.is_some()
    }

    /// For a puzzle with words, a line that states the pool, and whether leading zeros and repeats
    /// are allowed.
    pub fn conventions(&self) -> Option<String> {
        self.conventions_in(Language::English)
    }

    /// The [`conventions`](Self::conventions) in this language.
    pub fn conventions_in(&self, language: Language) -> Option<String> {
        self.compiled().conventions.as_ref().map(|conventions| conventions.message().text(language))
    }

    /// The puzzle as it was understood, in the plain language, without any givens added since. One that
    /// was read from FlatZinc gives that text.
    pub fn to_plain_text(&self) -> String {
        self.flatzinc().map_or_else(|| self.compiled().plain(), |origin| origin.text.clone())
    }

    /// For loshu's own front ends, and not stable: whether the first version of the language may have given
    /// this text other solutions or cells. An answer that was stored under that version is then void.
    #[doc(hidden)]
    pub fn is_revised(&self) -> bool {
        self.compiled().is_revised
    }

    pub(crate) fn new(puzzle: loshu_lang::Puzzle, flatzinc: Option<flatzinc::Origin>) -> Self {
        let compiled = Arc::new(Compiled { puzzle, flatzinc, drawing: OnceLock::new() });
        Self(Arc::new(Instance { compiled, added: Vec::new() }))
    }

    pub(crate) fn flatzinc(&self) -> Option<&flatzinc::Origin> {
        self.0.compiled.flatzinc.as_ref()
    }

    pub(crate) fn compiled(&self) -> &loshu_lang::Puzzle {
        &self.0.compiled.puzzle
    }

    pub(crate) fn drawing(&self) -> &Drawing {
        self.0.compiled.drawing.get_or_init(|| Drawing::new(self.compiled()))
    }

    /// The givens that are not in the text.
    pub(crate) fn added_givens(&self) -> &[Given] {
        &self.0.added
    }

    pub(crate) fn add_givens(&self, mut added: Vec<Given>) -> Self {
        added.extend_from_slice(self.added_givens());
        Self(Arc::new(Instance { compiled: Arc::clone(&self.0.compiled), added }))
    }

    /// Whether the two differ at most in their added givens.
    pub(crate) fn shares_text_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.compiled, &other.0.compiled)
    }

    /// The model with all givens in it.
    pub(crate) fn model(&self) -> Cow<'_, Model> {
        self.complete(&self.compiled().model)
    }

    /// Puts the added givens into this puzzle's model, or an extension of it.
    pub(crate) fn complete<'a>(&self, model: &'a Model) -> Cow<'a, Model> {
        let mut model = Cow::Borrowed(model);
        if !self.added_givens().is_empty() {
            model.to_mut().givens.extend_from_slice(self.added_givens());
        }
        model
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Puzzle")
            .field("title", &self.title())
            .field("cells", &self.cell_names().len())
            .finish_non_exhaustive()
    }
}

/// How to read a [`Puzzle`].
///
/// ```
/// let puzzle = loshu::Puzzle::builder().set("n", 3).parse("let n = 4; grid n")?;
/// assert_eq!(puzzle.cell_names().len(), 9);
/// # Ok::<(), loshu::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PuzzleBuilder {
    constants: Vec<(String, String)>,
    encoding: Option<String>,
    raw: bool,
}

impl PuzzleBuilder {
    /// Replaces the constant number or list in `let name = …`. An unknown name is an error when the puzzle is read.
    pub fn set(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.constants.retain(|(earlier, _)| earlier != name);
        self.constants.push((name.to_owned(), value.to_string()));
        self
    }

    /// Names the encoding for [`parse_bytes`](Self::parse_bytes), such as `gbk`, `big5` or `utf-16le`.
    pub fn encoding(mut self, label: &str) -> Self {
        self.encoding = Some(label.to_owned());
        self
    }

    /// For the command, and not stable: the puzzle is for a [`raw`](crate::Solver::raw) solver, which lifts the
    /// limit on the exchanges of an `up to` that its rules do not respect.
    #[doc(hidden)]
    pub fn raw(mut self, raw: bool) -> Self {
        self.raw = raw;
        self
    }

    /// Reads a puzzle from text.
    pub fn parse(&self, text: &str) -> Result<Puzzle, Error> {
        self.compile(text).map_err(Error::from_lang)
    }

    /// Reads a puzzle from the bytes of a file, which become text as in [`decode`](crate::decode).
    pub fn parse_bytes(&self, bytes: &[u8]) -> Result<Puzzle, Error> {
        self.parse(&crate::decode(bytes, self.encoding.as_deref())?)
    }

    fn compile(&self, text: &str) -> Result<Puzzle, loshu_lang::Error> {
        let constants = self.constants.iter().map(|(name, value)| Setting::parse(&format!("{name}={value}")));
        let puzzle = loshu_lang::compile(text, &constants.collect::<Result<Vec<_>, _>>()?)?;
        if !self.raw {
            puzzle.check_exchanges(loshu_engine::respects_exchanges)?;
        }
        Ok(Puzzle::new(puzzle, None))
    }
}
