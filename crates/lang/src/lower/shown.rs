//! Expressions that come after the puzzle: those to show or add up, and the values of settings.

use super::{AFTER_STATEMENTS, Lowering, Scope};
use crate::Puzzle;
use crate::build::{Builder, Item, Value, unsorted};
use crate::error::Result;
use crate::note::Notes;
use crate::syntax::{self, Node};
use loshu_model::{Expr, ExprId, Model};

/// An expression to show.
#[derive(Clone, Debug)]
pub enum Shown {
    One(ExprId),
    Many {
        items: Vec<ShownItem>,
        /// What they were before they were sorted, if they were.
        unsorted: Option<Vec<ShownItem>>,
        /// Empty unless the items alone leave in doubt how they are nested.
        nesting: Vec<Part>,
    },
}

#[derive(Clone, Debug)]
pub struct ShownItem {
    /// The condition for its being in the list.
    pub present: ExprId,
    pub value: ExprId,
}

/// A list, or a number or a list within it. Those that are there, in order, tell how it is nested.
#[derive(Clone, Debug)]
pub struct Part {
    /// The condition for its being there.
    pub present: ExprId,
    /// How many lists it lies in.
    pub depth: usize,
    pub is_list: bool,
}

/// The numbers of a list and of the lists in it, in order.
#[derive(Default)]
struct Flattened {
    items: Vec<ShownItem>,
    parts: Vec<Part>,
}

/// Lowers a further expression into a copy of a puzzle's model.
pub fn expression(puzzle: &Puzzle, node: &Node, notes: &mut Notes) -> Result<(Model, Shown)> {
    let definitions = syntax::statements(&puzzle.scope.definitions)?;
    let mut lowering = Lowering::resume(puzzle, puzzle.model.clone(), &definitions, notes)?;
    let value = lowering.evaluate(node)?;
    let shown = if value.is_list() {
        let unsorted = match unsorted(&value) {
            Some(list) => Some(flattened(&mut lowering.builder, list.clone())?.items),
            None => None,
        };
        let Flattened { items, parts } = flattened(&mut lowering.builder, value)?;
        for part in &parts {
            lowering.check_is_shown(part.present)?;
        }
        for item in &items {
            lowering.check_is_shown(item.value)?;
        }
        let exprs = &lowering.builder.model.exprs;
        let has_inner_lists = parts.iter().any(|part| part.is_list && part.depth > 0);
        let varies = parts.iter().any(|part| exprs[part.present] != Expr::Truth(true));
        let nesting = if has_inner_lists && varies { parts } else { Vec::new() };
        Shown::Many { items, unsorted, nesting }
    } else {
        let id = lowering.builder.id(&value)?;
        lowering.check_is_shown(id)?;
        Shown::One(id)
    };
    Ok((lowering.builder.model, shown))
}

/// A list that is undefined shows as one undefined number.
fn flattened(builder: &mut Builder, list: Value) -> Result<Flattened> {
    let mut flat = Flattened::default();
    let mut open = vec![(Item::from(list), 0)];
    while let Some((item, depth)) = open.pop() {
        let is_there = builder.id(&item.presence())?;
        flat.parts.push(Part { present: is_there, depth, is_list: item.value.is_list() });
        if !item.value.is_list() {
            let value = builder.id(&item.value)?;
            builder.weigh(value)?;
            flat.items.push(ShownItem { present: is_there, value });
            continue;
        }
        let mut present = item.present;
        if item.value.may_be_undefined_list() {
            let defined = item.value.definedness();
            let stand_in = Item { value: builder.nothing()?, present: builder.not(&defined)?.id() };
            open.push((builder.within(item.present, stand_in)?, depth + 1));
            present = builder.all(vec![item.presence(), defined])?.id();
        }
        for inner in builder.items(&item.value)?.into_iter().rev() {
            open.push((builder.within(present, inner)?, depth + 1));
        }
    }
    Ok(flat)
}

/// The value of an expression that has no puzzle.
pub fn constant(node: &Node) -> Result<Value> {
    let mut notes = Notes::default();
    let mut lowering = Lowering { now: AFTER_STATEMENTS, ..Lowering::new(Scope::default(), &mut notes) };
    lowering.builder.has_domains = true;
    lowering.evaluate(node)
}
