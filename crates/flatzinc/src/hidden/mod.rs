//! How the variables that are not output follow from those that are.
//!
//! A count is of output values, so a hidden variable may be a cell only if the others leave it one
//! value. Starting from the output, each variable is traced to a reason why that is so. Where there
//! is none, one variable is taken as a free choice and the tracing goes on.

mod cases;
mod one_sided;
mod uniqueness;

use crate::bounds::Interval;
use crate::flat::{Flat, Function, Linear, Relation, Term, Test, Var};
use cases::Pins;
use std::collections::VecDeque;

/// Dropping some hidden variables can free others; this many layers are peeled.
const MOST_ROUNDS: usize = 8;

#[derive(Clone, Debug)]
pub enum Origin {
    /// It is output, or has only one value.
    Given,
    /// It is this relation's result.
    Result(usize),
    /// It is this form, by the equation in this relation.
    Solved(usize, Linear),
    /// The variables before it leave it one value, but there is no formula worth writing out.
    Implied,
    Chosen,
}

#[derive(Clone, Debug)]
pub struct Traced {
    pub var: Var,
    pub origin: Origin,
}

pub struct Lineage {
    /// Every variable, each after those that it follows from.
    pub order: Vec<Traced>,
    /// How many of them the output determines. The next, if there is one, is the first to be chosen.
    pub determined: usize,
}

/// Also rewrites the program, in ways that keep the output values of its solutions.
pub fn trace(flat: &mut Flat, ranges: &mut [Interval]) -> Lineage {
    for _ in 0..MOST_ROUNDS {
        let relations = flat.relations.len();
        let lineage = Tracer::new(flat, ranges).run(flat);
        let loose: Vec<Var> = lineage.order[lineage.determined..].iter().map(|traced| traced.var).collect();
        if loose.is_empty() {
            return lineage;
        }
        flat.relations.truncate(relations);
        if !one_sided::settle(flat, ranges, &loose) {
            break;
        }
    }
    Tracer::new(flat, ranges).run(flat)
}

struct Tracer<'a> {
    ranges: &'a [Interval],
    mentions: Vec<Vec<usize>>,
    pins: Pins,
    known: Vec<bool>,
    /// For each relation, how many of its variables are not known.
    unknowns: Vec<usize>,
    /// Relations with one unknown, which may be their result.
    ripe: VecDeque<usize>,
    /// Relations to be tried in every other way, once none is ripe.
    changed: VecDeque<usize>,
    is_changed: Vec<bool>,
    /// Variables to be tried by cases, after that.
    pinned: VecDeque<Var>,
    order: Vec<Traced>,
}

impl<'a> Tracer<'a> {
    fn new(flat: &Flat, ranges: &'a [Interval]) -> Self {
        let unknowns: Vec<usize> = flat.relations.iter().map(|relation| relation.vars().len()).collect();
        Self {
            ranges,
            mentions: flat.mentions(),
            pins: Pins::new(flat),
            known: vec![false; flat.variables.len()],
            ripe: (0..unknowns.len()).filter(|&at| unknowns[at] == 1).collect(),
            changed: (0..unknowns.len()).collect(),
            is_changed: vec![true; unknowns.len()],
            pinned: VecDeque::new(),
            unknowns,
            order: Vec::new(),
        }
    }

    fn run(mut self, flat: &mut Flat) -> Lineage {
        let all = 0..flat.variables.len();
        let shown = flat.outputs.iter().flat_map(|output| output.terms()).filter_map(|(_, term)| term.var());
        let fixed = all.clone().filter(|&var| flat.variables[var].fixed().is_some());
        for var in shown.chain(fixed) {
            self.learn(var, Origin::Given);
        }
        self.follow(flat);
        let determined = self.order.len();

        // The author's own free variables are the likeliest to determine the rest.
        let is_derived = derived(flat);
        let mut choices: Vec<Var> = all.filter(|&var| !self.known[var]).collect();
        choices.sort_by_key(|&var| (is_derived[var], flat.variables[var].introduced));
        for var in choices {
            self.learn(var, Origin::Chosen);
            self.follow(flat);
        }
        Lineage { order: self.order, determined }
    }

    fn learn(&mut self, var: Var, origin: Origin) {
        if self.known[var] {
            return;
        }
        self.known[var] = true;
        self.order.push(Traced { var, origin });
        self.pinned.extend(self.pins.waiting_for(var));
        for &at in &self.mentions[var] {
            self.unknowns[at] -= 1;
            if self.unknowns[at] == 1 {
                self.ripe.push_back(at);
            }
            if !self.is_changed[at] {
                self.is_changed[at] = true;
                self.changed.push_back(at);
            }
        }
    }

    /// Learns all that follows, by the compiler's own definitions wherever it can.
    fn follow(&mut self, flat: &mut Flat) {
        loop {
            if let Some(at) = self.ripe.pop_front() {
                if let Some(Traced { var, origin }) = self.defined_by(&flat.relations[at], at) {
                    self.learn(var, origin);
                }
            } else if let Some(at) = self.changed.pop_front() {
                self.is_changed[at] = false;
                if (1..=uniqueness::MOST_UNKNOWNS).contains(&self.unknowns[at]) {
                    for var in uniqueness::implied(flat, at, &self.known, self.ranges, &self.mentions) {
                        self.learn(var, self.solved(flat, at, var).unwrap_or(Origin::Implied));
                    }
                }
            } else if let Some(var) = self.pinned.pop_front() {
                if let Some(cases) = self.pins.cases(var, &self.known, flat) {
                    flat.relate(Term::Var(var), Function::Cases(cases));
                    self.learn(var, Origin::Result(flat.relations.len() - 1));
                }
            } else {
                return;
            }
        }
    }

    fn defined_by(&self, relation: &Relation, at: usize) -> Option<Traced> {
        if let Some(var) = relation.result.var().filter(|&var| !self.known[var]) {
            let is_circular = relation.function.operands().contains(&var);
            return if is_circular { None } else { Some(Traced { var, origin: Origin::Result(at) }) };
        }
        let var = relation.defines.filter(|&var| !self.known[var])?;
        let value = relation.required_form(&Test::Zero)?.solved_for(var)?;
        Some(Traced { var, origin: Origin::Solved(at, value) })
    }

    /// A variable of the author's that several rules share, such as a magic sum, is better left a
    /// cell: writing it out would make one of those rules special.
    fn solved(&self, flat: &Flat, at: usize, var: Var) -> Option<Origin> {
        let value = flat.relations[at].required_form(&Test::Zero)?.solved_for(var)?;
        let is_minor =
            flat.variables[var].introduced || self.mentions[var].len() <= 2 || value.terms.len() <= 1;
        if is_minor && value.vars().all(|other| self.known[other]) {
            Some(Origin::Solved(at, value))
        } else {
            None
        }
    }
}

/// For each variable, whether some relation is there to work it out from others.
pub fn derived(flat: &Flat) -> Vec<bool> {
    let mut is_derived = vec![false; flat.variables.len()];
    for var in flat.relations.iter().filter_map(|relation| relation.result.var().or(relation.defines)) {
        is_derived[var] = true;
    }
    is_derived
}
