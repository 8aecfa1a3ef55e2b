//! The puzzle that a long count is of.

use loshu_lang::Puzzle;
use loshu_model::{Choices, Given, Int, Model};
use std::borrow::Cow;

/// A puzzle and its givens: the caller's, which is borrowed, or one that was read from a file.
pub struct Subject<'a> {
    pub puzzle: Cow<'a, Puzzle>,
    /// The FlatZinc that it was read from, if it was.
    pub flatzinc: Option<Cow<'a, str>>,
    /// The givens that are not in its text.
    pub added_givens: Cow<'a, [Given]>,
}

impl Subject<'_> {
    /// The model with all givens in it, and without the choices of hidden cells if they can be spelt out.
    pub(crate) fn model(&self) -> Cow<'_, Model> {
        let mut model = self.stated_model();
        if !self.added_givens.is_empty() {
            model.to_mut().givens.extend_from_slice(&self.added_givens);
        }
        model
    }

    /// The same without the added givens.
    pub(crate) fn stated_model(&self) -> Cow<'_, Model> {
        let whole = &self.puzzle.model;
        if !matches!(whole.choices, Choices::Free(None)) {
            return loshu_engine::spelt_out(whole);
        }
        // A count ignores the objective, which might name hidden cells and so keep them.
        let rules = Model { objective: None, turns: Vec::new(), ..whole.clone() };
        Cow::Owned(loshu_engine::spelt_out(&rules).into_owned())
    }

    /// Whether they differ at most in comments, spacing and line endings.
    pub(crate) fn is_same_as(&self, other: &Subject) -> bool {
        self.sorted_givens() == other.sorted_givens()
            && self.cell_names().eq(other.cell_names())
            && self.puzzle.parameters == other.puzzle.parameters
            && self.has_rules_of(other)
    }

    fn has_rules_of(&self, other: &Subject) -> bool {
        match (&self.flatzinc, &other.flatzinc) {
            (Some(own), Some(others)) => loshu_flatzinc::are_same_program(own, others),
            (None, None) => self.puzzle.plain() == other.puzzle.plain(),
            _ => false,
        }
    }

    /// Each added given once, as its cell's number and its value.
    pub(crate) fn sorted_givens(&self) -> Vec<(u32, &Int)> {
        let mut givens: Vec<_> = self.added_givens.iter().map(|given| (given.cell.0, &given.value)).collect();
        givens.sort();
        givens.dedup();
        givens
    }

    fn cell_names(&self) -> impl Iterator<Item = &str> {
        let model = &self.puzzle.model;
        model.cells[..model.shown()].iter().map(|cell| cell.name.as_str())
    }
}
