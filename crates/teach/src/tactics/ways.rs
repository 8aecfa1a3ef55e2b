//! The combinations that fit a line, an equation or another rule.

use super::Meter;
use crate::deduction::{Deduction, Effect, Look, Ways};
use crate::rules::{ConstraintId, Demand, Origin, Sum, TestKind, Var};
use crate::sheet::Sheet;
use loshu_model::{Expr, Interval};

/// As many ways as a person would write down, and as many sets of three numbers or more.
pub const MOST_WAYS: usize = 10;
const MOST_SETS: usize = 5;
const MOST_CELLS: usize = 6;
/// Four numbers, three signs and their brackets.
const MOST_CHOICES: usize = 8;
/// How many fillings are tried to find them.
const MOST_TRIES: usize = 2500;
/// How many fillings of a lone equation a child would try: those of two digits, or of four signs out of three.
const FEW_TRIES: usize = 81;

pub fn looks(sheet: &Sheet, id: ConstraintId) -> Vec<Look> {
    let applies = match sheet.rules.constraints[id].demand {
        Demand::Group(_) | Demand::Sum(_, Origin::Addition | Origin::Group(_)) => false,
        Demand::Sum(_, Origin::Line(total)) => sheet.known(total).is_some(),
        _ => true,
    };
    let applies =
        applies && !sheet.rules.is_covered(id) && (1..=MOST_CELLS).contains(&sheet.open(id).count());
    if applies { vec![Look::Ways(id)] } else { Vec::new() }
}

pub fn deduce(sheet: &Sheet, id: ConstraintId, meter: &Meter) -> Option<Deduction> {
    let look = looks(sheet, id).pop()?;
    match &sheet.rules.constraints[id].demand {
        Demand::Sum(sum, _) => of_sum(sheet, &sheet.remainder(sum), MOST_WAYS, look, meter),
        Demand::Test(_, kind) => of_test(sheet, id, *kind, meter),
        Demand::Group(_) => None,
    }
}

/// What follows if a sum of empty cells can be made in at most `most` ways.
pub fn of_sum(sheet: &Sheet, rest: &Sum, most: usize, look: Look, meter: &Meter) -> Option<Deduction> {
    if rest.terms.len() <= 1 {
        return super::singles::solve(sheet, rest, look);
    }
    let mut listing = Listing::new(sheet, rest.vars().collect(), most)?;
    listing.are_sets = rest.is_plain();
    if listing.are_sets && rest.terms.len() > 2 {
        listing.most = most.min(MOST_SETS);
    }
    // What the terms from each one on can add up to.
    let mut reach = vec![Interval::only(0); rest.terms.len() + 1];
    for (at, &(var, factor)) in rest.terms.iter().enumerate().rev() {
        reach[at] = reach[at + 1].plus(&sheet.bounds(var).widened().scaled(&factor));
    }
    let total = rest.total();
    let listed = listing.extend(&mut |values| {
        let terms = values.iter().zip(&rest.terms);
        let made: i128 = terms.map(|(&value, &(_, factor))| factor * i128::from(value)).sum();
        reach[values.len()].contains(&(total - made))
    });
    meter.spend(listing.tries / 2);
    match listed {
        Ok(()) => listing.conclude(look),
        Err(TooMany) => None,
    }
}

fn of_test(sheet: &Sheet, id: ConstraintId, kind: TestKind, meter: &Meter) -> Option<Deduction> {
    let vars: Vec<Var> = sheet.open(id).collect();
    if fillings(sheet, id)? > MOST_TRIES && vars.len() != 1 {
        return None;
    }
    // A number without a partner is plain to see, however many pairs there are.
    let most = if vars.len() == 2 && kind == TestKind::Other { MOST_TRIES } else { MOST_WAYS };
    let mut listing = Listing::new(sheet, vars.clone(), most)?;
    let listed = listing.extend(&mut |values| values.len() < vars.len() || sheet.passes(id, &vars, values));
    meter.spend(5 * listing.tries);
    match listed {
        Ok(()) => listing.conclude(Look::Ways(id)),
        Err(TooMany) => None,
    }
}

/// How many ways there are to pencil in a constraint's empty cells, whether or not they fit.
fn fillings(sheet: &Sheet, id: ConstraintId) -> Option<usize> {
    sheet.open(id).try_fold(1usize, |all, var| all.checked_mul(sheet.choice_count(var)?))
}

/// The puzzle's only rule, if that is an equation.
pub fn lone_equation(sheet: &Sheet) -> Vec<Look> {
    let constraints = &sheet.rules.constraints;
    let mut rules = constraints.iter().filter_map(|constraint| constraint.rule);
    let first = rules.next();
    if rules.any(|rule| Some(rule) != first) {
        return Vec::new();
    }
    let is_equation = |&id: &ConstraintId| {
        matches!(
            constraints[id].demand,
            Demand::Test(_, TestKind::Equation) | Demand::Sum(_, Origin::Equation)
        )
    };
    (0..constraints.len()).filter(is_equation).map(Look::Try).collect()
}

/// The one filling that fits, if there are few to try.
pub fn try_each(sheet: &Sheet, id: ConstraintId, meter: &Meter) -> Option<Deduction> {
    if fillings(sheet, id)? > FEW_TRIES {
        return None;
    }
    let deduction = deduce(sheet, id, meter)?;
    let fills_all = sheet.open(id).all(|var| deduction.written().any(|(written, _)| written == var));
    if fills_all { Some(Deduction { look: Look::Try(id), ..deduction }) } else { None }
}

/// An equation whose last operation is still to be chosen, as in the 24 game.
pub fn with_choices(sheet: &Sheet, id: ConstraintId) -> Vec<Look> {
    let exprs = &sheet.rules.exprs;
    let Demand::Test(condition, TestKind::Equation) = sheet.rules.constraints[id].demand else {
        return Vec::new();
    };
    let Expr::Compare(_, left, right) = exprs[condition] else { return Vec::new() };
    let is_choice = |side| matches!(exprs[side], Expr::Element { .. } | Expr::If { .. });
    let applies =
        (is_choice(left) || is_choice(right)) && (1..=MOST_CHOICES).contains(&sheet.open(id).count());
    if applies { vec![Look::Back(id)] } else { Vec::new() }
}

pub fn work_back(sheet: &Sheet, id: ConstraintId, meter: &Meter) -> Option<Deduction> {
    let look = with_choices(sheet, id).pop()?;
    let vars: Vec<Var> = sheet.open(id).collect();
    let mut listing = Listing::new(sheet, vars.clone(), 1)?;
    let listed = listing.extend(&mut |values| values.len() < vars.len() || sheet.passes(id, &vars, values));
    meter.spend(5 * listing.tries);
    listed.ok()?;
    listing.conclude(look)
}

/// There are more ways, or more fillings to try, than a person would go through.
struct TooMany;

/// A depth-first search for the ways to fill some unknowns.
struct Listing<'a> {
    sheet: &'a Sheet<'a>,
    ways: Ways,
    most: usize,
    are_sets: bool,
    /// The filling so far.
    values: Vec<i64>,
    /// For each unknown, the values that some way gives it.
    used: Vec<Vec<i64>>,
    tries: usize,
}

impl<'a> Listing<'a> {
    /// `None` if an unknown has too many numbers to pencil in.
    fn new(sheet: &'a Sheet<'a>, vars: Vec<Var>, most: usize) -> Option<Self> {
        if vars.iter().any(|&var| sheet.choices(var).is_none()) {
            return None;
        }
        let used = vec![Vec::new(); vars.len()];
        let ways = Ways { vars, ..Ways::default() };
        Some(Self { sheet, ways, most, are_sets: false, values: Vec::new(), used, tries: 0 })
    }

    /// Lists the fillings all of whose beginnings `fit`.
    fn extend(&mut self, fit: &mut impl FnMut(&[i64]) -> bool) -> Result<(), TooMany> {
        let Some(&var) = self.ways.vars.get(self.values.len()) else { return self.record() };
        for &value in self.sheet.choices(var).ok_or(TooMany)? {
            self.tries += 1;
            if self.is_left(var, value) {
                self.values.push(value);
                if fit(&self.values) {
                    self.extend(fit)?;
                }
                self.values.pop();
            }
        }
        if self.tries > 16 * MOST_TRIES { Err(TooMany) } else { Ok(()) }
    }

    /// Whether the filling so far leaves a copy of `value` for `var`.
    fn is_left(&self, var: Var, value: i64) -> bool {
        let unknowns = &self.sheet.rules.unknowns;
        !self.values.contains(&value)
            || unknowns[var].groups.iter().all(|id| {
                let earlier = self.ways.vars.iter().zip(&self.values);
                let rivals =
                    earlier.filter(|&(&other, &its)| its == value && unknowns[other].groups.contains(id));
                rivals.count() < self.sheet.spare(*id, value)
            })
    }

    fn record(&mut self) -> Result<(), TooMany> {
        for (used, &value) in self.used.iter_mut().zip(&self.values) {
            if let Err(at) = used.binary_search(&value) {
                used.insert(at, value);
            }
        }
        let mut way = self.values.clone();
        if self.are_sets {
            way.sort_unstable();
        }
        if let Err(at) = self.ways.list.binary_search(&way) {
            self.ways.list.insert(at, way);
        }
        if self.ways.list.len() > self.most { Err(TooMany) } else { Ok(()) }
    }

    fn conclude(self, look: Look) -> Option<Deduction> {
        let Self { sheet, mut ways, used, .. } = self;
        let is_news =
            |effect: &Effect| !effect.only_narrows() || sheet.choices(effect.var) != Some(&effect.values);
        let effects = ways.vars.iter().zip(used).map(|(&var, values)| Effect { var, values });
        let mut effects: Vec<Effect> = effects.filter(is_news).collect();
        if effects.iter().all(Effect::only_narrows) {
            let mut needed = ways.list.first().cloned().unwrap_or_default();
            needed.retain(|value| ways.list.iter().all(|way| way.contains(value)));
            let elsewhere = claim(sheet, &mut ways, needed);
            effects.extend(elsewhere);
        }
        Some(Deduction { ways, ..Deduction::new(look, effects)? })
    }
}

/// Crosses the numbers that every way uses out of the other cells of a shared group.
pub fn claim(sheet: &Sheet, ways: &mut Ways, mut needed: Vec<i64>) -> Vec<Effect> {
    if needed.is_empty() {
        return Vec::new();
    }
    let groups = sheet.rules.shared_groups(&ways.vars);
    let mut others: Vec<Var> =
        groups.flat_map(|id| sheet.open(id)).filter(|var| !ways.vars.contains(var)).collect();
    others.sort_unstable();
    others.dedup();
    needed.retain(|&value| others.iter().any(|&var| sheet.allows(var, value)));
    needed.sort_unstable();
    ways.claimed = needed;
    sheet.without(others, &ways.claimed)
}
