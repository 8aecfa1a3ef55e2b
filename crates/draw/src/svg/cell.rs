//! One cell: its outline, and the number or numbers in it.

use super::canvas::{At, Canvas, DIGIT_WIDTH, Escaped, FAINT, GIVEN, INK, PAPER, Paint, SOLVED, text_width};
use super::point::{Point, point};
use super::tokens::typeset;
use crate::numbers::{value_set, widest_value};
use loshu_lang::Sign;
use loshu_model::{Cell, Domain, Int};

/// The side of a cell that holds short numbers.
pub(super) const SIDE: f64 = 48.0;
pub(super) const FONT: f64 = 23.0;
/// Cells grow rather than shrink their numbers below this size, up to this many characters.
const SMALLEST_FONT: f64 = 16.0;
const LONGEST_NUMBER: usize = 40;
const PADDING: f64 = 14.0;
/// How far small print keeps from the sides of a rectangle.
const CLEARANCE: f64 = 3.0;
const SMALL_FONT: f64 = 12.0;
/// Up to this many values each have a fixed place, like pencil marks in a sudoku. More choices are written as ranges.
const MOST_MARKS: usize = 9;
const MOST_LINES_OF_MARKS: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Open,
    Given(&'a Int),
    Solved(&'a Int),
    Choices(&'a Domain),
}

#[derive(Clone, Copy)]
pub(super) enum Outline {
    Rectangle {
        width: f64,
        height: f64,
    },
    Circle {
        across: f64,
    },
    /// With a corner at the top, and this far between opposite sides.
    Hexagon {
        across: f64,
    },
}

impl Outline {
    pub fn size(self) -> Point {
        match self {
            Self::Rectangle { width, height } => point(width, height),
            Self::Circle { across } => point(across, across),
            Self::Hexagon { across } => point(across, across * 2.0 / 3f64.sqrt()),
        }
    }

    /// The size of a rectangle that fits inside.
    fn room(self) -> Point {
        match self {
            Self::Rectangle { .. } => self.size() - point(CLEARANCE, CLEARANCE) * 2.0,
            Self::Circle { across } | Self::Hexagon { across } => point(0.72 * across, 0.7 * across),
        }
    }

    fn draw(self, canvas: &mut Canvas, middle: Point, fill: &str) {
        let size = self.size();
        let Point { x: left, y: top } = middle - size * 0.5;
        let Point { x: right, y: bottom } = middle + size * 0.5;
        match self {
            Self::Rectangle { .. } => {
                let [x, y, width, height] = [left, top, size.x, size.y].map(At);
                canvas.write(format_args!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\""));
            }
            Self::Circle { across } => {
                let [x, y, radius] = [middle.x, middle.y, across / 2.0].map(At);
                canvas.write(format_args!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\""));
            }
            Self::Hexagon { .. } => {
                let high = middle.y - size.y / 4.0;
                let low = middle.y + size.y / 4.0;
                let corners = [
                    (middle.x, top),
                    (right, high),
                    (right, low),
                    (middle.x, bottom),
                    (left, low),
                    (left, high),
                ];
                let points = corners.map(|(x, y)| format!("{},{}", At(x), At(y))).join(" ");
                canvas.write(format_args!("<polygon points=\"{points}\""));
            }
        }
        let thickness = if matches!(self, Self::Rectangle { .. }) { 1.2 } else { 1.75 };
        canvas.write(format_args!(
            " class=\"shape\" fill=\"{fill}\" stroke=\"{INK}\" stroke-width=\"{thickness}\"/>"
        ));
        canvas.reach((right, bottom));
    }
}

/// The width that any value of some cells needs, and the size to write it in.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    pub width: f64,
    pub font: f64,
}

/// It does not depend on what the cells hold, so a puzzle and its solution have the same shape.
pub(super) fn measure(cells: &[Cell], least_width: f64) -> Measure {
    let longest = cells.iter().map(|cell| widest_value(&cell.domain)).max().unwrap_or(1).min(LONGEST_NUMBER);
    let ems = longest as f64 * DIGIT_WIDTH;
    let width = least_width.max((ems * SMALLEST_FONT + PADDING).ceil());
    Measure { width, font: FONT.min((width - PADDING) / ems) }
}

/// How far labels and signs reach into a rectangular cell, from each side.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Margins {
    pub top_left: Point,
    pub bottom_right: Point,
}

/// A rectangle.
struct Room {
    middle: Point,
    size: Point,
}

/// A cell, ready to be drawn.
pub(super) struct Tile<'a> {
    pub index: usize,
    pub cell: &'a Cell,
    pub content: Content<'a>,
    pub outline: Outline,
    pub font: f64,
    /// What its values stand for, if it is a blank for a sign.
    pub signs: &'a [Sign],
    pub shows_name: bool,
    pub margins: Margins,
    /// How far its number stands below the middle.
    pub lowered: f64,
}

impl Tile<'_> {
    pub fn draw(&self, canvas: &mut Canvas, middle: Point) {
        let (class, value, weight) = match self.content {
            Content::Open => ("open", None, ""),
            Content::Given(value) => ("given", Some(value), " font-weight=\"bold\""),
            Content::Solved(value) => ("solved", Some(value), ""),
            Content::Choices(_) => ("choices", None, ""),
        };
        let name = Escaped(&self.cell.name);
        canvas.write(format_args!(
            "<g class=\"cell {class}\" data-cell=\"{}\" data-name=\"{name}\"",
            self.index
        ));
        let room = self.room(middle);
        if self.margins != Margins::default() {
            canvas.write(format_args!(" data-room=\"{} {}\"", room.middle - room.size * 0.5, room.size));
        }
        canvas.write(format_args!("{weight}>"));

        let is_given = matches!(self.content, Content::Given(_));
        self.outline.draw(canvas, middle, if is_given { GIVEN } else { PAPER });
        let value = value.map(|value| self.written(value)).unwrap_or_default().replace('-', "−");
        let ems = value.chars().count().max(1) as f64 * DIGIT_WIDTH;
        let fitting = (self.outline.size().x - 2.0 * CLEARANCE) / ems;
        let paint = Paint { class: "value", colour: if is_given { INK } else { SOLVED } };
        canvas.text(middle + point(0.0, self.lowered), &value, self.font.min(fitting), paint);
        match self.content {
            Content::Choices(values) => self.draw_choices(canvas, &room, values),
            _ if self.shows_name => self.draw_name(canvas, middle, &room),
            _ => {}
        }
        canvas.write(format_args!("</g>\n"));
    }

    /// Where small print is hidden by nothing.
    fn room(&self, middle: Point) -> Room {
        let size = self.outline.room();
        let beyond_clearance = |margin: Point| (margin - point(CLEARANCE, CLEARANCE)).max(Point::default());
        let before = beyond_clearance(self.margins.top_left);
        let after = beyond_clearance(self.margins.bottom_right);
        Room { middle: middle + (before - after) * 0.5, size: size - before - after }
    }

    fn written(&self, value: &Int) -> String {
        match Sign::numbered(self.signs, value) {
            Some(sign) => typeset(sign.text()).into(),
            None => value.to_string(),
        }
    }

    fn draw_name(&self, canvas: &mut Canvas, middle: Point, room: &Room) {
        let name = &self.cell.name;
        let size = (room.size.x * 0.8 / text_width(name, 1.0)).min(SMALL_FONT);
        match self.outline {
            Outline::Rectangle { .. } => {
                canvas.text_from(room.middle - room.size * 0.5 + point(1.0, 5.0), name, size, FAINT);
            }
            _ => canvas.text((middle.x, middle.y - self.outline.size().x / 2.0 + 8.5), name, size, FAINT),
        }
    }

    fn draw_choices(&self, canvas: &mut Canvas, room: &Room, values: &Domain) {
        let listed = value_set(values);
        canvas.write(format_args!("<title>{}: {listed}</title>", Escaped(&self.cell.name)));
        let places = if self.cell.domain.size() <= MOST_MARKS.into() { &self.cell.domain } else { values };
        let is_abridged = places.size() > MOST_MARKS.into();
        let mark = |value: Int| if values.contains(&value) { self.written(&value) } else { String::new() };
        let Point { x: width, y: height } = room.size;
        let marks = if is_abridged {
            abridged(&listed, (width / 4.5) as usize)
        } else {
            places.values().map(mark).collect()
        };

        let columns = if is_abridged { 1 } else { (marks.len() as f64).sqrt().ceil() as usize };
        let rows = marks.len().div_ceil(columns);
        let longest = marks.iter().map(|mark| mark.chars().count()).max().unwrap_or(1);
        let ems = longest as f64 * DIGIT_WIDTH + 0.3;
        let size = (width / columns as f64 / ems).min(0.9 * height / rows as f64).min(SMALL_FONT);
        let step = point(width / columns as f64, (height / rows as f64).min(1.3 * size.max(11.0)));
        let from_middle = |place: usize, places: usize| place as f64 - (places as f64 - 1.0) / 2.0;
        for (at, mark) in marks.iter().enumerate().filter(|(_, mark)| !mark.is_empty()) {
            let offset =
                point(step.x * from_middle(at % columns, columns), step.y * from_middle(at / columns, rows));
            canvas.text(room.middle + offset, mark, size, FAINT);
        }
    }
}

/// A list with commas as a few lines of about `length`, the last ending in `…` if some is left out.
fn abridged(listed: &str, length: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in listed.split(',') {
        let is_last = lines.len() == MOST_LINES_OF_MARKS;
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < length => line.extend([" ", item]),
            Some(line) if is_last => {
                line.push('…');
                break;
            }
            _ => lines.push(item.to_owned()),
        }
    }
    lines
}
