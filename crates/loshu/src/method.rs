//! The engine's methods and techniques, by name, so that the engine can gain more.

use loshu_engine::Techniques;
use std::fmt;

/// A way of counting or finding, such as `planned` or `dynamic`. Parse one from its name.
///
/// ```
/// let method: loshu::Method = "dynamic".parse()?;
/// let mut solver = loshu::Solver::new().method(method);
/// solver.count(&loshu::Puzzle::parse("SEND + MORE = MONEY")?)?;
/// assert!(solver.stats().methods().any(|used| used == method));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Method(pub(crate) loshu_engine::Method);

impl Method {
    /// Every method.
    pub fn all() -> impl Iterator<Item = Self> {
        loshu_engine::Method::ALL.into_iter().map(Self)
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

/// An optimisation that can be turned off, such as `symmetry`. Parse one from its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Technique(usize);

struct Switch {
    name: &'static str,
    turn_off: fn(&mut Techniques),
}

const TECHNIQUES: &[Switch] = &[
    Switch { name: "symmetry", turn_off: |all| all.symmetry = false },
    Switch { name: "implied-sums", turn_off: |all| all.implied_sums = false },
    Switch { name: "parts", turn_off: |all| all.parts = false },
    Switch { name: "vectors", turn_off: |all| all.vectors = false },
];

impl Technique {
    /// Every technique.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..TECHNIQUES.len()).map(Self)
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        TECHNIQUES[self.0].name
    }

    pub(crate) fn turn_off(self, techniques: &mut Techniques) {
        (TECHNIQUES[self.0].turn_off)(techniques);
    }
}

impl fmt::Debug for Technique {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Technique").field(&self.name()).finish()
    }
}

/// Gives a type with `all` and `name` its `Display` and `FromStr`.
macro_rules! known_by_name {
    ($type:ty, $sort:literal) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = crate::Error;

            fn from_str(name: &str) -> Result<Self, crate::Error> {
                crate::error::choose($sort, name, Self::all())
            }
        }
    };
}

pub(crate) use known_by_name;

known_by_name!(Method, "method");
known_by_name!(Technique, "technique");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_technique_of_the_engine_has_a_name() {
        let mut techniques = Techniques::ALL;
        for technique in Technique::all() {
            technique.turn_off(&mut techniques);
        }
        // Wide vectors go with the others, and only the audit tells them apart.
        assert_eq!(Techniques { wide_vectors: false, ..techniques }, Techniques::NONE);
    }
}
