//! `up to`.

use super::Lowering;
use crate::error::{Error, Result};
use crate::limits;
use crate::syntax::{Exchange, Node, Step};
use loshu_messages::say;
use loshu_model::{CellId, Group, Permutation};

/// What the `up to` statements name.
#[derive(Default)]
struct Named {
    cycles: Vec<Permutation>,
    rotation: bool,
    reflection: bool,
    /// Every exchange that keeps a figure of one's own as it is.
    automorphisms: bool,
}

impl<'a> Lowering<'a> {
    /// The group that all the `up to` statements generate.
    pub(super) fn group(&mut self) -> Result<Option<Group>> {
        let mut named = Named::default();
        let mut last_span = None;
        for (now, statement) in self.statements.iter().enumerate() {
            let Step::UpTo(exchanges) = &statement.step else { continue };
            self.now = now;
            last_span = Some(statement.span());
            for exchange in exchanges {
                self.name_exchange(exchange, &mut named).map_err(|error| error.at(statement.span()))?;
            }
        }
        let Some(span) = last_span else { return Ok(None) };
        let group = self.generated_by(named).map_err(|error| error.at(span))?;
        if group.elements().len() == 1 && self.builder.model.shown() > 1 {
            self.notes.add(span, say::trivial_symmetry());
        }
        Ok(Some(group))
    }

    fn name_exchange(&mut self, exchange: &'a Exchange<'a>, named: &mut Named) -> Result<()> {
        match exchange {
            Exchange::Cycles(cycles) => named.cycles.push(self.cycles(cycles)?),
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

    fn generated_by(&mut self, named: Named) -> Result<Group> {
        let cells = self.builder.model.shown();
        let motions = match &self.figure {
            Some(figure) if named.automorphisms => {
                figure.automorphisms(&mut |steps| self.builder.spend(steps))?
            }
            Some(figure) => figure.motions(named.rotation, named.reflection),
            None => Vec::new(),
        };
        let mut generators = named.cycles;
        for mut motion in motions {
            // The cells outside the figure stay where they are.
            motion.extend(motion.len() as u32..cells as u32);
            generators.push(motion);
        }
        let most = limits::GROUP_CELLS.most / cells.max(1);
        let limit = if most < limits::GROUP.most { limits::GROUP_CELLS } else { limits::GROUP };
        Group::generate(cells, &generators, most.min(limits::GROUP.most)).ok_or_else(|| limit.exceeded())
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
