//! Random words, numerals, remainders and blanks for signs.

use super::Maker;
use crate::meaning::reference::fillings::fillings;
use crate::meaning::reference::forms::Kind;
use crate::meaning::reference::runs::under_each_tree;
use crate::meaning::tree::{CellId, CellKind, Link, Pool, Run, Sign, Statement, Symbol, Term};

const LETTERS: [&str; 4] = ["A", "B", "兔", "K"];

impl Maker {
    /// From now on, numbers may be words.
    pub fn allow_words(&mut self) {
        self.has_words = true;
        if self.dice.percent(70) {
            self.puzzle.base = Some(self.dice.number(2..=6));
        }
        self.puzzle.allows_leading_zeros = self.dice.percent(30);
        if self.dice.percent(50) {
            let entries = self.dice.some(&[-1, 0, 0, 1, 1, 2, 3, 4, 7, 12], 4..=6);
            self.puzzle.pool = Some(Pool { entries, repeats: self.dice.percent(40) });
        }
    }

    /// A new letter or box while the fillings are few, and then a letter again or a digit.
    fn symbol(&mut self) -> Symbol {
        let letters = self.puzzle.cells_of(&CellKind::Letter);
        let has_room = fillings(&self.puzzle).len() <= 25 && letters.len() < LETTERS.len();
        match self.dice.size(1..=6) {
            1 | 2 if has_room => Symbol::Cell(self.puzzle.add_cell("□", CellKind::Box)),
            3..=5 if has_room => Symbol::Cell(self.puzzle.add_cell(LETTERS[letters.len()], CellKind::Letter)),
            1..=5 if !letters.is_empty() => Symbol::Cell(self.dice.pick(&letters)),
            _ => Symbol::Digit(self.dice.number(0..=self.puzzle.base() - 1)),
        }
    }

    pub fn word(&mut self) -> Term {
        let length = self.dice.pick(&[1, 1, 2, 2, 3]);
        let symbols: Vec<Symbol> = (0..length).map(|_| self.symbol()).collect();
        if symbols.iter().all(|symbol| matches!(symbol, Symbol::Digit(_))) {
            // Digits alone are no word, and are decimal in every base.
            return Term::Number(self.dice.number(1..=12));
        }
        if let [Symbol::Cell(cell)] = symbols[..] {
            return Term::Cell(cell);
        }
        self.puzzle.words.push(symbols.clone());
        Term::Word(symbols)
    }

    pub fn decimal(&mut self) -> Term {
        let [whole, fraction]: [Vec<Symbol>; 2] =
            [(); 2].map(|()| (0..self.dice.size(1..=2)).map(|_| self.symbol()).collect());
        let symbols = [&whole[..], &fraction].concat();
        if symbols.iter().any(|symbol| matches!(symbol, Symbol::Cell(_))) {
            self.puzzle.decimals.extend(symbols);
            if whole.len() > 1 {
                self.puzzle.words.push(whole.clone());
            }
        }
        Term::Decimal(whole, fraction)
    }

    pub fn school_operand(&mut self) -> Term {
        if self.has_words {
            return self.word();
        }
        match self.some_cell() {
            Some(cell) if self.dice.percent(65) => Term::Cell(cell),
            _ => Term::Number(self.dice.number(1..=12)),
        }
    }

    pub fn add_numerals(&mut self) {
        if self.dice.percent(30) {
            self.puzzle.base = Some(self.dice.number(3..=5));
        }
        let count = self.dice.size(2..=4);
        let entries = (0..count).map(|_| self.dice.number(0..=self.puzzle.base().min(6) - 1)).collect();
        self.puzzle.pool = Some(Pool { entries, repeats: false });
        if self.dice.percent(35) {
            self.add_named_cell();
        }
        for _ in 0..self.dice.size(1..=2) {
            let name = self.fresh_name("n");
            self.puzzle.add_cell(name, CellKind::Numeral);
        }
    }

    /// Adds a rule about a run that has blanks for signs, any brackets, or both.
    pub fn add_run(&mut self) {
        let written = [Sign::Plus, Sign::Minus, Sign::Times, Sign::Divide];
        self.puzzle.has_any_brackets = self.dice.percent(45);
        if !self.puzzle.has_any_brackets {
            self.puzzle.signs = self.dice.some(&[&written[..], &[Sign::Join]].concat(), 2..=4);
        } else if self.dice.percent(70) {
            self.puzzle.signs = self.dice.some(&written, 1..=3);
        }
        self.add_free_cell();

        let length = self.dice.size(3..=4);
        let operands = (0..length).map(|_| self.term(Kind::Plain, 0)).collect();
        let mut links: Vec<Link> = (1..length).map(|_| Link::Written(self.dice.pick(&written))).collect();
        if !self.puzzle.signs.is_empty() {
            let places: Vec<usize> = (0..links.len()).collect();
            for at in self.dice.some(&places, 1..=2) {
                links[at] = Link::Blank(self.puzzle.add_cell("○", CellKind::Sign));
            }
        }
        let tree = self.tree_cell(length);

        let run = Term::Run(Run { operands, links, tree });
        if !self.puzzle.signs.is_empty() && self.dice.percent(40) {
            let uses = Term::Uses(self.dice.some(&self.puzzle.signs, 1..=2));
            self.pin(uses, "{} = {}", Kind::Num);
        }
        if self.dice.percent(30) {
            self.state(Statement::Objective { keyword: "maximize", value: run });
            return;
        }
        let comparisons: &[&str] =
            if self.puzzle.signs.is_empty() { &["{} = {}"] } else { &["{} = {}", "{} != {}", "{} <= {}"] };
        let comparison = self.dice.pick(comparisons);
        self.pin(run, comparison, Kind::Num);
    }

    fn tree_cell(&mut self, length: usize) -> Option<CellId> {
        if !self.puzzle.has_any_brackets {
            return None;
        }
        let trees = under_each_tree(&vec![None; length], &vec![Sign::Plus; length - 1]).len();
        Some(self.puzzle.add_cell("brackets", CellKind::Tree(trees)))
    }
}
