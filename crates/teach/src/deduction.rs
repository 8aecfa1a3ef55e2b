//! One piece of reasoning: where to look, and what follows.

use crate::Tactic;
use crate::rules::{ConstraintId, Recipe, Var};
use crate::sheet::Sheet;

/// Where to look. It assumes nothing, so it can be tried again on another sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Look {
    /// At a constraint with at most one empty cell.
    Last(ConstraintId),
    /// At a number that a group holds too often.
    Repeat(ConstraintId, i64),
    OnlyNumber(Var),
    OnlyPlace(ConstraintId, i64),
    /// At the ways to complete a sum or a test.
    Ways(ConstraintId),
    /// At how large or small a constraint lets an unknown be.
    Size(ConstraintId, Var),
    /// At a number whose places in one group all lie in another.
    Confined {
        from: ConstraintId,
        to: ConstraintId,
        value: i64,
    },
    /// At cells of a group that have only as many numbers among them.
    FewNumbers(ConstraintId, Vec<Var>),
    /// At numbers of a full group that have only as many places among them.
    FewPlaces(ConstraintId, Vec<i64>),
    Add(Recipe),
    /// At the ways to fill a whole clue.
    Clue(ConstraintId),
    /// At a number whose places in some groups all lie in as many others.
    Fish {
        value: i64,
        bases: Vec<ConstraintId>,
        covers: Vec<ConstraintId>,
    },
    /// At a cell with two numbers, either of which gives one of the wings the same third.
    Wing {
        pivot: Var,
        wings: [Var; 2],
    },
}

impl Look {
    pub fn tactic(&self) -> Tactic {
        match self {
            Self::Last(_) | Self::Repeat(..) => Tactic::LastCell,
            Self::OnlyNumber(_) | Self::OnlyPlace(..) => Tactic::OnlyChoice,
            Self::Add(_) => Tactic::AddingLines,
            Self::Fish { .. } | Self::Wing { .. } => Tactic::Patterns,
            _ => Tactic::Combinations,
        }
    }
}

/// All the ways to fill some unknowns.
#[derive(Clone, Debug, Default)]
pub struct Ways {
    pub vars: Vec<Var>,
    /// Ascending sets where the order does not matter; otherwise a value for each of `vars`.
    pub list: Vec<Vec<i64>>,
    /// The numbers that every way uses, and so no other cell of a shared group can.
    pub claimed: Vec<i64>,
}

#[derive(Clone, Debug)]
pub struct Deduction {
    pub look: Look,
    /// What each unknown may still hold; one number is written in. No effect at all is a dead end.
    pub effects: Vec<(Var, Vec<i64>)>,
    pub ways: Ways,
}

impl Deduction {
    pub fn dead_end(look: Look) -> Self {
        Self { look, effects: Vec::new(), ways: Ways::default() }
    }

    /// `None` if there are no effects. Where some write a number in, the pencil marks are left for later.
    pub fn new(look: Look, mut effects: Vec<(Var, Vec<i64>)>) -> Option<Self> {
        match effects.iter().map(|effect| effect.1.len()).min()? {
            0 => effects.clear(),
            1 => effects.retain(|effect| effect.1.len() == 1),
            _ => {}
        }
        Some(Self { look, effects, ways: Ways::default() })
    }

    pub fn is_dead_end(&self) -> bool {
        self.effects.is_empty()
    }

    pub fn written(&self) -> impl Iterator<Item = (Var, i64)> {
        self.effects.iter().filter(|effect| effect.1.len() == 1).map(|(var, values)| (*var, values[0]))
    }

    pub fn apply(&self, sheet: &mut Sheet) {
        for (var, values) in &self.effects {
            match values[..] {
                [value] => sheet.write(*var, value),
                _ => sheet.narrow(*var, values.clone()),
            }
        }
    }

    /// Among the deductions of one rung, a person would choose one for which this is least.
    pub fn effort(&self, sheet: &Sheet) -> (bool, bool, usize) {
        let size = match &self.look {
            Look::Add(recipe) => recipe.len(),
            Look::OnlyPlace(id, _) => sheet.open(*id).count(),
            Look::Clue(id) => sheet.open(*id).map(|var| sheet.choices(var).map_or(0, <[i64]>::len)).sum(),
            Look::Fish { bases, .. } => bases.len(),
            _ => 0,
        };
        let listing = self.ways.list.len() * self.ways.vars.len();
        (!self.is_dead_end(), self.written().next().is_none(), size + listing)
    }
}
