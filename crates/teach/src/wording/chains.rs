//! Words for chains.

use super::Narrator;
use super::lists::number;
use crate::deduction::Deduction;
use crate::rules::Var;
use crate::tactics::chains::{self, Link, Mark, Shape};

impl Narrator<'_> {
    pub(super) fn chain(&self, chain: &[Link], deduction: &Deduction) -> String {
        let wording = self.wording;
        let name = match chains::shape(self.sheet, chain) {
            Shape::Skyscraper => say!(wording, skyscraper_chain()),
            Shape::Kite => say!(wording, kite()),
            Shape::TurbotFish => say!(wording, turbot_fish()),
            Shape::XyWing => say!(wording, xy_wing()),
            Shape::WWing => say!(wording, w_wing()),
            Shape::XChain => say!(wording, x_chain()),
            Shape::XyChain => say!(wording, xy_chain()),
            Shape::Other => say!(wording, plain_chain()),
        };
        let first = chain[0].from;
        let last = chain[chain.len() - 1].to;
        let mut text = say!(
            wording,
            chain_begins(name, self.name(first.cell), number(first.value), self.forced(chain[0]))
        );
        for [before, link] in chain.array_windows() {
            let Mark { cell, value } = link.from;
            text += &if cell == before.to.cell {
                say!(wording, chain_stays(number(value), self.forced(*link)))
            } else {
                say!(wording, chain_moves(self.name(cell), number(value), self.forced(*link)))
            };
        }
        let [first, last] =
            [first, last].map(|mark| say!(wording, cell_is(self.name(mark.cell), number(mark.value))));
        if deduction.is_dead_end() {
            return text + &say!(wording, leaves_another_without());
        }
        let effects = self.effects(deduction, None);
        if first == last {
            return text + &say!(wording, so_effects(effects));
        }
        if deduction.written().next().is_none() {
            return text + &say!(wording, chain_ends(first, last, effects));
        }
        let loss = |(cell, kept): (Var, i64)| {
            let mut lost = self.sheet.choices(cell).unwrap_or_default().to_vec();
            lost.retain(|&value| value != kept);
            say!(wording, cell_cannot_be(self.name(cell), wording.one_of(&lost)))
        };
        let losses = wording.clauses(deduction.written().map(loss).collect());
        text + &say!(wording, chain_ends(first, last, losses)) + &say!(wording, leaves_one_choice(effects))
    }

    /// What is true if a link's first mark is not.
    fn forced(&self, Link { to, house, .. }: Link) -> String {
        let value = number(to.value);
        match house {
            Some(house) => say!(self.wording, other_place(self.subject(house), value, self.name(to.cell))),
            None => say!(self.wording, other_number(value)),
        }
    }
}
