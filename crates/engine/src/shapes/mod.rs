//! All the structure that loshu recognises in a problem, for counting and finding alike.
//!
//! | Shape | What it is |
//! |---|---|
//! | `pool` | Cells that all differ |
//! | `pairs` | A pool that is used up, with its rules on two cells as tables |
//! | `route` | An order of some places, in which only certain steps are allowed |
//! | `rooks` | A pool under few prohibitions |
//! | `twins` | Numbers that no rule tells apart |
//! | `chains` | Cells that differ, and are in a known order |
//! | `lines` | Rows and columns with known sums |
//! | `pieces` | Parts that share only the pool |
//! | `placements` | Shapes that must cover all the cells |
//!
//! `views` restates a problem by its shapes, for the searches that look for one solution.

pub mod chains;
pub mod lines;
pub mod pairs;
pub mod pieces;
pub mod placements;
pub mod pool;
pub mod rooks;
pub mod route;
pub mod twins;
pub mod views;
