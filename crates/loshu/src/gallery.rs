//! The puzzles that are built into the library.

/// A puzzle from the gallery. Its text gives its source and its known answer in comments.
///
/// ```
/// use loshu::{Example, Puzzle, Solver};
///
/// let queens = Example::named("queens").expect("it is in the gallery");
/// let puzzle = Puzzle::builder().set("n", 6).parse(queens.text())?;
/// assert_eq!(Solver::new().count(&puzzle)?.to_string(), "4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    name: &'static str,
    group: &'static str,
    text: &'static str,
}

macro_rules! gallery {
    ($($group:literal: $($name:literal)*;)*) => {
        &[$($(Example { name: $name, group: $group, text: include_str!(concat!("../gallery/", $name, ".loshu")) },)*)*]
    };
}

static GALLERY: &[Example] = gallery! {
    "The founding problems":
        "magic" "nine-palaces" "grid-fill" "homework";
    "Magic figures":
        "magic-classes" "pandiagonal" "associative" "heterosquare" "prime-magic" "criss-cross" "magic-star"
        "magic-hexagon" "magic-triangle" "hexagram" "pentagram" "five-rings" "wheel" "two-circles" "cube";
    "Words and digits":
        "send-more-money" "auspicious-sheep" "make-ten" "three-fractions" "careless-product" "nine-hundred"
        "mixed-number" "pandigital-products" "exclusive-square" "largest-square" "twenty-four" "century"
        "solitary-seven";
    "Sudoku and Latin squares":
        "sudoku" "hard-sudoku" "target-sudoku" "latin";
    "Pencil puzzles":
        "nonogram" "suguru" "binairo" "signpost";
    "Arrangements":
        "queens" "langford" "costas" "prime-ring" "tableaux" "stack-up" "stamps" "knights-tour";
};

impl Example {
    /// The whole gallery, group by group.
    pub fn all() -> impl Iterator<Item = Self> {
        GALLERY.iter().copied()
    }

    /// The puzzle with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|example| example.name == name)
    }

    /// Its short name, such as `magic`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The heading that it is listed under.
    pub fn group(self) -> &'static str {
        self.group
    }

    /// Its title.
    pub fn title(self) -> &'static str {
        self.text.lines().find_map(|line| line.strip_prefix("title ")).unwrap_or(self.name)
    }

    /// The puzzle, for [`Puzzle::parse`](crate::Puzzle::parse).
    pub fn text(self) -> &'static str {
        self.text
    }
}
