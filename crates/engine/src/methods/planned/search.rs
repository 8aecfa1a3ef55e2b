//! Runs a plan depth first, for counts and for lists.

use crate::methods::machine::{BATCH, Frontier, Lane, Machine, Program, Rows, with_lane};
use crate::problem::{Problem, Var};
use crate::run::cost::planned::STEP;
use crate::run::cpu::Cpu;
use crate::run::work::{Cost, LazyWalk, Progress, Walk};
use std::sync::Arc;

/// Threads share out the rows of the first level that has this many for each.
const ROWS_A_THREAD: usize = 256;
const MOST_FRONTIER_ENTRIES: usize = 1 << 20;

/// A search below some rows of one level.
pub struct Cursor<L> {
    pub machine: Machine<L>,
    /// For each level.
    node_costs: Vec<Cost>,
    top: usize,
    /// The rows of level `top`, and how many of them have been taken.
    rows: Rows<L>,
    taken: usize,
    /// The level that was stepped last.
    level: usize,
}

impl<L: Lane> Cursor<L> {
    pub fn new(program: &Arc<Program>, cpu: Cpu) -> Self {
        let node_costs = (0..program.depth()).map(|level| program.node_cost(level)).collect();
        let machine = Machine::new(program, cpu);
        Self { rows: machine.root(), machine, node_costs, top: 0, taken: 0, level: 0 }
    }

    /// Leaves what is left of the last search, and starts below `rows`.
    pub fn start(&mut self, top: usize, rows: Rows<L>) {
        for level in 0..=self.machine.depth() {
            self.machine.clear(level);
        }
        self.top = top;
        self.rows = rows;
        self.taken = 0;
        self.level = top;
    }

    /// `harvest` reads the machine's last level whenever that has rows, and says whether to go on.
    pub fn advance(&mut self, mut budget: Cost, mut harvest: impl FnMut(&Machine<L>) -> bool) -> Progress {
        let machine = &mut self.machine;
        let depth = machine.depth();
        while budget > 0.0 {
            // Taking more rows before the last are drained keeps the batches full.
            if machine.next_level(self.level).is_none_or(|level| machine.height(level) < BATCH) {
                for row in self.rows.iter().skip(self.taken).take(BATCH - machine.height(self.top)) {
                    machine.push(self.top, row);
                    self.taken += 1;
                }
            }
            if let Some(level) = machine.next_level(self.level) {
                budget -= STEP + self.node_costs[level] * machine.height(level).min(BATCH) as f64;
                machine.step(level);
                self.level = level;
            } else if machine.height(depth) == 0 {
                return Progress::Finished;
            }
            if machine.height(depth) > 0 {
                let wants_more = harvest(machine);
                machine.clear(depth);
                if !wants_more {
                    break;
                }
            }
        }
        Progress::Paused
    }
}

/// Walks that between them visit every solution once.
pub fn walks(program: &Arc<Program>, problem: &Problem, cpu: Cpu, parts: usize) -> Vec<LazyWalk> {
    with_lane!(program.width, L => walks_in_lanes::<L>(program, problem, cpu, parts))
}

fn walks_in_lanes<L: Lane>(
    program: &Arc<Program>,
    problem: &Problem,
    cpu: Cpu,
    parts: usize,
) -> Vec<LazyWalk> {
    let walk = |start: Option<Frontier<L>>| -> LazyWalk {
        let program = Arc::clone(program);
        let open = problem.open_vars().collect();
        let values = problem.least_values();
        Box::new(move || {
            let mut cursor = Cursor::new(&program, cpu);
            if let Some(Frontier { level, rows }) = start {
                cursor.start(level, rows);
            }
            Box::new(List { cursor, open, values })
        })
    };
    if parts == 1 {
        return vec![walk(None)];
    }

    // The rows are dealt out in turn.
    let Frontier { level, rows } =
        Machine::<L>::new(program, cpu).frontier(ROWS_A_THREAD * parts, MOST_FRONTIER_ENTRIES);
    let share = |part: usize| {
        let entries = rows.iter().skip(part).step_by(parts).flatten().copied().collect();
        Frontier { level, rows: Rows { columns: rows.columns, entries } }
    };
    (0..parts).map(|part| walk(Some(share(part)))).collect()
}

struct List<L> {
    cursor: Cursor<L>,
    /// The variables that the program's outputs are the values of.
    open: Vec<Var>,
    values: Vec<i64>,
}

impl<L: Lane> Walk for List<L> {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        self.cursor.advance(budget, |machine| {
            let depth = machine.depth();
            // The rows are cleared after this, so each is shown even once no more are wanted.
            let mut wants_more = true;
            for row in 0..machine.height(depth) {
                for (column, &var) in self.open.iter().enumerate() {
                    self.values[var] = machine.column(depth, column + 1)[row].signed();
                }
                wants_more &= found(&self.values);
            }
            wants_more
        })
    }

    fn nodes(&self) -> u64 {
        self.cursor.machine.nodes
    }
}
