//! A count as sums and products of simpler counts.

use crate::methods::{Contest, Ranking, registry};
use crate::presolve::cases;
use crate::presolve::parts::{self, product};
use crate::problem::{Problem, ValueSet};
use crate::run::cost::jobs::*;
use crate::run::hedge::hedged;
use crate::run::schedule::count_whole;
use crate::run::work::Cost;
use crate::symmetry::{Reduction, interchangeable};
use crate::{Control, Method, Settings, Stats};
use loshu_model::Int;

/// Cases of interchangeable values stop multiplying at about this many.
const MOST_VALUE_CASES: usize = 64;

pub enum Job {
    Known(Int),
    Sum(Vec<Job>),
    Product(Vec<Job>),
    /// One count that stands for this many equal ones.
    Symmetric(Int, Box<Job>),
    Count(Ranking),
    /// Stopped while it was being prepared.
    Unknown,
}

struct Splitter<'a> {
    settings: &'a Settings,
    control: Control<'a>,
}

impl Job {
    pub fn new(mut problem: Problem, settings: &Settings, control: Control) -> Self {
        // Nothing here is stored, so codes may stand for themselves.
        problem.codings = Default::default();
        let splitter = Splitter { settings, control };
        let cases = cases::split(problem, &settings.techniques, control.stop);
        Self::Sum(cases.into_iter().map(|case| splitter.by_parts(case, MOST_VALUE_CASES)).collect())
    }

    pub fn cost(&self) -> Cost {
        match self {
            Self::Known(_) => 0.0,
            Self::Sum(jobs) | Self::Product(jobs) => jobs.iter().map(Self::cost).sum(),
            Self::Symmetric(_, job) => job.cost(),
            Self::Count(ranking) => ranking.favourite.cost(),
            Self::Unknown => Cost::INFINITY,
        }
    }

    /// The method of the count in it that costs most.
    pub fn dearest_method(&self) -> Option<Method> {
        match self {
            Self::Known(_) | Self::Unknown => None,
            Self::Sum(jobs) | Self::Product(jobs) => {
                let methods = jobs.iter().filter_map(|job| Some((job.cost(), job.dearest_method()?)));
                methods.max_by(|a, b| a.0.total_cmp(&b.0)).map(|dearest| dearest.1)
            }
            Self::Symmetric(_, job) => job.dearest_method(),
            Self::Count(ranking) => Some(ranking.favourite.method()),
        }
    }

    /// Only the counts in it that shards share. Its own count means nothing.
    pub fn shared_only(self, settings: &Settings) -> Self {
        let only = |jobs: Vec<Self>| jobs.into_iter().map(|job| job.shared_only(settings)).collect();
        match self {
            Self::Sum(jobs) => Self::Sum(only(jobs)),
            Self::Product(jobs) => Self::Product(only(jobs)),
            Self::Symmetric(_, job) => job.shared_only(settings),
            Self::Count(ranking) if !ranking.favourite.is_shared(settings) => Self::Known(Int::ONE),
            other => other,
        }
    }

    /// The count, and whether it is exact. If not, it is a lower bound.
    pub fn run(self, settings: &Settings, control: Control, stats: &mut Stats) -> (Int, bool) {
        self.run_under(&Int::ONE, settings, control, stats)
    }

    fn run_under(
        self,
        symmetries: &Int,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> (Int, bool) {
        let is_product = matches!(self, Self::Product(_));
        match self {
            Self::Known(count) => (count, true),
            Self::Unknown => (Int::ZERO, false),
            Self::Symmetric(factor, job) => {
                stats.record_symmetries(symmetries * &factor);
                let (count, exact) = job.run_under(&(symmetries * &factor), settings, control, stats);
                (count * factor, exact)
            }
            Self::Count(Ranking { favourite: mut counter, outsiders, feature }) => {
                stats.features.extend(feature);
                counter.refine(Cost::INFINITY, control);
                let (method, cost, units) = (counter.method(), counter.cost(), counter.into_units());
                stats.record_symmetries(symmetries * units.symmetries());
                let favourite = |control: Control, stats: &mut Stats| {
                    stats.record(method, 0);
                    count_whole(&*units, cost, settings, control, stats)
                };
                let outsiders = outsiders.iter().filter_map(|it| it.as_outsider(settings)).collect();
                let subtotal = hedged(favourite, cost, outsiders, settings, control, stats);
                let count = subtotal.count.floor();
                assert!(
                    subtotal.stopped || subtotal.count == count.clone().into(),
                    "weights must add up to a whole number"
                );
                (count, !subtotal.stopped)
            }
            Self::Sum(mut jobs) | Self::Product(mut jobs) => {
                // A cheap part without solutions spares the dear ones.
                jobs.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
                let (costs, mut jobs, mut none): (Vec<Cost>, _, _) =
                    (jobs.iter().map(Self::cost).collect(), jobs.into_iter(), false);
                let run = |_, control: Control| {
                    let job = jobs.next().filter(|_| !none).unwrap_or(Self::Known(Int::ZERO));
                    let (count, exact) = job.run_under(symmetries, settings, control, stats);
                    none |= is_product && exact && count.is_zero();
                    (count, exact)
                };
                let (counts, exact): (Vec<Int>, Vec<bool>) = control.in_turn(&costs, run).into_iter().unzip();
                (
                    if is_product { product(counts) } else { counts.into_iter().sum() },
                    none || !exact.contains(&false),
                )
            }
        }
    }
}

impl Splitter<'_> {
    fn by_parts(&self, mut problem: Problem, cases: usize) -> Job {
        if problem.infeasible {
            return Job::Known(Int::ZERO);
        }
        if !self.settings.techniques.parts {
            return self.by_values(problem, cases);
        }
        let ways = parts::take_unmentioned(&mut problem);
        let jobs = parts::split(&problem, None).into_iter().map(|part| match &part.problem.vars[..] {
            [only] if only.definition.is_none() && part.problem.constraints.is_empty() => {
                Job::Known(only.domain.size().into())
            }
            _ => self.by_values(part.problem, cases),
        });
        Job::Product(jobs.chain([Job::Known(ways)]).collect())
    }

    /// Where the rules cannot tell values apart, tries one of each class.
    fn by_values(&self, mut problem: Problem, cases: usize) -> Job {
        let techniques = &self.settings.techniques;
        let fixed = Reduction::fixing_values(&mut problem, usize::MAX, techniques, self.control.stop);
        if !fixed.weight.is_one() {
            return Job::Symmetric(fixed.weight, Box::new(self.by_parts(problem, cases)));
        }
        let Some(ranking) = Contest::new(&problem, self.settings, self.control).hold() else {
            return Job::Unknown;
        };
        let counter = &ranking.favourite;
        let is_worth_cases = techniques.symmetry
            && !registry::shares_subproblems(counter.method())
            && ranking.outsiders.is_empty()
            && counter.cost() > INSTANTS_TO_SPLIT_BY_VALUE * self.settings.thresholds.instant;
        let branch = is_worth_cases.then(|| interchangeable::best_branch(&problem)).flatten();
        match branch.filter(|(_, classes)| classes.len() <= cases) {
            Some((var, classes)) => {
                let case = |class: &ValueSet| {
                    let job = self.by_parts(
                        problem.restricted(var, &ValueSet::only(class.min()), techniques, self.control.stop),
                        cases / classes.len(),
                    );
                    Job::Symmetric(class.size().into(), Box::new(job))
                };
                Job::Sum(classes.iter().map(case).collect())
            }
            None => Job::Count(ranking),
        }
    }
}
