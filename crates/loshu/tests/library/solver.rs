//! Questions, givens and stopping.

use loshu::{Cancel, ErrorKind, Example, Format, Printer, Puzzle, Solution, Solver, Verdict};
use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

fn magic(order: u32) -> Puzzle {
    Puzzle::builder().set("n", order).parse(Example::named("magic").unwrap().text()).unwrap()
}

#[test]
fn hidden_cells_take_their_best_values_in_any_solution() {
    for (goal, expected) in [("maximize", [9, 18]), ("minimize", [2, 6])] {
        let puzzle =
            Puzzle::parse(&format!("free a in 1..2; hidden h in 1..9; h > a; {goal} a * h")).unwrap();
        let listed = Solver::new().sorted_solutions(&puzzle).map(Result::unwrap);
        let restored = [1, 2].map(|a| puzzle.solution_from([a]).unwrap());
        for (solution, value) in listed.chain(restored).zip(expected.repeat(2)) {
            assert_eq!(solution.objective(), Some(loshu::Integer::from(value).into()), "{goal} {solution}");
        }
    }
}

#[test]
fn the_main_types_can_move_between_threads() {
    fn shared<T: Send + Sync>() {}
    fn sent<T: Send>() {}
    shared::<(Puzzle, Solution, Cancel, loshu::Error, loshu::Stopped<loshu::Count>)>();
    sent::<(Solver, loshu::Solutions)>();
}

#[test]
fn every_question_sees_added_givens() {
    let puzzle =
        magic(3).with_givens("? 7 ?\n? ? ?\n? ? ?").unwrap().with_givens("6 ? ?\n? ? ?\n? ? ?").unwrap();
    let mut solver = Solver::new();
    let only = solver.solve(&puzzle).unwrap().unwrap();
    assert_eq!(only.to_string(), "6 7 2\n1 5 9\n8 3 4");
    assert_eq!(solver.count(&puzzle).unwrap().to_string(), "1");
    assert_eq!(solver.check(&puzzle).unwrap(), Verdict::Unique(only.clone()));
    assert_eq!(solver.possible_values(&puzzle).unwrap().to_string(), only.to_string());
    assert_eq!(solver.tally(&puzzle, "board[9]").unwrap().unwrap().iter().len(), 1);
    assert_eq!(solver.solutions(&puzzle).map(Result::unwrap).collect::<Vec<_>>(), [only]);
}

#[test]
fn a_solver_follows_a_change_of_puzzle_or_settings() {
    let classes = Puzzle::parse("row 2; up to reflection").unwrap();
    let mut solver = Solver::new();
    assert_eq!(solver.check(&magic(2)).unwrap(), Verdict::None);
    assert!(matches!(solver.check(&classes).unwrap(), Verdict::Unique(_)));
    assert!(matches!(solver.raw(true).check(&classes).unwrap(), Verdict::Several(..)));
}

#[test]
fn givens_of_the_wrong_size_are_refused() {
    assert_eq!(magic(3).with_given_values([Some(1); 8]).unwrap_err().kind(), ErrorKind::Input);
    assert!(magic(3).with_given_values(std::iter::repeat(None::<i64>)).is_err());
    assert!(magic(3).with_givens("072050030\n072050030").unwrap_err().message().contains("2 puzzles"));
}

#[test]
fn a_given_from_outside_the_pool_leaves_no_solution() {
    let puzzle = Puzzle::parse("row 2").unwrap().with_given_values([Some(i128::MAX), None]).unwrap();
    assert_eq!(Solver::new().check(&puzzle).unwrap(), Verdict::None);
    assert_eq!(Solver::new().count(&puzzle).unwrap().to_string(), "0");
}

#[test]
fn a_stopped_list_resumes_without_loss_or_repeats() {
    let pause = Arc::new(AtomicBool::new(false));
    let paused = Arc::clone(&pause);
    let mut solutions = Solver::new().stop_when(move || paused.load(SeqCst)).solutions(&magic(4));
    let mut seen: Vec<Solution> = solutions.by_ref().take(100).map(Result::unwrap).collect();
    pause.store(true, SeqCst);
    assert!(solutions.next().unwrap().is_err());
    assert!(solutions.next().is_none());
    pause.store(false, SeqCst);
    solutions.resume();
    seen.extend(solutions.map(Result::unwrap));
    let different: HashSet<Vec<_>> = seen.iter().map(|solution| solution.values().collect()).collect();
    assert_eq!((seen.len(), different.len()), (7040, 7040));
}

#[test]
fn a_cancelled_search_gives_no_answer() {
    let cancel = Cancel::new();
    cancel.cancel();
    let mut solver = Solver::new().cancel_with(&cancel);
    assert!(solver.count(&magic(7)).is_err());
    assert!(solver.tally(&magic(7), "board[1]").unwrap().is_err());
    assert!(solver.estimate_until(&magic(7), || false).is_err());
}

#[test]
fn a_printer_refuses_another_puzzles_solution() {
    let solution = Solver::new().solve(&magic(3)).unwrap().unwrap();
    let mut printer = Printer::new(Vec::new(), &magic(4), Format::Rows);
    assert_eq!(printer.listed(&solution).unwrap_err().kind(), std::io::ErrorKind::InvalidInput);
    assert!(printer.into_inner().is_empty());
}

#[test]
fn the_best_alone_are_never_stored() {
    let puzzle = Puzzle::parse("row 4; maximize board[1]").unwrap();
    let mut solver = Solver::new().best(true);
    assert_eq!(solver.count(&puzzle).unwrap().to_string(), "6");
    assert!(solver.split(&puzzle, 2).is_err() && solver.checkpoint(&puzzle).is_err());
    let split = Solver::new().split(&puzzle, 2).unwrap().unwrap();
    assert!(solver.count_shard(&split, 1).is_err());
    assert!(solver.count_modulo(&puzzle, &0.into()).is_err());
}
