//! Makes a diagram of each rule on a few cells, with the rules within those cells and what is distinct among them.

use super::groups::{Groups, plain_group};
use super::implied;
use crate::methods::sweep;
use crate::presolve::scopes::{self, Rule};
use crate::problem::diagram::{Budget, Diagram};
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
const MOST_CELLS: usize = 16;
const FEWEST_TO_COMPLETE: usize = 4;

pub struct Compiled {
    /// With the implied sums, and without the constraints that the diagrams stand for.
    pub problem: Problem,
    pub groups: Groups,
    /// Each with its cells in the order of its layers.
    pub diagrams: Vec<(Vec<Var>, Arc<Walks>)>,
    /// Whether the diagrams also keep all the defined variables within their domains.
    pub covers_definitions: bool,
    pub features: Vec<Feature>,
    has_new_sums: bool,
}

type Shape = (Vec<Variable>, Vec<Constraint>);

impl Compiled {
    pub fn new(original: &Problem, settings: &Settings, control: Control) -> Option<Self> {
        let pairs = |constraint: &Constraint| {
            if let Constraint::Distinct(forms) = constraint { forms.len().pow(2) } else { 0 }
        };
        let is_modest = original.vars.len() <= MOST_VARS
            && original.constraints.iter().map(pairs).sum::<usize>() <= MOST_PEERS;
        let mut problem = (is_modest && !original.infeasible).then(|| original.clone())?;
        let groups = Groups::new(&problem);
        // By itself, the total of a house prunes nothing.
        let houses = implied::houses(&problem, &groups);
        problem.constraints.retain(|it| {
            it.as_equation().is_none_or(|(form, total)| !houses.contains(&form.shifted(-total)))
        });
        let mut features = Vec::new();
        let mut sums = Vec::new();
        if settings.techniques.implied_sums {
            sums = implied::sums(&problem, &houses);
            let crowded = implied::crowded(&problem, &groups, settings.thresholds.shortest_crowded_sum);
            if !crowded.is_empty() {
                features.push(Feature::CrowdedSums);
            }
            sums.extend(crowded);
        }
        problem
            .constraints
            .extend(sums.iter().map(|sum| Constraint::equation(sum.shifted(-sum.constant), -sum.constant)));
        let mut rules = scopes::rules(&problem)?;
        let is_plain = |rule: &Rule| rule.constraint.is_some_and(|it| plain_group(it, &problem).is_some());
        let mut kept: Vec<Constraint> =
            rules.extract_if(.., |rule| is_plain(rule)).filter_map(|it| it.constraint).cloned().collect();
        // All but one cell of a house settle the last, so a diagram can prune that too, at no cost.
        for rule in rules.iter_mut().filter(|it| (FEWEST_TO_COMPLETE..MOST_CELLS).contains(&it.cells.len())) {
            let is_house = |group: &&Vec<Var>| problem.union_of_domains(group).size() == group.len() as u64;
            let house =
                groups.holding(&rule.cells).filter(|it| it.len() == rule.cells.len() + 1).find(is_house);
            if let Some(house) = house {
                rule.cells.clone_from(house);
                features.push(Feature::CompletedHouse);
            }
        }
        rules.sort_by_key(|rule| Reverse(rule.cells.len()));
        let mut starting_at = vec![Vec::new(); problem.vars.len()];
        rules.iter().enumerate().for_each(|(at, rule)| {
            rule.cells.first().into_iter().for_each(|&cell| starting_at[cell].push(at))
        });
        let (mut is_compiled, mut diagrams, mut made) =
            (vec![false; rules.len()], Vec::new(), FxHashMap::<Shape, _>::default());
        let mut edges = MOST_EDGES;
        for (head, Rule { cells, .. }) in rules.iter().enumerate() {
            let is_narrow =
                |cell: &Var| problem.domain(*cell).max().abs_diff(problem.domain(*cell).min()) < 64;
            if is_compiled[head]
                || !(1..=MOST_CELLS).contains(&cells.len())
                || !cells.iter().all(is_narrow)
                || edges == 0
            {
                continue;
            }
            (!control.stopped()).then_some(())?;
            let near = cells.iter().flat_map(|&cell| &starting_at[cell]).copied();
            let within = near.filter(|&at| {
                at >= head && !is_compiled[at] && rules[at].cells.iter().all(|it| cells.contains(it))
            });
            let within: Vec<usize> = within.collect();
            let is_sum = |at: &usize| {
                rules[*at].defined.is_empty()
                    && matches!(rules[*at].constraint, Some(Constraint::Linear { .. }))
            };
            let cliques = groups.among(cells);
            // Sums prune well enough without, so theirs must be cheap to walk.
            let widest = if is_sum(&head) { WIDEST_LAYER_OF_A_SUM } else { WIDEST_LAYER };
            let attempts = [within.clone(), vec![head]];
            for members in &attempts[..within.len().min(2)] {
                let family: Vec<&Rule> = members.iter().map(|&at| &rules[at]).collect();
                let mut part = scopes::part(&problem, &family);
                let local = |cell: &Var| Linear::var(part.vars.partition_point(|var| var < cell));
                part.problem
                    .constraints
                    .extend(cliques.iter().map(|it| Constraint::Distinct(it.iter().map(local).collect())));
                let shape = (part.problem.vars.clone(), part.problem.constraints.clone());
                let made = made.entry(shape).or_insert_with(|| compile(&part.problem, widest, &mut edges));
                if let Some((order, walks)) = made {
                    diagrams.push((order.iter().map(|&cell| part.vars[cell]).collect(), Arc::clone(walks)));
                    members.iter().for_each(|&at| is_compiled[at] = true);
                    break;
                }
            }
        }
        let left = || rules.iter().zip(&is_compiled).filter(|it| !it.1).map(|it| it.0);
        kept.extend(left().filter_map(|rule| rule.constraint).cloned());
        let covers_definitions = left().all(|rule| rule.defined.is_empty());
        problem.constraints = kept;
        Some(Self { problem, groups, diagrams, covers_definitions, features, has_new_sums: !sums.is_empty() })
    }

    /// `None` if it would prune no more than the original.
    pub fn into_problem(mut self) -> Option<Problem> {
        (self.has_new_sums || self.diagrams.iter().any(|it| it.0.len() > 2)).then_some(())?;
        for (cells, walks) in self.diagrams {
            let forms = cells
                .iter()
                .map(|&cell| Linear::var(cell).shifted(-self.problem.domain(cell).min()))
                .collect();
            self.problem.constraints.push(Constraint::Global(Global { forms, rule: walks }));
        }
        Some(self.problem)
    }
}

/// The order of the cells, and their diagram. Those that most else depends on are best known first.
fn compile(part: &Problem, widest: usize, edges: &mut usize) -> Option<(Vec<Var>, Arc<Walks>)> {
    let plain: Vec<Var> = (0..part.vars.len()).filter(|&var| part.vars[var].definition.is_none()).collect();
    let mut under: Vec<u32> = Vec::new();
    for (var, variable) in part.vars.iter().enumerate() {
        let own = plain.binary_search(&var).map_or(0, |at| 1 << at);
        under.push(
            variable
                .definition
                .iter()
                .flat_map(|it| it.vars())
                .fold(own, |all, operand| all | under[operand]),
        );
    }
    let readers =
        part.constraints.iter().map(|it| it.vars().into_iter().fold(0, |all, var| all | under[var]));
    let readers: Vec<u32> = readers.chain(under.iter().copied()).collect();
    let mut by_use = plain.clone();
    by_use.sort_by_key(|&cell| Reverse(readers.iter().filter(|&&cells| cells & under[cell] != 0).count()));
    let mut orders = vec![by_use];
    for order in [plain.clone(), plain.into_iter().rev().collect()] {
        orders.extend((widest == WIDEST_LAYER && !orders.contains(&order)).then_some(order));
    }
    orders.into_iter().find_map(|order| {
        let mut budget = Budget { edges: *edges, widest_layer: widest };
        let diagram: Option<Diagram> = sweep::tabulate(part, &order, &mut budget);
        *edges = budget.edges;
        Some((order, Arc::new(Walks::new(&diagram?))))
    })
}
