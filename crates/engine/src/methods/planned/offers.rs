//! Planned search as a way to count, to list, to estimate and to find.

use super::planner::{Plan, Planner};
use super::units::{PlanUnits, bands};
use super::{Purpose, Rules, compile, sample, search};
use crate::methods::contest::Symmetry;
use crate::methods::machine::{Lane, Machine, Program, Rows, with_lane};
use crate::methods::{Contest, Lister};
use crate::presolve::presolve;
use crate::problem::{Constraint, Problem, ValueSet, Var};
use crate::run::cost::{planned::*, probing, race};
use crate::run::cpu::Cpu;
use crate::run::key::{Advice, Band, Key};
use crate::run::race::{Member, Quest, Racer, Team};
use crate::run::units::Units;
use crate::run::work::{Cost, Counter, Guess, LazyWalk, Probing, Walker};
use crate::run::{Control, Method, Settings};
use crate::symmetry::{Broken, Chain, Reduction};
use fastrand::Rng;
use std::sync::Arc;

fn planner(
    problem: &Problem,
    purpose: Purpose,
    hint: Option<&[Var]>,
    settings: &Settings,
) -> Option<Planner> {
    Planner::new(Rules::new(problem, &settings.techniques)?, purpose, hint, Cpu::new(&settings.techniques))
}

/// A count by a plan, of the problem under a reduction.
struct Planned {
    planner: Planner,
    reduction: Reduction,
    /// Keys may speak only of the variables below this.
    cells: usize,
}

impl Planned {
    fn new(contest: &Contest, reduction: Reduction, hint: Option<&[Var]>) -> Option<Self> {
        let Broken { problem, share, .. } = reduction.apply(contest.problem, &contest.settings.techniques)?;
        let planner = planner(&problem, Purpose::Count(share), hint, contest.settings)?;
        Some(Self { planner, reduction, cells: contest.cells })
    }
}

impl Counter for Planned {
    fn method(&self) -> Method {
        Method::Planned
    }

    fn cost(&self) -> Cost {
        self.planner.best.cost()
    }

    fn refine(&mut self, most: Cost, control: Control) {
        self.planner.refine(most, control);
    }

    fn into_units(self: Box<Self>) -> Box<dyn Units> {
        let Self { planner: Planner { rules, best, cpu, .. }, reduction, cells } = *self;
        let bands = bands(&best.program, &rules, cells);
        Box::new(PlanUnits { rules, order: best.order, program: best.program, reduction, bands, cpu })
    }
}

/// The plan without symmetry. What it learns of the problem is left for later entries.
pub fn enter(contest: &mut Contest) {
    let plain = Planned::new(contest, Reduction::none(), None);
    if let Some(plan) = plain.as_ref().map(|plain| &plain.planner.best) {
        contest.order.clone_from(&plan.order);
        contest.ln_solutions = plan.sample.ln_solutions;
    }
    contest.enter(plain);
}

/// The best plan over a few choices of the first variable to break symmetry on, each from another orbit.
pub fn enter_symmetric(contest: &mut Contest) {
    if contest.problem.vars.len() > super::rules::MOST_VARS {
        return;
    }
    let problem = contest.problem;
    let cells = contest.cells;
    let base = contest.base();
    let mut best: Option<Planned> = None;
    let mut in_tried_orbits = Vec::new();
    let mut tries = 0;
    for (at, &first) in base.iter().enumerate() {
        if in_tried_orbits.contains(&first) {
            continue;
        }
        if at > 0 {
            let is_worth_another = best.as_ref().is_some_and(|best| {
                best.cost() > WORTH_OTHER_BASES && best.cost() < MOST_LAG_FOR_BASES * contest.rival()
            });
            if !is_worth_another || contest.control.stopped() || tries == MOST_BASES {
                break;
            }
        }
        tries += 1;

        let Some(Symmetry { symmetries, chain }) = contest.symmetry() else { return };
        in_tried_orbits.extend(chain.orbit(first).into_iter().map(|view| view.var));
        let base = [&[first], &base[..at], &base[at + 1..]].concat();
        let reduction = if at == 0 {
            chain.reduction(problem, cells, true)
        } else {
            Chain::new(symmetries, &base).reduction(problem, cells, true)
        };
        let Some(plan) = Planned::new(contest, reduction, Some(&base)) else { continue };
        if best.as_ref().is_none_or(|best| plan.cost() < best.cost()) {
            best = Some(plan);
        }
    }
    contest.enter(best);
}

/// `None` unless the advised order, which may hold anything, starts with the key's cells.
pub fn keyed(broken: &Broken, key: &Key, advice: &Advice, settings: &Settings) -> Option<Box<dyn Units>> {
    let Key::Cells(wanted) = key else { return None };
    if advice.order.is_empty() {
        return None;
    }
    let rules = Rules::new(&broken.problem, &settings.techniques)?;
    let order: Vec<Var> = advice.order.iter().copied().filter(|&var| var < rules.spaces.len()).collect();
    let program = compile(&rules, &order, Purpose::Count(broken.share))?;
    let possible = bands(&program, &rules, broken.problem.codings.len());
    if !cells_of(&possible).starts_with(&cells_of(wanted)) {
        return None;
    }
    let reduction = Reduction { weight: broken.factor.clone(), ..Reduction::none() };
    let cpu = Cpu::new(&settings.techniques);
    Some(Box::new(PlanUnits { rules, order, program, reduction, bands: wanted.clone(), cpu }))
}

/// Neighbouring bands of one cell name it once.
fn cells_of(bands: &[Band]) -> Vec<Var> {
    let mut cells: Vec<Var> = bands.iter().map(|band| band.cell).collect();
    cells.dedup();
    cells
}

pub fn walker(
    problem: &Problem,
    _: Option<&dyn Walker>,
    settings: &Settings,
    control: Control,
) -> Option<Box<dyn Walker>> {
    if control.stopped() {
        return None;
    }
    Some(Box::new(planner(problem, Purpose::List, None, settings)?))
}

impl Walker for Planner {
    fn method(&self) -> Method {
        Method::Planned
    }

    fn cost(&self) -> Cost {
        self.best.cost()
    }

    fn ln_solutions(&self) -> f64 {
        self.best.sample.ln_solutions
    }

    fn refine(&mut self, most: Cost, control: Control) {
        Planner::refine(self, most, control);
    }

    fn into_walks(self: Box<Self>, threads: usize) -> Vec<LazyWalk> {
        search::walks(&self.best.program, &self.rules.problem, self.cpu, threads)
    }
}

pub fn probing(problem: &Problem, settings: &Settings, control: Control) -> Option<Probing> {
    let mut planner = planner(problem, Purpose::List, None, settings)?;
    planner.refine(probing::MOST_PLANNING, control);
    let Planner { rules: Rules { problem, .. }, best: Plan { program, .. }, cpu, .. } = planner;
    Some(Box::new(move |rng, _| {
        with_lane!(program.width, L => {
            let mut guesser = Guesser::<L>::new(&program, &problem, cpu, rng);
            Box::new(move || guesser.guess())
        })
    }))
}

/// Guesses at the number of solutions, from ever larger samples of one plan's search.
struct Guesser<L> {
    program: Arc<Program>,
    problem: Problem,
    machine: Machine<L>,
    rng: Rng,
    size: usize,
    largest_size: usize,
    guesses: usize,
}

impl<L: Lane> Guesser<L> {
    const SMALLEST_SIZE: usize = 256;
    const SOLUTIONS_SHOWN: usize = 16;

    fn new(program: &Arc<Program>, problem: &Problem, cpu: Cpu, rng: Rng) -> Self {
        let levels = program.depth().max(1) as f64;
        Self {
            program: Arc::clone(program),
            problem: problem.clone(),
            machine: Machine::new(program, cpu),
            rng,
            size: Self::SMALLEST_SIZE,
            largest_size: (probing::DEAREST_SAMPLE / probing::SAMPLED_ROW / levels) as usize,
            guesses: 0,
        }
    }

    fn guess(&mut self) -> Guess {
        let is_time_to_grow = self.guesses > 0 && self.guesses.is_multiple_of(probing::GUESSES_A_SIZE);
        if is_time_to_grow && 2 * self.size <= self.largest_size {
            self.size *= 2;
        }
        self.guesses += 1;
        let (sample, rows) = sample(&mut self.machine, &self.program, self.size, &mut self.rng);
        Guess {
            ln_solutions: sample.ln_solutions,
            weight: self.size as f64,
            nodes: std::mem::take(&mut self.machine.nodes),
            solutions: self.some_solutions(&rows),
        }
    }

    /// Drawn at random from rows of the last level.
    fn some_solutions(&mut self, rows: &Rows<L>) -> Vec<Vec<i64>> {
        if rows.entries.is_empty() {
            return Vec::new();
        }
        let mut solutions = Vec::new();
        for _ in 0..Self::SOLUTIONS_SHOWN {
            let outputs = &rows.row(self.rng.usize(..rows.len()))[1..];
            let mut values = self.problem.least_values();
            for (var, output) in self.problem.open_vars().zip(outputs) {
                values[var] = output.signed();
            }
            solutions.push(values);
        }
        solutions
    }
}

pub fn members(quest: Quest) -> Vec<Member> {
    let mut attempts = Vec::new();
    if quest.settings.method == Some(Method::Planned) {
        attempts.push(race::FORCED_PLAN);
    } else if quest.problem.open_vars().count() <= race::MOST_PLANNED_VARS {
        attempts.extend(race::PLANS);
        if quest.goal.is_some() {
            attempts.push(race::PLAN_FOR_BETTER);
        }
    }
    let defined = (0..quest.problem.vars.len()).filter(|&var| quest.problem.is_defined(var)).count();
    let member = |attempt: race::Plan| {
        let is_forced = attempt.dearest.is_infinite();
        let delay = if is_forced {
            attempt.delay
        } else {
            attempt.delay.max(race::PLANNING_A_DEFINITION * defined as f64)
        };
        Member::new(delay, move |control| team(quest, attempt, control))
    };
    attempts.into_iter().map(member).collect()
}

/// Lists all the solutions, or with a goal, all that beat the incumbent. `None` if that would cost too much.
fn team(quest: Quest, attempt: race::Plan, control: Control) -> Option<Team> {
    let settings = Settings { method: Some(Method::Planned), ..quest.settings.clone() };
    let mut problem = quest.problem.clone();
    if let Some((form, incumbent)) = quest.goal
        && let Some(score) = incumbent.score()
    {
        let (_, high) = problem.bounds(form);
        problem
            .constraints
            .push(Constraint::Linear { form: form.clone(), allowed: ValueSet::range(score + 1, high) });
        presolve(&mut problem, &settings.techniques);
    }

    let lister = Lister::with_planning(problem, attempt.planning, &settings, control);
    let cost = lister.cost();
    // A problem that is beyond a plan has fallen to another method.
    let method = lister.methods().min().unwrap_or(Method::Planned);
    let is_worth_it = attempt.dearest.is_infinite() || (method == Method::Planned && cost <= attempt.dearest);
    if !is_worth_it {
        return None;
    }
    let racer = |walk| -> Box<dyn Racer> { Box::new((walk, race::share_of_plan(cost))) };
    Some(Team::new(method, lister.walks(settings.threads_for(cost)).into_iter().map(racer).collect()))
}
