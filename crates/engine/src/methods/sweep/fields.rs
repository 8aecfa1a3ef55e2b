//! A state as fields of bits. A field keeps its place while it is open, so a step touches only its own.

/// The widest state.
pub const MOST_WORDS: usize = 64;

pub type State<const W: usize> = [u64; W];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field {
    mask: u64,
    word: u32,
    shift: u32,
}

/// `% W` changes no index, and spares a check of its bounds.
impl Field {
    #[inline(always)]
    pub fn get<const W: usize>(self, state: &State<W>) -> u64 {
        state[self.word as usize % W] >> self.shift & self.mask
    }

    #[inline(always)]
    pub fn set<const W: usize>(self, state: &mut State<W>, value: u64) {
        let word = &mut state[self.word as usize % W];
        *word = *word & !(self.mask << self.shift) | value << self.shift;
    }

    /// Lowers it by one, unless it is 0. Says whether it did.
    #[inline(always)]
    pub fn take<const W: usize>(self, state: &mut State<W>) -> bool {
        let is_left = self.get(state) != 0;
        state[self.word as usize % W] -= u64::from(is_left) << self.shift;
        is_left
    }

    pub fn bits(self) -> u32 {
        self.mask.count_ones()
    }

    /// The `index`-th of the fields of so many bits that this one consists of.
    pub fn part(self, index: usize, bits: u32) -> Self {
        Self { mask: u64::MAX >> (64 - bits), shift: self.shift + index as u32 * bits, ..self }
    }

    /// The field that these make up, if they are single bits that lie side by side.
    pub fn joined(parts: &[Self]) -> Option<Self> {
        let first = *parts.first()?;
        let is_in_line = parts.iter().enumerate().all(|(at, &part)| part == first.part(at, 1));
        is_in_line.then(|| Self { mask: u64::MAX >> (64 - parts.len()), ..first })
    }

    /// Sets the bits of `value` in a mask that grows as needed.
    pub fn mark(self, words: &mut Vec<u64>, value: u64) {
        words.resize(words.len().max(self.word as usize + 1), 0);
        words[self.word as usize] |= (value & self.mask) << self.shift;
    }
}

/// What happens to every state around one step. Each mask has a word for each of the state's, or fewer.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// Set before the step.
    pub opening: Vec<u64>,
    /// Must be clear after it.
    pub due: Vec<u64>,
    /// Cleared after it.
    pub closing: Vec<u64>,
}

/// What a field may hold when it is closed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    AsItIs,
    /// States in which it is not 0 are dropped.
    AtZero,
}

/// Hands out the bits of a state, step by step.
#[derive(Default)]
pub struct Fields {
    taken: Vec<u64>,
    frame: Frame,
}

impl Fields {
    /// A field for numbers up to `most`, which holds `start` as this step begins. `None` if there is no room.
    pub fn open(&mut self, most: u64, start: u64) -> Option<Field> {
        if most == 0 {
            return Some(Field::default());
        }
        let spare_bits = most.leading_zeros();
        let mask = u64::MAX >> spare_bits;
        let fit = |word: usize| {
            let taken = self.taken.get(word).copied().unwrap_or(0);
            let shift = (taken.trailing_ones()..=spare_bits).find(|shift| taken >> shift & mask == 0)?;
            Some(Field { mask, word: word as u32, shift })
        };
        let field = (0..MOST_WORDS).find_map(fit)?;
        field.mark(&mut self.taken, u64::MAX);
        field.mark(&mut self.frame.opening, start);
        Some(field)
    }

    /// So many fields for numbers up to `most`, which start as 0.
    pub fn open_several(&mut self, count: usize, most: u64) -> Option<Vec<Field>> {
        let mut fields = Vec::with_capacity(count);
        for _ in 0..count {
            fields.push(self.open(most, 0)?);
        }
        Some(fields)
    }

    /// The field is forgotten after this step.
    pub fn close(&mut self, field: Field, closing: Closing) {
        field.mark(&mut self.frame.closing, u64::MAX);
        if closing == Closing::AtZero {
            field.mark(&mut self.frame.due, u64::MAX);
        }
    }

    pub fn end_step(&mut self) -> Frame {
        for (taken, closing) in self.taken.iter_mut().zip(&self.frame.closing) {
            *taken &= !closing;
        }
        std::mem::take(&mut self.frame)
    }

    pub fn words(&self) -> usize {
        self.taken.len().max(1)
    }
}

/// A mask as a whole state.
#[inline(always)]
pub fn widened<const W: usize>(words: &[u64]) -> State<W> {
    std::array::from_fn(|at| words.get(at).copied().unwrap_or(0))
}
