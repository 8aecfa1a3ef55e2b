//! What a sweep needs to know of a problem: the states that each state leads to, step by step.

use super::evaluator::Evaluator;
use super::fields::{Frame, MOST_WORDS, State, widened};
use super::fingerprint::Description;
use super::legend::Legend;
use super::statistic::Statistic;
use crate::problem::repeatable::Repeatable;
use crate::run::Feature;
use crate::run::work::Cost;
use loshu_model::Int;
use std::fmt::Debug;
use std::sync::Arc;

/// Every sweep starts from the state of all zeros, and ends in it.
pub trait Transfer: Debug + Send + Sync + 'static {
    type Scratch: Default;

    fn successors<const W: usize>(
        &self,
        step: usize,
        state: State<W>,
        scratch: &mut Self::Scratch,
        emit: &mut impl FnMut(State<W>, Weight),
    );

    /// Gives a state that `step` has led to a form that more states share, and that has as many completions.
    /// Labels need make sense only along states that were never changed so.
    #[inline(always)]
    fn standardise<const W: usize>(&self, _step: usize, _state: &mut State<W>, _scratch: &mut Self::Scratch) {
    }

    /// How many choices `successors` has worked on with this scratch, and then refused.
    fn refused(_scratch: &Self::Scratch) -> usize {
        0
    }

    /// Adds all that `successors` reads, which includes the order of the steps.
    fn describe(&self, description: &mut Description) {
        description.add(self);
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Weight {
    /// How many ways the edge stands for.
    pub times: u32,
    /// If the steps have a degree, the power of x by which it multiplies a state's polynomial. Otherwise
    /// the choice that it makes, which a count ignores and a [`Legend`] explains.
    pub label: u16,
}

impl Weight {
    pub const ONE: Self = Self { times: 1, label: 0 };

    /// A transfer that has more choices than a label can tell apart must have no legend.
    #[inline(always)]
    pub fn of_choice(choice: usize) -> Self {
        Self { times: 1, label: choice as u16 }
    }

    /// With the number of the state that the edge leaves, in one word. Only 16 bits of that are kept.
    #[inline(always)]
    pub fn tag(self, source: usize) -> u64 {
        (source as u64) << 48 | u64::from(self.label) << 32 | u64::from(self.times)
    }

    #[inline(always)]
    pub fn in_tag(tag: u64) -> Self {
        Self { times: tag as u32, label: (tag >> 32) as u16 }
    }

    #[inline(always)]
    pub fn source_in(tag: u64) -> usize {
        (tag >> 48) as usize
    }
}

#[derive(Clone)]
pub struct Step {
    pub frame: Frame,
    /// After the step: a rough bound on the number of states, as a logarithm, and the highest power of x.
    pub ln_states: f64,
    pub degree: usize,
    /// Of looking at a state, and of making each edge.
    pub state_cost: Cost,
    pub edge_cost: Cost,
}

impl Step {
    /// Of looking at so many states, and of the choices that they refuse, each half way to an edge.
    pub fn looking_cost(&self, states: f64, refused: f64) -> Cost {
        states * self.state_cost + refused * self.edge_cost / 2.0
    }
}

/// A transfer with all that is known of it beforehand.
pub struct Recurrence {
    transfer: Arc<dyn Edges>,
    form: Form,
    pub words: usize,
    pub steps: Vec<Step>,
    /// How many solutions each power of x stands for at the end. Inclusion and exclusion make some negative.
    pub worth: Vec<Int>,
    /// Without one it can only count.
    pub legend: Option<Legend>,
    pub evaluator: Option<Evaluator>,
    pub features: Vec<Feature>,
}

/// Some entries of a level, of which the first has the number `first`.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub entries: &'a [u64],
    pub stride: usize,
    pub first: usize,
}

impl Recurrence {
    pub fn new(transfer: impl Transfer, words: usize, steps: Vec<Step>) -> Self {
        Self {
            transfer: Arc::new(transfer),
            form: Form::Standard,
            words,
            steps,
            worth: vec![Int::ONE],
            legend: None,
            evaluator: None,
            features: Vec::new(),
        }
    }

    pub fn without_legend(&self) -> Self {
        Self {
            transfer: Arc::clone(&self.transfer),
            steps: self.steps.clone(),
            worth: self.worth.clone(),
            legend: None,
            evaluator: self.evaluator.clone(),
            features: self.features.clone(),
            ..*self
        }
    }

    /// The same with no state standardised, so that every label means what the legend says.
    pub fn literal(&self) -> Self {
        Self { form: Form::Literal, ..self.without_legend() }
    }

    /// The same with one more word to each state, which holds the statistic's total and is never cleared.
    pub fn with_total(mut self, statistic: Arc<Statistic>) -> Self {
        for (step, greatest) in self.steps.iter_mut().zip(statistic.greatest_totals()) {
            step.ln_states += (greatest as f64).log_e_1p();
        }
        self.features.push(Feature::TotalInState);
        Self {
            transfer: Arc::new(Totalled { transfer: self.transfer, statistic }),
            words: self.words + 1,
            ..self
        }
    }

    /// Appends each edge as its new state and then its tag. Gives the number of choices that were refused.
    pub fn edges(&self, step: usize, batch: Batch, edges: &mut Vec<u64>) -> usize {
        self.append(step, self.form, batch, edges)
    }

    /// The same edges in the same order, to states that are not standardised.
    pub fn literal_edges(&self, step: usize, batch: Batch, edges: &mut Vec<u64>) {
        self.append(step, Form::Literal, batch, edges);
    }

    fn append(&self, step: usize, form: Form, batch: Batch, edges: &mut Vec<u64>) -> usize {
        let order = Order { step, frame: &self.steps[step].frame, words: self.words, form };
        self.transfer.append(order, batch, edges)
    }

    pub fn describe_transfer(&self, description: &mut Description) {
        self.transfer.describe(description);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Standard,
    Literal,
}

/// The edges that are wanted of a transfer.
#[derive(Clone, Copy)]
struct Order<'a> {
    step: usize,
    frame: &'a Frame,
    words: usize,
    form: Form,
}

/// A transfer whose states are of any width.
trait Edges: Send + Sync {
    fn append(&self, order: Order, batch: Batch, edges: &mut Vec<u64>) -> usize;

    fn describe(&self, description: &mut Description);
}

struct Totalled {
    transfer: Arc<dyn Edges>,
    statistic: Arc<Statistic>,
}

impl Edges for Totalled {
    fn append(&self, order: Order, batch: Batch, edges: &mut Vec<u64>) -> usize {
        let words = order.words - 1;
        let gains = &self.statistic.gains[order.step];
        let mut plain = Vec::new();
        let refused = self.transfer.append(Order { words, ..order }, Batch { first: 0, ..batch }, &mut plain);
        for edge in plain.chunks_exact(words + 1) {
            let source = Weight::source_in(edge[words]);
            let weight = Weight::in_tag(edge[words]);
            edges.extend_from_slice(&edge[..words]);
            edges.push(batch.entries[source * batch.stride + words] + gains[usize::from(weight.label)]);
            edges.push(weight.tag(batch.first + source));
        }
        refused
    }

    fn describe(&self, description: &mut Description) {
        self.transfer.describe(description);
        description.add(&self.statistic);
    }
}

impl<T: Transfer> Edges for T {
    fn append(&self, order: Order, batch: Batch, edges: &mut Vec<u64>) -> usize {
        match order.words {
            1 => append::<T, 1>(self, Order { words: 1, ..order }, batch, edges),
            2 => append::<T, 2>(self, Order { words: 2, ..order }, batch, edges),
            ..=8 => append::<T, 8>(self, order, batch, edges),
            _ => append::<T, MOST_WORDS>(self, order, batch, edges),
        }
    }

    fn describe(&self, description: &mut Description) {
        Transfer::describe(self, description);
    }
}

#[inline(always)]
fn append<T: Transfer, const W: usize>(
    transfer: &T,
    order: Order,
    batch: Batch,
    edges: &mut Vec<u64>,
) -> usize {
    let Order { step, frame, words, form } = order;
    let opening: State<W> = widened(&frame.opening);
    let due: State<W> = widened(&frame.due);
    let closing: State<W> = widened(&frame.closing);
    let mut scratch = T::Scratch::default();
    let mut standardising = T::Scratch::default();
    for (source, entry) in (batch.first..).zip(batch.entries.chunks_exact(batch.stride)) {
        let mut state = opening;
        for (word, old) in state.iter_mut().zip(&entry[..words]) {
            *word |= old;
        }
        transfer.successors(step, state, &mut scratch, &mut |mut next: State<W>, weight: Weight| {
            if form == Form::Standard {
                transfer.standardise(step, &mut next, &mut standardising);
            }
            // A width that is known when compiling needs no loops.
            let words = if W <= 2 { W } else { words };
            if (0..words).all(|at| next[at] & due[at] == 0) {
                for at in 0..words {
                    edges.push(next[at] & !closing[at]);
                }
                edges.push(weight.tag(source));
            }
        });
    }
    T::refused(&scratch)
}
