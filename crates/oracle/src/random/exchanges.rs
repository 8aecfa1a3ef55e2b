//! Small grids and rings up to values, lines, shifts, motions and cycles.

use super::Dice;

pub fn exchanges(dice: &mut Dice) -> Vec<String> {
    let (height, width) =
        dice.pick(&[(1, 5), (1, 6), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3), (3, 4), (4, 4)]);
    let is_ring = height == 1 && dice.percent(50);
    let cells = height * width;
    let colours = if cells > 9 { dice.pick(&[2, 2, 2, width]) } else { dice.size(2..=4) };
    let mut lines = vec![
        pool(dice, colours, cells),
        if is_ring { format!("ring {width}") } else { format!("grid {height} by {width}") },
    ];

    if !is_ring && colours >= height.max(width) && (cells > 9 || dice.percent(40)) {
        lines.push(format!(
            "for l in {}: distinct(l)",
            dice.pick(&["rows", "rows + columns", "rows + columns"])
        ));
    }
    for _ in 0..dice.size(0..=2) {
        lines.push(rule(
            dice,
            colours,
            if is_ring { &["[board]"] } else { &["rows", "columns", "rows + columns"] },
        ));
    }
    while dice.percent(20) {
        lines.push(format!("board[{}] = {}", dice.size(1..=cells), dice.size(1..=colours)));
    }

    let words: &[&str] = if is_ring {
        &["values", "values", "rotation", "reflection"]
    } else {
        &["values", "values", "rows", "rows", "columns", "columns", "translation", "rotation", "reflection"]
    };
    let mut named = dice.some(words, 1..=5);
    if cells <= 6 && dice.percent(30) {
        lines.push(dice.pick(&["cells a, b", "free a, b in 1..2", "cells a, b; a != b"]).into());
        named.push(dice.pick(&["(a b)", "(a b)(board[1] board[2])", "(board[1] board[2])"]));
    }
    lines.push(format!("up to {}", named.join(", ")));
    lines
}

/// The numbers from 1 to `colours`, perhaps listed unequally often.
fn pool(dice: &mut Dice, colours: usize, cells: usize) -> String {
    let repeats = dice.percent(65);
    let mut ranges = vec![format!("1..{colours}"); if repeats { 1 } else { cells.div_ceil(colours) }];
    if dice.percent(25) {
        ranges.push(format!("1..{}", dice.size(1..=2)));
    }
    if cells <= 6 && dice.percent(10) {
        ranges.push("10^6".into());
    }
    format!("numbers {}{}", ranges.join(", "), if repeats { " repeat" } else { "" })
}

/// Most of these respect some of the exchanges, each in other words.
fn rule(dice: &mut Dice, colours: usize, lists: &[&str]) -> String {
    let lines = dice.pick(lists);
    let few = dice.size(1..=2);
    let rules = [
        format!("for l in {lines}: not same(l)"),
        format!("for l in {lines}: max(l) > min(l)"),
        format!("for l in {lines}: count([x = 1 for x in l]) = {few}"),
        format!("for l in {lines}: for v in 1..{colours}: count([x = v for x in l]) <= {}", few + 1),
        format!("for l in {lines}: 2 * sum(l) = {} * count([x > 0 for x in l])", colours + 1),
        format!("for l in {lines}: sum(l) mod 2 = 0"),
        format!("same(sums({lines}))"),
        format!("distinct({})", lists[0]),
        format!("for i in 1..len({0}): for j in 1..i - 1: ({0})[i] != ({0})[j]", lists[0]),
        format!("distinct([number(l) for l in {lines}])"),
        format!("for v in 1..{colours}: v in board"),
        format!("count([a = b for a, b in adjacent]) <= {few}"),
        format!("sum(board) mod 3 = {few}"),
        "for a, b in adjacent: a != b".into(),
        "for a, b in adjacent: abs(a - b) > 0".into(),
        "board[1] != board[2]".into(),
        "board[1] < board[3]".into(),
    ];
    dice.pick(&rules)
}
