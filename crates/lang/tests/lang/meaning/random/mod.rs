//! Seeded random puzzles. The seeds take the forms, lists and clues in turn, so a few hundred reach them all.

mod arrays;
mod cells;
mod clues;
mod school;
mod terms;

pub use terms::apply;

use crate::meaning::reference::clues::CLUE_KINDS;
use crate::meaning::reference::figures::LISTS;
use crate::meaning::reference::fillings::fillings;
use crate::meaning::reference::forms::{FORMS, Form, Kind};
use crate::meaning::reference::value::{Number, Value};
use crate::meaning::reference::{judge, value_of};
use crate::meaning::tree::{Loop, Loops, Puzzle, Statement, Term};
use loshu_oracle::Dice;
use num_traits::ToPrimitive;
use terms::{Function, Name};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    /// Each function, test and operator, with any others inside it.
    Forms,
    /// Loops of rules, `let`, and functions of one's own.
    Names,
    /// Each list of each figure, and `up to`.
    Figures,
    /// Each standard clue, `unmarked`, and kinds of one's own.
    Clues,
    /// Words, numerals, remainders and signs.
    School,
    /// Constant conditions that guard what would be an error.
    Guards,
    /// Arrays, and hidden cells.
    Arrays,
    /// `up to` rows, columns, translation and values, with each other and with the motions and cycles.
    Classes,
}

impl Family {
    pub fn puzzle(self, seed: u64) -> Puzzle {
        let mut maker = Maker::new(seed << 8 | self as u64);
        let turn = seed as usize;
        match self {
            Self::Forms => maker.use_form(&FORMS[turn % FORMS.len()]),
            Self::Names => maker.use_names(),
            Self::Figures => maker.use_list(turn),
            Self::Clues => match turn % (CLUE_KINDS.len() + 4) {
                0 => maker.add_grid_with_own_kind(),
                1 | 2 => maker.add_grid_with_unmarked(),
                3 => maker.add_grid_with_label_in_hole(),
                at => maker.add_grid_with_clue(&CLUE_KINDS[at - 4]),
            },
            Self::School => maker.use_school_forms(turn),
            Self::Arrays => maker.use_array(turn),
            Self::Classes => maker.add_grid_in_classes(),
            Self::Guards => maker.use_guard(turn),
        }
        // Words may all have come out as plain numbers.
        if maker.puzzle.cells.is_empty() {
            maker.add_free_cell();
        }
        maker.puzzle
    }
}

/// A puzzle while it is being made.
pub struct Maker {
    pub dice: Dice,
    pub puzzle: Puzzle,
    names: Vec<Name>,
    functions: Vec<Function>,
    names_made: usize,
    /// For now, terms must not depend on cells.
    keeps_constant: bool,
    has_words: bool,
}

impl Maker {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed),
            puzzle: Puzzle::default(),
            names: Vec::new(),
            functions: Vec::new(),
            names_made: 0,
            keeps_constant: false,
            has_words: false,
        }
    }

    fn fresh_name(&mut self, stem: &str) -> String {
        self.names_made += 1;
        format!("{stem}{}", self.names_made)
    }

    fn state(&mut self, statement: Statement) {
        self.puzzle.statements.push(statement);
    }

    fn has_a_solution_with(&self, statement: Statement) -> bool {
        let mut puzzle = self.puzzle.clone();
        puzzle.statements.push(statement);
        fillings(&puzzle).iter().any(|filling| judge(&puzzle, filling).is_solution)
    }

    /// Adds a rule that compares the term with its value under some filling, so that the rule is seldom idle.
    fn pin(&mut self, term: Term, comparison: &str, kind: Kind) {
        let witnesses = self.dice.some(&fillings(&self.puzzle), 3..=3);
        let mut values = witnesses.iter().map(|filling| value_of(&term, &self.puzzle, filling));
        let value = match values.find(Value::is_defined) {
            Some(value) => literal(&value),
            None if kind == Kind::Num => Term::Number(1),
            None => Term::List(Vec::new()),
        };
        self.state(Statement::Rule(apply(comparison, kind, [term, value])));
    }

    /// Adds a statement whose meaning turns on the term's value.
    fn ask_about(&mut self, term: Term, kind: Kind) {
        match kind {
            // An objective shows its exact value under every filling.
            Kind::Num if self.dice.percent(50) => {
                let keyword = self.dice.pick(&["maximize", "minimize"]);
                self.state(Statement::Objective { keyword, value: term });
            }
            Kind::Num => {
                let comparison = self.dice.pick(&["{} = {}", "{} != {}", "{} <= {}", "{} > {}"]);
                self.pin(term, comparison, kind);
            }
            Kind::Numbers => match self.dice.size(1..=5) {
                1 | 2 => self.pin(term, "{} = {}", kind),
                3 => self.ask_about(apply("len({…})", kind, [term]), Kind::Num),
                _ => self
                    .ask_about(apply("number({…})", Kind::ManyNumbers, [Term::Number(1), term]), Kind::Num),
            },
            Kind::Lines | Kind::Pairs => self.pin(term, "{} = {}", Kind::Lines),
            _ => self.state(Statement::Rule(term)),
        }
    }

    fn add_any_cells(&mut self, needs_figure: bool) {
        if self.dice.percent(15) {
            self.puzzle.base = Some(self.dice.pick(&[2, 3, 16]));
        }
        if !needs_figure && self.dice.percent(80) {
            self.add_loose_cells();
            return;
        }
        let shape = self.dice.pick(&["grid", "grid", "grid", "row", "ring", "pyramid", "hexagon", "figure"]);
        let figure = self.figure_of_shape(shape);
        self.add_figure(figure);
        self.add_givens(&[]);
    }

    fn use_form(&mut self, form: &'static Form) {
        loop {
            self.add_any_cells(form.needs.is_some());
            if self.can_use(form) {
                break;
            }
            self.puzzle = Puzzle::default();
        }
        let depth = self.dice.size(1..=3);
        let term = self.application(form, depth);
        self.ask_about(term, form.gives);
    }

    fn use_names(&mut self) {
        self.add_any_cells(false);
        for _ in 0..self.dice.size(0..=3) {
            if self.dice.percent(50) {
                self.define_value(1);
            } else {
                self.define_function(1);
            }
        }
        if self.dice.percent(50) {
            let rules = self.loop_of_rules(1);
            self.state(rules);
        } else {
            self.ask_about_anything(2);
        }
    }

    fn ask_about_anything(&mut self, depth: usize) {
        let kind = self.dice.pick(&[Kind::Num, Kind::Numbers, Kind::Condition]);
        let term = self.term(kind, depth);
        self.ask_about(term, kind);
    }

    fn use_list(&mut self, turn: usize) {
        let all: Vec<(&str, &str)> =
            LISTS.iter().flat_map(|&(shape, names)| names.iter().map(move |&name| (shape, name))).collect();
        let (shape, name) = all[turn % all.len()];
        let (figure, list) = loop {
            let figure = self.figure_of_shape(shape);
            let lists: Vec<_> = figure.lists.iter().filter(|list| list.name.starts_with(name)).collect();
            if !lists.is_empty() {
                let list = self.dice.pick(&lists).clone();
                break (figure, list);
            }
        };
        self.add_figure(figure);
        self.add_givens(&[]);

        let term = Term::FigureList(list.name.clone());
        if self.dice.percent(35) {
            self.add_symmetry();
            self.ask_about_anything(0);
        } else if list.is_of_cells() {
            self.ask_about(term, Kind::Numbers);
        } else {
            self.ask_about(term, Kind::Lines);
        }
    }

    fn use_school_forms(&mut self, turn: usize) {
        match turn % 6 {
            0 | 1 => self.add_run(),
            2 => {
                self.add_numerals();
                self.ask_about_anything(1);
            }
            3 => {
                self.allow_words();
                let divisions: Vec<&Form> =
                    FORMS.iter().filter(|form| form.gives == Kind::Division).collect();
                let form = self.dice.pick(&divisions);
                let division = self.application(form, 1);
                self.state(Statement::Rule(division));
            }
            _ => {
                self.allow_words();
                let word = if self.dice.percent(40) { self.decimal() } else { self.word() };
                let other = self.term(Kind::Num, 1);
                self.ask_about(apply("{} - {}", Kind::Num, [word, other]), Kind::Num);
            }
        }
    }

    /// A rule for each i, about `list[i - 1]` or `6 / (i - 1)`, which are errors where i is 1.
    fn use_guard(&mut self, turn: usize) {
        self.add_loose_cells();
        let list = Term::List((0..3).map(|_| self.term(Kind::Plain, 0)).collect());
        let i = || Term::Name("i".into());
        let before = apply("{} - {}", Kind::Num, [i(), Term::Number(1)]);
        let risky = if self.dice.percent(50) {
            apply("{}[{}]", Kind::Numbers, [list.clone(), before])
        } else {
            apply("{} / {}", Kind::Num, [Term::Number(6), before])
        };
        let guarded = apply("{} >= {}", Kind::Num, [risky, apply("{}[{}]", Kind::Numbers, [list, i()])]);

        let is_first = apply("{} = {}", Kind::Num, [i(), Term::Number(1)]);
        let is_later = apply("{} > {}", Kind::Num, [i(), Term::Number(1)]);
        let logic = |text: &str, operands: &[Term]| apply(text, Kind::Condition, operands);
        let rule = match turn % 4 {
            0 => logic("{} or {}", &[is_first, guarded]),
            1 => logic("{} implies {}", &[is_later, guarded]),
            2 => logic("not {}", &[logic("{} and {}", &[is_later, guarded])]),
            _ => {
                let choice = logic("if {} then {} else {}", &[is_later, guarded, Term::Number(1)]);
                apply("{} = {}", Kind::Num, [choice, Term::Number(1)])
            }
        };
        let list = apply("{}..{}", Kind::Constant, [Term::Number(1), Term::Number(3)]);
        let loops = Loops { loops: vec![Loop { pattern: vec!["i".into()], list }], filter: None };
        self.state(Statement::For(loops, vec![Statement::Rule(rule)]));
    }
}

/// A term that is worth a defined value, or 0 in place of a number that is too long to write.
fn literal(value: &Value) -> Term {
    if let Value::List(items) = value {
        return Term::List(items.iter().map(literal).collect());
    }
    let number: &Number = value.number().expect("the value is defined");
    match (number.numer().to_i64(), number.denom().to_i64()) {
        (Some(whole), Some(1)) => Term::Number(whole),
        (Some(above), Some(below)) => apply("{} / {}", Kind::Num, [Term::Number(above), Term::Number(below)]),
        _ => Term::Number(0),
    }
}
