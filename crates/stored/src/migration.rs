//! What is to be believed of the files of earlier releases.
//!
//! Versions 1 and 2 hold texts in the first puzzle language, some of which now mean something else. Of such
//! a file nothing holds: neither its subtotal, nor the symmetry that its split relies on.

use crate::Subject;
use crate::error::{Error, refusal};
use crate::origin::Origin;
use loshu_engine::shard::{self, Advice, Key, Split};
use loshu_messages::{Message, say};
use loshu_model::Model;

const FIRST_VERSION_IN_THIS_LANGUAGE: u64 = 3;

/// The release that wrote version 1 took each variable for one level of a plan, though one with more
/// values than this has several.
const MOST_VALUES_IN_A_LEVEL: u64 = 128;

/// The puzzle in a file of this version, as it is read now. See [`has_changed_meaning`] before counting it.
pub fn subject_of(origin: &Origin, version: u64) -> Result<Subject<'static>, Error> {
    if version >= FIRST_VERSION_IN_THIS_LANGUAGE {
        return origin.read();
    }
    let puzzle = origin.compile().map_err(|cause| revised(say::no_longer_reads(cause)))?;
    // Givens are stored by the numbers of their cells, which may now be other cells.
    if puzzle.is_revised && origin.has_givens() {
        return Err(changed_meaning());
    }
    origin.with_givens(puzzle)
}

/// Whether the release that wrote this version may have given the puzzle other solutions or cells.
pub fn has_changed_meaning(subject: &Subject, version: u64) -> bool {
    version < FIRST_VERSION_IN_THIS_LANGUAGE && subject.puzzle.is_revised
}

pub fn changed_meaning() -> Error {
    revised(say::reads_otherwise())
}

fn revised(how: Message) -> Error {
    refusal(say::stored_puzzle_revised(how), say::count_from_the_start())
}

/// Whether a subtotal of this split may lack solutions, if it was stored in version 1. That is so if the
/// advised plan may branch on a variable of several levels before its key is complete.
///
/// The settings that a shard was counted with are not known, so this takes the widest that any leave a
/// variable. Nor are the numbers of the variables that are no cells, so any of them may be the wide one.
pub fn may_be_miscounted_in_version_1(model: &Model, units: &Split, advice: &Advice) -> bool {
    let Key::Cells(bands) = &units.key else { return false };
    let Some(last) = bands.last() else { return false };
    if advice.order.is_empty() {
        return false;
    }
    let Some(widths) = shard::widths(model) else { return false };

    let has_wide_key = bands.iter().any(|band| widths.of_cells[band.cell] > MOST_VALUES_IN_A_LEVEL);
    let mut before_last = advice.order.iter().take_while(|&&var| var != last.cell);
    let branches_on_others = before_last.any(|&var| var >= model.shown());
    has_wide_key || (branches_on_others && widths.widest_other > MOST_VALUES_IN_A_LEVEL)
}
