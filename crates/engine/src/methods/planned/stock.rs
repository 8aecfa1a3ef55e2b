//! The values that a group has left, as masks in a row.

use super::masks::{Candidates, Line};
use super::rules::Group;
use super::space::Space;
use crate::methods::machine::{Builder, Kind, Reg, Value};

/// One window, or for a group that is wider than a lane, several over the values that its forms compete for.
pub struct Stock {
    windows: Vec<Window>,
    /// Values outside the windows are always in stock.
    pub is_partial: bool,
}

/// The places from `first` on, also in reverse so that `k - x` is a shift too.
/// Each way has a mask for each layer: the values with one copy left or more, two or more, and so on.
struct Window {
    first: i64,
    bits: u32,
    forward: Vec<Reg>,
    reversed: Vec<Reg>,
}

impl Window {
    fn new(builder: &mut Builder, layers: &[u128], first: i64, bits: u32) -> Self {
        let forward = layers.iter().map(|&layer| builder.mask(layer)).collect();
        let reversed =
            layers.iter().map(|layer| builder.mask(layer.reverse_bits() >> (128 - bits))).collect();
        Self { first, bits, forward, reversed }
    }

    /// The place counted from the window's start, if it can be inside.
    fn own(&self, place: Value) -> Option<Value> {
        let own = place.plus(-self.first);
        if own.high >= 0 && own.low < self.bits.into() { Some(own) } else { None }
    }
}

impl Stock {
    pub fn new(builder: &mut Builder, group: &Group) -> Self {
        let width = builder.width();
        let bits = group.space.bits();
        if bits > width
            && let Some(contested) = group.contested.clone()
        {
            let full = [u128::MAX >> (128 - width)];
            let windows =
                contested.step_by(width as usize).map(|first| Window::new(builder, &full, first, width));
            return Self { windows: windows.collect(), is_partial: true };
        }
        Self { windows: vec![Window::new(builder, &group.layers, 0, bits)], is_partial: false }
    }

    /// Keeps the candidates for which `line` is still in stock. Says whether a mask can say that.
    pub fn offer(&self, space: &Space, line: Line, candidates: &mut Candidates) -> bool {
        // How far the stock's mask must move to lie under the candidates'.
        let shift = match (space, candidates.space, line.slope) {
            (Space::Dense { low, .. }, Space::Dense { low: x_low, .. }, 1) => {
                line.base.times(-1).plus(low - x_low)
            }
            (Space::Dense { low, .. }, Space::Dense { low: x_low, .. }, -1) => line.base.plus(-low - x_low),
            (_, _, 1) if space == candidates.space && line.base.as_constant() == Some(0) => line.base,
            _ => return false,
        };
        for Window { first, bits, forward, reversed } in &self.windows {
            let (mask, shift) = if line.slope < 0 {
                (reversed[0], shift.plus(1 - first - i64::from(*bits)))
            } else {
                (forward[0], shift.plus(*first))
            };
            let reaches = shift.high > -i128::from(*bits) && shift.low < candidates.space.bits().into();
            if reaches || !self.is_partial {
                candidates.keep_shifted(mask, shift, self.is_partial);
            }
        }
        true
    }

    /// `passed` where the value at `place` is in stock, else 0.
    pub fn test(&self, builder: &mut Builder, mut passed: Reg, place: Value) -> Reg {
        for window in &self.windows {
            if let Some(own) = window.own(place) {
                passed = builder.if_has(passed, window.forward[0], own, self.is_partial);
            } else if !self.is_partial {
                passed = builder.mask(0);
            }
        }
        passed
    }

    /// Takes one copy of the value at `place`.
    pub fn draw(&mut self, builder: &mut Builder, place: Value) {
        for window in &mut self.windows {
            let Some(own) = window.own(place) else { continue };
            take_copy(builder, &mut window.forward, own);
            take_copy(builder, &mut window.reversed, own.times(-1).plus(window.bits - 1));
        }
    }
}

/// At `place`, each layer takes the bit of the next, and the last loses its own.
fn take_copy(builder: &mut Builder, layers: &mut [Reg], place: Value) {
    let last = layers.len() - 1;
    for layer in 0..last {
        let all = builder.pass();
        let one = builder.mask(1);
        let bit = builder.and_shifted(all, one, place, false);
        layers[layer] = builder.masks(Kind::Blend, &[layers[layer], layers[layer + 1], bit]);
    }
    layers[last] = builder.narrow(Kind::Clear, layers[last], None, place);
}
