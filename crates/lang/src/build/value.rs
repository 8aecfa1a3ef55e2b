//! What an expression of the language stands for.

use super::Item;
use crate::error::{Error, Result};
use crate::limits;
use dashu_base::BitTest;
use loshu_messages::{Message, say};
use loshu_model::number::whole;
use loshu_model::{ExprId, Int, Rational};
use std::sync::Arc;

/// Two words long and cheap to copy, since lists may hold millions.
#[derive(Clone, Debug)]
pub enum Value {
    Small(i64),
    /// Any other constant number.
    Large(Arc<Rational>),
    Truth(bool),
    /// A number that depends on cells.
    Term(ExprId),
    /// A condition that depends on cells.
    Condition(ExprId),
    Range(Arc<Range>),
    List(Arc<List>),
}

/// A list that is not written out until it has to be. Both ends are included.
#[derive(Clone, Debug)]
pub struct Range {
    pub low: Int,
    pub high: Int,
}

impl Range {
    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    pub fn length(&self) -> Int {
        (&self.high - &self.low + Int::ONE).max(Int::ZERO)
    }
}

#[derive(Debug)]
pub struct List {
    pub items: Vec<Item>,
    pub origin: Origin,
    /// When the list is defined; `None` for always. `digits(x)` is not, where x is negative.
    defined: Option<ExprId>,
    /// Whether every item is always there.
    is_fixed: bool,
    is_constant: bool,
    /// What it costs to go through the items.
    pub weight: usize,
    /// 1 for a list of numbers.
    depth: usize,
}

/// What is known of a list beyond its items.
#[derive(Clone, Debug)]
pub enum Origin {
    Other,
    Board,
    /// The cells of an array with two sizes, whose rows are this list.
    Table(Value),
    /// The digits of this number. Those that may be absent come first, and are 0 when they are.
    Digits(Value),
    /// The items of this list, in increasing order.
    Sorted(Value),
    /// The sums of the runs of this list.
    Runs(Value),
}

impl Value {
    pub fn list(items: Vec<Item>, origin: Origin) -> Result<Self> {
        Self::partial_list(items, origin, None)
    }

    /// A list that is defined only where a condition holds, if one is given.
    pub fn partial_list(items: Vec<Item>, origin: Origin, defined: Option<ExprId>) -> Result<Self> {
        let depth = 1 + items.iter().map(|item| item.value.depth()).max().unwrap_or(0);
        limits::NESTING.check(depth)?;
        limits::LIST.check(items.len())?;
        let is_fixed = items.iter().all(Item::is_sure);
        let is_constant = is_fixed && defined.is_none() && items.iter().all(|item| item.value.is_constant());
        let weight = items.iter().map(|item| 1 + item.value.weight()).sum();
        Ok(Self::List(Arc::new(List { items, origin, defined, is_fixed, is_constant, weight, depth })))
    }

    /// A list whose items are all there.
    pub fn list_of(values: impl IntoIterator<Item = Self>) -> Result<Self> {
        Self::list(values.into_iter().map(Into::into).collect(), Origin::Other)
    }

    fn depth(&self) -> usize {
        match self {
            Self::List(list) => list.depth,
            Self::Range(_) => 1,
            _ => 0,
        }
    }

    /// How many steps it takes to copy the digits of its long numbers.
    pub fn weight(&self) -> usize {
        match self {
            Self::Large(value) => 4 + (value.numerator().bit_len() + value.denominator().bit_len()) / 64,
            Self::Range(range) => (range.low.bit_len() + range.high.bit_len()) / 64,
            _ => 0,
        }
    }

    pub fn is_list(&self) -> bool {
        self.depth() > 0
    }

    /// Whether it is a list whose items are all there wherever it is defined.
    pub fn has_fixed_length(&self) -> bool {
        match self {
            Self::List(list) => list.is_fixed,
            other => other.is_list(),
        }
    }

    pub fn is_digits(&self) -> bool {
        matches!(self, Self::List(list) if matches!(list.origin, Origin::Digits(_)))
    }

    pub fn may_be_undefined_list(&self) -> bool {
        matches!(self, Self::List(list) if list.defined.is_some())
    }

    /// The condition that it is not an undefined list. A list that only holds an undefined item is defined.
    pub fn definedness(&self) -> Self {
        match self {
            Self::List(list) => list.defined.map_or(Self::Truth(true), Self::Condition),
            _ => Self::Truth(true),
        }
    }

    pub fn is_condition(&self) -> bool {
        matches!(self, Self::Truth(_) | Self::Condition(_))
    }

    /// Its expression, if it is one thing that depends on cells.
    pub fn id(&self) -> Option<ExprId> {
        match self {
            Self::Term(id) | Self::Condition(id) => Some(*id),
            _ => None,
        }
    }

    /// A constant condition counts as 1 or 0.
    pub fn constant(&self) -> Option<Rational> {
        match self {
            Self::Small(value) => Some((*value).into()),
            Self::Large(value) => Some(Rational::clone(value)),
            Self::Truth(truth) => Some(u8::from(*truth).into()),
            _ => None,
        }
    }

    /// Whether nothing in it depends on cells.
    pub fn is_constant(&self) -> bool {
        match self {
            Self::List(list) => list.is_constant,
            other => other.id().is_none(),
        }
    }

    pub fn integer(&self) -> Option<Int> {
        whole(&self.constant()?).cloned()
    }

    /// What it is, for messages.
    pub fn description(&self) -> Message {
        match self {
            _ if self.depth() > 1 => say::a_list_of_lists(),
            _ if self.is_list() => say::a_list(),
            _ if self.is_condition() => say::a_condition(),
            _ => say::a_number(),
        }
    }

    pub fn not_a_number(&self) -> Error {
        let hint = if self.depth() > 1 { say::take_lines_in_turn() } else { say::take_combine_or_loop() };
        Error::new(say::number_needed(self.description())).with_hint(hint)
    }
}

impl From<Rational> for Value {
    fn from(value: Rational) -> Self {
        match whole(&value).map(i64::try_from) {
            Some(Ok(small)) => Self::Small(small),
            _ => Self::Large(value.into()),
        }
    }
}

impl From<Int> for Value {
    fn from(value: Int) -> Self {
        i64::try_from(&value).map_or_else(|_| Self::Large(Arc::new(value.into())), Self::Small)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Int::from(count).into()
    }
}
