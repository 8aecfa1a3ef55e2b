//! Chooses a sweep whose trails can be read as solutions: for every question but the plain count.

use super::estimate::estimate;
use super::legend::Legend;
use super::statistic::{Localised, Statistic};
use super::transfer::Recurrence;
use super::{cells, multiset, paths, places, ranked};
use crate::problem::{Linear, Problem, Var};
use crate::run::cost::sweep::*;
use crate::run::work::Cost;
use crate::run::{Control, Method, Settings, Stats};
use crate::shapes::chains;
use crate::shapes::ranks::Ranks;
use crate::shapes::route::Route;
use std::sync::Arc;

type Maker = fn(&Request) -> Vec<Recurrence>;

/// From the quickest to prepare. Each gives sweeps of the request's own problem, with no symmetry broken.
const MAKERS: [(Method, Maker); 6] = [
    (Method::MemoByPath, by_path),
    (Method::MemoByLine, by_line),
    (Method::MemoByValue, by_value),
    (Method::MemoByRank, by_rank),
    (Method::MemoByCell, by_chain),
    (Method::MemoByCell, by_cell),
];

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub problem: &'a Problem,
    /// An order of some cells to start from.
    hint: &'a [Var],
    /// Preparing takes a small share of this.
    rival: Cost,
    /// A sweep that costs more is of no use.
    dearest: Cost,
    settings: &'a Settings,
    control: Control<'a>,
}

/// One way to use a sweep.
pub struct Variant {
    pub recurrence: Recurrence,
    /// How many times the cost of its edges the use comes to.
    pub passes: f64,
    pub statistic: Option<Arc<Statistic>>,
}

/// The cheapest variant.
pub struct Legible {
    pub method: Method,
    pub recurrence: Recurrence,
    pub legend: Arc<Legend>,
    pub statistic: Option<Arc<Statistic>>,
    pub cost: Cost,
}

fn by_path(request: &Request) -> Vec<Recurrence> {
    Route::of(request.problem).and_then(|route| paths::directly(&route, request.rival)).into_iter().collect()
}

fn by_line(request: &Request) -> Vec<Recurrence> {
    multiset::prepare(request.problem).into_iter().collect()
}

fn by_rank(&Request { problem, rival, settings, control, .. }: &Request) -> Vec<Recurrence> {
    Ranks::of(problem).map_or(Vec::new(), |ranks| ranked::prepare(ranks, rival, settings, control.stop))
}

fn by_value(request: &Request) -> Vec<Recurrence> {
    places::prepare(request.problem).into_iter().collect()
}

fn by_chain(request: &Request) -> Vec<Recurrence> {
    let Some((problem, order)) = chains::chained(request.problem) else { return Vec::new() };
    let hint = if request.hint.is_empty() { &order } else { request.hint };
    by_cell(&Request { problem: &problem, hint, ..*request })
}

fn by_cell(&Request { problem, hint, rival, settings, control, .. }: &Request) -> Vec<Recurrence> {
    cells::prepare(problem, hint, rival, settings, control.stop)
}

/// Whether the settings force a sweep that can be read.
pub fn is_forced(settings: &Settings) -> bool {
    MAKERS.iter().any(|&(method, _)| settings.method == Some(method))
}

impl Variant {
    pub fn new(recurrence: Recurrence, passes: f64) -> Self {
        Self { recurrence, passes, statistic: None }
    }
}

impl<'a> Request<'a> {
    pub fn new(problem: &'a Problem, dearest: Cost, settings: &'a Settings, control: Control<'a>) -> Self {
        let dearest = if is_forced(settings) { DEAREST_LEGIBLE } else { dearest.min(DEAREST_LEGIBLE) };
        Self { problem, hint: &[], rival: dearest.min(RIVAL_OF_A_LEGIBLE), dearest, settings, control }
    }

    /// `variants` gives the ways in which a sweep could serve.
    pub fn cheapest(mut self, variants: impl Fn(&Recurrence, &Legend) -> Vec<Variant>) -> Option<Legible> {
        if self.problem.infeasible {
            return None;
        }
        let mut best = None;
        for (method, make) in MAKERS {
            if !self.is_worth_trying(method) {
                continue;
            }
            for whole in make(&self) {
                best = self.better(method, whole, &variants).or(best);
            }
        }
        best
    }

    fn is_worth_trying(&self, method: Method) -> bool {
        let is_allowed = self.settings.method.is_none_or(|forced| forced == method);
        is_allowed && self.dearest >= self.settings.thresholds.instant && !self.control.stopped()
    }

    /// The cheapest variant of a sweep, if that is the cheapest so far.
    fn better(
        &mut self,
        method: Method,
        mut whole: Recurrence,
        variants: impl Fn(&Recurrence, &Legend) -> Vec<Variant>,
    ) -> Option<Legible> {
        let legend = Arc::new(whole.legend.take()?);
        let is_signed = whole.steps.iter().any(|step| step.degree > 0);
        let has_few_copies = matches!(&whole.worth[..], [worth] if matches!(u32::try_from(worth), Ok(1..)));
        if is_signed || !has_few_copies {
            return None;
        }
        let mut best = None;
        for Variant { recurrence, passes, statistic } in variants(&whole, &legend) {
            let Some(cost) = self.price(&recurrence, passes) else { continue };
            self.dearest = cost;
            self.rival = self.rival.min(cost);
            best = Some(Legible { method, recurrence, legend: Arc::clone(&legend), statistic, cost });
        }
        best
    }

    /// The same for a form. Its `variants` are also told what each edge adds to that.
    pub fn cheapest_with(
        self,
        form: &Linear,
        variants: impl Fn(&Recurrence, Arc<Statistic>) -> Vec<Variant>,
    ) -> Option<Legible> {
        if self.problem.infeasible {
            return None;
        }
        let with_statistic = |recurrence: &Recurrence, statistic: Arc<Statistic>| {
            let mut variants = variants(recurrence, Arc::clone(&statistic));
            for variant in &mut variants {
                variant.statistic = Some(Arc::clone(&statistic));
            }
            variants
        };
        if form.terms.len() == 1
            && self.is_worth_trying(Method::MemoByPath)
            && let Some(route) = Route::of(self.problem)
            && let Some((cut, statistic)) = paths::cut_at_cell(&route, form, self.rival)
        {
            let statistic = Arc::new(statistic);
            let variants = |cut: &Recurrence, _: &Legend| with_statistic(cut, Arc::clone(&statistic));
            let mut request = self;
            let by_path = request.better(Method::MemoByPath, cut, variants);
            return request.cheapest_by_labels(form, with_statistic).or(by_path);
        }
        self.cheapest_by_labels(form, with_statistic)
    }

    /// Among the sweeps whose labels say what each cell holds.
    fn cheapest_by_labels(
        self,
        form: &Linear,
        variants: impl Fn(&Recurrence, Arc<Statistic>) -> Vec<Variant>,
    ) -> Option<Legible> {
        let localised = Localised::new(self.problem, form);
        let mut hint = Vec::new();
        if localised.has_new_cells() {
            // The search for an order does better without them.
            let order = |recurrence: &Recurrence, legend: &Legend| match legend {
                Legend::ByCell(_) => literal_variant(recurrence, 1.0),
                _ => Vec::new(),
            };
            let plain = self.cheapest(order)?;
            let Legend::ByCell(steps) = &*plain.legend else { return None };
            hint = localised.extend_order(&steps.iter().map(|step| step.cell).collect::<Vec<_>>());
        }

        let Localised { problem, form, .. } = &localised;
        Request { problem, hint: &hint, ..self }.cheapest(|recurrence, legend| {
            let statistic = Statistic::new(problem, form, legend, recurrence.steps.len());
            statistic.map_or_else(Vec::new, |statistic| variants(recurrence, Arc::new(statistic)))
        })
    }

    /// `None` unless it is the cheapest so far.
    fn price(&self, recurrence: &Recurrence, passes: f64) -> Option<Cost> {
        let budget = (ESTIMATING_SHARE * self.rival).min(MOST_ESTIMATING);
        let costs = estimate(recurrence, budget, self.dearest / passes, self.control)?.costs;
        Some(passes * costs.iter().sum::<Cost>()).filter(|&cost| cost < self.dearest)
    }
}

/// For a use that reads the labels of the edges as they are swept. A sweep that sorts its states has a twin
/// that does not, and so is left out.
pub fn literal_variant(recurrence: &Recurrence, passes: f64) -> Vec<Variant> {
    if cells::sorts(recurrence) { Vec::new() } else { vec![Variant::new(recurrence.literal(), passes)] }
}

impl Legible {
    pub fn record(&self, edges: u64, stats: &mut Stats) {
        stats.record(self.method, edges);
        stats.features.extend(&self.recurrence.features);
    }
}
