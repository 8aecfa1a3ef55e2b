//! Clues: rules that are drawn and have a name. Their kinds are defined in the language.

mod maps;
mod places;
pub(crate) mod standard;
mod writing;

pub(crate) use maps::{Marked, from_holes, from_map};

use loshu_messages::{Language, Message, say};
use loshu_model::{CellId, ExprId, Rational};
use std::ops::RangeInclusive;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClueShape {
    Cage,
    Region,
    Line,
    Edge,
    Outside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Bulb,
    Arrow,
    Dashes,
    White,
    Black,
    /// An outside clue that looks along a diagonal.
    Slant,
    /// Not drawn: a rule that holds where nothing is marked.
    Nothing,
}

impl ClueShape {
    pub(crate) const ALL: [Self; 5] = [Self::Cage, Self::Region, Self::Line, Self::Edge, Self::Outside];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Cage => "cage",
            Self::Region => "region",
            Self::Line => "line",
            Self::Edge => "edge",
            Self::Outside => "outside",
        }
    }

    fn noun(self) -> Message {
        match self {
            Self::Cage => say::clue_cage(),
            Self::Region => say::clue_region(),
            Self::Line => say::curve_line(),
            Self::Edge => say::clue_mark(),
            Self::Outside => say::clue_outside(),
        }
    }

    /// What may follow `with`.
    pub(crate) fn styles(self) -> &'static [(&'static str, Style)] {
        match self {
            Self::Line => &[("bulb", Style::Bulb), ("arrow", Style::Arrow), ("dashes", Style::Dashes)],
            Self::Edge => &[("white", Style::White), ("black", Style::Black), ("nothing", Style::Nothing)],
            Self::Outside => &[("slant", Style::Slant)],
            Self::Cage | Self::Region => &[],
        }
    }

    /// How many of a kind's parameters are its cells.
    pub(crate) fn cell_parameters(self) -> usize {
        if self == Self::Edge { 2 } else { 1 }
    }
}

/// The setter's own words, in one language or two.
#[derive(Clone, Debug, Default)]
pub struct Texts(pub(crate) Vec<String>);

impl Texts {
    /// The one in the language's script, or else the first.
    pub fn get(&self, language: Language) -> Option<&str> {
        let is_chinese = |text: &str| text.chars().any(|c| matches!(c, '\u{3400}'..='\u{9fff}'));
        let fits = |text: &&String| is_chinese(text) == (language == Language::Chinese);
        self.0.iter().find(fits).or(self.0.first()).map(String::as_str)
    }
}

#[derive(Debug)]
pub struct ClueKind {
    pub name: String,
    pub shape: ClueShape,
    pub style: Style,
    /// How many cells an invented one has.
    pub sizes: RangeInclusive<usize>,
    /// The names of the parameters after the cells.
    pub constants: Vec<String>,
    /// With `{name}` for each constant.
    pub label: String,
    pub called: Texts,
    pub says: Texts,
    /// Its `clue` statement.
    pub definition: String,
}

#[derive(Clone, Debug)]
pub struct Clue {
    pub kind: Arc<ClueKind>,
    pub cells: Vec<CellId>,
    pub constants: Vec<Rational>,
    /// Its rule's condition; `None` if it always holds, or is not yet in a model.
    pub condition: Option<ExprId>,
}

impl ClueKind {
    /// Whether its label is a sign that opens towards one of an edge's cells.
    pub fn is_pointed(&self) -> bool {
        self.shape == ClueShape::Edge && matches!(self.label.as_str(), ">" | "<")
    }
}

impl Clue {
    pub fn new(kind: &Arc<ClueKind>, cells: Vec<CellId>, constants: Vec<Rational>) -> Self {
        Self { kind: Arc::clone(kind), cells, constants, condition: None }
    }

    pub fn label(&self) -> String {
        let mut label = self.kind.label.clone();
        for (name, value) in self.kind.constants.iter().zip(&self.constants) {
            label = label.replace(&format!("{{{name}}}"), &value.to_string());
        }
        label
    }

    /// Its label and what its kind is called, such as "15 cage".
    pub fn noun(&self, language: Language) -> Message {
        let own = || say::kind_and_shape(self.kind.name.replace('_', " "), self.kind.shape.noun());
        let called = self.kind.called.get(language).map_or_else(own, say::verbatim);
        if self.constants.is_empty() { called } else { say::labelled_clue(self.label(), called) }
    }

    /// The symbol between an edge's cells in plain text, where the first is to the left or else above.
    pub fn symbol(&self, is_across: bool) -> String {
        if self.kind.is_pointed() {
            let opens_to_first = (self.kind.label == ">") == (self.cells[0] < self.cells[1]);
            let symbol = match (is_across, opens_to_first) {
                (true, true) => ">",
                (true, false) => "<",
                (false, true) => "v",
                (false, false) => "^",
            };
            return symbol.into();
        }
        match self.kind.style {
            Style::Black => "*".into(),
            _ if self.kind.label.is_empty() => "o".into(),
            _ => self.label(),
        }
    }
}
