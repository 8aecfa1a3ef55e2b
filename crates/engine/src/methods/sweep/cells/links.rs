//! What the rules make a sweep remember, roughly, for choosing the order of the cells.

use super::needs::Periodic;
use super::stock::{Stock, is_stock};
use crate::methods::sweep::order::{Border, Link};
use crate::presolve::scopes::Rule;
use crate::problem::repeatable::Repeatable;
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Definition, Global, Linear, Problem, ValueSet, Var};
use rustc_hash::FxHashMap;
use std::f64::consts::LN_2;
use std::rc::Rc;

/// Rules on more cells than this are not taken to remember each.
const WIDEST_LOCAL_RULE: usize = 4;
/// A rule on more cells than this is taken apart into its definitions.
const WIDEST_WHOLE_RULE: usize = 16;
/// A sum with so many sizes of factor, each at least twice the last, is taken for numerals.
const FEWEST_PLACES: usize = 5;
const MOST_VALUE_LINKS: u64 = 1 << 18;
/// The logarithm of what a carry or a running value adds to the states, given the cells beside it.
const LIGHT: f64 = 0.2;

/// Some nodes, ascending.
type Nodes = Rc<[usize]>;

/// A rule, or one definition in a wide rule.
struct Piece<'a> {
    nodes: Nodes,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Rule(&'a Rule<'a>),
    Definition(Var),
}

struct Linker<'a> {
    problem: &'a Problem,
    /// For each searched variable, the node that stands for it; and for each node, its cell.
    node_of: &'a [usize],
    cells: &'a [Var],
    /// The nodes under the defined variables of wide rules.
    under: FxHashMap<Var, Nodes>,
    links: Vec<Link>,
    /// Those along chains of values, which may join cells that are far apart.
    asides: Vec<Link>,
    /// For each node, those that it is remembered for.
    neighbours: Vec<Vec<usize>>,
    /// For each node, the lines that hold it, and the shortest long piece so far that does.
    lines: Vec<Vec<Nodes>>,
    innermost: Vec<Option<Nodes>>,
}

pub fn border(problem: &Problem, rules: &[Rule], cells: &[Var], node_of: &[usize]) -> Border {
    let mut linker = Linker {
        problem,
        node_of,
        cells,
        under: FxHashMap::default(),
        links: Vec::new(),
        asides: Vec::new(),
        neighbours: vec![Vec::new(); cells.len()],
        lines: vec![Vec::new(); cells.len()],
        innermost: vec![None; cells.len()],
    };
    let mut pieces = Vec::new();
    for rule in rules {
        if rule.cells.len() > WIDEST_WHOLE_RULE {
            linker.take_apart(rule, &mut pieces);
        }
        linker.add_running(rule);
        pieces.push(Piece { nodes: linker.nodes(&rule.cells), kind: Kind::Rule(rule) });
    }
    pieces.retain(|piece| !piece.nodes.is_empty());
    pieces.order_by_key(|piece| std::cmp::Reverse(piece.nodes.len()));
    for piece in pieces {
        linker.add(&piece);
    }
    linker.finish()
}

impl Linker<'_> {
    /// Whether a searched variable is a running value, and no cell.
    fn is_running(&self, var: Var) -> bool {
        self.cells[self.node_of[var]] != var
    }

    /// A running value is remembered until a rule reads it, and guessed if the rule comes first.
    fn add_running(&mut self, rule: &Rule) {
        let Some(&cell) = rule.cells.iter().rfind(|&&var| !self.is_running(var)) else { return };
        let own = self.node_of[cell];
        for &var in &rule.cells {
            let home = self.node_of[var];
            if self.is_running(var) && home != own {
                self.asides.push(Link::of_node(home, vec![own], LIGHT));
                self.asides.push(Link::of_node(own, vec![home], self.ln_values(var) / 2.0 + LIGHT));
            }
        }
    }

    /// The nodes under some variables, of which the defined ones have been taken apart.
    fn nodes(&self, vars: &[Var]) -> Nodes {
        let mut nodes = Vec::with_capacity(vars.len());
        for var in vars {
            match self.under.get(var) {
                Some(under) => nodes.extend_from_slice(under),
                None if self.problem.is_defined(*var) || self.is_running(*var) => {}
                None => nodes.push(self.node_of[*var]),
            }
        }
        nodes.sort_unstable();
        nodes.dedup();
        nodes.into()
    }

    fn take_apart(&mut self, rule: &Rule, pieces: &mut Vec<Piece>) {
        for &var in &rule.defined {
            let Some(definition) = &self.problem.vars[var].definition else { continue };
            if self.under.contains_key(&var) {
                continue;
            }
            let nodes = self.nodes(&definition.vars());
            self.under.insert(var, Rc::clone(&nodes));
            if nodes.len() > 1 {
                pieces.push(Piece { nodes, kind: Kind::Definition(var) });
            }
        }
    }

    fn add(&mut self, piece: &Piece) {
        let nodes = &piece.nodes;
        match piece.kind {
            Kind::Rule(Rule { constraint: Some(Constraint::Global(global)), .. })
                if let Some((_, edges)) = global.rule.graph() =>
            {
                self.add_graph(global, edges);
            }
            Kind::Rule(rule)
                if let Some(constraint) = rule.constraint.filter(|_| is_stock(rule.constraint)) =>
            {
                self.add_stock(rule, constraint, nodes);
            }
            // Rules within a line add little to it.
            _ if self.is_within_a_line(nodes) => {}
            _ if nodes.len() <= WIDEST_LOCAL_RULE => self.add_local(nodes),
            _ => self.add_long(piece),
        }
    }

    fn ln_values(&self, var: Var) -> f64 {
        (self.problem.domain(var).size() as f64).log_e()
    }

    fn mean_ln_values(&self, nodes: &[usize]) -> f64 {
        let sampled = nodes.iter().step_by(nodes.len().div_ceil(64));
        sampled.clone().map(|&node| self.ln_values(self.cells[node])).sum::<f64>() / sampled.len() as f64
    }

    /// Something that is remembered from the first of these nodes to the last.
    fn link(&mut self, nodes: Vec<usize>, each: f64, most: f64) {
        self.links.push(Link { openers: nodes.clone(), closers: nodes, each, most });
    }

    fn add_graph(&mut self, global: &Global, edges: &[(usize, usize)]) {
        for &(a, b) in edges {
            let ends =
                [a, b].map(|place| Some(self.node_of[cell_under(self.problem, &global.forms[place])?]));
            if let [Some(a), Some(b)] = ends {
                self.neighbours[a].push(b);
                self.neighbours[b].push(a);
            }
        }
    }

    fn add_stock(&mut self, rule: &Rule, constraint: &Constraint, nodes: &[usize]) {
        let most = match Stock::of(self.problem, constraint) {
            Some(stock) if self.is_sparse(rule, &stock) => {
                self.add_each_value(rule, &stock);
                return;
            }
            Some(stock) => stock.copies.into_iter().map(ln_copies).sum(),
            None => f64::INFINITY,
        };
        self.link(nodes.to_vec(), self.mean_ln_values(nodes) / 2.0, most * 0.8);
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
                takers[(value - stock.low) as usize].push(self.node_of[cell]);
            }
        }
        for (takers, &copies) in takers.into_iter().zip(&stock.copies) {
            self.link(takers, ln_copies(copies), ln_copies(copies));
        }
    }

    /// It looks only at the last few lines of the first node.
    fn is_within_a_line(&self, nodes: &[usize]) -> bool {
        self.lines[nodes[0]].iter().rev().take(4).any(|line| is_within(nodes, line))
    }

    fn add_local(&mut self, nodes: &[usize]) {
        for &own in nodes {
            self.neighbours[own].extend(nodes);
        }
    }

    fn add_long(&mut self, piece: &Piece) {
        let nodes = &piece.nodes;
        let each = self.mean_ln_values(nodes);
        let most = self.ln_memory(piece).unwrap_or(each * nodes.len() as f64 / 2.0);
        let outer = self.innermost[nodes[0]].take();
        for &node in nodes.iter() {
            self.innermost[node] = Some(Rc::clone(nodes));
        }
        // The sums of a row's prefixes are one running total, so long as the shorter come first.
        if let Some(outer) = outer
            && (nodes.len() + 1..2 * nodes.len()).contains(&outer.len())
            && is_within(nodes, &outer)
        {
            let openers: Vec<usize> =
                outer.iter().copied().filter(|node| nodes.binary_search(node).is_err()).collect();
            let most = each * openers.len() as f64;
            self.links.push(Link { openers, closers: nodes.to_vec(), each, most });
            return;
        }

        let is_line = 2 * nodes.len() <= self.cells.len();
        // What is in a long line may be far apart, or near.
        if is_line && nodes.len() <= WIDEST_WHOLE_RULE.max(2 * self.cells.len().isqrt()) {
            for &own in nodes.iter() {
                self.lines[own].push(Rc::clone(nodes));
            }
        }
        self.link(nodes.to_vec(), each, most);
    }

    /// The logarithm of the most states that a piece has, if that does not grow with each of its cells.
    fn ln_memory(&mut self, piece: &Piece) -> Option<f64> {
        let var = match piece.kind {
            Kind::Rule(Rule { constraint: Some(Constraint::Linear { form, allowed }), .. }) => {
                return Some(self.add_test(form, allowed));
            }
            Kind::Rule(rule) if rule.constraint.is_none() && rule.cells.len() > WIDEST_WHOLE_RULE => {
                return Some(0.0);
            }
            Kind::Rule(_) => return None,
            Kind::Definition(var) => var,
        };
        match self.problem.vars[var].definition.as_ref()? {
            Definition::Member(form, set) => Some(self.add_test(form, set)),
            Definition::Min(_) | Definition::Max(_) => Some(self.ln_values(var)),
            Definition::Remainder(_, divisor) if divisor.terms.is_empty() => Some(self.ln_values(var)),
            other => Some(other.operands().into_iter().map(|form| self.ln_sums(form)).sum()),
        }
    }

    fn ln_sums(&self, form: &Linear) -> f64 {
        let (low, high) = self.problem.bounds(form);
        (high.abs_diff(low) as f64 / 2.0).log_e_1p()
    }

    /// Gives the logarithm of the sums that a test tells apart. For numerals those are few, if the digits of
    /// each place come together and the places in turn, which it adds as links.
    fn add_test(&mut self, form: &Linear, set: &ValueSet) -> f64 {
        if let Some(periodic) = Periodic::of(set, self.problem.bounds(form)) {
            return (periodic.period as f64).log_e();
        }
        let Some(places) = self.places(form).filter(|_| set.ranges().len() <= 2) else {
            // A sum that must stay near one of its ends has only so many values.
            let (low, high) = self.problem.bounds(form);
            let near_an_end = set.max().abs_diff(low).min(high.abs_diff(set.min()));
            return self.ln_sums(form).min((near_an_end as f64).log_e_1p());
        };
        for place in &places {
            self.add_local(place);
        }
        for pair in places.windows(2) {
            self.asides.push(Link {
                openers: pair.concat(),
                closers: pair.concat(),
                each: LIGHT,
                most: LIGHT,
            });
        }
        LN_2
    }

    /// The nodes of each place, if it is a sum of a few numerals.
    fn places(&self, form: &Linear) -> Option<Vec<Nodes>> {
        let mut terms: Vec<(i64, Var)> =
            form.terms.iter().map(|&(var, factor)| (factor.abs(), var)).collect();
        terms.sort_unstable();
        let mut places = Vec::new();
        let mut last_size = 0;
        for digits in terms.chunk_by(|(a, _), (b, _)| a == b) {
            let (size, _) = digits[0];
            if size / 2 < last_size || digits.len() > WIDEST_LOCAL_RULE {
                return None;
            }
            last_size = size;
            // A borrow has all the lower places under it.
            let is_digit =
                |var: &Var| self.under.get(var).is_none_or(|nodes| nodes.len() <= WIDEST_LOCAL_RULE);
            let digits: Vec<Var> = digits.iter().map(|&(_, var)| var).filter(is_digit).collect();
            places.push(self.nodes(&digits));
        }
        if places.len() >= FEWEST_PLACES { Some(places) } else { None }
    }

    fn finish(mut self) -> Border {
        for (own, mut near) in std::mem::take(&mut self.neighbours).into_iter().enumerate() {
            near.sort_unstable();
            near.dedup();
            if !near.is_empty() {
                self.links.push(Link::of_node(own, near, self.ln_values(self.cells[own])));
            }
        }
        Border::with_asides(self.cells.len(), self.links, self.asides)
    }
}

fn is_within(nodes: &[usize], others: &[usize]) -> bool {
    nodes.iter().all(|node| others.binary_search(node).is_ok())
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
