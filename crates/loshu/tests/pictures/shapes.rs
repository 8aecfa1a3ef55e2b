//! The elements of a picture, each where a reader sees it.

use crate::between;

pub type Point = [f64; 2];
/// A row and a column.
pub type Spot = [i32; 2];

/// Of a cell in a grid of short numbers.
pub const SIDE: f64 = 48.0;

pub struct Element {
    pub name: String,
    tag: String,
    /// What follows its opening tag.
    pub text: String,
    /// The sum of the translations that it lies in.
    shift: Point,
    /// The `data-cell` of the group that it lies in.
    pub cell: Option<usize>,
}

pub fn elements(svg: &str) -> Vec<Element> {
    let mut elements = Vec::new();
    let mut groups: Vec<(Point, Option<usize>)> = vec![([0.0; 2], None)];
    for markup in svg.split('<').skip(1) {
        let (tag, text) = markup.split_once('>').unwrap();
        let (shift, cell) = groups[groups.len() - 1];
        let name = tag.split(' ').next().unwrap().to_owned();
        let element = Element { name, tag: tag.into(), text: unescaped(text), shift, cell };
        match element.name.as_str() {
            "g" => {
                let moved = between(tag, "translate(", ")").first().map_or([0.0; 2], |it| element_point(it));
                let own_cell = element.attribute("data-cell").map(|index| index.parse().unwrap());
                groups.push(([shift[0] + moved[0], shift[1] + moved[1]], own_cell.or(cell)));
            }
            "/g" => {
                groups.pop();
            }
            _ => elements.push(element),
        }
    }
    elements
}

pub fn unescaped(text: &str) -> String {
    text.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&#39;", "'")
        .replace("&amp;", "&")
}

fn element_point(text: &str) -> Point {
    let (x, y) = text.trim().split_once(' ').unwrap();
    [x.parse().unwrap(), y.parse().unwrap()]
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        between(&self.tag, &format!(" {name}=\""), "\"").first().copied()
    }

    pub fn is(&self, name: &str, class: &str) -> bool {
        self.name == name && self.attribute("class") == Some(class)
    }

    pub fn number(&self, name: &str) -> f64 {
        self.attribute(name).unwrap().parse().unwrap()
    }

    /// The top left and bottom right corners of a rectangle, or of the figures in some text.
    pub fn bounds(&self) -> [Point; 2] {
        let x = self.number("x") + self.shift[0];
        let y = self.number("y") + self.shift[1];
        if self.name == "rect" {
            return [[x, y], [x + self.number("width"), y + self.number("height")]];
        }
        let size = self.number("font-size");
        let width = 0.56 * size * self.text.chars().count() as f64;
        let left = if self.attribute("text-anchor") == Some("start") { x } else { x - width / 2.0 };
        [[left, y - 0.72 * size], [left + width, y]]
    }

    pub fn middle(&self) -> Point {
        let [from, to] = self.bounds();
        [(from[0] + to[0]) / 2.0, (from[1] + to[1]) / 2.0]
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let [from, to] = self.bounds();
        let [other_from, other_to] = other.bounds();
        (0..2).all(|axis| from[axis] < other_to[axis] && other_from[axis] < to[axis])
    }

    fn subpaths(&self) -> impl Iterator<Item = &str> {
        self.attribute("d").unwrap().split('M').skip(1)
    }

    fn placed(&self, text: &str) -> Point {
        let [x, y] = element_point(text);
        [x + self.shift[0], y + self.shift[1]]
    }

    /// The parts of a path that are straight lines, each as its points.
    pub fn polylines(&self) -> Vec<Vec<Point>> {
        let straight = self.subpaths().filter(|part| !part.contains(['A', 'H', 'Q', 'C']));
        straight.map(|part| part.split('L').map(|point| self.placed(point)).collect()).collect()
    }

    /// The centre of a path's first circle.
    pub fn centre(&self) -> Point {
        let (top, arc) = self.subpaths().next().unwrap().split_once('A').unwrap();
        let [x, y] = self.placed(top);
        [x, y + arc.split(' ').next().unwrap().parse::<f64>().unwrap()]
    }
}
