//! Whether version 1 of the language may have given a text other solutions; see [`crate::Puzzle::is_revised`].
//!
//! Version 1 sorted all lines by their first cells, saw only the clues above an `unmarked`, and had other rules for
//! three standard kinds: those are found here. It also lost track of undefined lists, and read `#`, `…` and `grid 3*4` otherwise,
//! which is recorded where they are met.

use super::Lowering;
use super::unmarked::{Marks, Topic};
use crate::syntax::{Clause, Form, Node, Operator, Rule, Step};
use loshu_model::Int;
use std::cell::LazyCell;

/// The functions whose value is the same for any order of their items.
const ORDER_BLIND: [&str; 12] = [
    "sum",
    "product",
    "min",
    "max",
    "len",
    "count",
    "any",
    "all",
    "distinct",
    "same",
    "consecutive",
    "sorted",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Matters,
    Ignored,
}

impl Lowering<'_> {
    pub(super) fn has_later_marks(&self, kinds: &[String]) -> bool {
        let so_far = Marks::of(None, &self.clues);
        kinds.iter().any(|kind| !so_far.agree_on(&Topic::Kind(kind.clone()), &self.scope.marks))
    }

    /// Whether the text heeds the order of a list whose order holes used to change.
    pub(super) fn has_revised_lists(&self) -> bool {
        let Some(figure) = self.figure.as_ref().filter(|figure| !figure.holes.is_empty()) else {
            return false;
        };
        let is_reordered = |list: &&str| figure.lines(list).is_ok_and(|lines| !lines.is_sorted());
        let mut reordered: Vec<&str> = ["columns", "diagonals"].into_iter().filter(is_reordered).collect();
        reordered.push("boxes");
        self.statements.iter().any(|statement| match &statement.step {
            Step::Rule(rule) => self.rule_heeds_order(rule, &reordered),
            _ => statement.tokens().any(|token| token.is_any(&reordered)),
        })
    }

    fn rule_heeds_order(&self, rule: &Rule, lists: &[&str]) -> bool {
        match rule {
            Rule::Condition(node, _) => self.heeds_order(node, Order::Matters, lists),
            Rule::For(clauses, rules) => {
                clauses.iter().any(|clause| self.clause_heeds_order(clause, Order::Ignored, lists))
                    || rules.iter().any(|rule| self.rule_heeds_order(rule, lists))
            }
        }
    }

    fn clause_heeds_order(&self, clause: &Clause, order: Order, lists: &[&str]) -> bool {
        match clause {
            Clause::For { list, .. } => self.heeds_order(list, order, lists),
            Clause::If(filter) => self.heeds_order(filter, Order::Matters, lists),
        }
    }

    /// `order` says whether the order of the node's own items matters to its user.
    fn heeds_order(&self, node: &Node, order: Order, lists: &[&str]) -> bool {
        let first = &node.tokens[0];
        let is_built_in = !self.functions.contains_key(first.text.as_str());
        let order_of_parts = match &node.form {
            Form::Name | Form::Call(_) if first.is_any(lists) => return order == Order::Matters,
            Form::Comprehension(item, clauses) => {
                return self.heeds_order(item, Order::Matters, lists)
                    || clauses.iter().any(|clause| self.clause_heeds_order(clause, order, lists));
            }
            Form::Call(_) if is_built_in && first.is_any(&ORDER_BLIND) => Order::Ignored,
            Form::Call(_) if is_built_in && first.is("sums") => order,
            Form::Chain(..) if node.operator() == Some(Operator::Add) => order,
            Form::Group(_) => order,
            _ => Order::Matters,
        };
        node.parts().into_iter().any(|part| self.heeds_order(part, order_of_parts, lists))
    }

    /// Whether it calls a standard kind on numbers for which that kind's rule has changed.
    pub(super) fn has_revised_clues(&self) -> bool {
        const KINDS: [&str; 3] = ["sandwich", "divide", "xsum"];
        let standard: Vec<&str> =
            KINDS.into_iter().filter(|kind| !self.scope.names.contains_key(*kind)).collect();
        if standard.iter().any(|kind| self.calls_as_test(kind)) {
            return true;
        }
        let model = &self.builder.model;
        let distinct_sets = LazyCell::new(|| model.distinct_sets());
        let mut clues = self.clues.iter().filter(|clue| standard.contains(&clue.kind.name.as_str()));
        clues.any(|clue| {
            let mut domains = clue.cells.iter().map(|cell| &model.cells[cell.index()].domain);
            if clue.kind.name != "sandwich" {
                return domains.any(|domain| domain.contains(&Int::ZERO));
            }
            // The old rule was right for a line that holds each of 1..n.
            let mut line = clue.cells.clone();
            line.sort();
            let length = Int::from(line.len());
            let is_in_range = domains.all(|domain| domain.between(&Int::ONE, &length) == *domain);
            !(is_in_range && distinct_sets.contains(&line))
        })
    }

    /// A call within a larger condition is no clue, so its cells are not known here.
    fn calls_as_test(&self, kind: &str) -> bool {
        let sentences = self.statements.iter().flat_map(|statement| statement.sentences);
        let calls = |rule: &Rule| rule.conditions().iter().filter(|node| node.is_call_of(kind)).count();
        let stated: usize = self.statements.iter().filter_map(|statement| statement.rule()).map(calls).sum();
        let mut written = 0;
        for sentence in sentences {
            written +=
                sentence.tokens.array_windows().filter(|[name, open]| name.is(kind) && open.is("(")).count();
        }
        written > stated
    }
}
