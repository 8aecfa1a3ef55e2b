//! Gathers rules into families, and makes one diagram of each.
//!
//! A family is a rule with all those that lie within its cells, such as the rules of one line, or else the
//! rules that end at one cell. Rules and families of one shape share their diagram.

use super::nests;
use super::program::{Program, choices};
use crate::methods::sweep::transfer::{Batch, Weight};
use crate::presolve::scopes::{self, Rule};
use crate::presolve::{Lookout, Stop, Stopped};
use crate::problem::diagram::{Budget, Diagram};
use crate::problem::frontier::ranks;
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Problem, Var, Variable};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What looking at one cell of a rule counts as, in edges.
const A_CELL: usize = 8;
/// What finding the shape of a rule costs, for each of its variables.
const SHAPING_A_VARIABLE: usize = 500;
const WIDEST_LAYER: usize = 1 << 14;
/// Up to this length, a family's shape has mostly been met before, and so costs nothing.
const LONGEST_LINE: usize = 64;

#[derive(Clone)]
pub struct Family {
    /// In the order of the sweep.
    pub cells: Vec<Var>,
    /// The cells have its last layers, and start from this node of the first of those.
    pub diagram: Arc<Diagram>,
    pub start: u32,
}

impl Family {
    /// The layer of the first cell.
    pub fn first_layer(&self) -> usize {
        self.diagram.layers.len() - self.cells.len()
    }
}

/// A rule as a problem of its own, and the order of its cells.
#[derive(PartialEq, Eq, Hash)]
struct RuleShape {
    vars: Vec<Variable>,
    constraints: Vec<Constraint>,
    order: Vec<Var>,
}

/// Each member's diagram, and the places of its cells among the family's.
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
    let mut gatherer =
        Gatherer { problem, rank, budget, of_rules: FxHashMap::default(), of_families: FxHashMap::default() };
    let mut singles = Vec::new();
    let mut others = Vec::new();
    for nest in nests::gather(rules, rank) {
        lookout.spend(SHAPING_A_VARIABLE * (nest[0].cells.len() + nest[0].defined.len()))?;
        match gatherer.of_nest(&nest) {
            Some(single) => singles.push(single),
            None => others.extend(nest),
        }
    }
    singles.order_by_key(|single| std::cmp::Reverse(single.cells.len()));

    let mut merger = Merger { gatherer, is_taken: vec![false; singles.len()], singles, merged: Vec::new() };
    merger.merge_rules_within_others(16 * budget);
    merger.merge_short_rules();
    Ok((merger.into_families(), others))
}

/// Makes families of `singles`, which have one rule or one nest each and come longest first.
struct Merger<'a> {
    gatherer: Gatherer<'a>,
    singles: Vec<Family>,
    is_taken: Vec<bool>,
    merged: Vec<Family>,
}

impl Merger<'_> {
    /// It gives up after so many `looks` at a rule.
    fn merge_rules_within_others(&mut self, mut looks: usize) {
        let Gatherer { problem, rank, .. } = self.gatherer;
        let mut starting_at = vec![Vec::new(); problem.vars.len()];
        for (at, single) in self.singles.iter().enumerate() {
            starting_at[single.cells[0]].push(at);
        }
        for head in 0..self.singles.len() {
            if self.is_taken[head] {
                continue;
            }
            let cells = &self.singles[head].cells;
            let near = cells.iter().flat_map(|&cell| &starting_at[cell]).copied();
            looks = looks.saturating_sub(near.clone().count());
            if looks == 0 {
                return;
            }
            let is_within = |cell: &Var| cells.binary_search_by_key(&rank[*cell], |&own| rank[own]).is_ok();
            let may_join =
                |&at: &usize| at > head && !self.is_taken[at] && self.singles[at].cells.iter().all(is_within);
            let members: Vec<usize> = std::iter::once(head).chain(near.filter(may_join)).collect();
            self.merge(&members);
        }
    }

    /// Those that end at one cell. Lines stay apart, so that they can be exchanged.
    fn merge_short_rules(&mut self) {
        let is_short = |&at: &usize| !self.is_taken[at] && self.singles[at].cells.len() <= 2;
        let mut short: Vec<usize> = (0..self.singles.len()).filter(is_short).collect();
        let ends: Vec<Option<Var>> = self.singles.iter().map(|single| single.cells.last().copied()).collect();
        short.order_by_key(|&at| ends[at]);
        for members in short.chunk_by(|&a, &b| ends[a] == ends[b]) {
            self.merge(members);
        }
    }

    /// They stay single if their diagram would be too large.
    fn merge(&mut self, members: &[usize]) {
        if members.len() < 2 {
            return;
        }
        let singles: Vec<&Family> = members.iter().map(|&at| &self.singles[at]).collect();
        let Some(family) = self.gatherer.of_family(&singles) else { return };
        self.merged.push(family);
        for &at in members {
            self.is_taken[at] = true;
        }
    }

    fn into_families(self) -> Vec<Family> {
        let mut families = self.merged;
        for (single, is_taken) in self.singles.into_iter().zip(self.is_taken) {
            if !is_taken {
                families.push(single);
            }
        }
        families
    }
}

impl Gatherer<'_> {
    /// The first rule has the cells of all.
    fn of_nest(&mut self, nest: &[&Rule]) -> Option<Family> {
        let rule = nest[0];
        if rule.cells.is_empty() || matches!(rule.constraint, Some(Constraint::Global(_))) {
            return None;
        }
        let mut cells = rule.cells.clone();
        cells.order_by_key(|&cell| self.rank[cell]);
        let part = scopes::part(self.problem, nest);
        let order = cells.iter().map(|&cell| part.vars.partition_point(|&var| var < cell)).collect();

        let shape = RuleShape { vars: part.problem.vars, constraints: part.problem.constraints, order };
        let diagram = self
            .of_rules
            .entry(shape)
            .or_insert_with_key(|shape| spending(&mut self.budget, |budget| shape.diagram(budget)));
        Some(Family { cells, diagram: diagram.clone()?, start: 0 })
    }

    fn of_family(&mut self, members: &[&Family]) -> Option<Family> {
        // Each member costs a pass through the first and longest, which on a whole strip would be quadratic.
        let layers = members[0].cells.iter().zip(&members[0].diagram.layers);
        let pass: usize = layers.map(|(&cell, layer)| layer.nodes() * choices(self.problem, cell)).sum();
        if members[0].cells.len() > LONGEST_LINE && pass.saturating_mul(members.len()) > self.budget / 4 {
            return None;
        }
        let mut cells: Vec<Var> = members.iter().flat_map(|member| &member.cells).copied().collect();
        cells.order_by_key(|&cell| self.rank[cell]);
        cells.dedup();
        let place = |cell: &Var| cells.partition_point(|&earlier| self.rank[earlier] < self.rank[*cell]);
        let placed =
            |member: &&Family| (Arc::as_ptr(&member.diagram), member.cells.iter().map(place).collect());

        let shape = members.iter().map(placed).collect();
        let diagram = self.of_families.entry(shape).or_insert_with_key(|shape| {
            spending(&mut self.budget, |budget| {
                let mut all = Diagram::free(&choices_of(self.problem, &cells));
                for (member, (_, places)) in members.iter().zip(shape) {
                    all = all.and(&member.diagram, places, budget)?;
                }
                Some(all)
            })
        });
        Some(Family { cells, diagram: diagram.clone()?, start: 0 })
    }
}

impl RuleShape {
    fn diagram(&self, budget: &mut Budget) -> Option<Diagram> {
        budget.edges = budget.edges.checked_sub(A_CELL * self.vars.len())?;
        let part =
            Problem { vars: self.vars.clone(), constraints: self.constraints.clone(), ..Problem::default() };
        tabulate(&part, &self.order, budget)
    }
}

/// No one diagram may take most of what is left.
fn spending(budget: &mut usize, make: impl FnOnce(&mut Budget) -> Option<Diagram>) -> Option<Arc<Diagram>> {
    let mut share = Budget { edges: *budget / 4, widest_layer: WIDEST_LAYER };
    *budget -= share.edges;
    let diagram = make(&mut share);
    *budget += share.edges;
    diagram.map(Arc::new)
}

fn choices_of(problem: &Problem, cells: &[Var]) -> Vec<usize> {
    cells.iter().map(|&cell| choices(problem, cell)).collect()
}

/// The diagram of a whole problem, whose searched variables are those in `order`.
pub fn tabulate(problem: &Problem, order: &[Var], budget: &mut Budget) -> Option<Diagram> {
    let defined = (0..problem.vars.len()).filter(|&var| problem.vars[var].definition.is_some());
    let rank = ranks(&order.iter().copied().chain(defined).collect::<Vec<_>>());
    let recurrence = Program::labelled(problem, order, &rank)?;
    let words = recurrence.words;

    let mut edges = Vec::new();
    Diagram::explore(&choices_of(problem, order), vec![0; words], budget, |step, entries, visit| {
        edges.clear();
        recurrence.edges(step, Batch { entries, stride: words, first: 0 }, &mut edges);
        for edge in edges.chunks_exact(words + 1) {
            let choice = Weight::in_tag(edge[words]).label.into();
            visit(choice, edge[..words].to_vec());
        }
    })
}
