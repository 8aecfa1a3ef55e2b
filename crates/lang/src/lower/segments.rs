//! `segments(line)`: the stretches into which the borders of boxes or regions cut a line.

use super::Lowering;
use super::unmarked::{Asked, Topic};
use crate::build::Value;
use crate::error::{Error, Result};
use crate::syntax::Node;
use crate::{Clue, ClueKind, ClueShape, Figure, Puzzle};
use loshu_messages::say;
use loshu_model::CellId;
use std::collections::BTreeMap;

/// The number of the box that each cell is in; in a puzzle without boxes, of its first region.
pub type Rooms = BTreeMap<CellId, usize>;

pub fn rooms(figure: Option<&Figure>, clues: &[Clue]) -> Rooms {
    let boxes = figure.and_then(Figure::cells_of_boxes);
    let regions = clues.iter().filter(|clue| clue.kind.shape == ClueShape::Region);
    let groups = boxes.unwrap_or_else(|| regions.map(|it| it.cells.clone()).collect());
    let mut rooms = Rooms::new();
    for (number, cells) in groups.iter().enumerate() {
        for &cell in cells {
            rooms.entry(cell).or_insert(number);
        }
    }
    rooms
}

pub fn no_rooms() -> Error {
    Error::new(say::segments_without_rooms()).with_hint(say::add_boxes_or_regions())
}

impl Puzzle {
    /// Refuses a kind that needs boxes or regions, if the puzzle has none.
    pub fn check_rooms_for(&self, kind: &ClueKind) -> Result<()> {
        if kind.has_segments() && self.scope.marks.rooms.is_empty() { Err(no_rooms()) } else { Ok(()) }
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn segments(&mut self, line: &'a Node<'a>) -> Result<Value> {
        let span = line.span();
        let line = self.evaluate(line)?;
        let Some(cells) = self.plain_cells(&line)? else {
            return Err(
                Error::new(say::segments_takes_cells()).with_hint(say::write_like("segments(rows[1])"))
            );
        };
        // Within the statements, the boxes or the regions may be still to come.
        if self.statements.is_empty() && self.scope.marks.rooms.is_empty() {
            return Err(no_rooms());
        }
        self.asked.push(Asked { topic: Topic::Rooms, span });
        let rooms = &self.scope.marks.rooms;
        let segments = cells.chunk_by(|a, b| rooms.get(a) == rooms.get(b)).map(<[_]>::to_vec).collect();
        self.line_list(segments)
    }
}
