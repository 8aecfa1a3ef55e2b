//! Puzzles from schoolbooks: figures of one's own, blanks for signs, division, and functions of one's own.

use super::Dice;

pub fn school(dice: &mut Dice) -> Vec<String> {
    match dice.number(1..=5) {
        1 => own_figure(dice),
        2 => signs(dice),
        3 => remainder(dice),
        4 => long_division(dice),
        _ => vocabulary(dice),
    }
}

fn own_figure(dice: &mut Dice) -> Vec<String> {
    let names = &["a", "b", "c", "d", "e", "f", "g"][..dice.size(3..=7)];
    let mut lines = vec!["figure:".to_owned()];
    for row in names.chunks(dice.size(2..=4)) {
        lines.push(row.iter().map(|name| " ".repeat(dice.size(1..=4)) + name).collect());
    }
    let list = dice.pick(&["lines", "circles", "areas"]);
    let curves: Vec<_> =
        (0..dice.size(2..=3)).map(|_| format!("({})", dice.some(names, 2..=4).join(" "))).collect();
    lines.push(format!("{list} {}", curves.join(", ")));
    lines.push(match dice.number(1..=4) {
        1 if list != "areas" => "for x, y in adjacent: abs(x - y) > 1".into(),
        2 => format!("for part in {list}: sum(part) mod 2 = 1"),
        _ => format!("same(sums({list}))"),
    });
    if dice.percent(60) {
        lines.push("up to symmetry".into());
    }
    lines
}

fn signs(dice: &mut Dice) -> Vec<String> {
    let has_brackets = dice.percent(40);
    let signs = dice.some(&["+", "-", "×", "÷", "join"][..if has_brackets { 4 } else { 5 }], 2..=4);
    let mut run = format!("{} ○ □", dice.number(0..=9));
    for _ in 0..dice.size(1..=2) {
        run += &format!(" {} {}", dice.pick(&["○", "○", "○", "+", "×"]), dice.number(0..=12));
    }
    let rule = format!("{run} {} {}", dice.pick(&["=", "=", "<"]), dice.number(0..=24));
    let mut lines = vec![format!("signs {}", signs.join(", ")), rule];
    if has_brackets {
        lines.push("any brackets".into());
    }
    lines
}

/// The number with some of its digits hidden.
fn hidden(number: i64, chance: i64, dice: &mut Dice) -> String {
    number.to_string().chars().map(|digit| if dice.percent(chance) { '□' } else { digit }).collect()
}

fn remainder(dice: &mut Dice) -> Vec<String> {
    let dividend = dice.number(10..=99);
    let divisor = dice.number(2..=9);
    let [a, b, q, r] =
        [dividend, divisor, dividend / divisor, dividend % divisor].map(|number| hidden(number, 60, dice));
    vec![format!("{a} ÷ {b} = {q} {} {r}", dice.pick(&["……", "余", "remainder"])), "□ < 2".into()]
}

fn long_division(dice: &mut Dice) -> Vec<String> {
    let dividend = dice.number(100..=999);
    let divisor = dice.number(2..=9);
    let mut lines = vec![
        format!("{:>5}", hidden(dividend / divisor, 40, dice)),
        format!("□){}", hidden(dividend, 30, dice)),
    ];
    let mut left = 0;
    for (end, digit) in (3..).zip([dividend / 100, dividend / 10 % 10, dividend % 10]) {
        left = 10 * left + digit;
        if left >= divisor {
            // The first product stands right under the dividend.
            let is_first = lines.len() == 2;
            if !is_first {
                lines.push(format!("{:>end$}", hidden(left, 25, dice)));
            }
            lines.push(format!("{:>end$}", hidden(left - left % divisor, 25, dice)));
            left %= divisor;
        }
    }
    lines.push(format!("{left:>5}"));
    lines
}

fn vocabulary(dice: &mut Dice) -> Vec<String> {
    const RULES: [&str; 9] = [
        "path(adjacent)",
        "path(touching)",
        "for x, y in knight: gcd(x, y) = 1",
        "lcm(r1c1, r1c2) < 7",
        "sorted(rows[1]) = reverse(board[1, 1..3])",
        "[r1c1, r2c1] in [[1, 2], [2, 1], [3, 6], [5, 4]]",
        "r1c2 > max(neighbours(r1c2)) - 2",
        "factorial(r2c2) > sum(board[2..4])",
        "gap(rows[1]) = gap(rows[2])",
    ];
    let start = ["grid 2 by 3", "let gap(line) = max(line) - min(line)"];
    start.into_iter().chain(dice.some(&RULES, 1..=2)).map(String::from).collect()
}
