//! What the rules make a sweep remember, roughly, for choosing the order of the cells.

use super::stock::{Stock, is_stock};
use crate::methods::sweep::order::Link;
use crate::presolve::scopes::Rule;
use crate::problem::repeatable::Repeatable;
use crate::problem::{Constraint, Global, Linear, Problem, Var};
use std::collections::BTreeSet;

/// Rules on more cells than this are not taken to remember each.
const WIDEST_LOCAL_RULE: usize = 4;
const MOST_VALUE_LINKS: u64 = 1 << 18;

struct Linker<'a> {
    problem: &'a Problem,
    cells: &'a [Var],
    links: Vec<Link>,
    /// For each node, those that it is remembered for.
    neighbours: Vec<BTreeSet<usize>>,
    /// For each node, the cells of the lines that hold it.
    lines: Vec<Vec<&'a [Var]>>,
}

/// Nodes are the places of variables among `cells`, which are ascending.
pub fn links(problem: &Problem, rules: &[Rule], cells: &[Var]) -> Vec<Link> {
    let mut linker = Linker {
        problem,
        cells,
        links: Vec::new(),
        neighbours: vec![BTreeSet::new(); cells.len()],
        lines: vec![Vec::new(); cells.len()],
    };
    let mut rules: Vec<&Rule> = rules.iter().filter(|rule| !rule.cells.is_empty()).collect();
    rules.sort_by_key(|rule| std::cmp::Reverse(rule.cells.len()));
    for rule in rules {
        match rule.constraint {
            Some(Constraint::Global(global)) if let Some((_, edges)) = global.rule.graph() => {
                linker.add_graph(global, edges);
            }
            Some(constraint) if is_stock(rule.constraint) => linker.add_stock(rule, constraint),
            // Rules within a line add little to it.
            _ if linker.is_within_a_line(rule) => {}
            _ if rule.cells.len() <= WIDEST_LOCAL_RULE => linker.add_local(rule),
            _ => linker.add_long(rule),
        }
    }
    linker.finish()
}

impl<'a> Linker<'a> {
    fn node(&self, cell: Var) -> usize {
        self.cells.partition_point(|&earlier| earlier < cell)
    }

    fn nodes(&self, rule: &Rule) -> Vec<usize> {
        rule.cells.iter().map(|&cell| self.node(cell)).collect()
    }

    fn ln_values(&self, cell: Var) -> f64 {
        (self.problem.domain(cell).size() as f64).log_e()
    }

    fn mean_ln_values(&self, rule: &Rule) -> f64 {
        rule.cells.iter().map(|&cell| self.ln_values(cell)).sum::<f64>() / rule.cells.len() as f64
    }

    /// Something that is remembered from the first of these nodes to the last.
    fn link(&mut self, nodes: Vec<usize>, each: f64, most: f64) {
        self.links.push(Link { openers: nodes.clone(), closers: nodes, each, most });
    }

    fn add_graph(&mut self, global: &Global, edges: &[(usize, usize)]) {
        for &(a, b) in edges {
            let ends = [a, b].map(|place| Some(self.node(cell_under(self.problem, &global.forms[place])?)));
            if let [Some(a), Some(b)] = ends {
                self.neighbours[a].insert(b);
                self.neighbours[b].insert(a);
            }
        }
    }

    fn add_stock(&mut self, rule: &Rule, constraint: &Constraint) {
        let most = match Stock::of(self.problem, constraint) {
            Some(stock) if self.is_sparse(rule, &stock) => {
                self.add_each_value(rule, &stock);
                return;
            }
            Some(stock) => stock.copies.into_iter().map(ln_copies).sum(),
            None => f64::INFINITY,
        };
        self.link(self.nodes(rule), self.mean_ln_values(rule) / 2.0, most * 0.8);
    }

    /// Whether it is a stock of cells, which on average can take at most half its values.
    fn is_sparse(&self, rule: &Rule, stock: &Stock) -> bool {
        let sizes = rule.cells.iter().map(|&cell| self.problem.domain(cell).size());
        let allowed_pairs = sizes.fold(0, u64::saturating_add);
        let pairs = (stock.copies.len() * rule.cells.len()) as u64;
        allowed_pairs <= MOST_VALUE_LINKS.min(pairs) / 2 && stock.cells(self.problem).is_some()
    }

    /// Each value is remembered only among the cells that may take it.
    fn add_each_value(&mut self, rule: &Rule, stock: &Stock) {
        let mut takers = vec![Vec::new(); stock.copies.len()];
        for &cell in &rule.cells {
            for value in self.problem.domain(cell).values() {
                takers[(value - stock.low) as usize].push(self.node(cell));
            }
        }
        for (takers, &copies) in takers.into_iter().zip(&stock.copies) {
            self.link(takers, ln_copies(copies), ln_copies(copies));
        }
    }

    /// It looks only at the last few lines of the rule's first cell.
    fn is_within_a_line(&self, rule: &Rule) -> bool {
        let mut lines = self.lines[self.node(rule.cells[0])].iter().rev().take(4);
        lines.any(|line| rule.cells.iter().all(|cell| line.binary_search(cell).is_ok()))
    }

    fn add_local(&mut self, rule: &Rule) {
        let nodes = self.nodes(rule);
        for &own in &nodes {
            self.neighbours[own].extend(&nodes);
        }
    }

    fn add_long(&mut self, rule: &'a Rule) {
        let nodes = self.nodes(rule);
        let each = self.mean_ln_values(rule);
        let most = match rule.constraint {
            Some(Constraint::Linear { form, .. }) => {
                let (low, high) = self.problem.bounds(form);
                (high.abs_diff(low) as f64 / 2.0).log_e_1p()
            }
            _ => each * nodes.len() as f64 / 2.0,
        };
        let is_line = 2 * nodes.len() <= self.cells.len();
        if is_line {
            for &own in &nodes {
                self.lines[own].push(&rule.cells);
            }
        }
        self.link(nodes, each, most);
    }

    fn finish(mut self) -> Vec<Link> {
        for (own, near) in self.neighbours.iter().enumerate().filter(|(_, near)| !near.is_empty()) {
            let link = Link::of_node(own, near.iter().copied().collect(), self.ln_values(self.cells[own]));
            self.links.push(link);
        }
        self.links
    }
}

fn ln_copies(copies: u64) -> f64 {
    (copies as f64).log_e_1p()
}

/// One of the searched variables that a form depends on.
fn cell_under(problem: &Problem, form: &Linear) -> Option<Var> {
    let mut var = form.vars().next()?;
    while let Some(definition) = &problem.vars[var].definition {
        var = *definition.vars().first()?;
    }
    Some(var)
}
