//! How a kind of clue looks: the words after `as` and `with`.

use loshu_messages::{Message, say};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClueShape {
    Cage,
    Region,
    Line,
    Edge,
    Outside,
    Cell,
    /// The point where four cells meet.
    Corner,
    /// Two sets of as many cells. The clue's cells are the first, and then the second.
    Twins,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Bulb,
    Arrow,
    Dashes,
    /// At both ends of a line.
    Circles,
    Diamonds,
    White,
    Black,
    /// In a cell.
    Circle,
    Square,
    /// An outside clue that looks along a diagonal.
    Slant,
    /// An outside clue whose cells are shaded where they are not 0.
    Shading,
    /// Not drawn: a rule that holds where nothing is marked.
    Nothing,
}

/// Of a line. Each has a pattern of its own too, for print in black and white.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Colour {
    Grey,
    Green,
    Purple,
    Blue,
    Orange,
    Teal,
    Pink,
    Red,
    Yellow,
}

impl ClueShape {
    pub(crate) const WORDS: [(&str, Self); 8] = [
        ("cage", Self::Cage),
        ("region", Self::Region),
        ("line", Self::Line),
        ("edge", Self::Edge),
        ("outside", Self::Outside),
        ("cell", Self::Cell),
        ("corner", Self::Corner),
        ("twins", Self::Twins),
    ];

    /// What follows `as`.
    pub fn word(self) -> &'static str {
        Self::WORDS.iter().find(|(_, shape)| *shape == self).map_or("", |(word, _)| word)
    }

    pub(super) fn noun(self) -> Message {
        match self {
            Self::Cage => say::clue_cage(),
            Self::Region | Self::Twins => say::clue_region(),
            Self::Line => say::curve_line(),
            Self::Edge | Self::Cell | Self::Corner => say::clue_mark(),
            Self::Outside => say::clue_outside(),
        }
    }

    /// What may follow `with`, besides a colour.
    pub(crate) fn styles(self) -> &'static [(&'static str, Style)] {
        match self {
            Self::Line => &[
                ("bulb", Style::Bulb),
                ("arrow", Style::Arrow),
                ("dashes", Style::Dashes),
                ("circles", Style::Circles),
                ("diamonds", Style::Diamonds),
            ],
            Self::Edge => &[("white", Style::White), ("black", Style::Black), ("nothing", Style::Nothing)],
            Self::Outside => &[("slant", Style::Slant), ("shading", Style::Shading)],
            Self::Cell => &[("circle", Style::Circle), ("square", Style::Square)],
            Self::Corner => &[("white", Style::White), ("black", Style::Black)],
            Self::Cage | Self::Region | Self::Twins => &[],
        }
    }

    pub(crate) fn colours(self) -> &'static [(&'static str, Colour)] {
        if self != Self::Line {
            return &[];
        }
        &[
            ("grey", Colour::Grey),
            ("green", Colour::Green),
            ("purple", Colour::Purple),
            ("blue", Colour::Blue),
            ("orange", Colour::Orange),
            ("teal", Colour::Teal),
            ("pink", Colour::Pink),
            ("red", Colour::Red),
            ("yellow", Colour::Yellow),
        ]
    }

    /// How many of a kind's parameters are its cells.
    pub(crate) fn cell_parameters(self) -> usize {
        if matches!(self, Self::Edge | Self::Twins) { 2 } else { 1 }
    }

    /// Whether each of those is one cell, and not a list.
    pub(crate) fn takes_single_cells(self) -> bool {
        matches!(self, Self::Edge | Self::Cell)
    }

    /// The arguments for a call's cells.
    pub(crate) fn example(self) -> &'static str {
        match self {
            Self::Cell => "r1c1",
            Self::Edge => "r1c1, r1c2",
            Self::Corner => "[r1c1, r1c2, r2c1, r2c2]",
            Self::Twins => "[r1c1, r1c2], [r3c2, r3c3]",
            Self::Cage | Self::Region | Self::Line | Self::Outside => "[r1c1, r1c2]",
        }
    }
}
