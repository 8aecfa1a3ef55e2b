//! A grid with its clues in plain text: walls round cages, signs between cells, and labels outside.

use super::layout::Mark;
use crate::clues::{Drawn, Place, Placement, Spot, is_hole, stacked_label};
use loshu_lang::{Clue, ClueShape, Figure, Puzzle};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;
use unicode_width::UnicodeWidthStr;

/// The labels at one spot beside the grid or in a hole.
#[derive(Default)]
struct OutsideLabels {
    /// One line above another.
    down: Vec<String>,
    across: String,
}

/// What characters can show of the clues that a picture would draw.
#[derive(Default)]
pub(super) struct Sketch<'a> {
    /// The cage or region that each cell is in, by the spot of its label.
    rooms: HashMap<Spot, Spot>,
    /// On the wall above a cell.
    labels: HashMap<Spot, String>,
    /// By the sum of their two cells' spots.
    signs: HashMap<Spot, String>,
    /// The kind that each sign stands for.
    meanings: HashMap<String, &'a str>,
    outside: BTreeMap<Spot, OutsideLabels>,
    /// The other clues, in the puzzle's order.
    pub listed: Vec<&'a Clue>,
}

impl<'a> Sketch<'a> {
    pub fn new(puzzle: &'a Puzzle, figure: &Figure) -> Self {
        let placement = Placement::of(puzzle);
        let mut sketch = Self::default();
        let mut shown = sketch.add_rooms(figure, &placement);
        for &Drawn { clue, place } in &placement.drawn {
            let is_shown = match place {
                Place::Edge => sketch.add_sign(figure, clue),
                Place::Outside { spot, step } => sketch.add_outside(figure, clue, spot, step),
                _ => false,
            };
            if is_shown {
                shown.push(clue);
            }
        }
        let known: HashSet<*const Clue> =
            shown.into_iter().chain(placement.implied).map(std::ptr::from_ref).collect();
        sketch.listed =
            puzzle.clues.iter().filter(|&clue| !known.contains(&std::ptr::from_ref(clue))).collect();
        sketch
    }

    /// Walls go round the cages, or else round the regions. Gives the clues that have them.
    fn add_rooms(&mut self, figure: &Figure, placement: &Placement<'a>) -> Vec<&'a Clue> {
        let has_cages = placement.drawn_as(ClueShape::Cage).next().is_some();
        let shape = if has_cages { ClueShape::Cage } else { ClueShape::Region };
        // What the rooms leave over has walls too, and could be taken for a room with no label.
        let rooms: Vec<&Clue> = placement.drawn_as(shape).map(|drawn| drawn.clue).collect();
        let is_tiled = placement.cells_in(shape).len() == figure.places.len()
            && rooms.iter().map(|room| room.cells.len()).sum::<usize>() == figure.places.len();
        let mut walled = Vec::new();
        for room in rooms {
            let spots: Vec<Spot> = room.cells.iter().map(|&cell| figure.spot_of(cell)).collect();
            let Some(&first) = spots.iter().min() else { continue };
            if spots.iter().any(|spot| self.rooms.contains_key(spot))
                || (room.label().is_empty() && !is_tiled)
            {
                continue;
            }
            self.labels.insert(first, room.label());
            self.rooms.extend(spots.into_iter().map(|spot| (spot, first)));
            walled.push(room);
        }
        walled
    }

    /// Says whether it could. A sign must not hide a wall, nor be taken for a given or for another kind.
    fn add_sign(&mut self, figure: &Figure, clue: &'a Clue) -> bool {
        let (row, column) = figure.spot_of(clue.cells[0]);
        let (other_row, other_column) = figure.spot_of(clue.cells[1]);
        let symbol = clue.symbol(row == other_row);
        let is_on_wall = self.rooms.get(&(row, column)) != self.rooms.get(&(other_row, other_column));
        let is_plain =
            symbol.width() == 1 && !symbol.starts_with(|it: char| it.is_ascii_digit() || "|-?".contains(it));
        // A black dot's symbol does not show its label.
        let hides_label = symbol == "*" && !clue.constants.is_empty();
        if is_on_wall || !is_plain || hides_label {
            return false;
        }
        let meaning = self.meanings.entry(symbol.clone()).or_insert(&clue.kind.name);
        if *meaning != clue.kind.name {
            return false;
        }
        self.signs.insert((row + other_row, column + other_column), symbol);
        true
    }

    /// Says whether it could. Characters cannot point along a diagonal.
    fn add_outside(&mut self, figure: &Figure, clue: &Clue, spot: Spot, step: Spot) -> bool {
        let mut numbers = stacked_label(figure, clue, spot, step).unwrap_or_else(|| vec![clue.label()]);
        if step < (0, 0) {
            numbers.reverse();
        }
        match step {
            (0, _) => self.outside.entry(spot).or_default().across = numbers.join(" "),
            (_, 0) => self.outside.entry(spot).or_default().down = numbers,
            _ => return false,
        }
        true
    }

    /// `None` if there is nothing to show. `width` is that of a cell's value.
    pub fn marks(&self, figure: &Figure, width: usize) -> Option<Vec<Mark>> {
        if self.rooms.is_empty() && self.signs.is_empty() && self.outside.is_empty() {
            return None;
        }
        let (rows, columns) = figure.grid_size()?;
        let written = |(&spot, OutsideLabels { down, across }): (&Spot, &OutsideLabels)| {
            let lines = match &down[..] {
                _ if is_hole(figure, spot) => vec![format!("{}\\{across}", down.concat())],
                [] => vec![across.clone()],
                _ => down.clone(),
            };
            (spot, lines)
        };
        let outside: BTreeMap<Spot, Vec<String>> = self.outside.iter().map(written).collect();
        let widest_in = |columns: RangeInclusive<i32>| {
            let labels = outside.iter().filter(|((_, column), _)| columns.contains(column));
            labels.flat_map(|(_, lines)| lines).map(|line| line.width()).max()
        };
        let inner = self
            .labels
            .values()
            .map(|text| text.width())
            .chain(widest_in(1..=columns))
            .fold(width + 2, usize::max);
        let margin = widest_in(0..=0).map_or(0, |widest| widest + 1);
        Some(Grid { sketch: self, figure, rows, columns, outside, width, inner, margin }.marks())
    }
}

/// A sketch with its measures, in characters.
struct Grid<'a> {
    sketch: &'a Sketch<'a>,
    figure: &'a Figure,
    rows: i32,
    columns: i32,
    /// The lines of each label.
    outside: BTreeMap<Spot, Vec<String>>,
    /// Of a cell's value.
    width: usize,
    /// Between a cell's walls.
    inner: usize,
    /// Left of the grid.
    margin: usize,
}

impl Grid<'_> {
    fn marks(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        let mut line = 0;
        for row in 0..=self.rows + 1 {
            let has_wall = (1..=self.columns).any(|column| self.has_wall_above(row, column));
            if row > 0 && (has_wall || !self.sketch.signs.is_empty()) {
                marks.push(Mark::text(line, self.margin, self.line_above(row)));
                line += 1;
            }
            let height = self.add_outside_labels(&mut marks, row, line);
            if (1..=self.rows).contains(&row) {
                self.add_cells(&mut marks, row, line);
            }
            line += height;
        }
        marks
    }

    /// Where the wall left of a column stands.
    fn left(&self, column: i32) -> usize {
        self.margin + (column - 1) as usize * (self.inner + 1)
    }

    /// Walls go round holes and rooms, or round boxes if there are no rooms.
    fn is_wall(&self, a: Spot, b: Spot) -> bool {
        let is_inside =
            |(row, column): Spot| (1..=self.rows).contains(&row) && (1..=self.columns).contains(&column);
        if self.figure.cell_at(a).is_none() || self.figure.cell_at(b).is_none() {
            return is_inside(a) || is_inside(b);
        }
        let rooms = &self.sketch.rooms;
        match self.figure.boxes {
            Some((height, width)) if rooms.is_empty() => {
                let tile = |(row, column): Spot| ((row - 1) / height as i32, (column - 1) / width as i32);
                tile(a) != tile(b)
            }
            _ => rooms.get(&a) != rooms.get(&b),
        }
    }

    fn has_wall_above(&self, row: i32, column: i32) -> bool {
        self.is_wall((row - 1, column), (row, column))
    }

    fn has_wall_before(&self, row: i32, column: i32) -> bool {
        self.is_wall((row, column - 1), (row, column))
    }

    /// The walls above a row, with the labels and signs on them.
    fn line_above(&self, row: i32) -> String {
        let mut text = String::new();
        for column in 1..=self.columns + 1 {
            let goes_across = self.has_wall_above(row, column - 1) || self.has_wall_above(row, column);
            let goes_down = self.has_wall_before(row - 1, column) || self.has_wall_before(row, column);
            text.push(match (goes_across, goes_down) {
                (true, true) => '+',
                (true, false) => '-',
                (false, true) => '|',
                (false, false) => ' ',
            });
            let fill = if self.has_wall_above(row, column) { "-" } else { " " };
            let start = match self.sketch.signs.get(&(2 * row - 1, 2 * column)) {
                Some(sign) => fill.repeat((self.inner + self.width) / 2 - 1) + sign,
                None => self.sketch.labels.get(&(row, column)).cloned().unwrap_or_default(),
            };
            text.push_str(&start);
            text.push_str(&fill.repeat(self.inner.saturating_sub(start.width())));
        }
        text.trim_end().into()
    }

    /// Gives how many lines the row takes. Labels of several lines reach up to the grid.
    fn add_outside_labels(&self, marks: &mut Vec<Mark>, row: i32, line: usize) -> usize {
        let labels = self.outside.range((row, 0)..(row + 1, 0));
        let height = labels.clone().map(|(_, lines)| lines.len()).max().unwrap_or(1);
        for (&(_, column), lines) in labels {
            let first = if row == 0 { line + height - lines.len() } else { line };
            for (line, text) in (first..).zip(lines) {
                let start = match column {
                    0 => self.margin - 1 - text.width(),
                    _ if column > self.columns => self.left(column) + 2,
                    _ => self.left(column) + 1 + (self.inner - text.width()) / 2,
                };
                marks.push(Mark::text(line, start, text.clone()));
            }
        }
        height
    }

    fn add_cells(&self, marks: &mut Vec<Mark>, row: i32, line: usize) {
        for column in 1..=self.columns + 1 {
            let left = self.left(column);
            if let Some(sign) = self.sketch.signs.get(&(2 * row, 2 * column - 1)) {
                marks.push(Mark::text(line, left, sign.clone()));
            } else if self.has_wall_before(row, column) {
                marks.push(Mark::text(line, left, "|".into()));
            }
            if let Some(cell) = self.figure.cell_at((row, column)) {
                marks.push(Mark::cell(
                    line,
                    left + 1 + (self.inner - self.width) / 2,
                    cell.index(),
                    self.width,
                ));
            }
        }
    }
}
