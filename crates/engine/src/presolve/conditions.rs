//! Conditions into forms that are 1 where they hold and 0 elsewhere.

use super::borrows::Parts;
use super::translate::{MOST_PAIRS, Translator};
use super::wide::{self, TooLarge, Wide, narrow_together};
use crate::problem::{Definition, Linear, Property, ValueSet};
use loshu_model::{Comparison, Domain, End, Expr, ExprId, Interval};

impl Translator<'_> {
    /// A form that is 1 where the condition holds and 0 elsewhere.
    pub fn condition(&mut self, id: ExprId) -> Result<Linear, TooLarge> {
        let model = self.model;
        // A test of an undefined number is false, so the guards must hold along with it.
        let mut guards = Vec::new();
        let test = match &model.exprs[id] {
            Expr::Truth(truth) => Linear::constant((*truth).into()),
            Expr::Compare(comparison, a, b) => {
                let (sides, _) = self.over_one_denominator(&[*a, *b], &mut guards)?;
                self.compare_sides(*comparison, &sides[0].minus(&sides[1]))?
            }
            Expr::In(a, set) => {
                let value = self.integer(*a, &mut guards)?;
                self.lies_in(&value, set)?
            }
            Expr::Not(a) => not(&self.condition(*a)?),
            Expr::And(items) => {
                let items = items.iter().map(|item| self.condition(*item)).collect::<Result<Vec<_>, _>>()?;
                self.all(&items)
            }
            Expr::Or(items) => {
                let mut failures = Vec::new();
                for item in items {
                    failures.push(not(&self.condition(*item)?));
                }
                not(&self.all(&failures))
            }
            Expr::Distinct(items) => {
                let (items, _) = self.over_one_denominator(items, &mut guards)?;
                self.all_differ(&items)?
            }
            Expr::Same(items) => {
                let (items, _) = self.over_one_denominator(items, &mut guards)?;
                let mut equal = Vec::new();
                for pair in items.windows(2) {
                    equal.push(self.compare(Comparison::Equal, &pair[0].minus(&pair[1]))?);
                }
                self.all(&equal)
            }
            Expr::Consecutive(items) if items.is_empty() => Linear::constant(1),
            Expr::Consecutive(items) => self.consecutive(items, &mut guards)?,
            Expr::Prime(a) => self.has(Property::Prime, *a, &mut guards)?,
            Expr::Square(a) => self.has(Property::Square, *a, &mut guards)?,
            Expr::Connected { .. } => return Err(TooLarge),
            _ => {
                let number = self.number(id)?;
                guards = number.guards;
                self.compare(Comparison::NotEqual, &number.numerator)?
            }
        };
        guards.push(test);
        Ok(self.all(&guards))
    }

    fn lies_in(&mut self, value: &Wide, set: &Domain) -> Result<Linear, TooLarge> {
        let ranges = set.ranges().iter().map(|(low, high)| Interval::new(low.clone(), high.clone()));
        if let Ok((form, allowed)) = wide::test(value, &self.problem, ranges) {
            return Ok(self.member(form, allowed));
        }
        if set.ranges().len() * value.terms.len() > MOST_PAIRS {
            return Err(TooLarge);
        }
        let mut hits = Vec::new();
        for (low, high) in set.ranges() {
            let is_above = self.compare(Comparison::LessOrEqual, &value.negated().shifted(low.clone()))?;
            let is_below = self.compare(Comparison::LessOrEqual, &value.shifted(-high))?;
            hits.push(self.all(&[is_above, is_below]));
        }
        Ok(self.member(Linear::add_up(hits), ValueSet::only(1)))
    }

    /// Whole numbers are consecutive if they differ, which goes to `guards`, and lie close enough together.
    fn consecutive(&mut self, items: &[ExprId], guards: &mut Vec<Linear>) -> Result<Linear, TooLarge> {
        let items = items.iter().map(|item| self.integer(*item, guards)).collect::<Result<Vec<_>, _>>()?;
        guards.push(self.all_differ(&items)?);
        let forms = self.narrow_all(&items)?;
        let greatest = self.define(Definition::Max(forms.clone()))?;
        let least = self.define(Definition::Min(forms))?;
        self.compare(Comparison::Less, &greatest.minus(&least).minus(&wide::constant(items.len())))
    }

    fn has(&mut self, property: Property, id: ExprId, guards: &mut Vec<Linear>) -> Result<Linear, TooLarge> {
        let value = self.integer(id, guards)?;
        let has = self.define(Definition::Has(property, self.narrow(&value)?))?;
        self.narrow(&has)
    }

    /// How `difference` compares with zero, as a form and the values that it may have.
    pub fn comparison(
        &mut self,
        comparison: Comparison,
        difference: &Wide,
    ) -> Result<(Linear, ValueSet), TooLarge> {
        let whole = self.whole_comparison(comparison, difference);
        whole.or_else(|TooLarge| self.comparison_in(Parts::Words, comparison, difference))
    }

    /// The same, if it fits machine integers as it is.
    pub fn whole_comparison(
        &self,
        comparison: Comparison,
        difference: &Wide,
    ) -> Result<(Linear, ValueSet), TooLarge> {
        let negative = || Interval::new(End::Below, -1);
        let ranges = match comparison {
            Comparison::Equal => vec![Interval::only(0)],
            Comparison::NotEqual => vec![negative(), Interval::new(1, End::Above)],
            Comparison::Less => vec![negative()],
            Comparison::LessOrEqual => vec![Interval::new(End::Below, 0)],
        };
        wide::test(difference, &self.problem, ranges)
    }

    pub fn compare(&mut self, comparison: Comparison, difference: &Wide) -> Result<Linear, TooLarge> {
        self.spend(1 + difference.terms.len())?;
        let (form, allowed) = self.comparison(comparison, difference)?;
        Ok(self.member(form, allowed))
    }

    /// The same, but numerals go digit by digit: a search that does not yet know how they compare learns
    /// from small truths.
    fn compare_sides(&mut self, comparison: Comparison, difference: &Wide) -> Result<Linear, TooLarge> {
        if !self.is_of_numerals(difference) {
            return self.compare(comparison, difference);
        }
        let (form, allowed) = self.comparison_in(Parts::Digits, comparison, difference)?;
        Ok(self.member(form, allowed))
    }

    pub fn member(&mut self, form: Linear, allowed: ValueSet) -> Linear {
        let (low, high) = self.problem.bounds(&form);
        if allowed.covers(low, high) || allowed.between(low, high).is_empty() {
            return Linear::constant(allowed.contains(low).into());
        }
        Linear::var(self.intern(Definition::Member(form, allowed), ValueSet::range(0, 1)))
    }

    /// A form that is 1 where all the conditions are, and 0 elsewhere.
    pub fn all(&mut self, conditions: &[Linear]) -> Linear {
        let open: Vec<_> = conditions.iter().filter(|condition| condition.as_constant() != Some(1)).collect();
        if let [only] = open[..] {
            return only.clone();
        }
        let terms = open.iter().flat_map(|condition| condition.terms.iter().copied());
        let sum = Linear::new(terms, open.iter().map(|condition| condition.constant).sum());
        self.member(sum, ValueSet::only(open.len() as i64))
    }

    pub fn all_differ(&mut self, items: &[Wide]) -> Result<Linear, TooLarge> {
        if items.len().pow(2) / 2 > MOST_PAIRS {
            return Err(TooLarge);
        }
        let forms = match narrow_together(items, &self.problem) {
            Ok(forms) => forms.iter().map(Linear::widened).collect(),
            Err(TooLarge) => items.to_vec(),
        };
        let mut differ = Vec::new();
        for (at, a) in forms.iter().enumerate() {
            for b in &forms[..at] {
                differ.push(self.compare(Comparison::NotEqual, &a.minus(b))?);
            }
        }
        Ok(self.all(&differ))
    }
}

fn not(condition: &Linear) -> Linear {
    condition.negated().shifted(1)
}
