//! Every image of a filling, one exchange at a time. Only rules that do not respect the group need them.

use super::rewriting::Numbers;
use crate::presolve::{Lookout, Stop, Stopped};
use loshu_model::{Int, Permutation, UpTo};

/// What it costs to make and test an image, for each cell.
const A_CELL: usize = 50;

/// Whether `is_wanted` holds for what any exchange makes of these values of the shown cells.
pub fn any_image(
    up_to: &UpTo,
    filling: &[Int],
    stop: Stop,
    mut is_wanted: impl FnMut(&[Int]) -> bool,
) -> Result<bool, Stopped> {
    let numbers = Numbers::of(up_to);
    let in_order = |things: usize| (0..things as u32).collect::<Permutation>();
    // An order of the rows, one of the columns, and one of each set of values.
    let mut orders = vec![in_order(up_to.lines.moving_rows()), in_order(up_to.lines.moving_columns())];
    orders.extend(numbers.sets.iter().cloned());

    let mut lookout = Lookout::new(stop);
    loop {
        let mut labels = numbers.unmoved();
        for (&from, &to) in numbers.sets.iter().flatten().zip(orders[2..].iter().flatten()) {
            labels[from as usize] = to;
        }
        let value = |cell: u32| match numbers.all.binary_search(&filling[cell as usize]) {
            Ok(place) if up_to.values.reach(cell as usize) => numbers.all[labels[place] as usize].clone(),
            _ => filling[cell as usize].clone(),
        };
        let moved: Vec<Int> =
            up_to.lines.exchange(&orders[0], &orders[1], filling.len()).into_iter().map(value).collect();
        for exchange in up_to.listed.elements() {
            lookout.spend(A_CELL * filling.len())?;
            let image: Vec<Int> = exchange.iter().map(|&from| moved[from as usize].clone()).collect();
            if is_wanted(&image) {
                return Ok(true);
            }
        }
        let has_next = orders.iter_mut().any(|order| step(order));
        if !has_next {
            return Ok(false);
        }
    }
}

/// Goes on to the next order, as in a dictionary. From the last it goes back to the first, and says no.
fn step(order: &mut [u32]) -> bool {
    let Some(rise) = order.array_windows().rposition(|[a, b]| a < b) else {
        order.reverse();
        return false;
    };
    order[rise + 1..].reverse();
    let next = rise + 1 + order[rise + 1..].partition_point(|&later| later < order[rise]);
    order.swap(rise, next);
    true
}
