//! A count as sums and products of simpler counts.

use super::cases::by_cases;
use crate::methods::{Contest, Ranking, Ticket, registry};
use crate::presolve::cases;
use crate::presolve::parts::{self, product};
use crate::problem::{Problem, ValueSet};
use crate::run::cost::jobs::*;
use crate::run::cost::turns::OVERRUN;
use crate::run::schedule::{count_whole, whole_number};
use crate::run::turns::{Entrant, Estimate, Field, in_turns};
use crate::run::work::Cost;
use crate::symmetry::{Reduction, interchangeable};
use crate::{Control, Feature, Method, Settings, Stats};
use loshu_model::Int;

/// Cases of interchangeable values stop multiplying at about this many.
const MOST_VALUE_CASES: usize = 64;

pub enum Job {
    Known(Int),
    Sum(Vec<Job>),
    Product(Vec<Job>),
    /// One count that stands for this many equal ones.
    Symmetric(Int, Box<Job>),
    Count(Box<Problem>, Ranking),
    /// Stopped while it was being prepared.
    Unknown,
}

pub struct Counted {
    pub count: Int,
    /// If false, the job was stopped and the count is a lower bound.
    pub exact: bool,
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
            Self::Count(_, ranking) => ranking.favourite.counter.cost(),
            Self::Unknown => Cost::INFINITY,
        }
    }

    /// The method of the count in it that costs most.
    pub fn dearest_method(&self) -> Option<Method> {
        match self {
            Self::Known(_) | Self::Unknown => None,
            Self::Sum(jobs) | Self::Product(jobs) => {
                let methods = jobs.iter().filter_map(|job| Some((job.cost(), job.dearest_method()?)));
                methods.max_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, method)| method)
            }
            Self::Symmetric(_, job) => job.dearest_method(),
            Self::Count(_, ranking) => Some(ranking.favourite.counter.method()),
        }
    }

    /// Only the counts in it that shards share. Its own count means nothing.
    pub fn shared_only(self, settings: &Settings) -> Self {
        let only = |jobs: Vec<Self>| jobs.into_iter().map(|job| job.shared_only(settings)).collect();
        match self {
            Self::Sum(jobs) => Self::Sum(only(jobs)),
            Self::Product(jobs) => Self::Product(only(jobs)),
            Self::Symmetric(_, job) => job.shared_only(settings),
            Self::Count(_, ranking) if !ranking.favourite.counter.is_shared(settings) => {
                Self::Known(Int::ONE)
            }
            other => other,
        }
    }

    pub fn run(self, settings: &Settings, control: Control, stats: &mut Stats) -> Counted {
        Runner { settings, stats }.run(self, &Int::ONE, control)
    }
}

struct Runner<'a> {
    settings: &'a Settings,
    stats: &'a mut Stats,
}

/// The counts that are prepared only once the favourite has taken a while.
struct Latecomers<'a> {
    problem: &'a Problem,
    settings: &'a Settings,
    /// What the favourite was expected to cost.
    estimate: Cost,
    entered: Vec<Ticket>,
    has_cases: bool,
}

impl Latecomers<'_> {
    fn prepare(&mut self, work: Cost, control: Control) -> Vec<Entrant> {
        let mut entrants = Vec::new();
        if work > OVERRUN * self.estimate {
            entrants = Contest::new(self.problem, self.settings, control).reopen(work, &mut self.entered);
            for entrant in &mut entrants {
                entrant.feature.get_or_insert(Feature::Latecomer);
            }
        }
        if !self.has_cases
            && let Some(cases) = by_cases(self.problem, work.max(self.estimate), self.settings, control)
        {
            self.has_cases = true;
            entrants.push(cases);
        }
        entrants
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Combination {
    Sum,
    Product,
}

impl Runner<'_> {
    /// `symmetries` is how many equal counts this one stands for, which only the statistics need.
    fn run(&mut self, job: Job, symmetries: &Int, control: Control) -> Counted {
        match job {
            Job::Known(count) => Counted { count, exact: true },
            Job::Unknown => Counted { count: Int::ZERO, exact: false },
            Job::Symmetric(factor, job) => {
                let symmetries = symmetries * &factor;
                self.stats.record_symmetries(symmetries.clone());
                let one = self.run(*job, &symmetries, control);
                Counted { count: one.count * factor, exact: one.exact }
            }
            Job::Count(problem, ranking) => self.count(&problem, ranking, symmetries, control),
            Job::Sum(jobs) => self.combine(Combination::Sum, jobs, symmetries, control),
            Job::Product(jobs) => self.combine(Combination::Product, jobs, symmetries, control),
        }
    }

    fn count(&mut self, problem: &Problem, ranking: Ranking, symmetries: &Int, control: Control) -> Counted {
        let settings = self.settings;
        let Ranking { favourite: Entrant { mut counter, feature }, outsiders, entered } = ranking;
        self.stats.features.extend(feature);
        counter.refine(Cost::INFINITY, control);
        let method = counter.method();
        let estimate = Estimate::of(&*counter);
        let memory = if estimate.merges_states { settings.memory / 2 } else { settings.memory };
        let units = counter.into_units();
        self.stats.record_symmetries(symmetries * units.symmetries());

        let favourite = |control: Control, stats: &mut Stats| {
            stats.record(method, 0);
            count_whole(&*units, estimate.cost, settings, control, stats)
        };
        let has_cases = feature == Some(Feature::ByCases);
        let mut latecomers = Latecomers { problem, settings, estimate: estimate.cost, entered, has_cases };
        let latecomers = Box::new(move |work, control: Control| latecomers.prepare(work, control));
        let field = Field { entrants: outsiders, latecomers, memory };
        let subtotal = in_turns(favourite, estimate, field, settings, control, self.stats);
        if subtotal.stopped {
            return Counted { count: subtotal.count.floor(), exact: false };
        }
        Counted { count: whole_number(&subtotal.count), exact: true }
    }

    fn combine(
        &mut self,
        how: Combination,
        mut jobs: Vec<Job>,
        symmetries: &Int,
        control: Control,
    ) -> Counted {
        // A cheap factor without solutions spares the dear ones.
        jobs.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        let costs: Vec<Cost> = jobs.iter().map(Job::cost).collect();
        let mut counts = Vec::new();
        let mut exact = true;
        for (job, stretch) in jobs.into_iter().zip(control.stretches(&costs)) {
            let part = self.run(job, symmetries, Control { progress: &stretch, ..control });
            if how == Combination::Product && part.exact && part.count.is_zero() {
                return part;
            }
            exact &= part.exact;
            counts.push(part.count);
        }
        let count = match how {
            Combination::Sum => counts.into_iter().sum(),
            Combination::Product => product(counts),
        };
        Counted { count, exact }
    }
}

impl Splitter<'_> {
    /// `cases` is how many cases of interchangeable values it may still be split into.
    fn by_parts(&self, mut problem: Problem, cases: usize) -> Job {
        if problem.infeasible {
            return Job::Known(Int::ZERO);
        }
        if !self.settings.techniques.parts {
            return self.by_values(problem, cases);
        }
        let ways = parts::take_unmentioned(&mut problem, self.control.stop);
        let parts = parts::split(&problem, None);
        // Splitting may go many levels deep, and each would keep its copy.
        drop(problem);
        let jobs = parts.into_iter().map(|part| match &part.problem.vars[..] {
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
        let Some(mut ranking) = Contest::new(&problem, self.settings, self.control).hold() else {
            return Job::Unknown;
        };
        if let Some(forced) = self.settings.method
            && forced != ranking.favourite.counter.method()
            && let Some(cases) = by_cases(&problem, Cost::INFINITY, self.settings, self.control)
            && forced == cases.counter.method()
        {
            ranking = Ranking { favourite: cases, outsiders: Vec::new(), ..ranking };
        }
        let counter = &ranking.favourite.counter;
        let is_worth_cases = techniques.symmetry
            && !registry::shares_subproblems(counter.method())
            && !ranking.outsiders.iter().any(|outsider| outsider.counter.merges_states())
            && counter.cost() > INSTANTS_TO_SPLIT_BY_VALUE * self.settings.thresholds.instant;
        if is_worth_cases
            && let Some((var, classes)) = interchangeable::best_branch(&problem)
            && classes.len() <= cases
        {
            let case = |class: &ValueSet| {
                let one =
                    problem.restricted(var, &ValueSet::only(class.min()), techniques, self.control.stop);
                Job::Symmetric(class.size().into(), Box::new(self.by_parts(one, cases / classes.len())))
            };
            return Job::Sum(classes.iter().map(case).collect());
        }
        Job::Count(Box::new(problem), ranking)
    }
}
