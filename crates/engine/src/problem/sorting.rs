//! One sort for all that is sorted while a search is prepared.
//!
//! The standard sort is compiled again for each key, at about 10 kB a time. That suits a search's inner loops. For the
//! rest it only makes the build longer and the web page's download larger.

use std::cmp::Ordering;

pub trait OrderByKey<T> {
    /// Sorts by ascending key, and keeps the order of items whose keys are equal.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> OrderByKey<T> for [T] {
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() < 2 {
            return;
        }
        let keys: Vec<K> = self.iter().map(key).collect();
        let mut places = sorted_places(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        for at in 0..self.len() {
            while places[at] != at {
                let place = places[at];
                self.swap(at, place);
                places.swap(at, place);
            }
        }
    }
}

/// The place to which each item must move.
#[inline(never)]
fn sorted_places(items: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..items).collect();
    order.sort_by(|&a, &b| compare(a, b));
    let mut places = vec![0; items];
    for (place, item) in order.into_iter().enumerate() {
        places[item] = place;
    }
    places
}

#[cfg(test)]
mod tests {
    use super::OrderByKey;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(0);
        for length in 0..100 {
            let mut ours: Vec<(u8, usize)> = (0..length).map(|at| (rng.u8(..9), at)).collect();
            let mut standard = ours.clone();
            ours.order_by_key(|&(key, _)| key);
            standard.sort_by_key(|&(key, _)| key);
            assert_eq!(ours, standard);
        }
    }
}
