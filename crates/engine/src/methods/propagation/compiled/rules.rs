//! Makes a diagram of each rule that has a narrow one, with the rules within those cells and what is distinct among them.

use super::groups::{Groups, is_house, plain_group};
use super::orders::{Shape, orders};
use super::{crowded, implied};
use crate::methods::sweep;
use crate::presolve::scopes::{self, Rule};
use crate::problem::diagram::Budget;
use crate::problem::global::Walks;
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Global, Linear, Problem, Var};
use crate::run::cost::compiling::*;
use crate::run::{Control, Feature, Settings};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::sync::Arc;

const MOST_VARS: usize = 50_000;
/// Of pairs that differ.
const MOST_PEERS: usize = 1 << 22;
/// A rule on more cells is *long*. Its diagram has no room to remember which values its cells have taken.
pub const MOST_SHORT_CELLS: usize = 16;
/// A rule on fewer cells is not widened to its house.
const FEWEST_TO_COMPLETE: usize = 4;

pub struct Compiled {
    /// With the implied sums, and without the constraints that the diagrams stand for.
    pub problem: Problem,
    pub groups: Groups,
    pub diagrams: Vec<PlacedDiagram>,
    /// Whether the diagrams also keep all the defined variables within their domains.
    pub covers_definitions: bool,
    pub features: Vec<Feature>,
    has_new_sums: bool,
}

/// A diagram, which rules of one shape share, on the cells of one of them.
pub struct PlacedDiagram {
    /// In the order of its layers.
    pub cells: Vec<Var>,
    pub walks: Arc<Walks>,
}

impl Compiled {
    /// `None` if the problem is too large, or it was stopped.
    pub fn new(original: &Problem, settings: &Settings, control: Control) -> Option<Self> {
        if original.infeasible || !is_modest(original) {
            return None;
        }
        let mut problem = original.clone();
        let groups = Groups::new(&problem);
        let mut features = Vec::new();
        let has_new_sums = restate_sums(&mut problem, &groups, settings, &mut features);

        // Plain groups stay as they are: a search has better ways with them.
        let mut rules = scopes::rules(&problem)?;
        let is_plain =
            |rule: &mut Rule| rule.constraint.is_some_and(|own| plain_group(own, &problem).is_some());
        let mut kept: Vec<Constraint> =
            rules.extract_if(.., is_plain).filter_map(|rule| rule.constraint).cloned().collect();

        // All but one cell of a house settle the last, so a diagram can prune that too, at no cost.
        for rule in &mut rules {
            if let Some(house) = nearly_covered_house(rule, &groups, &problem) {
                rule.cells.clone_from(house);
                features.push(Feature::CompletedHouse);
            }
        }

        // The largest rules go first, and take in those that lie within them.
        rules.order_by_key(|rule| Reverse(rule.cells.len()));
        let mut compiler = Compiler::new(&problem, &groups, &rules);
        for head in 0..rules.len() {
            if !compiler.can_compile(head) {
                continue;
            }
            if control.stopped() {
                return None;
            }
            compiler.compile(head);
        }

        let Compiler { diagrams, is_compiled, .. } = compiler;
        if diagrams.iter().any(|diagram| diagram.cells.len() > MOST_SHORT_CELLS) {
            features.push(Feature::LongDiagram);
        }
        let left: Vec<&Rule> = (0..rules.len()).filter(|&at| !is_compiled[at]).map(|at| &rules[at]).collect();
        kept.extend(left.iter().filter_map(|rule| rule.constraint).cloned());
        let covers_definitions = left.iter().all(|rule| rule.defined.is_empty());
        problem.constraints = kept;
        Some(Self { problem, groups, diagrams, covers_definitions, features, has_new_sums })
    }

    /// The problem with each diagram as a global constraint. `None` if it would prune no more than the original.
    pub fn into_problem(mut self) -> Option<Problem> {
        if !self.has_new_sums && self.diagrams.iter().all(|diagram| diagram.cells.len() <= 2) {
            return None;
        }
        for PlacedDiagram { cells, walks } in self.diagrams {
            let from_zero = |&cell: &Var| Linear::var(cell).shifted(-self.problem.domain(cell).min());
            let forms = cells.iter().map(from_zero).collect();
            self.problem.constraints.push(Constraint::Global(Global { forms, rule: walks }));
        }
        Some(self.problem)
    }
}

fn is_modest(problem: &Problem) -> bool {
    let pairs = |constraint: &Constraint| match constraint {
        Constraint::Distinct(forms) => forms.len().pow(2),
        _ => 0,
    };
    problem.vars.len() <= MOST_VARS && problem.constraints.iter().map(pairs).sum::<usize>() <= MOST_PEERS
}

/// Drops the totals of houses, which by themselves prune nothing, and adds the sums that follow from them
/// and the others. Says whether it added any.
fn restate_sums(
    problem: &mut Problem,
    groups: &Groups,
    settings: &Settings,
    features: &mut Vec<Feature>,
) -> bool {
    let houses = implied::houses(problem, groups);
    problem.constraints.retain(|constraint| {
        constraint.as_equation().is_none_or(|(form, total)| !houses.contains(&form.shifted(-total)))
    });
    if !settings.techniques.implied_sums {
        return false;
    }

    let short = implied::sums(problem, &houses);
    let crowded = crowded::totals(problem, groups, settings.thresholds.shortest_crowded_sum);
    if !crowded.is_empty() {
        features.push(Feature::CrowdedSums);
    }
    for sum in short.iter().chain(&crowded) {
        problem.constraints.push(Constraint::equation(sum.shifted(-sum.constant), -sum.constant));
    }
    !short.is_empty() || !crowded.is_empty()
}

/// A house that has the rule's cells and just one more.
fn nearly_covered_house<'a>(rule: &Rule, groups: &'a Groups, problem: &Problem) -> Option<&'a Vec<Var>> {
    if !(FEWEST_TO_COMPLETE..MOST_SHORT_CELLS).contains(&rule.cells.len()) {
        return None;
    }
    groups.holding(&rule.cells).find(|group| group.len() == rule.cells.len() + 1 && is_house(group, problem))
}

/// Rules that are to have one diagram.
struct Family {
    /// By their numbers. The first has all the cells.
    members: Vec<usize>,
    /// Whether the diagram also keeps apart those of its cells that differ.
    has_groups: bool,
}

struct Compiler<'a> {
    problem: &'a Problem,
    groups: &'a Groups,
    /// Those with most cells first.
    rules: &'a [Rule<'a>],
    /// For each cell, the rules whose first cell it is.
    starting_at: Vec<Vec<usize>>,
    is_compiled: Vec<bool>,
    diagrams: Vec<PlacedDiagram>,
    /// The diagram of each shape met so far, if it had one.
    shapes: FxHashMap<Shape, Option<Arc<Walks>>>,
    /// The cells of each long rule that has been tried together with its like.
    tried_scopes: FxHashSet<&'a [Var]>,
    /// What building may still take. Long rules come first and often fail, so they have edges of their own.
    edges_of_short: usize,
    edges_of_long: usize,
}

impl<'a> Compiler<'a> {
    fn new(problem: &'a Problem, groups: &'a Groups, rules: &'a [Rule<'a>]) -> Self {
        let mut starting_at = vec![Vec::new(); problem.vars.len()];
        for (at, rule) in rules.iter().enumerate() {
            if let Some(&first) = rule.cells.first() {
                starting_at[first].push(at);
            }
        }
        Self {
            problem,
            groups,
            rules,
            starting_at,
            is_compiled: vec![false; rules.len()],
            diagrams: Vec::new(),
            shapes: FxHashMap::default(),
            tried_scopes: FxHashSet::default(),
            edges_of_short: MOST_EDGES,
            edges_of_long: MOST_EDGES,
        }
    }

    fn can_compile(&self, rule: usize) -> bool {
        let cells = &self.rules[rule].cells;
        let fits_a_word = |&cell: &Var| {
            let domain = self.problem.domain(cell);
            domain.max().abs_diff(domain.min()) < 64
        };
        let is_worth_trying = match cells.len() {
            0 => false,
            1..=MOST_SHORT_CELLS => self.edges_of_short > 0,
            // The bounds of a long sum prune nearly as much, and cost far less.
            _ => self.edges_of_long > 0 && !is_sum(&self.rules[rule]),
        };
        !self.is_compiled[rule] && is_worth_trying && cells.iter().all(fits_a_word)
    }

    /// Makes one diagram of the rule `head` and as much else as it has room for.
    fn compile(&mut self, head: usize) {
        for family in self.families(head) {
            let is_done = self.compile_together(&family);
            if is_done {
                return;
            }
        }
    }

    /// Those that `head` might have a diagram with, the one that prunes most first.
    fn families(&mut self, head: usize) -> Vec<Family> {
        let rules = self.rules;
        let cells = &rules[head].cells;
        let within = self.rules_within(head);
        let is_short = cells.len() <= MOST_SHORT_CELLS;
        let mut companies = Vec::new();
        if is_short {
            companies.push(within);
        } else {
            let mut nested = self.nested(&within);
            let is_first_of_its_scope = self.tried_scopes.insert(cells);
            if is_first_of_its_scope {
                companies.push(nested.clone());
            }
            nested.retain(|&at| at == head || rules[at].cells.len() < cells.len());
            companies.push(nested);
        }
        companies.push(vec![head]);
        companies.dedup();

        let mut families: Vec<Family> =
            companies.into_iter().map(|members| Family { members, has_groups: is_short }).collect();
        if is_short && !is_sum(&rules[head]) {
            families.push(Family { members: vec![head], has_groups: false });
        }
        families
    }

    /// Those of some rules, longest first, that each lie within the one before, as the rules on the ever
    /// longer starts of a line do.
    fn nested(&self, rules: &[usize]) -> Vec<usize> {
        let mut nested: Vec<usize> = Vec::new();
        for &rule in rules {
            if nested.last().is_none_or(|&outer| lies_within(&self.rules[rule], &self.rules[outer])) {
                nested.push(rule);
            }
        }
        nested
    }

    /// The rules from `head` on that are not yet compiled, and have no cells but its own. Ascending.
    fn rules_within(&self, head: usize) -> Vec<usize> {
        let is_within = |&at: &usize| {
            at >= head && !self.is_compiled[at] && lies_within(&self.rules[at], &self.rules[head])
        };
        let near = self.rules[head].cells.iter().flat_map(|&cell| &self.starting_at[cell]);
        let mut within: Vec<usize> = near.copied().filter(is_within).collect();
        within.sort_unstable();
        within
    }

    /// Says whether the family had a diagram that is small enough, in some order of its cells.
    fn compile_together(&mut self, Family { members, has_groups }: &Family) -> bool {
        let rules: Vec<&Rule> = members.iter().map(|&at| &self.rules[at]).collect();
        let head = rules[0];
        let mut part = scopes::part(self.problem, &rules);
        if *has_groups {
            for clique in self.groups.among(&head.cells) {
                let in_part = |cell: &Var| Linear::var(part.vars.partition_point(|var| var < cell));
                part.problem.constraints.push(Constraint::Distinct(clique.iter().map(in_part).collect()));
            }
        }

        let (edges_left, widest_layer) = match head.cells.len() {
            // Sums prune well enough without a diagram, so theirs must be cheap to walk.
            _ if is_sum(head) => (&mut self.edges_of_short, WIDEST_LAYER_OF_A_SUM),
            ..=MOST_SHORT_CELLS => (&mut self.edges_of_short, WIDEST_LAYER),
            _ => (&mut self.edges_of_long, WIDEST_LAYER_OF_A_LONG_RULE),
        };
        // Finding an order takes a set of cells for each variable.
        *edges_left = edges_left.saturating_sub(part.vars.len() * (head.cells.len() / MOST_SHORT_CELLS));
        if *edges_left == 0 {
            return false;
        }

        let tried_orders = if is_sum(head) { 1 } else { usize::MAX };
        for order in orders(&part.problem).into_iter().take(tried_orders) {
            let shape = Shape::new(&part.problem, &order);
            let walks =
                self.shapes.entry(shape).or_insert_with_key(|shape| build(shape, widest_layer, edges_left));
            let Some(walks) = walks.clone() else { continue };
            self.diagrams
                .push(PlacedDiagram { cells: order.iter().map(|&cell| part.vars[cell]).collect(), walks });
            for &member in members {
                self.is_compiled[member] = true;
            }
            return true;
        }
        false
    }
}

fn is_sum(rule: &Rule) -> bool {
    rule.defined.is_empty() && matches!(rule.constraint, Some(Constraint::Linear { .. }))
}

fn lies_within(inner: &Rule, outer: &Rule) -> bool {
    inner.cells.iter().all(|cell| outer.cells.binary_search(cell).is_ok())
}

/// A long rule that fails uses up more edges than it met, so that a puzzle with many of them is soon given up.
fn build(shape: &Shape, widest_layer: usize, edges_left: &mut usize) -> Option<Arc<Walks>> {
    let problem = shape.problem();
    let order: Vec<Var> = (0..problem.vars.len()).filter(|&var| !problem.is_defined(var)).collect();
    let mut budget = Budget { edges: *edges_left, widest_layer };
    let diagram = sweep::tabulate(&problem, &order, &mut budget);
    let mut spent = *edges_left - budget.edges;
    if diagram.is_none() && order.len() > MOST_SHORT_CELLS {
        spent = (spent + EDGES_A_VARIABLE * problem.vars.len()) * WASTE_OF_A_LONG_RULE;
    }
    *edges_left = edges_left.saturating_sub(spent);
    Some(Arc::new(Walks::new(&diagram?)))
}
