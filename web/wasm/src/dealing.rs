//! New hands for games such as 24, in which listed numbers are joined by signs and brackets.

use crate::editing::without_givens;
use crate::host::{report, solver};
use crate::setback::Outcome;
use loshu::{CellKind, Integer, Puzzle};
use loshu_protocol::Level;

/// A level is a place among so many hands that can be solved, so it suits any target and any signs.
const COMPARED: usize = 15;
const MOST_TRIED: usize = 300;
/// Cards go from 1 to this, or to the largest in the first hand of the series.
const USUAL_HIGHEST: u64 = 10;

pub fn hand(puzzle: &Puzzle) -> Option<Vec<Integer>> {
    if !puzzle.cell_kinds().any(|kind| kind == CellKind::Bracketing) {
        return None;
    }
    puzzle.listed_numbers()
}

struct Dealt {
    text: String,
    /// How many ways of laying out its cards, signs and brackets are right.
    ease: f64,
}

pub fn deal(text: &str, first: &str, level: Level, seed: u32) -> Outcome<Option<String>> {
    let puzzle = Puzzle::parse(text)?;
    let Some(present) = hand(&puzzle) else { return Ok(None) };
    let blank = without_givens(&puzzle)?;
    let largest =
        hand(&Puzzle::parse(first)?).and_then(|cards| cards.last()?.to_i64()).map_or(0, i64::unsigned_abs);
    let highest = largest.max(USUAL_HIGHEST);

    let mut random = Random(seed.into());
    let mut seen = vec![present.clone()];
    let mut solvable = Vec::new();
    for _ in 0..MOST_TRIED {
        let mut cards: Vec<Integer> = present.iter().map(|_| (1 + random.next() % highest).into()).collect();
        cards.sort();
        if seen.contains(&cards) {
            continue;
        }
        let dealt = blank.edit_numbers(cards.iter().cloned())?;
        let ease = solver().count(&dealt)?.total().to_f64() * exchanges(&cards);
        seen.push(cards);
        if ease > 0.0 {
            solvable.push(Dealt { text: dealt.text().to_owned(), ease });
            report(solvable.len() as f64 / COMPARED as f64);
        }
        if solvable.len() == COMPARED {
            break;
        }
    }

    solvable.sort_by(|one, other| one.ease.total_cmp(&other.ease));
    let chosen = match level {
        Level::Easy => solvable.last(),
        Level::Medium => solvable.get(solvable.len() / 2),
        Level::Hard => solvable.first(),
    };
    Ok(chosen.map(|dealt| dealt.text.clone()))
}

/// The ways to exchange equal cards, which a count of solutions does not tell apart.
fn exchanges(cards: &[Integer]) -> f64 {
    cards.chunk_by(PartialEq::eq).flat_map(|equal| 1..=equal.len()).map(|factor| factor as f64).product()
}

/// Knuth's linear congruential generator, which is random enough for cards.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        self.0 >> 32
    }
}
