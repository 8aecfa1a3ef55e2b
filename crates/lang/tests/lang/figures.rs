//! Each figure's lists, places and motions.

use crate::cases;
use loshu_lang::{Region, compile};
use loshu_model::{CellId, Int};

/// The input's last line names a list of lines; it is shown with each cell's place in cell order.
#[test]
fn lists_hold_the_right_cells_in_order() {
    cases::check("lists.txt", |text| {
        let (figure, list) = text.rsplit_once('\n').unwrap();
        let puzzle = compile(figure, &[]).unwrap();
        let places: Vec<Int> = (1..=puzzle.model.cells.len()).map(Int::from).collect();
        let values =
            puzzle.expression(&format!("[line + [0] for line in {list}]")).unwrap().evaluate(&places);
        let values: Vec<_> = values.into_iter().map(|value| value.unwrap().to_string()).collect();
        values[..values.len() - 1]
            .split(|value| value == "0")
            .map(|line| line.join(" "))
            .collect::<Vec<_>>()
            .join(", ")
    });
}

#[test]
fn motions_keep_distances_and_the_nearest_cells_are_one_apart() {
    #[rustfmt::skip]
    let figures = [
        ("grid 3", 8), ("grid 2 by 3", 4), ("row 4", 2), ("ring 2", 2), ("ring 7", 14), ("pyramid 4", 6), ("triangle 2", 6),
        ("triangle 5", 6), ("hexagon 3", 12), ("star 5", 10), ("star 6", 12), ("star 11", 22),
    ];
    for (text, order) in figures {
        let puzzle = compile(&format!("{text}; up to rotation, reflection"), &[]).unwrap();
        let places = puzzle.figure.unwrap().places;
        let group = puzzle.model.up_to.unwrap().listed.clone();
        let distance = |a: usize, b: usize| (places[a].x - places[b].x).hypot(places[a].y - places[b].y);
        let pairs = || (0..places.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        assert_eq!(group.elements().len(), order, "{text}");
        assert!((pairs().map(|(a, b)| distance(a, b)).fold(9.0, f64::min) - 1.0).abs() < 1e-9, "{text}");
        for to in group.elements() {
            assert!(
                pairs()
                    .all(|(a, b)| (distance(a, b) - distance(to[a] as usize, to[b] as usize)).abs() < 1e-9),
                "{text}"
            );
        }
        let mirror =
            compile(&format!("{text}; up to reflection"), &[]).unwrap().model.up_to.unwrap().listed.clone();
        for to in mirror.elements() {
            assert!(
                places.iter().zip(to).all(|(place, &to)| (place.y - places[to as usize].y).abs() < 1e-9),
                "{text}"
            );
        }
    }
}

#[test]
fn sets_of_cells_have_names() {
    let region = |text, cells: &[u32]| {
        let cells: Vec<_> = cells.iter().map(|cell| CellId(cell - 1)).collect();
        compile(text, &[]).unwrap().figure.unwrap().region(&cells)
    };
    let grid = "grid 4; same(sums(boxes(2, 2)))";
    assert_eq!(region(grid, &[8, 7, 6, 5]), Some(Region::Row(2)));
    assert_eq!(region(grid, &[3, 7, 11, 15]), Some(Region::Column(3)));
    assert_eq!(region(grid, &[1, 6, 11, 16]), Some(Region::Diagonal));
    assert_eq!(region(grid, &[4, 7, 10, 13]), Some(Region::Antidiagonal));
    assert_eq!(region(grid, &[9, 10, 13, 14]), Some(Region::Box(3)));
    assert_eq!(region(grid, &[1, 4, 13, 16]), Some(Region::Corners));
    assert_eq!(region(grid, &[1, 2]), None);
    assert_eq!(region("star 6", &[2, 3, 4, 5]), Some(Region::Line(3)));
    assert_eq!(region("ring 3", &[1, 2, 3]), Some(Region::Board));
}
