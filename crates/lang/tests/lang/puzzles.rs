//! What puzzles mean, how they are read, and how they are refused.

use crate::{cases, search};
use loshu_lang::{Error, Parameter, Piece, Setting, compile};

#[test]
fn counts_are_right() {
    cases::check("counts.txt", |text| match compile(text, &[]) {
        Ok(puzzle) => search::count(&puzzle.model).to_string(),
        Err(error) => error.to_string(),
    });
}

#[test]
fn errors_give_place_cause_and_hint() {
    cases::check_wording("errors.txt", |text| {
        let error = compile(text, &[]).err().unwrap_or_else(|| panic!("accepted: {text}"));
        assert!(error.place().is_some() && error.hint().is_some(), "{error}");
        error.to_string()
    });
}

#[test]
fn pasted_puzzles_are_read_as_plain_ones() {
    cases::check_wording("readings.txt", |text| match compile(text, &[]) {
        Ok(puzzle) => puzzle.notes.iter().fold(puzzle.plain(), |all, note| format!("{all}note: {note}\n")),
        Err(error) => error.to_string(),
    });
}

#[test]
fn line_ends_and_wide_characters_change_nothing() {
    let widen = |c: char| if c.is_ascii_graphic() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
    for case in cases::read("counts.txt") {
        let text = &case.input;
        let plain = compile(text, &[]).unwrap().plain();
        for variant in [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \n\n"),
            text.replace(' ', "\u{a0}"),
            text.replace("\n  ", "\n\t"),
            format!("\u{feff}{text}\n\u{1a}"),
            text.replace(' ', "\u{3000}").chars().map(widen).collect(),
        ] {
            // Spaces place the cells of a figure of one's own, and the rows of a long division.
            let is_placed = ["figure:", "--", "clues "].iter().any(|it| plain.contains(it));
            let found = compile(&variant, &[]).unwrap().plain();
            let kept = |text: &str| text.replace(|c: char| is_placed && c.is_whitespace(), "");
            assert_eq!(kept(&found), kept(&plain), "{variant}");
        }
    }
}

#[test]
fn words_close_with_the_quote_that_suits() {
    for words in ["\"a\"", "“a”", "＂a＂", "'a'", "‘a’"] {
        let puzzle =
            compile(&format!("row 2; clue k(c) as line: 1 = 1\n  says {words}\nk(board)"), &[]).unwrap();
        assert_eq!(puzzle.clues[0].kind.says.get(loshu_messages::Language::English), Some("a"));
    }
}

#[test]
fn constants_can_be_set() {
    let text = "let n = 4\nlet cells = n^2\nlet first = board[1]\ngrid n";
    let set = |setting| compile(text, &[Setting::parse(setting)?]);
    let puzzle = set("n = 1+2").unwrap();
    assert_eq!(puzzle.model.cells.len(), 9);
    assert_eq!(
        puzzle.parameters,
        [("n", 3), ("cells", 9)].map(|(name, value)| Parameter { name: name.into(), value: value.into() })
    );
    assert!(puzzle.plain().starts_with("let n = 3\n"));
    for (setting, cause) in [
        ("size=3", "no constant `size`"),
        ("first=3", "not a constant number"),
        ("n=1/2", "whole number"),
        ("n=five", "not a number"),
        ("n", "NAME=VALUE"),
        ("n=9^9^9", "limit"),
    ] {
        assert!(set(setting).unwrap_err().to_string().contains(cause), "{setting}");
    }
}

#[test]
fn cell_order_is_the_figure_then_first_appearance() {
    let puzzle = compile("numbers 0..9\nfree k in 1..2\nB□ + A = □\ncells z\nrow 2:\n  ? x", &[]).unwrap();
    let names: Vec<_> = puzzle.model.cells.iter().map(|cell| &cell.name).collect();
    assert_eq!(names, ["board[1]", "x", "k", "B", "□1", "A", "□2", "z"]);
}

#[test]
fn further_expressions_see_the_puzzles_names() {
    let puzzle = compile("to + go = out", &[]).unwrap();
    let solution = &search::solutions(&puzzle.model)[0];
    let show = |text| {
        let values = puzzle.expression(text)?.evaluate(solution).into_iter();
        Ok(values
            .map(|value| value.map_or("-".into(), |value| value.to_string()))
            .collect::<Vec<_>>()
            .join(" "))
    };
    assert_eq!(show("out"), Ok("102".into()));
    assert_eq!(show("[UT, T/G, 1/U, digits(T * G - 9), T < G]"), Ok("2 1/4 - 7 1".into()));
    for text in ["OUX", "□", "", "T; G", "T +"] {
        assert!(show(text).is_err_and(|error: Error| error.hint().is_some()), "{text}");
    }
    assert!(puzzle.expression("OUT").unwrap().single().is_ok());
    assert!(puzzle.expression("[O]").unwrap().single().is_err());
}

#[test]
fn hidden_cells_come_last_and_cannot_be_shown() {
    let puzzle = compile("hidden h in 1..2; free k[1, 2] in 1..2; let both = k + [h]", &[]).unwrap();
    let names: Vec<_> = puzzle.model.cells.iter().map(|cell| &cell.name).collect();
    assert_eq!(names, ["k[1, 1]", "k[1, 2]", "h"]);
    assert_eq!(puzzle.model.shown(), 2);
    assert!(puzzle.expression("sum(k)").is_ok());
    for text in ["h", "both", "[x for x in k if x = h]"] {
        assert!(puzzle.expression(text).unwrap_err().to_string().contains("`h` is hidden"), "{text}");
    }
}

#[test]
fn further_expressions_see_clues_and_have_notes() {
    let puzzle = compile("numbers 8..10; row 3; white(board[1], board[2])", &[]).unwrap();
    let filling = [8, 9, 10].map(Into::into);
    let value = |text| puzzle.expression(text).unwrap().evaluate(&filling);
    assert_eq!(value("len(unmarked(white))"), [Some(1.into())]);
    assert_eq!(value("[1 for d in digits(board[1] - 9)]"), [None]);
    assert_eq!(puzzle.expression("number(board)").unwrap().notes()[0].code(), "item_is_no_digit");
}

#[test]
fn equations_can_be_filled_in() {
    let filled = |text| {
        let puzzle = compile(text, &[]).unwrap();
        let solution = &search::solutions(&puzzle.model)[0];
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            _ => solution[piece.cell().unwrap().index()].to_string(),
        };
        puzzle
            .equations
            .iter()
            .map(|equation| equation.pieces.iter().map(piece).collect())
            .collect::<Vec<String>>()
    };
    assert_eq!(filled("let n = 812; 3□6 + (□4□) = n"), ["366 + (446) = 812"]);
    assert_eq!(filled("12\n× □3\n---\n3□\n24\n---\n276"), ["12 × 3 = 36", "12 × 2 = 24", "12 × 23 = 276"]);
    assert!(filled("row 2; board[1] = 1; sum(board) = 3").is_empty());
}

#[test]
fn rules_point_into_the_users_text() {
    let puzzle = compile("ｒｏｗ　２\nfor c in board:  c ＞ 0 # positive", &[]).unwrap();
    let quotes: Vec<_> =
        puzzle.model.rules.iter().map(|rule| &puzzle.source()[rule.span.start..rule.span.end]).collect();
    assert_eq!(quotes, ["c ＞ 0"; 2]);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    assert_eq!(compile("title a\x1b[2J\u{202e}b; # c\nrow 1", &[]).unwrap().title.unwrap(), "a�[2J�b; # c");
    let message = compile("row 1; \x1b]0;x\x07", &[]).unwrap_err().render(
        "a\x1bb",
        false,
        loshu_messages::Language::English,
    );
    assert!(message.chars().all(|c| c == '\n' || !c.is_control()), "{message:?}");
}
