//! How many values a search may meet in one branching, whatever its settings.

use crate::presolve::normal_form;
use crate::{Control, Techniques};
use loshu_model::Model;

/// The numbers of values that variables have when no technique has narrowed them.
pub struct Widths {
    /// Of each cell that is no helper.
    pub of_cells: Vec<u64>,
    /// The most of any other variable that is searched, or 0.
    pub widest_other: u64,
}

/// `None` if the model plainly has no solution.
pub fn widths(model: &Model) -> Option<Widths> {
    let problem = normal_form(model, &Techniques::NONE, Control::NONE.stop).ok()?;
    if problem.infeasible {
        return None;
    }
    let width = |var| problem.domain(var).size();
    let others = problem.open_vars().filter(|&var| var >= model.shown());
    Some(Widths {
        of_cells: (0..model.shown()).map(width).collect(),
        widest_other: others.map(width).max().unwrap_or(0),
    })
}
