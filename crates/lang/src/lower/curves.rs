//! `figure:`, and its `lines`, `circles` and `areas`.

use super::Lowering;
use super::figure::Drawn;
use crate::error::{Error, Result, quoted};
use crate::reading::drawing::Drawing;
use crate::reading::mark::Meaning;
use crate::reading::sketch::Sketch;
use crate::reading::token::spell;
use crate::syntax::{Form, Node, Step};
use crate::{Curve, CurveKind, Figure, Shape, limits};
use loshu_messages::say;
use loshu_model::CellId;

impl<'a> Lowering<'a> {
    pub(super) fn own_figure(&self, drawing: &Drawing, sketch: &Sketch) -> Result<(Figure, Drawn)> {
        if let Some(mark) = drawing.marks().find(|mark| mark.meaning() == Meaning::Unknown) {
            let error = Error::new(say::bad_drawn_mark(quoted(&mark.text)));
            return Err(error.with_hint(say::marks_of_own_figure()).at(mark.span));
        }
        let cells = drawing.marks().cloned().collect();
        Ok((Figure::own(&sketch.spots), Drawn { rows: Vec::new(), cells, is_compact: false, at: self.now }))
    }

    pub(super) fn has_own_figure(&self) -> bool {
        self.figure.as_ref().is_some_and(|figure| matches!(figure.shape, Shape::Own(_)))
    }

    pub(super) fn mark_curves(&mut self, drawn: Option<&Drawn>) -> Result<()> {
        let mut curves = Vec::new();
        for (at, statement) in self.statements.iter().enumerate() {
            let Step::Curves(kind, lists) = &statement.step else { continue };
            let Some(drawn) = drawn.filter(|_| self.has_own_figure()) else {
                let error = Error::new(say::curves_need_own_figure(kind.list()));
                return Err(error.with_hint(say::draw_own_figure()).at(statement.span()));
            };
            self.look_ahead_to(at)?;
            if let Some(written) = &mut self.outline.figure {
                written.curve_statements.push((*kind, statement.span()));
            }
            for nodes in lists {
                curves.push(self.curve(*kind, nodes, drawn).map_err(|error| error.at(statement.span()))?);
                check_limits(&curves).map_err(|error| error.at(statement.span()))?;
            }
        }
        if let Some(figure) = &mut self.figure {
            figure.curves = curves;
        }
        Ok(())
    }

    fn curve(&mut self, kind: CurveKind, nodes: &'a [Node<'a>], drawn: &Drawn) -> Result<Curve> {
        let mut cells = Vec::new();
        for node in nodes {
            let error = |cause, hint| Error::new(cause).with_hint(hint).at(node.span());
            let typed = || quoted(spell(node.tokens));
            let Some(cell) = self.cell_of_curve(node, drawn)? else {
                return Err(error(say::not_a_cell_of_figure(typed()), say::name_cells_of_curve()));
            };
            if cells.contains(&cell) {
                return Err(error(
                    say::cell_twice_on_curve(typed(), kind.noun()),
                    say::name_each_cell_once(),
                ));
            }
            cells.push(cell);
        }
        if cells.len() < kind.fewest_cells() {
            let example = format!("{} (a b c), (c d e)", kind.list());
            return Err(Error::new(say::curve_too_short(kind.noun())).with_hint(say::write_like(example)));
        }
        Ok(Curve { kind, cells })
    }

    /// The cell of the figure that a node stands for. A given has no name, so its number does.
    fn cell_of_curve(&mut self, node: &'a Node<'a>, drawn: &Drawn) -> Result<Option<CellId>> {
        let Form::Number(number) = &node.form else {
            let value = self.evaluate(node)?;
            return Ok(self.builder.as_cell(&value).filter(|cell| cell.index() < drawn.cells.len()));
        };
        let given = Meaning::Number(number.clone());
        let mut holders = (0..).map(CellId).zip(&drawn.cells).filter(|(_, mark)| mark.meaning() == given);
        let (Some((cell, _)), None) = (holders.next(), holders.next()) else { return Ok(None) };
        if let Some(written) = &mut self.outline.figure {
            written.called_by_given.push((cell, node.span()));
        }
        Ok(Some(cell))
    }
}

fn check_limits(curves: &[Curve]) -> Result<()> {
    limits::CURVES.check(curves.len())?;
    limits::AREAS.check(curves.iter().filter(|curve| curve.kind == CurveKind::Area).count())
}
