//! A trellis that is made in turns beside a search, and takes over if it is finished first.

use super::explorer::{Explorer, States};
use super::listing::Chart;
use crate::methods::sweep::legend::Legend;
use crate::methods::sweep::legible::{Request, is_forced, literal_variant};
use crate::methods::sweep::table::Trouble;
use crate::problem::Problem;
use crate::run::cost::sweep::*;
use crate::run::work::{Cost, Progress};
use crate::run::{Control, Settings, Stopped};

/// What a chart is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Solutions,
    SortedSolutions,
    Values,
}

pub struct Standby {
    need: Need,
    /// Made in the first turn.
    explorer: Option<Box<Explorer>>,
    patience: Cost,
}

impl Need {
    /// How many times the cost of a sweep it comes to. `None` if the legend cannot serve.
    fn passes(self, legend: &Legend, steps: usize) -> Option<f64> {
        match self {
            Self::SortedSolutions | Self::Values if !legend.is_stepwise() => None,
            Self::SortedSolutions if !legend.is_in_cell_order() => Some(1.0 + PASSES_A_SPLIT * steps as f64),
            _ => Some(1.0),
        }
    }
}

impl Standby {
    pub fn new(need: Need, settings: &Settings) -> Self {
        let instants = if is_forced(settings) { 0.0 } else { INSTANTS_BEFORE_A_LEGIBLE };
        Self { need, explorer: None, patience: instants * settings.thresholds.instant }
    }

    /// What the search may have spent in all before the next turn. It is infinite once there will be no chart.
    pub fn patience(&self) -> Cost {
        self.patience
    }

    pub fn give_up(&mut self) {
        self.explorer = None;
        self.patience = Cost::INFINITY;
    }

    /// The `problem` is the same in every turn.
    pub fn take_turn(
        &mut self,
        problem: &Problem,
        settings: &Settings,
        control: Control,
    ) -> Result<Option<Chart>, Stopped> {
        if self.explorer.is_none() {
            let sweep =
                Request::new(problem, DEAREST_TRELLIS, settings, control).cheapest(|recurrence, legend| {
                    let passes = self.need.passes(legend, recurrence.steps.len());
                    passes.map_or_else(Vec::new, |passes| literal_variant(recurrence, passes))
                });
            control.check()?;
            self.explorer = sweep.and_then(|sweep| Explorer::new(sweep, States::Dropped)).map(Box::new);
        }
        let Some(explorer) = &mut self.explorer else {
            self.give_up();
            return Ok(None);
        };

        // A finished trellis is sure to answer, which no search is, so it gets the longer turns.
        let budget = if is_forced(settings) { Cost::INFINITY } else { TURN_GROWTH * self.patience };
        if explorer.sweep.cost > budget {
            self.patience = explorer.sweep.cost / TURN_GROWTH;
            return Ok(None);
        }
        match explorer.advance(budget, settings.memory / TRELLISES_TO_THE_MEMORY, control) {
            Ok(Progress::Finished) => {
                let chart = Chart::new(explorer, problem, control)?;
                self.give_up();
                return Ok(Some(chart));
            }
            Ok(Progress::Paused) => self.patience = 2.0 * self.patience.max(1.0),
            Err(Trouble::Stopped) => return Err(Stopped),
            Err(_) => self.give_up(),
        }
        Ok(None)
    }
}
