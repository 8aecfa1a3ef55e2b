//! Puzzles from other programs.

use loshu::{Language, Puzzle, Solver};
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
        (json!({ "killercage": [{ "cells": ["R1C2", "R2C3"], "value": "0" }] }), |b| b[1] != b[6]),
        (json!({ "difference": [{ "cells": ["R1C1", "R1C2"], "value": "2" }] }), |b| {
            (b[0] - b[1]).abs() == 2
        }),
        (json!({ "ratio": [{ "cells": ["R1C1", "R1C2"], "value": "3" }] }), |b| b[0] * b[1] == 3),
        (json!({ "whispers": line }), |b| (b[1] - b[6]).abs() >= 2 && (b[6] - b[10]).abs() >= 2),
        (json!({ "lockout": line }), |b| {
            (b[1] - b[10]).abs() >= 2 && !(b[1].min(b[10])..=b[1].max(b[10])).contains(&b[6])
        }),
        (json!({ "regionsumline": [{ "lines": [["R1C1", "R1C2", "R1C3"]] }] }), |b| b[0] + b[1] == b[2]),
        (json!({ "modularline": line }), |b| (b[1] + b[6] + b[10]) % 3 == 0 && b[1] % 3 != b[6] % 3),
        (json!({ "zipperline": line }), |b| b[1] + b[10] == b[6]),
        (json!({ "doublearrow": line }), |b| b[1] + b[10] == b[6]),
        (json!({ "nabner": [{ "lines": [["R1C2", "R2C3"]] }] }), |b| (b[1] - b[6]).abs() > 1),
        (json!({ "columnindexer": [{ "cells": ["R1C2"] }] }), |b| b[b[1] as usize - 1] == 2),
        (json!({ "rowindexer": [{ "cells": ["R1C2"] }] }), |b| b[4 * b[1] as usize - 3] == 1),
        (json!({ "boxindexer": [{ "cells": ["R1C4"] }] }), |b| b[[2, 3, 6, 7][b[3] as usize - 1]] == 2),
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
        json!({ "entropicline": [{ "lines": [["R1C1", "R1C2"]] }] }),
        json!({ "killercage": [{ "cells": ["R1C1", "R1C2"], "value": "<5" }] }),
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
        let link = format!("https://example.org/js/{game}.html#{escaped}");
        for text in
            [format!(" {id}\n"), named, link, format!("Game ID: {id}"), format!("{game} game id:\n{id}")]
        {
            assert_eq!(Puzzle::detect_source(&text), Some(game), "{text}");
            assert_eq!(Puzzle::import(game, &text).unwrap().to_plain_text(), expected);
        }
    }
    for text in
        [&f_puzzle(json!({})), "https://f-puzzles.com/?load=N4Ig zg", "https://sudokupad.app/fpuzzlesN4Ig"]
    {
        assert_eq!(Puzzle::detect_source(text), Some("f-puzzles"), "{text}");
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
        assert_eq!(Puzzle::detect_source(text), None, "{text}");
    }
}

#[test]
fn ids_are_read_as_the_games_read_them() {
    // In Solo a run of 25 ends in a wall, and one of 26 does not. These are seven columns.
    let columns = Puzzle::import("solo", &format!("7j:zw,{}zp", "_".repeat(42))).unwrap();
    assert!(columns.to_plain_text().contains("a b c d e f g"));
    let skipping = Puzzle::import("unequal", "3:a0R,0,e2").unwrap();
    assert_eq!(solutions(&skipping), solutions(&Puzzle::import("unequal", "3:0,0R,0,0,0,0,0,0,2").unwrap()));
    assert!(Puzzle::import("unequal", "3:a0R,0,f0").is_err());
}

#[test]
fn an_arrow_may_start_with_two_digits() {
    let arrow = json!([{ "cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C3", "R3C2", "R4C3", "R4C4"]] }]);
    let mut expected = solutions(&Puzzle::import("f-puzzles", &f_puzzle(json!({}))).unwrap());
    expected.retain(|b| 10 * b[0] + b[1] == b[6] + b[9] + b[14] + b[15]);
    assert!(!expected.is_empty());
    assert_eq!(
        solutions(&Puzzle::import("f-puzzles", &f_puzzle(json!({ "arrow": arrow }))).unwrap()),
        expected
    );
}

#[test]
fn nothing_that_may_carry_a_rule_is_dropped_in_silence() {
    let lines = json!([["R1C1", "R1C2"]]);
    let rule = json!([{ "lines": lines }]);
    let tagged = json!({ "lines": lines, "outlineC": "#F067F0", "fromConstraint": "Renban" });
    let green = json!({ "lines": [["R1C2", "R1C1"]], "outlineC": "#00FF00" });
    let mut coloured = json!(vec![vec![json!({}); 4]; 4]);
    coloured[1][2]["c"] = "#A8A8A8".into();
    let board = "1234341221434321";
    for (keys, expected) in [
        (json!({ "renban": rule, "line": [tagged] }), ""),
        (json!({ "renban": rule, "line": [green] }), ""),
        (json!({ "renban": rule, "line": [tagged, green] }), "drawings_skipped"),
        (json!({ "line": [tagged] }), "drawings_not_read"),
        (json!({ "renban": rule, "circle": [{ "cells": ["R1C1"] }] }), "drawings_not_read"),
        (json!({ "odd": [{ "cell": "R1C1" }], "circle": [{ "cells": ["R1C1"] }] }), "drawings_skipped"),
        (json!({ "cage": [{ "cells": ["R1C1"], "value": "3" }] }), "drawings_not_read"),
        (json!({ "cage": [{ "value": "msgcorrect: Well done" }] }), ""),
        (json!({ "cage": [{ "value": "rules: Corners are odd." }] }), "prose_not_read"),
        (json!({ "grid": coloured }), "colours_not_read"),
        (json!({ "solution": board, "odd": [{ "cell": "R1C1" }] }), ""),
        (json!({ "solution": board, "even": [{ "cell": "R1C1" }] }), "solution_rejected"),
        (json!({ "solution": vec![1; 16] }), "solution_rejected"),
        (json!({ "solution": vec![0; 16] }), ""),
    ] {
        let text = f_puzzle(keys);
        let said: String = match Puzzle::import("f-puzzles", &text) {
            Ok(puzzle) => puzzle.coded_notes().iter().map(|note| note.code()).collect(),
            Err(error) => error.code().into(),
        };
        assert_eq!(said, expected, "{text}");
    }
}

#[test]
fn a_link_that_we_cannot_read_is_named() {
    for (link, name) in [
        ("https://sudokupad.app/abcde12345", "short link of SudokuPad"),
        ("https://app.crackingthecryptic.com/sudoku/abcde12345", "short link of SudokuPad"),
        (&format!("https://sudokupad.app/scl{}", "N4Ig".repeat(9000)), "SudokuPad's own"),
        ("https://f-puzzles.com/?id=abcd1234", "short link of f-puzzles"),
        ("https://sudokumaker.app/?puzzle=N4Ig", "Sudoku Maker"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=tVRN", "Penpa+"),
    ] {
        let error = Puzzle::import(Puzzle::detect_source(link).unwrap(), link).unwrap_err();
        assert!(error.message().contains(name) && error.hint().is_some(), "{error}");
    }
}

const LATIN: &str = "numbers 1..4 repeat; grid 4; for line in rows + columns: distinct(line)\n";

fn unpacked(link: &str) -> Value {
    let escaped = link.strip_prefix("https://sudokupad.app/fpuzzles").unwrap();
    let base64 = escaped.replace("%2B", "+").replace("%2F", "/").replace("%3D", "=");
    serde_json::from_str(&String::from_utf16(&lz_str::decompress_from_base64(&base64).unwrap()).unwrap())
        .unwrap()
}

/// A random rule. `@` is a cell, `%` a line, `&` two neighbours and `$` a number.
fn random_rule(rng: &mut fastrand::Rng) -> String {
    let patterns = "thermo(%); arrow(%); whisper(%, $); renban(%); palindrome(%); between(%); lockout(%, $); \
        region_sum(%); entropic(%, 2); modular(%); zipper(%); cage(%, 4 + $); cage(%, ?); plus(%, 4 + $); \
        times(%, 6 * $); region(%); greater(&); white(&); white(&, $); black(&); black(&, $); five(&); odd(@); \
        even(@); indexer(@); row_indexer(@); @ in [1, $]; quadruple([r2c2, r2c3, r3c2, r3c3], [$]); \
        clone([r1c1, r1c2], [r3c3, r3c4]); sandwich(rows[$], $); xsum(reverse(columns[$]), 10); \
        skyscraper(columns[$], $); little_killer([r3c1, r2c2, r1c3], 4 + $); distinct(diagonals[1]); \
        for line in diagonals: distinct(line); for a, b in knight: a != b; distinct(r1c1, r1c4, r4c1, r4c4)";
    let mut rule = String::new();
    for symbol in rng.choice(patterns.split("; ").collect::<Vec<_>>()).unwrap().chars() {
        let row = rng.usize(1..4);
        let column = rng.usize(1..4);
        let first = format!("r{row}c{column}");
        let beside = format!("r{row}c{}", column + 1);
        rule += &match symbol {
            '@' => first,
            '&' => format!("{first}, {beside}"),
            '%' => format!("[{first}, {beside}, r{}c{}]", row + 1, column + 1),
            '$' => rng.usize(2..=4).to_string(),
            _ => symbol.to_string(),
        };
    }
    rule + "\n"
}

#[test]
fn an_exported_puzzle_is_read_back_with_the_same_solutions() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut by_keys = 0;
    let mut by_text = 0;
    for _ in 0..100 {
        let mut text = LATIN.to_owned();
        for _ in 0..rng.usize(1..=3) {
            text += &random_rule(&mut rng);
        }
        if rng.u8(..4) > 0 || text.contains("region_sum") {
            text += "for box in boxes(2, 2): distinct(box)\n";
        }
        let givens = format!("{}{}", rng.usize(1..=4), ".".repeat(15));
        let puzzle = Puzzle::parse(&text).expect(&text).with_givens(&givens).unwrap();
        let language = if rng.bool() { Language::English } else { Language::Chinese };
        let link = puzzle.to_sudokupad(language).expect(&text);
        let back = Puzzle::import("sudokupad", &link).expect(&text);
        let expected = solutions(&puzzle);
        assert_eq!(solutions(&back), expected, "{text}");
        if !expected.is_empty() {
            *if unpacked(&link)["loshu"].is_null() { &mut by_keys } else { &mut by_text } += 1;
        }
    }
    assert!(by_keys > 20 && by_text > 3, "{by_keys} {by_text}");
}

#[test]
fn a_rule_without_a_key_is_drawn_and_worded() {
    let kind = "clue spread(cells, n) as cage: max(cells) - min(cells) = n\n";
    let words = "  says \"A label is a cage's spread.\"\n";
    let puzzle = Puzzle::parse(&format!("{LATIN}{kind}{words}spread([r1c1, r1c2], 3)")).unwrap();
    let solution = Solver::new().threads(1).solve(&puzzle).unwrap().unwrap();
    let mut json = unpacked(&solution.to_sudokupad(Language::English).unwrap());
    assert_eq!(json["cage"][0]["cells"], json!(["R1C1", "R1C2"]));
    assert_eq!(json["cage"][0]["value"], "3");
    assert!(json["ruleset"].as_str().unwrap().ends_with("A label is a cage's spread."));
    assert_eq!(json["solution"], solution.values().map(|value| value.to_i64().unwrap()).collect::<Value>());

    json["cage"][0]["value"] = "2".into();
    assert_eq!(Puzzle::import("sudokupad", &json.to_string()).unwrap_err().code(), "link_was_changed");

    let unworded = Puzzle::parse(&format!("{LATIN}{kind}spread([r1c1, r1c2], 3)")).unwrap();
    let json = unpacked(&unworded.to_sudokupad(Language::English).unwrap());
    assert!(json["ruleset"].as_str().unwrap().contains("For each cage marked n, (the largest"), "{json}");
    for (text, code) in [("A + B = C", "export_needs_grid"), ("grid 4", "export_needs_digits")] {
        assert_eq!(Puzzle::parse(text).unwrap().to_sudokupad(Language::English).unwrap_err().code(), code);
    }
}

#[test]
fn holes_objectives_and_hidden_cells_are_exported() {
    let kakuro = "numbers 1..9 repeat\ngrid:\n  - 4\\ 3\\\n  \\3 ? ?\n  \\4 ? ?\nclues run";
    let best = format!("{LATIN}maximize r1c1 + r2c2");
    let hidden = format!("{LATIN}hidden h in 1..2; r1c1 = 2 * h");
    for (text, words) in
        [(kakuro, "stay empty"), (&best, "as large as possible"), (&hidden, "need not write")]
    {
        let puzzle = Puzzle::parse(text).unwrap();
        let solution = Solver::new().threads(1).solve(&puzzle).unwrap().unwrap();
        let link = solution.to_sudokupad(Language::English).unwrap();
        let json = unpacked(&link);
        assert!(json["ruleset"].as_str().unwrap().contains(words), "{json}");
        let back = Puzzle::import("sudokupad", &link).unwrap();
        assert_eq!(
            (solutions(&back), back.objective().is_some()),
            (solutions(&puzzle), puzzle.objective().is_some())
        );
        if text == kakuro {
            assert_eq!(json["solution"], json!([".", ".", ".", ".", 1, 2, ".", 3, 1]));
            assert_eq!(json["text"][0]["value"], "4\\");
        }
    }
}

#[test]
fn the_absence_of_dots_has_its_key_and_its_words() {
    let text = format!("{LATIN}white(r1c1, r1c2); for a, b in unmarked(white): abs(a - b) != 1");
    let json = unpacked(&Puzzle::parse(&text).unwrap().to_sudokupad(Language::English).unwrap());
    assert!(json["nonconsecutive"] == true && json["loshu"].is_null(), "{json}");
    assert!(json["ruleset"].as_str().unwrap().contains("no dot between them"));
}
