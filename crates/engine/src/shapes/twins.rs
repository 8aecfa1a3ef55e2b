//! Numbers of a used-up pool that the rules cannot tell apart, such as 2, 4 and 8 where neighbours are coprime.
//!
//! Twins become copies of one number, so that only how many of them are left need be remembered.

use super::indices::Indices;
use super::pairs::{Permutation, Relation};
use crate::presolve::parts::factorial;
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Problem};
use loshu_model::Int;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use std::sync::Arc;

/// A sweep remembers the copies that are left of each, so it could not use more.
const MOST_CLASSES: usize = 256;

/// The problem on classes of twins, and the solutions that each of its own stands for. `None` without twins, or
/// unless every rule is on two cells.
pub fn merged(problem: &Problem) -> Option<(Problem, Int)> {
    let mut permutation = Permutation::new(problem)?;
    let (by_pair, other_rules) = permutation.rules_by_pair();
    if !permutation.left_over(other_rules).is_empty() {
        return None;
    }
    let mut pairs = Vec::new();
    for (places, rules) in by_pair {
        pairs.push((places, permutation.relation(&rules)?));
    }
    let domains = permutation.domains();
    let places = domains.len();
    let classes = classes(&domains, pairs.iter().map(|(_, relation)| relation).collect())?;
    if classes.len() == places {
        return None;
    }

    // Each class becomes one number, with a copy for each of its twins.
    let numbered = (0i64..).zip(&classes);
    let mut merged = Problem::default();
    for domain in &domains {
        let held = numbered.clone().filter(|(_, class)| domain.contains(class[0]));
        merged.add_var(held.map(|(number, _)| number).collect(), None);
    }
    let copies = numbered.map(|(number, class)| (number, class.len() as u32)).collect();
    merged.constraints.push(Constraint::Pool { vars: (0..places).collect(), copies });
    let mut tables = FxHashMap::default();
    for (pair, relation) in &pairs {
        let rows = tables.entry(Rc::as_ptr(relation)).or_insert_with(|| table(relation, &classes));
        merged.constraints.push(Constraint::Table { vars: pair.to_vec(), rows: Arc::clone(rows) });
    }
    Some((merged, classes.iter().map(|class| factorial(class.len())).product()))
}

fn table(relation: &Relation, classes: &[Vec<usize>]) -> Arc<[i64]> {
    let mut rows = Vec::new();
    for (first, first_class) in (0i64..).zip(classes) {
        for (second, second_class) in (0i64..).zip(classes) {
            // The first of one and the last of the other differ, unless the class has no twins to pair.
            if relation[first_class[0]].contains(second_class[second_class.len() - 1]) {
                rows.extend([first, second]);
            }
        }
    }
    rows.into()
}

/// The ranks in each class of twins. `None` if the classes are too many.
fn classes(domains: &[Indices], mut relations: Vec<&Rc<Relation>>) -> Option<Vec<Vec<usize>>> {
    relations.order_by_key(|relation| Rc::as_ptr(relation));
    relations.dedup_by_key(|relation| Rc::as_ptr(relation));
    let holders = Indices::transposed(domains, domains.len());
    let are_twins = |a: usize, b: usize| {
        holders[a] == holders[b] && relations.iter().all(|relation| treats_alike(relation, a, b))
    };
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for rank in 0..domains.len() {
        match classes.iter_mut().find(|class| are_twins(class[0], rank)) {
            Some(class) => class.push(rank),
            None => classes.push(vec![rank]),
        }
        if classes.len() > MOST_CLASSES {
            return None;
        }
    }
    Some(classes)
}

/// Whether the relation stays the same when two ranks change places.
fn treats_alike(relation: &Relation, a: usize, b: usize) -> bool {
    let is_alike_with = |other: usize| {
        relation[a].contains(other) == relation[b].contains(other)
            && relation[other].contains(a) == relation[other].contains(b)
    };
    relation[a].contains(b) == relation[b].contains(a)
        && (0..relation.len()).filter(|&other| other != a && other != b).all(is_alike_with)
}
