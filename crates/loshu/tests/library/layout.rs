//! Edits of a figure, against a figure that the test keeps for itself.

use loshu::{CurveKind, Error, Integer, Puzzle, Solver};
use std::collections::BTreeMap;

type Spot = (i32, i32);

const KINDS: [CurveKind; 3] = [CurveKind::Line, CurveKind::Circle, CurveKind::Area];

/// Each has one `greater`, whose two cells cannot go, and one comment or more.
const STARTS: [&str; 9] = [
    "numbers 1..99\ngrid 4  # bare\ngreater(board[6], board[7])",
    "numbers 1..99\ngrid 3 by 4\ngivens 1 ? ? 12  ? ? ? ?  ? 7 ? 3  # listed\ngreater(r2c2, board[2, 3])",
    "numbers 1..99\r\ngrid:\r\n  10  ?  -  x  # top\r\n   ?  p  q  4\r\n   -  ? 17  ?\r\ngreater(p, q)\r\n",
    "numbers 1..9 repeat\ngrid 3:  # boxed\n  +---+---+---+\n  | 1 |   |   |\n  +---+---+---+\n  |   | # | 2 |\n  \
     +---+---+---+\n  |   | 5 |   |\n  +---+---+---+\ngreater(r1c2, r1c3)",
    "numbers 1..9 repeat\ngrid 3\nclues greater:  # mapped\n  3 . .\n  . .>.\n  . 8 .",
    "numbers 1..99\nfigure:  # named\n    a   b  # top\n\n  c   4   d\nlines (a 4), (b 4 d)  # spokes\ngreater(c, d)",
    "numbers 1..99\nfigure:\n\t?   ?   12\n\t  ?   ?\ncircles (board[1] board[2]  # first\n  \
     board[4]), (board[2] 12 board[5])\ngreater(board[4], board[5])",
    "numbers 1..99\nfigure:\n  a - b\n  |   |\n  c - d  # low\ngivens ? 20 ? 1\nareas (a b), (d); greater(a, c)",
    "numbers 1..99\nfigure:\n  甲　乙\n  丙　丁  # 宽\ngreater(甲, 丁)",
];

/// Its spots never move, whatever becomes of the text.
#[derive(Debug, PartialEq)]
struct Reference {
    cells: BTreeMap<Spot, Option<Integer>>,
    /// By kind.
    curves: [Vec<Vec<Spot>>; 3],
    clue: Vec<Spot>,
}

impl Reference {
    /// What the puzzle says, if its first cell is at `first`.
    fn read(puzzle: &Puzzle, first: Spot) -> Self {
        let layout = puzzle.layout().unwrap();
        let (top, left) = layout.spots[0];
        let spot =
            |cell: &usize| (layout.spots[*cell].0 - top + first.0, layout.spots[*cell].1 - left + first.1);
        let of_kind = |kind| {
            let curves = layout.curves.iter().filter(|curve| curve.kind == kind);
            curves.map(|curve| curve.cells.iter().map(spot).collect()).collect()
        };
        Self {
            cells: puzzle
                .given_values()
                .into_iter()
                .enumerate()
                .map(|(cell, it)| (spot(&cell), it))
                .collect(),
            curves: KINDS.map(of_kind),
            clue: puzzle.clues().next().unwrap().cells.iter().map(spot).collect(),
        }
    }

    fn spots(&self, cells: &[usize]) -> Vec<Spot> {
        cells.iter().map(|&cell| *self.cells.keys().nth(cell).unwrap()).collect()
    }

    fn remove(&mut self, going: &[Spot]) {
        self.cells.retain(|spot, _| !going.contains(spot));
        for (curves, fewest) in self.curves.iter_mut().zip([2, 2, 1]) {
            for curve in curves.iter_mut() {
                curve.retain(|spot| !going.contains(spot));
            }
            curves.retain(|curve| curve.len() >= fewest);
        }
    }
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % end
    }

    /// From `fewest` to three different cells.
    fn cells(&mut self, all: usize, fewest: usize) -> Vec<usize> {
        let mut left: Vec<usize> = (0..all).collect();
        let count = (fewest + self.below(4 - fewest)).min(all);
        (0..count).map(|_| left.remove(self.below(left.len()))).collect()
    }
}

/// Makes one edit of both, and names it. The result is an error just where the reference does not change.
fn edit(
    puzzle: &Puzzle,
    reference: &mut Reference,
    dice: &mut Dice,
) -> (&'static str, Result<Puzzle, Error>) {
    let layout = puzzle.layout().unwrap();
    let size = layout.spots.len();
    match dice.below(if layout.grid.is_some() { 4 } else { 7 }) {
        0 => {
            let cells = dice.cells(size, 1);
            let going = reference.spots(&cells);
            let edited = puzzle.remove_cells(&cells);
            if going.iter().any(|spot| reference.clue.contains(spot)) {
                return ("still_named", edited);
            }
            reference.remove(&going);
            ("remove cells", edited)
        }
        1..=3 => {
            let (row, column) = match layout.grid {
                Some((rows, columns)) => (dice.below(rows) as i32 + 1, dice.below(columns) as i32 + 1),
                None => (dice.below(7) as i32 - 1, dice.below(17) as i32 - 3),
            };
            let first = reference.spots(&[0])[0];
            let spot = (row - layout.spots[0].0 + first.0, column - layout.spots[0].1 + first.1);
            let edited = puzzle.add_cell(row, column);
            // A wide mark takes the next column too.
            let reach = if layout.grid.is_some() { 0..=0 } else { -1..=1 + i32::from(edited.is_err()) };
            if reach.into_iter().any(|step| reference.cells.contains_key(&(spot.0, spot.1 - step))) {
                return ("no_room_for_cell", edited);
            }
            reference.cells.insert(spot, None);
            ("add a cell", edited)
        }
        4 if !layout.curves.is_empty() => {
            let at = dice.below(layout.curves.len());
            let kind = layout.curves[at].kind;
            let before = layout.curves[..at].iter().filter(|curve| curve.kind == kind).count();
            reference.curves[KINDS.iter().position(|&it| it == kind).unwrap()].remove(before);
            ("remove a curve", puzzle.remove_curve(at))
        }
        _ => {
            let kind = dice.below(3);
            let cells = dice.cells(size, 2);
            let spots = reference.spots(&cells);
            reference.curves[kind].push(spots);
            ("add a curve", puzzle.add_curve(KINDS[kind], &cells))
        }
    }
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<&str> = text
        .lines()
        .filter(|line| !line.ends_with('|'))
        .filter_map(|line| Some(line.split_once("# ")?.1))
        .collect();
    comments.sort_unstable();
    comments
}

#[test]
fn random_edits_keep_givens_curves_clues_and_comments_with_their_cells() {
    let mut made = BTreeMap::<&str, usize>::new();
    for (seed, start) in (0..90).zip(STARTS.iter().cycle()) {
        let mut dice = Dice(seed);
        let written = Puzzle::parse(start).unwrap();
        let mut values = vec![None; written.given_values().len()];
        values[written.given_values().iter().rposition(Option::is_none).unwrap()] = Some(6);
        let mut puzzle = written.with_given_values(values).unwrap();
        let mut reference = Reference::read(&puzzle, puzzle.layout().unwrap().spots[0]);
        for _ in 0..25 {
            let (name, edited) = edit(&puzzle, &mut reference, &mut dice);
            *made.entry(name).or_default() += 1;
            let context = format!("seed {seed}, {name}:\n{}", puzzle.text());
            match edited {
                Ok(edited) => puzzle = edited,
                Err(error) => assert_eq!(error.code(), name, "{context}\n{error}"),
            }
            assert_eq!(Reference::read(&puzzle, reference.spots(&[0])[0]), reference, "{context}");
            assert_eq!(comments(puzzle.text()), comments(start), "{context}");
        }
    }
    assert!(made.len() == 6 && made.values().all(|&times| times > 50), "{made:?}");
}

#[test]
fn a_magic_triangle_is_drawn_from_one_cell() -> Result<(), Error> {
    let mut puzzle = Puzzle::parse("figure:\n  a\n")?;
    for (row, column) in [(3, -1), (3, 5), (5, -1), (5, 5), (5, 9)] {
        puzzle = puzzle.add_cell(row, column)?;
    }
    for side in [[0, 1, 3], [0, 2, 5], [3, 4, 5]] {
        puzzle = puzzle.add_curve(CurveKind::Line, &side)?;
    }
    puzzle = puzzle.add_statement(&puzzle.equal_sums_rule().unwrap())?;
    let drawing = "figure:\n      a\n\n    b   c\n\n  d   e   f\n";
    assert_eq!(puzzle.text(), format!("{drawing}lines (a b d), (a c f), (d e f)\nsame(sums(lines))\n"));
    assert_eq!(puzzle.equal_sums_rule(), None);
    assert_eq!(Solver::new().count(&puzzle).unwrap().to_string(), "24");
    Ok(())
}

#[test]
fn what_a_rule_picks_by_number_stays_picked() -> Result<(), Error> {
    let row = Puzzle::parse("grid 1 by 5; sum(board[3..4]) = board[5]")?;
    assert!(row.remove_cells(&[0])?.text().ends_with("sum(board[2..3]) = board[4]"));
    let lines = Puzzle::parse("figure:\n  a b c\nlines (a b), (b c)\nsum(lines[2]) = 4")?;
    assert!(lines.remove_curve(0)?.text().ends_with("lines (b c)\nsum(lines[1]) = 4"));
    // A loop's own name is not the cell's.
    let shadowed = Puzzle::parse("figure:\n  a b c\nfor a in board: a > 0")?;
    assert_eq!(shadowed.remove_cells(&[0])?.cell_names().len(), 2);
    Ok(())
}

#[test]
fn an_edit_that_would_change_a_rule_or_a_clue_is_refused() {
    let parsed = |text: &str| Puzzle::parse(text).unwrap();
    let lined = parsed("figure:\n  a b c\nlines (a b)\nsame(sums(lines))");
    let kakuro = parsed("numbers 1..9 repeat\ngrid:\n  \\4 ? ?\nclues run");
    let refusals = [
        (parsed("grid 2\nsum(board[1..3]) = 6").remove_cells(&[1]), "still_named"),
        (parsed("grid 2\nclues cage:\n  a3 a\n  . .").remove_cells(&[1]), "still_named"),
        (parsed("figure:\n  a b c\nlines (a b), (b c)\nsum(lines[2]) = 4").remove_curve(1), "still_named"),
        (parsed("numbers 0..9\nfigure:\n  A B C\nAB > 12").remove_cells(&[0]), "still_named"),
        (lined.remove_curve(0), "edit_would_break_rules"),
        (lined.remove_curve(1), "no_such_curve"),
        (lined.remove_cells(&[0, 1, 2]), "no_cell_would_be_left"),
        (lined.remove_cells(&[usize::MAX]), "cell_outside_figure"),
        (lined.add_curve(CurveKind::Line, &[0]), "curve_too_short"),
        (kakuro.add_cell(1, 1), "hole_holds_clue"),
        (kakuro.add_curve(CurveKind::Line, &[0, 1]), "curves_need_own_figure"),
        (parsed("ring 5").remove_cells(&[0]), "figure_is_fixed"),
    ];
    for (at, (edited, code)) in refusals.into_iter().enumerate() {
        assert_eq!(edited.map(|it| it.text().to_owned()).map_err(|error| error.code()), Err(code), "{at}");
    }
    assert!(lined.add_cell(i32::MIN, i32::MAX).is_err());
}
