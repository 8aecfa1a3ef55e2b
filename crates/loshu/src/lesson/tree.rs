//! The top of a search tree as a picture. It grows from left to right, with a line for each leaf.

use super::Way;
use super::steps::{Fate, Search, search};
use crate::{Language, Puzzle};
use loshu_draw::svg::canvas::{Align, At, CUT, Canvas, FAINT, FOUND, INK, PAPER, PLAIN, Paint, text_width};
use loshu_draw::value_set;
use loshu_messages::say;
use loshu_model::Int;

const MOST_LINES: usize = 36;
/// The tree ends at this depth, or goes on to its first cut if that comes before the second.
const DEPTHS: (usize, usize) = (13, 40);
const MOST_CHILDREN: usize = 100;
/// The engine's every step is dear in a puzzle with more cells, numbers and operations than this, so
/// it follows one path and looks at few children.
const LARGE_PUZZLE: usize = 3000;
const FEW_CHILDREN: usize = 2;
/// How many open children of a node are followed, and down to what depth; below it, one is. The first
/// of these that fits is used.
const FANS: [(usize, usize); 9] =
    [(usize::MAX, usize::MAX), (4, usize::MAX), (3, 3), (2, 5), (2, 4), (2, 3), (2, 2), (2, 1), (1, 0)];

const FONT: f64 = 14.0;
const NAME_FONT: f64 = 11.0;
const NODE: f64 = 24.0;
const LINE: f64 = 30.0;
const LINK: f64 = 24.0;

/// One or more values of a cell that have the same end.
struct Branch {
    cell: usize,
    values: Vec<Int>,
    end: End,
}

enum End {
    Branches(Vec<Branch>),
    Cut(String),
    Solved,
    /// The search goes on.
    Unseen,
}

impl Puzzle {
    /// The top of the tree that `way` searches, as an SVG document. Each cut branch is labelled with the
    /// rule that cut it. A small tree is drawn whole.
    pub fn search_tree_svg(&self, way: Way) -> String {
        let model = &self.compiled().model;
        let size =
            model.cells.len() + model.exprs.len() + model.pool.as_ref().map_or(0, |pool| pool.entries.len());
        let (first_fan, most_children) = if way == Way::Engine && size > LARGE_PUZZLE {
            (FANS.len() - 1, FEW_CHILDREN)
        } else {
            (0, MOST_CHILDREN)
        };
        let grow = |(number, &fan): (usize, &(usize, usize))| {
            let most_lines = if number + 1 < FANS.len() { MOST_LINES } else { usize::MAX };
            Grower { search: search(self, way), fan, most_children, most_lines, lines: 0, has_cut: false }
                .end(0)
        };
        let root = FANS.iter().enumerate().skip(first_fan).find_map(grow).unwrap_or(End::Unseen);
        let mut artist = Artist {
            puzzle: self,
            canvas: Canvas::default(),
            columns: Vec::new(),
            named: Vec::new(),
            y: 0.0,
        };
        artist.measure(&root, 0);
        artist.y = NODE / 2.0 + 1.5 * NAME_FONT;
        let start = artist.node(0.0, "start", PLAIN);
        artist.end(&root, 0, start);
        let heading = |text: &str, size, paint| {
            let mut canvas = Canvas::default();
            canvas.text_from((0.0, 0.65 * size), text, size, paint);
            canvas
        };
        let title = heading(self.title().unwrap_or("Search tree"), 20.0, PLAIN);
        let way = heading(way.description(Language::English), FONT, FAINT);
        Canvas::column([Canvas::column([title, way], 2.0, Align::Left), artist.canvas], 14.0, Align::Left)
            .to_document()
    }
}

struct Grower {
    search: Box<dyn Search>,
    fan: (usize, usize),
    most_children: usize,
    most_lines: usize,
    lines: usize,
    has_cut: bool,
}

impl Grower {
    /// What becomes of the present node; `None` if the tree has grown too large.
    fn end(&mut self, depth: usize) -> Option<End> {
        match self.search.fate() {
            Fate::Solved => Some(End::Solved),
            Fate::Cut => {
                self.has_cut = true;
                Some(End::Cut(self.search.cut().rule.text(Language::English)))
            }
            Fate::Open if depth >= if self.has_cut { DEPTHS.0 } else { DEPTHS.1 } => Some(End::Unseen),
            Fate::Open => self.branches(depth),
        }
    }

    fn branches(&mut self, depth: usize) -> Option<End> {
        let (mut branches, mut children): (Vec<Branch>, _) = (Vec::new(), 0);
        let mut to_follow = if depth < self.fan.1 { self.fan.0 } else { 1 };
        while self.search.enter() {
            let (cell, value) = self.search.latest()?;
            children += 1;
            let is_open = self.search.fate() != Fate::Cut;
            let end = if (is_open && to_follow == 0) || children > self.most_children {
                End::Unseen
            } else {
                self.end(depth + 1)?
            };
            to_follow = to_follow.saturating_sub(is_open.into());
            self.search.leave();
            if children > self.most_children {
                branches.push(Branch { cell, values: Vec::new(), end });
                break;
            }
            let is_alike = |other: &&mut Branch| match (&other.end, &end) {
                (End::Cut(a), End::Cut(b)) => a == b,
                (End::Unseen, End::Unseen) => true,
                _ => false,
            };
            match branches.iter_mut().find(is_alike) {
                Some(alike) => alike.values.push(value),
                None => {
                    self.lines += usize::from(!matches!(end, End::Branches(_)));
                    branches.push(Branch { cell, values: vec![value], end });
                }
            }
            (self.lines <= self.most_lines).then_some(())?;
        }
        self.lines += usize::from(branches.is_empty());
        Some(if branches.is_empty() {
            End::Cut(say::no_number_is_left().text(Language::English))
        } else {
            End::Branches(branches)
        })
    }
}

impl Branch {
    fn label(&self) -> String {
        match self.values.is_empty() {
            true => "others".into(),
            false => value_set(&self.values.iter().cloned().collect()).replace(',', ", "),
        }
    }
}

struct Artist<'a> {
    puzzle: &'a Puzzle,
    canvas: Canvas,
    /// For each depth, the width of its nodes, and the cell whose name was written there last.
    columns: Vec<f64>,
    named: Vec<Option<usize>>,
    /// The middle of the line in hand.
    y: f64,
}

impl Artist<'_> {
    /// A cell's name, made short.
    fn name(&self, cell: usize) -> String {
        let name = &self.puzzle.compiled().model.cells[cell].name;
        match name.strip_prefix("board[").and_then(|index| index.strip_suffix(']')) {
            Some(index) => index
                .split_once(", ")
                .map_or(format!("cell {index}"), |(row, column)| format!("r{row}c{column}")),
            None => name.clone(),
        }
    }

    fn measure(&mut self, end: &End, depth: usize) {
        let End::Branches(branches) = end else { return };
        self.columns.resize(self.columns.len().max(depth + 1), NODE);
        self.named.resize(self.columns.len(), None);
        for branch in branches {
            let name = text_width(&self.name(branch.cell), NAME_FONT) - LINK / 2.0;
            let node = if matches!(branch.end, End::Branches(_)) { node_width(&branch.label()) } else { 0.0 };
            self.columns[depth] = self.columns[depth].max(name).max(node);
            self.measure(&branch.end, depth + 1);
        }
    }

    /// Draws a node from `left`, and returns where it ends.
    fn node(&mut self, left: f64, label: &str, paint: Paint) -> f64 {
        let width = node_width(label);
        self.canvas.write(format_args!(
            "<rect class=\"shape\" x=\"{}\" y=\"{}\" width=\"{}\" height=\"{NODE}\" rx=\"6\" fill=\"{PAPER}\" stroke=\"{INK}\"/>",
            At(left),
            At(self.y - NODE / 2.0),
            At(width),
        ));
        self.canvas.text((left + width / 2.0, self.y), label, FONT, paint);
        self.canvas.reach((left + width, self.y + NODE / 2.0));
        left + width
    }

    /// Draws what follows a node that ends at `right`.
    fn end(&mut self, end: &End, depth: usize, right: f64) {
        let (x, y) = (At(right + 8.0), At(self.y - 4.0));
        let (mark, text, paint) = match end {
            End::Branches(branches) => return self.branches(branches, depth, right),
            End::Cut(rule) => (format!("M{x} {y}l8 8m0-8l-8 8"), rule.as_str(), CUT),
            End::Solved => (format!("M{x} {y}m0 4l3 4l6-9"), "solution", FOUND),
            End::Unseen => (format!("M{x} {y}m0 4h.1m4 0h.1m4 0h.1"), "goes on", FAINT),
        };
        self.canvas.path(&mark, 1.75, paint);
        self.canvas.text_from((right + 24.0, self.y), text, FONT, paint);
        self.canvas.write(format_args!("\n"));
    }

    fn branches(&mut self, branches: &[Branch], depth: usize, right: f64) {
        let left =
            node_width("start") + LINK + self.columns[..depth].iter().map(|width| width + LINK).sum::<f64>();
        let top = At(self.y);
        for (at, branch) in branches.iter().enumerate() {
            if at > 0 {
                self.y += LINE + if self.has_new_name(branch, depth) { 1.3 * NAME_FONT } else { 0.0 };
            }
            if self.named[depth].replace(branch.cell) != Some(branch.cell) {
                let (name, above) = (self.name(branch.cell), self.y - NODE / 2.0 - 0.8 * NAME_FONT);
                self.canvas.text_from((left, above), &name, NAME_FONT, FAINT);
            }
            let link = match at {
                0 => format!("M{} {top}H{}", At(right), At(left)),
                _ => format!("M{} {top}V{}q0 6 6 6H{}", At(left - LINK / 2.0), At(self.y - 6.0), At(left)),
            };
            self.canvas.path(&link, 1.0, FAINT);
            let paint = match branch.end {
                End::Cut(_) => CUT,
                End::Solved => FOUND,
                End::Unseen => FAINT,
                End::Branches(_) => PLAIN,
            };
            let end = self.node(left, &branch.label(), paint);
            self.end(&branch.end, depth + 1, end);
        }
    }

    /// Whether the line that starts with `branch` needs room for a cell's name above it.
    fn has_new_name(&self, branch: &Branch, depth: usize) -> bool {
        self.named[depth] != Some(branch.cell)
            || matches!(&branch.end, End::Branches(next) if self.has_new_name(&next[0], depth + 1))
    }
}

fn node_width(label: &str) -> f64 {
    (text_width(label, FONT) + 10.0).max(NODE + 3.0)
}
