//! Clauses and gates, within a limit on their number.

use batsat::{Callbacks, Lit, SolverInterface, SolverOpts};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub type Solver = batsat::Solver<Steps>;

/// Stops the solver after so many looks at it, which come about once a decision.
#[derive(Default)]
pub struct Steps {
    allowed: AtomicU64,
    taken: AtomicU64,
}

pub struct Formula {
    pub solver: Solver,
    /// A literal that always holds.
    pub truth: Lit,
    /// How many more clauses there may be. Once there is no room, the formula means nothing.
    room: Option<usize>,
    /// Scratch.
    clause: Vec<Lit>,
}

impl Steps {
    pub fn allow(&self, steps: u64) {
        self.allowed.store(steps, Relaxed);
        self.taken.store(0, Relaxed);
    }

    pub fn taken(&self) -> u64 {
        self.taken.load(Relaxed)
    }
}

impl Callbacks for Steps {
    fn stop(&self) -> bool {
        let taken = self.taken();
        self.taken.store(taken + 1, Relaxed);
        taken >= self.allowed.load(Relaxed)
    }
}

impl Formula {
    pub fn new(seed: u64, most_clauses: usize) -> Self {
        let options = SolverOpts {
            random_seed: (seed % (1 << 30) + 1) as f64 * 1.5,
            rnd_init_act: seed != 0,
            min_learnts_lim: 10_000,
            learntsize_factor: 0.05,
            ..SolverOpts::default()
        };
        let mut solver = Solver::new(options, Steps::default());
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        Self { solver, truth, room: Some(most_clauses), clause: Vec::new() }
    }

    /// Takes room for so many clauses. `None` if there is none, here and in all that calls this.
    pub fn reserve(&mut self, clauses: usize) -> Option<()> {
        self.room = self.room?.checked_sub(clauses);
        if self.room.is_some() { Some(()) } else { None }
    }

    pub fn literal(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// At least one of them holds.
    pub fn require(&mut self, literals: &[Lit]) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// A literal that holds just when all of these do.
    pub fn all(&mut self, literals: impl IntoIterator<Item = Lit>) -> Lit {
        let literals: Vec<Lit> = literals.into_iter().filter(|&literal| literal != self.truth).collect();
        if literals.contains(&!self.truth) {
            return !self.truth;
        }
        match literals[..] {
            [] => self.truth,
            [only] => only,
            _ => {
                let gate = self.literal();
                for &literal in &literals {
                    self.require(&[!gate, literal]);
                }
                let gate_unless_one_fails: Vec<Lit> =
                    literals.iter().map(|&literal| !literal).chain([gate]).collect();
                self.require(&gate_unless_one_fails);
                gate
            }
        }
    }

    /// A literal that holds just when any of these does.
    pub fn any(&mut self, literals: impl IntoIterator<Item = Lit>) -> Lit {
        !self.all(literals.into_iter().map(|literal| !literal))
    }

    /// Long lists go in groups, each with a literal that says that one of it holds.
    pub fn at_most_one(&mut self, literals: &[Lit]) -> Option<()> {
        const LONGEST_GROUP: usize = 10;
        if literals.len() > LONGEST_GROUP {
            let mut groups = Vec::new();
            for group in literals.chunks(LONGEST_GROUP / 2) {
                self.at_most_one(group)?;
                groups.push(self.any(group.iter().copied()));
            }
            return self.at_most_one(&groups);
        }
        self.reserve(literals.len() * (literals.len() + 1) / 2)?;
        for (at, &literal) in literals.iter().enumerate() {
            for &other in &literals[..at] {
                self.require(&[!literal, !other]);
            }
        }
        Some(())
    }
}
