//! Random expressions of each kind, over the cells and names that a puzzle has so far.

use super::Maker;
use crate::meaning::reference::figures::FigureList;
use crate::meaning::reference::fillings::pool_of;
use crate::meaning::reference::forms::{FORMS, Form, Kind};
use crate::meaning::tree::{CellId, CellKind, Definition, Loop, Loops, Statement, Term};

/// A name in scope.
#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub kind: Kind,
    pub is_constant: bool,
}

/// A function that has been defined.
#[derive(Clone)]
pub struct Function {
    name: String,
    takes: Vec<Kind>,
    gives: Kind,
}

/// The form that is written so, applied to operands of which the first is of that kind.
pub fn apply(text: &str, first: Kind, operands: impl Into<Vec<Term>>) -> Term {
    Term::Apply(Form::written(text, first), operands.into())
}

impl Maker {
    /// One with at most `depth` levels of operations.
    pub fn term(&mut self, kind: Kind, depth: usize) -> Term {
        let is_compound = depth > 0 && self.dice.percent(75);
        match kind {
            Kind::Num if self.dice.percent(5) => self.term(Kind::Condition, depth),
            Kind::Num | Kind::Condition | Kind::Numbers | Kind::Lines if is_compound => {
                self.compound(kind, depth)
            }
            Kind::Num => self.plain_number(),
            Kind::Small => self.small_number(),
            Kind::Index if self.dice.percent(50) => Term::Number(self.dice.number(1..=2)),
            Kind::Index => self.term(Kind::Num, depth.min(1)),
            Kind::Constant => self.constant(),
            Kind::Plain => self.school_operand(),
            Kind::Condition => self.plain_condition(),
            Kind::Numbers => self.plain_numbers(depth),
            Kind::Filtered => self.filtered(),
            Kind::Constants => Term::List(
                (0..self.dice.size(0..=2)).map(|_| Term::Number(self.dice.number(-1..=3))).collect(),
            ),
            Kind::Step => Term::Number(self.dice.pick(&[1, 1, 2, 3])),
            Kind::Conditions if self.dice.percent(70) => self.comprehension(Kind::Condition, depth),
            Kind::Conditions => self.list_of(Kind::Condition, depth, 0..=3),
            Kind::Couple => self.list_of(Kind::Num, depth, 2..=2),
            Kind::Table => self.list_of(Kind::Couple, depth, 1..=3),
            Kind::Lines => match self.figure_list(|list| !list.is_of_cells()) {
                Some(list) => list,
                None => self.list_of(Kind::Numbers, depth, 1..=3),
            },
            Kind::EvenLines => match self.figure_list(|list| line_length(list).is_some()) {
                Some(list) => list,
                None => self.term(Kind::Table, depth),
            },
            Kind::Pairs => {
                let pairs = self.figure_lists(FigureList::is_of_pairs);
                Term::FigureList(self.dice.pick(&pairs).name)
            }
            Kind::FigureCell => Term::Cell(self.dice.pick(&self.puzzle.cells_of(&CellKind::InFigure))),
            Kind::Division | Kind::ManyNumbers | Kind::ManyConditions => {
                panic!("{kind:?} is no single operand")
            }
        }
    }

    pub fn can_use(&self, form: &Form) -> bool {
        let has = |name| self.puzzle.figure.as_ref().is_some_and(|figure| figure.list(name).is_some());
        form.needs.is_none_or(|name| has(name) && !self.keeps_constant)
    }

    /// The form, with random operands.
    pub fn application(&mut self, form: &'static Form, depth: usize) -> Term {
        let mut operands = Vec::new();
        for &kind in form.takes {
            let (count, kinds) = match kind {
                Kind::ManyNumbers => (self.dice.size(1..=3), [Kind::Num, Kind::Numbers]),
                Kind::ManyConditions => (self.dice.size(1..=2), [Kind::Condition, Kind::Conditions]),
                _ => (1, [kind; 2]),
            };
            for _ in 0..count {
                let kind = self.dice.pick(&kinds);
                operands.push(self.term(kind, depth - 1));
            }
        }
        Term::Apply(form, operands)
    }

    fn compound(&mut self, kind: Kind, depth: usize) -> Term {
        let functions: Vec<_> =
            self.functions.iter().filter(|function| function.gives == kind).cloned().collect();
        if !functions.is_empty() && !self.keeps_constant && self.dice.percent(40) {
            let function = self.dice.pick(&functions);
            let arguments = function.takes.iter().map(|&kind| self.term(kind, depth - 1)).collect();
            return Term::Call(function.name, arguments);
        }
        if kind == Kind::Numbers && self.dice.percent(25) {
            return self.comprehension(Kind::Num, depth - 1);
        }
        if kind == Kind::Lines && self.dice.percent(25) {
            return self.comprehension(Kind::Numbers, depth - 1);
        }
        let forms: Vec<_> = FORMS.iter().filter(|form| form.gives == kind && self.can_use(form)).collect();
        let form = self.dice.pick(&forms);
        self.application(form, depth)
    }

    /// Often, a name of that kind.
    fn name(&mut self, kind: Kind) -> Option<Term> {
        let fits = |name: &&Name| name.kind == kind && (name.is_constant || !self.keeps_constant);
        let names: Vec<Name> = self.names.iter().filter(fits).cloned().collect();
        if names.is_empty() || self.dice.percent(40) {
            return None;
        }
        Some(Term::Name(self.dice.pick(&names).text))
    }

    fn figure_lists(&self, is_wanted: impl Fn(&FigureList) -> bool) -> Vec<FigureList> {
        let lists = self.puzzle.figure.iter().flat_map(|figure| &figure.lists);
        lists.filter(|list| is_wanted(list)).cloned().collect()
    }

    /// Often, one of the figure's lists that is wanted.
    fn figure_list(&mut self, is_wanted: impl Fn(&FigureList) -> bool) -> Option<Term> {
        let lists = self.figure_lists(is_wanted);
        if lists.is_empty() || self.keeps_constant || self.dice.percent(25) {
            return None;
        }
        Some(Term::FigureList(self.dice.pick(&lists).name))
    }

    /// One that can be named again and again, and is not given if that can be helped.
    pub fn some_cell(&mut self) -> Option<CellId> {
        let cells = &self.puzzle.cells;
        let has_name =
            |cell: &CellId| !matches!(cells[*cell].kind, CellKind::Box | CellKind::Sign | CellKind::Tree(_));
        let mut choices: Vec<CellId> = (0..cells.len()).filter(has_name).collect();
        if choices.iter().any(|&cell| cells[cell].given.is_none()) {
            choices.retain(|&cell| cells[cell].given.is_none());
        }
        if choices.is_empty() || self.keeps_constant {
            return None;
        }
        Some(self.dice.pick(&choices))
    }

    fn plain_number(&mut self) -> Term {
        if let Some(name) = self.name(Kind::Num) {
            return name;
        }
        if self.has_words && !self.keeps_constant && self.dice.percent(70) {
            return self.word();
        }
        let Some(cell) = self.some_cell().filter(|_| self.dice.percent(75)) else {
            return Term::Number(self.dice.pick(&[-3, -1, 0, 1, 1, 2, 2, 3, 4, 6, 12]));
        };
        // Fractions and undefined values are where mistakes hide, so they start at the leaves.
        match self.dice.size(1..=12) {
            1 => apply("{} / {}", Kind::Num, [Term::Cell(cell), Term::Number(2)]),
            2 => apply("{} / {}", Kind::Num, [Term::Number(6), Term::Cell(cell)]),
            _ => Term::Cell(cell),
        }
    }

    fn small_number(&mut self) -> Term {
        let Some(cell) = self.some_cell().filter(|_| self.dice.percent(60)) else {
            return Term::Number(self.dice.number(-1..=3));
        };
        let values = match &self.puzzle.cells[cell].kind {
            CellKind::Free(values) | CellKind::InArray(values) => values.clone(),
            CellKind::Numeral => vec![i64::MAX],
            _ => pool_of(&self.puzzle).entries,
        };
        let mut small = Term::Cell(cell);
        if values.iter().any(|value| value.abs() > 4) {
            small = apply("{} mod {}", Kind::Num, [small, Term::Number(4)]);
        }
        match self.dice.size(1..=6) {
            1 => apply("{} / {}", Kind::Num, [small, Term::Number(2)]),
            2 => apply("-{}", Kind::Num, [small]),
            _ => small,
        }
    }

    fn constant(&mut self) -> Term {
        let counters: Vec<Name> =
            self.names.iter().filter(|name| name.kind == Kind::Constant).cloned().collect();
        if !counters.is_empty() && self.dice.percent(50) {
            return Term::Name(self.dice.pick(&counters).text);
        }
        Term::Number(self.dice.pick(&[0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3]))
    }

    fn plain_condition(&mut self) -> Term {
        if let Some(name) = self.name(Kind::Condition) {
            return name;
        }
        let text = self.dice.pick(&["{} = {}", "{} != {}", "{} < {}", "{} >= {}"]);
        apply(text, Kind::Num, [self.plain_number(), self.plain_number()])
    }

    fn plain_numbers(&mut self, depth: usize) -> Term {
        if let Some(name) = self.name(Kind::Numbers) {
            return name;
        }
        // Its length depends on cells, and it may be undefined.
        if self.dice.percent(35) {
            return apply("digits({…})", Kind::Num, [self.plain_number()]);
        }
        if self.dice.percent(30) {
            return self.filtered();
        }
        if let Some(cells) = self.figure_list(|list| list.is_of_cells() && list.lines.concat().len() <= 6) {
            return cells;
        }
        let shortest = if self.dice.percent(10) { 0 } else { 2 };
        self.list_of(Kind::Num, depth, shortest..=3)
    }

    /// Each item mostly turns on one cell, and all of them may be left out.
    fn filtered(&mut self) -> Term {
        let list = self.list_of(Kind::Num, 0, 1..=4);
        let name = self.fresh_name("v");
        let item = Term::Name(name.clone());
        let comparison = self.dice.pick(&["{} != {}", "{} >= {}", "{} < {}"]);
        let filter = apply(comparison, Kind::Num, [item.clone(), Term::Number(self.dice.number(0..=2))]);
        let loops =
            Loops { loops: vec![Loop { pattern: vec![name], list: list.clone() }], filter: Some(filter) };
        let thinned = Term::Comprehension(Box::new(item), Box::new(loops));
        match self.dice.size(1..=4) {
            1 => apply("runs({…})", Kind::Numbers, [list]),
            2 => apply("runs({…})", Kind::Numbers, [thinned]),
            _ => thinned,
        }
    }

    fn list_of(&mut self, kind: Kind, depth: usize, lengths: std::ops::RangeInclusive<usize>) -> Term {
        let length = self.dice.size(lengths);
        Term::List((0..length).map(|_| self.term(kind, depth.saturating_sub(1))).collect())
    }

    fn comprehension(&mut self, kind: Kind, depth: usize) -> Term {
        let outer = self.names.len();
        let loops = self.loops(depth);
        let item = self.term(kind, depth);
        self.names.truncate(outer);
        Term::Comprehension(Box::new(item), Box::new(loops))
    }

    /// A `for` with rules under it.
    pub fn loop_of_rules(&mut self, depth: usize) -> Statement {
        let outer = self.names.len();
        let loops = self.loops(depth);
        let mut body = vec![Statement::Rule(self.term(Kind::Condition, depth))];
        match self.dice.size(1..=6) {
            1 => body.push(Statement::Rule(self.term(Kind::Condition, depth))),
            2 if depth > 0 => body = vec![self.loop_of_rules(depth - 1)],
            _ => {}
        }
        self.names.truncate(outer);
        Statement::For(loops, body)
    }

    fn declare(&mut self, stem: &str, kind: Kind, is_constant: bool) -> String {
        let text = self.fresh_name(stem);
        self.names.push(Name { text: text.clone(), kind, is_constant });
        if kind == Kind::Constant {
            self.names.push(Name { text: text.clone(), kind: Kind::Num, is_constant });
        }
        text
    }

    /// Their names stay in scope.
    fn loops(&mut self, depth: usize) -> Loops {
        let mut loops = vec![self.one_loop(depth)];
        if self.dice.percent(15) {
            loops.push(self.one_loop(0));
        }
        let mut filter = None;
        match self.dice.size(1..=8) {
            1 => filter = Some(self.constant_term(Kind::Condition, depth.min(1))),
            2 | 3 => filter = Some(self.term(Kind::Condition, depth.min(1))),
            _ => {}
        }
        Loops { loops, filter }
    }

    fn one_loop(&mut self, depth: usize) -> Loop {
        let depth = depth.min(1);
        let even_lists = self.figure_lists(|list| line_length(list).is_some_and(|length| length > 1));
        let (list, item, parts) = match self.dice.size(1..=8) {
            1 | 2 => (apply("{}..{}", Kind::Constant, [Term::Number(1), self.constant()]), Kind::Constant, 1),
            3 => (self.term(Kind::Lines, depth), Kind::Numbers, 1),
            4 if !even_lists.is_empty() && !self.keeps_constant => {
                let list = self.dice.pick(&even_lists);
                (Term::FigureList(list.name), Kind::Num, list.lines[0].len())
            }
            4 => (self.term(Kind::Table, depth), Kind::Num, 2),
            _ => (self.term(Kind::Numbers, depth), Kind::Num, 1),
        };
        let is_constant = item == Kind::Constant || self.keeps_constant;
        Loop { pattern: (0..parts).map(|_| self.declare("v", item, is_constant)).collect(), list }
    }

    /// One that mentions no cell.
    pub fn constant_term(&mut self, kind: Kind, depth: usize) -> Term {
        let before = std::mem::replace(&mut self.keeps_constant, true);
        let term = self.term(kind, depth);
        self.keeps_constant = before;
        term
    }

    /// Adds a `let` for a value, which later terms may use.
    pub fn define_value(&mut self, depth: usize) {
        let kind = self.dice.pick(&[Kind::Num, Kind::Num, Kind::Numbers, Kind::Condition]);
        let is_constant = self.dice.percent(20);
        let body = if is_constant { self.constant_term(kind, depth) } else { self.term(kind, depth) };
        let name = self.declare("let", kind, is_constant);
        self.state(Statement::Let(Definition { name, parameters: Vec::new(), body, is_clue_kind: false }));
    }

    /// Adds a `let` for a function, which later terms may call.
    pub fn define_function(&mut self, depth: usize) {
        let count = self.dice.size(1..=2);
        let takes: Vec<Kind> = (0..count).map(|_| self.dice.pick(&[Kind::Num, Kind::Numbers])).collect();
        let gives = self.dice.pick(&[Kind::Num, Kind::Numbers, Kind::Condition]);
        let name = self.define(&takes, gives, depth, false);
        self.functions.push(Function { name, takes, gives });
    }

    /// Adds a function or a kind of clue, and gives its name.
    pub fn define(&mut self, takes: &[Kind], gives: Kind, depth: usize, is_clue_kind: bool) -> String {
        let outer = self.names.len();
        let parameters = takes.iter().map(|&kind| self.declare("p", kind, false)).collect();
        let body = self.term(gives, depth);
        self.names.truncate(outer);

        let name = self.fresh_name("f");
        self.state(Statement::Let(Definition { name: name.clone(), parameters, body, is_clue_kind }));
        name
    }
}

/// The length of each of its lines, if they all have the same.
fn line_length(list: &FigureList) -> Option<usize> {
    let length = list.lines.first()?.len();
    let is_even = !list.is_of_cells() && list.lines.iter().all(|line| line.len() == length);
    if is_even { Some(length) } else { None }
}
