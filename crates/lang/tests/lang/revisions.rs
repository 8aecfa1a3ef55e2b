//! Which texts meant something else in version 1 of the language, and so cannot go on from a stored count.

use loshu_lang::compile;

const HOLE: &str = "grid:\n  - ? ?\n  ? ? ?\n  ? ? ?\n";
const LATIN: &str = "numbers 1..4 repeat; grid 4; for line in rows + columns: distinct(line)\n";

fn is_revised(text: &str) -> bool {
    compile(text, &[]).unwrap_or_else(|error| panic!("{text}\n{error}")).is_revised
}

#[test]
fn texts_with_a_new_meaning_are_revised() {
    for text in [
        &format!("{HOLE}sum(columns[1]) = 5"),
        &format!("{HOLE}increasing(sums(columns))"),
        &format!("{HOLE}let lines = diagonals; sum(lines[1]) = 5"),
        "numbers 0..3; row 4; sandwich(board, 3)",
        "numbers 1..4 repeat; row 4; sandwich(board, 3)",
        &format!("{LATIN}not sandwich(rows[1][1..3], 2)"),
        "numbers 0..4; row 2; divide(board, 2)",
        "numbers 0..4; row 2; xsum(board, 0)",
        "grid 2; for a, b in unmarked(white): a < b\nwhite(r1c1, r1c2)",
        "free x in -3..3; len(reverse(digits(x))) = 1",
        "free x in -3..3; for d in digits(x): not (d = 2)",
        "numbers 1, 3, 5…9; row 2",
        "grid 2*3",
        "grid:\n  ? ?\n  # ?",
    ] {
        assert!(is_revised(text), "{text}");
    }
}

#[test]
fn their_neighbours_are_not() {
    for text in [
        &format!("{HOLE}same(sums(rows, columns)); for line in rows + columns: distinct(line)"),
        &format!("{HOLE}all([sum(line) > 3 for line in columns])"),
        "grid 3; sum(columns[1]) = 6",
        &format!("{LATIN}sandwich(reverse(rows[1]), 5); divide([r1c1, r1c2], 2); xsum(columns[2], 5)"),
        "grid 2; white(r1c1, r1c2); for a, b in unmarked(white): a < b",
        "free x in -3..3; sum(digits(x)) = 1; len(digits(x)) = 1",
        "free x in 1..99; for d in reverse(digits(x)): d > 2",
        "numbers 1, 2, 3…9; row 2",
        "grid:\n  ? ? # the top row\n  ? ?",
    ] {
        assert!(!is_revised(text), "{text}");
    }
}
