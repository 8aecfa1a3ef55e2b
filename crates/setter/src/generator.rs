//! A stream of different puzzles.
//!
//! Attempts are numbered, and each depends only on the seed, its stage and its number. Threads make
//! some ahead of time, but they are judged in order, so the number of threads changes nothing.

use crate::brief::Brief;
use crate::census::Census;
use crate::designer::Designer;
use crate::inquiry::{ENDLESS, Inquiry, Stop, Stopped};
use crate::setter::{Made, Plenty, Setter};
use fastrand::Rng;
use loshu_engine::{Settings, Stats};
use loshu_lang::{Error, Puzzle};
use loshu_messages::{Language, say};
use loshu_model::Given;
use loshu_teach::Level;
use sha2::{Digest, Sha256};
use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::ops::Range;

/// How many attempts each thread makes ahead, at most.
const MOST_AHEAD: u64 = 16;

/// Why a generator has no more puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GenerateError {
    /// It was cut short.
    Stopped,
    /// The rules and givens have no solution to start from.
    NoSolution,
    /// It is proved that there are no more of this level.
    Exhausted,
    /// Many attempts in a row made no new puzzle of this level. There may be some all the same.
    OutOfReach,
    /// The puzzle's own givens fix a bracketing, which a printed puzzle could not show.
    HiddenGiven,
}

impl GenerateError {
    /// What `Display` says, in this language.
    pub fn text(self, language: Language) -> String {
        let message = match self {
            Self::Stopped => say::stopped_before_puzzle(),
            Self::NoSolution => say::puzzle_has_no_solution(),
            Self::Exhausted => say::no_more_puzzles(),
            Self::OutOfReach => say::no_more_puzzles_found(),
            Self::HiddenGiven => say::bracketing_is_given(),
        };
        message.text(language)
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(Language::English))
    }
}

impl std::error::Error for GenerateError {}

impl From<Stopped> for GenerateError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Each stage lasts until it finds nothing new.
enum Stage {
    Start,
    Random(Plenty),
    Census(Census),
}

/// What one attempt came to.
pub struct Attempt {
    made: Result<Option<Made>, Stopped>,
    stats: Stats,
}

/// Makes the attempts with these numbers on the caller's threads, and gives them back in order.
type Workers<'a> = &'a mut dyn FnMut(Range<u64>, &(dyn Fn(u64) -> Attempt + Sync)) -> Vec<Attempt>;

pub struct Generator {
    brief: Brief,
    setter: Setter,
    /// Present if more than a level was asked for.
    designer: Option<Designer>,
    inquiry: Inquiry,
    threads: u64,
    stage: Stage,
    /// How many attempts this stage has started, and those that are not yet judged.
    started: u64,
    waiting: VecDeque<Attempt>,
    /// How many attempts in a row have made nothing new.
    misses: usize,
    /// How many puzzles are made, and how many of them before this level's.
    made: u64,
    made_earlier: u64,
    /// A digest of each puzzle of this level so far.
    seen: HashSet<[u8; 32]>,
    /// What the engine did to check the puzzles, since the caller last took this.
    pub stats: Stats,
}

impl Generator {
    /// Adds only givens, to those in the puzzle's text and those that are `added`.
    pub fn new(puzzle: Puzzle, added: &[Given], level: Option<Level>, settings: &Settings) -> Self {
        Self {
            brief: Brief { levels: level.into_iter().collect(), ..Brief::default() },
            inquiry: Inquiry::new(&puzzle.model, settings),
            setter: Setter::new(puzzle, added.to_vec(), level, settings),
            designer: None,
            threads: settings.threads as u64,
            stage: Stage::Start,
            started: 0,
            waiting: VecDeque::new(),
            misses: 0,
            made: 0,
            made_earlier: 0,
            seen: HashSet::new(),
            stats: Stats::default(),
        }
    }

    /// The error is for a brief that does not suit the puzzle.
    pub fn to_brief(
        puzzle: &Puzzle,
        added: &[Given],
        brief: &Brief,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let designer = if brief.asks_only_levels() { None } else { Some(Designer::new(puzzle, brief)?) };
        let source = designer.as_ref().map_or_else(|| puzzle.clone(), Designer::source);
        Ok(Self {
            brief: brief.clone(),
            designer,
            ..Self::new(source, added, brief.level_after(0), settings)
        })
    }

    /// It must not be asked again after an error.
    pub fn next_puzzle(&mut self, stop: Stop, workers: Workers) -> Result<Made, GenerateError> {
        let level = self.brief.level_after(self.made);
        if level != self.setter.level {
            self.setter.level = level;
            self.stage = Stage::Start;
            self.made_earlier = self.made;
            self.seen.clear();
        }
        loop {
            if self.is_stage_spent() {
                self.stage = self.next_stage(stop)?;
                self.started = 0;
                self.misses = 0;
                self.waiting.clear();
                continue;
            }
            if self.waiting.is_empty() {
                self.attempt_some(stop, workers);
            }
            let attempt = self.waiting.pop_front().ok_or(Stopped)?;
            if let Some(made) = attempt.made? {
                let is_new = self.seen.insert(digest(&made));
                if is_new {
                    self.misses = 0;
                    self.made += 1;
                    return Ok(made);
                }
            }
            self.misses += 1;
        }
    }

    /// The level of the puzzle that was last asked for.
    pub fn level(&self) -> Option<Level> {
        self.setter.level
    }

    fn is_stage_spent(&self) -> bool {
        // Attempts on a large puzzle cost more, and miss less.
        let mut most_misses = (30_000 / self.setter.open.len().max(1)).clamp(30, 400);
        if self.designer.as_ref().is_some_and(Designer::invents) {
            most_misses = most_misses / 16 + 10;
        }
        match &self.stage {
            Stage::Start => true,
            Stage::Random(_) => self.misses >= most_misses,
            Stage::Census(census) => self.started == census.size() && self.waiting.is_empty(),
        }
    }

    fn next_stage(&mut self, stop: Stop) -> Result<Stage, GenerateError> {
        match self.stage {
            Stage::Start => {
                self.check_start(stop)?;
                Ok(Stage::Random(Plenty::Few))
            }
            _ if self.designer.is_some() => Err(GenerateError::OutOfReach),
            // More givens will not reach a level that the fewest do not.
            Stage::Random(Plenty::Few) if !self.seen.is_empty() => Ok(Stage::Random(Plenty::ToSpare)),
            Stage::Random(_) => {
                let census = Census::take(&self.setter, &mut self.rng(u64::MAX), &mut self.inquiry, stop)?;
                census.map(Stage::Census).ok_or(GenerateError::OutOfReach)
            }
            Stage::Census(_) => Err(GenerateError::Exhausted),
        }
    }

    /// Refuses a puzzle from which none can be set.
    fn check_start(&mut self, stop: Stop) -> Result<(), GenerateError> {
        let Setter { puzzle, added, .. } = &self.setter;
        if puzzle.model.givens.iter().chain(added).any(|given| puzzle.is_bracketing(given.cell)) {
            return Err(GenerateError::HiddenGiven);
        }
        let wanted = if self.designer.is_some() { 2 } else { 1 };
        let found = self.inquiry.find(added, wanted, ENDLESS, stop)?.unwrap_or_default();
        if found.is_empty() {
            return Err(GenerateError::NoSolution);
        }
        // With one solution already, nothing that is added could be needed.
        if let Some(designer) = &self.designer
            && (found.len() == 1 || designer.room(&self.setter).is_none())
        {
            return Err(GenerateError::Exhausted);
        }
        Ok(())
    }

    fn rng(&self, attempt: u64) -> Rng {
        let mut stream = Rng::with_seed(self.setter.settings.seed).u64(..);
        if let Stage::Random(Plenty::ToSpare) = self.stage {
            stream ^= 1 << 63;
        }
        // The levels of one set do not start from the same solutions.
        stream ^= self.made_earlier << 40;
        Rng::with_seed(stream.wrapping_add(attempt)).fork()
    }

    /// Starts with one attempt for each thread, so that asking for one puzzle wastes little.
    fn attempt_some(&mut self, stop: Stop, workers: Workers) {
        let each = if self.threads == 1 { 1 } else { (self.started / self.threads / 4).clamp(1, MOST_AHEAD) };
        let mut end = self.started + self.threads * each;
        if let Stage::Census(census) = &self.stage {
            end = end.min(census.size());
        }
        let attempts = workers(self.started..end, &|number| self.attempt(number, stop));
        for attempt in attempts {
            self.stats.absorb(&attempt.stats);
            self.waiting.push_back(attempt);
        }
        self.started = end;
    }

    fn attempt(&self, number: u64, stop: Stop) -> Attempt {
        let plenty = match &self.stage {
            Stage::Census(census) => {
                let (cells, solution) = census.puzzle(number, &self.setter.open);
                return Attempt {
                    made: self.setter.graded(&cells, solution, None, stop),
                    stats: Stats::default(),
                };
            }
            Stage::Random(plenty) => *plenty,
            Stage::Start => Plenty::Few,
        };
        let mut rng = self.rng(number);
        let mut inquiry = self.inquiry.clone();
        inquiry.stats = Stats::default();
        let made = match &self.designer {
            Some(designer) => designer.attempt(&self.setter, &mut rng, &mut inquiry, stop),
            None => self.setter.attempt(&mut rng, plenty, &mut inquiry, stop),
        };
        Attempt { made, stats: inquiry.stats }
    }
}

/// What tells a puzzle from the others: its new givens, and its clues if any were invented.
fn digest(made: &Made) -> [u8; 32] {
    let mut givens: Vec<&Given> = made.new_givens.iter().collect();
    givens.sort_by_key(|given| given.cell);
    let mut hash = Sha256::new();
    for Given { cell, value } in givens {
        hash.update(format!("{}={value};", cell.index()));
    }
    for clue in made.rewritten.iter().flat_map(|puzzle| &puzzle.clues) {
        hash.update(format!("{}{:?}{:?};", clue.kind.name, clue.cells, clue.constants));
    }
    hash.finalize().into()
}
