//! A hash table that adds up the counts of equal states.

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

impl Table {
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

    /// Adds to each edge's state what the edge brings from its entry in `source`.
    pub fn add(&mut self, edges: &[u64], source: &[u64], from: Shape, to: Shape) -> Result<(), Trouble> {
        // The commonest shapes get code of their own, without loops over words.
        let plain = |key, words| Shape { key, terms: 1, words };
        match (to.key, to.terms, to.words) {
            _ if from != to => self.add_shaped(edges, source, from, to),
            (1, 1, 1) => self.add_shaped(edges, source, plain(1, 1), plain(1, 1)),
            (1, 1, 2) => self.add_shaped(edges, source, plain(1, 2), plain(1, 2)),
            (2, 1, 1) => self.add_shaped(edges, source, plain(2, 1), plain(2, 1)),
            (2, 1, 2) => self.add_shaped(edges, source, plain(2, 2), plain(2, 2)),
            _ => self.add_shaped(edges, source, from, to),
        }
    }

    #[inline(always)]
    fn add_shaped(&mut self, edges: &[u64], source: &[u64], from: Shape, to: Shape) -> Result<(), Trouble> {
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
                overflows |= add_polynomial(sums, counts, Weight::in_tag(edge[key]), from, to);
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
        for _ in shape.key..stride {
            self.entries.push(0);
        }
        self.len += 1;
        self.slots[at] = (self.len as u32) << TAG_BITS | tag;
        start
    }
}

/// Says whether a count overflowed.
#[inline(always)]
fn add_polynomial(sums: &mut [u64], counts: &[u64], weight: Weight, from: Shape, to: Shape) -> bool {
    let times = u64::from(weight.times);
    if to.terms == 1 {
        return add_times(sums, counts, times);
    }
    let sums = &mut sums[usize::from(weight.label) * to.words..];
    let mut add_all = |old: usize, new: usize| {
        let mut overflows = false;
        for (sum, count) in sums.chunks_exact_mut(new).zip(counts.chunks_exact(old)) {
            overflows |= add_times(sum, count, times);
        }
        overflows
    };
    match (from.words, to.words) {
        (1, 1) => add_all(1, 1),
        (2, 2) => add_all(2, 2),
        (old, new) => add_all(old, new),
    }
}

/// Says whether the sum overflowed.
#[inline(always)]
fn add_times(sum: &mut [u64], count: &[u64], times: u64) -> bool {
    let mut carry = 0;
    for (at, word) in sum.iter_mut().enumerate() {
        let product = u128::from(count.get(at).copied().unwrap_or(0)) * u128::from(times);
        let total = product + u128::from(*word) + u128::from(carry);
        *word = total as u64;
        carry = (total >> 64) as u64;
    }
    carry != 0
}
