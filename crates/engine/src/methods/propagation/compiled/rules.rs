//! Makes a diagram of each rule on a few cells, with the rules within those cells and what is distinct among them.

use super::groups::{Groups, is_house, plain_group};
use super::{crowded, implied};
use crate::methods::sweep;
use crate::presolve::scopes::{self, Rule};
use crate::problem::diagram::Budget;
use crate::problem::global::Walks;
use crate::problem::{Constraint, Global, Linear, Problem, Var, Variable};
use crate::run::cost::compiling::*;
use crate::run::{Control, Feature, Settings};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::sync::Arc;

const MOST_VARS: usize = 50_000;
/// Of pairs that differ.
const MOST_PEERS: usize = 1 << 22;
/// Of one diagram.
const MOST_CELLS: usize = 16;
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
        rules.sort_by_key(|rule| Reverse(rule.cells.len()));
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
    if !(FEWEST_TO_COMPLETE..MOST_CELLS).contains(&rule.cells.len()) {
        return None;
    }
    groups.holding(&rule.cells).find(|group| group.len() == rule.cells.len() + 1 && is_house(group, problem))
}

/// Some rules as a problem of their own, which is the same wherever on the board they lie.
#[derive(PartialEq, Eq, Hash)]
struct Shape {
    vars: Vec<Variable>,
    constraints: Vec<Constraint>,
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
    /// The diagram of each shape met so far, on the shape's own variables, if it had one.
    shapes: FxHashMap<Shape, Option<PlacedDiagram>>,
    edges_left: usize,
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
            edges_left: MOST_EDGES,
        }
    }

    fn can_compile(&self, rule: usize) -> bool {
        let cells = &self.rules[rule].cells;
        let fits_a_word = |&cell: &Var| {
            let domain = self.problem.domain(cell);
            domain.max().abs_diff(domain.min()) < 64
        };
        !self.is_compiled[rule]
            && self.edges_left > 0
            && (1..=MOST_CELLS).contains(&cells.len())
            && cells.iter().all(fits_a_word)
    }

    /// Makes one diagram of the rule `head` and all the rules within its cells, or failing that of it alone.
    fn compile(&mut self, head: usize) {
        let within = self.rules_within(head);
        let is_done = self.compile_together(head, &within);
        if !is_done && within.len() > 1 {
            self.compile_together(head, &[head]);
        }
    }

    /// The rules from `head` on that are not yet compiled, and have no cells but its own.
    fn rules_within(&self, head: usize) -> Vec<usize> {
        let cells = &self.rules[head].cells;
        let is_within = |&at: &usize| {
            at >= head
                && !self.is_compiled[at]
                && self.rules[at].cells.iter().all(|cell| cells.contains(cell))
        };
        cells.iter().flat_map(|&cell| &self.starting_at[cell]).copied().filter(is_within).collect()
    }

    /// Says whether the `members`, which lie within `head`, had a diagram that is small enough.
    fn compile_together(&mut self, head: usize, members: &[usize]) -> bool {
        let head = &self.rules[head];
        let family: Vec<&Rule> = members.iter().map(|&at| &self.rules[at]).collect();
        let mut part = scopes::part(self.problem, &family);
        for clique in self.groups.among(&head.cells) {
            let in_part = |cell: &Var| Linear::var(part.vars.partition_point(|var| var < cell));
            part.problem.constraints.push(Constraint::Distinct(clique.iter().map(in_part).collect()));
        }

        let is_sum = head.defined.is_empty() && matches!(head.constraint, Some(Constraint::Linear { .. }));
        let shape = Shape { vars: part.problem.vars.clone(), constraints: part.problem.constraints.clone() };
        let of_shape = self
            .shapes
            .entry(shape)
            .or_insert_with(|| diagram_of(&part.problem, is_sum, &mut self.edges_left));
        let Some(PlacedDiagram { cells, walks }) = of_shape else { return false };

        let cells = cells.iter().map(|&cell| part.vars[cell]).collect();
        self.diagrams.push(PlacedDiagram { cells, walks: Arc::clone(walks) });
        for &member in members {
            self.is_compiled[member] = true;
        }
        true
    }
}

/// By the first order of cells that gives a narrow enough diagram. Failures use up edges too.
fn diagram_of(part: &Problem, is_sum: bool, edges_left: &mut usize) -> Option<PlacedDiagram> {
    let cells: Vec<Var> = (0..part.vars.len()).filter(|&var| part.vars[var].definition.is_none()).collect();
    let mut orders = vec![most_read_first(part, &cells)];
    if !is_sum {
        let backwards = cells.iter().copied().rev().collect();
        for order in [cells, backwards] {
            if !orders.contains(&order) {
                orders.push(order);
            }
        }
    }

    // Sums prune well enough without a diagram, so theirs must be cheap to walk.
    let widest_layer = if is_sum { WIDEST_LAYER_OF_A_SUM } else { WIDEST_LAYER };
    for order in orders {
        let mut budget = Budget { edges: *edges_left, widest_layer };
        let diagram = sweep::tabulate(part, &order, &mut budget);
        *edges_left = budget.edges;
        if let Some(diagram) = diagram {
            return Some(PlacedDiagram { cells: order, walks: Arc::new(Walks::new(&diagram)) });
        }
    }
    None
}

/// The cells that most else depends on are best known first.
fn most_read_first(part: &Problem, cells: &[Var]) -> Vec<Var> {
    // For each variable, a bit for each of the cells that it is made from.
    let mut sources: Vec<u32> = Vec::new();
    let sources_of = |vars: Vec<Var>, sources: &[u32]| vars.iter().fold(0, |all, &var| all | sources[var]);
    for (var, variable) in part.vars.iter().enumerate() {
        let own = match &variable.definition {
            Some(definition) => sources_of(definition.vars(), &sources),
            None => 1 << cells.partition_point(|&cell| cell < var),
        };
        sources.push(own);
    }

    let mut readers: Vec<u32> =
        part.constraints.iter().map(|constraint| sources_of(constraint.vars(), &sources)).collect();
    readers.extend(&sources);
    let mut order = cells.to_vec();
    order.sort_by_key(|&cell| Reverse(readers.iter().filter(|&&read| read & sources[cell] != 0).count()));
    order
}
