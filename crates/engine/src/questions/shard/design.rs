//! Chooses a split. It goes by estimates with fixed seeds, and reads no clock.

use super::subproblems::Subproblems;
use super::{Advice, Band, Key, Reduction, Split};
use crate::methods::{Contest, Round, registry};
use crate::presolve::{normal_form, parts};
use crate::problem::sorting::OrderByKey;
use crate::problem::{Problem, Var};
use crate::questions::classes::Classes;
use crate::questions::count::Job;
use crate::run::cost::{self, Cost, MOST_KEYS_A_SHARD, shards::*};
use crate::run::units::{Layer, Units, survey};
use crate::run::work::Counter;
use crate::symmetry::{Chain, Symmetries};
use crate::{Control, Method, Settings, Stopped};
use loshu_model::Model;

const MOST_KEY_CELLS: usize = 40;
/// For the methods that share subproblems.
const MOST_SHARING_KEY_CELLS: usize = 3;
/// So many units of a layer stand for the cost of all.
const PRICED_UNITS: usize = 4;

/// The shards that a count is divided among.
#[derive(Clone, Copy, Debug)]
pub struct Team {
    pub shards: u32,
    /// Whether they will be able to share a sweep.
    pub has_exchange: bool,
}

impl Team {
    /// Shards that have no exchange.
    pub fn apart(shards: u32) -> Self {
        Self { shards, has_exchange: false }
    }

    /// A sweep keeps its progress in its tables, and shards can share it through an exchange.
    fn keeps_sweeps_whole(self) -> bool {
        self.shards == 1 || self.has_exchange
    }
}

struct Designer<'a> {
    shown: usize,
    /// The puzzle once `fixed` has been applied.
    problem: Problem,
    fixed: Reduction,
    team: Team,
    settings: &'a Settings,
    control: Control<'a>,
}

/// Of the settings, only `raw`, `method`, the thresholds and the techniques other than `vectors` matter.
pub fn design(
    model: &Model,
    team: Team,
    settings: &Settings,
    control: Control,
) -> Result<(Split, Advice), Stopped> {
    let Settings { method, techniques, thresholds, raw, .. } = *settings;
    let settings = &Settings { method, techniques, thresholds, raw, ..Settings::default() };
    let control = control.quiet();

    let whole = normal_form(model, &techniques, control.stop)?;
    let shown = model.shown();
    let mut problem = whole.clone();
    let fixed = Reduction::fixing_values(&mut problem, shown, &techniques, control.stop);

    let designer = Designer { shown, problem, fixed, team, settings, control };
    let (mut split, advice) = designer.split().unwrap_or_else(|| (undivided(team.shards), Advice::default()));
    split.classes = Classes::new(model, &whole, settings, control)?.map(|classes| classes.formula(control));
    // A stop cuts estimates short, and so may have changed the choice.
    if control.stopped() { Err(Stopped) } else { Ok((split, advice)) }
}

/// The whole count is one unit, of shard 1.
fn undivided(shards: u32) -> Split {
    Split { shards, reduction: Reduction::none(), key: Key::Cells(Vec::new()), dealt: 0, classes: None }
}

impl Designer<'_> {
    /// `None` if the count is best left in one piece.
    fn split(&self) -> Option<(Split, Advice)> {
        if self.problem.infeasible {
            return None;
        }
        // A count that is quick by its first plan is not worth looking at the other methods.
        if let Some(counter) = self.keyed_counter(Round::Structure)
            && counter.cost() < QUICK_SHARD * self.shards()
            && let Some(split) = self.by_method(counter)
        {
            return Some(split);
        }

        let job = Job::new(self.problem.clone(), self.settings, self.control);
        let cost = job.cost();
        let method = job.dearest_method()?;
        if let Some(counter) = self.keyed_counter(Round::Last) {
            let most_lag = if counter.method() == method { MOST_LAG } else { MOST_LAG_OF_OTHERS };
            if counter.cost() <= cost::PREPARING_A_COUNT + cost * most_lag
                && let Some(split) = self.by_method(counter)
            {
                return Some(split);
            }
        }
        self.by_subproblems(cost, method)
    }

    fn shards(&self) -> f64 {
        f64::from(self.team.shards)
    }

    /// The cheapest way to count that has units of its own, of those entered up to the `last` round.
    fn keyed_counter(&self, last: Round) -> Option<Box<dyn Counter>> {
        Contest::new(&self.problem, self.settings, self.control).hold_for_keys(self.shown, last)
    }

    /// By a method's own units, which share one preparation.
    fn by_method(&self, mut counter: Box<dyn Counter>) -> Option<(Split, Advice)> {
        counter.refine((OVERHEAD * counter.cost() / self.shards()).min(MOST_PLANNING), self.control);
        let cost = counter.cost();
        let units = counter.into_units();
        let layers = self.survey(&*units, &SHARED, cost);
        let (reduction, key, advice) = units.meaning(layers.last()?.length)?;
        Some((self.divided(reduction, key, self.dealt(&layers, &SHARED, cost))?, advice))
    }

    /// `None` if the key divides nothing.
    fn divided(&self, reduction: Reduction, key: Key, dealt: usize) -> Option<Split> {
        if key.length() == 0 {
            return None;
        }
        let reduction = self.fixed.clone().then(reduction);
        Some(Split { shards: self.team.shards, reduction, key, dealt, classes: None })
    }

    /// Tries long keys first, and takes the first whose units do not cost much more than the whole.
    fn by_subproblems(&self, cost: Cost, method: Method) -> Option<(Split, Advice)> {
        let Settings { techniques, thresholds, .. } = self.settings;
        let shares = registry::shares_subproblems(method);
        let is_sweep = shares && method != Method::Join;
        if is_sweep && self.team.keeps_sweeps_whole() {
            return None;
        }
        if cost < thresholds.cheapest_cut * if shares { SHARING_CUT } else { 1.0 } {
            return None;
        }

        // Where propagation beats a plan, it does so in each unit too, and other methods are dear to try.
        let advised = if method == Method::Dynamic { Some(method) } else { None };
        let for_each_unit = Settings { method: self.settings.method.or(advised), ..self.settings.clone() };
        let cost_of = |problem: Problem| Job::new(problem, &for_each_unit, self.control).cost();

        let mut reduction = Reduction::none();
        if !shares && techniques.symmetry {
            // Conditions between cells may tie together what was counted apart.
            let ordering = self.ordering_cells(cost);
            let ordered = ordering.apply(&self.problem, techniques);
            if ordered.is_some_and(|ordered| cost_of(ordered.problem) <= thresholds.most_waste * cost) {
                reduction = ordering;
            }
        }
        let broken = reduction.apply(&self.problem, techniques)?;
        if broken.problem.infeasible {
            return None;
        }

        let mut units = Subproblems { bands: self.bands(&broken.problem), broken, techniques: *techniques };
        units.bands.truncate(if shares { MOST_SHARING_KEY_CELLS } else { MOST_KEY_CELLS });
        let mut layers = self.survey(&units, &APART, cost);
        let cost_apart = |layer: &Layer| {
            let sample = &layer.sample[..layer.sample.len().min(PRICED_UNITS)];
            let sampled: Cost = sample.iter().map(|key| cost_of(units.unit(key, None))).sum();
            sampled * layer.keys / sample.len() as f64
        };
        let budget = cost * thresholds.most_waste * if shares { 1.0 } else { SEARCH_NOISE };
        while layers.len() > 1 && budget.is_finite() && cost_apart(layers.last()?) > budget {
            layers.truncate(1 + (layers.len() - 1) * 2 / 3);
        }
        units.bands.truncate(layers.last()?.length);

        let split = self.divided(reduction, Key::Cells(units.bands), self.dealt(&layers, &APART, cost))?;
        Some((split, Advice { method: advised, order: Vec::new() }))
    }

    /// Breaks symmetry by conditions between cells, for a count that costs so much.
    fn ordering_cells(&self, cost: Cost) -> Reduction {
        let mut symmetries = Symmetries::new(&self.problem, cost::symmetry_budget(cost), self.control.stop);
        let chain = Chain::new(&mut symmetries, &Chain::base(&self.problem, &[], self.shown));
        chain.reduction(&self.problem, self.shown, false)
    }

    /// Cells of the largest independent part, those with few values first. One with many values comes
    /// up again and again, in ever narrower bands.
    fn bands(&self, problem: &Problem) -> Vec<Band> {
        let mut mentioned = problem.clone();
        parts::take_unmentioned(&mut mentioned, self.control.stop);
        // Of parts of one size, this takes the first.
        let parts = parts::split(&mentioned, None).into_iter().rev();
        let Some(largest) = parts.max_by_key(|part| part.problem.open_vars().count()) else {
            return Vec::new();
        };

        let is_open_cell = |&var: &Var| var < self.shown && mentioned.domain(var).size() > 1;
        let mut cells: Vec<Var> = largest.vars.into_iter().filter(is_open_cell).collect();
        cells.order_by_key(|&cell| problem.domain(cell).size());
        cells.truncate(MOST_KEY_CELLS);

        let mut bands: Vec<(usize, Band)> =
            cells.into_iter().flat_map(|cell| Band::narrowing(problem, cell).enumerate()).collect();
        bands.order_by_key(|&(narrowness, _)| narrowness);
        bands.into_iter().map(|(_, band)| band).collect()
    }

    fn survey(&self, units: &dyn Units, granularity: &Granularity, cost: Cost) -> Vec<Layer> {
        let wanted = (cost / granularity.dearest_unit).max(self.wanted_dealt(granularity, cost));
        let most = (cost / granularity.cheapest_unit)
            .max(granularity.free_units)
            .max(self.settings.thresholds.fewest_units);
        survey(units, wanted, most, self.control)
    }

    fn wanted_dealt(&self, granularity: &Granularity, cost: Cost) -> f64 {
        let shards = self.shards();
        (OVERHEAD * cost / shards / granularity.key)
            .clamp(FEWEST_KEYS_A_SHARD * shards, ENOUGH_KEYS_A_SHARD * shards)
    }

    /// The length of the first layer that has enough keys to deal, unless it has far too many.
    fn dealt(&self, layers: &[Layer], granularity: &Granularity, cost: Cost) -> usize {
        let most = MOST_DEALT_KEYS.min(MOST_KEYS_A_SHARD * self.shards());
        let affordable = &layers[..layers.iter().take_while(|layer| layer.keys <= most).count()];
        let enough = affordable.iter().find(|layer| layer.keys >= self.wanted_dealt(granularity, cost));
        enough.or(affordable.last()).map_or(0, |layer| layer.length)
    }
}
