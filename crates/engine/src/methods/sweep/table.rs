//! A hash table that adds up the counts of equal states.

use super::evaluator::{Weighing, add_polynomial};
use super::transfer::Weight;
use crate::run::memory;
use crate::run::saved::Shape;

const FEWEST_SLOTS: usize = 64;
/// So many edges have their cache misses at once.
const AHEAD: usize = 64;
const TAG_BITS: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// A count needs more words.
    Overflow,
    /// The tables have outgrown their share of the memory.
    Full,
    /// The system has no more memory to give.
    Refused,
    Stopped,
}

/// The entries lie end to end. Each slot is 0, or one more than the number of an entry, above some bits
/// of its hash, which spare most looks at other entries.
#[derive(Default)]
pub struct Table {
    slots: Vec<u32>,
    entries: Vec<u64>,
    len: usize,
}

/// Where a search for a state has got to, and the bits of its hash that its slot would hold.
#[derive(Clone, Copy, Default)]
struct Probe {
    at: usize,
    tag: u32,
}

/// The low bits choose a table, and the high bits a slot.
#[inline(always)]
pub fn hash(state: &[u64]) -> u64 {
    state.iter().fold(0x2d35_8dcc_aa6c_78a5, |hash, &word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(24)
    })
}

/// Makes room for `more` items. A large table must also leave room for the rest of the program.
fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<(), Trouble> {
    const FEW_ITEMS: usize = 1 << 13;
    items.try_reserve_exact(more).map_err(|_| Trouble::Refused)?;
    if more > FEW_ITEMS && !memory::has_room_beside_tables() {
        return Err(Trouble::Refused);
    }
    Ok(())
}

/// The same for a list that grows often.
pub fn make_room<T>(items: &mut Vec<T>, more: usize) -> Result<(), Trouble> {
    if items.len() + more <= items.capacity() {
        return Ok(());
    }
    grow(items, more + items.len() / 2)
}

/// Where edges come from, and the shape of the entries that they lead to.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub entries: &'a [u64],
    pub from: Shape,
    pub to: Shape,
    pub weighing: Option<Weighing<'a>>,
}

impl Table {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn entries(&self) -> &[u64] {
        &self.entries
    }

    pub fn bytes(&self) -> usize {
        4 * self.slots.len() + 8 * self.entries.capacity()
    }

    pub fn into_entries(mut self) -> Vec<u64> {
        self.entries.shrink_to_fit();
        self.entries
    }

    /// Makes room for so many entries in all.
    pub fn reserve(&mut self, entries: usize, shape: Shape) -> Result<(), Trouble> {
        if entries * shape.stride() > self.entries.capacity() {
            let more = (entries + self.len / 4) * shape.stride() - self.entries.len();
            grow(&mut self.entries, more)?;
        }
        if 2 * entries > self.slots.len() {
            self.rehash((2 * (entries + self.len)).max(FEWEST_SLOTS), shape)?;
        }
        Ok(())
    }

    fn rehash(&mut self, slots: usize, shape: Shape) -> Result<(), Trouble> {
        if slots >= 1 << (32 - TAG_BITS) {
            return Err(Trouble::Full);
        }
        // The old slots go first, since the entries tell all that they did.
        self.slots = Vec::new();
        grow(&mut self.slots, slots)?;
        self.slots.resize(slots, 0);
        for (number, entry) in (1..).zip(self.entries.chunks_exact(shape.stride())) {
            let Probe { mut at, tag } = self.home(&entry[..shape.key]);
            while self.slots[at] != 0 {
                at = if at + 1 == slots { 0 } else { at + 1 };
            }
            self.slots[at] = number << TAG_BITS | tag;
        }
        Ok(())
    }

    #[inline(always)]
    fn home(&self, state: &[u64]) -> Probe {
        let hash = hash(state);
        let at = ((hash >> 32) * self.slots.len() as u64) >> 32;
        Probe { at: at as usize, tag: hash as u32 >> (32 - TAG_BITS) }
    }

    /// The first slot from `at` on that is free or has this tag.
    #[inline(always)]
    fn candidate(&self, mut at: usize, tag: u32) -> usize {
        loop {
            match self.slots.get(at) {
                None => at = 0,
                Some(&slot) if (slot == 0) | (slot % (1 << TAG_BITS) == tag) => return at,
                Some(_) => at += 1,
            }
        }
    }

    /// Adds to each edge's state what the edge brings from its entry in the `source`.
    pub fn add(&mut self, edges: &[u64], source: Source) -> Result<(), Trouble> {
        let Source { from, to, weighing, .. } = source;
        // The commonest shapes get code of their own, without loops over words.
        let plain = |key, words| {
            let shape = Shape { key, terms: 1, words };
            Source { from: shape, to: shape, weighing: None, ..source }
        };
        match (to.key, to.terms, to.words) {
            _ if from != to || weighing.is_some() => self.add_shaped(edges, source),
            (1, 1, 1) => self.add_shaped(edges, plain(1, 1)),
            (1, 1, 2) => self.add_shaped(edges, plain(1, 2)),
            (2, 1, 1) => self.add_shaped(edges, plain(2, 1)),
            (2, 1, 2) => self.add_shaped(edges, plain(2, 2)),
            _ => self.add_shaped(edges, source),
        }
    }

    /// For a table of states without counts: appends the number of each edge's state, which is new if need be.
    pub fn number(&mut self, edges: &[u64], key: usize, numbers: &mut Vec<u32>) -> Result<(), Trouble> {
        match key {
            1 => self.number_shaped(edges, 1, numbers),
            _ => self.number_shaped(edges, key, numbers),
        }
    }

    #[inline(always)]
    fn number_shaped(&mut self, edges: &[u64], key: usize, numbers: &mut Vec<u32>) -> Result<(), Trouble> {
        let shape = Shape { key, terms: 0, words: 0 };
        for batch in edges.chunks(AHEAD * (key + 1)) {
            self.reserve(self.len + batch.len() / (key + 1), shape)?;
            let mut probes = [Probe::default(); AHEAD];
            let probes = &mut probes[..batch.len() / (key + 1)];
            self.look_ahead(batch, probes, shape);
            for (&probe, edge) in probes.iter().zip(batch.chunks_exact(key + 1)) {
                numbers.push((self.find_or_insert(edge, probe, shape) / key) as u32);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_shaped(&mut self, edges: &[u64], source: Source) -> Result<(), Trouble> {
        let Source { entries: source, from, to, weighing } = source;
        let key = to.key;
        let mut overflows = false;
        for batch in edges.chunks(AHEAD * (key + 1)) {
            self.reserve(self.len + batch.len() / (key + 1), to)?;
            let mut probes = [Probe::default(); AHEAD];
            let probes = &mut probes[..batch.len() / (key + 1)];
            self.look_ahead(batch, probes, to);

            for (&probe, edge) in probes.iter().zip(batch.chunks_exact(key + 1)) {
                let start = self.find_or_insert(edge, probe, to);
                let counts = &source[Weight::source_in(edge[key]) * from.stride()..][key..from.stride()];
                let sums = &mut self.entries[start..][key..to.stride()];
                let weight = Weight::in_tag(edge[key]);
                overflows |= match weighing {
                    None => add_polynomial(sums, counts, weight, from, to),
                    Some(weighing) => weighing.add(sums, counts, weight, from, to),
                };
            }
        }
        if overflows { Err(Trouble::Overflow) } else { Ok(()) }
    }

    /// Takes each edge's probe to its first candidate. It reads the slots and then the entries in loops of
    /// their own, only so that their cache misses overlap.
    #[inline(always)]
    fn look_ahead(&self, edges: &[u64], probes: &mut [Probe], shape: Shape) {
        let mut touched = 0;
        for (probe, edge) in probes.iter_mut().zip(edges.chunks_exact(shape.key + 1)) {
            *probe = self.home(&edge[..shape.key]);
            touched |= u64::from(self.slots[probe.at]);
        }
        for probe in &mut *probes {
            probe.at = self.candidate(probe.at, probe.tag);
        }
        for probe in &*probes {
            let start = ((self.slots[probe.at] >> TAG_BITS) as usize).saturating_sub(1) * shape.stride();
            touched |= self.entries.get(start).copied().unwrap_or(0);
        }
        std::hint::black_box(touched);
    }

    /// Where the entry of the edge's state starts. A new one has counts of 0.
    #[inline(always)]
    fn find_or_insert(&mut self, edge: &[u64], Probe { mut at, tag }: Probe, shape: Shape) -> usize {
        let stride = shape.stride();
        while let Some(number) = ((self.slots[at] >> TAG_BITS) as usize).checked_sub(1) {
            if (0..shape.key).all(|word| self.entries[number * stride + word] == edge[word]) {
                return number * stride;
            }
            at = self.candidate(at + 1, tag);
        }
        let start = self.entries.len();
        for &word in &edge[..shape.key] {
            self.entries.push(word);
        }
        self.entries.extend(std::iter::repeat_n(0, stride - shape.key));
        self.len += 1;
        self.slots[at] = (self.len as u32) << TAG_BITS | tag;
        start
    }
}
