//! Clues: rules that are drawn and have a name. Their kinds are defined in the language.

mod look;
mod maps;
mod offers;
mod places;
pub(crate) mod standard;
mod typed;
mod writing;

pub use look::{ClueShape, Colour, Style};
pub(crate) use maps::{Marked, from_holes, from_map};
pub use offers::ClueOffer;
pub use places::Spot;

use loshu_messages::{Language, Message, say};
use loshu_model::{CellId, ExprId, Rational};
use std::fmt;
use std::ops::RangeInclusive;
use std::slice::Chunks;
use std::sync::Arc;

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

#[derive(Clone, Debug)]
pub struct ClueKind {
    pub name: String,
    pub shape: ClueShape,
    pub style: Style,
    pub colour: Colour,
    /// How many cells an invented one has.
    pub sizes: RangeInclusive<usize>,
    /// The names of the parameters after the cells.
    pub constants: Vec<String>,
    /// The values of the last of those, in a clue that leaves them out.
    pub defaults: Vec<Rational>,
    /// With `{name}` for each constant.
    pub label: String,
    pub called: Texts,
    pub says: Texts,
    /// Its `clue` statement.
    pub definition: String,
}

/// What a clue has for one of its kind's constants. `Display` writes it as a call does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClueConstant {
    Number(Rational),
    List(Vec<Rational>),
    /// `?`. The parts of the condition that use it are left out.
    NotGiven,
}

#[derive(Clone, Debug)]
pub struct Clue {
    pub kind: Arc<ClueKind>,
    pub cells: Vec<CellId>,
    /// Without those at the end that have their defaults.
    pub constants: Vec<ClueConstant>,
    /// Its rule's condition; `None` if it always holds, or is not yet in a model.
    pub condition: Option<ExprId>,
}

impl ClueKind {
    /// The most cells that an invented clue may have.
    pub const MOST_CELLS: usize = crate::limits::INVENTED.most;

    /// Whether its label is a sign that opens towards one of an edge's cells.
    pub fn is_pointed(&self) -> bool {
        self.shape == ClueShape::Edge && matches!(self.label.as_str(), ">" | "<")
    }

    /// Whether its label is just its constants.
    pub fn has_plain_label(&self) -> bool {
        let constants: Vec<String> = self.constants.iter().map(|name| format!("{{{name}}}")).collect();
        self.label == constants.join(",")
    }

    /// Its name for people, such as "thermometer".
    pub fn noun(&self, language: Language) -> Message {
        let shape = self.shape.noun();
        let is_named_as_shape = shape.text(Language::English) == self.name;
        let own = || {
            if is_named_as_shape { shape } else { say::kind_and_shape(self.name.replace('_', " "), shape) }
        };
        self.called.get(language).map_or_else(own, say::verbatim)
    }

    /// Whether it cuts its cells at the borders of boxes or regions.
    pub fn has_segments(&self) -> bool {
        self.definition.contains("segments(")
    }

    /// How many constants a clue must state.
    pub fn required(&self) -> usize {
        self.constants.len() - self.defaults.len()
    }

    /// The defaults of the constants that follow so many stated ones.
    pub(crate) fn defaults_after(&self, stated: usize) -> &[Rational] {
        self.defaults.get(stated.saturating_sub(self.required())..).unwrap_or_default()
    }
}

impl ClueConstant {
    pub fn numbers(&self) -> &[Rational] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::List(numbers) => numbers,
            Self::NotGiven => &[],
        }
    }

    /// As it stands in a label, number by number. An empty list is 0, as in a nonogram.
    fn parts(&self) -> Vec<String> {
        match self {
            Self::NotGiven => vec!["?".into()],
            _ if self.numbers().is_empty() => vec!["0".into()],
            _ => self.numbers().iter().map(Rational::to_string).collect(),
        }
    }
}

impl fmt::Display for ClueConstant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::List(numbers) if numbers.is_empty() => f.write_str("[]"),
            Self::List(_) => write!(f, "[{}]", self.parts().join(", ")),
            _ => f.write_str(&self.parts()[0]),
        }
    }
}

impl Clue {
    pub fn new(kind: &Arc<ClueKind>, cells: Vec<CellId>, mut constants: Vec<ClueConstant>) -> Self {
        while constants.len() > kind.required()
            && let Some(default) = kind.defaults_after(constants.len() - 1).first()
            && constants.last() == Some(&ClueConstant::Number(default.clone()))
        {
            constants.pop();
        }
        Self { kind: Arc::clone(kind), cells, constants, condition: None }
    }

    /// A clue whose label has these numbers. They are one list if the kind has only one constant for them.
    pub fn with_numbers(kind: &Arc<ClueKind>, cells: Vec<CellId>, numbers: Vec<Rational>) -> Self {
        if kind.constants.len() == 1 && numbers.len() > 1 {
            return Self::new(kind, cells, vec![ClueConstant::List(numbers)]);
        }
        Self::new(kind, cells, numbers.into_iter().map(ClueConstant::Number).collect())
    }

    /// Its cells, for each parameter that takes some.
    pub fn cell_arguments(&self) -> Chunks<'_, CellId> {
        self.cells.chunks(self.cells.len().div_ceil(self.kind.shape.cell_parameters()).max(1))
    }

    /// Empty for a clue that leaves all its constants to their defaults.
    pub fn label(&self) -> String {
        if self.constants.is_empty() && !self.kind.constants.is_empty() {
            return String::new();
        }
        self.filled_in(&self.kind.label, 0)
    }

    /// Its label's numbers one by one, if that is just a list.
    pub fn listed_label(&self) -> Option<Vec<String>> {
        let [list @ ClueConstant::List(_)] = &self.constants[..] else { return None };
        (self.kind.label == format!("{{{}}}", self.kind.constants[0])).then(|| list.parts())
    }

    /// The text with the values of the constants, from the `first` on, in place of their `{name}`s.
    fn filled_in(&self, text: &str, first: usize) -> String {
        let stated = self.constants.iter().map(|constant| constant.parts().join(","));
        let defaults = self.kind.defaults_after(self.constants.len()).iter().map(Rational::to_string);
        let mut text = text.to_owned();
        for (name, value) in self.kind.constants.iter().zip(stated.chain(defaults)).skip(first) {
            text = text.replace(&format!("{{{name}}}"), &value);
        }
        text
    }

    /// What its kind `says`, with the constants that have defaults filled in.
    pub fn instruction(&self, language: Language) -> Option<String> {
        let says = self.kind.says.get(language)?;
        let words = self.filled_in(says, self.kind.required());
        if self.constants.len() <= self.kind.required() || words == says {
            return Some(words);
        }
        Some(say::where_marked(self.label(), words).text(language))
    }

    /// Its label and what its kind is called, such as "15 cage".
    pub fn noun(&self, language: Language) -> Message {
        let called = self.kind.noun(language);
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
            _ if self.label().is_empty() => "o".into(),
            _ => self.label(),
        }
    }
}
