//! Holes, and the cells and curves of a figure of one's own.

use crate::source::{puzzle_of, source_of};
use loshu::{Error, Puzzle};
use loshu_protocol::{Curve, CurveKind, Layout, Reshaping, Source};

pub fn layout(puzzle: &Puzzle) -> Option<Layout> {
    let layout = puzzle.layout()?;
    let curve = |curve: loshu::Curve| Curve {
        kind: match curve.kind {
            loshu::CurveKind::Line => CurveKind::Line,
            loshu::CurveKind::Circle => CurveKind::Circle,
            _ => CurveKind::Area,
        },
        cells: curve.cells,
    };
    Some(Layout {
        grid: layout.grid,
        spots: layout.spots,
        curves: layout.curves.into_iter().map(curve).collect(),
        lacks_rule: puzzle.equal_sums_rule().is_some(),
    })
}

/// The typed givens come back under the names that their cells then have.
pub fn reshape(source: &Source, change: Reshaping) -> Result<Source, Error> {
    let puzzle = puzzle_of(source)?;
    let edited = match change {
        Reshaping::AddCell(row, column) => puzzle.add_cell(row, column)?,
        Reshaping::RemoveCells(cells) => puzzle.remove_cells(&cells)?,
        Reshaping::AddCurve(Curve { kind, cells }) => {
            let kind = match kind {
                CurveKind::Line => loshu::CurveKind::Line,
                CurveKind::Circle => loshu::CurveKind::Circle,
                CurveKind::Area => loshu::CurveKind::Area,
            };
            puzzle.add_curve(kind, &cells)?
        }
        Reshaping::RemoveCurve(index) => puzzle.remove_curve(index)?,
        Reshaping::EqualSums => match puzzle.equal_sums_rule() {
            Some(rule) => puzzle.add_statement(&rule)?,
            None => puzzle,
        },
    };
    Ok(source_of(&edited, &edited))
}
