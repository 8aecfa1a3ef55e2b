//! A search as a stream of steps to watch.

use crate::search::{Fate, Placed, Search};
use crate::{Cut, Searcher};
use loshu_model::{Choices, Int, Model};
use std::collections::HashSet;

pub enum Step {
    Place { cell: usize, value: Int },
    Cut(Cut),
    Solved,
    Remove { cell: usize },
}

/// Every step of a search, but for those in helper cells, such as the digits of numerals.
pub struct Steps {
    search: Box<dyn Search>,
    shown: usize,
    repeats: Option<Repeats>,
    phase: Phase,
}

/// A search meets a solution once for each way to fill its hidden cells, and only the first time is a step.
struct Repeats {
    /// What has been placed in the shown cells.
    filling: Vec<Int>,
    seen: HashSet<Vec<Int>>,
}

/// How far the search has got with the node that it stands at.
enum Phase {
    Arrived,
    Exploring,
    Leaving,
}

impl Steps {
    pub fn new(model: Model, searcher: Searcher) -> Self {
        let shown = model.shown();
        let repeats = match model.choices {
            Choices::None => None,
            Choices::Free(_) => Some(Repeats { filling: vec![Int::ZERO; shown], seen: HashSet::new() }),
        };
        Self { search: searcher.start(model), shown, repeats, phase: Phase::Arrived }
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        loop {
            match self.phase {
                Phase::Arrived => match self.search.fate() {
                    Fate::Open => self.phase = Phase::Exploring,
                    Fate::Solved => {
                        self.phase = Phase::Leaving;
                        if self
                            .repeats
                            .as_mut()
                            .is_none_or(|repeats| repeats.seen.insert(repeats.filling.clone()))
                        {
                            return Some(Step::Solved);
                        }
                    }
                    Fate::Cut => {
                        self.phase = Phase::Leaving;
                        return Some(Step::Cut(self.search.cut()));
                    }
                },
                Phase::Exploring => {
                    let has_entered = self.search.enter();
                    if !has_entered {
                        self.phase = Phase::Leaving;
                        continue;
                    }
                    self.phase = Phase::Arrived;
                    let Placed { cell, value } = self.search.latest()?;
                    if cell < self.shown {
                        if let Some(repeats) = &mut self.repeats {
                            repeats.filling[cell] = value.clone();
                        }
                        return Some(Step::Place { cell, value });
                    }
                }
                Phase::Leaving => {
                    // The search ends when it would leave the root.
                    let Placed { cell, .. } = self.search.latest()?;
                    self.search.leave();
                    self.phase = Phase::Exploring;
                    if cell < self.shown {
                        return Some(Step::Remove { cell });
                    }
                }
            }
        }
    }
}
