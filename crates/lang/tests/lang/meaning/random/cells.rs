//! Random pools, figures and cells, with few enough fillings to try them all.

use super::Maker;
use crate::meaning::reference::figures::{Figure, Line};
use crate::meaning::reference::fillings::pool_of;
use crate::meaning::tree::{CellId, CellKind, Exchanges, Pool, Statement};

/// About so many fillings are left open.
const FILLINGS: usize = 130;

impl Maker {
    /// So many different numbers, ascending. Most such sets have a 0, a gap or a negative number.
    fn numbers(&mut self, count: usize) -> Vec<i64> {
        let mut next = self.dice.pick(&[-6, -3, -2, -1, -1, 0, 0, 0, 1, 1, 2, 8]);
        let gaps = self.dice.pick(&[0, 30, 60]);
        let mut numbers = Vec::new();
        for _ in 0..count {
            numbers.push(next);
            next += if self.dice.percent(gaps) { self.dice.number(2..=6) } else { 1 };
        }
        if self.dice.percent(15) {
            numbers[count - 1] += self.dice.pick(&[10, 100]);
        }
        numbers
    }

    /// States a pool for so many cells, or now and then leaves it to the default.
    pub fn add_pool(&mut self, cells: usize) {
        let repeats = self.dice.percent(45);
        let count = if repeats { self.dice.size(2..=5) } else { cells + self.dice.size(0..=2) };
        let mut entries = self.numbers(count);
        if !repeats && count > 1 && self.dice.percent(30) {
            let at = self.dice.size(1..=count - 1);
            entries[at] = entries[at - 1];
        }
        if self.dice.percent(92) {
            self.puzzle.pool = Some(Pool { entries, repeats });
        }
    }

    pub fn add_free_cell(&mut self) {
        let count = self.dice.size(3..=6);
        let values = self.numbers(count);
        let name = self.fresh_name("n");
        self.puzzle.add_cell(name, CellKind::Free(values));
    }

    pub fn add_named_cell(&mut self) {
        let name = self.fresh_name("n");
        self.puzzle.add_cell(name, CellKind::Named);
    }

    /// Two or three cells that are in no figure.
    pub fn add_loose_cells(&mut self) {
        let named = self.dice.size(0..=2);
        for _ in 0..named {
            self.add_named_cell();
        }
        if named > 0 {
            self.add_pool(named);
        }
        let fewest = 2 - named;
        for _ in 0..self.dice.size(fewest..=fewest + 1) {
            self.add_free_cell();
        }
    }

    pub fn grid(&mut self, height: usize, width: usize, may_have_holes: bool) -> Figure {
        let holes = if may_have_holes { self.dice.pick(&[0, 25]) } else { 0 };
        loop {
            let mut row = |_| (0..width).map(|_| !self.dice.percent(holes)).collect();
            let is_cell: Vec<Vec<bool>> = (0..height).map(&mut row).collect();
            if is_cell.concat().contains(&true) {
                return Figure::grid(&is_cell);
            }
        }
    }

    fn own_figure(&mut self) -> Figure {
        let row_lengths = [self.dice.size(2..=3), self.dice.size(1..=2)];
        let cells: Line = (0..row_lengths.iter().sum()).collect();
        let mut curves = |shortest: usize, most: usize| -> Vec<Line> {
            let count = self.dice.size(1..=most);
            (0..count).map(|_| self.dice.some(&cells, shortest..=4)).collect()
        };
        let lines = curves(2, 2);
        let circles = curves(3, 1);
        let areas = curves(1, 1);
        Figure::own(&row_lengths, lines, circles, areas)
    }

    pub fn figure_of_shape(&mut self, shape: &str) -> Figure {
        match shape {
            "grid" => {
                let height = self.dice.size(1..=4);
                let width = if self.dice.percent(50) { height } else { self.dice.size(1..=4) };
                self.grid(height, width, true)
            }
            "row" => Figure::row(self.dice.size(1..=5)),
            "ring" => Figure::ring(self.dice.size(1..=6)),
            "pyramid" => Figure::pyramid(self.dice.size(1..=4)),
            "triangle" => Figure::triangle(self.dice.size(2..=5)),
            "hexagon" => Figure::hexagon(self.dice.size(1..=3)),
            "star" => Figure::star(self.dice.size(5..=8)),
            "figure" => self.own_figure(),
            _ => panic!("no figure is called {shape}"),
        }
    }

    /// Lays out the figure, with a pool. Each cell is called by its place, in either way, or by a drawn name.
    pub fn add_figure(&mut self, figure: Figure) {
        for cell in 0..figure.cell_count() {
            let (row, column) = figure.place_of(cell);
            let name = match self.dice.size(1..=12) {
                _ if figure.shape == "figure" => format!("cell{cell}"),
                1..=3 if figure.list("rows").is_some() => format!("board[{}, {}]", row + 1, column + 1),
                4..=8 if figure.list("rows").is_some() => format!("r{}c{}", row + 1, column + 1),
                12 => format!("cell{cell}"),
                _ => format!("board[{}]", cell + 1),
            };
            self.puzzle.add_cell(name, CellKind::InFigure);
        }
        self.add_pool(figure.cell_count());
        self.puzzle.figure = Some(figure);
    }

    /// Gives so many of the figure's cells that few fillings are left. The `wanted` cells are the last to go.
    pub fn add_givens(&mut self, wanted: &[CellId]) {
        let pool = pool_of(&self.puzzle);
        let mut unused = pool.entries.clone();
        let mut open = self.puzzle.cells_of(&CellKind::InFigure);
        self.dice.shuffle(&mut open);
        open.sort_by_key(|cell| !wanted.contains(cell));

        loop {
            let choices = |filled: usize| if pool.repeats { unused.len() } else { unused.len() - filled };
            if (0..open.len()).map(choices).fold(1, usize::saturating_mul) <= FILLINGS {
                return;
            }
            let id = open.pop().expect("a cell is open");
            let at = self.dice.size(0..=unused.len() - 1);
            let cell = &mut self.puzzle.cells[id];
            cell.given = Some(if pool.repeats { unused[at] } else { unused.remove(at) });
            cell.name = format!("board[{}]", id + 1);
        }
    }

    /// So small that every image of every filling can be made.
    pub fn add_grid_in_classes(&mut self) {
        let (height, width) = self.dice.pick(&[(1, 4), (2, 2), (2, 3), (3, 2), (3, 3)]);
        let figure = match self.dice.size(1..=8) {
            1 => Figure::row(4),
            2 => Figure::ring(4),
            _ => self.grid(height, width, true),
        };
        let mut named = vec![Exchanges::Translation, Exchanges::Values];
        if figure.shape != "ring" {
            named.extend([Exchanges::Rows, Exchanges::Columns]);
        }
        let cells = figure.cell_count();
        self.add_figure(figure);

        let repeats = cells > 4 || self.dice.percent(50);
        let count = if cells > 6 { 2 } else { 3 };
        let mut entries = self.numbers(count);
        if !repeats || self.dice.percent(30) {
            entries.extend(self.dice.some(&entries, 1..=3));
        }
        self.puzzle.pool = Some(Pool { entries, repeats });
        if cells <= 4 && self.dice.percent(40) {
            self.add_free_cell();
        }
        if cells > 6 && self.dice.percent(50) {
            self.add_givens(&[]);
        }
        for exchanges in self.dice.some(&named, 1..=3) {
            self.state(Statement::UpTo(exchanges));
        }
        if self.dice.percent(50) {
            self.add_symmetry();
        }
    }

    pub fn add_symmetry(&mut self) {
        let figure = self.puzzle.figure.as_ref().expect("a figure");
        let cells = self.puzzle.cells_of(&CellKind::InFigure);
        let mut choices = vec![Exchanges::Symmetry];
        if figure.shape != "figure" {
            choices.extend([Exchanges::Rotation, Exchanges::Reflection]);
        }
        if cells.len() >= 4 {
            let moved = self.dice.some(&cells, 4..=4);
            let two_swaps = vec![moved[..2].to_vec(), moved[2..].to_vec()];
            choices.push(Exchanges::Cycles(vec![vec![moved[..3].to_vec()]]));
            choices.push(Exchanges::Cycles(vec![two_swaps, vec![moved[1..3].to_vec()]]));
        }
        let exchanges = self.dice.pick(&choices);
        self.state(Statement::UpTo(exchanges));
    }
}
