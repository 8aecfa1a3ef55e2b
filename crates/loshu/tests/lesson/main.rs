//! The four ways of searching against the oracle, and samples as the library gives them.

use loshu::{Basis, Cancel, Effort, Example, Integer, Puzzle, SampleError, SearchStep, Solver, Way};
use loshu_oracle::{Family, seeds};
use std::time::{Duration, Instant};

const MOST_STEPS: usize = 30_000;

fn example(name: &str) -> Puzzle {
    Puzzle::parse(Example::named(name).unwrap().text()).unwrap()
}

fn trace(puzzle: &Puzzle, way: Way) -> Effort {
    let start = Instant::now();
    Solver::new().trace(puzzle, way, || start.elapsed().as_secs_f64()).unwrap()
}

/// Replays the steps on the cells that are not given. It returns the solutions, sorted, and the number
/// of placings; `None` if there are too many steps.
fn replay(puzzle: &Puzzle, way: Way, givens: &[(usize, String)]) -> Option<(Vec<Vec<String>>, usize)> {
    let mut board = vec![String::new(); puzzle.cell_names().len()];
    for (cell, value) in givens {
        board[*cell].clone_from(value);
    }
    let mut placed = Vec::new();
    let mut solutions = Vec::new();
    let mut nodes = 0;

    let mut steps = puzzle.search_steps(way);
    for step in steps.by_ref().take(if way == Way::Engine { MOST_STEPS / 30 } else { MOST_STEPS }) {
        match step {
            SearchStep::Place { cell, value } => {
                assert_eq!(std::mem::replace(&mut board[cell], value.to_string()), "");
                placed.push(cell);
                nodes += 1;
            }
            SearchStep::Remove { cell } => {
                assert_eq!(placed.pop(), Some(cell));
                board[cell].clear();
            }
            SearchStep::Cut { rule, cells } => {
                assert!(!rule.is_empty() && cells.iter().all(|&cell| cell < board.len()));
            }
            _ => solutions.push(board.clone()),
        }
    }
    solutions.sort();
    if steps.next().is_none() { Some((solutions, nodes)) } else { None }
}

#[test]
fn every_way_meets_just_the_oracles_solutions() {
    let mut finished = [0; 4];
    for case in Family::ALL.into_iter().flat_map(|family| seeds(6).map(move |seed| family.case(seed))) {
        // A few random models have a constant that the language refuses as undefined.
        let Ok(puzzle) = Puzzle::parse(&case.text) else { continue };
        let (model, shown) = (loshu_oracle::parse(&case.text), case.model.shown());
        let givens: Vec<_> = model.givens.iter().map(|it| (it.cell.index(), it.value.to_string())).collect();
        let as_text = |filling: &Vec<_>| filling[..shown].iter().map(ToString::to_string).collect::<Vec<_>>();
        let mut expected: Vec<_> = case.truth.solutions().iter().map(as_text).collect();
        expected.sort();
        // Steps leave out the digits of numerals, so their number says nothing of the work.
        for (at, way) in Way::all().enumerate().filter(|(_, way)| model.helpers == 0 || *way != Way::Fillings)
        {
            let Some((solutions, nodes)) = replay(&puzzle, way, &givens) else { continue };
            assert_eq!(solutions, expected, "{way}\n{}", case.text);
            let effort = trace(&puzzle, way);
            assert_eq!(effort.solutions(), Some(&expected.len().into()), "{way}\n{}", case.text);
            if way != Way::Engine && model.helpers == 0 {
                assert_eq!(effort.nodes().value(), &nodes.into(), "{way}\n{}", case.text);
            }
            finished[at] += 1;
        }
    }
    assert!(finished.iter().all(|&puzzles| puzzles >= 30), "{finished:?}");
}

#[test]
fn long_searches_are_computed_or_estimated() {
    let first = trace(&example("homework"), Way::Fillings);
    assert_eq!((first.fillings().to_string(), first.solutions()), ("=6,227,020,800".into(), None));

    // Seven pairs of numbers, and a free cell.
    let pairs = trace(&Puzzle::parse("numbers 1..7, 1..7; row 14; free k in 1..3").unwrap(), Way::Fillings);
    assert_eq!(pairs.fillings().value(), &Integer::from((1..=14).product::<u64>() / 128 * 3));

    // Half of the first pairs pass, and then nothing is cut.
    let half = trace(&Puzzle::parse("row 13; board[1] < board[2]").unwrap(), Way::Rules);
    assert_eq!(half.nodes().basis(), Basis::Estimated);
    let nodes = (3..=13).map(|depth| (14 - depth..=13).product::<u64>() as f64 / 2.0).sum::<f64>();
    assert!((half.nodes().value().to_f64() / nodes - 1.0).abs() < 0.1, "{}", half.nodes());
}

#[test]
fn the_last_cell_of_a_huge_sum_is_worked_out() {
    let puzzle = Puzzle::parse("free x in 1..3; free y in 1..10^18; x + y = 10^17").unwrap();
    assert_eq!(trace(&puzzle, Way::Sums).nodes().to_string(), "6");
}

#[test]
fn checking_sooner_visits_fewer_nodes() {
    let puzzle = Puzzle::parse("grid 3; same(sums(rows, columns, diagonals)); board[1] = 2").unwrap();
    let nodes: Vec<Integer> = Way::all().map(|way| trace(&puzzle, way).nodes().value().clone()).collect();
    assert!(nodes.is_sorted_by(|a, b| a > b), "{nodes:?}");
}

#[test]
fn a_tree_names_the_rules_that_cut_it() {
    let puzzle = Puzzle::parse("title a <b> & c\ngrid 2\nsum(rows[1]) = 3\nboard[3] < board[4]").unwrap();
    let svg = puzzle.search_tree_svg(Way::Rules);
    assert!(svg.contains(">row 1: sum(rows[1]) = 3<") && svg.contains(">row 2: board[3] &lt; board[4]<"));
    assert!(svg.contains("a &lt;b&gt; &amp; c"));
    assert_eq!(svg.matches(">solution<").count(), 2);
}

#[test]
fn samples_say_why_they_end() {
    let kinds = |samples: loshu::Samples| samples.take(3).map(|it| it.err()).collect::<Vec<_>>();
    let (magic, solver, cancel) = (example("magic"), Solver::new().threads(1), Cancel::new());
    assert_eq!(kinds(solver.samples(&magic)), [None; 3]);
    assert_eq!(kinds(solver.samples(&magic).patience(Duration::ZERO)), [Some(SampleError::OutOfReach)]);
    assert_eq!(kinds(solver.samples(&Puzzle::parse("grid 2; same(sums(rows, columns))").unwrap())), []);
    cancel.cancel();
    let stopped = solver.cancel_with(&cancel);
    assert_eq!(kinds(stopped.samples(&magic)), [Some(SampleError::Stopped)]);
    assert_eq!(kinds(stopped.random_solutions(&magic)), [Some(SampleError::Stopped)]);
}

#[test]
fn scattered_solutions_of_a_huge_puzzle_differ() {
    let magic = Puzzle::parse("grid 10; same(sums(rows, columns, diagonals))").unwrap();
    let solutions: Vec<_> = Solver::new().random_solutions(&magic).take(3).map(Result::unwrap).collect();
    assert!(solutions[0] != solutions[1] && solutions[1] != solutions[2]);
}
