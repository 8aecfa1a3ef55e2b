//! The stacks of rows, and the step from one to the next. Nothing in here allocates after the start.

use super::compress::Move;
use super::kernels::{self, CHUNK, Lanes, Numbers};
use super::lane::Lane;
use super::program::{Check, Kind, Op, Place, Program};
use crate::run::cpu::Cpu;
use std::cell::Cell;
use std::sync::Arc;

/// Rows in a full step: enough to hide the cost of interpreting, few enough for the first cache.
pub const BATCH: usize = 128;
/// A stack may be just short of a batch when another is pushed.
const STACK: usize = 2 * BATCH + CHUNK;

/// Rows kept outside a machine, end to end.
#[derive(Clone, Debug, Default)]
pub struct Rows<L> {
    pub columns: usize,
    pub entries: Vec<L>,
}

impl<L: Lane> Rows<L> {
    pub fn len(&self) -> usize {
        self.entries.len() / self.columns
    }

    pub fn iter(&self) -> std::slice::ChunksExact<'_, L> {
        self.entries.chunks_exact(self.columns)
    }

    pub fn row(&self, at: usize) -> &[L] {
        &self.entries[at * self.columns..][..self.columns]
    }

    /// How many candidates the rows have in all.
    pub fn candidates(&self) -> u64 {
        self.iter().map(|row| u64::from(row[0].ones())).sum()
    }
}

/// All the rows of one level, or a share of them.
pub struct Frontier<L> {
    pub level: usize,
    pub rows: Rows<L>,
}

/// A column's start in the arena; for a column of rows, before the first row taken is added.
#[derive(Clone, Copy)]
struct Address {
    start: usize,
    /// All ones for a column of rows, else zero.
    of_rows: usize,
}

impl Address {
    /// Where the step's part of the column starts, when it takes the rows from `first` on.
    #[inline(always)]
    fn at(self, first: usize) -> usize {
        self.start.wrapping_add(first & self.of_rows)
    }

    #[inline(always)]
    fn lanes<L>(self, arena: Lanes<'_, L>, first: usize, rows: usize) -> Lanes<'_, L> {
        &arena[self.at(first)..][..rows]
    }
}

/// Where a program's columns lie in the arena: the shared ones, the scratch ones, and each level's stack.
struct ArenaMap {
    shared: usize,
    scratch: usize,
    stacks: Vec<usize>,
}

impl ArenaMap {
    /// With room to start anywhere within the first chunk.
    fn size(program: &Program) -> usize {
        let stacked: usize = program.stages.iter().map(|stage| stage.columns.len()).sum();
        CHUNK + (program.shared + program.scratch) * BATCH + stacked * STACK
    }

    fn new(program: &Program, start: usize) -> Self {
        let scratch = start + program.shared * BATCH;
        let mut stacks = Vec::new();
        let mut next = scratch + program.scratch * BATCH;
        for stage in &program.stages {
            stacks.push(next);
            next += stage.columns.len() * STACK;
        }
        Self { shared: start, scratch, stacks }
    }

    /// As the stage of this number sees it.
    fn address(&self, place: Place, stage: usize) -> Address {
        match place {
            Place::Shared(slot) => Address { start: self.shared + slot * BATCH, of_rows: 0 },
            Place::Scratch(slot) => Address { start: self.scratch + slot * BATCH, of_rows: 0 },
            Place::Row(column) => Address { start: self.stacks[stage - 1] + column * STACK, of_rows: !0 },
        }
    }
}

/// An operation of the program, with addresses for its places.
struct Instruction<L> {
    kind: Kind,
    numbers: Numbers<L>,
    output: Address,
    /// The first stands in for any that the operation lacks.
    inputs: [Address; 3],
    check_inputs: Vec<Address>,
}

impl<L: Lane> Instruction<L> {
    fn new(op: &Op, address: impl Fn(&Place) -> Address) -> Self {
        let check_inputs = if matches!(op.kind, Kind::IfPasses(_)) { &op.inputs[1..] } else { &[] };
        Self {
            kind: op.kind,
            numbers: Numbers::new(op.immediates),
            output: address(&op.output),
            inputs: [0, 1, 2].map(|input| address(op.inputs.get(input).unwrap_or(&op.inputs[0]))),
            check_inputs: check_inputs.iter().map(address).collect(),
        }
    }
}

struct Stage<L> {
    instructions: Vec<Instruction<L>>,
    /// Where the next level's columns come from.
    next: Vec<Address>,
}

/// To a power of two, so that a mask keeps any index within it.
fn padded_table<L: Lane>(table: &[i128]) -> Vec<L> {
    let mut padded: Vec<L> = table.iter().map(|&entry| L::truncate(entry)).collect();
    padded.resize(table.len().next_power_of_two(), L::ZERO);
    padded
}

pub struct Machine<L> {
    program: Arc<Program>,
    cpu: Cpu,
    stages: Vec<Stage<L>>,
    tables: Vec<Vec<L>>,
    /// Every column.
    arena: Vec<L>,
    /// Where each level's first column starts, and how many rows it holds.
    stacks: Vec<usize>,
    heights: Vec<usize>,
    root: Rows<L>,
    /// Scratch: a value for each variable that a check reads, and where the next level's columns start.
    check_values: Vec<i64>,
    sources: Vec<usize>,
    pub nodes: u64,
}

impl<L: Lane> Machine<L> {
    pub fn new(program: &Arc<Program>, cpu: Cpu) -> Self {
        let mut arena = vec![L::ZERO; ArenaMap::size(program)];
        // Columns start on a line of the cache.
        let map = ArenaMap::new(program, arena.as_ptr().align_offset(64).min(CHUNK));
        for (column, &constant) in arena[map.shared..].chunks_mut(BATCH).zip(&program.constants) {
            column.fill(L::truncate(constant));
        }
        let mut stages = Vec::new();
        for (number, stage) in program.stages.iter().enumerate() {
            let address = |&place: &Place| map.address(place, number);
            let instructions = stage.ops.iter().map(|op| Instruction::new(op, address)).collect();
            stages.push(Stage { instructions, next: stage.next.iter().map(address).collect() });
        }

        let checked_vars = program.checks.iter().flat_map(|check| match check {
            Check::Holds(_, vars) => &vars[..],
            _ => &[],
        });
        let most_columns = program.stages.iter().map(|stage| stage.next.len()).max().unwrap_or(0);
        let mut machine = Self {
            program: Arc::clone(program),
            cpu,
            stages,
            tables: program.tables.iter().map(|table| padded_table(table)).collect(),
            arena,
            heights: vec![0; map.stacks.len()],
            stacks: map.stacks,
            root: Rows::default(),
            check_values: vec![0; checked_vars.max().map_or(0, |last| last + 1)],
            sources: Vec::with_capacity(most_columns),
            nodes: 0,
        };
        machine.root = machine.run_first_stage();
        machine
    }

    /// Fills the shared columns, and gives the root.
    fn run_first_stage(&mut self) -> Rows<L> {
        self.run_stage(0, 0, BATCH);
        // That has made a whole batch of copies of it.
        self.heights[0] = self.heights[0].min(1);
        let mut root = Rows { columns: self.columns(0), entries: Vec::new() };
        self.pop_into(0, &mut root);
        root
    }

    /// The rows of level 0: one, or none if there is plainly no solution.
    pub fn root(&self) -> Rows<L> {
        self.root.clone()
    }

    pub fn depth(&self) -> usize {
        self.heights.len() - 1
    }

    pub fn columns(&self, level: usize) -> usize {
        self.stages[level].next.len()
    }

    pub fn height(&self, level: usize) -> usize {
        self.heights[level]
    }

    pub fn column(&self, level: usize, column: usize) -> &[L] {
        &self.arena[self.stacks[level] + column * STACK..][..self.heights[level]]
    }

    /// Adds `rows` rows to a level that is short of a batch. `top_of_column` then sets their entries.
    pub fn grow(&mut self, level: usize, rows: usize) {
        self.heights[level] += rows;
        assert!(self.heights[level] <= 2 * BATCH);
    }

    pub fn top_of_column(&mut self, level: usize, column: usize, rows: usize) -> &mut [L] {
        &mut self.arena[self.stacks[level] + column * STACK + self.heights[level] - rows..][..rows]
    }

    pub fn push(&mut self, level: usize, row: &[L]) {
        self.grow(level, 1);
        let top = self.stacks[level] + self.heights[level] - 1;
        for (entry, &value) in self.arena[top..].iter_mut().step_by(STACK).zip(row) {
            *entry = value;
        }
    }

    /// Pushes the row with other candidates than its own.
    #[inline]
    pub fn push_with_candidates(&mut self, level: usize, row: &[L], candidates: L) {
        self.push(level, row);
        self.top_of_column(level, 0, 1)[0] = candidates;
    }

    pub fn clear(&mut self, level: usize) {
        self.heights[level] = 0;
    }

    /// Moves all the rows of a level to the end of `rows`.
    pub fn pop_into(&mut self, level: usize, rows: &mut Rows<L>) {
        let start = rows.entries.len();
        rows.entries.resize(start + self.heights[level] * rows.columns, L::ZERO);
        for column in 0..rows.columns {
            let entries = rows.entries[start..].iter_mut().skip(column).step_by(rows.columns);
            for (entry, &value) in entries.zip(self.column(level, column)) {
                *entry = value;
            }
        }
        self.clear(level);
    }

    /// Tries every candidate of the rows at `level`, and adds what they lead to to `children`.
    pub fn expand_into(&mut self, level: usize, children: &mut Rows<L>) {
        while self.heights[level] > 0 {
            self.step(level);
            self.pop_into(level + 1, children);
        }
    }

    /// The rows of the next level that `rows` of `level` lead to.
    pub fn expanded(&mut self, level: usize, rows: &Rows<L>) -> Rows<L> {
        let mut children = Rows { columns: self.columns(level + 1), entries: Vec::new() };
        for batch in rows.entries.chunks(BATCH * rows.columns) {
            for row in batch.chunks(rows.columns) {
                self.push(level, row);
            }
            self.expand_into(level, &mut children);
        }
        children
    }

    /// The first level with `wanted` rows, and those rows; or an earlier one, if they would take over
    /// `most_entries` numbers.
    pub fn frontier(&mut self, wanted: usize, most_entries: usize) -> Frontier<L> {
        let mut level = 0;
        let mut rows = self.root();
        let mut entries = 0;
        while level < self.depth() && rows.len() < wanted {
            entries += rows.candidates() * self.columns(level + 1) as u64;
            if entries > most_entries as u64 {
                break;
            }
            rows = self.expanded(level, &rows);
            level += 1;
        }
        Frontier { level, rows }
    }

    /// The level that a depth-first search steps next: the deepest with a full batch, else the
    /// shallowest with any rows. `last` is the level that was stepped before.
    #[inline]
    pub fn next_level(&self, last: usize) -> Option<usize> {
        let heights = &self.heights[..self.depth()];
        let full = heights[..heights.len().min(last + 2)].iter().rposition(|&height| height >= BATCH);
        full.or_else(|| heights.iter().position(|&height| height > 0))
    }

    /// Tries one candidate of each of the top rows of `level`. The next level must be short of a batch.
    pub fn step(&mut self, level: usize) {
        let rows = self.heights[level].min(BATCH);
        self.nodes += rows as u64;
        self.run_stage(level + 1, self.heights[level] - rows, rows);
    }

    fn run_stage(&mut self, stage: usize, first: usize, rows: usize) {
        // No processor has vectors of such lanes.
        if L::BITS > 64 {
            self.run_stage_on(self.cpu, stage, first, rows);
            return;
        }
        self.cpu.run_widest(
            #[inline(always)]
            |cpu| self.run_stage_on(cpu, stage, first, rows),
        );
    }

    /// Runs a stage on so many `rows` of the level before it, from `first` on.
    #[inline(always)]
    fn run_stage_on(&mut self, cpu: Cpu, stage: usize, first: usize, rows: usize) {
        let arena = Cell::from_mut(&mut self.arena[..]).as_slice_of_cells();
        let padded = rows.min(BATCH).next_multiple_of(CHUNK);
        let lanes = |address: Address| address.lanes(arena, first, padded);
        let Stage { instructions, next } = &self.stages[stage];
        for instruction in instructions {
            let [a, b, c] = instruction.inputs;
            let output = lanes(instruction.output);
            let inputs = [lanes(a), lanes(b), lanes(c)];
            let Kind::IfPasses(check) = instruction.kind else {
                kernels::run(instruction.kind, instruction.numbers, output, inputs, &self.tables);
                continue;
            };
            for (row, passed) in inputs[0][..rows].iter().map(Cell::get).enumerate() {
                let values = instruction.check_inputs.iter().map(|&input| lanes(input)[row].get().signed());
                let passes = passed != L::ZERO
                    && kernels::passes(&self.program.checks[check], values, &mut self.check_values);
                output[row].set(passed.only_if(passes));
            }
        }

        // The rows that have candidates at the next level are pushed there.
        self.sources.clear();
        self.sources.extend(next.iter().map(|address| address.at(first)));
        let from = self.sources.iter().copied();
        let to = self.stacks[stage] + self.heights[stage];
        self.heights[stage] += Move { arena, rows, from, to, stride: STACK }.compress(cpu);

        // Each row that was taken loses the candidate that it tried, and stays if it has others.
        let Some(level) = stage.checked_sub(1) else { return };
        let to = self.stacks[level] + first;
        let candidates = &arena[to..][..padded];
        kernels::each(candidates, [candidates; 3], |mask, _, _| mask.without_lowest());
        let from =
            (0..self.stages[level].next.len()).map(|column| to.wrapping_add(column.wrapping_mul(STACK)));
        self.heights[level] = first + Move { arena, rows, from, to, stride: STACK }.compress(cpu);
    }
}
