//! Drawing clues: those that a puzzle has, the kinds that fit a selection, and the edits.

use crate::convert::worded;
use crate::host::solver;
use crate::setback::Outcome;
use loshu::{Error, Puzzle};
use loshu_protocol::{Clue, ClueKind, ClueOffer, Source, StatedClue};

pub fn stated(puzzle: &Puzzle) -> Result<Vec<StatedClue>, Error> {
    let mut clues = Vec::new();
    for clue in puzzle.clues().filter(|clue| clue.is_drawn) {
        clues.push(StatedClue {
            kind: kind(&puzzle.clue_kind(&clue.kind)?),
            loop_line: clue.is_in_loop.then(|| puzzle.text()[..clue.span.end].lines().count()),
            cells: clue.cells,
            label: clue.label,
        });
    }
    Ok(clues)
}

pub fn offers(text: &str, cells: &[usize]) -> Result<Vec<ClueOffer>, Error> {
    let offer = |offer: loshu::ClueOffer| ClueOffer {
        kind: kind(&offer.kind),
        says: worded(|language| offer.kind.says(language).unwrap_or_default()),
        constants: offer.kind.constants().to_vec(),
        defaults: offer.kind.defaults().iter().map(ToString::to_string).collect(),
        takes_list: offer.takes_list,
        cells: offer.cells,
    };
    Ok(Puzzle::parse(text)?.clue_offers(cells)?.into_iter().map(offer).collect())
}

fn kind(kind: &loshu::ClueKind) -> ClueKind {
    ClueKind {
        name: kind.name().to_owned(),
        shape: kind.shape().to_owned(),
        called: worded(|language| kind.called(language)),
        sign: kind.sign(),
    }
}

/// Takes the `old` clue out and puts the `new` one in. An index would not do for the old one, since other edits
/// may come first. No cell is renamed, so the typed givens stay as they are.
pub fn edit(source: Source, old: Option<&Clue>, new: Option<&Clue>) -> Result<Source, Error> {
    let puzzle = Puzzle::parse(&source.text)?;
    let is_old = |clue: loshu::Clue| {
        old.is_some_and(|old| clue.kind == old.kind && clue.cells == old.cells && clue.label == old.label)
    };
    let old_at = puzzle.clues().position(is_old);
    let edited = match (old_at, new) {
        (Some(at), Some(new)) => puzzle.replace_clue(at, &new.kind, &new.cells, &new.label)?,
        (None, Some(new)) => puzzle.add_clue(&new.kind, &new.cells, &new.label)?,
        (Some(at), None) => {
            let mut indices = 0..;
            puzzle.remove_clues(|_| indices.next() == Some(at))?
        }
        (None, None) => return Ok(source),
    };
    Ok(Source { text: edited.text().to_owned(), givens: source.givens })
}

/// As indices into the [`stated`] clues.
pub fn needless(puzzle: &Puzzle) -> Outcome<Vec<usize>> {
    let needless = solver().needless_clues(puzzle)?;
    let drawn = puzzle.clues().enumerate().filter(|(_, clue)| clue.is_drawn);
    Ok(drawn.enumerate().filter(|(_, (at, _))| needless.contains(at)).map(|(nth, _)| nth).collect())
}
