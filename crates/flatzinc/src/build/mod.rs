//! From a program to a model.
//!
//! The compiler gave every subexpression a variable. Writing them out again shows the engine the
//! rules as their author wrote them.

mod choices;
mod cliques;
mod expressions;
mod pool;

use crate::bounds::{self, End, Interval, MODEST_SPAN, Narrower, form_range, is_open};
use crate::flat::{Flat, Function, Relation, Term, Var, Variable};
use crate::hidden::{self, Lineage, Origin, Traced};
use expressions::{Extent, Writer};
use loshu_model::{
    CellId, Choices, Comparison, Domain, Expr, ExprId, Int, Model, Objective, Phase, Rule, Span,
};

/// A defined variable becomes a cell if its expression is deeper than this, or if writing it out
/// wherever it is used would add more than so many operations.
const MOST_DEPTH: usize = 48;
const MOST_GROWTH: usize = 2000;
/// The engine bounds an expression by its operands alone. Past this size, products of it overflow.
const LARGEST_FACTOR: u64 = 1 << 30;

/// A program as a model. The shown cells are the output variables, in order.
pub struct Translation {
    pub model: Model,
    /// The cell of each number or Boolean in the output.
    pub(crate) printed: Vec<CellId>,
    /// A variable whose bounds were made up, so that the model may lack solutions.
    pub(crate) unbounded: Option<String>,
    /// A helper that the output may not determine, so that solutions may look alike.
    pub(crate) undetermined: Option<String>,
}

/// What a model is for.
#[derive(Clone, Copy)]
pub struct Purpose {
    /// How far a variable may go in a direction in which nothing bounds it.
    pub reach: u64,
    pub choices: HiddenChoices,
}

/// What becomes of small hidden variables that the output does not determine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HiddenChoices {
    /// They are cells, which suits searching.
    Kept,
    /// They are gone, which suits counting.
    SpeltOut,
}

impl Purpose {
    pub fn searching(reach: u64) -> Self {
        Self { reach, choices: HiddenChoices::Kept }
    }
}

impl Translation {
    pub(crate) fn new(mut flat: Flat, purpose: Purpose) -> Self {
        let Ok(mut bounds) = bounds::infer(&flat) else { return Self::without_solutions(&flat, None) };
        let lineage = hidden::trace(&mut flat, &mut bounds);
        let unbounded = close_open_ranges(&flat, &lineage, &mut bounds, purpose.reach);
        if unbounded.is_some() && Narrower::new(flat.clone()).narrow(&mut bounds).is_err() {
            return Self::without_solutions(&flat, unbounded);
        }

        let mut builder = Builder::new(&flat, bounds, purpose.reach, unbounded);
        let (determined, loose) = lineage.order.split_at(lineage.determined);
        for Traced { var, origin } in determined {
            builder.place(*var, origin);
        }
        let loose = match purpose.choices {
            HiddenChoices::Kept => loose.to_vec(),
            HiddenChoices::SpeltOut => builder.spell_out_choices(loose),
        };
        for Traced { var, origin } in &loose {
            builder.place(*var, origin);
        }
        builder.finish(loose.first().map(|traced| traced.var))
    }

    fn without_solutions(flat: &Flat, unbounded: Option<Var>) -> Self {
        let mut builder = Builder::new(flat, vec![Interval::only(0); flat.variables.len()], 1, unbounded);
        builder.is_stated.fill(true);
        let never = builder.writer.add(Expr::Truth(false));
        builder.rules.push(never);
        builder.has_objective = false;
        builder.finish(None)
    }
}

/// Gives a window to each variable that is too wide and follows from no others, and returns the first of them.
fn close_open_ranges(flat: &Flat, lineage: &Lineage, bounds: &mut [Interval], reach: u64) -> Option<Var> {
    let is_derived = hidden::derived(flat);
    let mut first = None;
    for &Traced { var, ref origin } in &lineage.order {
        let is_free = matches!(origin, Origin::Given | Origin::Chosen) && !is_derived[var];
        if is_free && is_too_wide(&flat.variables[var], &bounds[var]) {
            first.get_or_insert(var);
            bounds[var] = window(&bounds[var], reach);
        }
    }
    first
}

/// A few values may lie any distance apart.
fn is_too_wide(variable: &Variable, range: &Interval) -> bool {
    is_open(range) && variable.domain.as_ref().is_none_or(|domain| domain.size() > MODEST_SPAN.into())
}

/// The part of an open range that is searched.
fn window(range: &Interval, reach: u64) -> Interval {
    let centre = End::ZERO.clamp(range.low.clone(), range.high.clone());
    range.meet(&Interval {
        low: centre.map(|centre| centre - reach),
        high: centre.map(|centre| centre + reach),
    })
}

struct Builder<'a> {
    flat: &'a Flat,
    mentions: Vec<Vec<usize>>,
    /// What is known of each variable. Only a cell's domain enforces it.
    bounds: Vec<Interval>,
    /// The range of each variable's expression, heeding no rule.
    reaches: Vec<Interval>,
    reach: u64,
    unbounded: Option<Var>,
    writer: Writer,
    model: Model,
    cells: Vec<Option<CellId>>,
    printed: Vec<CellId>,
    shown: usize,
    rules: Vec<ExprId>,
    /// For each relation, whether the model says it already.
    is_stated: Vec<bool>,
    has_objective: bool,
}

impl<'a> Builder<'a> {
    /// Starts with the shown cells.
    fn new(flat: &'a Flat, bounds: Vec<Interval>, reach: u64, unbounded: Option<Var>) -> Self {
        let count = flat.variables.len();
        let mut builder = Self {
            flat,
            mentions: flat.mentions(),
            bounds,
            reaches: vec![Interval::ALL; count],
            reach,
            unbounded,
            writer: Writer::new(count),
            model: Model::default(),
            cells: vec![None; count],
            printed: Vec::new(),
            shown: 0,
            rules: Vec::new(),
            is_stated: vec![false; flat.relations.len()],
            has_objective: true,
        };
        for output in &flat.outputs {
            for (place, term) in output.terms() {
                let cell = match term {
                    Term::Var(var) => {
                        builder.cells[var].unwrap_or_else(|| builder.add_cell(var, output.name_of(place)))
                    }
                    Term::Constant(value) => {
                        builder.model.add_cell(output.name_of(place), Domain::range(value, value))
                    }
                };
                builder.printed.push(cell);
            }
        }
        builder.shown = builder.model.cells.len();
        builder
    }

    /// The values to try for a variable.
    fn domain(&mut self, var: Var) -> Domain {
        let variable = &self.flat.variables[var];
        if let Some(domain) = &variable.domain
            && Interval::around(domain).spans_at_most(MODEST_SPAN)
        {
            return domain.clone();
        }
        if is_too_wide(variable, &self.bounds[var]) {
            self.unbounded.get_or_insert(var);
            self.bounds[var] = window(&self.bounds[var], self.reach);
        }
        let (low, high) = self.bounds[var].ends().expect("a window has two ends");
        match &variable.domain {
            Some(domain) => domain.between(low, high),
            None => Domain::range(low.clone(), high.clone()),
        }
    }

    fn add_cell(&mut self, var: Var, name: String) -> CellId {
        let mut domain = self.domain(var);
        if domain.is_empty() {
            domain = Domain::range(0, 0);
            self.rules.push(self.writer.add(Expr::Truth(false)));
        }
        let range = Interval::around(&domain);
        let cell = self.model.add_cell(name, domain);
        let value = self.writer.add(Expr::Cell(cell));
        self.bind(var, value, range.clone(), range);
        self.cells[var] = Some(cell);
        cell
    }

    fn bind(&mut self, var: Var, value: ExprId, range: Interval, reach: Interval) {
        self.writer.bind(var, value, range);
        self.reaches[var] = reach;
    }

    fn bind_constant(&mut self, var: Var, value: &Int) {
        let id = self.writer.constant(value.clone());
        let range = Interval::only(value.clone());
        self.bind(var, id, range.clone(), range);
    }

    /// Makes a variable a constant, an expression or a cell.
    fn place(&mut self, var: Var, origin: &Origin) {
        let variable = &self.flat.variables[var];
        if self.cells[var].is_some() {
            return;
        }
        if let Some(value) = variable.fixed() {
            self.bind_constant(var, value);
            return;
        }
        match self.formula(origin) {
            Some(formula) if self.is_worth_writing_out(var, &formula) => self.write_out(var, formula),
            formula => {
                self.bounds[var] = formula.map_or(Interval::ALL, |it| it.range).meet(&self.bounds[var]);
                self.add_cell(var, variable.name.clone());
            }
        }
    }

    fn formula(&mut self, origin: &Origin) -> Option<Formula> {
        match *origin {
            Origin::Solved(relation, ref form) => Some(Formula {
                relation,
                value: self.writer.sum(form),
                range: form_range(form, &self.writer.ranges),
                reach: form_range(form, &self.reaches),
            }),
            Origin::Result(relation) => {
                let function = &self.flat.relations[relation].function;
                let range =
                    Some(function.range(&self.writer.ranges)).filter(|range| range.ends().is_some())?;
                let value = self.writer.function(function, &range);
                Some(Formula { relation, value, range, reach: function.range(&self.reaches) })
            }
            _ => None,
        }
    }

    fn is_worth_writing_out(&self, var: Var, formula: &Formula) -> bool {
        let variable = &self.flat.variables[var];
        let Extent { size, depth } = self.writer.extent(formula.value);
        let users = || self.mentions[var].iter().filter(|&&at| at != formula.relation);
        let wants_cells = |&at: &usize| match self.flat.relations[at].required() {
            Some(Function::Table(..)) => true,
            Some(Function::AllDifferent(_)) => !variable.introduced,
            _ => false,
        };
        let own_size = 4 * self.flat.relations[formula.relation].function.operands().len();
        let growth = size.saturating_mul(users().count().max(1)).saturating_sub(own_size);
        let reach = formula.reach.sizes().high;
        let needed = self.bounds[var].sizes().high;
        let overshoots = reach > End::At(LARGEST_FACTOR.into()) && reach > needed.map(|size| size << 8);
        let is_small = depth <= MOST_DEPTH && growth <= MOST_GROWTH;
        size == 1 || (is_small && !overshoots && !users().any(wants_cells))
    }

    /// Its domain becomes a rule.
    fn write_out(&mut self, var: Var, Formula { relation, value, mut range, reach }: Formula) {
        if let Some(domain) = self.flat.variables[var].domain.as_ref().filter(|domain| !range.lies_in(domain))
        {
            self.rules.push(self.writer.add(Expr::In(value, domain.clone())));
            // If they do not meet, that rule always fails, and any range will do.
            let narrowed = range.meet(&Interval::around(domain));
            if !narrowed.is_empty() {
                range = narrowed;
            }
        }
        self.is_stated[relation] = true;
        self.bind(var, value, range, reach);
    }

    fn state(&mut self, Relation { result, function, .. }: &Relation) {
        let value = self.writer.function(function, &result.range(&self.writer.ranges));
        let rule = match result {
            Term::Constant(1) if self.writer.exprs[value].is_condition() => value,
            _ => {
                let result = self.writer.term(*result);
                self.writer.compare(Comparison::Equal, value, result)
            }
        };
        if self.writer.exprs[rule] != Expr::Truth(true) {
            self.rules.push(rule);
        }
    }

    fn finish(mut self, undetermined: Option<Var>) -> Translation {
        let flat = self.flat;
        for (at, relation) in flat.relations.iter().enumerate() {
            if !self.is_stated[at] {
                self.state(relation);
            }
        }

        let objective = flat.objective.filter(|_| self.has_objective);
        let objective = objective.map(|(goal, value)| Objective { goal, value: self.writer.term(value) });
        let mut model = Model { exprs: self.writer.exprs, objective, ..self.model };
        if model.cells.is_empty() {
            // The engine lists fillings, and an empty one would look like none.
            model.add_cell("", Domain::range(0, 0));
        }
        model.helpers = model.cells.len() - self.shown;
        model.rules.extend(self.rules.into_iter().map(|condition| Rule { condition, span: Span::default() }));
        model.choices = if undetermined.is_some() { Choices::Free(None) } else { Choices::None };
        let cells = |phase: &Phase<Var>| phase.cells.iter().filter_map(|&var| self.cells[var]).collect();
        model.search = flat
            .search
            .iter()
            .map(|phase| Phase { cells: cells(phase), next: phase.next, highest_first: phase.highest_first })
            .collect();
        cliques::gather(&mut model);
        pool::restore(&mut model);

        let name = |var: Var| match self.cells[var] {
            Some(cell) => model.cells[cell.index()].name.clone(),
            None => flat.variables[var].name.clone(),
        };
        let unbounded = self.unbounded.map(name);
        let undetermined = undetermined.map(name);
        Translation { model, printed: self.printed, unbounded, undetermined }
    }
}

/// A defined variable's value.
struct Formula {
    relation: usize,
    value: ExprId,
    range: Interval,
    reach: Interval,
}
