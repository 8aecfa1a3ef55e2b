//! In how many orders of the rows and columns do chosen sets fall on the diagonals?
//!
//! A diagonal pairs each row with a column. One diagonal can be put in place in n! ways. Two can be
//! exactly when going from a row to a column by the first, and back by the second, has the same
//! cycles as on the board; the orders are then the permutations that commute with those cycles.

use super::Set;
use super::bits::Bits;
use super::given::Given;
use super::options::{MOST_OPTIONS, Options};
use crate::presolve::parts::factorial;
use crate::problem::bits::ones;
use crate::run::cpu::Cpu;
use crate::shapes::lines::{LARGEST_WITH_TWO_DIAGONALS, Layout};
use loshu_model::Int;

/// A diagonal is known by its rows in all columns but one.
const KNOWN: usize = LARGEST_WITH_TWO_DIAGONALS - 1;
/// Words in a set of permutations, of up to five rows and of six.
const FEW: usize = 2;
const MANY: usize = 12;

/// The diagonals of the board, and which pairs of permutations fit two of them.
pub struct Diagonals {
    /// For each diagonal, the kind of its sum.
    pub kinds: Vec<usize>,
    pub given: Option<Given>,
    /// From a permutation's code to its number. The code has three bits for its row in each known column.
    numbers: Vec<u16>,
    /// For each permutation, the set of those that fit it.
    fits: Vec<u64>,
    /// For each, the set of itself alone; then as many empty sets.
    alone: Vec<u64>,
    /// In a set of permutations.
    words: usize,
    /// Of the board, if it has two diagonals, or else 0.
    size: usize,
    /// With a given, for each pair that fits: a bit at `6 × row + column` where a number lands on the given's cell.
    landings: Vec<u64>,
}

impl Diagonals {
    pub fn new(layout: &Layout, kinds: Vec<usize>, given: Option<Given>) -> Self {
        let size = layout.pattern.len();
        let all = if size == 0 { Vec::new() } else { permutations(size) };
        let words = if all.len() <= 64 * FEW { FEW } else { MANY };
        // The tables have a place for every bit of a set of permutations.
        let places = 64 * words;
        let codes = if size == 0 { 0 } else { 1 << (3 * (size.max(5) - 1)) };
        let mut numbers = vec![0; codes];
        let mut fits = vec![0; places * words];
        let mut alone = vec![0; 2 * places * words];
        let mut landings = vec![0; if given.is_some() { all.len() * places } else { 0 }];

        let wanted = cycles(&layout.pattern);
        let mut round_trip = vec![0; size];
        for (number, first) in all.iter().enumerate() {
            let code = first[..size - 1].iter().rev().fold(0, |code, row| code << 3 | row);
            numbers[code] = number as u16;
            alone[number * words + number / 64] = 1 << (number % 64);
            for (other, second) in all.iter().enumerate() {
                for (&from, &to) in first.iter().zip(second) {
                    round_trip[from] = to;
                }
                if cycles(&round_trip) != wanted {
                    continue;
                }
                fits[number * words + other / 64] |= 1 << (other % 64);
                if let Some(given) = &given {
                    landings[number * places + other] = landing_cells(given, first, &round_trip);
                }
            }
        }
        Self { kinds, given, numbers, fits, alone, words, size, landings }
    }

    /// How often each choice of sets is counted: once for the given's number and once for its mirror image.
    #[inline(always)]
    pub fn images_of_given(&self) -> u64 {
        if self.given.is_some() { 2 } else { 1 }
    }
}

/// A block of whole choices of columns, and the diagonals that each has met so far.
pub struct Leaves {
    /// The row of each number, and a last entry for none.
    row_of: [u8; 65],
    size: usize,
    /// All numbers for each known column that the board has, and none for the others.
    known: [Set; KNOWN],
    /// For each leaf: its known columns, and the set of the permutations that have been noted.
    columns: Vec<[Set; KNOWN]>,
    seen: Vec<u64>,
    words: usize,
    /// Scratch, with a given. Each entry is a set of partners, and then a word with their leaf and permutation.
    fitting: Vec<u64>,
}

/// What is done with each of some diagonals.
#[derive(Clone, Copy)]
pub struct Pass {
    /// Whether it is paired with those that its leaf has noted, and then whether it is noted itself.
    pub pairs: bool,
    pub notes: bool,
}

impl Leaves {
    pub fn new(diagonals: &Diagonals) -> Self {
        let leaves = if diagonals.kinds.len() == 2 { MOST_OPTIONS } else { 0 };
        let words = diagonals.words;
        let known = std::array::from_fn(|column| if column + 1 < diagonals.size { !0 } else { 0 });
        Self {
            row_of: [0; 65],
            size: diagonals.size,
            known,
            columns: vec![[0; KNOWN]; leaves],
            seen: vec![0; leaves * words],
            words,
            fitting: vec![0; leaves * (words + 1)],
        }
    }

    #[inline(always)]
    pub fn start(&mut self, rows: &[Set]) {
        for (row, &set) in rows.iter().enumerate() {
            for number in ones(set) {
                self.row_of[number] = row as u8;
            }
        }
    }

    /// Each history has the numbers of its columns among `sets`, 16 bits each.
    #[inline(always)]
    pub fn take_up(&mut self, histories: impl ExactSizeIterator<Item = u128>, sets: &[Set]) {
        self.seen[..histories.len() * self.words].fill(0);
        let known = self.known;
        for (columns, history) in self.columns.iter_mut().zip(histories) {
            for back in 0..KNOWN {
                columns[back] = sets[usize::from((history >> (16 * back)) as u16)] & known[back];
            }
        }
    }

    /// Takes some diagonals of the leaves, and counts the pairs that fit.
    #[inline(never)]
    pub fn pair(
        &mut self,
        options: &mut Options,
        sets: &[Set],
        Pass { pairs, notes }: Pass,
        diagonals: &Diagonals,
        cpu: Cpu,
    ) -> u64 {
        cpu.run(
            #[inline(always)]
            |_| match (self.words, diagonals.given.as_ref().filter(|_| pairs)) {
                (FEW, None) => {
                    self.pair_in::<FEW, 4>(options, sets, notes, diagonals, None) * u64::from(pairs)
                }
                (FEW, given @ Some(_)) => self.pair_in::<FEW, 4>(options, sets, notes, diagonals, given),
                (_, given) => {
                    self.pair_in::<MANY, KNOWN>(options, sets, notes, diagonals, given) * u64::from(pairs)
                }
            },
        )
    }

    #[inline(always)]
    fn pair_in<const WORDS: usize, const COLUMNS: usize>(
        &mut self,
        options: &mut Options,
        sets: &[Set],
        notes: bool,
        diagonals: &Diagonals,
        given: Option<&Given>,
    ) -> u64 {
        // Slices of known lengths spare the loop its bounds checks.
        let columns = &self.columns[..MOST_OPTIONS];
        let row_of = &self.row_of;
        let seen = &mut self.seen.as_chunks_mut::<WORDS>().0[..MOST_OPTIONS];
        let fits = &diagonals.fits.as_chunks::<WORDS>().0[..64 * WORDS];
        let alone =
            &diagonals.alone.as_chunks::<WORDS>().0[if notes { 0 } else { 64 * WORDS }..][..64 * WORDS];
        let numbers = &diagonals.numbers[..1 << (3 * COLUMNS)];

        let mut ways = 0u64;
        let mut waiting = 0usize;
        for (leaf, set) in options.take() {
            // The diagonal as a permutation: its row in each column.
            let set = sets[set];
            let mut code = 0;
            for column in columns[leaf][..COLUMNS].iter().rev() {
                code = code << 3 | usize::from(row_of[(column & set).trailing_zeros() as usize]);
            }
            let number = usize::from(numbers[code % (1 << (3 * COLUMNS))]) % (64 * WORDS);
            let partners: [u64; WORDS] = std::array::from_fn(|word| seen[leaf][word] & fits[number][word]);
            if given.is_some() {
                // Few have partners, so those are set aside, without a branch, for the slower look below.
                let entry = &mut self.fitting[waiting..][..WORDS + 1];
                entry[..WORDS].copy_from_slice(&partners);
                entry[WORDS] = (leaf << 16 | number) as u64;
                let any = partners.iter().fold(0, |any, word| any | word) != 0;
                waiting = waiting.wrapping_add(if any { WORDS + 1 } else { 0 });
            } else {
                ways = partners.iter().fold(ways, |ways, word| ways.wrapping_add(word.count_ones().into()));
            }
            // Every word is written, so that no address waits for `number`.
            let alone = &alone[number];
            seen[leaf] = std::array::from_fn(|word| seen[leaf][word] | alone[word]);
        }

        // With a given, a pair counts only where it puts the number, or its image, in the cell's orbit.
        let Some(given) = given else { return ways };
        for entry in self.fitting[..waiting].chunks_exact(WORDS + 1) {
            let leaf = (entry[WORDS] >> 16) as usize;
            let number = entry[WORDS] as usize & 0xffff;
            let cells = given.numbers.map(|number| {
                let holds = columns[leaf][..COLUMNS].iter().map(|column| column >> (number % 64) & 1);
                let known_columns = holds.rev().fold(0, |all, holds| all << 1 | holds);
                // A number that is in no known column is in the last.
                let column = (known_columns | 1 << (self.size - 1)).trailing_zeros();
                6 * u32::from(row_of[number]) + column
            });
            let mut partners = Bits::<WORDS>(std::array::from_fn(|word| entry[word]));
            while let (other, true) = partners.first() {
                partners.0[other / 64 % WORDS] ^= 1 << (other % 64);
                let landings = diagonals.landings[other * 64 * WORDS + number];
                ways += (landings >> cells[0] & 1) + (landings >> cells[1] & 1);
            }
        }
        ways
    }
}

/// The orders of rows and columns that each choice of sets stands for.
pub fn orders(layout: &Layout) -> Int {
    let within_equal_sums =
        |sums: &[i64]| sums.chunk_by(|a, b| a == b).map(|alike| factorial(alike.len())).product::<Int>();
    match layout.diagonals[..] {
        [] => within_equal_sums(&layout.rows) * within_equal_sums(&layout.columns),
        [_] => factorial(layout.rows.len()),
        _ => {
            // Each cycle can be turned, and those of one length can change places.
            let mut commuting = Int::ONE;
            for (length, many) in cycles(&layout.pattern).into_iter().enumerate().skip(1) {
                commuting *= Int::from(length).pow(many.into()) * factorial(many.into());
            }
            // Diagonals with one sum are chosen as an unordered pair.
            if layout.diagonals[0] == layout.diagonals[1] { commuting * 2u8 } else { commuting }
        }
    }
}

/// A bit at `6 × row + column` for each cell of the given's orbit, where the first diagonal has these rows.
fn landing_cells(given: &Given, first: &[usize], round_trip: &[usize]) -> u64 {
    let mut cells = 0;
    for row in 0..first.len() {
        for (column, &diagonal_row) in first.iter().enumerate() {
            if given.is_at(round_trip, row, diagonal_row) {
                cells |= 1 << (6 * row + column);
            }
        }
    }
    cells
}

/// How many cycles there are of each length.
fn cycles(permutation: &[usize]) -> [u8; 8] {
    let mut of_length = [0; 8];
    let mut seen = [false; 8];
    for start in 0..permutation.len() {
        let mut at = start;
        let mut length = 0;
        while !seen[at] {
            seen[at] = true;
            at = permutation[at];
            length += 1;
        }
        if length > 0 {
            of_length[length] += 1;
        }
    }
    of_length
}

/// Each item in turn goes into every place of each order of the items before it.
fn permutations(size: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![Vec::new()];
    for item in 0..size {
        let with_item = |order: &[usize], at: usize| [&order[..at], &[item], &order[at..]].concat();
        orders = orders.iter().flat_map(|order| (0..=item).map(move |at| with_item(order, at))).collect();
    }
    orders
}
