//! The instructions for clues.

use super::instructions::Instructions;
use super::{rules, writing_out};
use crate::cells::is_place;
use crate::clues::{Place, Placement, look_alike};
use loshu_lang::{Clue, ClueConstant, ClueKind, ClueShape, Colour, Prose, Puzzle, Style};
use loshu_messages::{Message, say};
use loshu_teach::Writer;
use std::collections::{BTreeSet, HashSet};

/// What the clues in some pictures mean.
pub(super) struct Legend<'a> {
    instructions: Instructions,
    drawn: Vec<&'a ClueKind>,
    listed: Vec<&'a ClueKind>,
}

/// Each kind once, in order of first use.
fn kinds_of<'a>(clues: impl Iterator<Item = &'a Clue>) -> Vec<&'a ClueKind> {
    let mut kinds: Vec<&ClueKind> = Vec::new();
    for clue in clues {
        if kinds.iter().all(|earlier| earlier.name != clue.kind.name) {
            kinds.push(&clue.kind);
        }
    }
    kinds
}

/// How a colour is known in black and white.
fn pattern_of(colour: Colour) -> Option<Message> {
    Some(match colour {
        Colour::Grey => return None,
        Colour::Green => say::pattern_of_green(),
        Colour::Purple => say::pattern_of_purple(),
        Colour::Blue => say::pattern_of_blue(),
        Colour::Orange => say::pattern_of_orange(),
        Colour::Teal => say::pattern_of_teal(),
        Colour::Pink => say::pattern_of_pink(),
        Colour::Red => say::pattern_of_red(),
        Colour::Yellow => say::pattern_of_yellow(),
    })
}

impl<'a> Legend<'a> {
    pub fn new(puzzle: &'a Puzzle, clues: &Placement<'a>, writer: Writer) -> Self {
        let mut instructions = Instructions::default();
        let drawn = kinds_of(clues.drawn.iter().map(|drawn| drawn.clue));
        for clue in clues.drawn.iter().map(|drawn| drawn.clue) {
            if let Some(words) = clue.instruction(writer.0) {
                instructions.say(words);
            }
        }
        if clues.drawn.iter().any(|drawn| clues.label(drawn) != drawn.clue.label()) {
            instructions.say(writer.say(say::lone_cage_gives_number()));
        }
        for kind in drawn.iter().filter(|kind| kind.says.get(writer.0).is_none()) {
            let (prose, sources) = writing_out::kind(puzzle, kind, writer);
            instructions.say_prose(prose, &sources, writer);
        }
        if puzzle.clues.iter().any(|clue| clue.constants.contains(&ClueConstant::NotGiven)) {
            instructions.say(writer.say(say::label_not_given()));
        }
        if puzzle.figure.as_ref().is_some_and(|figure| !clues.shaded_cells(figure).is_empty()) {
            instructions.say(writer.say(say::only_shaded_are_regions()));
        }
        if clues.drawn.iter().any(|drawn| matches!(drawn.place, Place::Line { needs_start: true })) {
            instructions.say(writer.say(say::line_starts_at_square()));
        }

        // A listed kind's own words tell of a look, which another kind may have in the picture.
        let listed = kinds_of(clues.listed.iter().copied());
        let for_listed = |kind: &ClueKind, words: &str| {
            writer.say(say::for_listed_clue(say::listed_clue(&kind.name), words))
        };
        for clue in &clues.listed {
            if let Some(words) = clue.instruction(writer.0) {
                instructions.say(for_listed(&clue.kind, &words));
            }
        }
        for kind in listed.iter().filter(|kind| kind.says.get(writer.0).is_none()) {
            let (prose, sources) = writing_out::kind(puzzle, kind, writer);
            let prose = prose.map(|it| Prose { text: for_listed(kind, &it.text), ..it });
            instructions.say_prose(prose, &sources, writer);
        }
        let mut listed_cells = clues.listed.iter().flat_map(|clue| &clue.cells);
        if let Some(figure) = &puzzle.figure
            && listed_cells.any(|cell| is_place(&puzzle.model.cells[cell.index()]))
        {
            instructions.say(writer.say(if figure.has_rows() {
                say::cell_by_row_and_column()
            } else {
                rules::meaning_of_board(figure)
            }));
        }
        Self { instructions, drawn, listed }
    }

    pub fn instructions(&self, writer: Writer) -> Instructions {
        let mut instructions = self.instructions.clone();
        // The words for a bare cage, line or label would also fit one that has a sign, a bulb or an arrow.
        let is_bare = |kind: &ClueKind| {
            let is_unadorned = kind.style == Style::Plain && kind.colour == Colour::Grey;
            kind.shape != ClueShape::Edge && is_unadorned && kind.has_plain_label()
        };
        let has_rival =
            |kind: &ClueKind| self.drawn.iter().filter(|other| other.shape == kind.shape).count() > 1;
        if self.drawn.iter().any(|kind| is_bare(kind) && has_rival(kind)) {
            instructions.say(writer.say(say::each_clue_has_one_rule()));
        }
        let colours: BTreeSet<Colour> =
            self.drawn.iter().filter(|kind| has_rival(kind)).map(|kind| kind.colour).collect();
        let patterns: Vec<String> =
            colours.into_iter().filter_map(pattern_of).map(|it| writer.say(it)).collect();
        if !patterns.is_empty() {
            instructions.say(writer.say(say::in_black_and_white(writer.list(patterns))));
        }
        instructions
    }

    /// Whether one legend can serve the pictures of both: no name and no look has two meanings.
    pub fn agrees(&self, other: &Self) -> bool {
        let is_same = |a: &ClueKind, b: &ClueKind| a.definition == b.definition && a.label == b.label;
        let kinds = |legend: &Self| [&legend.drawn[..], &legend.listed].concat();
        let others = kinds(other);
        let shares_name =
            kinds(self).iter().any(|a| others.iter().any(|b| a.name == b.name && !is_same(a, b)));
        let shares_look =
            self.drawn.iter().any(|a| other.drawn.iter().any(|b| look_alike(a, b) && !is_same(a, b)));
        // Without regions, cages may have the thick borders.
        let has_regions = |legend: &Self| legend.drawn.iter().any(|kind| kind.shape == ClueShape::Region);
        let shares_borders = has_regions(self) != has_regions(other);
        !shares_name && !shares_look && !shares_borders && !self.instructions.redefines(&other.instructions)
    }

    pub fn absorb(&mut self, other: Self) {
        self.instructions = self.instructions.followed_by(&other.instructions);
        for (own, more) in [(&mut self.drawn, other.drawn), (&mut self.listed, other.listed)] {
            for kind in more {
                if own.iter().all(|earlier| earlier.name != kind.name) {
                    own.push(kind);
                }
            }
        }
    }
}

/// The kinds that hold wherever there is no mark. They are rules of the puzzle, since no picture shows whether it has them.
pub(super) fn state_implied(
    instructions: &mut Instructions,
    puzzle: &Puzzle,
    clues: &Placement,
    writer: Writer,
) {
    let mut unworded = HashSet::new();
    for clue in &clues.implied {
        match clue.instruction(writer.0) {
            Some(words) if clue.constants.is_empty() => instructions.say(words),
            _ => unworded.extend(clue.condition),
        }
    }
    let rules: Vec<_> = puzzle.model.rules.iter().filter(|rule| unworded.contains(&rule.condition)).collect();
    writing_out::rules(instructions, puzzle, &rules, writer);
}
