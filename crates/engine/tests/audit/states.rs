//! The methods that go by values of parts, ranks, kinds of line and places of pieces. These fail if it did not run.

use crate::counting::counts;
use crate::finding::{check_best, check_find};
use crate::harness::{Audit, Question, demand, demand_feature, forced, plain_and_varied};
use crate::listing::{lists, sorts};
use crate::stopping::stopping_at;
use loshu_engine::sample::{Route, Sampler};
use loshu_engine::{Control, Feature, Method, Next, Settings, Stats, count};
use loshu_model::Int;
use loshu_oracle::{Dice, Family, parse};

/// Audits `method` and the automatic choice, and demands that it ran for at least `percent` of the answers.
fn audit(method: Method, family: Family, question: Question, puzzles: u64, percent: usize) -> Vec<Stats> {
    let settings = |dice: &mut Dice| [plain_and_varied(method, dice), vec![Settings::default()]].concat();
    let stats = Audit { families: &[family], settings: &settings, ..Audit::of(question, puzzles) }.run();
    demand(&format!("{method:?} on {family:?}"), &stats, percent, |how| how.methods.contains(&method));
    stats
}

#[test]
fn signs_are_counted_by_the_values_of_their_parts() {
    let stats = audit(Method::MemoByPart, Family::Signs, counts, 30, 30);
    demand_feature(Feature::RunningValues, &stats, 15);
    demand_feature(Feature::TailTables, &stats, 3);
    demand_feature(Feature::ValueTables, &stats, 10);
}

#[test]
fn signs_are_listed_and_found_by_the_values_of_their_parts() {
    audit(Method::MemoByPart, Family::Signs, lists, 30, 30);
    audit(Method::MemoByPart, Family::Signs, sorts, 6, 10);
    let stats = audit(Method::MemoByPart, Family::Signs, |trial| check_find(trial, false), 16, 20);
    demand_feature(Feature::RunningValues, &stats, 5);
    demand_feature(Feature::ValueTables, &stats, 5);

    let settings = |dice: &mut Dice| plain_and_varied(Method::MemoByPart, dice);
    let best = Audit::of(|trial| check_best(trial, false), 8);
    Audit { families: &[Family::Signs], settings: &settings, with_objective: true, ..best }.run();
}

#[test]
fn comparisons_are_counted_by_rank() {
    audit(Method::MemoByRank, Family::Comparisons, counts, 60, 40);
    audit(Method::MemoByRank, Family::Orders, counts, 12, 5);
}

#[test]
fn alike_lines_are_counted_by_kind() {
    audit(Method::MemoByLine, Family::Crossings, counts, 40, 25);
    audit(Method::MemoByLine, Family::Repeats, counts, 30, 30);
}

#[test]
fn the_trails_of_ranks_and_of_alike_lines_are_the_solutions() {
    audit(Method::MemoByRank, Family::Comparisons, lists, 30, 20);
    audit(Method::MemoByLine, Family::Crossings, lists, 40, 15);
    audit(Method::MemoByLine, Family::Repeats, lists, 20, 20);
}

#[test]
fn a_few_pieces_are_counted_by_their_places() {
    audit(Method::Sparse, Family::FewPieces, counts, 30, 40);
}

fn counted(text: &str, method: Method, settings: &Settings) -> Int {
    let answer = stopping_at(20_000, |control| count(&parse(text), settings, control));
    assert!(answer.exact, "{text}");
    assert!(answer.stats.methods.contains(&method), "{text}: {:?}", answer.stats.methods);
    answer.total
}

/// No search could visit these, so they also show that the engine chooses the method by itself.
#[test]
fn published_counts() {
    let square = "numbers 0, 1 repeat; grid 20";
    let pairs: Vec<String> = (1..=10).map(|number| format!("{number}, {number}")).collect();
    for (text, method, expected) in [
        ("signs +, -, ×, ÷, join; 1○2○3○4○5○6○7○8○9 = 100".into(), Method::MemoByPart, "101"),
        // OEIS A117158 and A000140, and Project Euler 158.
        (
            "row 22; for i in 1..19: not increasing(board[i..i + 3])".into(),
            Method::MemoByRank,
            "548178875969847203202",
        ),
        (
            "row 18; count([board[i] > board[j] for i in 1..18 for j in i + 1..18]) = 76".into(),
            Method::MemoByRank,
            "190418421447330",
        ),
        (
            "numbers 1..26; row 18; count([a < b for a, b in adjacent]) = 1".into(),
            Method::MemoByRank,
            "409511334375",
        ),
        // A002829, A114938 and A061994.
        (
            format!(
                "{square}; for i in 1..20: rows[i] = columns[i] and board[i, i] = 0 and sum(rows[i]) = 3"
            ),
            Method::MemoByLine,
            "976273961160363172131825",
        ),
        (
            format!("numbers {}; row 20; for a, b in adjacent: a != b", pairs.join(", ")),
            Method::MemoByLine,
            "851371260364800",
        ),
        (
            format!("{square}; for l in rows + columns + slants: sum(l) <= 1; sum(board) = 4"),
            Method::Sparse,
            "365106738",
        ),
    ] {
        assert_eq!(counted(&text, method, &Settings::default()).to_string(), expected, "{text}");
    }
}

/// Each column has one 1, so the count is a multinomial coefficient.
#[test]
fn binomials_may_be_of_any_size() {
    let text = "numbers 0, 1 repeat; grid 4 by 160\nfor l in rows: sum(l) = 40\nfor l in columns: sum(l) = 1";
    let factorial = |n: u32| (1..=n).map(Int::from).product::<Int>();
    assert_eq!(
        counted(text, Method::MemoByLine, &forced(Method::MemoByLine)),
        factorial(160) / factorial(40).pow(4)
    );

    // High digits of a subset's number decide the first columns, and low digits the last.
    let model = parse(text);
    let mut sampler = Sampler::by(Route::Sweep, &model, &forced(Method::MemoByLine)).unwrap();
    let mut hits = [0; 160];
    for _ in 0..200 {
        let Next::Solution(filling) = sampler.next(Control::NONE) else { panic!("there are solutions") };
        assert!(model.is_solution(&filling));
        for (hits, value) in hits.iter_mut().zip(&filling) {
            *hits += u32::from(value.is_one());
        }
    }
    assert!(hits.iter().all(|hits| (20..=80).contains(hits)), "about 50 are due in each cell: {hits:?}");
}

/// The oracle's boards fit one word, and its runs have few trees.
#[test]
fn larger_puzzles_agree_with_another_method() {
    let board = "numbers 0, 1 repeat; grid 9; sum(board) = 3";
    let signs = "signs +, -, ×, ÷, join";
    for (text, method, other) in [
        (
            format!("{signs}; 1 ○ 0 ○ 2 ○ 2 ○ 0 ○ 3 ○ 1 = 4; uses(-) <= 2"),
            Method::MemoByPart,
            Method::Dynamic,
        ),
        (format!("{signs}; numbers 0..3; 6 = -1 ○ □ ○ 2 ○ 2 ○ □ ○ 3"), Method::MemoByPart, Method::Dynamic),
        (
            format!("{board}; r9c9 <= r5c4; for l in rows + slants: sum(l) <= 1"),
            Method::Sparse,
            Method::Dynamic,
        ),
        (
            format!("{board}; r9c9 <= r5c4; for l in rows + slants: sum(l) <= 2"),
            Method::Sparse,
            Method::Dynamic,
        ),
        (
            "numbers 0..3; signs -, ÷; any brackets; □ ○ □ ○ 1 ○ □ ○ 2 = 0".into(),
            Method::MemoByPart,
            Method::Dynamic,
        ),
        (
            "signs +, ×, ÷; any brackets; 3 ○ 0 ○ 2 ○ 2 ○ 1 ○ 5 > 1".into(),
            Method::MemoByPart,
            Method::Dynamic,
        ),
    ] {
        let expected = count(&parse(&text), &forced(other), Control::NONE).total;
        assert_eq!(counted(&text, method, &forced(method)), expected, "{text}");
    }
}
