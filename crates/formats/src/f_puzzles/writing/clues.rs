//! The keys for the kinds of clue that have one.

use super::{Draft, name_at};
use crate::f_puzzles::rules::{ADDED_LINES, OWN_LINES};
use loshu_lang::{Clue, ClueConstant, Style};
use serde_json::{Value, json};

/// Those that SudokuPad does not draw by itself, besides the added lines.
const UNDRAWN: [&str; 4] = ["xsum", "skyscraper", "rowindexer", "columnindexer"];

impl Draft<'_> {
    /// Whether the format has a key for just this clue.
    pub(super) fn add_key(&mut self, clue: &Clue) -> bool {
        let Some((key, entry)) = self.keyed(clue) else { return false };
        self.push(key, entry);
        if UNDRAWN.contains(&key) || ADDED_LINES.iter().any(|(added, _)| *added == key) {
            for (shape, mut drawing) in self.shapes(clue) {
                drawing["fromConstraint"] = key.into();
                self.push(shape, drawing);
            }
        }
        true
    }

    fn keyed(&self, clue: &Clue) -> Option<(&'static str, Value)> {
        let kind = *self.known_kinds.get(clue.kind.name.as_str())?;
        if !self.figure.can_draw(&clue.cells) {
            return None;
        }
        let cells = self.names(&clue.cells);
        if kind == "different" || (kind == "cage" && clue.constants == [ClueConstant::NotGiven]) {
            return Some(("killercage", json!({ "cells": cells })));
        }
        if clue.constants.contains(&ClueConstant::NotGiven) {
            return None;
        }
        let stated = clue.constants.first().map_or(&clue.kind.defaults[..], ClueConstant::numbers);
        let numbers: Vec<u32> = stated.iter().map(|it| it.to_string().parse().ok()).collect::<Option<_>>()?;
        let value = numbers.first().map(u32::to_string);

        if let Some((key, _)) = OWN_LINES.iter().chain(&ADDED_LINES).find(|(_, name)| *name == kind) {
            return match (kind, value) {
                _ if cells.len() < 2 => None,
                ("entropic", _) if numbers[0] as usize * 3 != self.side => None,
                ("entropic", _) | (_, None) => Some((key, json!({ "lines": [cells] }))),
                (_, Some(gap)) => Some((key, json!({ "lines": [cells], "value": gap }))),
            };
        }
        let dot = || {
            if clue.constants.is_empty() {
                json!({ "cells": cells })
            } else {
                json!({ "cells": cells, "value": value })
            }
        };
        Some(match kind {
            "cage" if numbers != [0] => ("killercage", json!({ "cells": cells, "value": value })),
            "arrow" if cells.len() > 1 => ("arrow", json!({ "cells": [cells[0]], "lines": [cells] })),
            "white" => ("difference", dot()),
            "black" => ("ratio", dot()),
            "ten" | "five" => ("xv", json!({ "cells": cells, "value": clue.label() })),
            "odd" => ("odd", json!({ "cell": cells[0] })),
            "even" => ("even", json!({ "cell": cells[0] })),
            "indexer" => ("columnindexer", json!({ "cells": cells })),
            "row_indexer" => ("rowindexer", json!({ "cells": cells })),
            "quadruple" if !numbers.is_empty() => ("quadruple", json!({ "cells": cells, "values": numbers })),
            "clone" => {
                let (first, second) = cells.split_at(cells.len() / 2);
                ("clone", json!({ "cells": first, "cloneCells": second }))
            }
            "sandwich" => ("sandwichsum", self.outside(clue)?),
            "xsum" => ("xsum", self.outside(clue)?),
            "skyscraper" => ("skyscraper", self.outside(clue)?),
            "little_killer" => ("littlekillersum", self.outside(clue)?),
            _ => return None,
        })
    }

    /// The entry for a label beside the grid, if its cells run from border to border.
    fn outside(&self, clue: &Clue) -> Option<Value> {
        let is_slant = clue.kind.style == Style::Slant;
        let (spot, step @ (down, right)) = self.figure.approach(&clue.cells, is_slant)?;
        let is_beside = self.figure.cell_at(spot).is_none();
        if !is_beside || self.figure.ray(spot, step) != clue.cells || is_slant != (down * right != 0) {
            return None;
        }
        let mut entry = json!({ "cell": name_at(spot), "value": clue.label() });
        if is_slant {
            entry["cells"] = self.names(&clue.cells).into();
            entry["direction"] =
                [if down > 0 { "D" } else { "U" }, if right > 0 { "R" } else { "L" }].concat().into();
        }
        Some(entry)
    }
}
