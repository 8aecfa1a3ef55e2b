//! The turns at which a walk along the course can be at each place.
//!
//! Presolving narrows domains by distance and by parity. A walk, which may visit a place twice, obeys all of
//! that, so those domains say nothing more than the course does.

use super::{Course, Route};
use crate::shapes::indices::Indices;
use std::ops::Range;

/// Of steps, times stretches. Beyond it, every place is taken to be within reach at every turn.
const MOST_STEPS: usize = 1 << 25;

/// Every second turn from `first` to `last`. In a graph whose steps go both ways, a place has two such spans.
#[derive(Clone, Copy)]
pub struct Span {
    first: usize,
    last: usize,
}

impl Span {
    pub fn turns(self) -> impl Iterator<Item = usize> {
        (self.first..=self.last).step_by(2)
    }

    fn within(self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let first = self.first + range.start.saturating_sub(self.first).next_multiple_of(2);
        (first..range.end.min(self.last + 1)).step_by(2)
    }

    fn meets(self, turns: &Indices) -> bool {
        turns.ranges().any(|range| self.within(range).next().is_some())
    }

    fn intersect(self, other: Self) -> Option<Self> {
        let both = Self { first: self.first.max(other.first), last: self.last.min(other.last) };
        if self.first % 2 == other.first % 2 && both.first <= both.last { Some(both) } else { None }
    }
}

/// For each place, the turns below `length` at which a walk from one of the `starts` can be there.
///
/// It follows only how each turn differs from the last but one, so a long thin graph takes linear time.
fn walk(steps: &[Indices], starts: &Indices, length: usize) -> Vec<Vec<Span>> {
    let mut spans = vec![Vec::new(); steps.len()];
    // For the even turns and the odd: the steps that now lead to each place, and since when any has.
    let mut supports = [vec![0isize; steps.len()], vec![0; steps.len()]];
    let mut since = [vec![None; steps.len()], vec![None; steps.len()]];
    let mut touched = Vec::new();
    for turn in 0..length {
        let parity = turn % 2;
        // The starts need no step at turn 0, and at turn 2 they do.
        if turn == 0 || turn == 2 {
            for start in starts.iter() {
                supports[0][start] += if turn == 0 { 1 } else { -1 };
                touched.push(start);
            }
        }
        for place in std::mem::take(&mut touched) {
            let is_reached = supports[parity][place] > 0;
            if is_reached == since[parity][place].is_some() {
                continue;
            }
            match since[parity][place].take() {
                Some(first) => spans[place].push(Span { first, last: turn - 2 }),
                None => since[parity][place] = Some(turn),
            }
            for next in steps[place].iter() {
                supports[1 - parity][next] += if is_reached { 1 } else { -1 };
                touched.push(next);
            }
        }
    }

    for (place, first) in since.iter().flat_map(|since| since.iter().enumerate()) {
        if let Some(first) = *first {
            spans[place].push(Span { first, last: length - 1 - (length - 1 - first) % 2 });
        }
    }
    spans
}

impl Course {
    /// For each place, the turns at which a walk from end to end of a stretch can be there, and perhaps more.
    pub(super) fn reach(&self) -> Vec<Vec<Span>> {
        let places = self.places();
        if (self.step_count() + places) * self.stretches.len() > MOST_STEPS {
            let every_turn = [0, 1].map(|first| Span { first, last: places - 1 - (places - 1 - first) % 2 });
            return vec![every_turn.to_vec(); places];
        }

        let back_steps = Indices::transposed(&self.steps, places);
        let mut reach = vec![Vec::new(); places];
        for (stretch, start) in self.stretches.iter().zip(self.starts()) {
            let forwards = walk(&self.steps, &stretch.firsts, stretch.length);
            let backwards = walk(&back_steps, &stretch.lasts, stretch.length);
            let end = start + stretch.length - 1;
            for place in 0..places {
                for there in &forwards[place] {
                    let there = Span { first: start + there.first, last: start + there.last };
                    let back = |back: &Span| Span { first: end - back.last, last: end - back.first };
                    reach[place]
                        .extend(backwards[place].iter().filter_map(|span| there.intersect(back(span))));
                }
            }
        }
        reach
    }

    /// For each place, the stretches that can pass through it, and perhaps more.
    pub fn stretches_through(&self) -> Vec<Indices> {
        if self.stretches.len() == 1 {
            return vec![Indices::below(1); self.places()];
        }
        let starts = self.starts();
        let stretch_of = |turn: usize| starts.partition_point(|&start| start <= turn) - 1;
        let stretches = |span: &Span| stretch_of(span.first)..stretch_of(span.last) + 1;
        self.reach().iter().map(|spans| Indices::from_ranges(spans.iter().map(stretches))).collect()
    }
}

impl Route {
    /// Finds the cells whose domains say more than the course does.
    pub(super) fn check_domains(&mut self) {
        let mut misfits = self.misfits();
        while let Some(&(place, _)) = misfits.first()
            && self.drop_firsts_that_miss(place)
        {
            misfits = self.misfits();
        }

        if self.is_numbering {
            self.narrowed = misfits.iter().map(|&(place, _)| self.cells[place]).collect();
            return;
        }
        // In a row, a narrow domain narrows those beside it. The narrowest is taken to be the cause.
        let turns = Indices::from_ranges(misfits.iter().flat_map(|(_, turns)| turns.ranges()));
        let holders = Indices::transposed(&self.turns, self.turns.len());
        let causes = turns.ranges().filter_map(|range| range.min_by_key(|&turn| holders[turn].len()));
        self.narrowed = causes.map(|turn| self.cells[turn]).collect();
    }

    /// The places that a walk can reach at turns that their domains lack, with those turns.
    fn misfits(&self) -> Vec<(usize, Indices)> {
        // The stretches' first and last places answer for their ends.
        let mut inner = Indices::below(self.course.places());
        if !self.is_closed {
            let stretches = self.course.stretches.iter().zip(self.course.starts());
            inner =
                Indices::from_ranges(stretches.map(|(stretch, start)| start + 1..start + stretch.length - 1));
        }
        let lacking: Vec<Indices> = self.turns.iter().map(|turns| inner.without(turns)).collect();
        if lacking.iter().all(Indices::is_empty) {
            return Vec::new();
        }

        let mut misfits = Vec::new();
        for (place, spans) in self.course.reach().iter().enumerate() {
            let is_met =
                |range: &Range<usize>| spans.iter().any(|span| span.within(range.clone()).next().is_some());
            let turns = Indices::from_ranges(lacking[place].ranges().filter(is_met));
            if !turns.is_empty() {
                misfits.push((place, turns));
            }
        }
        misfits
    }

    /// A path visits every place, so it cannot start where no walk reaches `place` at one of its turns: on a
    /// chequered board, one odd cell settles the colour of the first. Says whether that ruled out any.
    fn drop_firsts_that_miss(&mut self, place: usize) -> bool {
        let places = self.course.places();
        if self.is_closed || self.course.stretches.len() > 1 || self.course.step_count() > MOST_STEPS {
            return false;
        }
        let back_steps = Indices::transposed(&self.course.steps, places);
        let distances = walk(&back_steps, &Indices::from_iter([place]), places);
        let firsts = &mut self.course.stretches[0].firsts;
        let before = firsts.len();
        let can_arrive = |&first: &usize| distances[first].iter().any(|span| span.meets(&self.turns[place]));
        *firsts = firsts.iter().filter(can_arrive).collect();
        firsts.len() < before
    }
}
