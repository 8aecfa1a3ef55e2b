//! The stated limits. Each lies above real use, and is checked before its cost is paid.

use crate::error::{Error, Result};
use loshu_messages::{Message, say};

/// The most bytes in a puzzle's text, and in one line of givens.
pub const TEXT_BYTES: usize = 2_000_000;

/// A most, and what it is a most of.
pub struct Limit {
    pub most: usize,
    what: fn() -> Message,
    hint: fn() -> Message,
}

const fn limit(most: usize, what: fn() -> Message, hint: fn() -> Message) -> Limit {
    Limit { most, what, hint }
}

pub const TEXT: Limit = limit(TEXT_BYTES, say::puzzle_bytes, say::check_puzzle_file);
pub const GIVENS_LINE: Limit = limit(TEXT_BYTES, say::givens_line_bytes, say::one_puzzle_a_line);
pub const CELLS: Limit = limit(100_000, say::cell_count, say::try_smaller_size);
pub const POOL: Limit = limit(1_000_000, say::pool_size, say::use_free_or_repeat);
pub const RUNS: Limit = limit(2_000_000, say::runs_of_values, say::use_fewer_gaps);
pub const SPREAD: Limit = limit(1_000_000, say::widely_spread_values, say::use_narrower_range);
/// See [`SPREAD`].
pub const WIDEST_RANGE: u64 = 1_000_000_000_000_000_000;
pub const LIST: Limit = limit(1_000_000, say::list_length, say::use_shorter_range);
pub const TERMS: Limit = limit(10_000, say::terms_of_progression, say::write_comprehension);
pub const ELLIPSES: Limit = limit(100, say::ellipses_in_statement, say::write_plain_ranges);
pub const STEPS: Limit = limit(10_000_000, say::expansion_steps, say::use_fewer_loops);
pub const NODES: Limit = limit(2_000_000, say::operations_in_rules, say::use_global_rules);
pub const TREE: Limit = limit(10_000_000, say::operations_written_out, say::give_expression_a_cell);
pub const NESTING: Limit = limit(64, say::nesting_levels, say::name_inner_parts);
pub const DEPTH: Limit = limit(200, say::chained_operations, say::use_sum_or_product);
pub const BITS: Limit = limit(65_536, say::number_bits, say::use_smaller_powers);
pub const PRIME_BITS: Limit =
    limit(loshu_model::number::MAX_PRIME_BITS, say::prime_bits, say::prime_test_range);
pub const DIVISOR: Limit = limit(100_000, say::size_of_divisor, say::use_narrower_cells);
pub const BASE: Limit = limit(1000, say::base_digits, say::use_smaller_base);
pub const NUMERAL_DIGITS: Limit = limit(64, say::shared_digits, say::use_smaller_pool);
pub const OWN_CELLS: Limit = limit(500, say::cells_of_own_figure, say::use_built_in_figure);
pub const SKETCH: Limit = limit(500, say::extent_of_drawing, say::use_built_in_figure);
pub const CURVES: Limit = limit(1000, say::curve_count, say::use_built_in_figure);
pub const AREAS: Limit = limit(50, say::area_count, say::use_built_in_figure);
pub const SIGNED: Limit = limit(30, say::numbers_in_run, say::use_fewer_numbers);
pub const BRACKETED: Limit = limit(7, say::numbers_to_bracket, say::use_fewer_numbers);
pub const DIVISION: Limit = limit(60, say::digits_of_division, say::write_as_equation);
pub const PLACINGS: Limit = limit(1000, say::placings_of_rows, say::line_rows_up);
pub const LABEL: Limit = limit(1000, say::numbers_in_label, say::try_smaller_size);
pub const INVENTED: Limit = limit(25, say::cells_of_invented_clue, say::try_smaller_size);
pub const GROUP: Limit = limit(500_000, say::exchanges, say::order_exchangeable_cells);
pub const EXCHANGED: Limit = limit(1000, say::exchanged_lines_or_values, say::try_smaller_size);
pub const GROUP_CELLS: Limit = limit(20_000_000, say::exchanges_times_cells, GROUP.hint);

impl Limit {
    pub fn check(&self, amount: usize) -> Result<()> {
        if amount <= self.most { Ok(()) } else { Err(self.exceeded()) }
    }

    #[cold]
    pub fn exceeded(&self) -> Error {
        let digits = self.most.to_string();
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        Error::limit(say::over_limit(groups.join(","), (self.what)())).with_hint((self.hint)())
    }
}
