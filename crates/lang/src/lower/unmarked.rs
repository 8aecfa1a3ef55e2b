//! `unmarked(white, black)`: the pairs of neighbours that have no clue of some kinds.

use super::Lowering;
use crate::Clue;
use crate::build::Value;
use crate::error::Result;
use crate::reading::token::spell;
use crate::syntax::Node;
use loshu_model::{CellId, Span};
use std::collections::{BTreeMap, BTreeSet};

/// Two cells, the lesser first.
type Pair = [CellId; 2];

fn pair_of(cells: &[CellId]) -> Option<Pair> {
    let &[a, b] = cells else { return None };
    Some([a.min(b), a.max(b)])
}

/// The pairs of cells that have a clue, by the name of its kind.
#[derive(Clone, Debug, Default)]
pub struct Marks(BTreeMap<String, BTreeSet<Pair>>);

impl Marks {
    pub fn of(clues: &[Clue]) -> Self {
        let mut marks = Self::default();
        for clue in clues {
            if let Some(pair) = pair_of(&clue.cells) {
                marks.0.entry(clue.kind.name.clone()).or_default().insert(pair);
            }
        }
        marks
    }

    pub fn agree_on(&self, kind: &str, other: &Self) -> bool {
        self.0.get(kind) == other.0.get(kind)
    }

    fn has(&self, kind: &str, cells: &[CellId]) -> bool {
        self.0.get(kind).zip(pair_of(cells)).is_some_and(|(pairs, pair)| pairs.contains(&pair))
    }
}

/// A kind of clue that an `unmarked` names.
pub struct Asked {
    pub kind: String,
    pub span: Span,
}

impl<'a> Lowering<'a> {
    pub(super) fn unmarked(&mut self, names: &'a [Node<'a>]) -> Result<Value> {
        let mut kinds = Vec::new();
        for name in names {
            let kind = self.kind(&spell(name.tokens)).map_err(|error| error.at(name.span()))?;
            self.asked.push(Asked { kind: kind.name.clone(), span: name.span() });
            kinds.push(kind.name.clone());
        }
        let mut pairs = self.figure("unmarked")?.lines("adjacent")?;
        self.builder.spend(pairs.len() + self.clues.len())?;
        self.notes.is_revised |= self.has_later_marks(&kinds);
        pairs.retain(|pair| !kinds.iter().any(|kind| self.scope.marks.has(kind, pair)));
        self.line_list(pairs)
    }
}
