//! "Some value of these hidden variables serves" as one rule with a branch for each value.
//!
//! The variables are then gone, so every way of counting applies. It suits only a few small ones.

use super::Builder;
use crate::bounds::is_open;
use crate::flat::{Term, Var};
use crate::hidden::{Origin, Traced};
use loshu_model::{Expr, ExprId, Int};
use rustc_hash::FxHashMap;

/// Limits for one group of linked variables, and the operations that all groups may take.
const MOST_BRANCHES: u64 = 256;
const MOST_OPERATIONS: usize = 20_000;
const MOST_DEPTH: usize = 100;
const BUDGET: usize = 1_000_000;

/// Variables that relations link, in the order in which they were traced, and those relations.
#[derive(Default)]
struct Group {
    members: Vec<Traced>,
    relations: Vec<usize>,
}

/// The values to try for each variable that has no formula.
type Values = FxHashMap<Var, Vec<Int>>;

impl Builder<'_> {
    /// Returns the `loose` variables that are left.
    pub(super) fn spell_out_choices(&mut self, loose: &[Traced]) -> Vec<Traced> {
        let mut left = Vec::new();
        let mut budget = BUDGET;
        for group in self.linked_groups(loose) {
            let rules_before = self.rules.len();
            let exprs_before = self.writer.exprs.len();
            let rule = self.any_branch(&group, budget.min(MOST_OPERATIONS));
            self.rules.truncate(rules_before);
            budget = budget.saturating_sub(self.writer.exprs.len() - exprs_before);
            for &at in &group.relations {
                self.is_stated[at] = rule.is_some();
            }
            match rule {
                Some(rule) => self.rules.push(rule),
                None => left.extend(group.members),
            }
        }
        left
    }

    /// No two of the groups share a relation.
    fn linked_groups(&self, loose: &[Traced]) -> Vec<Group> {
        let mut places: FxHashMap<Var, usize> =
            loose.iter().enumerate().map(|(at, traced)| (traced.var, at)).collect();
        let mut is_taken = vec![false; self.flat.relations.len()];
        let mut groups = Vec::new();
        for start in loose {
            let mut group = Group::default();
            let mut member_places = Vec::new();
            let mut open = vec![start.var];
            while let Some(var) = open.pop() {
                let Some(place) = places.remove(&var) else { continue };
                member_places.push(place);
                for &at in &self.mentions[var] {
                    if !is_taken[at] {
                        is_taken[at] = true;
                        group.relations.push(at);
                        open.extend(self.flat.relations[at].vars());
                    }
                }
            }
            member_places.sort_unstable();
            group.members = member_places.into_iter().map(|place| loose[place].clone()).collect();
            if !group.members.is_empty() {
                groups.push(group);
            }
        }
        groups
    }

    /// `None` if the rule would be too large, or cannot be written.
    fn any_branch(&mut self, group: &Group, budget: usize) -> Option<ExprId> {
        let values = self.values_to_try(group)?;
        let mut branches = Vec::new();
        let mut operations = 0usize;
        for number in 0..values.values().map(Vec::len).product() {
            let branch = self.branch(group, &values, number)?;
            let extent = self.writer.extent(branch);
            operations = operations.saturating_add(extent.size);
            if operations > budget || extent.depth > MOST_DEPTH {
                return None;
            }
            branches.push(branch);
        }
        Some(self.writer.add(Expr::Or(branches)))
    }

    fn values_to_try(&mut self, group: &Group) -> Option<Values> {
        let mut values = Values::default();
        let mut branches = 1u64;
        for &Traced { var, ref origin } in &group.members {
            let is_objective = self.flat.objective.is_some_and(|(_, goal)| goal == Term::Var(var));
            if is_objective || is_open(&self.bounds[var]) {
                return None;
            }
            if matches!(origin, Origin::Chosen | Origin::Implied) {
                let domain = self.domain(var);
                branches =
                    u64::try_from(domain.size() * branches).ok().filter(|&all| all <= MOST_BRANCHES)?;
                values.insert(var, domain.values().take(MOST_BRANCHES as usize).collect());
            }
        }
        Some(values)
    }

    /// The group's relations for one choice of values. The digits of `number` pick them.
    fn branch(&mut self, group: &Group, values: &Values, mut number: usize) -> Option<ExprId> {
        let rules_before = self.rules.len();
        for &Traced { var, ref origin } in &group.members {
            if let Some(values) = values.get(&var) {
                self.bind_constant(var, &values[number % values.len()]);
                number /= values.len();
            } else {
                let formula = self.formula(origin)?;
                self.write_out(var, formula);
            }
        }
        for &at in &group.relations {
            if !self.is_stated[at] {
                self.state(&self.flat.relations[at]);
            }
        }
        Some(self.writer.add(Expr::And(self.rules.split_off(rules_before))))
    }
}
