//! A statement that has no sentence of its own, written out over its cells.
//!
//! A loop makes many instances of one formula. They are found again by writing each with letters for its cells.

use super::{Wording, Writer};
use crate::claims::{Claim, Group, Lists, Place};
use loshu_lang::{CellKind, ClueShape, Figure, Shape};
use loshu_messages::{Language, say};
use loshu_model::{CellId, Comparison, Expr, ExprId};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// No more instances than this are listed one by one.
const MOST_LISTED: usize = 40;

/// Conditions that differ only in their cells.
struct Pattern {
    /// With letters for the cells, in cell order. `None` if there are too few letters.
    formula: Option<String>,
    conditions: Vec<ExprId>,
    groups: BTreeSet<Group>,
}

fn letter(place: usize) -> Option<String> {
    ('a'..='z').nth(place).map(String::from)
}

impl Wording<'_> {
    /// Sentences that say all of the conditions, if there are such.
    pub fn written_out(&self, conditions: &[ExprId]) -> Option<Vec<String>> {
        let writer = Writer(self.language);
        let mut sentences = Vec::new();
        let mut listed = Vec::new();
        for pattern in self.patterns(conditions)? {
            match self.for_every(&pattern) {
                Some(sentence) => sentences.push(sentence),
                None => listed.extend(pattern.conditions),
            }
        }
        // That is about the order in which they were stated.
        listed.sort();
        let listed = self.without_mirrored(listed);
        if listed.len() > MOST_LISTED {
            return None;
        }
        let mut formulas = Vec::new();
        for &condition in &listed {
            match self.one_piece(condition) {
                Some(sentence) => sentences.push(sentence),
                None => formulas.push(self.full_formula(condition, &|cell| self.short_name(cell))?),
            }
        }
        if formulas.is_empty() {
            return Some(sentences);
        }

        let model = &self.puzzle.model;
        let mut cells = listed.iter().flat_map(|&condition| model.exprs.cells(condition));
        if let Some(figure) = &self.puzzle.figure
            && cells.any(|cell| cell.index() < figure.places.len() && self.own_name(cell.index()).is_none())
        {
            match figure.shape {
                Shape::Grid { rows: 2.., .. } => sentences.push(say!(self, cell_by_row_and_column())),
                Shape::Grid { .. } | Shape::Row(_) | Shape::Ring(_) => {
                    sentences.push(writer.say(figure.shape.numbering()));
                }
                Shape::Triangle(_) if self.language == Language::Chinese => {
                    sentences.push(writer.say(figure.shape.numbering()));
                }
                _ => {}
            }
        }
        sentences.push(writer.say(say::it_must_hold(formulas.join(&say!(self, between_formulas())))));
        Some(sentences)
    }

    /// A loop often states an equation twice, from each end.
    fn without_mirrored(&self, mut conditions: Vec<ExprId>) -> Vec<ExprId> {
        let exprs = &self.puzzle.model.exprs;
        let mut seen = HashSet::new();
        conditions.retain(|&condition| {
            let Expr::Compare(Comparison::Equal, left, right) = exprs[condition] else { return true };
            exprs
                .linear_difference(left, right, &|_| None)
                .is_none_or(|it| seen.insert((it.terms, it.constant)))
        });
        conditions
    }

    /// `None` if there are too many.
    fn patterns(&self, conditions: &[ExprId]) -> Option<Vec<Pattern>> {
        let exprs = &self.puzzle.model.exprs;
        let mut patterns: Vec<Pattern> = Vec::new();
        let mut seen = HashSet::new();
        let mut open: Vec<ExprId> = conditions.iter().rev().copied().collect();
        while let Some(condition) = open.pop() {
            if patterns.len() > MOST_LISTED {
                return None;
            }
            match &exprs[condition] {
                Expr::And(parts) => open.extend(parts.iter().rev()),
                Expr::Truth(true) => {}
                _ if !seen.insert(condition) => {}
                _ => {
                    let cells = exprs.cells(condition);
                    let formula =
                        self.full_formula(condition, &|cell| letter(cells.binary_search(&cell).ok()?));
                    let at = patterns.iter().position(|it| it.formula == formula).unwrap_or(patterns.len());
                    if at == patterns.len() {
                        patterns.push(Pattern { formula, conditions: Vec::new(), groups: BTreeSet::new() });
                    }
                    patterns[at].conditions.push(condition);
                    patterns[at].groups.insert(cells);
                }
            }
        }
        Some(patterns)
    }

    /// One sentence for all the instances, if their places have a name.
    fn for_every(&self, Pattern { formula, groups, .. }: &Pattern) -> Option<String> {
        let formula = formula.as_ref().filter(|_| groups.len() > 1)?;
        let figure = self.puzzle.figure.as_ref()?;
        let writer = Writer(self.language);
        let size = groups.first()?.len();
        if groups.iter().flatten().any(|cell| cell.index() >= figure.places.len()) {
            return None;
        }
        if size == 1 && groups.len() == figure.places.len() {
            return Some(say!(self, for_every_number(formula)));
        }
        // The letters go by cell order, which a reader knows only where it is the order of reading.
        let is_in_reading_order = |group: &Group| {
            group.is_sorted_by_key(|cell| (figure.places[cell.index()].y, figure.places[cell.index()].x))
        };
        if !groups.iter().all(is_in_reading_order) {
            return None;
        }
        let lists = self.lists.get_or_init(|| Lists::of(figure));
        let places = match lists.places(figure, &Claim::Different, groups) {
            Some(places) if places.iter().all(|place| matches!(place, Place::Every(_))) => {
                writer.places(&places, figure)
            }
            _ if self.unmarked_pairs(figure).as_ref() == Some(groups) => say!(self, each_unmarked_pair()),
            _ => writer.list(
                blocks(figure, groups)?
                    .into_iter()
                    .map(|(rows, columns)| say!(self, each_block(rows, columns))),
            ),
        };
        Some(say!(self, for_numbers_in(places, writer.list((0..size).filter_map(letter)), formula)))
    }

    fn unmarked_pairs(&self, figure: &Figure) -> Option<BTreeSet<Group>> {
        let sorted =
            |cells: &Group| cells.iter().copied().collect::<BTreeSet<_>>().into_iter().collect::<Group>();
        let mut pairs: BTreeSet<Group> = figure.lines("adjacent").ok()?.iter().map(sorted).collect();
        for clue in self.puzzle.clues.iter().filter(|clue| clue.kind.shape == ClueShape::Edge) {
            pairs.remove(&sorted(&clue.cells));
        }
        Some(pairs)
    }

    /// The sentence for `connected`, where that asks the same of every cell of a grid.
    fn one_piece(&self, condition: ExprId) -> Option<String> {
        let exprs = &self.puzzle.model.exprs;
        let Expr::Connected { inside, edges } = &exprs[condition] else { return None };
        let figure = self.puzzle.figure.as_ref().filter(|figure| figure.places.len() == inside.len())?;
        let pair = |a: usize, b: usize| (a.min(b), a.max(b));
        let adjacent = figure.lines("adjacent").ok()?;
        let adjacent: BTreeSet<_> = adjacent.iter().map(|it| pair(it[0].index(), it[1].index())).collect();
        if adjacent != edges.iter().map(|&(a, b)| pair(a, b)).collect() {
            return None;
        }
        let mut tests = BTreeSet::new();
        for (at, &test) in inside.iter().enumerate() {
            tests.insert(self.full_formula(test, &|cell| letter(0).filter(|_| cell.index() == at))?);
        }
        let test = tests.pop_first().filter(|_| tests.is_empty())?;
        Some(say!(self, cells_form_one_piece(test)))
    }

    /// `None` for a cell that is neither in the picture nor a hidden one with a name.
    fn short_name(&self, id: CellId) -> Option<String> {
        let model = &self.puzzle.model;
        let cell = model.cells[..model.shown() + self.puzzle.hidden_cells()].get(id.index())?;
        if let Some(figure) = &self.puzzle.figure
            && let (Shape::Grid { rows: 2.., .. }, Some(place)) =
                (figure.shape, figure.places.get(id.index()))
            && self.own_name(id.index()).is_none()
        {
            return Some(format!("r{}c{}", place.row, place.column));
        }
        match self.puzzle.cell_kind(id) {
            CellKind::Number if cell.name.starts_with('□') => Some(self.puzzle.subscripted(id)),
            CellKind::Number => Some(self.own_name(id.index()).unwrap_or_else(|| self.cell(id.index()))),
            _ => None,
        }
    }
}

/// Heights and widths, if the groups are all the blocks of those sizes in a whole grid.
fn blocks(figure: &Figure, groups: &BTreeSet<Group>) -> Option<Vec<(usize, usize)>> {
    let (rows, columns) = figure.grid_size().filter(|_| figure.holes.is_empty())?;
    let size = |group: &Group| {
        let places = || group.iter().map(|cell| figure.places[cell.index()]);
        let height = places().map(|it| it.row).max()? + 1 - places().map(|it| it.row).min()?;
        let width = places().map(|it| it.column).max()? + 1 - places().map(|it| it.column).min()?;
        (height * width == group.len()).then_some((height, width))
    };
    let mut counts: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    for group in groups {
        *counts.entry(size(group)?).or_default() += 1;
    }
    let are_all = counts.iter().all(|((height, width), &count)| {
        count == (rows as usize + 1 - height) * (columns as usize + 1 - width)
    });
    are_all.then(|| counts.into_keys().collect())
}
