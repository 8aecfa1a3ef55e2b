//! The shape of a grid or of a figure of one's own, and changes of it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    /// The rows and the columns of a grid; none for a figure of one's own.
    pub grid: Option<(usize, usize)>,
    /// Each cell's row and column, from 1. In a figure of one's own a row is as high as two columns are wide.
    pub spots: Vec<(i32, i32)>,
    pub curves: Vec<Curve>,
    /// Whether it has curves, and no rule yet.
    pub lacks_rule: bool,
}

#[derive(Deserialize, Serialize, TS)]
pub struct Curve {
    pub kind: CurveKind,
    pub cells: Vec<usize>,
}

#[derive(Clone, Copy, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum CurveKind {
    Line,
    Circle,
    Area,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Reshaping {
    AddCell(i32, i32),
    RemoveCells(Vec<usize>),
    AddCurve(Curve),
    RemoveCurve(usize),
    /// States that all the curves have the same sum.
    EqualSums,
}
