//! The words for each form of expression.

use super::phrase::{Grip, Known, Phrase, raised};
use super::{DEEPEST, MOST_WORK, Speaker};
use crate::syntax::{Form, Node, Operator};
use loshu_messages::{Message, say};

impl<'a> Speaker<'a> {
    pub(super) fn phrase(&mut self, node: &'a Node<'a>) -> Option<Phrase> {
        if self.depth == DEEPEST {
            return None;
        }
        self.depth += 1;
        let phrase = self.form(node)?;
        self.depth -= 1;
        self.work += phrase.text.len();
        if self.work > MOST_WORK { None } else { Some(phrase) }
    }

    pub(super) fn phrases(&mut self, nodes: &'a [Node<'a>]) -> Option<Vec<Phrase>> {
        nodes.iter().map(|node| self.phrase(node)).collect()
    }

    fn form(&mut self, node: &'a Node<'a>) -> Option<Phrase> {
        Some(match &node.form {
            Form::Number(number) => Phrase::new(number.to_string(), Grip::Atom),
            Form::Decimal(_) => Phrase::new(&node.tokens[0].text, Grip::Atom),
            Form::Name => self.name(&node.tokens[0])?,
            // Brackets round arithmetic are kept, since they matter beside a blank for a sign.
            Form::Group(inner) => match self.phrase(inner)? {
                inner if inner.grip >= Grip::Sum => {
                    Phrase { text: inner.within(Grip::Atom), grip: Grip::Atom, ..inner }
                }
                inner => inner,
            },
            Form::List(items) => {
                let items = self.phrases(items)?;
                self.list_of(&items)
            }
            Form::Comprehension(item, clauses) => self.comprehension(item, clauses)?,
            Form::Call(arguments) => self.call(&node.tokens[0].text, arguments)?,
            Form::Index(list, brackets) => self.index(list, brackets)?,
            Form::Negate(operand) => {
                Phrase::new(format!("−{}", self.phrase(operand)?.within(Grip::Power)), Grip::Name)
            }
            Form::Not(operand) => {
                let claim = self.phrase(operand)?.within(Grip::Test);
                self.single(say::it_is_false_that(claim), Grip::And)
            }
            Form::If(parts) => self.branches(parts)?,
            Form::Chain(..) if let Some(constant) = self.worked_out(node) => constant,
            Form::Chain(first, links) => {
                let mut operands = vec![self.phrase(first)?];
                for (_, operand) in links {
                    operands.push(self.phrase(operand)?);
                }
                let operators: Vec<Operator> = links.iter().map(|&(operator, _)| operator).collect();
                self.chain(&operators, &operands)
            }
        })
    }

    /// A list with these items.
    pub(super) fn list_of(&self, items: &[Phrase]) -> Phrase {
        let depth = 1 + items.iter().map(|item| item.depth).max().unwrap_or(0);
        let item = |item: &Phrase| item.within(if item.is_list() { Grip::Atom } else { Grip::Name });
        match items {
            [] => self.single(say::empty_list(), Grip::Name),
            _ => Phrase::new(self.and(items.iter().map(item).collect()), Grip::Series),
        }
        .with_depth(depth)
    }

    /// Values and lists as one list.
    pub(super) fn joined(&self, parts: &[Phrase]) -> Phrase {
        let depth = parts.iter().map(|part| part.depth).max().unwrap_or(0).max(1);
        match parts {
            [] => self.list_of(&[]),
            [only] => only.clone().with_depth(depth),
            _ => {
                let parts = parts.iter().map(|part| part.within(Grip::Name)).collect();
                Phrase::new(self.and(parts), Grip::Series).with_depth(depth)
            }
        }
    }

    fn branches(&mut self, [condition, then, otherwise]: &'a [Node<'a>; 3]) -> Option<Phrase> {
        let condition = self.phrase(condition)?.within(Grip::Or);
        let then = self.phrase(then)?;
        let otherwise = self.phrase(otherwise)?.within(Grip::Test);
        let words = if then.grip <= Grip::Test {
            say::if_then_else(condition, then.within(Grip::Test), otherwise)
        } else {
            say::value_if(&then.text, condition, otherwise)
        };
        Some(self.single(words, Grip::Sentence).with_depth(then.depth))
    }

    /// Operators of one precedence, between their operands.
    fn chain(&mut self, operators: &[Operator], operands: &[Phrase]) -> Phrase {
        use Operator::*;
        let [first, second] = [&operands[0], &operands[1]];
        match operators[0] {
            Implies => {
                self.single(say::if_then(first.within(Grip::Or), second.within(Grip::Or)), Grip::Sentence)
            }
            Or => self.connected(operands, say::clause_or(), Grip::Or),
            And => self.connected(operands, say::clause_and(), Grip::And),
            Range => {
                let [low, high] = [first, second].map(|end| end.within(Grip::Name));
                let range = self.single(say::from_to(&low, &high), Grip::Name);
                range.with_depth(1).known_as(Known::Range { low, high })
            }
            Add if first.is_list() => self.joined(operands),
            Add | Subtract | Blank | Multiply | Divide | Div | Mod | Power => {
                let steps = operators.iter().zip(&operands[1..]);
                steps.fold(first.clone(), |left, (&operator, right)| self.arithmetic(operator, &left, right))
            }
            _ => self.comparisons(operators, operands),
        }
    }

    pub(super) fn connected(&self, clauses: &[Phrase], conjunction: Message, grip: Grip) -> Phrase {
        if let [only] = clauses {
            return only.clone();
        }
        let clauses: Vec<String> = clauses.iter().map(|clause| clause.within(Grip::Test)).collect();
        Phrase::new(clauses.join(&self.say(conjunction)), grip)
    }

    fn arithmetic(&self, operator: Operator, left: &Phrase, right: &Phrase) -> Phrase {
        let added = |sign| format!("{} {sign} {}", left.within(Grip::Sum), right.within(Grip::Product));
        let multiplied =
            |sign| format!("{} {sign} {}", left.within(Grip::Product), right.within(Grip::Power));
        match operator {
            Operator::Add => Phrase::new(added('+'), Grip::Sum),
            Operator::Subtract => Phrase::new(added('−'), Grip::Sum),
            Operator::Blank => Phrase::new(added('○'), Grip::Sum),
            Operator::Multiply => Phrase::new(multiplied('×'), Grip::Product),
            Operator::Divide => Phrase::new(multiplied('÷'), Grip::Product),
            Operator::Div => self.single(say::whole_part_of(multiplied('÷')), Grip::Words),
            Operator::Mod => self.single(say::remainder_of(multiplied('÷')), Grip::Words),
            _ => match raised(&right.text) {
                Some(exponent) => Phrase::new(left.within(Grip::Atom) + &exponent, Grip::Power),
                None => self.single(
                    say::to_the_power(left.within(Grip::Atom), right.within(Grip::Atom)),
                    Grip::Words,
                ),
            },
        }
    }

    /// In signs between plain arithmetic, and else in words, one pair at a time.
    fn comparisons(&mut self, operators: &[Operator], operands: &[Phrase]) -> Phrase {
        let is_plain = |operand: &Phrase| operand.grip >= Grip::Name && !operand.is_list();
        if operands.iter().all(is_plain)
            && let Some(signs) = operators.iter().map(|&operator| sign(operator)).collect::<Option<Vec<_>>>()
        {
            let mut text = operands[0].text.clone();
            for (sign, operand) in signs.into_iter().zip(&operands[1..]) {
                text += &format!(" {sign} {}", operand.text);
            }
            return Phrase::new(text, Grip::Test);
        }
        let pairs = operators.iter().zip(operands.array_windows());
        let tests: Vec<Phrase> =
            pairs.map(|(&operator, [left, right])| self.comparison(operator, left, right)).collect();
        self.connected(&tests, say::clause_and(), Grip::And)
    }

    fn comparison(&mut self, operator: Operator, left: &Phrase, right: &Phrase) -> Phrase {
        let [a, b] = [left, right].map(|side| side.within(Grip::Series));
        self.uses_order |= left.is_list();
        let words = match (operator, &right.known) {
            (Operator::In, Some(Known::Range { low, high })) => say::lies_from_to(a, low, high),
            (Operator::NotIn, Some(Known::Range { low, high })) => say::lies_not_from_to(a, low, high),
            (Operator::In, _) => say::is_among(a, b),
            (Operator::NotIn, _) => say::is_not_among(a, b),
            (Operator::Equal, _) if left.is_list() => say::lists_match(a, b),
            (Operator::NotEqual, _) if left.is_list() => say::lists_do_not_match(a, b),
            (Operator::Less, _) if left.is_list() => say::list_comes_before(a, b),
            (Operator::Greater, _) if left.is_list() => say::list_comes_before(b, a),
            (Operator::LessOrEqual, _) if left.is_list() => say::list_comes_not_after(a, b),
            (_, _) if left.is_list() => say::list_comes_not_after(b, a),
            (Operator::Equal, _) => say::is_equal_to(a, b),
            (Operator::NotEqual, _) => say::is_not_equal_to(a, b),
            (Operator::Less, _) => say::is_less_than(a, b),
            (Operator::LessOrEqual, _) => say::is_at_most(a, b),
            (Operator::Greater, _) => say::is_more_than(a, b),
            _ => say::is_at_least(a, b),
        };
        self.single(words, Grip::Test)
    }
}

fn sign(comparison: Operator) -> Option<char> {
    Some(match comparison {
        Operator::Equal => '=',
        Operator::NotEqual => '≠',
        Operator::Less => '<',
        Operator::LessOrEqual => '≤',
        Operator::Greater => '>',
        Operator::GreaterOrEqual => '≥',
        _ => return None,
    })
}
