//! All that a count needs to know of a board: its numbers, its sums, and how its diagonals lie.

/// Pairs of diagonals are looked up in a table of all pairs of permutations.
pub const LARGEST_WITH_TWO_DIAGONALS: usize = 6;

#[derive(Clone, PartialEq, Eq)]
pub struct Layout {
    /// The pool, ascending.
    pub numbers: Vec<i64>,
    /// The sum of each row, and of each column, ascending.
    pub rows: Vec<i64>,
    pub columns: Vec<i64>,
    /// The sum of each of up to two diagonals. With any, the rows share one sum, as do the columns.
    pub diagonals: Vec<i64>,
    /// With two: for each row, the row where the second crosses the column of the first's cell.
    pub pattern: Vec<usize>,
    /// With one, the board is square, and its rows share one sum, as do its columns.
    pub gap: Option<Gap>,
}

/// The gap that a given leaves in the grid, since the problem no longer mentions its cell.
/// The layout's pool and sums include it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Gap {
    /// Its number's place in the pool.
    pub number: usize,
    /// Its row, and the row where its column meets the first diagonal.
    pub row: usize,
    pub diagonal_row: usize,
}

impl Layout {
    /// With rows and columns exchanged. The pattern's inverse has the same cycles, which is all that matters.
    pub fn transposed(&self) -> Self {
        Self { rows: self.columns.clone(), columns: self.rows.clone(), ..self.clone() }
    }
}
