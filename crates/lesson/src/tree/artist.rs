//! Drawing a tree.

use super::{Branch, End};
use loshu_draw::svg::canvas::{Align, At, CUT, Canvas, FAINT, FOUND, INK, PAPER, PLAIN, Paint, text_width};
use loshu_draw::value_set;
use loshu_lang::Puzzle;

const TITLE_FONT: f64 = 20.0;
const FONT: f64 = 14.0;
const NAME_FONT: f64 = 11.0;
/// The height of a node and of a line, and the length of a link.
const NODE: f64 = 24.0;
const LINE: f64 = 30.0;
const LINK: f64 = 24.0;
const ROOT_LABEL: &str = "start";

pub fn document(puzzle: &Puzzle, root: &End, caption: &str) -> String {
    let y = NODE / 2.0 + 1.5 * NAME_FONT;
    let mut artist = Artist { puzzle, canvas: Canvas::default(), columns: Vec::new(), y };
    artist.measure(root, 0);
    let right = artist.node(0.0, ROOT_LABEL, PLAIN);
    artist.end(root, 0, right);

    let title = heading(puzzle.title.as_deref().unwrap_or("Search tree"), TITLE_FONT, PLAIN);
    let headings = Canvas::column([title, heading(caption, FONT, FAINT)], 2.0, Align::Left);
    Canvas::column([headings, artist.canvas], 14.0, Align::Left).to_document()
}

fn heading(text: &str, size: f64, paint: Paint) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.text_from((0.0, 0.65 * size), text, size, paint);
    canvas
}

impl Branch {
    fn label(&self) -> String {
        if self.values.is_empty() {
            return "others".into();
        }
        value_set(&self.values.iter().cloned().collect()).replace(',', ", ")
    }

    fn paint(&self) -> Paint {
        match self.end {
            End::Cut(_) => CUT,
            End::Solved => FOUND,
            End::Unseen => FAINT,
            End::Branches(_) => PLAIN,
        }
    }
}

/// The nodes of one depth.
struct Column {
    width: f64,
    /// The cell whose name was written there last.
    named: Option<usize>,
}

struct Artist<'a> {
    puzzle: &'a Puzzle,
    canvas: Canvas,
    columns: Vec<Column>,
    /// The middle of the line in hand.
    y: f64,
}

impl Artist<'_> {
    /// A cell's name, made short.
    fn name(&self, cell: usize) -> String {
        let name = &self.puzzle.model.cells[cell].name;
        let Some(index) = name.strip_prefix("board[").and_then(|rest| rest.strip_suffix(']')) else {
            return name.clone();
        };
        match index.split_once(", ") {
            Some((row, column)) => format!("r{row}c{column}"),
            None => format!("cell {index}"),
        }
    }

    /// Widens the columns from `depth` on, to hold what follows a node.
    fn measure(&mut self, end: &End, depth: usize) {
        let End::Branches(branches) = end else { return };
        if depth == self.columns.len() {
            self.columns.push(Column { width: NODE, named: None });
        }
        for branch in branches {
            let name = text_width(&self.name(branch.cell), NAME_FONT) - LINK / 2.0;
            // Nothing stands to the right of a leaf, so it may be as wide as it likes.
            let node = if matches!(branch.end, End::Branches(_)) { node_width(&branch.label()) } else { 0.0 };
            let width = &mut self.columns[depth].width;
            *width = width.max(name).max(node);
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
        const CROSS: &str = "l8 8m0-8l-8 8";
        const TICK: &str = "m0 4l3 4l6-9";
        const DOTS: &str = "m0 4h.1m4 0h.1m4 0h.1";
        match end {
            End::Branches(branches) => self.branches(branches, depth, right),
            End::Cut(reason) => self.leaf(right, CROSS, reason, CUT),
            End::Solved => self.leaf(right, TICK, "solution", FOUND),
            End::Unseen => self.leaf(right, DOTS, "goes on", FAINT),
        }
    }

    fn leaf(&mut self, right: f64, mark: &str, text: &str, paint: Paint) {
        self.canvas.path(&format!("M{} {}{mark}", At(right + 8.0), At(self.y - 4.0)), 1.75, paint);
        self.canvas.text_from((right + 24.0, self.y), text, FONT, paint);
        self.canvas.write(format_args!("\n"));
    }

    fn branches(&mut self, branches: &[Branch], depth: usize, right: f64) {
        let earlier_columns: f64 = self.columns[..depth].iter().map(|column| column.width + LINK).sum();
        let left = node_width(ROOT_LABEL) + LINK + earlier_columns;
        let top = At(self.y);
        for (at, branch) in branches.iter().enumerate() {
            if at > 0 {
                let room_for_name = if self.has_new_name(branch, depth) { 1.3 * NAME_FONT } else { 0.0 };
                self.y += LINE + room_for_name;
            }
            if self.columns[depth].named != Some(branch.cell) {
                self.columns[depth].named = Some(branch.cell);
                let above = self.y - NODE / 2.0 - 0.8 * NAME_FONT;
                self.canvas.text_from((left, above), &self.name(branch.cell), NAME_FONT, FAINT);
            }

            // The first link runs straight on, and the others come down from it and turn.
            let link = match at {
                0 => format!("M{} {top}H{}", At(right), At(left)),
                _ => format!("M{} {top}V{}q0 6 6 6H{}", At(left - LINK / 2.0), At(self.y - 6.0), At(left)),
            };
            self.canvas.path(&link, 1.0, FAINT);
            let node_right = self.node(left, &branch.label(), branch.paint());
            self.end(&branch.end, depth + 1, node_right);
        }
    }

    /// Whether the line that starts with `branch` needs room for a cell's name above it.
    fn has_new_name(&self, branch: &Branch, depth: usize) -> bool {
        self.columns[depth].named != Some(branch.cell)
            || matches!(&branch.end, End::Branches(next) if self.has_new_name(&next[0], depth + 1))
    }
}

fn node_width(label: &str) -> f64 {
    (text_width(label, FONT) + 10.0).max(NODE + 3.0)
}
