//! Boards whose rows and columns have known or common sums.

use super::Dice;
use super::numbers::Numbers;
use super::sums::opening;
use crate::print::joined;
use loshu_model::Int;

/// A board small enough for brute force.
pub fn small(dice: &mut Dice) -> Vec<String> {
    let (height, width) =
        dice.pick(&[(2, 2), (2, 3), (2, 4), (4, 2), (3, 3), (3, 3), (3, 3), (3, 3), (3, 4)]);
    board(dice, height, width)
}

/// A board with room for more kinds of structure, which takes brute force too long.
pub fn large(dice: &mut Dice) -> Vec<String> {
    let (height, width) = dice.pick(&[(4, 4), (4, 4), (4, 4), (4, 4), (3, 4), (2, 6), (5, 3)]);
    board(dice, height, width)
}

fn board(dice: &mut Dice, height: usize, width: usize) -> Vec<String> {
    let cells = height * width;
    let numbers = pool(dice, height, width);
    let names = if dice.percent(50) { dice.order(cells) } else { (0..cells).collect() };
    let board = Board { height, width, names };
    let groups = board.groups(dice);

    let mut lines = opening(&numbers, cells);
    let filling = numbers.draw(dice, cells);
    lines.extend(sums(dice, &groups, &filling));
    while dice.percent(15) {
        let a = dice.size(0..=cells - 1);
        let b = dice.pick(&board.names);
        lines.push(dice.pick(&[
            format!("c{a} = {}", filling[a]),
            format!("c{a} <= c{b}"),
            format!("c{a} mod 2 = 0"),
        ]));
    }
    dice.shuffle(&mut lines[2..]);
    if dice.percent(35) {
        lines.push(board.symmetry());
    }
    lines
}

fn pool(dice: &mut Dice, height: usize, width: usize) -> Numbers {
    let cells = height * width;
    let numbers = match dice.number(0..=9) {
        0 if cells <= 9 => Numbers::any(dice, cells),
        1..=2 => {
            let spare = if cells <= 9 { dice.size(1..=3) } else { 1 };
            Numbers::different(dice, cells + spare)
        }
        3..=4 => spaced_runs(dice, height, width),
        _ => Numbers::different(dice, cells),
    };
    if dice.percent(5) { numbers.huge(dice) } else { numbers }
}

/// Cells, by the numbers in their names.
type Line = Vec<usize>;

struct Board {
    height: usize,
    width: usize,
    /// Row by row, the number in each cell's name.
    names: Vec<usize>,
}

impl Board {
    fn at(&self, row: usize, column: usize) -> usize {
        self.names[row * self.width + column]
    }

    /// The lines that have rules, in groups that may share one sum.
    fn groups(&self, dice: &mut Dice) -> Vec<Vec<Line>> {
        let rows: Vec<Line> = self.names.chunks(self.width).map(<[usize]>::to_vec).collect();
        let columns: Vec<Line> = (0..self.width).map(|at| rows.iter().map(|row| row[at]).collect()).collect();
        let is_square = self.height == self.width;
        let mut others = if is_square { self.diagonals(dice) } else { Vec::new() };
        if dice.percent(12) {
            others.push(dice.some(&self.names, 2..=self.width));
        }
        if is_square && dice.percent(80) {
            return vec![[rows, columns, others].concat()];
        }
        vec![rows, columns, others]
    }

    /// Some of a square's diagonals, whole or broken.
    fn diagonals(&self, dice: &mut Dice) -> Vec<Line> {
        let side = self.width;
        let diagonal = |shift| (0..side).map(|row| self.at(row, (row + shift) % side)).collect();
        let back = |shift| (0..side).map(|row| self.at(row, (shift + 2 * side - 1 - row) % side)).collect();
        match dice.number(0..=9) {
            0..=1 => vec![],
            2..=3 => vec![diagonal(0)],
            4 => dice.some(&[diagonal(0), diagonal(1), diagonal(2), back(0), back(1), back(2)], 2..=4),
            _ => vec![diagonal(0), back(0)],
        }
    }

    /// An `up to` with the mirror, and with the transpose of a square or the flip of an oblong.
    fn symmetry(&self) -> String {
        let Self { height, width, .. } = *self;
        let mut mirror = String::new();
        let mut second = String::new();
        for row in 0..height {
            for column in 0..width {
                let swap_with = |other: usize| format!("(c{} c{other})", self.at(row, column));
                if column < width / 2 {
                    mirror += &swap_with(self.at(row, width - 1 - column));
                }
                if height == width && column < row {
                    second += &swap_with(self.at(column, row));
                }
                if height != width && row < height / 2 {
                    second += &swap_with(self.at(height - 1 - row, column));
                }
            }
        }
        format!("up to {mirror}, {second}")
    }
}

/// Rules that give each group a common sum, or each line its sum in `filling`, or its fair share of the total.
fn sums(dice: &mut Dice, groups: &[Vec<Line>], filling: &[Int]) -> Vec<String> {
    let sum = |line: &Line| format!("c{}", joined(line, " + c"));
    let planted = |line: &Line| line.iter().map(|&cell| &filling[cell]).sum::<Int>();
    let fair = |line: &Line| filling.iter().sum::<Int>() * line.len() / filling.len();
    let lines = groups.iter().flatten();
    match dice.number(0..=3) {
        0 => groups.iter().map(|group| format!("same([{}])", joined(group.iter().map(sum), ", "))).collect(),
        1 => lines.map(|line| format!("{} = {}", sum(line), planted(line))).collect(),
        _ => lines.map(|line| format!("{} = {}", sum(line), fair(line))).collect(),
    }
}

/// Runs with gaps between them, evenly spaced or not: such pools still make magic squares.
fn spaced_runs(dice: &mut Dice, runs: usize, len: usize) -> Numbers {
    let gap = dice.pick(&[1, 2, 7, 20, 40]);
    let uneven = dice.percent(40);
    let starts = (0..runs).map(|run| run * (len + gap) + if uneven { run * run } else { 0 });
    Numbers {
        values: starts.flat_map(|start| (start + 1..=start + len).map(Int::from)).collect(),
        repeat: false,
    }
}
