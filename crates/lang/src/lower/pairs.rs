//! Functions of the graph that a list of pairs makes: `neighbours`, `path` and `connected`.

use super::Lowering;
use super::functions::wrong_count;
use crate::build::{Extreme, Item, Origin, Value, sure};
use crate::error::{Error, Result};
use crate::syntax::Node;
use loshu_messages::say;
use loshu_model::{CellId, Domain, Expr, Int, Interval};
use rustc_hash::FxHashMap;
use std::sync::Arc;

type Pair = [CellId; 2];
type Edges = Vec<(usize, usize)>;

const MOST_KEPT_LISTS: usize = 4;

/// Each cell's partners in a list of pairs. It is kept, since a rule mostly asks for every cell's in turn.
pub(super) struct Neighbourhoods {
    list: Value,
    of_cell: FxHashMap<CellId, Vec<CellId>>,
}

impl Neighbourhoods {
    fn new(pairs: Vec<Pair>, list: Value) -> Self {
        let mut of_cell: FxHashMap<CellId, Vec<CellId>> = FxHashMap::default();
        for [a, b] in pairs {
            of_cell.entry(a).or_default().push(b);
            of_cell.entry(b).or_default().push(a);
        }
        Self { list, of_cell }
    }

    fn is_of(&self, list: &Value) -> bool {
        matches!((&self.list, list), (Value::List(own), Value::List(other)) if Arc::ptr_eq(own, other))
    }
}

fn neighbours_in(edges: &[(usize, usize)], places: usize) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); places];
    for &(a, b) in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    neighbours
}

/// The items of a list, if they are all constant whole numbers.
fn constant_set(list: &Value) -> Option<Domain> {
    match list {
        Value::Range(range) => Some(Domain::range(range.low.clone(), range.high.clone())),
        Value::List(list) => sure(&list.items)?.iter().map(Value::integer).collect(),
        _ => None,
    }
}

impl<'a> Lowering<'a> {
    /// The pairs that `node` lists, or else those of `adjacent`.
    fn pairs(&mut self, user: &str, node: Option<&'a Node<'a>>) -> Result<Vec<Pair>> {
        let list = self.list_of_pairs(user, node)?;
        self.pairs_in(&list, user, node)
    }

    fn list_of_pairs(&mut self, user: &str, node: Option<&'a Node<'a>>) -> Result<Value> {
        let Some(node) = node else {
            self.figure(user)?;
            return self.figure_list("adjacent");
        };
        self.evaluate(node)
    }

    fn pairs_in(&mut self, list: &Value, user: &str, node: Option<&'a Node<'a>>) -> Result<Vec<Pair>> {
        let pair = |item: &Item| {
            let Value::List(pair) = &item.value else { return None };
            if !item.is_sure() || item.value.may_be_undefined_list() {
                return None;
            }
            let [a, b] = &sure(&pair.items)?[..] else { return None };
            Some([self.builder.as_cell(a)?, self.builder.as_cell(b)?])
        };
        let pairs: Option<Vec<Pair>> = match list {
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
        let list = self.list_of_pairs(name, arguments.get(1))?;
        let known = self.neighbourhoods.iter().position(|known| known.is_of(&list));
        let neighbourhoods = match known {
            Some(at) => self.neighbourhoods.remove(at),
            None => Neighbourhoods::new(self.pairs_in(&list, name, arguments.get(1))?, list),
        };
        let mut others = neighbourhoods.of_cell.get(&cell).cloned().unwrap_or_default();
        self.neighbourhoods.insert(0, neighbourhoods);
        self.neighbourhoods.truncate(MOST_KEPT_LISTS);
        others.sort();
        others.dedup();
        self.cell_list(others, Origin::Other)
    }

    pub(super) fn connected(&mut self, values: &'a Node<'a>, pairs: Option<&'a Node<'a>>) -> Result<Value> {
        let wanted = self.evaluate(values)?;
        let (cells, edges) = self.graph("connected", pairs)?;
        let inside = self.holders("connected", &cells, &wanted).map_err(|error| error.at(values.span()))?;
        let conditions = vec![
            self.builder.is_all_defined(&wanted)?,
            self.builder.apply(&inside, |inside| Expr::Connected { inside, edges })?,
        ];
        self.builder.all(conditions)
    }

    /// For each cell, the condition that it holds the value, or one of the list of them.
    fn holders(&mut self, user: &str, cells: &[Value], wanted: &Value) -> Result<Vec<Value>> {
        if !wanted.is_list() {
            return cells.iter().map(|cell| self.builder.equal(cell, wanted)).collect();
        }
        if let Some(set) = constant_set(wanted) {
            return cells.iter().map(|cell| self.builder.is_in(cell, set.clone())).collect();
        }
        let items = self.flat_items(user, wanted)?;
        cells.iter().map(|cell| self.builder.member(cell, &items, false)).collect()
    }

    /// `path(pairs, values)`: the cells that hold those values differ, and each is paired with the next.
    pub(super) fn path_through(&mut self, pairs: &'a Node<'a>, values: &'a Node<'a>) -> Result<Value> {
        let (cells, edges) = self.graph("path", Some(pairs))?;
        let neighbours = neighbours_in(&edges, cells.len());
        let wanted = self.evaluate(values)?;
        let inside = self.holders("path", &cells, &wanted).map_err(|error| error.at(values.span()))?;
        let stops: Vec<Item> = cells
            .into_iter()
            .zip(&inside)
            .map(|(value, inside)| Item { value, present: inside.id() })
            .collect();

        let mut conditions = vec![self.builder.is_all_defined(&wanted)?];
        let run = self.placed_run(&wanted);
        if run.is_none() {
            conditions.push(self.builder.distinct(&stops)?);
        }
        for (at, neighbours) in neighbours.iter().enumerate() {
            let ways_on = match &run {
                // Either direction follows from the other, but a search that is told both prunes far more.
                Some(Interval { low, high }) => vec![
                    self.steps_on(&stops, at, neighbours, 1, high)?,
                    self.steps_on(&stops, at, neighbours, -1, low)?,
                ],
                None => vec![self.has_next_above(&stops, at, neighbours)?],
            };
            for way_on in ways_on {
                conditions.push(self.builder.implies(&inside[at], way_on)?);
            }
        }
        self.builder.all(conditions)
    }

    /// The wanted values, if the pool puts consecutive ones in the figure, each just once.
    fn placed_run(&self, wanted: &Value) -> Option<Interval<Int>> {
        let wanted = constant_set(wanted)?;
        let pool = self.builder.model.pool.as_ref()?;
        let cells = self.figure.as_ref()?.places.len();
        let size: usize = pool.entries.iter().map(|&(_, copies)| copies as usize).sum();
        let placed: Vec<&(Int, u32)> =
            pool.entries.iter().filter(|(value, _)| wanted.contains(value)).collect();
        let is_run = placed.iter().all(|(_, copies)| *copies == 1)
            && placed.array_windows().all(|[(a, _), (b, _)]| a + Int::ONE == *b);
        if size != cells || !is_run {
            return None;
        }
        let (low, _) = placed.first()?;
        Some(Interval { low: low.clone(), high: low + (placed.len() - 1) })
    }

    /// The condition that this stop holds the `end`, or a neighbour holds `step` more than it.
    fn steps_on(
        &mut self,
        stops: &[Item],
        at: usize,
        neighbours: &[usize],
        step: i64,
        end: &Int,
    ) -> Result<Value> {
        let next = self.builder.sum(vec![stops[at].value.clone(), Value::Small(step)])?;
        let mut ways = vec![self.builder.equal(&stops[at].value, &end.clone().into())?];
        for &neighbour in neighbours {
            ways.push(self.builder.equal(&stops[neighbour].value, &next)?);
        }
        self.builder.any(ways)
    }

    /// The condition that every stop above this one is a neighbour of it, or above one that is also above it.
    fn has_next_above(&mut self, stops: &[Item], at: usize, neighbours: &[usize]) -> Result<Value> {
        let builder = &mut self.builder;
        let own = &stops[at].value;
        let mut higher = Vec::new();
        for &neighbour in neighbours {
            let is_higher = builder.less(own, &stops[neighbour].value)?;
            let is_candidate = builder.all(vec![stops[neighbour].presence(), is_higher])?;
            higher.extend(Item::when(&is_candidate, stops[neighbour].value.clone()));
        }
        let next =
            if higher.is_empty() { builder.nothing()? } else { builder.extreme(Extreme::Least, &higher)? };

        let others = (0..stops.len()).filter(|other| *other != at && !neighbours.contains(other));
        let others: Vec<Item> = others.map(|other| stops[other].clone()).collect();
        let conditions = builder.each(&others, |builder, other| {
            let ways = vec![builder.less(other, own)?, builder.less(&next, other)?];
            builder.any(ways)
        })?;
        builder.all(conditions)
    }

    /// Each cell but the last in order of value has the next among its neighbours.
    pub(super) fn path(&mut self, pairs: &'a Node<'a>) -> Result<Value> {
        let (cells, edges) = self.graph("path", Some(pairs))?;
        let neighbours = neighbours_in(&edges, cells.len());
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
        if let Some(numbers) = self.used_up_numbers(cells.len()) {
            let ranks = cells.iter().map(|cell| self.rank_among(cell, &numbers)).collect::<Result<_>>()?;
            return Ok((ranks, (&numbers[0] + cells.len() - Int::ONE).into()));
        }
        let items: Vec<Item> = cells.iter().cloned().map(Item::from).collect();
        let ranks = cells.iter().map(|cell| self.builder.count_up_to(cell, &items)).collect::<Result<_>>()?;
        Ok((ranks, cells.len().into()))
    }

    /// The pool's numbers, if the figure's `cells` need each of them once.
    fn used_up_numbers(&self, cells: usize) -> Option<Vec<Int>> {
        let pool = self.builder.model.pool.as_ref()?;
        let is_used_up = pool.entries.len() == cells && pool.entries.iter().all(|(_, copies)| *copies == 1);
        is_used_up.then(|| pool.entries.iter().map(|(number, _)| number.clone()).collect())
    }

    /// The least of the `numbers` plus how many of them are less than the cell, which holds one of them. It reads
    /// no other cell, so that the rule stays one on neighbours.
    fn rank_among(&mut self, cell: &Value, numbers: &[Int]) -> Result<Value> {
        let mut terms = vec![cell.clone()];
        for [low, high] in numbers.array_windows().filter(|[low, high]| high - low > Int::ONE) {
            let is_past_the_gap = self.builder.less(&low.clone().into(), cell)?;
            terms.push(self.builder.product(vec![(low - high + Int::ONE).into(), is_past_the_gap])?);
        }
        self.builder.sum(terms)
    }
}
