//! Short equations that follow from the totals of houses and the stated sums: a solver's innies and outies.
//!
//! Start from one sum, or from the total of some disjoint houses. Add or take away any other that shortens it.

use super::groups::{Groups, is_house};
use crate::problem::bits::ones;
use crate::problem::{Linear, Problem, Var};
use std::collections::BTreeSet;

/// In a larger family, only runs of neighbouring houses are added up.
const MOST_HOUSES_FOR_ALL_UNIONS: usize = 9;
/// Of terms looked at.
const MOST_WORK: usize = 30_000_000;
/// Larger numbers or factors could overflow when added up.
const LARGEST: i64 = 1 << 20;
const LARGEST_FACTOR: i64 = 1000;

fn is_small(problem: &Problem, var: Var) -> bool {
    let domain = problem.domain(var);
    problem.vars[var].definition.is_none() && domain.min().abs().max(domain.max().abs()) < LARGEST
}

/// The equations that can be added up without overflow, each as a form that is zero.
pub fn modest_equations(problem: &Problem) -> impl Iterator<Item = Linear> {
    let is_modest = |&(var, factor): &(Var, i64)| is_small(problem, var) && factor.abs() <= LARGEST_FACTOR;
    problem.equations().filter(move |form| form.terms.iter().all(is_modest))
}

/// For each house, the sum of its cells less the total of its values.
pub fn houses(problem: &Problem, groups: &Groups) -> Vec<Linear> {
    let mut houses = Vec::new();
    for group in &groups.all {
        if group.len() > 2 && is_house(group, problem) && group.iter().all(|&var| is_small(problem, var)) {
            let total: i64 = problem.union_of_domains(group).values().sum();
            houses.push(Linear::sum(group.iter().copied()).shifted(-total));
        }
    }
    houses
}

/// Forms that are zero in every solution.
pub fn sums(problem: &Problem, houses: &[Linear]) -> Vec<Linear> {
    let stated: Vec<Linear> = modest_equations(problem).collect();
    if stated.is_empty() || houses.is_empty() {
        return Vec::new();
    }
    let mut shortener = Shortener {
        equations: [&stated[..], houses].concat(),
        stated: stated.len(),
        factors: vec![0; problem.vars.len()],
        constant: 0,
        work: 0,
    };

    let mut from_stated = Vec::new();
    for (at, start) in stated.iter().enumerate() {
        let Some(form) = shortener.shorten(&[start], Some(at)) else { continue };
        if form.terms.len() < start.terms.len() {
            from_stated.push(form);
        }
    }
    let from_houses = sums_from_houses(houses, &mut shortener);
    from_stated.retain(|form| !from_houses.contains(form));
    [from_houses, from_stated].concat()
}

/// What is left of unions of houses, where that is at most half a house. The shortest come first.
fn sums_from_houses(houses: &[Linear], shortener: &mut Shortener) -> Vec<Linear> {
    let longest = houses.iter().map(|house| house.terms.len().div_ceil(2)).max().unwrap_or(0);
    let mut by_length = BTreeSet::new();
    for family in disjoint_families(houses) {
        for union in unions(&family) {
            let Some(form) = shortener.shorten(&union, None) else { continue };
            if form.terms.len() <= longest {
                by_length.insert((form.terms.len(), form));
            }
        }
    }

    // One that holds all of a shorter one says only what their difference does.
    let mut kept: Vec<Linear> = Vec::new();
    for (_, form) in by_length {
        if kept.len() == 2 * houses.len() {
            break;
        }
        if !kept.iter().chain(&shortener.equations).any(|shorter| holds_all_of(&form, shorter)) {
            kept.push(form);
        }
    }
    kept
}

/// Whether `form` has every term of `part`, or of its negation.
fn holds_all_of(form: &Linear, part: &Linear) -> bool {
    [1, -1].iter().any(|sign| part.terms.iter().all(|&(var, factor)| form.factor(var) == sign * factor))
}

/// Rows, columns and boxes, as a rule.
fn disjoint_families(houses: &[Linear]) -> Vec<Vec<&Linear>> {
    let mut families: Vec<Vec<&Linear>> = Vec::new();
    for house in houses {
        let is_apart = |other: &&Linear| house.vars().all(|var| other.factor(var) == 0);
        match families.iter_mut().find(|family| family.iter().all(is_apart)) {
            Some(family) => family.push(house),
            None => families.push(vec![house]),
        }
    }
    families
}

/// The sets of houses of one family that are worth adding up.
fn unions<'a>(family: &[&'a Linear]) -> Vec<Vec<&'a Linear>> {
    if family.len() > MOST_HOUSES_FOR_ALL_UNIONS {
        return (1..=family.len()).flat_map(|length| family.windows(length).map(<[_]>::to_vec)).collect();
    }
    (1..1 << family.len()).map(|chosen| ones(chosen).map(|at| family[at]).collect()).collect()
}

struct Shortener {
    /// Each is zero in every solution. The first `stated` are the puzzle's, and the rest are houses.
    equations: Vec<Linear>,
    stated: usize,
    /// The form that is being shortened, with a factor for every variable. It is zero between uses.
    factors: Vec<i64>,
    constant: i64,
    work: usize,
}

/// Adding an equation, times a sign. Of two, the greater is the better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    /// By how much the magnitudes of the factors fall in all.
    gain: i64,
    sign: i64,
    equation: usize,
}

impl Shortener {
    /// Shortens the sum of `start`, which is the equation numbered `own` if it is a stated one.
    /// `None` if nothing is left of it, or no stated sum has a part in it.
    fn shorten(&mut self, start: &[&Linear], own: Option<usize>) -> Option<Linear> {
        if self.work >= MOST_WORK {
            return None;
        }
        for form in start {
            add(&mut self.factors, &mut self.constant, form, 1);
        }
        let mut is_used = vec![false; self.equations.len()];
        if let Some(own) = own {
            is_used[own] = true;
        }

        // Houses come in only at the second pass: they would first cancel the very houses that it started from.
        for usable in [self.stated, self.equations.len()] {
            while let Some(Step { sign, equation, .. }) = self.best_step(&is_used[..usable]) {
                add(&mut self.factors, &mut self.constant, &self.equations[equation], sign);
                is_used[equation] = true;
            }
        }

        let form = self.take_form();
        if !is_used[..self.stated].contains(&true) {
            return None;
        }
        let &(_, first_factor) = form.terms.first()?;
        Some(form.times(first_factor.signum()))
    }

    /// Among the first equations, those that `is_used` covers. `None` if none shortens the form.
    fn best_step(&mut self, is_used: &[bool]) -> Option<Step> {
        let mut best = None;
        for (equation, form) in self.equations[..is_used.len()].iter().enumerate() {
            if is_used[equation] {
                continue;
            }
            self.work += form.terms.len();
            let mut taking = Step { gain: 0, sign: -1, equation };
            let mut adding = Step { gain: 0, sign: 1, equation };
            for &(var, factor) in &form.terms {
                let old = self.factors[var];
                taking.gain += old.abs() - (old - factor).abs();
                adding.gain += old.abs() - (old + factor).abs();
            }
            best = best.max(Some(taking.max(adding)));
        }
        best.filter(|step| step.gain > 0)
    }

    fn take_form(&mut self) -> Linear {
        self.work += self.factors.len();
        let terms = self.factors.iter().copied().enumerate().filter(|&(_, factor)| factor != 0);
        let form = Linear::new(terms, self.constant);
        self.factors.fill(0);
        self.constant = 0;
        form
    }
}

fn add(factors: &mut [i64], constant: &mut i64, form: &Linear, sign: i64) {
    for &(var, factor) in &form.terms {
        factors[var] += sign * factor;
    }
    *constant += sign * form.constant;
}
