//! The ways in which presolve restates rules, so that an audit can tell that each was used.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rewriting {
    /// Long numerals are compared a few digits at a time.
    Borrows,
    /// A remainder is taken of each part of a sum or a product.
    Residues,
    /// The least or greatest of some items follows from that of fewer.
    RunningExtreme,
    /// The factors of a known product are kept to its divisors.
    Divisors,
}
