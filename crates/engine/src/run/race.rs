//! Several searches of one problem, taking turns by counted work until one of them settles it.

use super::cost::race::{FIRST_ROUND, OUTCLASSED, TURN};
use super::{Control, Feature, Incumbent, Method, Settings, Stats};
use crate::problem::{Linear, Problem};
use crate::run::threads::{in_parallel, locked};
use crate::run::work::{Cost, Progress, Walk};
use loshu_model::{CellId, Phase};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// What the members of a race look for.
#[derive(Clone, Copy)]
pub struct Quest<'a> {
    pub problem: &'a Problem,
    /// A form to make as great as possible, and how great it has been.
    pub goal: Option<(&'a Linear, &'a Arc<Incumbent>)>,
    /// The author's order of search.
    pub phases: &'a [Phase<CellId>],
    pub settings: &'a Settings,
}

impl Quest<'_> {
    /// One for each copy of the random searches that the threads have room for.
    pub fn seeds(self) -> impl Iterator<Item = u64> {
        (0..self.settings.threads.div_ceil(6).max(1) as u64)
            .map(move |copy| self.settings.seed.wrapping_add(copy << 32))
    }
}

/// A search that may report a solution more than once.
pub trait Racer: Send {
    fn walk(&mut self) -> &mut dyn Walk;

    /// Its part of the work, against the others'. At 0 it leaves the race unfinished.
    fn share(&self) -> f64;

    /// The methods that seldom finish before it. Their shares shrink once it has joined.
    fn outclasses(&self) -> &'static [Method] {
        &[]
    }
}

/// A walk, with a share that never changes.
impl Racer for (Box<dyn Walk>, f64) {
    fn walk(&mut self) -> &mut dyn Walk {
        let (walk, _) = self;
        walk.as_mut()
    }

    fn share(&self) -> f64 {
        let &(_, share) = self;
        share
    }
}

/// Racers that have reported every solution that matters once they have all finished, or are none.
pub struct Team {
    pub method: Method,
    pub racers: Vec<Box<dyn Racer>>,
    /// What is recorded when it joins the race.
    pub features: Vec<Feature>,
}

impl Team {
    pub fn new(method: Method, racers: Vec<Box<dyn Racer>>) -> Self {
        Self { method, racers, features: Vec::new() }
    }

    pub fn of_one(method: Method, walk: Box<dyn Walk>, share: f64) -> Option<Self> {
        Some(Self::new(method, vec![Box::new((walk, share))]))
    }
}

/// Takes a solution, and says whether more are wanted.
pub type Judge<'a> = &'a (dyn Fn(&[i64]) -> bool + Sync);
/// From the values of another problem to those of the one that is judged, if they stand for any.
pub type Translation<'a> = Arc<dyn Fn(&[i64]) -> Option<Vec<i64>> + Send + Sync + 'a>;
type Preparation<'a> = Box<dyn FnOnce(Control) -> Option<Team> + Send + 'a>;

enum Task<'a> {
    Prepare(Preparation<'a>),
    Run(Runner),
}

/// A racer that has joined.
struct Runner {
    method: Method,
    racer: Box<dyn Racer>,
    /// How many of its team have yet to finish.
    unfinished: Arc<AtomicUsize>,
}

pub struct Member<'a> {
    task: Task<'a>,
    /// The member with the least goes next.
    due: Cost,
    translation: Option<Translation<'a>>,
}

impl<'a> Member<'a> {
    /// The team is prepared once a racer with a share of 1 would have worked for `delay`.
    pub fn new(delay: Cost, prepare: impl FnOnce(Control) -> Option<Team> + Send + 'a) -> Self {
        Self { task: Task::Prepare(Box::new(prepare)), due: delay, translation: None }
    }

    /// It searches another view of the problem.
    pub fn translated(self, translation: Translation<'a>) -> Self {
        Self { translation: Some(translation), ..self }
    }

    pub fn delayed(self, by: Cost) -> Self {
        Self { due: self.due + by, ..self }
    }
}

struct Track<'a> {
    waiting: Vec<Member<'a>>,
    outclassed: Vec<Method>,
    spent: Cost,
    stats: Stats,
}

pub struct Race<'a> {
    track: Mutex<Track<'a>>,
    settled: AtomicBool,
    judge: Judge<'a>,
    /// The work of a racer in one turn.
    turn: Cost,
}

impl<'a> Race<'a> {
    pub fn new(members: Vec<Member<'a>>, judge: Judge<'a>, turn: Cost) -> Self {
        let track = Track { waiting: members, outclassed: Vec::new(), spent: 0.0, stats: Stats::default() };
        Self { track: Mutex::new(track), settled: false.into(), judge, turn }
    }

    /// True if a team finished, or the judge wanted no more, before a stop or the end of the budget.
    pub fn run(self, threads: usize, budget: Cost, control: Control, stats: &mut Stats) -> bool {
        // Short races are not worth a thread. Later rounds call back threads that found nothing to do.
        let mut until = FIRST_ROUND;
        self.take_turns(until.min(budget), control);
        while until < budget && !self.is_over(control) && !locked(&self.track).waiting.is_empty() {
            until *= 4.0;
            in_parallel(0..threads.max(1), |_| self.take_turns(until.min(budget), control));
        }
        stats.absorb(&locked(&self.track).stats);
        self.settled.load(Relaxed)
    }

    fn is_over(&self, control: Control) -> bool {
        self.settled.load(Relaxed) || control.stopped()
    }

    fn take_turns(&self, until: Cost, control: Control) {
        while !self.is_over(control)
            && let Some(Member { task, due, translation }) = self.next_member(until)
        {
            match task {
                Task::Prepare(prepare) => self.admit(prepare, due, translation, control),
                Task::Run(runner) => self.give_turn(runner, due, translation),
            }
        }
    }

    /// The member that is due first, unless the race has spent `until`.
    fn next_member(&self, until: Cost) -> Option<Member<'a>> {
        let Track { waiting, spent, .. } = &mut *locked(&self.track);
        if *spent >= until {
            return None;
        }
        let next = (0..waiting.len()).min_by(|&a, &b| waiting[a].due.total_cmp(&waiting[b].due))?;
        *spent += TURN;
        Some(waiting.remove(next))
    }

    fn admit(&self, prepare: Preparation, due: Cost, translation: Option<Translation<'a>>, control: Control) {
        let team = prepare(Control { stop: &|| self.is_over(control), ..Control::NONE });
        let Some(Team { method, racers, features }) = team else { return };
        // A team that was stopped while it was prepared may be incomplete.
        if self.is_over(control) {
            return;
        }
        if racers.is_empty() {
            self.settled.store(true, Relaxed);
        }

        let mut track = locked(&self.track);
        track.stats.record(method, 0);
        track.stats.features.extend(features);
        track.outclassed.extend(racers.iter().flat_map(|racer| racer.outclasses()));
        let unfinished = Arc::new(AtomicUsize::new(racers.len()));
        let member = |racer| Member {
            task: Task::Run(Runner { method, racer, unfinished: Arc::clone(&unfinished) }),
            due,
            translation: translation.clone(),
        };
        track.waiting.splice(0..0, racers.into_iter().map(member));
    }

    /// Advances a racer, and puts it back in line unless it has finished.
    fn give_turn(&self, mut runner: Runner, due: Cost, translation: Option<Translation<'a>>) {
        if self.advance(runner.method, runner.racer.walk(), translation.as_ref()) == Progress::Finished {
            let teammates_left = runner.unfinished.fetch_sub(1, Relaxed) - 1;
            if teammates_left == 0 {
                self.settled.store(true, Relaxed);
            }
            return;
        }

        let mut track = locked(&self.track);
        let mut share = runner.racer.share();
        if share == 0.0 {
            return;
        }
        if track.outclassed.contains(&runner.method) {
            share *= OUTCLASSED;
        }
        // A team's share is divided among its racers.
        let due = due + TURN * runner.unfinished.load(Relaxed) as f64 / share;
        track.waiting.push(Member { task: Task::Run(runner), due, translation });
    }

    fn advance(&self, method: Method, walk: &mut dyn Walk, translation: Option<&Translation>) -> Progress {
        let nodes_before = walk.nodes();
        let mut wants_more = true;
        let mut has_found = false;
        let progress = walk.advance(self.turn, &mut |values| {
            has_found = true;
            if wants_more {
                wants_more = self.judge(values, translation);
            }
            wants_more
        });
        if !wants_more {
            self.settled.store(true, Relaxed);
        }

        let stats = &mut locked(&self.track).stats;
        stats.record(method, walk.nodes() - nodes_before);
        stats.features.extend(walk.tried());
        if has_found {
            stats.features.extend(walk.feature());
        }
        if has_found && translation.is_some() {
            stats.features.insert(Feature::View);
        }
        progress
    }

    /// Says whether more solutions are wanted.
    fn judge(&self, values: &[i64], translation: Option<&Translation>) -> bool {
        let Some(translate) = translation else { return (self.judge)(values) };
        match translate(values) {
            Some(values) => (self.judge)(&values),
            None => true,
        }
    }
}
