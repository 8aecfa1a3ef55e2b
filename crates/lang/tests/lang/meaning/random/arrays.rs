//! Random arrays and hidden cells.

use super::{Maker, apply};
use crate::meaning::reference::forms::Kind;
use crate::meaning::tree::{Array, CellKind, Statement, Term};

impl Maker {
    pub(super) fn use_array(&mut self, turn: usize) {
        self.add_free_cell();
        let is_hidden = turn % 2 == 1;
        let sizes = self.dice.pick(&[&[][..], &[0], &[3], &[1, 2], &[2, 2], &[3, 1]]).to_vec();
        let array = self.add_array(sizes, is_hidden);

        let count = self.dice.size(0..=array.sizes.len());
        let indices: Vec<Term> = (0..count).map(|_| self.term(Kind::Index, 1)).collect();
        let mut term = Term::Item(array.clone(), indices);
        if count == 0 && !array.sizes.is_empty() {
            term = apply("number({…})", Kind::ManyNumbers, [term]);
        }
        if is_hidden {
            // An objective would have several values in one solution.
            let comparison = self.dice.pick(&["{} = {}", "{} = {}", "{} < {}"]);
            let other = self.term(Kind::Num, 1);
            self.state(Statement::Rule(apply(comparison, Kind::Num, [term, other])));
        } else {
            self.ask_about(term, Kind::Num);
        }
    }

    fn add_array(&mut self, sizes: Vec<usize>, is_hidden: bool) -> Array {
        let name = self.fresh_name("k");
        let low = self.dice.number(-1..=1);
        let kind = CellKind::InArray(vec![low, low + 1]);
        let mut cells = Vec::new();
        for at in 0..sizes.iter().product() {
            let index = match sizes[..] {
                [] => String::new(),
                [_, columns] if self.dice.percent(50) => {
                    format!("[{}, {}]", at / columns + 1, at % columns + 1)
                }
                _ => format!("[{}]", at + 1),
            };
            cells.push(self.puzzle.add_cell(format!("{name}{index}"), kind.clone()));
        }
        let array = Array { name, sizes, cells, low, is_hidden };
        self.puzzle.arrays.push(array.clone());
        array
    }
}
