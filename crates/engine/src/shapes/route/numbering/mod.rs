//! Cells numbered in turn, under rules that depend only on what comes just after what.
//!
//! A *node* is a cell's place, or after those a gap in the numbers. A rule is understood if it depends only on
//! the two nodes beside one centre, and judges them apart; or if it is a `sum` over the steps with no slack.
//! Either is found from its *atoms*: values on one or two cells, whose `sides` say all about them.

mod sum;
mod verdicts;

use super::sides::{Outcomes, Side, Turns};
use super::{Course, Route, Stretch, is_too_much};
use crate::presolve::parts::Part;
use crate::presolve::scopes::{self, Rule};
use crate::problem::{Constraint, Problem, Var};
use crate::shapes::indices::Indices;
use crate::shapes::pairs::{Permutation, Wording, one_or_two_places, part_under};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::rc::Rc;
use verdicts::Verdicts;

/// Of the values that a rule works out from its atoms. It also bounds how deep the reading goes.
const MOST_BETWEEN: usize = 256;
/// The work of looking up an atom, for each of its variables.
const AN_ATOM: usize = 16;

/// A node, or `None` for any cell that the rule does not read.
type Neighbour = Option<usize>;

struct Atom {
    /// `None` if it is the whole rule.
    var: Option<Var>,
    places: Vec<usize>,
    outcomes: Rc<Outcomes>,
}

/// A rule in terms of atoms.
#[derive(Default)]
struct Parts {
    atoms: Vec<Atom>,
    /// The variables that are worked out from those.
    between: BTreeSet<Var>,
}

/// The nodes that may stand on one side of each node.
type Beside = Vec<Indices>;

/// Crosses out the steps that the rules forbid.
struct Reader<'a, 'b> {
    permutation: &'a mut Permutation<'b>,
    problem: &'b Problem,
    turns: &'a Turns,
    /// The number of cells, which is also the node of gap 0.
    cells: usize,
    /// A step needs both: `before[b]` has `a`, and `after[a]` has `b`.
    before: Beside,
    after: Beside,
    /// For each variable, the places under it, if those are few enough for an atom.
    under: Vec<Option<Vec<usize>>>,
    outcomes: FxHashMap<(Wording, bool, Side), Option<Rc<Outcomes>>>,
    values: Vec<i64>,
}

pub fn route(permutation: &mut Permutation, turns: &Turns) -> Option<Route> {
    let cells = permutation.cells.len();
    // Each gap is tried beside each cell.
    if !permutation.spend(cells * turns.gap_count()) {
        return None;
    }
    let turns_of_ranks = |ranks: &Indices| {
        let shifted = ranks.ranges().map(|ranks| ranks.start + turns.least..ranks.end + turns.least);
        let parts = |turns: std::ops::Range<usize>| {
            [
                turns.start..turns.end.min(cells),
                turns.start.saturating_sub(cells)..turns.end.saturating_sub(cells),
            ]
        };
        Indices::from_ranges(shifted.flat_map(parts))
    };
    let domains: Vec<Indices> = permutation.domains().iter().map(turns_of_ranks).collect();

    let rules = Rc::clone(&permutation.rules);
    let mut reader = Reader::new(permutation, turns, &domains);
    let mut left_over = Vec::new();
    for at in reader.permutation.own_rules.clone() {
        if !reader.read(&rules[at]) {
            left_over.push(at);
        }
        if is_too_much(left_over.len(), reader.permutation) {
            return None;
        }
    }
    Some(Route {
        course: reader.course(),
        is_closed: turns.is_closed,
        is_numbering: true,
        cells: permutation.cells.clone(),
        numbers: turns.numbers.clone(),
        turns: domains,
        left_over: permutation.left_over(left_over),
        narrowed: Vec::new(),
    })
}

/// The variables that a rule reads directly.
fn tops(rule: &Rule) -> Vec<Var> {
    match rule.constraint {
        Some(constraint) => constraint.vars(),
        None => Vec::from_iter(rule.defined.last().copied()),
    }
}

impl<'a, 'b> Reader<'a, 'b> {
    /// With every step that the cells' `domains`, as turns, leave possible.
    fn new(permutation: &'a mut Permutation<'b>, turns: &'a Turns, domains: &[Indices]) -> Self {
        let cells = domains.len();
        let beside = |domain: &Indices, ends: &[(usize, usize)]| {
            let held = ends.iter().filter(|&&(turn, _)| domain.contains(turn));
            let gaps: Indices = held.map(|&(_, gap)| cells + gap).collect();
            let is_always_at_an_end = gaps.len() == domain.len();
            if is_always_at_an_end { gaps } else { gaps.union(&Indices::below(cells)) }
        };
        let mut firsts = Vec::new();
        let mut lasts = Vec::new();
        for (at, stretch) in turns.stretches[..turns.gap_count()].iter().enumerate() {
            firsts.push((stretch.start, at));
            lasts.push((stretch.end - 1, turns.gap_after(at)));
        }
        let [before, after] = [firsts, lasts].map(|ends| {
            let of_gaps = ends.iter().map(|_| Indices::below(cells));
            domains.iter().map(|domain| beside(domain, &ends)).chain(of_gaps).collect()
        });

        let problem = permutation.problem;
        Self {
            under: permutation.places_under(),
            permutation,
            problem,
            turns,
            cells,
            before,
            after,
            outcomes: FxHashMap::default(),
            values: problem.least_values(),
        }
    }

    fn course(self) -> Course {
        let Self { turns, cells, before, after, .. } = self;
        let both = |one: &Beside, other: &Beside| -> Beside {
            let other = Indices::transposed(other, one.len());
            let places = Indices::below(cells);
            (0..one.len())
                .map(|node| one[node].intersect(&other[node]).intersect(&places).but(node))
                .collect()
        };
        let mut steps = both(&after, &before);
        let back_steps = both(&before, &after);
        let mut stretches = Vec::new();
        for (at, stretch) in turns.stretches.iter().enumerate() {
            let beside_gap = |steps: &Beside, gap: usize| match turns.is_closed {
                true => Indices::below(cells),
                false => steps[cells + gap].clone(),
            };
            let firsts = beside_gap(&steps, at);
            let lasts = beside_gap(&back_steps, turns.gap_after(at));
            stretches.push(Stretch { length: stretch.len(), firsts, lasts });
        }
        steps.truncate(cells);
        Course { steps, stretches }
    }

    fn allows(&self, from: usize, to: usize) -> bool {
        self.after[from].contains(to) && self.before[to].contains(from)
    }

    /// Says whether the steps now say all that the rule does.
    fn read(&mut self, rule: &Rule) -> bool {
        // `b = a + 1` tells what comes after one cell, and what comes before the other.
        let mut is_understood = false;
        for centre in self.shared_places(rule) {
            is_understood |= self.read_around(centre, rule);
        }
        let mut gaps = self.cells..self.before.len();
        if is_understood || gaps.any(|gap| self.read_around(gap, rule)) {
            return true;
        }
        match rule.constraint {
            Some(Constraint::Linear { form, allowed }) => self.read_sum(form, allowed),
            _ => false,
        }
    }

    /// The places that are under all of the rule's largest values on one or two cells.
    fn shared_places(&self, rule: &Rule) -> Vec<usize> {
        let mut open = tops(rule);
        if let Some(places) = one_or_two_places(&open, &self.under) {
            return places;
        }
        let mut shared: Option<Vec<usize>> = None;
        let mut seen = BTreeSet::new();
        while let Some(var) = open.pop() {
            match (&self.under[var], &self.problem.vars[var].definition) {
                (Some(places), _) => {
                    shared.get_or_insert_with(|| places.clone()).retain(|place| places.contains(place));
                }
                (None, Some(definition)) if seen.insert(var) => open.extend(definition.vars()),
                _ => {}
            }
        }
        shared.unwrap_or_default()
    }

    fn read_around(&mut self, centre: usize, rule: &Rule) -> bool {
        let Some(parts) = self.parts_of(rule, centre) else { return false };
        let is_one_atom = parts.atoms.iter().any(|atom| atom.var.is_none());
        let constraint = rule.constraint.filter(|_| !is_one_atom);

        let mut near: BTreeSet<usize> = parts.atoms.iter().flat_map(|atom| &atom.places).copied().collect();
        near.extend(self.cells..self.before.len());
        near.remove(&centre);
        let kinds = |is_possible: &dyn Fn(usize) -> bool| -> Vec<Neighbour> {
            near.iter().copied().filter(|&node| is_possible(node)).map(Some).chain([None]).collect()
        };
        let befores = kinds(&|node| self.allows(node, centre));
        let afters = kinds(&|node| self.allows(centre, node));

        let mut verdicts = Verdicts::default();
        for &before in &befores {
            for &after in &afters {
                if !self.can_flank(before, after) {
                    continue;
                }
                if !self.permutation.spend(parts.atoms.len() + parts.between.len()) {
                    return false;
                }
                if let Some(holds) = self.holds(&parts, constraint, [before, after]) {
                    verdicts.record([before, after], holds);
                }
            }
        }
        let Some([barred_before, barred_after]) = verdicts.barred() else { return false };
        let kept = |nodes: &Indices, barred: BTreeSet<Neighbour>| {
            let nodes = nodes.without(&barred.iter().flatten().copied().collect());
            if barred.contains(&None) { nodes.intersect(&near.iter().copied().collect()) } else { nodes }
        };
        self.before[centre] = kept(&self.before[centre], barred_before);
        self.after[centre] = kept(&self.after[centre], barred_after);
        true
    }

    /// Whether two neighbours can stand on either side of one node.
    fn can_flank(&self, before: Neighbour, after: Neighbour) -> bool {
        let (Some(before), Some(after)) = (before, after) else { return true };
        match (before.checked_sub(self.cells), after.checked_sub(self.cells)) {
            (Some(gap), Some(next)) => {
                self.turns.stretches[gap].len() == 1 && self.turns.gap_after(gap) == next
            }
            _ => before != after,
        }
    }

    /// Whether the rule holds between these neighbours. `None` if the domains rule them out anyway.
    fn holds(
        &mut self,
        parts: &Parts,
        constraint: Option<&Constraint>,
        neighbours: [Neighbour; 2],
    ) -> Option<bool> {
        let mut is_in_domains = true;
        for atom in &parts.atoms {
            let sides =
                neighbours.map(|node| node.map_or(Side::Elsewhere, |node| self.side(node, &atom.places)));
            match (*atom.outcomes.get(sides)?, atom.var) {
                (Some(value), Some(var)) => self.values[var] = value,
                (outcome, _) => is_in_domains &= outcome.is_some(),
            }
        }
        let is_in_domains =
            is_in_domains && self.problem.work_out(parts.between.iter().copied(), &mut self.values);
        Some(is_in_domains && constraint.is_none_or(|constraint| constraint.holds(&self.values)))
    }

    /// A node as an atom on these `places` knows it.
    fn side(&self, node: usize, places: &[usize]) -> Side {
        match node.checked_sub(self.cells) {
            Some(gap) => Side::Gap(gap),
            None => places.iter().position(|&place| place == node).map_or(Side::Elsewhere, Side::Cell),
        }
    }

    /// `None` unless the nodes beside `centre` settle the rule.
    fn parts_of(&mut self, rule: &Rule, centre: usize) -> Option<Parts> {
        let mut parts = Parts::default();
        let tops = tops(rule);
        if tops.iter().all(|&var| self.take_apart(var, centre, &mut parts)) {
            return Some(parts);
        }
        let places = one_or_two_places(&tops, &self.under)?;
        let atom = self.atom(None, scopes::part(self.problem, &[rule]), places, centre)?;
        Some(Parts { atoms: vec![atom], between: BTreeSet::new() })
    }

    /// Adds what settles `var`. Its operands are tried first, since the smaller atoms are the cheaper to read.
    fn take_apart(&mut self, var: Var, centre: usize, parts: &mut Parts) -> bool {
        let is_taken = parts.between.contains(&var) || parts.atoms.iter().any(|atom| atom.var == Some(var));
        if is_taken {
            return true;
        }
        if parts.between.len() > MOST_BETWEEN || !self.permutation.spend(1 + parts.atoms.len()) {
            return false;
        }
        let problem = self.problem;
        let operands =
            problem.vars[var].definition.as_ref().map(|definition| definition.vars()).unwrap_or_default();
        if !operands.is_empty() && operands.iter().all(|&operand| problem.is_defined(operand)) {
            let atoms_before = parts.atoms.len();
            let between_before = parts.between.clone();
            parts.between.insert(var);
            if operands.iter().all(|&operand| self.take_apart(operand, centre, parts)) {
                return true;
            }
            parts.atoms.truncate(atoms_before);
            parts.between = between_before;
        }
        let Some(atom) = self.atom_of(var, centre) else { return false };
        parts.atoms.push(atom);
        true
    }

    fn atom_of(&mut self, var: Var, centre: usize) -> Option<Atom> {
        let places = self.under[var].clone()?;
        self.atom(Some(var), part_under(self.problem, var), places, centre)
    }

    fn atom(&mut self, var: Option<Var>, part: Part, places: Vec<usize>, centre: usize) -> Option<Atom> {
        let centre = self.side(centre, &places);
        let part = part.problem;
        if centre == Side::Elsewhere || !self.permutation.spend(AN_ATOM * part.vars.len()) {
            return None;
        }
        let is_rule = var.is_none();
        let key = ((part.vars.clone(), part.constraints.clone()), is_rule, centre);
        let read = || Outcomes::of(&part, is_rule, centre, self.turns, self.permutation).map(Rc::new);
        let outcomes = self.outcomes.entry(key).or_insert_with(read).clone()?;
        Some(Atom { var, places, outcomes })
    }
}
