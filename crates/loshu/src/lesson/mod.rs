//! The public face of the lesson on pruning, which is the crate `loshu-lesson`.

mod effort;
mod steps;
mod way;

pub use effort::{Effort, Quantity};
pub use loshu_lesson::Basis;
pub use steps::{SearchStep, SearchSteps};
pub use way::Way;
