//! Rules into constraints. A rule must hold, so it needs no variable for its truth.

use super::translate::Translator;
use super::wide::{TooLarge, Wide, narrow_together};
use super::{Stopped, carries, table};
use crate::problem::global::{Connected, Exact};
use crate::problem::{Constraint, Global, Linear, Problem, ValueSet};
use loshu_model::Partition;
use loshu_model::{Comparison, Expr, ExprId};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What a rule costs, besides its operations.
const A_RULE: usize = 1000;

/// Two forms that must be equal, and the equation that says so.
struct Link {
    sides: [Wide; 2],
    equation: Constraint,
}

impl Translator<'_> {
    pub fn into_problem(mut self) -> Result<Problem, Stopped> {
        let model = self.model;
        let (mut links, mut exprs) = (Vec::new(), None);
        let mut open: Vec<ExprId> = model.rules.iter().rev().map(|rule| rule.condition).collect();
        while let Some(condition) = open.pop().filter(|_| !self.problem.infeasible) {
            self.lookout.spend(A_RULE)?;
            if let Expr::And(parts) = &model.exprs[condition] {
                open.extend(parts.iter().rev());
            } else if self.require(condition, &mut links).is_err() {
                self.lookout.check()?;
                let cells: Vec<_> = model.exprs.cells(condition).iter().map(|cell| cell.index()).collect();
                let forms = cells.iter().map(|&cell| Linear::var(cell)).collect();
                let exprs = Arc::clone(exprs.get_or_insert_with(|| Arc::new(model.exprs.clone())));
                let rule = Exact { cells, condition, exprs, codings: Arc::clone(&self.problem.codings) };
                self.problem.constraints.push(Constraint::Global(Global::new(forms, rule)));
            }
        }
        state_links(&mut self.problem, links);
        Ok(self.problem)
    }

    fn require(&mut self, id: ExprId, links: &mut Vec<Link>) -> Result<(), TooLarge> {
        let model = self.model;
        let mut conditions = Vec::new();
        self.base = None;
        match &model.exprs[id] {
            Expr::Compare(Comparison::Equal, a, b) => self.require_same(&[*a, *b], &mut conditions, links)?,
            Expr::Same(items) => self.require_same(items, &mut conditions, links)?,
            Expr::Compare(comparison, a, b) => {
                let (sides, _) = self.over_one_denominator(&[*a, *b], &mut conditions)?;
                let (form, allowed) = self.comparison(*comparison, &sides[0].minus(&sides[1]))?;
                self.problem.constraints.push(Constraint::Linear { form, allowed });
            }
            Expr::Distinct(items) => {
                let (items, _) = self.over_one_denominator(items, &mut conditions)?;
                let forms = narrow_together(&items, &self.problem)?;
                self.problem.constraints.push(Constraint::Distinct(forms));
            }
            Expr::Consecutive(items) if !items.is_empty() => {
                self.require_consecutive(items, &mut conditions)?
            }
            Expr::Connected { inside, edges } => {
                let forms = inside.iter().map(|place| self.condition(*place)).collect::<Result<_, _>>()?;
                let rule = Connected { places: inside.len(), edges: edges.clone() };
                self.problem.constraints.push(Constraint::Global(Global::new(forms, rule)));
            }
            Expr::Or(rows) if let Some(table) = table::listed(&model.exprs, rows, &self.problem) => {
                self.problem.constraints.push(table);
            }
            _ => conditions.push(self.condition(id)?),
        }
        self.problem
            .constraints
            .extend(conditions.into_iter().map(|condition| Constraint::equation(condition, 1)));
        Ok(())
    }

    fn require_same(
        &mut self,
        items: &[ExprId],
        guards: &mut Vec<Linear>,
        links: &mut Vec<Link>,
    ) -> Result<(), TooLarge> {
        let (items, _) = self.over_one_denominator(items, guards)?;
        for pair in items.windows(2) {
            let difference = pair[0].minus(&pair[1]);
            if self.base.is_some_and(|base| carries::state_by_columns(&mut self.problem, &difference, base)) {
                continue;
            }
            let (form, allowed) = self.comparison(Comparison::Equal, &difference)?;
            let equation = Constraint::Linear { form, allowed };
            if pair.iter().any(|side| side.terms.is_empty()) {
                self.problem.constraints.push(equation);
            } else {
                links.push(Link { sides: [pair[0].clone(), pair[1].clone()], equation });
            }
        }
        Ok(())
    }

    /// With a variable for the least item, the items are a permutation of the numbers above it.
    fn require_consecutive(&mut self, items: &[ExprId], guards: &mut Vec<Linear>) -> Result<(), TooLarge> {
        let items = items.iter().map(|item| self.integer(*item, guards)).collect::<Result<Vec<_>, _>>()?;
        let shared = Wide::constant(items[0].constant.clone());
        let forms = self.narrow_all(&items.iter().map(|item| item.minus(&shared)).collect::<Vec<_>>())?;
        let spread = forms.len() as i64 - 1;
        let (lows, highs): (Vec<_>, Vec<_>) = forms.iter().map(|form| self.problem.bounds(form)).unzip();
        let end = |ends: Vec<i64>, pick: fn(i64, i64) -> i64| ends.into_iter().reduce(pick).unwrap_or(0);
        let range = ValueSet::range(end(lows, i64::min), end(highs, i64::max) - spread);
        self.problem.infeasible |= range.is_empty();
        let least = Linear::var(self.problem.add_var(range, None));
        let above: Vec<_> = forms.iter().map(|form| form.minus(&least)).collect();
        let near = above
            .iter()
            .map(|form| Constraint::Linear { form: form.clone(), allowed: ValueSet::range(0, spread) });
        self.problem.constraints.extend(near);
        self.problem.constraints.push(Constraint::Distinct(above));
        Ok(())
    }
}

/// Three or more forms that are equal, however the user chained them, all equal one variable. No
/// form is then special, which keeps the puzzle's symmetry in sight.
fn state_links(problem: &mut Problem, links: Vec<Link>) {
    let (mut forms, mut numbers) = (Vec::new(), FxHashMap::default());
    let mut number = |form: &Wide| {
        *numbers.entry(form.clone()).or_insert_with(|| {
            forms.push(form.clone());
            forms.len() - 1
        })
    };
    let ends: Vec<[usize; 2]> = links.iter().map(|link| link.sides.each_ref().map(&mut number)).collect();
    let mut equal = Partition::new(forms.len());
    ends.iter().for_each(|&[a, b]| equal.join(a, b));
    let mut stated = vec![false; forms.len()];
    for class in equal.classes().into_iter().filter(|class| class.len() > 2) {
        let members: Vec<Wide> = class.iter().map(|&at| forms[at].clone()).collect();
        let Ok(members) = narrow_together(&members, problem) else { continue };
        let lone: Vec<_> = members.iter().filter(|form| form.terms.len() == 1).collect();
        let hub = match lone[..] {
            [hub] => hub.clone(),
            _ => {
                let ranges = members.iter().map(|form| problem.bounds(form));
                let (low, high) = ranges.reduce(|a, b| (a.0.max(b.0), a.1.min(b.1))).unwrap_or_default();
                problem.infeasible |= low > high;
                Linear::var(problem.add_var(ValueSet::range(low, high), None))
            }
        };
        problem.constraints.extend(members.iter().map(|form| Constraint::equation(form.minus(&hub), 0)));
        class.iter().for_each(|&at| stated[at] = true);
    }
    let rest = links.into_iter().zip(ends).filter(|(_, [a, _])| !stated[*a]);
    problem.constraints.extend(rest.map(|(link, _)| link.equation));
}
