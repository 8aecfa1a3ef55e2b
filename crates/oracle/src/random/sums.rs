//! Families of arithmetic: linear rules, separate equations, and words.

use super::Dice;
use super::numbers::Numbers;
use crate::print::joined;
use loshu_model::Int;

/// The pool and the cells `c0`, `c1`, …
pub fn opening(numbers: &Numbers, cells: usize) -> Vec<String> {
    vec![numbers.to_string(), format!("cells c{}", joined(0..cells, ", c"))]
}

/// Linear equations and bounds that one filling satisfies.
pub fn sums(dice: &mut Dice) -> Vec<String> {
    let mut cells = dice.size(3..=8);
    let numbers = match dice.number(1..=10) {
        1..=3 => {
            cells = dice.size(3..=5);
            Numbers::wide(dice, [130, 65, 33][cells - 3])
        }
        4 => Numbers::any(dice, cells).huge(dice),
        _ => Numbers::any(dice, cells),
    };
    let mut lines = opening(&numbers, cells);
    let mut filling = numbers.draw(dice, cells);
    if dice.percent(20) {
        lines.push(format!("free c{cells} in -2..{}", dice.pick(&[3, 9, 70])));
        filling.push(dice.number(-2..=3).into());
    }
    let factors =
        dice.pick(&[&[1][..], &[1, 1, -1], &[1, 1, 1, -1, -1, 2, -2, 3], &[1, -1, 2, 5, -6, 10, 100]]);
    let all: Vec<usize> = (0..filling.len()).collect();
    for _ in 0..dice.size(1..=cells - 1) {
        let terms: Vec<(usize, i64)> =
            dice.some(&all, 2..=5).into_iter().map(|cell| (cell, dice.pick(factors))).collect();
        let value: Int = terms.iter().map(|&(cell, factor)| &filling[cell] * factor).sum();
        let form = joined(terms.iter().map(|(cell, factor)| format!("{factor}*c{cell}")), " + ");
        let form = form.replace("+ 1*", "+ ").replace("+ -", "- ");
        let slack = dice.number(1..=4);
        lines.push(match dice.number(0..=14) {
            0 => format!("{form} <= {}", value + slack),
            1 => format!("{form} > {}", value - slack),
            2 => format!("{form} != {}", value + slack),
            3 => format!("{form} in [{value}, {}]", &value + slack),
            4 => format!("({form} - {value}) mod {} = 0", slack + 1),
            5 => format!("{} <= {form} <= {}", &value - slack, &value + 1),
            6 => format!("abs({form}) = abs({value})"),
            _ => format!("{form} = {value}"),
        });
    }
    lines
}

/// Small equations with no cell in common, some of them alike, and perhaps a cell in none.
pub fn equations(dice: &mut Dice) -> Vec<String> {
    const SHAPES: [&str; 16] = [
        "? + ? = ?",
        "? + ? = ?",
        "? - ? = ?",
        "? * ? = ?",
        "? / ? = ?",
        "? + ? = 2 * ?",
        "? + ? = ? + ?",
        "? + ? = ? + 1",
        "? = 2 * ?",
        "? + ? = ends",
        "? - ? = 1",
        "? mod ? = ?",
        "prime(? + ?)",
        "? < ?",
        "? > 3",
        "? + ? + ? = ends + 3",
    ];
    let mut shapes = vec![dice.pick(&SHAPES)];
    for _ in 0..dice.size(1..=3) {
        shapes.push(if dice.percent(40) { dice.pick(&shapes) } else { dice.pick(&SHAPES) });
    }
    let cells = shapes.concat().matches('?').count() + dice.pick(&[0, 0, 0, 1, 2]);
    let numbers = match dice.number(0..=9) {
        0..=5 => Numbers::evenly(dice.pick(&[1, 1, 1, 0, -2]).into(), 1.into(), cells + dice.size(0..=3)),
        6 => Numbers::wide(dice, cells + 8),
        _ => Numbers::any(dice, cells),
    };
    let mut lines = opening(&numbers, cells);
    let mut unused = dice.order(cells).into_iter();
    lines.push(format!("let ends = {}", numbers.ends()));
    for shape in shapes {
        let mut rule = shape.to_string();
        for cell in unused.by_ref().take(shape.matches('?').count()) {
            rule = rule.replacen('?', &format!("c{cell}"), 1);
        }
        lines.push(rule);
    }
    if dice.percent(12) {
        lines.push(format!("c0 = {}", dice.pick(&numbers.values)));
    }
    if dice.percent(15) {
        lines.push("up to (c0 c1)".into());
    }
    lines
}

/// A true sum, difference or product in some base, with its digits hidden by letters and boxes.
pub fn words(dice: &mut Dice) -> Vec<String> {
    let base = dice.pick(&[2, 3, 4, 5, 6, 7, 10, 10, 10, 12, 16]);
    let len = if base <= 7 && dice.percent(50) { dice.size(8..=70) } else { dice.size(1..=4) };
    let mut numeral = |len: usize| {
        let len = dice.size(len.div_ceil(2)..=len);
        (0..len).fold(Int::ZERO, |high, _| high * base + dice.number(0..=base - 1))
    };
    let a = numeral(len);
    let b = numeral(len);
    let c = numeral(len);
    let short = numeral(2);
    let (shape, values) = match dice.number(0..=6) {
        0..=2 => ("? + ? = ?", vec![a.clone(), b.clone(), a + b]),
        3 => ("? + ? + ? = ?", vec![a.clone(), b.clone(), c.clone(), a + b + c]),
        4 => ("? - ? = ?", vec![&a + &b, b, a]),
        5 => ("? * ? = ?", vec![a.clone(), short.clone(), a * short]),
        _ => ("? / ? = ?", vec![&a * &b, b, a]),
    };

    // Boxes may repeat a letter's digit only where there is no `numbers` line.
    let boxes = dice.pick(&[0, 0, 20]);
    let symbols = symbols(dice, base as usize);
    let mut equation = shape.to_string();
    for value in values {
        let mut word = String::new();
        for digit in value.in_radix(base as _).to_string().chars() {
            let digit = digit.to_digit(base as u32).expect("no value is negative");
            word.push(if len < 8 && dice.percent(boxes) { '□' } else { symbols[digit as usize] });
        }
        if word.chars().all(|symbol| symbol.is_ascii_digit()) {
            word.replace_range(..1, "□");
        }
        equation = equation.replacen('?', &word, 1);
    }

    let mut lines = vec![format!("base {base}"), equation];
    if dice.percent(30) {
        lines.push("allow leading zeros".into());
    }
    if dice.percent(20) {
        lines.push(format!("numbers 0..{}{}", base + dice.number(-1..=1), dice.pick(&["", " repeat"])));
    }
    lines
}

/// What each digit is written as: a letter of its own, or now and then itself.
fn symbols(dice: &mut Dice, base: usize) -> Vec<char> {
    let shown = dice.pick(&[0, 15, 50]);
    let letters = dice.order(26);
    let mut symbols = Vec::new();
    for (digit, &letter) in letters[..base].iter().enumerate() {
        let is_shown = digit < 10 && dice.percent(shown);
        symbols.push(char::from(if is_shown { b'0' + digit as u8 } else { b'A' + letter as u8 }));
    }
    symbols
}

/// Rules about the digits of numbers whose length is not known.
pub fn digits(dice: &mut Dice) -> Vec<String> {
    let base = dice.pick(&[3, 4, 5, 10]);
    let factor = dice.number(2..=4);
    let most = dice.pick(&[20, 64, 130]);
    let text = match dice.number(0..=5) {
        0 => format!("free n in 0..{most}; distinct(digits(n * n))"),
        1 => format!("free n in -2..{most}; sum(digits(n)) = {factor}"),
        2 => format!("free n in 1..{most}; anagram(digits(n), digits({factor} * n)) or n = 1"),
        3 => format!("free m, n in 0..14; len(digits(m * n)) = {}; m < n", factor - 1),
        4 => format!("free a, b, c, d in 1..{factor}; anagram([a, b, 1], [c + 1, d, a])"),
        _ => {
            let rule = dice.pick(&["a < b", "a mod b = 0", "(a + b) mod 3 = 0", "a = 2 * b", "square(a)"]);
            format!("numbers {}..{}; numerals a, b; {rule}", dice.number(0..=1), (base - 1).min(3))
        }
    };
    vec![format!("base {base}"), text]
}

/// Cells with over 128 values, which a plan branches on digit by digit, before or after narrow ones.
pub fn wide(dice: &mut Dice) -> Vec<String> {
    const RULES: [&str; 9] = [
        "a + b = top + c",
        "a < b; b - a <= 2 * c",
        "abs(a - b) = c",
        "(a * b) mod 97 = c",
        "a + b <= top; (a + b) mod 41 = c",
        "a = 3 * b + c",
        "max(a, b) - min(a, b) < c; up to (a b)",
        "prime(a); a + 1 = b + c",
        "40 * c + a = 2 * b = a + 20 * d + 20",
    ];
    let first = dice.pick(&[1, 1, 0, -70, 5000]);
    let step = dice.pick(&[1, 1, 1, 3]);
    let last = first + step * dice.pick(&[127, 128, 129, 140, 160]);
    let values = if step == 1 {
        format!("{first}..{last}")
    } else {
        format!("[{first} + {step} * i for i in 0..{}]", (last - first) / step)
    };
    let mut lines = vec![
        if dice.percent(30) {
            format!("numbers {first}..{}; cells a, b", first + 129)
        } else {
            format!("free a, b in {values}")
        },
        "free c, d in 1..3".into(),
    ];
    dice.shuffle(&mut lines);
    lines.extend([format!("let top = {}", first + last), dice.pick(&RULES).into(), "d <= c".into()]);
    lines
}
