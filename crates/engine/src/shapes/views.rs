//! Other problems with the same solutions, which the race searches too.

use super::placements;
use crate::presolve::substitute::substituted;
use crate::presolve::{implied, normal_form, presolve_until};
use crate::problem::{Constraint, Linear, Problem, ValueSet, Var};
use crate::run::{Control, Settings, Techniques};
use crate::shapes::route::Route;
use loshu_model::{CellId, Domain, Expr, ExprId, Given, Int, Model};
use rustc_hash::{FxHashMap, FxHashSet};

/// A cell with more values is written in digits, if a numeral has many.
const MOST_WHOLE_VALUES: u64 = 100_000;

/// Every solution of the original is the image of one of this problem's. Other images may be no solutions.
pub struct View {
    pub problem: Problem,
    filling: Filling,
}

/// From a view's problem and its values to the model's filling.
type Filling = Box<dyn Fn(&Problem, &[i64]) -> Vec<Int> + Send + Sync>;

impl View {
    /// `original` is the model's normal form, perhaps with more givens.
    pub fn all(model: &Model, original: &Problem, settings: &Settings, control: Control) -> Vec<Self> {
        let searches_only_cells = original.open_vars().all(|var| var < model.cells.len());
        if original.infeasible || !searches_only_cells {
            return Vec::new();
        }
        let views = [
            by_places(model, original, settings, control),
            by_digits(model, original, settings, control),
            by_placements(original, settings, control),
        ];
        views.into_iter().flatten().collect()
    }

    /// The original's values for this problem's, if they are a solution.
    pub fn original(&self, original: &Problem, values: &[i64]) -> Option<Vec<i64>> {
        let mut translated = original.least_values();
        for (cell, value) in (self.filling)(&self.problem, values).iter().enumerate() {
            translated[cell] = original.coding(cell).encode(value)?;
        }
        let is_solution = original.complete_and_check(&mut translated);
        is_solution.then_some(translated)
    }
}

/// The place of each number, where the rules are about consecutive numbers.
fn by_places(model: &Model, original: &Problem, settings: &Settings, control: Control) -> Option<View> {
    let cells = model.cells.len();
    let pool = model.pool.as_ref()?;
    let is_permutation = pool.entries.len() == cells && pool.cells.len() == cells;
    let has_definitions = original.vars.iter().any(|variable| variable.definition.is_some());
    if !is_permutation || cells > Route::MOST_PLACES || !has_definitions {
        return None;
    }

    // Givens hide the route, so they are set aside while the rules are read.
    let mut bare = Model { givens: Vec::new(), ..model.clone() };
    bare.rules.retain(|rule| model.exprs.cells(rule.condition).len() > 1);
    let bare = normal_form(&bare, &settings.techniques, control.stop).ok()?;
    let route = Route::of(&bare)?;
    let open: Vec<Var> = bare.open_vars().collect();
    if !route.is_numbering || open.iter().any(|&var| var >= cells) {
        return None;
    }

    // They come back as the places that each number may have.
    let numbers: Vec<i64> = bare.union_of_domains(&open).values().collect();
    let mut row = route.as_row();
    for (visit, &number) in numbers.iter().enumerate() {
        let may_hold =
            |cell: Var| original.encode(CellId(cell as u32), &bare.coding(cell).decode(number)).is_some();
        let places = (0..open.len()).filter(|&place| may_hold(open[place]));
        row.restrict(visit, &places.map(|place| place as i64).collect());
    }
    presolve_until(&mut row, &settings.techniques, control.stop);

    let filling = move |_: &Problem, places: &[i64]| {
        let mut values = bare.least_values();
        for (&number, &place) in numbers.iter().zip(places) {
            values[open[place as usize]] = number;
        }
        bare.filling(&values)
    };
    Some(View { problem: row, filling: Box::new(filling) })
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
    Some(View { problem, filling: Box::new(filling) })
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
fn by_placements(original: &Problem, settings: &Settings, control: Control) -> Option<View> {
    let rules = placements::exact_cover(original)?;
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
    presolve_until(&mut cover, &Techniques { implied_sums: false, ..settings.techniques }, control.stop);

    let original = original.clone();
    let filling = move |_: &Problem, chosen: &[i64]| {
        let mut values = original.least_values();
        for (placement, _) in placements.iter().zip(chosen).filter(|&(_, &is_chosen)| is_chosen == 1) {
            for &cell in &placement.cells {
                values[cell] = placement.value;
            }
        }
        original.filling(&values)
    };
    Some(View { problem: cover, filling: Box::new(filling) })
}
