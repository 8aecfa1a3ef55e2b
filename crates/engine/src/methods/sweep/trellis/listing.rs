//! The solutions that a trellis stands for: as they come, in order, or as the values of each cell.
//!
//! Where the sweep takes the cells in order, its trails are sorted already. Otherwise the trellis is split on its
//! first open cell, lower values first, until a piece is small enough to sort.

use super::explorer::Explorer;
use super::trails::Trails;
use super::{AN_EDGE, Layer, Trellis};
use crate::methods::sweep::legend::Legend;
use crate::presolve::Lookout;
use crate::problem::{Problem, ValueSet, Var};
use crate::run::{Control, Feature, Stats, Stopped};
use loshu_model::{Int, Interval};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Trails are handed out in batches of about so many numbers.
const ENTRIES_A_BATCH: usize = 1 << 14;

/// A trellis without dead ends, and what its trails mean.
#[derive(Clone)]
pub struct Chart {
    trellis: Arc<Trellis>,
    legend: Arc<Legend>,
    /// How many solutions the end is worth.
    copies: usize,
    least_values: Arc<[i64]>,
    /// How it was made.
    pub stats: Stats,
}

/// Hands out the first so many `cells` of each solution.
pub struct Listing {
    chart: Chart,
    cells: usize,
    order: Order,
}

enum Order {
    OfTrails(Trails),
    /// The solutions that are still to be skipped, and the pieces that are left, the least last.
    OfPieces {
        skip: Int,
        pending: Vec<Piece>,
    },
}

/// The trails of `within` on which each of the first cells is in its range.
struct Piece {
    within: Arc<Trellis>,
    /// Of the cells before the last that it narrows, which have one value each. Pieces share them.
    fixed: Arc<[i64]>,
    last: Interval<i64>,
}

impl Chart {
    /// From an explorer that has finished.
    pub(super) fn new(explorer: &Explorer, problem: &Problem, control: Control) -> Result<Self, Stopped> {
        let trellis = explorer.trellis.only(|_, _| true, &mut Lookout::new(control.stop))?;
        Ok(Self::of(trellis, explorer, problem.least_values().into()))
    }

    pub(super) fn of(trellis: Trellis, explorer: &Explorer, least_values: Arc<[i64]>) -> Self {
        let sweep = &explorer.sweep;
        let mut stats = Stats::default();
        sweep.record(explorer.trellis.edges() as u64, &mut stats);
        stats.features.insert(Feature::Trellis);
        let copies = usize::try_from(&sweep.recurrence.worth[0]).expect("a legend can number the copies");
        Self { trellis: Arc::new(trellis), legend: Arc::clone(&sweep.legend), copies, least_values, stats }
    }

    /// The values that each variable takes, if it is searched. The legend is stepwise.
    pub fn values(&self) -> Vec<ValueSet> {
        self.values_in(&self.trellis)
    }

    /// How many solutions give an open cell each of its values, ascending: the ways to each of its edges, times
    /// those on from there. The legend is stepwise.
    pub fn frequencies(&self, cell: Var, control: Control) -> Result<BTreeMap<i64, Int>, Stopped> {
        let mut frequencies = BTreeMap::<i64, Int>::new();
        let layers = &self.trellis.layers;
        if self.trellis.is_empty() {
            return Ok(frequencies);
        }
        let lookout = &mut Lookout::new(control.stop);
        let completions = |step: usize, node: usize, later: &[Int]| layers[step].completions(node, later);
        let completions = self.trellis.backwards(Int::from(self.copies), lookout, completions)?;

        let mut ways = vec![Int::ONE];
        for (step, (layer, later)) in layers.iter().zip(&completions[1..]).enumerate() {
            lookout.spend(AN_EDGE * layer.edges.len())?;
            let mut next = vec![Int::ZERO; later.len()];
            for (node, ways) in ways.iter().enumerate() {
                for edge in layer.edges_of(node) {
                    let through = ways * edge.times;
                    if let Some((own, value)) = self.legend.settles(step, edge.label.into())
                        && own == cell
                    {
                        *frequencies.entry(value).or_default() += &through * &later[edge.target as usize];
                    }
                    next[edge.target as usize] += through;
                }
            }
            ways = next;
        }
        Ok(frequencies)
    }

    fn values_in(&self, trellis: &Trellis) -> Vec<ValueSet> {
        if trellis.is_empty() {
            return vec![ValueSet::default(); self.least_values.len()];
        }
        let mut values = vec![Vec::new(); self.least_values.len()];
        for (step, layer) in trellis.layers.iter().enumerate() {
            let mut is_used = vec![false; self.legend.labels(step)];
            for edge in &layer.edges {
                is_used[usize::from(edge.label)] = true;
            }
            let used = (0..is_used.len()).filter(|&label| is_used[label]);
            for (cell, value) in used.filter_map(|label| self.legend.settles(step, label)) {
                values[cell].push(value);
            }
        }
        let as_set = |(values, &least): (Vec<i64>, &i64)| match values.is_empty() {
            true => ValueSet::only(least),
            false => values.into_iter().collect(),
        };
        values.into_iter().zip(self.least_values.iter()).map(as_set).collect()
    }

    /// In no stated order.
    pub fn into_listing(self, cells: usize) -> Listing {
        let trails = Trails::new(Arc::clone(&self.trellis), self.copies);
        Listing { chart: self, cells, order: Order::OfTrails(trails) }
    }

    /// In order, without the first `skip`. The legend is stepwise.
    pub fn sorted_listing(&self, cells: usize, skip: Int, control: Control) -> Result<Listing, Stopped> {
        let mut chart = self.clone();
        let trellis = Arc::clone(&self.trellis);
        let order = if self.legend.is_in_cell_order() {
            Order::OfTrails(Trails::after(trellis, &skip, &mut Lookout::new(control.stop))?)
        } else {
            chart.stats.features.insert(Feature::TrellisInPieces);
            let everything = Interval { low: i64::MIN, high: i64::MAX };
            Order::OfPieces {
                skip,
                pending: vec![Piece { within: trellis, fixed: [].into(), last: everything }],
            }
        };
        Ok(Listing { chart, cells, order })
    }

    /// Appends the first `cells` of each trail's solution, until `found` is so long.
    fn read(&self, trails: &mut Trails, cells: usize, most_entries: usize, found: &mut Vec<i64>) {
        let mut values = self.least_values.to_vec();
        while found.len() < most_entries
            && let Some(trail) = trails.current()
        {
            self.legend.fill(trail, &mut values);
            found.extend_from_slice(&values[..cells]);
            trails.move_on();
        }
    }
}

impl Piece {
    fn allows(&self, cell: Var, value: i64) -> bool {
        match self.fixed.get(cell) {
            Some(&fixed) => value == fixed,
            None => cell > self.fixed.len() || (self.last.low..=self.last.high).contains(&value),
        }
    }
}

impl Listing {
    pub fn stats(&self) -> Stats {
        self.chart.stats.clone()
    }

    /// Puts some more solutions in `found`, which stays empty only at the end. No piece that is sorted has over
    /// `most_entries` numbers.
    pub fn more(
        &mut self,
        found: &mut Vec<i64>,
        most_entries: usize,
        control: Control,
    ) -> Result<(), Stopped> {
        let Self { chart, cells, order } = self;
        let (skip, pending) = match order {
            Order::OfTrails(trails) => {
                chart.read(trails, *cells, ENTRIES_A_BATCH, found);
                return Ok(());
            }
            Order::OfPieces { skip, pending } => (skip, pending),
        };

        let lookout = &mut Lookout::new(control.stop);
        while found.is_empty()
            && let Some(piece) = pending.last()
        {
            let allows = |step: usize, label: u16| {
                chart.legend.settles(step, label.into()).is_none_or(|(cell, value)| piece.allows(cell, value))
            };
            let trellis = piece.within.only(allows, lookout)?;
            let size = trellis.at_start(1.0, lookout, |layer, node, later: &[f64]| {
                layer.edges_of(node).iter().map(|edge| later[edge.target as usize]).sum()
            })?;
            // Only a piece that may be skipped whole needs its exact count.
            if size <= 2.0 * skip.to_f64().value() {
                let count = trellis.at_start(Int::ONE, lookout, Layer::completions)?;
                if count <= *skip {
                    *skip -= count;
                    pending.pop();
                    continue;
                }
            }
            lookout.spend(AN_EDGE * trellis.edges())?;

            let within = Arc::clone(&piece.within);
            pending.pop();
            if size > 1.0 && size * *cells as f64 > most_entries as f64 {
                pending.extend(chart.halves(trellis, within));
                continue;
            }
            let mut codes = Vec::new();
            chart.read(&mut Trails::new(Arc::new(trellis), 1), *cells, usize::MAX, &mut codes);
            let mut rows: Vec<&[i64]> = codes.chunks(*cells).collect();
            rows.sort_unstable();
            let skipped = usize::try_from(std::mem::take(skip)).expect("it is below the piece's count");
            found.extend(rows[skipped..].iter().copied().flatten());
        }
        Ok(())
    }
}

impl Chart {
    /// Splits a `trellis` of several trails on its first open cell, the greater values first. Pieces keep it
    /// only if it is much smaller than what it was cut from, so that all that they keep is less than twice the whole.
    fn halves(&self, trellis: Trellis, within: Arc<Trellis>) -> [Piece; 2] {
        let values = self.values_in(&trellis);
        let fixed: Arc<[i64]> = values.iter().map_while(ValueSet::single).collect();
        let open = &values[fixed.len()];
        let middle = open.nth(open.size() / 2);
        let within = if 2 * trellis.edges() <= within.edges() { Arc::new(trellis) } else { within };
        let ranges =
            [Interval { low: middle, high: open.max() }, Interval { low: open.min(), high: middle - 1 }];
        ranges.map(|last| Piece { within: Arc::clone(&within), fixed: Arc::clone(&fixed), last })
    }
}
