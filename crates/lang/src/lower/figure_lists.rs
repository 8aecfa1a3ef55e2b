//! The figure's cells and lists as values.

use super::Lowering;
use super::figure::HUGE;
use crate::Figure;
use crate::build::{Beyond, Item, Origin, Value};
use crate::error::{Error, Result, quoted};
use crate::syntax::Node;
use loshu_messages::{Message, say};
use loshu_model::CellId;

impl<'a> Lowering<'a> {
    pub(super) fn figure(&self, user: &str) -> Result<&Figure> {
        self.figure.as_ref().ok_or_else(|| Error::new(say::figure_needed(user)).with_hint(say::add_grid()))
    }

    pub(super) fn cell_list(
        &mut self,
        cells: impl IntoIterator<Item = CellId>,
        origin: Origin,
    ) -> Result<Value> {
        let items = cells
            .into_iter()
            .map(|cell| self.builder.cell(cell).map(Item::from))
            .collect::<Result<Vec<_>>>()?;
        self.builder.spend(items.len())?;
        Value::list(items, origin)
    }

    pub(super) fn line_list(&mut self, lines: Vec<Vec<CellId>>) -> Result<Value> {
        Value::list_of(
            lines.into_iter().map(|line| self.cell_list(line, Origin::Other)).collect::<Result<Vec<_>>>()?,
        )
    }

    pub(super) fn figure_list(&mut self, name: &'a str) -> Result<Value> {
        if let Some(list) = self.lists.get(name) {
            return Ok(list.clone());
        }
        let figure = self.figure(name)?;
        let list = match name {
            "board" => self.cell_list(figure.board(), Origin::Board)?,
            "corners" => self.cell_list(figure.lines(name)?.concat(), Origin::Other)?,
            _ => self.line_list(figure.lines(name)?)?,
        };
        self.lists.insert(name, list.clone());
        Ok(list)
    }

    pub(super) fn boxes(&mut self, height: &'a Node<'a>, width: &'a Node<'a>) -> Result<Value> {
        let height = self.size(height, say::box_height(), 1, HUGE)?;
        let width = self.size(width, say::box_width(), 1, HUGE)?;
        let tiles = self.figure("boxes")?.tiles(height, width)?;
        if let Some(figure) = &mut self.figure {
            figure.boxes.get_or_insert((height, width));
        }
        self.builder.spend(6 * self.builder.model.cells.len())?;
        self.line_list(tiles)
    }

    /// `windows(height, width)`.
    pub(super) fn blocks(&mut self, height: &'a Node<'a>, width: &'a Node<'a>) -> Result<Value> {
        let height = self.size(height, say::window_size(), 1, HUGE)?;
        let width = self.size(width, say::window_size(), 1, HUGE)?;
        let (rows, columns) = self.grid_size("windows", say::take_windows_of_list())?;
        let places = (rows + 1).saturating_sub(height) * (columns + 1).saturating_sub(width);
        self.builder.spend(places.saturating_mul(height).saturating_mul(width))?;
        let blocks = if places == 0 { Vec::new() } else { self.figure("windows")?.windows(height, width) };
        self.line_list(blocks)
    }

    pub(super) fn ray(
        &mut self,
        start: &'a Node<'a>,
        rows: &'a Node<'a>,
        columns: &'a Node<'a>,
    ) -> Result<Value> {
        const EXAMPLE: &str = "ray(r3c1, -1, 1)";
        let (height, width) = self.grid_size("ray", say::take_slice_or_line())?;
        let value = self.evaluate(start)?;
        let cells = self.figure("ray")?.places.len();
        let Some(cell) = self.builder.as_cell(&value).filter(|cell| cell.index() < cells) else {
            let error = Error::new(say::cell_of_grid_needed("ray"));
            return Err(error.with_hint(say::write_like(EXAMPLE)).at(start.span()));
        };
        let mut step = [0; 2];
        for (step, node) in step.iter_mut().zip([rows, columns]) {
            // A longer step leaves the grid as surely.
            let longest = height.max(width) as i32;
            *step = i32::try_from(self.constant_integer(node, say::step_of_ray())?)
                .map_or(longest, |step| step.clamp(-longest, longest));
        }
        if step == [0; 2] {
            return Err(Error::new(say::ray_without_step()).with_hint(say::write_like(EXAMPLE)));
        }
        let figure = self.figure("ray")?;
        let ray = figure.ray(figure.spot_of(cell), step.into());
        self.cell_list(ray, Origin::Other)
    }

    /// The rows and columns of a grid or a row. `hint` is for a figure of another shape.
    fn grid_size(&self, user: &str, hint: Message) -> Result<(usize, usize)> {
        let figure = self.figure(user)?;
        match figure.grid_size() {
            Some((rows, columns)) => Ok((rows as usize, columns as usize)),
            None => Err(Error::new(say::only_on_grid(user, figure.shape.noun())).with_hint(hint)),
        }
    }

    /// `board[row, column]`.
    pub(super) fn board_at(&mut self, row: &Value, column: &Value) -> Result<Value> {
        let figure = self.figure("board")?;
        if !figure.has_rows() {
            return Err(Error::new(say::board_takes_one_index(figure.shape.noun()))
                .with_hint(say::one_index_syntax()));
        }
        let (Some(row_number), Some(column_number)) = (row.constant(), column.constant()) else {
            let table = self.table()?;
            return self.builder.index(&table, &[row.clone(), column.clone()], Beyond::Error);
        };
        let index = |value: &Value| usize::try_from(value.integer()?).ok();
        let place = index(row).zip(index(column));
        match place
            .and_then(|place| figure.places.binary_search_by_key(&place, |at| (at.row, at.column)).ok())
        {
            Some(cell) => self.builder.cell(CellId(cell as u32)),
            None => {
                let is_hole = place.is_some_and(|place| figure.holes.contains(&place));
                let hint = if is_hole { say::hole_is_there() } else { say::rows_start_at_one() };
                Err(Error::new(say::no_such_cell(quoted(row_number), quoted(column_number)))
                    .with_hint(say::shorten_loop(hint)))
            }
        }
    }

    /// The rows as a list of lists, with an undefined number for each hole.
    pub(super) fn table(&mut self) -> Result<Value> {
        const KEY: &str = "rows with holes";
        if let Some(table) = self.lists.get(KEY) {
            return Ok(table.clone());
        }
        let hole = self.builder.nothing()?;
        let mut rows = Vec::new();
        for row in self.figure("board")?.table() {
            let values =
                row.into_iter().map(|cell| cell.map_or(Ok(hole.clone()), |cell| self.builder.cell(cell)));
            rows.push(Value::list_of(values.collect::<Result<Vec<_>>>()?)?);
        }
        let table = Value::list_of(rows)?;
        self.lists.insert(KEY, table.clone());
        Ok(table)
    }
}
