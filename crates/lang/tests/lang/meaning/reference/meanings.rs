//! What each of the `forms` means, in the manual's own terms.

use super::forms::Operands;
use super::value::{Number, Value, number};
use crate::meaning::tree::CellId;
use num_traits::{One, Signed, ToPrimitive, Zero};

pub fn give(value: impl Into<Value>) -> Option<Value> {
    Some(value.into())
}

// Conditions.

pub fn if_then_else(operands: &Operands) -> Option<Value> {
    let [condition, then, otherwise] = operands.values else { unreachable!() };
    give(if condition.holds() { then.clone() } else { otherwise.clone() })
}

pub fn implies(operands: &Operands) -> Option<Value> {
    give(!operands.values[0].holds() || operands.values[1].holds())
}

pub fn not(operands: &Operands) -> Option<Value> {
    give(!operands.values[0].holds())
}

pub fn any(operands: &Operands) -> Option<Value> {
    give(operands.joined()?.iter().any(Number::is_one))
}

pub fn all(operands: &Operands) -> Option<Value> {
    give(operands.joined()?.iter().all(Number::is_one))
}

// Comparisons and tests.

pub fn equal(operands: &Operands) -> Option<Value> {
    give(operands.values[0].equals(&operands.values[1])?)
}

pub fn unequal(operands: &Operands) -> Option<Value> {
    give(!equal(operands)?.holds())
}

pub fn increasing(operands: &Operands) -> Option<Value> {
    give(operands.joined()?.is_sorted_by(|a, b| a < b))
}

pub fn never_falling(operands: &Operands) -> Option<Value> {
    give(operands.joined()?.is_sorted_by(|a, b| a <= b))
}

pub fn falling(operands: &Operands) -> Option<Value> {
    give(operands.joined()?.is_sorted_by(|a, b| a > b))
}

pub fn never_rising(operands: &Operands) -> Option<Value> {
    give(operands.joined()?.is_sorted_by(|a, b| a >= b))
}

pub fn same(operands: &Operands) -> Option<Value> {
    give(operands.joined()?.is_sorted_by(|a, b| a == b))
}

pub fn is_in(operands: &Operands) -> Option<Value> {
    let [wanted, list] = operands.values else { unreachable!() };
    if !wanted.is_defined() || !list.is_defined() {
        return None;
    }
    give(list.items()?.iter().any(|item| item.equals(wanted) == Some(true)))
}

pub fn is_not_in(operands: &Operands) -> Option<Value> {
    give(!is_in(operands)?.holds())
}

pub fn is_in_range(operands: &Operands) -> Option<Value> {
    let wanted = operands.number(0)?;
    let range = operands.values[1].whole()?..=operands.values[2].whole()?;
    give(wanted.is_integer() && range.contains(&wanted))
}

pub fn is_not_in_range(operands: &Operands) -> Option<Value> {
    give(!is_in_range(operands)?.holds())
}

pub fn divides_with_remainder(operands: &Operands) -> Option<Value> {
    let [a, b, q, r] = &operands.joined()?[..] else { unreachable!() };
    give(*a == b * q + r && r.is_positive() && r < b)
}

pub fn divides_exactly(operands: &Operands) -> Option<Value> {
    let [a, b, q] = &operands.joined()?[..] else { unreachable!() };
    give(*a == b * q && b.is_positive())
}

pub fn in_order(numbers: &[Number]) -> Vec<Number> {
    let mut numbers = numbers.to_vec();
    numbers.sort();
    numbers
}

pub fn all_differ(numbers: &[Number]) -> bool {
    in_order(numbers).is_sorted_by(|a, b| a < b)
}

pub fn are_consecutive(numbers: &[Number]) -> bool {
    numbers.iter().all(Number::is_integer) && in_order(numbers).is_sorted_by(|a, b| b - a == number(1))
}

pub fn distinct(operands: &Operands) -> Option<Value> {
    give(all_differ(&operands.joined()?))
}

pub fn consecutive(operands: &Operands) -> Option<Value> {
    give(are_consecutive(&operands.joined()?))
}

pub fn anagram(operands: &Operands) -> Option<Value> {
    give(in_order(&operands.values[0].numbers()?) == in_order(&operands.values[1].numbers()?))
}

pub fn prime(operands: &Operands) -> Option<Value> {
    let n = operands.values[0].whole()?.to_integer();
    let mut divisors = (2_u64..).take_while(|divisor| n >= (divisor * divisor).into());
    give(n > 1.into() && divisors.all(|divisor| !(&n % divisor).is_zero()))
}

pub fn square(operands: &Operands) -> Option<Value> {
    let n = operands.values[0].whole()?.to_integer();
    give(!n.is_negative() && n.sqrt().pow(2) == n)
}

// Arithmetic.

pub fn sum(operands: &Operands) -> Option<Value> {
    give(operands.joined()?.iter().sum::<Number>())
}

pub fn product(operands: &Operands) -> Option<Value> {
    give(operands.joined()?.iter().product::<Number>())
}

pub fn difference(operands: &Operands) -> Option<Value> {
    give(operands.number(0)? - operands.number(1)?)
}

pub fn negative(operands: &Operands) -> Option<Value> {
    give(-operands.number(0)?)
}

pub fn divided(dividend: &Number, divisor: &Number) -> Option<Number> {
    if divisor.is_zero() {
        return None;
    }
    Some(dividend / divisor)
}

pub fn quotient(operands: &Operands) -> Option<Value> {
    give(divided(operands.number(0)?, operands.number(1)?)?)
}

pub fn floor_quotient(operands: &Operands) -> Option<Value> {
    give(divided(operands.values[0].whole()?, operands.values[1].whole()?)?.floor())
}

pub fn modulo(operands: &Operands) -> Option<Value> {
    give(operands.number(0)? - floor_quotient(operands)?.number()? * operands.number(1)?)
}

pub fn power(operands: &Operands) -> Option<Value> {
    let base = operands.number(0)?;
    let exponent = operands.values[1].small()?;
    let raised: Number = (0..exponent.abs()).map(|_| base).product();
    if exponent < 0 {
        return give(divided(&number(1), &raised)?);
    }
    give(raised)
}

pub fn min(operands: &Operands) -> Option<Value> {
    give(operands.joined()?.into_iter().min()?)
}

pub fn max(operands: &Operands) -> Option<Value> {
    give(operands.joined()?.into_iter().max()?)
}

pub fn abs(operands: &Operands) -> Option<Value> {
    give(operands.number(0)?.abs())
}

pub fn factorial(operands: &Operands) -> Option<Value> {
    let n = operands.values[0].small().filter(|&n| n >= 0)?;
    give((1..=n).map(number).product::<Number>())
}

fn joined_whole_numbers(operands: &Operands) -> Option<Vec<Number>> {
    operands.joined().filter(|numbers| numbers.iter().all(Number::is_integer))
}

fn euclid(a: &Number, b: &Number) -> Number {
    if b.is_zero() { a.abs() } else { euclid(b, &(a % b)) }
}

pub fn gcd(operands: &Operands) -> Option<Value> {
    give(joined_whole_numbers(operands)?.iter().fold(number(0), |so_far, next| euclid(&so_far, next)))
}

pub fn lcm(operands: &Operands) -> Option<Value> {
    let mut multiple = number(1);
    for next in joined_whole_numbers(operands)? {
        if next.is_zero() {
            return give(next);
        }
        multiple = (&multiple * &next).abs() / euclid(&multiple, &next);
    }
    give(multiple)
}

pub fn from_digits(digits: &[Number], base: i64) -> Number {
    digits.iter().fold(number(0), |high, digit| high * number(base) + digit)
}

/// For a whole number that is not negative.
pub fn to_digits(value: &Number, base: i64) -> Vec<Number> {
    let base_as_number = number(base);
    if *value < base_as_number {
        return vec![value.clone()];
    }
    let mut digits = to_digits(&(value / &base_as_number).floor(), base);
    digits.push(value % base_as_number);
    digits
}

pub fn numeral(operands: &Operands) -> Option<Value> {
    give(from_digits(&operands.joined()?, operands.base))
}

pub fn concat(operands: &Operands) -> Option<Value> {
    let numbers =
        joined_whole_numbers(operands).filter(|numbers| !numbers.iter().any(Number::is_negative))?;
    let digits: Vec<Number> = numbers.iter().flat_map(|value| to_digits(value, operands.base)).collect();
    give(from_digits(&digits, operands.base))
}

pub fn binomial(operands: &Operands) -> Option<Value> {
    let n = operands.values[0].small().filter(|&n| n >= 0)?;
    let k = operands.values[1].small()?;
    give((0_u32..1 << n).filter(|subset| i64::from(subset.count_ones()) == k).count())
}

pub fn digits(operands: &Operands) -> Option<Value> {
    let value = operands.values[0].whole().filter(|value| !value.is_negative())?;
    give(to_digits(value, operands.base))
}

// Lists.

pub fn range(operands: &Operands) -> Option<Value> {
    give((operands.values[0].small()?..=operands.values[1].small()?).collect::<Vec<_>>())
}

pub fn one_after_the_other(operands: &Operands) -> Option<Value> {
    give([operands.values[0].items()?, operands.values[1].items()?].concat())
}

/// Items are numbered from 1.
fn nth<T>(items: &[T], index: i64) -> Option<&T> {
    items.get((index - 1).to_usize()?)
}

pub fn item(operands: &Operands) -> Option<Value> {
    nth(operands.values[0].items()?, operands.values[1].small()?).cloned()
}

pub fn slice(operands: &Operands) -> Option<Value> {
    let items = operands.values[0].items()?;
    let indices = operands.values[1].small()?..=operands.values[2].small()?;
    give(indices.map(|index| nth(items, index).cloned()).collect::<Option<Vec<_>>>()?)
}

pub fn reverse(operands: &Operands) -> Option<Value> {
    give(operands.values[0].items()?.iter().rev().cloned().collect::<Vec<_>>())
}

pub fn sorted(operands: &Operands) -> Option<Value> {
    give(in_order(&operands.joined()?))
}

pub fn len(operands: &Operands) -> Option<Value> {
    give(operands.values[0].items()?.len())
}

pub fn sums(operands: &Operands) -> Option<Value> {
    let mut sums = Vec::new();
    for lines in operands.values {
        for line in lines.items()? {
            sums.push(line.numbers().map(|numbers| numbers.iter().sum::<Number>()));
        }
    }
    give(sums)
}

// The figure.

pub fn cell_at(operands: &Operands) -> Option<Value> {
    let row = nth(&operands.figure().places, operands.values[0].small()?)?;
    let cell = (*nth(row, operands.values[1].small()?)?)?;
    give(operands.board[cell].clone())
}

pub fn block(operands: &Operands) -> Option<Value> {
    let ends: Vec<i64> = operands.values.iter().map(Value::small).collect::<Option<_>>()?;
    let mut cells = Vec::new();
    for row in ends[0]..=ends[1] {
        for column in ends[2]..=ends[3] {
            if let Some(cell) = nth(nth(&operands.figure().places, row)?, column)? {
                cells.push(operands.board[*cell].clone());
            }
        }
    }
    give(cells)
}

/// Tells which cells are paired.
struct Pairing(Vec<Vec<CellId>>);

impl Pairing {
    /// By the operand at that place, or by `adjacent` if there is none.
    fn of(operands: &Operands, at: usize) -> Option<Self> {
        let Some(pairs) = operands.values.get(at) else {
            return Some(Self(operands.figure().list("adjacent")?.lines.clone()));
        };
        let cells = |pair: &Value| Some(pair.items()?.iter().map(Value::cell).collect());
        Some(Self(pairs.items()?.iter().map(cells).collect::<Option<_>>()?))
    }

    fn joins(&self, a: &Value, b: &Value) -> bool {
        self.0.iter().any(|pair| *pair == [a.cell(), b.cell()] || *pair == [b.cell(), a.cell()])
    }
}

pub fn neighbours(operands: &Operands) -> Option<Value> {
    let pairing = Pairing::of(operands, 1)?;
    let paired = operands.board.iter().filter(|other| pairing.joins(&operands.values[0], other));
    give(paired.cloned().collect::<Vec<_>>())
}

/// The figure's cells that hold the number, or one of the list.
fn holders<'a>(operands: &Operands<'a>, wanted: &Value) -> Option<Vec<&'a Value>> {
    let wanted = match wanted {
        Value::List(_) => wanted.numbers()?,
        _ => vec![wanted.number()?.clone()],
    };
    Some(operands.board.iter().filter(|cell| wanted.iter().any(|it| cell.number() == Some(it))).collect())
}

pub fn connected(operands: &Operands) -> Option<Value> {
    let pairing = Pairing::of(operands, 1)?;
    let mut apart = holders(operands, &operands.values[0])?;
    let mut piece: Vec<&Value> = apart.pop().into_iter().collect();
    while let Some(at) = apart.iter().position(|cell| piece.iter().any(|other| pairing.joins(cell, other))) {
        piece.push(apart.remove(at));
    }
    give(apart.is_empty())
}

pub fn path(operands: &Operands) -> Option<Value> {
    let pairing = Pairing::of(operands, 0)?;
    let mut cells = match operands.values.get(1) {
        Some(wanted) => holders(operands, wanted)?,
        None => operands.board.iter().collect(),
    };
    cells.sort_by_key(|cell| cell.number());
    give(cells.is_sorted_by(|a, b| a.number() != b.number() && pairing.joins(a, b)))
}

pub fn path_in_range(operands: &Operands) -> Option<Value> {
    let wanted = range(&Operands { values: &operands.values[1..], ..*operands })?;
    path(&Operands { values: &[operands.values[0].clone(), wanted], ..*operands })
}

pub fn ray(operands: &Operands) -> Option<Value> {
    along(operands, operands.values[1].small()?, operands.values[2].small()?)
}

pub fn backward_ray(operands: &Operands) -> Option<Value> {
    along(operands, -operands.values[1].small()?, -operands.values[2].small()?)
}

fn along(operands: &Operands, rows: i64, columns: i64) -> Option<Value> {
    let figure = operands.figure();
    let (row, column) = figure.place_of(operands.values[0].cell());
    let after = |steps: i64| {
        let cell =
            nth(nth(&figure.places, row as i64 + 1 + steps * rows)?, column as i64 + 1 + steps * columns)?;
        Some(operands.board[(*cell)?].clone())
    };
    give((1..).map_while(after).collect::<Vec<_>>())
}
