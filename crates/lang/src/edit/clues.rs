//! Adding a clue to a puzzle's text, changing one, and taking clues out of it.

use super::Rewrite;
use crate::error::{Error, Result};
use crate::outline::{CluePlace, WrittenClue};
use crate::reading::mark::Mark;
use crate::{Clue, ClueShape, Puzzle};
use loshu_messages::say;
use loshu_model::{CellId, Span};

/// A clue, with whether it is to go.
struct Fated<'a> {
    clue: &'a Clue,
    written: &'a WrittenClue,
    goes: bool,
}

impl Puzzle {
    /// The puzzle with one more clue, stated at its end.
    pub fn with_clue(&self, clue: &Clue) -> Result<Self> {
        let puzzle = self.with_statement(&self.call(clue))?;
        // A box has no name to be called by.
        if !puzzle.has_cells_of(self) {
            return Err(Error::new(say::clue_needs_cells(&clue.kind.name)).with_hint(say::name_cells_once()));
        }
        Ok(puzzle)
    }

    /// The puzzle with more clues on its figure, stated at its end: in maps, where they can be.
    pub fn with_clues(&self, clues: &[Clue]) -> Result<Self> {
        let mut rewrite = Rewrite::of(&self.source);
        for line in self.clue_statements(clues).lines() {
            rewrite.append(line);
        }
        self.rewritten(rewrite)
    }

    /// The puzzle with this clue for the one at a place in [`clues`](Self::clues). It is written where that one
    /// stood, unless that was in a map which cannot hold it.
    pub fn with_clue_replaced(&self, at: usize, clue: &Clue) -> Result<Self> {
        let written = &self.outline.clues[at];
        if written.is_in_loop() {
            let error = Error::new(say::clue_made_by_loop()).with_hint(say::change_the_loop());
            return Err(error.at(written.span).locate(&self.source, 1));
        }
        let mut wanted: Vec<&Clue> = self.clues.iter().collect();
        wanted[at] = clue;
        // A map may lack the kind, or read the label as another kind's, so the new text is checked.
        if let Ok(puzzle) = self.rewritten(self.overwriting(&self.clues[at], written, clue))
            && puzzle.has_cells_of(self)
            && puzzle.model.givens == self.model.givens
            && puzzle.clues.iter().map(gist).eq(wanted.into_iter().map(gist))
        {
            return Ok(puzzle);
        }
        self.without_clues(|other| other == at)?.with_clue(clue)
    }

    /// Writes the `new` clue over the `old`, as far as its place allows.
    fn overwriting(&self, old: &Clue, written: &WrittenClue, new: &Clue) -> Rewrite<'_> {
        let mut rewrite = Rewrite::of(&self.source);
        let span = written.span;
        let label = new.label().replace(' ', "").replace('−', "-");
        match &written.place {
            // The cells stay as their author wrote them, which may be `rows[1]`.
            CluePlace::Call { cells } if old.cells == new.cells && old.kind.shape == new.kind.shape => {
                let constants: String =
                    new.constants.iter().map(|constant| format!(", {constant}")).collect();
                let name = &new.kind.name;
                rewrite.replace_code(Span { start: span.start, end: cells.start }, &format!("{name}("));
                rewrite.replace_code(Span { start: cells.end, end: span.end }, &format!("{constants})"));
            }
            CluePlace::Call { .. } => rewrite.replace_code(span, &self.call(new)),
            CluePlace::Marks(_) => {
                let mark = self.source[span.start..span.end].chars();
                let letters: String = mark.take_while(|c| c.is_alphabetic()).collect();
                rewrite.overwrite(span, &format!("{letters}{label}"));
            }
            CluePlace::Sign if let (Some(figure), ClueShape::Edge) = (&self.figure, new.kind.shape) => {
                let [(row, _), (other_row, _)] = [0, 1].map(|end| figure.spot_of(old.cells[end]));
                rewrite.overwrite(span, &new.symbol(row == other_row));
            }
            CluePlace::Down(hole) if let Some((_, across)) = hole.labels() => {
                rewrite.overwrite(span, &format!("{label}\\{across}"));
            }
            CluePlace::Across(hole) if let Some((down, _)) = hole.labels() => {
                rewrite.overwrite(span, &format!("{down}\\{label}"));
            }
            _ => {}
        }
        rewrite
    }

    /// The puzzle without the clues at these places in [`clues`](Self::clues). Its givens stay.
    pub fn without_clues(&self, goes: impl Fn(usize) -> bool) -> Result<Self> {
        let clues = self.clues.iter().zip(&self.outline.clues).enumerate();
        let fated: Vec<Fated> =
            clues.map(|(at, (clue, written))| Fated { clue, written, goes: goes(at) }).collect();
        let mut rewrite = Rewrite::of(&self.source);
        for stated in fated.chunk_by(|a, b| a.written.statement == b.written.statement) {
            if stated.iter().any(|fated| fated.goes) {
                self.remove_from_statement(stated, &mut rewrite)?;
            }
        }
        let puzzle = self.rewritten(rewrite)?;
        if puzzle.model.givens == self.model.givens {
            return Ok(puzzle);
        }
        // A map that has gone held some of them.
        puzzle.with_written_givens(&self.model.givens)
    }

    /// `stated` are the clues of one statement.
    fn remove_from_statement(&self, stated: &[Fated], rewrite: &mut Rewrite) -> Result<()> {
        let WrittenClue { statement, place, span } = stated[0].written;
        let kept: Vec<&Fated> = stated.iter().filter(|fated| !fated.goes).collect();
        match place {
            CluePlace::CallAmongRules => {
                let error = Error::new(say::clue_among_rules()).with_hint(say::state_clues_apart());
                return Err(error.at(*span).locate(&self.source, 1));
            }
            // What is left of a loop is stated one by one.
            CluePlace::Call { .. } | CluePlace::CallInLoop => {
                for fated in &kept {
                    rewrite.append(&self.call(fated.clue));
                }
                rewrite.remove_statement(*statement);
                return Ok(());
            }
            CluePlace::Down(_) | CluePlace::Across(_) => relabel_holes(stated, rewrite),
            CluePlace::Marks(_) | CluePlace::Sign if kept.is_empty() => {}
            CluePlace::Marks(_) | CluePlace::Sign => blank_in_map(stated, rewrite),
        }
        if kept.is_empty() {
            rewrite.remove_statement(*statement);
        }
        Ok(())
    }
}

/// What tells a clue from another, however it is written.
fn gist(clue: &Clue) -> (&str, &[CellId], String) {
    (&clue.kind.name, &clue.cells, clue.typed_label())
}

fn blank_in_map(stated: &[Fated], rewrite: &mut Rewrite) {
    for Fated { written, .. } in stated.iter().filter(|fated| fated.goes) {
        match &written.place {
            CluePlace::Marks(marks) => {
                for &mark in marks {
                    rewrite.overwrite(mark, ".");
                }
            }
            _ => rewrite.overwrite(written.span, ""),
        }
    }
}

/// Leaves in each hole only the labels of the clues that stay.
fn relabel_holes(stated: &[Fated], rewrite: &mut Rewrite) {
    for in_hole in stated.chunk_by(|a, b| a.written.span == b.written.span) {
        if in_hole.iter().all(|fated| !fated.goes) {
            continue;
        }
        let span: Span = in_hole[0].written.span;
        let labels = |hole: &Mark| hole.labels().map(|(down, across)| [down.to_owned(), across.to_owned()]);
        let left = match in_hole.iter().find(|fated| !fated.goes).map(|fated| &fated.written.place) {
            Some(CluePlace::Down(hole)) if let Some([down, _]) = labels(hole) => format!("{down}\\"),
            Some(CluePlace::Across(hole)) if let Some([_, across]) = labels(hole) => format!("\\{across}"),
            _ => "-".into(),
        };
        rewrite.overwrite(span, &left);
    }
}
