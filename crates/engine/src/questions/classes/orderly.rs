//! The least solution of each class, in order, where the rules respect the group.
//!
//! The search fills the cells in order, and drops any start that an exchange makes less. So it visits few
//! more fillings than there are classes (Read, *Every one a winner*, 1978).

use super::Classes;
use super::least::Images;
use crate::methods::{Event, Search};
use crate::presolve::implied;
use crate::problem::global::{Conflict, Domains, Filter, GlobalRule};
use crate::problem::{Coding, Constraint, Global, LIMIT, Linear, Problem};
use crate::run::cost::{Cost, SLICE};
use crate::{Control, Feature, Method, Settings, Stats, Stopped};
use loshu_model::{CellId, Int, Lines, NextCell, Phase, UpTo};
use std::sync::Arc;

/// What a test of a filling costs before it searches, and for each cell.
const A_TEST: usize = 1000;
const A_CELL: usize = 30;
/// What judging a start may cost. After that it passes.
const DEAREST_TEST: Cost = 5e7;
/// Wider cells are not narrowed by the order of the lines.
const MOST_VALUES: u64 = 1024;

pub struct Orderly {
    rule: Arc<Least>,
    problem: Problem,
    search: Search,
    /// A solution whose test was stopped.
    untested: Option<Vec<Int>>,
    /// The work of testing solutions.
    tested: usize,
}

pub enum Step {
    /// The least solution of a class, and how many exchanges leave it unchanged.
    Class {
        least: Vec<Int>,
        symmetries: Int,
    },
    Paused,
    Done,
}

impl Orderly {
    pub fn new(classes: &Classes, settings: &Settings, control: Control) -> Result<Self, Stopped> {
        let mut problem = implied::stated(classes.problem.clone(), &settings.techniques, control.stop)?;
        let shown = classes.model.shown();
        let rule = Arc::new(Least { up_to: classes.up_to.clone(), codings: problem.codings[..shown].into() });
        let forms = (0..shown).map(Linear::var).collect();
        problem.constraints.push(Constraint::Global(Global { forms, rule: rule.clone() }));

        let mut search = Search::new(&problem);
        let cells = (0..shown as u32).map(CellId).collect();
        search.brancher.steer(&[Phase { cells, next: NextCell::First, highest_first: false }]);
        Ok(Self { rule, problem, search, untested: None, tested: 0 })
    }

    pub fn next(&mut self, control: Control) -> Result<Option<Vec<Int>>, Stopped> {
        loop {
            control.check()?;
            match self.advance(control)? {
                Step::Class { least, .. } => return Ok(Some(least)),
                Step::Paused => {}
                Step::Done => return Ok(None),
            }
        }
    }

    /// Searches for a slice of work at most, and tests any solution that it meets.
    pub fn advance(&mut self, control: Control) -> Result<Step, Stopped> {
        let solution = match self.untested.take() {
            Some(solution) => solution,
            None => match self.search.run(self.search.deadline(SLICE)) {
                Event::Solved => self.problem.filling(self.search.solution()),
                Event::Paused => return Ok(Step::Paused),
                Event::Exhausted => return Ok(Step::Done),
            },
        };
        let shown = &solution[..self.rule.codings.len()];
        let mut images = Images::new(&self.rule.up_to, shown, control.stop);
        let Ok(has_lesser) = images.has_lesser() else {
            self.untested = Some(solution);
            return Err(Stopped);
        };
        self.tested += A_TEST + A_CELL * shown.len() + images.spent;
        if has_lesser {
            return Ok(Step::Paused);
        }
        Ok(Step::Class { symmetries: images.symmetries(), least: solution })
    }

    pub fn spent(&self) -> Cost {
        self.search.deadline(0.0) as Cost + self.tested as Cost
    }

    pub fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        stats.record(Method::Dynamic, self.search.nodes);
        stats.features.insert(Feature::Orderly);
        stats
    }
}

/// What can be seen of being least before all the cells are filled. `advance` tests the rest.
#[derive(Debug)]
struct Least {
    up_to: Arc<UpTo>,
    /// Of the shown cells, which are its places.
    codings: Vec<Coding>,
}

impl GlobalRule for Least {
    fn holds(&self, _values: &[i64]) -> bool {
        true
    }

    fn filter(self: Arc<Self>) -> Box<dyn Filter> {
        let has_one_coding = self.codings[..self.up_to.lines.cells()].array_windows().all(|[a, b]| a == b);
        Box::new(LeastFilter { rule: self, has_one_coding, passed: Vec::new() })
    }
}

struct LeastFilter {
    rule: Arc<Least>,
    /// Codes in the grid compare as their values do.
    has_one_coding: bool,
    /// The last start that passed its test.
    passed: Vec<i64>,
}

impl Filter for LeastFilter {
    fn narrow(&mut self, domains: &mut dyn Domains) -> Result<bool, Conflict> {
        let Least { up_to, codings } = &*self.rule;
        if self.has_one_coding {
            sort_lines(up_to.lines, domains)?;
        }
        let start: Vec<i64> = (0..codings.len()).map_while(|cell| fixed(domains, cell)).collect();
        let old = start.iter().zip(&self.passed).take_while(|(a, b)| a == b).count();
        domains.spend(A_CELL * codings.len() / 2);
        if old == start.len() || start.len() == codings.len() {
            return Ok(false);
        }

        let width = up_to.lines.width;
        let is_in_same_row = up_to.lines.rows && old / width == start.len() / width;
        let values: Vec<Int> =
            codings.iter().zip(&start).map(|(coding, &code)| coding.decode(code)).collect();
        let has_lesser = Control::NONE.within(DEAREST_TEST, |control| {
            let mut images = Images::new(up_to, &values, control.stop);
            if is_in_same_row {
                images = images.in_same_rows();
            }
            let has_lesser = images.has_lesser();
            domains.spend(A_TEST + A_CELL * values.len() + images.spent);
            has_lesser
        });
        if has_lesser == Ok(true) {
            return Err(Conflict);
        }
        self.passed = start;
        Ok(false)
    }
}

fn fixed(domains: &dyn Domains, cell: usize) -> Option<i64> {
    if domains.size(cell) == 1 { domains.at_least(cell, -LIMIT) } else { None }
}

/// Keeps the lines that may change places in dictionary order.
fn sort_lines(lines: Lines, domains: &mut dyn Domains) -> Result<(), Conflict> {
    let Lines { height, width, .. } = lines;
    for row in 1..lines.moving_rows() {
        keep_in_order((row * width..(row + 1) * width).map(|cell| [cell - width, cell]), domains)?;
    }
    for column in 1..lines.moving_columns() {
        keep_in_order((0..height).map(|row| row * width + column).map(|cell| [cell - 1, cell]), domains)?;
    }
    Ok(())
}

/// In the first pair of cells that are not known to be equal, the first is at most the second.
fn keep_in_order(
    mut pairs: impl Iterator<Item = [usize; 2]>,
    domains: &mut dyn Domains,
) -> Result<(), Conflict> {
    let may_differ = |&[a, b]: &[usize; 2]| fixed(domains, a).is_none_or(|it| fixed(domains, b) != Some(it));
    let Some([lesser, greater]) = pairs.find(may_differ) else { return Ok(()) };
    if let Some(least) = domains.at_least(lesser, -LIMIT) {
        remove_between(domains, greater, -LIMIT, least - 1)?;
    }
    if let Some(greatest) = fixed(domains, greater) {
        remove_between(domains, lesser, greatest + 1, LIMIT)?;
    }
    Ok(())
}

fn remove_between(domains: &mut dyn Domains, cell: usize, mut low: i64, high: i64) -> Result<(), Conflict> {
    while domains.size(cell) <= MOST_VALUES
        && let Some(value) = domains.at_least(cell, low).filter(|&value| value <= high)
    {
        domains.remove(cell, value)?;
        low = value + 1;
    }
    Ok(())
}
