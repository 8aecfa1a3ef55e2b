//! The public library, as a caller sees it.

mod batch;
mod drawing;
mod gallery;
mod import;
mod layout;
mod pointing;
mod school;
mod solver;
