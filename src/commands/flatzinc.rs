//! `loshu flatzinc`: the solver that MiniZinc runs.

use crate::options::{self, MOST_THREADS, flag, option};
use crate::outcome::{Outcome, Status};
use crate::output::{self, Output};
use crate::{minizinc, source, terminal};
use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};
use loshu_engine::{Control, Settings};
use loshu_flatzinc::{Ending, Flat, Summary};
use loshu_messages::say;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(20);
/// How long a stopped search is waited for. MiniZinc's own patience is a second.
const GRACE: Duration = Duration::from_millis(300);
const STACK_BYTES: usize = 16 << 20;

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
    let Some(path) = matches.get_one::<PathBuf>("file").cloned() else {
        let configuration = minizinc::install()?;
        return output::print(terminal::word(say::installed(configuration.display())));
    };
    let request = Request::new(matches);
    let (stop, mut output) = (Arc::<AtomicBool>::default(), Output::default());
    for signal in [SIGINT, SIGTERM] {
        // If this fails, the signal still ends the program in the system's own way.
        let _ = signal_hook::flag::register(signal, Arc::clone(&stop));
    }
    let page = Arc::new(SharedPage(Mutex::new(Page::new(output.clone()))));
    let (sender, finished) = mpsc::channel();
    let (start, deadline) = (Instant::now(), request.deadline);
    let work = {
        let (stop, page) = (Arc::clone(&stop), Arc::clone(&page));
        let encoding = options::text(matches, "encoding").map(str::to_owned);
        move || {
            drop(sender.send(
                source::flatzinc(&path, encoding.as_deref()).map(|flat| request.solve(flat, &stop, &page)),
            ))
        }
    };
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
    // Reading and preparing cannot be stopped, so this thread keeps the time and has the last word.
    let mut stopped_at: Option<Instant> = None;
    let summary = loop {
        match finished.recv_timeout(TICK) {
            Ok(summary) => break Some(summary?),
            Err(RecvTimeoutError::Disconnected) => panic!("the search failed"),
            Err(RecvTimeoutError::Timeout) => output.flush().inspect_err(|_| stop.store(true, Relaxed))?,
        }
        stop.fetch_or(deadline.is_some_and(|deadline| Instant::now() >= deadline), Relaxed);
        if stop.load(Relaxed) && stopped_at.get_or_insert_with(Instant::now).elapsed() >= GRACE {
            break None;
        }
    };
    page.lock().close(summary.as_ref(), matches.get_flag("statistics").then_some(start))?;
    Ok(Status::Answered)
}

/// What the flags ask for.
struct Request {
    wanted: u64,
    shows_each_better: bool,
    is_free_search: bool,
    deadline: Option<Instant>,
    settings: Settings,
}

impl Request {
    fn new(matches: &ArgMatches) -> Self {
        let wants_all = matches.get_flag("all-solutions");
        let threads = matches.get_one::<u16>("parallel").map(|&threads| threads.into()).filter(|&it| it > 0);
        let limit = matches.get_one("time-limit").copied().filter(|&limit| limit > 0);
        Self {
            wanted: match matches.get_one("num-solutions") {
                None if !wants_all => 1,
                None | Some(0) => u64::MAX,
                Some(&wanted) => wanted,
            },
            shows_each_better: wants_all || matches.get_flag("intermediate"),
            is_free_search: matches.get_flag("free-search"),
            deadline: limit.and_then(|limit| Instant::now().checked_add(Duration::from_millis(limit))),
            settings: Settings {
                threads: threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from)),
                seed: matches.get_one::<i128>("random-seed").map_or(0, |&seed| seed as u64),
                ..Settings::default()
            },
        }
    }

    fn solve(&self, mut flat: Flat, stop: &AtomicBool, page: &SharedPage) -> Summary {
        if self.is_free_search {
            flat.ignore_search_annotations();
        }
        let holds_back = flat.is_optimisation() && !self.shows_each_better;
        let control = Control { stop: &|| stop.load(Relaxed), ..Control::NONE };
        page.lock().read_at = Some(Instant::now());
        loshu_flatzinc::solve(&flat, self.wanted, &self.settings, control, &|solution| {
            page.lock().add(solution, holds_back)
        })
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

    fn add(&mut self, solution: &str, holds_back: bool) {
        self.solutions += 1;
        self.held.clear();
        self.held.extend([solution, "----------\n"]);
        if let Some(output) = self.output.as_mut().filter(|_| !holds_back) {
            // The next flush reports a failure.
            let _ = output.write_all(self.held.as_bytes());
            self.held.clear();
        }
    }

    /// There is no summary if the search did not stop in time. Statistics count from `start`.
    fn close(&mut self, summary: Option<&Summary>, start: Option<Instant>) -> io::Result<()> {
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
        write!(output, "{}{marker}", self.held)?;
        if let Some(start) = start {
            let read_at = self.read_at.unwrap_or_else(Instant::now);
            let mut figures = vec![
                format!("initTime={:.6}", (read_at - start).as_secs_f64()),
                format!("solveTime={:.6}", read_at.elapsed().as_secs_f64()),
                format!("solutions={}", self.solutions),
            ];
            if let Some(Summary { stats, objective, .. }) = summary {
                let methods: Vec<_> = stats.methods.iter().map(|method| method.name()).collect();
                figures.extend([
                    format!("nodes={}", stats.nodes),
                    format!("methods=\"{}\"", methods.join(", ")),
                ]);
                figures.extend(objective.iter().map(|value| format!("objective={value}")));
            }
            figures.iter().try_for_each(|figure| writeln!(output, "%%%mzn-stat: {figure}"))?;
            writeln!(output, "%%%mzn-stat-end")?;
        }
        output.flush()
    }
}
