//! `result` is the item at `index`. An index past either end gives the item at that end.

use super::{Propagator, Status};
use crate::methods::propagation::store::{Conflict, Outcome, Store};
use crate::problem::Var;
use crate::problem::bits::span;

#[derive(Clone)]
pub struct Element {
    pub index: Var,
    pub items: Vec<Var>,
    pub result: Var,
}

impl Element {
    /// Marks what `item` offers the result, and says whether that is anything.
    fn offer(&self, item: Var, store: &mut Store) -> bool {
        let result = self.result;
        if let Some(value) = store.value(item) {
            let fits = store.contains(result, value);
            if fits {
                store.mark(result, value);
            }
            return fits;
        }
        let low = store.low(item).max(store.low(result));
        let high = store.high(item).min(store.high(result));
        if low > high {
            return false;
        }
        if !store.is_narrow(result) {
            let fits = store.at_least(item, low).is_some_and(|least| least <= high);
            if fits {
                store.mark(result, low);
                store.mark(result, high);
            }
            return fits;
        }
        let mut any = 0;
        for (slot, from) in store.word_places(result) {
            let offered =
                if store.is_narrow(item) { store.window(item, from) } else { span(low, high, from) };
            any |= offered & store.slot(slot);
            store.mark_word(slot, offered);
            store.spend(4);
        }
        any != 0
    }
}

impl Propagator for Element {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let last = self.items.len() as i64 - 1;
        let first_at = store.low(self.index).clamp(0, last);
        let last_at = store.high(self.index).clamp(0, last);
        if first_at == last_at {
            let item = self.items[first_at as usize];
            store.keep_shared(item, self.result)?;
            store.keep_shared(self.result, item)?;
            let agreed = store.size(item) == 1 && store.value(item) == store.value(self.result);
            return Ok(if agreed { Status::Entailed } else { Status::Unstable });
        }

        store.clear_marks(self.result);
        store.spend(8 * (last_at - first_at + 2) as usize);
        let mut any = false;
        for at in first_at..=last_at {
            let may_be_chosen = at == first_at || at == last_at || store.contains(self.index, at);
            if !may_be_chosen {
                continue;
            }
            // An item at an end that does not fit takes all the indices beyond it along.
            let fits = self.offer(self.items[at as usize], store);
            if fits {
                any = true;
            } else if at == 0 {
                store.clamp(self.index, 1, i64::MAX)?;
            } else if at == last {
                store.clamp(self.index, i64::MIN, last - 1)?;
            } else {
                store.remove(self.index, at)?;
            }
        }
        if !any {
            return Err(Conflict);
        }
        store.keep_marked(self.result)?;
        Ok(Status::Unstable)
    }
}
