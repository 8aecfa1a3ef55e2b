//! The keys for the rules of the whole grid: regions, diagonals, chess moves, and what holds where nothing is marked.

use super::Draft;
use crate::square::BoxSize;
use loshu_draw::answers::exact_json_number;
use loshu_lang::Style;
use loshu_messages::say;
use loshu_model::{CellId, Expr, Rational, Rule};
use loshu_teach::claims::{Claim, claims};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashSet};

/// Each has its cells in order.
type Groups = BTreeSet<Vec<CellId>>;

fn sorted(cells: &[CellId]) -> Vec<CellId> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells
}

/// Removes the wanted groups if they are all there.
fn take(groups: &mut Groups, wanted: &Groups) -> bool {
    let has_all = !wanted.is_empty() && wanted.is_subset(groups);
    if has_all {
        groups.retain(|group| !wanted.contains(group));
    }
    has_all
}

impl Draft<'_> {
    /// Writes these keys. Gives the rules that it has not also put into words.
    pub(super) fn add_houses(&mut self) -> Vec<Rule> {
        let model = &self.puzzle.model;
        let of_clues: HashSet<_> = self.puzzle.clues.iter().filter_map(|clue| clue.condition).collect();
        let mut different = Groups::new();
        let mut apart = self.cells_of_kinds(&["apart"]);
        let mut rules = Vec::new();
        for rule in &model.rules {
            if of_clues.contains(&rule.condition) {
                rules.push(rule.clone());
                continue;
            }
            if self.add_candidates(rule) {
                continue;
            }
            let claims = claims(&model.exprs, rule.condition);
            self.is_exact &= claims.is_some();
            for (claim, group) in claims.into_iter().flatten() {
                match claim {
                    _ if !self.figure.can_draw(&group) => self.is_exact = false,
                    Claim::Different => different.extend([sorted(&group)]),
                    Claim::GapIsNot(gap) if gap == Rational::ONE => apart.extend([sorted(&group)]),
                    _ => self.is_exact = false,
                }
            }
            rules.push(rule.clone());
        }
        self.add_negatives(&apart);

        // Without dots, or with a kind of clue for their absence, this rule has words already.
        let is_about_dots = self.json.contains_key("nonconsecutive")
            && apart != self.list("adjacent")
            && self.cells_of_kinds(&["apart"]).is_empty();
        if is_about_dots {
            self.say(say::undotted_are_apart());
        }
        let worded = self.add_different(different);
        let is_worded = |(claim, group): &(Claim, Vec<CellId>)| match claim {
            Claim::Different => worded.contains(&sorted(group)),
            Claim::GapIsNot(gap) => is_about_dots && *gap == Rational::ONE,
            _ => false,
        };
        rules.retain(|rule| {
            !claims(&model.exprs, rule.condition).is_some_and(|claims| claims.iter().all(is_worded))
        });
        rules
    }

    /// Whether the rule just lists the numbers that one cell may hold.
    fn add_candidates(&mut self, rule: &Rule) -> bool {
        let model = &self.puzzle.model;
        let Expr::In(subject, allowed) = &model.exprs[rule.condition] else { return false };
        let Expr::Cell(cell) = model.exprs[*subject] else { return false };
        let Some(entry) = self.cells.get_mut(cell.index()) else { return false };
        let domain = &model.cells[cell.index()].domain;
        let numbers: Vec<Value> =
            domain.values().filter(|it| allowed.contains(it)).map(|it| exact_json_number(&it)).collect();
        self.is_exact &= !numbers.is_empty() && entry["givenPencilMarks"].is_null();
        // SudokuPad shows only the second.
        entry["givenPencilMarks"] = json!(numbers);
        entry["centerPencilMarks"] = json!(numbers);
        let listed: Vec<String> = numbers.iter().map(Value::to_string).collect();
        self.say(say::cell_is_one_of(self.names(&[cell]).concat(), listed.join(", ")));
        true
    }

    /// Writes the groups of cells that differ. Gives those that it has put into words.
    fn add_different(&mut self, mut groups: Groups) -> Groups {
        let side = self.side;
        let lines = &self.list("rows") | &self.list("columns");
        if !take(&mut groups, &lines) {
            self.is_exact = false;
            // Or SudokuPad would mark a repeat in a row as a mistake.
            self.push("cage", json!({ "cells": [], "value": "norowcol: true" }));
        }
        let boxes = self.figure.cells_of_boxes().unwrap_or_default();
        let has_boxes = take(&mut groups, &boxes.iter().cloned().collect());
        if !has_boxes {
            // Other rules speak of them, and SudokuPad takes thick borders to forbid repeats.
            for cells in &boxes {
                self.is_exact = false;
                self.push("cage", json!({ "cells": self.names(cells), "outlineC": "#000000" }));
            }
        }
        let mut extra = self.add_regions(if has_boxes { &boxes } else { &[] });

        let diagonal = |column: &dyn Fn(usize) -> usize| {
            let cell = |row: usize| self.figure.cell_at((row as i32 + 1, column(row) as i32 + 1));
            Groups::from_iter((0..side).map(cell).collect::<Option<Vec<_>>>())
        };
        for (key, wanted) in [
            ("diagonal-", diagonal(&|row| row)),
            ("diagonal+", diagonal(&|row| side - 1 - row)),
            ("antiknight", self.list("knight")),
            ("antiking", self.list("touching")),
        ] {
            if take(&mut groups, &wanted) {
                self.json.insert(key.into(), true.into());
            }
        }

        let mut worded = Groups::new();
        if has_boxes && self.has_usual_boxes() {
            let positions =
                (0..side).map(|at| sorted(&boxes.iter().map(|it| it[at]).collect::<Vec<_>>())).collect();
            if take(&mut groups, &positions) {
                self.json.insert("disjointgroups".into(), true.into());
                self.say(say::same_positions_differ());
                worded = positions;
            }
        }
        self.is_exact &= groups.iter().all(|group| group.len() == side);
        extra.extend(groups.into_iter().filter(|group| group.len() == side));
        for cells in extra {
            let names = self.names(&cells);
            self.say(say::shaded_cells_differ(names.join(", ")));
            self.push("extraregion", json!({ "cells": names }));
            worded.insert(cells);
        }
        worded
    }

    /// Gives thick borders to the boxes, or else to the regions. Returns the regions that are left without.
    fn add_regions(&mut self, boxes: &[Vec<CellId>]) -> Groups {
        let regions = self.cells_of_kinds(&["region"]);
        let cuts_lines = self.puzzle.clues.iter().any(|clue| clue.kind.has_segments());
        self.is_exact &= !cuts_lines || !boxes.is_empty();
        if !boxes.is_empty() && self.has_usual_boxes() {
            return regions;
        }
        for cell in &mut self.cells {
            cell["region"] = Value::Null;
        }
        let mut extra = Groups::new();
        for (number, cells) in boxes.iter().chain(&regions).enumerate() {
            if cells.iter().any(|cell| self.cells.get(cell.index()).is_none_or(|it| !it["region"].is_null()))
            {
                extra.insert(cells.clone());
                continue;
            }
            for cell in cells {
                self.cells[cell.index()]["region"] = number.into();
            }
        }
        extra
    }

    /// Whether a region has thick borders. Any other is shaded, and has been put into words.
    pub(super) fn is_bordered(&self, cells: &[CellId]) -> bool {
        let entry = json!({ "cells": self.names(&sorted(cells)) });
        !self.json.get("extraregion").and_then(Value::as_array).is_some_and(|extra| extra.contains(&entry))
    }

    /// A key says what holds between all neighbours without certain marks, and nothing less.
    fn add_negatives(&mut self, apart: &Groups) {
        let undotted = &self.list("adjacent") - &self.cells_of_kinds(&["white", "black"]);
        let unlettered = &self.list("adjacent") - &self.cells_of_kinds(&["ten", "five"]);
        let clues = &self.puzzle.clues;
        let has_other_ratios = clues.iter().any(|clue| self.is(clue, "black") && !clue.constants.is_empty());
        let has_key = |clue| ["apart", "not_double", "neither"].iter().any(|kind| self.is(clue, kind));
        self.is_exact &= clues.iter().all(|clue| clue.kind.style != Style::Nothing || has_key(clue));

        if !apart.is_empty() && *apart == undotted {
            self.json.insert("nonconsecutive".into(), true.into());
        } else {
            self.is_exact &= apart.is_empty();
        }
        for (kind, name, wanted) in [("not_double", "ratio", undotted), ("neither", "xv", unlettered)] {
            let pairs = self.cells_of_kinds(&[kind]);
            if !pairs.is_empty() && pairs == wanted && !(name == "ratio" && has_other_ratios) {
                self.push("negative", name.into());
            } else {
                self.is_exact &= pairs.is_empty();
            }
        }
    }

    fn cells_of_kinds(&self, kinds: &[&str]) -> Groups {
        let clues = self.puzzle.clues.iter().filter(|clue| kinds.iter().any(|kind| self.is(clue, kind)));
        clues.map(|clue| sorted(&clue.cells)).collect()
    }

    fn list(&self, name: &str) -> Groups {
        self.figure.lines(name).iter().flatten().map(|cells| sorted(cells)).collect()
    }

    fn has_usual_boxes(&self) -> bool {
        let BoxSize { height, width } = BoxSize::usual(self.side);
        self.figure.boxes == Some((height, width)) && self.cells.len() == self.side * self.side
    }
}
