//! Running values: the links of a long chain of definitions, such as a maximum so far or a borrow.
//!
//! A sweep that goes against a chain, or across it, would have to remember every cell until the chain reached
//! it. Instead it guesses the link that it lacks, as one more cell, and checks the guess once it can.

use crate::problem::{Constraint, Definition, Linear, Problem, Var};
use std::borrow::Cow;

/// In definitions, one upon another.
const SHORTEST_CHAIN: usize = 6;
/// A definition with fewer below it may be a test on the side of a chain.
const DEEP: usize = 3;
/// A test with such a factor reads many digits, and counts as a deep chain by itself.
const LONG_PLACE: i64 = 1 << 16;
const MOST_GUESSED_VALUES: u64 = 1 << 12;

pub struct Running<'a> {
    problem: &'a Problem,
    /// For each variable, those that its definition reads.
    operands: Vec<Vec<Var>>,
    is_link: Vec<bool>,
}

/// A link is filled like a cell, just after this step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Guess {
    step: usize,
    link: Var,
}

impl<'a> Running<'a> {
    pub fn of(problem: &'a Problem) -> Self {
        let operands: Vec<Vec<Var>> = problem
            .vars
            .iter()
            .map(|variable| variable.definition.iter().flat_map(|it| it.vars()).collect())
            .collect();
        let mut depth = vec![0; operands.len()];
        for (var, operands) in operands.iter().enumerate() {
            depth[var] =
                operands.iter().map(|&operand| depth[operand] + length(problem, var)).max().unwrap_or(0);
        }

        let mut height = vec![0; operands.len()];
        let mut is_link = vec![false; operands.len()];
        for (var, operands) in operands.iter().enumerate().rev() {
            for &operand in operands.iter().filter(|&&operand| problem.is_defined(operand)) {
                height[operand] = height[operand].max(height[var] + length(problem, var));
                let domain = problem.domain(operand);
                is_link[operand] |= depth[var] + height[var] >= SHORTEST_CHAIN
                    && depth[operand] >= DEEP.min(depth[var] - length(problem, var))
                    && domain.max().abs_diff(domain.min()) < MOST_GUESSED_VALUES;
            }
        }
        Self { problem, operands, is_link }
    }

    /// The problem with every link as a cell. The rules along a chain are then all short.
    pub fn cut(&self) -> Cow<'a, Problem> {
        self.with_cells((0..self.is_link.len()).filter(|&var| self.is_link[var]))
    }

    /// For each variable, the cell that it is nearest to: for a link, one that it takes in.
    pub fn homes(&self) -> Vec<Var> {
        let mut homes = Vec::with_capacity(self.operands.len());
        for (var, operands) in self.operands.iter().enumerate() {
            let nearest = operands.iter().map(|&operand| (!self.is_link[operand], homes[operand])).max();
            homes.push(nearest.map_or(var, |(_, home)| home));
        }
        homes
    }

    /// The problem with the links as cells that a sweep in this order had better guess, and the order with those.
    pub fn guessing(&self, order: Vec<Var>) -> (Cow<'a, Problem>, Vec<Var>) {
        let mut guesses = self.guesses(&order);
        guesses.sort_unstable();
        let mut longer = Vec::with_capacity(order.len() + guesses.len());
        let mut waiting = guesses.iter().peekable();
        for (step, cell) in order.into_iter().enumerate() {
            longer.push(cell);
            while let Some(guess) = waiting.next_if(|guess| guess.step == step) {
                longer.push(guess.link);
            }
        }
        (self.with_cells(guesses.iter().map(|guess| guess.link)), longer)
    }

    /// Each link that comes later than all else that a reader of it reads. None, if they would be remembered
    /// for longer than what waits for them.
    fn guesses(&self, order: &[Var]) -> Vec<Guess> {
        // The step at which each variable can be worked out, without guesses and with them.
        let mut plainly = vec![0; self.operands.len()];
        for (step, &cell) in order.iter().enumerate() {
            plainly[cell] = step;
        }
        let mut known = plainly.clone();
        let mut guessed_at = vec![usize::MAX; known.len()];
        let mut waits = vec![0; known.len()];

        for (var, operands) in self.operands.iter().enumerate().filter(|(_, operands)| !operands.is_empty()) {
            plainly[var] = operands.iter().map(|&operand| plainly[operand]).fold(0, usize::max);
            let (links, others): (Vec<Var>, Vec<Var>) =
                operands.iter().partition(|&&operand| self.is_link[operand]);
            if let Some(&last) = others.iter().max_by_key(|&&other| known[other]) {
                waits[last] = waits[last].max(plainly[var] - plainly[last]);
                for link in links {
                    guessed_at[link] = guessed_at[link].min(known[last]);
                }
            }
            known[var] =
                operands.iter().map(|&operand| known[operand].min(guessed_at[operand])).fold(0, usize::max);
        }

        let early = (0..known.len()).filter(|&link| guessed_at[link] < known[link]);
        let guesses: Vec<Guess> = early.map(|link| Guess { step: guessed_at[link], link }).collect();
        let remembered: u64 = guesses.iter().map(|guess| (known[guess.link] - guess.step) as u64).sum();
        if remembered < waits.into_iter().map(|wait| wait as u64).sum() { guesses } else { Vec::new() }
    }

    /// Each of the links keeps its number, and must equal a new variable that has its definition.
    fn with_cells(&self, links: impl Iterator<Item = Var>) -> Cow<'a, Problem> {
        let mut problem = Cow::Borrowed(self.problem);
        for link in links {
            let problem = problem.to_mut();
            let definition = problem.vars[link].definition.take();
            let worked_out = problem.add_var(problem.domain(link).clone(), definition);
            problem.constraints.push(Constraint::equation(Linear::new([(link, 1), (worked_out, -1)], 0), 0));
        }
        problem
    }
}

/// What a definition adds to the length of a chain.
fn length(problem: &Problem, var: Var) -> usize {
    match &problem.vars[var].definition {
        Some(Definition::Member(form, _))
            if form.terms.iter().any(|(_, factor)| factor.abs() >= LONG_PLACE) =>
        {
            DEEP
        }
        _ => 1,
    }
}
