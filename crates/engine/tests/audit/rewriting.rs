//! Each way in which presolve restates long rules, on puzzles built for it. These fail if it was not used.

use crate::counting::counts;
use crate::finding::check_find;
use crate::harness::{Audit, demand_feature, racing_settings};
use crate::stopping::stopping_at;
use loshu_engine::{Feature, Rewriting, Settings, count};
use loshu_model::Int;
use loshu_oracle::{Family, parse};

/// Counts and finds by every method, and demands each feature of at least so many counts in a hundred.
fn audit(family: Family, puzzles: u64, features: &[(Feature, usize)]) {
    let families = &[family];
    let stats = Audit { families, ..Audit::of(counts, puzzles) }.run();
    for &(feature, percent) in features {
        demand_feature(feature, &stats, percent);
    }
    Audit {
        families,
        settings: &racing_settings,
        ..Audit::of(|trial| check_find(trial, false), puzzles / 4)
    }
    .run();
}

#[test]
fn long_numerals_go_by_borrows_and_residues() {
    let features = [Rewriting::Borrows, Rewriting::Residues].map(|it| (Feature::Rewritten(it), 20));
    audit(Family::Numerals, 24, &features);
}

#[test]
fn running_values_follow_from_each_other() {
    audit(Family::Running, 12, &[(Feature::Rewritten(Rewriting::RunningExtreme), 20)]);
}

#[test]
fn a_known_product_has_only_its_divisors_as_factors() {
    audit(Family::Products, 24, &[(Feature::Rewritten(Rewriting::Divisors), 20)]);
}

/// No search could visit these.
#[test]
fn long_rules_have_few_states() {
    let sorted = "for ls in [rows, columns] for i in 1..len(ls) - 1";
    for (text, expected) in [
        // OEIS A184130, and the same turned upside down.
        (
            format!("numbers 0..2 repeat; grid 31 by 2; {sorted}: number(ls[i]) <= number(ls[i + 1])"),
            "59524124",
        ),
        (
            format!(
                "numbers 0..2 repeat; grid 31 by 2; {sorted}: number(reverse(ls[i])) >= number(reverse(ls[i + 1]))"
            ),
            "59524124",
        ),
        // The multiples of 7 below 10^25, with 0.
        ("numbers 0..9 repeat; row 25; number(board) mod 7 = 0".into(), "1428571428571428571428572"),
        // 2 × 3³ × 17 × 131 × 2857 × 5882353 is shared among three factors in 3⁵ × 10 ways.
        ("free l, w, h in 1..2021041820210418; l * w * h = 2021041820210418".into(), "2430"),
    ] {
        let answer = stopping_at(20_000, |control| count(&parse(&text), &Settings::default(), control));
        assert_eq!((answer.total.to_string(), answer.exact), (expected.into(), true), "{text}");
    }
}

/// In the order in which they are written, none of these would end.
#[test]
fn a_wide_strip_is_swept_by_columns() {
    let one_mistake = "numbers 0..2 repeat; grid 5 by 16
        let across = [[board[i, j], board[i, j + 1]] for i in 1..5 for j in 1..15]
        let slanted = [[board[i, j + 1], board[i + 1, j]] for i in 1..4 for j in 1..15]
        count([a = b for a, b in across + slanted]) = 1
        board[1] = 0; for i in 2..80: board[i] <= max(board[1..i - 1]) + 1";
    let rows = Int::ONE << 300;
    let all_but_one = (Int::ONE << 600) - 1;
    for (text, expected) in [
        // OEIS A229590.
        (one_mistake, Int::from(1676107610928542292u64)),
        // Three of all the possible rows.
        (
            "numbers 0..1 repeat; grid 3 by 300; for i in 1..2: number(rows[i]) < number(rows[i + 1])",
            &rows * (&rows - 1) * (&rows - 2) / 6,
        ),
        // Any filling but the empty one.
        ("numbers 0..1 repeat; grid 2 by 300; sum([max(neighbours(c)) for c in board]) > 0", all_but_one),
        // Catalan's number.
        ("grid 2 by 30; for l in rows + columns: increasing(l)", Int::from(3814986502092304u64)),
    ] {
        let answer = stopping_at(20_000, |control| count(&parse(text), &Settings::default(), control));
        assert_eq!((answer.total, answer.exact), (expected, true), "{text}");
    }
}
