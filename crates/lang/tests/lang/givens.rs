//! Files of givens.

use crate::cases;
use crate::encodings::utf16;
use crate::invariants::transcript;
use loshu_lang::{Encoding, compile};

/// The input's first line is the puzzle, with `/` for a line break. In the givens, `⇥` is a tab.
pub fn split(input: &str) -> (String, String) {
    let (puzzle, givens) = input.split_once('\n').unwrap_or((input, ""));
    (puzzle.replace('/', "\n "), givens.replace('⇥', "\t"))
}

#[test]
fn givens_are_read_or_refused() {
    cases::check_wording("givens.txt", |input| {
        let (puzzle, givens) = split(input);
        transcript(&compile(&puzzle, &[]).unwrap(), givens.as_bytes(), usize::MAX)
    });
}

#[test]
fn encodings_line_ends_and_cuts_change_nothing() {
    for case in cases::read("givens.txt") {
        let (puzzle, givens) = split(&case.input);
        let puzzle = compile(&puzzle, &[]).unwrap();
        let windows = givens.replace('\n', "\r\n");
        for bytes in [
            givens.replace('\n', "\r").into_bytes(),
            format!("\u{feff}{windows}\r\n").into_bytes(),
            utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{givens}"), u16::to_be_bytes),
        ] {
            for piece in [1, 3, usize::MAX] {
                assert_eq!(transcript(&puzzle, &bytes, piece).trim(), case.expected, "{}", case.name);
            }
        }
    }
}

#[test]
fn a_named_encoding_is_read_however_it_is_cut() {
    let puzzle = compile("grid 2", &[]).unwrap();
    for encoding in [encoding_rs::GBK, encoding_rs::BIG5] {
        let mut reader = puzzle.givens_reader(Encoding::named(Some(encoding.name())).unwrap());
        for byte in encoding.encode("第一\n□　１\n口，2\n").0.chunks(1) {
            reader.push(byte);
        }
        reader.finish();
        let entries: Vec<_> = reader.map(Result::unwrap).collect();
        assert_eq!(entries, puzzle.read_givens("\n? 1\n? 2").unwrap());
    }
}

#[test]
fn bytes_that_do_not_decode_matter_only_where_they_would_be_read() {
    let read = |puzzle: &str, givens: &str| {
        let bytes = encoding_rs::GBK.encode(givens).0;
        transcript(&compile(puzzle, &[]).unwrap(), &bytes, 1)
    };
    for givens in [
        "九宫格,,\n,7,2\n,5,\n,3,",
        "左列,中列,右列\n,7,2\n,5,\n,3,\n结束,,",
        "2024年5月12日 第 1 题 九宫格\n072050030",
        "// 九宫格\n072 # 上\n050\n030",
    ] {
        let found = read("grid 3", givens);
        assert!(found.starts_with("line 2: ? 7 2 ? 5 ? ? 3 ?\n") && !found.contains("error"), "{found}");
    }
    for (puzzle, givens) in [
        ("grid 3", "口,7,2\n,5,\n,3,"),
        ("grid 3", "口 口 口\n0 5 0\n0 3 0"),
        ("grid 3", "0 7 2\n0 ５ 0\n0 3 0"),
        ("grid 3", "口,7,2,口,5,口,口,3,口\n8,,,,,7,,,"),
        ("grid 3", "口72口5口口3口\n800007000"),
        ("grid 3", "口口口\n口５口\n口３口"),
        ("甲 + 乙 = 3", "乙,甲\n1,2"),
    ] {
        let found = read(puzzle, givens);
        assert!(
            found.starts_with("error: these bytes") && found.contains("its encoding"),
            "{givens}\n{found}"
        );
    }
}

#[test]
fn numbers_of_rows_and_columns_are_dropped_from_a_table_too_long_to_wait() {
    let puzzle = compile("grid 2", &[]).unwrap();
    let rows: String = (0..60_000).map(|row| format!("{row},,{}\n", 1 + row % 2)).collect();
    let entries = puzzle.read_givens(&format!(",0,1\n{rows}")).unwrap();
    let expected = &puzzle.read_givens("? 1 ? 2").unwrap()[0].givens;
    assert_eq!(entries.len(), 30_000);
    assert!(entries.iter().all(|entry| entry.givens == *expected));
}

#[test]
fn entries_come_before_the_input_ends() {
    let puzzle = compile("grid 2", &[]).unwrap();
    for board in ["1..2\n", "1 0\n0 2\n", "1,\n,2\n", "1,\n,2\n,\n", ",\n1,2\n"] {
        let mut reader = puzzle.givens_reader(Encoding::UTF_8);
        let mut early = 0;
        for _ in 0..50 {
            reader.push(board.repeat(1000).as_bytes());
            early += reader.by_ref().map(Result::unwrap).filter(|entry| entry.givens.len() == 2).count();
        }
        reader.finish();
        assert!(early > 15_000, "{board}");
        assert_eq!(early + reader.map(Result::unwrap).count(), 50_000, "{board}");
    }
}
