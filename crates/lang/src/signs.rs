//! Signs that fill blanks, and the ways of bracketing a run of numbers.

use loshu_model::{CellId, Int};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Add,
    Subtract,
    Multiply,
    Divide,
    Join,
}

impl Sign {
    pub(crate) fn spelt(text: &str) -> Option<Self> {
        Some(match text {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "×" | "*" => Self::Multiply,
            "÷" | "/" => Self::Divide,
            "join" => Self::Join,
            _ => return None,
        })
    }

    pub fn text(self) -> &'static str {
        ["+", "-", "×", "÷", "join"][self as usize]
    }

    /// The one of `signs` that a cell with this value holds.
    pub fn numbered(signs: &[Self], value: &Int) -> Option<Self> {
        signs.get(usize::try_from(value).ok()?.checked_sub(1)?).copied()
    }

    /// Whether it binds more tightly than `+` and `-`.
    pub(crate) fn is_tight(self) -> bool {
        !matches!(self, Self::Add | Self::Subtract)
    }
}

/// What stands between two numbers of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Written(Sign),
    Blank(CellId),
}

/// A run that may be bracketed in any way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bracketing {
    /// It numbers the trees from 1: by their last operation from right to left, then by their left side.
    pub cell: CellId,
    pub slots: Vec<Slot>,
}

/// How many trees so many numbers have: a Catalan number.
pub fn trees(numbers: usize) -> usize {
    (1..numbers).fold(1, |trees, n| trees * (4 * n - 2) / (n + 1))
}

/// For each number of a run, how many brackets open before it and how many close after it. Tree `tree`, from 0,
/// has only those without which it could be read as another. A sign is `None` while it is not known.
pub fn brackets(signs: &[Option<Sign>], tree: usize) -> Vec<[usize; 2]> {
    let mut counts = vec![[0; 2]; signs.len() + 1];
    mark_brackets(signs, tree, &mut counts);
    counts
}

/// Adds the brackets within a tree to `counts`, and gives the place of its last operation; `None` for one number.
fn mark_brackets(signs: &[Option<Sign>], mut tree: usize, counts: &mut [[usize; 2]]) -> Option<usize> {
    let may_be_tight = |at: usize| signs[at].is_none_or(Sign::is_tight);
    let may_be_loose = |at: usize| !signs[at].is_some_and(Sign::is_tight);
    for left in (1..counts.len()).rev() {
        let right_trees = trees(counts.len() - left);
        if let Some(later) = tree.checked_sub(trees(left) * right_trees) {
            tree = later;
            continue;
        }
        let last = left - 1;
        let (before, after) = counts.split_at_mut(left);
        let needs_left = mark_brackets(&signs[..last], tree / right_trees, before)
            .is_some_and(|inner| may_be_tight(last) && may_be_loose(inner));
        let needs_right = mark_brackets(&signs[left..], tree % right_trees, after)
            .is_some_and(|inner| may_be_tight(last) || may_be_loose(left + inner));
        for (side, is_needed) in [(before, needs_left), (after, needs_right)] {
            if is_needed {
                side[0][0] += 1;
                side[side.len() - 1][1] += 1;
            }
        }
        return Some(last);
    }
    None
}
