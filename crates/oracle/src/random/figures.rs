//! Families of puzzles on figures, as people write them.

use super::Dice;
use super::numbers::Numbers;

#[derive(Clone, Copy)]
struct Figure {
    text: &'static str,
    cells: usize,
    /// Lists of lines, and lists of pairs.
    lines: &'static [&'static str],
    pairs: &'static [&'static str],
}

const fn grid(text: &'static str, cells: usize, lines: &'static [&'static str]) -> Figure {
    Figure { text, cells, lines, pairs: &["adjacent", "adjacent", "touching"] }
}

const fn chain(text: &'static str, cells: usize) -> Figure {
    Figure { text, cells, lines: &["adjacent"], pairs: &["adjacent"] }
}

const OBLONG: &[&str] = &["rows", "columns", "rows + columns", "rows + columns"];
const SQUARE: &[&str] =
    &["rows", "rows + columns", "rows + columns + diagonals", "columns + broken_diagonals"];

const FIGURES: [Figure; 20] = [
    grid("grid 2", 4, SQUARE),
    grid("grid 3", 9, SQUARE),
    grid("grid 3", 9, SQUARE),
    grid("grid 4", 16, SQUARE),
    grid("grid 2 by 3", 6, OBLONG),
    grid("grid 4 by 2", 8, OBLONG),
    grid("grid 3 by 4", 12, OBLONG),
    grid("grid:\n  - ? ?\n  ? ? ?\n  ? ? -", 7, OBLONG),
    grid("grid:\n  ? ? ?\n  ? - ?\n  ? ? ?", 8, OBLONG),
    chain("row 5", 5),
    chain("row 7", 7),
    chain("ring 4", 4),
    chain("ring 6", 6),
    chain("ring 7", 7),
    chain("ring 8", 8),
    Figure { text: "hexagon 2", cells: 7, lines: &["rows", "lines"], pairs: &["adjacent"] },
    Figure { text: "triangle 3", cells: 6, lines: &["lines"], pairs: &[] },
    Figure { text: "triangle 4", cells: 9, lines: &["lines"], pairs: &[] },
    Figure { text: "star 5", cells: 10, lines: &["lines"], pairs: &[] },
    Figure { text: "pyramid 3", cells: 6, lines: &["stacks", "rows"], pairs: &[] },
];

impl Figure {
    fn with_pairs(dice: &mut Dice, most_cells: usize) -> Self {
        let suited = FIGURES.iter().filter(|figure| !figure.pairs.is_empty() && figure.cells <= most_cells);
        *dice.pick(&suited.collect::<Vec<_>>())
    }

    fn on_pairs(self, dice: &mut Dice, rules: &[&str]) -> String {
        format!("for a, b in {}: {}", dice.pick(self.pairs), dice.pick(rules))
    }

    /// The puzzle, now and then with a small rule that spoils its symmetry, and often with `up to`.
    fn puzzle(self, dice: &mut Dice, numbers: &Numbers, rules: Vec<String>) -> Vec<String> {
        let mut lines = vec![numbers.to_string(), self.text.into(), format!("let ends = {}", numbers.ends())];
        lines.extend(rules);
        while dice.percent(25) {
            let cells = dice.order(self.cells);
            let value = dice.pick(&numbers.values);
            let a = format!("board[{}]", cells[0] + 1);
            let b = format!("board[{}]", cells[1] + 1);
            lines.push(match dice.number(0..=5) {
                0..=2 => format!("{a} = {value}"),
                3 => format!("{a} != {value}"),
                4 => format!("{a} <= {value}"),
                _ => format!("{a} < {b}"),
            });
        }
        if dice.percent(50) {
            let motions = ["rotation", "reflection", "rotation, reflection", "rotation, reflection"];
            let cycles = ["(board[1] board[2])", "(board[1] board[2] board[3]), (board[1] board[4])"];
            lines.push(format!("up to {}", dice.pick(&[&motions[..], &cycles].concat())));
        }
        lines
    }
}

/// `#` stands for a list of lines.
const ON_LINES: [&str; 10] = [
    "same(sums(#))",
    "same(sums(#))",
    "distinct(sums(#))",
    "consecutive(sums(#))",
    "for line in #: 2 * sum(line) = len(line) * ends",
    "for line in #: 2 * sum(line) <= len(line) * ends",
    "for line in #: sum(line) mod 3 = 0",
    "for line in #: increasing(line)",
    "for line in #: max(line) - min(line) <= 4",
    "same([product(line) for line in #])",
];

const ON_PAIRS: [&str; 12] = [
    "prime(a + b)",
    "prime(a + b)",
    "not square(a + b)",
    "abs(a - b) != 1",
    "abs(a - b) <= 3",
    "abs(a - b) in [1, 2, 4]",
    "(a + b) mod 2 = 1",
    "a + b != ends",
    "a + b <= ends + 1",
    "a * b mod 3 != 1",
    "a <= b",
    "a mod b = 0 or b mod a = 0 or a + b > 7",
];

/// Sums and the like along lines, on any figure and pool.
pub fn figures(dice: &mut Dice) -> Vec<String> {
    let figure = dice.pick(&FIGURES);
    let numbers = Numbers::any(dice, figure.cells);
    let mut rules = vec![dice.pick(&ON_LINES).replace('#', dice.pick(figure.lines))];
    if !figure.pairs.is_empty() && dice.percent(25) {
        let connected = format!("connected({})", dice.pick(&numbers.values));
        rules.push(if dice.percent(40) { connected } else { figure.on_pairs(dice, &ON_PAIRS) });
    }
    figure.puzzle(dice, &numbers, rules)
}

/// Rules on neighbours only, so that many partial fillings have the same future.
pub fn neighbours(dice: &mut Dice) -> Vec<String> {
    let figure = Figure::with_pairs(dice, 12);
    let numbers = Numbers::any(dice, figure.cells);
    let rules = (0..dice.pick(&[1, 1, 2])).map(|_| figure.on_pairs(dice, &ON_PAIRS)).collect();
    figure.puzzle(dice, &numbers, rules)
}

/// A used-up pool of different numbers, where pairs are in order or are not close.
pub fn orders(dice: &mut Dice) -> Vec<String> {
    const RULES: [&str; 10] = [
        "a < b",
        "a < b",
        "b <= a",
        "abs(a - b) != 1",
        "abs(a - b) > 1",
        "abs(a - b) > 2",
        "a - b != 1",
        "abs(a - b) != 2",
        "a + 1 < b",
        "b - a not in [1, 3]",
    ];
    let figure = Figure::with_pairs(dice, 9);
    let numbers = Numbers::different(dice, figure.cells);
    let mut rules = Vec::new();
    if dice.percent(70) {
        rules.push(figure.on_pairs(dice, &RULES));
    }
    while rules.is_empty() || dice.percent(50) {
        let cells = dice.order(figure.cells);
        rules.push(format!(
            "for a, b in [[board[{}], board[{}]]]: {}",
            cells[0] + 1,
            cells[1] + 1,
            dice.pick(&RULES)
        ));
    }
    figure.puzzle(dice, &numbers, rules)
}

/// Rules that ask only whether cells are equal, so that the values are interchangeable.
pub fn colourings(dice: &mut Dice) -> Vec<String> {
    const ON_COLOURS: [&str; 7] = [
        "for line in #: distinct(line)",
        "for line in #: distinct(line)",
        "for line in #: not same(line)",
        "for a, b in adjacent: a != b",
        "count([a = b for a, b in adjacent]) = 2",
        "for line in #: line[1] = line[len(line)] or distinct(line)",
        "distinct(board[1], board[2], board[4])",
    ];
    let figure = Figure::with_pairs(dice, 16);
    let colours = dice.size(2..=4);
    let mut numbers = Numbers { repeat: dice.percent(75), ..Numbers::different(dice, colours) };
    if !numbers.repeat {
        let copies = figure.cells.div_ceil(colours);
        for colour in std::mem::take(&mut numbers.values) {
            let copies = if dice.percent(20) { copies + 1 } else { copies };
            numbers.values.extend(vec![colour; copies]);
        }
    }
    let chosen = dice.some(&ON_COLOURS, 1..=2);
    let rules = chosen.into_iter().map(|rule| rule.replace('#', dice.pick(figure.lines))).collect();
    figure.puzzle(dice, &numbers, rules)
}

/// `distinct` over shifted cells and differences: queens, Costas arrays, Langford pairs and their kin.
pub fn offsets(dice: &mut Dice) -> Vec<String> {
    const RULES: [&str; 10] = [
        "distinct([board[i] + i for i in 1..n])",
        "distinct([board[i] + i for i in 1..n]); distinct([board[i] - i for i in 1..n])",
        "distinct([board[i] + 20 * i for i in 1..n]); distinct([2 * i - board[i] for i in 1..n])",
        "for gap in 1..n - 2: distinct([board[i + gap] - board[i] for i in 1..n - gap])",
        "distinct([abs(a - b) for a, b in adjacent])",
        "distinct([a + b for a, b in adjacent])",
        "distinct([(board[i] + 2 * i) mod n for i in 1..n])",
        "distinct(board, [board[i] + i + 1 for i in 1..n])",
        "for i in 1..n for j in i + 1..n: abs(board[i] - board[j]) != j - i",
        "for i in 1..n: board[board[i]] != i",
    ];
    if dice.percent(15) {
        let pairs = dice.number(3..=5);
        let gap = dice.number(0..=1);
        let spare = dice.number(0..=1);
        return vec![
            format!("numbers 1..{}; row {pairs}", 2 * pairs + spare),
            format!("let seconds = [board[k] + k + {gap} for k in 1..{pairs}]"),
            format!("distinct(board, seconds); for place in seconds: place <= {}", 2 * pairs + spare),
        ];
    }
    let figure = dice.pick(&[chain("row 4", 4), chain("row 5", 5), chain("row 6", 6), chain("row 7", 7)]);
    let numbers = Numbers::any(dice, figure.cells);
    let mut rules = vec![format!("let n = {}", figure.cells)];
    rules.extend(dice.some(&RULES, 1..=2).into_iter().map(String::from));
    figure.puzzle(dice, &numbers, rules)
}
