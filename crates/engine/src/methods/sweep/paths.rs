//! The orders of a course, as sets of its steps that make one path for each stretch.
//!
//! A state is the `strands` on the border, and for each stretch which of its ends are behind the border and how
//! many steps it still needs. The longest stretch takes whatever steps are left, and so counts none. A plain count
//! keeps the steps of the next longest as the powers of a polynomial instead, which merges far more states.

use super::fields::{Closing, Field, Fields, State};
use super::legend::{Legend, Trail};
use super::statistic::Statistic;
use super::strands::{End, FIRST, Itinerary, Joined, LAST, LOOSE, Link, Strands, Vacated, roles};
use super::transfer::{Recurrence, Step, Transfer, Weight};
use crate::problem::Linear;
use crate::problem::repeatable::Repeatable;
use crate::run::Feature;
use crate::run::cost::sweep::*;
use crate::run::work::Cost;
use crate::shapes::indices::Indices;
use crate::shapes::route::{Course, Route, Stretch};
use loshu_model::Int;
use std::sync::Arc;

/// Neither end of a stretch is behind the border. After the first, `ends` has its roles, and after both it is 0.
const NO_END: u64 = 4;
/// A role that no end has.
const NO_ROLE: u64 = 8;
/// A label has two digits in this base. Each is 0, or one more than the number of a link that is taken. If only
/// the high one is not 0, it is one more than the number of a single.
const LABEL_BASE: usize = 256;
/// A shorter stretch is better counted in the state, where it ends the paths that overrun it.
const FEWEST_POWERS: usize = 5;

#[derive(Debug)]
struct Paths {
    strands: Strands,
    /// One for each stretch.
    tallies: Vec<Tally>,
    turns: Vec<Turn>,
    /// The stretch whose steps are powers. With one, labels say nothing of choices.
    in_powers: Option<usize>,
}

#[derive(Debug)]
struct Tally {
    ends: Field,
    steps_left: Option<Field>,
}

/// A place comes onto the border, and takes up to two steps back to it.
#[derive(Debug)]
struct Turn {
    place: usize,
    slot: usize,
    links: Vec<Link>,
    /// The stretches of one place that it may be.
    singles: Vec<usize>,
    leaving: Vec<Leaving>,
    deadlines: Vec<Deadline>,
}

#[derive(Debug)]
struct Leaving {
    slot: usize,
    place: usize,
    /// For each stretch.
    roles: Vec<u8>,
}

/// What a stretch must have done after some turn, if the places that are still to leave are to finish it.
#[derive(Debug)]
struct Deadline {
    stretch: usize,
    most_steps_left: u64,
    /// Unless it has both its ends, it must have one with this role. 0 asks for nothing.
    role: u64,
}

/// Sweeps the steps that are allowed, so that trails can be read. `None` if some rule is left over.
pub fn directly(route: &Route, rival: Cost) -> Option<Recurrence> {
    sweep(route, None, rival)
}

/// The same for a plain count.
pub fn for_counting(route: &Route, rival: Cost) -> Option<Recurrence> {
    let stretches = &route.course.stretches;
    let longest = route.course.longest_stretch();
    let next_longest =
        (0..stretches.len()).filter(|&at| at != longest).max_by_key(|&at| stretches[at].length);
    sweep(route, next_longest.filter(|&at| stretches[at].length >= FEWEST_POWERS), rival)
}

fn sweep(route: &Route, in_powers: Option<usize>, rival: Cost) -> Option<Recurrence> {
    if !route.is_whole() {
        return None;
    }
    let course = route.opened();
    let itinerary = Itinerary::new(&course, rival)?;
    let mut fields = Fields::default();
    let mut tallies = Vec::new();
    for (at, stretch) in course.stretches.iter().enumerate() {
        let steps = stretch.length as u64 - 1;
        let is_counted = at != course.longest_stretch() && Some(at) != in_powers;
        let steps_left = if is_counted { Some(fields.open(steps, steps)?) } else { None };
        tallies.push(Tally { ends: fields.open(NO_END, NO_END)?, steps_left });
    }
    let strands = Strands::new(&course, &itinerary, false, &mut fields)?;
    let through = course.stretches_through();
    let turns = turns(&course, &itinerary, &strands, &through);
    let paths = Arc::new(Paths { strands, tallies, turns, in_powers });

    let steps = paths.steps(&course, &itinerary, &through, &mut fields);
    let mut recurrence = Recurrence::new(Arc::clone(&paths), fields.words(), steps);
    recurrence.worth = vec![Int::ZERO; in_powers.map_or(0, |at| course.stretches[at].length - 1)];
    recurrence.worth.push(route.copies().into());
    if course.stretches.len() > 1 {
        recurrence.features.push(Feature::Stretches);
    }
    if paths.strands.is_directed() {
        recurrence.features.push(Feature::OneWaySteps);
    }
    if in_powers.is_none()
        && paths.turns.iter().all(|turn| turn.links.len().max(turn.singles.len()) < LABEL_BASE)
    {
        let route = route.clone();
        recurrence.legend = Some(Legend::ByTrail(Box::new(move |trail, values| {
            route.fill_opened(paths.order(&course, trail), trail.copy, values);
        })));
    }
    Some(recurrence)
}

/// The same for a `form` in one cell of a numbering, with what each edge adds to that. The route is cut in two at
/// that cell, into stretches of any length, and the cell's number is the length of the first.
pub fn cut_at_cell(route: &Route, form: &Linear, rival: Cost) -> Option<(Recurrence, Statistic)> {
    let &[(cell, factor)] = &form.terms[..] else { return None };
    let (place, numbers) = route.place_and_numbers(cell)?;
    let gap = numbers[1] - numbers[0];
    let is_even = numbers.windows(2).all(|pair| pair[1] - pair[0] == gap);
    if !is_even || !route.is_whole() || route.is_closed || route.course.stretches.len() != 1 {
        return None;
    }
    // No gain may be negative.
    let unit = factor.checked_mul(gap)?;
    let is_reversed = unit < 0;
    let first_number = if is_reversed { numbers[numbers.len() - 1] } else { numbers[0] };
    let least = factor.checked_mul(first_number)?.checked_add(form.constant)?;
    let course = cut(if is_reversed { route.course.reversed() } else { route.course.clone() }, place);
    let twin = course.places() - 1;

    let itinerary = Itinerary::new(&course, rival)?;
    let mut fields = Fields::default();
    let ends = [fields.open(NO_END, NO_END)?, fields.open(NO_END, NO_END)?];
    let tallies = ends.map(|ends| Tally { ends, steps_left: None }).into();
    let strands = Strands::new(&course, &itinerary, false, &mut fields)?;
    let mut through = vec![Indices::below(2); course.places()];
    through[place] = Indices::from_iter([0]);
    through[twin] = Indices::from_iter([1]);
    let mut turns = turns(&course, &itinerary, &strands, &through);
    for turn in &mut turns {
        let may_be_alone = |&stretch: &usize| roles(&course.stretches[stretch], turn.place) == FIRST | LAST;
        turn.singles = through[turn.place].iter().filter(may_be_alone).collect();
    }
    if turns.iter().any(|turn| turn.links.len() >= LABEL_BASE) {
        return None;
    }
    let gains = turns.iter().map(Turn::steps_in_first_stretch).collect();
    let statistic = Statistic { gains, least, unit: unit.checked_abs()?, span: twin as u64 - 1 };

    let paths = Arc::new(Paths { strands, tallies, turns, in_powers: None });
    let steps = paths.steps(&course, &itinerary, &through, &mut fields);
    let mut recurrence = Recurrence::new(Arc::clone(&paths), fields.words(), steps);
    recurrence.features.push(Feature::CutRoute);
    let route = route.clone();
    recurrence.legend = Some(Legend::ByTrail(Box::new(move |trail, values| {
        let mut order = paths.order(&course, trail);
        order.retain(|&place| place != twin);
        if is_reversed {
            order.reverse();
        }
        route.fill(&order, values);
    })));
    Some((recurrence, statistic))
}

/// A course of one stretch as two: up to a place, and on from a twin of it, which is the last place. Their lengths
/// mean only that each may have steps.
fn cut(Course { mut steps, stretches }: Course, place: usize) -> Course {
    let own = Indices::from_iter([place]);
    let twin = Indices::from_iter([steps.len()]);
    let with_twin =
        |places: &Indices| if places.contains(place) { places.union(&twin) } else { places.clone() };
    steps = steps.iter().map(with_twin).collect();
    steps.push(steps[place].clone());
    let Stretch { length, firsts, lasts } = &stretches[0];
    let before = Stretch { length: *length, firsts: firsts.clone(), lasts: own };
    let after = Stretch { length: *length, lasts: with_twin(lasts).but(place), firsts: twin };
    Course { steps, stretches: vec![before, after] }
}

impl Turn {
    /// For each label.
    fn steps_in_first_stretch(&self) -> Vec<u64> {
        let is_first = |digit: usize| {
            digit.checked_sub(1).and_then(|link| self.links.get(link)).is_some_and(|link| link.stretch == 0)
        };
        let steps = |label: usize| match [label % LABEL_BASE, label / LABEL_BASE] {
            [0, _] => 0,
            [low, high] => u64::from(is_first(low)) + u64::from(is_first(high)),
        };
        (0..LABEL_BASE * (self.links.len().max(self.singles.len()) + 1)).map(steps).collect()
    }
}

fn turns(course: &Course, itinerary: &Itinerary, strands: &Strands, through: &[Indices]) -> Vec<Turn> {
    // For each stretch, how many of the places that have not left can be in it, be its first, and be its last.
    let mut staying = vec![[0; 3]; course.stretches.len()];
    let uses = |place: usize, stretch: usize| {
        let roles = roles(&course.stretches[stretch], place);
        [1, u64::from(roles & FIRST != 0), u64::from(roles & LAST != 0)]
    };
    for (place, stretches) in through.iter().enumerate() {
        for stretch in stretches.iter() {
            for (count, uses) in staying[stretch].iter_mut().zip(uses(place, stretch)) {
                *count += uses;
            }
        }
    }

    let mut turns = Vec::new();
    let all_links = strands.links(course, itinerary, through);
    for ((&place, visit), links) in itinerary.order.iter().zip(&itinerary.visits).zip(all_links) {
        let mut leaving = Vec::new();
        let mut touched = Indices::default();
        for &(slot, place) in &visit.leaving {
            let roles = course.stretches.iter().map(|stretch| roles(stretch, place) as u8).collect();
            leaving.push(Leaving { slot, place, roles });
            touched = touched.union(&through[place]);
            for stretch in through[place].iter() {
                for (count, uses) in staying[stretch].iter_mut().zip(uses(place, stretch)) {
                    *count -= uses;
                }
            }
        }

        let mut deadlines = Vec::new();
        for stretch in touched.iter() {
            let [places, firsts, lasts] = staying[stretch];
            let role = match (firsts, lasts) {
                (0, 0) => NO_ROLE,
                (0, _) => FIRST,
                (_, 0) => LAST,
                _ => 0,
            };
            if role != 0 || stretch != course.longest_stretch() {
                deadlines.push(Deadline { stretch, most_steps_left: places.saturating_sub(1), role });
            }
        }
        let is_single = |&stretch: &usize| {
            course.stretches[stretch].length == 1 && roles(&course.stretches[stretch], place) == FIRST | LAST
        };
        let singles = through[place].iter().filter(is_single).collect();
        turns.push(Turn { place, slot: visit.slot, links, singles, leaving, deadlines });
    }
    turns
}

impl Paths {
    fn steps(
        &self,
        course: &Course,
        itinerary: &Itinerary,
        through: &[Indices],
        fields: &mut Fields,
    ) -> Vec<Step> {
        let mut steps = Vec::new();
        for (turn, visit) in self.turns.iter().zip(&itinerary.visits) {
            if steps.len() + 1 == self.turns.len() {
                for tally in &self.tallies {
                    for field in std::iter::once(tally.ends).chain(tally.steps_left) {
                        fields.close(field, Closing::AtZero);
                    }
                }
            }
            // The stretches that pass this place are taken to be those that cross the border.
            let near = &through[turn.place];
            let counted = near.iter().filter(|&stretch| self.tallies[stretch].steps_left.is_some());
            let ln_counts: f64 =
                counted.map(|at| (course.stretches[at].length as f64 / 4.0).log_e_1p()).sum();
            let ln_ends = (visit.width as f64).log_e_1p();
            let links = turn.links.len() as f64;
            steps.push(Step {
                frame: fields.end_step(),
                ln_states: self.strands.ln_borders(visit.width, 2.0, near.len()) + ln_ends + ln_counts,
                degree: self.in_powers.map_or(0, |at| (course.stretches[at].length - 1).min(steps.len() + 2)),
                state_cost: A_STATE + A_MOVE * links * (visit.neighbours.len() + 1) as f64 / 2.0,
                edge_cost: A_MOVE * turn.leaving.len() as f64,
            });
        }
        steps
    }

    /// Takes a step. Says whether it can be taken.
    #[inline(always)]
    fn take<const W: usize>(&self, state: &mut State<W>, slot: usize, link: &Link) -> bool {
        let Some(joined) = self.strands.join(state, slot, link) else { return false };
        let Some(steps_left) = self.tallies[link.stretch].steps_left else { return true };
        let is_complete = matches!(joined, Joined::Complete { .. });
        steps_left.take(state) && !(is_complete && steps_left.get(state) > 0)
    }

    /// Frees the slots that the turn gives up. Returns the ways to walk the paths whose second end that was,
    /// which is 0 if the state is dead.
    #[inline(always)]
    fn leave<const W: usize>(&self, state: &mut State<W>, turn: &Turn) -> u32 {
        let mut times = 1;
        for leaving in &turn.leaving {
            let End { mate, stretch, roles } = match self.strands.vacate(state, leaving.slot) {
                Vacated::Inner => continue,
                Vacated::Alone => return 0,
                Vacated::End(end) => end,
            };
            let roles = roles & u64::from(leaving.roles[stretch]);
            if roles == 0 {
                return 0;
            }
            self.strands.tell(state, mate, LOOSE);
            let ends = self.tallies[stretch].ends;
            let other_end = ends.get(state);
            if other_end == NO_END {
                ends.set(state, roles);
            } else {
                ends.set(state, 0);
                times *= directions(other_end, roles);
            }
        }

        for &Deadline { stretch, most_steps_left, role } in &turn.deadlines {
            let Tally { ends, steps_left } = self.tallies[stretch];
            let lacks_end = role != 0 && ends.get(state) != 0 && ends.get(state) & role == 0;
            if lacks_end || steps_left.is_some_and(|left| left.get(state) > most_steps_left) {
                return 0;
            }
        }
        times
    }

    /// Of an edge whose choice has these two digits.
    #[inline(always)]
    fn label(&self, turn: &Turn, low: usize, high: usize) -> u16 {
        let Some(stretch) = self.in_powers else { return (low + LABEL_BASE * high) as u16 };
        match low.checked_sub(1) {
            Some(link) if turn.links[link].stretch == stretch => 1 + u16::from(high > 0),
            _ => 0,
        }
    }

    /// The places in the order that a trail stands for.
    fn order(&self, course: &Course, trail: &Trail) -> Vec<usize> {
        let mut nexts = vec![Vec::new(); self.turns.len()];
        let mut steps_at = vec![0; self.turns.len()];
        let mut stretch_of = vec![0; self.turns.len()];
        let mut leaves_at = vec![0; self.turns.len()];
        for (at, (turn, choice)) in self.turns.iter().zip(&trail.choices).enumerate() {
            let digits = [usize::from(choice.label) % LABEL_BASE, usize::from(choice.label) / LABEL_BASE];
            if let [0, single @ (1..)] = digits {
                stretch_of[turn.place] = turn.singles[single - 1];
            } else {
                for link in digits.iter().filter_map(|digit| Some(&turn.links[digit.checked_sub(1)?])) {
                    let is_two_way = !self.strands.is_directed();
                    for (from, to, is_taken) in [
                        (link.place, turn.place, link.is_inward()),
                        (turn.place, link.place, !link.is_inward()),
                    ] {
                        steps_at[from] += 1;
                        stretch_of[from] = link.stretch;
                        if is_taken || is_two_way {
                            nexts[from].push(to);
                        }
                    }
                }
            }
            for leaving in &turn.leaving {
                leaves_at[leaving.place] = at;
            }
        }

        // A path that can be walked either way has a bit in the copy of the edge on which its second end left.
        let mut ends = vec![Vec::new(); course.stretches.len()];
        for place in (0..self.turns.len()).filter(|&place| steps_at[place] < 2) {
            ends[stretch_of[place]].push(place);
        }
        let mut copies: Vec<u32> = trail.choices.iter().map(|choice| choice.copy).collect();
        let mut order = Vec::new();
        for (stretch, ends) in course.stretches.iter().zip(ends) {
            let [one, other] = [ends[0], ends[ends.len() - 1]];
            let leads = |first: usize, last: usize| {
                !nexts[first].is_empty() && stretch.firsts.contains(first) && stretch.lasts.contains(last)
            };
            let mut is_from_one = leads(one, other);
            if is_from_one && leads(other, one) {
                let copy = &mut copies[leaves_at[one].max(leaves_at[other])];
                is_from_one = copy.is_multiple_of(2);
                *copy /= 2;
            }
            order.extend(path_from(if is_from_one { one } else { other }, &nexts));
        }
        order
    }
}

/// Follows the steps, never straight back.
fn path_from(first: usize, nexts: &[Vec<usize>]) -> Vec<usize> {
    let mut path = vec![first];
    let mut previous = first;
    let mut place = first;
    while let Some(&next) = nexts[place].iter().find(|&&next| next != previous) {
        path.push(next);
        previous = place;
        place = next;
    }
    path
}

/// The ways to walk a path whose two ends may have these roles.
#[inline(always)]
fn directions(one: u64, other: u64) -> u32 {
    let leads = |start: u64, end: u64| (start & FIRST != 0) & (end & LAST != 0);
    u32::from(leads(one, other)) + u32::from(leads(other, one))
}

impl Transfer for Arc<Paths> {
    type Scratch = ();

    #[inline(always)]
    fn successors<const W: usize>(
        &self,
        step: usize,
        state: State<W>,
        _: &mut (),
        emit: &mut impl FnMut(State<W>, Weight),
    ) {
        let paths: &Paths = self;
        let turn = &paths.turns[step];
        let mut finish = |mut next: State<W>, low: usize, high: usize| {
            let times = paths.leave(&mut next, turn);
            if times > 0 {
                emit(next, Weight { times, label: paths.label(turn, low, high) });
            }
        };
        finish(state, 0, 0);
        for (at, first) in turn.links.iter().enumerate() {
            let mut once = state;
            if !paths.take(&mut once, turn.slot, first) {
                continue;
            }
            finish(once, at + 1, 0);
            let earlier = turn.links[..at].iter().enumerate().rev();
            for (other, second) in earlier.take_while(|(_, link)| link.stretch == first.stretch) {
                let mut twice = once;
                if paths.take(&mut twice, turn.slot, second) {
                    finish(twice, at + 1, other + 1);
                }
            }
        }
        for (at, &stretch) in turn.singles.iter().enumerate() {
            let ends = paths.tallies[stretch].ends;
            if ends.get(&state) == NO_END {
                let mut next = state;
                ends.set(&mut next, 0);
                paths.strands.set_apart(&mut next, turn.slot);
                finish(next, 0, at + 1);
            }
        }
    }
}
