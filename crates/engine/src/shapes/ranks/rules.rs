//! Reads each rule for what it asks of the order of its numbers, and states that in ranks.

use super::marks::{MOST_MARKS, Mark, MarkId, Marks};
use crate::presolve::natural_range;
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Definition, Global, Linear, Problem, ValueSet, Var, Variable};
use loshu_model::Interval;
use std::collections::BTreeMap;

/// A rule on two cells that is not plainly a comparison is tried on every pair of so many numbers.
const MOST_TRIED: u64 = 128;
/// Sums of ranks must stay far from overflow.
const LARGEST_FACTOR: i64 = 1 << 32;
/// Comparing a least or greatest number recurses through its items.
const MOST_CELLS_FOR_EXTREMES: usize = 500;

/// What an old variable is.
#[derive(Clone)]
enum Meaning {
    /// One of the pool's numbers, or the least or greatest of some.
    Number(MarkId),
    /// Only its sign is known, as of a product of differences.
    Signed(Linear),
    /// `otherwise`, plus `gain` where the later cell is the less. It is spelt out late, since many may add up to a rank.
    Inversion {
        turns: [usize; 2],
        otherwise: i64,
        gain: i64,
    },
    Plain(Linear),
}

struct Reader<'a> {
    problem: &'a Problem,
    cells: &'a [Var],
    numbers: &'a ValueSet,
    is_used_up: bool,
    marks: Marks<'a>,
    meanings: Vec<Meaning>,
}

/// The problem in ranks among so many of the `numbers`. Its constraint `pool` is that the `cells` differ.
pub fn restated<'a>(
    problem: &'a Problem,
    pool: usize,
    cells: &'a [Var],
    numbers: &'a ValueSet,
    ranked: u64,
) -> Option<Marks<'a>> {
    let searched = |variable: &Variable| {
        let domain = if variable.definition.is_some() { ValueSet::only(0) } else { variable.domain.clone() };
        Variable { domain, definition: None }
    };
    let start = Problem { vars: problem.vars.iter().map(searched).collect(), ..Problem::default() };
    let marks = Marks::new(start, cells, numbers, ranked);
    let is_used_up = ranked == cells.len() as u64;
    let mut reader = Reader { problem, cells, numbers, is_used_up, marks, meanings: Vec::new() };

    for var in 0..problem.vars.len() {
        let meaning = reader.meaning(var)?;
        reader.meanings.push(meaning);
        reader.state_defined_domain(var)?;
    }
    for (at, constraint) in problem.constraints.iter().enumerate() {
        if at != pool {
            reader.state(constraint)?;
        }
    }
    reader.state_domains()?;
    Some(reader.marks)
}

/// Whether a set holds the negative values of a form, its zero and its positive values. `None` if it splits either side.
fn by_sign(set: &ValueSet, Interval { low, high }: Interval<i64>) -> Option<[bool; 3]> {
    let holds = |low: i64, high: i64| match set.between(low, high) {
        part if low > high || part.is_empty() => Some(false),
        part if part.covers(low, high) => Some(true),
        _ => None,
    };
    Some([holds(low, high.min(-1))?, set.contains(0), holds(low.max(1), high)?])
}

impl Reader<'_> {
    fn meaning(&mut self, var: Var) -> Option<Meaning> {
        let Variable { domain, definition } = &self.problem.vars[var];
        let Some(definition) = definition else {
            return Some(match self.cells.binary_search(&var) {
                Ok(turn) => Meaning::Number(self.marks.id(Mark::Cell(turn))),
                Err(_) => Meaning::Plain(Linear::var(var)),
            });
        };
        if definition.operands().into_iter().all(|form| self.is_plain(form)) {
            let mut restated = definition.clone();
            for form in restated.operands_mut() {
                *form = self.plain(form)?;
            }
            return Some(Meaning::Plain(Linear::var(
                self.marks.problem.add_var(domain.clone(), Some(restated)),
            )));
        }
        match definition {
            Definition::Member(form, set) => self.test(form, set, self.problem.bounds(form).into()),
            Definition::Min(items) => self.extreme(items, Mark::Least),
            Definition::Max(items) => self.extreme(items, Mark::Greatest),
            Definition::Product(a, b) => {
                let product = Definition::Product(self.sign(a)?, self.sign(b)?);
                self.marks.define(product).map(Meaning::Signed)
            }
            _ => None,
        }
    }

    fn is_plain(&self, form: &Linear) -> bool {
        form.vars().all(|var| matches!(self.meanings[var], Meaning::Plain(_) | Meaning::Inversion { .. }))
    }

    fn mark(&self, var: Var) -> Option<MarkId> {
        if let Meaning::Number(mark) = self.meanings[var] { Some(mark) } else { None }
    }

    /// The turns of a form's variables, if they are two cells.
    fn two_turns(&self, vars: impl Iterator<Item = Var>) -> Option<[usize; 2]> {
        let turns: Option<Vec<usize>> = vars.map(|var| self.marks.turn(self.mark(var)?)).collect();
        turns?.try_into().ok()
    }

    /// Items are taken in their turns, so that lists with one start share it.
    fn extreme(&mut self, items: &[Linear], of_two: fn(MarkId, MarkId) -> Mark) -> Option<Meaning> {
        if self.cells.len() > MOST_CELLS_FOR_EXTREMES {
            return None;
        }
        let mut marks = Vec::new();
        for item in items {
            marks.push(match item.as_constant() {
                Some(number) if !self.numbers.contains(number) => self.marks.id(Mark::Constant(2 * number)),
                _ => self.mark(item.as_var()?)?,
            });
        }
        marks.order_by_key(|&mark| self.marks.known_from(mark));
        marks.into_iter().reduce(|a, b| self.marks.id(of_two(a, b))).map(Meaning::Number)
    }

    /// -1, 0 or 1, for a difference of two numbers or a product of such.
    fn sign(&mut self, form: &Linear) -> Option<Linear> {
        match form.terms[..] {
            _ if form.constant != 0 => None,
            [(var, factor)] if let Meaning::Signed(sign) = &self.meanings[var] => {
                Some(sign.times(factor.signum()))
            }
            [(x, factor), (y, other)] if factor == -other => {
                let [a, b] = [self.mark(x)?, self.mark(y)?];
                Some(self.marks.less(b, a)?.minus(&self.marks.less(a, b)?).times(factor.signum()))
            }
            _ => None,
        }
    }

    /// 1 where a form that is not plain is in the set, and 0 elsewhere. It need be right only within `bounds`.
    fn test(&mut self, form: &Linear, set: &ValueSet, bounds: Interval<i64>) -> Option<Meaning> {
        if let (Some(mark), 0) = (form.as_var().and_then(|var| self.mark(var)), form.constant) {
            return self.within(mark, set, bounds).map(Meaning::Plain);
        }
        let is_difference = matches!(form.terms[..], [(_, 1), (_, -1)]) && form.constant == 0;
        let signs = by_sign(set, bounds);
        match (self.two_turns(form.vars()), signs) {
            (Some(turns), Some([if_less, _, if_greater])) if is_difference => {
                let otherwise = i64::from(if_less);
                Some(Meaning::Inversion { turns, otherwise, gain: i64::from(if_greater) - otherwise })
            }
            (Some(turns), _) => {
                let value = |x: i64, y: i64| {
                    i128::from(form.terms[0].1) * i128::from(x) + i128::from(form.terms[1].1) * i128::from(y)
                };
                let allows = |x, y| {
                    i64::try_from(value(x, y) + i128::from(form.constant)).is_ok_and(|sum| set.contains(sum))
                };
                self.on_two_cells(turns, &allows).map(Meaning::Plain)
            }
            (None, signs) => {
                let allowed =
                    (-1..=1).zip(signs?).filter(|&(_, holds)| holds).map(|(sign, _)| sign).collect();
                let sign = self.sign(form)?;
                self.marks.define(Definition::Member(sign, allowed)).map(Meaning::Plain)
            }
        }
    }

    /// 1 where the number is in the set. It is known to be within `bounds`.
    fn within(&mut self, mark: MarkId, set: &ValueSet, bounds: Interval<i64>) -> Option<Linear> {
        // For a cell, a gap that holds none of the pool's numbers is no gap.
        let is_cell = self.marks.turn(mark).is_some();
        let mut truth = Linear::constant(1);
        for &(low, high) in set.complement(bounds.low, bounds.high).ranges() {
            if is_cell && self.numbers.between(low, high).is_empty() {
                continue;
            }
            let reaches =
                if low == bounds.low { Linear::constant(1) } else { self.marks.at_least(mark, low)? };
            let passes = if high == bounds.high {
                Linear::constant(0)
            } else {
                self.marks.at_least(mark, high + 1)?
            };
            truth = truth.minus(&reaches.minus(&passes));
        }
        Some(truth)
    }

    /// Cuts the pool wherever the rule tells two neighbouring numbers apart. It then depends only on the bands
    /// in which the two cells lie, and on which is the less.
    fn on_two_cells(&mut self, turns: [usize; 2], allows: &dyn Fn(i64, i64) -> bool) -> Option<Linear> {
        if self.numbers.size() > MOST_TRIED {
            return None;
        }
        let numbers: Vec<i64> = self.numbers.values().collect();
        let mut cuts = Vec::new();
        for &[a, b] in numbers.array_windows() {
            let tells_apart =
                |&other: &i64| allows(a, other) != allows(b, other) || allows(other, a) != allows(other, b);
            if numbers.iter().filter(|&&other| other != a && other != b).any(tells_apart) {
                cuts.push(b);
            }
            if cuts.len() > MOST_MARKS {
                return None;
            }
        }

        let bands = cuts.len() as i64 + 1;
        let band = |number: i64| cuts.partition_point(|&cut| cut <= number) as i64;
        let mut allowed = Vec::new();
        for &x in &numbers {
            for &y in numbers.iter().filter(|&&y| y != x && allows(x, y)) {
                allowed.push(2 * (band(x) * bands + band(y)) + i64::from(x < y));
            }
        }
        let [x, y] = turns.map(|turn| self.marks.id(Mark::Cell(turn)));
        let mut case = self.marks.less(x, y)?;
        for &cut in &cuts {
            case = case.plus_times(2 * bands, &self.marks.at_least(x, cut)?);
            case = case.plus_times(2, &self.marks.at_least(y, cut)?);
        }
        self.marks.define(Definition::Member(case, allowed.into_iter().collect()))
    }

    /// The same value, of a form that reads no number directly.
    fn plain(&mut self, form: &Linear) -> Option<Linear> {
        let mut parts = vec![Linear::constant(form.constant)];
        // By the earlier turn, the weight of each later cell's being less.
        let mut inversions = BTreeMap::<usize, BTreeMap<usize, i64>>::new();
        for &(var, factor) in &form.terms {
            if factor.abs() > LARGEST_FACTOR {
                return None;
            }
            match &self.meanings[var] {
                Meaning::Plain(own) => parts.push(own.times(factor)),
                &Meaning::Inversion { turns: [earlier, later], otherwise, gain } => {
                    parts.push(Linear::constant(factor * otherwise));
                    *inversions.entry(earlier).or_default().entry(later).or_default() += factor * gain;
                }
                Meaning::Number(_) | Meaning::Signed(_) => return None,
            }
        }
        for (earlier, mut weights) in inversions {
            // If every number is used, a cell's rank is how many later cells are less.
            let usual = self.usual_weight(earlier, &weights);
            if usual != 0 {
                parts.push(self.marks.rank(earlier).times(usual));
                for later in earlier + 1..self.cells.len() {
                    *weights.entry(later).or_default() -= usual;
                }
            }
            for (later, weight) in weights.into_iter().filter(|&(_, weight)| weight != 0) {
                let [a, b] = [later, earlier].map(|turn| self.marks.id(Mark::Cell(turn)));
                parts.push(self.marks.less(a, b)?.times(weight));
            }
        }
        Some(Linear::add_up(parts))
    }

    /// The weight that most of the later cells have, or 0 if there is none or it cannot be used.
    fn usual_weight(&self, earlier: usize, weights: &BTreeMap<usize, i64>) -> i64 {
        let later = self.cells.len() - 1 - earlier;
        let mut sorted: Vec<i64> = weights.values().copied().collect();
        sorted.sort_unstable();
        let middle = sorted[sorted.len() / 2];
        let is_usual = 2 * sorted.iter().filter(|&&weight| weight == middle).count() > later;
        if self.is_used_up && is_usual { middle } else { 0 }
    }

    fn require(&mut self, form: Linear, allowed: &ValueSet) {
        self.marks.problem.constraints.push(Constraint::Linear { form, allowed: allowed.clone() });
    }

    fn require_within(&mut self, form: &Linear, allowed: &ValueSet, bounds: Interval<i64>) -> Option<()> {
        if self.is_plain(form) {
            let form = self.plain(form)?;
            self.require(form, allowed);
            return Some(());
        }
        let truth = match self.test(form, allowed, bounds)? {
            Meaning::Inversion { turns, otherwise, gain } => {
                let [earlier, later] = turns.map(|turn| self.marks.id(Mark::Cell(turn)));
                self.marks.less(later, earlier)?.times(gain).shifted(otherwise)
            }
            Meaning::Plain(truth) => truth,
            Meaning::Number(_) | Meaning::Signed(_) => return None,
        };
        self.require(truth, &ValueSet::only(1));
        Some(())
    }

    /// The domain of a defined variable is a rule too.
    fn state_defined_domain(&mut self, var: Var) -> Option<()> {
        let Variable { domain, definition: Some(definition) } = &self.problem.vars[var] else {
            return Some(());
        };
        let (low, high) = natural_range(definition, self.problem);
        let bounds = Interval { low: i64::try_from(low).ok()?, high: i64::try_from(high).ok()? };
        if domain.covers(bounds.low, bounds.high) {
            return Some(());
        }
        self.require_within(&Linear::var(var), domain, bounds)
    }

    fn state(&mut self, constraint: &Constraint) -> Option<()> {
        match constraint {
            Constraint::Linear { form, allowed } => {
                self.require_within(form, allowed, self.problem.bounds(form).into())?;
            }
            Constraint::Table { vars, rows } => {
                let turns = self.two_turns(vars.iter().copied())?;
                let (pairs, _) = rows.as_chunks::<2>();
                let truth = self.on_two_cells(turns, &|x, y| pairs.binary_search(&[x, y]).is_ok())?;
                self.require(truth, &ValueSet::only(1));
            }
            Constraint::Global(Global { forms, rule }) => {
                let forms = forms.iter().map(|form| self.plain(form)).collect::<Option<_>>()?;
                self.marks.problem.constraints.push(Constraint::Global(Global { forms, rule: rule.clone() }));
            }
            Constraint::Distinct(_) | Constraint::Pool { .. } => return None,
        }
        Some(())
    }

    /// Where a cell must exceed another, the other's least value already bounds it. That needs no mark.
    fn state_domains(&mut self) -> Option<()> {
        let problem = self.problem;
        let mut implied = vec![self.numbers.bounds(); self.cells.len()];
        for [less, greater] in problem.constraints.iter().filter_map(|constraint| self.as_order(constraint)) {
            implied[greater].low = implied[greater].low.max(problem.domain(self.cells[less]).min() + 1);
            implied[less].high = implied[less].high.min(problem.domain(self.cells[greater]).max() - 1);
        }
        for (turn, bounds) in implied.into_iter().enumerate() {
            let domain = problem.domain(self.cells[turn]);
            if bounds.is_empty() {
                return None;
            }
            if domain != self.numbers {
                let mark = self.marks.id(Mark::Cell(turn));
                let truth = self.within(mark, domain, bounds)?;
                self.require(truth, &ValueSet::only(1));
            }
        }
        Some(())
    }

    /// The turns of two cells, if the constraint says just that the first is less than the second.
    fn as_order(&self, constraint: &Constraint) -> Option<[usize; 2]> {
        let Constraint::Linear { form, allowed } = constraint else { return None };
        if !matches!(form.terms[..], [(_, 1), (_, -1)]) || form.constant != 0 {
            return None;
        }
        let [first, second] = self.two_turns(form.vars())?;
        match by_sign(allowed, self.problem.bounds(form).into())? {
            [true, _, false] => Some([first, second]),
            [false, _, true] => Some([second, first]),
            _ => None,
        }
    }
}
