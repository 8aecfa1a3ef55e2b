//! The options of a block of partial choices, written out as one flat list.
//!
//! They are written a fixed number at a time, whether or not a choice has so many, so that hardly a branch
//! waits for an outcome that is near random.

/// Options are taken up once there are this many. One more word of them may overshoot it.
const BLOCK: usize = 256;
pub const MOST_OPTIONS: usize = 2 * BLOCK;

/// Pairs of a choice's place in its block and a set's number, 16 bits each.
pub struct Options {
    /// With room for what is written past the end.
    pairs: Box<[u32; MOST_OPTIONS + 8]>,
    len: usize,
}

impl Options {
    pub fn new() -> Self {
        Self { pairs: Box::new([0; _]), len: 0 }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.len < BLOCK
    }

    /// Adds the members of a word of each choice from `first` on, until there is a block of them.
    /// Returns the choice to go on with. Most choices should have at most `USUAL` members.
    #[inline(always)]
    pub fn add<T, const USUAL: usize>(
        &mut self,
        choices: &[T],
        first: usize,
        word: usize,
        members: impl Fn(&T) -> u64,
    ) -> usize {
        let pairs = &mut *self.pairs;
        let mut len = self.len;
        let mut next = first;
        // The pair for bit 0 of the next choice's word.
        let mut base = (first << 16 | (64 * word)) as u32;
        while len < BLOCK
            && let Some(choice) = choices.get(next)
        {
            let mut members = members(choice);
            let mut at = len;
            len = len.wrapping_add(members.count_ones() as usize);
            loop {
                for pair in &mut pairs[at % MOST_OPTIONS..][..USUAL] {
                    *pair = base.wrapping_add(members.trailing_zeros());
                    members &= members.wrapping_sub(1);
                }
                if members == 0 {
                    break;
                }
                at = at.wrapping_add(USUAL);
            }
            next = next.wrapping_add(1);
            base = base.wrapping_add(1 << 16);
        }
        self.len = len;
        next
    }

    /// Each option's choice and set. The list is then empty.
    #[inline(always)]
    pub fn take(&mut self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        let pairs = &self.pairs[..std::mem::take(&mut self.len)];
        pairs.iter().map(|&pair| ((pair >> 16) as usize % MOST_OPTIONS, pair as usize & 0xffff))
    }
}
