//! The questions. Where an answer starts with a flag, that says whether the search was finished.

use crate::convert::{Ratio, Whole, raised, ratio, refusal, whole};
use crate::messages;
use crate::puzzle::{Puzzle, Solution};
use crate::solutions::Solutions;
use crate::waiting::ask;
use loshu::{GenerateError, SampleError, SheetError, Split, Stopped, Verdict, Worksheet};
use loshu_messages::say;
use pyo3::prelude::*;
use std::time::Duration;

const MOST_THREADS: i64 = 1024;

#[pyclass(frozen, module = "loshu._native")]
pub struct Solver(loshu::Solver);

type Ranges = Vec<(Whole, Whole)>;
/// The value, the ends of the interval, whether it is exact, the seconds to count, and the text.
type Estimate = (Whole, Whole, Whole, bool, f64, String);
/// The givens as text, or the whole puzzle if it has new clues; its JSON, and the solution.
type Generated = (String, String, Solution);
/// Whether a list that fell short was stopped, and the reason in words.
type Shortfall = Option<(bool, String)>;

fn flagged<T: Clone>(answer: Result<T, Stopped<T>>) -> (bool, T) {
    match answer {
        Ok(answer) => (true, answer),
        Err(stopped) => (false, stopped.so_far().clone()),
    }
}

fn duration(name: &str, seconds: f64) -> PyResult<Duration> {
    if seconds.is_nan() || seconds < 0.0 {
        return Err(refusal(say::bad_seconds(name, seconds), say::give_seconds()));
    }
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// The first `count` items, or those before the first error.
fn take<T, E>(items: impl Iterator<Item = Result<T, E>>, count: usize) -> (Vec<T>, Option<E>) {
    let mut taken = Vec::new();
    for item in items.take(count) {
        match item {
            Ok(item) => taken.push(item),
            Err(error) => return (taken, Some(error)),
        }
    }
    (taken, None)
}

/// What `generate` is to make.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Brief {
    levels: Vec<String>,
    kinds: Vec<String>,
    sizes: Option<(usize, usize)>,
    keeps_clues: bool,
    max_givens: Option<usize>,
    symmetry: Option<String>,
}

fn read_level(name: &str) -> PyResult<loshu::Level> {
    name.parse().map_err(|unknown: loshu::UnknownName| raised(unknown.into()))
}

fn read_brief(brief: Brief, count: usize) -> PyResult<loshu::Brief> {
    let Brief { levels, kinds, sizes, keeps_clues, max_givens, symmetry } = brief;
    let levels = levels.iter().map(|name| read_level(name)).collect::<PyResult<Vec<_>>>()?;
    let mut brief = loshu::Brief::new().levels(levels, count as u64).keep_clues(keeps_clues);
    for kind in &kinds {
        brief = brief.clue(kind);
    }
    if let Some((least, most)) = sizes {
        brief = brief.sizes(least..=most);
    }
    if let Some(most) = max_givens {
        brief = brief.max_givens(most);
    }
    if let Some(name) = symmetry {
        brief = brief.symmetry(name.parse::<loshu::Symmetry>().map_err(raised)?);
    }
    Ok(brief)
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (*, threads=None, timeout=None, raw=false, best=false, seed=0, memory=None, method=None, exchange=None))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        threads: Option<i64>,
        timeout: Option<f64>,
        raw: bool,
        best: bool,
        seed: u64,
        memory: Option<u64>,
        method: Option<&str>,
        exchange: Option<std::path::PathBuf>,
    ) -> PyResult<Self> {
        let mut solver = loshu::Solver::new().raw(raw).best(best).seed(seed);
        if let Some(threads) = threads {
            if !(1..=MOST_THREADS).contains(&threads) {
                return Err(refusal(say::bad_threads(threads), say::choose_up_to(MOST_THREADS)));
            }
            solver = solver.threads(threads as usize);
        }
        if let Some(seconds) = timeout {
            solver = solver.timeout(duration("timeout", seconds)?);
        }
        if let Some(bytes) = memory {
            solver = solver.memory(bytes);
        }
        if let Some(name) = method.filter(|&name| name != "auto") {
            solver = solver.method(name.parse().map_err(raised)?);
        }
        if let Some(folder) = exchange {
            solver = solver.exchange(folder);
        }
        Ok(Self(solver))
    }

    /// Also the count in words.
    fn count(
        &self,
        py: Python,
        puzzle: &Puzzle,
        progress: Option<&Bound<PyAny>>,
    ) -> PyResult<(bool, Whole, String)> {
        let puzzle = puzzle.inner.clone();
        let (finished, count) = flagged(ask(py, &self.0, progress, move |solver| solver.count(&puzzle))?);
        let words = if count.classes().is_some() { say::classes(&count) } else { say::solutions(&count) };
        Ok((finished, whole(count.value()), words.text(messages::language())))
    }

    /// `None` if it was stopped.
    fn count_modulo(
        &self,
        py: Python,
        puzzle: &Puzzle,
        modulus: &str,
        progress: Option<&Bound<PyAny>>,
    ) -> PyResult<Option<Whole>> {
        let puzzle = puzzle.inner.clone();
        let modulus = modulus.parse().map_err(raised)?;
        let residue = ask(py, &self.0, progress, move |solver| solver.count_modulo(&puzzle, &modulus))?;
        Ok(residue.map_err(raised)?.ok().map(|residue| whole(&residue)))
    }

    fn solve(&self, py: Python, puzzle: &Puzzle) -> PyResult<(bool, Option<Solution>)> {
        let puzzle = puzzle.inner.clone();
        let (finished, solution) = flagged(ask(py, &self.0, None, move |solver| solver.solve(&puzzle))?);
        Ok((finished, solution.map(Solution)))
    }

    fn check(&self, py: Python, puzzle: &Puzzle) -> PyResult<(bool, Vec<Solution>)> {
        let puzzle = puzzle.inner.clone();
        Ok(match ask(py, &self.0, None, move |solver| solver.check(&puzzle))? {
            Ok(Verdict::None) => (true, vec![]),
            Ok(Verdict::Unique(only)) => (true, vec![Solution(only)]),
            Ok(Verdict::Several(first, second)) => (true, vec![Solution(first), Solution(second)]),
            Err(stopped) => (false, stopped.so_far().iter().cloned().map(Solution).collect()),
        })
    }

    /// A worksheet as HTML, unless the solver was stopped. Each puzzle comes with its level, if it has one.
    fn sheet(
        &self,
        py: Python,
        puzzles: Vec<(PyRef<Puzzle>, Option<String>)>,
        title: Option<&str>,
        per_page: usize,
        name_line: bool,
        lang: Option<&str>,
    ) -> PyResult<Option<String>> {
        let language = messages::chosen_language(lang)?;
        let mut sheet = Worksheet::new(language).per_page(per_page).name_line(name_line);
        if let Some(title) = title {
            sheet = sheet.title(title);
        }
        let mut exercises = Vec::new();
        for (puzzle, level) in &puzzles {
            let level = level.as_deref().map(read_level).transpose()?;
            exercises.push((puzzle.inner.clone(), level.map(|level| level.label(language))));
        }
        let made = ask(py, &self.0, None, move |solver| {
            for (number, (puzzle, label)) in (1_u64..).zip(exercises) {
                sheet.add_puzzle(solver, &puzzle, label).map_err(|error| (number, error))?;
            }
            Ok(sheet.to_html())
        })?;
        match made {
            Ok(html) => Ok(Some(html)),
            Err((_, SheetError::Stopped)) => Ok(None),
            Err((number, error)) => {
                Err(refusal(error.cause(say::sheet_puzzle(number)), say::explain_before_sheet()))
            }
        }
    }

    fn solutions(
        &self,
        py: Python,
        puzzle: &Puzzle,
        sorted: bool,
        skip: Option<&str>,
    ) -> PyResult<Solutions> {
        let skip = skip.map(str::parse).transpose().map_err(raised)?;
        Ok(py.detach(|| Solutions::new(&self.0, &puzzle.inner, sorted, skip)))
    }

    fn count_distinct(&self, py: Python, puzzle: &Puzzle, expression: String) -> PyResult<(bool, Whole)> {
        let puzzle = puzzle.inner.clone();
        let count = ask(py, &self.0, None, move |solver| solver.count_distinct(&puzzle, &expression))?;
        let (finished, count) = flagged(count.map_err(raised)?);
        Ok((finished, whole(&count)))
    }

    /// `None` if it was stopped.
    fn sum(&self, py: Python, puzzle: &Puzzle, expression: String) -> PyResult<Option<Ratio>> {
        let puzzle = puzzle.inner.clone();
        let sum = ask(py, &self.0, None, move |solver| solver.sum(&puzzle, &expression))?;
        Ok(sum.map_err(raised)?.ok().map(|sum| ratio(&sum)))
    }

    fn possible_values(&self, py: Python, puzzle: &Puzzle) -> PyResult<(bool, Vec<Ranges>)> {
        let puzzle = puzzle.inner.clone();
        let (finished, values) =
            flagged(ask(py, &self.0, None, move |solver| solver.possible_values(&puzzle))?);
        let cells = values
            .cells()
            .map(|ranges| ranges.iter().map(|it| (whole(it.start()), whole(it.end()))).collect());
        Ok((finished, cells.collect()))
    }

    /// Each value with its count, and then the count of the solutions on which it is undefined.
    #[allow(clippy::type_complexity, reason = "it is the tuple that Python gets")]
    fn tally(
        &self,
        py: Python,
        puzzle: &Puzzle,
        expression: String,
    ) -> PyResult<(bool, Vec<(Ratio, Whole)>, Whole)> {
        let puzzle = puzzle.inner.clone();
        let tally = ask(py, &self.0, None, move |solver| solver.tally(&puzzle, &expression))?;
        let (finished, tally) = flagged(tally.map_err(raised)?);
        let counts = tally.iter().map(|(value, count)| (ratio(value), whole(count))).collect();
        Ok((finished, counts, whole(tally.undefined())))
    }

    fn estimate(&self, py: Python, puzzle: &Puzzle, seconds: f64) -> PyResult<(bool, Estimate)> {
        let puzzle = puzzle.inner.clone();
        let time = duration("seconds", seconds)?;
        let (finished, found) =
            flagged(ask(py, &self.0, None, move |solver| solver.estimate_for(&puzzle, time))?);
        let [value, low, high] = [found.value(), found.low(), found.high()].map(whole);
        Ok((finished, (value, low, high, found.is_exact(), found.seconds_to_count(), found.to_string())))
    }

    fn sample(
        &self,
        py: Python,
        puzzle: &Puzzle,
        count: usize,
        uniform: bool,
        patience: Option<f64>,
    ) -> PyResult<(Vec<Solution>, Shortfall)> {
        let puzzle = puzzle.inner.clone();
        let patience = patience.map(|it| duration("patience", it)).transpose()?;
        let (drawn, error) = ask(py, &self.0, None, move |solver| {
            let mut samples =
                if uniform { solver.samples(&puzzle) } else { solver.random_solutions(&puzzle) };
            if let Some(time) = patience {
                samples = samples.patience(time);
            }
            take(samples, count)
        })?;
        let shortfall = error.map(|error| (error == SampleError::Stopped, error.text(messages::language())));
        Ok((drawn.into_iter().map(Solution).collect(), shortfall))
    }

    fn generate(
        &self,
        py: Python,
        puzzle: &Puzzle,
        count: usize,
        brief: Brief,
    ) -> PyResult<(Vec<Generated>, Shortfall)> {
        let brief = read_brief(brief, count)?;
        let puzzle = puzzle.inner.clone();
        let generate = move |solver: &mut loshu::Solver| {
            solver.generate_to(&puzzle, &brief).map(|made| take(made, count))
        };
        let (made, error) = ask(py, &self.0, None, generate)?.map_err(raised)?;
        let made =
            made.iter().map(|made| (made.to_string(), made.to_json(), Solution(made.solution().clone())));
        let shortfall =
            error.map(|error| (error == GenerateError::Stopped, error.text(messages::language())));
        Ok((made.collect(), shortfall))
    }

    /// `None` if it was stopped.
    fn redundant(&self, py: Python, puzzle: &Puzzle) -> PyResult<Option<Vec<String>>> {
        let puzzle = puzzle.inner.clone();
        let language = messages::language();
        let spare = ask(py, &self.0, None, move |solver| solver.redundant(&puzzle, language))?;
        Ok(spare.ok().map(|spare| spare.iter().map(|part| part.text().to_owned()).collect()))
    }

    /// As text and as JSON; `None` if it was stopped.
    fn explain(
        &self,
        py: Python,
        puzzle: &Puzzle,
        language: Option<&str>,
        hint: bool,
    ) -> PyResult<Option<(String, String)>> {
        let puzzle = puzzle.inner.clone();
        let language = messages::chosen_language(language)?;
        let explain = if hint { loshu::Solver::hint } else { loshu::Solver::explain };
        let explanation = ask(py, &self.0, None, move |solver| explain(solver, &puzzle, language))?;
        Ok(explanation.ok().map(|it| (it.to_string(), it.to_json())))
    }

    /// As JSON; `None` if it was stopped.
    fn split(&self, py: Python, puzzle: &Puzzle, shards: i64) -> PyResult<Option<String>> {
        let puzzle = puzzle.inner.clone();
        let hint = say::choose_up_to(Split::MAX_SHARDS);
        let shards = shards.try_into().map_err(|_| refusal(say::bad_shard_count(shards), hint))?;
        let split = ask(py, &self.0, None, move |solver| solver.split(&puzzle, shards))?;
        Ok(split.map_err(raised)?.ok().map(|split| split.to_json()))
    }

    /// As JSON; `None` if it was stopped.
    fn count_shard(&self, py: Python, split: String, number: u32) -> PyResult<Option<String>> {
        let shard =
            ask(py, &self.0, None, move |solver| solver.count_shard(&Split::from_json(split)?, number))?;
        Ok(shard.map_err(raised)?.ok().map(|shard| shard.to_json()))
    }
}
