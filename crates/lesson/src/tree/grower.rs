//! Choosing as much of a tree as will fit on a page.

use super::{Branch, End};
use crate::Searcher;
use crate::search::{Fate, Placed, Search};
use loshu_lang::Puzzle;
use loshu_messages::{Language, say};
use loshu_model::{Int, Model};

const MOST_LINES: usize = 36;
/// The tree ends at the first depth, but goes on towards the second until it has shown a cut.
const USUAL_DEPTH: usize = 13;
const GREATEST_DEPTH: usize = 40;
const MOST_CHILDREN: usize = 100;
/// The engine's every step is dear in a puzzle with more cells, numbers and operations than this, so
/// it follows one path and looks at few children.
const LARGE_PUZZLE: usize = 3000;
const FEW_CHILDREN: usize = 2;

/// So many open children of a node are followed, down to a depth; below it, one is.
#[derive(Clone, Copy)]
struct Fan {
    width: usize,
    depth: usize,
}

/// The first of these that fits is used, or else one path.
const FANS: [Fan; 8] = [
    Fan { width: usize::MAX, depth: usize::MAX },
    Fan { width: 4, depth: usize::MAX },
    Fan { width: 3, depth: 3 },
    Fan { width: 2, depth: 5 },
    Fan { width: 2, depth: 4 },
    Fan { width: 2, depth: 3 },
    Fan { width: 2, depth: 2 },
    Fan { width: 2, depth: 1 },
];
const ONE_PATH: Fan = Fan { width: 1, depth: 0 };

/// What becomes of the root.
pub fn grow(puzzle: &Puzzle, model: &Model, searcher: Searcher) -> End {
    let numbers = model.pool.as_ref().map_or(0, |pool| pool.entries.len());
    let is_dear =
        searcher == Searcher::Engine && model.cells.len() + model.exprs.len() + numbers > LARGE_PUZZLE;
    let most_children = if is_dear { FEW_CHILDREN } else { MOST_CHILDREN };
    let grow_with = |fan: Fan, most_lines: usize| {
        let search = searcher.start(model.clone());
        Grower { puzzle, search, fan, most_children, most_lines, lines: 0, has_cut: false }.end(0)
    };
    if !is_dear && let Some(root) = FANS.into_iter().find_map(|fan| grow_with(fan, MOST_LINES)) {
        return root;
    }
    grow_with(ONE_PATH, usize::MAX).unwrap_or(End::Unseen)
}

struct Grower<'a> {
    puzzle: &'a Puzzle,
    search: Box<dyn Search>,
    fan: Fan,
    most_children: usize,
    most_lines: usize,
    lines: usize,
    has_cut: bool,
}

impl Grower<'_> {
    /// What becomes of the present node; `None` if the tree has grown too large.
    fn end(&mut self, depth: usize) -> Option<End> {
        let last_depth = if self.has_cut { USUAL_DEPTH } else { GREATEST_DEPTH };
        match self.search.fate() {
            Fate::Solved => Some(End::Solved),
            Fate::Cut => {
                self.has_cut = true;
                Some(End::Cut(self.search.cut().reason(self.puzzle).message.text(Language::English)))
            }
            Fate::Open if depth >= last_depth => Some(End::Unseen),
            Fate::Open => self.branches(depth),
        }
    }

    fn branches(&mut self, depth: usize) -> Option<End> {
        let mut branches = Vec::new();
        let mut children = 0;
        let mut to_follow = if depth < self.fan.depth { self.fan.width } else { 1 };
        while self.search.enter() {
            let Placed { cell, value } = self.search.latest()?;
            children += 1;
            if children > self.most_children {
                self.search.leave();
                branches.push(Branch { cell, values: Vec::new(), end: End::Unseen });
                break;
            }

            let end = if self.search.fate() == Fate::Cut {
                self.end(depth + 1)?
            } else if to_follow > 0 {
                to_follow -= 1;
                self.end(depth + 1)?
            } else {
                End::Unseen
            };
            self.search.leave();
            self.add(&mut branches, cell, value, end);
            if self.lines > self.most_lines {
                return None;
            }
        }
        if branches.is_empty() {
            self.lines += 1;
            return Some(End::Cut(say::no_number_is_left().text(Language::English)));
        }
        Some(End::Branches(branches))
    }

    /// Values that are cut for one reason share a branch, as do those that are not followed.
    fn add(&mut self, branches: &mut Vec<Branch>, cell: usize, value: Int, end: End) {
        let is_alike = |other: &&mut Branch| match (&other.end, &end) {
            (End::Cut(a), End::Cut(b)) => a == b,
            (End::Unseen, End::Unseen) => true,
            _ => false,
        };
        if let Some(alike) = branches.iter_mut().find(is_alike) {
            alike.values.push(value);
            return;
        }
        if !matches!(end, End::Branches(_)) {
            self.lines += 1;
        }
        branches.push(Branch { cell, values: vec![value], end });
    }
}
