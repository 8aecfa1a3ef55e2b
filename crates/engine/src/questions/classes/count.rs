//! How many classes there are: the choice among the ways to count them, whole or in shards.

use super::Classes;
use super::burnside::Counts;
use super::closure::Closure;
use super::multisets::Multisets;
use super::overlaps::Overlaps;
use super::respect::keeps_pool;
use super::rewriting::with_even_domains;
use super::rival::Rival;
use crate::questions::count::{Counted, Job, solutions};
use crate::questions::shard::ClassFormula;
use crate::run::cost::PREPARING_A_COUNT;
use crate::{Control, Count, Next, Settings, Solutions, Stats, Stopped};
use loshu_model::{Int, Rational};

/// With fewer solutions than this for each count that it would take, listing is quicker.
const SOLUTIONS_A_COUNT: usize = 500;
/// About how many counts a closure takes.
const COUNTS_OF_A_CLOSURE: usize = 200;

impl Classes {
    /// The solutions and their classes.
    pub fn count(&self, settings: &Settings, control: Control) -> Count {
        let rival = Rival::new(self, settings, control.quiet());
        let stop = || rival.stops_count();
        let raced = Control { stop: &stop, ..control };
        let mut stats = Stats::default();
        let mut total = Int::ZERO;
        let mut counted = Err(Stopped);
        if let Some(multisets) = self.multisets() {
            let mut counts = Counts { settings, control: raced.quiet(), stats: &mut stats };
            if let Ok((classes, solutions)) = multisets.count(&mut counts) {
                total = solutions;
                counted = Ok(whole(&classes));
            }
        } else {
            let Counted { count, exact } =
                solutions(&self.model, self.problem.clone(), settings, raced, &mut stats);
            total = count;
            if exact {
                rival.expect(&total);
                counted = self
                    .count_among(&total, &mut Counts { settings, control: raced.quiet(), stats: &mut stats });
            }
        }

        let listed = rival.finish(&mut stats);
        if let Ok(classes) = counted {
            return Count { total, classes: Some(classes), exact: true, stats };
        }
        let classes = listed.classes.max(self.up_to.fewest_classes(&total));
        Count { total: total.max(listed.solutions), classes: Some(classes), exact: listed.are_all, stats }
    }

    fn multisets(&self) -> Option<Multisets> {
        if !self.respected || self.problem.infeasible || self.up_to.lines.cells() == 0 {
            return None;
        }
        Multisets::of(&with_even_domains(&self.model, &self.up_to), &self.up_to)
    }

    /// `total` is the number of solutions.
    fn count_among(&self, total: &Int, counts: &mut Counts) -> Result<Int, Stopped> {
        if total.is_zero() {
            return Ok(Int::ZERO);
        }
        let worth_it = usize::try_from(total / SOLUTIONS_A_COUNT).unwrap_or(usize::MAX);
        let worth_it = worth_it.max(counts.settings.thresholds.fewest_counts);
        let mut classes = None;
        if let Some(way) = self.way(counts.control)?
            && let Some(correction) = self.correction_by(&way, worth_it, counts)?
        {
            classes = Some(self.per_solution(Some(&way)) * Rational::from(total.clone()) + correction);
        } else if worth_it >= COUNTS_OF_A_CLOSURE || counts.settings.thresholds.fewest_counts > 0 {
            classes = self.by_closure(counts)?;
        }
        match classes {
            Some(classes) => Ok(whole(&classes)),
            None => self.by_listing(counts),
        }
    }

    /// By Burnside's lemma, each solution adds the same to the number of classes.
    pub fn formula(&self, control: Control) -> ClassFormula {
        ClassFormula {
            per_solution: self.per_solution(self.way(control).ok().flatten().as_ref()),
            corrected: !self.problem.infeasible && !self.are_all_full(),
        }
    }

    /// The number of classes, less `per_solution` for each solution. Mostly it needs no count of those.
    pub fn correction(
        &self,
        per_solution: &Rational,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<Rational, Stopped> {
        let beyond =
            |classes: Int, total: Int| Rational::from(classes) - per_solution * Rational::from(total);
        let cost = Job::new(self.problem.clone(), settings, control).cost();
        // A cheap count is simply done again.
        if cost >= settings.thresholds.cheapest_cut
            && let Some(way) = self.way(control)?
            && self.per_solution(Some(&way)) == *per_solution
        {
            let worth_it = ((cost / PREPARING_A_COUNT) as usize).max(settings.thresholds.fewest_counts);
            let rival = Rival::new(self, settings, control);
            let raced = Control { stop: &|| rival.stops_count(), ..control };
            let correction =
                self.correction_by(&way, worth_it, &mut Counts { settings, control: raced, stats });
            let listed = rival.finish(stats);
            if listed.are_all {
                return Ok(beyond(listed.classes, listed.solutions));
            }
            if let Some(correction) = correction? {
                return Ok(correction);
            }
        }
        let count = self.count(settings, control);
        stats.absorb(&count.stats);
        Ok(beyond(count.classes.filter(|_| count.exact).ok_or(Stopped)?, count.total))
    }

    fn way(&self, control: Control) -> Result<Option<Way<'_>>, Stopped> {
        if self.respected {
            return Ok(Some(Way::Respected));
        }
        Ok(Overlaps::of(self, control)?.map(Way::Overlaps))
    }

    fn per_solution(&self, way: Option<&Way>) -> Rational {
        let images = if let Some(Way::Overlaps(overlaps)) = way { overlaps.images() } else { 1 };
        Rational::from(images) / Rational::from(self.order.clone())
    }

    /// `None` if the overlaps would take more counts than are `worth_it`.
    fn correction_by(
        &self,
        way: &Way,
        worth_it: usize,
        counts: &mut Counts,
    ) -> Result<Option<Rational>, Stopped> {
        match way {
            Way::Respected if self.problem.infeasible => Ok(Some(Rational::ZERO)),
            Way::Respected => {
                counts.mean_unchanged(&with_even_domains(&self.model, &self.up_to), &self.up_to).map(Some)
            }
            Way::Overlaps(overlaps) => overlaps.correction(worth_it, counts),
        }
    }

    fn by_closure(&self, counts: &mut Counts) -> Result<Option<Rational>, Stopped> {
        if self.up_to.is_listed() || self.model.helpers > 0 || !keeps_pool(&self.model, &self.up_to) {
            return Ok(None);
        }
        let closure = Closure::of(&with_even_domains(&self.model, &self.up_to), &self.up_to, counts.control)?;
        closure.map(|closure| closure.classes(&self.up_to, counts)).transpose()
    }

    fn by_listing(&self, counts: &mut Counts) -> Result<Int, Stopped> {
        let mut list = Solutions::new(&self.model, counts.settings, false);
        let mut classes = 0u64;
        let end = loop {
            match list.next(counts.control) {
                Next::Solution(_) => classes += 1,
                Next::Done => break Ok(classes.into()),
                Next::Stopped => break Err(Stopped),
            }
        };
        counts.stats.absorb(&list.stats());
        end
    }
}

fn whole(classes: &Rational) -> Int {
    assert!(classes.denominator().is_one(), "Burnside's lemma gives a whole number");
    classes.floor()
}

/// How the classes follow from the number of solutions.
enum Way<'a> {
    Respected,
    Overlaps(Overlaps<'a>),
}
