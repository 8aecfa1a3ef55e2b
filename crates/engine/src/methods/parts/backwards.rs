//! Solves a tree from its root: each value of an operation's smaller part says what the larger must come to.
//!
//! So the large parts, which have most of the fillings, are never listed.

use super::tables::Tables;
use super::tree::{Form, PartId, Tree};
use super::wanted::Wanted;
use crate::methods::stepwise::Counting;
use crate::problem::{Problem, Var};
use crate::run::cost::parts::*;
use crate::run::work::{Cost, Progress, Walk};
use crate::run::{Feature, Method, Stats};
use crate::shapes::circuit::{Circuit, Copies};
use loshu_model::{Comparison, Int};
use std::sync::Arc;

/// Of a part with a table. Making one cannot be stopped, so it must not take long.
const MOST_FILLINGS: f64 = 3e5;
const BYTES_A_FILLING: f64 = 100.0;
/// These fit in any memory.
const FEWEST_BYTES: f64 = 1e6;

/// Or an inequality.
pub struct Equation {
    problem: Arc<Problem>,
    tree: Tree,
    tables: Tables,
    /// A part with more fillings is looked up only as the smaller side of an operation.
    most_tabulated: f64,
    pub cost: Cost,
}

/// A part that is still to be filled.
#[derive(Clone)]
struct Goal {
    part: PartId,
    wanted: Wanted,
    available: Copies,
}

/// One way to go on from a goal.
struct Branch {
    assignment: Option<(Var, i64)>,
    goal: Option<Goal>,
    /// A small part whose value and numbers are settled, and in how many ways it can be filled.
    settled: Option<Goal>,
    ways: u64,
}

impl Equation {
    /// `None` if the problem is no tree, or its tables would not fit.
    pub fn of(problem: &Arc<Problem>, circuit: &Circuit, memory: usize) -> Option<Self> {
        let tree = Tree::of(problem, circuit)?;
        let most_tabulated = tree.parts[tree.root].fillings.sqrt().min(MOST_FILLINGS);
        let mut entries = vec![0.0; tree.kinds];
        let mut lookups: Vec<f64> = Vec::new();
        for part in &tree.parts {
            lookups.push(match &part.form {
                _ if part.fillings <= most_tabulated => {
                    entries[part.kind] = part.fillings;
                    1.0
                }
                Form::Leaf(rows) => rows.len() as f64,
                Form::Negated(inner) | Form::Abs(inner) => lookups[*inner],
                Form::Choice(items) => items.iter().map(|&(_, item)| lookups[item]).sum(),
                &Form::Joined(_, small, large) => {
                    let small = &tree.parts[small];
                    if small.fillings > MOST_FILLINGS {
                        return None;
                    }
                    entries[small.kind] = small.fillings;
                    small.fillings * lookups[large]
                }
            });
        }
        // The items of a choice get no tables of their own, and a pool leaves fewer fillings.
        let share = tree.stock.share_allowed().sqrt();
        let entries = entries.iter().sum::<f64>() * share / 2.0;
        if entries * BYTES_A_FILLING > FEWEST_BYTES.max(memory as f64) {
            return None;
        }
        let cost = A_LOOKUP * (entries + lookups[tree.root] * share);
        Some(Self { problem: Arc::clone(problem), tables: Tables::new(&tree), tree, most_tabulated, cost })
    }

    /// Whether its solutions are all the problem's.
    pub fn is_whole(&self) -> bool {
        self.tree.left_over.is_empty()
            && self.problem.vars.iter().all(|variable| variable.definition.is_none())
    }

    /// An inequality may have about as many solutions as fillings.
    pub fn has_few_solutions(&self) -> bool {
        self.tree.comparison == Comparison::Equal
    }

    fn first_goals(&self) -> impl Iterator<Item = Goal> {
        let pieces = Wanted::beside_zero(self.tree.comparison).into_iter().flatten();
        pieces.map(|wanted| Goal { part: self.tree.root, wanted, available: self.tree.stock.all })
    }

    /// The ways to meet a goal, if its part is small enough to look up.
    fn looked_up(&self, goal: &Goal, budget: &mut Cost) -> Option<u64> {
        let fillings = self.tree.parts[goal.part].fillings;
        if fillings > self.most_tabulated {
            return None;
        }
        if !self.tables.has(&self.tree, goal.part) {
            *budget -= A_LOOKUP * fillings;
        }
        Some(self.tables.of(&self.tree, goal.part).ways(&goal.wanted, &self.tree.stock, goal.available))
    }

    fn each_branch(&self, goal: &Goal, visit: &mut dyn FnMut(Branch)) {
        let Self { tree, tables, .. } = self;
        let part = &tree.parts[goal.part];
        let plain = |code: i64, goal: Option<Goal>| Branch {
            assignment: part.var.map(|var| (var, code)),
            goal,
            settled: None,
            ways: 1,
        };
        match &part.form {
            Form::Leaf(rows) => {
                for row in rows {
                    if goal.wanted.allows(&row.value) && tree.stock.take(goal.available, row.copies).is_some()
                    {
                        visit(plain(row.code, None));
                    }
                }
            }
            Form::Negated(inner) => {
                visit(plain(0, Some(Goal { part: *inner, wanted: goal.wanted.negated(), ..*goal })));
            }
            Form::Abs(inner) => {
                for wanted in goal.wanted.before_abs().into_iter().flatten() {
                    visit(plain(0, Some(Goal { part: *inner, wanted, ..*goal })));
                }
            }
            Form::Choice(items) => {
                for &(code, item) in items {
                    visit(plain(code, Some(Goal { part: item, ..goal.clone() })));
                }
            }
            &Form::Joined(join, small, large) => {
                for hand in &tables.of(tree, small).hands {
                    let Some(available) = tree.stock.take(goal.available, hand.copies) else { continue };
                    for (value, ways) in &hand.values {
                        for wanted in goal.wanted.of_second(join, value).into_iter().flatten() {
                            // It needs as many numbers as the hand has, so it must use just those.
                            let settled = Goal {
                                part: small,
                                wanted: Wanted::Only(value.clone()),
                                available: hand.copies,
                            };
                            let goal = Goal { part: large, wanted, available };
                            visit(Branch {
                                assignment: None,
                                goal: Some(goal),
                                settled: Some(settled),
                                ways: *ways,
                            });
                        }
                    }
                }
            }
        }
    }
}

/// Counts the solutions of the equation alone.
pub struct Count {
    equation: Arc<Equation>,
    /// Each with the ways to fill all that is outside it.
    pending: Vec<(Goal, u64)>,
    total: u64,
    nodes: u64,
}

impl Count {
    pub fn new(equation: Arc<Equation>) -> Self {
        Self { pending: equation.first_goals().map(|goal| (goal, 1)).collect(), equation, total: 0, nodes: 0 }
    }
}

impl Counting for Count {
    fn advance(&mut self, mut budget: Cost) -> Progress {
        let Self { equation, pending, total, nodes } = self;
        while budget > 0.0 {
            let Some((goal, outside)) = pending.pop() else { return Progress::Finished };
            equation.each_branch(&goal, &mut |branch| {
                budget -= A_LOOKUP;
                *nodes += 1;
                let ways = outside * branch.ways;
                let Some(goal) = branch.goal else {
                    *total += ways;
                    return;
                };
                match equation.looked_up(&goal, &mut budget) {
                    Some(inside) => *total += ways * inside,
                    None => pending.push((goal, ways)),
                }
            });
        }
        Progress::Paused
    }

    fn so_far(&self) -> Int {
        self.total.into()
    }

    fn record(&self, stats: &mut Stats) {
        stats.record(Method::MemoByPart, self.nodes);
        stats.features.insert(Feature::ValueTables);
    }
}

/// Visits the solutions of the equation that keep the other rules too.
pub struct Listing {
    equation: Arc<Equation>,
    /// The last is taken first, so the goals and codes that it was made under are still in place.
    pending: Vec<Fork>,
    /// Lists of goals, which share their tails.
    links: Vec<Link>,
    codes: Vec<i64>,
    total: u64,
    nodes: u64,
}

struct Fork {
    branch: Branch,
    /// The first of the goals that wait, and how many links there were.
    waiting: Option<usize>,
    links: usize,
}

struct Link {
    goal: Goal,
    next: Option<usize>,
}

impl Listing {
    pub fn new(equation: Arc<Equation>) -> Self {
        let branch = |goal| Branch { assignment: None, goal: Some(goal), settled: None, ways: 1 };
        let pending = equation
            .first_goals()
            .map(|goal| Fork { branch: branch(goal), waiting: None, links: 0 })
            .collect();
        Self {
            codes: equation.problem.least_values(),
            equation,
            pending,
            links: Vec::new(),
            total: 0,
            nodes: 0,
        }
    }

    /// Takes a branch, and says whether that completes a solution.
    fn follow(&mut self, fork: Fork, budget: &mut Cost) -> bool {
        let Self { equation, pending, links, codes, nodes, .. } = self;
        let Fork { branch, mut waiting, links: length } = fork;
        links.truncate(length);
        if let Some((var, code)) = branch.assignment {
            codes[var] = code;
        }
        if let Some(goal) = branch.settled {
            links.push(Link { goal, next: waiting });
            waiting = Some(length);
        }
        let goal = match (&branch.goal, waiting) {
            (Some(goal), _) => goal,
            (None, Some(first)) => {
                waiting = links[first].next;
                &links[first].goal
            }
            (None, None) => {
                let Equation { problem, tree, .. } = &**equation;
                return problem.work_out(0..codes.len(), codes)
                    && tree.left_over.iter().all(|&at| problem.constraints[at].holds(codes));
            }
        };

        let before = pending.len();
        equation.each_branch(goal, &mut |branch| {
            *budget -= A_LOOKUP;
            *nodes += 1;
            if branch.goal.as_ref().is_none_or(|goal| equation.looked_up(goal, budget) != Some(0)) {
                pending.push(Fork { branch, waiting, links: links.len() });
            }
        });
        pending[before..].reverse();
        false
    }
}

impl Walk for Listing {
    fn advance(&mut self, mut budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        while budget > 0.0 {
            let Some(fork) = self.pending.pop() else { return Progress::Finished };
            budget -= A_LOOKUP;
            if self.follow(fork, &mut budget) {
                self.total += 1;
                if !found(&self.codes) {
                    break;
                }
            }
        }
        Progress::Paused
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn feature(&self) -> Option<Feature> {
        Some(Feature::ValueTables)
    }
}

impl Counting for Listing {
    fn advance(&mut self, budget: Cost) -> Progress {
        Walk::advance(self, budget, &mut |_| true)
    }

    fn so_far(&self) -> Int {
        self.total.into()
    }

    fn record(&self, stats: &mut Stats) {
        stats.record(Method::MemoByPart, self.nodes);
        stats.features.insert(Feature::ValueTables);
    }
}
