//! Clues that lie in each other's way, or in that of the cells' values.

use crate::shapes::{Element, Point, SIDE, elements};
use crate::{between, solution};
use loshu::{Example, Language, Puzzle, Solver, Worksheet};

fn picture(text: &str) -> Vec<Element> {
    elements(&Puzzle::parse(text).unwrap().to_svg())
}

fn texts<'a>(picture: &'a [Element], class: &str) -> Vec<&'a Element> {
    picture.iter().filter(|element| element.is("text", class) && !element.text.is_empty()).collect()
}

/// The clues that are written under the picture.
fn listed(text: &str) -> Vec<String> {
    picture(text)
        .into_iter()
        .filter(|it| it.name == "text" && it.text.ends_with(')'))
        .map(|it| it.text)
        .collect()
}

#[test]
fn no_label_or_sign_hides_a_possible_value() {
    let latin = "numbers 1..9 repeat; grid 2 by 4; for line in rows: distinct(line)";
    let own = "clue odd(cells) as line: sum(cells) mod 2 = 1\n  label \"odd\"\nclue ten(a, b) as edge: a + b = 10\n  label \"X\"";
    for clues in [
        "cage([r1c1, r1c2], 3)",
        "cage([r1c1, r1c2], 10); odd([r1c1, r2c1]); greater(r1c3, r1c4); greater(r2c3, r1c3)",
        "ten(r1c1, r1c2); ten(r1c2, r2c2); times(rows[2], 360)",
    ] {
        let puzzle = Puzzle::parse(&format!("{latin}\n{own}\n{clues}")).unwrap();
        let picture = elements(&Solver::new().possible_values(&puzzle).unwrap().to_svg());
        let covers = picture.iter().filter(|it| it.is("rect", "patch") || it.is("text", "plain"));
        let marks = texts(&picture, "faint");
        assert!(marks.iter().any(|mark| mark.cell == Some(0) && mark.text == "1"));
        for cover in covers {
            assert!(!marks.iter().any(|mark| mark.overlaps(cover)), "{clues}");
        }
    }
}

#[test]
fn clues_that_start_in_one_cell_show_all_their_labels() {
    let own = "clue total(cells, n) as line: sum(cells) = n";
    for (clues, expected) in [
        ("cage([r1c1, r1c2], 11); cage([r1c1, r2c1], 12)", &["11", "12"][..]),
        ("cage(rows[1], 15); cage([r1c1, r1c2], 11); plus([r1c1], 4)", &["15", "11", "4"]),
        ("plus([r1c1, r1c2], 11); times([r1c1, r1c2], 28)", &["11+", "28×"]),
        ("cage([r1c1, r1c2], 11); total([r1c1, r2c2], 12)", &["11", "12"]),
    ] {
        let picture = picture(&format!("grid 3\n{own}\n{clues}"));
        let labels = texts(&picture, "plain");
        assert_eq!(labels.iter().map(|label| &label.text).collect::<Vec<_>>(), expected);
        for label in &labels {
            let covers = picture.iter().filter(|it| it.is("rect", "patch") && it.overlaps(label));
            assert!(covers.count() <= 1, "another patch lies on {} in {clues}", label.text);
            assert_eq!(labels.iter().filter(|other| other.overlaps(label)).count(), 1, "{clues}");
        }
    }
}

#[test]
fn a_label_does_not_hide_a_name() {
    let picture = picture("grid:\n  a b\n  c d\ncage([a, b], 3)");
    assert!(!texts(&picture, "faint")[0].overlaps(texts(&picture, "plain")[0]));
}

#[test]
fn a_line_enters_only_its_own_cells() {
    for kind in ["thermo", "arrow", "whisper", "renban"] {
        for (cells, own) in [
            ("r1c1, r1c3", [0, 2]),
            ("r3c3, r1c1", [10, 0]),
            ("r4c2, r1c3", [13, 2]),
            ("r4c4, r1c4", [15, 3]),
        ] {
            let picture = picture(&format!("grid 4; {kind}([{cells}])"));
            let strokes = picture.iter().filter(|it| it.name == "path" && it.attribute("opacity").is_some());
            let mut points: Vec<Point> = Vec::new();
            for line in strokes.flat_map(Element::polylines) {
                for [from, to] in line.array_windows() {
                    let share = |step: i32| {
                        [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / 50.0)
                    };
                    points.extend((0..=50).map(share));
                }
            }
            let is_entered = |square: &&Element| {
                let middle = square.middle();
                points
                    .iter()
                    .any(|point| (0..2).all(|axis| (point[axis] - middle[axis]).abs() < SIDE / 2.0 - 1.0))
            };
            let entered = picture.iter().filter(|it| it.is("rect", "shape")).filter(is_entered);
            let mut expected = own.map(Some);
            expected.sort();
            assert_eq!(entered.map(|square| square.cell).collect::<Vec<_>>(), expected, "{kind}([{cells}])");
        }
    }
}

#[test]
fn a_clue_that_could_be_misread_is_listed_instead() {
    for (clues, expected) in [
        ("skyscraper(rows[1], 2); sandwich(rows[2], 3)", &["sandwich([r2c1, r2c2, r2c3], 3)"][..]),
        ("skyscraper(rows[1], 2); skyscraper(rows[1], 3)", &["skyscraper([r1c1, r1c2, r1c3], 3)"]),
        ("skyscraper(rows[1][1..2], 2)", &["skyscraper([r1c1, r1c2], 2)"]),
        ("little_killer(rows[1], 9)", &["little_killer([r1c1, r1c2, r1c3], 9)"]),
        ("cage([r1c1, r3c3], 5)", &["cage([r1c1, r3c3], 5)"]),
        ("region(rows[1]); region(columns[1])", &["region([r1c1, r2c1, r3c1])"]),
        ("white(r1c1, r1c2); black(r1c2, r1c1)", &["black(r1c2, r1c1)"]),
        ("renban(rows[1]); renban([r1c1, r1c2])", &["renban([r1c1, r1c2])"]),
        ("clue first(cells, n) as cage: cells[1] = n\nfirst([r1c2, r1c1], 3)", &["first([r1c2, r1c1], 3)"]),
        ("clue over(a, b) as edge with nothing: a > b\nover(r1c1, r1c2)", &["over(r1c1, r1c2)"]),
        ("odd(r1c1); even(r1c1)", &["even(r1c1)"]),
        ("clone([r1c1, r1c2], [r2c1, r3c1])", &["clone([r1c1, r1c2], [r2c1, r3c1])"]),
        ("clone([r1c1, r1c2], [r3c3, r3c2])", &["clone([r1c1, r1c2], [r3c3, r3c2])"]),
        (
            "quadruple(board[1..2, 1..2], [1]); quadruple(board[1..2, 1..2], [2, 3])",
            &["quadruple([r1c1, r1c2, r2c1, r2c2], [2, 3])"],
        ),
        // These can all be read.
        ("clone([r1c2, r1c1], [r3c3, r3c2]); quadruple(reverse(board[1..2, 2..3]), [1, 2]); odd(r2c2)", &[]),
        ("between(rows[1]); lockout(columns[1]); zipper(rows[3]); whisper(columns[3], 2)", &[]),
        ("cage([r1c2, r1c1], 5); white(r3c2, r3c1); black(r3c3, r2c3); whisper(reverse(rows[2]))", &[]),
        ("thermo([r2c2, r1c2, r1c1]); thermo([r2c2, r1c2, r1c3]); renban(rows[3]); renban(columns[3])", &[]),
        (
            "clue far(a, b) as edge with nothing: abs(a - b) > 1\nwhite(r1c1, r1c2)\nfor a, b in unmarked(white): far(a, b)",
            &[],
        ),
    ] {
        assert_eq!(listed(&format!("grid 3\n{clues}")), expected, "{clues}");
    }
}

#[test]
fn text_lists_what_its_walls_and_signs_would_hide() {
    for (clues, expected) in [
        ("region(rows[1])", "region([r1c1, r1c2])"),
        ("cage(rows[1], 3); greater(r2c1, r1c1)", "greater(r2c1, r1c1)"),
        ("cage(rows[1], 3); cage(columns[1], 4)", "cage([r1c1, r2c1], 4)"),
        ("clue total(a, b, n) as edge: a + b = n\ntotal(r1c1, r1c2, 3)", "total(r1c1, r1c2, 3)"),
    ] {
        let drawn =
            solution(&Puzzle::parse(&format!("numbers 1..4 repeat; grid 2\n{clues}")).unwrap()).to_string();
        assert_eq!(drawn.lines().last(), Some(expected));
    }
}

#[test]
fn puzzles_whose_kinds_look_alike_do_not_share_instructions() {
    let mut sheet = Worksheet::new(Language::English);
    for clue in ["skyscraper(rows[1], 2)", "thermo(rows[1])", "xsum(rows[1], 1)"] {
        sheet.add(&solution(&Puzzle::parse(&format!("grid 3; {clue}")).unwrap()), None);
    }
    let html = sheet.to_html();
    let items: Vec<usize> =
        between(&html, "<ul", "</ul>").iter().map(|list| list.matches("<li>").count()).collect();
    assert_eq!(items, [3, 2]);
}

#[test]
fn a_solved_24_game_has_its_brackets_in_every_drawing() {
    let puzzle = Puzzle::parse(Example::named("twenty-four").unwrap().text()).unwrap();
    let solved = solution(&puzzle);
    let played = puzzle.with_given_values(solved.values().map(Some)).unwrap();
    let mut sheet = Worksheet::new(Language::English);
    sheet.add(&solved, None);
    let key = between(&sheet.to_html(), "class=\"key\"", "</section>")[0].to_owned();
    let possible = Solver::new().possible_values(&puzzle).unwrap();
    for svg in [solved.to_svg(), played.to_svg(), possible.to_svg(), key] {
        let written: String = elements(&svg[svg.find("<svg").unwrap()..])
            .into_iter()
            .filter(|it| it.name == "text")
            .map(|it| it.text)
            .collect();
        assert_eq!(written, "8÷(3−8÷3)=24");
    }
    let explained = Solver::new().explain(&puzzle, Language::English).unwrap().to_string();
    for text in [solved.to_string(), possible.to_string(), explained] {
        assert!(text.contains("8 ÷ (3 - 8 ÷ 3) = 24"), "{text}");
    }
}

#[test]
fn a_nonogram_has_its_labels_in_text_and_its_cells_shaded_in_a_picture() {
    let text = "numbers 0..1 repeat; grid 3\nnonogram(rows[1], [1, 1]); nonogram(reverse(rows[2]), [2])
nonogram(rows[3], []); nonogram(columns[1], 1); japanese_sums(columns[2], [1])";
    let drawn = solution(&Puzzle::parse(text).unwrap()).to_string();
    let lines: Vec<&str> = drawn.lines().collect();
    assert_eq!(lines[..3], ["      1", "    +-----------+", "1 1 | 1   0   1 |"]);
    assert_eq!(lines.last(), Some(&"japanese_sums([r1c2, r2c2, r3c2], [1])"));

    let puzzle = Puzzle::parse(text).unwrap();
    let shaded = |svg: String| svg.matches("opacity=\".45\"").count();
    assert_eq!([shaded(puzzle.to_svg()), shaded(solution(&puzzle).to_svg())], [0, 4]);
}

#[test]
fn a_line_has_a_square_only_if_its_direction_matters() {
    let own = "clue first(cells) as line: sum(segments(cells)[1]) = 5";
    for (kind, squares) in [("region_sum", 0), ("zipper", 0), ("first", 1)] {
        let picture = picture(&format!("grid 4; distinct(boxes(2, 2)[1]); {own}; {kind}(board[1..3])"));
        let is_square = |it: &&Element| it.attribute("stroke-width") == Some("2.2") && it.is("path", "plain");
        assert_eq!(picture.iter().filter(is_square).count(), squares, "{kind}");
    }
}

#[test]
fn a_worksheet_words_each_difference_and_each_colour() {
    let mut sheet = Worksheet::new(Language::English);
    let text = "grid 3; whisper(rows[1]); whisper(rows[2], 2); renban([r3c1, r3c2]); cage([r3c3], ?)";
    sheet.add(&solution(&Puzzle::parse(text).unwrap()), None);
    let html = sheet.to_html();
    for sentence in [
        "Neighbours on a green line differ by 5 or more.",
        "Where it is marked 2: Neighbours on a green line differ by 2 or more.",
        "A ? in a clue is a number that you are not told.",
        "In black and white, a green line has a stripe down its middle and a purple line has dots.",
    ] {
        assert!(html.contains(&format!("<li>{sentence}</li>")), "{sentence}");
    }
}
