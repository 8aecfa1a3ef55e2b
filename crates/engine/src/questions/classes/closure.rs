//! Counts classes where only a few rules, such as givens, do not respect the group.
//!
//! The classes are those of the other rules, less those in which no image of the few holds. Both of these
//! puzzles respect the group.

use super::burnside::Counts;
use super::rewriting::{Exchange, Numbers, Rewriter, Substitution, with_rules};
use crate::presolve::Lookout;
use crate::{Control, Feature, Stopped};
use loshu_model::{Expr, ExprId, Model, Rational, UpTo};
use rustc_hash::FxHashSet;

/// The most images of the few rules, and the most expressions that they may add.
const MOST_IMAGES: usize = 5000;
const MOST_EXPRESSIONS: usize = 200_000;
/// What it costs to make an image, for each cell.
const A_CELL: usize = 50;

pub struct Closure {
    respectful: Model,
    /// The same, where no image of the other rules holds.
    unreached: Model,
}

impl Closure {
    /// `None` if the images are too many. The model has even domains and no helpers.
    pub fn of(model: &Model, up_to: &UpTo, control: Control) -> Result<Option<Self>, Stopped> {
        let numbers = Numbers::of(up_to);
        let generators = Exchange::generators(up_to, &numbers);
        let unmoved = Exchange::identity(up_to, &numbers);
        let substitution = |exchange: &Exchange| Substitution::of(exchange, model, up_to);
        let mut rewriter = Rewriter::new(model, &numbers);
        let rules = rewriter.rules(&substitution(&unmoved));
        let images: Vec<_> = generators.iter().map(|it| rewriter.rules(&substitution(it))).collect();
        let kept = closed_part(&rules, &images);
        let few: Vec<usize> = (0..rules.len()).filter(|&at| !kept.contains(&rules[at])).collect();

        let most_expressions = rewriter.exprs.len() + MOST_EXPRESSIONS;
        let mut lookout = Lookout::new(control.stop);
        let mut barred = Vec::new();
        let mut seen = FxHashSet::default();
        let mut open = vec![unmoved];
        while let Some(exchange) = open.pop() {
            lookout.spend(A_CELL * model.cells.len() * (1 + few.len()))?;
            let parts = rewriter.some_rules(few.iter().copied(), &substitution(&exchange));
            let image = rewriter.add(Expr::And(parts));
            let is_new = seen.insert(image);
            if is_new {
                barred.push(rewriter.add(Expr::Not(image)));
                open.extend(generators.iter().map(|generator| exchange.then(generator)));
            }
            if barred.len() > MOST_IMAGES || rewriter.exprs.len() > most_expressions {
                return Ok(None);
            }
        }

        let kept = rules.into_iter().filter(|rule| kept.contains(rule));
        let respectful = with_rules(model, rewriter.exprs.clone(), kept.clone());
        Ok(Some(Self { respectful, unreached: with_rules(model, rewriter.exprs, kept.chain(barred)) }))
    }

    pub fn classes(&self, up_to: &UpTo, counts: &mut Counts) -> Result<Rational, Stopped> {
        let mut classes_of = |model: &Model| {
            let solutions = counts.solutions(model)?;
            if solutions.is_zero() {
                return Ok(Rational::ZERO);
            }
            Ok(Rational::from(solutions) / Rational::from(up_to.order())
                + counts.mean_unchanged(model, up_to)?)
        };
        let classes = classes_of(&self.respectful)? - classes_of(&self.unreached)?;
        counts.stats.features.insert(Feature::Closure);
        Ok(classes)
    }
}

/// The most rules that have all their images among them. `images` has what each generator makes of each rule.
fn closed_part(rules: &[ExprId], images: &[Vec<ExprId>]) -> FxHashSet<ExprId> {
    let mut kept: FxHashSet<ExprId> = rules.iter().copied().collect();
    loop {
        let before = kept.len();
        for (at, rule) in rules.iter().enumerate() {
            if images.iter().any(|images| !kept.contains(&images[at])) {
                kept.remove(rule);
            }
        }
        if kept.len() == before {
            return kept;
        }
    }
}
