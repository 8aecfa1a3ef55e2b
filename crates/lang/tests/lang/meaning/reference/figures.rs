//! Figures as points in the plane, with their lists and motions read off the geometry.

use crate::meaning::tree::CellId;
use std::f64::consts::TAU;

pub type Line = Vec<CellId>;

#[derive(Clone)]
pub struct Figure {
    /// The word that makes it.
    pub shape: &'static str,
    /// What follows that word.
    pub size: String,
    /// Row by row as it is drawn, with `None` for a hole.
    pub places: Vec<Vec<Option<CellId>>>,
    pub lists: Vec<FigureList>,
    /// Where each cell stands, with the centre of the figure at the origin.
    points: Vec<Point>,
    /// How many of its rotations make a whole turn.
    turns: usize,
}

/// A list of lines. `board` and `corners` are lists of cells, and are kept as their one line.
#[derive(Clone)]
pub struct FigureList {
    pub name: String,
    pub lines: Vec<Line>,
}

/// The lists of each shape, as the manual's table has them.
pub const LISTS: &[(&str, &[&str])] = &[
    ("grid", &["rows", "columns", "diagonals", "broken_diagonals", "slants", "boxes", "corners"]),
    ("grid", &["adjacent", "touching", "knight", "across", "down", "windows"]),
    ("row", &["adjacent"]),
    ("ring", &["adjacent"]),
    ("pyramid", &["rows", "stacks"]),
    ("triangle", &["lines", "corners"]),
    ("hexagon", &["rows", "lines", "adjacent"]),
    ("star", &["lines"]),
    ("figure", &["lines", "circles", "areas", "adjacent"]),
];

impl FigureList {
    pub fn is_of_cells(&self) -> bool {
        self.name == "board" || self.name == "corners"
    }

    pub fn is_of_pairs(&self) -> bool {
        ["adjacent", "touching", "knight"].contains(&self.name.as_str())
    }
}

/// `y` grows downwards.
#[derive(Clone, Copy)]
struct Point {
    x: f64,
    y: f64,
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-6
}

impl Point {
    /// So far from the origin, and so many turns clockwise from the top.
    fn polar(radius: f64, turns: f64) -> Self {
        Self { x: radius * (turns * TAU).sin(), y: -radius * (turns * TAU).cos() }
    }

    fn turned(self, turns: f64) -> Self {
        let (sin, cos) = (turns * TAU).sin_cos();
        Self { x: self.x * cos - self.y * sin, y: self.x * sin + self.y * cos }
    }

    fn distance(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    fn is_between(self, a: Self, b: Self) -> bool {
        is_near(a.distance(self) + self.distance(b), a.distance(b))
    }
}

/// The height of a row in a lattice of triangles with sides of 1.
const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;

impl Figure {
    pub fn cell_count(&self) -> usize {
        self.points.len()
    }

    pub fn list(&self, name: &str) -> Option<&FigureList> {
        self.lists.iter().find(|list| list.name == name)
    }

    pub fn has_holes(&self) -> bool {
        self.places.iter().flatten().any(Option::is_none)
    }

    /// The row and the column of a cell, from 0.
    pub fn place_of(&self, cell: CellId) -> (usize, usize) {
        for (row, places) in self.places.iter().enumerate() {
            if let Some(column) = places.iter().position(|place| *place == Some(cell)) {
                return (row, column);
            }
        }
        panic!("cell {cell} is not in the figure")
    }

    /// A figure of these points, which are numbered from top to bottom and left to right.
    fn of_points(shape: &'static str, size: usize, mut points: Vec<Point>, turns: usize) -> Self {
        points.sort_by(|a, b| if is_near(a.y, b.y) { a.x.total_cmp(&b.x) } else { a.y.total_cmp(&b.y) });
        let board: Line = (0..points.len()).collect();
        let rows = board.chunk_by(|&a, &b| is_near(points[a].y, points[b].y));
        let places = rows.map(|row| row.iter().copied().map(Some).collect()).collect();
        let lists = vec![FigureList { name: "board".into(), lines: vec![board] }];
        Self { shape, size: size.to_string(), places, lists, points, turns }
    }

    fn add_as_they_come(&mut self, name: &str, mut lines: Vec<Line>) {
        lines.retain(|line| !line.is_empty());
        self.lists.push(FigureList { name: name.into(), lines });
    }

    fn add_sorted(&mut self, name: &str, mut lines: Vec<Line>) {
        lines.sort();
        self.add_as_they_come(name, lines);
    }

    fn cells_where(&self, is_wanted: impl Fn(Point) -> bool) -> Line {
        (0..self.cell_count()).filter(|&cell| is_wanted(self.points[cell])).collect()
    }

    fn pairs_apart(&self, distances: &[f64]) -> Vec<Line> {
        let mut pairs = Vec::new();
        for (first, a) in self.points.iter().enumerate() {
            for (second, b) in self.points.iter().enumerate().skip(first + 1) {
                if distances.iter().any(|&distance| is_near(a.distance(*b), distance)) {
                    pairs.push(vec![first, second]);
                }
            }
        }
        pairs
    }

    fn rows(&self) -> Vec<Line> {
        self.places.iter().map(|row| row.iter().flatten().copied().collect()).collect()
    }

    /// `is_cell` is false at the holes.
    pub fn grid(is_cell: &[Vec<bool>]) -> Self {
        let height = is_cell.len();
        let width = is_cell[0].len();
        let mut points = Vec::new();
        let mut places = vec![vec![None; width]; height];
        for row in 0..height {
            for column in (0..width).filter(|&column| is_cell[row][column]) {
                places[row][column] = Some(points.len());
                points.push(Point { x: column as f64, y: row as f64 });
            }
        }

        // It turns about the centre of its cells, so a border of holes alone changes no motion.
        let centre_x = points.iter().map(|point| point.x).sum::<f64>() / points.len() as f64;
        let centre_y = points.iter().map(|point| point.y).sum::<f64>() / points.len() as f64;
        let points =
            points.iter().map(|point| Point { x: point.x - centre_x, y: point.y - centre_y }).collect();
        let size = format!("{height} by {width}");
        let mut grid = Self { size, places, ..Self::of_points("grid", 0, points, 4) };
        grid.add_lists_of_a_grid(height, width);
        grid
    }

    /// For each key up to `keys`, the cells whose row and column give it.
    fn lines_by(&self, keys: usize, key: impl Fn(usize, usize) -> usize) -> Vec<Line> {
        let mut lines = vec![Vec::new(); keys];
        for cell in 0..self.cell_count() {
            let (row, column) = self.place_of(cell);
            lines[key(row, column)].push(cell);
        }
        lines
    }

    fn add_lists_of_a_grid(&mut self, height: usize, width: usize) {
        self.add_as_they_come("rows", self.rows());
        self.add_as_they_come("columns", self.lines_by(width, |_, column| column));

        let falling = self.lines_by(height + width, |row, column| row + width - column);
        let rising = self.lines_by(height + width, |row, column| row + column);
        if height == width {
            let n = width;
            self.add_as_they_come("diagonals", vec![falling[n].clone(), rising[n - 1].clone()]);
            let falling = self.lines_by(n, |row, column| (row + n - column) % n);
            let rising = self.lines_by(n, |row, column| (row + column) % n);
            self.add_sorted("broken_diagonals", [falling, rising].concat());
        }
        self.add_sorted("slants", [falling, rising].concat());

        for h in (1..=height).filter(|&h| height.is_multiple_of(h)) {
            for w in (1..=width).filter(|&w| width.is_multiple_of(w)) {
                let boxes = self.lines_by(height * width, |row, column| row / h * width + column / w);
                self.add_as_they_come(&format!("boxes({h}, {w})"), boxes);
            }
        }

        let place = |row: usize, column: usize| self.places[row][column];
        let rows: Vec<Vec<_>> = self.places.clone();
        let columns: Vec<Vec<_>> =
            (0..width).map(|column| (0..height).map(|row| place(row, column)).collect()).collect();
        for (name, lines) in [("across", &rows), ("down", &columns)] {
            let stretches = lines.iter().flat_map(|line| line.split(Option::is_none));
            let long = stretches.filter(|stretch| stretch.len() > 1);
            self.add_sorted(name, long.map(|stretch| stretch.iter().flatten().copied().collect()).collect());
        }
        for (h, w) in [(1, 1), (1, 3), (2, 1), (2, 2), (3, 2)] {
            let mut windows = Vec::new();
            for band in rows.windows(h) {
                for left in (0..width).filter(|left| left + w <= width) {
                    let cells = band.iter().flat_map(|row| &row[left..left + w]).copied();
                    windows.extend(cells.collect::<Option<Line>>());
                }
            }
            self.add_as_they_come(&format!("windows({h}, {w})"), windows);
        }

        let is_corner = |cell: &CellId| {
            let (row, column) = self.place_of(*cell);
            [0, height - 1].contains(&row) && [0, width - 1].contains(&column)
        };
        let corners = (0..self.cell_count()).filter(is_corner).collect();
        self.add_as_they_come("corners", vec![corners]);

        self.add_sorted("adjacent", self.pairs_apart(&[1.0]));
        self.add_sorted("touching", self.pairs_apart(&[1.0, 2_f64.sqrt()]));
        self.add_sorted("knight", self.pairs_apart(&[5_f64.sqrt()]));
    }

    pub fn row(n: usize) -> Self {
        let points = (0..n).map(|at| Point { x: at as f64 - (n - 1) as f64 / 2.0, y: 0.0 }).collect();
        let mut row = Self::of_points("row", n, points, 2);
        row.add_sorted("adjacent", row.pairs_apart(&[1.0]));
        row
    }

    pub fn ring(n: usize) -> Self {
        // It is numbered and drawn as a row is.
        let mut ring = Self { shape: "ring", turns: n, ..Self::row(n) };
        ring.points = (0..n).map(|at| Point::polar(1.0, at as f64 / n as f64)).collect();
        if n > 2 {
            ring.lists.last_mut().expect("its pairs").lines.push(vec![n - 1, 0]);
        }
        ring
    }

    fn triangular_lattice(n: usize) -> Vec<Point> {
        let mut points = Vec::new();
        for row in 0..n {
            let y = (row as f64 - (n - 1) as f64 * 2.0 / 3.0) * ROW_HEIGHT;
            points.extend((0..=row).map(|at| Point { x: at as f64 - row as f64 / 2.0, y }));
        }
        points
    }

    pub fn pyramid(n: usize) -> Self {
        let mut pyramid = Self::of_points("pyramid", n, Self::triangular_lattice(n), 3);
        let rows = pyramid.rows();
        let mut stacks = Vec::new();
        for (upper, lower) in rows.iter().zip(&rows[1..]) {
            stacks.extend((0..upper.len()).map(|at| vec![upper[at], lower[at], lower[at + 1]]));
        }
        pyramid.add_as_they_come("rows", rows);
        pyramid.add_sorted("stacks", stacks);
        pyramid
    }

    pub fn triangle(n: usize) -> Self {
        let mut points = Self::triangular_lattice(n);
        let corners = [0.0, 1.0, 2.0].map(|thirds| points[0].turned(thirds / 3.0));
        let is_on_side = |point: Point, side: usize| point.is_between(corners[side], corners[(side + 1) % 3]);
        points.retain(|&point| (0..3).any(|side| is_on_side(point, side)));

        let mut triangle = Self::of_points("triangle", n, points, 3);
        let sides = (0..3).map(|side| triangle.cells_where(|point| is_on_side(point, side))).collect();
        triangle.add_sorted("lines", sides);
        let is_corner = |point: Point| corners.iter().any(|corner| is_near(corner.distance(point), 0.0));
        triangle.add_sorted("corners", vec![triangle.cells_where(is_corner)]);
        triangle
    }

    pub fn hexagon(n: usize) -> Self {
        let reach = n as i32 - 1;
        let mut points = Vec::new();
        for row in -reach..=reach {
            let gaps = 2 * reach - row.abs();
            let y = f64::from(row) * ROW_HEIGHT;
            points.extend((0..=gaps).map(|at| Point { x: f64::from(at) - f64::from(gaps) / 2.0, y }));
        }

        let mut hexagon = Self::of_points("hexagon", n, points, 6);
        let mut lines = Vec::new();
        for thirds in [0.0, 1.0, 2.0] {
            for row in -reach..=reach {
                let y = f64::from(row) * ROW_HEIGHT;
                lines.push(hexagon.cells_where(|point| is_near(point.turned(thirds / 3.0).y, y)));
            }
        }
        hexagon.add_as_they_come("rows", hexagon.rows());
        hexagon.add_sorted("lines", lines);
        hexagon.add_sorted("adjacent", hexagon.pairs_apart(&[1.0]));
        hexagon
    }

    /// Each line joins a point of the star to the next but one, and meets two other lines on its way.
    pub fn star(n: usize) -> Self {
        let step = 1.0 / n as f64;
        let tip = |at: usize| Point::polar(1.0, at as f64 * step);
        let inner_radius = (step * TAU).cos() / (step * TAU / 2.0).cos();
        let crossing = |at: usize| Point::polar(inner_radius, (at as f64 + 0.5) * step);

        let mut star = Self::of_points("star", n, (0..n).flat_map(|at| [tip(at), crossing(at)]).collect(), n);
        let line = |at: usize| star.cells_where(|point| point.is_between(tip(at), tip(at + 2)));
        star.add_sorted("lines", (0..n).map(line).collect());
        star
    }

    /// A figure of one's own, with rows of these lengths. Its lists are in the order in which they are stated.
    pub fn own(row_lengths: &[usize], lines: Vec<Line>, circles: Vec<Line>, areas: Vec<Line>) -> Self {
        let mut points = Vec::new();
        for (row, &length) in row_lengths.iter().enumerate() {
            points.extend((0..length).map(|at| Point { x: at as f64, y: row as f64 }));
        }
        let closed = circles.iter().map(|circle| [&circle[..], &circle[..1]].concat());
        let mut adjacent = Vec::new();
        for curve in lines.iter().cloned().chain(closed) {
            adjacent.extend(curve.windows(2).map(|pair| vec![pair[0].min(pair[1]), pair[0].max(pair[1])]));
        }
        adjacent.sort();
        adjacent.dedup();

        let mut figure = Self { size: String::new(), ..Self::of_points("figure", 0, points, 1) };
        figure.add_as_they_come("lines", lines);
        figure.add_as_they_come("circles", circles);
        figure.add_as_they_come("areas", areas);
        figure.add_sorted("adjacent", adjacent);
        figure.lists.retain(|list| !list.lines.is_empty());
        figure
    }

    /// Where each cell goes, under each combination of the named motions that maps the figure onto itself.
    pub fn motions(&self, rotates: bool, reflects: bool) -> Vec<Vec<CellId>> {
        let steps = if rotates { self.turns } else { 1 };
        let mirrors: &[f64] = if reflects { &[1.0, -1.0] } else { &[1.0] };
        let mut motions = Vec::new();
        for step in 0..steps {
            for mirror in mirrors {
                let image = |point: &Point| {
                    let moved = Point { x: point.x * mirror, y: point.y }.turned(step as f64 / steps as f64);
                    self.points.iter().position(|other| is_near(other.distance(moved), 0.0))
                };
                if let Some(images) = self.points.iter().map(image).collect() {
                    motions.push(images);
                }
            }
        }
        motions
    }
}
