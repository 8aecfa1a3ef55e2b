//! The 99% interval holds the true count about as often as it claims.

use crate::harness::{Audit, Trial, agree, forced, varied};
use crate::stopping::stopping_at;
use loshu_engine::Method::{Dynamic, Planned};
use loshu_engine::{Settings, estimate};
use loshu_model::Int;
use loshu_oracle::{parse, seeds};

#[test]
fn intervals_cover_known_counts() {
    let mut runs = 0;
    let mut sampled = 0;
    let mut misses = Vec::new();
    let queens = "row 12; distinct([board[i] + i for i in 1..12]); distinct([board[i] - i for i in 1..12])";
    for (text, known) in [
        ("grid 4; same(sums(rows, columns)); up to rotation, reflection", 68_688u64),
        (queens, 14_200),
        ("numbers 1..6 repeat; grid 6; for line in rows + columns: distinct(line)", 812_851_200),
        ("row 14; for a, b in adjacent: abs(a - b) != 1", 11_661_506_218),
        ("grid 4; for line in rows + columns: increasing(line); up to rotation, reflection", 12_012),
        // Necklaces, OEIS A001867: some are their own image.
        ("numbers 1..3 repeat; ring 12; up to rotation", 44_368),
    ] {
        let model = parse(text);
        let known = Int::from(known);
        for seed in seeds(4) {
            // A forced search is sampled even where an exact count would be quick.
            let (method, polls) =
                [(Planned, 60), (Planned, 120), (Dynamic, 100), (Dynamic, 1500)][seed as usize % 4];
            let settings = Settings { seed, ..forced(method) };
            let answer = stopping_at(polls, |control| estimate(&model, &settings, control));
            assert!(answer.low <= answer.value && answer.value <= answer.high, "{answer:?}");
            if known < answer.low || answer.high < known {
                assert!(!answer.exact, "{text}: {answer:?}");
                misses.push(format!("{text}, seed {seed}, {polls} polls: {} to {}", answer.low, answer.high));
            }
            runs += 1;
            if !answer.exact && answer.high < &known * 10 {
                sampled += 1;
            }
        }
    }
    println!("{} misses in {runs} runs, of which {sampled} were sampled and narrow", misses.len());
    assert!(4 * sampled >= runs, "only {sampled} of {runs} intervals were narrow enough to miss");
    // One in a hundred may miss; this allows three standard deviations more.
    let expected = runs as f64 / 100.0;
    assert!(misses.len() as f64 <= expected + 3.0 * expected.sqrt(), "of {runs}:\n{}", misses.join("\n"));
}

#[test]
fn an_exact_estimate_is_the_count() {
    let estimates = |trial: Trial| {
        let answer = stopping_at(30, |control| estimate(trial.model, trial.settings, control));
        if answer.exact {
            let known = Int::from(trial.listed().len());
            agree("the estimate", [&answer.low, &answer.value, &answer.high], [&known; 3])?;
        }
        agree("in order", answer.low <= answer.value && answer.value <= answer.high, true)?;
        Ok(answer.stats)
    };
    let settings = |dice: &mut _| vec![varied(&Settings::default(), dice)];
    Audit { settings: &settings, ..Audit::of(estimates, 4) }.run();
}
