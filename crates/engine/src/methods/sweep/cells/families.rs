//! Gathers rules into families, and makes one diagram of each.
//!
//! A family is a rule with all those that lie within its cells, such as the rules of one line, or else the
//! rules that end at one cell. Rules and families of one shape share their diagram.

use super::program::{Program, choices};
use crate::methods::sweep::transfer::{Batch, Weight};
use crate::presolve::scopes::{self, Rule};
use crate::presolve::{Lookout, Stop, Stopped};
use crate::problem::diagram::{Budget, Diagram};
use crate::problem::frontier::ranks;
use crate::problem::{Constraint, Problem, Var, Variable};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What looking at one cell of a rule counts as, in edges.
const A_CELL: usize = 8;
/// What finding the shape of a rule costs, for each of its variables.
const SHAPING_A_VARIABLE: usize = 500;
const WIDEST_LAYER: usize = 1 << 14;

pub struct Family {
    /// In the order of the sweep.
    pub cells: Vec<Var>,
    pub diagram: Arc<Diagram>,
}

type RuleShape = (Vec<Variable>, Vec<Constraint>, Vec<Var>);
type FamilyShape = Vec<(*const Diagram, Vec<usize>)>;

struct Gatherer<'a> {
    problem: &'a Problem,
    rank: &'a [usize],
    budget: usize,
    of_rules: FxHashMap<RuleShape, Option<Arc<Diagram>>>,
    of_families: FxHashMap<FamilyShape, Option<Arc<Diagram>>>,
}

/// The families, and the rules that are in none. `budget` is in edges.
pub fn gather<'a, 'b>(
    problem: &Problem,
    rules: &[&'a Rule<'b>],
    rank: &[usize],
    budget: usize,
    stop: Stop,
) -> Result<(Vec<Family>, Vec<&'a Rule<'b>>), Stopped> {
    let mut lookout = Lookout::new(stop);
    let (of_rules, of_families) = Default::default();
    let mut gatherer = Gatherer { problem, rank, budget, of_rules, of_families };
    let (mut singles, mut others) = (Vec::new(), Vec::new());
    for &rule in rules {
        lookout.spend(SHAPING_A_VARIABLE * (rule.cells.len() + rule.defined.len()))?;
        match gatherer.of_rule(rule) {
            Some(single) => singles.push(single),
            None => others.push(rule),
        }
    }
    singles.sort_by_key(|single| std::cmp::Reverse(single.cells.len()));
    let mut starting_at = vec![Vec::new(); problem.vars.len()];
    singles.iter().enumerate().for_each(|(at, single)| starting_at[single.cells[0]].push(at));
    let (mut families, mut is_taken) = (Vec::new(), vec![false; singles.len()]);
    let mut merge = |members: Vec<usize>, is_taken: &mut [bool]| {
        let all: Vec<&Family> = members.iter().map(|&at| &singles[at]).collect();
        if let Some(family) = (all.len() > 1).then(|| gatherer.of_family(&all)).flatten() {
            members.into_iter().for_each(|at| is_taken[at] = true);
            families.push(family);
        }
    };
    let mut looks = 16 * budget;
    for (head, Family { cells, .. }) in singles.iter().enumerate() {
        let near = || cells.iter().flat_map(|&cell| &starting_at[cell]).copied();
        looks = looks.saturating_sub(if is_taken[head] { 0 } else { near().count() });
        if !is_taken[head] && looks > 0 {
            let is_within = |cell: &Var| cells.binary_search_by_key(&rank[*cell], |&own| rank[own]).is_ok();
            let members =
                near().filter(|&at| at > head && !is_taken[at] && singles[at].cells.iter().all(is_within));
            merge(std::iter::once(head).chain(members).collect(), &mut is_taken);
        }
    }
    // Lines stay apart, so that they can be exchanged.
    let mut short: Vec<usize> =
        (0..singles.len()).filter(|&at| !is_taken[at] && singles[at].cells.len() <= 2).collect();
    short.sort_by_key(|&at| singles[at].cells.last().copied());
    for members in short.chunk_by(|&a, &b| singles[a].cells.last() == singles[b].cells.last()) {
        merge(members.to_vec(), &mut is_taken);
    }
    families.extend(singles.into_iter().zip(is_taken).filter(|it| !it.1).map(|it| it.0));
    Ok((families, others))
}

impl Gatherer<'_> {
    /// No one diagram may take most of what is left.
    fn spending(
        budget: &mut usize,
        make: impl FnOnce(&mut Budget) -> Option<Diagram>,
    ) -> Option<Arc<Diagram>> {
        let mut share = Budget { edges: *budget / 4, widest_layer: WIDEST_LAYER };
        *budget -= share.edges;
        let diagram = make(&mut share);
        *budget += share.edges;
        diagram.map(Arc::new)
    }

    fn of_rule(&mut self, rule: &Rule) -> Option<Family> {
        (!rule.cells.is_empty() && !matches!(rule.constraint, Some(Constraint::Global(_)))).then_some(())?;
        let mut cells = rule.cells.clone();
        cells.sort_by_key(|&cell| self.rank[cell]);
        let part = scopes::part(self.problem, &[rule]);
        let order: Vec<Var> =
            cells.iter().map(|&cell| part.vars.partition_point(|&var| var < cell)).collect();
        let shape = (part.problem.vars, part.problem.constraints, order);
        let diagram = self.of_rules.entry(shape).or_insert_with_key(|(vars, constraints, order)| {
            Self::spending(&mut self.budget, |budget| {
                budget.edges = budget.edges.checked_sub(A_CELL * vars.len())?;
                let part =
                    Problem { vars: vars.clone(), constraints: constraints.clone(), ..Problem::default() };
                tabulate(&part, order, budget)
            })
        });
        Some(Family { cells, diagram: diagram.clone()? })
    }

    fn of_family(&mut self, members: &[&Family]) -> Option<Family> {
        let mut cells: Vec<Var> = members.iter().flat_map(|member| &member.cells).copied().collect();
        cells.sort_by_key(|&cell| self.rank[cell]);
        cells.dedup();
        let place = |cell: &Var| cells.partition_point(|&earlier| self.rank[earlier] < self.rank[*cell]);
        let shape = members.iter().map(|it| (Arc::as_ptr(&it.diagram), it.cells.iter().map(place).collect()));
        let diagram = self.of_families.entry(shape.collect()).or_insert_with_key(|shape| {
            let free =
                Diagram::free(&cells.iter().map(|&cell| choices(self.problem, cell)).collect::<Vec<_>>());
            Self::spending(&mut self.budget, |budget| {
                members
                    .iter()
                    .zip(shape)
                    .try_fold(free, |all, (member, (_, places))| all.and(&member.diagram, places, budget))
            })
        });
        Some(Family { cells, diagram: diagram.clone()? })
    }
}

/// The diagram of a whole problem, whose searched variables are those in `order`.
pub fn tabulate(problem: &Problem, order: &[Var], budget: &mut Budget) -> Option<Diagram> {
    let defined = (0..problem.vars.len()).filter(|&var| problem.vars[var].definition.is_some());
    let rank = ranks(&order.iter().copied().chain(defined).collect::<Vec<_>>());
    let (recurrence, mut edges) = (Program::labelled(problem, order, &rank)?, Vec::new());
    let (words, choices): (_, Vec<usize>) =
        (recurrence.words, order.iter().map(|&cell| choices(problem, cell)).collect());
    Diagram::explore(&choices, vec![0; words], budget, |step, entries, visit| {
        edges.clear();
        recurrence.edges(step, Batch { entries, stride: words, first: 0 }, &mut edges);
        for edge in edges.chunks_exact(words + 1) {
            visit(Weight::of_tag(edge[words]).1.times as usize - 1, edge[..words].to_vec());
        }
    })
}
