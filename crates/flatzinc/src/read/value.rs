//! What an argument or a name stands for.

use super::ozn::is_made_up;
use crate::error::{Error, Result, quoted};
use crate::flat::{Flat, Term};
use crate::output::{Item, Output, Shape};
use loshu_messages::say;
use loshu_model::Domain;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Value {
    Integer(Term),
    Boolean(Term),
    Set(Domain),
    /// A float or a set of them. It is refused only where it is used.
    Float,
    Array(Arc<Array>),
}

#[derive(Debug)]
pub struct Array {
    pub items: Vec<Value>,
    /// The same items, if all are numbers or Booleans. Constraints share them.
    pub terms: Option<Arc<[Term]>>,
}

impl Value {
    pub fn array(items: Vec<Self>) -> Self {
        Self::Array(Arc::new(Array { terms: items.iter().map(Self::term).collect(), items }))
    }

    pub fn term(&self) -> Option<Term> {
        match self {
            Self::Integer(term) | Self::Boolean(term) => Some(*term),
            _ => None,
        }
    }

    /// Its items, or itself if it is no array.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Array(array) => &array.items,
            single => std::slice::from_ref(single),
        }
    }

    /// The compiler numbers the variables of an array. Messages should call them after the array.
    pub fn name_items(&self, array: &str, flat: &mut Flat) {
        if is_made_up(array) {
            return;
        }
        for (place, item) in self.items().iter().enumerate() {
            if let Some(Term::Var(var)) = item.term()
                && is_made_up(&flat.variables[var].name)
            {
                flat.variables[var].name = format!("{array}[{}]", place + 1);
            }
        }
    }

    /// This value as an output. An array may come with its index sets.
    pub fn output(&self, name: &str, dimensions: Option<Vec<(i64, i64)>>) -> Result<Output> {
        let item = |value: &Self| match value {
            Self::Integer(term) => Ok(Item::Integer(*term)),
            Self::Boolean(term) => Ok(Item::Boolean(*term)),
            Self::Set(set) => Ok(Item::Set(set.clone())),
            Self::Float | Self::Array(_) => Err(Error::floats(name)),
        };
        let items: Vec<_> = self.items().iter().map(item).collect::<Result<_>>()?;
        let shape = match (self, dimensions) {
            (Self::Array(_), Some(dimensions)) => {
                if !Shape::has_places(&dimensions, items.len()) {
                    return Err(Error::new(say::index_sets_do_not_fit(quoted(name))));
                }
                Shape::Array(dimensions)
            }
            (Self::Array(_), None) => Shape::List,
            _ => Shape::Single,
        };
        Ok(Output { name: name.to_owned(), shape, items })
    }
}
