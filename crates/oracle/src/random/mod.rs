//! Seeded random puzzles, in families that each aim at one part of the engine.

mod clues;
mod dice;
mod exchanges;
mod figures;
mod lines;
mod long;
mod models;
mod numbers;
mod recurrences;
mod school;
mod soup;
mod states;
mod sums;

pub use dice::Dice;
pub use soup::random_number;

use crate::{Truth, parse, print};
use loshu_model::Model;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Every kind of expression, with fractions, undefined values and lists of any length.
    Soup,
    /// The same over pools wider than a bit mask, or where machine integers end.
    Extremes,
    /// Independent parts, free cells, and cells that no rule mentions.
    Parts,
    /// Rules with their images under a group or under the pool's complement; some lack one image.
    Symmetric,
    /// Linear equations and bounds.
    Sums,
    /// Equations that share only the pool.
    Equations,
    /// Alphametics in several bases, with words of up to 70 symbols.
    Words,
    /// `digits`, `anagram` and `numerals`, which bring helper cells.
    Digits,
    /// Rules along the lines of every figure.
    Figures,
    /// Rules on neighbouring cells.
    Neighbours,
    /// Pairs that are in order, or not close, in a used-up pool.
    Orders,
    /// Interchangeable values.
    Colourings,
    /// `distinct` over shifted cells and differences.
    Offsets,
    /// Rows and columns with known or common sums.
    Lines,
    /// A few cells, or a common sum, with more values than a mask has bits.
    Wide,
    /// A row or ring with one rule on neighbours.
    Routes,
    /// Rules about consecutive numbers on a random graph.
    Numberings,
    /// Different numbers, each barred from a few cells.
    Barred,
    /// Rows that are a set of sets.
    Partitions,
    /// Small numbers under rules along lines, or in one piece.
    Matrices,
    /// Latin rectangles.
    Latin,
    /// Latin squares with cages and clues on lines.
    Clues,
    /// Values that must each fill one of some shapes.
    Tilings,
    /// Figures of one's own, blanks for signs, division, and the functions of lists and pairs.
    School,
    /// Comparisons and remainders of numerals of up to 130 digits.
    Numerals,
    /// The least, greatest or total of each prefix or suffix, along or across a strip.
    Running,
    /// Products that are known, of factors with many values or huge ones.
    Products,
    /// Classes under values, rows, columns and translation, which the rules may respect or not.
    Exchanges,
    /// Different numbers that rise or fall along the lines of a thin grid.
    Tableaux,
    /// Small numbers with a sum for each line, and a few givens.
    Margins,
    /// `Lines` on boards of up to 4 by 4. Brute force takes too long for most, so it is not in `ALL`.
    LargeLines,
    /// These aim at one method each, and are not in `ALL` either: runs of signs, perhaps with brackets; rules
    /// that only compare; sums that cross; a pool with repeats under rules of equality; and a few pieces.
    Signs,
    Comparisons,
    Crossings,
    Repeats,
    FewPieces,
}

/// A puzzle with all of its solutions.
#[derive(Clone, Debug)]
pub struct Case {
    /// To paste into the program.
    pub text: String,
    pub model: Model,
    pub truth: Truth,
}

impl Family {
    pub const ALL: [Self; 30] = [
        Self::Soup,
        Self::Extremes,
        Self::Parts,
        Self::Symmetric,
        Self::Sums,
        Self::Equations,
        Self::Words,
        Self::Digits,
        Self::Figures,
        Self::Neighbours,
        Self::Orders,
        Self::Colourings,
        Self::Offsets,
        Self::Lines,
        Self::Wide,
        Self::Routes,
        Self::Numberings,
        Self::Barred,
        Self::Partitions,
        Self::Matrices,
        Self::Latin,
        Self::Clues,
        Self::Tilings,
        Self::School,
        Self::Numerals,
        Self::Running,
        Self::Products,
        Self::Exchanges,
        Self::Tableaux,
        Self::Margins,
    ];

    /// A puzzle that brute force solves in some milliseconds. About nine in ten have a solution.
    pub fn case(self, seed: u64) -> Case {
        // Fractions and huge numbers make each step dearer.
        let most_steps = match self {
            Self::Soup | Self::Extremes | Self::Parts | Self::Symmetric => 40_000,
            Self::Words | Self::School => 60_000,
            Self::LargeLines => 100_000_000,
            _ => 500_000,
        };
        let mut dice = Dice::new(seed << 8 | self as u64);
        let may_have_none = dice.percent(25);
        loop {
            let (text, model) = self.puzzle(&mut dice);
            if let Some(truth) = Truth::of(&model, most_steps)
                && (may_have_none || !truth.solutions().is_empty())
            {
                return Case { text, model, truth };
            }
        }
    }

    /// A puzzle's text and model, however hard it is to solve.
    pub fn puzzle(self, dice: &mut Dice) -> (String, Model) {
        let built = |model: Model| (print(&model), model);
        let lines = match self {
            Self::Soup => return built(models::soup(dice)),
            Self::Extremes => return built(models::extremes(dice)),
            Self::Parts => return built(models::parts(dice)),
            Self::Symmetric => return built(models::symmetric(dice)),
            Self::Sums => sums::sums(dice),
            Self::Equations => sums::equations(dice),
            Self::Words => sums::words(dice),
            Self::Digits => sums::digits(dice),
            Self::Figures => figures::figures(dice),
            Self::Neighbours => figures::neighbours(dice),
            Self::Orders => figures::orders(dice),
            Self::Colourings => figures::colourings(dice),
            Self::Offsets => figures::offsets(dice),
            Self::Lines => lines::small(dice),
            Self::Wide => sums::wide(dice),
            Self::Routes => recurrences::routes(dice),
            Self::Numberings => recurrences::numberings(dice),
            Self::Barred => recurrences::barred(dice),
            Self::Partitions => recurrences::partitions(dice),
            Self::Matrices => recurrences::matrices(dice),
            Self::Latin => recurrences::latin(dice),
            Self::Clues => clues::clues(dice),
            Self::Tilings => clues::tilings(dice),
            Self::School => school::school(dice),
            Self::Numerals => long::numerals(dice),
            Self::Running => long::running(dice),
            Self::Products => long::products(dice),
            Self::Exchanges => exchanges::exchanges(dice),
            Self::Tableaux => long::tableaux(dice),
            Self::Margins => recurrences::margins(dice),
            Self::LargeLines => lines::large(dice),
            Self::Signs => states::signs(dice),
            Self::Comparisons => states::comparisons(dice),
            Self::Crossings => states::crossings(dice),
            Self::Repeats => states::repeats(dice),
            Self::FewPieces => states::few_pieces(dice),
        };
        let text = lines.join("\n");
        let model = parse(&text);
        (text, model)
    }
}

/// The first `usual` seeds, which are few enough for a quick test.
///
/// `LOSHU_ROUNDS=10` makes them ten times as many, and `LOSHU_SEEDS=1000..5000` names others.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    if let Ok(wanted) = std::env::var("LOSHU_SEEDS") {
        let hint = "LOSHU_SEEDS should look like 1000..5000";
        let (first, end) = wanted.split_once("..").expect(hint);
        return first.parse().expect(hint)..end.parse().expect(hint);
    }
    let Ok(rounds) = std::env::var("LOSHU_ROUNDS") else { return 0..usual };
    0..usual * rounds.parse::<u64>().expect("LOSHU_ROUNDS should be a whole number")
}
