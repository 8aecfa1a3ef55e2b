//! Chooses the rows as disjoint sets, keeping the list of sets that cross every row so far once.
//!
//! Two more symmetries are used where the sums allow: exchanging rows with columns, and mirroring the
//! pool. They permute up to four sets: the row and the column of the greatest number, and the mirror
//! images of those of the least. Only choices in which the first is greatest are counted.

use super::columns::{Columns, Crossing, Found, MOST_CROSSING, Mirror, Task};
use super::diagonals::{Diagonals, orders};
use super::given::Given;
use super::list::List;
use super::{Set, top};
use crate::problem::bits::ones;
use crate::run::cpu::Cpu;
use crate::run::units::Subtotal;
use crate::run::work::Cost;
use crate::shapes::lines::Layout;
use crate::{Control, Method, Stats, Techniques};
use loshu_model::{Int, Rational};

const PROBES: usize = 16;

/// The count of one layout, prepared.
pub struct Rows {
    layout: Layout,
    start: State,
    crossing: Crossing,
    /// The symmetries that are used.
    pub transposes: bool,
    pub mirrors: bool,
    cpu: Cpu,
    pub cost: Cost,
}

/// What is left after some rows.
#[derive(Clone, Default)]
struct State {
    /// The sets that may yet be rows, and those that may be columns or diagonals.
    rows: List,
    crossing: List,
    /// How many rows of each kind are still to come.
    quotas: Vec<usize>,
    /// The numbers that are in no row yet, and not above the last row's greatest.
    left: Set,
}

/// An option for the next row.
#[derive(Clone, Copy)]
pub struct Row {
    pub set: Set,
    kind: usize,
}

pub struct Search<'a> {
    rows: &'a Rows,
    /// After 0, 1, 2, … of the `chosen` rows.
    states: Vec<State>,
    chosen: Vec<Set>,
    columns: Columns<'a>,
    found: Found,
}

impl Rows {
    /// `None` if the lines can be too many sets.
    pub fn new(layout: Layout, techniques: &Techniques) -> Option<Self> {
        let height = layout.rows.len();
        let width = layout.columns.len();
        let row_sums = different(&layout.rows);
        let crossing_sums = different(&[&layout.columns[..], &layout.diagonals].concat());
        let start = State {
            rows: List::of_sums(&layout.numbers, width, &row_sums)?,
            crossing: List::of_sums(&layout.numbers, height, &crossing_sums)?,
            quotas: quotas(&layout.rows, &row_sums),
            left: Set::MAX >> (64 - layout.numbers.len()),
        };
        // In a set that crosses every row, the sum and the other rows' members decide the last member.
        let most_crossing = (width as f64).powi(height as i32 - 1) * crossing_sums.len() as f64;
        if most_crossing.min(start.crossing.sets().len() as f64) > MOST_CROSSING as f64 {
            return None;
        }

        let transposes = techniques.symmetry && layout.rows == layout.columns;
        let mirrors = techniques.symmetry && can_mirror(&layout);
        let kinds =
            layout.diagonals.iter().map(|sum| crossing_sums.partition_point(|other| other < sum)).collect();
        let given = layout.gap.map(|gap| Given::new(&layout, &gap, mirrors));
        let crossing = Crossing {
            quotas: quotas(&layout.columns, &crossing_sums),
            diagonals: Diagonals::new(&layout, kinds, given),
        };
        let rows =
            Self { layout, start, crossing, transposes, mirrors, cpu: Cpu::new(techniques), cost: 0.0 };
        let cost = Search::new(&rows).estimate();
        Some(Self { cost, ..rows })
    }

    pub fn has_given(&self) -> bool {
        self.layout.gap.is_some()
    }

    /// How many choices of sets the one that is counted stands for.
    fn images(&self) -> u8 {
        match (self.transposes, self.mirrors) {
            (true, true) => 4,
            (true, false) | (false, true) => 2,
            (false, false) => 1,
        }
    }

    pub fn symmetries(&self) -> Int {
        orders(&Layout { diagonals: Vec::new(), ..self.layout.clone() }) * self.images()
    }

    #[inline(always)]
    fn mirrored(&self, set: Set) -> Set {
        set.reverse_bits() >> (64 - self.layout.numbers.len())
    }

    /// Whether no symmetry would put `set`, as a row or a column, before the first row.
    #[inline(always)]
    fn may_follow(&self, first: Set, set: Set) -> bool {
        let has_least_number = set & 1 == 1;
        set <= first && (!self.mirrors || !has_least_number || self.mirrored(set) <= first)
    }
}

impl<'a> Search<'a> {
    pub fn new(rows: &'a Rows) -> Self {
        let mut states = vec![State::default(); rows.layout.rows.len() + 1];
        states[0] = rows.start.clone();
        Self {
            rows,
            states,
            chosen: Vec::new(),
            columns: Columns::new(&rows.crossing, rows.cpu),
            found: Found::default(),
        }
    }

    /// The next row's `at`th option, if it is one. Rows descend, and few enough numbers may be skipped.
    #[inline(always)]
    fn option(&self, at: usize) -> Option<Row> {
        let state = &self.states[self.chosen.len()];
        let layout = &self.rows.layout;
        let set = state.rows.sets()[at];
        let kind = state.rows.kind(at);
        let needed = (layout.rows.len() - self.chosen.len()) * layout.columns.len();
        let up_to_its_greatest = top(set) | (top(set) - 1);
        let enough_left = (state.left & up_to_its_greatest).count_ones() as usize >= needed;
        let in_order = self.rows.may_follow(*self.chosen.first().unwrap_or(&set), set);
        if enough_left && in_order && state.quotas[kind] > 0 { Some(Row { set, kind }) } else { None }
    }

    pub fn options(&self) -> Vec<Row> {
        (0..self.states[self.chosen.len()].rows.sets().len()).filter_map(|at| self.option(at)).collect()
    }

    /// Chooses the next row.
    fn push(&mut self, Row { set: row, kind }: Row) {
        let [before, after, ..] = &mut self.states[self.chosen.len()..] else {
            unreachable!("there is a state after each row")
        };
        after.left = before.left & !row & (top(row) - 1);
        after.quotas.clone_from(&before.quotas);
        after.quotas[kind] -= 1;
        self.rows.cpu.run(
            #[inline(always)]
            |cpu| {
                let taken = !after.left;
                after.rows.clear();
                after.rows.add_passing(&before.rows, move |set| set & taken == 0, cpu);
                after.crossing.clear();
                if self.chosen.is_empty() {
                    // The options for one column then lie side by side, in few words.
                    for number in ones(row) {
                        let crosses_there = move |set| set & row == 1 << number;
                        after.crossing.add_passing(&before.crossing, crosses_there, cpu);
                    }
                } else {
                    let crosses = move |set: Set| (set & row).is_power_of_two();
                    after.crossing.add_passing(&before.crossing, crosses, cpu);
                }
            },
        );
        self.chosen.push(row);
    }

    /// Makes `sets` the rows so far. Says whether they can be.
    pub fn follow(&mut self, sets: &[Set]) -> bool {
        let common = self.chosen.iter().zip(sets).take_while(|(chosen, set)| chosen == set).count();
        self.chosen.truncate(common);
        for set in &sets[common..] {
            let at = self.states[self.chosen.len()].rows.sets().iter().position(|other| other == set);
            let Some(row) = at.and_then(|at| self.option(at)) else { return false };
            self.push(row);
        }
        true
    }

    /// What was found since this was last asked.
    pub fn take_subtotal(&mut self, stats: &mut Stats) -> Subtotal {
        let Found { all, tied, nodes, stopped, .. } = std::mem::take(&mut self.found);
        stats.record(Method::Lines, nodes);
        // A tied choice counts half, since its image is counted too.
        let halves = (Int::from(all) * 2 - tied) * self.rows.images() * orders(&self.rows.layout);
        let diagonals = &self.rows.crossing.diagonals;
        let orbit = diagonals.given.as_ref().map_or(1, |given| given.cells_in_orbit as u64);
        Subtotal {
            count: Rational::from_parts(halves, (2 * diagonals.images_of_given() * orbit).into()),
            stopped,
        }
    }

    /// Counts all the ways to go on from the rows so far.
    pub fn complete(&mut self, control: Control) {
        let depth = self.chosen.len();
        if depth == self.rows.layout.rows.len() {
            self.count_columns(control);
            return;
        }
        for at in 0..self.states[depth].rows.sets().len() {
            if let Some(row) = self.option(at)
                && !self.found.stopped
            {
                self.push(row);
                self.found.spend(self.states[depth].crossing.sets().len() / 8, control);
                self.complete(control);
                self.chosen.pop();
            }
        }
    }

    /// All the rows are chosen.
    #[inline]
    fn count_columns(&mut self, control: Control) {
        let Rows { layout, transposes, mirrors, .. } = self.rows;
        let used = self.chosen.iter().fold(0, |used, row| used | row);
        let lacks_the_given = layout.gap.is_some_and(|gap| used >> gap.number & 1 == 0);
        if lacks_the_given {
            return;
        }
        let mirror = if *mirrors {
            Some(Mirror { numbers: layout.numbers.len(), of_first_row: self.rows.mirrored(self.chosen[0]) })
        } else {
            None
        };
        let list = &self.states[self.chosen.len()].crossing;
        let task = Task { rows: &self.chosen, list, transposes: *transposes, mirror, control };
        self.columns.count(&task, &mut self.found);
    }

    /// The cost of the whole search, by random dives.
    fn estimate(&mut self) -> Cost {
        let rng = &mut fastrand::Rng::with_seed(0);
        let mut total = 0.0;
        for _ in 0..PROBES {
            self.chosen.clear();
            let mut nodes = 1.0;
            while self.chosen.len() < self.rows.layout.rows.len() {
                let options = self.options();
                let state = &self.states[self.chosen.len()];
                let filtered_sets = state.rows.sets().len() + state.crossing.sets().len();
                nodes *= options.len() as f64;
                total += nodes * (30.0 + 0.5 * filtered_sets as f64);
                let Some(&row) = rng.choice(&options) else { break };
                self.push(row);
            }
            if nodes > 0.0 {
                let columns =
                    self.rows.crossing.probe(self.chosen[0], &self.states[self.chosen.len()].crossing, rng);
                total += nodes * columns * if self.rows.transposes { 0.6 } else { 1.0 };
            }
        }
        total / PROBES as f64
    }
}

/// Whether mirroring the pool takes solutions to solutions.
fn can_mirror(layout: &Layout) -> bool {
    let Layout { numbers, rows, columns, gap, .. } = layout;
    let diagonals = different(&layout.diagonals);
    let mirror = numbers[0] + numbers[numbers.len() - 1];
    let is_own_image = |sums: &[i64], length: usize| {
        sums.iter().zip(sums.iter().rev()).all(|(a, b)| a + b == length as i64 * mirror)
    };
    // Mirroring exchanges two diagonals of different sums, and with them the given's orbit.
    let keeps_orbit = gap.is_none() || diagonals.len() < 2;
    numbers.len() == rows.len() * columns.len()
        && is_own_image(numbers, 1)
        && is_own_image(rows, columns.len())
        && is_own_image(columns, rows.len())
        && is_own_image(&diagonals, rows.len())
        && keeps_orbit
}

/// How many of the lines have each of the sums.
fn quotas(lines: &[i64], sums: &[i64]) -> Vec<usize> {
    sums.iter().map(|sum| lines.iter().filter(|&line| line == sum).count()).collect()
}

/// The different sums, ascending.
fn different(sums: &[i64]) -> Vec<i64> {
    let mut sums = sums.to_vec();
    sums.sort_unstable();
    sums.dedup();
    sums
}
