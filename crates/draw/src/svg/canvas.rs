//! A piece of SVG with a known size, and the marks that can be put on it.
//!
//! Every colour is written twice: as an attribute, for programs that ignore style sheets, and in
//! `STYLE` as a CSS variable that a page can set.

use super::point::{Point, point};
use crate::numbers::push_display;
use std::fmt;
use unicode_width::UnicodeWidthStr;

/// A CSS class, with the colour that it has by default.
#[derive(Clone, Copy)]
pub struct Paint {
    pub class: &'static str,
    pub colour: &'static str,
}

pub const INK: &str = "#1f2933";
pub const PAPER: &str = "#fff";
pub const GIVEN: &str = "#e6ebf2";
pub const SOLVED: &str = "#1558c0";
pub const PLAIN: Paint = Paint { class: "plain", colour: INK };
pub const FAINT: Paint = Paint { class: "faint", colour: "#5f6b7a" };
pub const CUT: Paint = Paint { class: "cut", colour: "#c0262d" };
pub const FOUND: Paint = Paint { class: "found", colour: "#17753a" };

const STYLE: &str = "<style>@supports (--a:0){\
.loshu text{fill:var(--loshu-ink,#1f2933)}\
.loshu text.on-black{fill:#fff}.loshu text.on-white{fill:#1f2933}\
.loshu .backdrop{fill:var(--loshu-backdrop,var(--loshu-paper,#fff))}\
.loshu .shape{fill:var(--loshu-paper,#fff);stroke:var(--loshu-ink,#1f2933)}\
.loshu .patch{fill:var(--loshu-paper,#fff)}\
.loshu path.plain{stroke:var(--loshu-ink,#1f2933)}\
.loshu .given .shape{fill:var(--loshu-given,#e6ebf2)}\
.loshu .lit .shape{fill:var(--loshu-lit,#ffe9a3)}\
.loshu .solved .value{fill:var(--loshu-solved,#1558c0)}\
.loshu text.faint{fill:var(--loshu-faint,#5f6b7a)}.loshu path.faint{stroke:var(--loshu-faint,#5f6b7a)}\
.loshu text.cut{fill:var(--loshu-cut,#c0262d)}.loshu path.cut{stroke:var(--loshu-cut,#c0262d)}\
.loshu text.found{fill:var(--loshu-found,#17753a)}.loshu path.found{stroke:var(--loshu-found,#17753a)}\
}</style>";
const FONTS: &str = "'Helvetica Neue',Arial,'Liberation Sans','Noto Sans CJK SC',sans-serif";
const MARGIN: f64 = 8.0;
/// The width of a digit, and the height of its middle above the baseline, in font sizes.
pub const DIGIT_WIDTH: f64 = 0.58;
const DIGIT_MIDDLE: f64 = 0.35;

/// A coordinate, written to a tenth.
#[derive(Clone, Copy)]
pub struct At(pub f64);

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Adding zero turns -0 into 0.
        ((self.0 * 10.0).round() / 10.0 + 0.0).fmt(f)
    }
}

/// Text that stays text in XML and HTML, between tags or in a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for symbol in self.0.chars() {
            match symbol {
                '&' => f.write_str("&amp;")?,
                '<' => f.write_str("&lt;")?,
                '>' => f.write_str("&gt;")?,
                '"' => f.write_str("&quot;")?,
                '\'' => f.write_str("&#39;")?,
                '\t' | '\n' | '\r' => f.write_str(" ")?,
                // XML cannot hold these at all.
                '\u{fffe}' | '\u{ffff}' => f.write_str("\u{fffd}")?,
                _ if symbol.is_control() => f.write_str("\u{fffd}")?,
                _ => symbol.fmt(f)?,
            }
        }
        Ok(())
    }
}

/// About how wide `text` is. No font is at hand, so it errs on the wide side.
pub fn text_width(text: &str, size: f64) -> f64 {
    let broad = text.chars().filter(|&it| it.is_ascii_uppercase() || matches!(it, 'm' | 'w')).count();
    let narrow = text.chars().filter(|it| " ,.:;()[]il".contains(*it)).count();
    (text.width() as f64 + 0.35 * broad as f64 - 0.4 * narrow as f64) * DIGIT_WIDTH * size
}

/// How the pieces of a column are lined up.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Its top left corner is at (0, 0).
#[derive(Clone, Default)]
pub struct Canvas {
    body: String,
    pub width: f64,
    pub height: f64,
    /// The size of print of the smallest label of a clue.
    pub smallest_label: Option<f64>,
}

impl Canvas {
    /// One line of text.
    pub fn of_text(text: &str, size: f64, paint: Paint) -> Self {
        let mut canvas = Self { width: text_width(text, size), height: 1.3 * size, ..Self::default() };
        canvas.text((canvas.width / 2.0, canvas.height / 2.0), text, size, paint);
        canvas
    }

    /// The pieces from top to bottom.
    pub fn column(pieces: impl IntoIterator<Item = Self>, gap: f64, align: Align) -> Self {
        let mut pieces: Vec<Self> = pieces.into_iter().filter(|piece| piece.height > 0.0).collect();
        if pieces.len() == 1 {
            return pieces.remove(0);
        }
        let width = pieces.iter().map(|piece| piece.width).fold(0.0, f64::max);
        let mut canvas = Self::default();
        let mut top = 0.0;
        for piece in pieces {
            let left = match align {
                Align::Left => 0.0,
                Align::Centre => (width - piece.width) / 2.0,
                Align::Right => width - piece.width,
            };
            canvas.place(&piece, (left, top));
            top += piece.height + gap;
        }
        canvas
    }

    /// The pieces in lines of at most `width`, like words, with their bottoms level.
    pub fn flow(pieces: &[Self], width: f64, gap: Point) -> Self {
        let mut canvas = Self::default();
        let mut rest = pieces;
        let mut top = 0.0;
        while !rest.is_empty() {
            let (line, later) = rest.split_at(how_many_fit(rest, width, gap.x));
            let height = line.iter().map(|piece| piece.height).fold(0.0, f64::max);
            let mut left = 0.0;
            for piece in line {
                canvas.place(piece, (left, top + height - piece.height));
                left += piece.width + gap.x;
            }
            top += height + gap.y;
            rest = later;
        }
        canvas
    }

    pub fn bytes(&self) -> usize {
        self.body.len()
    }

    pub fn write(&mut self, markup: fmt::Arguments) {
        push_display(&mut self.body, markup);
    }

    /// Grows to hold this point.
    pub fn reach(&mut self, point: impl Into<Point>) {
        let Point { x, y } = point.into();
        self.width = self.width.max(x);
        self.height = self.height.max(y);
    }

    /// Another canvas, with its top left corner at a point.
    pub fn place(&mut self, piece: &Self, corner: impl Into<Point>) {
        let corner = corner.into();
        self.write(format_args!("<g transform=\"translate({corner})\">\n{}</g>\n", piece.body));
        self.reach(corner + point(piece.width, piece.height));
        if let Some(size) = piece.smallest_label {
            self.note_label(size);
        }
    }

    pub fn note_label(&mut self, size: f64) {
        self.smallest_label = Some(self.smallest_label.map_or(size, |smallest| smallest.min(size)));
    }

    /// Text with its middle at a point.
    pub fn text(&mut self, middle: impl Into<Point>, text: &str, size: f64, paint: Paint) {
        self.anchored_text(middle.into(), text, size, paint, "");
    }

    /// Text with the middle of its left end at a point.
    pub fn text_from(&mut self, left: impl Into<Point>, text: &str, size: f64, paint: Paint) {
        let left = left.into();
        self.anchored_text(left, text, size, paint, " text-anchor=\"start\"");
        self.reach(left + point(text_width(text, size), 0.65 * size));
    }

    fn anchored_text(&mut self, at: Point, text: &str, size: f64, paint: Paint, anchor: &str) {
        let Paint { class, colour } = paint;
        let x = At(at.x);
        let y = At(at.y + DIGIT_MIDDLE * size);
        self.write(format_args!(
            "<text class=\"{class}\" x=\"{x}\" y=\"{y}\" font-size=\"{}\" fill=\"{colour}\"{anchor}>{}</text>",
            At(size),
            Escaped(text)
        ));
    }

    /// Lines, given as path data.
    pub fn path(&mut self, data: &str, thickness: f64, Paint { class, colour }: Paint) {
        if !data.is_empty() {
            self.write(format_args!(
                "<path class=\"{class}\" d=\"{data}\" fill=\"none\" stroke=\"{colour}\" \
                 stroke-width=\"{thickness}\" stroke-linecap=\"square\" pointer-events=\"none\"/>\n"
            ));
        }
    }

    /// Lines so pale that numbers can be read through them.
    pub fn wash(&mut self, data: &str) {
        if !data.is_empty() {
            self.write(format_args!("<g opacity=\".3\">"));
            self.path(data, 1.6, FAINT);
            self.write(format_args!("</g>\n"));
        }
    }

    /// The width and height of its document.
    pub fn outer_size(&self) -> Point {
        point((self.width + 2.0 * MARGIN).ceil(), (self.height + 2.0 * MARGIN).ceil())
    }

    /// A whole document, which is valid both as a file and inside HTML.
    pub fn to_document(&self) -> String {
        let Point { x: width, y: height } = self.outer_size();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"loshu\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\" text-anchor=\"middle\">\n{STYLE}\n\
             <rect class=\"backdrop\" width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n\
             <g transform=\"translate({MARGIN} {MARGIN})\">\n{}</g>\n</svg>\n",
            self.body
        )
    }
}

/// How many of the first pieces stand in one line of `width`. The first always does.
fn how_many_fit(pieces: &[Canvas], width: f64, gap: f64) -> usize {
    let mut used = pieces[0].width;
    for (count, piece) in pieces.iter().enumerate().skip(1) {
        used += gap + piece.width;
        if used > width {
            return count;
        }
    }
    pieces.len()
}

/// Appends a straight line to path data.
pub(super) fn segment(data: &mut String, from: impl Into<Point>, to: impl Into<Point>) {
    push_display(data, format_args!("M{}L{}", from.into(), to.into()));
}
