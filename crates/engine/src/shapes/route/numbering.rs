//! Cells numbered in turn, under rules that depend only on which cell comes just after which.
//!
//! One more place, *outside*, comes before the first cell and after the last. An *atom* is a variable on
//! two places that has one value if the second follows the first, one for the reverse, and one otherwise.
//! A rule is understood if its atoms all meet at one place, or if it is a sum of atoms with no slack.

use super::Route;
use crate::presolve::scopes::{self, Rule};
use crate::problem::{Constraint, Linear, Problem, ValueSet, Var};
use crate::shapes::pairs::{Permutation, Relation};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// A value of `None` means that the rules forbid that case.
#[derive(Clone, Copy)]
struct Atom {
    places: [usize; 2],
    forwards: Option<i64>,
    backwards: Option<i64>,
    otherwise: Option<i64>,
}

/// A rule in terms of atoms.
struct Parts {
    atoms: BTreeMap<Var, Atom>,
    /// The variables that are worked out from those, ascending.
    between: Vec<Var>,
}

/// Something that must be the same each time that it is met.
#[derive(Clone, Copy, Default)]
struct Steady<T> {
    first: Option<T>,
}

impl<T: Copy + PartialEq> Steady<T> {
    fn meet(&mut self, value: T) -> Result<(), NotUnderstood> {
        if *self.first.get_or_insert(value) == value { Ok(()) } else { Err(NotUnderstood) }
    }
}

/// The rule cannot be said by a table of steps, or not in the way that was tried.
struct NotUnderstood;

/// Crosses out the steps that the rules forbid.
struct Reader<'a, 'b> {
    permutation: &'a mut Permutation<'b>,
    problem: &'b Problem,
    is_closed: bool,
    /// The place after those of the cells, and so also their number.
    outside: usize,
    /// Among the cells and outside.
    steps: Vec<Vec<bool>>,
    /// For each variable, the cells under it, if those are few enough for an atom.
    under: Vec<Option<Vec<Var>>>,
}

/// If it `is_closed`, the least number comes after the greatest.
pub fn route(permutation: &mut Permutation, is_closed: bool) -> Option<Route> {
    let problem = permutation.problem;
    let outside = permutation.cells.len();
    let steps = steps_by_domains(permutation, is_closed)?;

    let rules = std::mem::take(&mut permutation.rules);
    let mut reader = Reader { permutation, problem, is_closed, outside, steps, under: cells_under(problem) };
    let outcome = rules.iter().try_for_each(|rule| reader.read(rule));
    let mut steps = reader.steps;
    permutation.rules = rules;
    outcome.ok()?;

    // The steps from and to outside become the route's ends.
    let may_end = |place: usize| [is_closed || steps[outside][place], is_closed || steps[place][outside]];
    let ends = (0..outside).map(may_end).collect();
    steps.truncate(outside);
    for from in &mut steps {
        from.truncate(outside);
    }
    Some(Route { ends, steps, is_closed, is_numbering: true })
}

/// Every step, but that a cell without the least number cannot be first, nor one without the greatest last.
/// `None` if a domain says any more than that.
fn steps_by_domains(permutation: &Permutation, is_closed: bool) -> Option<Vec<Vec<bool>>> {
    let outside = permutation.cells.len();
    let mut steps = vec![vec![true; outside + 1]; outside + 1];
    for (place, &cell) in permutation.cells.iter().enumerate() {
        let may_be_first = permutation.may_hold(place, 0);
        let may_be_last = permutation.may_hold(place, outside - 1);
        let lacking = outside - permutation.problem.domain(cell).size() as usize;
        let lacking_ends = [may_be_first, may_be_last].into_iter().filter(|&may| !may).count();
        let is_understood = if is_closed { lacking == 0 } else { lacking == lacking_ends };
        if !is_understood {
            return None;
        }
        steps[outside][place] = may_be_first && !is_closed;
        steps[place][outside] = may_be_last && !is_closed;
    }
    Some(steps)
}

fn cells_under(problem: &Problem) -> Vec<Option<Vec<Var>>> {
    let mut under: Vec<Option<Vec<Var>>> = Vec::new();
    for (var, variable) in problem.vars.iter().enumerate() {
        let cells = match &variable.definition {
            Some(definition) => one_or_two_cells(&definition.vars(), &under),
            None => Some(vec![var]),
        };
        under.push(cells);
    }
    under
}

fn one_or_two_cells(operands: &[Var], under: &[Option<Vec<Var>>]) -> Option<Vec<Var>> {
    let mut cells = BTreeSet::new();
    for &operand in operands {
        cells.extend(under[operand].as_ref()?);
    }
    if (1..=2).contains(&cells.len()) { Some(cells.into_iter().collect()) } else { None }
}

impl Reader<'_, '_> {
    fn read(&mut self, rule: &Rule) -> Result<(), NotUnderstood> {
        // Of a whole rule, all that matters is whether it holds.
        if (1..=2).contains(&rule.cells.len())
            && let Ok(atom) = self.atom(rule, |_| 0)
        {
            return self.forbid(atom);
        }
        if let [first, second] = rule.cells[..] {
            let outcome =
                self.read_pair(rule, first, second).or_else(|_| self.read_pair(rule, second, first));
            if outcome.is_ok() {
                return outcome;
            }
        }

        let parts = self.parts_of(rule)?;
        let some_atom = parts.atoms.values().next().ok_or(NotUnderstood)?;
        let is_centre = |place: &usize| parts.atoms.values().all(|atom| atom.places.contains(place));
        if let Some(centre) = some_atom.places.into_iter().find(is_centre) {
            return self.read_centred(centre, &parts, rule.constraint);
        }
        match rule.constraint {
            Some(Constraint::Linear { form, allowed }) if parts.between.is_empty() => {
                self.read_sum(form, allowed, &parts.atoms)
            }
            _ => Err(NotUnderstood),
        }
    }

    /// From the top down: a variable that is no atom is worked out from those below it.
    fn parts_of(&mut self, rule: &Rule) -> Result<Parts, NotUnderstood> {
        let mut needed = match rule.constraint {
            Some(constraint) => constraint.vars(),
            None => Vec::from_iter(rule.defined.last().copied()),
        };
        let mut parts = Parts { atoms: BTreeMap::new(), between: Vec::new() };
        while let Some(var) = needed.pop() {
            let definition = self.problem.vars[var].definition.as_ref().ok_or(NotUnderstood)?;
            if parts.atoms.contains_key(&var) || parts.between.contains(&var) {
                continue;
            }
            if let Ok(atom) = self.atom_of(var) {
                self.forbid(atom)?;
                parts.atoms.insert(var, atom);
            } else {
                parts.between.push(var);
                needed.extend(definition.vars());
            }
        }
        parts.between.sort_unstable();
        Ok(parts)
    }

    fn atom_of(&mut self, var: Var) -> Result<Atom, NotUnderstood> {
        let cells = self.under[var].clone().ok_or(NotUnderstood)?;
        let mut defined = vec![var];
        let mut next = 0;
        while let Some(&above) = defined.get(next) {
            for operand in self.problem.vars[above].definition.iter().flat_map(|definition| definition.vars())
            {
                if !cells.contains(&operand) && !defined.contains(&operand) {
                    defined.push(operand);
                }
            }
            next += 1;
        }
        self.atom(&Rule { constraint: None, cells, defined }, |value| value)
    }

    fn relation(&mut self, rule: &Rule) -> Result<Rc<Relation>, NotUnderstood> {
        self.permutation.relation(scopes::part(self.problem, &[rule]).problem).ok_or(NotUnderstood)
    }

    /// The numbers that a place may hold, from 0.
    fn numbers(&self, place: usize) -> Vec<usize> {
        (0..self.outside).filter(|&number| self.permutation.may_hold(place, number)).collect()
    }

    /// Whether the number `b` comes just after `a`.
    fn follows(&self, a: usize, b: usize) -> bool {
        b == a + 1 || (self.is_closed && a + 1 == self.outside && b == 0)
    }

    fn is_first(&self, number: usize) -> bool {
        !self.is_closed && number == 0
    }

    fn is_last(&self, number: usize) -> bool {
        !self.is_closed && number + 1 == self.outside
    }

    /// A rule on one or two cells as an atom, whose values are `what_matters` of its last variable's.
    fn atom(&mut self, rule: &Rule, what_matters: impl Fn(i64) -> i64) -> Result<Atom, NotUnderstood> {
        let relation = self.relation(rule)?;
        let mut forwards = Steady::default();
        let mut backwards = Steady::default();
        let mut otherwise = Steady::default();
        let mut meet = |is_forwards: bool, is_backwards: bool, value: Option<i64>| {
            let case = match (is_forwards, is_backwards) {
                (true, _) => &mut forwards,
                (false, true) => &mut backwards,
                (false, false) => &mut otherwise,
            };
            case.meet(value.map(&what_matters))
        };

        let places = match rule.cells[..] {
            [first, second] => [first, second].map(|cell| self.permutation.place(cell)),
            _ => [self.outside, self.permutation.place(rule.cells[0])],
        };
        let seconds = self.numbers(places[1]);
        if places[0] == self.outside {
            for &b in &seconds {
                meet(self.is_first(b), self.is_last(b), relation.get(0, b))?;
            }
        } else {
            for a in self.numbers(places[0]) {
                for &b in seconds.iter().filter(|&&b| b != a) {
                    meet(self.follows(a, b), self.follows(b, a), relation.get(a, b))?;
                }
            }
        }
        let [forwards, backwards, otherwise] =
            [forwards, backwards, otherwise].map(|case| case.first.flatten());
        Ok(Atom { places, forwards, backwards, otherwise })
    }

    /// Fails if the atom demands a step, which a table of steps cannot say.
    fn forbid(&mut self, atom: Atom) -> Result<(), NotUnderstood> {
        let [a, b] = atom.places;
        self.steps[a][b] &= atom.forwards.is_some();
        self.steps[b][a] &= atom.backwards.is_some();
        if atom.otherwise.is_some() { Ok(()) } else { Err(NotUnderstood) }
    }

    /// A rule on two cells that also asks whether `centre` is first or last.
    fn read_pair(&mut self, rule: &Rule, centre: Var, other: Var) -> Result<(), NotUnderstood> {
        // What may stand beside the centre, as `judge_apart` counts them.
        const OTHER: usize = 0;
        const OUTSIDE: usize = 1;
        const ANY_ELSE: usize = 2;
        let kind = |is_outside: bool, is_other: bool| match (is_outside, is_other) {
            (true, _) => OUTSIDE,
            (false, true) => OTHER,
            (false, false) => ANY_ELSE,
        };

        let relation = self.relation(rule)?;
        let [own_place, other_place] = [centre, other].map(|cell| self.permutation.place(cell));
        let theirs = self.numbers(other_place);
        let mut verdicts = [[Steady::default(); 3]; 3];
        for a in self.numbers(own_place) {
            for &b in theirs.iter().filter(|&&b| b != a) {
                let before = kind(self.is_first(a), self.follows(b, a));
                let after = kind(self.is_last(a), self.follows(a, b));
                let holds = if centre < other { relation.allows(a, b) } else { relation.allows(b, a) };
                verdicts[before][after].meet(holds)?;
            }
        }
        let near = [other_place, self.outside];
        self.judge_apart(own_place, &near, |before, after| verdicts[before][after].first == Some(true))
    }

    /// The rule depends only on what comes just before and after `centre`.
    fn read_centred(
        &mut self,
        centre: usize,
        parts: &Parts,
        constraint: Option<&Constraint>,
    ) -> Result<(), NotUnderstood> {
        let places = parts.atoms.values().flat_map(|atom| atom.places);
        let near: BTreeSet<usize> = places.filter(|&place| place != centre).collect();
        let near: Vec<usize> = near.into_iter().collect();
        let problem = self.problem;
        let mut values = vec![0; problem.vars.len()];
        self.judge_apart(centre, &near, |before, after| {
            let is_taken = |from: usize, to: usize| {
                (to == centre && near.get(before) == Some(&from))
                    || (from == centre && near.get(after) == Some(&to))
            };
            let is_in_domains = parts.work_out(problem, is_taken, &mut values);
            is_in_domains && constraint.is_none_or(|constraint| constraint.holds(&values))
        })
    }

    /// `holds` takes what comes before `centre` and what comes after, each as an index into `near`, or one
    /// past it for any other place. Fails unless it judges the two apart.
    fn judge_apart(
        &mut self,
        centre: usize,
        near: &[usize],
        mut holds: impl FnMut(usize, usize) -> bool,
    ) -> Result<(), NotUnderstood> {
        let any_else = near.len();
        let kinds = near.len() + 1;
        let kind = |place: usize| near.binary_search(&place).unwrap_or(any_else);
        let others = (0..=self.outside).filter(|&place| place != centre);
        let mut may_precede = vec![false; kinds];
        let mut may_follow = vec![false; kinds];
        for place in others.clone() {
            may_precede[kind(place)] |= self.steps[place][centre];
            may_follow[kind(place)] |= self.steps[centre][place];
        }

        let mut precedes = vec![false; kinds];
        let mut follows = vec![false; kinds];
        let mut failures = Vec::new();
        for before in (0..kinds).filter(|&kind| may_precede[kind]) {
            for after in (0..kinds).filter(|&kind| may_follow[kind]) {
                let is_one_place = before == after && before != any_else;
                if is_one_place {
                    continue;
                }
                if holds(before, after) {
                    precedes[before] = true;
                    follows[after] = true;
                } else {
                    failures.push((before, after));
                }
            }
        }
        // Two neighbours that each do well with some other must do well together.
        if failures.iter().any(|&(before, after)| precedes[before] && follows[after]) {
            return Err(NotUnderstood);
        }
        for place in others {
            self.steps[place][centre] &= precedes[kind(place)];
            self.steps[centre][place] &= follows[kind(place)];
        }
        Ok(())
    }

    /// The sum adds a weight for each step that is taken. It must need the most from every step, or the least.
    fn read_sum(
        &mut self,
        form: &Linear,
        allowed: &ValueSet,
        atoms: &BTreeMap<Var, Atom>,
    ) -> Result<(), NotUnderstood> {
        let outside = self.outside;
        let mut base = i128::from(form.constant);
        let mut weights = vec![vec![0i128; outside + 1]; outside + 1];
        for &(var, factor) in &form.terms {
            let Atom { places: [a, b], forwards, backwards, otherwise } = atoms[&var];
            let weight = |value: Option<i64>| i128::from(factor) * i128::from(value.unwrap_or(0));
            base += weight(otherwise);
            weights[a][b] += weight(forwards) - weight(otherwise);
            weights[b][a] += weight(backwards) - weight(otherwise);
        }

        // Steps are of three kinds: between cells, in from outside, and out again. A route takes so many of each.
        let kind = |from: usize, to: usize| match (from == outside, to == outside) {
            (false, false) => 0,
            (true, _) => 1,
            (false, true) => 2,
        };
        let taken = if self.is_closed { [outside as i128, 0, 0] } else { [outside as i128 - 1, 1, 1] };
        let pairs = (0..=outside).flat_map(|a| (0..=outside).filter(move |&b| a != b).map(move |b| (a, b)));
        for (sign, needed) in [(1, allowed.min()), (-1, allowed.max())] {
            let mut best = [None; 3];
            for (a, b) in pairs.clone().filter(|&(a, b)| self.steps[a][b]) {
                best[kind(a, b)] = best[kind(a, b)].max(Some(sign * weights[a][b]));
            }
            let best = best.map(|best| sign * best.unwrap_or(0));
            let best_sum = base + (0..3).map(|kind| taken[kind] * best[kind]).sum::<i128>();
            if best_sum == needed.into() {
                for (a, b) in pairs {
                    self.steps[a][b] &= weights[a][b] == best[kind(a, b)];
                }
                return Ok(());
            }
        }
        Err(NotUnderstood)
    }
}

impl Parts {
    /// Fills in the variables' values, given which steps are taken. Says whether all are in their domains.
    fn work_out(
        &self,
        problem: &Problem,
        is_taken: impl Fn(usize, usize) -> bool,
        values: &mut [i64],
    ) -> bool {
        for (&var, atom) in &self.atoms {
            let value = match atom.places {
                [a, b] if is_taken(a, b) => atom.forwards,
                [a, b] if is_taken(b, a) => atom.backwards,
                _ => atom.otherwise,
            };
            let Some(value) = value else { return false };
            values[var] = value;
        }
        problem.work_out(self.between.iter().copied(), values)
    }
}
