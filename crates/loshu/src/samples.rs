//! Random solutions.

use crate::Language;
use crate::best::Scope;
use crate::stop::{Deadline, Supervision};
use crate::{Puzzle, Solution, Solver, Stats};
use loshu_engine::sample::{RandomRestarts, Sampler};
use loshu_engine::{Control, Next, Settings, Stopped};
use loshu_messages::say;
use std::fmt;
use std::time::Duration;

const USUAL_PATIENCE: Duration = Duration::from_secs(30);

impl Solver {
    /// Independent random solutions, without end, in which every solution is exactly as likely as any
    /// other. They are single solutions, whatever `up to` says, and may repeat. They depend on the
    /// puzzle and the [`seed`](Self::seed), and on no other setting but [`best`](Self::best).
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("grid 4; same(sums(rows, columns, diagonals))")?;
    /// for solution in loshu::Solver::new().seed(7).samples(&puzzle).take(3) {
    ///     println!("{}\n", solution?);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn samples(&self, puzzle: &Puzzle) -> Samples {
        Samples::new(self, puzzle, Distribution::Uniform)
    }

    /// Random solutions that are **not uniform**: some are likelier than others, and some may never
    /// come. It copes with any puzzle that [`solve`](Self::solve) does, and uses one thread.
    pub fn random_solutions(&self, puzzle: &Puzzle) -> Samples {
        Samples::new(self, puzzle, Distribution::Any)
    }
}

/// Why [`Samples`] ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SampleError {
    /// The solver was stopped.
    Stopped,
    /// A uniform solution would take longer than [`Samples::patience`] allows. This comes first or never.
    OutOfReach,
}

impl SampleError {
    /// What `Display` says, in this language.
    pub fn text(self, language: Language) -> String {
        let message = match self {
            Self::Stopped => say::stopped_before_sample(),
            Self::OutOfReach => say::samples_out_of_reach(),
        };
        message.text(language)
    }
}

impl fmt::Display for SampleError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(Language::English))
    }
}

impl std::error::Error for SampleError {}

/// Random solutions, drawn as they are asked for; see [`Solver::samples`].
///
/// It ends at once if there is no solution, and otherwise only after an error. The solver's timeout
/// covers all of them.
#[must_use = "nothing is drawn until solutions are asked for"]
pub struct Samples {
    puzzle: Puzzle,
    scope: Scope,
    settings: Settings,
    supervision: Supervision,
    deadline: Deadline,
    patience: Duration,
    distribution: Distribution,
    /// Made when the first solution is asked for.
    source: Option<Source>,
    ended: bool,
}

enum Source {
    Uniform(Box<Sampler>),
    Restarts(Box<RandomRestarts>),
}

#[derive(Clone, Copy, Debug)]
enum Distribution {
    Uniform,
    Any,
}

impl Source {
    fn new(
        distribution: Distribution,
        puzzle: &Puzzle,
        scope: Scope,
        settings: &Settings,
        control: Control,
    ) -> Result<Self, Stopped> {
        let mut model = puzzle.model();
        scope.narrow(&mut model, settings, control, &mut loshu_engine::Stats::default())?;
        Ok(match distribution {
            Distribution::Uniform => Self::Uniform(Box::new(Sampler::new(&model, settings, control)?)),
            Distribution::Any => Self::Restarts(Box::new(RandomRestarts::new(&model, settings, control)?)),
        })
    }
}

impl Samples {
    fn new(solver: &Solver, puzzle: &Puzzle, distribution: Distribution) -> Self {
        Self {
            puzzle: puzzle.clone(),
            scope: solver.scope,
            settings: solver.settings.clone(),
            supervision: solver.supervision.clone(),
            deadline: solver.supervision.deadline(),
            patience: USUAL_PATIENCE,
            distribution,
            source: None,
            ended: false,
        }
    }

    /// How long a uniform solution may be expected to take on one core; 30 seconds by default. The
    /// time is estimated beforehand, and no clock is read.
    pub fn patience(mut self, time: Duration) -> Self {
        self.patience = time;
        self
    }

    /// That estimate, once a uniform solution has been asked for. It is rough, and may be infinite.
    pub fn seconds_each(&self) -> Option<f64> {
        if let Some(Source::Uniform(sampler)) = &self.source { Some(sampler.cost() / 1e9) } else { None }
    }

    /// How the solutions so far were drawn.
    pub fn stats(&self) -> Stats {
        Stats(match &self.source {
            Some(Source::Uniform(sampler)) => sampler.stats.clone(),
            Some(Source::Restarts(restarts)) => restarts.stats.clone(),
            None => Default::default(),
        })
    }
}

impl Iterator for Samples {
    type Item = Result<Solution, SampleError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let draw = |control: Control| {
            if control.stopped() {
                return Ok(Next::Stopped);
            }
            let source = match &mut self.source {
                Some(source) => source,
                None => {
                    match Source::new(self.distribution, &self.puzzle, self.scope, &self.settings, control) {
                        Ok(source) => self.source.insert(source),
                        Err(Stopped) => return Ok(Next::Stopped),
                    }
                }
            };
            match source {
                Source::Uniform(sampler) if sampler.cost() / 1e9 > self.patience.as_secs_f64() => {
                    Err(SampleError::OutOfReach)
                }
                Source::Uniform(sampler) => Ok(sampler.next(control)),
                Source::Restarts(restarts) => Ok(restarts.next(control)),
            }
        };
        let next = self.supervision.run_until(|| self.supervision.wants_stop(self.deadline), draw);
        self.ended = !matches!(next, Ok(Next::Solution(_)));
        match next {
            Ok(Next::Solution(filling)) => Some(Ok(Solution::new(&self.puzzle, filling))),
            Ok(Next::Done) => None,
            Ok(Next::Stopped) => Some(Err(SampleError::Stopped)),
            Err(error) => Some(Err(error)),
        }
    }
}

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Samples")
            .field("puzzle", &self.puzzle)
            .field("distribution", &self.distribution)
            .finish_non_exhaustive()
    }
}
