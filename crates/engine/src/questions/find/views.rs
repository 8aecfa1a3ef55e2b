//! Other problems with the same solutions, which the portfolio searches too.

use crate::presolve::viewpoint::Route;
use crate::presolve::{implied, normal_form, placements, presolve};
use crate::problem::{Constraint, Linear, Problem, ValueSet};
use crate::questions::substitute::substituted;
use crate::run::{Control, Settings, Techniques};
use loshu_model::{CellId, Domain, Expr, ExprId, Int, Model};
use rustc_hash::FxHashMap;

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
        let is_plain = !original.infeasible && original.open_vars().all(|var| var < model.cells.len());
        let views = [by_places, by_digits, by_placements].into_iter().filter(|_| is_plain);
        views.filter_map(|view| view(model, original, settings, control)).collect()
    }

    /// The original's values for this problem's, if they are a solution.
    pub fn original(&self, original: &Problem, values: &[i64]) -> Option<Vec<i64>> {
        let mut translated = original.least_values();
        for (cell, value) in (self.filling)(&self.problem, values).iter().enumerate() {
            translated[cell] = original.coding(cell).encode(value)?;
        }
        original.complete_and_check(&mut translated).then_some(translated)
    }
}

/// The place of each number, where the rules are about consecutive numbers. Givens hide that, so they are
/// set aside while the rules are read.
fn by_places(model: &Model, original: &Problem, settings: &Settings, control: Control) -> Option<View> {
    let cells = model.cells.len();
    model.pool.as_ref().filter(|pool| {
        pool.entries.len() == cells && pool.cells.len() == cells && cells <= Route::MOST_PLACES
    })?;
    original.vars.iter().any(|variable| variable.definition.is_some()).then_some(())?;
    let mut bare = Model { givens: Vec::new(), ..model.clone() };
    bare.rules.retain(|rule| model.exprs.cells(rule.condition).len() > 1);
    let bare = normal_form(&bare, &settings.techniques, control.stop).ok()?;
    let route = Route::of(&bare).filter(|route| route.is_numbering)?;
    let open: Vec<usize> = bare.open_vars().collect();
    open.iter().all(|&cell| cell < cells).then_some(())?;
    let (numbers, mut row): (Vec<i64>, _) = (bare.union_of_domains(&open).values().collect(), route.as_row());
    for (visit, &number) in numbers.iter().enumerate() {
        let may_hold =
            |cell: usize| original.encode(CellId(cell as u32), &bare.coding(cell).decode(number)).is_some();
        row.restrict(
            visit,
            &(0..).zip(&open).filter(|it| may_hold(*it.1)).map(|it| it.0).collect::<ValueSet>(),
        );
    }
    presolve(&mut row, &settings.techniques);
    let filling = move |_: &Problem, places: &[i64]| {
        let mut values = bare.least_values();
        numbers.iter().zip(places).for_each(|(&number, &place)| values[open[place as usize]] = number);
        bare.filling(&values)
    };
    Some(View { problem: row, filling: Box::new(filling) })
}

/// Wide cells as digits, so that an equation with a numeral can be solved column by column.
fn by_digits(model: &Model, original: &Problem, settings: &Settings, control: Control) -> Option<View> {
    let is_wide = |&cell: &usize| {
        original.domain(cell).size() > MOST_WHOLE_VALUES
            && original.coding(cell).decode(original.domain(cell).min()) >= Int::ZERO
            && model.pool.iter().flat_map(|pool| &pool.cells).all(|drawing| drawing.index() != cell)
    };
    let wide: Vec<usize> = (0..model.cells.len()).filter(is_wide).collect();
    (!wide.is_empty()).then_some(())?;
    let (mut open, mut seen, mut base) =
        (model.rules.iter().map(|it| it.condition).collect::<Vec<_>>(), FxHashMap::default(), None);
    while let Some(id) = open.pop().filter(|_| base.is_none()) {
        if let Expr::Numeral { base: own @ 2..=64, .. } = model.exprs[id] {
            base = Some(own);
        } else if seen.insert(id, ()).is_none() {
            open.extend(model.exprs[id].operands());
        }
    }
    let (base, mut split) =
        (base?, Model { givens: Vec::new(), up_to: None, objective: None, ..model.clone() });
    let mut numerals = FxHashMap::<usize, ExprId>::default();
    for cell in 0..model.cells.len() {
        let [least, most] = [original.domain(cell).min(), original.domain(cell).max()]
            .map(|it| original.coding(cell).decode(it));
        if !wide.contains(&cell) {
            split.givens.extend(
                (least == most).then(|| loshu_model::Given { cell: CellId(cell as u32), value: least }),
            );
            continue;
        }
        let places: Vec<Int> = std::iter::successors(Some(Int::ONE), |place| Some(place * base))
            .take_while(|it| *it <= most)
            .collect();
        let digit = |place: &Int| {
            let digit = split.add_cell("", Domain::range(Int::ZERO, (&most / place).min((base - 1).into())));
            split.exprs.add(Expr::Cell(digit))
        };
        let digits = places.iter().rev().map(digit).collect();
        numerals.insert(cell, split.exprs.add(Expr::Numeral { base, digits }));
        split.require(Expr::In(numerals[&cell], model.cells[cell].domain.clone()));
        split.cells[cell].domain = Domain::range(Int::ZERO, Int::ZERO);
    }
    let (mut copies, cells) = (FxHashMap::default(), model.cells.len());
    let replacement = |_: &mut Model, cell: CellId| numerals.get(&cell.index()).copied();
    for at in 0..model.rules.len() {
        split.rules[at].condition =
            substituted(&mut split, model, model.rules[at].condition, &replacement, &mut copies);
    }
    let problem = implied::stated(
        normal_form(&split, &settings.techniques, control.stop).ok()?,
        &settings.techniques,
        control.stop,
    )
    .ok()?;
    let filling = move |problem: &Problem, values: &[i64]| {
        let all = problem.filling(values);
        let whole = |cell: usize| {
            numerals
                .get(&cell)
                .and_then(|&it| split.exprs.value(it, &all))
                .map_or_else(|| all[cell].clone(), |it| it.floor())
        };
        (0..cells).map(whole).collect()
    };
    Some(View { problem, filling: Box::new(filling) })
}

/// A variable for each placement, and the rule that each cell is covered once.
fn by_placements(_: &Model, original: &Problem, settings: &Settings, _: Control) -> Option<View> {
    let (rules, mut cover) = (placements::exact_cover(original)?, Problem::default());
    let (mut covering, mut options) = (vec![Vec::new(); original.vars.len()], Vec::new());
    for (value, placements) in rules {
        let chosen: Vec<usize> =
            placements.iter().map(|_| cover.add_var(ValueSet::range(0, 1), None)).collect();
        for (&var, placement) in chosen.iter().zip(placements) {
            placement.iter().for_each(|&cell| covering[cell].push(var));
            options.push((value, placement));
        }
        covering.push(chosen);
    }
    let items = original
        .open_vars()
        .filter(|&var| !covering[var].is_empty())
        .chain(original.vars.len()..covering.len());
    cover
        .constraints
        .extend(items.map(|item| Constraint::equation(Linear::sum(covering[item].iter().copied()), 1)));
    presolve(&mut cover, &Techniques { implied_sums: false, ..settings.techniques });
    let original = original.clone();
    let filling = move |_: &Problem, chosen: &[i64]| {
        let mut values = original.least_values();
        for ((value, placement), _) in options.iter().zip(chosen).filter(|it| *it.1 == 1) {
            placement.iter().for_each(|&cell| values[cell] = *value);
        }
        original.filling(&values)
    };
    Some(View { problem: cover, filling: Box::new(filling) })
}
