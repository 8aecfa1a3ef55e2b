//! `gcd`, `lcm`, `factorial` and `binomial`, spelt out in the model's arithmetic within the bounds of their operands.
//!
//! Each is undefined unless its operands are whole. A *size* is an operand without its sign.

use super::{Builder, Value};
use crate::error::{Error, Result, quoted};
use crate::limits;
use dashu_base::{Abs, BitTest, Gcd};
use loshu_messages::say;
use loshu_model::number::is_prime;
use loshu_model::{Domain, Expr, Int};

/// Up to this size, trying each divisor is less to work out than Euclid's algorithm.
const MOST_TRIED: usize = 16;
/// Primes up to this are tried one by one. It is above the square root of [`limits::DIVISOR`], so an operand has
/// at most one larger prime factor.
const MOST_TRIED_PRIME: usize = 320;
/// Up to this many values of n, `binomial(n, k)` is looked up. Its product overflows long before it does.
const MOST_TABULATED: usize = 1000;
const ZERO: Value = Value::Small(0);
const ONE: Value = Value::Small(1);

fn gcd(a: &Int, b: &Int) -> Int {
    if b.is_zero() { a.abs() } else { a.gcd(b).into() }
}

fn lcm(a: &Int, b: &Int) -> Int {
    if b.is_zero() { Int::ZERO } else { (a * b).abs() / gcd(a, b) }
}

fn saturated(number: &Int) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

struct PrimePower {
    prime: usize,
    power: usize,
}

/// The powers up to `most` of the primes up to `largest_prime`.
fn prime_powers(largest_prime: usize, most: usize) -> Vec<PrimePower> {
    let mut powers = Vec::new();
    for prime in (2..=largest_prime).filter(|&number| is_prime(&number.into())) {
        let mut power = prime;
        while power <= most {
            powers.push(PrimePower { prime, power });
            power = power.saturating_mul(prime);
        }
    }
    powers
}

impl Builder {
    /// The constants among the operands, joined into one from `neutral`, and the sizes of the others.
    fn sizes(
        &mut self,
        operands: &[Value],
        neutral: Int,
        join: fn(&Int, &Int) -> Int,
    ) -> Result<(Int, Vec<Value>)> {
        let mut constant = neutral;
        let mut sizes = Vec::new();
        for operand in operands {
            if let Some(integer) = operand.integer() {
                self.spend(1 + (constant.bit_len() + integer.bit_len()).pow(2) / 65_536)?;
                constant = join(&constant, &integer);
                limits::BITS.check(constant.bit_len())?;
            } else if let Some(fraction) = operand.constant() {
                return Err(Error::new(say::no_divisors(quoted(fraction))).with_hint(say::div_rounds_down()));
            } else {
                let whole = self.floor_divide(operand, &ONE)?;
                let is_natural = self.least(operand)? >= Int::ZERO;
                sizes.push(if is_natural { whole } else { self.abs(&whole)? });
            }
        }
        Ok((constant, sizes))
    }

    fn divides(&mut self, divisor: usize, value: &Value) -> Result<Value> {
        let remainder = self.modulo(value, &divisor.into())?;
        self.equal(&remainder, &ZERO)
    }

    /// For each size, the condition that the divisor divides it.
    fn divides_each(&mut self, divisor: usize, sizes: &[Value]) -> Result<Vec<Value>> {
        sizes.iter().map(|size| self.divides(divisor, size)).collect()
    }

    /// `value`, but undefined where one of the sizes is.
    fn of_sizes(&mut self, sizes: &[Value], value: &Value) -> Result<Value> {
        // Bounds may settle it, but it depends on cells all the same, and so is no constant of the language.
        let term = Value::Term(self.id(value)?);
        let defined = sizes.iter().map(|size| self.is_defined(size)).collect::<Result<_>>()?;
        self.only_where_all(defined, term)
    }

    pub fn gcd(&mut self, operands: &[Value]) -> Result<Value> {
        let (constant, mut sizes) = self.sizes(operands, Int::ZERO, gcd)?;
        if !constant.is_zero() || sizes.is_empty() {
            sizes.push(constant.into());
        }
        let most = self.most_common_divisor(&sizes)?;
        let gcd = match &sizes[..] {
            [only] => return Ok(only.clone()),
            [a, b] if most > MOST_TRIED && self.greatest(a)? < self.greatest(b)? => self.euclid(b, a)?,
            [a, b] if most > MOST_TRIED => self.euclid(a, b)?,
            _ => self.greatest_tried(&sizes, most)?,
        };
        self.of_sizes(&sizes, &gcd)
    }

    /// A bound on the greatest common divisor.
    fn most_common_divisor(&mut self, sizes: &[Value]) -> Result<usize> {
        let mut of_all = 0;
        let mut of_positive = None;
        for size in sizes {
            let high = saturated(&self.greatest(size)?.max(Int::ZERO));
            of_all = high.max(of_all);
            // Every number divides 0, so only an operand that cannot be 0 is a bound by itself.
            if self.least(size)? > Int::ZERO {
                of_positive = Some(high.min(of_positive.unwrap_or(high)));
            }
        }
        Ok(of_positive.unwrap_or(of_all))
    }

    /// Euclid's algorithm, with all the steps that `b` can need: Fibonacci numbers need the most.
    fn euclid(&mut self, a: &Value, b: &Value) -> Result<Value> {
        let most = saturated(&self.greatest(b)?);
        limits::DIVISOR.check(most)?;
        let mut remainders = vec![a.clone(), b.clone()];
        let mut fibonacci = [2, 3];
        while fibonacci[0] <= most {
            let last = remainders.len() - 1;
            remainders.push(self.modulo(&remainders[last - 1], &remainders[last])?);
            fibonacci = [fibonacci[1], fibonacci[0] + fibonacci[1]];
        }
        let mut gcd = remainders[remainders.len() - 1].clone();
        for [before, remainder] in remainders.array_windows().rev() {
            let is_over = self.equal(remainder, &ZERO)?;
            gcd = self.choose(&is_over, before, &gcd)?;
        }
        Ok(gcd)
    }

    fn greatest_tried(&mut self, sizes: &[Value], most: usize) -> Result<Value> {
        limits::DIVISOR.check(most)?;
        let mut divisors = vec![ONE];
        for divisor in 2..=most {
            let each = self.divides_each(divisor, sizes)?;
            let is_common = self.all(each)?;
            divisors.push(self.choose(&is_common, &divisor.into(), &ONE)?);
        }
        let greatest = self.apply(&divisors, Expr::Max)?;
        let zeros = self.zeros(sizes)?;
        let are_zeros = self.all(zeros)?;
        self.choose(&are_zeros, &ZERO, &greatest)
    }

    /// For each size, the condition that it is 0.
    fn zeros(&mut self, sizes: &[Value]) -> Result<Vec<Value>> {
        let mut zeros = Vec::new();
        for size in sizes {
            zeros.push(if self.can_be_zero(size) { self.equal(size, &ZERO)? } else { Value::Truth(false) });
        }
        Ok(zeros)
    }

    pub fn lcm(&mut self, operands: &[Value]) -> Result<Value> {
        let (constant, mut sizes) = self.sizes(operands, Int::ONE, lcm)?;
        let of_cells = match &sizes[..] {
            [] => return Ok(constant.into()),
            [only] => only.clone(),
            [a, b] => self.lcm_of_two(a, b)?,
            _ => self.lcm_of_many(&sizes)?,
        };
        let is_of_many = sizes.len() > 2;
        let mut lcm = of_cells;
        if !constant.is_one() {
            let constant = Value::from(constant);
            lcm = self.lcm_of_two(&lcm, &constant)?;
            sizes.push(constant);
        }
        if let Some(id) = lcm.id().filter(|_| is_of_many) {
            self.multiples.insert(id, sizes);
        }
        Ok(lcm)
    }

    fn lcm_of_two(&mut self, a: &Value, b: &Value) -> Result<Value> {
        let pair = vec![a.clone(), b.clone()];
        let gcd = self.gcd(&pair)?;
        let divisor = self.apply(&[gcd, ONE], Expr::Max)?;
        let product = self.product(pair)?;
        self.floor_divide(&product, &divisor)
    }

    fn greatest_size(&mut self, sizes: &[Value]) -> Result<usize> {
        let mut most = 0;
        for size in sizes {
            most = saturated(&self.greatest(size)?.max(Int::ZERO)).max(most);
        }
        Ok(most)
    }

    /// Of each prime, the highest power that divides one of them.
    fn lcm_of_many(&mut self, sizes: &[Value]) -> Result<Value> {
        let most = self.greatest_size(sizes)?;
        limits::DIVISOR.check(most)?;
        let powers = prime_powers(most.min(MOST_TRIED_PRIME), most);
        let mut factors = vec![self.lcm_within(&powers, sizes)?];
        if most > MOST_TRIED_PRIME {
            factors.extend(self.large_primes(&powers, sizes)?);
        }
        let product = self.product(factors)?;
        let zeros = self.zeros(sizes)?;
        let has_zero = self.any(zeros)?;
        let lcm = self.choose(&has_zero, &ZERO, &product)?;
        self.of_sizes(sizes, &lcm)
    }

    /// The part of the sizes' least common multiple that is made of these powers.
    fn lcm_within(&mut self, powers: &[PrimePower], sizes: &[Value]) -> Result<Value> {
        let mut factors = Vec::new();
        for &PrimePower { prime, power } in powers {
            let each = self.divides_each(power, sizes)?;
            let is_needed = self.any(each)?;
            factors.push(self.choose(&is_needed, &prime.into(), &ONE)?);
        }
        self.product(factors)
    }

    /// What is left of each size without the `tried` powers: a prime or 1, and 1 where it has come before.
    fn large_primes(&mut self, tried: &[PrimePower], sizes: &[Value]) -> Result<Vec<Value>> {
        let mut earlier: Vec<Value> = Vec::new();
        let mut factors = Vec::new();
        for size in sizes {
            let small_part = self.lcm_within(tried, std::slice::from_ref(size))?;
            let left = self.floor_divide(size, &small_part)?;
            let matches = earlier.iter().map(|other| self.equal(&left, other)).collect::<Result<_>>()?;
            let has_come = self.any(matches)?;
            factors.push(self.choose(&has_come, &ONE, &left)?);
            earlier.push(left);
        }
        Ok(factors)
    }

    /// The condition that `multiple` is `known`, if those are the `lcm` of many and a positive constant. It speaks
    /// only of the constant's own divisors, which is far less to search.
    pub(super) fn is_known_lcm(&mut self, multiple: &Value, known: &Value) -> Result<Option<Value>> {
        let Some(sizes) = multiple.id().and_then(|id| self.multiples.get(&id)).cloned() else {
            return Ok(None);
        };
        let &Value::Small(known @ 1..) = known else { return Ok(None) };
        let most = self.greatest_size(&sizes)?;
        let Some(known) = usize::try_from(known).ok().filter(|_| most <= limits::DIVISOR.most) else {
            return Ok(None);
        };
        let most = most.min(known);
        self.spend(most / 16)?;
        let divisors: Vec<usize> = (1..=most).filter(|&divisor| known.is_multiple_of(divisor)).collect();

        let mut conditions = Vec::new();
        for size in &sizes {
            conditions.push(self.is_in(size, divisors.iter().map(|&divisor| Int::from(divisor)).collect())?);
        }
        // In ascending order, a divisor of what is left is a prime.
        let mut left = known;
        for &prime in divisors.iter().skip(1) {
            let mut power = 1;
            while left.is_multiple_of(prime) {
                left /= prime;
                power *= prime;
            }
            if power > 1 {
                let each = self.divides_each(power, &sizes)?;
                conditions.push(self.any(each)?);
            }
        }
        conditions.push(Value::Truth(left == 1));
        self.all(conditions).map(Some)
    }

    pub fn factorial(&mut self, value: &Value) -> Result<Value> {
        if let Some(constant) = value.constant()
            && value.integer().is_none_or(|integer| integer < Int::ZERO)
        {
            let error = Error::new(say::no_factorial(quoted(constant)));
            return Err(error.with_hint(say::factorial_takes_natural()));
        }
        let most = saturated(&self.greatest(value)?.max(Int::ZERO));
        let mut table = vec![ONE];
        let mut factorial = Int::ONE;
        for factor in 1..=most {
            factorial *= factor;
            limits::BITS.check(factorial.bit_len())?;
            self.spend(1 + factorial.bit_len() / 1024)?;
            if !value.is_constant() {
                table.push(factorial.clone().into());
            }
        }
        if value.is_constant() {
            return Ok(factorial.into());
        }
        let index = self.sum(vec![value.clone(), ONE])?;
        self.element(&index, table)
    }

    /// How many ways there are to choose `k` of `n`; undefined if `n` is negative.
    pub fn binomial(&mut self, n: &Value, k: &Value) -> Result<Value> {
        let is_natural = self.is_natural(n)?;
        let is_whole = self.is_integer(k)?;
        let is_defined = self.all(vec![is_natural, is_whole])?;
        if matches!(is_defined, Value::Truth(false)) {
            return Err(Error::new(say::undefined_operation()).with_hint(say::binomial_takes_whole_numbers()));
        }
        let value = match k.integer() {
            Some(k) => self.binomials_for(n, &k)?,
            None => {
                let first = self.least(k)?.max(Int::ZERO);
                let last = self.greatest(k)?.min(self.greatest(n)?);
                let mut choices = Vec::new();
                for k in Domain::range(first.clone(), last.clone()).values() {
                    choices.push(self.binomials_for(n, &k)?);
                }
                let index = self.sum(vec![k.clone(), (Int::ONE - &first).into()])?;
                let chosen = self.element(&index, choices)?;
                let is_listed = self.is_in(k, Domain::range(first, last))?;
                self.choose(&is_listed, &chosen, &ZERO)?
            }
        };
        self.only_where(&is_defined, value)
    }

    /// The same for a constant `k`, wherever `n` is a natural number.
    fn binomials_for(&mut self, n: &Value, k: &Int) -> Result<Value> {
        if let Some(n) = n.integer() {
            return Ok(self.choices(&n, k)?.into());
        }
        let low = self.least(n)?.max(Int::ZERO);
        let high = self.greatest(n)?;
        if *k <= Int::ZERO || *k > high {
            return self.id(&Value::Small(k.is_zero().into())).map(Value::Term);
        }
        if &high - &low < Int::from(MOST_TABULATED) {
            let mut table = Vec::new();
            for n in Domain::range(low.clone(), high).values() {
                table.push(self.choices(&n, k)?.into());
            }
            let index = self.sum(vec![n.clone(), (Int::ONE - low).into()])?;
            return self.element(&index, table);
        }
        let orders = self.factorial(&k.clone().into())?;
        let mut factors = Vec::new();
        for taken in 0..saturated(k) {
            factors.push(self.subtract(n, &taken.into())?);
        }
        let arrangements = self.product(factors)?;
        self.floor_divide(&arrangements, &orders)
    }

    fn choices(&mut self, n: &Int, k: &Int) -> Result<Int> {
        self.spend(1)?;
        if *k < Int::ZERO || k > n {
            return Ok(Int::ZERO);
        }
        let mut count = Int::ONE;
        for taken in 0..saturated(k).min(saturated(&(n - k))) {
            count = count * (n - taken) / (taken + 1);
            limits::BITS.check(count.bit_len())?;
            self.spend(1 + count.bit_len() / 1024)?;
        }
        Ok(count)
    }
}
