use crate::{brute_force, example};
use loshu::{GenerateError, Generated, Language, Level, Puzzle, Solver, Tactic, Verdict};
use loshu_oracle::{Family, seeds};
use std::collections::HashSet;

fn texts(solver: Solver, puzzle: &Puzzle, count: usize) -> Vec<String> {
    solver.generate(puzzle, None).take(count).map(|made| made.unwrap().to_string()).collect()
}

fn solutions_with(made: &Generated, all: &[Vec<String>]) -> usize {
    let givens = made.givens();
    let agrees = |it: &&Vec<String>| {
        givens.iter().zip(*it).all(|(given, value)| given.as_ref().is_none_or(|it| it.to_string() == *value))
    };
    all.iter().filter(agrees).count()
}

#[test]
fn random_rules_give_unique_puzzles_that_read_back() {
    let mut checked = 0;
    for (seed, family) in seeds(2).flat_map(|seed| Family::ALL.map(|family| (seed, family))) {
        let text = family.case(seed).text;
        // Some random models have no text that the language accepts.
        let Ok(puzzle) = Puzzle::parse(&text) else { continue };
        let Some(all) = brute_force(&text) else { continue };
        for made in Solver::new().threads(1).seed(seed).generate(&puzzle, None).take(2) {
            let Ok(made) = made else {
                assert_eq!(made.unwrap_err() == GenerateError::NoSolution, all.is_empty(), "{text}");
                break;
            };
            assert_eq!(solutions_with(&made, &all), 1, "{text}\n{made}");
            assert_eq!(
                puzzle.with_givens(&made.to_string()).unwrap().given_values(),
                made.givens(),
                "{text}\n{made}"
            );
            assert_eq!(Puzzle::parse(&made.text()).unwrap().given_values(), made.givens(), "{}", made.text());
            checked += 1;
        }
    }
    assert!(checked > 20);
}

#[test]
fn puzzles_have_the_level_that_explaining_them_shows() {
    for (name, n) in [
        ("magic", None),
        ("sudoku", None),
        ("magic-star", None),
        ("prime-ring", None),
        ("homework", Some(20)),
    ] {
        for level in Level::all() {
            let made = Solver::new()
                .threads(1)
                .generate(&example(name, n), Some(level))
                .next()
                .unwrap()
                .expect(name);
            let explanation = Solver::new().explain(made.puzzle(), Language::English).unwrap();
            assert_eq!((made.level(), explanation.level()), (level, Some(level)), "{name}\n{made}");
            assert!(matches!(explanation.verdict(), Verdict::Unique(only) if only == made.solution()));
            assert!(
                explanation.steps().iter().all(|step| step.depth() <= 1 && step.tactic() < Tactic::Search)
            );
        }
    }
}

#[test]
fn an_easy_lone_equation_leaves_several_signs_to_try() {
    for made in Solver::new().generate(&example("century", None), Some(Level::Easy)).take(3) {
        let made = made.unwrap();
        assert!(made.givens().iter().filter(|given| given.is_none()).count() >= 4, "{made:#}");
    }
}

#[test]
fn a_hard_sudoku_trades_its_givens_down_to_the_bound() {
    let brief = loshu::Brief::new().level(Level::Hard).max_givens(22);
    let made = Solver::new().generate_to(&example("sudoku", None), &brief).unwrap().next().unwrap().unwrap();
    assert!(made.level() == Level::Hard && made.givens().iter().flatten().count() <= 22, "{made}");
}

#[test]
fn only_a_built_in_title_is_lost_to_a_new_kind_of_clue() {
    let latin = example("latin", Some(4));
    let own = Puzzle::parse(&latin.to_plain_text().replace("Latin squares", "Friday")).unwrap();
    for (puzzle, title) in [(latin, None), (own, Some("Friday"))] {
        let mut made = Solver::new().generate_to(&puzzle, &loshu::Brief::new().clue("plus")).unwrap();
        assert_eq!(made.next().unwrap().unwrap().puzzle().title(), title);
    }
}

#[test]
fn the_seed_alone_decides() {
    for (puzzle, count) in
        [(example("magic", None), 12), (Puzzle::parse("row 3; board[1] < board[2]").unwrap(), 12)]
    {
        let usual = texts(Solver::new().threads(1).seed(5), &puzzle, count);
        assert_eq!(texts(Solver::new().threads(3).seed(5), &puzzle, count), usual);
        let untuned = loshu::Technique::all().fold(Solver::new().seed(5), Solver::without);
        assert_eq!(texts(untuned, &puzzle, count), usual);
        assert_ne!(texts(Solver::new().seed(6), &puzzle, count), usual);
    }
}

#[test]
fn a_small_family_is_used_up_exactly() {
    let text = "row 4; board[1] < board[4]; board[2] + board[3] = 5";
    let all = brute_force(text).unwrap();
    let is_unique = |&(solution, given): &(&Vec<String>, usize)| {
        all.iter()
            .filter(|other| (0..4).all(|cell| given >> cell & 1 == 0 || other[cell] == solution[cell]))
            .count()
            == 1
    };
    let expected = all.iter().flat_map(|it| (0..15).map(move |given| (it, given))).filter(is_unique).count();
    let mut items: Vec<_> = Solver::new().generate(&Puzzle::parse(text).unwrap(), None).collect();
    assert_eq!(items.pop().unwrap().unwrap_err(), GenerateError::Exhausted);
    let different: HashSet<String> = items.iter().map(|made| made.as_ref().unwrap().to_string()).collect();
    assert_eq!((items.len(), different.len()), (expected, expected));
}

#[test]
fn a_stop_ends_the_stream() {
    let items: Vec<_> = Solver::new().stop_when(|| true).generate(&example("sudoku", None), None).collect();
    assert!(matches!(items[..], [Err(GenerateError::Stopped)]));
}
