//! Given the rows, chooses the columns among the sets that cross them, and then the diagonals.
//!
//! Each level chooses the column of one number of the first row, for a block of partial choices at once.
//! In the hot loops, a `%` or a wrapping sum changes no value: it spares a check.

use super::bits::Bits;
use super::diagonals::{Diagonals, Leaves, Pass};
use super::index::{Comparison, Index};
use super::list::List;
use super::options::Options;
use super::{Set, top};
use crate::Control;
use crate::problem::bits::ones;
use crate::run::cpu::Cpu;
use crate::run::work::Cost;

/// Sets that cross all rows are kept in a table of all their pairs.
pub const MOST_CROSSING: usize = 1 << 13;
const NODES_BETWEEN_POLLS: usize = 1 << 16;

/// What the columns and diagonals must be.
pub struct Crossing {
    /// How many columns there are of each kind.
    pub quotas: Vec<usize>,
    pub diagonals: Diagonals,
}

#[derive(Default)]
pub struct Found {
    /// Choices of sets. The tied ones among them share their images with one other choice.
    pub all: u128,
    pub tied: u128,
    pub nodes: u64,
    pub stopped: bool,
    unpolled: usize,
}

impl Found {
    #[inline(always)]
    pub fn spend(&mut self, nodes: usize, control: Control) {
        self.nodes += nodes as u64;
        self.unpolled += nodes + 1;
        if self.unpolled > NODES_BETWEEN_POLLS {
            self.unpolled = 0;
            self.stopped = control.stopped();
        }
    }
}

impl Crossing {
    /// A bit for each kind that some column is of.
    fn column_kinds(&self) -> u64 {
        self.quotas.iter().rev().fold(0, |kinds, &quota| kinds << 1 | u64::from(quota > 0))
    }

    /// `counts` with one more column of this kind, and whether that was its last.
    /// Each kind has a bit for each of its columns, which are set from the lowest up.
    #[inline(always)]
    fn counted(&self, counts: u64, kind: usize) -> (u64, bool) {
        let first: usize = self.quotas[..kind].iter().sum();
        let own = ((1 << self.quotas[kind]) - 1) << first;
        let counts = counts | (counts << 1 | 1 << first) & own;
        (counts, counts & own == own)
    }

    /// The cost of choosing the columns, by one random dive.
    pub fn probe(&self, mut row: Set, list: &List, rng: &mut fastrand::Rng) -> Cost {
        let words = list.sets().len().div_ceil(64) as f64;
        let is_column = |at: &usize| self.quotas[list.kind(*at)] > 0;
        let mut sets: Vec<Set> = (0..list.sets().len()).filter(is_column).map(|at| list.sets()[at]).collect();
        let mut nodes = 1.0;
        let mut cost = 200.0 + list.sets().len() as f64 * (2.0 + words);
        while row.count_ones() > 1 {
            let options: Vec<Set> = sets.iter().copied().filter(|set| set & top(row) != 0).collect();
            let Some(&column) = rng.choice(&options) else { return cost };
            nodes *= options.len() as f64;
            cost += nodes * (2.5 + 0.5 * words);
            sets.retain(|set| set & column == 0);
            row &= !column;
        }
        cost + nodes * 8.0 * self.diagonals.kinds.len() as f64
    }
}

/// One choice of the rows, and the symmetries that restrict its columns.
pub struct Task<'a> {
    pub rows: &'a [Set],
    /// The sets that cross them.
    pub list: &'a List,
    /// No column comes after the first row.
    pub transposes: bool,
    /// Nor does a column's mirror image.
    pub mirror: Option<Mirror>,
    pub control: Control<'a>,
}

#[derive(Clone, Copy)]
pub struct Mirror {
    /// The size of the pool.
    pub numbers: usize,
    pub of_first_row: Set,
}

/// One search for each width of table, so that the common narrow ones keep their words in registers.
pub struct Columns<'a> {
    crossing: &'a Crossing,
    cpu: Cpu,
    /// Each is made when it is first needed.
    narrowest: Option<Search<'a, 2>>,
    narrow: Option<Search<'a, 4>>,
    wide: Option<Search<'a, 16>>,
    widest: Option<Search<'a, { MOST_CROSSING / 64 }>>,
}

impl<'a> Columns<'a> {
    pub fn new(crossing: &'a Crossing, cpu: Cpu) -> Self {
        Self { crossing, cpu, narrowest: None, narrow: None, wide: None, widest: None }
    }

    pub fn count(&mut self, task: &Task, found: &mut Found) {
        let Self { crossing, cpu, .. } = *self;
        match task.list.sets().len().div_ceil(64) {
            0 => {}
            1..=2 => self.narrowest.get_or_insert_with(|| Search::new(crossing, cpu)).count(task, found),
            3..=4 => self.narrow.get_or_insert_with(|| Search::new(crossing, cpu)).count(task, found),
            5..=16 => self.wide.get_or_insert_with(|| Search::new(crossing, cpu)).count(task, found),
            _ => self.widest.get_or_insert_with(|| Search::new(crossing, cpu)).count(task, found),
        }
    }
}

/// Some columns.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Choice<const W: usize> {
    /// The sets that miss them all, and those that meet them all.
    columns: Bits<W>,
    diagonals: Bits<W>,
    /// The numbers of the last eight, 16 bits each. Where their sums differ, a count for each kind instead.
    history: u128,
}

/// How far the options of a block have been listed: word by word of the sets, and in each, choice by choice.
struct Cursor {
    word: usize,
    choice: usize,
}

struct Level<const W: usize> {
    choices: Vec<Choice<W>>,
    options: Options,
}

struct Search<'a, const W: usize> {
    crossing: &'a Crossing,
    cpu: Cpu,
    column_kinds: u64,
    index: Index<W>,
    /// The choices of 0, 1, 2, … columns.
    levels: Vec<Level<W>>,
    /// The numbers of the first row in the order that their columns are chosen: the fewest options first.
    /// Each entry is the number plus 256 times its options.
    order: Vec<usize>,
    leaves: Leaves,
}

impl<'a, const W: usize> Search<'a, W> {
    fn new(crossing: &'a Crossing, cpu: Cpu) -> Self {
        let blank = Choice { columns: Bits::NONE, diagonals: Bits::NONE, history: 0 };
        let level = |_| Level { choices: vec![blank], options: Options::new() };
        Self {
            crossing,
            cpu,
            column_kinds: crossing.column_kinds(),
            index: Index::new(crossing.quotas.len()),
            levels: (0..crossing.quotas.iter().sum()).map(level).collect(),
            order: Vec::new(),
            leaves: Leaves::new(&crossing.diagonals),
        }
    }

    fn count(&mut self, task: &Task, found: &mut Found) {
        let (root, tie) = self.cpu.run(
            #[inline(always)]
            |_| self.start(task),
        );
        self.levels[0].choices[0] = root;
        let all = self.descend(0, 1, task, found);
        found.all += all;

        // A choice is tied if the image of the first row is one of its rows, or one of its columns.
        if task.mirror.is_some_and(|mirror| task.rows.contains(&mirror.of_first_row)) {
            found.tied += all;
        } else if let (set, true) = tie.first() {
            self.levels[0].choices[0].columns = root.columns.without(&self.index.meeting[set]).or(&tie);
            let tied = self.descend(0, 1, task, found);
            found.tied += tied;
        }
    }

    /// The choice of no columns, and the column, if any, whose image is the first row.
    #[inline(always)]
    fn start(&mut self, task: &Task) -> (Choice<W>, Bits<W>) {
        let index = &mut self.index;
        let first = task.rows[0];
        index.fill(task.list, task.rows);
        self.leaves.start(task.rows);

        let mut columns = index.of_kinds(self.column_kinds);
        let mut tie = Bits::NONE;
        if task.transposes {
            columns = columns.without(&index.compare(first, (0..=first.ilog2() as usize).rev()).after);
            if let Some(Mirror { numbers, of_first_row }) = task.mirror {
                // Images compare as the sets themselves do from their least numbers up.
                let Comparison { after, equal } = index.compare(of_first_row, 0..numbers);
                tie = columns.and(&equal);
                columns = columns.without(&after);
            }
        }

        self.order.clear();
        let options = |number: usize| columns.and(&index.holding[number]).count() as usize;
        self.order.extend(ones(first).map(|number| options(number) << 8 | number));
        self.order.sort_unstable();

        let kinds = self.crossing.diagonals.kinds.iter().fold(0, |kinds, kind| kinds | 1 << kind);
        let mut diagonals = index.of_kinds(kinds);
        if let Some(given) = &self.crossing.diagonals.given {
            diagonals = given.useful(diagonals, given.numbers.map(|number| index.holding[number]));
        }
        (Choice { columns, diagonals, history: 0 }, tie)
    }

    /// The ways to finish the first `choices` at `depth`.
    fn descend(&mut self, depth: usize, choices: usize, task: &Task, found: &mut Found) -> u128 {
        if depth + 1 == self.order.len() {
            return self.cpu.run(
                #[inline(always)]
                |_| self.finish(choices, task).into(),
            );
        }
        let mut cursor = Cursor { word: 0, choice: 0 };
        let mut ways = 0;
        while cursor.word < W && !found.stopped {
            let children = self.cpu.run(
                #[inline(always)]
                |_| self.extend(depth, choices, &mut cursor, task),
            );
            found.spend(children, task.control);
            if children > 0 {
                ways += self.descend(depth + 1, children, task, found);
            }
        }
        ways
    }

    /// Makes the next block of children, from the cursor on. Returns how many.
    #[inline(always)]
    fn extend(&mut self, depth: usize, choices: usize, cursor: &mut Cursor, task: &Task) -> usize {
        let [Level { choices: parents, options }, Level { choices: children, .. }, ..] =
            &mut self.levels[depth..]
        else {
            unreachable!("there is a level for each column")
        };

        // First the options: the sets that are left and hold this level's number.
        let holding = &self.index.holding[self.order[depth] % 64];
        while cursor.word < W && options.has_room() {
            let parents = &parents[..choices];
            let word = cursor.word;
            let wanted = holding.0[word];
            let members = move |parent: &Choice<W>| parent.columns.0[word] & wanted;
            cursor.choice = if wanted == 0 {
                choices
            } else if self.order.len() - depth == 2 {
                // The last column but one has few options.
                options.add::<_, 2>(parents, cursor.choice, word, members)
            } else {
                options.add::<_, 5>(parents, cursor.choice, word, members)
            };
            if cursor.choice == choices {
                *cursor = Cursor { word: word + 1, choice: 0 };
            }
        }

        // Then a child for each.
        let born = options.count();
        let parents = &parents[..];
        let meeting = &self.index.meeting[..64 * W];
        if children.len() < born {
            children.resize(born, parents[0]);
        }
        let has_one_sum = self.column_kinds.is_power_of_two();
        for (child, (parent, set)) in children.iter_mut().zip(options.take()) {
            let parent = &parents[parent];
            let met = &meeting[set % (64 * W)];
            // Both are read before either is written, so that they can share vector instructions.
            let columns = parent.columns.without(met);
            let diagonals = parent.diagonals.and(met);
            child.columns = columns;
            child.diagonals = diagonals;
            if has_one_sum {
                child.history = parent.history << 16 | set as u128;
            } else {
                let kind = task.list.kind(set);
                let (counts, is_full) = self.crossing.counted(parent.history as u64, kind);
                child.history = counts.into();
                if is_full {
                    child.columns = child.columns.without(&self.index.of_kind[kind]);
                }
            }
        }
        born
    }

    /// Adds the last column, which is forced, and counts the diagonals. A set that meets every column meets each once.
    #[inline(always)]
    fn finish(&mut self, choices: usize, task: &Task) -> u64 {
        let Some(Level { choices: leaves, options }) = self.levels.last_mut() else { return 0 };
        let leaves = &mut leaves[..choices];
        let diagonals = &self.crossing.diagonals;
        let index = &self.index;
        let meeting = &index.meeting[..64 * W];

        // A leaf without a last column is left with no diagonals.
        let mut whole = 0u64;
        for leaf in leaves.iter_mut() {
            let (last, is_whole) = leaf.columns.first();
            whole = whole.wrapping_add(is_whole.into());
            let kept = u64::from(is_whole).wrapping_neg();
            leaf.diagonals = leaf.diagonals.with(&meeting[last % (64 * W)], |left, met| left & met & kept);
        }

        // Up to one diagonal, each set that is left will do.
        let count = |among: Bits<W>| -> u64 {
            leaves.iter().fold(0, |all, leaf| all.wrapping_add(leaf.diagonals.and(&among).count().into()))
        };
        let (first, second) = match (&diagonals.kinds[..], &diagonals.given) {
            ([], _) => return whole * diagonals.images_of_given(),
            ([_], None) => return count(Bits::ALL),
            ([_], Some(given)) => {
                return given.numbers.map(|number| count(given.landing(index.holding[number]))).iter().sum();
            }
            (&[first, second, ..], _) => (first, second),
        };

        // Two must also fit each other. Of one kind, each is paired with those before it. Of two kinds,
        // those of the first are only noted, and those of the second only paired.
        self.leaves.take_up(leaves.iter().map(|leaf| leaf.history), task.list.sets());
        let first_pass = Pass { notes: true, pairs: first == second };
        let second_pass = Pass { notes: false, pairs: first != second };
        let mut ways = 0;
        for (kind, pass) in [(first, first_pass), (second, second_pass)] {
            for word in (0..W).filter(|&word| (pass.notes || pass.pairs) && index.of_kind[kind].0[word] != 0)
            {
                let wanted = index.of_kind[kind].0[word];
                let mut next = 0;
                while next < choices {
                    next = options.add::<_, 4>(leaves, next, word, |leaf| leaf.diagonals.0[word] & wanted);
                    ways += self.leaves.pair(options, task.list.sets(), pass, diagonals, self.cpu);
                }
            }
        }
        ways
    }
}
