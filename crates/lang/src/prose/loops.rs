//! The words for `for`, in rules and in lists.

use super::Speaker;
use super::phrase::{Grip, Known, Phrase};
use crate::reading::Token;
use crate::syntax::{Clause, Node, Rule};
use loshu_messages::{Message, say};

const LETTERS_FOR_NUMBERS: &str = "xyzuvwpqrstabcdefgh";
const LETTERS_FOR_LISTS: &str = "LMNPQRSTUVW";

/// What a loop goes through, and what it says of each turn.
pub(super) struct Loop {
    pub turns: String,
    pub body: Phrase,
}

impl<'a> Speaker<'a> {
    pub(super) fn rule(&mut self, rule: &'a Rule<'a>) -> Option<Phrase> {
        let (clauses, rules) = match rule {
            Rule::Condition(node, _) => return self.phrase(node),
            Rule::For(clauses, rules) => (clauses, rules),
        };
        let whole = self.in_loop(clauses, |speaker| {
            let rules: Vec<Phrase> = rules.iter().map(|rule| speaker.rule(rule)).collect::<Option<_>>()?;
            Some(speaker.connected(&rules, say::clause_and(), Grip::And))
        })?;
        Some(self.for_each(whole))
    }

    pub(super) fn for_each(&self, Loop { turns, body }: Loop) -> Phrase {
        self.single(say::for_each(turns, body.text), Grip::Sentence)
    }

    pub(super) fn comprehension(&mut self, item: &'a Node<'a>, clauses: &'a [Clause<'a>]) -> Option<Phrase> {
        let Loop { turns, body } = self.in_loop(clauses, |speaker| speaker.phrase(item))?;
        let words = match body.grip {
            _ if body.is_list() => say::lists_for_each(body.within(Grip::Atom), turns),
            Grip::Or | Grip::And | Grip::Test => say::statements_for_each(&body.text, turns),
            _ => say::values_for_each(body.within(Grip::Name), turns),
        };
        Some(self.single(words, Grip::Name).with_depth(body.depth + 1))
    }

    pub(super) fn in_loop(
        &mut self,
        clauses: &'a [Clause<'a>],
        body: impl FnOnce(&mut Self) -> Option<Phrase>,
    ) -> Option<Loop> {
        let outer_locals = self.locals.len();
        let outer_letters = self.letters.len();
        let mut turns: Option<Message> = None;
        for clause in clauses {
            let words = self.phrase(clause.node())?;
            turns = Some(match (clause, turns) {
                (Clause::For { pattern, .. }, None) => self.turn(pattern, &words),
                (Clause::For { pattern, .. }, Some(outer)) => {
                    say::and_each(outer, self.turn(pattern, &words))
                }
                (Clause::If(_), outer) => say::such_that(outer?, words.within(Grip::Test)),
            });
        }
        let body = body(self)?;
        self.locals.truncate(outer_locals);
        self.letters.truncate(outer_letters);
        Some(Loop { turns: self.say(turns?), body })
    }

    /// Names an item of the list, or each of its parts.
    fn turn(&mut self, pattern: &[&'a Token], list: &Phrase) -> Message {
        let depth = list.depth.saturating_sub(if pattern.len() == 1 { 1 } else { 2 });
        let letters: Vec<String> = pattern.iter().map(|name| self.bind(&name.text, depth)).collect();
        let items = list.within(Grip::Series);
        match (&letters[..], &list.known) {
            ([letter], Some(Known::Range { low, high })) => say::each_from_to(letter, low, high),
            ([letter], Some(Known::Board)) => say::each_number_in_figure(letter),
            ([letter], _) if depth == 0 => say::each_number_among(letter, items),
            ([letter], _) => say::each_list_among(letter, items),
            _ => {
                self.uses_order = true;
                say::each_parts_among(self.and(letters), items)
            }
        }
    }

    /// Gives a name a letter that stands for nothing else. A longer name would be a word of only one language.
    pub(super) fn bind(&mut self, name: &'a str, depth: usize) -> String {
        let spare = if depth == 0 { LETTERS_FOR_NUMBERS } else { LETTERS_FOR_LISTS };
        let own = name.chars().filter(|_| name.chars().count() == 1 && depth == 0);
        let is_free = |letter: &String| !self.letters.contains(letter) && !self.is_seen_as_name(letter);
        let letter = own.chain(spare.chars()).map(String::from).find(is_free);
        let letter = letter.unwrap_or_else(|| format!("{name}{}", "′".repeat(self.letters.len() + 1)));
        self.letters.push(letter.clone());
        self.locals.push((name, Phrase::new(&letter, Grip::Atom).with_depth(depth)));
        letter
    }
}
