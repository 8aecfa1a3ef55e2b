//! The words for the language's functions, and for the puzzle's own.

use super::Speaker;
use super::loops::Loop;
use super::phrase::{Grip, Phrase};
use crate::Sign;
use crate::build::Value;
use crate::clues::standard;
use crate::lower::{Meaning, parts_without};
use crate::reading::token::spell;
use crate::reading::vocabulary::FUNCTIONS;
use crate::syntax::{Form, Function, Node};
use loshu_messages::say;

/// The functions whose values depend on the order of their items.
const IN_ORDER: [&str; 6] = ["number", "concat", "increasing", "nondecreasing", "runs", "reverse"];

impl<'a> Speaker<'a> {
    pub(super) fn call(&mut self, name: &str, arguments: &'a [Node<'a>]) -> Option<Phrase> {
        if let Some((at, function)) = self.function(name) {
            return self.own_call(at, function, arguments);
        }
        self.uses_order |= IN_ORDER.contains(&name);
        match (name, arguments) {
            ("uses", _) => self.uses(arguments),
            ("unmarked", _) => self.unmarked(arguments),
            ("all" | "count", [Node { form: Form::Comprehension(item, clauses), .. }]) => {
                let whole = self.in_loop(clauses, |speaker| speaker.phrase(item))?;
                if name == "all" {
                    return Some(self.for_each(whole));
                }
                let Loop { turns, body } = whole;
                Some(self.single(say::times_that(body.within(Grip::Test), turns), Grip::Words))
            }
            _ => {
                let arguments = self.phrases(arguments)?;
                self.built_in(name, &arguments)
            }
        }
    }

    /// The body of the function that statement `at` defines, with its arguments in place.
    fn own_call(
        &mut self,
        at: usize,
        function: &'a Function<'a>,
        arguments: &'a [Node<'a>],
    ) -> Option<Phrase> {
        let mut locals = Vec::new();
        let mut not_given = Vec::new();
        for (name, argument) in function.parameter_names().zip(arguments) {
            if argument.tokens[0].is("?") {
                not_given.push(name);
            } else {
                locals.push((name, self.phrase(argument)?));
            }
        }
        if let Some(kind) = &function.kind {
            let defaults = kind.defaults_after(arguments.len().checked_sub(kind.shape.cell_parameters())?);
            for (name, default) in function.parameter_names().skip(arguments.len()).zip(defaults) {
                locals.push((name, self.constant(&Value::from(default.clone()))));
            }
        }
        let parts = parts_without(function, not_given.into_iter());
        let parts: Vec<Phrase> =
            parts.into_iter().map(|part| self.elsewhere(at, locals.clone(), part)).collect::<Option<_>>()?;
        if parts.is_empty() {
            return Some(self.single(say::anything_will_do(), Grip::Test));
        }
        Some(self.connected(&parts, say::clause_and(), Grip::And))
    }

    /// The puzzle's own function with its statement, or else the standard kind, which sees no names.
    pub(super) fn function(&self, name: &str) -> Option<(usize, &'a Function<'a>)> {
        match self.meaning(name) {
            Some((at, Meaning::Function)) => Some((at, self.statements[at].function()?)),
            _ if FUNCTIONS.contains(&name) || self.puzzle.scope.names.contains_key(name) => None,
            _ => Some((0, standard::named(name)?)),
        }
    }

    /// A sentence for a function that is seen in a drawn equation.
    pub(super) fn meaning_of_function(&mut self, name: &str) -> Option<String> {
        let Some((at, function)) = self.function(name) else { return self.meaning_of_built_in(name) };
        let letters: Vec<String> = function.parameter_names().map(|name| self.bind(name, 0)).collect();
        let body = self.elsewhere(at, self.locals.clone(), &function.body)?;
        let letters = self.and(letters);
        Some(self.say(if body.grip <= Grip::Test && !matches!(function.body.form, Form::If(_)) {
            say::test_stands_for(name, letters, body.text)
        } else {
            say::function_stands_for(name, letters, body.text)
        }))
    }

    /// The same for one of the language's own, if it gives a number.
    fn meaning_of_built_in(&mut self, name: &str) -> Option<String> {
        let letters: &[&str] = match name {
            "abs" | "factorial" => &["x"],
            "binomial" | "concat" | "gcd" | "lcm" | "max" | "min" | "number" | "product" | "sum" => {
                &["x", "y"]
            }
            _ => return None,
        };
        let arguments: Vec<Phrase> = letters.iter().map(|&letter| Phrase::new(letter, Grip::Atom)).collect();
        let value = self.built_in(name, &arguments)?.text;
        Some(self.say(say::function_stands_for(name, self.joined(&arguments).text, value)))
    }

    fn built_in(&mut self, name: &str, arguments: &[Phrase]) -> Option<Phrase> {
        self.of_arguments(name, arguments).or_else(|| self.of_list(name, &self.joined(arguments)))
    }

    fn uses(&self, signs: &[Node]) -> Option<Phrase> {
        let sign = |node: &Node| match spell(node.tokens).as_str() {
            "x" => Some("×".into()),
            typed => Some(match Sign::spelt(typed)? {
                Sign::Join => self.say(say::a_join()),
                sign => sign.text().replace('-', "−"),
            }),
        };
        let signs: Vec<String> = signs.iter().map(sign).collect::<Option<_>>()?;
        Some(self.single(say::number_of_signs(signs.join(&self.say(say::list_or()))), Grip::Words))
    }

    fn unmarked(&mut self, kinds: &[Node]) -> Option<Phrase> {
        self.uses_figure = true;
        let look = |node: &Node| {
            let (_, function) = self.function(&node.tokens[0].text)?;
            Some(self.say(self.look(function.kind.as_ref()?, None)))
        };
        let looks: Vec<String> = kinds.iter().map(look).collect::<Option<_>>()?;
        Some(self.lines(say::pairs_without(looks.join(&self.say(say::list_or())))))
    }

    /// A function that tells its arguments apart.
    fn of_arguments(&mut self, name: &str, arguments: &[Phrase]) -> Option<Phrase> {
        let first = arguments.first()?;
        // Where words follow a number's own, nothing else would show the end of those.
        let object = |argument: &Phrase| match argument.grip {
            Grip::Words if !argument.is_list() && arguments.len() > 1 => argument.within(Grip::Name),
            _ => argument.as_object(),
        };
        let objects: Vec<String> = arguments.iter().map(object).collect();
        let subject = first.within(Grip::Series);
        let test = |words| self.single(words, Grip::Test);
        let is_several = first.is_list() && first.text.parse::<u64>().is_err();
        let held = || if is_several { say::any_of(&objects[0]) } else { say::verbatim(&objects[0]) };
        let phrase = match (name, &objects[..]) {
            ("abs", _) => Phrase::new(format!("|{}|", first.text), Grip::Atom),
            ("factorial", _) => Phrase::new(first.within(Grip::Atom) + "!", Grip::Power),
            ("prime", _) => test(say::value_is_prime(subject)),
            ("square", _) => test(say::value_is_square(subject)),
            ("digits", [number]) => self.list(say::digits_of(number)),
            ("binomial", [n, k]) => self.single(say::ways_to_choose(k, n), Grip::Words),
            ("anagram", [a, b]) => test(say::are_anagrams(a, b)),
            ("segments", [line]) => self.lines(say::segments_of(line)),
            ("windows", [list, size]) if first.is_list() => {
                self.lines(say::stretches_of(size, list)).with_depth(first.depth + 1)
            }
            ("windows", [height, width]) => self.lines(say::all_blocks(height, width)),
            ("boxes", [height, width]) => self.lines(say::all_boxes(height, width)),
            ("ray", [cell, rows, columns]) => self.list(say::ray_from(cell, rows, columns)),
            ("neighbours" | "neighbors", [cell]) => self.list(say::neighbours_of(cell)),
            ("neighbours" | "neighbors", [cell, pairs]) => self.list(say::partners_of(cell, pairs)),
            ("connected", [_]) => test(say::form_one_piece(held())),
            ("connected", [_, pairs]) => test(say::form_one_piece_through(held(), pairs)),
            ("path", [pairs]) => test(say::form_path(say::the_board(), pairs)),
            ("path", [pairs, values]) => test(say::form_path(say::numbers_among(values), pairs)),
            _ => return None,
        };
        self.uses_figure |= matches!(name, "boxes" | "windows");
        self.uses_order |= name == "windows" && first.is_list();
        Some(phrase)
    }

    /// A function that joins its arguments into one list.
    fn of_list(&self, name: &str, list: &Phrase) -> Option<Phrase> {
        let object = list.as_object();
        let subject = list.within(Grip::Series);
        let number = |words| self.single(words, Grip::Words);
        let test = |words| self.single(words, Grip::Test);
        let has_lines = list.depth > 1;
        Some(match name {
            "sum" => number(say::sum_of(object)),
            "product" => number(say::product_of(object)),
            "min" => number(say::smallest_of(object)),
            "max" => number(say::largest_of(object)),
            "gcd" => number(say::greatest_divisor_of(object)),
            "lcm" => number(say::least_multiple_of(object)),
            "len" => number(say::length_of(object)),
            "count" => number(say::number_that_hold(object)),
            "number" => number(say::number_with_digits(object)),
            "concat" => number(say::side_by_side(object)),
            "sums" => self.list(say::sums_of(object)),
            "runs" => self.list(say::runs_of(object)),
            "sorted" => self.list(say::in_order_of_size(object)),
            "reverse" => self.list(say::backwards(object)).with_depth(list.depth),
            "any" => test(say::one_holds(object)),
            "all" => test(say::all_hold(subject)),
            "distinct" => test(say::values_differ(subject)),
            "same" => test(say::values_are_equal(subject)),
            "increasing" if has_lines => test(say::lists_rise(subject)),
            "increasing" => test(say::values_rise(subject)),
            "nondecreasing" if has_lines => test(say::lists_never_fall(subject)),
            "nondecreasing" => test(say::values_never_fall(subject)),
            "consecutive" => test(say::values_are_consecutive(subject)),
            _ => return None,
        })
    }
}
