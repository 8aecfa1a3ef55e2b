//! Takes all the states of a level through one step, on several threads.

use super::evaluator::{Weighing, reduce};
use super::table::{Source, Table, Trouble, hash};
use super::transfer::{Batch, Recurrence, Weight};
use crate::run::cost::{SLICE, sweep::*};
use crate::run::saved::{Level, Shape};
use crate::run::threads::{in_parallel, locked};
use crate::run::work::Cost;
use crate::{Control, Settings};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

/// A large level is spread over this many tables, so that threads seldom wait and each table grows cheaply.
const TABLES: usize = 64;
/// The words of entries that a thread takes at once, and of edges that it gathers before it adds them.
const PIECE_WORDS: usize = 1 << 15;
const PARCEL_WORDS: usize = 1 << 16;
/// The states that are expanded at once, at most.
const BATCH: usize = 128;

/// What one step may use, and what it is expected to give.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub bytes: usize,
    pub expected_states: usize,
}

/// What came of making a level.
pub struct Attempt {
    pub level: Result<Level, Trouble>,
    /// Those that were made, even if in vain.
    pub edges: usize,
    /// Of looking at the states, besides making those edges.
    pub looking: Cost,
    /// Its counts were replaced by their residues.
    pub was_reduced: bool,
}

#[derive(Clone, Copy)]
struct Successors<'a> {
    /// Appends the edges of some entries, and gives the cost of looking at them.
    append: &'a (dyn Fn(Batch, &mut Vec<u64>) -> Cost + Sync),
    edge_cost: Cost,
    weighing: Option<Weighing<'a>>,
}

struct Work<'a> {
    successors: Successors<'a>,
    from: &'a Level,
    shape: Shape,
    pieces: Vec<&'a [u64]>,
    next_piece: AtomicUsize,
    tables: Vec<Mutex<Table>>,
    bytes: AtomicUsize,
    most_bytes: usize,
    edges: AtomicUsize,
    looking: Mutex<Cost>,
    trouble: OnceLock<Trouble>,
}

/// Of making an edge and adding it to a table with so many bytes.
pub fn edge_cost(recurrence: &Recurrence, step: usize, stride: usize, bytes: f64) -> Cost {
    let merging = if bytes > CACHE_BYTES { MERGING_IN_MEMORY } else { MERGING_IN_CACHE };
    recurrence.steps[step].edge_cost + merging + MERGING_A_WORD * stride as f64
}

/// Makes the next level.
pub fn advance(
    recurrence: &Recurrence,
    from: &Level,
    allowance: Allowance,
    settings: &Settings,
    control: Control,
) -> Attempt {
    let append = |batch: Batch, edges: &mut Vec<u64>| {
        let refused = recurrence.edges(from.steps, batch, edges);
        let states = batch.entries.len() / batch.stride;
        recurrence.steps[from.steps].looking_cost(states as f64, refused as f64)
    };
    let successors = Successors {
        append: &append,
        edge_cost: edge_cost(recurrence, from.steps, from.shape.stride(), from.bytes() as f64),
        weighing: recurrence.evaluator.as_ref().map(|evaluator| evaluator.in_step(from.steps)),
    };
    let terms = recurrence.steps[from.steps].degree + 1;
    let mut attempt = follow(successors, from, terms, allowance, settings, control);
    if let Ok(level) = &mut attempt.level {
        level.steps += 1;
        attempt.was_reduced = settings.modulus.as_ref().is_some_and(|modulus| reduce(level, modulus));
    }
    attempt
}

/// The same level with each of its states once.
pub fn merge(
    from: &Level,
    allowance: Allowance,
    settings: &Settings,
    control: Control,
) -> Result<Level, Trouble> {
    let staying = |batch: Batch, edges: &mut Vec<u64>| {
        for (source, entry) in (batch.first..).zip(batch.entries.chunks_exact(batch.stride)) {
            edges.extend_from_slice(&entry[..from.shape.key]);
            edges.push(Weight::ONE.tag(source));
        }
        A_STATE * (batch.entries.len() / batch.stride) as f64
    };
    let staying = Successors { append: &staying, edge_cost: MERGING_IN_MEMORY, weighing: None };
    follow(staying, from, from.shape.terms, allowance, settings, control).level
}

/// Starts again with longer counts whenever one overflows.
fn follow(
    successors: Successors,
    from: &Level,
    terms: usize,
    allowance: Allowance,
    settings: &Settings,
    control: Control,
) -> Attempt {
    let mut shape = Shape { terms, ..from.shape };
    let mut edges = 0;
    loop {
        let attempt = follow_in(shape, successors, from, allowance, settings, control);
        edges += attempt.edges;
        match attempt.level {
            Err(Trouble::Overflow) => shape.words += 1,
            level => return Attempt { level, edges, ..attempt },
        }
    }
}

fn follow_in(
    shape: Shape,
    successors: Successors,
    from: &Level,
    allowance: Allowance,
    settings: &Settings,
    control: Control,
) -> Attempt {
    let is_large = from.bytes() / 16 >= settings.thresholds.fewest_shared_rows;
    let tables = if is_large { TABLES } else { 1 };
    let threads = if is_large { settings.threads.max(1) } else { 1 };
    let piece = (PIECE_WORDS / from.shape.stride()).max(1) * from.shape.stride();
    let work = Work {
        successors,
        from,
        shape,
        pieces: from.parts.iter().flat_map(|part| part.chunks(piece)).collect(),
        next_piece: AtomicUsize::new(0),
        tables: (0..tables).map(|_| Mutex::default()).collect(),
        bytes: AtomicUsize::new(0),
        most_bytes: allowance.bytes,
        edges: AtomicUsize::new(0),
        looking: Mutex::default(),
        trouble: OnceLock::new(),
    };

    let room = allowance.expected_states.min(allowance.bytes / 16 / shape.stride()) / tables;
    in_parallel(0..threads, |thread| {
        if let Err(trouble) = work.take_part(thread, threads, room, control) {
            // The first trouble stops the other threads, and is the one that counts.
            work.trouble.get_or_init(|| trouble);
        }
    });
    work.into_attempt()
}

impl Work<'_> {
    /// What one of some `threads` does. Each table is first given `room` for so many states.
    fn take_part(&self, thread: usize, threads: usize, room: usize, control: Control) -> Result<(), Trouble> {
        for table in self.tables.iter().skip(thread).step_by(threads) {
            self.change(table, |table| table.reserve(room, self.shape))?;
        }
        // Threads start at different tables, so that they do not queue for each in turn.
        self.take_pieces(thread * self.tables.len() / threads, control)
    }

    fn into_attempt(self) -> Attempt {
        let edges = self.edges.into_inner();
        let looking = *locked(&self.looking);
        if let Some(trouble) = self.trouble.into_inner() {
            return Attempt { level: Err(trouble), edges, looking, was_reduced: false };
        }
        let entries =
            |table: Mutex<Table>| table.into_inner().unwrap_or_else(PoisonError::into_inner).into_entries();
        let parts = self.tables.into_iter().map(entries).collect();
        Attempt {
            level: Ok(Level { steps: self.from.steps, shape: self.shape, parts }),
            edges,
            looking,
            was_reduced: false,
        }
    }

    fn take_pieces(&self, first_table: usize, control: Control) -> Result<(), Trouble> {
        let stride = self.from.shape.stride();
        let edge_words = self.shape.key + 1;
        let mut edges = Vec::new();
        let mut parcels = vec![Vec::new(); self.tables.len()];
        let mut batch = 1;
        let mut looked = 0.0;
        let mut since_look = 0.0;
        while self.trouble.get().is_none() {
            let turn = self.next_piece.fetch_add(1, Relaxed);
            let Some(&piece) = self.pieces.get(turn) else { break };
            let states = piece.len() / stride;
            let mut first = 0;
            while first < states {
                let end = (first + batch).min(states);
                let before = edges.len();
                let entries = &piece[first * stride..end * stride];
                let looking = (self.successors.append)(Batch { entries, stride, first }, &mut edges);
                looked += looking;
                since_look +=
                    looking + ((edges.len() - before) / edge_words) as f64 * self.successors.edge_cost;
                first = end;

                // One state may have very many edges.
                let is_prolific = edges.len() - before > PARCEL_WORDS / 8;
                batch = if is_prolific { batch.div_ceil(2) } else { BATCH.min(2 * batch) };

                if edges.len() >= PARCEL_WORDS || first == states {
                    self.edges.fetch_add(edges.len() / edge_words, Relaxed);
                    self.deliver(&mut edges, &mut parcels, piece, first_table)?;
                }
                // Each look stands for a slice of work.
                while since_look >= SLICE {
                    since_look -= SLICE;
                    (control.progress)(
                        (turn as f64 + first as f64 / states as f64) / self.pieces.len() as f64,
                    );
                    if control.stopped() {
                        return Err(Trouble::Stopped);
                    }
                }
            }
        }
        *locked(&self.looking) += looked;
        Ok(())
    }

    /// Sorts the `edges` into a parcel for each table, and adds each to its table.
    fn deliver(
        &self,
        edges: &mut Vec<u64>,
        parcels: &mut [Vec<u64>],
        source: &[u64],
        first_table: usize,
    ) -> Result<(), Trouble> {
        match self.shape.key {
            _ if self.tables.len() == 1 => std::mem::swap(edges, &mut parcels[0]),
            1 => sort(edges, parcels, 1),
            2 => sort(edges, parcels, 2),
            key => sort(edges, parcels, key),
        }
        edges.clear();
        let source = Source {
            entries: source,
            from: self.from.shape,
            to: self.shape,
            weighing: self.successors.weighing,
        };
        for at in (first_table..parcels.len()).chain(0..first_table) {
            self.change(&self.tables[at], |table| table.add(&parcels[at], source))?;
            parcels[at].clear();
        }
        Ok(())
    }

    /// Changes a table, and keeps account of the memory.
    fn change(
        &self,
        table: &Mutex<Table>,
        change: impl FnOnce(&mut Table) -> Result<(), Trouble>,
    ) -> Result<(), Trouble> {
        let mut table = locked(table);
        let before = table.bytes();
        change(&mut table)?;
        let grown = table.bytes() - before;
        if grown == 0 {
            return Ok(());
        }
        let bytes = self.bytes.fetch_add(grown, Relaxed) + grown;
        if bytes > self.most_bytes { Err(Trouble::Full) } else { Ok(()) }
    }
}

#[inline(always)]
fn sort(edges: &[u64], parcels: &mut [Vec<u64>], key: usize) {
    for edge in edges.chunks_exact(key + 1) {
        parcels[hash(&edge[..key]) as usize % TABLES].extend_from_slice(edge);
    }
}
