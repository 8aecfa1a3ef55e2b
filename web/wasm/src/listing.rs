//! Pages of solutions.

use crate::convert::picture;
use crate::host::solver;
use crate::setback::Outcome;
use crate::source::puzzle_of;
use loshu::{Puzzle, Solution, Solutions};
use loshu_protocol::{Page, PageWanted, Source};
use std::collections::VecDeque;

/// How many values of the solutions passed are kept, so that turning back needs no new search.
const KEPT_VALUES: usize = 1_000_000;

/// The search behind the last page, kept for the next.
pub struct Listing {
    source: Source,
    sorted: bool,
    puzzle: Puzzle,
    rest: Solutions,
    /// How many solutions came before those that are `kept`.
    dropped: usize,
    kept: VecDeque<Solution>,
}

pub fn page(last: &mut Option<Listing>, wanted: PageWanted) -> Outcome<Page> {
    let listing = match last.take() {
        Some(listing) if listing.can_reach(&wanted) => listing,
        _ => Listing::begin(wanted.source, wanted.sorted)?,
    };
    last.insert(listing).page(wanted.skip, wanted.take)
}

impl Listing {
    fn begin(source: Source, sorted: bool) -> Outcome<Self> {
        let puzzle = puzzle_of(&source)?;
        let rest = if sorted { solver().sorted_solutions(&puzzle) } else { solver().solutions(&puzzle) };
        Ok(Self { source, sorted, puzzle, rest, dropped: 0, kept: VecDeque::new() })
    }

    fn can_reach(&self, wanted: &PageWanted) -> bool {
        self.source == wanted.source && self.sorted == wanted.sorted && self.dropped <= wanted.skip
    }

    fn found(&self) -> usize {
        self.dropped + self.kept.len()
    }

    fn page(&mut self, skip: usize, take: usize) -> Outcome<Page> {
        let room = take + 1 + KEPT_VALUES / self.puzzle.cell_names().len().max(1);
        self.rest.resume();
        // One beyond the page shows whether there is another page.
        while self.found() <= skip + take {
            let Some(solution) = self.rest.next() else { break };
            self.kept.push_back(solution?);
            if self.kept.len() > room {
                self.kept.pop_front();
                self.dropped += 1;
            }
        }

        let solutions = self.kept.iter().skip(skip - self.dropped).take(take);
        let pictures = solutions.map(|solution| picture(&self.puzzle, || solution.to_svg())).collect();
        Ok(Page { pictures, more: self.found() > skip + take })
    }
}
