//! `unmarked(white, black)`: the pairs of neighbours that have no clue of some kinds.

use super::Lowering;
use super::segments::{Rooms, rooms};
use crate::build::Value;
use crate::error::Result;
use crate::reading::token::spell;
use crate::syntax::Node;
use crate::{Clue, Figure};
use loshu_model::{CellId, Span};
use std::collections::{BTreeMap, BTreeSet};

/// Two cells, the lesser first.
type Pair = [CellId; 2];

fn pair_of(cells: &[CellId]) -> Option<Pair> {
    let &[a, b] = cells else { return None };
    Some([a.min(b), a.max(b)])
}

/// What some functions need to know of the whole text.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// The pairs of cells that have a clue, by the name of its kind.
    pairs: BTreeMap<String, BTreeSet<Pair>>,
    pub rooms: Rooms,
}

impl Marks {
    pub fn of(figure: Option<&Figure>, clues: &[Clue]) -> Self {
        let mut marks = Self { rooms: rooms(figure, clues), ..Self::default() };
        for clue in clues {
            if let Some(pair) = pair_of(&clue.cells) {
                marks.pairs.entry(clue.kind.name.clone()).or_default().insert(pair);
            }
        }
        marks
    }

    pub fn agree_on(&self, topic: &Topic, other: &Self) -> bool {
        match topic {
            Topic::Kind(kind) => self.pairs.get(kind) == other.pairs.get(kind),
            Topic::Rooms => self.rooms == other.rooms,
        }
    }

    fn has(&self, kind: &str, cells: &[CellId]) -> bool {
        self.pairs.get(kind).zip(pair_of(cells)).is_some_and(|(pairs, pair)| pairs.contains(&pair))
    }
}

pub enum Topic {
    /// A kind of clue that an `unmarked` names.
    Kind(String),
    /// The boxes or the regions, for `segments`.
    Rooms,
}

pub struct Asked {
    pub topic: Topic,
    pub span: Span,
}

impl<'a> Lowering<'a> {
    pub(super) fn unmarked(&mut self, names: &'a [Node<'a>]) -> Result<Value> {
        let mut kinds = Vec::new();
        for name in names {
            let kind = self.kind(&spell(name.tokens)).map_err(|error| error.at(name.span()))?;
            self.asked.push(Asked { topic: Topic::Kind(kind.name.clone()), span: name.span() });
            kinds.push(kind.name.clone());
        }
        let mut pairs = self.figure("unmarked")?.lines("adjacent")?;
        self.builder.spend(pairs.len() + self.clues.len())?;
        self.notes.is_revised |= self.has_later_marks(&kinds);
        pairs.retain(|pair| !kinds.iter().any(|kind| self.scope.marks.has(kind, pair)));
        self.line_list(pairs)
    }
}
