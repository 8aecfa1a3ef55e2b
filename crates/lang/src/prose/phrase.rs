//! The words for one expression, and when they need brackets.

/// How tightly a phrase holds together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grip {
    /// "if …, then …", or "for each …".
    Sentence,
    Or,
    And,
    Test,
    /// "a, b and c".
    Series,
    /// Words that might run on, such as "the sum of a and b".
    Words,
    /// Words that plainly end, such as "cell 3".
    Name,
    Sum,
    Product,
    Power,
    Atom,
}

/// A list whose items have words of their own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Known {
    Board,
    Rows,
    Columns,
    /// Its cells are called `k[1]` in the picture too.
    Array(String),
    Range {
        low: String,
        high: String,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Phrase {
    pub text: String,
    pub grip: Grip,
    /// 0 for a number or a condition, 1 for a list of those, and so on.
    pub depth: usize,
    pub known: Option<Known>,
}

impl Phrase {
    pub fn new(text: impl Into<String>, grip: Grip) -> Self {
        Self { text: text.into(), grip, depth: 0, known: None }
    }

    pub fn with_depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    pub fn known_as(self, known: Known) -> Self {
        Self { known: Some(known), ..self }
    }

    pub fn is_list(&self) -> bool {
        self.depth > 0
    }

    /// With brackets, if it is looser than `least`.
    pub fn within(&self, least: Grip) -> String {
        if self.grip < least { format!("({})", self.text) } else { self.text.clone() }
    }

    /// As what "the digits of" or "the sum of" is said of. Arithmetic would seem to go on outside.
    pub fn as_object(&self) -> String {
        let is_arithmetic = matches!(self.grip, Grip::Sum | Grip::Product);
        self.within(if is_arithmetic { Grip::Power } else { Grip::Series })
    }
}

/// An exponent in small raised digits, if it is a whole number.
pub fn raised(exponent: &str) -> Option<String> {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    exponent.chars().map(|digit| Some(RAISED[digit.to_digit(10)? as usize])).collect()
}
