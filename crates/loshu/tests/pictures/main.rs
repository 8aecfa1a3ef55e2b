//! SVG pictures and worksheets.

mod clues;
mod printed;
mod reader;
mod shapes;
mod svg;
mod worksheet;

use loshu::{Puzzle, Solution, Solver};

fn solution(puzzle: &Puzzle) -> Solution {
    Solver::new().threads(1).find(puzzle, 1).unwrap().remove(0)
}

/// What stands between each `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

/// Panics unless every element is closed in order, and no `&` is bare.
fn assert_well_formed(markup: &str) {
    let mut open = Vec::new();
    for tag in between(markup, "<", ">") {
        let name = tag.split(' ').next().unwrap();
        match name.strip_prefix('/') {
            Some(name) => assert_eq!(open.pop(), Some(name)),
            None if tag.ends_with('/') || matches!(name, "!DOCTYPE" | "meta") => {}
            None => open.push(name),
        }
    }
    assert_eq!(open, [""; 0]);
    assert!(between(markup, "&", ";").iter().all(|it| ["amp", "lt", "gt", "quot", "#39"].contains(it)));
    assert!(!markup.contains("NaN") && !markup.contains("\"inf"));
}

/// The sentences above a worksheet's puzzles.
fn instructions(html: &str) -> Vec<String> {
    let sentence = |item: &str| shapes::unescaped(item.split_once('>').unwrap().1);
    between(between(html, "<ul", "</ul>")[0], "<li", "</li>").into_iter().map(sentence).collect()
}
