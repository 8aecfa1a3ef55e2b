//! What to know of a puzzle before it is sent to a player, and its link for SudokuPad.

use crate::host::solver;
use crate::setback::fault;
use crate::source::puzzle_of;
use loshu::{Language, Verdict};
use loshu_protocol::{Export, Flaw, Sharing, Source};

/// The codes of the errors for puzzles that nobody would expect SudokuPad to play.
const OTHER_SORTS: [&str; 2] = ["export_needs_grid", "export_needs_digits"];

pub fn share(source: &Source, language: Language) -> Sharing {
    let Ok(puzzle) = puzzle_of(source) else {
        return Sharing { flaw: Some(Flaw::Unreadable), sudoku_pad: None };
    };
    // A player tells symmetric solutions apart, and seeks only the best.
    let verdict = solver().raw(true).best(puzzle.objective().is_some()).check(&puzzle);
    let link = match &verdict {
        Ok(Verdict::Unique(solution)) => solution.to_sudokupad(language),
        _ => puzzle.to_sudokupad(language),
    };
    let flaw = match verdict {
        Ok(Verdict::Unique(_)) => None,
        Ok(Verdict::None) => Some(Flaw::NoSolution),
        Ok(Verdict::Several(..)) => Some(Flaw::Several),
        Err(_) => Some(Flaw::Undecided),
    };
    let sudoku_pad = match link {
        Ok(link) => Some(Export::Link(link)),
        Err(error) if OTHER_SORTS.contains(&error.code()) => None,
        Err(error) => Some(Export::Refusal(fault(&error))),
    };
    Sharing { flaw, sudoku_pad }
}
