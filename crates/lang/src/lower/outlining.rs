//! The parts of a puzzle's [outline](crate::outline) that no single statement gives: its cells and its constants.

use super::Lowering;
use super::cells::{Cells, Found, Role};
use super::figure::Drawn;
use super::scope::Meaning;
use crate::outline::{CellKind, Constant, WrittenCell};
use crate::reading::characters::BOX;
use crate::reading::lines;
use crate::reading::mark::with_boxes;
use crate::syntax::Step;
use loshu_model::Span;

/// What may have been typed for a box, and for a sign's blank.
const TYPED_BOXES: [char; 4] = [BOX, '*', '?', '_'];
const TYPED_BLANKS: [char; 2] = ['○', '〇'];

impl Lowering<'_> {
    pub(super) fn outline_cells(&mut self, cells: &Cells, drawn: Option<&Drawn>) {
        let in_figure = self.figure.as_ref().map_or(0, |figure| figure.places.len());
        for (at, found) in cells.found[..self.builder.model.shown()].iter().enumerate() {
            let kind = match found.role {
                Role::Sign => CellKind::Sign,
                Role::Bracketing(_) => CellKind::Bracketing,
                _ => CellKind::Number,
            };
            let span =
                if at < in_figure { drawn.map(|drawn| drawn.cells[at].span) } else { Some(found.span) };
            self.outline.cells.push(WrittenCell { kind, span });
        }
        self.narrow_to_symbols(cells, Role::Box, &TYPED_BOXES);
        self.narrow_to_symbols(cells, Role::Sign, &TYPED_BLANKS);
    }

    /// A cell is found with the span of its whole word. This gives each of a role that of its own symbol.
    fn narrow_to_symbols(&mut self, cells: &Cells, role: Role, typed: &[char]) {
        let alike: Vec<(_, &Found)> = cells.with(|other| other == role).collect();
        for in_word in alike.chunk_by(|(_, a), (_, b)| a.span == b.span) {
            let (_, first) = in_word[0];
            let glyphs = with_boxes(&lines::glyphs(self.source, first.span));
            let symbols = glyphs.iter().filter(|glyph| typed.contains(&glyph.plain));
            // From the end, since a `*` that starts a row of column arithmetic may be its sign.
            for ((cell, _), symbol) in in_word.iter().rev().zip(symbols.rev()) {
                self.outline.cells[cell.index()].span = Some(symbol.span);
            }
        }
    }

    /// The statements that the figure's size needs are found by the names in it.
    pub(super) fn outline_constants(&mut self) {
        let figure = self.statements.iter().position(|statement| matches!(statement.step, Step::Figure(_)));
        let sizing = figure.map(|figure| self.definitions_needed_by(figure, |_| true)).unwrap_or_default();
        for (at, statement) in self.statements.iter().enumerate() {
            let Step::Let(name, node) = &statement.step else { continue };
            let Meaning::Let(Some(value)) = &self.scope.names[&name.text].meaning else { continue };
            let span: Span = node.span();
            // The `let`s that stand for column arithmetic have no name in the text.
            let is_typed = name.span.end <= span.start;
            if is_typed && value.is_constant() && !value.is_condition() {
                let sizes_figure = sizing.contains(&at);
                self.outline.constants.push(Constant { name: name.text.clone(), value: span, sizes_figure });
            }
        }
    }
}
