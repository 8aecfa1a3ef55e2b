//! What to know of a puzzle before it is sent to a player, and its link for SudokuPad.

use crate::host::solver;
use crate::setback::fault;
use crate::source::puzzle_of;
use loshu::{Language, Verdict};
use loshu_protocol::{Export, Flaw, Sharing, Source};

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
    // Of any other figure, nobody wonders why it cannot go.
    let is_grid = puzzle.layout().is_some_and(|layout| layout.grid.is_some());
    let sudoku_pad = match link {
        Ok(link) => Some(Export::Link(link)),
        Err(error) if is_grid => Some(Export::Refusal(fault(&error))),
        Err(_) => None,
    };
    Sharing { flaw, sudoku_pad }
}
