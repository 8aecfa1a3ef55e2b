//! The language's functions.

use super::Lowering;
use super::evaluate::{integer, not_a_condition};
use crate::ErrorKind;
use crate::build::{Builder, Extreme, Item, Origin, Value};
use crate::clues::standard;
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::reading::Token;
use crate::reading::guesses::{likely_phrase, likely_word};
use crate::reading::token::spell;
use crate::reading::vocabulary::{FIGURE_LISTS, FUNCTIONS};
use crate::syntax::Node;
use loshu_messages::{Message, say};
use loshu_model::Comparison;

/// An argument that is longer than this is not quoted in a hint.
const LONGEST_QUOTED: usize = 60;

/// The tests that compare the lines of a list of lines as wholes.
const TESTS_OF_LINES: [&str; 4] = ["distinct", "same", "increasing", "nondecreasing"];

impl<'a> Lowering<'a> {
    pub(super) fn call(&mut self, function: &Token, arguments: &'a [Node<'a>]) -> Result<Value> {
        let name = function.text.as_str();
        if let Some(own) = self.callable(function)? {
            let values = self.arguments_of(own, arguments)?;
            return self.apply(own, values, function.span);
        }
        match (name, arguments) {
            ("neighbours" | "neighbors", _) => self.neighbours(name, arguments),
            ("connected", [values] | [values, _]) => self.connected(values, arguments.get(1)),
            ("connected", _) => {
                Err(wrong_count(name, arguments.len().clamp(1, 2), arguments.len(), "connected([1, 2])"))
            }
            ("uses", _) => self.uses(arguments),
            ("segments", [line]) => self.segments(line),
            ("segments", _) => Err(wrong_count(name, 1, arguments.len(), "segments(rows[1])")),
            ("unmarked", _) => self.unmarked(arguments),
            ("path", [pairs]) => self.path(pairs),
            ("path", [pairs, values]) => self.path_through(pairs, values),
            ("path", _) => {
                Err(wrong_count(name, arguments.len().clamp(1, 2), arguments.len(), "path(adjacent)"))
            }
            ("windows", [first, second]) => self.windows(first, second),
            ("windows", _) => Err(wrong_count(name, 2, arguments.len(), "windows(rows[1], 3)")),
            ("ray", [cell, rows, columns]) => self.ray(cell, rows, columns),
            ("ray", _) => Err(wrong_count(name, 3, arguments.len(), "ray(r3c1, -1, 1)")),
            ("binomial", [n, k]) => {
                let n = self.number(n)?;
                let k = self.number(k)?;
                self.builder.binomial(&n, &k)
            }
            ("binomial", _) => Err(wrong_count(name, 2, arguments.len(), "binomial(n, 2)")),
            ("reverse", [list]) => self.reverse(list),
            ("len", [list]) => {
                let list = self.evaluate(list)?;
                self.builder.length(&list)
            }
            ("len", _) => Err(wrong_count(name, 1, arguments.len(), "len(board)")),
            ("anagram", [first, second]) => self.anagram(first, second),
            ("anagram", _) => Err(wrong_count(name, 2, arguments.len(), "anagram(digits(x), [1, 2, 3])")),
            ("boxes", [height, width]) => self.boxes(height, width),
            ("boxes", _) => Err(wrong_count(name, 2, arguments.len(), "boxes(3, 3)")),
            ("sums", _) => self.sums(arguments),
            _ if FUNCTIONS.contains(&name) => self.call_on_joined(function, arguments),
            _ => Err(self.not_a_function(name).at(function.span)),
        }
    }

    /// A function that joins its arguments, values and lists alike, into one list.
    fn call_on_joined(&mut self, function: &Token, arguments: &'a [Node<'a>]) -> Result<Value> {
        let name = function.text.as_str();
        let mut items = Vec::new();
        let mut defined = Vec::new();
        for node in arguments {
            let value = self.evaluate(node)?;
            let mut own = self.argument_items(name, &value, node)?;
            // Absent digits are 0, which changes neither a sum nor the number that they spell.
            if value.is_digits() && (name == "sum" || (name == "number" && arguments.len() == 1)) {
                for item in &mut own {
                    item.present = None;
                }
            }
            // Where digits are undefined so is the last of them, which is enough for all but a list.
            if !value.is_digits() || name == "reverse" {
                defined.push(value.definedness());
            }
            items.append(&mut own);
            limits::LIST.check(items.len())?;
        }
        if name == "number" {
            self.remark_on_digits(function, &items);
        }
        let value = self.apply_to_items(name, &items)?;
        self.word_test_of_lines(name, arguments, &value);
        self.builder.only_where_all(defined, value)
    }

    /// The items that an argument gives, if the function can take them.
    fn argument_items(&mut self, function: &str, value: &Value, node: &Node) -> Result<Vec<Item>> {
        if TESTS_OF_LINES.contains(&function) {
            return self.builder.items(value).map_err(|error| error.at(node.span()));
        }
        let items = self.flat_items(function, value).map_err(|error| match error.kind() {
            ErrorKind::Limit => error.at(node.span()),
            ErrorKind::Input => error.with_hint(hint_for_lines(function, node)).at(node.span()),
        })?;
        if matches!(function, "count" | "any" | "all")
            && let Some(item) = items.iter().find(|item| !item.value.is_condition())
        {
            return Err(not_a_condition(&item.value).at(node.span()));
        }
        Ok(items)
    }

    /// The items of a value that must not be a list of lists.
    pub(super) fn flat_items(&mut self, user: &str, value: &Value) -> Result<Vec<Item>> {
        let items = self.builder.items(value)?;
        if items.iter().any(|item| item.value.is_list()) {
            return Err(Error::new(say::values_not_lines(user)).with_hint(say::loop_or_join_lines()));
        }
        Ok(items)
    }

    fn apply_to_items(&mut self, name: &str, items: &[Item]) -> Result<Value> {
        let base = self.scope.base;
        let builder = &mut self.builder;
        let has_lines = items.iter().any(|item| item.value.is_list());
        let itself = |_: &mut Builder, condition: &Value| Ok(condition.clone());
        match (name, items) {
            ("sum", _) => builder.padded(items, &Value::Small(0)).and_then(|terms| builder.sum(terms)),
            ("product", _) => {
                builder.padded(items, &Value::Small(1)).and_then(|factors| builder.product(factors))
            }
            ("min", _) => builder.extreme(Extreme::Least, items),
            ("max", _) => builder.extreme(Extreme::Greatest, items),
            _ if has_lines && name != "reverse" && !items.iter().all(|item| item.value.is_list()) => {
                Err(Error::new(say::lines_among_numbers(name)).with_hint(say::loop_or_join_lines()))
            }
            ("same", _) if has_lines => builder.ordered(base, Comparison::Equal, items),
            ("same", _) => builder.same(base, items),
            ("count", _) => builder.some(items, itself).and_then(|conditions| builder.sum(conditions)),
            ("any", _) => builder.some(items, itself).and_then(|conditions| builder.any(conditions)),
            ("all", _) => builder.each(items, itself).and_then(|conditions| builder.all(conditions)),
            ("number", _) => builder.number(base, items),
            ("concat", _) => builder.concat(base, items),
            ("distinct", _) if has_lines => builder.distinct_lines(base, items),
            ("distinct", _) => builder.distinct(items),
            ("increasing", _) => builder.ordered(base, Comparison::Less, items),
            ("nondecreasing", _) => builder.ordered(base, Comparison::LessOrEqual, items),
            ("consecutive", _) => builder.consecutive(items),
            ("reverse", _) => Value::list(items.iter().rev().cloned().collect(), Origin::Other),
            ("sorted", _) => builder.sorted(items),
            ("runs", _) => builder.runs(items),
            ("gcd", _) => builder.padded(items, &Value::Small(0)).and_then(|values| builder.gcd(&values)),
            ("lcm", _) => builder.padded(items, &Value::Small(1)).and_then(|values| builder.lcm(&values)),
            (_, [only]) if !only.is_sure() => {
                Err(Error::new(say::number_needed(say::list_of_varying_length()))
                    .with_hint(say::apply_to_each(name)))
            }
            ("factorial", [only]) => builder.factorial(&only.value),
            ("abs", [only]) => builder.abs(&only.value),
            ("prime", [only]) => builder.is_prime(&only.value),
            ("square", [only]) => builder.is_square(&only.value),
            ("digits", [only]) if !builder.has_domains => {
                let constant = integer(&only.value, &say::number_that_sets_size())?;
                builder.digits(base, &constant.into())
            }
            ("digits", [only]) => builder.digits(base, &only.value),
            _ => {
                Err(Error::new(say::takes_one_number(name, items.len())).with_hint(say::apply_to_each(name)))
            }
        }
    }

    /// Unlike other functions, it keeps the lines of a list of lines whole.
    fn reverse(&mut self, node: &'a Node<'a>) -> Result<Value> {
        let list = self.evaluate(node)?;
        let items = self.builder.items(&list)?;
        let reversed = self.apply_to_items("reverse", &items)?;
        self.builder.only_where(&list.definedness(), reversed)
    }

    /// `windows(list, k)`, or `windows(height, width)` of the grid.
    fn windows(&mut self, first: &'a Node<'a>, second: &'a Node<'a>) -> Result<Value> {
        let list = self.evaluate(first)?;
        if !list.is_list() {
            return self.blocks(first, second);
        }
        let size = self.size(second, say::window_size(), 1, usize::MAX)?;
        self.builder.windows(&list, size)
    }

    fn sums(&mut self, arguments: &'a [Node<'a>]) -> Result<Value> {
        let mut sums = Vec::new();
        let mut defined = Vec::new();
        for argument in arguments {
            let lines = self.evaluate(argument)?;
            defined.push(lines.definedness());
            for Item { value: line, present } in self.builder.items(&lines)? {
                if !line.is_list() {
                    return Err(Error::new(say::sums_takes_lines(lines.description()))
                        .with_hint(say::sum_one_line())
                        .at(argument.span()));
                }
                let items = self.flat_items("sum", &line).map_err(|error| error.at(argument.span()))?;
                let sum = self.apply_to_items("sum", &items)?;
                sums.push(Item { value: self.builder.only_where(&line.definedness(), sum)?, present });
            }
        }
        self.builder.only_where_all(defined, Value::list(sums, Origin::Other)?)
    }

    fn anagram(&mut self, first: &'a Node<'a>, second: &'a Node<'a>) -> Result<Value> {
        let first = self.list_for_anagram(first)?;
        let second = self.list_for_anagram(second)?;
        self.builder.anagram(self.scope.base, &first, &second)
    }

    fn list_for_anagram(&mut self, node: &'a Node<'a>) -> Result<Value> {
        let list = self.evaluate(node)?;
        if !list.is_list() {
            return Err(Error::new(say::anagram_takes_lists(list.description()))
                .with_hint(say::use_digits())
                .at(node.span()));
        }
        self.flat_items("anagram", &list).map_err(|error| error.at(node.span()))?;
        Ok(list)
    }

    fn not_a_function(&self, name: &str) -> Error {
        let is_value =
            self.scope.names.contains_key(name) || self.is_local(name) || FIGURE_LISTS.contains(&name);
        let hint = if is_value {
            say::multiply_or_index()
        } else {
            likely_phrase(name)
                .or_else(|| likely_word(name, FUNCTIONS.into_iter().chain(self.functions.keys().copied())))
                .or_else(|| likely_word(name, FIGURE_LISTS))
                .or_else(|| likely_word(name, standard::names()))
                .unwrap_or_else(|| say::known_functions(FUNCTIONS.join(", ")))
        };
        Error::new(say::not_a_function(quoted(name))).with_hint(hint)
    }
}

/// What to write for a function that was given a list of lines.
fn hint_for_lines(function: &str, lines: &Node) -> Message {
    let typed = spell(lines.tokens);
    let lines = if typed.len() > LONGEST_QUOTED { "…" } else { &typed };
    match function {
        "sum" => say::sum_each_line(lines),
        "product" | "min" | "max" | "number" | "count" | "gcd" | "lcm" | "sorted" | "runs" | "concat" => {
            say::work_out_each_line(lines, function)
        }
        _ => say::test_each_line(lines, function),
    }
}

pub fn wrong_count(name: &str, wanted: usize, found: usize, example: &str) -> Error {
    Error::new(say::wrong_argument_count(name, say::arguments(wanted), found))
        .with_hint(say::write_like(example))
}
