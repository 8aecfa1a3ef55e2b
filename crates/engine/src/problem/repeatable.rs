//! Logarithms that are the same to the last bit on every machine.
//!
//! The system's own vary with the processor. A last bit can break a tie between two plans, and shards
//! that were made on different machines must agree on their split.

pub trait Repeatable {
    fn log_e(self) -> Self;
    fn log_e_1p(self) -> Self;
    fn exp_e(self) -> Self;
}

impl Repeatable for f64 {
    fn log_e(self) -> Self {
        libm::log(self)
    }

    fn log_e_1p(self) -> Self {
        libm::log1p(self)
    }

    fn exp_e(self) -> Self {
        libm::exp(self)
    }
}

/// The logarithm of a weighted mean. It takes each number's logarithm, with its weight.
pub fn ln_mean(draws: &[(f64, f64)]) -> f64 {
    let largest = draws.iter().map(|&(ln, _)| ln).fold(f64::NEG_INFINITY, f64::max);
    if !largest.is_finite() {
        return largest;
    }
    let scaled: f64 = draws.iter().map(|&(ln, weight)| weight * (ln - largest).exp_e()).sum();
    let weights: f64 = draws.iter().map(|&(_, weight)| weight).sum();
    largest + (scaled / weights).log_e()
}
