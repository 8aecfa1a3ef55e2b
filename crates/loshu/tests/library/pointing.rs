//! Drawing clues as an editor does: the kinds on offer, typed labels, and edits of the text.

use fastrand::Rng;
use loshu::{ClueOffer, Language, Puzzle, Solver};

const LATIN: &str = "numbers 1..4 repeat\ngrid 4  # the board\nfor line in rows + columns: distinct(line)\n";

/// Clues in each way of writing them, on a grid with rows of four.
const WRITINGS: [&str; 8] = [
    "# nothing yet",
    "cage(rows[1], 10)  # whole\nthermo([r2c1,  # bulb\n  r2c2]); white(r3c1, r3c2) # dots\nwhisper([r4c1, r4c2],  # gap\n  2).",
    "clues divide, minus, plus, times:  # KenKen\n  a3/  a   b9+ b\n  c48x b   b   d3x  # second\n  c    e1- e   d\n  c    c   f4x f\n# end",
    "clues cage:\n  a3 a b7 b  # top\n  b3 b a7 a\n  4 . . .\n  . . . .\n",
    "clues region:\n  aabb\n  aabb  # half\n  ccdd\n  ccdd\n",
    "clues skyscraper:\n    2 1 . .\n  . . 4 . . 2  # given\n  . . . . . .\n  2 . . . . .\n  . . . . . 3\n    . . . .\n",
    "clues greater, white:\n  1   . o .   .\n  .   . < .   .  # signs\n  ^\n  .   .<.   .\n          ^\n  . > .   .   .\n",
    "clue spread(cells, n) as cage: max(cells) - min(cells) = n  # own\nspread([r1c1, r1c2], 3)\n",
];
const KAKURO: &str = "numbers 1..9 repeat\ngrid:\n  -   4\\  23\\ -  # top\n  \\9  ?   ?   16\\\n  \\19 ?   ?   ?\n  -   \\15 ?   ?\nclues run  # sums\n";

/// A clue as the test keeps it: its kind, its cells and its label.
type Kept = (String, Vec<usize>, String);

fn clues_of(puzzle: &Puzzle) -> Vec<Kept> {
    puzzle.clues().map(|clue| (clue.kind, clue.cells, clue.label)).collect()
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn comments(puzzle: &Puzzle) -> Vec<&str> {
    sorted(
        puzzle
            .text()
            .lines()
            .filter_map(|line| line.split_once("# "))
            .map(|(_, words)| words.trim())
            .collect(),
    )
}

fn random_cells(puzzle: &Puzzle, rng: &mut Rng) -> Vec<usize> {
    let count = puzzle.cell_names().len();
    let mut cells = vec![rng.usize(..count)];
    for _ in 0..rng.usize(..4) {
        let next = cells[cells.len() - 1].wrapping_add_signed([1, -1, 4, -4, 5][rng.usize(..5)]);
        if next < count && !cells.contains(&next) {
            cells.push(next);
        }
    }
    cells
}

fn random_label(offer: &ClueOffer, rng: &mut Rng) -> String {
    if offer.kind.constants().is_empty() {
        String::new()
    } else if offer.takes_list {
        format!("{}, {}", rng.u8(1..3), rng.u8(1..3))
    } else if !offer.kind.defaults().is_empty() {
        ["", "7"][rng.usize(..2)].into()
    } else {
        ["?", "1", "12", "120"][rng.usize(..4)].into()
    }
}

/// A clue that fits the cells; more often than not of a kind in use.
fn random_clue(puzzle: &Puzzle, cells: &[usize], rng: &mut Rng) -> Kept {
    let mut offers = puzzle.clue_offers(cells).unwrap();
    offers.retain(|offer| offer.kind.name() != "region_sum");
    let offer = &offers[if rng.bool() { 0 } else { rng.usize(..offers.len()) }];
    (offer.kind.name().to_owned(), offer.cells.clone(), random_label(offer, rng))
}

#[test]
fn random_edits_leave_just_the_clues_that_were_asked_for() {
    let mut starts: Vec<Puzzle> =
        WRITINGS.map(|clues| Puzzle::parse(&format!("{LATIN}{clues}")).unwrap()).into();
    starts.push(Puzzle::parse(KAKURO).unwrap());
    starts.push(Puzzle::parse(&starts[2].text().replace('\n', "\r\n")).unwrap());
    starts.push(Puzzle::import("keen", "4:aa_a__a__a_a__a_a,s1a5d2a7s2d2m6m4").unwrap());
    let mut in_place = 0;
    let mut moved = 0;
    for seed in 0..6 * starts.len() {
        let mut rng = Rng::with_seed(seed as u64);
        let written = &starts[seed % starts.len()];
        let typed = (0..written.cell_names().len()).map(|cell| (cell == 6).then_some(2));
        let start = written.with_given_values(typed).unwrap();
        let mut puzzle = start.clone();
        for _ in 0..8 {
            let mut kept = clues_of(&puzzle);
            let at = rng.usize(..kept.len().max(1));
            let step = if kept.is_empty() { 0 } else { rng.u8(..5) };
            let edited = if step == 0 {
                let (kind, cells, label) = random_clue(&puzzle, &random_cells(&puzzle, &mut rng), &mut rng);
                kept.push((kind.clone(), cells.clone(), label.clone()));
                puzzle.add_clue(&kind, &cells, &label)
            } else if step == 1 {
                kept.remove(at);
                let mut indices = 0..;
                puzzle.remove_clues(|_| indices.next() == Some(at))
            } else {
                let cells = if step == 2 { random_cells(&puzzle, &mut rng) } else { kept[at].1.clone() };
                kept[at] = random_clue(&puzzle, &cells, &mut rng);
                puzzle.replace_clue(at, &kept[at].0, &kept[at].1, &kept[at].2)
            };
            let edited = edited.unwrap_or_else(|error| panic!("seed {seed}: {error}\n{}", puzzle.text()));
            let story = format!("seed {seed}:\n{}\nbecame\n{}", puzzle.text(), edited.text());
            if step > 1 {
                *if clues_of(&edited) == kept { &mut in_place } else { &mut moved } += 1;
            }
            assert_eq!(sorted(clues_of(&Puzzle::parse(edited.text()).unwrap())), sorted(kept), "{story}");
            assert_eq!(comments(&edited), comments(&start), "{story}");
            assert_eq!(edited.given_values(), start.given_values(), "{story}");
            puzzle = edited;
        }
    }
    assert!(in_place > 50 && moved > 50, "{in_place} in place, {moved} moved");
}

#[test]
fn a_new_label_is_written_where_the_old_one_stood() {
    let cases = [
        (WRITINGS[1], 0, "plus", "9", "cage(rows[1], 10)  # whole", "plus(rows[1], 9)  # whole"),
        (WRITINGS[2], 0, "plus", "12+", "  a3/  a   b9+ b", "  a12+ a   b9+ b"),
        (WRITINGS[3], 0, "cage", "?", "  a3 a b7 b  # top", "  a? a b7 b  # top"),
        (WRITINGS[5], 0, "skyscraper", "３", "    2 1 . .", "    3 1 . ."),
    ];
    for (clues, at, kind, label, old, new) in cases {
        let puzzle = Puzzle::parse(&format!("{LATIN}{clues}")).unwrap();
        let edited = puzzle.replace_clue(at, kind, &clues_of(&puzzle)[at].1, label).unwrap();
        assert_eq!(edited.text(), puzzle.text().replace(old, new));
    }
    let kakuro = Puzzle::parse(KAKURO).unwrap();
    let edited = kakuro.replace_clue(0, "run", &clues_of(&kakuro)[0].1, "11").unwrap();
    assert_eq!(edited.text(), KAKURO.replace("4\\  ", "11\\ "));
}

#[test]
fn labels_are_read_as_people_type_them() {
    let own = "grid 4\nclue among(cells, list, n) as cage: count([c in list for c in cells]) = n\n";
    let puzzle = Puzzle::parse(own).unwrap();
    let drawn = |kind, label| match puzzle.add_clue(kind, &[0, 1, 2, 3], label) {
        Ok(edited) => edited.text().rsplit_once("r1c4]").unwrap().1.trim().to_owned(),
        Err(error) => format!("{}; {}", error.message(), error.hint().unwrap_or_default()),
    };
    for (kind, label, end) in [
        ("cage", " １５ ", ", 15)"),
        ("cage", "？", ", ?)"),
        ("cage", "-3/2", ", -3/2)"),
        ("times", "24x", ", 24)"),
        ("nonogram", "1 2", ", [1, 2])"),
        ("nonogram", "１、２", ", [1, 2])"),
        ("nonogram", "3", ", 3)"),
        ("whisper", "", ")"),
        ("whisper", "5", ")"),
        ("among", "[1 2], 1", ", [1, 2], 1)"),
        ("cage", "", "this clue has no label; type one number, or `?` to leave it unsaid"),
        ("cage", "1 2", "`1 2` cannot be the label of this clue; type one number, or `?` to leave it unsaid"),
        ("thermo", "3", "`3` cannot be the label of this clue; this kind has no label"),
    ] {
        assert_eq!(drawn(kind, label), end, "{kind} {label}");
    }
    for label in ["x", "1/0", "[1", "1]", "3) # ", "3); r1c1 = (1", "[[1]]"] {
        assert!(drawn("cage", label).contains("cannot be the label"), "{label}");
    }
    let ringed = |text| Puzzle::parse(text).unwrap().add_clue("quadruple", &[0, 1, 4, 5], "12").unwrap();
    assert_eq!([LATIN, "grid 4"].map(|text| clues_of(&ringed(text)).remove(0).2), ["1, 2", "12"]);
    assert!(puzzle.add_clue("cage", &[usize::MAX], "1").is_err());
    assert!(puzzle.add_clue("white", &[0], "").is_err());
    assert!(puzzle.replace_clue(0, "cage", &[0], "1").is_err());
}

#[test]
fn the_kinds_on_offer_fit_the_cells() {
    let text = "grid 4\nlet arrow = 1\nclue far(a, b) as edge: abs(a - b) > 2\nfive(r4c1, r4c2)";
    let puzzle = Puzzle::parse(text).unwrap();
    let names = |cells: &[usize]| -> Vec<String> {
        puzzle.clue_offers(cells).unwrap().iter().map(|offer| offer.kind.name().to_owned()).collect()
    };
    let shapes = |cells: &[usize]| {
        let mut shapes =
            sorted(puzzle.clue_offers(cells).unwrap().iter().map(|it| it.kind.shape()).collect());
        shapes.dedup();
        shapes.join(" ")
    };
    assert_eq!(names(&[5, 6])[..3], ["five", "far", "cage"]);
    assert!(!names(&[5, 6, 7]).iter().any(|name| name == "arrow" || name == "minus"));
    assert_eq!(shapes(&[5]), "cage cell");
    assert_eq!(shapes(&[5, 6]), "cage edge line region twins");
    assert_eq!(shapes(&[5, 7, 10]), "cage region");
    assert_eq!(shapes(&[5, 6, 10, 9]), "cage corner line region twins");
    assert_eq!(shapes(&[7, 6, 5]), "cage line outside region");
    assert!(names(&[1, 6]).contains(&"little_killer".into()) && !names(&[1, 6]).contains(&"sandwich".into()));
    assert_eq!(shapes(&[]) + &shapes(&[99]) + &shapes(&[1, 1]), "");

    let offers = puzzle.clue_offers(&[0, 1]).unwrap();
    let listed: Vec<&str> = offers.iter().filter(|it| it.takes_list).map(|it| it.kind.name()).collect();
    assert_eq!(listed, ["nonogram", "japanese_sums"]);
    assert_eq!(puzzle.clue_kind("thermo").unwrap().called(Language::Chinese), "温度计");
}

#[test]
fn a_title_never_becomes_a_rule() {
    let untitled = Puzzle::parse("numbers 0..9; row 2").unwrap();
    for title in ["+ A = B", "＝ 24", "< 5", "<b>", ": x", "- 1", "One; row 3 # two"] {
        let titled = untitled.edit_title(title).unwrap();
        let read_back = Puzzle::parse(&titled.to_plain_text()).unwrap();
        assert_eq!([titled.title(), read_back.title()], [Some(title); 2]);
        assert_eq!(titled.edit_title(" ").unwrap().to_plain_text(), untitled.to_plain_text());
    }
}

#[test]
fn a_clue_of_a_loop_is_not_changed_alone() {
    let puzzle = Puzzle::parse("grid 2\nfor line in rows: thermo(line)\ncage(columns[1], 4)").unwrap();
    assert_eq!(puzzle.clues().map(|clue| clue.is_in_loop).collect::<Vec<_>>(), [true, true, false]);
    let error = puzzle.replace_clue(1, "renban", &[2, 3], "").unwrap_err();
    assert_eq!((error.code(), error.location().map(|at| at.line)), ("clue_made_by_loop", Some(2)));
}

#[test]
fn a_clue_is_needless_if_the_count_is_the_same_without_it() {
    let mut solver = Solver::new().threads(1);
    let mut needless_among_several = 0;
    for seed in 0..25 {
        let mut rng = Rng::with_seed(seed);
        let mut puzzle = Puzzle::parse(LATIN).unwrap();
        while puzzle.clues().count() < 1 + seed as usize % 6 {
            let (kind, cells, label) = random_clue(&puzzle, &random_cells(&puzzle, &mut rng), &mut rng);
            let clued = puzzle.add_clue(&kind, &cells, &label).unwrap();
            if solver.solve(&clued).unwrap().is_some() {
                puzzle = clued;
            }
        }
        let count = solver.count(&puzzle).unwrap().to_string();
        let mut expected = Vec::new();
        for (at, clue) in puzzle.clues().enumerate() {
            let without = puzzle.remove_clues(|other| other.span == clue.span).unwrap();
            if solver.count(&without).unwrap().to_string() == count {
                expected.push(at);
            }
        }
        assert_eq!(solver.needless_clues(&puzzle).unwrap(), expected, "{}", puzzle.text());
        if count != "1" {
            needless_among_several += expected.len();
        }
    }
    assert!(needless_among_several > 5, "{needless_among_several}");
}
