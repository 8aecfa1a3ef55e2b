//! The cells that `cells`, `free` and `hidden` declare, singly or in arrays.

use super::Lowering;
use super::cells::{Cells, Role};
use super::scope::{Binding, Meaning};
use crate::build::{Origin, Value};
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::syntax::{Declared, Step};
use loshu_messages::say;
use loshu_model::{CellId, Choices, ExprId};

/// Cells under one name, in reading order.
#[derive(Clone, Debug)]
pub struct Array {
    cells: Vec<CellId>,
    /// Its rows and columns, if it has two sizes.
    table: Option<(usize, usize)>,
    /// The list of its cells, once they have their domains.
    list: Option<Value>,
}

impl<'a> Lowering<'a> {
    /// The shown cells that statement `at` names. Hidden ones only take their names for now.
    pub(super) fn declare_cells(&mut self, cells: &mut Cells, at: usize) -> Result<()> {
        let (names, role) = match &self.statements[at].step {
            Step::Cells(names) => (names, Role::Placed),
            Step::Free(names, _) => (names, Role::Free(at)),
            Step::Numerals(names) => (names, Role::Numeral),
            Step::Hidden(names, _) => {
                for Declared { name, .. } in names {
                    self.declare(&name.text, at + 1, Meaning::Hidden).map_err(|error| error.at(name.span))?;
                }
                return Ok(());
            }
            _ => return Ok(()),
        };
        for declared in names {
            let meaning = self.add_declared(cells, declared, role, at)?;
            self.declare(&declared.name.text, at + 1, meaning)
                .map_err(|error| error.at(declared.name.span))?;
        }
        Ok(())
    }

    /// Hidden cells are the first of the model's helpers, so they come after all that are shown.
    pub(super) fn add_hidden_cells(&mut self, cells: &mut Cells) -> Result<()> {
        let shown = cells.found.len();
        for (at, statement) in self.statements.iter().enumerate() {
            let Step::Hidden(names, _) = &statement.step else { continue };
            for declared in names {
                let meaning = self.add_declared(cells, declared, Role::Free(at), at)?;
                self.scope.names.insert(declared.name.text.clone(), Binding { from: at + 1, meaning });
            }
        }
        self.scope.hidden = shown..cells.found.len();
        self.builder.model.helpers = self.scope.hidden.len();
        Ok(())
    }

    fn add_declared(
        &mut self,
        cells: &mut Cells,
        declared: &'a Declared<'a>,
        role: Role,
        at: usize,
    ) -> Result<Meaning> {
        let Declared { name, sizes: nodes } = declared;
        if nodes.is_empty() {
            return self.add_cell(cells, name.text.clone(), role, name.span).map(Meaning::Cell);
        }
        self.look_ahead_to(at)?;
        let mut sizes = Vec::new();
        for node in nodes {
            sizes.push(self.size(node, say::size_of_array(), 0, limits::CELLS.most + 1)?);
        }
        let table = if let [rows, columns] = sizes[..] { Some((rows, columns)) } else { None };
        let count = sizes.into_iter().fold(1, usize::saturating_mul);
        let mut own = Vec::new();
        for place in 0..count {
            let index = match table {
                Some((_, columns)) => format!("{}, {}", place / columns + 1, place % columns + 1),
                None => (place + 1).to_string(),
            };
            own.push(self.add_cell(cells, format!("{}[{index}]", name.text), role, name.span)?);
        }
        Ok(Meaning::Array(Array { cells: own, table, list: None }))
    }

    /// Makes each array's list once, for all its uses.
    pub(super) fn list_arrays(&mut self) -> Result<()> {
        for statement in self.statements {
            let (Step::Cells(names) | Step::Numerals(names) | Step::Free(names, _) | Step::Hidden(names, _)) =
                &statement.step
            else {
                continue;
            };
            for Declared { name, .. } in names {
                let Binding { from, meaning: Meaning::Array(array) } = self.scope.names[&name.text].clone()
                else {
                    continue;
                };
                let list = self.array_list(&array).map_err(|error| error.at(name.span))?;
                let meaning = Meaning::Array(Array { list: Some(list), ..array });
                self.scope.names.insert(name.text.clone(), Binding { from, meaning });
            }
        }
        Ok(())
    }

    pub(super) fn array_list(&mut self, array: &Array) -> Result<Value> {
        let mut origin = Origin::Other;
        if let Some((rows, columns)) = array.table {
            self.builder.spend(rows)?;
            let rows = (0..rows).map(|row| array.cells[row * columns..][..columns].to_vec());
            origin = Origin::Table(self.line_list(rows.collect())?);
        }
        self.cell_list(array.cells.iter().copied(), origin)
    }

    pub(super) fn is_hidden(&self, cell: CellId) -> bool {
        self.scope.hidden.contains(&cell.index())
    }

    /// Refuses an expression that has no one value in a solution.
    pub(super) fn check_is_shown(&self, id: ExprId) -> Result<()> {
        if self.scope.hidden.is_empty() {
            return Ok(());
        }
        match self.builder.model.exprs.cells(id).into_iter().find(|&cell| self.is_hidden(cell)) {
            Some(cell) => Err(self.hidden_error(cell)),
            None => Ok(()),
        }
    }

    pub(super) fn hidden_error(&self, cell: CellId) -> Error {
        Error::new(say::cell_is_hidden(quoted(self.cell_name(cell)))).with_hint(say::declare_it_free())
    }

    /// Hidden cells that equations work out are no choices, and then cost a question nothing.
    pub(super) fn find_choices(&mut self) {
        let model = &mut self.builder.model;
        let hidden = self.scope.hidden.clone().map(|cell| CellId(cell as u32));
        if !self.scope.hidden.is_empty() && !model.undetermined(hidden).is_empty() {
            model.choices = Choices::Free(None);
        }
    }
}

impl Array {
    pub(super) fn list(&self) -> Option<&Value> {
        self.list.as_ref()
    }
}
