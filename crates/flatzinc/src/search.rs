//! Solving a program, and writing its solutions.
//!
//! A variable that nothing bounds is tried in ever wider windows. No window proves anything, so such
//! a search can end only by finding what was asked for, or without knowing.

use crate::build::{Purpose, Translation};
use crate::flat::{Flat, Test, linear};
use loshu_engine::{Control, Finder, Next, Settings, Solutions, Stats, Stopped};
use loshu_model::{Goal, Int};
use rustc_hash::FxHashSet;
use std::sync::{Mutex, PoisonError};

/// How far each window reaches. Products fit machine integers in all but the last.
const REACHES: [u64; 5] = [1 << 4, 1 << 8, 1 << 14, 1 << 29, 1 << 58];
/// For up to this many solutions, the searches that are made for finding beat those for listing.
const FEW: u64 = 16;
/// A wider window must not repeat what was printed, so there is none after this many solutions.
const MOST_REMEMBERED: usize = 1_000_000;

/// Why a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// There is no other solution, or no better one.
    Complete,
    /// It was stopped, or has as many solutions as were wanted.
    Early,
    /// There may be more beyond the values that were tried for this variable.
    Unbounded(String),
}

pub struct Summary {
    pub ending: Ending,
    /// The objective's value in the last solution.
    pub objective: Option<Int>,
    pub nodes: u64,
    /// The names of those that ran.
    pub methods: Vec<&'static str>,
}

/// Takes a solution as FlatZinc writes it, without the line of dashes.
type Print<'a> = &'a (dyn Fn(&str) + Sync);

/// How to search.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// How many solutions to print at most. An objective overrides it.
    pub wanted: u64,
    pub threads: usize,
    pub seed: u64,
    /// The search ends soon after this is true.
    pub stop: &'a (dyn Fn() -> bool + Sync),
}

/// Prints different solutions or, if there is an objective, ever better ones.
pub fn solve(flat: &Flat, Search { wanted, threads, seed, stop }: Search, print: Print) -> Summary {
    let settings = &Settings { threads, seed, ..Settings::default() };
    let control = Control { stop, ..Control::NONE };
    let mut run = Run { flat, settings, control, print, stats: Stats::default(), objective: None };
    let ending = if flat.is_optimisation() { run.optimise() } else { run.satisfy(wanted) };
    Summary {
        ending: ending.unwrap_or(Ending::Early),
        objective: run.objective,
        nodes: run.stats.nodes,
        methods: run.stats.methods.iter().map(|method| method.name()).collect(),
    }
}

struct Run<'a> {
    flat: &'a Flat,
    settings: &'a Settings,
    control: Control<'a>,
    print: Print<'a>,
    stats: Stats,
    objective: Option<Int>,
}

impl Run<'_> {
    fn satisfy(&mut self, wanted: u64) -> Result<Ending, Stopped> {
        let Self { flat, print, .. } = *self;
        let mut printed = 0;
        let mut text = String::new();
        let mut ending = Ending::Early;
        let mut in_earlier_windows = FxHashSet::<String>::default();
        for reach in REACHES {
            let translation = Translation::new(flat.clone(), Purpose::searching(reach));
            let mut visit = |filling: &[Int]| {
                translation.write(flat, filling, &mut text);
                if !in_earlier_windows.contains(&text) {
                    if translation.unbounded.is_some() && in_earlier_windows.len() < MOST_REMEMBERED {
                        in_earlier_windows.insert(text.clone());
                    }
                    print(&text);
                    printed += 1;
                }
                if printed < wanted { Ok(()) } else { Err(Stopped) }
            };
            self.each(&translation, wanted, &mut visit)?;
            ending = translation.unbounded.map_or(Ending::Complete, Ending::Unbounded);
            if ending == Ending::Complete || in_earlier_windows.len() == MOST_REMEMBERED {
                break;
            }
        }
        Ok(ending)
    }

    /// `Ok` if it visited every solution.
    fn each(
        &mut self,
        translation: &Translation,
        wanted: u64,
        visit: &mut dyn FnMut(&[Int]) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let Self { settings, control, .. } = *self;
        let model = &translation.model;
        if wanted <= FEW {
            let found = Finder::new(model, settings).find(&[], wanted as usize, control);
            self.stats.absorb(&found.stats);
            for filling in &found.solutions {
                visit(filling)?;
            }
            return if found.settled { Ok(()) } else { Err(Stopped) };
        }
        let mut solutions = Solutions::new(model, settings, false);
        let ending = loop {
            match solutions.next(control) {
                Next::Solution(filling) => {
                    if let Err(stopped) = visit(&filling) {
                        break Err(stopped);
                    }
                }
                Next::Done => break Ok(()),
                _ => break Err(Stopped),
            }
        };
        self.stats.absorb(&solutions.stats());
        ending
    }

    /// "Better than the best so far" is a rule like any other, and may bound what was unbounded.
    fn optimise(&mut self) -> Result<Ending, Stopped> {
        let mut ending = Ending::Early;
        // The last round only asks whether anything better than the best can exist.
        for reach in REACHES.into_iter().chain([1]) {
            let mut flat = self.flat.clone();
            if let (Some((goal, value)), Some(best)) = (flat.objective, &self.objective) {
                let sign = if goal == Goal::Minimize { 1 } else { -1 };
                flat.require(linear([(sign, value)], 1 - best * sign), Test::AtMostZero);
            }
            let translation = Translation::new(flat, Purpose::searching(reach));
            self.improve(&translation)?;
            ending = translation.unbounded.map_or(Ending::Complete, Ending::Unbounded);
            if ending == Ending::Complete {
                break;
            }
        }
        Ok(ending)
    }

    fn improve(&mut self, translation: &Translation) -> Result<(), Stopped> {
        let model = &translation.model;
        let Some(objective) = model.objective else { return Ok(()) };
        let record = Mutex::new(&mut self.objective);
        // Threads may report out of order.
        let offer = |filling: &[Int]| {
            let Some(value) = model.exprs.value(objective.value, filling).map(|value| value.floor()) else {
                return;
            };
            let mut best = record.lock().unwrap_or_else(PoisonError::into_inner);
            let is_better =
                |best: &Int| if objective.goal == Goal::Minimize { value < *best } else { value > *best };
            if best.as_ref().is_none_or(is_better) {
                let mut text = String::new();
                translation.write(self.flat, filling, &mut text);
                (self.print)(&text);
                **best = Some(value);
            }
        };
        let best = Finder::new(model, self.settings).improve(&[], self.control, &offer);
        if let Some(filling) = &best.solution {
            offer(filling);
        }
        self.stats.absorb(&best.stats);
        if best.proved { Ok(()) } else { Err(Stopped) }
    }
}

impl Translation {
    fn write(&self, flat: &Flat, filling: &[Int], text: &mut String) {
        text.clear();
        let mut values = self.printed.iter().map(|cell| &filling[cell.index()]);
        for output in &flat.outputs {
            output.write(text, &mut values).expect("every output has its cells");
        }
    }
}
