//! Whether a rule judges what comes before its centre apart from what comes after.

use super::Neighbour;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Verdicts {
    /// For each side, the neighbours with which the rule can hold.
    passed: [BTreeSet<Neighbour>; 2],
    failures: Vec<[Neighbour; 2]>,
}

impl Verdicts {
    pub fn record(&mut self, [before, after]: [Neighbour; 2], holds: bool) {
        if holds {
            self.passed[0].insert(before);
            self.passed[1].insert(after);
        } else {
            self.failures.push([before, after]);
        }
    }

    /// For each side, the neighbours that must be barred there to explain all the failures. It bars no more than
    /// that, so that steps go both ways where they can. `None` if two that each pass with others fail together.
    pub fn barred(self) -> Option<[BTreeSet<Neighbour>; 2]> {
        let mut barred_before = BTreeSet::new();
        let mut barred_after = BTreeSet::new();
        let mut unexplained = Vec::new();
        for [before, after] in self.failures {
            match (self.passed[0].contains(&before), self.passed[1].contains(&after)) {
                (true, true) => return None,
                (false, true) => barred_before.extend([before]),
                (true, false) => barred_after.extend([after]),
                (false, false) => unexplained.push([before, after]),
            }
        }
        for [before, after] in unexplained {
            if !barred_before.contains(&before) {
                barred_after.insert(after);
            }
        }
        Some([barred_before, barred_after])
    }
}
