//! What every imported puzzle is: a Latin square of the numbers from 1, with more rules.

use loshu_lang::{Error, Puzzle, compile};
use loshu_messages::{Language, Message, Note, printable, say};
use loshu_model::{CellId, Given, Int, Rule};
use std::collections::BTreeSet;

pub const KINDS: &str = include_str!("kinds.loshu");
pub const LARGEST_SIDE: usize = 36;

/// Cells are counted from 0 in reading order.
#[derive(Default)]
pub struct Square {
    pub side: usize,
    pub title: String,
    /// What the setter wrote for people to read. It may state rules that nothing else does.
    pub prose: Vec<String>,
    /// What else was seen and not read.
    pub warnings: Vec<Message>,
    /// The setter's own, if the source has one.
    pub solution: Option<Vec<i64>>,
    pub boxes: Option<BoxSize>,
    /// Statements that come before the clues, and those that must follow them.
    pub before: Vec<String>,
    pub after: Vec<String>,
    givens: Vec<Given>,
    clues: Vec<Clue>,
    /// The kinds that only the statements `after` name.
    unseen_kinds: Vec<&'static str>,
}

#[derive(Clone, Copy)]
pub struct BoxSize {
    pub height: usize,
    pub width: usize,
}

impl BoxSize {
    /// The squarest that fit, lying flat.
    pub fn usual(side: usize) -> Self {
        let height = (1..=side.isqrt()).rev().find(|height| side.is_multiple_of(*height)).unwrap_or(1);
        Self { height, width: side / height }
    }

    /// Boxes are counted from 0 in reading order.
    pub fn number_at(self, row: usize, column: usize) -> usize {
        row / self.height * self.height + column / self.width
    }
}

struct Clue {
    kind: &'static str,
    cells: Vec<usize>,
    label: Vec<i64>,
}

/// A row and a column, from 0. It may lie outside the square.
#[derive(Clone, Copy)]
pub struct Place {
    pub row: i64,
    pub column: i64,
}

/// So many rows down, and so many columns to the right.
#[derive(Clone, Copy)]
pub struct Step {
    pub down: i64,
    pub right: i64,
}

impl Step {
    pub const UP: Self = Self { down: -1, right: 0 };
    pub const DOWN: Self = Self { down: 1, right: 0 };
    pub const LEFT: Self = Self { down: 0, right: -1 };
    pub const RIGHT: Self = Self { down: 0, right: 1 };
}

impl Place {
    fn after(self, step: Step, times: i64) -> Self {
        Self { row: self.row + times * step.down, column: self.column + times * step.right }
    }
}

impl Square {
    pub fn new(side: usize, title: String) -> Self {
        Self { side, title, ..Self::default() }
    }

    pub fn cell_at(&self, place: Place) -> Option<usize> {
        let inside = |line: i64| usize::try_from(line).ok().filter(|&line| line < self.side);
        Some(inside(place.row)? * self.side + inside(place.column)?)
    }

    pub fn neighbour(&self, cell: usize, step: Step) -> Option<usize> {
        let place = Place { row: (cell / self.side) as i64, column: (cell % self.side) as i64 };
        self.cell_at(place.after(step, 1))
    }

    /// The cells that follow a place, as far as the edge.
    pub fn ray(&self, from: Place, step: Step) -> Vec<usize> {
        (1..).map_while(|times| self.cell_at(from.after(step, times))).collect()
    }

    pub fn give(&mut self, cell: usize, value: i64) {
        self.givens.push(Given { cell: CellId(cell as u32), value: value.into() });
    }

    pub fn add_clue(&mut self, kind: &'static str, cells: Vec<usize>) {
        self.clues.push(Clue { kind, cells, label: Vec::new() });
    }

    pub fn add_labelled_clue(
        &mut self,
        kind: &'static str,
        cells: Vec<usize>,
        label: impl IntoIterator<Item = i64>,
    ) {
        self.clues.push(Clue { kind, cells, label: label.into_iter().collect() });
    }

    /// Puts a clue of one kind between all neighbours that have none of the `marks`.
    pub fn add_where_unmarked(&mut self, kind: &'static str, marks: &[&'static str]) {
        self.unseen_kinds.push(kind);
        self.unseen_kinds.extend(marks);
        self.after.push(format!("for a, b in unmarked({}): {kind}(a, b)", marks.join(", ")));
    }

    pub fn into_puzzle(self) -> Result<Puzzle, Error> {
        let bare = compile(&self.bare_text(), &[])?;
        let mut clues = Vec::new();
        for Clue { kind, cells, label } in &self.clues {
            let cells = cells.iter().map(|&cell| CellId(cell as u32)).collect();
            let constants = label.iter().map(|&label| label.into()).collect();
            clues.push(loshu_lang::Clue::with_numbers(&bare.clue_kind(kind)?, cells, constants));
        }

        let text = bare.plain_with(&self.givens, &clues) + &lines(&self.after);
        let mut puzzle = compile(&text, &[])?;
        if let Some(broken) = self.solution.as_ref().and_then(|solution| broken_by(&puzzle, solution)) {
            return Err(
                Error::new(say::solution_rejected(format!("`{broken}`"))).with_hint(say::drop_solution())
            );
        }

        let prose = self.comment();
        let mut comment = prose.clone();
        let mut warnings = self.warnings;
        for warning in &warnings {
            comment += &format!("# Note: {}\n", one_line(&warning.text(Language::English)));
        }
        if !prose.is_empty() {
            warnings.push(say::prose_not_read());
        }
        puzzle.keep_comment(comment);
        puzzle.notes.splice(..0, warnings.into_iter().map(|warning| Note::new(None, warning)));
        Ok(puzzle)
    }

    /// The puzzle without its givens and clues.
    fn bare_text(&self) -> String {
        let Self { title, side, .. } = self;
        let mut statements = vec![
            format!("title {title}"),
            format!("numbers 1..{side} repeat"),
            format!("grid {side}"),
            "for line in rows + columns: distinct(line)".to_owned(),
        ];
        if let Some(BoxSize { height, width }) = self.boxes {
            statements.push(format!("for box in boxes({height}, {width}): distinct(box)"));
        }
        statements.extend_from_slice(&self.before);

        let mut used: BTreeSet<&str> = self.clues.iter().map(|clue| clue.kind).collect();
        used.extend(&self.unseen_kinds);
        for definition in KINDS.split("\n\n") {
            if used.iter().any(|name| definition.starts_with(&format!("clue {name}("))) {
                statements.push(definition.trim_end().to_owned());
            }
        }
        lines(&statements)
    }

    /// The prose as comment lines. No character is left in it that could end a line, or steer a terminal.
    fn comment(&self) -> String {
        let mut comments = Vec::new();
        for line in self.prose.iter().flat_map(|prose| prose.lines()) {
            let words = one_line(line);
            if !words.is_empty() {
                comments.push(format!("# {words}"));
            }
        }
        if !comments.is_empty() {
            comments.insert(0, format!("# {}", say::prose_heading().text(Language::English)));
        }
        lines(&comments)
    }
}

/// The first given or rule that the setter's solution breaks.
fn broken_by(puzzle: &Puzzle, solution: &[i64]) -> Option<String> {
    let model = &puzzle.model;
    let filling: Vec<Int> = solution.iter().map(|&value| value.into()).collect();
    if let Some(given) = model.givens.iter().find(|given| filling[given.cell.index()] != given.value) {
        let name = &model.cells[given.cell.index()].name;
        return Some(format!("{name} = {}", given.value));
    }
    // The solution has no values for helper cells.
    let is_filled =
        |rule: &&Rule| model.exprs.cells(rule.condition).iter().all(|it| it.index() < filling.len());
    let broken =
        model.rules.iter().filter(is_filled).find(|rule| !model.exprs.holds(rule.condition, &filling))?;
    Some(match puzzle.clue_with(broken.condition) {
        Some(clue) => puzzle.call(clue),
        None => one_line(&puzzle.source()[broken.span.start..broken.span.end]),
    })
}

/// Someone's words, with single spaces between them and nothing that does not print.
pub fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}

fn lines(lines: &[String]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}
