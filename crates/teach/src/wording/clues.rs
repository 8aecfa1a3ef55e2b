//! Words for clues, and for sudoku's patterns.

use super::arithmetic::{added, in_brackets};
use super::lists::number;
use super::{Narrator, Wording};
use crate::claims::{Claim, claims};
use crate::deduction::{Deduction, Look};
use crate::rules::{self, ConstraintId};
use crate::tactics::clues;
use loshu_lang::{Clue, ClueConstant, ClueShape, Style};
use loshu_messages::{Message, say};
use loshu_model::{CellId, Whole};
use std::collections::BTreeSet;

/// As many ways as are read out.
const MOST_WAYS: usize = 6;

impl<'a> Wording<'a> {
    pub(super) fn clue_of(&self, rule: usize) -> Option<&'a Clue> {
        self.puzzle.clue_with(self.puzzle.model.rules.get(rule)?.condition)
    }

    /// Whether it just states the product of its cells.
    fn is_product(&self, clue: &Clue) -> bool {
        let claims = clue.condition.and_then(|condition| claims(&self.puzzle.model.exprs, condition));
        matches!(claims.as_deref(), Some([(Claim::Product(_), cells)]) if cells.len() == clue.cells.len())
    }

    /// Its label, its kind and its place: "the 15 cage at row 1 column 3".
    pub fn clue(&self, clue: &Clue) -> String {
        let noun = clue.noun(self.language);
        let cell = |at: usize| self.cell(clue.cells[at].index());
        let name = match clue.kind.shape {
            ClueShape::Edge => say::clue_between(noun, cell(0), cell(1)),
            ClueShape::Outside if let Some(name) = self.clue_beside_grid(clue) => name,
            ClueShape::Line | ClueShape::Outside => say::clue_from(noun, cell(0)),
            _ => {
                let corner = self.cell(clue.cells.iter().min().map_or(0, |cell| cell.index()));
                if clue.constants.is_empty() {
                    say::bare_clue_at(noun, corner)
                } else {
                    say::clue_at(noun, corner)
                }
            }
        };
        loshu_lang::printable(&name.text(self.language)).into_owned()
    }

    /// The name of an outside clue that looks along a row or a column.
    fn clue_beside_grid(&self, clue: &Clue) -> Option<Message> {
        let figure = self.puzzle.figure.as_ref().filter(|figure| figure.can_draw(&clue.cells))?;
        let ((row, column), step) = figure.approach(&clue.cells, clue.kind.style == Style::Slant)?;
        let (rows, columns) = figure.grid_size()?;
        let noun = clue.noun(self.language);
        let first_cell = self.cell(clue.cells[0].index());
        match step {
            (0, 1) if column == 0 => Some(say::clue_left_of(noun, row)),
            (0, -1) if column > columns => Some(say::clue_right_of(noun, row)),
            (1, 0) if row == 0 => Some(say::clue_above(noun, column)),
            (-1, 0) if row > rows => Some(say::clue_below(noun, column)),
            (0, _) => Some(say::clue_across_from(noun, first_cell)),
            (1, 0) => Some(say::clue_down_from(noun, first_cell)),
            _ => None,
        }
    }
}

/// The ways to fill a clue, with their numbers in the order in which it is drawn, or else as sets.
struct Fillings {
    /// All of them, or one more than are read out.
    ways: BTreeSet<Vec<i64>>,
    count: usize,
}

impl Narrator<'_> {
    pub(super) fn clue(&self, id: ConstraintId, deduction: &Deduction) -> String {
        let wording = self.wording;
        let rules = self.sheet.rules;
        let subject = self.subject(id);
        let rule = rules.constraints[id].rule;
        let Some((clue, masks)) = clues::open(self.sheet, id) else { return subject };
        let Some(drawn) = rule.and_then(|rule| wording.clue_of(rule)) else { return subject };

        let towers_seen = match &drawn.constants[..] {
            [ClueConstant::Number(seen)] if drawn.kind.name == "skyscraper" => i64::from_fraction(seen),
            _ => None,
        };
        if towers_seen == Some(1) && deduction.written().map(|(var, _)| var).eq([drawn.cells[0].index()]) {
            return say!(wording, tallest_comes_first(subject, self.effects(deduction, None)));
        }

        let is_its_line =
            |part: ConstraintId| rules.constraints[part].rule == rule && rules.line(part).is_some();
        let is_sum = (0..rules.constraints.len()).any(is_its_line);
        let is_one_cell = drawn.kind.shape == ClueShape::Cell;
        let are_sets = is_one_cell
            || is_sum
            || matches!(drawn.kind.shape, ClueShape::Cage | ClueShape::Region | ClueShape::Corner);
        let Fillings { ways, count } = self.fillings(clue, &masks, &drawn.cells, are_sets);

        let is_shaded = drawn.kind.style == Style::Shading && clue.values == [0, 1];
        let written = |way: &Vec<i64>| match way {
            _ if is_sum || is_one_cell => added(way),
            _ if is_shaded => way.iter().map(|&value| if value == 0 { '□' } else { '■' }).collect(),
            _ if wording.is_product(drawn) => way.iter().map(number).collect::<Vec<_>>().join(" × "),
            _ => in_brackets(way),
        };
        let listed = wording.or(ways.iter().map(written));
        let upshot = self.upshot(deduction, None);
        match ways.len() {
            0 => say!(wording, clue_cannot_be_met(subject)),
            1..=MOST_WAYS if are_sets => say!(wording, clue_can_only_hold(subject, listed)) + &upshot,
            1..=MOST_WAYS if drawn.kind.shape == ClueShape::Outside => {
                say!(wording, clue_can_only_read_inwards(subject, listed)) + &upshot
            }
            1..=MOST_WAYS => say!(wording, clue_can_only_read(subject, listed)) + &upshot,
            _ if deduction.is_dead_end() => say!(wording, clue_has_ways(subject, count)) + &upshot,
            _ if let (Some(seen @ 2..), Look::Glance(_)) = (towers_seen, &deduction.look) => {
                say!(wording, towers_hide_others(subject, seen, self.effects(deduction, None)))
            }
            _ => {
                let effects = self.effects(deduction, None);
                say!(wording, clue_has_ways(subject, count)) + &say!(wording, in_all_ways(effects))
            }
        }
    }

    fn fillings(
        &self,
        clue: &rules::clue::Clue,
        masks: &[u64],
        drawn: &[CellId],
        are_sets: bool,
    ) -> Fillings {
        let place = |cell: &CellId| clue.cells().iter().position(|&var| var == cell.index());
        let order: Vec<usize> = drawn.iter().filter_map(place).collect();
        let mut fillings = Fillings { ways: BTreeSet::new(), count: 0 };
        clue.fillings(self.sheet.rules, masks, |row| {
            fillings.count += 1;
            if fillings.ways.len() <= MOST_WAYS {
                let mut way: Vec<i64> = order.iter().map(|&at| clue.values[usize::from(row[at])]).collect();
                if are_sets {
                    way.sort_unstable();
                }
                fillings.ways.insert(way);
            }
        });
        fillings
    }

    pub(super) fn fish(
        &self,
        value: i64,
        bases: &[ConstraintId],
        covers: &[ConstraintId],
        deduction: &Deduction,
    ) -> String {
        let wording = self.wording;
        let name = if bases.len() == 2 { say!(wording, x_wing()) } else { say!(wording, swordfish()) };
        let [bases, covers] = [bases, covers].map(|ids| wording.and(ids.iter().map(|&id| self.subject(id))));
        say!(wording, fish(name, bases, number(value), covers)) + &self.upshot(deduction, None)
    }
}
