//! Puzzles from other programs.

use loshu::{Puzzle, Solver};
use serde_json::{Value, json};

/// The game, the ID and the solution.
fn games() -> impl Iterator<Item = [&'static str; 3]> {
    let lines = include_str!("games.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.splitn(3, ' ').collect::<Vec<_>>().try_into().unwrap())
}

fn solutions(puzzle: &Puzzle) -> Vec<Vec<i64>> {
    let all = Solver::new().threads(1).sorted_solutions(puzzle);
    all.map(|solution| solution.unwrap().values().map(|value| value.to_i64().unwrap()).collect()).collect()
}

#[test]
fn a_game_has_its_generators_solution() {
    for [game, id, solution] in games() {
        let text = Puzzle::import(game, id).unwrap().to_plain_text();
        let solution: Vec<i64> = solution.split(' ').map(|value| value.parse().unwrap()).collect();
        assert_eq!(solutions(&Puzzle::parse(&text).unwrap()), [solution], "{id}\n{text}");
    }
}

#[test]
fn a_damaged_id_is_read_or_refused_with_a_hint() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for [game, id, _] in games() {
        for _ in 0..60 {
            let mut damaged: Vec<char> = id.chars().collect();
            let at = rng.usize(..id.len());
            let piece =
                rng.choice(["", "0", "1", "99999999999", "z", "_", ",", ":", "/", "x", "j", "U", "é"]);
            damaged.splice(at..id.len().min(at + rng.usize(..3)), piece.unwrap().chars());
            if let Err(error) = Puzzle::import(game, &String::from_iter(damaged)) {
                assert!(error.hint().is_some(), "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 100);
}

/// An empty sudoku of 4 by 4 with these keys.
fn f_puzzle(mut keys: Value) -> String {
    keys["size"] = 4.into();
    if keys["grid"].is_null() {
        keys["grid"] = json!(vec![vec![json!({}); 4]; 4]);
    }
    keys.to_string()
}

/// Cells are counted from 0 in reading order.
type Rule = fn(&[i64]) -> bool;

fn differ(board: &[i64], cells: [usize; 4]) -> bool {
    (0..4).all(|at| (0..at).all(|other| board[cells[at]] != board[cells[other]]))
}

/// Whether `test` holds for every two cells, but those `spared`, that are so many rows and columns apart.
fn pairs(board: &[i64], apart: [usize; 2], spared: &[(usize, usize)], test: fn(i64, i64) -> bool) -> bool {
    let is_pair = |&(a, b): &(usize, usize)| {
        let [rows, columns] = [(a / 4).abs_diff(b / 4), (a % 4).abs_diff(b % 4)];
        [rows.min(columns), rows.max(columns)] == apart && !spared.contains(&(a, b))
    };
    (0..16).flat_map(|b| (0..b).map(move |a| (a, b))).filter(is_pair).all(|(a, b)| test(board[a], board[b]))
}

#[test]
fn each_f_puzzles_rule_keeps_the_sudokus_that_obey_it() {
    let line = json!([{ "lines": [["R1C2", "R2C3", "R3C3"]] }]);
    let pair = json!([{ "cells": ["R1C3", "R1C2"] }]);
    let fives = [(0, 1), (2, 3), (4, 5), (6, 7), (8, 9), (10, 11), (12, 13), (14, 15)];
    let name = |cell: usize| format!("R{}C{}", cell / 4 + 1, cell % 4 + 1);
    let marks = fives.map(|(a, b)| json!({ "cells": [name(a), name(b)], "value": "V" }));
    let cases: Vec<(Value, Rule)> = vec![
        (json!({ "diagonal-": true, "antiking": false }), |b| differ(b, [0, 5, 10, 15])),
        (json!({ "diagonal+": true }), |b| differ(b, [3, 6, 9, 12])),
        (json!({ "antiknight": true }), |b| pairs(b, [1, 2], &[], |x, y| x != y)),
        (json!({ "antiking": true }), |b| pairs(b, [1, 1], &[], |x, y| x != y)),
        (json!({ "disjointgroups": true }), |b| {
            [0, 1, 4, 5].iter().all(|&c| differ(b, [c, c + 2, c + 8, c + 10]))
        }),
        (json!({ "killercage": [{ "cells": ["R1C2", "R2C3"], "value": "4" }] }), |b| {
            b[1] + b[6] == 4 && b[1] != 2
        }),
        (json!({ "killercage": [{ "cells": ["R1C2", "R2C3"] }] }), |b| b[1] != b[6]),
        (json!({ "extraregion": [{ "cells": ["R2C2", "R2C3", "R3C2", "R3C3"] }] }), |b| {
            differ(b, [5, 6, 9, 10])
        }),
        (json!({ "thermometer": line }), |b| b[1] < b[6] && b[6] < b[10]),
        (json!({ "palindrome": line }), |b| b[1] == b[10]),
        (json!({ "betweenline": line }), |b| b[1].min(b[10]) < b[6] && b[6] < b[1].max(b[10])),
        (json!({ "renban": line }), |b| [6, 24].contains(&(b[1] * b[6] * b[10]))),
        (json!({ "arrow": [{ "cells": ["R1C2"], "lines": line[0]["lines"] }] }), |b| b[1] == b[6] + b[10]),
        (json!({ "difference": pair }), |b| (b[1] - b[2]).abs() == 1),
        (json!({ "ratio": pair }), |b| b[1] == 2 * b[2] || b[2] == 2 * b[1]),
        (json!({ "nonconsecutive": true }), |b| pairs(b, [0, 1], &[], |x, y| (x - y).abs() != 1)),
        (json!({ "xv": marks, "negative": ["xv"] }), |b| {
            let marked: Vec<_> = (0..8).map(|at| (2 * at, 2 * at + 1)).collect();
            b.chunks(2).all(|it| it[0] + it[1] == 5) && pairs(b, [0, 1], &marked, |x, y| x + y != 5)
        }),
        (json!({ "odd": [{ "cell": "R1C1" }], "even": [{ "cell": "R2C3" }] }), |b| {
            b[0] % 2 == 1 && b[6] % 2 == 0
        }),
        (json!({ "whispers": [{ "lines": line[0]["lines"], "value": "2" }] }), |b| {
            (b[1] - b[6]).abs() >= 2 && (b[6] - b[10]).abs() >= 2
        }),
        (json!({ "quadruple": [{ "cells": ["R1C2", "R1C3", "R2C2", "R2C3"], "values": [1, 1] }] }), |b| {
            [1, 2, 5, 6].iter().filter(|&&cell| b[cell] == 1).count() == 2
        }),
        (json!({ "clone": [{ "cells": ["R1C1", "R1C2"], "cloneCells": ["R3C3", "R3C4"] }] }), |b| {
            b[..2] == b[10..12]
        }),
        (json!({ "maximum": [{ "cell": "R1C1" }, { "cell": "R1C2" }] }), |b| {
            b[0] > b[4] && b[1] > b[2].max(b[5])
        }),
        (json!({ "minimum": [{ "cell": "R4C4" }] }), |b| b[15] < b[14].min(b[11])),
        (json!({ "sandwichsum": [{ "cell": "R0C2", "value": "5" }] }), |b| b[1] * b[13] == 4),
        (json!({ "xsum": [{ "cell": "R2C5", "value": "5" }] }), |b| (b[7], b[6]) == (2, 3)),
        (json!({ "skyscraper": [{ "cell": "R5C1", "value": "1" }] }), |b| b[12] == 4),
        (json!({ "littlekillersum": [{ "cell": "R0C4", "direction": "DL", "value": "6" }] }), |b| {
            b[2] + b[5] + b[8] == 6
        }),
    ];
    let all = solutions(&Puzzle::import("f-puzzles", &f_puzzle(json!({}))).unwrap());
    assert_eq!(all.len(), 288);
    for (keys, rule) in cases {
        let text = Puzzle::import("f-puzzles", &f_puzzle(keys)).unwrap().to_plain_text();
        let expected: Vec<_> = all.iter().filter(|board| rule(board)).cloned().collect();
        assert!(expected.len() < all.len(), "{text}");
        assert_eq!(solutions(&Puzzle::parse(&text).unwrap()), expected, "{text}");
    }
}

#[test]
fn a_link_holds_the_json_with_its_givens_and_regions() {
    let mut grid = json!(vec![vec![json!({}); 4]; 4]);
    grid[0][0] = json!({ "value": 3, "given": true });
    // A solver's own entry is not a given.
    grid[0][1] = json!({ "value": 3 });
    grid[1][1] = json!({ "region": 1 });
    grid[0][2] = json!({ "region": 0 });
    let json = f_puzzle(json!({ "grid": grid, "title": "Two\nlines; row 9" }));
    let link = format!(
        "https://f-puzzles.com/?load={}",
        lz_str::compress_to_base64(json.as_str()).replace('+', "%2B")
    );
    let puzzle = Puzzle::import("f-puzzles", &link).unwrap();
    assert_eq!(puzzle.title(), Some("Two lines; row 9"));
    let expected = "numbers 1..4 repeat; grid 4; r1c1 = 3; for line in rows + columns: distinct(line)
        distinct(r1c1, r1c2, r1c3, r2c1); distinct(r1c4, r2c2, r2c3, r2c4)
        distinct(board[3..4, 1..2]); distinct(board[3..4, 3..4])";
    let expected = solutions(&Puzzle::parse(expected).unwrap());
    assert!(!expected.is_empty());
    assert_eq!(solutions(&puzzle), expected);
}

#[test]
fn a_rule_that_we_lack_is_refused_by_name() {
    for keys in [
        json!({ "boxindexer": [{ "cells": ["R1C1"] }] }),
        json!({ "arrow": [{ "cells": ["R1C1", "R1C2"], "lines": [["R1C2", "R1C3"]] }] }),
        json!({ "difference": [{ "cells": ["R1C1", "R1C2"], "value": "2" }] }),
        json!({ "negative": ["sum"] }),
        json!({ "unheard": true }),
    ] {
        let name = keys.as_object().unwrap().keys().next().unwrap().clone();
        let error = Puzzle::import("f-puzzles", &f_puzzle(keys)).unwrap_err();
        assert!(error.code() == "rules_not_supported" && error.message().contains(&name), "{error}");
    }
}

#[test]
fn a_setters_prose_is_kept_as_a_comment_and_said_to_be_unread() {
    let prose = "Corners add up to 10.\nr1c1 = 1\rr1c2 = 2\u{2028}r1c3 = 3\u{85}r1c4 = 4\u{1b}[31m";
    let puzzle =
        Puzzle::import("f-puzzles", &f_puzzle(json!({ "ruleset": prose, "notes": ["Enjoy"] }))).unwrap();
    assert_eq!(puzzle.coded_notes().iter().map(|note| note.code()).collect::<Vec<_>>(), ["prose_not_read"]);
    let text = puzzle.to_plain_text();
    assert!(text.contains("\n# Corners add up to 10.\n") && text.contains("\n# Enjoy\n"), "{text}");
    assert!(!text.contains('\u{1b}'));
    assert_eq!(solutions(&Puzzle::parse(&text).unwrap()).len(), 288);

    let silent = Puzzle::import("f-puzzles", &f_puzzle(json!({ "ruleset": " " }))).unwrap();
    assert!(silent.coded_notes().is_empty() && !silent.to_plain_text().contains('#'));
}

#[test]
fn a_pasted_text_tells_its_source() {
    for [game, id, _] in games() {
        let escaped = id.replace(':', "%3a").replace(',', "%2C").replace('/', "%2F");
        let expected = Puzzle::import(game, id).unwrap().to_plain_text();
        let named = format!("{}: {id}", game.to_uppercase());
        for text in [format!(" {id}\n"), named, format!("https://example.org/js/{game}.html#{escaped}")] {
            assert_eq!(Puzzle::import_source(&text), Some(game), "{text}");
            assert_eq!(Puzzle::import(game, &text).unwrap().to_plain_text(), expected);
        }
    }
    for text in
        [&f_puzzle(json!({})), "https://f-puzzles.com/?load=N4Ig zg", "https://sudokupad.app/fpuzzlesN4Ig"]
    {
        assert_eq!(Puzzle::import_source(text), Some("f-puzzles"), "{text}");
    }
    for text in [
        "",
        "grid 3",
        "12:30",
        "solo + duo = trio",
        "3:4 = 6:8",
        "1,2,3,4",
        "# from f-puzzles.com/?load=\ngrid 4",
    ] {
        assert_eq!(Puzzle::import_source(text), None, "{text}");
    }
}
