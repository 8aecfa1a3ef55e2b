//! Every set of givens with one solution, for rules that allow few enough to go through.

use crate::inquiry::{Inquiry, Patience, Stop, Stopped};
use crate::setter::Setter;
use fastrand::Rng;
use loshu_model::{CellId, Int};

/// The most that the solutions times the sets of open cells may come to, and the most solutions.
const MOST_CANDIDATES: usize = 1 << 16;
const MOST_SOLUTIONS: usize = 2000;
const PATIENCE: Patience = 5000;

/// A bit for each of the setter's open cells.
type CellSet = usize;

#[derive(Clone, Copy)]
struct Entry {
    /// A place among the solutions.
    solution: usize,
    given: CellSet,
}

pub struct Census {
    solutions: Vec<Vec<Int>>,
    /// In random order.
    entries: Vec<Entry>,
}

impl Census {
    /// `None` if there are too many.
    pub fn take(
        setter: &Setter,
        rng: &mut Rng,
        inquiry: &mut Inquiry,
        stop: Stop,
    ) -> Result<Option<Self>, Stopped> {
        let open = &setter.open;
        let most = MOST_CANDIDATES.checked_shr(open.len() as u32).unwrap_or(0).min(MOST_SOLUTIONS);
        let Some(solutions) = inquiry.all_if_few(&setter.added, most, PATIENCE, stop)? else {
            return Ok(None);
        };
        let mut entries = Vec::new();
        for (at, solution) in solutions.iter().enumerate() {
            let agreement = |other: &Vec<Int>| -> CellSet {
                let agrees = |bit: &usize| other[open[*bit].index()] == solution[open[*bit].index()];
                (0..open.len()).filter(agrees).map(|bit| 1 << bit).sum()
            };
            let rivals: Vec<CellSet> =
                solutions.iter().filter(|&other| other != solution).map(agreement).collect();
            for given in 0..1 << open.len() {
                // Each other solution must differ in some given cell.
                if rivals.iter().all(|shared| given & !shared != 0) {
                    entries.push(Entry { solution: at, given });
                }
            }
        }
        loshu_teach::shuffle(&mut entries, rng);
        Ok(Some(Self { solutions, entries }))
    }

    pub fn size(&self) -> u64 {
        self.entries.len() as u64
    }

    /// A puzzle's given cells and its solution.
    pub fn puzzle(&self, number: u64, open: &[CellId]) -> (Vec<CellId>, &[Int]) {
        let Entry { solution, given } = self.entries[number as usize];
        let cells = (0..open.len()).filter(|bit| given >> bit & 1 == 1).map(|bit| open[bit]).collect();
        (cells, &self.solutions[solution])
    }
}
