//! A search as a walk round its tree.

use crate::Cut;
use crate::backtrack::Backtrack;
use crate::look_ahead::LookAhead;
use loshu_model::{Int, Model};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Searcher {
    /// It fills the cells in cell order, and tries the numbers that are left from the least up.
    Textbook(Checking),
    Engine,
}

/// When a textbook search checks a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checking {
    /// When every cell of the puzzle is filled.
    AtTheEnd,
    /// When the rule's own cells are.
    WhenFilled,
    /// A sum also after each of its cells. Its last cell is then worked out.
    SumsEarly,
}

impl Searcher {
    pub(crate) fn start(self, model: Model) -> Box<dyn Search> {
        match self {
            Self::Textbook(checking) => Box::new(Backtrack::new(model, checking)),
            Self::Engine => Box::new(LookAhead::new(model)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Open,
    Cut,
    Solved,
}

/// A number that a search has put into a cell.
pub struct Placed {
    pub cell: usize,
    pub value: Int,
}

/// It stands at one node of the tree, at first the root.
pub trait Search: Send {
    fn fate(&self) -> Fate;
    /// Goes down to the next child of an open node that has not been visited. Says whether there was one.
    fn enter(&mut self) -> bool;
    /// Goes back up.
    fn leave(&mut self);
    /// What was placed last; `None` at the root.
    fn latest(&self) -> Option<Placed>;
    /// Why this node is cut.
    fn cut(&self) -> Cut;
}
