//! Every function, test, operator, index and slice: how it is written, what it takes, and what it means.
//!
//! A row here is all that a new one needs. Random puzzles then use it, and the check fails if none did.

use super::figures::Figure;
use super::lists::*;
use super::meanings::*;
use super::value::{Number, Value};
use Kind::*;

/// What may stand in a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Num,
    /// A number near 0, for an exponent or a factorial.
    Small,
    /// A number that is often in range as an index.
    Index,
    /// A small whole number that does not depend on cells.
    Constant,
    /// A cell, a word or a positive constant.
    Plain,
    Condition,
    /// A condition that can only be a rule of its own.
    Division,
    Numbers,
    /// A list of cells that a condition on each thins out, or its runs.
    Filtered,
    /// A short list of small constants.
    Constants,
    /// A step of a ray, or the size of a window.
    Step,
    Conditions,
    /// Two numbers, written as a list.
    Couple,
    /// A list of `Couple`s.
    Table,
    /// Lists of numbers.
    Lines,
    /// Lists of numbers, all of one length.
    EvenLines,
    /// Pairs of the figure's cells.
    Pairs,
    FigureCell,
    /// Any number of arguments, values and lists alike.
    ManyNumbers,
    ManyConditions,
}

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    If,
    Implies,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sum,
    Product,
    Minus,
    Power,
    Atom,
}

pub struct Form {
    /// Each `{}` is an operand, and `{…}` all of them with commas between.
    pub text: &'static str,
    pub level: Level,
    /// For each `{}`, the loosest level that needs no brackets there.
    pub operand_levels: &'static [Level],
    pub takes: &'static [Kind],
    pub gives: Kind,
    /// A list that the figure must have.
    pub needs: Option<&'static str>,
    /// `None` is undefined; or false, if it gives a condition.
    pub meaning: Meaning,
}

pub type Meaning = fn(&Operands) -> Option<Value>;

/// What a form is applied to, and the parts of the puzzle that it may look at.
pub struct Operands<'a> {
    pub values: &'a [Value],
    pub base: i64,
    pub figure: Option<&'a Figure>,
    /// The figure's cells.
    pub board: &'a [Value],
}

impl Operands<'_> {
    pub fn number(&self, at: usize) -> Option<&Number> {
        self.values[at].number()
    }

    /// All the operands as one list.
    pub fn joined(&self) -> Option<Vec<Number>> {
        let mut numbers = Vec::new();
        for value in self.values {
            match value {
                Value::List(_) => numbers.extend(value.numbers()?),
                _ => numbers.push(value.number()?.clone()),
            }
        }
        Some(numbers)
    }

    pub fn figure(&self) -> &Figure {
        self.figure.expect("the form needs a figure")
    }
}

const fn call(text: &'static str, takes: &'static [Kind], gives: Kind, meaning: Meaning) -> Form {
    Form { text, level: Level::Atom, operand_levels: &[], takes, gives, needs: None, meaning }
}

impl Form {
    const fn binding(mut self, level: Level, operand_levels: &'static [Level]) -> Self {
        self.level = level;
        self.operand_levels = operand_levels;
        self
    }

    const fn needing(mut self, list: &'static str) -> Self {
        self.needs = Some(list);
        self
    }

    /// Tells it from every other form.
    pub fn name(&self) -> String {
        format!("{} of {:?}", self.text, self.takes)
    }

    /// The one that is written so, and whose first operand is of that kind.
    pub fn written(text: &str, first: Kind) -> &'static Self {
        let found = FORMS.iter().find(|form| form.text == text && form.takes[0] == first);
        found.unwrap_or_else(|| panic!("no form is written {text}"))
    }
}

const fn choice(takes: &'static [Kind], gives: Kind) -> Form {
    call("if {} then {} else {}", takes, gives, if_then_else)
        .binding(Level::If, &[Level::Implies, Level::Implies, Level::If])
}

const fn logic(text: &'static str, level: Level, operands: &'static [Level], meaning: Meaning) -> Form {
    call(text, &[Condition, Condition], Condition, meaning).binding(level, operands)
}

const fn comparison(text: &'static str, takes: &'static [Kind], meaning: Meaning) -> Form {
    call(text, takes, Condition, meaning).binding(Level::Comparison, &[Level::Sum; 4])
}

const fn remainder(text: &'static str, takes: &'static [Kind], meaning: Meaning) -> Form {
    call(text, takes, Division, meaning).binding(Level::Comparison, &[Level::Atom; 4])
}

const fn adding(text: &'static str, takes: &'static [Kind], meaning: Meaning) -> Form {
    call(text, takes, takes[0], meaning).binding(Level::Sum, &[Level::Sum, Level::Product])
}

const fn multiplying(text: &'static str, meaning: Meaning) -> Form {
    call(text, &[Num, Num], Num, meaning).binding(Level::Product, &[Level::Product, Level::Minus])
}

const fn indexing(text: &'static str, takes: &'static [Kind], gives: Kind, meaning: Meaning) -> Form {
    call(text, takes, gives, meaning).binding(Level::Atom, &[Level::Atom, Level::Sum, Level::Sum])
}

const fn on_board(text: &'static str, takes: &'static [Kind], gives: Kind, meaning: Meaning) -> Form {
    call(text, takes, gives, meaning).binding(Level::Atom, &[Level::Sum; 4]).needing("rows")
}

pub static FORMS: &[Form] = &[
    // Operators, loosest first.
    choice(&[Condition, Num, Num], Num),
    choice(&[Condition, Condition, Condition], Condition),
    choice(&[Condition, Numbers, Numbers], Numbers),
    logic("{} implies {}", Level::Implies, &[Level::Or, Level::Or], implies),
    logic("{} or {}", Level::Or, &[Level::Or, Level::And], any),
    logic("{} and {}", Level::And, &[Level::And, Level::Not], all),
    call("not {}", &[Condition], Condition, not).binding(Level::Not, &[Level::Not]),
    comparison("{} = {}", &[Num, Num], equal),
    comparison("{} == {}", &[Num, Num], equal),
    comparison("{} != {}", &[Num, Num], unequal),
    comparison("{} ≠ {}", &[Num, Num], unequal),
    comparison("{} < {}", &[Num, Num], increasing),
    comparison("{} <= {}", &[Num, Num], never_falling),
    comparison("{} ≤ {}", &[Num, Num], never_falling),
    comparison("{} > {}", &[Num, Num], falling),
    comparison("{} >= {}", &[Num, Num], never_rising),
    comparison("{} ≥ {}", &[Num, Num], never_rising),
    comparison("{} < {} < {}", &[Num, Num, Num], increasing),
    comparison("{} >= {} >= {}", &[Num, Num, Num], never_rising),
    comparison("{} = {} = {}", &[Num, Num, Num], same),
    comparison("{} = {}", &[Numbers, Numbers], equal),
    comparison("{} != {}", &[Numbers, Numbers], unequal),
    comparison("{} = {}", &[Lines, Lines], equal),
    comparison("{} = {}", &[Filtered, Constants], equal),
    comparison("{} < {}", &[Numbers, Numbers], increasing_lists),
    comparison("{} <= {}", &[Numbers, Numbers], never_falling_lists),
    comparison("{} > {}", &[Couple, Couple], falling_lists),
    comparison("{} >= {}", &[Lines, Lines], never_rising_lists),
    comparison("{} in {}", &[Num, Numbers], is_in),
    comparison("{} not in {}", &[Num, Numbers], is_not_in),
    comparison("{} in {}", &[Couple, Table], is_in),
    comparison("{} not in {}", &[Couple, Table], is_not_in),
    comparison("{} in {}", &[Numbers, Lines], is_in),
    comparison("{} in {}..{}", &[Num, Num, Num], is_in_range),
    comparison("{} not in {}..{}", &[Num, Num, Num], is_not_in_range),
    remainder("{} ÷ {} = {} …… {}", &[Plain; 4], divides_with_remainder),
    remainder("{} ÷ {} = {} 余 {}", &[Plain; 4], divides_with_remainder),
    remainder("{} ÷ {} = {} R {}", &[Plain; 4], divides_with_remainder),
    remainder("{} ÷ {} = {} remainder {}", &[Plain; 4], divides_with_remainder),
    remainder("{} ÷ {} = {} …… 0", &[Plain; 3], divides_exactly),
    call("{}..{}", &[Constant, Constant], Numbers, range).binding(Level::Range, &[Level::Sum; 2]),
    adding("{} + {}", &[Num, Num], sum),
    adding("{} - {}", &[Num, Num], difference),
    adding("{} + {}", &[Numbers, Numbers], one_after_the_other),
    adding("{} + {}", &[Lines, Lines], one_after_the_other),
    adding("{} + {}", &[Pairs, Pairs], one_after_the_other).needing("adjacent"),
    multiplying("{} * {}", product),
    multiplying("{} × {}", product),
    multiplying("{} / {}", quotient),
    multiplying("{} ÷ {}", quotient),
    multiplying("{} div {}", floor_quotient),
    multiplying("{} mod {}", modulo),
    call("-{}", &[Num], Num, negative).binding(Level::Minus, &[Level::Power]),
    call("{}^{}", &[Num, Small], Num, power).binding(Level::Power, &[Level::Atom, Level::Minus]),
    // Indices and slices.
    indexing("{}[{}]", &[Numbers, Index], Num, item),
    indexing("{}[{}]", &[EvenLines, Index], Numbers, item),
    indexing("{}[{}]", &[Lines, Index], Numbers, item),
    indexing("{}[{}..{}]", &[Numbers, Constant, Constant], Numbers, slice),
    indexing("{}[{}..{}]", &[Lines, Constant, Constant], Lines, slice),
    on_board("board[{}, {}]", &[Index, Index], Num, cell_at),
    on_board("board[{}..{}, {}..{}]", &[Constant; 4], Numbers, block),
    // Functions.
    call("sum({…})", &[ManyNumbers], Num, sum),
    call("product({…})", &[ManyNumbers], Num, product),
    call("min({…})", &[ManyNumbers], Num, min),
    call("max({…})", &[ManyNumbers], Num, max),
    call("gcd({…})", &[ManyNumbers], Num, gcd),
    call("lcm({…})", &[ManyNumbers], Num, lcm),
    call("abs({…})", &[Num], Num, abs),
    call("factorial({…})", &[Small], Num, factorial),
    call("binomial({…})", &[Small, Small], Num, binomial),
    call("concat({…})", &[ManyNumbers], Num, concat),
    call("runs({…})", &[Numbers], Numbers, runs),
    call("windows({…})", &[Numbers, Step], Lines, windows),
    call("ray({…})", &[FigureCell, Step, Constant], Numbers, ray).needing("across"),
    call("ray({}, -{}, -{})", &[FigureCell, Constant, Step], Numbers, backward_ray)
        .binding(Level::Atom, &[Level::Atom; 3])
        .needing("across"),
    call("reverse({…})", &[Numbers], Numbers, reverse),
    call("reverse({…})", &[Lines], Lines, reverse),
    call("sorted({…})", &[Numbers], Numbers, sorted),
    call("neighbours({…})", &[FigureCell], Numbers, neighbours).needing("adjacent"),
    call("neighbours({…})", &[FigureCell, Pairs], Numbers, neighbours).needing("adjacent"),
    call("len({…})", &[Numbers], Num, len),
    call("len({…})", &[Lines], Num, len),
    call("sums({…})", &[Lines], Numbers, sums),
    call("sums({…})", &[Lines, Lines], Numbers, sums),
    call("count({…})", &[ManyConditions], Num, sum),
    call("number({…})", &[ManyNumbers], Num, numeral),
    call("digits({…})", &[Num], Numbers, digits),
    // Tests.
    call("any({…})", &[ManyConditions], Condition, any),
    call("all({…})", &[ManyConditions], Condition, all),
    call("distinct({…})", &[ManyNumbers], Condition, distinct),
    call("same({…})", &[ManyNumbers], Condition, same),
    call("increasing({…})", &[ManyNumbers], Condition, increasing),
    call("nondecreasing({…})", &[ManyNumbers], Condition, never_falling),
    call("distinct({…})", &[Filtered], Condition, distinct),
    call("distinct({…})", &[Lines], Condition, distinct_lines),
    call("distinct({…})", &[EvenLines], Condition, distinct_lines),
    call("same({…})", &[Lines], Condition, same_lines),
    call("increasing({…})", &[Lines], Condition, increasing_lines),
    call("nondecreasing({…})", &[EvenLines], Condition, never_falling_lines),
    call("consecutive({…})", &[ManyNumbers], Condition, consecutive),
    call("anagram({…})", &[Numbers, Numbers], Condition, anagram),
    call("prime({…})", &[Num], Condition, prime),
    call("square({…})", &[Num], Condition, square),
    call("connected({…})", &[Num], Condition, connected).needing("adjacent"),
    call("connected({…})", &[Num, Pairs], Condition, connected).needing("adjacent"),
    call("connected({…})", &[Numbers], Condition, connected).needing("adjacent"),
    call("path({…})", &[Pairs], Condition, path).needing("adjacent"),
    call("path({…})", &[Pairs, Numbers], Condition, path).needing("adjacent"),
    call("path({}, {}..{})", &[Pairs, Constant, Step], Condition, path_in_range)
        .binding(Level::Atom, &[Level::Atom; 3])
        .needing("adjacent"),
];
