//! Tries every value in every cell, and checks each rule as soon as its cells are filled.

use crate::evaluate::Evaluator;
use crate::number::Number;
use loshu_model::{Comparison, Expr, ExprId, Exprs, Int, Model};
use std::collections::BTreeSet;

/// Every solution, ascending; `None` if there are over `most_solutions`, or it takes over `most_steps` steps.
pub fn solutions(model: &Model, most_steps: u64, most_solutions: usize) -> Option<Vec<Vec<Int>>> {
    let options = (0..model.cells.len()).map(|cell| options(model, cell)).collect::<Option<Vec<_>>>()?;
    let mut tests = Vec::new();
    for rule in &model.rules {
        split(&model.exprs, rule.condition, &mut tests);
    }

    let mut search = Search {
        exprs: &model.exprs,
        levels: &levels(&model.exprs, tests, &options),
        options: &options,
        filling: vec![Number::Small(0); options.len()],
        chosen: vec![Int::ZERO; options.len()],
        stock: model.pool.iter().flat_map(|pool| &pool.entries).map(|(_, copies)| *copies).collect(),
        steps_left: most_steps,
        most_solutions,
        found: Vec::new(),
    };
    search.visit(0).ok()?;
    search.found.sort();
    Some(search.found)
}

/// A value that a cell may take.
struct Choice {
    value: Int,
    number: Number,
    /// The entry of the pool that it uses up.
    entry: Option<usize>,
}

/// The values that a cell may take, by its domain, the pool and its givens; `None` if they are too many to try.
fn options(model: &Model, cell: usize) -> Option<Vec<Choice>> {
    const MOST_VALUES: usize = 20_000;
    let pool = model.pool.as_ref().filter(|pool| pool.cells.iter().any(|drawer| drawer.index() == cell));
    let mut choices = Vec::new();
    for (low, high) in model.cells[cell].domain.ranges() {
        let mut value = low.clone();
        while value <= *high {
            let entry = pool.and_then(|pool| pool.entries.iter().position(|(entry, _)| *entry == value));
            choices.push(Choice { value: value.clone(), number: (&value).into(), entry });
            value += 1;
            if choices.len() > MOST_VALUES {
                return None;
            }
        }
    }

    if pool.is_some() {
        choices.retain(|choice| choice.entry.is_some());
    }
    for given in model.givens.iter().filter(|given| given.cell.index() == cell) {
        choices.retain(|choice| choice.value == given.value);
    }
    Some(choices)
}

/// Something that every solution passes.
#[derive(Clone, Copy)]
enum Test {
    Holds(ExprId),
    Compares(Comparison, ExprId, ExprId),
}

/// Adds the rule and the pairs that it implies, which fail sooner.
fn split(exprs: &Exprs, rule: ExprId, tests: &mut Vec<Test>) {
    let mut pairs = |comparison, items: &[ExprId]| {
        for (at, &second) in items.iter().enumerate() {
            tests.extend(items[..at].iter().map(|&first| Test::Compares(comparison, first, second)));
        }
    };
    match &exprs[rule] {
        Expr::And(items) => {
            for &item in items {
                split(exprs, item, tests);
            }
            return;
        }
        Expr::Same(items) => pairs(Comparison::Equal, items),
        Expr::Distinct(items) => pairs(Comparison::NotEqual, items),
        _ => {}
    }
    tests.push(Test::Holds(rule));
}

fn mentioned(exprs: &Exprs, id: ExprId) -> BTreeSet<usize> {
    match &exprs[id] {
        Expr::Cell(cell) => [cell.index()].into(),
        other => other.operands().into_iter().flat_map(|operand| mentioned(exprs, operand)).collect(),
    }
}

enum Level {
    Fill(usize),
    Check(Test),
}

/// A test that has no level yet.
struct Waiting {
    test: Test,
    cells: BTreeSet<usize>,
}

impl Waiting {
    fn new(exprs: &Exprs, test: Test) -> Self {
        let cells = match test {
            Test::Holds(id) => mentioned(exprs, id),
            Test::Compares(_, a, b) => &mentioned(exprs, a) | &mentioned(exprs, b),
        };
        Self { test, cells }
    }
}

/// Puts next the test that has the fewest fillings of its empty cells, and unmentioned cells last.
fn levels(exprs: &Exprs, tests: Vec<Test>, options: &[Vec<Choice>]) -> Vec<Level> {
    let mut waiting: Vec<Waiting> = tests.into_iter().map(|test| Waiting::new(exprs, test)).collect();
    let mut empty: BTreeSet<usize> = (0..options.len()).collect();
    // Givens go first, to take their numbers out of the pool.
    let mut levels: Vec<Level> =
        empty.extract_if(.., |&cell| options[cell].len() <= 1).map(Level::Fill).collect();
    loop {
        let fillings = |cells: &BTreeSet<usize>| {
            cells.intersection(&empty).fold(1usize, |all, &cell| all.saturating_mul(options[cell].len()))
        };
        let Some(next) = (0..waiting.len()).min_by_key(|&at| fillings(&waiting[at].cells)) else { break };
        let Waiting { test, cells } = waiting.remove(next);
        levels.extend(cells.intersection(&empty).copied().map(Level::Fill));
        levels.push(Level::Check(test));
        empty = &empty - &cells;
    }
    levels.extend(empty.into_iter().map(Level::Fill));
    levels
}

/// The search ran out of steps, or found too many solutions.
struct GaveUp;

struct Search<'a> {
    exprs: &'a Exprs,
    levels: &'a [Level],
    options: &'a [Vec<Choice>],
    filling: Vec<Number>,
    /// The filling again, in the model's own numbers.
    chosen: Vec<Int>,
    /// The unused copies of each entry of the pool.
    stock: Vec<u32>,
    steps_left: u64,
    most_solutions: usize,
    found: Vec<Vec<Int>>,
}

impl Search<'_> {
    fn visit(&mut self, depth: usize) -> Result<(), GaveUp> {
        if self.steps_left == 0 {
            return Err(GaveUp);
        }
        self.steps_left -= 1;

        match self.levels.get(depth) {
            None if self.found.len() == self.most_solutions => return Err(GaveUp),
            None => self.found.push(self.chosen.clone()),
            Some(&Level::Check(test)) if self.passes(test) => self.visit(depth + 1)?,
            Some(Level::Check(_)) => {}
            Some(&Level::Fill(cell)) => self.fill(cell, depth)?,
        }
        Ok(())
    }

    fn fill(&mut self, cell: usize, depth: usize) -> Result<(), GaveUp> {
        for choice in &self.options[cell] {
            if let Some(entry) = choice.entry {
                if self.stock[entry] == 0 {
                    continue;
                }
                self.stock[entry] -= 1;
            }
            self.filling[cell] = choice.number.clone();
            self.chosen[cell] = choice.value.clone();
            self.visit(depth + 1)?;
            if let Some(entry) = choice.entry {
                self.stock[entry] += 1;
            }
        }
        Ok(())
    }

    fn passes(&self, test: Test) -> bool {
        let evaluator = Evaluator { exprs: self.exprs, filling: &self.filling };
        match test {
            Test::Holds(id) => evaluator.holds(id),
            Test::Compares(comparison, a, b) => evaluator.compares(comparison, a, b),
        }
    }
}
