//! Other problems with the same solutions, which the race searches too.

use super::placements;
use crate::presolve::substitute::substituted;
use crate::presolve::{Stop, implied, normal_form, presolve_until};
use crate::problem::{Constraint, Linear, Problem, ValueSet, Var};
use crate::run::{Control, Settings, Techniques};
use crate::shapes::route::Route;
use loshu_model::{CellId, Domain, Expr, ExprId, Given, Int, Model};
use rustc_hash::{FxHashMap, FxHashSet};

/// A cell with more values is written in digits, if a numeral has many.
const MOST_WHOLE_VALUES: u64 = 100_000;

/// Every solution of the original is the image of just one of this problem's. Other images may be no solutions.
pub struct View {
    pub problem: Problem,
    way_back: WayBack,
}

enum WayBack {
    Places(Box<Route>),
    /// One for each of the view's first variables.
    Placements(Vec<Placement>),
    /// From a view's problem and its values to the model's filling.
    Digits(Box<Filling>),
}

type Filling = dyn Fn(&Problem, &[i64]) -> Vec<Int> + Send + Sync;

impl View {
    /// Those that need no model.
    pub fn of(original: &Problem, techniques: &Techniques, stop: Stop) -> Vec<Self> {
        if original.infeasible {
            return Vec::new();
        }
        [by_places(original, techniques, stop), by_placements(original, techniques, stop)]
            .into_iter()
            .flatten()
            .collect()
    }

    /// `original` is the model's normal form, perhaps with more givens.
    pub fn all(model: &Model, original: &Problem, settings: &Settings, control: Control) -> Vec<Self> {
        let mut views = Self::of(original, &settings.techniques, control.stop);
        let searches_only_cells = original.open_vars().all(|var| var < model.cells.len());
        if !original.infeasible && searches_only_cells {
            views.extend(by_digits(model, original, settings, control));
        }
        views
    }

    /// The original's values for this problem's, if they are a solution.
    pub fn original(&self, original: &Problem, values: &[i64]) -> Option<Vec<i64>> {
        let mut translated = original.least_values();
        match &self.way_back {
            WayBack::Places(route) => route.fill_from_row(values, &mut translated),
            WayBack::Placements(placements) => {
                for (placement, _) in placements.iter().zip(values).filter(|&(_, &is_chosen)| is_chosen == 1)
                {
                    for &cell in &placement.cells {
                        translated[cell] = placement.value;
                    }
                }
            }
            WayBack::Digits(filling) => {
                for (cell, value) in filling(&self.problem, values).iter().enumerate() {
                    translated[cell] = original.coding(cell).encode(value)?;
                }
            }
        }
        let is_solution = original.complete_and_check(&mut translated);
        is_solution.then_some(translated)
    }

    /// The variable and value that say here that the original's `var` has this `code`, if one pair does.
    pub fn given(&self, var: Var, code: i64) -> Option<(Var, i64)> {
        match &self.way_back {
            WayBack::Places(route) => route.given_in_row(var, code),
            WayBack::Placements(_) | WayBack::Digits(_) => None,
        }
    }
}

/// The place of each number, where each has few places to go on to.
fn by_places(original: &Problem, techniques: &Techniques, stop: Stop) -> Option<View> {
    let route = Route::of(original).filter(|route| route.is_numbering && !route.course.is_dense())?;
    let mut row = route.as_row(original)?;
    presolve_until(&mut row, techniques, stop);
    Some(View { problem: row, way_back: WayBack::Places(Box::new(route)) })
}

/// Wide cells as digits, so that an equation with a numeral can be solved column by column.
fn by_digits(model: &Model, original: &Problem, settings: &Settings, control: Control) -> Option<View> {
    let cells = model.cells.len();
    let least = |cell: usize| original.coding(cell).decode(original.domain(cell).min());
    let greatest = |cell: usize| original.coding(cell).decode(original.domain(cell).max());
    let pooled: FxHashSet<usize> =
        model.pool.iter().flat_map(|pool| &pool.cells).map(|cell| cell.index()).collect();
    let is_wide = |cell: usize| {
        original.domain(cell).size() > MOST_WHOLE_VALUES
            && least(cell) >= Int::ZERO
            && !pooled.contains(&cell)
    };
    if !(0..cells).any(is_wide) {
        return None;
    }
    let base = base_of_a_numeral(model)?;

    let mut split = Model { givens: Vec::new(), up_to: None, objective: None, ..model.clone() };
    let mut numerals = FxHashMap::<usize, ExprId>::default();
    for cell in 0..cells {
        if is_wide(cell) {
            numerals.insert(cell, replace_by_digits(&mut split, cell, &greatest(cell), base));
        } else if least(cell) == greatest(cell) {
            split.givens.push(Given { cell: CellId(cell as u32), value: least(cell) });
        }
    }
    let mut copies = FxHashMap::default();
    let replacement = |_: &mut Model, cell: CellId| numerals.get(&cell.index()).copied();
    for (at, rule) in model.rules.iter().enumerate() {
        split.rules[at].condition = substituted(&mut split, model, rule.condition, &replacement, &mut copies);
    }
    let problem = normal_form(&split, &settings.techniques, control.stop).ok()?;
    let problem = implied::stated(problem, &settings.techniques, control.stop).ok()?;

    let filling = move |problem: &Problem, values: &[i64]| {
        let all = problem.filling(values);
        let whole =
            |cell: usize| match numerals.get(&cell).and_then(|&numeral| split.exprs.value(numeral, &all)) {
                Some(value) => value.floor(),
                None => all[cell].clone(),
            };
        (0..cells).map(whole).collect()
    };
    Some(View { problem, way_back: WayBack::Digits(Box::new(filling)) })
}

/// The base of some numeral in the rules, if one is small.
fn base_of_a_numeral(model: &Model) -> Option<u32> {
    let mut open: Vec<ExprId> = model.rules.iter().map(|rule| rule.condition).collect();
    let mut seen = FxHashSet::default();
    while let Some(id) = open.pop() {
        if let Expr::Numeral { base: base @ 2..=64, .. } = model.exprs[id] {
            return Some(base);
        }
        let is_new = seen.insert(id);
        if is_new {
            open.extend(model.exprs[id].operands());
        }
    }
    None
}

/// Adds a cell for each digit, and gives their numeral. The cell itself is left with the value 0.
fn replace_by_digits(model: &mut Model, cell: usize, greatest: &Int, base: u32) -> ExprId {
    let places = std::iter::successors(Some(Int::ONE), |place| Some(place * base));
    let places: Vec<Int> = places.take_while(|place| place <= greatest).collect();
    let mut digits = Vec::new();
    for place in places.iter().rev() {
        let highest_digit = (greatest / place).min((base - 1).into());
        let digit = model.add_cell("", Domain::range(Int::ZERO, highest_digit));
        digits.push(model.exprs.add(Expr::Cell(digit)));
    }
    let numeral = model.exprs.add(Expr::Numeral { base, digits });
    let domain = std::mem::replace(&mut model.cells[cell].domain, Domain::range(Int::ZERO, Int::ZERO));
    model.require(Expr::In(numeral, domain));
    numeral
}

/// One way to put a value in some cells.
struct Placement {
    value: i64,
    cells: Vec<Var>,
}

/// A variable for each placement, and the rules that each cell is covered once and each value placed once.
/// The rules that are left over only sift its solutions.
fn by_placements(original: &Problem, techniques: &Techniques, stop: Stop) -> Option<View> {
    let rules = placements::exact_cover(original)?.placements;
    let mut cover = Problem::default();
    let mut placements = Vec::new();
    let mut choices_of_cells = vec![Vec::new(); original.vars.len()];
    let mut choices_of_values = Vec::new();
    for (value, ways) in rules {
        let mut choices = Vec::new();
        for cells in ways {
            let is_chosen = cover.add_var(ValueSet::range(0, 1), None);
            for &cell in &cells {
                choices_of_cells[cell].push(is_chosen);
            }
            choices.push(is_chosen);
            placements.push(Placement { value, cells });
        }
        choices_of_values.push(choices);
    }

    let of_cells =
        original.open_vars().map(|cell| &choices_of_cells[cell]).filter(|choices| !choices.is_empty());
    for choices in of_cells.chain(&choices_of_values) {
        cover.constraints.push(Constraint::equation(Linear::sum(choices.iter().copied()), 1));
    }
    presolve_until(&mut cover, &Techniques { implied_sums: false, ..*techniques }, stop);
    Some(View { problem: cover, way_back: WayBack::Placements(placements) })
}
