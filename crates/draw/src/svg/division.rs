//! A long division, as it is worked on paper.

use super::Scene;
use super::canvas::{At, Canvas, PLAIN, segment};
use super::equation::DIGIT_SIDE;
use super::point::point;
use super::tokens::Symbol;
use crate::text::division::places;
use loshu_lang::{Division, Piece};

const GAP: f64 = 8.0;
/// Places among a division's numbers.
const QUOTIENT: usize = 0;
const DIVISOR: usize = 1;
const DIVIDEND: usize = 2;

/// `number` draws one number, with each symbol a column wide.
pub(super) fn draw(scene: &Scene, division: &Division, number: impl Fn(&[Symbol]) -> Canvas) -> Canvas {
    let symbol = |piece: &Piece| match piece {
        Piece::Text(digit) => digit.chars().next().map(Symbol::Figure),
        _ => piece.cell().map(|cell| Symbol::Digit(cell.index())),
    };
    let numbers: Vec<Canvas> =
        division.numbers.iter().map(|it| number(&it.iter().filter_map(symbol).collect::<Vec<_>>())).collect();
    let ends = division.ends(places(division, |cell| scene.value(cell)).as_deref());
    let right = |at: usize| ends[at] as f64 * DIGIT_SIDE;
    let left = |at: usize| right(at) - numbers[at].width;
    let mut canvas = Canvas::default();
    canvas.place(&numbers[QUOTIENT], (left(QUOTIENT), 0.0));

    // The divisor and the dividend, with the bracket between them and over the dividend.
    let top = canvas.height + GAP;
    let bottom = top + GAP + numbers[DIVISOR].height.max(numbers[DIVIDEND].height);
    for at in [DIVISOR, DIVIDEND] {
        canvas.place(&numbers[at], (left(at), bottom - numbers[at].height));
    }
    let corner = left(DIVIDEND) - 0.3 * DIGIT_SIDE;
    let bend = point(corner, bottom - 1.5 * GAP);
    let foot = point(corner - 0.4 * DIGIT_SIDE, bottom);
    let mut rules = format!("M{}H{}Q{bend} {foot}", point(right(DIVIDEND), top), At(corner));

    // The working, in which every other row is taken away and has a rule under it.
    for (at, row) in numbers.iter().enumerate().skip(DIVIDEND + 1) {
        canvas.place(row, (left(at), canvas.height + GAP));
        if at % 2 == 1 {
            let level = canvas.height + GAP;
            let next = (at + 1).min(numbers.len() - 1);
            segment(&mut rules, (left(at).min(left(at - 1)), level), (right(next).max(right(at)), level));
            canvas.reach((0.0, level + 1.0));
        }
    }
    canvas.path(&rules, 2.0, PLAIN);
    canvas
}
