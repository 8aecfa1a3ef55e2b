//! Rules into constraints. A rule must hold, so it needs no variable for its truth.

use super::choices::{self, Share};
use super::translate::Translator;
use super::wide::{self, TooLarge, Wide, narrow_together};
use super::{Stopped, carries, table};
use crate::problem::global::{Connected, Exact};
use crate::problem::{Constraint, Global, Linear, Problem, ValueSet};
use loshu_model::{Comparison, Expr, ExprId, Exprs, Interval, Partition};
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
        let mut links = Vec::new();
        // Copied for the first rule that needs the model's own arithmetic.
        let mut exprs = None;
        let has_choices = choices::are_in(&model.exprs);
        let mut open: Vec<ExprId> = model.rules.iter().rev().map(|rule| rule.condition).collect();
        while !self.problem.infeasible
            && let Some(condition) = open.pop()
        {
            self.lookout.spend(A_RULE)?;
            if let Expr::And(parts) = &model.exprs[condition] {
                open.extend(parts.iter().rev());
                continue;
            }
            let share = if has_choices {
                choices::share(&model.exprs, condition, &self.problem)
            } else {
                Share::Slight
            };
            if share == Share::Most || self.require(condition, &mut links).is_err() {
                self.lookout.check()?;
                let exprs = exprs.get_or_insert_with(|| Arc::new(model.exprs.clone()));
                self.require_exactly(condition, Arc::clone(exprs), share != Share::Slight);
            }
        }
        state_links(&mut self.problem, links);
        Ok(self.problem)
    }

    fn require_exactly(&mut self, condition: ExprId, exprs: Arc<Exprs>, has_choices: bool) {
        let cells: Vec<_> = exprs.cells(condition).iter().map(|cell| cell.index()).collect();
        let forms = cells.iter().map(|&cell| Linear::var(cell)).collect();
        let rule = Exact { cells, condition, exprs, codings: Arc::clone(&self.problem.codings), has_choices };
        self.problem.constraints.push(Constraint::Global(Global::new(forms, rule)));
    }

    fn require(&mut self, id: ExprId, links: &mut Vec<Link>) -> Result<(), TooLarge> {
        let model = self.model;
        let mut conditions = Vec::new();
        self.base = None;
        match &model.exprs[id] {
            Expr::Compare(Comparison::Equal, a, b) => self.require_equal([*a, *b], &mut conditions, links)?,
            Expr::Same(items) => self.require_same(items, &mut conditions, links)?,
            Expr::Compare(comparison, a, b) => {
                let (sides, _) = self.over_one_denominator(&[*a, *b], &mut conditions)?;
                let (form, allowed) = self.comparison(*comparison, &sides[0].minus(&sides[1]))?;
                self.problem.constraints.push(Constraint::Linear { form, allowed });
            }
            Expr::Distinct(items) => {
                let (items, _) = self.over_one_denominator(items, &mut conditions)?;
                match narrow_together(&items, &self.problem) {
                    Ok(forms) => self.problem.constraints.push(Constraint::Distinct(forms)),
                    Err(TooLarge) => conditions.push(self.all_differ(&items)?),
                }
            }
            Expr::Consecutive(items) if !items.is_empty() => {
                self.require_consecutive(items, &mut conditions)?;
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
        for condition in conditions {
            self.problem.constraints.push(Constraint::equation(condition, 1));
        }
        Ok(())
    }

    fn require_equal(
        &mut self,
        sides: [ExprId; 2],
        guards: &mut Vec<Linear>,
        links: &mut Vec<Link>,
    ) -> Result<(), TooLarge> {
        let stated = self.require_same(&sides, guards, links);
        stated.or_else(|TooLarge| self.require_product(sides, guards))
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
            if let Some(base) = self.base {
                let is_stated = carries::state_by_columns(&mut self.problem, &difference, base);
                if is_stated {
                    continue;
                }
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
        let shared = wide::constant(items[0].constant.clone());
        let forms = self.narrow_all(&items.iter().map(|item| item.minus(&shared)).collect::<Vec<_>>())?;
        let spread = forms.len() as i64 - 1;
        let ranges = forms.iter().map(|form| Interval::from(self.problem.bounds(form)));
        let Interval { low, high } = ranges.reduce(Interval::hull).unwrap_or_default();
        let range = ValueSet::range(low, high - spread);
        self.problem.infeasible |= range.is_empty();
        let least = Linear::var(self.problem.add_var(range, None));
        let above: Vec<_> = forms.iter().map(|form| form.minus(&least)).collect();
        for form in &above {
            self.problem
                .constraints
                .push(Constraint::Linear { form: form.clone(), allowed: ValueSet::range(0, spread) });
        }
        self.problem.constraints.push(Constraint::Distinct(above));
        Ok(())
    }
}

/// Three or more forms that are equal, however the user chained them, all equal one variable. No
/// form is then special, which keeps the puzzle's symmetry in sight.
fn state_links(problem: &mut Problem, links: Vec<Link>) {
    let mut forms = Vec::new();
    let mut numbers = FxHashMap::default();
    let mut number = |form: &Wide| {
        *numbers.entry(form.clone()).or_insert_with(|| {
            forms.push(form.clone());
            forms.len() - 1
        })
    };
    let ends: Vec<[usize; 2]> = links.iter().map(|link| link.sides.each_ref().map(&mut number)).collect();
    let mut equal = Partition::new(forms.len());
    for &[a, b] in &ends {
        equal.join(a, b);
    }

    let mut stated = vec![false; forms.len()];
    for class in equal.classes().into_iter().filter(|class| class.len() > 2) {
        let members: Vec<Wide> = class.iter().map(|&at| forms[at].clone()).collect();
        let Ok(members) = narrow_together(&members, problem) else { continue };
        let hub = hub(&members, problem);
        problem.constraints.extend(members.iter().map(|form| Constraint::equation(form.minus(&hub), 0)));
        for at in class {
            stated[at] = true;
        }
    }
    for (link, [end, _]) in links.into_iter().zip(ends) {
        if !stated[end] {
            problem.constraints.push(link.equation);
        }
    }
}

/// What some equal forms are all to equal: the one that has a single variable, or else a new variable.
fn hub(forms: &[Linear], problem: &mut Problem) -> Linear {
    let lone: Vec<_> = forms.iter().filter(|form| form.terms.len() == 1).collect();
    if let [only] = lone[..] {
        return only.clone();
    }
    let ranges = forms.iter().map(|form| Interval::from(problem.bounds(form)));
    let shared = ranges.reduce(|a, b| a.meet(&b)).unwrap_or_default();
    problem.infeasible |= shared.is_empty();
    Linear::var(problem.add_var(ValueSet::range(shared.low, shared.high), None))
}
