//! Puzzles whose clues are invented.

use crate::{brute_force, explain};
use loshu::{Brief, GenerateError, Generated, Language, Level, Puzzle, Solver, Symmetry};
use loshu_oracle::seeds;
use std::collections::BTreeSet;

const LATIN: &str = "numbers 1..4 repeat; grid 4; for line in rows + columns: distinct(line)
clue spread(cells, n) as cage: max(cells) - min(cells) = n
clue bounds(cells, low, high) as cage: min(cells) = low and max(cells) = high
clue zigzag(cells) as line: all([(cells[i] - cells[i - 1]) * (cells[i] - cells[i + 1]) > 0 for i in 2..len(cells) - 1])
clue total(a, b, n) as edge: a + b = n
clue first_odd(cells, n) as outside: n = (if cells[1] mod 2 = 1 then cells[1] else if cells[2] mod 2 = 1 then cells[2] else cells[3])
clue parities(cells) as region of 2..4: sum(cells) mod 2 = 0";
const WIDE: &str = "numbers 1, 2, 7, 8 repeat; grid 3; for line in rows + columns: distinct(line)";
const SUGURU: &str = "numbers 1..5 repeat; grid 3 by 4; for a, b in touching: a != b
clue region(cells) as region: distinct(cells) and max(cells) <= len(cells)";
const HOLED: &str = "numbers 1..6 repeat\ngrid:\n  - - - -\n  - ? ? -\n  - ? ? ?\n  - - ? ?";

/// Standard kinds, and kinds of every shape that only the puzzle knows.
const KINDS: [(&str, &str); 25] = [
    (LATIN, "cage"),
    (LATIN, "region"),
    (LATIN, "plus minus times divide"),
    (LATIN, "thermo"),
    (LATIN, "arrow"),
    (LATIN, "renban"),
    (LATIN, "greater"),
    (LATIN, "white black"),
    (LATIN, "skyscraper"),
    (LATIN, "sandwich"),
    (LATIN, "xsum"),
    (LATIN, "little_killer"),
    (WIDE, "whisper"),
    (HOLED, "run"),
    (LATIN, "odd even five"),
    (LATIN, "indexer row_indexer quadruple"),
    (LATIN, "palindrome between modular zipper"),
    (WIDE, "lockout ten"),
    ("numbers 0..1 repeat; grid 3 by 4", "nonogram"),
    (LATIN, "spread"),
    (LATIN, "bounds"),
    (LATIN, "zigzag"),
    (LATIN, "total"),
    (LATIN, "first_odd"),
    (LATIN, "parities greater"),
];

fn brief(kinds: &str) -> Brief {
    kinds.split_whitespace().fold(Brief::new(), Brief::clue)
}

fn first(text: &str, brief: &Brief, seed: u64) -> Result<Generated, GenerateError> {
    let solver = Solver::new().threads(1).seed(seed);
    solver.generate_to(&Puzzle::parse(text).unwrap(), brief).unwrap().next().unwrap()
}

/// What it prints has just its solution, and is explained soundly at its level.
fn audit(made: &Generated) {
    let text = made.text();
    let solution: Vec<String> = made.solution().values().map(|value| value.to_string()).collect();
    assert_eq!(brute_force(&text).unwrap(), [&solution[..]], "{text}");
    let puzzle = Puzzle::parse(&text).unwrap();
    explain::check(&puzzle, &[&solution], &text);
    let explanation = Solver::new().explain(&puzzle, Language::English).unwrap();
    assert_eq!(
        (explanation.level(), explanation.rating()),
        (Some(made.level()), Some(made.rating())),
        "{text}"
    );
}

#[test]
fn each_kind_gives_unique_puzzles() {
    for (seed, (text, kinds)) in seeds(3).flat_map(|seed| KINDS.map(|it| (seed, it))) {
        let made = first(text, &brief(kinds), seed).unwrap_or_else(|error| panic!("{kinds}: {error}"));
        let used = made.puzzle().clue_kinds();
        assert!(!used.is_empty() && used.iter().all(|name| kinds.contains(name)), "{made}");
        audit(&made);
    }
}

#[test]
fn givens_are_bounded_and_levels_met() {
    let five = "numbers 1..5 repeat; grid 5; for line in rows + columns: distinct(line)";
    for (text, kinds, level, most) in [
        (LATIN, "greater", Level::Easy, 4),
        (LATIN, "plus minus times divide", Level::Medium, 0),
        (LATIN, "skyscraper", Level::Medium, 0),
        (five, "greater", Level::Hard, 2),
    ] {
        let made = first(text, &brief(kinds).level(level).max_givens(most), 1).expect(kinds);
        assert!(made.level() == level && made.givens().iter().flatten().count() <= most, "{made}");
        audit(&made);
    }
}

#[test]
fn givens_are_laid_out_symmetrically() {
    for (seed, symmetry) in seeds(4).flat_map(|seed| Symmetry::all().map(move |it| (seed, it))) {
        let made = first(LATIN, &Brief::new().symmetry(symmetry), seed).unwrap();
        let given: Vec<bool> = made.givens().iter().map(Option::is_some).collect();
        let image = |cell: usize| if symmetry == Symmetry::Rotation { 15 - cell } else { cell ^ 3 };
        assert!((0..16).all(|cell| given[cell] == given[image(cell)]), "{made}");
        audit(&made);
    }
}

/// The cells of each clue, from the JSON.
fn clue_cells(made: &Generated) -> Vec<Vec<usize>> {
    let object: serde_json::Value = serde_json::from_str(&made.to_json()).unwrap();
    let clues = object["clues"].as_array().unwrap();
    clues.iter().map(|clue| serde_json::from_value(clue["cells"].clone()).unwrap()).collect()
}

#[test]
fn kept_cages_and_regions_cover_the_grid_in_the_sizes_asked_for() {
    for seed in seeds(3) {
        for (text, kinds, sizes) in [
            (LATIN, "plus minus times divide", 2..=3),
            (LATIN, "bounds", 2..=2),
            (LATIN, "region", 4..=4),
            (SUGURU, "region", 1..=5),
        ] {
            let made = first(text, &brief(kinds).keep_clues(true).sizes(sizes.clone()), seed).expect(kinds);
            let clues = clue_cells(&made);
            let mut covered = clues.concat();
            covered.sort();
            assert!(covered.into_iter().eq(0..made.givens().len()), "{made}");
            assert!(clues.iter().all(|cells| sizes.contains(&cells.len())), "{made}");
            audit(&made);
        }
    }
}

#[test]
fn a_kakuro_needs_no_givens() {
    let text = "numbers 1..9 repeat\ngrid:\n  - - - -\n  - ? ? -\n  - ? ? ?\n  - - ? ?";
    for seed in seeds(3) {
        let made = first(text, &brief("run").max_givens(0), seed).unwrap();
        assert!(clue_cells(&made).len() == 6 && made.givens().iter().all(Option::is_none), "{made}");
        audit(&made);
    }
}

#[test]
fn clues_are_laid_out_symmetrically() {
    for (seed, symmetry) in seeds(2).flat_map(|seed| Symmetry::all().map(move |it| (seed, it))) {
        for (kinds, keeps_clues) in [
            ("plus times", true),
            ("region", true),
            ("cage", false),
            ("thermo greater", false),
            ("xsum", false),
        ] {
            let made =
                first(LATIN, &brief(kinds).keep_clues(keeps_clues).symmetry(symmetry), seed).expect(kinds);
            let image = |&cell: &usize| if symmetry == Symmetry::Rotation { 15 - cell } else { cell ^ 3 };
            let clues = clue_cells(&made);
            let places: Vec<BTreeSet<usize>> =
                clues.iter().map(|cells| cells.iter().copied().collect()).collect();
            assert!(clues.iter().all(|cells| places.contains(&cells.iter().map(image).collect())), "{made}");
            audit(&made);
        }
    }
}

#[test]
fn a_line_that_always_holds_runs_straight() {
    let text = format!("{LATIN}\nclue total_line(cells, n) as line of 3: sum(cells) = n");
    let mut lines = Vec::new();
    for seed in seeds(4) {
        lines.extend(clue_cells(&first(&text, &brief("total_line").keep_clues(true), seed).unwrap()));
    }
    let straight = lines.iter().filter(|cells| cells[0] + cells[2] == 2 * cells[1]).count();
    assert!(2 * straight > lines.len(), "{lines:?}");
}

#[test]
fn levels_share_a_set_in_order() {
    use Level::*;
    let five =
        Puzzle::parse("numbers 1..5 repeat; grid 5; for line in rows + columns: distinct(line)").unwrap();
    let brief = brief("plus times").keep_clues(true).max_givens(0).levels([Medium, Easy, Hard], 4);
    let set: Vec<_> = Solver::new().generate_to(&five, &brief).unwrap().take(4).map(Result::unwrap).collect();
    assert_eq!(set.iter().map(Generated::level).collect::<Vec<_>>(), [Medium, Medium, Easy, Hard]);
    set.iter().for_each(audit);
}

#[test]
fn a_brief_that_cannot_be_met_gives_no_puzzle() {
    let end = |text, brief: Brief| first(text, &brief, 0).unwrap_err();
    // No two of 1 to 4 differ by 5, and regions cannot tell the numbers apart.
    assert_eq!(end(LATIN, brief("whisper")), GenerateError::OutOfReach);
    assert_eq!(end(LATIN, brief("region").max_givens(0)), GenerateError::OutOfReach);
    assert_eq!(end("grid 1 by 3; thermo(board)", brief("cage")), GenerateError::Exhausted);
    assert_eq!(end("grid 1 by 3; cage(board, 7)", brief("cage")), GenerateError::NoSolution);
}

#[test]
fn the_text_states_settings_and_the_givens_of_named_cells() {
    let text = "let n = 2 # 12 solutions with 3\nnumbers 1..n repeat\ngrid:\n  a b c\n  d e f\ngivens ?, 3, ?, ?, ?, ?";
    let puzzle = Puzzle::builder().set("n", 3).parse(text).unwrap();
    let made = Solver::new().generate_to(&puzzle, &brief("greater")).unwrap().next().unwrap().unwrap();
    assert!(!made.text().contains("solutions") && made.givens()[1] == Some(3.into()), "{made}");
    audit(&made);
}

#[test]
fn threads_change_no_invention() {
    let puzzle = Puzzle::parse(LATIN).unwrap();
    let texts = |threads| {
        let made = Solver::new().threads(threads).generate_to(&puzzle, &brief("cage thermo")).unwrap();
        made.take(5).map(|made| made.unwrap().text()).collect::<Vec<_>>()
    };
    assert_eq!(texts(1), texts(3));
}

#[test]
fn no_mark_is_redundant_where_its_absence_is_a_rule() {
    let text = "grid 1 by 3; thermo(board); white(r1c1, r1c2); white(r1c2, r1c3)
for a, b in unmarked(white): abs(a - b) != 1";
    assert_eq!(brute_force(&text.replace("white(r1c1, r1c2);", "")).unwrap().len(), 0);
    assert!(Solver::new().redundant(&Puzzle::parse(text).unwrap(), Language::English).unwrap().is_empty());
}

#[test]
fn redundant_clues_are_those_that_brute_force_can_spare() {
    let clues = ["thermo(rows[1])", "greater(r2c1, r3c1)", "white(r1c1, r1c2)", "cage([r2c1, r2c2], 7)"]
        .into_iter()
        .chain([
            "skyscraper(columns[1], 2)",
            "times([r3c1, r3c2], 2)",
            "black(r4c3, r4c4)",
            "greater(r2c3, r2c4)",
        ]);
    let clues: Vec<&str> = clues.collect();
    let text = |clues: &[&str]| format!("{}\n{}", LATIN.lines().next().unwrap(), clues.join("\n"));
    let is_spare =
        |at: &usize| brute_force(&text(&[&clues[..*at], &clues[at + 1..]].concat())).unwrap().len() == 1;
    let expected: Vec<_> = (0..clues.len()).filter(is_spare).map(|at| Some(at + 2)).collect();
    assert!((1..clues.len()).contains(&expected.len()));
    let spare = Solver::new().redundant(&Puzzle::parse(&text(&clues)).unwrap(), Language::English).unwrap();
    assert_eq!(spare.iter().map(|part| part.line()).collect::<Vec<_>>(), expected);
}
