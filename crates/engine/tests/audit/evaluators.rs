//! What a sweep adds up, and what is read from its trellis. These fail if the path in question did not run.

use crate::harness::{Audit, EAGER, LOW, Trial, Verdict, agree, demand_feature, forced, varied};
use crate::stopping::stopping_at;
use crate::values::{check_possible_values, check_tally};
use loshu_engine::{Control, Feature, Finder, Method, Next, Settings, Solutions, Stats, Thresholds};
use loshu_engine::{count, count_modulo, distinct_short_lists, optimum, sum};
use loshu_model::{CellId, Comparison, Expr, ExprId, Goal, Int, Model, Objective, Rational};
use loshu_oracle::{Dice, Family, Truth, parse, seeds};
use std::collections::BTreeSet;

const BY_CELL: [Family; 5] =
    [Family::Matrices, Family::Latin, Family::Colourings, Family::Orders, Family::Soup];

/// The method itself, the same with other settings at random, and in turns with the other ways.
fn settings_for(method: Method, dice: &mut Dice) -> Vec<Settings> {
    let lower = |thresholds| Thresholds { fewest_counts: 0, few_skipped: 0, most_entries: 40, ..thresholds };
    let mut all = vec![forced(method), varied(&forced(method), dice)];
    all.push(Settings { thresholds: dice.pick(&[LOW, EAGER]), ..Settings::default() });
    for settings in &mut all {
        settings.thresholds = lower(settings.thresholds);
    }
    all
}

/// Audits the sweeps by cell and by value, and demands each feature of so many answers in a hundred from each.
fn audit(question: fn(Trial) -> Verdict, features: &[(Feature, usize)]) {
    for (method, families, puzzles) in
        [(Method::MemoByCell, &BY_CELL[..], 5), (Method::MemoByValue, &[Family::Orders], 16)]
    {
        let settings = |dice: &mut Dice| settings_for(method, dice);
        let stats = Audit { families, settings: &settings, ..Audit::of(question, puzzles) }.run();
        for &(feature, percent) in features {
            demand_feature(feature, &stats, percent);
        }
    }
}

/// Dice that fall alike whenever one trial is repeated.
fn dice_of(trial: Trial) -> Dice {
    Dice::new(trial.settings.seed ^ (trial.truth.solutions().len() * trial.model.exprs.len()) as u64)
}

fn random_cell(model: &mut Model, dice: &mut Dice) -> ExprId {
    let cell = CellId(dice.size(0..=model.shown() - 1) as u32);
    model.exprs.add(Expr::Cell(cell))
}

/// A sum over the cells: of themselves, of small or large multiples, of squares, or of comparisons.
fn random_statistic(model: &mut Model, dice: &mut Dice) -> ExprId {
    let kind = dice.number(0..=4);
    let mut terms = Vec::new();
    for cell in 0..model.shown() as u32 {
        let own = model.exprs.add(Expr::Cell(CellId(cell)));
        let term = match kind {
            0 => Expr::Sum(vec![own]),
            1 => Expr::Product(vec![own, model.exprs.integer(dice.number(-3..=3))]),
            2 => Expr::Product(vec![own, model.exprs.integer(dice.number(-99_999..=99_999))]),
            3 => Expr::Product(vec![own, own, model.exprs.integer(dice.number(-2..=2))]),
            _ => {
                let next = model.exprs.add(Expr::Cell(CellId((cell + 1) % model.shown() as u32)));
                let condition = model.exprs.add(Expr::Compare(Comparison::Less, next, own));
                Expr::If { condition, then: model.exprs.integer(1), otherwise: model.exprs.integer(0) }
            }
        };
        terms.push(model.exprs.add(term));
    }
    model.exprs.add(Expr::Sum(terms))
}

/// The trial's model with a random statistic as its objective, and each solution's value of that.
fn with_statistic(trial: Trial) -> (Model, Objective, Vec<Rational>) {
    let dice = &mut dice_of(trial);
    let mut model = trial.model.clone();
    let value = random_statistic(&mut model, dice);
    let objective = Objective { goal: dice.pick(&[Goal::Minimize, Goal::Maximize]), value };
    model.objective = Some(objective);
    let value_of = |solution: &Vec<Int>| Truth::value(&model, value, solution).expect("it is defined");
    let values = trial.truth.solutions().iter().map(value_of).collect();
    (model, objective, values)
}

fn best_of(values: &[Rational], goal: Goal) -> Option<&Rational> {
    if goal == Goal::Minimize { values.iter().min() } else { values.iter().max() }
}

#[test]
fn tallies_as_polynomials_and_in_the_state() {
    let tallies = |trial: Trial| check_tally(Trial { model: &with_statistic(trial).0, ..trial }, false);
    audit(tallies, &[(Feature::Polynomial, 10), (Feature::TotalInState, 3)]);
}

#[test]
fn sums_of_a_statistic() {
    let sums = |trial: Trial| {
        let (model, objective, values) = with_statistic(trial);
        let answer = sum(&model, objective.value, trial.settings, trial.control);
        agree("sum", answer.total, Ok(values.into_iter().fold(Rational::ZERO, |sum, value| sum + value)))?;
        Ok(answer.stats)
    };
    audit(sums, &[(Feature::SumOfTotals, 20)]);
}

/// The optimum, and then the count and the list of what it leaves, by classes if there are any.
fn check_best(trial: Trial) -> Verdict {
    let mut model = trial.model.clone();
    let Objective { goal, value } = model.objective.expect("the puzzle has an objective");
    let value_of = |solution: &Vec<Int>| Truth::value(trial.model, value, solution);
    let values: Vec<Rational> = trial.truth.solutions().iter().filter_map(value_of).collect();
    let best_value = best_of(&values, goal).cloned();
    let best: Vec<&Vec<Int>> =
        trial.truth.solutions().iter().filter(|solution| value_of(solution) == best_value).collect();
    let classes: BTreeSet<&Vec<Int>> = best.iter().filter_map(|best| trial.truth.class_of(best)).collect();

    let mut stats = Stats::default();
    let found = optimum(&model, trial.settings, trial.control, &mut stats).map_err(|_| "it was stopped")?;
    agree("best value", &found.value, &best_value)?;
    if let Some(count) = &found.count {
        agree("how many are best", count, &best.len().into())?;
    }
    found.narrow(&mut model);
    let counted = count(&model, trial.settings, trial.control);
    agree("total", (counted.total, counted.exact), (best.len().into(), true))?;
    agree("classes", counted.classes, trial.in_classes().then(|| classes.len().into()))?;
    let (listed, _) = list_all(Solutions::new(&model, &trial.settings.as_raw(), true));
    agree("list", listed.iter().collect(), best)?;
    stats.absorb(&counted.stats);
    Ok(stats)
}

#[test]
fn the_best_and_how_many_are_best() {
    audit(
        |trial| check_best(Trial { model: &with_statistic(trial).0, ..trial }),
        &[(Feature::BestTotal, 20)],
    );
}

/// These objectives may be fractions, huge or undefined.
#[test]
fn the_best_by_any_objective_and_method() {
    let settings = |dice: &mut Dice| {
        let method = dice.pick(&Method::ALL);
        vec![Settings::default(), varied(&forced(method), dice)]
    };
    Audit { with_objective: true, settings: &settings, ..Audit::of(check_best, 2) }.run();
}

#[test]
fn a_trellis_races_for_the_best_and_for_a_few() {
    let races = |trial: Trial| {
        let (model, objective, values) = with_statistic(trial);
        let mut finder = Finder::new(&model, &trial.settings.as_raw());
        let best = finder.best(&[], trial.control);
        let value = best.solution.as_ref().and_then(|best| Truth::value(&model, objective.value, best));
        agree("best value", (value.as_ref(), best.proved), (best_of(&values, objective.goal), true))?;

        let found = finder.find(&[], 30, trial.control);
        agree("found", (found.solutions.len(), found.settled), (values.len().min(30), true))?;
        Trial { settings: &trial.settings.as_raw(), ..trial }.representatives(&found.solutions)?;
        Ok(best.stats)
    };
    let settings = |dice: &mut Dice| settings_for(Method::MemoByCell, dice);
    let stats = Audit { families: &BY_CELL, settings: &settings, ..Audit::of(races, 5) }.run();
    demand_feature(Feature::Trellis, &stats, 20);
}

/// A cell's number on a route, which may be counted from either end.
#[test]
fn a_route_is_cut_at_a_cell() {
    let asks = |trial: Trial| {
        let dice = &mut dice_of(trial);
        let mut model = trial.model.clone();
        let value = random_cell(&mut model, dice);
        let goal = dice.pick(&[Goal::Minimize, Goal::Maximize]);
        model.objective = Some(Objective { goal, value });
        let trial = Trial { model: &model, ..trial };

        let mut stats = check_tally(trial, false)?;
        stats.absorb(&check_best(trial)?);
        let values: Vec<_> =
            trial.truth.solutions().iter().filter_map(|it| Truth::value(&model, value, it)).collect();
        let racing = Settings { thresholds: EAGER, ..trial.settings.as_raw() };
        let best = Finder::new(&model, &racing).best(&[], trial.control).solution;
        agree(
            "best value",
            best.and_then(|best| Truth::value(&model, value, &best)).as_ref(),
            best_of(&values, goal),
        )?;
        Ok(stats)
    };
    let settings = |dice: &mut Dice| settings_for(Method::MemoByPath, dice);
    let stats = Audit { families: &[Family::Numberings], settings: &settings, ..Audit::of(asks, 24) }.run();
    demand_feature(Feature::CutRoute, &stats, 10);
}

/// The least order with so many inversions has them as late as it can, so most first cells lead nowhere.
#[test]
fn a_sorted_list_drops_empty_pieces_by_counting() {
    let model = parse("row 22; count([board[i] > board[j] for i in 1..22 for j in i+1..22]) = 115");
    let mut unused: Vec<i32> = (1..=22).collect();
    let mut inversions: usize = 115;
    let mut least = Vec::new();
    while !unused.is_empty() {
        let most_later = (0..unused.len() - 1).sum();
        let rank = inversions.saturating_sub(most_later);
        inversions -= rank;
        least.push(Int::from(unused.remove(rank)));
    }
    let mut solutions = Solutions::new(&model, &Settings::default(), true);
    assert_eq!(solutions.next(Control::NONE), Next::Solution(least));
    assert!(solutions.stats().features.contains(&Feature::EmptyPiece));
}

/// The least of 12 different numbers with a given sum, against a table of such sets by their size and sum.
#[test]
fn a_cell_with_many_values_is_tallied_on_a_trellis() {
    let mut sets = vec![vec![0u64; 871]; 12];
    sets[0][0] = 1;
    let mut expected = Vec::new();
    for least in (1..=144usize).rev() {
        if sets[11][870 - least] > 0 {
            expected.push((Rational::from(5) - Rational::from(2 * least), Int::from(sets[11][870 - least])));
        }
        for size in (1..12).rev() {
            for sum in least..=870 {
                sets[size][sum] += sets[size - 1][sum - least];
            }
        }
    }
    let model =
        parse("numbers 1..144; row 12; increasing(board); sum(board) = 870; minimize 5 - 2 * board[1]");
    let answer =
        loshu_engine::tally(&model, model.objective.unwrap().value, &Settings::default(), Control::NONE);
    assert_eq!(answer.counts, expected);
    assert!(answer.stats.features.contains(&Feature::Trellis));
}

/// It is stopped now and then, and must go on from there.
fn list_all(mut solutions: Solutions) -> (Vec<Vec<Int>>, Stats) {
    let mut listed = Vec::new();
    let mut stops = 0;
    loop {
        match stopping_at(3 + stops * stops, |control| solutions.next(control)) {
            Next::Solution(filling) => listed.push(filling),
            Next::Stopped => stops += 1,
            Next::Done => return (listed, solutions.stats()),
        }
    }
}

#[test]
fn lists_from_a_trellis() {
    let lists = |trial: Trial| {
        let (listed, mut stats) = list_all(Solutions::new(trial.model, trial.settings, false));
        agree("as they come", trial.representatives(&listed)?.iter().collect(), trial.listed())?;
        let (sorted, sorting) = list_all(Solutions::new(trial.model, trial.settings, true));
        agree("sorted", sorted.iter().collect(), trial.listed())?;
        stats.absorb(&sorting);
        Ok(stats)
    };
    audit(lists, &[(Feature::Trellis, 20), (Feature::TrellisInPieces, 3)]);
}

#[test]
fn skips_by_a_trellis() {
    let skips = |trial: Trial| {
        let all = trial.truth.solutions();
        let skip = dice_of(trial).size(0..=all.len() + 1);
        let (rest, stats) =
            list_all(Solutions::sorted_after(trial.model, &trial.settings.as_raw(), skip.into()));
        agree("the rest", &rest[..], all.get(skip..).unwrap_or_default())?;
        Ok(stats)
    };
    audit(skips, &[(Feature::Trellis, 20), (Feature::TrellisInPieces, 3)]);
}

#[test]
fn each_cells_values_from_a_trellis() {
    audit(|trial| check_possible_values(trial, false), &[(Feature::Trellis, 15)]);
}

#[test]
fn different_lists_and_multisets() {
    let lists = |trial: Trial| {
        let dice = &mut dice_of(trial);
        let mut model = trial.model.clone();
        let mut items: Vec<ExprId> = (0..dice.size(1..=3)).map(|_| random_cell(&mut model, dice)).collect();
        if dice.percent(30) {
            let pair = vec![random_cell(&mut model, dice), random_cell(&mut model, dice)];
            items.push(model.exprs.add(Expr::Max(pair)));
        }
        let sorted = dice.percent(50);
        let list_of = |solution: &Vec<Int>| {
            let mut list: Vec<_> = items.iter().map(|&item| Truth::value(&model, item, solution)).collect();
            if sorted {
                list.sort();
            }
            list
        };
        let lists: BTreeSet<_> = trial.truth.solutions().iter().map(list_of).collect();
        let Some(answer) = distinct_short_lists(&model, &items, sorted, trial.settings, trial.control) else {
            return Ok(Stats::default());
        };
        agree("lists", (answer.count, answer.exact), (lists.len().into(), true))?;
        Ok(answer.stats)
    };
    audit(lists, &[(Feature::Polynomial, 10)]);
}

/// A strip of some rows of 0s and 1s, with rules on its columns and on each two that are neighbours.
struct Strip {
    rows: usize,
    length: usize,
    /// The sums that two neighbouring columns may not have together.
    barred: usize,
}

impl Strip {
    fn random(dice: &mut Dice, length: usize) -> Self {
        let rows = dice.size(1..=3);
        Self { rows, length, barred: dice.size(0..=2 * rows) }
    }

    fn text(&self) -> String {
        let Self { rows, length, barred } = self;
        format!(
            "numbers 0..1 repeat; grid {rows} by {length}
for j in 2..{length}: sum(columns[j - 1]) + sum(columns[j]) != {barred}"
        )
    }

    /// By a table of the last column and the sum so far: how many fillings have each sum.
    fn tally(&self) -> Vec<Int> {
        let sums = self.rows * self.length + 1;
        let ones = |column: usize| column.count_ones() as usize;
        let columns = 0..1 << self.rows;
        let mut ways = vec![vec![Int::ZERO; sums]; columns.len()];
        for column in columns.clone() {
            ways[column][ones(column)] = Int::ONE;
        }
        for _ in 1..self.length {
            let mut next = vec![vec![Int::ZERO; sums]; columns.len()];
            for (last, by_sum) in ways.iter().enumerate() {
                for column in columns.clone().filter(|&column| ones(last) + ones(column) != self.barred) {
                    for (sum, count) in next[column][ones(column)..].iter_mut().zip(by_sum) {
                        *sum += count;
                    }
                }
            }
            ways = next;
        }
        (0..sums).map(|sum| ways.iter().map(|by_sum| &by_sum[sum]).sum()).collect()
    }
}

#[test]
fn residues_of_long_counts() {
    let mut stats = Vec::new();
    for seed in seeds(8) {
        let dice = &mut Dice::new(seed);
        let length = dice.size(100..=200);
        let strip = Strip::random(dice, length);
        let exact: Int = strip.tally().into_iter().sum();
        let modulus = dice.pick(&[1.into(), 2020.into(), 1_000_000_007.into(), Int::from(10).pow(20)]);
        let settings = Settings { memory: dice.pick(&[2000, 1 << 30]), ..forced(Method::MemoByCell) };
        let answer = count_modulo(&parse(&strip.text()), &modulus, &settings, Control::NONE);
        assert_eq!((answer.total % &modulus, answer.exact), (exact % &modulus, true), "{}", strip.text());
        stats.push(answer.stats);
    }
    demand_feature(Feature::Residue, &stats, 30);
}

/// Inclusion and exclusion gives terms of both signs, and classes take a division.
#[test]
fn residues_under_exclusion_and_classes() {
    let modulus = Int::from(1_000_000_007);
    let derangements = (1..=150).fold(Int::ONE, |last, n: i32| last * n + if n % 2 == 0 { 1 } else { -1 });
    let model = parse("row 150; for i in 1..150: board[i] != i");
    let answer = count_modulo(&model, &modulus, &Settings::default(), Control::NONE);
    assert_eq!((answer.total - derangements) % &modulus, Int::ZERO);

    let model = parse("numbers 0..2 repeat; row 90; for a, b in adjacent: a + b != 3; up to reflection");
    let exact = count(&model, &Settings::default(), Control::NONE).classes.unwrap();
    let answer = count_modulo(&model, &Int::from(6), &Settings::default(), Control::NONE);
    assert_eq!((answer.classes.unwrap() - exact) % 6, 0);
}

#[test]
fn a_rule_on_the_whole_sum_as_a_polynomial() {
    let mut stats = Vec::new();
    for seed in seeds(10) {
        let dice = &mut Dice::new(seed);
        let length = dice.size(20..=50);
        let strip = Strip::random(dice, length);
        let tally = strip.tally();
        let low = dice.size(0..=tally.len() - 1);
        let high = (low + dice.pick(&[0, 0, 3])).min(tally.len() - 1);
        let text = format!("{}\n3 * sum(board) + 1 in {}..{}", strip.text(), 3 * low + 1, 3 * high + 2);
        let settings = Settings { memory: dice.pick(&[20_000, 1 << 30]), ..forced(Method::MemoByCell) };
        let answer = count(&parse(&text), &settings, Control::NONE);
        assert_eq!((answer.total, answer.exact), (tally[low..=high].iter().sum(), true), "{text}");
        stats.push(answer.stats);
    }
    demand_feature(Feature::RuleAsPolynomial, &stats, 30);
}

/// Its counts outgrow a word on the way, and with little memory its levels are cut.
#[test]
fn long_tallies_sums_and_optima() {
    for seed in seeds(4) {
        let dice = &mut Dice::new(seed);
        let strip = Strip::random(dice, 70);
        let model = parse(&format!("{}\nmaximize sum(board)", strip.text()));
        let value = model.objective.unwrap().value;
        let settings = Settings { memory: dice.pick(&[30_000, 1 << 30]), ..forced(Method::MemoByCell) };
        let settings = Settings { thresholds: Thresholds::USUAL, ..settings };
        let by_sum = strip.tally().into_iter().enumerate().filter(|(_, count)| !count.is_zero());
        let expected: Vec<(Rational, Int)> = by_sum.map(|(sum, count)| (sum.into(), count)).collect();

        assert_eq!(loshu_engine::tally(&model, value, &settings, Control::NONE).counts, expected);
        let total = expected.iter().fold(Rational::ZERO, |total, (sum, count)| total + sum * count);
        assert_eq!(sum(&model, value, &settings, Control::NONE).total, Ok(total));
        let best = optimum(&model, &settings, Control::NONE, &mut Stats::default()).unwrap();
        assert_eq!(best.value.zip(best.count).as_ref(), expected.last());
    }
}
