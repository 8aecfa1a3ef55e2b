//! The engine's way as a tree: after each number it simplifies the puzzle, fills the cells that have one
//! number left, and goes on with the cell that has the fewest. Its counts also use symmetry and
//! tables, which have no tree to show.

use crate::Cut;
use crate::search::{Fate, Placed, Search};
use loshu_engine::{Outlook, Techniques, is_plainly_impossible};
use loshu_model::{CellId, Given, Model};

/// So many rules are tried as the one that is to blame for a cut.
const MOST_SUSPECTS: usize = 100;

pub struct LookAhead {
    /// Its givens end with the numbers that are placed.
    model: Model,
    is_filled: Vec<bool>,
    /// The root first.
    nodes: Vec<Node>,
}

struct Node {
    outlook: Outlook,
    /// The cell to fill next, and how many of its values have been tried.
    cell: Option<usize>,
    tried: u64,
}

impl LookAhead {
    pub fn new(model: Model) -> Self {
        let mut is_filled = vec![false; model.cells.len()];
        for given in &model.givens {
            is_filled[given.cell.index()] = true;
        }
        let outlook = Outlook::of(&model);
        let mut search = Self { model, is_filled, nodes: Vec::new() };
        search.push(outlook);
        search
    }

    fn push(&mut self, outlook: Outlook) {
        let empty = (0..self.is_filled.len()).filter(|&cell| !self.is_filled[cell]);
        let cell = if outlook.is_hopeless() { None } else { empty.min_by_key(|&cell| outlook.choices(cell)) };
        self.nodes.push(Node { outlook, cell, tried: 0 });
    }
}

impl Search for LookAhead {
    fn fate(&self) -> Fate {
        let Node { outlook, cell, .. } = self.nodes.last().expect("the root is never left");
        if cell.is_some() {
            Fate::Open
        } else if !outlook.is_hopeless() && self.model.is_solution(&outlook.least_filling()) {
            Fate::Solved
        } else {
            Fate::Cut
        }
    }

    fn enter(&mut self) -> bool {
        let node = self.nodes.last_mut().expect("the root is never left");
        let Some(cell) = node.cell else { return false };
        if node.tried == node.outlook.choices(cell) {
            return false;
        }
        let (value, next) = node.outlook.choose(cell, node.tried);
        node.tried += 1;

        self.model.givens.push(Given { cell: CellId(cell as u32), value });
        self.is_filled[cell] = true;
        self.push(next);
        true
    }

    fn leave(&mut self) {
        if let Some(Placed { cell, .. }) = self.latest() {
            self.is_filled[cell] = false;
            self.model.givens.pop();
            self.nodes.pop();
        }
    }

    fn latest(&self) -> Option<Placed> {
        if self.nodes.len() == 1 {
            return None;
        }
        let given = self.model.givens.last()?;
        Some(Placed { cell: given.cell.index(), value: given.value.clone() })
    }

    /// The engine does not say which rule failed, so each is tried alone.
    fn cut(&self) -> Cut {
        let mut alone = Model { rules: Vec::new(), ..self.model.clone() };
        if is_plainly_impossible(&alone, &Techniques::NONE) {
            return Cut::NumbersRunOut;
        }
        for (number, rule) in self.model.rules.iter().enumerate().take(MOST_SUSPECTS) {
            alone.rules = vec![rule.clone()];
            if is_plainly_impossible(&alone, &Techniques::ALL) {
                return Cut::Broken { rule: number, place: rule.condition };
            }
        }
        Cut::RulesTogether
    }
}
