//! The cases, damaged at random. `fuzz/` at the project's root runs the same checks for longer.

use crate::invariants::{check_givens, check_puzzle};
use crate::{cases, givens};
use fastrand::Rng;
use loshu_oracle::seeds;

/// One of the texts, with pieces of the others put in and pieces of its own taken out.
fn damaged(texts: &[String], rng: &mut Rng) -> Vec<u8> {
    let mut text: Vec<char> = texts[rng.usize(..texts.len())].chars().collect();
    for _ in 0..rng.usize(1..4) {
        let donor = &texts[rng.usize(..texts.len())];
        let piece = donor.chars().skip(rng.usize(..=donor.chars().count())).take(rng.usize(..8));
        let start = rng.usize(..=text.len());
        text.splice(start..text.len().min(start + rng.usize(..4)), piece);
    }
    let mut bytes = text.into_iter().collect::<String>().into_bytes();
    if rng.u8(..10) == 0 {
        bytes.insert(rng.usize(..=bytes.len()), rng.u8(..));
    }
    bytes
}

#[test]
fn damaged_puzzles_are_read_or_refused() {
    let files = ["counts.txt", "readings.txt", "errors.txt"];
    let cases = files.into_iter().flat_map(cases::read).filter(|case| !case.expected.contains("limit"));
    let texts: Vec<_> = cases.map(|case| case.input).collect();
    for text in &texts {
        check_puzzle(text.as_bytes());
    }
    let mut rng = Rng::with_seed(1);
    for _ in seeds(2000) {
        check_puzzle(&damaged(&texts, &mut rng));
    }
}

#[test]
fn damaged_givens_are_read_or_refused() {
    let texts: Vec<_> = cases::read("givens.txt").iter().map(|case| givens::split(&case.input).1).collect();
    let mut rng = Rng::with_seed(2);
    for _ in seeds(1000) {
        check_givens(&[vec![rng.u8(..)], damaged(&texts, &mut rng)].concat());
    }
}
