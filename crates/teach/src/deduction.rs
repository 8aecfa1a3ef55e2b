//! One piece of reasoning: where to look, and what follows.

use crate::Tactic;
use crate::rules::{ConstraintId, Recipe, Var};
use crate::sheet::Sheet;
use crate::tactics::chains::{self, Link};
use crate::tactics::paths::Sight;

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
    /// At the few fillings of an equation that is the only rule.
    Try(ConstraintId),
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
    /// At a house, less the sums that lie in it.
    Leftover(Recipe),
    /// At the numbers that a clue can use at all, and at how large or small it lets each cell be.
    Glance(ConstraintId),
    /// At the ways to fill a whole clue.
    Clue(ConstraintId),
    /// At a number whose places in some groups all lie in as many others.
    Fish {
        value: i64,
        bases: Vec<ConstraintId>,
        covers: Vec<ConstraintId>,
    },
    /// At links, each of which ends in a mark that clashes with the start of the next.
    Chain(Vec<Link>),
    Path(Sight),
    /// At the one way to choose an equation's numbers, signs and brackets.
    Back(ConstraintId),
}

impl Look {
    pub fn tactic(&self) -> Tactic {
        match self {
            Self::Last(_) | Self::Repeat(..) => Tactic::LastCell,
            Self::OnlyNumber(_) | Self::OnlyPlace(..) => Tactic::OnlyChoice,
            Self::Glance(_) => Tactic::OneClue,
            Self::Leftover(_) => Tactic::Leftover,
            Self::Try(_) => Tactic::Trying,
            Self::Add(_) => Tactic::AddingLines,
            Self::Fish { .. } | Self::Chain(_) => Tactic::Patterns,
            Self::Back(_) => Tactic::WorkingBack,
            Self::Path(sight) => sight.tactic(),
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

/// What an unknown may still hold. One number is written in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effect {
    pub var: Var,
    pub values: Vec<i64>,
}

impl Effect {
    pub fn writing(var: Var, value: i64) -> Self {
        Self { var, values: vec![value] }
    }

    /// The number that it writes in, if it leaves just one.
    pub fn written(&self) -> Option<i64> {
        match self.values[..] {
            [value] => Some(value),
            _ => None,
        }
    }

    /// Whether it leaves several numbers.
    pub fn only_narrows(&self) -> bool {
        self.values.len() > 1
    }
}

/// Among the deductions of one rung, a person would choose one for which this is least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort {
    is_no_dead_end: bool,
    is_no_repeat: bool,
    writes_nothing: bool,
    /// How much there is to look at.
    size: usize,
}

#[derive(Clone, Debug)]
pub struct Deduction {
    pub look: Look,
    /// No effect at all is a dead end.
    pub effects: Vec<Effect>,
    pub ways: Ways,
}

impl Deduction {
    pub fn dead_end(look: Look) -> Self {
        Self { look, effects: Vec::new(), ways: Ways::default() }
    }

    /// `None` if there are no effects. Where some write a number in, the pencil marks are left for later.
    pub fn new(look: Look, mut effects: Vec<Effect>) -> Option<Self> {
        let fewest_left = effects.iter().map(|effect| effect.values.len()).min()?;
        match fewest_left {
            0 => return Some(Self::dead_end(look)),
            1 => effects.retain(|effect| effect.written().is_some()),
            _ => {}
        }
        Some(Self { look, effects, ways: Ways::default() })
    }

    /// What follows if an unknown can hold only these `values`.
    pub fn leaving(look: Look, var: Var, values: Vec<i64>) -> Self {
        if values.is_empty() {
            return Self::dead_end(look);
        }
        Self { look, effects: vec![Effect { var, values }], ways: Ways::default() }
    }

    pub fn is_dead_end(&self) -> bool {
        self.effects.is_empty()
    }

    pub fn written(&self) -> impl Iterator<Item = (Var, i64)> {
        self.effects.iter().filter_map(|effect| Some((effect.var, effect.written()?)))
    }

    pub fn apply(&self, sheet: &mut Sheet) {
        for effect in &self.effects {
            match effect.written() {
                Some(value) => sheet.write(effect.var, value),
                None => sheet.narrow(effect.var, effect.values.clone()),
            }
        }
    }

    pub fn effort(&self, sheet: &Sheet) -> Effort {
        let size = match &self.look {
            // Of two equations, few multiples are plainest.
            Look::Add(recipe) if let [a, b] = recipe[..] => (a.times.abs() + b.times.abs()) as usize,
            Look::Leftover(recipe) | Look::Add(recipe) => recipe.len(),
            Look::OnlyPlace(id, _) => sheet.open(*id).count(),
            Look::Glance(id) | Look::Clue(id) => {
                sheet.open(*id).filter_map(|var| sheet.choice_count(var)).sum()
            }
            Look::Fish { bases, .. } => bases.len(),
            Look::Chain(chain) => chains::shape(sheet, chain) as usize,
            _ => 0,
        };
        let listing = self.ways.list.len() * self.ways.vars.len();
        Effort {
            is_no_dead_end: !self.is_dead_end(),
            is_no_repeat: !matches!(self.look, Look::Repeat(..)),
            writes_nothing: self.written().next().is_none(),
            size: size + listing,
        }
    }
}
