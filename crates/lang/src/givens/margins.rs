//! Where boards lie among rows, some of which are empty.

pub struct Placing {
    /// The first row of each board, as far as that is clear.
    pub starts: Vec<usize>,
    pub doubt: Option<Doubt>,
}

pub enum Doubt {
    /// Several placings fit, and the evenly spaced one was taken.
    Assumed,
    /// The empty rows were taken for margins, though they could be parts of further boards.
    Margins,
    /// Several placings fit the rows from this one on.
    Ambiguous(usize),
    /// The board that starts at this row is too short.
    Incomplete(usize),
}

pub struct Rows<'a> {
    pub is_empty: &'a [bool],
    /// How many rows a board has.
    pub height: usize,
    /// Unless it is closed, more rows may follow, and the last board may run past the end.
    pub is_closed: bool,
}

/// How few boards cover the rows that are not empty, from each row on.
struct Covers<'a> {
    rows: &'a Rows<'a>,
    /// For each row, the first one from there on that is not empty.
    next_filled: Vec<usize>,
    /// `None` if the rows cannot be covered.
    fewest: Vec<Option<usize>>,
}

impl<'a> Covers<'a> {
    fn new(rows: &'a Rows) -> Self {
        let count = rows.is_empty.len();
        let mut covers = Self {
            rows,
            next_filled: vec![count; count + 1],
            fewest: vec![Some(0); count + rows.height + 1],
        };
        for row in (0..count).rev() {
            covers.next_filled[row] = if rows.is_empty[row] { covers.next_filled[row + 1] } else { row };
            let skipping = if rows.is_empty[row] { covers.fewest[row + 1] } else { None };
            covers.fewest[row] = [covers.with_board_at(row), skipping].into_iter().flatten().min();
        }
        covers
    }

    /// The fewest boards, if the first starts at this row.
    fn with_board_at(&self, row: usize) -> Option<usize> {
        let count = self.rows.is_empty.len();
        let end = row + self.rows.height;
        let holds_something = self.next_filled[row] < count.min(end);
        if !holds_something || (self.rows.is_closed && end > count) {
            return None;
        }
        Some(self.fewest[end]? + 1)
    }

    /// Where the next board may start, if the rows from `row` on are to have as few as they can.
    fn best_starts(&self, row: usize) -> impl Iterator<Item = usize> {
        let filled = self.next_filled[row];
        let earliest = row.max((filled + 1).saturating_sub(self.rows.height));
        let fewest = self.fewest[row];
        (earliest..=filled).filter(move |&start| fewest.is_some() && self.with_board_at(start) == fewest)
    }
}

impl Rows<'_> {
    /// The fewest boards such that every row which is not empty is in one.
    pub fn place_boards(&self) -> Placing {
        let count = self.is_empty.len();
        let covers = Covers::new(self);
        let mut starts = Vec::new();
        let mut row = 0;
        while covers.next_filled[row] < count {
            let filled = covers.next_filled[row];
            let choices: Vec<usize> = covers.best_starts(row).take(2).collect();
            let start = match choices[..] {
                [only] => only,
                // No placing fits to the end, so read on until the board that is short.
                [] if filled + self.height > count => {
                    return Placing { starts, doubt: Some(Doubt::Incomplete(filled)) };
                }
                [] if row == filled || self.is_block_at(filled) => filled,
                [] => return Placing { starts, doubt: Some(Doubt::Ambiguous(filled)) },
                // The rows that are still to come may settle it.
                _ if !self.is_closed && row > count / 2 => break,
                _ => {
                    return match self.evenly_spaced() {
                        Some(starts) => Placing { starts, doubt: Some(Doubt::Assumed) },
                        None => Placing { starts, doubt: Some(Doubt::Ambiguous(filled)) },
                    };
                }
            };
            starts.push(start);
            row = (start + self.height).min(count);
        }
        let could_be_more =
            self.is_closed && self.evenly_spaced().is_some_and(|even| even.len() != starts.len());
        Placing { starts, doubt: if could_be_more { Some(Doubt::Margins) } else { None } }
    }

    /// Whether a board from this row would end with a row that is not empty, and have an empty one or none after it.
    fn is_block_at(&self, start: usize) -> bool {
        let end = start + self.height;
        !self.is_empty[end - 1] && self.is_empty.get(end) != Some(&false)
    }

    /// Boards from the first row to the last, with one empty row between each two or back to back.
    fn evenly_spaced(&self) -> Option<Vec<usize>> {
        let gap = [1, 0].into_iter().find(|&gap| self.fits_evenly(gap))?;
        Some((0..self.is_empty.len()).step_by(self.height + gap).collect())
    }

    fn fits_evenly(&self, gap: usize) -> bool {
        let Self { is_empty, height, is_closed } = *self;
        let step = height + gap;
        let has_gaps = is_empty.chunks(step).all(|board| board.iter().skip(height).all(|&empty| empty));
        let has_givens = is_empty.chunks_exact(step).all(|board| board.contains(&false));
        let ends_with_board = || {
            (is_empty.len() + gap).is_multiple_of(step)
                && is_empty[is_empty.len() - height..].contains(&false)
        };
        has_gaps && has_givens && (!is_closed || ends_with_board())
    }
}
