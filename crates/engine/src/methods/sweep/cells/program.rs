//! Lays out a sweep over cells: a field for each thing while it is remembered, and each turn's work.

use super::exchanges::Exchanges;
use super::families::Family;
use super::graph::{Graph, Work};
use super::sorting::{MOST_LINES, Sorting};
use super::stock::{self, Stock};
use super::turn::{Cells, DiagramStep, Operation, Turn};
use crate::methods::sweep::fields::{Field, Fields};
use crate::methods::sweep::ln_choose;
use crate::methods::sweep::transfer::{Recurrence, Step};
use crate::presolve::scopes::{self, Rule};
use crate::presolve::{Lookout, NEVER, Stop};
use crate::problem::bits::words_of;
use crate::problem::repeatable::Repeatable;
use crate::problem::{Problem, Var};
use crate::run::Feature;
use crate::run::cost::sweep::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Of a cell's values.
const WIDEST_SPAN: usize = 1 << 14;
/// What it costs to lay out one node, and to look at one thing that is open.
const A_NODE: usize = 500;
const AN_OPEN_ITEM: usize = 30;

pub struct Program<'a> {
    pub problem: &'a Problem,
    pub order: &'a [Var],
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

/// Something that is remembered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    /// A family, or after those a stock.
    Line(usize),
    Automaton(usize),
    Node(usize),
}

/// What the steps so far have left open.
#[derive(Default)]
struct Open {
    fields: Fields,
    /// The logarithm of the number of each item's states.
    ln_states: BTreeMap<Item, f64>,
    /// The field of each line that has just one, and how many of its cells are filled.
    lines: BTreeMap<usize, (Field, usize)>,
    features: BTreeSet<Feature>,
}

/// When a stock is drawn from, and when each value may first and last be.
struct Draws {
    steps: Vec<usize>,
    spans: Vec<Option<(usize, usize)>>,
}

pub fn choices(problem: &Problem, cell: Var) -> usize {
    usize::try_from(problem.domain(cell).max() - problem.domain(cell).min())
        .map_or(usize::MAX, |span| span.saturating_add(1))
}

impl Program<'_> {
    /// Each edge weighs one more than its choice.
    pub fn labelled(problem: &Problem, order: &[Var], rank: &[usize]) -> Option<Recurrence> {
        let rules = scopes::rules(problem)?;
        let rules = &rules.iter().collect::<Vec<_>>();
        let drawing = problem.constraints.iter().filter(|&it| stock::is_stock(Some(it)));
        let stocks = &drawing.map(|it| Stock::of(problem, it)).collect::<Option<Vec<_>>>()?;
        Program {
            problem,
            order,
            rank,
            families: &[],
            stocks,
            rules,
            exchanges: None,
            sorting_bytes: 0,
            stop: NEVER,
        }
        .lay_out(true)
    }

    /// `None` if a state would be too wide or the program too large, or if it is stopped.
    pub fn recurrence(&self) -> Option<Recurrence> {
        self.lay_out(false)
    }

    fn lay_out(&self, is_labelled: bool) -> Option<Recurrence> {
        self.order.iter().all(|&cell| choices(self.problem, cell) <= WIDEST_SPAN).then_some(())?;
        let mut graph = Graph::new(self.problem, self.rank);
        let mut lookout = Lookout::new(self.stop);
        let mut sorting_room = self.sorting_bytes;
        for rule in self.rules {
            lookout.spend(A_NODE * (rule.cells.len() + rule.defined.len())).ok()?;
            graph.add(rule);
        }
        let draws =
            self.stocks.iter().enumerate().map(|(at, stock)| self.draws(stock, at, &mut graph, &mut lookout));
        let draws: Vec<Draws> = draws.collect::<Option<_>>()?;
        let Graph { nodes, automata, .. } = graph.finish();
        let (mut work, mut last_read) = (vec![Vec::new(); self.order.len()], vec![0; nodes.len()]);
        let mut last_visit = vec![0; automata.len()];
        for (at, node) in nodes.iter().enumerate() {
            work[node.step].push(at);
            node.work.reads().into_iter().for_each(|read| last_read[read] = node.step.max(last_read[read]));
            if let Work::Advance(_, automaton, _) = node.work {
                last_visit[automaton] = at;
            }
        }
        let mut layers = vec![Vec::new(); self.order.len()];
        for (line, family) in self.families.iter().enumerate() {
            family
                .cells
                .iter()
                .enumerate()
                .for_each(|(layer, &cell)| layers[self.rank[cell]].push((line, layer)));
        }
        let stocks = self.stocks.iter().map(|it| (it.low, vec![Field::default(); it.copies.len()])).collect();
        let automata = automata.into_iter().map(|automaton| (automaton, Vec::new())).collect();
        let mut cells = Cells { turns: Vec::new(), stocks, automata, is_labelled };
        let (mut open, mut steps, mut homes) =
            (Open::default(), Vec::new(), vec![Field::default(); nodes.len()]);
        for (step, &cell) in self.order.iter().enumerate() {
            lookout.spend(A_NODE * (1 + work[step].len()) + AN_OPEN_ITEM * open.ln_states.len()).ok()?;
            let domain = self.problem.domain(cell);
            let mut turn = Turn { low: domain.min(), domain: words_of(domain), ..Turn::default() };
            for &(line, layer) in &layers[step] {
                turn.diagrams.push(open.follow(line, &self.families[line], layer)?);
            }
            let reads = work[step].iter().flat_map(|&at| nodes[at].work.reads());
            let loads: Vec<usize> =
                reads.filter(|&read| nodes[read].step < step).collect::<BTreeSet<_>>().into_iter().collect();
            for &read in &loads {
                turn.loads.push((homes[read], nodes[read].range.0));
                if last_read[read] == step {
                    open.close(Item::Node(read), &[homes[read]]);
                }
            }
            let drawn =
                |&at: &usize| if let Work::Take(_, stock) = nodes[at].work { Some(stock) } else { None };
            for stock in work[step].iter().filter_map(drawn).collect::<BTreeSet<_>>() {
                lookout.spend(AN_OPEN_ITEM * self.stocks[stock].copies.len()).ok()?;
                self.draw(stock, &draws[stock], step, &mut cells.stocks[stock].1, &mut open)?;
            }
            let mut registers: BTreeMap<usize, usize> = loads.iter().copied().zip(1..).collect();
            let is_cell = |node: usize| matches!(nodes[node].work, Work::Cell) && nodes[node].step == step;
            for (at, node) in work[step].iter().map(|&at| (at, &nodes[at])) {
                let mut store = None;
                if last_read[at] > step {
                    homes[at] = open.fields.open(node.range.1.abs_diff(node.range.0), 0)?;
                    open.ln_states
                        .insert(Item::Node(at), (node.range.1.abs_diff(node.range.0) as f64).log_e_1p());
                    store = Some((homes[at], node.range.0));
                }
                match &node.work {
                    Work::Cell if store.is_none() => {
                        registers.insert(at, 0);
                        continue;
                    }
                    &Work::Add([(other, scale), (own, factor)])
                        if is_cell(own) && nodes[other].step < step =>
                    {
                        turn.limits.push((factor, (registers[&other], scale), node.feasible));
                    }
                    Work::Take(form, stock) if matches!(form.terms[..], [(own, 1)] if is_cell(own)) => {
                        let (low, fields) = &cells.stocks[*stock];
                        let own = fields.get((turn.low + form.constant - low) as usize..);
                        if let Some(set) =
                            own.and_then(|own| Field::joined(own.get(..choices(self.problem, cell))?))
                            && work[step].iter().filter_map(drawn).filter(|other| other == stock).count() == 1
                        {
                            turn.sets.push(set);
                            continue;
                        }
                    }
                    &Work::Advance(_, number, visit) => {
                        let (automaton, fields) = &mut cells.automata[number];
                        if visit == 0 {
                            let field = |most: u8| open.fields.open(most.into(), 0);
                            *fields = automaton.memory().into_iter().map(field).collect::<Option<_>>()?;
                        }
                        open.ln_states.insert(Item::Automaton(number), automaton.ln_states(visit));
                        open.features.insert(Feature::Automaton);
                        if last_visit[number] == at {
                            open.close(Item::Automaton(number), fields);
                        }
                    }
                    _ => {}
                }
                let work = node.work.renumbered(|read| registers[&read]);
                turn.operations.push(Operation { work, feasible: node.feasible, need: node.need, store });
                registers.insert(at, loads.len() + turn.operations.len());
            }
            let ln_states = open.ln_states.values().sum::<f64>();
            let (sorting, ln_saved) = self.exchanges.map(|it| self.sorting(it, step, &open)).unzip();
            sorting_room = sorting_room.checked_sub(sorting.as_ref().map_or(0, bytes_of))?;
            turn.sorting = sorting;
            steps.push((open.fields.end_step(), ln_states, ln_saved.unwrap_or_default()));
            cells.turns.push(turn);
        }
        let labels = keep_useful_sorting(&mut cells.turns, &mut open.features);
        let step = |((frame, ln_states, (by_lines, by_values)), (turn, labels)): (_, (&Turn, bool))| {
            let ln_states: f64 = ln_states
                - by_lines
                - if labels { f64::min(by_values, (ln_states - by_lines) * 0.75) } else { 0.0 };
            let (state_cost, edge_cost) = costs(turn, &cells);
            Step { frame, ln_states, degree: 0, state_cost, edge_cost }
        };
        let steps = steps.into_iter().zip(cells.turns.iter().zip(labels)).map(step).collect();
        let mut recurrence = Recurrence::new(cells, open.fields.words(), steps);
        recurrence.features = open.features.into_iter().collect();
        Some(recurrence)
    }

    fn draws(&self, stock: &Stock, number: usize, graph: &mut Graph, lookout: &mut Lookout) -> Option<Draws> {
        let mut draws = Draws { steps: Vec::new(), spans: vec![None; stock.copies.len()] };
        for form in &stock.takers {
            lookout.spend(A_NODE + stock.copies.len()).ok()?;
            let step = graph.take(form, number);
            draws.steps.push(step);
            for value in stock::values(self.problem, form)?.values() {
                let span = &mut draws.spans[(value - stock.low) as usize];
                *span = Some(span.map_or((step, step), |(first, last)| (step.min(first), step.max(last))));
            }
        }
        draws.steps.sort_unstable();
        Some(draws)
    }

    /// A stock that may be exchanged is one field all along. Otherwise a value has one only while it may be taken.
    fn draw(
        &self,
        number: usize,
        draws: &Draws,
        step: usize,
        fields: &mut [Field],
        open: &mut Open,
    ) -> Option<()> {
        let (stock, line) = (&self.stocks[number], self.families.len() + number);
        let drawn = draws.steps.partition_point(|&earlier| earlier <= step);
        let (mut ln_each, mut live) = (0.0, 0);
        if let Some(bits) =
            stock.bits().filter(|_| self.exchanges.is_some() && stock.cells(self.problem).is_some())
        {
            if step == draws.steps[0] {
                let start = stock
                    .copies
                    .iter()
                    .rev()
                    .fold(0, |higher: u64, copies| higher.unbounded_shl(bits) | copies);
                let whole = open.fields.open(u64::MAX >> (64 - bits as usize * fields.len()), start)?;
                fields.iter_mut().enumerate().for_each(|(at, field)| *field = whole.part(at, bits));
                open.lines.insert(line, (whole, 0));
            }
            open.lines.get_mut(&line)?.1 = drawn;
            (ln_each, live) =
                (stock.copies.iter().map(|&it| (it as f64).log_e_1p()).sum(), stock.copies.iter().sum());
            if drawn == draws.steps.len() {
                let whole = open.lines.remove(&line)?.0;
                open.fields.close(whole, false);
            }
        } else {
            let is_used_up = stock.is_used_up();
            for ((field, span), &copies) in fields.iter_mut().zip(&draws.spans).zip(&stock.copies) {
                let Some((first, last)) = span.filter(|span| span.0 <= step) else { continue };
                if first == step {
                    *field = open.fields.open(copies, copies)?;
                }
                if last == step {
                    open.fields.close(*field, is_used_up);
                }
                live += copies;
                ln_each += if last <= step {
                    0.0
                } else if copies == 1 {
                    std::f64::consts::LN_2
                } else {
                    (copies as f64).log_e_1p()
                };
            }
        }
        open.ln_states.insert(Item::Line(line), ln_choose(live as usize, drawn).min(ln_each));
        if drawn == draws.steps.len() {
            open.ln_states.remove(&Item::Line(line));
        }
        Some(())
    }

    /// With what sorting the lines and the values saves, as logarithms.
    fn sorting(&self, exchanges: &Exchanges, step: usize, open: &Open) -> (Sorting, (f64, f64)) {
        let mut classes = BTreeMap::<usize, Vec<(usize, Field)>>::new();
        for (&line, &(field, filled)) in &open.lines {
            classes.entry(exchanges.lines[line][filled]).or_default().push((line, field));
        }
        let (mut sorting, mut by_lines) = (Sorting::default(), 0.0);
        for (number, class) in classes.values().flat_map(|class| class.chunks(MOST_LINES)).enumerate() {
            let bits = |line: usize| self.stocks.get(line.checked_sub(self.families.len())?)?.bits();
            sorting
                .stocks
                .extend(class.iter().filter_map(|&(line, field)| Some((field, bits(line)?, number))));
            if class.len() > 1 {
                sorting.lines.push(class.iter().map(|line| line.1).collect());
                let each = open.ln_states[&Item::Line(class[0].0)].exp_e();
                by_lines += (0..class.len())
                    .map(|more| (each * (more + 1) as f64 / (each + more as f64)).log_e())
                    .sum::<f64>();
            }
        }
        if (1..=MOST_LINES).contains(&sorting.stocks.len()) {
            sorting.values = exchanges.values.get(step).cloned().unwrap_or_default();
        }
        let by_values = ln_orders(sorting.values.iter().map(Vec::len));
        (sorting, (by_lines, by_values))
    }
}

impl Open {
    fn close(&mut self, item: Item, fields: &[Field]) {
        self.ln_states.remove(&item);
        fields.iter().for_each(|&field| self.fields.close(field, false));
    }

    fn follow(&mut self, line: usize, family: &Family, layer: usize) -> Option<DiagramStep> {
        let layers = &family.diagram.layers;
        let field = match layer {
            0 => self.fields.open(layers.iter().map(|layer| layer.nodes() as u64).max()? - 1, 0)?,
            _ => self.lines.remove(&line)?.0,
        };
        if let Some(next) = layers.get(layer + 1) {
            self.lines.insert(line, (field, layer + 1));
            self.ln_states.insert(Item::Line(line), (next.nodes().max(1) as f64).log_e());
        } else {
            self.close(Item::Line(line), &[field]);
        }
        self.features.insert(Feature::Diagram);
        Some(DiagramStep { field, diagram: Arc::clone(&family.diagram), layer })
    }
}

fn bytes_of(sorting: &Sorting) -> usize {
    let lines: usize = sorting.lines.iter().map(|class| size_of_val(&class[..])).sum();
    let values: usize = sorting.values.iter().map(|class| size_of_val(&class[..])).sum();
    lines + values + size_of_val(&sorting.stocks[..])
}

fn ln_orders(classes: impl Iterator<Item = usize>) -> f64 {
    classes.flat_map(|size| 2..=size).map(|factor| (factor as f64).log_e()).sum()
}

/// Refining colours is dear, so it is kept for the steps that leave most lines alike. Says for each turn
/// whether it sorts values.
fn keep_useful_sorting(turns: &mut [Turn], features: &mut BTreeSet<Feature>) -> Vec<bool> {
    let alike = |turn: &Turn| ln_orders(turn.sorting.iter().flat_map(|it| &it.lines).map(Vec::len));
    let alike: Vec<f64> = turns.iter().map(alike).collect();
    let keep = |(at, turn): (usize, &mut Turn)| {
        let Some(sorting) = &mut turn.sorting else { return false };
        if alike[at] > 0.0 && alike[at.saturating_sub(1)..].iter().take(3).any(|&near| near > alike[at]) {
            sorting.values.clear();
        }
        let (lines, values) = (!sorting.lines.is_empty(), !sorting.values.is_empty());
        let used = [
            (lines, Feature::SortedLines),
            (values, Feature::SortedValues),
            (lines && values, Feature::Labelling),
        ];
        features.extend(used.iter().filter(|it| it.0).map(|it| it.1));
        turn.sorting.take_if(|_| !lines && !values);
        values
    };
    turns.iter_mut().enumerate().map(keep).collect()
}

/// Of looking at a state, and of making an edge.
fn costs(turn: &Turn, cells: &Cells) -> (f64, f64) {
    let operation = |operation: &Operation| match &operation.work {
        Work::Holds(..) => A_GLOBAL_CHECK,
        Work::Advance(_, automaton, _) => A_MOVE * cells.automata[*automaton].1.len() as f64,
        Work::Define(_) | Work::Lookup(..) => 3.0 * A_MOVE,
        _ => A_MOVE,
    };
    let (masks, working) =
        ((turn.diagrams.len() + turn.sets.len()) as f64, turn.operations.iter().map(operation).sum::<f64>());
    let sorting = turn.sorting.iter().map(|it| {
        let rounds = if it.values.is_empty() {
            0.0
        } else if it.lines.is_empty() {
            1.0
        } else {
            3.0
        };
        A_MOVE * it.lines.iter().map(Vec::len).sum::<usize>() as f64
            + rounds * COLOURING_A_STOCK * (it.stocks.len() + 2) as f64
    });
    // Choices that only an operation refuses are work too.
    let tried = if masks > 0.0 || !turn.limits.is_empty() {
        1.0
    } else {
        turn.domain.iter().map(|it| it.count_ones()).sum::<u32>() as f64
    };
    let looking = (turn.loads.len() + turn.limits.len()) as f64 + masks * turn.domain.len() as f64;
    (
        A_STATE + AN_OPTION * looking + tried * working / 2.0,
        AN_OPTION * masks + working + sorting.sum::<f64>(),
    )
}
