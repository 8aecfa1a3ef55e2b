//! What is printed is the puzzle: read back from its worksheet, a generated puzzle has one solution by brute force.

use crate::reader::read_back;
use loshu::{Brief, GenerateError, Generated, Language, Puzzle, Solver, Worksheet};
use loshu_oracle::{Truth, seeds};

const LATIN: &str = "numbers 1..4 repeat; grid 4; for line in rows + columns: distinct(line)";
const SUDOKU: &str =
    "numbers 1..4 repeat; grid 4; for house in rows + columns + boxes(2, 2): distinct(house)";
const WIDE: &str = "numbers 1, 2, 7, 8 repeat; grid 3; for line in rows + columns: distinct(line)";
const KAKURO: &str = "numbers 1..5 repeat\ngrid:\n  - - - -\n  - ? ? -\n  - ? ? ?\n  - ? ? ?";
const BRACKETS: &str = "numbers 1..13 repeat; signs +, -, ×, ÷; any brackets; □ ○ □ ○ □ ○ □ = 24";

/// Rules, more rules, and the kinds to invent.
const GRIDS: [(&str, &str, &str); 37] = [
    ("grid 3; same(sums(rows, columns, diagonals))", "up to symmetry; maximize r1c1", ""),
    (LATIN, "cage([r1c1, r2c2], 5); thermo(rows[4][1..3]); let k = 3; r3c3 != k", ""),
    (LATIN, "skyscraper(rows[1], 2); xsum(rows[3], 10); skyscraper(columns[2][1..2], 1)", ""),
    (LATIN, "greater(r1c1, r1c2); white(r1c1, r1c2); (cage([r3c1, r3c2], 3))", ""),
    (LATIN, "clue over(a, b) as edge: a > b\nover(r1c2, r1c1); over(r3c1, r4c1)", ""),
    (LATIN, "clue apart(a, b) as edge with nothing: abs(a - b) > 1\napart(r2c2, r2c3)", ""),
    (SUDOKU, "region([r2c2, r2c3, r3c2, r3c3]); region([r1c1, r1c4, r4c1, r4c4])", ""),
    (LATIN, "", "cage"),
    (LATIN, "", "plus minus times divide"),
    (LATIN, "", "region"),
    (SUDOKU, "", "region cage"),
    (LATIN, "", "thermo arrow"),
    (LATIN, "", "renban greater"),
    (WIDE, "", "whisper"),
    (LATIN, "", "white black"),
    (LATIN, "", "odd even five"),
    (LATIN, "", "quadruple"),
    (LATIN, "", "indexer"),
    (LATIN, "", "palindrome between renban"),
    (SUDOKU, "", "region_sum zipper modular"),
    (WIDE, "", "lockout whisper"),
    ("numbers 1, 4, 5, 8 repeat; grid 3; for line in rows + columns: distinct(line)", "", "entropic"),
    ("numbers 0..1 repeat; grid 3 by 4", "", "nonogram"),
    ("numbers 0..2 repeat; grid 3", "", "japanese_sums"),
    (LATIN, "", "skyscraper little_killer"),
    (LATIN, "", "sandwich"),
    (LATIN, "", "xsum"),
    (KAKURO, "", "run"),
    ("numbers 1..4 repeat; grid 2 by 3", "", "run"),
    (LATIN, "for a, b in unmarked(white): abs(a - b) != 1", "white"),
    (
        LATIN,
        "let open = unmarked(white, black); for a, b in open: abs(a - b) != 1 and a != 2 * b",
        "white black",
    ),
    (
        LATIN,
        "clue apart(a, b) as edge with nothing: abs(a - b) != 1\n  says \"Neighbours with no dot do not differ by 1.\"\n\
         for a, b in unmarked(white): apart(a, b)",
        "white",
    ),
    (LATIN, "let more = 1; clue spread(cells, n) as cage: max(cells) - min(cells) + more = n", "spread"),
    (LATIN, "clue first(cells, n) as cage: cells[1] = n", "first"),
    (LATIN, "clue rising(cells) as line: increasing(cells)", "rising"),
    (LATIN, "clue total(a, b, n) as edge: a + 2 * b = n", "total"),
    (
        LATIN,
        "let odd(x) = x mod 2 = 1; clue odds(cells, n) as outside: count([odd(x) for x in cells[1..2]]) = n",
        "odds",
    ),
];

const EQUATIONS: [&str; 8] = [
    BRACKETS,
    "numbers 1..6; any brackets; □ - □ - □ × □ = 3",
    "numbers 1..9; signs +, -, ×; □ ○ □ ○ □ = 10",
    "numbers 1..8; □ + □ = □; □ - □ = □",
    "numbers 1..6; cells a, b, c; (if a > 2 then a else b) = 4; a + b = 7; a + c > 5",
    "numbers 1..6; cells a, b, c; let twice(x) = 2 * x; twice(a) + b = c",
    "numbers 1..5 repeat; let x = □; x + □ = 6; prime(x); prime(□ + x)",
    "numbers 0..5 repeat; square(□□)",
];

fn generated(text: &str, kinds: &str, seed: u64) -> Result<Generated, GenerateError> {
    let brief = kinds.split_whitespace().fold(Brief::new(), Brief::clue);
    let solver = Solver::new().threads(1).seed(seed);
    solver.generate_to(&Puzzle::parse(text).unwrap(), &brief).unwrap().next().unwrap()
}

fn as_printed(made: &Generated) -> String {
    let mut sheet = Worksheet::new(Language::English);
    sheet.add(made.solution(), None);
    read_back(&sheet.to_html())
}

/// The values of every solution, by brute force.
fn solutions(text: &str) -> Vec<Vec<String>> {
    let truth =
        Truth::of(&loshu_oracle::parse(text), 20_000_000).unwrap_or_else(|| panic!("too large: {text}"));
    truth.solutions().iter().map(|values| values.iter().map(ToString::to_string).collect()).collect()
}

fn values(made: &Generated) -> Vec<String> {
    made.solution().values().map(|value| value.to_string()).collect()
}

#[test]
fn a_grid_has_just_its_solution_as_printed() {
    for seed in seeds(2) {
        for (rules, more, kinds) in GRIDS {
            let text = format!("{rules}\n{more}");
            let made =
                generated(&text, kinds, seed).unwrap_or_else(|error| panic!("{text}\n{kinds}: {error}"));
            let printed = as_printed(&made);
            assert_eq!(solutions(&printed), [values(&made)], "{}\nwas read as\n{printed}", made.text());
            assert_eq!(solutions(&made.text()), [values(&made)], "{}", made.text());
        }
    }
}

#[test]
fn an_equation_has_one_solution_as_printed() {
    for seed in seeds(3) {
        for text in EQUATIONS {
            let made = generated(text, "", seed).unwrap_or_else(|error| panic!("{text}: {error}"));
            let printed = as_printed(&made);
            assert_eq!(solutions(&printed).len(), 1, "{made:#}\nwas read as\n{printed}");
        }
    }
}

#[test]
fn no_bracketing_is_given() {
    for seed in seeds(6) {
        let made = generated(BRACKETS, "", seed).unwrap();
        assert_eq!(made.givens().last(), Some(&None));
        let line = format!("{made:#}");
        let signs = if line.contains('○') { "signs +, -, ×, ÷" } else { "" };
        assert_eq!(
            solutions(&format!("numbers 1..13 repeat\n{signs}\nany brackets\n{line}")).len(),
            1,
            "{line}"
        );
    }
    let bracketed = Puzzle::parse(BRACKETS).unwrap().with_givens("? ? ? ? ? ? ? 2").unwrap();
    let items: Vec<_> = Solver::new().generate(&bracketed, None).collect();
    assert!(matches!(items[..], [Err(GenerateError::HiddenGiven)]));
}

#[test]
fn every_run_of_a_kakuro_has_its_sum() {
    for seed in seeds(6) {
        let made = generated(KAKURO, "run", seed).unwrap();
        assert_eq!(as_printed(&made).matches("\nrun(").count(), 6, "{made}");
    }
}

#[test]
fn text_shows_every_given_and_every_link() {
    for (text, givens, drawn) in [
        ("prime(□□)", "? 7", "□2 = 7"),
        ("signs +, ×; prime(1 ○ 2 ○ 3)", "? 2", "○2 = ×"),
        ("let x = □; x + □ = 9; x × 2 = □", "? ? ?", "□₁ + □ = 9\n□₁ × 2 = □"),
        ("row 2:\n  a bb\na + bb = 3", "1 ?", "1 ?\na + bb = 3\na = 1, bb = board[2]"),
        ("row 2; free k in 1..2; board[1] + k = 4", "? ?", "? ?\nboard[1] + k = 4"),
        ("numbers 1..20 repeat; signs +, join; □ ○ 2 ○ □ = 125", "? 2 ? ?", "□⌒2 ○ □ = 125"),
        (BRACKETS, "? ? ? ? ? ? ? 2", "(□ ○ (□ ○ □)) ○ □ = 24"),
    ] {
        let puzzle = Puzzle::parse(text).unwrap().with_givens(givens).unwrap();
        let explanation = Solver::new().threads(1).explain(&puzzle, Language::English).unwrap().to_string();
        assert_eq!(explanation.split("\n\n").next(), Some(drawn), "{text}");
    }
}

#[test]
fn kinds_that_cannot_be_invented_and_shown_are_refused() {
    for (more, kinds, code) in [
        ("", "skyscraper sandwich", "kinds_look_alike"),
        ("", "nonogram japanese_sums", "kinds_look_alike"),
        ("", "region_sum", "segments_without_rooms"),
        ("", "clone", "twins_are_not_invented"),
        ("clue hot(cells) as line with green: same(cells)", "hot whisper", "kinds_look_alike"),
        ("clue high(cell) as cell: cell > 2", "high odd", "kinds_look_alike"),
        (
            "clue four(cells, a, b, c, d) as cage: sum(cells) = a + b + c + d",
            "four",
            "kind_has_too_many_constants",
        ),
        ("xsum(rows[1], 10)", "skyscraper", "kinds_look_alike"),
        ("clue even(a, b) as edge: (a + b) mod 2 = 0", "even white", "kinds_look_alike"),
        ("clue top(cells, m) as cage: max(cells) = m", "top cage", "kinds_look_alike"),
        ("clue apart(a, b) as edge with nothing: abs(a - b) > 1", "apart", "kind_is_not_drawn"),
        ("clue top(cells, m) as cage: max(cells) = m\n  label \"top\"", "top", "kind_is_not_drawn"),
    ] {
        let puzzle = Puzzle::parse(&format!("{LATIN}\n{more}")).unwrap();
        let brief = kinds.split_whitespace().fold(Brief::new(), Brief::clue);
        assert_eq!(Solver::new().generate_to(&puzzle, &brief).unwrap_err().code(), code, "{kinds}");
    }
}

#[test]
fn a_worksheet_does_not_pass_over_rules_that_it_cannot_state() {
    let text =
        "var 1..3: x :: output_var; var 1..3: y :: output_var; constraint int_lt(x, y); solve satisfy;";
    let puzzle = Puzzle::from_flatzinc(text).unwrap();
    let mut sheet = Worksheet::new(Language::English);
    sheet.add(&crate::solution(&puzzle), None);
    assert!(sheet.to_html().contains("further rules"));
}
