//! A puzzle with more givens and clues, written in the plain language: as maps where they can be.

use super::maps::labelled;
use super::places::Spot;
use super::{Clue, ClueKind, ClueShape, Style};
use crate::{Figure, Puzzle};
use loshu_model::{CellId, Given};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use unicode_width::UnicodeWidthStr;

/// The marks of a map, by their places.
type Table = BTreeMap<Spot, String>;

/// Fewer clues of a shape than this are easier to read as calls.
const FEWEST_IN_MAP: usize = 3;

impl Puzzle {
    /// Its [`plain`](Self::plain) text with these added.
    pub fn plain_with(&self, givens: &[Given], clues: &[Clue]) -> String {
        let mut undrawn = givens.iter().map(|given| (given.cell, given.value.clone())).collect();
        let mut text = self.plain.with_givens(&mut undrawn);
        if !undrawn.is_empty() {
            text += &self.givens_statement(&undrawn);
            text.push('\n');
        }
        text + &self.clue_statements(clues)
    }

    /// The lines that state these clues.
    pub(crate) fn clue_statements(&self, clues: &[Clue]) -> String {
        let mut text = String::new();
        let mut unmapped: Vec<&Clue> = clues.iter().collect();
        for shape in [ClueShape::Region, ClueShape::Cage, ClueShape::Edge, ClueShape::Outside] {
            let alike: Vec<&Clue> = clues.iter().filter(|clue| clue.kind.shape == shape).collect();
            if let Some(map) = self.figure.as_ref().and_then(|figure| map_of(figure, shape, &alike)) {
                text += &map;
                unmapped.retain(|clue| clue.kind.shape != shape);
            }
        }
        for clue in unmapped {
            text += &self.call(clue);
            text.push('\n');
        }
        text
    }

    /// What a rule calls a cell: `r2c3` where it can, and else its name.
    pub(crate) fn reference(&self, cell: CellId) -> String {
        let name = &self.model.cells[cell.index()].name;
        if let Some(figure) = self.figure.as_ref().filter(|figure| figure.has_rows())
            && let Some(place) = figure.places.get(cell.index())
            && *name == figure.name(cell)
        {
            let short = format!("r{}c{}", place.row, place.column);
            if !self.scope.vocabulary.declared.contains(&short) {
                return short;
            }
        }
        name.clone()
    }

    /// A clue as a rule of its own.
    pub fn call(&self, clue: &Clue) -> String {
        let mut arguments = Vec::new();
        for cells in clue.cell_arguments() {
            let cells = cells.iter().map(|&cell| self.reference(cell)).collect::<Vec<_>>().join(", ");
            arguments.push(if clue.kind.shape.takes_single_cells() { cells } else { format!("[{cells}]") });
        }
        arguments.extend(clue.constants.iter().map(ToString::to_string));
        format!("{}({})", clue.kind.name, arguments.join(", "))
    }
}

/// The `clues` statement for some clues of one shape, if a map can say just those.
fn map_of(figure: &Figure, shape: ClueShape, clues: &[&Clue]) -> Option<String> {
    let mut kinds: Vec<Arc<ClueKind>> = clues.iter().map(|clue| Arc::clone(&clue.kind)).collect();
    kinds.sort_by(|a, b| a.name.cmp(&b.name));
    kinds.dedup_by(|a, b| a.name == b.name);
    let can_be_mapped = |clue: &&Clue| {
        figure.can_draw(&clue.cells) && (shape == ClueShape::Edge || label_reads_back(clue, &kinds))
    };
    if clues.len() < FEWEST_IN_MAP || !clues.iter().all(can_be_mapped) {
        return None;
    }
    let table = match shape {
        ClueShape::Edge => edges(figure, clues)?,
        ClueShape::Outside => frame(figure, clues)?,
        _ => areas(figure, clues)?,
    };
    let names: Vec<&str> = kinds.iter().map(|kind| kind.name.as_str()).collect();
    let mut text = format!("clues {}:\n", names.join(", "));
    for row in aligned(&table) {
        text += format!("  {row}").trim_end();
        text.push('\n');
    }
    Some(text)
}

fn label_reads_back(clue: &Clue, kinds: &[Arc<ClueKind>]) -> bool {
    let label = clue.label().replace(' ', "");
    // A list of one is read as its number, and becomes a list again where the kind needs one.
    let numbers = |clue: &Clue| clue.constants.iter().map(|it| it.numbers().to_vec()).collect::<Vec<_>>();
    let is_same = |read: Clue| read.kind.name == clue.kind.name && numbers(&read) == numbers(clue);
    // Letters would be taken for the name of the cage.
    !label.starts_with(char::is_alphabetic) && labelled(kinds, &label, Vec::new()).is_some_and(is_same)
}

/// The table's rows, with each column as wide as it needs.
fn aligned(table: &Table) -> Vec<String> {
    let mut widths = BTreeMap::<i32, usize>::new();
    for (&(_, column), text) in table {
        let width = widths.entry(column).or_default();
        *width = text.width().max(*width);
    }
    let rows: BTreeSet<i32> = table.keys().map(|&(row, _)| row).collect();
    let mut lines = Vec::new();
    for row in rows {
        let mut line = String::new();
        for (&column, width) in &widths {
            let text = table.get(&(row, column)).map_or("", String::as_str);
            line += text;
            line += &" ".repeat(width + 1 - text.width());
        }
        lines.push(line);
    }
    lines
}

/// A dot for each cell and a dash for each hole, `apart` places from each other.
fn blank(figure: &Figure, apart: i32) -> Option<Table> {
    let (rows, columns) = figure.grid_size()?;
    let mut table = Table::new();
    for row in 1..=rows {
        for column in 1..=columns {
            let mark = if figure.cell_at((row, column)).is_some() { "." } else { "-" };
            table.insert((apart * row, apart * column), mark.into());
        }
    }
    Some(table)
}

/// Writes a mark over a dot, and says whether there was one.
fn write_over_dot(table: &mut Table, spot: Spot, mark: String) -> bool {
    table.insert(spot, mark).is_some_and(|old| old == ".")
}

fn areas(figure: &Figure, clues: &[&Clue]) -> Option<Table> {
    let letters: Vec<char> = ('a'..='z').chain('A'..='Z').collect();
    let mut table = blank(figure, 1)?;
    let mut clues = clues.to_vec();
    clues.sort_by_key(|clue| clue.cells[0]);
    for (number, clue) in clues.iter().enumerate() {
        // A map gives the cells in reading order.
        if !clue.cells.is_sorted() {
            return None;
        }
        let name = letters[number % letters.len()].to_string().repeat(1 + number / letters.len());
        let mut label = clue.label().replace(' ', "").replace('−', "-");
        for &cell in &clue.cells {
            if !write_over_dot(&mut table, figure.spot_of(cell), format!("{name}{label}")) {
                return None;
            }
            label.clear();
        }
    }
    Some(table)
}

fn frame(figure: &Figure, clues: &[&Clue]) -> Option<Table> {
    let (rows, columns) = figure.grid_size()?;
    let mut table = blank(figure, 1)?;
    let sides = (1..=rows).flat_map(|row| [(row, 0), (row, columns + 1)]);
    let ends = (1..=columns).flat_map(|column| [(0, column), (rows + 1, column)]);
    table.extend(sides.chain(ends).map(|spot| (spot, ".".to_owned())));
    for clue in clues {
        let (before, step @ (down, right)) = figure.approach(&clue.cells, clue.kind.style == Style::Slant)?;
        let is_whole_line = down * right == 0 && figure.ray(before, step) == clue.cells;
        if !is_whole_line || clue.constants.is_empty() || clue.label() == "?" {
            return None;
        }
        if !write_over_dot(&mut table, before, clue.label().replace(' ', "")) {
            return None;
        }
    }
    Some(table)
}

fn edges(figure: &Figure, clues: &[&Clue]) -> Option<Table> {
    let (rows, columns) = figure.grid_size()?;
    let mut table = blank(figure, 2)?;
    table.extend((1..columns).map(|column| ((2, 2 * column + 1), " ".to_owned())));
    table.extend((1..rows).map(|row| ((2 * row + 1, 2), " ".to_owned())));
    // The kind that each symbol stands for, across and down.
    let mut meanings = BTreeMap::new();
    for clue in clues {
        let first @ (first_row, first_column) = figure.spot_of(clue.cells[0]);
        let second @ (second_row, second_column) = figure.spot_of(clue.cells[1]);
        let is_across = first_row == second_row;
        let symbol = clue.symbol(is_across);
        let is_plain = clue.constants.is_empty()
            && clue.kind.style != Style::Nothing
            && (first < second || clue.kind.is_pointed());
        let is_sign = symbol.chars().all(|c| c.is_ascii_alphabetic() || "<>^*+=".contains(c));
        let meaning = *meanings.entry((is_across, symbol.to_lowercase())).or_insert(&clue.kind.name);
        let replaced = table.insert((first_row + second_row, first_column + second_column), symbol);
        if !is_plain || !is_sign || *meaning != clue.kind.name || replaced.is_some_and(|old| old != " ") {
            return None;
        }
    }
    Some(table)
}
