//! Cells that are empty or hold a piece, of which there are only a few, under limits on the pieces in some sets.

use super::additive::{Additive, Dependence, Sum};
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Definition, Problem, Var};

const MOST_PIECES: i64 = 12;
/// Each place has a mask of them all.
const MOST_PLACES: usize = 1 << 14;

pub struct Sparse {
    additive: Additive,
    /// Those that the other rules read come first.
    places: Vec<Place>,
    pub watched: usize,
    /// For each number of pieces up to the most, whether there may be so many.
    pub may_have: Vec<bool>,
    pub limits: Vec<Limit>,
}

/// A cell, and its options.
#[derive(Clone, Copy)]
struct Place {
    cell: usize,
    empty: usize,
    piece: usize,
}

/// At most so many of these places have a piece.
pub struct Limit {
    pub places: Vec<usize>,
    pub most: usize,
}

impl Sparse {
    pub fn of(problem: &Problem) -> Option<Self> {
        let open = problem.open_vars().count();
        let is_wide = |constraint: &Constraint| matches!(constraint, Constraint::Linear { form, .. } if form.terms.len() >= open);
        if open > MOST_PLACES
            || !problem.constraints.iter().any(is_wide)
            || problem.open_vars().any(|var| problem.domain(var).size() != 2)
        {
            return None;
        }
        let mut additive = Additive::of(problem)?;
        let (total, mut places) = total(&additive)?;
        let mut may_have = by_pieces(&additive.sums[total], &places)?;
        may_have.truncate(may_have.iter().rposition(|&may| may)? + 1);

        let mut limits = Vec::new();
        for at in std::mem::take(&mut additive.left_over) {
            match clashes(problem, at, &additive, &places) {
                Some(pairs) => limits.extend(pairs),
                None => additive.left_over.push(at),
            }
        }
        for (at, sum) in additive.sums.iter().enumerate() {
            match limit(sum, &places, may_have.len()) {
                _ if at == total => {}
                Some(most) => limits
                    .push(Limit { places: sum.addends.iter().map(|addend| addend.cell).collect(), most }),
                None => additive.left_over.push(sum.constraint),
            }
        }

        let is_watched = watched_cells(problem, &additive);
        places.order_by_key(|place| !is_watched[place.cell]);
        let mut numbers = vec![0; places.len()];
        for (number, place) in places.iter().enumerate() {
            numbers[place.cell] = number;
        }
        for place in limits.iter_mut().flat_map(|limit| &mut limit.places) {
            *place = numbers[*place];
        }
        let watched = is_watched.iter().filter(|&&is_watched| is_watched).count();
        Some(Self { additive, places, watched, may_have, limits })
    }

    pub fn places(&self) -> usize {
        self.places.len()
    }

    /// Writes the searched variables' values, for pieces on these places.
    pub fn fill(&self, pieces: &[usize], values: &mut [i64]) {
        let mut options = vec![0; self.places.len()];
        for place in &self.places {
            options[place.cell] = place.empty;
        }
        for place in pieces.iter().map(|&place| self.places[place]) {
            options[place.cell] = place.piece;
        }
        self.additive.fill(&options, values);
    }

    /// Whether the other rules hold, if just these of the watched places have a piece.
    pub fn keeps_other_rules(&self, problem: &Problem, pieces: &[usize]) -> bool {
        let mut values = problem.least_values();
        self.fill(pieces, &mut values);
        problem.work_out(0..values.len(), &mut values)
            && self.additive.left_over.iter().all(|&at| problem.constraints[at].holds(&values))
    }
}

/// The sum of all the cells that allows fewest pieces, and each cell as a place. A piece may be either value.
fn total(additive: &Additive) -> Option<(usize, Vec<Place>)> {
    let mut best = None;
    let mut fewest = MOST_PIECES + 1;
    for (at, sum) in
        additive.sums.iter().enumerate().filter(|(_, sum)| sum.addends.len() == additive.options.len())
    {
        let each = sum.addends.first()?.values.into_iter().max()?;
        let from_below = sum.allowed.max() / each;
        let from_above = sum.addends.len() as i64 - sum.allowed.min() / each;
        if from_below.min(from_above) >= fewest {
            continue;
        }
        // Each addend is 0 for one of the options 0 and 1.
        let mut places = Vec::new();
        for addend in &sum.addends {
            let piece = usize::from((addend.values[0] == 0) == (from_below <= from_above));
            places.push(Place { cell: addend.cell, empty: 1 - piece, piece });
        }
        if by_pieces(sum, &places).is_some() {
            fewest = from_below.min(from_above);
            best = Some((at, places));
        }
    }
    best
}

/// For each number of pieces in a sum's cells, whether it holds. `None` if that depends on where they are.
fn by_pieces(sum: &Sum, places: &[Place]) -> Option<Vec<bool>> {
    let mut when_empty = 0;
    let mut gain = None;
    for addend in &sum.addends {
        let Place { empty, piece, .. } = places[addend.cell];
        when_empty += addend.values[empty];
        let own = addend.values[piece] - addend.values[empty];
        if *gain.get_or_insert(own) != own {
            return None;
        }
    }
    let gain = gain?;
    Some(
        (0..=sum.addends.len() as i64)
            .map(|pieces| sum.allowed.contains(when_empty + gain * pieces))
            .collect(),
    )
}

/// The most pieces that a sum allows, if that is all that it says while there are fewer than `counts`.
fn limit(sum: &Sum, places: &[Place], counts: usize) -> Option<usize> {
    let mut holds = by_pieces(sum, places)?;
    holds.truncate(counts);
    let allowed = holds.iter().take_while(|&&holds| holds).count();
    if holds[allowed..].contains(&true) { None } else { allowed.checked_sub(1) }
}

/// The pairs that a constraint keeps apart, if it says that a piece in one cell leaves some others empty.
fn clashes(problem: &Problem, at: usize, additive: &Additive, places: &[Place]) -> Option<Vec<Limit>> {
    let Constraint::Linear { form, allowed } = &problem.constraints[at] else { return None };
    let mut terms: [(Var, i64); 2] = form.terms[..].try_into().ok()?;
    terms.order_by_key(|&(var, _)| matches!(additive.vars[var], Dependence::OnSeveral));
    let [(own, own_factor), (test, test_factor)] = terms;
    let Dependence::OnCell(trigger) = &additive.vars[own] else { return None };
    let Some(Definition::Member(inner, set)) = &problem.vars[test].definition else { return None };

    let Place { empty, piece, .. } = places[trigger.cell];
    let holds = |option: usize| {
        [0, 1].map(|truth| {
            allowed.contains(form.constant + own_factor * trigger.values[option] + test_factor * truth)
        })
    };
    let (low, high) = problem.bounds(inner);
    let required = match [holds(empty), holds(piece)] {
        [[true, true], [false, true]] => set.clone(),
        [[true, true], [true, false]] => set.complement(low, high),
        _ => return None,
    };
    let others = additive.sum(at, inner, &required)?;
    if limit(&others, places, usize::MAX)? > 0
        || others.addends.iter().any(|other| other.cell == trigger.cell)
    {
        return None;
    }
    Some(
        others
            .addends
            .iter()
            .map(|other| Limit { places: vec![trigger.cell, other.cell], most: 1 })
            .collect(),
    )
}

/// For each cell, whether a left-over rule depends on it. The domain of a defined variable may be a rule too.
fn watched_cells(problem: &Problem, additive: &Additive) -> Vec<bool> {
    let mut is_read = vec![false; problem.vars.len()];
    for var in additive.left_over.iter().flat_map(|&at| problem.constraints[at].vars()) {
        is_read[var] = true;
    }
    let mut is_watched = vec![false; additive.options.len()];
    for (var, variable) in problem.vars.iter().enumerate().rev() {
        match (&additive.vars[var], &variable.definition) {
            (Dependence::OnCell(addend), _) => is_watched[addend.cell] |= is_read[var],
            (_, Some(Definition::Member(..))) if !is_read[var] && variable.domain.covers(0, 1) => {}
            (_, definition) => {
                for operand in definition.iter().flat_map(Definition::vars) {
                    is_read[operand] = true;
                }
            }
        }
    }
    is_watched
}
