//! Sets of lines that hold all of a group's numbers: the rows of a square, the lines of a star, the
//! lines through a centre. Their sums can be set against the sum of the numbers.

use super::{ConstraintId, Origin, Portion, Recipe, Rules, Var};
use std::collections::{BTreeMap, BTreeSet};

/// With more lines or full groups than this, nobody would look for covers.
const MOST_LINES: usize = 256;
const MOST_GROUPS: usize = 64;
/// How often a cover may hold the group, and how many cells it may hold more or less often than that.
const MOST_TIMES: i128 = 4;
const MOST_LEFT_OVER: usize = 4;

#[derive(Clone, Copy)]
struct Line<'a> {
    id: ConstraintId,
    cells: &'a [Var],
}

impl Rules {
    /// The cells of a constraint that says what they add up to.
    pub fn line(&self, id: ConstraintId) -> Option<&[Var]> {
        let (sum, origin) = self.sum(id)?;
        let cells = match origin {
            Origin::Equation => sum.terms.len(),
            Origin::Line(_) if sum.constant == 0 => sum.terms.len() - 1,
            _ => return None,
        };
        if cells == 0 || sum.terms[..cells].iter().any(|&(_, factor)| factor != 1) {
            return None;
        }
        Some(&self.constraints[id].vars[..cells])
    }

    pub(super) fn find_covers(&self) -> Vec<Recipe> {
        let ids = 0..self.constraints.len();
        let lines = ids.clone().filter_map(|id| Some(Line { id, cells: self.line(id)? }));
        let lines: Vec<Line> = lines.take(MOST_LINES).collect();
        let group_totals = ids.filter(|&id| matches!(self.sum(id), Some((_, Origin::Group(_)))));

        let mut covers = Vec::new();
        for whole in group_totals.take(MOST_GROUPS) {
            let cells: BTreeSet<Var> = self.constraints[whole].vars.iter().copied().collect();
            for family in families(&lines, &cells) {
                if let Some(recipe) = cover(&family, whole, cells.len())
                    && !covers.contains(&recipe)
                {
                    covers.push(recipe);
                }
            }
        }
        covers
    }
}

/// The sets of lines within a group that a person would try: those side by side, all of them, and
/// those through one cell.
fn families<'a>(lines: &[Line<'a>], group: &BTreeSet<Var>) -> Vec<Vec<Line<'a>>> {
    let is_inside = |line: &Line| line.cells.iter().all(|cell| group.contains(cell));
    let inside: Vec<Line> = lines.iter().copied().filter(is_inside).collect();
    let mut families: Vec<_> = (0..inside.len()).map(|first| disjoint(&inside[first..])).collect();
    families.push(inside.clone());
    for cell in group {
        families.push(inside.iter().copied().filter(|line| line.cells.contains(cell)).collect());
    }
    families
}

/// Each line that meets none that was taken before it.
fn disjoint<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let mut taken = Vec::new();
    let mut covered = BTreeSet::<Var>::new();
    for &line in lines {
        if line.cells.iter().all(|cell| !covered.contains(cell)) {
            covered.extend(line.cells);
            taken.push(line);
        }
    }
    taken
}

/// The lines less the whole group as often as they hold most of its cells, if few cells are left over.
fn cover(lines: &[Line], whole: ConstraintId, cells: usize) -> Option<Recipe> {
    let mut uses = BTreeMap::<Var, i128>::new();
    for &cell in lines.iter().flat_map(|line| line.cells) {
        *uses.entry(cell).or_default() += 1;
    }
    let left_over = |times: &i128| cells - uses.values().filter(|&used| used == times).count();
    let times = (1..=MOST_TIMES).min_by_key(left_over)?;
    if lines.is_empty() || left_over(&times) > MOST_LEFT_OVER {
        return None;
    }
    let mut recipe: Recipe = lines.iter().map(|line| Portion { sum: line.id, times: 1 }).collect();
    recipe.push(Portion { sum: whole, times: -times });
    Some(recipe)
}
