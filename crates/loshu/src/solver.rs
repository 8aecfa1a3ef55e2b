//! The questions that can be asked of a puzzle.

use crate::best::Scope;
use crate::solutions::Order;
use crate::stop::{Deadline, Supervision};
use crate::{Cancel, Count, Error, ErrorKind, Estimate, Fraction, Integer, Method, PossibleValues, Puzzle};
use crate::{Solution, Solutions, Stats, Stopped, Tally, Technique, Verdict};
use loshu_engine::{Feature, Finder, Settings};
use loshu_messages::say;
use loshu_model::{Domain, Int};
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// Answers questions about puzzles. It chooses its own methods; no setting but
/// [`raw`](Self::raw) and [`best`](Self::best) changes a count, a verdict or a sorted list.
///
/// Keep one solver for many sets of givens: [`solve`](Self::solve) and [`check`](Self::check) prepare
/// a puzzle's rules only once.
///
/// ```
/// use loshu::{Puzzle, Solver};
/// use std::time::Duration;
///
/// let puzzle = Puzzle::parse("grid 7; same(sums(rows, columns, diagonals))")?;
/// match Solver::new().threads(2).timeout(Duration::from_millis(50)).count(&puzzle) {
///     Ok(count) => println!("exactly {count}"),
///     Err(stopped) => println!("at least {}", stopped.so_far()),
/// }
/// # Ok::<(), loshu::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Solver {
    pub(crate) settings: Settings,
    pub(crate) scope: Scope,
    pub(crate) supervision: Supervision,
    pub(crate) stats: Stats,
    pub(crate) exchange: Option<PathBuf>,
    /// The last puzzle that `solve` or `check` prepared.
    prepared: Option<Prepared>,
}

#[derive(Clone)]
struct Prepared {
    puzzle: Puzzle,
    finder: Finder,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// Settings.
impl Solver {
    /// A solver that uses every core and has no time limit.
    pub fn new() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            settings: Settings { threads, ..Settings::default() },
            scope: Scope::All,
            supervision: Supervision::default(),
            stats: Stats::default(),
            exchange: None,
            prepared: None,
        }
    }

    fn change(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self.prepared = None;
        self
    }

    /// Uses this many threads, and at least one. With one, all work is done on the caller's thread.
    pub fn threads(self, threads: usize) -> Self {
        self.change(|settings| settings.threads = threads.max(1))
    }

    /// How many threads it uses.
    pub fn thread_count(&self) -> usize {
        self.settings.threads
    }

    /// Bounds the tables of subproblems; 2 GB by default. At the bound a count slows down and stays right.
    pub fn memory(self, bytes: u64) -> Self {
        self.change(|settings| settings.memory = usize::try_from(bytes).unwrap_or(usize::MAX))
    }

    /// Whether to ignore `up to`, and go by single solutions instead of classes.
    pub fn raw(self, raw: bool) -> Self {
        self.change(|settings| settings.raw = raw)
    }

    /// Seeds the random choices; 0 by default. On one thread, the same seed finds the same solution.
    pub fn seed(self, seed: u64) -> Self {
        self.change(|settings| settings.seed = seed)
    }

    /// Uses this method wherever it applies.
    pub fn method(self, method: Method) -> Self {
        self.change(|settings| settings.method = Some(method.0))
    }

    /// Turns off an optimisation, so that an answer can be checked without it.
    pub fn without(self, technique: Technique) -> Self {
        self.change(|settings| technique.turn_off(&mut settings.techniques))
    }

    /// Lets the shards of a count share its sweeps through this folder, which all of them must reach.
    /// Give it when making the [`split`](Self::split) too. It changes no shard's result.
    pub fn exchange(self, folder: impl Into<PathBuf>) -> Self {
        Self { exchange: Some(folder.into()), ..self }
    }

    /// Stops each question after this long. It needs a clock; where there is none, use
    /// [`stop_when`](Self::stop_when).
    pub fn timeout(mut self, time: Duration) -> Self {
        self.supervision.timeout = Some(time);
        self
    }

    /// Also stops when `cancel` is switched.
    pub fn cancel_with(self, cancel: &Cancel) -> Self {
        let cancel = cancel.clone();
        self.stop_when(move || cancel.is_cancelled())
    }

    /// Also stops when `stop` returns true. It is asked every millisecond or so, from any thread.
    pub fn stop_when(mut self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.supervision.stops.push(Arc::new(stop));
        self
    }

    /// Tells `progress` the share of the work that is done, from 0 to 1, where that can be judged. It
    /// is called from any thread.
    pub fn on_progress(mut self, progress: impl Fn(f64) + Send + Sync + 'static) -> Self {
        self.supervision.progress = Some(Arc::new(progress));
        self
    }

    /// A search also stops when the system has almost no more memory to give, and then calls `refused`,
    /// from any thread.
    pub fn on_memory_refused(mut self, refused: impl Fn() + Send + Sync + 'static) -> Self {
        self.supervision.on_memory_refused = Some(Arc::new(refused));
        self
    }

    /// How the answers so far were reached, all taken together.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}

/// Questions.
impl Solver {
    /// How many solutions there are. If stopped, it has lower bounds.
    pub fn count(&mut self, puzzle: &Puzzle) -> Result<Count, Stopped<Count>> {
        self.count_with(puzzle, None)
    }

    /// The [`count`](Self::count) modulo a number, which for a long thin figure is far quicker. The outer error
    /// is for a modulus below 1. If stopped, it has lower bounds on the whole count.
    pub fn count_modulo(
        &mut self,
        puzzle: &Puzzle,
        modulus: &Integer,
    ) -> Result<Result<Integer, Stopped<Count>>, Error> {
        if modulus.0 < Int::ONE {
            let error = Error::saying(ErrorKind::Input, say::modulus_is_not_positive(modulus));
            return Err(error.advising(say::least_whole_number(1)));
        }
        let count = self.count_with(puzzle, Some(&modulus.0));
        Ok(count.map(|count| count.value().modulo(modulus).expect("the modulus is positive")))
    }

    /// With a `modulus`, a finished count is right only modulo that.
    fn count_with(&mut self, puzzle: &Puzzle, modulus: Option<&Int>) -> Result<Count, Stopped<Count>> {
        let has_classes = puzzle.has_classes() && !self.settings.raw;
        let count = self.supervision.run(|control| {
            let mut model = puzzle.model();
            let mut stats = loshu_engine::Stats::default();
            let known = |total: Int, exact: bool, stats| loshu_engine::Count {
                total,
                classes: has_classes.then_some(Int::ZERO),
                exact,
                stats,
            };
            let Ok(optimum) = self.scope.narrow(&mut model, &self.settings, control, &mut stats) else {
                return known(Int::ZERO, false, stats);
            };
            if !has_classes && let Some(total) = optimum.and_then(|optimum| optimum.count) {
                return known(total, true, stats);
            }
            self.stats.0.absorb(&stats);

            let count = match modulus {
                Some(modulus) => loshu_engine::count_modulo(&model, modulus, &self.settings, control),
                None => loshu_engine::count(&model, &self.settings, control),
            };
            let gave_up = !count.exact && !control.stopped();
            if gave_up && count.stats.features.contains(&Feature::RefusedMemory) {
                self.supervision.report_refused_memory();
            }
            count
        });
        self.stats.0.absorb(&count.stats);
        Stopped::unless(
            count.exact,
            Count { total: Integer(count.total), classes: count.classes.map(Integer) },
        )
    }

    /// One solution, the best where there is an objective; `None` if it is proved that there is none.
    /// If stopped, it has the best that was seen.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Option<Solution>, Stopped<Option<Solution>>> {
        if puzzle.objective().is_none() {
            let Found { mut solutions, settled } = self.search_for(puzzle, 1);
            return Stopped::unless(settled, solutions.pop());
        }
        let best = self.with_finder(puzzle, |finder, control| finder.best(puzzle.added_givens(), control));
        self.stats.0.absorb(&best.stats);
        Stopped::unless(best.proved, best.solution.map(|filling| Solution::best(puzzle, filling)))
    }

    /// Whether there is exactly one solution. If stopped, it has the one solution seen, if any.
    pub fn check(&mut self, puzzle: &Puzzle) -> Result<Verdict, Stopped<Option<Solution>>> {
        let Found { solutions, settled } = self.search_for(puzzle, 2);
        let mut solutions = solutions.into_iter();
        match (solutions.next(), solutions.next()) {
            (Some(first), Some(second)) => Ok(Verdict::Several(first, second)),
            (first, _) if !settled => Err(Stopped::with(first)),
            (first, _) => Ok(first.map_or(Verdict::None, Verdict::Unique)),
        }
    }

    /// As many solutions as are `wanted`, from different classes, or all if there are fewer. For a few
    /// solutions of a large puzzle it is far quicker than [`solutions`](Self::solutions). If stopped, it
    /// has those that were seen.
    pub fn find(&mut self, puzzle: &Puzzle, wanted: usize) -> Result<Vec<Solution>, Stopped<Vec<Solution>>> {
        if wanted == 0 {
            return Ok(Vec::new());
        }
        let Found { solutions, settled } = self.search_for(puzzle, wanted);
        Stopped::unless(settled, solutions)
    }

    /// Every solution (one for each class), lazily and in constant memory, in no stated order.
    pub fn solutions(&self, puzzle: &Puzzle) -> Solutions {
        Solutions::new(self, puzzle, Order::AsFound)
    }

    /// Every solution (the least of each class), in increasing order of the values in cell order. It
    /// is lazy too, but may be slower.
    pub fn sorted_solutions(&self, puzzle: &Puzzle) -> Solutions {
        Solutions::new(self, puzzle, Order::Sorted)
    }

    /// The [`sorted_solutions`](Self::sorted_solutions) without the first `skip`, which are counted instead of
    /// visited where that is quicker.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("row 12")?;
    /// let mut last = loshu::Solver::new().sorted_solutions_after(&puzzle, &479_001_599.into());
    /// assert_eq!(last.next().expect("one is left")?.to_string(), "12 11 10  9  8  7  6  5  4  3  2  1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sorted_solutions_after(&self, puzzle: &Puzzle, skip: &Integer) -> Solutions {
        Solutions::new(self, puzzle, Order::SortedAfter(skip.clone()))
    }

    /// How many single solutions give `expression` each value. The outer error is for an expression
    /// that makes no sense or is a list. If stopped, it has lower bounds.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("grid 3; same(sums(rows, columns, diagonals))")?;
    /// let tally = loshu::Solver::new().tally(&puzzle, "board[2, 2]")??;
    /// let lines: Vec<_> = tally.iter().map(|(value, count)| format!("{value} {count}")).collect();
    /// assert_eq!(lines, ["5 8"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tally(
        &mut self,
        puzzle: &Puzzle,
        expression: &str,
    ) -> Result<Result<Tally, Stopped<Tally>>, Error> {
        let expression = puzzle.compiled().expression(expression).map_err(Error::from_lang)?;
        let (model, value) = expression.single().map_err(Error::from_lang)?;
        let tally = self.ask(puzzle.complete(model), |model, settings, control| {
            loshu_engine::tally(model, value, &settings.as_raw(), control)
        });
        let Some(tally) = tally else {
            return Ok(Err(Stopped::with(Tally { counts: Vec::new(), undefined: Integer::default() })));
        };
        self.stats.0.absorb(&tally.stats);
        let counts =
            tally.counts.into_iter().map(|(value, count)| (Fraction(value), Integer(count))).collect();
        Ok(Stopped::unless(tally.exact, Tally { counts, undefined: Integer(tally.undefined) }))
    }

    /// The values that each cell takes in some solution. If stopped, a cell may have more.
    pub fn possible_values(&mut self, puzzle: &Puzzle) -> Result<PossibleValues, Stopped<PossibleValues>> {
        let values = self.ask(puzzle.model(), |model, settings, control| {
            loshu_engine::possible_values(model, &settings.as_raw(), control)
        });
        let Some(values) = values else {
            let cells = vec![Domain::default(); puzzle.cell_names().len()];
            return Err(Stopped::with(PossibleValues { puzzle: puzzle.clone(), cells, has_solution: false }));
        };
        self.stats.0.absorb(&values.stats);
        let mut exact = values.exact;
        let mut has_solution = values.cells.iter().any(|values| !values.is_empty());
        if values.cells.is_empty() {
            let found = self.find(puzzle, 1);
            exact = found.is_ok();
            has_solution = found.is_ok_and(|solutions| !solutions.is_empty());
        }
        Stopped::unless(exact, PossibleValues { puzzle: puzzle.clone(), cells: values.cells, has_solution })
    }

    /// Estimates the count from samples taken for this long. It needs a clock. If stopped sooner, it
    /// has the estimate from the samples so far.
    pub fn estimate_for(&mut self, puzzle: &Puzzle, time: Duration) -> Result<Estimate, Stopped<Estimate>> {
        let end = Deadline::after(Some(time));
        self.estimate_until(puzzle, || end.has_passed())
    }

    /// Like [`estimate_for`](Self::estimate_for), but samples until `enough` returns true.
    pub fn estimate_until(
        &mut self,
        puzzle: &Puzzle,
        enough: impl Fn() -> bool + Sync,
    ) -> Result<Estimate, Stopped<Estimate>> {
        let deadline = self.supervision.deadline();
        let had_enough = AtomicBool::new(false);
        let stop = || {
            if enough() {
                had_enough.store(true, Relaxed);
                return true;
            }
            self.supervision.wants_stop(deadline)
        };
        let sample =
            |control: loshu_engine::Control| loshu_engine::estimate(&puzzle.model(), &self.settings, control);
        let found = self.supervision.run_until(stop, sample);
        self.stats.0.absorb(&found.stats);
        let estimate = Estimate {
            value: Integer(found.value),
            low: Integer(found.low),
            high: Integer(found.high),
            exact: found.exact,
            exact_seconds: found.exact_seconds,
        };
        Stopped::unless(found.exact || had_enough.load(Relaxed), estimate)
    }

    fn search_for(&mut self, puzzle: &Puzzle, wanted: usize) -> Found {
        let found = if self.scope == Scope::Best && puzzle.objective().is_some() {
            self.ask(puzzle.model(), |model, settings, control| {
                Finder::new(model, settings).find(&[], wanted, control)
            })
        } else {
            let givens = puzzle.added_givens();
            Some(self.with_finder(puzzle, |finder, control| finder.find(givens, wanted, control)))
        };
        let Some(found) = found else { return Found { solutions: Vec::new(), settled: false } };
        self.stats.0.absorb(&found.stats);
        let solutions = found.solutions.into_iter().map(|filling| Solution::new(puzzle, filling)).collect();
        Found { solutions, settled: found.settled }
    }

    fn with_finder<T>(
        &mut self,
        puzzle: &Puzzle,
        search: impl FnOnce(&mut Finder, loshu_engine::Control) -> T,
    ) -> T {
        let prepared = match &mut self.prepared {
            Some(prepared) if prepared.puzzle.shares_text_with(puzzle) => prepared,
            stale => {
                let finder = Finder::new(&puzzle.compiled().model, &self.settings);
                stale.insert(Prepared { puzzle: puzzle.clone(), finder })
            }
        };
        self.supervision.run(|control| search(&mut prepared.finder, control))
    }
}

struct Found {
    solutions: Vec<Solution>,
    /// There are as many as were wanted, or it is proved that there are no more.
    settled: bool,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}
