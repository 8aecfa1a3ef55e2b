//! From a model to its rules as a person sees them.

use super::clue::{Clue, Tables};

use super::{
    Constraint, Demand, Group, Origin, Role, Rules, Sum, TestKind, Unknown, Var, deciding_places, upright,
};
use crate::statements::{Statement, different_cells, division, statements};
use loshu_model::number::whole;
use loshu_model::{Comparison, Expr, ExprId, Int, Interval, Linear, Model, Rational, Whole};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// How many values are pencilled in for one unknown, and for all the cells.
const MOST_VALUES: usize = 10_000;
const MOST_VALUES_IN_ALL: usize = 2_000_000;
/// Every unknown stays below this, and every sum below [`LARGEST_SUM`], so that no recipe overflows.
const LARGEST_VALUE: i64 = 1 << 61;
const LARGEST_SUM: i128 = 1 << 100;
/// A longer `distinct` or `same` of expressions is not split into pairs.
const MOST_PAIRED: usize = 64;
const MOST_DIGITS_READ_OFF: usize = 3;

fn small(value: &Int) -> Option<i64> {
    i64::try_from(value).ok().filter(|value| (-LARGEST_VALUE..LARGEST_VALUE).contains(value))
}

impl Rules {
    /// `None` if a cell's numbers are too large for mental arithmetic of any kind.
    /// `clues` are the conditions of the rules that are clues.
    pub fn read(model: &Model, clues: &[ExprId], tables: Arc<Tables>) -> Option<Self> {
        let mut rules = Self {
            unknowns: Vec::new(),
            constraints: Vec::new(),
            exprs: model.exprs.clone(),
            cells: model.cells.len(),
            shown: model.shown(),
            covers: Vec::new(),
            clues: BTreeMap::new(),
            route: None,
            tables,
        };
        rules.read_cells(model)?;
        if let Some(pool) = &model.pool {
            let cells = pool.cells.iter().map(|cell| cell.index()).collect();
            let supply = pool.entries.iter().map(|(value, copies)| Some((small(value)?, *copies as usize)));
            rules.add_group(cells, supply.collect::<Option<_>>()?, None);
        }
        for (rule, stated) in model.rules.iter().enumerate() {
            let division = division(&model.exprs, stated.condition);
            for (place, statement) in statements(&model.exprs, stated.condition) {
                // A dividend's digits are read off together, and not found column by column.
                if let Statement::Compare(_, dividend, _) = statement
                    && let Expr::Numeral { digits, .. } = &model.exprs[dividend]
                    && digits.len() <= MOST_DIGITS_READ_OFF
                    && division.is_some_and(|[equation, _]| equation == place)
                {
                    rules.add_test(place, TestKind::Equation, rule);
                    continue;
                }
                rules.read_statement(place, statement, rule);
            }
        }
        for (rule, stated) in model.rules.iter().enumerate() {
            if clues.contains(&stated.condition) {
                rules.read_clue(stated.condition, rule);
            }
        }
        rules.add_group_totals();
        rules.covers = rules.find_covers();
        rules.read_route();
        Some(rules)
    }

    /// `None` if a cell's numbers are too large.
    fn read_cells(&mut self, model: &Model) -> Option<()> {
        let most_listed = Int::from(MOST_VALUES.min(MOST_VALUES_IN_ALL / model.cells.len().max(1)));
        for cell in &model.cells {
            let range = match cell.domain.bounds() {
                Some((low, high)) => Interval { low: small(low)?, high: small(high)? },
                None => Interval::only(0),
            };
            let values = if cell.domain.size() <= most_listed {
                cell.domain.values().map(|value| small(&value)).collect()
            } else {
                None
            };
            self.add_unknown(Role::Cell, range, values);
        }
        Some(())
    }

    fn read_clue(&mut self, condition: ExprId, rule: usize) {
        // A region has the tactics of groups.
        if let Expr::Distinct(items) = &self.exprs[condition]
            && different_cells(&self.exprs, items).is_some()
        {
            return;
        }
        if let Some(clue) = Clue::new(self, condition) {
            self.add_test(condition, TestKind::Clue, rule);
            self.clues.insert(rule, clue);
        }
    }

    pub(super) fn add_unknown(&mut self, role: Role, range: Interval<i64>, values: Option<Vec<i64>>) -> Var {
        self.unknowns.push(Unknown { role, range, values, constraints: Vec::new(), groups: Vec::new() });
        self.unknowns.len() - 1
    }

    /// An unknown that the puzzle does not name, with any value in the range.
    pub(super) fn add_auxiliary(&mut self, role: Role, range: Interval<i64>) -> Var {
        let Interval { low, high } = range;
        let values = if high - low < MOST_VALUES as i64 { Some((low..=high).collect()) } else { None };
        self.add_unknown(role, range, values)
    }

    fn add(&mut self, demand: Demand, vars: Vec<Var>, rule: Option<usize>) {
        let id = self.constraints.len();
        for &var in &vars {
            self.unknowns[var].constraints.push(id);
            if let Demand::Group(_) = demand {
                self.unknowns[var].groups.push(id);
            }
        }
        self.constraints.push(Constraint { demand, vars, rule });
    }

    fn add_group(&mut self, cells: Vec<Var>, supply: Vec<(i64, usize)>, rule: Option<usize>) {
        let is_full = supply.iter().map(|&(_, copies)| copies).sum::<usize>() == cells.len();
        let has_repeats = supply.iter().any(|&(_, copies)| copies > 1);
        self.add(Demand::Group(Group { supply, is_full, has_repeats }), cells, rule);
    }

    pub(super) fn add_sum(&mut self, sum: Sum, origin: Origin, rule: Option<usize>) {
        let vars = sum.vars().collect();
        self.add(Demand::Sum(sum, origin), vars, rule);
    }

    fn add_test(&mut self, condition: ExprId, kind: TestKind, rule: usize) {
        let vars = self.exprs.cells(condition).iter().map(|cell| cell.index()).collect();
        self.add(Demand::Test(condition, kind), vars, Some(rule));
    }

    fn read_statement(&mut self, place: ExprId, statement: Statement, rule: usize) {
        match statement {
            Statement::Compare(Comparison::Equal, left, right) => {
                // The side of a chain has no equation of its own yet.
                let is_side = place == left;
                let condition = if is_side {
                    self.exprs.add(Expr::Compare(Comparison::Equal, left, right))
                } else {
                    place
                };
                self.read_equation(condition, left, right, rule);
            }
            Statement::Different(items) if let Some(cells) = different_cells(&self.exprs, &items) => {
                let lists: Option<Vec<_>> =
                    cells.iter().map(|&cell| self.unknowns[cell].values.as_ref()).collect();
                let values: BTreeSet<i64> = lists.into_iter().flatten().flatten().copied().collect();
                self.add_group(cells, values.into_iter().map(|value| (value, 1)).collect(), Some(rule));
            }
            Statement::Different(items) => self.read_pairs(place, &items, Comparison::NotEqual, rule),
            Statement::Same(items) => match self.as_lines(&items) {
                Some((lines, totals)) => self.add_lines(lines, totals, rule),
                None => self.read_pairs(place, &items, Comparison::Equal, rule),
            },
            Statement::Compare(..) | Statement::Other => self.add_test(place, TestKind::Other, rule),
        }
    }

    fn read_pairs(&mut self, condition: ExprId, items: &[ExprId], comparison: Comparison, rule: usize) {
        if !(2..=MOST_PAIRED).contains(&items.len()) {
            self.add_test(condition, TestKind::Other, rule);
            return;
        }
        for (at, &a) in items.iter().enumerate() {
            for &b in &items[..at] {
                let pair = self.exprs.add(Expr::Compare(comparison, b, a));
                self.add_test(pair, TestKind::Other, rule);
            }
        }
    }

    fn read_equation(&mut self, condition: ExprId, left: ExprId, right: ExprId, rule: usize) {
        if let (Expr::Constant(_), Expr::Numeral { .. }) | (Expr::Numeral { .. }, Expr::Constant(_)) =
            (&self.exprs[left], &self.exprs[right])
        {
            // Its digits are read off together; there is nothing to add in columns.
            self.add_test(condition, TestKind::Equation, rule);
            return;
        }
        self.read_divisibility(left, right, rule);
        let difference = self.exprs.linear_difference(left, right, &|_| None);
        let Some(sum) = difference.and_then(|form| self.as_sum(&form.without_fractions())) else {
            self.add_test(condition, TestKind::Equation, rule);
            self.read_endings(left, right, rule);
            return;
        };
        match self.as_addition(left, right) {
            Some(addition) => {
                self.add_sum(upright(sum), Origin::Addition, Some(rule));
                self.add_columns(&addition, rule);
            }
            None => self.add_sum(upright(sum), Origin::Equation, Some(rule)),
        }
    }

    /// The items of a `same` as sums, with the range of their common total; `None` if they are not all sums.
    fn as_lines(&self, items: &[ExprId]) -> Option<(Vec<Sum>, Interval<i64>)> {
        let line = |id: &ExprId| self.as_sum(&self.exprs.linear(*id, &|_| None)?);
        let lines: Vec<Sum> = items.iter().map(line).collect::<Option<_>>()?;
        let totals = lines.iter().map(|line| self.bounds(line)).reduce(|a, b| a.meet(&b))?;
        Some((lines, Interval { low: small(&totals.low.into())?, high: small(&totals.high.into())? }))
    }

    fn add_lines(&mut self, lines: Vec<Sum>, totals: Interval<i64>, rule: usize) {
        let total = self.add_auxiliary(Role::Total, totals);
        for line in lines {
            self.add_sum(line.minus(&Sum::var(total)), Origin::Line(total), Some(rule));
        }
    }

    /// The form in machine integers; `None` if it has fractions or is too large.
    fn as_sum(&self, form: &Linear<Rational>) -> Option<Sum> {
        let sum = form.converted(i128::from_fraction)?;
        let mut size = sum.constant.checked_abs()?;
        for &(var, factor) in &sum.terms {
            let Interval { low, high } = self.unknowns[var].range;
            let largest = low.abs().max(high.abs()).max(1);
            size = size.checked_add(factor.checked_abs()?.checked_mul(largest.into())?)?;
        }
        if size < LARGEST_SUM { Some(sum) } else { None }
    }

    /// A word that is a multiple of 72 is one of 8 and one of 9, and each of those has its own rule.
    fn read_divisibility(&mut self, left: ExprId, right: ExprId, rule: usize) {
        let Expr::Modulo(word, modulus) = self.exprs[left] else { return };
        let Expr::Numeral { base: 10, .. } = self.exprs[word] else { return };
        let (Some(modulus @ 1..), Some(0)) = (self.constant(modulus), self.constant(right)) else { return };
        for factors in [&[8, 4, 2][..], &[125, 25, 5], &[9, 3], &[11]] {
            let Some(&factor) = factors.iter().find(|&&factor| modulus % factor == 0) else { continue };
            let digits = match deciding_places(factor) {
                Some(places) => self.ending(word, places, &mut None),
                None => Some(word),
            };
            let Some(digits) = digits.filter(|&digits| !self.exprs.cells(digits).is_empty()) else {
                continue;
            };
            let divisor = self.exprs.integer(Int::from(factor));
            let remainder = self.exprs.add(Expr::Modulo(digits, divisor));
            let condition = self.exprs.add(Expr::Compare(Comparison::Equal, remainder, right));
            self.add_test(condition, TestKind::Multiple(factor), rule);
        }
    }

    /// In an equation of words with products, the last digits can be checked on their own.
    fn read_endings(&mut self, left: ExprId, right: ExprId, rule: usize) {
        let mut cells_before = 0;
        for places in 1..=3 {
            let mut base = None;
            let Some(ends) = self.endings(&[left, right], places, &mut base) else { return };
            let Some(base) = base else { return };
            let modulus = self.exprs.integer(Int::from(base).pow(places));
            let left = self.exprs.add(Expr::Modulo(ends[0], modulus));
            let right = self.exprs.add(Expr::Modulo(ends[1], modulus));
            let condition = self.exprs.add(Expr::Compare(Comparison::Equal, left, right));

            // A longer ending is worth a test only if it brings in more cells.
            let cells = self.exprs.cells(condition).len();
            if cells > cells_before {
                self.add_test(condition, TestKind::Ending(places), rule);
            }
            cells_before = cells;
        }
    }

    fn endings(&mut self, items: &[ExprId], places: usize, base: &mut Option<u32>) -> Option<Vec<ExprId>> {
        let mut endings = Vec::new();
        for &item in items {
            endings.push(self.ending(item, places, base)?);
        }
        Some(endings)
    }

    /// The expression with each longer word cut to its last `places` digits; `base` is set if one was.
    /// `None` if its last digits depend on more than theirs.
    fn ending(&mut self, id: ExprId, places: usize, base: &mut Option<u32>) -> Option<ExprId> {
        let ending = match self.exprs[id].clone() {
            Expr::Cell(_) => return Some(id),
            Expr::Constant(value) if whole(&value).is_some() => return Some(id),
            Expr::Negate(a) => Expr::Negate(self.ending(a, places, base)?),
            Expr::Sum(items) => Expr::Sum(self.endings(&items, places, base)?),
            Expr::Product(items) => Expr::Product(self.endings(&items, places, base)?),
            Expr::Power(a, b) if self.constant(b).is_some_and(|exponent| exponent >= 0) => {
                Expr::Power(self.ending(a, places, base)?, b)
            }
            Expr::Numeral { base: own, digits } if base.is_none_or(|base| base == own) => {
                if digits.iter().any(|&digit| self.digit(digit, own).is_none()) {
                    return None;
                }
                let cut = digits.len().saturating_sub(places);
                if cut > 0 {
                    *base = Some(own);
                }
                Expr::Numeral { base: own, digits: digits[cut..].to_vec() }
            }
            _ => return None,
        };
        Some(self.exprs.add(ending))
    }

    /// The value of a constant that is whole and small.
    pub fn constant(&self, id: ExprId) -> Option<i64> {
        if let Expr::Constant(value) = &self.exprs[id] { small(whole(value)?) } else { None }
    }

    /// What the numbers of a full group add up to matters only beside other sums.
    fn add_group_totals(&mut self) {
        let ids = 0..self.constraints.len();
        if ids.clone().all(|id| self.sum(id).is_none()) {
            return;
        }
        for id in ids {
            let Some(group) = self.group(id).filter(|group| group.is_full) else { continue };
            let total: i128 =
                group.supply.iter().map(|&(value, copies)| i128::from(value) * copies as i128).sum();
            let sum = Sum::sum(self.constraints[id].vars.iter().copied()).shifted(-total);
            self.add_sum(sum, Origin::Group(id), self.constraints[id].rule);
        }
    }
}
