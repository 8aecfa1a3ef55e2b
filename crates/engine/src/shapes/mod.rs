//! All the structure that loshu recognises in a problem, for counting and finding alike.
//!
//! | Shape | What it is |
//! |---|---|
//! | `pool` | Cells that all differ |
//! | `pairs` | A pool that is used up, with its rules on two cells as tables |
//! | `route` | An order of some places, in which only certain steps are allowed |
//! | `orders` | Different numbers under rules on which is the greater, whether two are close, and sums |
//! | `rooks` | A pool under few prohibitions |
//! | `twins` | Numbers that no rule tells apart |
//! | `chains` | Cells that differ, and are in a known order |
//! | `lines` | Rows and columns with known sums |
//! | `pieces` | Parts that share only the pool |
//! | `ranks` | A pool under rules that only compare |
//! | `additive` | Rules that add up one function of each cell |
//! | `alike` | Many lines of a matrix, or numbers of a pool, that could change places |
//! | `sparse` | A few pieces on a large board |
//! | `circuit` | Arithmetic that the cells choose, as with blanks for signs |
//! | `placements` | Shapes that must cover all the cells |
//! | `strays` | Rules on a few cells that are unlike all the others |
//!
//! A reader takes a problem as presolving has left it, so a given is only a gap. It yields its shape with the
//! rules that are [`LeftOver`], which a method may carry, or a count take by cases. `views` restates a problem by
//! its shapes, for the searches.

mod additive;
pub mod alike;
pub mod chains;
pub mod circuit;
pub mod indices;
mod left_over;
pub mod lines;
pub mod orders;
pub mod pairs;
pub mod pieces;
pub mod placements;
pub mod pool;
pub mod ranks;
pub mod rooks;
pub mod route;
pub mod sparse;
pub mod strays;
pub mod twins;
pub mod views;

pub use left_over::LeftOver;

use crate::problem::Problem;
use crate::problem::sorting::OrderByKey;

/// What stands in the way of each shape that the problem nearly has, with the fewest cells first. Nothing, if it
/// has one of them whole.
pub fn obstacles(problem: &Problem) -> Vec<LeftOver> {
    let near_misses = [
        route::Route::of(problem).map(|route| route.obstacles()),
        rooks::Rooks::of_numbers(problem).map(|rooks| rooks.left_over),
        orders::Orders::of(problem).filter(orders::Orders::is_near).map(|orders| orders.left_over),
        lines::Board::read(problem).map(|board| board.left_over),
        placements::exact_cover(problem).map(|cover| cover.left_over),
    ];
    let mut obstacles: Vec<LeftOver> = near_misses.into_iter().flatten().collect();
    if obstacles.iter().any(LeftOver::is_empty) {
        return Vec::new();
    }
    obstacles.order_by_key(|left_over| left_over.cells.len());
    obstacles.dedup();
    obstacles
}
