//! The constants that the page offers as controls: those written as a whole number or a short list of them.

use loshu::{Integer, Puzzle};
use loshu_protocol::Constant;

const LONGEST_LIST: usize = 12;

pub fn controls(puzzle: &Puzzle) -> Vec<Constant> {
    puzzle.constants().filter_map(|constant| as_control(puzzle, &constant)).collect()
}

/// The text, cut where each control's value stands.
pub fn around_controls(puzzle: &Puzzle) -> Vec<String> {
    let text = puzzle.text();
    let mut parts = Vec::new();
    let mut start = 0;
    for constant in puzzle.constants().filter(|constant| as_control(puzzle, constant).is_some()) {
        parts.push(text[start..constant.span.start].to_owned());
        start = constant.span.end;
    }
    parts.push(text[start..].to_owned());
    parts
}

fn as_control(puzzle: &Puzzle, constant: &loshu::Constant) -> Option<Constant> {
    let written = &puzzle.text()[constant.span.clone()];
    let list = written.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let mut numbers = Vec::new();
    for item in list.unwrap_or(written).split(',') {
        numbers.push(item.trim().parse::<Integer>().ok()?.to_string());
    }
    let most = if list.is_some() { LONGEST_LIST } else { 1 };
    if numbers.len() > most {
        return None;
    }
    Some(Constant {
        name: constant.name.clone(),
        numbers,
        is_list: list.is_some(),
        is_size: constant.sizes_figure,
    })
}
