//! Says which lines made each choice, where the sweep knew only how many did.

use super::{DIGIT_BITS, MOST_DIGITS};
use crate::methods::sweep::legend::Trail;
use crate::methods::sweep::subsets::{binomial, nth_subset};
use crate::shapes::alike::{AlikeLines, Crossed, Need};
use loshu_model::Int;

/// The step in which some lines of a kind make one of its choices, other than the first.
pub struct Division {
    pub step: usize,
    pub kind: usize,
    pub choice: usize,
}

/// `divisions` has those of each row.
pub fn decode(lines: &AlikeLines, divisions: &[Vec<Division>], trail: &Trail, values: &mut [i64]) {
    let mut by_kind: Vec<Vec<usize>> = Vec::new();
    let mut entered = 0;
    let mut all_crossed = Vec::new();
    for (row, divisions) in lines.rows.iter().zip(divisions) {
        by_kind.resize(row.choices.len(), Vec::new());
        for &kind in &row.entering {
            by_kind[kind].push(entered);
            entered += 1;
        }
        let own = match &row.need {
            Need::Known(_) => None,
            Need::OfALine(kinds) => kinds.iter().find_map(|&(kind, _)| by_kind[kind].pop()),
        };

        let mut made = Vec::new();
        for &Division { step, kind, choice } in divisions {
            let (some, rest) = divided(std::mem::take(&mut by_kind[kind]), trail, step);
            by_kind[kind] = rest;
            made.push((some, &row.choices[kind][choice]));
        }
        for (rest, choices) in std::mem::take(&mut by_kind).into_iter().zip(&row.choices) {
            made.extend(choices.first().map(|first| (rest, first)));
        }

        let mut crossed = Crossed { own, fillings: Vec::new() };
        for (members, choice) in made {
            crossed.fillings.extend(members.iter().map(|&line| (line, choice.filling)));
            if let Some(kind) = choice.next {
                by_kind.resize(by_kind.len().max(kind + 1), Vec::new());
                by_kind[kind].extend(members);
            }
        }
        all_crossed.push(crossed);
    }
    (lines.fill)(&all_crossed, values);
}

/// The subset is numbered by the digits below the one that the trail took, and by its copies of that and of the shifts.
fn divided(members: Vec<usize>, trail: &Trail, step: usize) -> (Vec<usize>, Vec<usize>) {
    let label = usize::from(trail.choices[step].label);
    let chosen = label / MOST_DIGITS;
    let shifts = label % MOST_DIGITS;
    let mut number = Int::ZERO;
    for choice in &trail.choices[step..=step + shifts] {
        number = (number << DIGIT_BITS) + choice.copy;
    }
    number += binomial(members.len() as u64, chosen as u64) % (Int::ONE << (DIGIT_BITS * shifts));
    nth_subset(members, chosen, number)
}
