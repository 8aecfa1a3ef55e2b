//! Edits of a puzzle's text keep its comments and layout, and say what they were asked to.

use crate::cases;
use loshu_lang::{CellKind, Clue, Puzzle, Setting, compile};
use loshu_model::{CellId, Given};
use std::collections::BTreeSet;

fn givens_of(entries: &str) -> Vec<Given> {
    let entries = (0..).map(CellId).zip(entries.split(' '));
    entries.filter_map(|(cell, entry)| Some(Given { cell, value: entry.parse().ok()? })).collect()
}

/// The last line of a case is its edit.
#[test]
fn edits_change_only_their_own_part() {
    cases::check_wording("edits.txt", |case| {
        let (text, edit) = case.rsplit_once('\n').unwrap();
        let puzzle = compile(text, &[]).unwrap();
        let (verb, rest) = edit.split_once(' ').unwrap();
        let numbers = || rest.split(' ').filter_map(|word| word.parse::<usize>().ok());
        let edited = match verb {
            "set" => rest.split_once('=').map(|(name, value)| puzzle.with_constant(name, value)).unwrap(),
            "give" => puzzle.with_written_givens(&givens_of(rest)),
            "remove" => puzzle.without_clues(|at| rest == "all" || numbers().any(|number| number == at + 1)),
            kind => {
                let cells = numbers().map(|cell| CellId(cell as u32 - 1)).collect();
                puzzle.with_clue(&Clue::new(&puzzle.clue_kind(kind).unwrap(), cells, Vec::new()))
            }
        };
        edited.map_or_else(|error| error.to_string(), |puzzle| puzzle.source().to_owned())
    });
}

fn samples() -> Vec<Puzzle> {
    let texts = ["counts.txt", "readings.txt"].into_iter().flat_map(cases::read);
    texts
        .filter_map(|case| compile(&case.input, &[]).ok())
        .filter(|puzzle| puzzle.model.shown() <= 100)
        .collect()
}

fn comments(puzzle: &Puzzle) -> Vec<&str> {
    puzzle.source().lines().filter_map(|line| line.split_once("# ")).map(|(_, words)| words).collect()
}

#[test]
fn any_givens_can_be_written_into_any_sample() {
    for puzzle in samples() {
        for (every, value) in [(1, 7), (2, 123), (3, -4), (usize::MAX, 1)] {
            let cells = (0..puzzle.cells_that_take_givens() as u32).step_by(every).map(CellId);
            let givens: Vec<Given> = cells.map(|cell| Given { cell, value: value.into() }).collect();
            let given = puzzle.with_written_givens(&givens).unwrap_or_else(|_| panic!("{}", puzzle.source()));
            let stated: BTreeSet<_> =
                given.model.givens.iter().map(|given| (given.cell, &given.value)).collect();
            assert!(stated.into_iter().eq(givens.iter().map(|given| (given.cell, &given.value))));
            assert_eq!(given.model.rules.len(), puzzle.model.rules.len(), "{}", given.source());
            assert_eq!(comments(&given).len(), comments(&puzzle).len(), "{}", given.source());
            assert!(given.with_written_givens(&[]).unwrap().model.givens.is_empty());
        }
    }
}

#[test]
fn any_clue_can_be_taken_out_of_any_sample() {
    let described =
        |puzzle: &Puzzle| -> BTreeSet<String> { puzzle.clues.iter().map(|clue| puzzle.call(clue)).collect() };
    let mut removed = 0;
    for puzzle in samples().iter().filter(|puzzle| !puzzle.source().contains("unmarked")) {
        for (at, clue) in puzzle.clues.iter().enumerate() {
            let without = puzzle.without_clues(|other| other == at).unwrap();
            let mut expected = described(puzzle);
            expected.remove(&puzzle.call(clue));
            assert_eq!(described(&without), expected, "{}", without.source());
            assert_eq!(without.model.givens, puzzle.model.givens);
            removed += 1;
        }
    }
    assert!(removed > 20, "{removed}");
}

#[test]
fn the_outline_points_into_the_text() {
    let text = "let n = 1 + 1; let m = n; let top = [1, 2]\nsigns +, -\nany brackets\nmaximize 口〇（ ）○3□";
    let puzzle = compile(text, &[]).unwrap();
    let typed = |span: loshu_model::Span| &text[span.start..span.end];
    let cells: Vec<_> =
        puzzle.outline.cells.iter().map(|cell| (cell.kind, typed(cell.span.unwrap()))).collect();
    use CellKind::*;
    let run = "口〇（ ）○3□";
    assert_eq!(
        cells,
        [(Number, "口"), (Sign, "〇"), (Number, "（ ）"), (Sign, "○"), (Number, "□"), (Bracketing, run)]
    );
    assert_eq!(typed(puzzle.outline.objective.unwrap()), run);

    let text = "let n = 1 + 1; let m = n; let top = [1, 2]; row m; let first = board[1]";
    let constants = compile(text, &[]).unwrap().outline.constants;
    let constants: Vec<_> = constants
        .iter()
        .map(|it| (it.name.as_str(), &text[it.value.start..it.value.end], it.sizes_figure))
        .collect();
    assert_eq!(constants, [("n", "1 + 1", true), ("m", "n", true), ("top", "[1, 2]", false)]);
}

#[test]
fn an_edit_keeps_the_other_settings() {
    let settings = ["n=3", "k=5"].map(|setting| Setting::parse(setting).unwrap());
    let puzzle = compile("let n = 1; let k = 1; row n + k", &settings).unwrap();
    assert_eq!(puzzle.with_constant("k", "2").unwrap().model.cells.len(), 5);
}
