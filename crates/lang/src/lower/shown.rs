//! Expressions that come after the puzzle: those to show or add up, and the values of settings.

use super::{AFTER_STATEMENTS, Lowering, Scope};
use crate::Puzzle;
use crate::build::{Builder, Item, Value, unsorted};
use crate::error::Result;
use crate::note::Notes;
use crate::syntax::{self, Node};
use loshu_model::{ExprId, Model};

/// An expression to show.
#[derive(Clone, Debug)]
pub enum Shown {
    One(ExprId),
    Many {
        items: Vec<ShownItem>,
        /// What they were before they were sorted, if they were.
        unsorted: Option<Vec<ShownItem>>,
    },
}

#[derive(Clone, Debug)]
pub struct ShownItem {
    /// The condition for its being in the list.
    pub present: ExprId,
    pub value: ExprId,
}

/// Lowers a further expression into a copy of a puzzle's model.
pub fn expression(puzzle: &Puzzle, node: &Node, notes: &mut Notes) -> Result<(Model, Shown)> {
    let definitions = syntax::statements(&puzzle.scope.definitions)?;
    let mut lowering = Lowering::resume(puzzle, puzzle.model.clone(), &definitions, notes)?;
    let value = lowering.evaluate(node)?;
    let shown = if value.is_list() {
        let unsorted =
            unsorted(&value).map(|list| flattened(&mut lowering.builder, list.clone())).transpose()?;
        let items = flattened(&mut lowering.builder, value)?;
        for item in &items {
            lowering.check_is_shown(item.present)?;
            lowering.check_is_shown(item.value)?;
        }
        Shown::Many { items, unsorted }
    } else {
        let id = lowering.builder.id(&value)?;
        lowering.check_is_shown(id)?;
        Shown::One(id)
    };
    Ok((lowering.builder.model, shown))
}

/// The numbers of a list and of the lists in it, in order. A list that is undefined shows as one undefined number.
fn flattened(builder: &mut Builder, list: Value) -> Result<Vec<ShownItem>> {
    let mut shown = Vec::new();
    let mut open = vec![Item::from(list)];
    while let Some(item) = open.pop() {
        if !item.value.is_list() {
            let value = builder.id(&item.value)?;
            builder.weigh(value)?;
            shown.push(ShownItem { present: builder.id(&item.presence())?, value });
            continue;
        }
        let mut present = item.present;
        if item.value.may_be_undefined_list() {
            let defined = item.value.definedness();
            let stand_in = Item { value: builder.nothing()?, present: builder.not(&defined)?.id() };
            open.push(builder.within(item.present, stand_in)?);
            present = builder.all(vec![item.presence(), defined])?.id();
        }
        for inner in builder.items(&item.value)?.into_iter().rev() {
            open.push(builder.within(present, inner)?);
        }
    }
    Ok(shown)
}

/// The value of an expression that has no puzzle.
pub fn constant(node: &Node) -> Result<Value> {
    let mut notes = Notes::default();
    let mut lowering = Lowering { now: AFTER_STATEMENTS, ..Lowering::new(Scope::default(), &mut notes) };
    lowering.builder.has_domains = true;
    lowering.evaluate(node)
}
