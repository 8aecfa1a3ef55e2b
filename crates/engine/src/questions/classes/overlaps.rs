//! Counts classes where the rules do not respect a listed group.
//!
//! Burnside's lemma then holds for the solutions together with all their images, which are counted by
//! inclusion and exclusion.

use super::Classes;
use super::burnside::Counts;
use super::conjugacy::listed_kinds;
use super::images::{require_image, require_unchanged, without_rules};
use super::respect::{by_graph, keeps_pool};
use super::rewriting::composed;
use crate::{Control, Stopped};
use loshu_model::{Group, Model, Permutation, Rational};
use rustc_hash::FxHashSet;

/// In a larger group, only the generators are tested for respecting the rules.
const MOST_TESTED: usize = 256;
const MOST_COUNTS: usize = 2000;

pub struct Overlaps<'a> {
    model: &'a Model,
    group: &'a Group,
    /// One element for each different image of the set of solutions, the identity first.
    images: Vec<&'a Permutation>,
}

enum Halt {
    Stopped,
    TooManyCounts,
}

impl<'a> Overlaps<'a> {
    /// `None` if the images are too many, or cannot be stated.
    pub fn of(classes: &'a Classes, control: Control) -> Result<Option<Self>, Stopped> {
        let Classes { model, up_to, problem, .. } = classes;
        if !up_to.is_listed() || model.helpers > 0 || !keeps_pool(model, up_to) {
            return Ok(None);
        }
        let group = &up_to.listed;
        let elements = group.elements();
        let tested = if elements.len() <= MOST_TESTED { &elements[1..] } else { group.generators() };
        let respected = Group::generate(model.shown(), &by_graph(problem, tested, control)?, elements.len());
        let Some(respected) = respected.filter(|it| elements.len() / it.elements().len() <= MOST_COUNTS)
        else {
            return Ok(None);
        };

        // One element from each coset of those that the rules respect.
        let mut seen = FxHashSet::default();
        let mut images = Vec::new();
        for element in elements {
            if !seen.contains(element) {
                seen.extend(respected.elements().iter().map(|first| composed(first, element)));
                images.push(element);
            }
        }
        Ok(Some(Self { model, group, images }))
    }

    pub fn images(&self) -> usize {
        self.images.len()
    }

    /// The classes, less what each solution adds in each image. `None` if that takes over `most` counts.
    pub fn correction(&self, most: usize, counts: &mut Counts) -> Result<Option<Rational>, Stopped> {
        let mut sums = Sums { overlaps: self, counts, counts_left: most.min(MOST_COUNTS) };
        match sums.unchanged() {
            Ok(unchanged) => Ok(Some(unchanged / Rational::from(self.group.elements().len()))),
            Err(Halt::TooManyCounts) => Ok(None),
            Err(Halt::Stopped) => Err(Stopped),
        }
    }
}

struct Sums<'a, 'b> {
    overlaps: &'a Overlaps<'a>,
    counts: &'a mut Counts<'b>,
    counts_left: usize,
}

impl Sums<'_, '_> {
    fn unchanged(&mut self) -> Result<Rational, Halt> {
        let Overlaps { model, group, images } = self.overlaps;
        // The group permutes the images, so the overlaps that involve the first stand for all.
        let overlaps = self.alternating_sum(model, 1, 1, &|images| Rational::ONE / Rational::from(images))?;
        let mut unchanged = -overlaps * Rational::from(images.len());
        for (element, alike) in listed_kinds(group).into_iter().skip(1) {
            let mut fillings = without_rules(model, group);
            require_unchanged(&mut fillings, element);
            unchanged += self.alternating_sum(&fillings, 0, 0, &|_| Rational::ONE)? * Rational::from(alike);
        }
        Ok(unchanged)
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
        for image in first..self.overlaps.images.len() {
            self.counts_left = self.counts_left.checked_sub(1).ok_or(Halt::TooManyCounts)?;
            let mut overlap = model.clone();
            require_image(&mut overlap, self.overlaps.model, self.overlaps.images[image]);
            let solutions = self.counts.solutions(&overlap).or(Err(Halt::Stopped))?;
            if !solutions.is_zero() {
                sum += Rational::from(solutions) * weight(within + 1)
                    - self.alternating_sum(&overlap, image + 1, within + 1, weight)?;
            }
        }
        Ok(sum)
    }
}
