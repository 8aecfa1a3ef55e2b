//! Clues that are tried on a solution, for a generator to choose among.

use super::Lowering;
use crate::Puzzle;
use crate::build::Value;
use crate::clues::{Clue, ClueKind};
use crate::error::Result;
use crate::note::Notes;
use crate::syntax;
use loshu_model::number::whole;
use loshu_model::{CellId, Domain, Expr, ExprId, Int, Model, Rational, Rule, Span};
use std::sync::Arc;

/// Besides the values in its own working, an invented clue's constants are sought from 0 up to this.
const MOST_GUESSED: u32 = 45;
/// The same for a kind with three constants, whose every combination is tried.
const MOST_GUESSED_OF_THREE: u32 = 9;
/// How many values of its own working are tried.
const MOST_WORKED_OUT: usize = 8;

/// Makes clues that a solution satisfies, and adds their conditions to a copy of the puzzle's model.
pub struct ClueMaker<'a> {
    lowering: Lowering<'a>,
    /// The solution, and then a value for each stand-in.
    filling: Vec<Int>,
    /// Cells that stand for constants which are still to be found.
    stand_ins: Vec<CellId>,
}

impl Puzzle {
    /// The kind of clue with this name, the puzzle's own or a standard one.
    pub fn clue_kind(&self, name: &str) -> Result<Arc<ClueKind>> {
        self.with_clue_maker(&[], |maker| maker.lowering.kind(name))?
    }

    pub fn with_clue_maker<T>(&self, solution: &[Int], work: impl FnOnce(&mut ClueMaker) -> T) -> Result<T> {
        let definitions = syntax::statements(&self.scope.definitions)?;
        let mut notes = Notes::default();
        let mut model = self.model.clone();
        let mut stand_ins = Vec::new();
        for _ in 0..ClueMaker::MOST_CONSTANTS {
            stand_ins.push(model.add_cell("", Domain::range(-1_000_000, 1_000_000)));
        }
        let lowering = Lowering::resume(self, model, &definitions, &mut notes)?;
        let filling = solution.iter().cloned().chain([Int::ZERO; ClueMaker::MOST_CONSTANTS]).collect();
        Ok(work(&mut ClueMaker { lowering, filling, stand_ins }))
    }
}

impl ClueMaker<'_> {
    /// It fits no kind with more.
    pub const MOST_CONSTANTS: usize = 3;

    /// A clue of the kind on these cells that holds in the solution, if there is one that says anything.
    pub fn fit(&mut self, kind: &Arc<ClueKind>, cells: &[CellId]) -> Option<Clue> {
        let count = kind.constants.len();
        if count > ClueMaker::MOST_CONSTANTS {
            return None;
        }
        let solved = self.trying(|maker| -> Result<_> {
            let condition = maker.with_stand_ins(kind, cells)?;
            Ok(condition.and_then(|condition| maker.solve(condition, count)))
        });
        let constants = match solved {
            Ok(constants) => constants?,
            // A constant that sets a range or a slice cannot be stood in for, so each value is tried in turn.
            Err(_) => (0..=MOST_GUESSED)
                .map(|guess| vec![Int::from(guess); count])
                .find(|guess| self.trying(|maker| maker.holds(kind, cells, guess)).unwrap_or(false))?,
        };
        Some(Clue::new(kind, cells.to_vec(), constants.into_iter().map(Rational::from).collect()))
    }

    /// The condition of a clue whose constants are the stand-ins; `None` if it is constant.
    fn with_stand_ins(&mut self, kind: &ClueKind, cells: &[CellId]) -> Result<Option<ExprId>> {
        let mut constants = Vec::new();
        for &stand_in in self.stand_ins.iter().take(kind.constants.len()) {
            constants.push(self.lowering.builder.cell(stand_in)?);
        }
        Ok(self.lowering.condition_of(kind, cells, constants, Span::default())?.id())
    }

    /// The clue with its condition, which is now in the [`model`](Self::model) but is no rule of it.
    pub fn lowered(&mut self, clue: Clue) -> Option<Clue> {
        let constants = clue.constants.iter().cloned().map(Value::from).collect();
        let condition =
            self.lowering.condition_of(&clue.kind, &clue.cells, constants, Span::default()).ok()?.id()?;
        Some(Clue { condition: Some(condition), ..clue })
    }

    /// Whether a clue of the kind on these cells would make them all differ, whatever its label.
    pub fn makes_distinct(&mut self, kind: &ClueKind, cells: &[CellId]) -> bool {
        self.trying(|maker| {
            let Ok(Some(condition)) = maker.with_stand_ins(kind, cells) else { return false };
            let sets = maker.lowering.builder.model.exprs.distinct_sets(vec![condition]);
            sets.iter().any(|set| set.len() == cells.len() && set.iter().all(|cell| cells.contains(cell)))
        })
    }

    /// All the cells that a condition is about, which may be more than its clue is drawn on.
    pub fn cells_of(&self, condition: ExprId) -> Vec<CellId> {
        self.lowering.builder.model.exprs.cells(condition)
    }

    /// The puzzle's model with a rule for each of these [`lowered`](Self::lowered) clues.
    pub fn model<'c>(&self, clues: impl IntoIterator<Item = &'c Clue>) -> Model {
        let mut model = self.lowering.builder.model.clone();
        model.cells.truncate(model.cells.len() - ClueMaker::MOST_CONSTANTS);
        for condition in clues.into_iter().filter_map(|clue| clue.condition) {
            model.rules.push(Rule { condition, span: Span::default() });
        }
        model
    }

    /// Forgets the expressions that `work` makes.
    fn trying<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.lowering.builder.model.exprs.len();
        let result = work(self);
        self.lowering.builder.roll_back(before);
        self.lowering.lists.clear();
        result
    }

    fn holds(&mut self, kind: &ClueKind, cells: &[CellId], constants: &[Int]) -> Result<bool> {
        let constants = constants.iter().cloned().map(Value::from).collect();
        let condition = self.lowering.condition_of(kind, cells, constants, Span::default())?.id();
        Ok(condition
            .is_some_and(|condition| self.lowering.builder.model.exprs.holds(condition, &self.filling)))
    }

    /// Values for the first `count` stand-ins under which the condition holds.
    fn solve(&mut self, condition: ExprId, count: usize) -> Option<Vec<Int>> {
        let mut guesses = if count > 0 { self.values_of_parts(condition) } else { Vec::new() };
        let most = if count > 2 { MOST_GUESSED_OF_THREE } else { MOST_GUESSED };
        guesses.extend((0..=most).map(Int::from));

        let first = self.stand_ins[0].index();
        for combination in 0..guesses.len().pow(count as u32) {
            let mut rest = combination;
            for value in &mut self.filling[first..first + count] {
                value.clone_from(&guesses[rest % guesses.len()]);
                rest /= guesses.len();
            }
            if self.lowering.builder.model.exprs.holds(condition, &self.filling) {
                return Some(self.filling[first..first + count].to_vec());
            }
        }
        None
    }

    /// The values of the condition's largest parts that have no stand-in. They make the tightest clue.
    fn values_of_parts(&self, condition: ExprId) -> Vec<Int> {
        let exprs = &self.lowering.builder.model.exprs;
        let mut values = Vec::new();
        let mut open = vec![condition];
        while let Some(part) = open.pop() {
            let has_stand_in = exprs.cells(part).last().is_some_and(|last| *last >= self.stand_ins[0]);
            if has_stand_in {
                open.extend(exprs[part].operands());
            } else if !exprs[part].is_condition() && !matches!(exprs[part], Expr::Constant(_)) {
                values.extend(exprs.value(part, &self.filling).as_ref().and_then(whole).cloned());
            }
        }
        values.truncate(MOST_WORKED_OUT);
        values
    }
}
