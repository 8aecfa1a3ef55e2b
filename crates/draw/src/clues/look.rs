//! What a reader can tell from the look of a clue.

use loshu_lang::{Clue, ClueKind, ClueShape, Style};

/// In a label's pattern, what stands for a constant.
const NUMBER: char = '\0';

/// Whether a picture shows a clue of this kind at all, and each of its constants.
pub fn is_visible(kind: &ClueKind) -> bool {
    let is_blank = match kind.shape {
        ClueShape::Outside => kind.label.trim().is_empty() && kind.style != Style::Slant,
        _ => kind.style == Style::Nothing,
    };
    !is_blank && kind.constants.iter().all(|name| kind.label.contains(&format!("{{{name}}}")))
}

/// Whether a clue of one kind could be taken for one of the other.
pub fn look_alike(a: &ClueKind, b: &ClueKind) -> bool {
    if a.shape != b.shape || drawn_style(a) != drawn_style(b) {
        return false;
    }
    if a.is_pointed() && b.is_pointed() {
        return true;
    }
    if a.constants.is_empty() && b.constants.is_empty() {
        return pattern(a) == pattern(b);
    }
    without_numbers(&pattern(a)) == without_numbers(&pattern(b))
}

/// Whether the clue's constants can be read from its label, which they cannot if `1` and `12` run together.
pub(super) fn has_readable_label(clue: &Clue) -> bool {
    let has_neighbours = pattern(&clue.kind).contains(&String::from_iter([NUMBER; 2]));
    !has_neighbours || clue.constants.iter().all(|constant| constant.to_string().len() == 1)
}

/// An edge with no style and no label is a white dot, and a dot with a label in it is white.
fn drawn_style(kind: &ClueKind) -> Style {
    match (kind.shape, kind.style) {
        _ if kind.is_pointed() => Style::Plain,
        (ClueShape::Edge, Style::Plain) if kind.label.is_empty() => Style::White,
        (ClueShape::Edge, Style::Black) if !kind.label.is_empty() => Style::White,
        (_, style) => style,
    }
}

/// The label with [`NUMBER`] for each constant, no spaces, and one form of the minus sign.
fn pattern(kind: &ClueKind) -> String {
    let mut label = kind.label.replace(' ', "").replace('−', "-");
    for name in &kind.constants {
        label = label.replace(&format!("{{{name}}}"), &NUMBER.to_string());
    }
    label
}

/// The pattern with each run of digits and constants as one [`NUMBER`].
fn without_numbers(pattern: &str) -> Vec<char> {
    let mut symbols: Vec<char> =
        pattern.chars().map(|it| if it.is_ascii_digit() { NUMBER } else { it }).collect();
    symbols.dedup_by(|next, kept| *next == NUMBER && *kept == NUMBER);
    symbols
}
