//! Functions of the graph that a list of pairs makes: `neighbours`, `path` and `connected`.

use super::Lowering;
use super::functions::wrong_count;
use crate::build::{Item, Origin, Value, sure};
use crate::error::{Error, Result};
use crate::syntax::Node;
use loshu_messages::say;
use loshu_model::{CellId, Expr, Int};

type Pair = [CellId; 2];
type Edges = Vec<(usize, usize)>;

impl<'a> Lowering<'a> {
    /// The pairs that `node` lists, or else those of `adjacent`.
    fn pairs(&mut self, user: &str, node: Option<&'a Node<'a>>) -> Result<Vec<Pair>> {
        let list = match node {
            Some(node) => self.evaluate(node)?,
            None => {
                self.figure(user)?;
                self.figure_list("adjacent")?
            }
        };
        let pair = |item: &Item| {
            let Value::List(pair) = &item.value else { return None };
            if !item.is_sure() || item.value.may_be_undefined_list() {
                return None;
            }
            let [a, b] = &sure(&pair.items)?[..] else { return None };
            Some([self.builder.as_cell(a)?, self.builder.as_cell(b)?])
        };
        let pairs: Option<Vec<Pair>> = match &list {
            Value::List(pairs) if !list.may_be_undefined_list() => pairs.items.iter().map(pair).collect(),
            _ => None,
        };
        let Some(pairs) = pairs else {
            let error = Error::new(say::pairs_needed(user)).with_hint(say::pairs_syntax());
            return Err(match node {
                Some(node) => error.at(node.span()),
                None => error,
            });
        };
        self.builder.spend(pairs.len() / 8)?;
        Ok(pairs)
    }

    /// The figure's cells, and the pairs as places among them.
    fn graph(&mut self, user: &str, node: Option<&'a Node<'a>>) -> Result<(Vec<Value>, Edges)> {
        let board = self.figure(user)?.board();
        let cells = board.map(|cell| self.builder.cell(cell)).collect::<Result<Vec<_>>>()?;
        let pairs = self.pairs(user, node)?;
        if pairs.iter().flatten().any(|cell| cell.index() >= cells.len()) {
            return Err(Error::new(say::pair_outside_figure(user)).with_hint(say::pairs_syntax()));
        }
        Ok((cells, pairs.iter().map(|[a, b]| (a.index(), b.index())).collect()))
    }

    pub(super) fn neighbours(&mut self, name: &str, arguments: &'a [Node<'a>]) -> Result<Value> {
        let ([node] | [node, _]) = arguments else {
            return Err(wrong_count(
                name,
                arguments.len().clamp(1, 2),
                arguments.len(),
                "neighbours(c, knight)",
            ));
        };
        let value = self.evaluate(node)?;
        let cell = self.builder.as_cell(&value).ok_or_else(|| {
            Error::new(say::cell_needed(name))
                .with_hint(say::write_like("for c in board: c > min(neighbours(c))"))
                .at(node.span())
        })?;
        let mut others = Vec::new();
        for [a, b] in self.pairs(name, arguments.get(1))? {
            if a == cell {
                others.push(b);
            } else if b == cell {
                others.push(a);
            }
        }
        others.sort();
        others.dedup();
        self.cell_list(others, Origin::Other)
    }

    pub(super) fn connected(&mut self, value: &Value, pairs: Option<&'a Node<'a>>) -> Result<Value> {
        let (cells, edges) = self.graph("connected", pairs)?;
        let inside = cells.iter().map(|cell| self.builder.equal(cell, value)).collect::<Result<Vec<_>>>()?;
        let conditions = vec![
            self.builder.is_defined(value)?,
            self.builder.apply(&inside, |inside| Expr::Connected { inside, edges })?,
        ];
        self.builder.all(conditions)
    }

    /// Each cell but the last in order of value has the next among its neighbours.
    pub(super) fn path(&mut self, pairs: &'a Node<'a>) -> Result<Value> {
        let (cells, edges) = self.graph("path", Some(pairs))?;
        let mut neighbours = vec![Vec::new(); cells.len()];
        for (a, b) in edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        let (ranks, last) = self.ranks(&cells)?;
        let mut conditions = vec![self.builder.apply(&cells, Expr::Distinct)?];
        for (rank, neighbours) in ranks.iter().zip(&neighbours) {
            let next = self.builder.sum(vec![rank.clone(), Value::Small(1)])?;
            let mut ways = vec![self.builder.equal(rank, &last)?];
            for &neighbour in neighbours {
                ways.push(self.builder.equal(&ranks[neighbour], &next)?);
            }
            conditions.push(self.builder.any(ways)?);
        }
        let path = self.builder.all(conditions)?;
        if let [list] = pairs.tokens
            && list.is_any(&["adjacent", "touching", "knight"])
            && !self.scope.vocabulary.declared.contains(&list.text)
        {
            self.paths.extend(path.id().map(|path| (path, list.text.clone())));
        }
        Ok(path)
    }

    /// Consecutive numbers in the order of these cells' values, if those all differ, and the greatest of them.
    fn ranks(&mut self, cells: &[Value]) -> Result<(Vec<Value>, Value)> {
        let bounds = cells.iter().map(|cell| self.builder.value_bounds(cell)).collect::<Result<Vec<_>>>()?;
        let low = bounds.iter().map(|(low, _)| low).min().cloned().unwrap_or_default();
        let high = bounds.iter().map(|(_, high)| high).max().cloned().unwrap_or_default();
        if &high - low < Int::from(cells.len()) {
            return Ok((cells.to_vec(), high.into()));
        }
        let items: Vec<Item> = cells.iter().cloned().map(Item::from).collect();
        let ranks = cells.iter().map(|cell| self.builder.count_up_to(cell, &items)).collect::<Result<_>>()?;
        Ok((ranks, cells.len().into()))
    }
}
