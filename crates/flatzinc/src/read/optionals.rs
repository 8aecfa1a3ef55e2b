//! One form for an absent Boolean.
//!
//! MiniZinc compiles a `var opt bool` to two Booleans: whether it occurs, and its value. Where it does not occur
//! the value is left free, so the FlatZinc has two solutions for one of the model's. Only the `.ozn` tells which
//! variables are optional, so such a model is compiled again with the rule that MiniZinc itself has for integers.

use super::ozn::{self, outermost};

/// How many arrays, tuples and records may lie inside one another.
const DEEPEST: usize = 32;

const RULE: &str = "predicate loshu_false_if_absent(var opt bool: x) =
  if is_fixed(x) then true else occurs(x) \\/ not deopt(x) endif;\n";

/// MiniZinc which says that each optional Boolean in the output has the value false where it is absent. `None` if
/// the output has no such Boolean.
pub fn rules_for_optionals(ozn: &str) -> Option<String> {
    let mut rules = String::new();
    for declaration in ozn::declarations(ozn) {
        if ozn::is_made_up(declaration.name) || declaration.is_output_only {
            continue;
        }
        for rule in rules_within(&format!("'{}'", declaration.name), &declaration.kind, 0) {
            rules += &format!("constraint {rule};\n");
        }
    }
    if rules.is_empty() { None } else { Some(format!("{RULE}{rules}")) }
}

/// A rule for each optional Boolean in `value`, whose type has these tokens.
fn rules_within(value: &str, kind: &[&str], depth: usize) -> Vec<String> {
    match kind {
        _ if depth > DEEPEST => Vec::new(),
        ["opt", "bool"] => vec![format!("loshu_false_if_absent({value})")],
        ["array", ..] => {
            let indices = outermost(kind, "of")[0];
            let item_kind = kind.get(indices.len() + 1..).unwrap_or_default();
            let item = format!("loshu_item_{depth}");
            let rules = rules_within(&item, item_kind, depth + 1);
            rules.iter().map(|rule| format!("forall({item} in {value})({rule})")).collect()
        }
        ["tuple" | "record", "(", fields @ .., ")"] => {
            let mut rules = Vec::new();
            for (place, field) in (1..).zip(outermost(fields, ",")) {
                let (field_kind, name) = match field {
                    [field_kind @ .., ":", name] => (field_kind, (*name).to_owned()),
                    _ => (field, format!("{place}")),
                };
                rules.extend(rules_within(&format!("({value}).{name}"), field_kind, depth + 1));
            }
            rules
        }
        _ => Vec::new(),
    }
}
