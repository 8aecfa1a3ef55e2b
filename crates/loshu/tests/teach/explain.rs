use crate::{brute_force, example};
use loshu::{Explanation, Integer, Language, Level, Puzzle, Solver, Tactic, Verdict};
use loshu_oracle::{Dice, Family, seeds};

fn explain(puzzle: &Puzzle) -> Explanation {
    Solver::new().explain(puzzle, Language::English).unwrap()
}

pub fn check(puzzle: &Puzzle, solutions: &[&Vec<String>], text: &str) {
    let explanation = explain(puzzle);
    let context = format!("{text}\n{explanation}");
    let mut filled: Vec<bool> = puzzle.given_values().iter().map(Option::is_some).collect();
    filled.resize(puzzle.cell_names().len(), false);
    for step in explanation.steps().iter().filter(|step| step.depth() == 0 && !solutions.is_empty()) {
        for (cell, value) in step.placed() {
            assert!(
                solutions.iter().all(|it| it[*cell] == value.to_string()),
                "{}\nin {context}",
                step.text()
            );
            assert!(!filled[*cell], "{}\nis no news in {context}", step.text());
            filled[*cell] = true;
        }
        for (cell, values) in step.narrowed() {
            let values: Vec<_> = values.iter().map(Integer::to_string).collect();
            assert!(solutions.iter().all(|it| values.contains(&it[*cell])), "{}\nin {context}", step.text());
        }
    }
    match (explanation.verdict(), solutions.len()) {
        (Verdict::None, 0) => assert!(explanation.summary().starts_with("There is no solution"), "{context}"),
        (Verdict::Unique(_), 1) => {
            let givable = puzzle.given_values().len();
            assert!(filled[..givable].iter().all(|&it| it), "a cell is left empty in {context}");
        }
        (Verdict::Several(first, second), 2..) => {
            let differs = first.values().zip(second.values()).enumerate().filter(|(_, (a, b))| a != b);
            assert_eq!(
                differs.map(|(cell, _)| cell).collect::<Vec<_>>(),
                explanation.differing_cells(),
                "{context}"
            );
            let settling = explanation.settling_givens();
            let agrees =
                |it: &&&Vec<String>| settling.iter().all(|(cell, value)| it[*cell] == value.to_string());
            assert_eq!(solutions.iter().filter(agrees).count(), 1, "{context}");
        }
        _ => panic!("there are {} solutions of {context}", solutions.len()),
    }
    let is_code = |text: &str| ["`", "board[", "!="].iter().any(|code| text.contains(code));
    assert!(!explanation.steps().iter().any(|step| is_code(step.text())), "a step quotes code in {context}");
    let chinese = Solver::new().explain(puzzle, Language::Chinese).unwrap();
    assert_eq!(chinese.steps().len(), explanation.steps().len());
    assert!(chinese.steps().iter().all(|step| step.text().ends_with('。')), "{chinese}");
}

#[test]
fn explanations_agree_with_brute_force() {
    for (seed, family) in seeds(4).flat_map(|seed| Family::ALL.map(|family| (seed, family))) {
        let text = family.case(seed).text;
        // Some random models have no text that the language accepts.
        let Ok(puzzle) = Puzzle::parse(&text) else { continue };
        let Some(all) = brute_force(&text) else { continue };
        let mut dice = Dice::new(seed);
        // Givens from one solution and now and then from another, until at most one solution is left.
        let mut givens = puzzle.given_values();
        let mut left: Vec<_> = all.iter().collect();
        check(&puzzle, &left, &text);
        for cell in dice.order(givens.len()) {
            if left.len() > 1 && givens[cell].is_none() {
                let source =
                    if dice.percent(20) { &all[dice.size(0..=all.len() - 1)] } else { dice.pick(&left) };
                givens[cell] = Some(source[cell].parse().unwrap());
                left.retain(|it| it[cell] == source[cell]);
                if left.len() < 4 {
                    check(
                        &puzzle.with_given_values(givens.clone()).unwrap(),
                        &left,
                        &format!("{text}\n{givens:?}"),
                    );
                }
            }
        }
    }
}

#[test]
fn a_clash_is_minimal() {
    let mut clashes = 0;
    for seed in seeds(60) {
        let mut dice = Dice::new(seed);
        let mut rule = |_| {
            let cells = dice.some(&["a", "b", "c", "d"], 2..=3);
            format!("{} {} {}", cells.join(" + "), dice.pick(&["=", "<", ">"]), dice.number(4..=10))
        };
        let rules: Vec<String> = (0..5).map(&mut rule).collect();
        let text = |has_pool: bool, lines: &[usize]| {
            let rules: Vec<_> = lines.iter().map(|line| rules[line - 3].as_str()).collect();
            format!(
                "numbers 1..5{}\ncells a, b, c, d\n{}",
                if has_pool { "" } else { " repeat" },
                rules.join("\n")
            )
        };
        let explanation = explain(&Puzzle::parse(&text(true, &[3, 4, 5, 6, 7])).unwrap());
        let lines: Vec<usize> = explanation.clash().iter().map(|culprit| culprit.line().unwrap()).collect();
        let has_solution = |without: usize| {
            let kept: Vec<usize> =
                lines.iter().copied().filter(|&line| line != without && line != 1).collect();
            !brute_force(&text(lines.contains(&1) && without != 1, &kept)).unwrap().is_empty()
        };
        if matches!(explanation.verdict(), Verdict::None) {
            clashes += 1;
            assert!(!has_solution(0) && lines.iter().all(|&line| has_solution(line)), "{explanation}");
        }
    }
    assert!(clashes > 10);
}

#[test]
fn hints_lead_to_the_solution() {
    let mut puzzle = example("hexagram", None);
    while let Some(step) = Solver::new().hint(&puzzle, Language::English).unwrap().steps().last() {
        let mut givens = puzzle.given_values();
        assert!(!step.placed().is_empty());
        for (cell, value) in step.placed() {
            givens[*cell] = Some(value.clone());
        }
        puzzle = puzzle.with_given_values(givens).unwrap();
    }
    assert!(puzzle.given_values().iter().all(Option::is_some));
    assert_eq!(Solver::new().count(&puzzle).unwrap().to_string(), "1");
}

#[test]
fn numbers_beyond_the_ladder_are_left_to_the_search() {
    let explanation = explain(&Puzzle::parse("free x in 10^30..10^30 + 9; x mod 10 = 7").unwrap());
    assert_eq!((explanation.steps()[0].tactic(), explanation.level()), (Tactic::Search, Some(Level::Hard)));
}

#[test]
fn a_stopped_explanation_is_no_answer() {
    let puzzle = example("hard-sudoku", None);
    for polls in [0, 3, 30] {
        let left = std::sync::atomic::AtomicI32::new(polls);
        let mut solver =
            Solver::new().stop_when(move || left.fetch_sub(1, std::sync::atomic::Ordering::Relaxed) <= 0);
        assert!(solver.explain(&puzzle, Language::English).is_err());
    }
}
