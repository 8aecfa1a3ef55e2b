//! What an expression can be worth.

use crate::meaning::tree::CellId;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

pub type Number = BigRational;

pub fn number(value: i64) -> Number {
    Number::from_integer(value.into())
}

#[derive(Clone, Debug)]
pub enum Value {
    Undefined,
    /// A condition is 1 or 0.
    Number(Number),
    /// A number that knows which cell it stands in.
    Cell(CellId, Number),
    /// Its items may be undefined, one by one.
    List(Vec<Value>),
}

impl Value {
    pub fn number(&self) -> Option<&Number> {
        match self {
            Self::Number(number) | Self::Cell(_, number) => Some(number),
            Self::Undefined => None,
            Self::List(_) => panic!("a list is no number"),
        }
    }

    pub fn whole(&self) -> Option<&Number> {
        self.number().filter(|number| number.is_integer())
    }

    /// A whole number that counts something, such as an index.
    pub fn small(&self) -> Option<i64> {
        self.whole()?.to_i64()
    }

    pub fn holds(&self) -> bool {
        self.number().expect("a condition is never undefined").is_one()
    }

    pub fn cell(&self) -> CellId {
        match self {
            Self::Cell(cell, _) => *cell,
            other => panic!("{other:?} is no cell"),
        }
    }

    pub fn items(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            Self::Undefined => None,
            other => panic!("{other:?} is no list"),
        }
    }

    /// The items of a list, if it and all of them are defined.
    pub fn numbers(&self) -> Option<Vec<Number>> {
        self.items()?.iter().map(|item| item.number().cloned()).collect()
    }

    /// Whether nothing in it is undefined, however deep.
    pub fn is_defined(&self) -> bool {
        match self {
            Self::Undefined => false,
            Self::Number(_) | Self::Cell(..) => true,
            Self::List(items) => items.iter().all(Self::is_defined),
        }
    }

    /// Item by item. It has no answer if anything in either is undefined.
    pub fn equals(&self, other: &Self) -> Option<bool> {
        if !self.is_defined() || !other.is_defined() {
            return None;
        }
        let (Self::List(these), Self::List(those)) = (self, other) else {
            return Some(self.number() == other.number());
        };
        let mut pairs = these.iter().zip(those);
        Some(these.len() == those.len() && pairs.all(|(this, that)| this.equals(that) == Some(true)))
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Number(number(value))
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::from(count as i64)
    }
}

impl From<bool> for Value {
    fn from(holds: bool) -> Self {
        Self::from(i64::from(holds))
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(T::into).collect())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Undefined, T::into)
    }
}
