//! Words for following a path.

use super::Narrator;
use super::lists::number;
use crate::deduction::Deduction;
use crate::rules::Var;
use crate::tactics::Meter;
use crate::tactics::paths::{Sight, Survey};
use crate::trail::{Stretch, Trail};

impl Narrator<'_> {
    pub(super) fn path(&self, sight: Sight, deduction: &Deduction) -> String {
        let wording = self.wording;
        let Some(trail) = Trail::of(self.sheet) else { return String::new() };
        match sight {
            Sight::Next(value) => self.next_cell(&trail, value, deduction),
            Sight::Short(value) | Sight::Stretch(value) => {
                let stretch = self.stretch(&trail, value);
                match (deduction.ways.list.len(), deduction.written().next()) {
                    (0, None) => say!(wording, no_way(stretch)),
                    (0, Some((cell, value))) => {
                        say!(wording, only_at_distance(stretch, self.name(cell), number(value)))
                    }
                    (1, _) => say!(wording, one_way(stretch, self.effects(deduction, None))),
                    (ways, _) => say!(wording, several_ways(stretch, ways, self.effects(deduction, None))),
                }
            }
            Sight::Errand(value) => {
                let errand = Survey::of(&trail, &Meter::new(&|| false)).errand(&trail, value);
                let cells = wording
                    .and(errand.into_iter().flat_map(|errand| errand.cells).map(|cell| self.name(cell)));
                let effects = self.effects(deduction, None);
                say!(wording, only_stretch_reaches(self.stretch(&trail, value), cells))
                    + &match deduction.ways.list.len() {
                        0 => say!(wording, no_way_through()),
                        1 => say!(wording, one_way_through(effects)),
                        ways => say!(wording, ways_through(ways, effects)),
                    }
            }
            Sight::DeadEnd(cell) => match deduction.written().next() {
                None => say!(wording, no_way_in_and_out(self.name(cell))),
                Some((_, value)) if value == trail.route.numbers.low || value == trail.route.numbers.high => {
                    say!(wording, path_must_end(self.name(cell), number(value)))
                }
                Some((_, value)) => say!(wording, way_in_and_out(self.name(cell), number(value))),
            },
            Sight::Reach(cell) => match deduction.effects.first() {
                Some(effect) => {
                    say!(wording, only_numbers_reach(wording.one_of(&effect.values), self.name(cell)))
                }
                None => say!(wording, no_number_reaches(self.name(cell))),
            },
            Sight::Link { cell, is_onward, counts_steps } => {
                let text = self.link(&trail, cell, is_onward, deduction);
                if counts_steps { say!(wording, counting_steps(text)) } else { text }
            }
        }
    }

    fn next_cell(&self, trail: &Trail, value: i64, deduction: &Deduction) -> String {
        let wording = self.wording;
        let [behind, own, ahead] = [value - 1, value, value + 1].map(number);
        let place = match (trail.holder(value - 1), trail.holder(value), trail.holder(value + 1)) {
            (Some(from), Some(to), _) => {
                return say!(wording, step_not_allowed(behind, self.name(from), own, self.name(to)));
            }
            (Some(_), _, Some(_)) => say!(wording, between_numbers(behind, ahead)),
            (Some(_), ..) => say!(wording, after_number(behind)),
            _ => say!(wording, before_number(ahead)),
        };
        match deduction.written().next() {
            Some((cell, _)) => say!(wording, only_cell_comes(self.name(cell), place, own)),
            None => say!(wording, no_cell_comes(place, own)),
        }
    }

    /// What the stretch that holds a number is called.
    fn stretch(&self, trail: &Trail, value: i64) -> String {
        let Stretch { first, last } = trail.stretch(value).unwrap_or(Stretch { first: value, last: value });
        let numbers = trail.route.numbers;
        say!(
            self.wording,
            stretch_of_path(number(numbers.low.max(first - 1)), number(numbers.high.min(last + 1)))
        )
    }

    fn link(&self, trail: &Trail, cell: Var, is_onward: bool, deduction: &Deduction) -> String {
        let wording = self.wording;
        let name = self.name(cell);
        let step = deduction.written().next().zip(trail.route.first_link);
        match step {
            Some(((_, to), _)) if is_onward => say!(wording, only_follower(name, self.name(to as Var))),
            Some(((link, _), first_link)) => say!(wording, only_leader(name, self.name(link - first_link))),
            None if is_onward => say!(wording, no_follower(name)),
            None => say!(wording, no_leader(name)),
        }
    }
}
