//! Random clues, stated by a call or in a map.

use super::terms::apply;
use super::{Maker, literal};
use crate::meaning::reference::clues::{CLUE_KINDS, ClueKind, Reading, Shape};
use crate::meaning::reference::figures::{Figure, Line};
use crate::meaning::reference::fillings::fillings;
use crate::meaning::reference::forms::Kind;
use crate::meaning::reference::value::{Number, number};
use crate::meaning::tree::{CellId, Clue, ClueWording, Loop, Loops, Statement, Term};

impl Maker {
    fn figure(&self) -> Figure {
        self.puzzle.figure.clone().expect("a figure")
    }

    fn add_grid(&mut self, least_height: usize, may_have_holes: bool) {
        let height = self.dice.size(least_height..=3);
        let width = self.dice.size(2..=5);
        let grid = self.grid(height, width, may_have_holes);
        self.add_figure(grid);
    }

    /// A grid with one clue of the kind.
    pub fn add_grid_with_clue(&mut self, kind: &'static ClueKind) {
        self.add_grid(if kind.shape == Shape::Corner { 2 } else { 1 }, false);
        let cells = self.cells_for(kind.shape);
        self.add_givens(&cells);
        if matches!(kind.reading, Reading::Placed(_)) && kind.shape == Shape::Line {
            self.add_region(&cells);
        }

        let mut clue = Clue { kind, label: self.label_for(kind, &cells), cells, wording: ClueWording::Call };
        // Only a clue that is drawn may have `?`.
        if self.dice.percent(15) && !(clue.label.is_none() && matches!(kind.reading, Reading::Labelled(_))) {
            let test = Term::ClueTest(Box::new(clue));
            self.state(Statement::Rule(apply("not {}", Kind::Condition, [test])));
            return;
        }
        clue.wording = self.wording_for(&clue);
        self.state(Statement::Clue(clue));
    }

    /// A region whose border cuts a line, as a rule.
    fn add_region(&mut self, line: &[CellId]) {
        let kind = CLUE_KINDS.iter().find(|kind| kind.shape == Shape::Region).expect("a standard kind");
        let cells = self.dice.some(line, 1..=2);
        self.state(Statement::Clue(Clue { kind, cells, label: None, wording: ClueWording::Call }));
    }

    /// A grid whose top left place is a hole, with the label of the cells to its right or below it.
    pub fn add_grid_with_label_in_hole(&mut self) {
        let mut is_cell = vec![vec![true; 4]; 4];
        is_cell[0][0] = false;
        // The line ends at the border, or at another hole.
        is_cell[0][3] = self.dice.percent(50);
        is_cell[2][0] = self.dice.percent(50);
        self.add_figure(Figure::grid(&is_cell));

        let places = self.figure().places;
        let is_across = self.dice.percent(50);
        let cells: Line =
            (1..4).map_while(|step| if is_across { places[0][step] } else { places[step][0] }).collect();
        self.add_givens(&cells);

        let kinds: Vec<_> = CLUE_KINDS.iter().filter(|kind| kind.shape == Shape::Outside).collect();
        let kind = self.dice.pick(&kinds);
        let label = match self.label_for(kind, &cells) {
            Some(Term::Number(label)) => Some(label.abs()),
            Some(_) => Some(1),
            None => None,
        };
        let text = label.map_or("?".into(), |label| label.to_string());
        let mark = if is_across { format!("\\{text}") } else { format!("{text}\\") };
        let wording = ClueWording::InHole { row: 0, column: 0, mark };
        self.state(Statement::Clue(Clue { kind, cells, label: label.map(Term::Number), wording }));
    }

    /// A grid with signs and dots, and a rule for the neighbours that have none of some kinds.
    pub fn add_grid_with_unmarked(&mut self) {
        self.add_grid(1, false);
        self.add_givens(&[]);
        let kinds: Vec<_> =
            CLUE_KINDS.iter().filter(|kind| matches!(kind.shape, Shape::Edge { .. })).collect();
        for _ in 0..self.dice.size(1..=2) {
            let kind = self.dice.pick(&kinds);
            let mut clue =
                Clue { kind, cells: self.cells_for(kind.shape), label: None, wording: ClueWording::Call };
            clue.wording = self.wording_for(&clue);
            if self.has_a_solution_with(Statement::Clue(clue.clone())) {
                self.state(Statement::Clue(clue));
            }
        }
        if self.dice.percent(30) {
            let kind = self.dice.pick(&kinds);
            let clue =
                Clue { kind, cells: self.cells_for(kind.shape), label: None, wording: ClueWording::Call };
            let test = Term::ClueTest(Box::new(clue));
            let other = self.term(Kind::Condition, 0);
            self.state(Statement::Rule(apply("{} or {}", Kind::Condition, [test, other])));
        }

        let unmarked = Term::Unmarked(self.dice.some(&kinds, 1..=3).iter().map(|kind| kind.name).collect());
        let pair = ["a", "b"].map(String::from);
        let loops = Loops { loops: vec![Loop { pattern: pair.to_vec(), list: unmarked }], filter: None };
        let difference = apply("{} - {}", Kind::Num, pair.map(Term::Name));
        let differences = Term::Comprehension(Box::new(difference), Box::new(loops));
        self.ask_about(differences, Kind::Numbers);
    }

    /// A grid with a kind of clue of its own.
    pub fn add_grid_with_own_kind(&mut self) {
        self.add_grid(1, true);
        let cells = self.cells_for(Shape::Region);
        self.add_givens(&cells);
        let name = self.define(&[Kind::Numbers, Kind::Num], Kind::Condition, 2, true);
        let cells = Term::List(cells.into_iter().map(Term::Cell).collect());
        let label = Term::Number(self.dice.number(0..=5));
        self.state(Statement::Rule(Term::Call(name, vec![cells, label])));
    }

    fn cells_for(&mut self, shape: Shape) -> Line {
        let figure = self.figure();
        let lines = |name: &str| figure.list(name).expect("a list of a grid").lines.clone();
        let mut cells = match shape {
            Shape::Edge { .. } => self.dice.pick(&lines("adjacent")),
            Shape::Slant => self.dice.pick(&lines("slants")),
            Shape::Outside if self.dice.percent(70) => self.dice.pick(&lines("rows")),
            Shape::Outside => self.dice.pick(&lines("columns")),
            Shape::Cell => vec![self.dice.size(0..=figure.cell_count() - 1)],
            Shape::Corner => {
                let row = self.dice.size(0..=figure.places.len() - 2);
                let column = self.dice.size(0..=figure.places[0].len() - 2);
                figure.places[row..row + 2]
                    .iter()
                    .flat_map(|row| &row[column..column + 2])
                    .flatten()
                    .copied()
                    .collect()
            }
            Shape::Twins => {
                let cells = self.dice.some(&lines("rows").concat(), 2..=4);
                cells[..cells.len() / 2 * 2].to_vec()
            }
            Shape::Cage(_) | Shape::Region | Shape::Line => {
                self.walk(figure.cell_count(), &lines("adjacent"))
            }
        };
        if self.dice.percent(50) {
            cells.reverse();
        }
        cells
    }

    /// Up to four different cells, each next to the one before.
    fn walk(&mut self, cell_count: usize, adjacent: &[Line]) -> Line {
        let mut walk = vec![self.dice.size(0..=cell_count - 1)];
        for _ in 0..self.dice.pick(&[0, 1, 1, 1, 2, 2, 3]) {
            let last = walk[walk.len() - 1];
            let around = adjacent.iter().filter(|pair| pair.contains(&last)).flatten();
            let steps: Line = around.filter(|cell| !walk.contains(cell)).copied().collect();
            walk.extend(self.dice.some(&steps, 1..=1));
        }
        walk
    }

    /// Mostly, one that some filling calls for.
    fn label_for(&mut self, kind: &ClueKind, cells: &[CellId]) -> Option<Term> {
        let numbers =
            |filling: &Vec<i64>| cells.iter().map(|&cell| number(filling[cell])).collect::<Vec<_>>();
        let fillings = fillings(&self.puzzle);
        let labels: Vec<Number> = match kind.reading {
            Reading::Labelled(_) if ["cage", "run"].contains(&kind.name) && self.dice.percent(25) => {
                return None;
            }
            Reading::Labelled(called_for) => {
                fillings.iter().filter_map(|it| called_for(&numbers(it))).collect()
            }
            Reading::Usually(..) if self.dice.percent(50) => {
                return Some(Term::Number(self.dice.number(1..=3)));
            }
            Reading::Listed { called_for, .. } => {
                let list = self.dice.some(&fillings, 1..=1).first().map(|it| called_for(&numbers(it)));
                let list = list.filter(|_| self.dice.percent(85)).unwrap_or(vec![number(0)]);
                return Some(literal(&list.into()));
            }
            _ => return None,
        };
        if labels.is_empty() || self.dice.percent(20) {
            return Some(Term::Number(self.dice.number(-1..=3)));
        }
        Some(literal(&self.dice.pick(&labels).into()))
    }

    fn wording_for(&mut self, clue: &Clue) -> ClueWording {
        match map_of(clue, &self.figure()) {
            Some(map) if self.dice.percent(50) => ClueWording::Map(map),
            _ if self.dice.percent(20) => ClueWording::CallInLoop,
            _ => ClueWording::Call,
        }
    }
}

/// The lines of a map with this clue alone, if it can be drawn in one.
fn map_of(clue: &Clue, grid: &Figure) -> Option<Vec<String>> {
    let natural =
        |term: &Term| if let Term::Number(number @ 0..) = term { Some(number.to_string()) } else { None };
    let label = match (&clue.label, &clue.kind.reading, clue.kind.shape) {
        (None, Reading::Labelled(_), Shape::Cage(_)) => "?".into(),
        (None, Reading::Labelled(_), _) | (Some(_), _, Shape::Edge { .. }) => return None,
        (None, ..) => String::new(),
        (Some(Term::List(items)), ..) if !items.is_empty() => {
            items.iter().map(natural).collect::<Option<Vec<_>>>()?.join(",")
        }
        (Some(label), ..) => natural(label)?,
    };
    let marks = match clue.kind.shape {
        Shape::Cage(sign) => cage_map(clue, grid, &format!("{label}{sign}")),
        Shape::Region => cage_map(clue, grid, ""),
        Shape::Edge { across, down } => edge_map(clue, grid, across, down),
        Shape::Outside => outside_map(clue, grid, label),
        Shape::Line | Shape::Slant | Shape::Cell | Shape::Corner | Shape::Twins => return None,
    };
    let lines = marks.iter().map(|row| row.join(" ").trim_end().to_string());
    Some(lines.filter(|line| !line.is_empty()).collect())
}

fn dots(height: usize, width: usize) -> Vec<Vec<String>> {
    vec![vec![".".to_string(); width]; height]
}

fn cage_map(clue: &Clue, grid: &Figure, label: &str) -> Vec<Vec<String>> {
    let mut marks = dots(grid.places.len(), grid.places[0].len());
    for (at, &cell) in clue.cells.iter().enumerate() {
        let (row, column) = grid.place_of(cell);
        marks[row][column] = if at == 0 { format!("a{label}") } else { "a".into() };
    }
    marks
}

fn edge_map(clue: &Clue, grid: &Figure, across: char, down: char) -> Vec<Vec<String>> {
    let mut marks = vec![vec![" ".to_string(); 2 * grid.places[0].len()]; 2 * grid.places.len()];
    for cell in 0..grid.cell_count() {
        let (row, column) = grid.place_of(cell);
        marks[2 * row][2 * column] = ".".into();
    }

    let (first_row, first_column) = grid.place_of(clue.cells[0]);
    let (second_row, second_column) = grid.place_of(clue.cells[1]);
    let is_backwards = clue.cells[0] > clue.cells[1];
    let sign = match if first_row == second_row { across } else { down } {
        '>' if is_backwards => '<',
        'v' if is_backwards => '^',
        sign => sign,
    };
    marks[first_row + second_row][first_column + second_column] = sign.to_string();
    marks
}

fn outside_map(clue: &Clue, grid: &Figure, label: String) -> Vec<Vec<String>> {
    let height = grid.places.len();
    let mut marks = dots(height + 2, grid.places[0].len() + 2);

    // The label stands one step before the first cell. A line of one cell is a column of a flat grid.
    let (row, column) = grid.place_of(clue.cells[0]);
    let (next_row, next_column) = clue.cells.get(1).map_or((row + 1, column), |&cell| grid.place_of(cell));
    marks[2 * row + 1 - next_row][2 * column + 1 - next_column] = label;

    for border in [0, height + 1] {
        marks[border][0] = " ".into();
        marks[border].pop();
    }
    marks
}
