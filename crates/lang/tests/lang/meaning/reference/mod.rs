//! What a puzzle means, as `docs/language.md`, `docs/reference.md` and `docs/clues.md` tell it.
//!
//! It judges one filling at a time, folds nothing and skips nothing, and uses no code of `lang` or `model`.

pub mod classes;
pub mod clues;
pub mod figures;
pub mod fillings;
pub mod forms;
mod lists;
mod meanings;
pub mod runs;
pub mod value;

use crate::meaning::tree::{
    Array, CellId, CellKind, Clue, Link, Loop, Loops, Puzzle, Run, Statement, Symbol, Term,
};
use fillings::digit_of;
use forms::{Form, Kind, Operands};
use value::{Number, Value, number};

/// What one filling makes of a puzzle.
pub struct Verdict {
    pub is_solution: bool,
    /// The value of its `maximize` or `minimize`, where it has one that is defined.
    pub objective: Option<Number>,
    pub met: Met,
}

/// What turned up anywhere on the way to a verdict.
#[derive(Clone, Copy, Default)]
pub struct Met {
    pub undefined_number: bool,
    pub undefined_list: bool,
    pub fraction: bool,
}

pub fn judge(puzzle: &Puzzle, filling: &[i64]) -> Verdict {
    let mut judge = Judge::new(puzzle, filling);
    let is_solution = judge.all_hold(&puzzle.statements);
    Verdict { is_solution, objective: judge.objective, met: judge.met }
}

/// The value of a term that stands after all of the puzzle's statements.
pub fn value_of(term: &Term, puzzle: &Puzzle, filling: &[i64]) -> Value {
    let mut judge = Judge::new(puzzle, filling);
    judge.all_hold(&puzzle.statements);
    judge.value(term)
}

/// Names with their values. The last of a name hides the others.
type Scope<'a> = Vec<(&'a str, Value)>;

struct Judge<'a> {
    puzzle: &'a Puzzle,
    filling: &'a [i64],
    cells: Vec<Value>,
    scope: Scope<'a>,
    objective: Option<Number>,
    met: Met,
}

impl<'a> Judge<'a> {
    fn new(puzzle: &'a Puzzle, filling: &'a [i64]) -> Self {
        let cells =
            filling.iter().enumerate().map(|(cell, &value)| Value::Cell(cell, number(value))).collect();
        Self { puzzle, filling, cells, scope: Vec::new(), objective: None, met: Met::default() }
    }

    fn all_hold(&mut self, statements: &'a [Statement]) -> bool {
        let mut all_hold = true;
        for statement in statements {
            all_hold &= self.holds(statement);
        }
        all_hold
    }

    fn holds(&mut self, statement: &'a Statement) -> bool {
        match statement {
            Statement::Rule(condition) => self.value(condition).holds(),
            Statement::Clue(clue) => self.obeys(clue),
            Statement::For(loops, body) => {
                let Some(rounds) = self.rounds(loops) else { return false };
                let mut all_hold = true;
                for round in rounds {
                    all_hold &= self.within(round, |judge| judge.all_hold(body));
                }
                all_hold
            }
            Statement::Let(definition) => {
                if definition.parameters.is_empty() {
                    let value = self.value(&definition.body);
                    self.scope.push((&definition.name, value));
                }
                true
            }
            Statement::Objective { value, .. } => {
                self.objective = self.value(value).number().cloned();
                true
            }
            Statement::UpTo(_) => true,
        }
    }

    fn value(&mut self, term: &'a Term) -> Value {
        match term {
            Term::Number(value) => Value::from(*value),
            Term::Cell(cell) => self.cells[*cell].clone(),
            Term::Name(name) => {
                let found = self.scope.iter().rev().find(|(declared, _)| declared == name);
                found.map(|(_, value)| value.clone()).expect("a name is declared")
            }
            Term::FigureList(name) => self.figure_list(name),
            Term::Word(symbols) => {
                let digits: Vec<_> =
                    symbols.iter().map(|&symbol| number(digit_of(symbol, self.filling))).collect();
                meanings::from_digits(&digits, self.puzzle.base()).into()
            }
            Term::Decimal(whole, fraction) => self.decimal(whole, fraction).into(),
            Term::Uses(signs) => {
                let blanks = self.puzzle.cells_of(&CellKind::Sign);
                let held = blanks.iter().map(|&blank| self.puzzle.signs[self.filling[blank] as usize - 1]);
                held.filter(|sign| signs.contains(sign)).count().into()
            }
            Term::Item(array, indices) => {
                let item = self.item(array, indices);
                self.met.undefined_number |= item.is_none();
                item.into()
            }
            Term::List(items) => self.values(items).into(),
            Term::Comprehension(item, loops) => {
                let Some(rounds) = self.rounds(loops) else { return Value::Undefined };
                let mut items = Vec::new();
                for round in rounds {
                    items.push(self.within(round, |judge| judge.value(item)));
                }
                items.into()
            }
            Term::Apply(form, operands) => self.apply(form, operands),
            Term::Call(name, arguments) => {
                let definition = self.puzzle.definition(name);
                let names = definition.parameters.iter().map(String::as_str);
                let parameters = names.zip(self.values(arguments)).collect();
                self.within(parameters, |judge| judge.value(&definition.body))
            }
            Term::ClueTest(clue) => self.obeys(clue).into(),
            Term::Unmarked(kinds) => self.unmarked(kinds),
            Term::Run(run) => self.run(run).into(),
        }
    }

    /// Digits alone are decimal in every base.
    fn decimal(&self, whole: &[Symbol], fraction: &[Symbol]) -> Number {
        let is_word = whole.iter().chain(fraction).any(|symbol| matches!(symbol, Symbol::Cell(_)));
        let base = if is_word { self.puzzle.base() } else { 10 };
        let digit = |&symbol: &Symbol| number(digit_of(symbol, self.filling));
        let mut value = meanings::from_digits(&whole.iter().map(digit).collect::<Vec<_>>(), base);
        let mut worth = number(1);
        for symbol in fraction {
            worth /= number(base);
            value += digit(symbol) * &worth;
        }
        value
    }

    fn item(&mut self, array: &Array, indices: &'a [Term]) -> Option<Value> {
        let within = |index: &Value, size: usize| {
            Some(index.small().filter(|it| (1..=size as i64).contains(it))? as usize - 1)
        };
        let at = match (&self.values(indices)[..], &array.sizes[..]) {
            ([], []) => 0,
            ([], _) => return Some(self.line(&array.cells)),
            ([row, column], &[rows, columns]) => within(row, rows)? * columns + within(column, columns)?,
            (indices, _) => within(&indices[0], array.cells.len())?,
        };
        Some(self.cells[array.cells[at]].clone())
    }

    fn values(&mut self, terms: &'a [Term]) -> Vec<Value> {
        terms.iter().map(|term| self.value(term)).collect()
    }

    fn apply(&mut self, form: &Form, operands: &'a [Term]) -> Value {
        let values = self.values(operands);
        let figure = self.puzzle.figure.as_ref();
        let board = &self.cells[..figure.map_or(0, |figure| figure.cell_count())];
        let value = (form.meaning)(&Operands { values: &values, base: self.puzzle.base(), figure, board });

        match (&value, form.gives) {
            (None, Kind::Num | Kind::Condition | Kind::Division) => self.met.undefined_number = true,
            (None, _) => self.met.undefined_list = true,
            (Some(Value::Number(number)), _) => self.met.fraction |= !number.is_integer(),
            _ => {}
        }
        match form.gives {
            Kind::Condition | Kind::Division => value.unwrap_or(false.into()),
            _ => value.into(),
        }
    }

    fn within<T>(&mut self, names: Scope<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        self.scope.extend(names);
        let result = work(self);
        self.scope.truncate(outer);
        result
    }

    /// What the names stand for in each round of the loops; `None` if one of the lists is undefined.
    fn rounds(&mut self, loops: &'a Loops) -> Option<Vec<Scope<'a>>> {
        let mut rounds = vec![Scope::new()];
        for Loop { pattern, list } in &loops.loops {
            let mut inner_rounds = Vec::new();
            for outer in rounds {
                for item in self.within(outer.clone(), |judge| judge.value(list)).items()? {
                    inner_rounds.push([outer.clone(), unpack(pattern, item)].concat());
                }
            }
            rounds = inner_rounds;
        }
        if let Some(filter) = &loops.filter {
            rounds.retain(|round| self.within(round.clone(), |judge| judge.value(filter)).holds());
        }
        Some(rounds)
    }

    fn line(&self, cells: &[CellId]) -> Value {
        Value::List(cells.iter().map(|&cell| self.cells[cell].clone()).collect())
    }

    fn figure_list(&self, name: &str) -> Value {
        let list = self.puzzle.figure.as_ref().and_then(|figure| figure.list(name)).expect("a list it has");
        if list.is_of_cells() {
            return self.line(&list.lines.concat());
        }
        Value::List(list.lines.iter().map(|line| self.line(line)).collect())
    }

    fn obeys(&mut self, clue: &'a Clue) -> bool {
        let label = clue.label.as_ref().map(|label| self.value(label));
        let mut regions = Vec::new();
        for statement in &self.puzzle.statements {
            if let Statement::Clue(region) = statement
                && region.kind.shape == clues::Shape::Region
            {
                regions.push(&region.cells[..]);
            }
        }
        let figure = self.puzzle.figure.as_ref().expect("a grid");
        clue.kind.holds(
            &clues::Filled { figure, filling: self.filling, regions },
            &clue.cells,
            label.as_ref(),
        )
    }

    fn unmarked(&self, kinds: &[&str]) -> Value {
        let adjacent = self.puzzle.figure.as_ref().and_then(|figure| figure.list("adjacent"));
        let mut pairs = adjacent.expect("a figure with neighbours").lines.clone();
        for statement in &self.puzzle.statements {
            if let Statement::Clue(clue) = statement
                && kinds.contains(&clue.kind.name)
            {
                pairs.retain(|pair| !pair.iter().all(|cell| clue.cells.contains(cell)));
            }
        }
        Value::List(pairs.iter().map(|pair| self.line(pair)).collect())
    }

    fn run(&mut self, run: &'a Run) -> Option<Number> {
        let numbers: Vec<_> =
            self.values(&run.operands).iter().map(|value| value.number().cloned()).collect();
        let place_in = |cell: CellId| self.filling[cell] as usize - 1;
        let sign = |link: &Link| match *link {
            Link::Written(sign) => sign,
            Link::Blank(cell) => self.puzzle.signs[place_in(cell)],
        };
        let signs: Vec<_> = run.links.iter().map(sign).collect();

        let value = match run.tree {
            Some(cell) => runs::under_each_tree(&numbers, &signs).swap_remove(place_in(cell)),
            None => runs::without_brackets(&numbers, &signs),
        };
        self.met.undefined_number |= value.is_none();
        value
    }
}

fn unpack<'a>(pattern: &'a [String], item: &Value) -> Scope<'a> {
    if let [name] = pattern {
        return vec![(name, item.clone())];
    }
    let parts = item.items().expect("only a defined line is unpacked");
    pattern.iter().map(String::as_str).zip(parts.iter().cloned()).collect()
}
