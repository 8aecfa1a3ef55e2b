//! Counts classes without listing them.
//!
//! By Burnside's lemma, the number of classes is the mean, over the group, of the number of fillings
//! that an element leaves unchanged. The fillings meant are the solutions and all of their images.
//! Where the rules do not respect the group, those are counted by inclusion and exclusion.

use super::Classes;
use super::images::{require_image, require_unchanged, without_rules};
use crate::presolve::normal_form;
use crate::problem::Apart;
use crate::questions::count::{Counted, Job};
use crate::questions::shard::ClassFormula;
use crate::run::cost::PREPARING_A_COUNT;
use crate::{Control, Count, Next, Settings, Solutions, Stats, Stopped};
use loshu_model::{Group, Int, Model, Permutation, Rational};
use rustc_hash::{FxHashMap, FxHashSet};

/// In a larger group, only the generators are tested for respecting the rules.
const MOST_TESTED: usize = 256;
/// With fewer solutions than this for each count that it would take, listing is quicker.
const SOLUTIONS_A_COUNT: usize = 500;
const MOST_COUNTS: usize = 2000;

/// The counts of other models that the classes are worked out from.
struct Counts<'a> {
    original: &'a Model,
    settings: &'a Settings,
    control: Control<'a>,
    stats: Stats,
    /// One element for each different image of the set of solutions, the identity first.
    images: Vec<Permutation>,
    counts_left: usize,
}

enum Halt {
    Stopped,
    TooManyCounts,
}

impl Classes {
    /// `total` is the exact number of solutions.
    pub fn count(&self, total: Int, settings: &Settings, control: Control, mut stats: Stats) -> Count {
        let mut counts = self.counts(settings, control);
        let counted = match self.by_counts(&total, &mut counts) {
            Ok(classes) => Ok(classes),
            Err(Halt::Stopped) => Err(Stopped),
            Err(Halt::TooManyCounts) => self.by_listing(settings, control, &mut stats),
        };
        stats.absorb(&counts.stats);
        Count {
            exact: counted.is_ok(),
            classes: Some(counted.unwrap_or_else(|_| self.at_least(&total))),
            total,
            stats,
        }
    }

    /// By Burnside's lemma, each solution adds the same to the number of classes.
    pub fn formula(&self, control: Control) -> ClassFormula {
        let images = self.images(control).map_or(1, |images| images.len());
        ClassFormula {
            per_solution: Rational::from_parts(images.into(), self.order().into()),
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
        let whole = Job::new(self.problem.clone(), settings, control);
        // A cheap count is simply done again.
        if whole.cost() >= settings.thresholds.cheapest_cut
            && self.formula(control).per_solution == *per_solution
            && let Some(images) = self.images(control)
        {
            let worth_it = ((whole.cost() / PREPARING_A_COUNT) as usize)
                .clamp(settings.thresholds.fewest_counts, MOST_COUNTS);
            let counts_left = if self.respected { usize::MAX } else { worth_it };
            let mut counts = Counts { images, counts_left, ..self.counts(settings, control) };
            let correction = self.mean_unchanged(&Int::ZERO, &mut counts);
            stats.absorb(&counts.stats);
            match correction {
                Ok(correction) => return Ok(correction),
                Err(Halt::Stopped) => return Err(Stopped),
                Err(Halt::TooManyCounts) => {}
            }
        }
        let Counted { count: total, exact } = whole.run(settings, control, stats);
        if !exact {
            return Err(Stopped);
        }
        let count = self.count(total, settings, control, Stats::default());
        stats.absorb(&count.stats);
        let classes = count.classes.filter(|_| count.exact).ok_or(Stopped)?;
        Ok(Rational::from(classes) - per_solution * Rational::from(count.total))
    }

    fn counts<'a>(&'a self, settings: &'a Settings, control: Control<'a>) -> Counts<'a> {
        Counts {
            original: &self.model,
            settings,
            control: control.quiet(),
            stats: Stats::default(),
            images: Vec::new(),
            counts_left: usize::MAX,
        }
    }

    /// `None` if they are too many, or if it is stopped.
    fn images(&self, control: Control) -> Option<Vec<Permutation>> {
        if self.respected {
            Some(self.group.elements()[..1].to_vec())
        } else {
            self.different_images(control)
        }
    }

    fn by_counts(&self, total: &Int, counts: &mut Counts) -> Result<Int, Halt> {
        if total.is_zero() {
            return Ok(Int::ZERO);
        }
        counts.images = self.images(counts.control).ok_or(Halt::TooManyCounts)?;
        if !self.respected {
            let worth_it = usize::try_from(total / SOLUTIONS_A_COUNT).unwrap_or(usize::MAX);
            counts.counts_left = worth_it.clamp(counts.settings.thresholds.fewest_counts, MOST_COUNTS);
        }
        let classes = self.mean_unchanged(total, counts)?;
        assert!(classes.denominator().is_one(), "Burnside's lemma gives a whole number");
        Ok(classes.floor())
    }

    /// The mean that is the number of classes, if `total` is the number of solutions.
    fn mean_unchanged(&self, total: &Int, counts: &mut Counts) -> Result<Rational, Halt> {
        // The group permutes the images, so the overlaps that involve the first stand for all.
        let overlaps =
            counts.alternating_sum(&self.model, 1, 1, &|images| Rational::ONE / Rational::from(images))?;
        let mut unchanged = (Rational::from(total.clone()) - overlaps) * Rational::from(counts.images.len());
        for (element, conjugates) in self.conjugacy_classes() {
            let mut model = if self.respected { self.model.clone() } else { without_rules(&self.model) };
            require_unchanged(&mut model, element);
            let fillings = if self.respected {
                counts.solutions(&model)?.into()
            } else {
                counts.alternating_sum(&model, 0, 0, &|_| Rational::ONE)?
            };
            unchanged += fillings * Rational::from(conjugates);
        }
        Ok(unchanged / Rational::from(self.order()))
    }

    /// Conjugates leave as many fillings unchanged, and so do elements with the same cycles. The identity is
    /// left out, as are elements that are known to change every filling that counts.
    fn conjugacy_classes(&self) -> Vec<(&Permutation, usize)> {
        let apart = Apart::new(&self.problem);
        let mut seen = FxHashSet::default();
        let mut classes: Vec<(&Permutation, usize)> = Vec::new();
        let mut by_cycles = FxHashMap::default();
        for element in &self.group.elements()[1..] {
            if seen.contains(element) || (self.respected && self.fixes_nothing(element, &apart)) {
                continue;
            }
            let conjugates = self.conjugates(element);
            let class = *by_cycles.entry(least_of_cycles(element)).or_insert(classes.len());
            match classes.get_mut(class) {
                Some((_, size)) => *size += conjugates.len(),
                None => classes.push((element, conjugates.len())),
            }
            seen.extend(conjugates);
        }
        classes
    }

    /// They include the element itself.
    fn conjugates(&self, element: &Permutation) -> FxHashSet<Permutation> {
        let mut conjugates = FxHashSet::from_iter([element.clone()]);
        let mut open = vec![element.clone()];
        while let Some(member) = open.pop() {
            for generator in self.group.generators() {
                let mut conjugate = member.clone();
                for (&to, &from) in member.iter().zip(generator) {
                    conjugate[from as usize] = generator[to as usize];
                }
                if !conjugates.contains(&conjugate) {
                    conjugates.insert(conjugate.clone());
                    open.push(conjugate);
                }
            }
        }
        conjugates
    }

    /// One element from each coset of the elements that the rules respect.
    fn different_images(&self, control: Control) -> Option<Vec<Permutation>> {
        let elements = self.group.elements();
        let pool: FxHashSet<u32> =
            self.model.pool.iter().flat_map(|pool| &pool.cells).map(|cell| cell.0).collect();
        let keeps_pool = |element: &Permutation| {
            pool.iter().all(|&cell| element.get(cell as usize).is_some_and(|image| pool.contains(image)))
        };
        if self.model.helpers > 0 || !self.group.generators().iter().all(keeps_pool) {
            return None;
        }

        let tested = if elements.len() <= MOST_TESTED { &elements[1..] } else { self.group.generators() };
        let respected =
            Group::generate(self.model.shown(), &self.respecting(tested, control).ok()?, elements.len())?;
        if elements.len() / respected.elements().len() > MOST_COUNTS {
            return None;
        }

        let mut seen = FxHashSet::default();
        let mut images = Vec::new();
        for element in elements {
            if !seen.contains(element) {
                let after = |first: &Permutation| {
                    first.iter().map(|&cell| element[cell as usize]).collect::<Permutation>()
                };
                seen.extend(respected.elements().iter().map(after));
                images.push(element.clone());
            }
        }
        Some(images)
    }

    fn by_listing(&self, settings: &Settings, control: Control, stats: &mut Stats) -> Result<Int, Stopped> {
        let mut solutions = Solutions::new(&self.model, settings, false);
        let mut classes = 0u64;
        let end = loop {
            match solutions.next(control) {
                Next::Solution(_) => classes += 1,
                Next::Done => break Ok(classes.into()),
                Next::Stopped => break Err(Stopped),
            }
        };
        stats.absorb(&solutions.stats());
        end
    }
}

/// For each cell, the least cell of its cycle.
fn least_of_cycles(element: &Permutation) -> Vec<usize> {
    let mut least = vec![usize::MAX; element.len()];
    for first in 0..element.len() {
        let mut cell = first;
        while least[cell] == usize::MAX {
            least[cell] = first;
            cell = element[cell] as usize;
        }
    }
    least
}

impl Counts<'_> {
    fn solutions(&mut self, model: &Model) -> Result<Int, Halt> {
        self.counts_left = self.counts_left.checked_sub(1).ok_or(Halt::TooManyCounts)?;
        let problem =
            normal_form(model, &self.settings.techniques, self.control.stop).or(Err(Halt::Stopped))?;
        let job = Job::new(problem, self.settings, self.control);
        let Counted { count, exact } = job.run(self.settings, self.control, &mut self.stats);
        if exact { Ok(count) } else { Err(Halt::Stopped) }
    }

    /// Over each non-empty choice among the images from `first` on, the solutions of `model` that are
    /// in all of them: added for one image, taken away for two, and so on. `model` is in `within` images already.
    fn alternating_sum(
        &mut self,
        model: &Model,
        first: usize,
        within: usize,
        weight: &dyn Fn(usize) -> Rational,
    ) -> Result<Rational, Halt> {
        let mut sum = Rational::ZERO;
        for image in first..self.images.len() {
            let mut overlap = model.clone();
            require_image(&mut overlap, self.original, &self.images[image]);
            let solutions = self.solutions(&overlap)?;
            if !solutions.is_zero() {
                sum += Rational::from(solutions) * weight(within + 1)
                    - self.alternating_sum(&overlap, image + 1, within + 1, weight)?;
            }
        }
        Ok(sum)
    }
}
