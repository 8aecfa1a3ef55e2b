//! Counting one solution in place of all its symmetric images, with exact weights.
//!
//! Take a variable and the n *views* that symmetries can move into it: other variables, or their
//! mirror images. Count only solutions in which it is least among them, each as n / t, where t
//! views tie for least. Then go on with the symmetries that leave the variable alone.

use super::interchangeable;
use super::search::{Colours, Map, Symmetries};
use crate::presolve::Techniques;
use crate::presolve::{NEVER, Stop, natural_range, presolve_until};
use crate::problem::{Apart, Coding, Constraint, Definition, LIMIT, Linear, Problem, ValueSet, Var};
use loshu_model::Int;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// Solutions are tallied by the product of their ties, in a table of at most this size.
const MOST_TIES: usize = 1 << 13;
/// Each fixed value costs a pass over the problem.
const MOST_FIXED: usize = 256;

/// A variable, and whether it is mirrored.
type View = (Var, bool);

/// Each link is a variable and its orbit under symmetries that leave the earlier links' variables alone.
#[derive(Default)]
pub struct Chain {
    links: Vec<(Var, Vec<View>)>,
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
                if reached.contains(&(other, false)) {
                    continue;
                }
                let theirs = symmetries.singled_out(&step.before, other, false);
                if let Some(map) = symmetries.extend(&step.after, &theirs, false).filter(keeps_earlier) {
                    chain.generators.push(map);
                    reached.extend(chain.orbit(step.var));
                }
            }
            if at == 0 {
                chain.generators.extend(symmetries.find(&[], true));
            }
            chain.links.insert(0, (step.var, chain.orbit(step.var)));
        }
        chain.links.retain(|(_, orbit)| orbit.len() > 1);
        chain
    }

    /// The open variables below `cells`, first those in `order`.
    pub fn base(problem: &Problem, order: &[Var], cells: usize) -> Vec<Var> {
        let mut rank = vec![usize::MAX; problem.vars.len()];
        order.iter().enumerate().for_each(|(at, &var)| rank[var] = at);
        let mut base: Vec<Var> = problem.open_vars().filter(|&var| var < cells).collect();
        base.sort_by_key(|&var| rank[var]);
        base
    }

    pub fn is_trivial(&self) -> bool {
        self.links.is_empty()
    }

    /// The views that the symmetries found can exchange with `var`, itself first.
    pub fn orbit(&self, var: Var) -> Vec<View> {
        let (mut orbit, mut next) = (vec![(var, false)], 0);
        let mut seen = FxHashSet::from_iter([(var, false)]);
        while let Some(&(var, mirrored)) = orbit.get(next) {
            for image in self.generators.iter().map(|map| (map.to[var], mirrored != map.mirrored)) {
                if seen.insert(image) {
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
        let (mut reduction, apart, mut most_ties) = (Reduction::none(), Apart::new(problem), 1);
        for &(cell, ref orbit) in &self.links {
            // The unmirrored views are an orbit too, of the symmetries that do not mirror.
            let mut rivals: Vec<View> = orbit[1..].iter().copied().filter(|view| ties || !view.1).collect();
            rivals.sort_unstable();
            let coding = problem.coding(cell);
            // Only then does an order among the variables say the same of the cells.
            let comparable = rivals.iter().all(|&(other, mirrored)| {
                other < cells
                    && problem.coding(other) == coding
                    && (!mirrored || matches!(coding, Coding::Affine { .. }))
            });
            let may_tie = rivals.iter().filter(|rival| rival.1 || !apart.always(cell, rival.0)).count();
            if rivals.is_empty()
                || !comparable
                || most_ties * (may_tie + 1) > if ties { MOST_TIES } else { 1 }
            {
                continue;
            }
            most_ties *= may_tie + 1;
            reduction.weight *= rivals.len() + 1;
            let image = |other: Var| (other, coding.decode(0) + coding.decode(self.mirrors[other]));
            reduction.least.push(Least {
                cell,
                cells: rivals.iter().filter(|rival| !rival.1).map(|rival| rival.0).collect(),
                mirrored: rivals.iter().filter(|rival| rival.1).map(|rival| image(rival.0)).collect(),
            });
        }
        reduction
    }

    /// If the symmetries can move any cell of a used-up pool to any other, they can move the least
    /// number to a cell of our choice. That needs no further constraint, so every method gains.
    pub fn fixing_least(&self, problem: &Problem) -> Option<Reduction> {
        let (var, orbit) = self.links.first()?;
        let mut cells: Vec<Var> = orbit.iter().filter(|view| !view.1).map(|view| view.0).collect();
        cells.sort_unstable();
        let pool = Constraint::Distinct(cells.iter().map(|&cell| Linear::var(cell)).collect());
        let fixed = vec![(*var, problem.coding(*var).decode(problem.domain(*var).min()))];
        (problem.domain(*var).size() == cells.len() as u64 && problem.constraints.contains(&pool))
            .then(|| Reduction { fixed, least: Vec::new(), weight: cells.len().into() })
    }
}

impl Reduction {
    pub fn none() -> Self {
        Self { fixed: Vec::new(), least: Vec::new(), weight: Int::ONE }
    }

    /// Fixes variables below `cells` for as long as the rules cannot tell their values apart, in `problem` too.
    pub fn fixing_values(problem: &mut Problem, cells: usize, techniques: &Techniques, stop: Stop) -> Self {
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
        let (fixed, least) = ([self.fixed, next.fixed].concat(), [self.least, next.least].concat());
        Self { fixed, least, weight: self.weight * next.weight }
    }

    pub fn cells(&self) -> impl Iterator<Item = Var> {
        let compared = self.least.iter().flat_map(|least| {
            let mirrored = least.mirrored.iter().map(|rival| rival.0);
            least.cells.iter().copied().chain(mirrored).chain([least.cell])
        });
        self.fixed.iter().map(|fixed| fixed.0).chain(compared)
    }

    /// `None` if it compares what the problem cannot, which only one from a file may do.
    pub fn apply(&self, problem: &Problem, techniques: &Techniques) -> Option<Broken> {
        self.apply_until(problem, techniques, NEVER)
    }

    /// The same, for a problem of any size. A stop only leaves the result less simple.
    pub fn apply_until(&self, problem: &Problem, techniques: &Techniques, stop: Stop) -> Option<Broken> {
        let (mut problem, mut share) = (problem.clone(), None);
        if !self.fixed.is_empty() && !problem.infeasible {
            for (cell, value) in &self.fixed {
                let code =
                    problem.coding(*cell).encode(value).filter(|&code| problem.domain(*cell).contains(code));
                problem.restrict(*cell, &code.into_iter().collect());
            }
            presolve_until(&mut problem, techniques, stop);
        }
        if !self.least.is_empty() && !problem.infeasible {
            let apart = Apart::new(&problem);
            let tying = self.least.iter().map(|least| least.require(&mut problem, &apart));
            let tying: Vec<Vec<Linear>> = tying.collect::<Option<_>>()?;
            tying
                .iter()
                .try_fold(1, |all, forms| Some(all * (forms.len() + 1)).filter(|&all| all <= MOST_TIES))?;
            presolve_until(&mut problem, techniques, stop);
            share = (!problem.infeasible).then(|| define_share(&mut problem, tying)).flatten();
        }
        Some(Broken { problem, factor: self.weight.clone(), share })
    }
}

impl Least {
    /// Adds the condition, and returns the forms that are zero where a rival ties.
    fn require(&self, problem: &mut Problem, apart: &Apart) -> Option<Vec<Linear>> {
        let (cell, coding) = (self.cell, problem.coding(self.cell).clone());
        let cells = self.cells.iter().map(|&other| {
            Some((
                other,
                Linear::new([(cell, 1), (other, -1)], 0),
                other == cell || !apart.always(cell, other),
            ))
        });
        let mirrored = self.mirrored.iter().map(|(other, sum)| {
            let sum = coding
                .encode(&(sum - coding.decode(0)))
                .filter(|sum| sum.unsigned_abs() <= LIMIT as u64 / 2)?;
            matches!(coding, Coding::Affine { .. })
                .then(|| (*other, Linear::new([(cell, 1), (*other, 1)], -sum), true))
        });
        let mut may_tie = Vec::new();
        for rival in cells.chain(mirrored) {
            let (_, form, ties) = rival.filter(|rival| *problem.coding(rival.0) == coding)?;
            may_tie.extend(ties.then(|| form.clone()));
            problem
                .constraints
                .push(Constraint::Linear { allowed: ValueSet::range(problem.bounds(&form).0, 0), form });
        }
        Some(may_tie)
    }
}

/// A variable for the product, over the links, of one more than the number of forms that are zero.
fn define_share(problem: &mut Problem, links: Vec<Vec<Linear>>) -> Option<Var> {
    let define = |problem: &mut Problem, definition| {
        let (low, high) = natural_range(&definition, problem);
        problem.add_var(ValueSet::range(low as i64, high as i64), Some(definition))
    };
    let mut share = None;
    for forms in links {
        let can_be_zero = |form: &Linear| problem.bounds(form).1 >= 0;
        let forms: Vec<Linear> = forms.into_iter().filter(can_be_zero).collect();
        let tied: Vec<Var> = forms
            .into_iter()
            .map(|form| define(problem, Definition::Member(form, ValueSet::only(0))))
            .collect();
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
