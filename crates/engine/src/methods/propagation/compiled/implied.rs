//! Short equations that follow from the totals of houses and the stated sums: a solver's innies and outies.
//!
//! Start from one sum, or from the total of some disjoint houses. Add or take away any other that shortens it.

use super::groups::Groups;
use crate::problem::{Linear, Problem, Var};
use std::collections::BTreeSet;

/// In a larger family, only runs of neighbouring houses are added up.
const MOST_HOUSES_FOR_ALL_UNIONS: usize = 9;
/// Of the sums that are tried for crowding each other.
const MOST_CROWDED: usize = 16;
const MOST_WORK: usize = 30_000_000;
/// Larger numbers could overflow when added up.
const LARGEST: i64 = 1 << 20;

struct Shortener {
    /// Each is zero in every solution. Houses come last.
    equations: Vec<Linear>,
    stated: usize,
    factors: Vec<i64>,
    work: usize,
}

fn is_small(problem: &Problem, var: Var) -> bool {
    let domain = problem.domain(var);
    problem.vars[var].definition.is_none() && domain.min().abs().max(domain.max().abs()) < LARGEST
}

/// For each group that has all its values, its sum less their total.
pub fn houses(problem: &Problem, groups: &Groups) -> Vec<Linear> {
    let total = |house: &Vec<Var>| {
        let values = Some(problem.union_of_domains(house))
            .filter(|it| it.size() == house.len() as u64 && house.len() > 2)?;
        house
            .iter()
            .all(|&var| is_small(problem, var))
            .then(|| Linear::sum(house.iter().copied()).shifted(-values.values().sum::<i64>()))
    };
    groups.all.iter().filter_map(total).collect()
}

fn modest_equations(problem: &Problem) -> impl Iterator<Item = Linear> {
    problem
        .equations()
        .filter(|form| form.terms.iter().all(|&(var, factor)| is_small(problem, var) && factor.abs() <= 1000))
}

/// Long sums that cross the same groups compete for their large numbers, or their small ones. They are added
/// up in pairs, the best first, for as long as the total has a tighter grip than its parts.
pub fn crowded(problem: &Problem, groups: &Groups, shortest: usize) -> Vec<Linear> {
    // By how much the runs can vary beyond the room that the sum leaves them.
    let grip = |form: &Linear| {
        let ends = |(cells, _): &(Vec<Var>, i64)| -> (i64, i64) {
            let values: Vec<i64> = problem.union_of_domains(cells).values().collect();
            (values.iter().take(cells.len()).sum(), values.iter().rev().take(cells.len()).sum())
        };
        let ends: Vec<(i64, i64)> = groups.runs(form).iter().map(ends).collect();
        let (least, most) = ends.iter().fold((0, 0), |sum, run| (sum.0 + run.0, sum.1 + run.1));
        most - least - ends.len() as i64 * (-form.constant - least).min(most + form.constant)
    };
    let is_long_and_plain = |form: &Linear| {
        form.terms.len() >= shortest
            && form.terms.iter().all(|&(var, factor)| factor == 1 && problem.domain(var).size() <= 64)
            && groups.runs(form).len() > 1
    };
    let stated: Vec<Linear> =
        modest_equations(problem).filter(is_long_and_plain).take(MOST_CROWDED).collect();
    let mut sums: Vec<(i64, Linear)> = stated.iter().map(|form| (grip(form), form.clone())).collect();
    loop {
        let total = |(a, b): (usize, usize)| {
            let ((first, one), (second, other)) = (&sums[a], &sums[b]);
            let total = one.vars().all(|var| other.factor(var) == 0).then(|| one.plus_times(1, other))?;
            let together = grip(&total);
            (together > (first + second).min(*first.max(second))).then_some((together, total, a, b))
        };
        let pairs = (0..sums.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let Some((together, total, a, b)) = pairs.filter_map(total).max() else { break };
        sums[a] = (together, total);
        sums.remove(b);
    }
    sums.into_iter().filter(|(grip, form)| *grip > 0 && !stated.contains(form)).map(|it| it.1).collect()
}

/// Forms that are zero in every solution.
pub fn sums(problem: &Problem, houses: &[Linear]) -> Vec<Linear> {
    let mut equations: Vec<Linear> = modest_equations(problem).collect();
    let (stated, Some(longest)) = (equations.len(), houses.iter().map(|house| house.terms.len()).max())
    else {
        return Vec::new();
    };
    equations.extend(houses.iter().cloned());
    let mut shortener = Shortener { equations, stated, factors: vec![0; problem.vars.len()], work: 0 };
    let mut found = BTreeSet::new();
    let mut long = Vec::new();
    for at in 0..stated {
        let start = shortener.equations[at].clone();
        long.extend(shortener.shorten(&[&start], Some(at)).filter(|it| it.terms.len() < start.terms.len()));
    }
    for family in disjoint_families(houses).iter().filter(|_| stated > 0) {
        let unions: Vec<Vec<&Linear>> = if family.len() <= MOST_HOUSES_FOR_ALL_UNIONS {
            let union = |chosen: usize| {
                family.iter().enumerate().filter(|it| chosen >> it.0 & 1 == 1).map(|it| *it.1).collect()
            };
            (1..1 << family.len()).map(union).collect()
        } else {
            (1..=family.len()).flat_map(|length| family.windows(length).map(<[_]>::to_vec)).collect()
        };
        let short = unions.iter().filter_map(|union| shortener.shorten(union, None));
        found.extend(short.filter(|it| it.terms.len() <= longest.div_ceil(2)).map(|it| (it.terms.len(), it)));
    }
    // One that holds all of a shorter one says only what their difference does.
    let mut kept: Vec<Linear> = Vec::new();
    for (_, form) in found {
        let holds = |shorter: &Linear| {
            [1, -1].iter().any(|sign| shorter.terms.iter().all(|term| form.factor(term.0) == sign * term.1))
        };
        if kept.len() < 2 * houses.len() && !kept.iter().chain(&shortener.equations).any(holds) {
            kept.push(form);
        }
    }
    long.retain(|form| !kept.contains(form));
    [kept, long].concat()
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

impl Shortener {
    /// `None` if nothing is left of their sum, or no stated sum has a part in it.
    fn shorten(&mut self, start: &[&Linear], own: Option<usize>) -> Option<Linear> {
        (self.work < MOST_WORK).then_some(())?;
        let (mut constant, mut is_used) = (0, vec![false; self.equations.len()]);
        let mut add = |factors: &mut [i64], form: &Linear, sign: i64| {
            form.terms.iter().for_each(|&(var, factor)| factors[var] += sign * factor);
            constant += sign * form.constant;
        };
        start.iter().for_each(|form| add(&mut self.factors, form, 1));
        own.inspect(|&own| is_used[own] = true);
        // Houses would first cancel the very houses that it started from.
        for usable in [self.stated, self.equations.len()] {
            loop {
                let gains = (0..usable).filter(|&at| !is_used[at]).map(|at| {
                    self.work += self.equations[at].terms.len();
                    let (taken, added) =
                        self.equations[at].terms.iter().fold((0, 0), |(taken, added), &(var, factor)| {
                            let old = self.factors[var];
                            (
                                taken + old.abs() - (old - factor).abs(),
                                added + old.abs() - (old + factor).abs(),
                            )
                        });
                    (taken, -1, at).max((added, 1, at))
                });
                let Some((1.., sign, at)) = gains.max() else { break };
                add(&mut self.factors, &self.equations[at], sign);
                is_used[at] = true;
            }
        }
        self.work += self.factors.len();
        let form = Linear::new(
            self.factors.iter_mut().map(std::mem::take).enumerate().filter(|term| term.1 != 0),
            constant,
        );
        is_used[..self.stated].contains(&true).then_some(form.times(form.terms.first()?.1.signum()))
    }
}
