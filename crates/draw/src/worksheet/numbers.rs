//! The instructions that say what goes in each cell.

use super::instructions::Instructions;
use crate::Posed;
use crate::cells::{divided_cells, is_box, is_number, is_place, shown_cells, shown_ids};
use loshu_lang::{Piece, Puzzle, Sign, Subject};
use loshu_messages::{Message, say};
use loshu_model::{Cell, CellId, Domain, Int, Pool};
use loshu_teach::Writer;
use std::collections::{BTreeSet, HashSet};

/// A pool of up to so many entries, some of them alike, is listed as a hand of cards is.
const MOST_CARDS: usize = 10;

pub(super) fn state(instructions: &mut Instructions, posed: Posed, writer: Writer) {
    let puzzle = posed.puzzle;
    let digits = drawn_digits(puzzle);
    let messages = [ranges(puzzle, &digits, writer), signs_and_brackets(posed), conventions(puzzle, &digits)];
    for message in messages.into_iter().flatten() {
        instructions.say(writer.say(message));
    }
    instructions.word_statements(puzzle, |subject| matches!(subject, Subject::Hidden), writer);
    // A sentence cuts a long list of numbers short.
    if puzzle.model.cells.iter().any(|cell| cell.domain.ranges().len() > Writer::MOST_RUNS) {
        instructions.word_statements(puzzle, |subject| matches!(subject, Subject::Numbers), writer);
    }
}

/// The cells that are drawn as digits of longer numbers.
fn drawn_digits(puzzle: &Puzzle) -> HashSet<CellId> {
    let pieces = puzzle.equations.iter().flat_map(|equation| &equation.pieces);
    let digits = pieces.filter(|piece| matches!(piece, Piece::Digit(_))).filter_map(Piece::cell);
    digits.chain(divided_cells(puzzle)).collect()
}

/// In the language, the helper cells that are not hidden ones spell numerals.
fn has_numerals(puzzle: &Puzzle) -> bool {
    puzzle.model.helpers > puzzle.hidden_cells() && !puzzle.passages.is_empty()
}

/// The cells that hold a sign, a bracketing or a numeral. Other sentences tell of them.
fn special_cells(puzzle: &Puzzle) -> HashSet<CellId> {
    let model = &puzzle.model;
    let mut special: HashSet<CellId> = shown_ids(puzzle).filter(|&cell| !is_number(puzzle, cell)).collect();
    if has_numerals(puzzle) {
        // Numerals are the only cells whose rules mention those helpers.
        for rule in &model.rules {
            let cells = model.exprs.cells(rule.condition);
            if cells.last().is_some_and(|last| last.index() >= model.shown() + puzzle.hidden_cells()) {
                special.extend(cells);
            }
        }
    }
    special
}

/// The pool, then the boxes, and then each cell whose numbers those two sentences do not tell.
fn ranges(puzzle: &Puzzle, digits: &HashSet<CellId>, writer: Writer) -> Vec<Message> {
    let model = &puzzle.model;
    let special = special_cells(puzzle);
    let pooled: HashSet<CellId> = model.pool.iter().flat_map(|pool| &pool.cells).copied().collect();
    let cells = || (0..).map(CellId).zip(shown_cells(puzzle)).filter(|(id, _)| !special.contains(id));

    let mut messages = Vec::new();
    let mut in_pool = Domain::default();
    if let Some(pool) = &model.pool {
        in_pool =
            pool.entries.iter().filter(|(_, copies)| *copies > 0).map(|(value, _)| value.clone()).collect();
        let uses = uses(pool, writer);
        messages.push(if model.helpers == puzzle.hidden_cells() {
            say::fill_with_numbers(uses)
        } else {
            say::fill_with_numerals(uses)
        });
    }
    let free_boxes = cells().filter(|(id, cell)| is_box(cell) && !pooled.contains(id));
    let in_boxes = Domain::from_ranges(free_boxes.flat_map(|(_, cell)| cell.domain.ranges().to_vec()));
    if !in_boxes.is_empty() {
        messages.push(say::box_holds_any(writer.numbers(&in_boxes)));
    }

    let mut untold: Vec<&Cell> = Vec::new();
    let mut has_wide_digits = false;
    for (id, cell) in cells() {
        let told = match pooled.contains(&id) {
            true => &in_pool,
            false if is_box(cell) => &in_boxes,
            false => {
                untold.push(cell);
                continue;
            }
        };
        // The conventions tell why a digit has fewer numbers, but only where it is seen to be one.
        if digits.contains(&id) {
            has_wide_digits |= told.between(&Int::ZERO, &(puzzle.base() - 1).into()) != *told;
        } else if cell.domain != *told {
            untold.push(cell);
        }
    }
    for alike in untold.chunk_by(|a, b| a.domain == b.domain) {
        let numbers = writer.numbers(&alike[0].domain);
        if alike.len() == model.shown() || alike.iter().any(|cell| is_place(cell)) {
            messages.push(say::fill_choosing_from(numbers));
        } else {
            messages
                .push(say::for_cells_choose(writer.list(alike.iter().map(|it| it.name.clone())), numbers));
        }
    }
    if has_wide_digits {
        messages.push(say::one_digit_each());
    }
    messages
}

/// Such as "1 to 9, each exactly once".
fn uses(pool: &Pool, writer: Writer) -> String {
    let size: usize = pool.entries.iter().map(|&(_, copies)| copies as usize).sum();
    let is_used_up = size == pool.cells.len();
    let counts: BTreeSet<u32> = pool.entries.iter().map(|&(_, copies)| copies).filter(|&it| it > 0).collect();
    let each = |numbers, count| {
        let times = if count == 2 { say::used_twice() } else { say::used_times(count) };
        writer.say(if is_used_up {
            say::each_exactly(numbers, times)
        } else {
            say::each_at_most(numbers, times)
        })
    };
    if counts.len() > 1 && size <= MOST_CARDS {
        let cards = pool.entries.iter().flat_map(|(value, copies)| vec![value.to_string(); *copies as usize]);
        return each(writer.list(cards), 1);
    }
    let mut parts = Vec::new();
    for count in counts {
        let values =
            pool.entries.iter().filter(|&&(_, copies)| copies == count).map(|(value, _)| value.clone());
        parts.push(each(writer.numbers(&values.collect()), count));
    }
    parts.join(&writer.say(say::and_also()))
}

fn signs_and_brackets(posed: Posed) -> Vec<Message> {
    let puzzle = posed.puzzle;
    let mut messages = Vec::new();
    if !puzzle.signs.is_empty() {
        let operations = puzzle.signs.iter().filter(|&&sign| sign != Sign::Join);
        let written: Vec<String> = operations.map(|sign| sign.text().replace('-', "−")).collect();
        messages.push(say::fill_with_signs(written.join(" ")));
    }
    if puzzle.signs.contains(&Sign::Join) {
        messages.push(say::blank_may_join());
    }
    let givens = posed.given_values();
    let is_open_bracketing = |cell: CellId| puzzle.is_bracketing(cell) && givens[cell.index()].is_none();
    if shown_ids(puzzle).any(is_open_bracketing) {
        messages.push(if puzzle.signs.is_empty() {
            say::add_any_brackets()
        } else {
            say::add_brackets_by_circles()
        });
    }
    messages
}

/// How numbers are written.
fn conventions(puzzle: &Puzzle, digits: &HashSet<CellId>) -> Vec<Message> {
    let mut messages = Vec::new();
    if puzzle.conventions.as_ref().is_some_and(|words| words.letters) {
        messages.push(say::letter_is_one_number());
    }
    let has_zero = puzzle.model.pool.iter().flat_map(|pool| &pool.entries).any(|(value, _)| value.is_zero());
    let has_numerals = has_numerals(puzzle);
    let joins = puzzle.signs.contains(&Sign::Join);
    if puzzle.allows_leading_zeros() && !has_numerals {
        messages.push(say::number_may_start_with_zero());
    } else if !digits.is_empty() || joins || (has_numerals && has_zero) {
        messages.push(say::no_number_starts_with_zero());
    }
    if puzzle.base() != 10 {
        messages.extend([say::digits_in_base(puzzle.base()), say::plain_numbers_are_decimal()]);
    }
    messages
}
