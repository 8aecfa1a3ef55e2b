//! Planned search as a way to count, to list, to estimate and to find.

use super::planner::Planner;
use super::units::{PlanUnits, bands};
use super::{Purpose, Rules, compile, sample, search};
use crate::methods::contest::Symmetry;
use crate::methods::machine::{Lane, Machine, with_lane};
use crate::methods::{Contest, Lister};
use crate::presolve::presolve;
use crate::problem::{Constraint, Problem, ValueSet, Var};
use crate::run::cost::{planned::*, probing, race};
use crate::run::cpu::Cpu;
use crate::run::key::{Advice, Band, Key};
use crate::run::portfolio::{Member, Quest, Racer, Team};
use crate::run::units::Units;
use crate::run::work::{Cost, Counter, Guess, LazyWalk, Probing, Walker};
use crate::run::{Control, Method, Settings};
use crate::symmetry::{Broken, Chain, Reduction};

fn planner(
    problem: &Problem,
    purpose: Purpose,
    hint: Option<&[Var]>,
    settings: &Settings,
) -> Option<Planner> {
    Planner::new(Rules::new(problem, &settings.techniques)?, purpose, hint, Cpu::new(&settings.techniques))
}

struct Planned {
    planner: Planner,
    reduction: Reduction,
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

pub fn enter(contest: &mut Contest) {
    let plain = Planned::new(contest, Reduction::none(), None);
    if let Some(plan) = plain.as_ref().map(|plain| &plain.planner.best) {
        (contest.order, contest.ln_solutions) = (plan.order.clone(), plan.sample.ln_solutions);
    }
    contest.enter(plain);
}

/// The best plan over a few choices of the first variable to break symmetry on, each from another orbit.
pub fn enter_symmetric(contest: &mut Contest) {
    if contest.problem.vars.len() > super::rules::MOST_VARS {
        return;
    }
    let (problem, cells, base) = (contest.problem, contest.cells, contest.base());
    let (mut best, mut seen, mut tries) = (None::<Planned>, Vec::new(), 0..MOST_BASES);
    for (at, &first) in base.iter().enumerate() {
        let is_worth_it = |best: &Planned| {
            best.cost() > WORTH_OTHER_BASES && best.cost() < MOST_LAG_FOR_BASES * contest.rival()
        };
        if seen.contains(&first) {
            continue;
        } else if at > 0 && (!best.as_ref().is_some_and(is_worth_it) || contest.control.stopped())
            || tries.next().is_none()
        {
            break;
        }
        let Some(Symmetry { symmetries, chain }) = contest.symmetry() else { return };
        seen.extend(chain.orbit(first).into_iter().map(|view| view.0));
        let base = [&[first], &base[..at], &base[at + 1..]].concat();
        let other = (at > 0).then(|| Chain::new(symmetries, &base));
        let reduction = other.as_ref().unwrap_or(chain).reduction(problem, cells, true);
        let plan = Planned::new(contest, reduction, Some(&base));
        best = plan.filter(|plan| best.as_ref().is_none_or(|best| plan.cost() < best.cost())).or(best);
    }
    contest.enter(best);
}

/// The advised order may hold anything.
pub fn keyed(broken: &Broken, key: &Key, advice: &Advice, settings: &Settings) -> Option<Box<dyn Units>> {
    let Key::Cells(wanted) = Some(key).filter(|_| !advice.order.is_empty())? else { return None };
    let rules = Rules::new(&broken.problem, &settings.techniques)?;
    let order: Vec<Var> = advice.order.iter().copied().filter(|&var| var < rules.spaces.len()).collect();
    let program = compile(&rules, &order, Purpose::Count(broken.share))?;
    let cells =
        |bands: &[Band]| bands.chunk_by(|a, b| a.cell == b.cell).map(|run| run[0].cell).collect::<Vec<_>>();
    cells(&bands(&program, &rules, broken.problem.codings.len())).starts_with(&cells(wanted)).then_some(())?;
    let (reduction, cpu) =
        (Reduction { weight: broken.factor.clone(), ..Reduction::none() }, Cpu::new(&settings.techniques));
    Some(Box::new(PlanUnits { rules, order, program, reduction, bands: wanted.clone(), cpu }))
}

pub fn walker(
    problem: &Problem,
    _: Option<&dyn Walker>,
    settings: &Settings,
    control: Control,
) -> Option<Box<dyn Walker>> {
    Some(Box::new((!control.stopped()).then(|| planner(problem, Purpose::List, None, settings))??))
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
    const SMALLEST_SAMPLE: usize = 256;
    const SOLUTIONS_SHOWN: usize = 16;
    let mut planner = planner(problem, Purpose::List, None, settings)?;
    planner.refine(probing::MOST_PLANNING, control);
    let (program, cpu, problem) = (planner.best.program, planner.cpu, planner.rules.problem);
    let largest = (probing::DEAREST_SAMPLE / probing::SAMPLED_ROW / program.depth().max(1) as f64) as usize;
    Some(Box::new(move |mut rng, _| {
        let (program, problem, mut size, mut guesses) =
            (program.clone(), problem.clone(), SMALLEST_SAMPLE, 0usize);
        with_lane!(program.width, L => {
            let mut machine = Machine::<L>::new(&program, cpu);
            Box::new(move || {
                size *= if guesses > 0 && guesses.is_multiple_of(probing::GUESSES_A_SIZE) && 2 * size <= largest { 2 } else { 1 };
                guesses += 1;
                let (sample, rows) = sample(&mut machine, &program, size, &mut rng);
                let solutions = (0..if rows.entries.is_empty() { 0 } else { SOLUTIONS_SHOWN }).map(|_| {
                    let (row, mut values) = (rows.iter().nth(rng.usize(..rows.len())).unwrap_or_default(), problem.least_values());
                    problem.open_vars().zip(&row[1..]).for_each(|(var, code)| values[var] = code.signed());
                    values
                });
                let (solutions, nodes) = (solutions.collect(), std::mem::take(&mut machine.nodes));
                Guess { ln_solutions: sample.ln_solutions, weight: size as f64, nodes, solutions }
            })
        })
    }))
}

pub fn members(quest: Quest) -> Vec<Member> {
    let member =
        |attempt: race::Plan| Member::new(attempt.delay, move |control| team(quest, attempt, control));
    match quest.settings.method {
        Some(Method::Planned) => vec![member(race::FORCED_PLAN)],
        _ if quest.problem.open_vars().count() > race::MOST_PLANNED_VARS => Vec::new(),
        _ => race::PLANS.into_iter().chain(quest.goal.map(|_| race::PLAN_FOR_BETTER)).map(member).collect(),
    }
}

fn team(quest: Quest, attempt: race::Plan, control: Control) -> Option<Team> {
    let (settings, mut problem) =
        (Settings { method: Some(Method::Planned), ..quest.settings.clone() }, quest.problem.clone());
    if let Some((form, incumbent)) = quest.goal
        && let Some(score) = incumbent.score()
    {
        let allowed = ValueSet::range(score + 1, problem.bounds(form).1);
        problem.constraints.push(Constraint::Linear { form: form.clone(), allowed });
        presolve(&mut problem, &settings.techniques);
    }
    let lister = Lister::with_planning(problem, attempt.planning, &settings, control);
    let (cost, method) = (lister.cost(), lister.methods().min().unwrap_or(Method::Planned));
    (attempt.dearest.is_infinite() || (method == Method::Planned && cost <= attempt.dearest)).then(|| {
        let racer = |walk| -> Box<dyn Racer> { Box::new((walk, race::share_of_plan(cost))) };
        Team::new(method, lister.walks(settings.threads_for(cost)).into_iter().map(racer).collect())
    })
}
