//! Lays out a sweep over cells: a field for each thing while it is remembered, and each turn's work.

use super::exchanges::Exchanges;
use super::graph::Work;
use super::pricing::{self, Size};
use super::program::{A_NODE, Program, Schedule, choices};
use super::sorting::{MOST_LINES, SortedStock, Sorting};
use super::turn::{AutomatonFields, Cells, DiagramStep, Limit, Memory, Operation, StockFields, Turn};
use crate::methods::sweep::fields::{Closing, Field, Fields, Frame};
use crate::methods::sweep::ln_choose;
use crate::methods::sweep::transfer::Recurrence;
use crate::presolve::Lookout;
use crate::problem::bits::words_of;
use crate::problem::repeatable::Repeatable;
use crate::run::Feature;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::LN_2;
use std::sync::Arc;

/// What it costs to look at one thing that is open.
const AN_OPEN_ITEM: usize = 30;

/// The turns so far, and what they have left open. Its methods give `None` if the state has no more room.
struct Layout<'a> {
    program: &'a Program<'a>,
    schedule: &'a Schedule,
    cells: Cells,
    fields: Fields,
    /// The logarithm of the number of each open item's states.
    ln_states: BTreeMap<Item, f64>,
    /// The open lines that have just one field.
    lines: BTreeMap<usize, Line>,
    /// For each node that a later step reads, where it is kept.
    memories: Vec<Memory>,
    features: BTreeSet<Feature>,
}

/// Something that is remembered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    /// A family, or after those a stock.
    Line(usize),
    Automaton(usize),
    Node(usize),
}

#[derive(Clone, Copy)]
struct Line {
    field: Field,
    /// How many of its cells are.
    filled: usize,
}

/// `None` if a state would be too wide or the sortings too large, or if it is stopped.
pub fn lay_out(program: &Program, schedule: &Schedule, lookout: &mut Lookout) -> Option<Recurrence> {
    let mut layout = Layout::new(program, schedule);
    let mut sorting_room = program.sorting_bytes;
    let mut ends: Vec<(Frame, Size)> = Vec::new();
    for step in 0..program.order.len() {
        let mut turn = layout.turn(step, lookout)?;
        let mut size = Size { ln_states: layout.ln_states.values().sum(), ..Size::default() };
        if let Some(exchanges) = program.exchanges {
            let sorting = layout.sorting(exchanges, step, &mut size);
            sorting_room = sorting_room.checked_sub(bytes_of(&sorting))?;
            turn.sorting = Some(sorting);
        }
        layout.cells.turns.push(turn);
        ends.push((layout.fields.end_step(), size));
    }

    let Layout { mut cells, fields, mut features, .. } = layout;
    keep_useful_sorting(&mut cells.turns, &mut features);
    let turns = cells.turns.iter().zip(ends);
    let steps = turns.map(|(turn, (frame, size))| pricing::step(&cells, turn, frame, size)).collect();
    let mut recurrence = Recurrence::new(cells, fields.words(), steps);
    recurrence.features.extend(features);
    Some(recurrence)
}

impl<'a> Layout<'a> {
    fn new(program: &'a Program<'a>, schedule: &'a Schedule) -> Self {
        let mut cells = Cells { turns: Vec::new(), stocks: Vec::new(), automata: Vec::new() };
        for stock in program.stocks {
            cells
                .stocks
                .push(StockFields { low: stock.low, fields: vec![Field::default(); stock.copies.len()] });
        }
        for automaton in &schedule.automata {
            cells.automata.push(AutomatonFields { automaton: Arc::clone(automaton), fields: Vec::new() });
        }
        Self {
            program,
            schedule,
            cells,
            fields: Fields::default(),
            ln_states: BTreeMap::new(),
            lines: BTreeMap::new(),
            memories: vec![Memory::default(); schedule.nodes.len()],
            features: BTreeSet::new(),
        }
    }

    fn turn(&mut self, step: usize, lookout: &mut Lookout) -> Option<Turn> {
        let Self { program, schedule, .. } = *self;
        lookout.spend(A_NODE * (1 + schedule.work[step].len()) + AN_OPEN_ITEM * self.ln_states.len()).ok()?;
        let domain = program.problem.domain(program.order[step]);
        let mut turn = Turn { low: domain.min(), domain: words_of(domain), ..Turn::default() };

        for &(line, filled) in &schedule.layers[step] {
            turn.diagrams.push(self.follow(line, filled)?);
        }
        let mut registers = self.load(step, &mut turn);
        for stock in self.stocks_drawn(step).collect::<BTreeSet<_>>() {
            lookout.spend(AN_OPEN_ITEM * program.stocks[stock].copies.len()).ok()?;
            self.draw(stock, step)?;
        }
        for &node in &schedule.work[step] {
            self.work_out(node, &mut turn, &mut registers)?;
        }
        Some(turn)
    }

    /// Takes a family through the layer of its cell that has so many `filled` before it.
    fn follow(&mut self, line: usize, filled: usize) -> Option<DiagramStep> {
        let family = &self.program.families[line];
        let diagram = &family.diagram;
        let layer = family.first_layer() + filled;
        let field = if filled == 0 {
            let widest = diagram.layers.iter().map(|layer| layer.nodes() as u64).max()?;
            self.fields.open(widest - 1, family.start.into())?
        } else {
            self.lines.remove(&line)?.field
        };
        if let Some(next) = diagram.layers.get(layer + 1) {
            self.lines.insert(line, Line { field, filled: filled + 1 });
            self.ln_states.insert(Item::Line(line), (next.nodes().max(1) as f64).log_e());
        } else {
            self.ln_states.remove(&Item::Line(line));
            self.fields.close(field, Closing::AsItIs);
        }
        self.features.insert(Feature::Diagram);
        Some(DiagramStep { field, diagram: Arc::clone(diagram), layer })
    }

    /// Loads the nodes of earlier steps that this one reads, and gives the register of each.
    fn load(&mut self, step: usize, turn: &mut Turn) -> BTreeMap<usize, usize> {
        let Schedule { nodes, work, last_read, .. } = self.schedule;
        let reads = work[step].iter().flat_map(|&at| nodes[at].work.reads());
        let earlier: BTreeSet<usize> = reads.filter(|&read| nodes[read].step < step).collect();
        for &read in &earlier {
            turn.loads.push(self.memories[read]);
            if last_read[read] == step {
                self.ln_states.remove(&Item::Node(read));
                self.fields.close(self.memories[read].field, Closing::AsItIs);
            }
        }
        earlier.into_iter().zip(1..).collect()
    }

    /// A stock's number for each value that this step takes from it.
    fn stocks_drawn(&self, step: usize) -> impl Iterator<Item = usize> {
        self.schedule.work[step].iter().filter_map(|&at| match self.schedule.nodes[at].work {
            Work::Take { stock, .. } => Some(stock),
            _ => None,
        })
    }

    /// A stock that may be exchanged is one field all along. Otherwise a value has one only while it may be taken.
    fn draw(&mut self, number: usize, step: usize) -> Option<()> {
        let stock = &self.program.stocks[number];
        let steps = &self.schedule.draws[number].steps;
        let drawn = steps.partition_point(|&earlier| earlier <= step);
        let may_be_exchanged =
            self.program.exchanges.is_some() && stock.cells(self.program.problem).is_some();
        let ln_states = match stock.bits() {
            Some(bits) if may_be_exchanged => self.draw_as_line(number, step, drawn, bits)?,
            _ => self.draw_by_value(number, step, drawn)?,
        };

        let item = Item::Line(self.program.families.len() + number);
        if drawn == steps.len() {
            self.ln_states.remove(&item);
        } else {
            self.ln_states.insert(item, ln_states);
        }
        Some(())
    }

    /// Gives the logarithm of the stock's states once so many takers have `drawn`.
    fn draw_as_line(&mut self, number: usize, step: usize, drawn: usize, bits: u32) -> Option<f64> {
        let copies = &self.program.stocks[number].copies;
        let steps = &self.schedule.draws[number].steps;
        let line = self.program.families.len() + number;

        let field = if step == steps[0] {
            let full = copies.iter().rev().fold(0, |higher: u64, copies| higher.unbounded_shl(bits) | copies);
            let whole = self.fields.open(u64::MAX >> (64 - bits as usize * copies.len()), full)?;
            for (value, field) in self.cells.stocks[number].fields.iter_mut().enumerate() {
                *field = whole.part(value, bits);
            }
            whole
        } else {
            self.lines.remove(&line)?.field
        };
        if drawn == steps.len() {
            self.fields.close(field, Closing::AsItIs);
        } else {
            self.lines.insert(line, Line { field, filled: drawn });
        }

        let ln_contents: f64 = copies.iter().map(|&copies| (copies as f64).log_e_1p()).sum();
        Some(ln_choose(copies.iter().sum::<u64>() as usize, drawn).min(ln_contents))
    }

    /// Gives the same.
    fn draw_by_value(&mut self, number: usize, step: usize, drawn: usize) -> Option<f64> {
        let stock = &self.program.stocks[number];
        let closing = if stock.is_used_up() { Closing::AtZero } else { Closing::AsItIs };
        let fields = self.cells.stocks[number].fields.iter_mut();

        let mut within_reach = 0;
        let mut ln_contents = 0.0;
        for ((field, span), &copies) in fields.zip(&self.schedule.draws[number].spans).zip(&stock.copies) {
            let Some(span) = span.filter(|span| span.low <= step) else { continue };
            if span.low == step {
                *field = self.fields.open(copies, copies)?;
            }
            if span.high == step {
                self.fields.close(*field, closing);
            }
            within_reach += copies;
            if span.high > step {
                // Most values have one copy, and a logarithm is dear.
                ln_contents += if copies == 1 { LN_2 } else { (copies as f64).log_e_1p() };
            }
        }
        Some(ln_choose(within_reach as usize, drawn).min(ln_contents))
    }

    /// Adds the work of a node to its turn. `registers` says where the turn holds each node so far.
    fn work_out(&mut self, at: usize, turn: &mut Turn, registers: &mut BTreeMap<usize, usize>) -> Option<()> {
        let nodes = &self.schedule.nodes;
        let node = &nodes[at];
        let step = node.step;
        let is_own_cell = |other: usize| matches!(nodes[other].work, Work::Cell) && nodes[other].step == step;
        let store = if self.schedule.last_read[at] > step { Some(self.remember(at)?) } else { None };

        match node.work {
            Work::Cell if store.is_none() => {
                registers.insert(at, 0);
                return Some(());
            }
            Work::Add([earlier, own]) if is_own_cell(own.node) && nodes[earlier.node].step < step => {
                turn.limits.push(Limit {
                    cell_factor: own.factor,
                    register: registers[&earlier.node],
                    register_factor: earlier.factor,
                    feasible: node.feasible,
                });
            }
            Work::Take { ref form, stock } if matches!(form.terms[..], [(own, 1)] if is_own_cell(own)) => {
                if let Some(set) = self.as_set(stock, turn.low + form.constant, step) {
                    turn.sets.push(set);
                    return Some(());
                }
            }
            Work::Advance { automaton, visit, .. } => self.advance(automaton, visit, at)?,
            _ => {}
        }

        let work = node.work.renumbered(|read| registers[&read]);
        turn.operations.push(Operation { work, feasible: node.feasible, need: node.need, store });
        registers.insert(at, turn.loads.len() + turn.operations.len());
        Some(())
    }

    /// Opens a field for a node that a later step reads.
    fn remember(&mut self, node: usize) -> Option<Memory> {
        let range = self.schedule.nodes[node].range;
        let most = range.high.abs_diff(range.low);
        self.memories[node] = Memory { field: self.fields.open(most, 0)?, low: range.low };
        self.ln_states.insert(Item::Node(node), (most as f64).log_e_1p());
        Some(self.memories[node])
    }

    /// A stock's values from `least` up as one field with a bit for each choice of the step's cell. `None`
    /// unless they lie so, and the step takes nothing else from it.
    fn as_set(&self, stock: usize, least: i64, step: usize) -> Option<Field> {
        let StockFields { low, fields } = &self.cells.stocks[stock];
        let choices = choices(self.program.problem, self.program.order[step]);
        let set = Field::joined(fields.get((least - low) as usize..)?.get(..choices)?)?;
        let takers = self.stocks_drawn(step).filter(|&other| other == stock).count();
        if takers == 1 { Some(set) } else { None }
    }

    /// An automaton has fields from its first visit until its last `node`.
    fn advance(&mut self, number: usize, visit: usize, node: usize) -> Option<()> {
        let AutomatonFields { automaton, fields } = &mut self.cells.automata[number];
        if visit == 0 {
            for most in automaton.memory() {
                fields.push(self.fields.open(most.into(), 0)?);
            }
        }
        if self.schedule.last_visit[number] == node {
            self.ln_states.remove(&Item::Automaton(number));
            for &field in &*fields {
                self.fields.close(field, Closing::AsItIs);
            }
        } else {
            self.ln_states.insert(Item::Automaton(number), automaton.ln_states(visit));
        }
        self.features.insert(Feature::Automaton);
        Some(())
    }

    /// How a state can be sorted after this step. It notes in `size` what that saves.
    fn sorting(&self, exchanges: &Exchanges, step: usize, size: &mut Size) -> Sorting {
        let mut classes = BTreeMap::<usize, Vec<usize>>::new();
        for (&line, open) in &self.lines {
            classes.entry(exchanges.lines[line][open.filled]).or_default().push(line);
        }

        let mut sorting = Sorting::default();
        for (class, lines) in classes.values().flat_map(|class| class.chunks(MOST_LINES)).enumerate() {
            sorting.stocks.extend(lines.iter().filter_map(|&line| self.sorted_stock(line, class)));
            if lines.len() > 1 {
                sorting.lines.push(lines.iter().map(|line| self.lines[line].field).collect());
                let ln_states = self.ln_states[&Item::Line(lines[0])];
                size.saved_by_lines += pricing::saved_by_sorting(lines.len(), ln_states);
            }
        }
        if (1..=MOST_LINES).contains(&sorting.stocks.len()) {
            sorting.values = exchanges.values.get(step).cloned().unwrap_or_default();
        }
        size.saved_by_values = pricing::ln_orders(&sorting.values);
        sorting
    }

    /// `None` if the line is a family.
    fn sorted_stock(&self, line: usize, class: usize) -> Option<SortedStock> {
        let stock = &self.program.stocks[line.checked_sub(self.program.families.len())?];
        Some(SortedStock { field: self.lines[&line].field, bits: stock.bits()?, class })
    }
}

fn bytes_of(sorting: &Sorting) -> usize {
    let lines: usize = sorting.lines.iter().map(|class| size_of_val(&class[..])).sum();
    let values: usize = sorting.values.iter().map(|class| size_of_val(&class[..])).sum();
    lines + values + size_of_val(&sorting.stocks[..])
}

/// Refining colours is dear, so it is kept for the steps that leave more lines alike than their neighbours do.
fn keep_useful_sorting(turns: &mut [Turn], features: &mut BTreeSet<Feature>) {
    let likeness =
        |turn: &Turn| turn.sorting.as_ref().map_or(0.0, |sorting| pricing::ln_orders(&sorting.lines));
    let alike: Vec<f64> = turns.iter().map(likeness).collect();
    for (at, turn) in turns.iter_mut().enumerate() {
        let Some(sorting) = &mut turn.sorting else { continue };
        let mut neighbours = alike[at.saturating_sub(1)..].iter().take(3);
        if alike[at] > 0.0 && neighbours.any(|&near| near > alike[at]) {
            sorting.values.clear();
        }
        match (sorting.lines.is_empty(), sorting.values.is_empty()) {
            (true, true) => turn.sorting = None,
            (false, true) => features.extend([Feature::SortedLines]),
            (true, false) => features.extend([Feature::SortedValues]),
            (false, false) => {
                features.extend([Feature::SortedLines, Feature::SortedValues, Feature::Labelling]);
            }
        }
    }
}
