//! A model's rules with other cells and values in them, written so that the same rule has the same id.

use super::numerals::digits;
use loshu_model::{CellId, Comparison, Domain, Expr, ExprId, Exprs, Int, Model, Permutation, Rational, UpTo};
use loshu_model::{Partition, Rule, Span, generators_of_orders};
use rustc_hash::FxHashMap;

/// Numbers that lie further apart are not looked up in a table with an entry for each one between.
const WIDEST_TABLE: usize = 2000;
/// The most pairs of digits that a `distinct` of numerals is taken apart into.
const MOST_PAIRS: usize = 1_000_000;

/// The numbers that `up to values` reaches, ascending. A *relabelling* is a permutation of their places.
pub struct Numbers {
    pub all: Vec<Int>,
    /// The places of each set.
    pub sets: Vec<Vec<u32>>,
}

impl Numbers {
    pub fn of(up_to: &UpTo) -> Self {
        let mut all = up_to.values.sets.concat();
        all.sort();
        let place = |number: &Int| all.partition_point(|less| less < number) as u32;
        Self { sets: up_to.values.sets.iter().map(|set| set.iter().map(place).collect()).collect(), all }
    }

    pub fn unmoved(&self) -> Permutation {
        (0..self.all.len() as u32).collect()
    }
}

/// An exchange as it acts on a rule: in place of cell `i` it reads cell `cells[i]`, relabelled by `values`.
#[derive(Clone)]
pub struct Exchange {
    pub cells: Permutation,
    pub values: Permutation,
}

impl Exchange {
    pub fn identity(up_to: &UpTo, numbers: &Numbers) -> Self {
        Self { cells: up_to.listed.elements()[0].clone(), values: numbers.unmoved() }
    }

    /// Those that generate the whole group.
    pub fn generators(up_to: &UpTo, numbers: &Numbers) -> Vec<Self> {
        let of_cells = |cells| Self { cells, values: numbers.unmoved() };
        let mut generators: Vec<Self> = up_to.cell_generators().into_iter().map(of_cells).collect();
        for set in &numbers.sets {
            for order in generators_of_orders(set.len()) {
                let mut values = numbers.unmoved();
                for (&from, to) in set.iter().zip(order) {
                    values[from as usize] = set[to as usize];
                }
                generators.push(Self { values, ..Self::identity(up_to, numbers) });
            }
        }
        generators
    }

    /// What `next` makes of a rule that this one has made.
    pub fn then(&self, next: &Self) -> Self {
        Self { cells: composed(&self.cells, &next.cells), values: composed(&next.values, &self.values) }
    }
}

/// Where `first` and then `second` take each place.
pub fn composed(first: &[u32], second: &[u32]) -> Permutation {
    first.iter().map(|&to| second[to as usize]).collect()
}

pub fn is_identity(permutation: &[u32]) -> bool {
    permutation.iter().copied().eq(0..permutation.len() as u32)
}

/// The same puzzle with domains that the group respects: what else they say, and the givens, become rules.
/// The group must keep the pool's cells among themselves.
pub fn with_even_domains(model: &Model, up_to: &UpTo) -> Model {
    let mut orbits = Partition::new(model.shown());
    for generator in up_to.cell_generators() {
        for (from, to) in generator.into_iter().enumerate() {
            orbits.join(from, to as usize);
        }
    }
    let mut even = Model { givens: Vec::new(), up_to: None, objective: None, ..model.clone() };
    let mut keep_to = |cell: CellId, domain: Domain| {
        let cell = even.exprs.add(Expr::Cell(cell));
        let condition = even.exprs.add(Expr::In(cell, domain));
        even.rules.push(Rule { condition, span: Span::default() });
    };
    for given in &model.givens {
        keep_to(given.cell, Domain::range(given.value.clone(), given.value.clone()));
    }
    let pool: Domain = up_to.values.sets.iter().flatten().cloned().collect();
    for orbit in orbits.classes() {
        let mut domains: Vec<&Domain> = orbit.iter().map(|&cell| &model.cells[cell].domain).collect();
        domains.extend(Some(&pool).filter(|_| up_to.values.reach(orbit[0])));
        domains.dedup();
        let union = Domain::from_ranges(domains.iter().flat_map(|domain| domain.ranges()).cloned());
        for cell in orbit {
            if model.cells[cell].domain != union {
                keep_to(CellId(cell as u32), model.cells[cell].domain.clone());
                even.cells[cell].domain = union.clone();
            }
        }
    }
    even
}

/// What stands for one cell of the model.
#[derive(Clone, Copy)]
pub struct Reading {
    pub cell: CellId,
    /// The place of a relabelling; `None` for a cell that no exchange of values reaches.
    pub relabelling: Option<usize>,
}

/// What stands for every cell.
pub struct Substitution {
    pub readings: Vec<Reading>,
    pub relabellings: Vec<Permutation>,
}

impl Substitution {
    /// Helpers stay as they are.
    pub fn of(exchange: &Exchange, model: &Model, up_to: &UpTo) -> Self {
        let reading = |cell: usize| Reading {
            cell: CellId(exchange.cells.get(cell).copied().unwrap_or(cell as u32)),
            relabelling: Some(0).filter(|_| up_to.values.reach(cell)),
        };
        Self {
            readings: (0..model.cells.len()).map(reading).collect(),
            relabellings: vec![exchange.values.clone()],
        }
    }
}

/// Writes each expression once, with the operands in order wherever their order does not matter.
pub struct Rewriter<'a> {
    model: &'a Model,
    numbers: &'a Numbers,
    /// The rules, with each `and` at the top taken apart.
    conditions: Vec<ExprId>,
    pub exprs: Exprs,
    ids: FxHashMap<Expr, ExprId>,
}

impl<'a> Rewriter<'a> {
    pub fn new(model: &'a Model, numbers: &'a Numbers) -> Self {
        let conditions = model.conjuncts();
        Self { model, numbers, conditions, exprs: Exprs::default(), ids: FxHashMap::default() }
    }

    /// What each rule becomes. They always come in the same order.
    pub fn rules(&mut self, substitution: &Substitution) -> Vec<ExprId> {
        self.some_rules(0..self.conditions.len(), substitution)
    }

    /// The same for the rules at some places in that order.
    pub fn some_rules(
        &mut self,
        places: impl IntoIterator<Item = usize>,
        substitution: &Substitution,
    ) -> Vec<ExprId> {
        let mut copies = FxHashMap::default();
        places.into_iter().map(|at| self.rewrite(self.conditions[at], substitution, &mut copies)).collect()
    }

    pub fn add(&mut self, mut expr: Expr) -> ExprId {
        use Expr::*;
        if let Not(all) = expr
            && let Some(differences) = self.opposite_of_equalities(all)
        {
            expr = Or(differences.into_iter().map(|difference| self.add(difference)).collect());
        }
        match &mut expr {
            Sum(items) | Product(items) | Min(items) | Max(items) | Distinct(items) | Consecutive(items) => {
                items.sort_unstable();
            }
            And(items) | Or(items) => {
                items.sort_unstable();
                items.dedup();
            }
            Same(items) => items.sort_unstable(),
            Compare(Comparison::Equal | Comparison::NotEqual, a, b) if *b < *a => std::mem::swap(a, b),
            _ => {}
        }
        if matches!(&expr, Distinct(items) if items.array_windows().any(|[a, b]| a == b)) {
            expr = Truth(false);
        }
        *self.ids.entry(expr).or_insert_with_key(|expr| self.exprs.add(expr.clone()))
    }

    fn opposite_of_equalities(&self, all: ExprId) -> Option<Vec<Expr>> {
        let Expr::And(parts) = &self.exprs[all] else { return None };
        let opposite = |&part: &ExprId| match self.exprs[part] {
            Expr::Compare(Comparison::Equal, a, b) => Some(Expr::Compare(Comparison::NotEqual, a, b)),
            _ => None,
        };
        parts.iter().map(opposite).collect()
    }

    /// That two lists of the model's cells differ somewhere.
    pub fn differ(&mut self, a: &[CellId], b: &[CellId], substitution: &Substitution) -> ExprId {
        let mut differences = Vec::new();
        for (a, b) in a.iter().zip(b) {
            let mut pair = [a, b].map(|cell| substitution.readings[cell.index()]);
            if pair[0].relabelling == pair[1].relabelling {
                pair = pair.map(|reading| Reading { relabelling: None, ..reading });
            }
            let [a, b] = pair.map(|reading| self.read(reading, substitution));
            differences.push(self.add(Expr::Compare(Comparison::NotEqual, a, b)));
        }
        self.add(Expr::Or(differences))
    }

    /// A test of whether numerals are equal, in words that do not put their digits in order.
    fn by_digits(&mut self, expr: &Expr, substitution: &Substitution) -> Option<ExprId> {
        if !matches!(expr, Expr::Distinct(_) | Expr::Compare(Comparison::Equal | Comparison::NotEqual, ..)) {
            return None;
        }
        let numerals = digits(self.model, &expr.operands())?;
        if numerals.len().pow(2) / 2 * numerals[0].len() > MOST_PAIRS {
            return None;
        }
        let mut pairs = Vec::new();
        for (at, a) in numerals.iter().enumerate() {
            pairs.extend(numerals[..at].iter().map(|b| self.differ(a, b, substitution)));
        }
        Some(match expr {
            Expr::Distinct(_) => self.add(Expr::And(pairs)),
            Expr::Compare(Comparison::Equal, ..) => self.add(Expr::Not(pairs[0])),
            _ => pairs[0],
        })
    }

    fn rewrite(
        &mut self,
        id: ExprId,
        substitution: &Substitution,
        copies: &mut FxHashMap<ExprId, ExprId>,
    ) -> ExprId {
        if let Some(&copy) = copies.get(&id) {
            return copy;
        }
        let mut expr = self.model.exprs[id].clone();
        let copy = if let Expr::Cell(cell) = expr {
            self.read(substitution.readings[cell.index()], substitution)
        } else if let Some(relabelling) = self.shared_relabelling(&expr, substitution) {
            self.with_constants_relabelled(expr, relabelling, substitution)
        } else if let Some(copy) = self.by_digits(&expr, substitution) {
            copy
        } else {
            for operand in expr.operands_mut() {
                *operand = self.rewrite(*operand, substitution, copies);
            }
            self.add(expr)
        };
        copies.insert(id, copy);
        copy
    }

    /// The one relabelling of all its cells, if it only asks which of some cells and constants are equal.
    fn shared_relabelling<'s>(&self, expr: &Expr, substitution: &'s Substitution) -> Option<&'s Permutation> {
        use Expr::*;
        if !matches!(
            expr,
            Compare(Comparison::Equal | Comparison::NotEqual, ..) | Distinct(_) | Same(_) | In(..)
        ) {
            return None;
        }
        let mut shared = None;
        for operand in expr.operands() {
            match &self.model.exprs[operand] {
                Constant(_) => {}
                Cell(cell) => {
                    let own = substitution.readings[cell.index()].relabelling?;
                    if *shared.get_or_insert(own) != own {
                        return None;
                    }
                }
                _ => return None,
            }
        }
        Some(&substitution.relabellings[shared?])
    }

    /// To relabel all the cells of such a test is to relabel its constants the other way.
    fn with_constants_relabelled(
        &mut self,
        mut expr: Expr,
        relabelling: &Permutation,
        substitution: &Substitution,
    ) -> ExprId {
        let numbers = &self.numbers.all;
        let labelled = || numbers.iter().zip(relabelling.iter().map(|&to| &numbers[to as usize]));
        if let Expr::In(_, domain) = &mut expr {
            *domain =
                labelled().filter(|(_, label)| domain.contains(label)).map(|(it, _)| it.clone()).collect();
        }
        for operand in expr.operands_mut() {
            let mut plain = self.model.exprs[*operand].clone();
            match &mut plain {
                Expr::Cell(cell) => *cell = substitution.readings[cell.index()].cell,
                Expr::Constant(value) if value.denominator().is_one() => {
                    if let Some((number, _)) = labelled().find(|(_, label)| *label == value.numerator()) {
                        *value = Rational::from(number.clone());
                    }
                }
                _ => {}
            }
            *operand = self.add(plain);
        }
        self.add(expr)
    }

    /// The value of a cell under its relabelling.
    pub fn read(&mut self, reading: Reading, substitution: &Substitution) -> ExprId {
        let cell = self.add(Expr::Cell(reading.cell));
        let relabelling = reading.relabelling.map(|at| &substitution.relabellings[at]);
        let Some(relabelling) = relabelling.filter(|it| !is_identity(it)) else { return cell };

        let numbers = &self.numbers.all;
        let labels: Vec<ExprId> =
            relabelling.iter().map(|&to| self.constant(&numbers[to as usize])).collect();
        let span = Domain::range(numbers[0].clone(), numbers[numbers.len() - 1].clone());
        if span.size() <= WIDEST_TABLE.into() {
            let label = |value: Int| labels[numbers.partition_point(|less| *less < value)];
            let items = span.values().map(label).collect();
            let shift = self.constant(&(1 - &numbers[0]));
            let index = self.add(Expr::Sum(vec![cell, shift]));
            return self.add(Expr::Element { index, items });
        }
        let mut reached = Vec::new();
        for number in numbers {
            let number = self.constant(number);
            reached.push(self.add(Expr::Compare(Comparison::LessOrEqual, number, cell)));
        }
        let index = self.add(Expr::Sum(reached));
        self.add(Expr::Element { index, items: labels })
    }

    fn constant(&mut self, value: &Int) -> ExprId {
        self.add(Expr::Constant(value.clone().into()))
    }
}

/// A model with these cells and this pool, whose rules are `conditions` among `exprs`.
pub fn with_rules(frame: &Model, exprs: Exprs, conditions: impl IntoIterator<Item = ExprId>) -> Model {
    let rules = conditions.into_iter().map(|condition| Rule { condition, span: Span::default() }).collect();
    Model {
        cells: frame.cells.clone(),
        helpers: frame.helpers,
        pool: frame.pool.clone(),
        exprs,
        rules,
        ..Model::default()
    }
}
