use crate::{assert_well_formed, between, solution};
use loshu::{Example, Format, Printer, Puzzle, Solver};
use std::collections::BTreeMap;

/// Each cell's class and value, by index.
fn cells(svg: &str) -> BTreeMap<usize, (&str, &str)> {
    assert_well_formed(svg);
    let mut cells = BTreeMap::new();
    for group in between(svg, "<g class=\"cell ", "</g>") {
        let (class, _) = group.split_once('"').unwrap();
        let (_, value) = between(group, "class=\"value\"", "</text>")[0].split_once('>').unwrap();
        let index = between(group, "data-cell=\"", "\"")[0].parse().unwrap();
        assert_eq!(*cells.entry(index).or_insert((class, value)), (class, value));
    }
    cells
}

#[test]
fn every_cell_is_drawn_with_its_value() {
    let others = ["row 40", "ring 1", "ring 2", "ring 3", "star 11", "triangle 2", "pyramid 1", "hexagon 1"]
        .into_iter()
        .chain(["numbers -5..3; grid 3; free k in 10^17..10^17 + 5", "base 16; AB + C = BA", "cells a, b"]);
    for text in
        Example::all().map(|example| example.text()).filter(|it| !it.contains("\nsigns ")).chain(others)
    {
        let puzzle = Puzzle::parse(text).unwrap();
        let solved = solution(&puzzle);
        let empty = puzzle.to_svg();
        let full = solved.to_svg();
        assert_eq!(between(&empty, "viewBox", ">"), between(&full, "viewBox", ">"), "{text}");
        let empty = cells(&empty);
        let full = cells(&full);
        assert!(empty.keys().copied().eq(0..puzzle.cell_names().len()), "{text}");
        for (index, value) in solved.values().enumerate() {
            let value = value.to_string().replace('-', "−");
            match empty[&index] {
                ("given", given) => assert_eq!([full[&index], ("given", given)], [("given", &*value); 2]),
                open => assert_eq!([open, full[&index]], [("open", ""), ("solved", &*value)]),
            }
        }
    }
}

#[test]
fn signs_and_brackets_are_drawn_once_they_are_found() {
    let puzzle = Puzzle::parse(Example::named("twenty-four").unwrap().text()).unwrap();
    let empty = puzzle.to_svg();
    let full = solution(&puzzle).to_svg();
    assert_eq!(cells(&full).values().map(|&(_, value)| value).collect::<String>(), "8÷3−8÷3");
    assert_eq!([&empty, &full].map(|svg| (cells(svg).len(), svg.matches(">(<").count())), [(7, 0), (7, 1)]);
}

#[test]
fn each_standard_kind_marks_the_picture_in_its_own_way() {
    let calls = ["cage(rows[1], 6)", "plus(rows[1], 6)", "times(rows[1], 6)", "minus(board[1..2], 1)"]
        .into_iter()
        .chain(["divide(board[1..2], 2)", "region(rows[1])", "thermo(rows[1])", "arrow(rows[1])"])
        .chain(["whisper(rows[1])", "renban(rows[1])", "greater(r1c1, r1c2)", "greater(r1c2, r1c1)"])
        .chain(["white(r1c1, r1c2)", "black(r1c1, r1c2)", "skyscraper(rows[1], 2)", "run(rows[1], 7)"])
        .chain(["sandwich(rows[1], 0)", "xsum(rows[1], 5)", "little_killer(diagonals[1], 7)", ""])
        .chain(["palindrome(rows[1])", "between(rows[1])", "lockout(rows[1])", "entropic(rows[1])"])
        .chain(["modular(rows[1])", "zipper(rows[1])", "whisper(rows[1], 4)", "white(r1c1, r1c2, 3)"])
        .chain(["black(r1c1, r1c2, 3)", "ten(r1c1, r1c2)", "five(r1c1, r1c2)", "odd(r1c1)", "even(r1c1)"])
        .chain(["indexer(r1c1)", "row_indexer(r1c1)", "quadruple(board[1..2, 1..2], 4)", "cage(rows[1], ?)"])
        .chain(["distinct(diagonals[1])", "distinct(diagonals[2])"]);
    let mut seen = BTreeMap::new();
    for call in calls {
        let svg = Puzzle::parse(&format!("grid 3\n{call}")).unwrap().to_svg();
        assert_eq!(cells(&svg).len(), 9);
        if let Some(label) = between(call, "], ", ")").into_iter().next() {
            assert!(svg.contains(&format!(">{label}")), "{call}");
        }
        assert_eq!(seen.insert(svg, call), None, "{call}");
    }
}

#[test]
fn regions_are_shaded_unless_they_cover_the_grid() {
    let shaded = |text| Puzzle::parse(text).unwrap().to_svg().matches("opacity=\".1\"").count();
    let texts = [
        "numbers 1..2 repeat; grid 2; region(rows[1])",
        "numbers 1..2 repeat; grid 2; for it in rows: region(it)",
    ];
    assert_eq!(texts.map(shaded), [2, 0]);
}

#[test]
fn a_row_of_holes_is_seen_where_it_counts() {
    let is_hatched = |drawing: &str| {
        Puzzle::parse(&format!("grid:\n{drawing}")).unwrap().to_svg().contains("<path class=\"faint\"")
    };
    assert_eq!(["  - -\n  ? ?", "  ? ?\n  - -", "  - ?\n  ? ?"].map(is_hatched), [true, false, false]);
}

#[test]
fn a_clues_words_stay_text() {
    let text = "grid 2\nclue odd(cells) as cage: sum(cells) mod 2 = 1\n  label \"<b>&\"\nodd(rows[1])";
    let svg = Puzzle::parse(text).unwrap().to_svg();
    assert_well_formed(&svg);
    assert!(svg.contains(">&lt;b&gt;&amp;<"));
}

#[test]
fn a_box_is_drawn_once_or_named() {
    let long = Puzzle::parse("   □□□\n×   □7\n------\n  □□□□\n  □□□\n------\n □□□□1").unwrap();
    assert_eq!(long.to_svg().matches("data-cell").count(), long.cell_names().len());
    let twice = Puzzle::parse("let top = □□; top + 1 = □□; top * 2 = □□").unwrap().to_svg();
    assert_eq!([">□1<", ">□2<", ">□3<"].map(|name| twice.matches(name).count()), [2, 2, 0]);
}

#[test]
fn possible_values_are_pencilled_in() {
    let magic = Puzzle::parse("grid 3; same(sums(rows, columns, diagonals))").unwrap();
    let svg =
        Solver::new().possible_values(&magic.with_givens("2 ? ?  ? ? ?  ? ? ?").unwrap()).unwrap().to_svg();
    let drawn = cells(&svg);
    assert_eq!([drawn[&0], drawn[&1], drawn[&4]], [("given", "2"), ("choices", ""), ("solved", "5")]);
    let second = between(&svg, "data-cell=\"1\"", "</g>")[0];
    let marks: Vec<_> =
        between(second, "class=\"faint\"", "</").iter().map(|it| it.rsplit('>').next().unwrap()).collect();
    assert_eq!(marks, ["7", "9"]);
}

#[test]
fn many_answers_make_one_document_up_to_a_limit() {
    let puzzle = Puzzle::parse("row 1").unwrap();
    let only = solution(&puzzle);
    let mut printer = Printer::new(Vec::new(), &puzzle, Format::Svg);
    for _ in 0..10_000 {
        printer.listed(&only).unwrap();
    }
    assert!(printer.listed(&only).unwrap_err().to_string().contains("at most 10000 pictures"));
    let svg = String::from_utf8(printer.into_inner()).unwrap();
    assert_well_formed(&svg);
    assert_eq!([svg.matches("<svg").count(), svg.matches("data-cell").count()], [1, 10_000]);
}

#[test]
fn black_cells_at_the_edge_are_seen() {
    let size = |text: &str| between(&Puzzle::parse(text).unwrap().to_svg(), "viewBox=\"", "\"")[0].to_owned();
    let grid = "grid:\n  ? ? -\n  ? ? -\n";
    assert_eq!(size(grid), "0 0 112 112");
    assert_eq!(size(&format!("{grid}for it in across: consecutive(it)")), "0 0 160 112");
    assert_eq!(size("grid:\n  ? ? ? -\n  ? - ? -\n  ? ? ? -"), "0 0 208 160");
}

#[test]
fn a_cage_that_gives_a_number_has_no_sign() {
    let svg = Puzzle::parse("grid 2; plus([r1c1], 1); times([r1c2], 2); plus(rows[2], 7)").unwrap().to_svg();
    assert!([">1<", ">2<", ">7+<"].iter().all(|label| svg.contains(label)), "{svg}");
    let own = "grid 2; clue twice(cells, n) as cage: 2 * sum(cells) = n\n  label \"{n}!\"\ntwice([r1c1], 4)";
    assert!(Puzzle::parse(own).unwrap().to_svg().contains(">4!<"));
}
