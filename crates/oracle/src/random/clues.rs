//! Families with the tight clues of newspaper puzzles.

use super::Dice;

/// A Latin square with cages, lines of consecutive numbers, and clues on whole lines.
pub fn clues(dice: &mut Dice) -> Vec<String> {
    let (rows, size) = dice.pick(&[(4, 4), (4, 4), (3, 5), (2, 6)]);
    let boxes = if rows == 4 && dice.percent(50) { " + boxes(2, 2)" } else { "" };
    let mut lines = vec![format!(
        "numbers 1..{size} repeat; grid {rows} by {size}; for l in rows + columns{boxes}: distinct(l)"
    )];
    for _ in 0..dice.size(1..=3) {
        let first = dice.size(0..=rows * size - 1);
        let length = dice.size(2..=8);
        let cells = if dice.percent(50) {
            dice.order(rows * size)
        } else {
            (first..rows * size).chain(0..first).collect()
        };
        let cage: Vec<String> = cells[..length].iter().map(|cell| format!("board[{}]", cell + 1)).collect();
        let total = (length * (size + 1) / 2) as i64 + dice.number(-2..=2);
        let row = dice.size(1..=rows);
        let all = cage.join(", ");
        let few = cage[..length.min(3)].join(", ");
        let clue = dice.size(2..=3);
        let on_row = |rule: &str| format!("for l in [rows[{row}]]: {rule}");
        lines.push(match dice.number(0..=9) {
            0..=2 => format!("sum({all}) = {total}"),
            3 => format!("sum({all}) - 3 * {} in [{}, {total}]", cage[0], total - 7),
            4 => format!("consecutive({few})"),
            5 => format!("distinct({few}); product({few}) mod 4 = 0"),
            6 => on_row(&format!("count([l[i] = max([l[j] for j in 1..i]) for i in 1..{size}]) = {clue}")),
            7 => on_row(&format!("sum([l[i] * (i <= l[1]) for i in 1..{size}]) = {}", 3 * clue)),
            8 => crossing_sums(dice, rows, size),
            _ => format!("{} < {}", cage[0], cage[1]),
        });
    }
    lines
}

/// Each value must fill one of some shapes, which may or may not be enough to cover the row.
pub fn tilings(dice: &mut Dice) -> Vec<String> {
    let shapes: Vec<&[usize]> =
        (0..3).map(|_| dice.pick(&[&[0, 1][..], &[0, 2], &[0, 1], &[0, 1, 2], &[0, 1, 3]])).collect();
    let mut cells: usize = shapes.iter().map(|shape| shape.len()).sum();
    if dice.percent(15) {
        cells += 1;
    }
    let mut lines = vec![format!("numbers 1..3 repeat; ring {cells}")];
    for (value, shape) in (1..).zip(shapes) {
        let value = if dice.percent(5) { 1 } else { value };
        lines.push(format!(
            "any([all([board[(i + d) mod {cells} + 1] = {value} for d in {shape:?}]) for i in 1..{cells}])"
        ));
    }
    let extras = ["up to rotation, reflection", "board[1] = board[2]", "board[2] = 1", "board[3] != 2"];
    lines.extend(dice.some(&extras, 0..=1).into_iter().map(String::from));
    lines
}

/// Two long sums with no cell in common, which both want large numbers or both small ones.
fn crossing_sums(dice: &mut Dice, rows: usize, size: usize) -> String {
    let length = (rows * size / 2).min(6);
    let lean = dice.pick(&[-3, -2, 2, 3]);
    let sum = |first: usize| {
        let cells: Vec<String> = (0..length).map(|at| format!("board[{}]", first + 2 * at)).collect();
        format!("sum({}) = {}", cells.join(", "), (length * (size + 1) / 2) as i64 + lean)
    };
    format!("{}; {}", sum(1), sum(2))
}
