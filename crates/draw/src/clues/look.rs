//! What a reader can tell from the look of a clue.

use loshu_lang::{Clue, ClueConstant, ClueKind, ClueShape, Style};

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
    if a.shape != b.shape || a.colour != b.colour {
        return false;
    }
    if a.is_pointed() || b.is_pointed() {
        return a.is_pointed() && b.is_pointed();
    }
    let are_alike = |own: &str, other: &str| {
        let are_fixed = !own.contains(NUMBER) && !other.contains(NUMBER);
        let labels_agree =
            if are_fixed { own == other } else { without_numbers(own) == without_numbers(other) };
        labels_agree && drawn_style(a, own) == drawn_style(b, other)
    };
    patterns(a).iter().any(|own| patterns(b).iter().any(|other| are_alike(own, other)))
}

/// Whether the clue's constants can be read from its label, which they cannot if `1` and `12` run together, or a
/// list runs into another constant.
pub(super) fn has_readable_label(clue: &Clue) -> bool {
    let has_neighbours = pattern(&clue.kind).contains(&String::from_iter([NUMBER; 2]));
    let has_list = clue.constants.iter().any(|constant| matches!(constant, ClueConstant::List(_)));
    if has_list && clue.kind.constants.len() > 1 {
        return false;
    }
    !has_neighbours || clue.constants.iter().all(|constant| constant.to_string().len() == 1)
}

/// The style in which a clue with this label is seen before it is solved. With no style and no label, an edge is a
/// white dot and a cell has a disc.
pub(crate) fn drawn_style(kind: &ClueKind, label: &str) -> Style {
    match (kind.shape, kind.style) {
        (ClueShape::Edge, Style::Plain) if label.is_empty() => Style::White,
        (ClueShape::Corner, Style::Plain) => Style::White,
        (ClueShape::Cell, Style::Plain) if label.is_empty() => Style::Circle,
        (_, Style::Shading) => Style::Plain,
        (_, style) => style,
    }
}

/// Those of its labels. A clue that leaves every constant to its default has an empty one.
fn patterns(kind: &ClueKind) -> Vec<String> {
    let may_be_bare = kind.required() == 0 && !kind.constants.is_empty();
    if may_be_bare { vec![pattern(kind), String::new()] } else { vec![pattern(kind)] }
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
