//! Explanations, hints, and the rules in words.

use crate::convert::{level_name, verdict_name};
use crate::host::solver;
use crate::setback::Outcome;
use loshu::{CellKind, Integer, Language, Puzzle, Solution};
use loshu_protocol::{Culprit, Explanation, Placement, Step, Verdict};

/// The solutions among which a hint seeks a plain one.
const MOST_COMPARED: usize = 500;

pub fn explain(puzzle: &Puzzle, language: Language) -> Outcome<Explanation> {
    Ok(describe(&solver().explain(puzzle, language)?))
}

/// Where nothing is forced the page suggests a settling given. It must not lead away from the best solution, and
/// should not lead to a far-fetched one.
pub fn hint(puzzle: &Puzzle, language: Language) -> Outcome<Explanation> {
    let mut hint = describe(&solver().hint(puzzle, language)?);
    let is_forced = hint.steps.iter().any(|step| step.depth == 0 && !step.placed.is_empty());
    if is_forced || !matches!(hint.verdict, Verdict::Several) {
        return Ok(hint);
    }
    hint.settles_on_best = puzzle.objective().is_some();
    let goal = if hint.settles_on_best { solver().solve(puzzle)? } else { with_plainest_signs(puzzle)? };
    let Some(goal) = goal else { return Ok(hint) };

    hint.settling.clear();
    for (cell, (value, given)) in goal.values().zip(puzzle.given_values()).enumerate() {
        if given.is_none() {
            hint.settling.push(Placement { cell, value: value.to_string() });
        }
    }
    Ok(hint)
}

/// A solution whose signs come early in the puzzle's list, so that it adds rather than divides. None if the
/// puzzle has no signs.
fn with_plainest_signs(puzzle: &Puzzle) -> Outcome<Option<Solution>> {
    let kinds: Vec<CellKind> = puzzle.cell_kinds().collect();
    if !kinds.contains(&CellKind::Sign) {
        return Ok(None);
    }
    let latest_first = |solution: &Solution| {
        let signs = solution.values().zip(&kinds).filter(|(_, kind)| **kind == CellKind::Sign);
        let mut signs: Vec<Integer> = signs.map(|(sign, _)| sign).collect();
        signs.sort_by(|one, other| other.cmp(one));
        signs
    };
    Ok(solver().find(puzzle, MOST_COMPARED)?.into_iter().min_by_key(latest_first))
}

fn describe(explanation: &loshu::Explanation) -> Explanation {
    let step = |step: &loshu::Step| Step {
        text: step.text().to_owned(),
        depth: step.depth(),
        supposes: step.supposes(),
        cells: step.cells().to_vec(),
        placed: placements(step.placed()),
    };
    let culprit = |culprit: &loshu::Culprit| Culprit {
        text: culprit.text().to_owned(),
        cells: culprit.cells().to_vec(),
    };
    Explanation {
        verdict: verdict_name(explanation.verdict()),
        level: explanation.level().map(level_name),
        steps: explanation.steps().iter().map(step).collect(),
        summary: explanation.summary().to_owned(),
        differing: explanation.differing_cells().to_vec(),
        settling: placements(explanation.settling_givens()),
        settles_on_best: false,
        clash: explanation.clash().iter().map(culprit).collect(),
    }
}

fn placements(values: &[(usize, Integer)]) -> Vec<Placement> {
    values.iter().map(|(cell, value)| Placement { cell: *cell, value: value.to_string() }).collect()
}

/// A worksheet of just this puzzle, from which the page takes the rules in plain words.
pub fn instructions(puzzle: &Puzzle, language: Language) -> Outcome<Option<String>> {
    let Some(solution) = solver().find(puzzle, 1)?.pop() else { return Ok(None) };
    let mut sheet = loshu::Worksheet::new(language);
    sheet.add(&solution, None);
    Ok(Some(sheet.to_html()))
}
