//! Adding a line, a circle or an area to a figure of one's own, and taking one out.

use super::Rewrite;
use super::reshaping::Reshaping;
use crate::error::{Error, Result};
use crate::reading::lines;
use crate::{Curve, Puzzle, Shape};
use loshu_messages::say;
use loshu_model::Span;

/// A statement that would grow wider is followed by another.
const WIDEST_STATEMENT: usize = 50;

impl Puzzle {
    /// The puzzle with one more curve, which is the last of its kind.
    pub fn with_curve(&self, curve: &Curve) -> Result<Self> {
        let list = curve.kind.list();
        let Some(Shape::Own(_)) = self.figure.as_ref().map(|figure| figure.shape) else {
            return Err(Error::new(say::curves_need_own_figure(list)).with_hint(say::draw_own_figure()));
        };
        let (_, written) = self.editable_figure()?;
        self.check_in_figure(&curve.cells)?;
        let names: Vec<String> = curve.cells.iter().map(|&cell| self.reference(cell)).collect();
        let group = format!("({})", names.join(" "));

        let mut rewrite = Rewrite::of(&self.source);
        let alike = written.curve_statements.iter().rfind(|(kind, _)| *kind == curve.kind);
        match alike.map(|(_, statement)| statement.end) {
            Some(end) if lines::column(&self.source, end) + lines::width(&group) < WIDEST_STATEMENT => {
                rewrite.replace(Span { start: end, end }, format!(", {group}"));
            }
            _ => match alike.or(written.curve_statements.last()) {
                Some((_, statement)) => rewrite.add_line_after(*statement, &format!("{list} {group}")),
                None => rewrite.append(&format!("{list} {group}")),
            },
        }
        self.rewritten(rewrite)
    }

    /// The puzzle without the curve that has this place in [`Figure::curves`](crate::Figure::curves).
    pub fn without_curve(&self, index: usize) -> Result<Self> {
        let (figure, _) = self.editable_figure()?;
        if index >= figure.curves.len() {
            return Err(Error::new(say::no_such_curve()));
        }
        let spots = self.spots().unwrap_or_default();
        let reshaping = Reshaping { dropped_curve: Some(index), ..Reshaping::between(&spots, spots.clone()) };
        Ok(self.reshaped(&reshaping, Rewrite::of(&self.source))?.puzzle)
    }
}
