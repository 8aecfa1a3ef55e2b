//! All that a sweep over cells is made from, and what each of its steps has to do.

use super::exchanges::Exchanges;
use super::families::Family;
use super::graph::{Graph, Node, Work};
use super::layout;
use super::stock::{self, Stock};
use crate::methods::sweep::legend::{CellStep, Legend};
use crate::methods::sweep::transfer::Recurrence;
use crate::presolve::scopes::{self, Rule};
use crate::presolve::{Lookout, NEVER, Stop};
use crate::problem::global::Automaton;
use crate::problem::{Problem, Var};
use loshu_model::Interval;
use std::sync::Arc;

/// Of a cell's values.
const WIDEST_SPAN: usize = 1 << 14;
/// What it costs to lay out one node.
pub const A_NODE: usize = 500;

pub struct Program<'a> {
    pub problem: &'a Problem,
    pub order: &'a [Var],
    /// For each searched variable, its step.
    pub rank: &'a [usize],
    pub families: &'a [Family],
    pub stocks: &'a [Stock],
    /// All that are in no family. Of those that are stocks, only the definitions count.
    pub rules: &'a [&'a Rule<'a>],
    pub exchanges: Option<&'a Exchanges>,
    /// What the turns' sortings may take. Each names every open line, so they grow with length times width.
    pub sorting_bytes: usize,
    pub stop: Stop<'a>,
}

/// A program's work, step by step.
pub struct Schedule {
    pub nodes: Vec<Node>,
    pub automata: Vec<Arc<dyn Automaton>>,
    /// For each step, the nodes that it works out.
    pub work: Vec<Vec<usize>>,
    /// For each step, the families that have its cell, each with that cell's place among its own.
    pub layers: Vec<Vec<(usize, usize)>>,
    /// For each node, the last step that reads it.
    pub last_read: Vec<usize>,
    /// For each automaton, the node that gives it its last value.
    pub last_visit: Vec<usize>,
    /// For each stock.
    pub draws: Vec<Draws>,
}

/// When a stock is drawn from.
pub struct Draws {
    /// One for each taker, ascending.
    pub steps: Vec<usize>,
    /// For each value that may be taken at all, the first and last step that may take it.
    pub spans: Vec<Option<Interval<usize>>>,
}

/// How many numbers lie from a cell's least value to its greatest.
pub fn choices(problem: &Problem, cell: Var) -> usize {
    usize::try_from(problem.domain(cell).max() - problem.domain(cell).min())
        .map_or(usize::MAX, |span| span.saturating_add(1))
}

impl Program<'_> {
    /// A whole problem with no families.
    pub fn labelled(problem: &Problem, order: &[Var], rank: &[usize]) -> Option<Recurrence> {
        let rules = scopes::rules(problem)?;
        let rules: Vec<&Rule> = rules.iter().collect();
        let drawing = problem.constraints.iter().filter(|&constraint| stock::is_stock(Some(constraint)));
        let stocks: Vec<Stock> =
            drawing.map(|constraint| Stock::of(problem, constraint)).collect::<Option<_>>()?;
        let program = Program {
            problem,
            order,
            rank,
            families: &[],
            stocks: &stocks,
            rules: &rules,
            exchanges: None,
            sorting_bytes: 0,
            stop: NEVER,
        };
        program.recurrence()
    }

    /// `None` if a state would be too wide or the program too large, or if it is stopped.
    pub fn recurrence(&self) -> Option<Recurrence> {
        if self.order.iter().any(|&cell| choices(self.problem, cell) > WIDEST_SPAN) {
            return None;
        }
        let mut lookout = Lookout::new(self.stop);
        let schedule = self.schedule(&mut lookout)?;
        let mut recurrence = layout::lay_out(self, &schedule, &mut lookout)?;
        recurrence.legend = Some(self.legend());
        Some(recurrence)
    }

    fn legend(&self) -> Legend {
        let problem = self.problem;
        let step = |&cell: &Var| CellStep {
            cell,
            least: problem.domain(cell).min(),
            labels: choices(problem, cell),
        };
        Legend::ByCell(self.order.iter().map(step).collect())
    }

    fn schedule(&self, lookout: &mut Lookout) -> Option<Schedule> {
        let mut graph = Graph::new(self.problem, self.rank);
        for rule in self.rules {
            lookout.spend(A_NODE * (rule.cells.len() + rule.defined.len())).ok()?;
            graph.add(rule);
        }
        let mut draws = Vec::new();
        for number in 0..self.stocks.len() {
            draws.push(self.add_takers(number, &mut graph, lookout)?);
        }
        let Graph { nodes, automata, .. } = graph.finish();

        let mut work = vec![Vec::new(); self.order.len()];
        let mut last_read = vec![0; nodes.len()];
        let mut last_visit = vec![0; automata.len()];
        for (at, node) in nodes.iter().enumerate() {
            work[node.step].push(at);
            for read in node.work.reads() {
                last_read[read] = last_read[read].max(node.step);
            }
            if let Work::Advance { automaton, .. } = node.work {
                last_visit[automaton] = at;
            }
        }

        let mut layers = vec![Vec::new(); self.order.len()];
        for (line, family) in self.families.iter().enumerate() {
            for (layer, &cell) in family.cells.iter().enumerate() {
                layers[self.rank[cell]].push((line, layer));
            }
        }
        Some(Schedule { nodes, automata, work, layers, last_read, last_visit, draws })
    }

    /// Adds those of the stock with this number to the graph.
    fn add_takers(&self, number: usize, graph: &mut Graph, lookout: &mut Lookout) -> Option<Draws> {
        let stock = &self.stocks[number];
        let mut draws = Draws { steps: Vec::new(), spans: vec![None; stock.copies.len()] };
        for form in &stock.takers {
            lookout.spend(A_NODE + stock.copies.len()).ok()?;
            let step = graph.take(form, number);
            draws.steps.push(step);
            for value in stock::values(self.problem, form)?.values() {
                let span = draws.spans[(value - stock.low) as usize]
                    .get_or_insert(Interval { low: step, high: step });
                span.low = span.low.min(step);
                span.high = span.high.max(step);
            }
        }
        draws.steps.sort_unstable();
        Some(draws)
    }
}
