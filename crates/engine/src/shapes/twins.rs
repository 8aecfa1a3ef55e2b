//! Numbers of a used-up pool that the rules cannot tell apart, such as 2, 4 and 8 where neighbours are coprime.
//!
//! Twins become copies of one number, so that only how many of them are left need be remembered.

use crate::presolve::parts::factorial;
use crate::problem::{Constraint, Problem};
use crate::shapes::pairs::{Permutation, Relation};
use loshu_model::Int;
use std::rc::Rc;

const MOST_NUMBERS: usize = 256;

/// The problem on classes of twins, and the solutions that each of its own stands for. `None` without twins.
pub fn merged(problem: &Problem) -> Option<(Problem, Int)> {
    if problem.open_vars().count() > MOST_NUMBERS {
        return None;
    }
    let mut permutation = Permutation::new(problem)?;
    let pairs = permutation.pairs()?;
    let places = permutation.cells.len();
    let classes = classes(&permutation, pairs.values().collect());
    if classes.len() == places {
        return None;
    }

    // Each class becomes one number, with a copy for each of its twins.
    let numbered = (0i64..).zip(&classes);
    let mut merged = Problem::default();
    for place in 0..places {
        let held = numbered.clone().filter(|(_, class)| permutation.may_hold(place, class[0]));
        merged.add_var(held.map(|(number, _)| number).collect(), None);
    }
    let copies = numbered.clone().map(|(number, class)| (number, class.len() as u32)).collect();
    merged.constraints.push(Constraint::Pool { vars: (0..places).collect(), copies });
    for (pair, relation) in &pairs {
        let mut rows = Vec::new();
        for (first, first_class) in numbered.clone() {
            for (second, second_class) in numbered.clone() {
                // The first of one and the last of the other differ even if the classes are one.
                if relation.allows(first_class[0], second_class[second_class.len() - 1]) {
                    rows.extend([first, second]);
                }
            }
        }
        merged.constraints.push(Constraint::Table { vars: pair.to_vec(), rows: rows.into() });
    }
    Some((merged, classes.iter().map(|class| factorial(class.len())).product()))
}

/// The places in the pool of each class of twins.
fn classes(permutation: &Permutation, mut relations: Vec<&Rc<Relation>>) -> Vec<Vec<usize>> {
    let places = permutation.cells.len();
    relations.sort_by_key(|relation| Rc::as_ptr(relation));
    relations.dedup_by_key(|relation| Rc::as_ptr(relation));
    let are_twins = |a: usize, b: usize| {
        relations.iter().all(|relation| treats_alike(relation, a, b, places))
            && (0..places).all(|place| permutation.may_hold(place, a) == permutation.may_hold(place, b))
    };
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for value in 0..places {
        match classes.iter_mut().find(|class| are_twins(class[0], value)) {
            Some(class) => class.push(value),
            None => classes.push(vec![value]),
        }
    }
    classes
}

/// Whether the relation stays the same when two of so many `values` change places.
fn treats_alike(relation: &Relation, a: usize, b: usize, values: usize) -> bool {
    let is_alike_with = |other: usize| {
        relation.allows(a, other) == relation.allows(b, other)
            && relation.allows(other, a) == relation.allows(other, b)
    };
    relation.allows(a, b) == relation.allows(b, a)
        && (0..values).filter(|&other| other != a && other != b).all(is_alike_with)
}
