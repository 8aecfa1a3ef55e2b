//! Explaining a puzzle in steps, and setting new ones.

mod brief;
mod census;
mod clash;
mod designer;
mod explain;
mod explanation;
mod generated;
mod generator;
mod inquiry;
mod invention;
mod redundancy;
mod report;
mod setter;
mod several;

pub use brief::{Brief, Symmetry};
pub use explanation::{Culprit, Explanation, Step};
pub use generated::{GenerateError, Generated};
pub use generator::Generator;
pub use loshu_teach::{Level, Tactic};
