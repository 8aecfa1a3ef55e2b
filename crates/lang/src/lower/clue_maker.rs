//! Clues that are tried on a solution, for a generator to choose among.

use super::Lowering;
use super::clue_condition::mentions;
use crate::Puzzle;
use crate::build::Value;
use crate::clues::{Clue, ClueConstant, ClueKind};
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

    /// Takes another solution in place of the one that it had.
    pub fn set_solution(&mut self, solution: &[Int]) {
        self.filling[..solution.len()].clone_from_slice(solution);
    }

    /// A clue of the kind on these cells that holds in the solution, if there is one that says anything.
    pub fn fit(&mut self, kind: &Arc<ClueKind>, cells: &[CellId]) -> Option<Clue> {
        let count = kind.required();
        if count > ClueMaker::MOST_CONSTANTS {
            return None;
        }
        let solved = self.trying(|maker| -> Result<_> {
            let condition = maker.with_stand_ins(kind, cells)?;
            Ok(condition.and_then(|condition| maker.solve(condition, count)))
        });
        let numbered = |numbers: Vec<Int>| {
            let constants = numbers.into_iter().map(|number| ClueConstant::Number(number.into())).collect();
            Clue::new(kind, cells.to_vec(), constants)
        };
        if solved.is_ok() || count == 0 {
            return solved.ok()?.map(numbered);
        }
        // Nothing can stand in for a list, or for a constant that sets a range or a slice. So each is tried in turn.
        let lists = self.trying(|maker| maker.lists_in_working(kind, cells)).unwrap_or_default();
        let listed =
            lists.into_iter().map(|list| Clue::new(kind, cells.to_vec(), vec![ClueConstant::List(list)]));
        let mut guesses = listed.chain((0..=MOST_GUESSED).map(|guess| numbered(vec![guess.into(); count])));
        guesses.find(|guess| self.trying(|maker| maker.holds(guess)).unwrap_or(false))
    }

    /// The condition of a clue whose constants are the stand-ins; `None` if it is constant.
    fn with_stand_ins(&mut self, kind: &Arc<ClueKind>, cells: &[CellId]) -> Result<Option<ExprId>> {
        let bare = Clue::new(kind, cells.to_vec(), Vec::new());
        let mut values = self.lowering.arguments_for(&bare)?;
        for &stand_in in self.stand_ins.iter().take(kind.required()) {
            values.push(self.lowering.builder.cell(stand_in)?);
        }
        let function = self.lowering.definition_of(&bare)?;
        let value = self.lowering.apply(function, values, Span::default())?;
        Ok(value.id().filter(|_| value.is_condition()))
    }

    /// Labels to try for a kind with one constant: the lists that its condition works out without that constant.
    fn lists_in_working(&mut self, kind: &Arc<ClueKind>, cells: &[CellId]) -> Result<Vec<Vec<Rational>>> {
        let [name] = &kind.constants[..kind.required()] else { return Ok(Vec::new()) };
        let unlabelled = Clue::new(kind, cells.to_vec(), vec![ClueConstant::NotGiven]);
        let function = self.lowering.definition_of(&unlabelled)?;
        let values = self.lowering.arguments_for(&unlabelled)?;
        let mut lists = Vec::new();
        let mut open = vec![&function.body];
        while let Some(part) = open.pop() {
            open.extend(part.parts().into_iter().rev());
            if !mentions(part, name)
                && let Ok(value) = self.lowering.apply_part(function, part, values.clone(), Span::default())
                && let Some(list) = self.in_solution(&value)
            {
                // Where the order does not matter, a label must not give it away.
                let mut sorted = list.clone();
                sorted.sort();
                lists.extend([if list.is_empty() { vec![Rational::ZERO] } else { sorted }, list]);
            }
        }
        Ok(lists)
    }

    /// The numbers that a list has in the solution.
    fn in_solution(&mut self, list: &Value) -> Option<Vec<Rational>> {
        if !list.is_list() {
            return None;
        }
        let builder = &mut self.lowering.builder;
        let mut numbers = Vec::new();
        for item in builder.items(list).ok()? {
            if item.present.is_none_or(|present| builder.model.exprs.holds(present, &self.filling)) {
                let id = builder.id(&item.value).ok()?;
                numbers.push(builder.model.exprs.value(id, &self.filling)?);
            }
        }
        Some(numbers)
    }

    /// The clue with its condition, which is now in the [`model`](Self::model) but is no rule of it.
    pub fn lowered(&mut self, clue: Clue) -> Option<Clue> {
        let condition = self.lowering.condition_of(&clue, Span::default()).ok()?.id()?;
        Some(Clue { condition: Some(condition), ..clue })
    }

    /// Whether a clue of the kind on these cells would make them all differ, whatever its label.
    pub fn makes_distinct(&mut self, kind: &Arc<ClueKind>, cells: &[CellId]) -> bool {
        self.trying(|maker| {
            let Ok(Some(condition)) = maker.with_stand_ins(kind, cells) else { return false };
            let sets = maker.lowering.builder.model.exprs.distinct_sets(vec![condition]);
            sets.iter().any(|set| set.len() == cells.len() && set.iter().all(|cell| cells.contains(cell)))
        })
    }

    /// The puzzle's own kinds by name, and then the standard ones that no name of its own hides.
    pub(crate) fn kinds(&self) -> Vec<Arc<ClueKind>> {
        let mut kinds: Vec<Arc<ClueKind>> = Vec::new();
        for kind in self.lowering.kind_names().into_iter().filter_map(|name| self.lowering.defined_kind(name))
        {
            if kinds.iter().all(|earlier| earlier.name != kind.name) {
                kinds.push(kind);
            }
        }
        kinds
    }

    /// Whether the kind's only constant is a list. Nothing but its condition tells.
    pub(crate) fn takes_list(&mut self, kind: &Arc<ClueKind>, cells: &[CellId]) -> bool {
        if kind.constants.len() != 1 || kind.required() == 0 {
            return false;
        }
        let listed = Clue::new(kind, cells.to_vec(), vec![ClueConstant::List(vec![Rational::ONE; 2])]);
        self.trying(|maker| maker.lowering.condition_of(&listed, Span::default()).is_ok())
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
        self.lowering.asked.clear();
        result
    }

    fn holds(&mut self, clue: &Clue) -> Result<bool> {
        let condition = self.lowering.condition_of(clue, Span::default())?.id();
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
