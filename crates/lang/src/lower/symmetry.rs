//! `up to`.

use super::Lowering;
use super::cells::{Cells, Role};
use crate::error::{Error, Result};
use crate::syntax::{Exchange, Node, Step};
use crate::{Puzzle, Shape, limits};
use loshu_messages::say;
use loshu_model::{CellId, Group, Lines, Permutation, UpTo, Values};

/// What the `up to` statements name.
#[derive(Default)]
struct Named {
    cycles: Vec<Permutation>,
    rotation: bool,
    reflection: bool,
    /// Every exchange that keeps a figure of one's own as it is.
    automorphisms: bool,
    /// The grid with its holes, and which of its lines may stand in any order.
    lines: Lines,
    translation: bool,
    values: Values,
}

impl<'a> Lowering<'a> {
    /// The group that all the `up to` statements generate.
    pub(super) fn up_to(&mut self, cells: &Cells, puzzle: &mut Puzzle) -> Result<Option<UpTo>> {
        let mut named = Named::default();
        for (now, statement) in self.statements.iter().enumerate() {
            let Step::UpTo(exchanges) = &statement.step else { continue };
            self.now = now;
            puzzle.up_to_span = Some(statement.span());
            for exchange in exchanges {
                self.name_exchange(exchange, cells, &mut named)
                    .map_err(|error| error.at(statement.span()))?;
            }
        }
        let Some(span) = puzzle.up_to_span else { return Ok(None) };
        let up_to = self.generated_by(named).map_err(|error| error.at(span))?;
        if up_to.order().is_one() && self.builder.model.shown() > 1 {
            self.notes.add(span, say::trivial_symmetry());
        }
        Ok(Some(up_to))
    }

    fn name_exchange(&mut self, exchange: &'a Exchange<'a>, cells: &Cells, named: &mut Named) -> Result<()> {
        match exchange {
            Exchange::Cycles(cycles) => named.cycles.push(self.cycles(cycles)?),
            Exchange::Values if cells.found.is_empty() => {}
            Exchange::Values => named.values = exchanged_values(cells)?,
            Exchange::Rows => named.lines = Lines { rows: true, ..self.grid("rows", named.lines)? },
            Exchange::Columns => named.lines = Lines { columns: true, ..self.grid("columns", named.lines)? },
            Exchange::Translation
                if self.figure.as_ref().is_some_and(|it| matches!(it.shape, Shape::Ring(_))) =>
            {
                named.rotation = true;
            }
            Exchange::Translation => {
                named.lines = self.grid("translation", named.lines)?;
                named.translation = true;
            }
            _ if self.figure.is_none() => {
                return Err(Error::new(say::motion_without_figure()).with_hint(say::name_cycles()));
            }
            Exchange::Symmetry if self.has_own_figure() => named.automorphisms = true,
            _ if self.has_own_figure() => {
                return Err(Error::new(say::own_figure_has_no_motions()).with_hint(say::use_up_to_symmetry()));
            }
            Exchange::Symmetry => {
                named.rotation = true;
                named.reflection = true;
            }
            Exchange::Rotation => named.rotation = true,
            Exchange::Reflection => named.reflection = true,
        }
        Ok(())
    }

    /// `lines` with the size of the grid that `word` needs. A row is a grid that is one cell high.
    fn grid(&self, word: &str, lines: Lines) -> Result<Lines> {
        match self.figure.as_ref().map(|figure| figure.shape) {
            Some(Shape::Grid { rows, columns }) => Ok(Lines { height: rows, width: columns, ..lines }),
            Some(Shape::Row(width)) => Ok(Lines { height: 1, width, ..lines }),
            _ => Err(Error::new(say::exchange_needs_grid(word)).with_hint(say::add_grid_or_cycles())),
        }
    }

    fn generated_by(&mut self, named: Named) -> Result<UpTo> {
        let Named { mut lines, values, .. } = named;
        limits::EXCHANGED.check(lines.moving_rows().max(lines.moving_columns()))?;
        let cells = self.builder.model.shown();
        let mut motions = match &self.figure {
            Some(figure) if named.automorphisms => {
                figure.automorphisms(&mut |steps| self.builder.spend(steps))?
            }
            Some(figure) => figure.motions(named.rotation, named.reflection),
            None => Vec::new(),
        };
        let shifts = if named.translation { shifts(lines) } else { Vec::new() };
        match &self.figure {
            Some(figure) if !figure.holes.is_empty() && lines.cells() > 0 => {
                let generators = [shifts, lines.generators(lines.cells())].concat();
                let whole =
                    within_limits(lines.cells(), |most| Group::generate(lines.cells(), &generators, most))?;
                let places = figure.table().concat();
                motions.extend(whole.elements().iter().filter_map(|it| among_holes(it, &places)));
                lines = Lines::default();
            }
            _ => motions.extend(shifts),
        }

        let mut generators = named.cycles;
        for mut motion in motions {
            // The cells outside the figure stay where they are.
            motion.extend(motion.len() as u32..cells as u32);
            generators.push(motion);
        }
        let keeps_pool = |exchange: &Permutation| {
            exchange.iter().enumerate().all(|(from, &to)| values.reach(from) == values.reach(to as usize))
        };
        if !generators.iter().all(keeps_pool) {
            return Err(Error::new(say::cycle_leaves_pool()).with_hint(say::keep_cycles_apart()));
        }
        within_limits(cells, |most| UpTo::generate(cells, &generators, lines, values, most))
    }

    fn cycles(&mut self, cycles: &'a [Vec<Node<'a>>]) -> Result<Permutation> {
        let cells = self.builder.model.shown();
        self.builder.spend(cells)?;
        let mut permutation: Permutation = (0..cells as u32).collect();
        let mut is_moved = vec![false; cells];
        for cycle in cycles {
            let mut members = Vec::new();
            for node in cycle {
                let cell = self.cell_of_cycle(node)?;
                if is_moved[cell.index()] {
                    let error = Error::new(say::cell_twice_in_exchange());
                    return Err(error.with_hint(say::separate_exchanges()).at(node.span()));
                }
                is_moved[cell.index()] = true;
                members.push(cell);
            }
            for (from, to) in members.iter().zip(members.iter().cycle().skip(1)) {
                permutation[from.index()] = to.0;
            }
        }
        Ok(permutation)
    }

    fn cell_of_cycle(&mut self, node: &'a Node<'a>) -> Result<CellId> {
        let value = self.evaluate(node)?;
        let error = || Error::new(say::not_a_cell_in_cycle()).with_hint(say::cycle_syntax()).at(node.span());
        let cell = self.builder.as_cell(&value).ok_or_else(error)?;
        if self.is_hidden(cell) { Err(self.hidden_error(cell).at(node.span())) } else { Ok(cell) }
    }
}

/// `generate` is told how many exchanges of so many cells it may list.
fn within_limits<T>(cells: usize, generate: impl FnOnce(usize) -> Option<T>) -> Result<T> {
    let most = limits::GROUP_CELLS.most / cells.max(1);
    let limit = if most < limits::GROUP.most { limits::GROUP_CELLS } else { limits::GROUP };
    generate(most.min(limits::GROUP.most)).ok_or_else(|| limit.exceeded())
}

/// One step down and one step to the right, round the edges.
fn shifts(lines: Lines) -> Vec<Permutation> {
    let step = |length: usize| (1..=length).map(|line| (line % length) as u32).collect::<Vec<_>>();
    vec![
        lines.exchange(&step(lines.height), &[], lines.cells()),
        lines.exchange(&[], &step(lines.width), lines.cells()),
    ]
}

/// What an exchange of a grid's `places` does to its cells; `None` if one lands on a hole.
fn among_holes(exchange: &Permutation, places: &[Option<CellId>]) -> Option<Permutation> {
    let moves = places.iter().zip(exchange).filter(|(from, _)| from.is_some());
    moves.map(|(_, &to)| Some(places[to as usize]?.0)).collect()
}

/// The pool's numbers, in sets of those that are listed equally often.
fn exchanged_values(cells: &Cells) -> Result<Values> {
    if cells.first(Role::Numeral).is_some() {
        return Err(Error::new(say::values_with_numerals()).with_hint(say::spell_numerals_out()));
    }
    limits::EXCHANGED.check(usize::try_from(cells.pool.size()).unwrap_or(usize::MAX))?;
    let drawers: Vec<bool> =
        cells.found.iter().map(|found| cells.listing.is_drawn_from_by(found.role)).collect();
    if !drawers.contains(&true) {
        return Err(Error::new(say::values_without_pool()).with_hint(say::declare_cells_of_pool()));
    }
    let mut entries = cells.listing.entries()?;
    entries.sort_by_key(|(_, copies)| *copies);
    let sets = entries.chunk_by(|(_, a), (_, b)| a == b);
    let sets = sets.map(|set| set.iter().map(|(number, _)| number.clone()).collect()).collect();
    Ok(Values { sets, cells: drawers })
}
