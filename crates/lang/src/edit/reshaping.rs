//! What follows from a change of the figure: givens, curves and rules are to mean the cells that they meant.

use super::Rewrite;
use super::figure::{Reshaped, Spot};
use crate::error::{Error, Result, quoted};
use crate::note::Notes;
use crate::outline::GivenPlace;
use crate::reading::token::{local_names, span_of, spell};
use crate::reading::{self, Kind, Token};
use crate::syntax::{self, Form, GivenEntry, Node, Statement, Step};
use crate::{Curve, CurveKind, Figure, Puzzle, Shape};
use loshu_messages::say;
use loshu_model::{CellId, Given, Span};
use std::collections::BTreeSet;

/// A change of the figure.
pub struct Reshaping {
    /// Where the cells then are, in order.
    pub spots: Vec<Spot>,
    /// For each present cell, its place among those.
    pub moved: Vec<Option<usize>>,
    pub dropped_curve: Option<usize>,
}

impl Reshaping {
    /// Both lists are in reading order.
    pub fn between(present: &[Spot], spots: Vec<Spot>) -> Self {
        let moved = present.iter().map(|spot| spots.binary_search(spot).ok()).collect();
        Self { spots, moved, dropped_curve: None }
    }

    fn cell(&self, cell: CellId) -> Option<CellId> {
        Some(CellId(self.moved[cell.index()]? as u32))
    }

    /// What is left of each curve.
    fn curves(&self, figure: &Figure) -> Vec<Option<Curve>> {
        let mut left = Vec::new();
        for (at, Curve { kind, cells }) in figure.curves.iter().enumerate() {
            let cells: Vec<CellId> = cells.iter().filter_map(|&cell| self.cell(cell)).collect();
            let stays = self.dropped_curve != Some(at) && cells.len() >= kind.fewest_cells();
            left.push(stays.then_some(Curve { kind: *kind, cells }));
        }
        left
    }
}

impl Puzzle {
    /// `rewrite` has changed the drawing.
    pub(super) fn reshaped(&self, reshaping: &Reshaping, rewrite: Rewrite) -> Result<Reshaped> {
        let (figure, _) = self.editable_figure()?;
        let curves = reshaping.curves(figure);
        let mut follower = Follower { puzzle: self, figure, reshaping, curves: &curves, rewrite };
        follower.follow()?;
        let puzzle = self.rewritten(follower.rewrite).map_err(|error| {
            Error::new(say::edit_would_break_rules(error.cause().clone()))
                .with_hint(say::change_rules_first())
        })?;
        // Some ways of drawing have no form for the change: a row of nothing but `-` may be a border.
        if !self.is_reshaped_as(&puzzle, reshaping, &curves) {
            return Err(Error::new(say::drawing_cannot_be_changed()).with_hint(say::space_the_marks()));
        }
        Ok(Reshaped { puzzle, moved: figure.board().map(|cell| reshaping.cell(cell)).collect() })
    }

    fn is_reshaped_as(&self, new: &Self, reshaping: &Reshaping, curves: &[Option<Curve>]) -> bool {
        let (Some(old_figure), Some(figure), Some(spots)) = (&self.figure, &new.figure, new.spots()) else {
            return false;
        };
        let has_spots = match figure.shape {
            Shape::Own(_) => from_first(&spots) == from_first(&reshaping.spots),
            shape => shape == old_figure.shape && spots == reshaping.spots,
        };
        let other_cells = |puzzle: &Self| puzzle.model.shown() - puzzle.cells_that_take_givens();
        let givens: BTreeSet<_> = new.model.givens.iter().map(|given| (given.cell, &given.value)).collect();
        let old_givens = self.model.givens.iter();
        let kept = old_givens.filter_map(|Given { cell, value }| Some((reshaping.cell(*cell)?, value)));
        has_spots
            && other_cells(self) == other_cells(new)
            && givens.into_iter().eq(kept.collect::<BTreeSet<_>>())
            && figure.curves.iter().eq(curves.iter().flatten())
    }

    /// The error for something that cannot go, since this part of the text names it.
    pub(super) fn still_named(&self, name: &str, span: Span) -> Error {
        let (line, _) = reading::lines::around(&self.source, span.start);
        let error = Error::new(say::still_named(quoted(name), line)).with_hint(say::change_that_first());
        error.at(span).locate(&self.source, 1)
    }
}

/// How far each spot is from the first.
fn from_first(spots: &[Spot]) -> Vec<Spot> {
    spots.iter().map(|(row, column)| (row - spots[0].0, column - spots[0].1)).collect()
}

/// Rewrites the statements that speak of the figure.
struct Follower<'a, 'b> {
    puzzle: &'a Puzzle,
    figure: &'a Figure,
    reshaping: &'a Reshaping,
    curves: &'a [Option<Curve>],
    rewrite: Rewrite<'b>,
}

impl Follower<'_, '_> {
    fn follow(&mut self) -> Result<()> {
        let script = reading::read(&self.puzzle.source, &mut Notes::default())?;
        let mut curves_before = 0;
        for statement in syntax::statements(&script.sentences)? {
            match &statement.step {
                Step::Title(_) | Step::Figure(_) => {}
                Step::Givens(entries) => self.relist_givens(entries, statement.span()),
                Step::Curves(kind, groups) => {
                    self.restate_curves(*kind, groups, curves_before, statement.span());
                    curves_before += groups.len();
                }
                _ => self.follow_names(&statement)?,
            }
        }
        for written in &self.puzzle.outline.givens {
            if written.place == GivenPlace::Map && self.reshaping.cell(written.given.cell).is_none() {
                self.rewrite.overwrite(written.span, ".");
            }
        }
        Ok(())
    }

    fn relist_givens(&mut self, entries: &[GivenEntry], statement: Span) {
        if entries.len() == self.reshaping.spots.len() {
            return;
        }
        let mut listed = vec!["?".to_owned(); self.reshaping.spots.len()];
        for (entry, moved) in entries.iter().zip(&self.reshaping.moved) {
            if let (Some(value), Some(at)) = (&entry.value, moved) {
                listed[*at] = value.to_string();
            }
        }
        self.rewrite.replace_code(statement, &format!("givens {}", listed.join(", ")));
    }

    /// `groups` are the statement's curves, which start at the index `first`.
    fn restate_curves(&mut self, kind: CurveKind, groups: &[Vec<Node>], first: usize, statement: Span) {
        let mut typed = Vec::new();
        let mut left = Vec::new();
        for (at, nodes) in (first..).zip(groups) {
            typed.push(nodes.iter().map(|node| spell(node.tokens)).collect::<Vec<_>>().join(" "));
            if self.curves[at].is_some() {
                let cells = nodes.iter().zip(&self.figure.curves[at].cells);
                let names: Vec<String> =
                    cells.filter_map(|(node, &cell)| self.new_name(node, cell)).collect();
                left.push(names.join(" "));
            }
        }
        if left.is_empty() {
            self.rewrite.remove_statement(statement);
        } else if left != typed {
            self.rewrite.replace_code(statement, &format!("{} ({})", kind.list(), left.join("), (")));
        }
    }

    /// What a curve is to call a cell, if it stays. A name and a given go with their cell.
    fn new_name(&self, node: &Node, cell: CellId) -> Option<String> {
        let moved = self.reshaping.cell(cell)?;
        if moved == cell || matches!(node.form, Form::Name | Form::Number(_)) {
            return Some(spell(node.tokens));
        }
        Some(format!("board[{}]", moved.0 + 1))
    }

    /// Refuses a statement that names what goes, and renumbers what it picks from a list.
    fn follow_names(&mut self, statement: &Statement) -> Result<()> {
        let tokens: Vec<Token> = statement.tokens().cloned().collect();
        let locals: Vec<&str> = local_names(&tokens).map(|name| name.text.as_str()).collect();
        for (at, token) in tokens.iter().enumerate() {
            if locals.contains(&token.text.as_str()) {
                continue;
            }
            let mut named = self.cell_named_by(&tokens[at..]).into_iter().chain(self.cells_in_word(token));
            if let Some(cell) = named.find(|&cell| self.reshaping.cell(cell).is_none()) {
                return Err(self.puzzle.still_named(&self.puzzle.reference(cell), token.span));
            }
            self.renumber(&tokens[at..])?;
        }
        Ok(())
    }

    /// The cell that these tokens start with, if it is like `a`, `r2c3` or `board[2, 3]`.
    fn cell_named_by(&self, tokens: &[Token]) -> Option<CellId> {
        let name = &tokens[0].text;
        let (row, column) = match tokens {
            [board, open, row, comma, column, close, ..]
                if board.is("board") && open.is("[") && comma.is(",") && close.is("]") =>
            {
                (row.text.as_str(), column.text.as_str())
            }
            _ if self.puzzle.declares(name) => return self.cell_called(name),
            _ => name.strip_prefix('r')?.split_once('c')?,
        };
        self.figure.cell_at((row.parse().ok()?, column.parse().ok()?))
    }

    /// The cells of the figure that are digits of a word such as `AB`.
    fn cells_in_word(&self, token: &Token) -> Vec<CellId> {
        if token.kind != Kind::Word || self.puzzle.declares(&token.text) {
            return Vec::new();
        }
        token.text.chars().filter_map(|letter| self.cell_called(&letter.to_string())).collect()
    }

    fn cell_called(&self, name: &str) -> Option<CellId> {
        self.figure.board().find(|cell| self.puzzle.model.cells[cell.index()].name == name)
    }

    /// Keeps `board[5]`, `board[2..4]` or `lines[2]` with its items, if these tokens start so.
    fn renumber(&mut self, tokens: &[Token]) -> Result<()> {
        let (ends, picking) = match tokens {
            [_, open, only, close, ..] if open.is("[") && close.is("]") => (vec![only], &tokens[..4]),
            [_, open, first, dots, last, close, ..] if open.is("[") && dots.is("..") && close.is("]") => {
                (vec![first, last], &tokens[..6])
            }
            _ => return Ok(()),
        };
        let index = |end: &Token| end.text.parse::<usize>().ok()?.checked_sub(1);
        let (Some(first), Some(last)) = (index(ends[0]), index(ends[ends.len() - 1])) else { return Ok(()) };
        let moved = self.moves_in(&tokens[0].text);
        let Some(items) = moved.get(first..=last) else { return Ok(()) };
        let run_from = |start: usize| items.iter().copied().eq((start..start + items.len()).map(Some));
        if run_from(first) {
            return Ok(());
        }

        let Some(new_first) = items[0].filter(|&start| run_from(start)) else {
            return Err(self.puzzle.still_named(&spell(picking), span_of(picking)));
        };
        for (end, number) in ends.iter().zip([new_first + 1, new_first + items.len()]) {
            self.rewrite.replace(end.span, number.to_string());
        }
        Ok(())
    }

    /// Where each item of `board` or of a list of curves goes. Any other name has no items.
    fn moves_in(&self, list: &str) -> Vec<Option<usize>> {
        if list == "board" {
            return self.reshaping.moved.clone();
        }
        let mut moved = Vec::new();
        let mut kept = 0;
        for (curve, left) in self.figure.curves.iter().zip(self.curves) {
            if curve.kind.list() == list {
                moved.push(left.as_ref().map(|_| kept));
                kept += usize::from(left.is_some());
            }
        }
        moved
    }
}
