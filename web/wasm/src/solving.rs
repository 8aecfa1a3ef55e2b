//! The questions that are answered with a picture.

use crate::convert::{picture, ranges, verdict_name};
use crate::host::solver;
use crate::setback::Outcome;
use loshu::{Puzzle, Solution, Verdict};
use loshu_protocol::{Best, Check, Picture, Possible};

pub fn check(puzzle: &Puzzle) -> Outcome<Check> {
    let verdict = solver().check(puzzle)?;
    let solution = match &verdict {
        Verdict::None => None,
        Verdict::Unique(first) | Verdict::Several(first, _) => Some(first),
    };
    Ok(Check {
        verdict: verdict_name(&verdict),
        picture: picture_of(puzzle, solution),
        has_objective: solution.and_then(Solution::objective).is_some(),
    })
}

pub fn best(puzzle: &Puzzle) -> Outcome<Best> {
    let best = solver().solve(puzzle)?;
    let values: Vec<String> =
        best.iter().flat_map(Solution::objectives).map(|value| value.to_string()).collect();
    let value = if values.is_empty() { None } else { Some(values.join(", ")) };
    Ok(Best { value, picture: picture_of(puzzle, best.as_ref()) })
}

pub fn possible(puzzle: &Puzzle) -> Outcome<Possible> {
    let possible = solver().possible_values(puzzle)?;
    let cells = possible.cells().map(|values| ranges(&values)).collect();
    Ok(Possible { picture: picture(puzzle, || possible.to_svg()), cells })
}

fn picture_of(puzzle: &Puzzle, solution: Option<&Solution>) -> Picture {
    match solution {
        Some(solution) => picture(puzzle, || solution.to_svg()),
        None => Picture(None),
    }
}
