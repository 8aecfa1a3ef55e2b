//! Search annotations. They are only advice, so what is not understood is passed over.

use super::value::Value;
use crate::flat::{Term, Var};
use loshu_model::{NextCell, Phase};

pub fn is_phase(annotation: &str) -> bool {
    matches!(annotation, "int_search" | "bool_search")
}

/// From the first three arguments of `int_search`.
pub fn phase<'a>(variables: impl Iterator<Item = &'a Value>, next: &str, value: &str) -> Phase<Var> {
    let items = variables.flat_map(Value::items);
    let next = match next {
        "first_fail" | "most_constrained" | "dom_w_deg" => NextCell::FewestValues,
        "anti_first_fail" => NextCell::MostValues,
        "smallest" => NextCell::LowestValue,
        "largest" => NextCell::HighestValue,
        _ => NextCell::First,
    };
    let highest_first = matches!(value, "indomain_max" | "indomain_reverse_split" | "outdomain_min");
    Phase { cells: items.filter_map(|item| item.term().and_then(Term::var)).collect(), next, highest_first }
}
