//! A figure: squares in a grid, bricks in a pyramid, a honeycomb, or circles on lines.

use super::canvas::{At, Canvas, FAINT, PLAIN, segment};
use super::cell::{Outline, SIDE, Tile, measure};
use super::point::{Point, point};
use super::{Scene, clues, curves};
use crate::clues::is_folded;
use loshu_lang::{Figure, Place, Shape, words_in};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The cells in each line of a row that is folded.
const FOLDED_ROW: usize = 20;
pub(super) const BORDER: f64 = 3.0;
const HATCHES: u32 = 6;

pub(super) fn draw(scene: &Scene, figure: &Figure) -> Canvas {
    let measure = measure(&scene.cells[..figure.places.len()], SIDE);
    let side = measure.width;
    let outline = match figure.shape {
        Shape::Own(_) => return curves::draw(scene, figure, measure),
        Shape::Grid { .. } | Shape::Row(_) => {
            Outline::Rectangle { width: side, height: side.min(1.5 * SIDE) }
        }
        Shape::Pyramid(_) => Outline::Rectangle { width: side.max(1.3 * SIDE), height: SIDE },
        Shape::Hexagon(_) => Outline::Hexagon { across: 1.1 * side },
        _ => Outline::Circle { across: side },
    };
    let size = outline.size();
    let middles: Vec<Point> =
        figure.places.iter().map(|place| corner(figure, outline, place) + size * 0.5).collect();

    let mut canvas = Canvas::default();
    hatch(&mut canvas, &black_holes(scene, figure), size);
    canvas.path(&links(figure, &middles), 1.75, PLAIN);
    let lowered = clues::lowering(scene);
    for (index, margins) in clues::margins(figure, scene).into_iter().enumerate() {
        Tile { margins, lowered, ..scene.figure_tile(index, outline, measure.font) }
            .draw(&mut canvas, middles[index]);
    }
    if matches!(figure.shape, Shape::Grid { .. } | Shape::Row(_)) {
        canvas.wash(&diagonals(scene, figure, &middles, size));
        canvas.path(&borders(figure, &middles, size), BORDER, PLAIN);
    }
    if scene.clues.drawn.is_empty() { canvas } else { clues::draw(canvas, scene, figure, size) }
}

/// The top left corner of the box round a cell.
fn corner(figure: &Figure, outline: Outline, place: &Place) -> Point {
    let Point { x: width, y: height } = outline.size();
    match outline {
        _ if is_folded(figure) => {
            let at = place.column - 1;
            point((at % FOLDED_ROW) as f64 * width, (at / FOLDED_ROW) as f64 * (height + 16.0))
        }
        Outline::Rectangle { .. } => point(place.x * width, (place.row - 1) as f64 * height),
        Outline::Hexagon { .. } => point(place.x, place.y) * width,
        Outline::Circle { .. } => point(place.x, place.y) * 1.4 * width,
    }
}

/// The lines that the cells sit on.
fn links(figure: &Figure, middles: &[Point]) -> String {
    if let Shape::Ring(cells @ 5..) = figure.shape {
        let top = middles[0];
        let radius = middles.iter().map(|middle| middle.y - top.y).sum::<f64>() / cells as f64;
        let bottom = top + point(0.0, 2.0 * radius);
        let radius = At(radius);
        return format!("M{top}A{radius} {radius} 0 0 1 {bottom}A{radius} {radius} 0 0 1 {top}");
    }
    let mut data = String::new();
    for (a, b) in &figure.strokes {
        segment(&mut data, middles[a.index()], middles[b.index()]);
    }
    data
}

/// The holes to shade. Holes that only give a grid its outline are left blank. But once some are black squares, as in a
/// crossword, those at the edge are too.
fn black_holes(scene: &Scene, figure: &Figure) -> Vec<(usize, usize)> {
    // From the first cell of each row and column to its last.
    let mut rows: HashMap<usize, Range<usize>> = HashMap::new();
    let mut columns: HashMap<usize, Range<usize>> = HashMap::new();
    for &Place { row, column, .. } in &figure.places {
        rows.entry(row).or_insert(column..column).end = column;
        columns.entry(column).or_insert(row..row).end = row;
    }
    let last_row = rows.keys().copied().max().unwrap_or(0);
    let last_column = columns.keys().copied().max().unwrap_or(0);
    let has_empty_line = rows.len() < last_row || columns.len() < last_column;

    let is_enclosed = |(row, column): &(usize, usize)| {
        rows.get(row).is_some_and(|span| span.contains(column))
            && columns.get(column).is_some_and(|span| span.contains(row))
    };
    let labelled = clues::labelled_holes(figure, &scene.clues);
    let mut words = scene.puzzle.passages.iter().flat_map(|passage| words_in(&passage.text));
    let are_all_black = figure.holes.iter().any(is_enclosed)
        || !labelled.is_empty()
        || words.any(|word| matches!(word, "across" | "down") && !scene.puzzle.declares(word));

    let mut holes = figure.holes.clone();
    holes.retain(|&(row, column)| {
        // A row or column of holes alone counts in the numbering of later ones.
        let is_counted = has_empty_line && row <= last_row && column <= last_column;
        (are_all_black || is_counted) && !labelled.contains(&(row as i32, column as i32))
    });
    holes
}

fn hatch(canvas: &mut Canvas, holes: &[(usize, usize)], size: Point) {
    let mut data = String::new();
    for &(row, column) in holes {
        let within =
            |x: f64, y: f64| point(((column - 1) as f64 + x) * size.x, ((row - 1) as f64 + y) * size.y);
        for step in 1..2 * HATCHES {
            let sum = f64::from(step) / f64::from(HATCHES);
            let low = (sum - 1.0).max(0.0);
            let high = sum.min(1.0);
            segment(&mut data, within(low, high), within(high, low));
        }
        for side in [0.0, 1.0] {
            segment(&mut data, within(side, 0.0), within(side, 1.0));
            segment(&mut data, within(0.0, side), within(1.0, side));
        }
        canvas.reach(within(1.0, 1.0));
    }
    canvas.path(&data, 1.2, FAINT);
}

/// From corner to corner, those main diagonals of a square whose numbers a rule makes different.
fn diagonals(scene: &Scene, figure: &Figure, middles: &[Point], size: Point) -> String {
    let mut data = String::new();
    let Ok(diagonals) = figure.lines("diagonals") else { return data };
    let distinct_sets = scene.puzzle.model.distinct_sets();
    for diagonal in diagonals.iter().filter(|cells| cells.len() > 2 && distinct_sets.contains(*cells)) {
        if scene.puzzle.clues.iter().any(|clue| clue.cells == *diagonal) {
            continue;
        }
        let [top, bottom] = [diagonal[0], diagonal[diagonal.len() - 1]].map(|cell| middles[cell.index()]);
        let to_corner = point(size.x * (bottom.x - top.x).signum(), size.y) * 0.5;
        segment(&mut data, top - to_corner, bottom + to_corner);
    }
    data
}

/// The sides of cells that face the outside, a hole or another box.
fn borders(figure: &Figure, middles: &[Point], size: Point) -> String {
    let filled: HashSet<(usize, usize)> =
        figure.places.iter().map(|place| (place.row, place.column)).collect();
    let (box_height, box_width) = figure.boxes.unwrap_or((usize::MAX, usize::MAX));
    let mut data = String::new();
    for (&Place { row, column, .. }, &middle) in figure.places.iter().zip(middles) {
        let top_left = middle - size * 0.5;
        let bottom_right = middle + size * 0.5;
        let top_right = point(bottom_right.x, top_left.y);
        let bottom_left = point(top_left.x, bottom_right.y);
        if !filled.contains(&(row - 1, column)) {
            segment(&mut data, top_left, top_right);
        }
        if !filled.contains(&(row, column - 1)) {
            segment(&mut data, top_left, bottom_left);
        }
        if !filled.contains(&(row + 1, column)) || row % box_height == 0 {
            segment(&mut data, bottom_left, bottom_right);
        }
        if !filled.contains(&(row, column + 1)) || column % box_width == 0 {
            segment(&mut data, top_right, bottom_right);
        }
    }
    data
}
