//! Counting one solution in place of all its symmetric images, with exact weights.
//!
//! Take a variable and the n *views* that symmetries can move into it: other variables, or their
//! mirror images. Count only solutions in which it is least among them, each as n / t, where t
//! views tie for least. Then go on with the symmetries that leave the variable alone.

use super::interchangeable;
use super::search::{Colours, Map, Symmetries};
use crate::presolve::Techniques;
use crate::presolve::{NEVER, Stop, natural_range, presolve_until};
use crate::problem::sorting::OrderByKey;
use crate::problem::{Apart, Coding, Constraint, Definition, LIMIT, Linear, Problem, ValueSet, Var};
use loshu_model::Int;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// Solutions are tallied by the product of their ties, in a table of at most this size.
const MOST_TIES: usize = 1 << 13;
/// Each fixed value costs a pass over the problem.
const MOST_FIXED: usize = 256;

/// A variable, or its mirror image.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct View {
    pub var: Var,
    pub mirrored: bool,
}

impl View {
    fn plain(var: Var) -> Self {
        Self { var, mirrored: false }
    }
}

/// A variable and its orbit under symmetries that leave the earlier links' variables alone.
struct Link {
    var: Var,
    orbit: Vec<View>,
}

#[derive(Default)]
pub struct Chain {
    links: Vec<Link>,
    pub generators: Vec<Map>,
    pub mirrors: Vec<i64>,
}

/// Broken symmetry as conditions on the cells' own values, so that it can be stored.
///
/// A solution is kept if it meets every condition. It weighs `weight`, divided for each of `least` by
/// one more than the number of rivals that equal the cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reduction {
    pub fixed: Vec<(Var, Int)>,
    pub least: Vec<Least>,
    pub weight: Int,
}

/// No rival is less than `cell`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Least {
    pub cell: Var,
    /// Rivals that are cells.
    pub cells: Vec<Var>,
    /// Rivals that are a number less a cell: the cell, then the number.
    pub mirrored: Vec<(Var, Int)>,
}

/// The original has `factor` × Σ 1 / `share` solutions, summed over this problem's solutions.
pub struct Broken {
    pub problem: Problem,
    pub factor: Int,
    pub share: Option<Var>,
}

/// A variable that is given a colour of its own, with all the colours before and after that.
struct Step {
    var: Var,
    before: Rc<Colours>,
    after: Rc<Colours>,
}

/// Singles out the first variable, and then each that still shares its colour, for as long as the budget lasts.
fn path(symmetries: &mut Symmetries, base: &[Var]) -> Vec<Step> {
    let Some(mut colours) = symmetries.stable_colours(false).map(Rc::new) else { return Vec::new() };
    let mut path = Vec::new();
    let mut class_sizes = FxHashMap::<u64, usize>::default();
    for &var in base {
        if symmetries.is_spent() {
            break;
        }
        if class_sizes.get(&colours[var]) == Some(&1) {
            continue;
        }
        let after = Rc::new(symmetries.singled_out(&colours, var, false));
        path.push(Step { var, before: colours, after: Rc::clone(&after) });
        colours = after;
        class_sizes.clear();
        for &other in base {
            *class_sizes.entry(colours[other]).or_default() += 1;
        }
    }
    path
}

impl Chain {
    /// Links are tried in the order of `base`, which are open variables.
    pub fn new(symmetries: &mut Symmetries, base: &[Var]) -> Self {
        let mut chain = Self { mirrors: symmetries.mirrors.clone(), ..Self::default() };
        let path = path(symmetries, base);
        // From the last link up, so that each link's symmetries include those of the later ones.
        for (at, step) in path.iter().enumerate().rev() {
            let keeps_earlier =
                |map: &Map| path[..at].iter().all(|earlier| map.to[earlier.var] == earlier.var);
            let mut reached: FxHashSet<View> = chain.orbit(step.var).into_iter().collect();
            for &other in base.iter().filter(|&&other| step.before[other] == step.before[step.var]) {
                if symmetries.is_spent() {
                    break;
                }
                if reached.contains(&View::plain(other)) {
                    continue;
                }
                let theirs = symmetries.singled_out(&step.before, other, false);
                if let Some(map) = symmetries.extend(&step.after, &theirs, false).filter(keeps_earlier) {
                    chain.generators.push(map);
                    reached.extend(chain.orbit(step.var));
                }
            }
            // Only the first link may use the mirror, which changes every variable.
            if at == 0
                && let Some(mirroring) = symmetries.find(&[], true)
            {
                chain.generators.push(mirroring);
            }
            chain.links.insert(0, Link { var: step.var, orbit: chain.orbit(step.var) });
        }
        chain.links.retain(|link| link.orbit.len() > 1);
        chain
    }

    /// The open variables below `cells`, first those in `order`.
    pub fn base(problem: &Problem, order: &[Var], cells: usize) -> Vec<Var> {
        let mut rank = vec![usize::MAX; problem.vars.len()];
        for (at, &var) in order.iter().enumerate() {
            rank[var] = at;
        }
        let mut base: Vec<Var> = problem.open_vars().filter(|&var| var < cells).collect();
        base.order_by_key(|&var| rank[var]);
        base
    }

    pub fn is_trivial(&self) -> bool {
        self.links.is_empty()
    }

    /// The views that the symmetries found can exchange with `var`, itself first.
    pub fn orbit(&self, var: Var) -> Vec<View> {
        let mut orbit = vec![View::plain(var)];
        let mut seen = FxHashSet::from_iter([View::plain(var)]);
        let mut next = 0;
        while let Some(&view) = orbit.get(next) {
            for map in &self.generators {
                let image = View { var: map.to[view.var], mirrored: view.mirrored != map.mirrored };
                let is_new = seen.insert(image);
                if is_new {
                    orbit.push(image);
                }
            }
            next += 1;
        }
        orbit
    }

    /// A condition for each link that speaks only of variables below `cells`. With `ties` false, only
    /// for those in which no tie can occur.
    pub fn reduction(&self, problem: &Problem, cells: usize, ties: bool) -> Reduction {
        let apart = Apart::new(problem);
        let most_ties = if ties { MOST_TIES } else { 1 };
        let mut reduction = Reduction::none();
        let mut ties_so_far = 1;
        for &Link { var: cell, ref orbit } in &self.links {
            // The unmirrored views are an orbit too, of the symmetries that do not mirror.
            let mut rivals: Vec<View> =
                orbit[1..].iter().copied().filter(|view| ties || !view.mirrored).collect();
            rivals.sort_unstable();

            // Only then does an order among the variables say the same of the cells.
            let coding = problem.coding(cell);
            let is_comparable = |rival: &View| {
                rival.var < cells
                    && problem.coding(rival.var) == coding
                    && (!rival.mirrored || matches!(coding, Coding::Affine { .. }))
            };
            let may_tie =
                rivals.iter().filter(|rival| rival.mirrored || !apart.always(cell, rival.var)).count();
            if rivals.is_empty()
                || !rivals.iter().all(is_comparable)
                || ties_so_far * (may_tie + 1) > most_ties
            {
                continue;
            }
            ties_so_far *= may_tie + 1;
            reduction.weight *= rivals.len() + 1;
            reduction.least.push(self.least(cell, &rivals, coding));
        }
        reduction
    }

    fn least(&self, cell: Var, rivals: &[View], coding: &Coding) -> Least {
        let mut least = Least { cell, cells: Vec::new(), mirrored: Vec::new() };
        for &View { var, mirrored } in rivals {
            if mirrored {
                least.mirrored.push((var, coding.decode(0) + coding.decode(self.mirrors[var])));
            } else {
                least.cells.push(var);
            }
        }
        least
    }

    /// If the symmetries can move any cell of a used-up pool to any other, they can move the least
    /// number to a cell of our choice. That needs no further constraint, so every method gains.
    pub fn fixing_least(&self, problem: &Problem) -> Option<Reduction> {
        let &Link { var, ref orbit } = self.links.first()?;
        let mut cells: Vec<Var> = orbit.iter().filter(|view| !view.mirrored).map(|view| view.var).collect();
        cells.sort_unstable();
        let pool = Constraint::Distinct(cells.iter().map(|&cell| Linear::var(cell)).collect());
        if problem.domain(var).size() != cells.len() as u64 || !problem.constraints.contains(&pool) {
            return None;
        }
        let fixed = vec![(var, problem.coding(var).decode(problem.domain(var).min()))];
        Some(Reduction { fixed, least: Vec::new(), weight: cells.len().into() })
    }
}

impl Reduction {
    pub fn none() -> Self {
        Self { fixed: Vec::new(), least: Vec::new(), weight: Int::ONE }
    }

    /// Fixes variables below `cells` for as long as the rules cannot tell their values apart, in `problem` too.
    pub(crate) fn fixing_values(
        problem: &mut Problem,
        cells: usize,
        techniques: &Techniques,
        stop: Stop,
    ) -> Self {
        let mut reduction = Self::none();
        while techniques.symmetry
            && !problem.infeasible
            && reduction.fixed.len() < MOST_FIXED
            && let Some((cell, classes)) = interchangeable::best_branch(problem)
            && let [class] = &classes[..]
            && cell < cells
            && !stop()
        {
            reduction.fixed.push((cell, problem.coding(cell).decode(class.min())));
            reduction.weight *= class.size();
            *problem = problem.restricted(cell, &ValueSet::only(class.min()), techniques, stop);
        }
        reduction
    }

    /// `next` is a reduction of the problem that this one leaves.
    pub fn then(self, next: Self) -> Self {
        let fixed = [self.fixed, next.fixed].concat();
        let least = [self.least, next.least].concat();
        Self { fixed, least, weight: self.weight * next.weight }
    }

    pub fn cells(&self) -> impl Iterator<Item = Var> {
        let compared = self.least.iter().flat_map(|least| {
            let mirrored = least.mirrored.iter().map(|&(cell, _)| cell);
            least.cells.iter().copied().chain(mirrored).chain([least.cell])
        });
        self.fixed.iter().map(|&(cell, _)| cell).chain(compared)
    }

    /// `None` if it compares what the problem cannot, which only one from a file may do.
    pub(crate) fn apply(&self, problem: &Problem, techniques: &Techniques) -> Option<Broken> {
        self.apply_until(problem, techniques, NEVER)
    }

    /// The same, for a problem of any size. A stop only leaves the result less simple.
    pub(crate) fn apply_until(
        &self,
        problem: &Problem,
        techniques: &Techniques,
        stop: Stop,
    ) -> Option<Broken> {
        let mut problem = problem.clone();
        if !self.fixed.is_empty() && !problem.infeasible {
            for (cell, value) in &self.fixed {
                let code =
                    problem.coding(*cell).encode(value).filter(|&code| problem.domain(*cell).contains(code));
                problem.restrict(*cell, &code.into_iter().collect());
            }
            presolve_until(&mut problem, techniques, stop);
        }
        let mut share = None;
        if !self.least.is_empty() && !problem.infeasible {
            let tying = self.require_least(&mut problem)?;
            presolve_until(&mut problem, techniques, stop);
            if !problem.infeasible {
                share = define_share(&mut problem, tying);
            }
        }
        Some(Broken { problem, factor: self.weight.clone(), share })
    }

    /// Adds the conditions, and returns for each the forms that are zero where a rival ties.
    fn require_least(&self, problem: &mut Problem) -> Option<Vec<Vec<Linear>>> {
        let apart = Apart::new(problem);
        let mut tying = Vec::new();
        let mut ties = 1;
        for least in &self.least {
            let forms = least.require(problem, &apart)?;
            ties *= forms.len() + 1;
            if ties > MOST_TIES {
                return None;
            }
            tying.push(forms);
        }
        Some(tying)
    }
}

impl Least {
    /// Adds the condition, and returns the forms that are zero where a rival ties.
    fn require(&self, problem: &mut Problem, apart: &Apart) -> Option<Vec<Linear>> {
        let cell = self.cell;
        let coding = problem.coding(cell).clone();
        let mut rivals = self.cells.iter().chain(self.mirrored.iter().map(|(other, _)| other));
        if rivals.any(|&other| *problem.coding(other) != coding) {
            return None;
        }

        let mut may_tie = Vec::new();
        for &other in &self.cells {
            let form = Linear::new([(cell, 1), (other, -1)], 0);
            if other == cell || !apart.always(cell, other) {
                may_tie.push(form.clone());
            }
            require_at_most_zero(problem, form);
        }
        for (other, sum) in &self.mirrored {
            let Coding::Affine { .. } = coding else { return None };
            let sum = coding.encode(&(sum - coding.decode(0)))?;
            if sum.unsigned_abs() > LIMIT as u64 / 2 {
                return None;
            }
            let form = Linear::new([(cell, 1), (*other, 1)], -sum);
            may_tie.push(form.clone());
            require_at_most_zero(problem, form);
        }
        Some(may_tie)
    }
}

fn require_at_most_zero(problem: &mut Problem, form: Linear) {
    let (low, _) = problem.bounds(&form);
    problem.constraints.push(Constraint::Linear { form, allowed: ValueSet::range(low, 0) });
}

/// A variable for the product, over the links, of one more than the number of forms that are zero.
fn define_share(problem: &mut Problem, links: Vec<Vec<Linear>>) -> Option<Var> {
    let define = |problem: &mut Problem, definition| {
        let (low, high) = natural_range(&definition, problem);
        problem.add_var(ValueSet::range(low as i64, high as i64), Some(definition))
    };
    let mut share = None;
    for forms in links {
        let mut tied = Vec::new();
        for form in forms {
            let (_, high) = problem.bounds(&form);
            if high >= 0 {
                tied.push(define(problem, Definition::Member(form, ValueSet::only(0))));
            }
        }
        if !tied.is_empty() {
            let ties = Linear::sum(tied).shifted(1);
            let product = match share {
                Some(earlier) => Definition::Product(Linear::var(earlier), ties),
                None => Definition::Max(vec![ties]),
            };
            share = Some(define(problem, product));
        }
    }
    share
}
