//! Proposes orders by beam search on a rough model, in which rules are independent of each other.
//!
//! The model only ranks orders, so floating point is safe here. A variable is a vector over the
//! directions that the equations leave free; branching removes a direction, and a variable whose
//! vector vanishes is forced.

use super::pass_rates::PassRates;
use super::rules::{Rule, Rules};
use crate::presolve::echelon::Row;
use crate::problem::Var;
use crate::problem::repeatable::Repeatable;
use crate::run::work::Cost;
use fastrand::Rng;
use rustc_hash::FxHashSet;

const ZERO: f64 = 1e-9;
/// The chance that a value forced by a derived equation is in its domain.
const FORCED_FITS: f64 = 0.6;

pub struct Sketch<'a> {
    rules: &'a Rules,
    /// For each variable, the logarithm of the size of its domain.
    ln_sizes: Vec<f64>,
    rates: PassRates,
    /// The variables in equations, and each variable's place among them.
    tied: Vec<Var>,
    place: Vec<Option<usize>>,
    start: State,
}

/// The start of an order, and what the model makes of it.
#[derive(Clone, Default)]
struct State {
    known: Vec<bool>,
    /// A row of `directions` numbers for each tied variable.
    vectors: Vec<f64>,
    directions: usize,
    /// How many variables each rule, and each definition, still waits for.
    missing: Vec<u32>,
    missing_operands: Vec<u32>,
    /// How many values each group has given out.
    drawn: Vec<u32>,
    order: Vec<Var>,
    /// Stands for the set of known variables.
    key: u64,
    /// The logarithm of how many rows come this far.
    ln_rows: f64,
    /// Credit for rules that are nearly complete, which leads the beam along lines.
    promise: f64,
    /// Of the search so far.
    nodes: f64,
}

/// One more branch for a state of the beam.
struct Move {
    /// The lower, the better.
    score: f64,
    /// That of the state which it leads to.
    key: u64,
    state: usize,
    var: Var,
}

/// Short of infinity, however large its argument.
fn capped_exp(ln: f64) -> f64 {
    ln.min(700.0).exp_e()
}

impl State {
    /// As `clone_from`, which a derived `Clone` does not spare from allocating.
    fn copy_from(&mut self, other: &Self) {
        self.known.clone_from(&other.known);
        self.vectors.clone_from(&other.vectors);
        self.directions = other.directions;
        self.missing.clone_from(&other.missing);
        self.missing_operands.clone_from(&other.missing_operands);
        self.drawn.clone_from(&other.drawn);
        self.order.clone_from(&other.order);
        self.key = other.key;
        self.ln_rows = other.ln_rows;
        self.promise = other.promise;
        self.nodes = other.nodes;
    }

    /// Of the tied variable at `place`.
    fn vector(&self, place: usize) -> &[f64] {
        &self.vectors[place * self.directions..][..self.directions]
    }

    /// Makes the vector at `place` vanish, by elimination. Says whether it had not done so already.
    fn remove_direction(&mut self, place: usize) -> bool {
        let own = self.vector(place).to_vec();
        let nonzero = (0..self.directions).filter(|&at| own[at].abs() > ZERO);
        let Some(pivot) = nonzero.max_by(|&a, &b| own[a].abs().total_cmp(&own[b].abs())) else {
            return false;
        };
        for vector in self.vectors.chunks_exact_mut(self.directions).filter(|vector| vector[pivot] != 0.0) {
            let scale = vector[pivot] / own[pivot];
            for (entry, own) in vector.iter_mut().zip(&own) {
                *entry -= scale * own;
            }
        }
        true
    }
}

/// Each tied variable in terms of the free ones, end to end.
fn vectors(tied: &[Var], free: &[Var], rows: &[Row]) -> Vec<f64> {
    let mut vectors = Vec::new();
    for &var in tied {
        let own_row = rows.iter().find(|row| row.pivot == var);
        vectors.extend(free.iter().map(|&direction| match own_row {
            Some(row) => -row.form.factor(direction) as f64 / row.form.factor(var) as f64,
            None => f64::from(direction == var),
        }));
    }
    vectors
}

impl<'a> Sketch<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let problem = &rules.problem;
        let rows = rules.echelon.rows();
        let mut tied: Vec<Var> = rows.iter().flat_map(|row| row.form.vars()).collect();
        tied.sort_unstable();
        tied.dedup();
        let free: Vec<Var> =
            tied.iter().copied().filter(|&var| rows.iter().all(|row| row.pivot != var)).collect();
        let mut start = State {
            known: vec![false; problem.vars.len()],
            vectors: vectors(&tied, &free, rows),
            directions: free.len(),
            missing: rules.scopes.iter().map(|scope| scope.len() as u32).collect(),
            missing_operands: rules.operand_counts(),
            drawn: vec![0; rules.groups.len()],
            ..State::default()
        };
        let sketch = Self {
            rules,
            ln_sizes: problem.vars.iter().map(|variable| (variable.domain.size() as f64).log_e()).collect(),
            rates: PassRates::new(rules),
            place: (0..problem.vars.len()).map(|var| tied.binary_search(&var).ok()).collect(),
            tied,
            start: State::default(),
        };
        for var in (0..problem.vars.len()).filter(|&var| rules.is_fixed(var)) {
            // An equation may have settled it already.
            if !start.known[var] {
                sketch.learn(&mut start, var, 0.0);
            }
        }
        Self { start, ..sketch }
    }

    /// What one unit of beam width costs.
    pub fn cost(&self) -> Cost {
        let open = self.rules.problem.open_vars().count();
        let levels = open.saturating_sub(self.rules.echelon.rows().len()).max(1);
        let moves = (open * levels) as f64 / 2.0;
        let state_size = self.start.vectors.len() as f64
            + (self.start.missing.len() + self.start.known.len()) as f64 / 8.0;
        moves * (120.0 + 0.6 * state_size)
    }

    /// Up to `width` orders, the most promising first. Each lists forced variables too.
    pub fn orders(&self, width: usize, noise: f64, rng: &mut Rng) -> Vec<Vec<Var>> {
        let foresight = 0.5 + noise * rng.f64() * 2.0;
        let mut beam = vec![self.start.clone()];
        let mut finished = Vec::new();
        let mut trial = State::default();
        while !beam.is_empty() {
            let mut moves = Vec::new();
            for (at, state) in beam.iter().enumerate() {
                let earlier_moves = moves.len();
                for var in self.options(state) {
                    trial.copy_from(state);
                    self.branch(&mut trial, var);
                    let rows_ahead = capped_exp(trial.ln_rows + foresight * trial.promise);
                    let score = (3.0 * rows_ahead + trial.nodes).log_e() + noise * 0.1 * rng.f64();
                    moves.push(Move { score, key: trial.key, state: at, var });
                }
                if moves.len() == earlier_moves {
                    finished.push(state.clone());
                }
            }
            beam = self.make_best_moves(&beam, moves, width);
        }
        finished.sort_by(|a, b| a.nodes.total_cmp(&b.nodes));
        finished.into_iter().map(|state| state.order).collect()
    }

    /// The variables that can be branched on next.
    fn options(&self, state: &State) -> impl Iterator<Item = Var> {
        (0..state.known.len()).filter(|&var| !state.known[var] && self.rules.spaces[var].is_some())
    }

    /// The next beam. Of the moves that lead to one set of known variables, only the best is made.
    fn make_best_moves(&self, beam: &[State], mut moves: Vec<Move>, width: usize) -> Vec<State> {
        moves.sort_by(|a, b| a.score.total_cmp(&b.score));
        let mut seen = FxHashSet::default();
        let mut next_beam = Vec::new();
        for Move { key, state, var, .. } in moves {
            if next_beam.len() == width {
                break;
            }
            let is_new = seen.insert(key);
            if is_new {
                let mut next = beam[state].clone();
                self.branch(&mut next, var);
                next_beam.push(next);
            }
        }
        next_beam
    }

    fn branch(&self, state: &mut State, var: Var) {
        let ln_candidates = state.ln_rows + self.ln_sizes[var];
        self.learn(state, var, self.ln_sizes[var]);
        // Masks spare most of the candidates that fail, but not all.
        state.nodes += capped_exp(state.ln_rows) + 0.05 * capped_exp(ln_candidates);
    }

    /// `var` becomes known, multiplying the rows by the exponential of `ln_factor`.
    fn learn(&self, state: &mut State, var: Var, ln_factor: f64) {
        state.known[var] = true;
        state.order.push(var);
        state.key = state.key.wrapping_add(Rng::with_seed(var as u64).u64(..));
        state.ln_rows += ln_factor;
        for &rule in &self.rules.rules_of[var] {
            self.advance_rule(state, rule);
        }
        self.learn_forced(state, var);
        self.learn_defined(state, var);
    }

    /// One more of the rule's variables is known. If it was the last, the rule thins the rows.
    fn advance_rule(&self, state: &mut State, rule: usize) {
        let credit =
            |missing: u32| if (1..8).contains(&missing) { 1.0 / f64::from(1 << missing) } else { 0.0 };
        state.missing[rule] -= 1;
        let missing = state.missing[rule];
        let ln_pass = self.rates.ln_of_rules[rule];
        state.promise += ln_pass * (credit(missing) - credit(missing + 1));
        if missing > 0 {
            return;
        }
        match &self.rules.rules[rule] {
            // It was paid for when it forced its last variable.
            rule if rule.is_equation() => {}
            Rule::Draw { group, .. } => {
                let share_drawn =
                    f64::from(state.drawn[*group]) / f64::from(self.rules.groups[*group].stock());
                state.ln_rows += (1.0 - share_drawn).max(0.01).log_e();
                state.drawn[*group] += 1;
            }
            _ => state.ln_rows += ln_pass,
        }
    }

    /// Learns the variables that the equations force once `var` is known.
    fn learn_forced(&self, state: &mut State, var: Var) {
        let Some(own_place) = self.place[var] else { return };
        let was_free = state.remove_direction(own_place);
        if !was_free {
            return;
        }
        for (place, &other) in self.tied.iter().enumerate() {
            if !state.known[other] && state.vector(place).iter().all(|entry| entry.abs() < ZERO) {
                self.learn(state, other, self.ln_fits(state, other));
            }
        }
    }

    /// Learns the variables whose last operand is `var`.
    fn learn_defined(&self, state: &mut State, var: Var) {
        for &user in &self.rules.users[var] {
            state.missing_operands[user] -= 1;
            if state.missing_operands[user] > 0 {
                continue;
            }
            if state.known[user] {
                // An equation has forced it, and now its definition must agree.
                state.ln_rows -= self.ln_sizes[user];
            } else {
                self.learn(state, user, self.rates.ln_of_definitions[user]);
            }
        }
    }

    /// The logarithm of the chance that a variable that is being forced lands in its domain.
    fn ln_fits(&self, state: &State, var: Var) -> f64 {
        let is_completed = |&&rule: &&usize| state.missing[rule] == 1 && self.rules.rules[rule].is_equation();
        match self.rules.rules_of[var].iter().find(is_completed) {
            Some(&rule) => (self.ln_sizes[var] + self.rates.ln_of_rules[rule]).min(0.0),
            None => FORCED_FITS.log_e(),
        }
    }
}
