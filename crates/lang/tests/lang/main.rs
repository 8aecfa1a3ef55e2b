//! Most cases are data, in `tests/data`.

mod cases;
mod digits;
mod editing;
mod encodings;
mod figures;
mod fuzz;
mod givens;
mod invariants;
mod limits;
mod meaning;
mod puzzles;
mod revisions;
mod search;
