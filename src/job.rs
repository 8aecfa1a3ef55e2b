//! What every searching command does around its own question: read, watch, go through a batch, report.

use crate::outcome::{Failure, Outcome, Status};
use crate::output::Output;
use crate::source::{self, Entry, GivensFile};
use crate::watch::{Gauges, Watch};
use crate::{options, terminal};
use clap::ArgMatches;
use loshu::{Format, Printer, Puzzle, Solver, Stats};
use loshu_messages::{Message, say};
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

/// How many puzzles of a batch may be answered after a stop, if their searches never look at it.
const STOP_INTERVAL: u64 = 64;

type Entries = Box<dyn Iterator<Item = Result<Entry, Failure>> + Send>;

/// Where a command's answers go.
pub struct Report {
    pub printer: Printer<Output>,
    pub gauges: Arc<Gauges>,
    /// For searches that the solver does not keep count of.
    pub stats: Stats,
    /// Whether the givens hold more than one puzzle.
    pub is_batch: bool,
    /// The worst so far.
    status: Status,
}

pub struct Job {
    pub solver: Solver,
    output: Output,
    report: Report,
    entries: Entries,
    /// The puzzle, unless there is a batch of them.
    sole: Option<Puzzle>,
}

/// Sets a job up from the options, lets `work` ask its question, and ends in good order.
pub fn run(matches: &ArgMatches, work: impl FnOnce(&mut Job) -> Result<(), Failure>) -> Outcome {
    run_with_parting_answer(matches, None, work)
}

/// The same, for a command that prints an answer even when it is stopped with nothing known.
pub fn run_with_parting_answer(
    matches: &ArgMatches,
    parting_answer: Option<&'static str>,
    work: impl FnOnce(&mut Job) -> Result<(), Failure>,
) -> Outcome {
    let start = Instant::now();
    let mut output = Output::default();
    let watch = Watch::start(matches.get_one("timeout").copied(), &output)?;
    watch.gauges.set_parting_answer(parting_answer);
    let mut job = Job::new(matches, &output, &watch.gauges)?;
    let outcome = work(&mut job).map(|()| job.report.status);
    drop(watch);
    let written = job.report.printer.finish().and(output.flush());

    if outcome.is_ok()
        && let Some(note) = job.sole.and_then(|puzzle| puzzle.note_on_no_solution())
    {
        terminal::note(note.text(terminal::language()));
    }
    job.report.stats += job.solver.stats();
    let outcome = job.report.gauges.naming_memory(outcome, &job.report.stats);
    if matches.get_flag("stats") {
        print_stats(&job.report.stats, start);
    }
    match written {
        // A verdict's status stands even if nobody read the verdict.
        Err(error) if outcome.is_err() || error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => outcome,
    }
}

impl Job {
    fn new(matches: &ArgMatches, output: &Output, gauges: &Arc<Gauges>) -> Result<Self, Failure> {
        let givens = source::givens_path(matches)?;
        let puzzle = gauges.reading_puzzle(|| source::puzzle(matches, gauges))?;
        if options::is_given(matches, "best") && puzzle.objective().is_none() {
            return Err(Failure::usage(say::best_without_objective(), say::state_an_objective()));
        }
        let format = matches.get_one::<Format>("format").copied().unwrap_or_default();
        let mut printer = Printer::new(output.clone(), &puzzle, format).colour(terminal::stdout_has_colour());
        if let Some(expression) = options::text(matches, "show") {
            printer = printer.show(expression).map_err(Failure::within("--show"))?;
        }
        if let Some(conventions) =
            puzzle.conventions_in(terminal::language()).filter(|_| terminal::is_attended())
        {
            terminal::note(conventions);
        }
        let (first, rest) = match givens {
            None => (vec![Ok(Entry { puzzle, line: 0, share: None })], None),
            Some(path) => {
                let mut file = GivensFile::open(path, &puzzle, matches, gauges)?;
                (file.by_ref().take(2).collect(), Some(file))
            }
        };
        let is_batch = first.len() > 1;
        let sole = if let [Ok(only)] = &first[..] { Some(only.puzzle.clone()) } else { None };
        let entries = Box::new(first.into_iter().chain(rest.into_iter().flatten()));
        let mut solver = gauges.watching(options::solver(matches));
        if is_batch {
            // Its answers are numbered, and some may have been printed.
            gauges.set_parting_answer(None);
        } else {
            let progress = Arc::clone(gauges);
            solver = solver.on_progress(move |share| progress.set_share(share));
        }
        let gauges = Arc::clone(gauges);
        let report = Report { printer, gauges, stats: Stats::default(), is_batch, status: Status::Answered };
        let job = Self { solver, output: output.clone(), report, entries, sole };
        if is_batch {
            job.stream();
        }
        Ok(job)
    }

    /// Lets the first answers out while later ones are sought, and stops if nobody takes them.
    pub fn stream(&self) {
        let gauges = Arc::clone(&self.report.gauges);
        self.output.flush_regularly(move || gauges.halt());
    }

    /// Answers the puzzles one after another, each with all the threads.
    pub fn each(
        &mut self,
        mut answer: impl FnMut(&mut Solver, &Puzzle, &mut Report) -> Outcome,
    ) -> Result<(), Failure> {
        for entry in &mut self.entries {
            let entry = entry?;
            self.report.take(&entry, |report| answer(&mut self.solver, &entry.puzzle, report))?;
        }
        Ok(())
    }

    /// Answers a batch with a puzzle to each thread, which suits many short searches.
    pub fn each_in_parallel<T: Send>(
        &mut self,
        ask: impl Fn(&mut Solver, &Puzzle) -> T + Sync,
        print: impl Fn(T, &mut Report) -> Outcome + Sync,
    ) -> Result<(), Failure> {
        if !self.report.is_batch {
            return self.each(|solver, puzzle, report| print(ask(solver, puzzle), report));
        }
        self.solver.batch(
            &mut self.entries,
            |solver, entry| entry.map(|entry| (ask(solver, &entry.puzzle), entry)),
            |answered| {
                let (answer, entry) = answered?;
                self.report.take(&entry, |report| print(answer, report))
            },
        )
    }
}

impl Report {
    /// Takes one puzzle's answer.
    fn take(&mut self, entry: &Entry, print: impl FnOnce(&mut Self) -> Outcome) -> Result<(), Failure> {
        if !self.is_batch {
            self.status = print(self)?;
            return Ok(());
        }
        let number = self.gauges.puzzles.load(Relaxed) + 1;
        let stopped = |known: Message| Failure::Stopped(say::stopped_at_puzzle(number, entry.line, known));
        if self.gauges.should_stop() && number.is_multiple_of(STOP_INTERVAL) {
            return Err(stopped(say::its_answer_not_known()));
        }
        self.printer.next_puzzle();
        self.gauges.set_share(entry.share.unwrap_or(0.0));
        match print(self) {
            Ok(status) => self.status = self.status.max(status),
            Err(Failure::Stopped(known)) => return Err(stopped(known)),
            Err(failure) => return Err(failure),
        }
        self.gauges.puzzles.store(number, Relaxed);
        Ok(())
    }
}

pub fn print_stats(stats: &Stats, start: Instant) {
    let methods: Vec<_> = stats.methods().map(|method| method.name()).collect();
    let methods =
        if methods.is_empty() { say::no_search_needed() } else { say::verbatim(methods.join(", ")) };
    let seconds = format!("{:.3}", start.elapsed().as_secs_f64());
    terminal::say(say::statistics(methods, stats.symmetries(), stats.nodes(), seconds));
}
