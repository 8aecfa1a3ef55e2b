//! Why a branch is cut, and the words for it.

use loshu_draw::value_set;
use loshu_lang::{Figure, Puzzle, Region};
use loshu_messages::{Message, say};
use loshu_model::{Cell, CellId, ExprId};

/// In characters.
const LONGEST_QUOTE: usize = 64;

pub enum Cut {
    /// One of the model's rules fails, in the part at `place`.
    Broken {
        rule: usize,
        place: ExprId,
    },
    /// It has empty cells yet, but no numbers for them will do.
    OutOfReach {
        rule: usize,
        place: ExprId,
    },
    /// This cell holds a number that it may not.
    OutOfDomain(usize),
    GivensClash,
    NumbersRunOut,
    /// No one rule is to blame.
    RulesTogether,
}

/// A cut, for people.
pub struct Reason {
    pub message: Message,
    /// The shown cells that it is about.
    pub cells: Vec<usize>,
}

impl Cut {
    pub fn reason(&self, puzzle: &Puzzle) -> Reason {
        let model = &puzzle.model;
        let cells = match *self {
            Self::Broken { place, .. } | Self::OutOfReach { place, .. } => model.exprs.cells(place),
            Self::OutOfDomain(cell) => vec![CellId(cell as u32)],
            Self::GivensClash | Self::NumbersRunOut | Self::RulesTogether => Vec::new(),
        };
        let message = match *self {
            Self::Broken { rule, .. } => quoted_rule(puzzle, rule, &cells),
            Self::OutOfReach { rule, .. } => say::can_no_longer_hold(quoted_rule(puzzle, rule, &cells)),
            Self::OutOfDomain(cell) => {
                let Cell { name, domain, .. } = &model.cells[cell];
                say::cell_in_domain(name, shortened(&value_set(domain)))
            }
            Self::GivensClash => say::givens_clash(),
            Self::NumbersRunOut => say::numbers_run_out(),
            Self::RulesTogether => say::rules_together(),
        };
        let shown = cells.iter().map(|cell| cell.index()).filter(|&cell| cell < model.shown());
        Reason { message, cells: shown.collect() }
    }
}

/// The rule as it was written, after the name of the line that `cells` make.
fn quoted_rule(puzzle: &Puzzle, rule: usize, cells: &[CellId]) -> Message {
    let span = puzzle.model.rules[rule].span;
    let written = match puzzle.source().get(span.start..span.end) {
        None | Some("") => say::rule_numbered(rule + 1),
        Some(text) => say::verbatim(shortened(text)),
    };
    match puzzle.figure.as_ref().and_then(|figure| line_name(figure, cells)) {
        Some(line) => say::with_cause(line, written),
        None => written,
    }
}

fn line_name(figure: &Figure, cells: &[CellId]) -> Option<Message> {
    if cells.len() <= 1 {
        return None;
    }
    match figure.region(cells)? {
        Region::Row(number) => Some(say::row_numbered(number)),
        Region::Column(number) => Some(say::column_numbered(number)),
        Region::Box(number) => Some(say::box_numbered(number)),
        Region::Line(number) => Some(say::line_numbered(number)),
        Region::Curve(index) => figure.curve_name(index),
        Region::Diagonal | Region::Antidiagonal => Some(say::a_diagonal()),
        _ => None,
    }
}

/// The text on one line, cut short if it is long.
fn shortened(text: &str) -> String {
    let mut text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some((end, _)) = text.char_indices().nth(LONGEST_QUOTE) {
        text.replace_range(end.., "…");
    }
    text
}
