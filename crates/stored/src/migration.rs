//! What is to be believed of the files of earlier releases.

use loshu_engine::shard::{self, Advice, Key, Split};
use loshu_model::Model;

/// The release that wrote version 1 took each variable for one level of a plan, though one with more
/// values than this has several.
const MOST_VALUES_IN_A_LEVEL: u64 = 128;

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
