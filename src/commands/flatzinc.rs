//! `loshu flatzinc`: the solver that MiniZinc runs.

use crate::options::{self, MOST_THREADS, flag, option};
use crate::outcome::{Failure, Outcome, Status};
use crate::output::{self, Output};
use crate::{minizinc, source, terminal};
use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};
use loshu_flatzinc::{Ending, Search, Summary};
use loshu_messages::say;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(20);
/// How long a stopped search is waited for. MiniZinc's own patience is a second.
const GRACE: Duration = Duration::from_millis(300);

const EXAMPLES: &str = "\
Examples:
  loshu flatzinc --install
  minizinc --solver loshu model.mzn data.dzn
  loshu flatzinc -a -s model.fzn
  loshu count model.mzn --set n=5

The exit status is 0 also if there is no solution, or time runs out.";

pub fn define() -> Command {
    let file = Arg::new("file")
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::FilePath)
        .required_unless_present("install")
        .help("FlatZinc, as text or JSON; - for standard input");
    Command::new("flatzinc").about("Solve FlatZinc, as a MiniZinc solver").after_help(EXAMPLES).args([
        file,
        flag("install", "Register loshu with MiniZinc, for this user").conflicts_with("file"),
        flag("all-solutions", "Print every solution, or every better one").short('a'),
        option("num-solutions", "N", "Stop after this many solutions; 0 for all")
            .short('n')
            .value_parser(value_parser!(u64)),
        flag("intermediate", "Print every better solution").short('i'),
        flag("free-search", "Ignore search annotations").short('f'),
        flag("statistics", "Print statistics at the end").short('s'),
        option("parallel", "N", "How many threads to use [default: all cores]")
            .short('p')
            .value_parser(value_parser!(u16).range(0..=MOST_THREADS)),
        option("random-seed", "N", "The seed of random choices [default: 0]")
            .short('r')
            .value_parser(value_parser!(i128)),
        option("time-limit", "MILLISECONDS", "Stop after this long; 0 for no limit")
            .short('t')
            .value_parser(value_parser!(u64)),
        options::encoding(),
    ])
}

pub fn run(matches: &ArgMatches) -> Outcome {
    let Some(path) = matches.get_one::<PathBuf>("file") else {
        let configuration = minizinc::install()?;
        return output::print(terminal::word(say::installed(configuration.display())));
    };
    let start = Instant::now();
    let stop = Arc::<AtomicBool>::default();
    crate::signals::flag_interrupts(Arc::clone(&stop));
    let limit = matches.get_one("time-limit").copied().filter(|&limit| limit > 0);
    let deadline = limit.and_then(|limit| start.checked_add(Duration::from_millis(limit)));

    let mut output = Output::default();
    let page = Arc::new(SharedPage(Mutex::new(Page::new(output.clone()))));
    let finished = Request::new(path.clone(), matches).start(Arc::clone(&stop), Arc::clone(&page))?;
    let summary = wait(&finished, &stop, deadline, &mut output)?;

    let mut page = page.lock();
    page.close(summary.as_ref())?;
    if matches.get_flag("statistics") {
        page.write_statistics(summary.as_ref(), start, &mut output)?;
    }
    output.flush()?;
    Ok(Status::Answered)
}

/// Reading cannot be stopped, so this thread keeps the time and has the last word. There is no summary if the search
/// did not stop in time.
fn wait(
    finished: &Receiver<Result<Summary, Failure>>,
    stop: &AtomicBool,
    deadline: Option<Instant>,
    output: &mut Output,
) -> Result<Option<Summary>, Failure> {
    let mut stopped_at: Option<Instant> = None;
    while stopped_at.is_none_or(|time| time.elapsed() < GRACE) {
        match finished.recv_timeout(TICK) {
            Ok(summary) => return summary.map(Some),
            Err(RecvTimeoutError::Disconnected) => panic!("the search failed"),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Err(error) = output.flush() {
            stop.store(true, Relaxed);
            return Err(error.into());
        }
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            stop.store(true, Relaxed);
        }
        if stop.load(Relaxed) && stopped_at.is_none() {
            stopped_at = Some(Instant::now());
        }
    }
    Ok(None)
}

/// What the arguments ask for.
struct Request {
    path: PathBuf,
    encoding: Option<String>,
    wanted: u64,
    shows_each_better: bool,
    is_free_search: bool,
    threads: usize,
    seed: u64,
}

impl Request {
    fn new(path: PathBuf, matches: &ArgMatches) -> Self {
        let wants_all = matches.get_flag("all-solutions");
        Self {
            path,
            encoding: options::text(matches, "encoding").map(str::to_owned),
            wanted: match matches.get_one("num-solutions") {
                None if !wants_all => 1,
                None | Some(0) => u64::MAX,
                Some(&wanted) => wanted,
            },
            shows_each_better: wants_all || matches.get_flag("intermediate"),
            is_free_search: matches.get_flag("free-search"),
            threads: match matches.get_one::<u16>("parallel") {
                None | Some(0) => thread::available_parallelism().map_or(1, usize::from),
                Some(&threads) => threads.into(),
            },
            seed: matches.get_one::<i128>("random-seed").map_or(0, |&seed| seed as u64),
        }
    }

    /// Reads and solves on a thread of its own.
    fn start(
        self,
        stop: Arc<AtomicBool>,
        page: Arc<SharedPage>,
    ) -> io::Result<Receiver<Result<Summary, Failure>>> {
        let (sender, finished) = mpsc::channel();
        thread::Builder::new().stack_size(crate::STACK_BYTES).spawn(move || {
            // If the search stopped too late, nobody is waiting.
            let _ = sender.send(self.solve(&stop, &page));
        })?;
        Ok(finished)
    }

    fn solve(&self, stop: &AtomicBool, page: &SharedPage) -> Result<Summary, Failure> {
        let mut flat = source::flatzinc(&self.path, self.encoding.as_deref())?;
        page.lock().read_at = Some(Instant::now());
        if self.is_free_search {
            flat.ignore_search_annotations();
        }
        let shows_each = self.shows_each_better || !flat.is_optimisation();
        let print = |solution: &str| {
            let mut page = page.lock();
            page.hold(solution);
            if shows_each {
                page.print_held();
            }
        };
        let search = Search {
            wanted: self.wanted,
            threads: self.threads,
            seed: self.seed,
            stop: &|| stop.load(Relaxed),
        };
        Ok(loshu_flatzinc::solve(&flat, search, &print))
    }
}

struct SharedPage(Mutex<Page>);

impl SharedPage {
    fn lock(&self) -> MutexGuard<'_, Page> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What MiniZinc reads: solutions, a marker, and statistics.
struct Page {
    /// `None` once the page is closed.
    output: Option<Output>,
    solutions: u64,
    /// The last solution, until it is printed.
    held: String,
    read_at: Option<Instant>,
}

impl Page {
    fn new(output: Output) -> Self {
        Self { output: Some(output), solutions: 0, held: String::new(), read_at: None }
    }

    fn hold(&mut self, solution: &str) {
        self.solutions += 1;
        self.held.clear();
        self.held.extend([solution, "----------\n"]);
    }

    fn print_held(&mut self) {
        if let Some(output) = &mut self.output {
            // The next flush reports a failure.
            let _ = output.write_all(self.held.as_bytes());
            self.held.clear();
        }
    }

    /// Prints the last solution and the marker. A search that is still running can print no more.
    fn close(&mut self, summary: Option<&Summary>) -> io::Result<()> {
        let Some(mut output) = self.output.take() else { return Ok(()) };
        let ending = summary.map_or(&Ending::Early, |summary| &summary.ending);
        if let Ending::Unbounded(name) = ending {
            terminal::note(say::nothing_bounds(name.escape_debug()));
        }
        let marker = match (ending, self.solutions) {
            (Ending::Complete, 0) => "=====UNSATISFIABLE=====\n",
            (Ending::Complete, _) => "==========\n",
            (_, 0) => "=====UNKNOWN=====\n",
            _ => "",
        };
        write!(output, "{}{marker}", self.held)
    }

    fn write_statistics(
        &self,
        summary: Option<&Summary>,
        start: Instant,
        output: &mut Output,
    ) -> io::Result<()> {
        let read_at = self.read_at.unwrap_or_else(Instant::now);
        writeln!(output, "%%%mzn-stat: initTime={:.6}", (read_at - start).as_secs_f64())?;
        writeln!(output, "%%%mzn-stat: solveTime={:.6}", read_at.elapsed().as_secs_f64())?;
        writeln!(output, "%%%mzn-stat: solutions={}", self.solutions)?;
        if let Some(Summary { nodes, methods, objective, .. }) = summary {
            writeln!(output, "%%%mzn-stat: nodes={nodes}")?;
            writeln!(output, "%%%mzn-stat: methods=\"{}\"", methods.join(", "))?;
            if let Some(value) = objective {
                writeln!(output, "%%%mzn-stat: objective={value}")?;
            }
        }
        writeln!(output, "%%%mzn-stat-end")
    }
}
