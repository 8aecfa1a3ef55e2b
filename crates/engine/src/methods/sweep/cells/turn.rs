//! Fills one cell: the values that a state leaves it, and the state that each leads to.

use super::graph::{Need, Work};
use super::sorting::{Colours, Sorting};
use crate::methods::sweep::fields::{Field, State};
use crate::methods::sweep::fingerprint::Description;
use crate::methods::sweep::transfer::{Transfer, Weight};
use crate::problem::bits::{ones, span};
use crate::problem::diagram::Diagram;
use crate::problem::global::{Automaton, MOST_MEMORY};
use rustc_hash::FxHashMap;
use std::fmt;
use std::sync::Arc;

#[derive(Debug)]
pub struct Cells {
    pub turns: Vec<Turn>,
    /// For each stock, its least value and the field of each value.
    pub stocks: Vec<(i64, Vec<Field>)>,
    pub automata: Vec<(Arc<dyn Automaton>, Vec<Field>)>,
    /// Each edge weighs one more than its choice.
    pub is_labelled: bool,
}

/// The cell's factor, a load with its own, and the range that they must add up to.
type Limit = (i64, (usize, i64), (i64, i64));

/// Register 0 holds the cell's value. Then come the loads, and then the operations.
#[derive(Debug, Default)]
pub struct Turn {
    /// A choice is the value less this.
    pub low: i64,
    pub domain: Vec<u64>,
    /// Each field holds its value less the number.
    pub loads: Vec<(Field, i64)>,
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
    pub feasible: (i64, i64),
    pub need: Need,
    pub store: Option<(Field, i64)>,
}

#[derive(Default)]
pub struct Scratch {
    registers: Vec<i64>,
    colours: Colours,
}

impl Turn {
    /// The least and greatest choice that the limits leave.
    #[inline(always)]
    fn choices(&self, registers: &[i64]) -> (i64, i64) {
        let all = (0, 64 * self.domain.len() as i64 - 1);
        self.limits.iter().fold(all, |(first, last), &(factor, (other, scale), (low, high))| {
            let (low, high) = (low - scale * registers[other], high - scale * registers[other]);
            let (low, high) = if factor < 0 { (-high, -low) } else { (low, high) };
            let (low, high) = match factor.abs() {
                1 => (low, high),
                size => (-(-low).div_euclid(size), high.div_euclid(size)),
            };
            (first.max(low - self.low), last.min(high - self.low))
        })
    }
}

impl Cells {
    #[inline(always)]
    fn operate<const W: usize>(
        &self,
        turn: &Turn,
        registers: &mut [i64],
        state: &mut State<W>,
    ) -> Option<()> {
        for (register, operation) in (1 + turn.loads.len()..).zip(&turn.operations) {
            let value = match &operation.work {
                Work::Cell => registers[0],
                Work::Add([a, b]) => registers[a.0] * a.1 + registers[b.0] * b.1,
                Work::Take(form, stock) => {
                    let (low, fields) = &self.stocks[*stock];
                    fields.get((form.value(registers) - low) as usize)?.take(state).then_some(())?;
                    continue;
                }
                Work::Check(form, allowed) => allowed.contains(form.value(registers)).then_some(0)?,
                Work::Define(definition) => definition.value(registers),
                Work::Lookup([a, b], pairs) => {
                    pairs.binary_search(&[a.value(registers), b.value(registers)]).ok()? as i64
                }
                Work::Holds(forms, rule) => rule
                    .holds(&forms.iter().map(|form| form.value(registers)).collect::<Vec<_>>())
                    .then_some(0)?,
                Work::Advance(form, automaton, visit) => {
                    let ((automaton, fields), memory) = (&self.automata[*automaton], &mut [0; MOST_MEMORY]);
                    memory.iter_mut().zip(fields).for_each(|(byte, field)| *byte = field.get(state) as u8);
                    automaton
                        .advance(*visit, form.value(registers), &mut memory[..fields.len()])
                        .then_some(())?;
                    memory.iter().zip(fields).for_each(|(&byte, field)| field.set(state, byte.into()));
                    continue;
                }
            };
            (operation.feasible.0 <= value && value <= operation.feasible.1).then_some(())?;
            registers[register] = operation.need.of(value);
            if let Some((field, low)) = operation.store {
                field.set(state, (registers[register] - low) as u64);
            }
        }
        Some(())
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
        Scratch { registers, colours }: &mut Scratch,
        emit: &mut impl FnMut(State<W>, Weight),
    ) {
        let turn = &self.turns[step];
        registers.resize(1 + turn.loads.len() + turn.operations.len(), 0);
        for (register, (field, low)) in registers[1..].iter_mut().zip(&turn.loads) {
            *register = field.get(&state) as i64 + low;
        }
        let (first, last) = turn.choices(registers);
        for word in (first >> 6..=last >> 6).map(|word| word as usize) {
            let mut choices = turn.domain[word] & span(first, last, 64 * word as i64);
            for DiagramStep { field, diagram, layer } in &turn.diagrams {
                choices &= diagram.layers[*layer].mask(field.get(&state), word);
            }
            choices = turn.sets.iter().fold(choices, |choices, set| choices & set.get(&state));
            for choice in ones(choices).map(|bit| 64 * word + bit) {
                let mut next = state;
                for DiagramStep { field, diagram, layer } in &turn.diagrams {
                    field.set(&mut next, diagram.layers[*layer].next(field.get(&state), choice));
                }
                turn.sets.iter().for_each(|set| set.part(choice, 1).set(&mut next, 0));
                registers[0] = turn.low + choice as i64;
                if self.operate(turn, registers, &mut next).is_some() {
                    if let Some(sorting) = &turn.sorting {
                        sorting.apply(&mut next, colours);
                    }
                    emit(
                        next,
                        Weight { times: if self.is_labelled { choice as u32 + 1 } else { 1 }, degree: 0 },
                    );
                }
            }
        }
    }
}
