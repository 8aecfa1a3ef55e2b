//! What a puzzle means: its cells, its rules, and whether a filling satisfies them.
//!
//! **Internal to loshu**, with no stable interface. It knows no syntax, no search and no I/O.
//!
//! - `model` is a whole puzzle, made of the expressions of `expr`.
//! - An expression has an exact value (`evaluate`), bounds (`bounds`) and perhaps a linear form (`linear`).
//! - Forms and intervals work in any kind of number that `arithmetic` lists, and every crate uses these.

mod arithmetic;
mod bounds;
mod domain;
mod endless;
mod evaluate;
mod expr;
mod group;
mod helpers;
mod interval;
mod linear;
mod model;
pub mod number;
mod partition;
mod up_to;

pub use arithmetic::{Arithmetic, Whole, common_divisor};
pub use domain::Domain;
pub use endless::End;
pub use evaluate::is_one_piece;
pub use expr::{Comparison, Expr, ExprId, Exprs};
pub use group::{Group, Permutation};
pub use interval::Interval;
pub use linear::{Known, Linear};
pub use model::{Cell, CellId, Choices, Given, Goal, Model, NextCell, Objective, Phase, Pool, Rule, Span};
pub use number::{Int, Rational};
pub use partition::Partition;
pub use up_to::{Lines, UpTo, Values, generators_of_orders};
