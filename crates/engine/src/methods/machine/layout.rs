//! Gives each register a place. A level's rows hold only what later levels read.

use super::builder::TooWide;
use super::program::{Column, Immediates, Kind, Op, Place, Program, Stage};
use super::value::Reg;

/// Bounds the memory of one machine to some megabytes.
pub const MOST_COLUMNS: usize = 12_000;

/// Where a register's contents come from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(i128),
    /// The candidates of the rows that this stage takes.
    Candidates(usize),
    Op {
        kind: Kind,
        inputs: Vec<Reg>,
        immediates: Immediates,
    },
}

pub struct Register {
    pub node: Node,
    pub stage: usize,
    pub column: Column,
}

/// When a register is read. Of two, the greater is the later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Read {
    stage: usize,
    /// The register that is computed from it, or [`STORING`].
    by: usize,
}

/// After all the operations of a stage, the next level's columns are stored.
const STORING: usize = usize::MAX;

/// `branches[k]` is the first column of level `k`.
pub fn lay_out(
    width: u32,
    registers: &[Register],
    branches: &[Reg],
    outputs: &[Reg],
) -> Result<Program, TooWide> {
    let mut layout = Layout {
        registers,
        last_reads: last_reads(registers, branches, outputs),
        // Candidates keep this place.
        places: vec![Place::Row(0); registers.len()],
        program: Program { width, ..Program::default() },
    };

    // Registers that nothing reads are left out.
    let mut by_stage = vec![Vec::new(); branches.len()];
    for (reg, register) in registers.iter().enumerate().filter(|&(reg, _)| layout.last_reads[reg].is_some()) {
        match register.node {
            Node::Constant(value) => {
                layout.places[reg] = Place::Shared(layout.program.constants.len());
                layout.program.constants.push(value);
            }
            Node::Op { .. } => by_stage[register.stage].push(reg),
            Node::Candidates(_) => {}
        }
    }
    layout.program.shared = layout.program.constants.len();

    let mut carried: Vec<usize> = Vec::new();
    let mut columns = 0;
    for (stage, computed) in by_stage.into_iter().enumerate() {
        let ops = layout.place_ops(stage, &computed);
        if stage + 1 == branches.len() {
            carried = outputs.iter().map(|&Reg(reg)| reg).collect();
        } else if stage > 0 {
            // What stage 0 computes is shared, and needs no carrying.
            carried.extend(computed);
            carried.retain(|&reg| layout.last_reads[reg].is_some_and(|read| read.stage > stage));
        }
        layout.end_stage(ops, branches[stage], &carried);

        columns += carried.len() + 1;
        if columns + layout.program.shared > MOST_COLUMNS {
            return Err(TooWide);
        }
    }
    Ok(layout.program)
}

struct Layout<'a> {
    registers: &'a [Register],
    /// For each register: when it is last read, and where it is now.
    last_reads: Vec<Option<Read>>,
    places: Vec<Place>,
    program: Program,
}

impl Layout<'_> {
    /// The operations that compute these registers. A scratch column is used again once it has been read for the last time.
    fn place_ops(&mut self, stage: usize, computed: &[usize]) -> Vec<Op> {
        let mut ops = Vec::new();
        let mut scratch_columns = 0;
        let mut free_columns = Vec::new();
        for &reg in computed {
            let Node::Op { kind, ref inputs, immediates } = self.registers[reg].node else { continue };
            for &Reg(input) in inputs {
                if self.last_reads[input] == Some(Read { stage, by: reg })
                    && let Place::Scratch(column) = self.places[input]
                    && !free_columns.contains(&column)
                {
                    free_columns.push(column);
                }
            }
            let output = if stage == 0 {
                self.program.shared += 1;
                Place::Shared(self.program.shared - 1)
            } else if let Some(column) = free_columns.pop() {
                Place::Scratch(column)
            } else {
                scratch_columns += 1;
                Place::Scratch(scratch_columns - 1)
            };
            self.places[reg] = output;
            let inputs = inputs.iter().map(|&Reg(input)| self.places[input]).collect();
            ops.push(Op { kind, output, inputs, immediates });
        }
        self.program.scratch = self.program.scratch.max(scratch_columns);
        ops
    }

    /// The next level's columns are its `candidates`, and then the `carried` registers, which from now on are there.
    fn end_stage(&mut self, ops: Vec<Op>, Reg(candidates): Reg, carried: &[usize]) {
        let stored = [&[candidates], carried].concat();
        self.program.stages.push(Stage {
            ops,
            next: stored.iter().map(|&reg| self.places[reg]).collect(),
            columns: stored.iter().map(|&reg| self.registers[reg].column).collect(),
        });
        for (at, &reg) in carried.iter().enumerate() {
            self.places[reg] = Place::Row(at + 1);
        }
    }
}

/// For each register; `None` if it does not matter.
fn last_reads(registers: &[Register], branches: &[Reg], outputs: &[Reg]) -> Vec<Option<Read>> {
    let mut last = vec![None; registers.len()];
    let stored = branches.iter().enumerate().chain(outputs.iter().map(|reg| (branches.len() - 1, reg)));
    for (stage, &Reg(reg)) in stored {
        last[reg] = last[reg].max(Some(Read { stage, by: STORING }));
    }
    // Inputs come before what is made of them, so one pass backwards finds all that matter.
    for (reg, register) in registers.iter().enumerate().rev() {
        if last[reg].is_some()
            && let Node::Op { inputs, .. } = &register.node
        {
            for &Reg(input) in inputs {
                last[input] = last[input].max(Some(Read { stage: register.stage, by: reg }));
            }
        }
    }
    last
}
