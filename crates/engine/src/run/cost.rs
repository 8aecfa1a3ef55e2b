//! The cost model: what work is taken to cost, and the budgets that follow from that.
//!
//! These numbers only choose among ways that are all exact. A method's own counter of work, such as a
//! propagator's, stays beside the loop that it measures.

/// Roughly nanoseconds on one core. It is counted, never timed, so every choice is repeatable.
pub type Cost = f64;

pub const SECOND: Cost = 1e9;
/// The work between two looks at the stop flag.
pub const SLICE: Cost = 5e5;
/// Starting threads is not worth it for work of less than so many instants.
pub const INSTANTS_TO_A_THREAD: f64 = 4.0;
/// Presolving a problem and choosing its method.
pub const PREPARING_A_COUNT: Cost = 2e6;

/// Units of a whole count: the least worth setting up, one that keeps threads even, and one that only shows progress.
pub const CHEAPEST_UNIT: Cost = 1e5;
pub const THREADED_UNIT: Cost = 5e5;
pub const WATCHED_UNIT: Cost = 2e7;
pub const MOST_WANTED_UNITS: f64 = 2048.0;
/// A shard holds all its keys in memory.
pub const MOST_KEYS_A_SHARD: f64 = 2e5;

/// The visits to edges, at 4 ns each, that looking for symmetry may make when a count would cost `rival`.
pub fn symmetry_budget(rival: Cost) -> f64 {
    (0.3 * rival).clamp(2e6, 5e8) / 4.0
}

/// Choosing a way to count.
pub mod contest {
    use super::Cost;

    /// A method's later entry is its better informed one, so it wins unless it is dearer by this much.
    pub const REMATCH_BONUS: Cost = 1e5;
    /// Preparing a method takes an instant for so many variables and rules.
    pub const RULES_AN_INSTANT: f64 = 100.0;
    /// Against a favourite that costs more than its head start, a count is prepared at up to these odds.
    pub const LONGEST_ODDS: f64 = 1e4;
}

/// The shares of counts that take turns.
pub mod turns {
    use super::Cost;

    /// The work that tells as much as a sweep's estimate does, and the share of a search that tells as much as its.
    pub const FIRST_EVIDENCE: Cost = 2e7;
    pub const TRUST_IN_A_SEARCH: f64 = 0.25;
    /// The scale of the error in the logarithm of a forecast, and what a count that merges states adds to it
    /// for each factor of e that it has to go.
    pub const DOUBT: f64 = 0.4;
    pub const DOUBT_OF_MERGING: f64 = 0.15;
    /// An outsider has even odds at a forecast that is lower than the favourite's by this factor.
    pub const CLEARLY_QUICKER: f64 = 2.5;
    /// As a multiple of a forecast.
    pub const LONGEST_TURN: f64 = 4.0;
    /// Counts that were not worth preparing are asked for again whenever the work has grown by this factor.
    pub const GROWTH_BETWEEN_CALLS: f64 = 4.0;
    /// A contest is reopened once its favourite has cost so many times its estimate.
    pub const OVERRUN: f64 = 4.0;
}

/// Planned search.
pub mod planned {
    use super::Cost;

    /// The share of a search's cost that planning may add, and the most that it ever spends.
    pub const SHARE: f64 = 0.08;
    pub const MOST: Cost = 1e9;
    /// A first sketch that would cost more is skipped for the order of the cells.
    pub const DEAREST_FIRST_SKETCH: Cost = 5e7;
    /// The cost of compiling and loading one operation.
    pub const OP_COST: Cost = 900.0;
    /// The cost of choosing and moving one row of the population.
    pub const ROW_COST: Cost = 30.0;
    /// Taking one batch through a level, besides its operations.
    pub const STEP: Cost = 100.0;
    /// Above this cost, and within this lag, so many variables are tried as the first to break symmetry on.
    pub const WORTH_OTHER_BASES: Cost = 1e8;
    pub const MOST_LAG_FOR_BASES: f64 = 8.0;
    pub const MOST_BASES: usize = 4;
}

/// Search with propagation.
pub mod propagation {
    use super::Cost;

    /// The least that it spends on a solution.
    pub const VISIT: Cost = 100.0;
    /// It is not probed against a rival that costs less than so many instants.
    pub const INSTANTS_TO_PROBE: f64 = 10.0;
    /// The share of the cheaper search that probing may take, and the most that it ever does.
    pub const PROBING_SHARE: f64 = 0.05;
    pub const MOST_PROBING: Cost = 5e7;
    /// Dives tend to miss the heavy branches, so the estimate is more often too low than too high.
    pub const PROBING_DOUBT: f64 = 3.0;
    /// It is lower still while no dive has reached a solution.
    pub const BLIND_DOUBT: f64 = 20.0;
    /// Nobody can stop the division of a search, so it must be short.
    pub const MOST_DIVIDING: Cost = 3e7;
}

/// Listing the parts that share only a pool.
pub mod pieces {
    use super::Cost;

    /// Listing the parts may cost this much in all, and each of their solutions this much.
    pub const MOST_LISTING: Cost = 2e10;
    pub const SOLUTION_COST: Cost = 60.0;
    /// A part is given up once it has cost this many times its estimate, and at least this much.
    pub const OVERRUN: f64 = 20.0;
    pub const LEAST_PATIENCE: Cost = 2e8;
}

/// Sweeps.
pub mod sweep {
    use super::Cost;

    /// Starting a level, looking at a state, trying one option on it, and changing one of its fields.
    pub const LEVEL: Cost = 1500.0;
    pub const A_STATE: Cost = 8.0;
    pub const AN_OPTION: Cost = 1.5;
    pub const A_MOVE: Cost = 4.0;
    pub const A_GLOBAL_CHECK: Cost = 2000.0;
    pub const COLOURING_A_STOCK: Cost = 15.0;
    /// Adding an edge to a table that fits in the cache or does not, and each word of its entry.
    pub const CACHE_BYTES: f64 = 2e6;
    pub const MERGING_IN_CACHE: Cost = 12.0;
    pub const MERGING_IN_MEMORY: Cost = 22.0;
    pub const MERGING_A_WORD: Cost = 1.5;
    /// The memory holds about so many copies of the largest level. Beyond that, the cost grows as the
    /// square root of the excess.
    pub const LEVELS_AT_ONCE: f64 = 3.0;
    pub const MOST_CUTTING: f64 = 1e6;
    /// A task of a shared sweep also holds its parcels merged, what they lead to, and that dealt out.
    pub const PARCELS_TO_THE_MEMORY: usize = 6;
    /// Each round of a shared sweep has all shards wait, so this many steps must be worth cutting a count for.
    pub const STEPS_TO_A_CUT: f64 = 100.0;
    pub const MOST_LN_STATES: f64 = 200.0;

    /// What the estimate, the order and the diagrams may each take: a share of the rival's cost, within bounds.
    pub const ESTIMATING_SHARE: f64 = 0.01;
    pub const MOST_ESTIMATING: Cost = 1e7;
    pub const SAMPLING_AN_EDGE: Cost = 60.0;
    pub const ORDERING_SHARE: f64 = 0.02;
    pub const MOST_ORDERING: Cost = 5e7;
    pub const LOOKING_AT_A_TERM: Cost = 5.0;
    pub const TABULATING_SHARE: f64 = 0.1;
    pub const LEAST_TABULATING: Cost = 3e5;
    pub const MOST_TABULATING: Cost = 1e8;
    pub const TABULATING_AN_EDGE: Cost = 30.0;
    /// Against a cheaper rival, cells are swept only if their border has at most so many states for each unit of its cost.
    pub const WORTH_A_LONG_SHOT: Cost = 2e7;
    pub const LONGEST_ODDS: f64 = 10.0;
    pub const CELLS_TO_SWEEP_FIRST: usize = 100;

    /// For other questions than a count, a sweep is prepared after so many instants, as if against this rival.
    pub const INSTANTS_BEFORE_A_LEGIBLE: f64 = 20.0;
    pub const RIVAL_OF_A_LEGIBLE: Cost = 3e8;
    pub const DEAREST_LEGIBLE: Cost = 1e15;
    /// Each of its turns is so many times as long as the last.
    pub const TURN_GROWTH: f64 = 4.0;
    /// An answer, and a sweep that stands in for a trellis, may take so much however little memory is allowed.
    pub const FEWEST_BYTES: usize = 1 << 20;
    /// A dearer trellis would fit in no memory. Its passes make copies, so it gets only a part of what is allowed.
    pub const DEAREST_TRELLIS: Cost = 1e12;
    pub const TRELLISES_TO_THE_MEMORY: usize = 3;
    /// Against the cost of a sweep: making its trellis and counting backwards, and splitting that on one cell.
    pub const PASSES_TO_DRAW: f64 = 2.0;
    pub const PASSES_A_SPLIT: f64 = 0.1;
    pub const DELAY_FOR_THE_BEST: Cost = 5e6;

    /// In a race. The sooner it would end, the more it gets.
    pub fn share_of_a_trellis(cost: Cost) -> f64 {
        (3e10 / cost).clamp(0.5, 32.0)
    }
}

/// The values of parts.
pub mod parts {
    use super::Cost;

    /// Trying one value of a cell in a sweep, laying out one gate, and making or looking up a table's entry.
    pub const AN_EDGE: Cost = 120.0;
    pub const SCHEDULING_A_GATE: Cost = 200.0;
    pub const A_LOOKUP: Cost = 80.0;
    /// A sweep is taken to have as many edges as this power of the fillings.
    pub const MERGING_POWER: f64 = 0.85;
    pub const FILLINGS_A_SOLUTION: f64 = 1000.0;
    /// Of a race. No other racer sees into such a rule.
    pub const SHARE: f64 = 30.0;
}

/// A few pieces as their places.
pub mod sparse {
    use super::Cost;

    /// Putting one down, besides the words of its mask; and checking the other rules, for each variable.
    pub const A_PIECE: Cost = 8.0;
    pub const CHECKING_A_VARIABLE: Cost = 10.0;
}

/// Lists.
pub mod listing {
    use super::Cost;

    /// Rounds start short, so that the first solution comes at once, and stay short while solutions pour in.
    pub const SHORTEST_ROUND: Cost = 1e5;
    pub const LONGEST_ROUND: Cost = 2e7;
    pub const SHORTEST_THREADED_ROUND: Cost = 1e6;
    /// Pieces start cheap, so that the first solution comes soon, and grow to this cost.
    pub const CHEAPEST_PIECE: Cost = 2e7;
    pub const DEAREST_PIECE: Cost = 1e9;
    /// Splitting a piece, for each of its variables and rules, and reading one cell of a solution from a trellis.
    pub const NARROWING_A_RULE: Cost = 2000.0;
    pub const READING_A_CELL: Cost = 20.0;
    /// The whole of a sorted list is tried with rivals until its own search has cost this much.
    pub const LONGEST_TRIAL: Cost = 2.5e8;
    /// After so much work with no solution, a piece may be counted for a share of that work.
    pub const FRUITLESS: Cost = 1e8;
    pub const COUNTING_SHARE: f64 = 0.5;
    /// The first solutions should not wait long for a better plan.
    pub const MOST_PLANNING: Cost = 1e8;
}

/// The values of an expression, or of each cell.
pub mod values {
    use super::Cost;

    /// Evaluating the expression on one solution, and noting one cell of it.
    pub const EVALUATING: Cost = 500.0;
    pub const SEEING_A_CELL: Cost = 10.0;
    /// Symmetry is looked for as if it were to speed a count that costs this much.
    pub const SYMMETRY_RIVAL: Cost = 1e8;
    /// What is spent on planning a listing at first, and what asking may cost before it is planned in full.
    pub const FIRST_PLANNING: Cost = 3e6;
    pub const INSTANTS_BEFORE_A_GOOD_PLAN: f64 = 200.0;
    pub const EASY_QUESTION: Cost = 3e4;
    /// How long prepared searches try a question at first. That tends to this many times what a race costs.
    pub const FIRST_PATIENCE: Cost = 3e7;
    pub const PATIENCE_A_RACE: f64 = 4.0;
}

/// Estimates.
pub mod probing {
    use super::Cost;

    /// A count that costs less than so many instants is simply done.
    pub const INSTANTS_WITHIN_REACH: f64 = 600.0;
    pub const MOST_PLANNING: Cost = 1e8;
    /// Samples grow after this many, until one costs the most that a stop may wait for.
    pub const GUESSES_A_SIZE: usize = 24;
    pub const DEAREST_SAMPLE: Cost = 3e7;
    pub const SAMPLED_ROW: Cost = 40.0;
}

/// Random solutions.
pub mod sampling {
    use super::Cost;

    /// A list that costs less is simply made.
    pub const CHEAP_LIST: Cost = 3e7;
    pub const PLANNING_A_LIST: Cost = 2e7;
    /// The cost of keeping and sorting one cell of a listed solution.
    pub const STORING_COST: Cost = 25.0;
    /// Finding one rank takes about this many whole counts, and this much for each cell.
    pub const COUNTS_A_RANK: f64 = 12.0;
    pub const RANKING_A_CELL: Cost = 1e6;
    /// What plain rejection is first tried for, and the cost of a solution below which nothing else is considered.
    pub const SHORT_PILOT: Cost = 3e6;
    pub const CHEAP_SOLUTION: Cost = 1e5;
    pub const FEW_TRIALS: f64 = 20.0;
    /// Where the best route costs more than this, it is worth looking harder for another.
    pub const DEAR_SOLUTION: Cost = 1e10;
    pub const LONG_PILOT: Cost = 3e8;
    /// What a search for all the solutions may cost, in case they are few.
    pub const SEARCH_FOR_FEW: Cost = 1.25e8;
    /// A round of trials.
    pub const ROUND_COST: Cost = 2e6;
    /// The cost of drawing one cell, and of evaluating one expression.
    pub const CELL_COST: Cost = 20.0;
    pub const EXPRESSION_COST: Cost = 10.0;
    pub const FEWEST_TRIALS: f64 = 40.0;
    /// The cost of rolling for a row and moving it, besides the level's own operations.
    pub const STEP_COST: Cost = 25.0;
    /// Planning the dives, and sampling their plan.
    pub const PLANNING: Cost = 3e7;
    pub const SAMPLE_COST: Cost = 6e7;
    /// The share of a solution's cost that may go into a better order, and the most that ever does.
    pub const CLIMBING_SHARE: f64 = 0.2;
    pub const MOST_CLIMBING: Cost = 5e8;
    /// What working out the bounds costs for each rule and each term of an equation.
    pub const BOUNDING_COST: Cost = 150.0;
    /// Preparing a count costs about this much, or as much as listing this many cells.
    pub const LEAST_COUNT_COST: Cost = 1e6;
    /// A sweep that costs less is drawn from at once. One that costs so many times its estimate is given up.
    pub const CHEAP_SWEEP: Cost = 3e8;
    pub const MOST_OVERRUN: f64 = 16.0;
    /// The first search in a random order.
    pub const FIRST_BUDGET: Cost = 2e6;
}

/// The race. A member is prepared once a racer with a share of 1 would have worked for its delay.
pub mod race {
    use super::Cost;

    /// A count cannot pause, so it starts again each time with this many times the patience.
    pub const COUNT_GROWTH: Cost = 4.0;
    pub const FIRST_COUNT_DELAY: Cost = 1e8;
    /// A try for twice the last gain in an objective that does not fit machine integers.
    pub const LEAP_BUDGET: Cost = 2e7;
    pub const RESTART_STEP: Cost = 2e4;
    /// The search before the race, a turn, and the first round, which is not worth a thread.
    pub const START: Cost = 2e6;
    pub const TURN: Cost = 4e5;
    pub const FIRST_ROUND: Cost = 3e6;
    /// For a forced method that cannot finish.
    pub const HEAD_START: Cost = 2e6;
    /// Restarts come just after the search that goes straight through, and repair.
    pub const RESTARTS_DELAY: Cost = 2.0;
    pub const PRICES_DELAY: Cost = 3e6;
    pub const KERNEL_SHARE: f64 = 1.5;
    /// For the search in its author's order.
    pub const STEERED_SHARE: f64 = 8.0;
    pub const COMPILING_DELAY: Cost = 2e6;
    /// For diagrams on bit masks, where cells have many values or there are no clues.
    pub const WIDE_KERNEL_SHARE: f64 = 2.0;
    /// What is left of the share of a method that another outclasses.
    pub const OUTCLASSED: f64 = 1.0 / 8.0;
    /// Without an objective, and with one.
    pub const REPAIR_SHARES: [f64; 2] = [1.0, 0.4];
    /// With more open variables than this, a fixed plan or a count has no hope of finishing first.
    pub const MOST_PLANNED_VARS: usize = 300;
    /// Each part that is optimised apart has a race of its own, on the whole problem.
    pub const MOST_PARTS_APART: usize = 64;

    /// A try at a plan, which joins in if its search would cost at most `dearest`.
    #[derive(Clone, Copy)]
    pub struct Plan {
        pub delay: Cost,
        pub planning: Cost,
        pub dearest: Cost,
    }

    /// A cheap plan soon, in case the search is short; a good one once the puzzle has proved hard.
    pub const PLANS: [Plan; 2] =
        [Plan { delay: 5e5, planning: 5e6, dearest: 2e8 }, Plan { delay: 4e7, planning: 1e8, dearest: 1e13 }];
    /// No plan is tried until the race has cost this much for each defined variable, since they make it slow to sketch.
    pub const PLANNING_A_DEFINITION: Cost = 1e4;
    /// Made once the incumbent has had time to bound the search.
    pub const PLAN_FOR_BETTER: Plan = Plan { delay: 5e8, planning: 3e8, dearest: 1e13 };
    pub const FORCED_PLAN: Plan = Plan { delay: 0.0, planning: 1e8, dearest: Cost::INFINITY };

    /// With clues on cells of few values. Clause learning wins such a race early or not at all.
    pub fn share_of_narrow_kernel(spent: Cost) -> f64 {
        if spent < 2e8 { 8.0 } else { 100.0 }
    }

    /// The sooner a plan would end, the more it gets.
    pub fn share_of_plan(cost: Cost) -> f64 {
        match cost {
            ..2e10 => 8.0,
            ..1e12 => 2.0,
            _ => 0.5,
        }
    }
}

/// The searches that find, where they count, list or give each cell's values.
pub mod rivals {
    use super::Cost;

    pub const DIAGRAMS_DELAY: Cost = 2e6;
    pub const DIAGRAMS_SHARE: f64 = 6.0;
    pub const CLAUSES_DELAY: Cost = 5e6;
    pub const CLAUSES_SHARE: f64 = 3.0;
    /// A view is made only where it is likely to be the easier, so its searches get this many times the share.
    pub const LEAD_OF_A_VIEW: f64 = 4.0;
    /// The share of one that settles a question grows with what the question cost.
    pub const WORK_TO_EARN_A_SHARE: Cost = 4e6;
    pub const GREATEST_SHARE: f64 = 50.0;
    /// They are not worth preparing for less than so many instants of work.
    pub const INSTANTS_TO_CHALLENGE: f64 = 20.0;
    /// One takes over a listing if it meets solutions this many times as fast.
    pub const LEAD_TO_TAKE_OVER: f64 = 2.0;

    /// Against a count that costs this much, one is tried for this share of that, up to so many instants.
    pub const WORTH_A_TRIAL: Cost = 1e9;
    pub const TRIAL_SHARE: f64 = 0.02;
    pub const INSTANTS_OF_A_TRIAL: f64 = 600.0;
    /// A trial ends early once it has met so many solutions, and cost this much.
    pub const FLOOD: usize = 1000;
    pub const SHORTEST_TRIAL: Cost = 1e7;
    /// The share that a search has done says little about the rest.
    pub const DOUBT: f64 = 2.0;

    /// They start fast, but add little to a listing that keeps to its estimate.
    pub fn credit_beside_a_listing(elapsed: Cost, expected: Cost) -> Cost {
        let overrun = (elapsed - 2.0 * expected).max(0.0);
        (0.15 * expected + overrun).min(3.0 * elapsed)
    }
}

/// Compiling rules for a search. These count edges of diagrams.
pub mod compiling {
    pub const MOST_EDGES: usize = 1 << 21;
    pub const WIDEST_LAYER: usize = 1 << 15;
    pub const WIDEST_LAYER_OF_A_SUM: usize = 1200;
    pub const WIDEST_LAYER_OF_A_LONG_RULE: usize = 1 << 13;
    /// What it costs to get ready to build, and how many times the edges of a long rule count if it fails.
    pub const EDGES_A_VARIABLE: usize = 20;
    pub const WASTE_OF_A_LONG_RULE: usize = 8;
}

/// Clause learning.
pub mod clauses {
    use super::Cost;

    /// Each try at a formula has its delay, and its most clauses.
    pub const ATTEMPTS: [(Cost, usize); 2] = [(6e6, 300_000), (1.5e8, 5_000_000)];
    pub const MOST_CLAUSES_OF_A_RIVAL: usize = 1_000_000;
    pub const BYTES_A_CLAUSE: usize = 100;
    /// These fit in any memory.
    pub const FEWEST_CLAUSES: usize = 10_000;
    pub const SHARE: f64 = 4.0;
    pub const A_PROPAGATION: Cost = 80.0;
    pub const A_CONFLICT: Cost = 5e3;
    /// A spell of work is this share of all so far, within bounds. It is measured out in the solver's steps.
    pub const SPELL_SHARE: f64 = 0.25;
    pub const SHORTEST_SPELL: Cost = 2e6;
    pub const LONGEST_SPELL: Cost = 1e8;
    pub const A_FIRST_STEP: Cost = 2e4;
    pub const FEWEST_STEPS: u64 = 100;
}

/// Choosing a split.
pub mod shards {
    use super::Cost;

    /// The costs that decide how finely one kind of units is cut.
    pub struct Granularity {
        /// Of finding one key, which every shard does for all the dealt ones.
        pub key: Cost,
        /// The least that is worth setting up, and the most that a kill should lose.
        pub cheapest_unit: Cost,
        pub dearest_unit: Cost,
        /// So many units are cheap enough for any count.
        pub free_units: f64,
    }

    /// For units that share one preparation, and for units that are each a problem of their own.
    pub const SHARED: Granularity =
        Granularity { key: 300.0, cheapest_unit: 1e5, dearest_unit: 5e7, free_units: 512.0 };
    pub const APART: Granularity =
        Granularity { key: 5e4, cheapest_unit: 2e7, dearest_unit: 2e8, free_units: 1.0 };
    /// Keys for each shard: enough to even out their luck, and the fewest that are worth any overhead.
    pub const ENOUGH_KEYS_A_SHARD: f64 = 256.0;
    pub const FEWEST_KEYS_A_SHARD: f64 = 16.0;
    pub const MOST_DEALT_KEYS: f64 = 5e7;
    /// The share of a shard's cost that may go into each of planning and finding keys.
    pub const OVERHEAD: f64 = 0.05;
    /// If plain structure does a shard for less, it is not worth having every shard look for a better method.
    pub const QUICK_SHARD: Cost = 5e8;
    /// Nothing can be saved until there is a split, so it must not be long in coming.
    pub const MOST_PLANNING: Cost = 3e8;
    /// Keyed units may cost this many times the whole count: by its own method, whose estimates are noisy, or by another.
    pub const MOST_LAG: f64 = 3.0;
    pub const MOST_LAG_OF_OTHERS: f64 = 1.5;
    /// A search may seem to waste this many times more in subproblems than a method that shares them.
    pub const SEARCH_NOISE: f64 = 2.0;
    /// A count that shares subproblems must be this many times dearer than a search before it is cut.
    pub const SHARING_CUT: f64 = 10.0;
}

/// Breaking a count into smaller ones.
pub mod jobs {
    use super::Cost;

    /// Finding out whether a puzzle's solutions are few enough to sift, and listing one cell of one of them.
    pub const MOST_COUNTING_TO_SIFT: Cost = 2e8;
    pub const SIFTING_A_CELL: Cost = 30.0;
    /// A search that costs less, as a multiple of an instant one, is not split on interchangeable values.
    pub const INSTANTS_TO_SPLIT_BY_VALUE: f64 = 40.0;
}
