//! The subsets that an edge's binomial weight stands for.

use loshu_model::Int;

pub fn binomial(size: u64, chosen: u64) -> Int {
    (0..chosen.min(size - chosen)).fold(Int::ONE, |ways, taken| ways * (size - taken) / (taken + 1))
}

/// Parts `items` into a subset of so many, which is the one with this `number`, and the rest. Both keep the order.
pub fn nth_subset<T>(items: Vec<T>, chosen: usize, mut number: Int) -> (Vec<T>, Vec<T>) {
    let mut subsets = binomial(items.len() as u64, chosen as u64);
    let mut taken = Vec::new();
    let mut rest = Vec::new();
    for (left, item) in (1..=items.len()).rev().zip(items) {
        let with_it = &subsets * (chosen - taken.len()) / left;
        if number < with_it {
            taken.push(item);
            subsets = with_it;
        } else {
            rest.push(item);
            number -= &with_it;
            subsets -= with_it;
        }
    }
    (taken, rest)
}
