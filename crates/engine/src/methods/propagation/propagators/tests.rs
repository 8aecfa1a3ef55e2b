//! One harness for every propagator: random small problems and random partial states, held against
//! the plain yes/no checks.

use crate::methods::propagation::counting::{Parts, split};
use crate::methods::propagation::network::Network;
use crate::methods::propagation::{Search, compile::compile, prober::Prober};
use crate::problem::global::{Connected, Exact};
use crate::problem::repeatable::Repeatable;
use crate::problem::{
    Coding, Constraint, Definition, Global, LIMIT, Linear, Problem, Property, ValueSet, Var,
};
use crate::run::schedule::count_whole;
use crate::run::work::finish;
use crate::run::{Control, Settings};
use fastrand::Rng;
use loshu_model::{CellId, Comparison, Expr, Exprs, Int, Rational};
use std::sync::Arc;

const CELLS: usize = 4;

fn some_values(rng: &mut Rng, spread: i64, most: usize) -> ValueSet {
    (0..rng.usize(1..=most)).map(|_| rng.i64(-spread..=spread)).collect()
}

fn form(rng: &mut Rng) -> Linear {
    let factor = |rng: &mut Rng| [1, 1, 1, -1, -1, 2, -3][rng.usize(..7)];
    match rng.usize(..3) {
        0 => Linear::var(rng.usize(..CELLS)),
        1 => Linear::var(rng.usize(..CELLS)).shifted(rng.i64(-2..=2)),
        _ => Linear::new((0..rng.usize(..6)).map(|_| (rng.usize(..CELLS), factor(rng))), 0)
            .shifted(rng.i64(0..2)),
    }
}

fn forms(rng: &mut Rng) -> Vec<Linear> {
    (0..rng.usize(1..=5)).map(|_| form(rng)).collect()
}

fn allowed(rng: &mut Rng) -> ValueSet {
    match rng.usize(..4) {
        0 => ValueSet::only(rng.i64(-5..=9)),
        1 => ValueSet::range(rng.i64(-20..=3), rng.i64(3..=20)),
        2 => some_values(rng, 5, 2).complement(-LIMIT, LIMIT),
        _ => some_values(rng, 12, 12),
    }
}

fn define(problem: &mut Problem, rng: &mut Rng, definition: Definition) {
    let domain = if rng.bool() { ValueSet::range(-500, 500) } else { allowed(rng) };
    problem.add_var(domain, Some(definition));
}

/// The completed values of every solution, by trying everything.
fn brute_force(problem: &Problem) -> Vec<Vec<i64>> {
    let mut fillings = vec![vec![0; problem.vars.len()]];
    for var in 0..CELLS {
        let with = |filling: &Vec<i64>, value| [&filling[..var], &[value], &filling[var + 1..]].concat();
        fillings =
            fillings.iter().flat_map(|old| problem.domain(var).values().map(|v| with(old, v))).collect();
    }
    fillings.retain_mut(|values| problem.complete_and_check(values));
    fillings
}

/// Narrows at random down to full fillings. No solution may be lost, and no other filling may be left.
fn check_states(problem: &Problem, solutions: &[Vec<i64>], network: &mut Network, rng: &mut Rng) {
    for _ in 0..6 {
        let mut alive = network.reset().is_ok();
        let mut left = solutions.to_vec();
        loop {
            alive = alive && network.propagate(u64::MAX).is_ok();
            if !alive {
                assert!(left.is_empty(), "failed with solutions left: {problem:?}");
                break;
            }
            let store = &network.store;
            let kept = |values: &Vec<i64>| values.iter().enumerate().all(|(var, &v)| store.contains(var, v));
            assert!(left.iter().all(kept), "lost a solution: {problem:?}");
            if network.all_entailed() {
                let fillings: u64 = (0..CELLS).map(|var| store.size(var)).product();
                assert_eq!(fillings, left.len() as u64, "wrongly entailed: {problem:?}");
            }
            if (0..CELLS).all(|var| store.size(var) == 1) {
                assert_eq!(left.len(), 1, "let a wrong filling through: {problem:?}");
                break;
            }
            let var = rng.usize(..problem.vars.len());
            let value = store.nth(var, rng.u64(..store.size(var)));
            let (low, high) = [(value, value), (value, LIMIT), (-LIMIT, value)][rng.usize(..3)];
            network.store.checkpoint();
            alive = if rng.bool() && network.store.is_narrow(var) {
                left.retain(|values| values[var] != value);
                network.store.remove(var, value).is_ok()
            } else {
                left.retain(|values| (low..=high).contains(&values[var]));
                network.store.clamp(var, low, high).is_ok()
            };
        }
    }
}

fn listed(problem: &Problem) -> Vec<Vec<i64>> {
    let mut found = Vec::new();
    finish(&mut Search::new(problem), Control::NONE, &mut |values| found.push(values.to_vec())).unwrap();
    found.sort();
    found
}

fn counted(problem: &Problem) -> Rational {
    count_whole(
        &Parts::new(problem, 40, Int::ONE),
        1e12,
        &Settings::default(),
        Control::NONE,
        &mut Default::default(),
    )
    .count
}

/// Holds every way of using the propagators to brute force, on random problems that `add` gives their rules.
fn check(add: impl Fn(&mut Problem, &mut Rng)) {
    let mut solvable = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let mut problem = Problem::default();
        // Some domains straddle several words.
        let (spread, shift) = [(2, 2), (3, 0), (6, 0), (70, 0)][rng.usize(..4)];
        for _ in 0..CELLS {
            problem.add_var(some_values(rng, spread, 7).shifted(shift), None);
        }
        add(&mut problem, rng);
        let solutions = brute_force(&problem);
        if !solutions.is_empty() {
            solvable += 1;
        }
        // With no bits at all, every variable is treated as wide.
        for most_bits in [1 << 14, 6, 0] {
            check_states(&problem, &solutions, &mut compile(&problem, most_bits), rng);
        }
        assert_eq!(listed(&problem), solutions, "{problem:?}");
        if seed % 8 == 0 {
            assert_eq!(counted(&problem), solutions.len().into(), "{problem:?}");
            let mut by_parts: Vec<_> = split(&problem, 5).iter().flat_map(listed).collect();
            by_parts.sort();
            assert_eq!(by_parts, solutions, "{problem:?}");
        }
    }
    assert!(solvable > 40, "too few of the problems test anything");
}

fn check_constraint(make: impl Fn(&mut Rng) -> Constraint) {
    check(|problem, rng| problem.constraints.push(make(rng)));
}

fn check_definition(make: impl Fn(&mut Rng) -> Definition) {
    check(|problem, rng| {
        let definition = make(rng);
        define(problem, rng, definition);
    });
}

#[test]
fn sums() {
    check_constraint(|rng| Constraint::Linear { form: form(rng).minus(&form(rng)), allowed: allowed(rng) });
}

#[test]
fn sums_of_different_values() {
    check(|problem, rng| {
        let form = if rng.bool() { Linear::sum(rng.usize(..2)..CELLS) } else { form(rng).minus(&form(rng)) };
        problem.constraints.push(Constraint::Distinct((0..CELLS).map(Linear::var).collect()));
        problem.constraints.push(Constraint::Linear { form, allowed: allowed(rng) });
    });
}

#[test]
fn weighted_sums_of_partly_different_values() {
    check(|problem, rng| {
        let form = Linear::new((0..CELLS).map(|var| (var, rng.i64(-3..5))), 2);
        problem.constraints.push(Constraint::Distinct((rng.usize(..2)..CELLS).map(Linear::var).collect()));
        problem.constraints.push(Constraint::Linear { form, allowed: allowed(rng) });
    });
}

#[test]
fn distinct_groups() {
    check_constraint(|rng| Constraint::Distinct(forms(rng)));
    check_constraint(|rng| {
        Constraint::Distinct((0..CELLS).map(|var| Linear::var(var).shifted(rng.i64(0..2))).collect())
    });
}

#[test]
fn pools() {
    check_constraint(|rng| {
        let low = rng.i64(-2..2);
        let most = rng.u32(1..4);
        let copies = (low..low + rng.i64(2..6)).map(|value| (value, rng.u32(1..=most))).collect();
        Constraint::Pool { vars: (rng.usize(..2)..CELLS).collect(), copies }
    });
}

#[test]
fn tables() {
    check_constraint(|rng| {
        let vars: Vec<Var> = (0..rng.usize(1..4)).map(|_| rng.usize(..CELLS)).collect();
        let row = |rng: &mut Rng| vars.iter().map(|_| rng.i64(-3..5)).collect();
        let rows: std::collections::BTreeSet<Vec<i64>> = (0..rng.usize(..150)).map(|_| row(rng)).collect();
        Constraint::Table { rows: rows.into_iter().flatten().collect(), vars }
    });
}

#[test]
fn connected_pieces() {
    check(|problem, rng| {
        for _ in 0..6 {
            let test = Definition::Member(Linear::var(rng.usize(..CELLS)), allowed(rng));
            problem.add_var(ValueSet::range(0, 1), Some(test));
        }
        let inside = (CELLS..CELLS + 6).map(Linear::var).collect();
        let edges = (0..rng.usize(3..10)).map(|_| (rng.usize(..6), rng.usize(..6))).collect();
        problem.constraints.push(Constraint::Global(Global::new(inside, Connected { places: 6, edges })));
    });
}

#[test]
fn exact_rules() {
    let mut exprs = Exprs::default();
    let [a, b, c] = [0, 1, 3].map(|cell| exprs.add(Expr::Cell(CellId(cell))));
    let fraction = exprs.add(Expr::Divide(a, b));
    let condition = exprs.add(Expr::Compare(Comparison::Less, fraction, c));
    let codings = vec![Coding::Affine { offset: Int::ZERO, step: Int::ONE }; CELLS].into();
    let rule = Exact { has_choices: false, cells: vec![0, 1, 3], condition, exprs: Arc::new(exprs), codings };
    let global = Global::new([0, 1, 3].map(Linear::var).into(), rule);
    check_constraint(|_| Constraint::Global(global.clone()));
}

#[test]
fn products_quotients_and_remainders() {
    for make in [Definition::Product, Definition::Quotient, Definition::Remainder] {
        check_definition(|rng| make(form(rng), form(rng)));
    }
}

#[test]
fn functions_of_one_form() {
    check_definition(|rng| Definition::Abs(form(rng)));
    check_definition(|rng| Definition::Member(form(rng), allowed(rng)));
    check_definition(|rng| Definition::Has([Property::Prime, Property::Square][rng.usize(..2)], form(rng)));
}

#[test]
fn choices_among_items() {
    check_definition(|rng| Definition::Min(forms(rng)));
    check_definition(|rng| Definition::Max(forms(rng)));
    check_definition(|rng| Definition::Element { index: form(rng), items: forms(rng) });
}

fn two_cells(high: i64, form: Linear, allowed: ValueSet) -> Problem {
    let mut problem = Problem::default();
    for _ in 0..2 {
        problem.add_var(ValueSet::range(1, high), None);
    }
    problem.constraints.push(Constraint::Linear { form, allowed });
    problem
}

#[test]
fn wide_cells_are_counted_without_visits() {
    let problem = two_cells(LIMIT, Linear::var(0), ValueSet::range(0, 4));
    assert_eq!(counted(&problem), (Int::from(LIMIT) * 4u8).into());
    let even = Linear::new([(0, 2), (1, -4)], 0);
    assert_eq!(counted(&two_cells(LIMIT / 8, even, ValueSet::only(1))), Rational::ZERO);
}

#[test]
fn probes_average_to_the_count() {
    let problem = two_cells(1000, Linear::sum(0..2), ValueSet::range(0, 1000));
    let mut prober = Prober::new(&problem, 1);
    let mean = (0..4000).map(|_| prober.probe(Control::NONE.stop).unwrap().ln_solutions.exp_e()).sum::<f64>()
        / 4000.0;
    assert!((mean / 499_500.0 - 1.0).abs() < 0.05, "{mean}");
}
