//! Fills one cell: the values that a state leaves it, and the state that each leads to.

use super::graph::Work;
use super::needs::Need;
use super::sorting::{Colours, Sorting};
use crate::methods::sweep::fields::{Field, State};
use crate::methods::sweep::fingerprint::Description;
use crate::methods::sweep::transfer::{Transfer, Weight};
use crate::problem::bits::{ones, span};
use crate::problem::diagram::Diagram;
use crate::problem::global::{Automaton, MOST_MEMORY};
use loshu_model::Interval;
use rustc_hash::FxHashMap;
use std::fmt;
use std::sync::Arc;

#[derive(Debug)]
pub struct Cells {
    pub turns: Vec<Turn>,
    pub stocks: Vec<StockFields>,
    pub automata: Vec<AutomatonFields>,
}

#[derive(Debug)]
pub struct StockFields {
    pub low: i64,
    /// The copies that are left of each value from `low` up.
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub struct AutomatonFields {
    pub automaton: Arc<dyn Automaton>,
    /// One for each byte of its memory.
    pub fields: Vec<Field>,
}

/// A field that holds a value less `low`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Memory {
    pub field: Field,
    pub low: i64,
}

/// A sum of the cell and a load, which rules out some choices before they are tried.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub cell_factor: i64,
    pub register: usize,
    pub register_factor: i64,
    pub feasible: Interval<i64>,
}

/// Register 0 holds the cell's value. Then come the loads, and then the operations.
#[derive(Debug, Default)]
pub struct Turn {
    /// A choice is the value less this.
    pub low: i64,
    pub domain: Vec<u64>,
    pub loads: Vec<Memory>,
    pub limits: Vec<Limit>,
    pub diagrams: Vec<DiagramStep>,
    /// Stocks that have a bit for each choice.
    pub sets: Vec<Field>,
    pub operations: Vec<Operation>,
    pub sorting: Option<Sorting>,
}

/// One layer of a family's diagram.
pub struct DiagramStep {
    /// It holds the node that the family has reached.
    pub field: Field,
    pub diagram: Arc<Diagram>,
    pub layer: usize,
}

/// Many turns share one diagram, so it is left to [`Cells::describe`].
impl fmt::Debug for DiagramStep {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} at layer {}", self.field, self.layer)
    }
}

#[derive(Debug)]
pub struct Operation {
    pub work: Work,
    pub feasible: Interval<i64>,
    pub need: Need,
    pub store: Option<Memory>,
}

#[derive(Default)]
pub struct Scratch {
    registers: Vec<i64>,
    colours: Colours,
    refused: usize,
}

impl Limit {
    /// The values that it leaves the cell.
    #[inline(always)]
    fn values(&self, registers: &[i64]) -> Interval<i64> {
        let known = self.register_factor * registers[self.register];
        let mut left = Interval { low: self.feasible.low - known, high: self.feasible.high - known };
        if self.cell_factor < 0 {
            left = Interval { low: -left.high, high: -left.low };
        }
        match self.cell_factor.abs() {
            1 => left,
            // Both ends are rounded inwards.
            size => Interval { low: -(-left.low).div_euclid(size), high: left.high.div_euclid(size) },
        }
    }
}

impl Turn {
    /// The choices that the limits leave.
    #[inline(always)]
    fn choices(&self, registers: &[i64]) -> Interval<i64> {
        let mut choices = Interval { low: 0, high: 64 * self.domain.len() as i64 - 1 };
        for limit in &self.limits {
            let values = limit.values(registers);
            choices.low = choices.low.max(values.low - self.low);
            choices.high = choices.high.min(values.high - self.low);
        }
        choices
    }
}

impl StockFields {
    /// Says whether a copy was left.
    #[inline(always)]
    fn take<const W: usize>(&self, value: i64, state: &mut State<W>) -> bool {
        let Some(field) = self.fields.get((value - self.low) as usize) else { return false };
        field.take(state)
    }
}

impl AutomatonFields {
    /// Says whether its rule may still hold.
    #[inline(always)]
    fn advance<const W: usize>(&self, visit: usize, value: i64, state: &mut State<W>) -> bool {
        let mut memory = [0; MOST_MEMORY];
        for (byte, field) in memory.iter_mut().zip(&self.fields) {
            *byte = field.get(state) as u8;
        }
        if !self.automaton.advance(visit, value, &mut memory[..self.fields.len()]) {
            return false;
        }
        for (&byte, field) in memory.iter().zip(&self.fields) {
            field.set(state, byte.into());
        }
        true
    }
}

impl Cells {
    /// Does the turn's operations, and says whether the state is still alive.
    #[inline(always)]
    fn operate<const W: usize>(&self, turn: &Turn, registers: &mut [i64], state: &mut State<W>) -> bool {
        for (register, operation) in (1 + turn.loads.len()..).zip(&turn.operations) {
            let value = match &operation.work {
                Work::Cell => registers[0],
                Work::Add([a, b]) => registers[a.node] * a.factor + registers[b.node] * b.factor,
                Work::Define(definition) => definition.value(registers),
                Work::Lookup([a, b], pairs) => {
                    let pair = [a.value(registers), b.value(registers)];
                    let Ok(number) = pairs.binary_search(&pair) else { return false };
                    number as i64
                }
                Work::Check(form, allowed) => {
                    if !allowed.contains(form.value(registers)) {
                        return false;
                    }
                    continue;
                }
                Work::Holds(forms, rule) => {
                    let values: Vec<i64> = forms.iter().map(|form| form.value(registers)).collect();
                    if !rule.holds(&values) {
                        return false;
                    }
                    continue;
                }
                Work::Take { form, stock } => {
                    if !self.stocks[*stock].take(form.value(registers), state) {
                        return false;
                    }
                    continue;
                }
                Work::Advance { form, automaton, visit } => {
                    if !self.automata[*automaton].advance(*visit, form.value(registers), state) {
                        return false;
                    }
                    continue;
                }
            };
            if value < operation.feasible.low || value > operation.feasible.high {
                return false;
            }
            registers[register] = operation.need.of(value);
            if let Some(Memory { field, low }) = operation.store {
                field.set(state, (registers[register] - low) as u64);
            }
        }
        true
    }
}

impl Transfer for Cells {
    type Scratch = Scratch;

    fn describe(&self, description: &mut Description) {
        description.add(self);
        let mut numbers = FxHashMap::default();
        for DiagramStep { diagram, .. } in self.turns.iter().flat_map(|turn| &turn.diagrams) {
            let unused = numbers.len();
            let number = *numbers.entry(Arc::as_ptr(diagram)).or_insert(unused);
            description.add(number);
            if number == unused {
                description.add(diagram);
            }
        }
    }

    #[inline(always)]
    fn successors<const W: usize>(
        &self,
        step: usize,
        state: State<W>,
        Scratch { registers, refused, .. }: &mut Scratch,
        emit: &mut impl FnMut(State<W>, Weight),
    ) {
        let turn = &self.turns[step];
        registers.resize(1 + turn.loads.len() + turn.operations.len(), 0);
        for (register, Memory { field, low }) in registers[1..].iter_mut().zip(&turn.loads) {
            *register = field.get(&state) as i64 + low;
        }

        let Interval { low: first, high: last } = turn.choices(registers);
        for word in (first >> 6..=last >> 6).map(|word| word as usize) {
            let mut choices = turn.domain[word] & span(first, last, 64 * word as i64);
            for DiagramStep { field, diagram, layer } in &turn.diagrams {
                choices &= diagram.layers[*layer].mask(field.get(&state), word);
            }
            for set in &turn.sets {
                choices &= set.get(&state);
            }

            for choice in ones(choices).map(|bit| 64 * word + bit) {
                let mut next = state;
                for DiagramStep { field, diagram, layer } in &turn.diagrams {
                    field.set(&mut next, diagram.layers[*layer].next(field.get(&state), choice));
                }
                for set in &turn.sets {
                    set.part(choice, 1).set(&mut next, 0);
                }
                registers[0] = turn.low + choice as i64;
                if !self.operate(turn, registers, &mut next) {
                    *refused += 1;
                    continue;
                }
                emit(next, Weight::of_choice(choice));
            }
        }
    }

    fn refused(scratch: &Scratch) -> usize {
        scratch.refused
    }

    #[inline(always)]
    fn standardise<const W: usize>(&self, step: usize, state: &mut State<W>, scratch: &mut Scratch) {
        if let Some(sorting) = &self.turns[step].sorting {
            sorting.apply(state, &mut scratch.colours);
        }
    }
}
