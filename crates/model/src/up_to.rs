//! The exchanges that `up to` names, as a group that may be far too large to list.

use crate::{Group, Int, Permutation};

/// Each exchange is one of `listed`, then an order of the lines, then an order of the values, in just one way.
#[derive(Clone, Debug)]
pub struct UpTo {
    /// Its elements keep each exchangeable line in its place, except that they may transpose the grid.
    pub listed: Group,
    pub lines: Lines,
    pub values: Values,
}

/// The first cells as a grid, whose rows or columns may stand in any order. It has no cells if neither may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lines {
    pub height: usize,
    pub width: usize,
    pub rows: bool,
    pub columns: bool,
}

/// Numbers that may change places.
#[derive(Clone, Debug, Default)]
pub struct Values {
    /// All the pool's numbers, in ascending sets that may each be put in any order. Empty if none may move.
    pub sets: Vec<Vec<Int>>,
    /// For each shown cell, whether it draws from the pool. No exchange of cells alters that.
    pub cells: Vec<bool>,
}

impl From<Group> for UpTo {
    fn from(listed: Group) -> Self {
        Self { listed, lines: Lines::default(), values: Values::default() }
    }
}

impl UpTo {
    /// What `generators`, `lines` and `values` make together; `None` if over `most` exchanges must be listed.
    pub fn generate(
        cells: usize,
        generators: &[Permutation],
        mut lines: Lines,
        mut values: Values,
        most: usize,
    ) -> Option<Self> {
        if values.sets.iter().all(|set| set.len() == 1) {
            values = Values::default();
        }
        lines.rows &= lines.height > 1 && lines.width > 0;
        lines.columns &= lines.width > 1 && lines.height > 0;
        let keep_lines = generators.iter().all(|it| lines.are_kept_by(it) || lines.are_transposed_by(it));
        if !keep_lines || !(lines.rows || lines.columns) {
            let listed = Group::generate(cells, &[generators, &lines.generators(cells)].concat(), most)?;
            return Some(Self { listed, lines: Lines::default(), values });
        }

        if generators.iter().any(|generator| lines.are_transposed_by(generator)) {
            lines.rows = true;
            lines.columns = true;
        }
        let generators: Vec<_> = generators.iter().map(|generator| lines.put_back(generator)).collect();
        Some(Self { listed: Group::generate(cells, &generators, most)?, lines, values })
    }

    /// Whether `listed` is the whole group.
    pub fn is_listed(&self) -> bool {
        self.lines.cells() == 0 && self.values.sets.is_empty()
    }

    /// How many exchanges there are.
    pub fn order(&self) -> Int {
        let mut sizes: Vec<usize> = self.values.sets.iter().map(Vec::len).collect();
        sizes.extend([self.lines.moving_rows(), self.lines.moving_columns()]);
        let orders: Int = sizes.into_iter().flat_map(|size| 2..=size).map(Int::from).product();
        orders * self.listed.elements().len()
    }

    /// The fewest classes that this many solutions can fall into.
    pub fn fewest_classes(&self, solutions: &Int) -> Int {
        let order = self.order();
        (solutions + &order - 1) / order
    }

    /// Exchanges of cells that generate all the others.
    pub fn cell_generators(&self) -> Vec<Permutation> {
        [self.listed.generators(), &self.lines.generators(self.listed.elements()[0].len())].concat()
    }
}

impl Values {
    /// Whether exchanging values alters this cell.
    pub fn reach(&self, cell: usize) -> bool {
        self.cells.get(cell) == Some(&true)
    }
}

impl Lines {
    pub fn cells(self) -> usize {
        self.height * self.width
    }

    /// How many rows may change places: all or none.
    pub fn moving_rows(self) -> usize {
        if self.rows { self.height } else { 0 }
    }

    pub fn moving_columns(self) -> usize {
        if self.columns { self.width } else { 0 }
    }

    /// The exchange of all `cells` that moves the lines so. Lines beyond the ends of the lists stay.
    pub fn exchange(self, rows: &[u32], columns: &[u32], cells: usize) -> Permutation {
        let moved = |lines: &[u32], line: usize| lines.get(line).copied().unwrap_or(line as u32);
        let mut exchange = Vec::with_capacity(cells);
        for row in 0..self.height {
            let start = moved(rows, row) * self.width as u32;
            exchange.extend((0..self.width).map(|column| start + moved(columns, column)));
        }
        exchange.extend(self.cells() as u32..cells as u32);
        exchange
    }

    /// Exchanges of all `cells` that generate every order of the lines.
    pub fn generators(self, cells: usize) -> Vec<Permutation> {
        let mut generators = Vec::new();
        for rows in generators_of_orders(self.moving_rows()) {
            generators.push(self.exchange(&rows, &[], cells));
        }
        for columns in generators_of_orders(self.moving_columns()) {
            generators.push(self.exchange(&[], &columns, cells));
        }
        generators
    }

    /// Whether it takes rows to columns and columns to rows.
    pub fn are_transposed_by(self, exchange: &Permutation) -> bool {
        let transposed = |cell: usize| exchange[cell % self.width * self.width + cell / self.width];
        self.height == self.width
            && self.width > 1
            && self.are_kept_by(&(0..self.cells()).map(transposed).collect())
    }

    /// Whether it takes rows to rows and columns to columns.
    fn are_kept_by(self, exchange: &Permutation) -> bool {
        (0..self.cells()).all(|cell| {
            let to = exchange[cell] as usize;
            let row = exchange[cell - cell % self.width] as usize / self.width;
            let column = exchange[cell % self.width] as usize % self.width;
            to < self.cells() && to == row * self.width + column
        })
    }

    /// What is left of an exchange that keeps or transposes the lines, once those that may move are back in order.
    fn put_back(self, exchange: &Permutation) -> Permutation {
        let transposes = self.are_transposed_by(exchange);
        let mut rest = exchange.clone();
        for (cell, to) in rest[..self.cells()].iter_mut().enumerate() {
            let row = if self.rows { cell } else { *to as usize } / self.width;
            let column = if self.columns { cell } else { *to as usize } % self.width;
            *to = if transposes { column * self.width + row } else { row * self.width + column } as u32;
        }
        rest
    }
}

/// A swap and a long cycle, which generate every order of so many things.
pub fn generators_of_orders(things: usize) -> Vec<Permutation> {
    let things = things as u32;
    let mut generators = Vec::new();
    if things > 1 {
        generators.push([1, 0].into_iter().chain(2..things).collect());
    }
    if things > 2 {
        generators.push((1..things).chain([0]).collect());
    }
    generators
}
