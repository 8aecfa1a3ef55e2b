//! Chooses a split. It goes by estimates with fixed seeds, and reads no clock.

use super::subproblems::Subproblems;
use super::{Advice, Band, Key, Reduction, Split};
use crate::methods::{Contest, Round, registry};
use crate::presolve::{normal_form, parts};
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

struct Designer<'a> {
    shown: usize,
    /// The puzzle once `fixed` has been applied.
    problem: Problem,
    fixed: Reduction,
    shards: u32,
    /// A sweep keeps its progress in its tables, and shards can share it through an exchange.
    keeps_sweeps_whole: bool,
    settings: &'a Settings,
    control: Control<'a>,
}

/// Of the settings, only `raw`, `method`, the thresholds, the techniques other than `vectors`, and whether
/// there is an exchange matter.
pub fn design(
    model: &Model,
    shards: u32,
    settings: &Settings,
    control: Control,
) -> Result<(Split, Advice), Stopped> {
    let Settings { method, techniques, thresholds, raw, .. } = *settings;
    let keeps_sweeps_whole = shards == 1 || settings.exchange.is_some();
    let (settings, control) =
        (&Settings { method, techniques, thresholds, raw, ..Settings::default() }, control.quiet());
    let (whole, shown) = (normal_form(model, &techniques, control.stop)?, model.shown());
    let mut problem = whole.clone();
    let fixed = Reduction::fixing_values(&mut problem, shown, &techniques, control.stop);
    let designer = Designer { shown, problem, fixed, shards, keeps_sweeps_whole, settings, control };
    let undivided = || {
        (
            Split {
                shards,
                reduction: Reduction::none(),
                key: Key::Cells(Vec::new()),
                dealt: 0,
                classes: None,
            },
            Advice::default(),
        )
    };
    let (mut split, advice) = designer.split().unwrap_or_else(undivided);
    split.classes = Classes::new(model, &whole, settings, control)?.map(|classes| classes.formula(control));
    // A stop cuts estimates short, and so may have changed the choice.
    if control.stopped() { Err(Stopped) } else { Ok((split, advice)) }
}

impl Designer<'_> {
    fn split(&self) -> Option<(Split, Advice)> {
        (!self.problem.infeasible).then_some(())?;
        let keyed =
            |last| Contest::new(&self.problem, self.settings, self.control).hold_for_keys(self.shown, last);
        let quick = keyed(Round::Structure).filter(|it| it.cost() < QUICK_SHARD * f64::from(self.shards));
        quick.and_then(|counter| self.by_method(counter)).or_else(|| {
            let job = Job::new(self.problem.clone(), self.settings, self.control);
            let (cost, method) = (job.cost(), job.dearest_method()?);
            let is_good = |it: &dyn Counter| {
                it.cost()
                    <= cost::PREPARING_A_COUNT
                        + cost * if it.method() == method { MOST_LAG } else { MOST_LAG_OF_OTHERS }
            };
            let counter = keyed(Round::Last).filter(|it| is_good(&**it));
            counter.and_then(|counter| self.by_method(counter)).or_else(|| self.by_subproblems(cost, method))
        })
    }

    /// By a method's own units, which share one preparation.
    fn by_method(&self, mut counter: Box<dyn Counter>) -> Option<(Split, Advice)> {
        counter.refine((OVERHEAD * counter.cost() / f64::from(self.shards)).min(MOST_PLANNING), self.control);
        let (cost, units) = (counter.cost(), counter.into_units());
        let layers = self.survey(&*units, &SHARED, cost);
        self.finish(units.meaning(layers.last()?.length)?, self.dealt(&layers, &SHARED, cost))
    }

    fn finish(
        &self,
        (reduction, key, advice): (Reduction, Key, Advice),
        dealt: usize,
    ) -> Option<(Split, Advice)> {
        let reduction = self.fixed.clone().then(reduction);
        (key.length() > 0)
            .then_some((Split { shards: self.shards, reduction, key, dealt, classes: None }, advice))
    }

    /// Tries long keys first, and takes the first whose units do not cost much more than the whole.
    fn by_subproblems(&self, cost: Cost, method: Method) -> Option<(Split, Advice)> {
        let (Settings { techniques, thresholds, .. }, shares) =
            (self.settings, registry::shares_subproblems(method));
        (!self.keeps_sweeps_whole || !shares || method == Method::Join).then_some(())?;
        (cost >= thresholds.cheapest_cut * if shares { SHARING_CUT } else { 1.0 }).then_some(())?;
        // Where propagation beats a plan, it does so in each unit too, and other methods are dear to try.
        let advice =
            Advice { method: Some(method).filter(|&method| method == Method::Dynamic), order: Vec::new() };
        let each = Settings { method: self.settings.method.or(advice.method), ..self.settings.clone() };
        let cost_of = |part: Problem| Job::new(part, &each, self.control).cost();
        let ordered = (!shares && techniques.symmetry).then(|| {
            let mut symmetries =
                Symmetries::new(&self.problem, cost::symmetry_budget(cost), self.control.stop);
            Chain::new(&mut symmetries, &Chain::base(&self.problem, &[], self.shown)).reduction(
                &self.problem,
                self.shown,
                false,
            )
        });
        // Conditions between cells may tie together what was counted apart.
        let is_cheap = |it: &Reduction| {
            it.apply(&self.problem, techniques)
                .is_some_and(|it| cost_of(it.problem) <= thresholds.most_waste * cost)
        };
        let reduction = ordered.filter(is_cheap).unwrap_or_else(Reduction::none);
        let broken = reduction.apply(&self.problem, techniques).filter(|it| !it.problem.infeasible)?;
        let mut units = Subproblems { bands: self.bands(&broken.problem), broken, techniques: *techniques };
        units.bands.truncate(if shares { MOST_SHARING_KEY_CELLS } else { MOST_KEY_CELLS });
        let mut layers = self.survey(&units, &APART, cost);
        let cost_apart = |layer: &Layer| {
            let sample = &layer.sample[..layer.sample.len().min(4)];
            sample.iter().map(|key| cost_of(units.unit(key, None))).sum::<Cost>() * layer.keys
                / sample.len() as f64
        };
        let budget = cost * thresholds.most_waste * if shares { 1.0 } else { SEARCH_NOISE };
        while layers.len() > 1 && budget.is_finite() && cost_apart(layers.last()?) > budget {
            layers.truncate(1 + (layers.len() - 1) * 2 / 3);
        }
        units.bands.truncate(layers.last()?.length);
        self.finish((reduction, Key::Cells(units.bands), advice), self.dealt(&layers, &APART, cost))
    }

    /// Cells of the largest independent part, those with few values first. One with many values comes
    /// up again and again, in ever narrower bands.
    fn bands(&self, problem: &Problem) -> Vec<Band> {
        let mut mentioned = problem.clone();
        parts::take_unmentioned(&mut mentioned);
        let open = |var: &Var| *var < self.shown && mentioned.domain(*var).size() > 1;
        let parts = parts::split(&mentioned, None).into_iter().rev();
        let largest = parts.max_by_key(|part| part.problem.open_vars().count());
        let mut cells: Vec<Var> = largest.into_iter().flat_map(|part| part.vars).filter(open).collect();
        cells.sort_by_key(|&cell| problem.domain(cell).size());
        let bands = cells
            .into_iter()
            .take(MOST_KEY_CELLS)
            .flat_map(|cell| Band::narrowing(problem, cell).enumerate());
        let mut bands: Vec<(usize, Band)> = bands.collect();
        bands.sort_by_key(|band| band.0);
        bands.into_iter().map(|band| band.1).collect()
    }

    fn survey(&self, units: &dyn Units, granularity: &Granularity, cost: Cost) -> Vec<Layer> {
        let wanted = (cost / granularity.unit.1).max(self.wanted_dealt(granularity, cost));
        let most = (cost / granularity.unit.0)
            .max(granularity.free_units)
            .max(self.settings.thresholds.fewest_units);
        survey(units, wanted, most, self.control)
    }

    fn wanted_dealt(&self, granularity: &Granularity, cost: Cost) -> f64 {
        let shards = f64::from(self.shards);
        (OVERHEAD * cost / shards / granularity.key).clamp(KEYS_A_SHARD.1 * shards, KEYS_A_SHARD.0 * shards)
    }

    /// The length of the first layer that has enough keys to deal, unless it has far too many.
    fn dealt(&self, layers: &[Layer], granularity: &Granularity, cost: Cost) -> usize {
        let most = MOST_DEALT_KEYS.min(MOST_KEYS_A_SHARD * f64::from(self.shards));
        let affordable = &layers[..layers.iter().take_while(|layer| layer.keys <= most).count()];
        let enough = affordable.iter().find(|layer| layer.keys >= self.wanted_dealt(granularity, cost));
        enough.or(affordable.last()).map_or(0, |layer| layer.length)
    }
}
