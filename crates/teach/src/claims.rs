//! Recognises the common kinds of rule in a model, however they were written.

use crate::statements::{Statement, different_cells, statements};
use loshu_lang::{Figure, Region};
use loshu_model::{CellId, Comparison, Expr, ExprId, Exprs, Linear, Rational};
use std::collections::BTreeSet;

pub type Group = Vec<CellId>;

/// Something that is said of groups of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Claim {
    Different,
    Sum(Rational),
    Product(Rational),
    /// These three relate the groups of one rule to each other, so they carry that rule.
    SameSums(ExprId),
    SameProducts(ExprId),
    DifferentSums(ExprId),
    PrimeSum,
    SquareSum,
    Consecutive,
    GapIsNot(Rational),
    GapOver(Rational),
    GapAtLeast(Rational),
    /// The rest have their cells in order. The first is less than the second.
    Less,
    /// The first is the sum of the others, or their difference.
    SumOfRest,
    GapOfRest,
}

/// Where a claim holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Every line of one of the figure's lists.
    Every(&'static str),
    One(Region),
}

/// The figure's lists, each before any that it includes.
const LISTS: [&str; 15] = [
    "lines",
    "circles",
    "areas",
    "rows",
    "columns",
    "across",
    "down",
    "broken_diagonals",
    "slants",
    "diagonals",
    "boxes",
    "touching",
    "adjacent",
    "knight",
    "stacks",
];
/// A claim about more single lines than this is quoted instead.
const MOST_SINGLE_PLACES: usize = 30;

/// All that a condition says, if every part of it is of a known kind.
pub fn claims(exprs: &Exprs, condition: ExprId) -> Option<Vec<(Claim, Group)>> {
    let reader = Reader { exprs };
    let mut claims = Vec::new();
    for (place, statement) in statements(exprs, condition) {
        claims.extend(reader.claims(place, &statement)?);
    }
    Some(claims)
}

/// The cells of a form in which each is just added or taken away.
struct Signed {
    added: Group,
    taken: Group,
}

impl Signed {
    fn of(form: &Linear<Rational>) -> Option<Self> {
        let mut signed = Self { added: Vec::new(), taken: Vec::new() };
        for (cell, factor) in &form.terms {
            if *factor == Rational::ONE {
                signed.added.push(CellId(*cell as u32));
            } else if *factor == Rational::NEG_ONE {
                signed.taken.push(CellId(*cell as u32));
            } else {
                return None;
            }
        }
        Some(signed)
    }
}

/// What an equation says, where its sides are sums.
fn linear_claim(difference: &Linear<Rational>) -> Option<(Claim, Group)> {
    let Signed { added, taken } = Signed::of(difference)?;
    let constant = difference.constant.clone();
    match (&added[..], &taken[..]) {
        ([_, ..], []) => Some((Claim::Sum(-constant), added)),
        ([], [_, ..]) => Some((Claim::Sum(constant), taken)),
        ([head], rest) | (rest, [head]) if constant.is_zero() => {
            Some((Claim::SumOfRest, [&[*head], rest].concat()))
        }
        _ => None,
    }
}

/// Each method reads an expression as one kind of thing, and gives `None` if it is of another.
struct Reader<'a> {
    exprs: &'a Exprs,
}

impl Reader<'_> {
    fn claims(&self, place: ExprId, statement: &Statement) -> Option<Vec<(Claim, Group)>> {
        let only = match statement {
            Statement::Same(items) => {
                let sums = self.of_each(&Claim::SameSums(place), items, Self::sum);
                return sums.or_else(|| self.of_each(&Claim::SameProducts(place), items, Self::product));
            }
            Statement::Different(items) => match self.cells(items) {
                Some(group) => (Claim::Different, group),
                None => return self.of_each(&Claim::DifferentSums(place), items, Self::sum),
            },
            Statement::Compare(comparison, a, b) => self.comparison(*comparison, *a, *b)?,
            Statement::Other => match self.exprs[place] {
                Expr::Prime(total) => (Claim::PrimeSum, self.sum(total)?),
                Expr::Square(total) => (Claim::SquareSum, self.sum(total)?),
                Expr::Consecutive(ref items) => (Claim::Consecutive, self.cells(items)?),
                _ => return None,
            },
        };
        Some(vec![only])
    }

    /// One claim about each item, as `read` finds its cells.
    fn of_each(
        &self,
        claim: &Claim,
        items: &[ExprId],
        read: fn(&Self, ExprId) -> Option<Group>,
    ) -> Option<Vec<(Claim, Group)>> {
        items.iter().map(|&item| Some((claim.clone(), read(self, item)?))).collect()
    }

    fn comparison(&self, comparison: Comparison, a: ExprId, b: ExprId) -> Option<(Claim, Group)> {
        match comparison {
            Comparison::Equal => match self.exprs.linear_difference(a, b, &|_| None) {
                Some(difference) => linear_claim(&difference),
                None => self.product_or_gap(a, b).or_else(|| self.product_or_gap(b, a)),
            },
            Comparison::NotEqual => match self.cells(&[a, b]) {
                Some(pair) => Some((Claim::Different, pair)),
                None => Some((Claim::GapIsNot(self.constant(b)?), self.gap(a)?)),
            },
            Comparison::Less => match self.constant(a) {
                Some(least) => Some((Claim::GapOver(least), self.gap(b)?)),
                None => Some((Claim::Less, vec![self.cell(a)?, self.cell(b)?])),
            },
            Comparison::LessOrEqual => Some((Claim::GapAtLeast(self.constant(a)?), self.gap(b)?)),
        }
    }

    /// An equation such as `x × y = 12` or `x = |y - z|`.
    fn product_or_gap(&self, left: ExprId, right: ExprId) -> Option<(Claim, Group)> {
        match self.constant(right) {
            Some(total) => Some((Claim::Product(total), self.product(left)?)),
            None => Some((Claim::GapOfRest, [vec![self.cell(left)?], self.gap(right)?].concat())),
        }
    }

    fn constant(&self, id: ExprId) -> Option<Rational> {
        if let Expr::Constant(value) = &self.exprs[id] { Some(value.clone()) } else { None }
    }

    fn cell(&self, id: ExprId) -> Option<CellId> {
        if let Expr::Cell(cell) = self.exprs[id] { Some(cell) } else { None }
    }

    /// Different cells.
    fn cells(&self, ids: &[ExprId]) -> Option<Group> {
        Some(different_cells(self.exprs, ids)?.into_iter().map(|cell| CellId(cell as u32)).collect())
    }

    fn product(&self, id: ExprId) -> Option<Group> {
        if let Expr::Product(items) = &self.exprs[id] { self.cells(items) } else { None }
    }

    fn signed(&self, id: ExprId) -> Option<Signed> {
        let form = self.exprs.linear(id, &|_| None)?;
        if form.constant.is_zero() { Signed::of(&form) } else { None }
    }

    fn sum(&self, id: ExprId) -> Option<Group> {
        let Signed { added, taken } = self.signed(id)?;
        if !added.is_empty() && taken.is_empty() { Some(added) } else { None }
    }

    /// The two cells of `|x - y|`.
    fn gap(&self, id: ExprId) -> Option<Group> {
        let Expr::Abs(difference) = self.exprs[id] else { return None };
        let Signed { added, taken } = self.signed(difference)?;
        let (&[a], &[b]) = (&added[..], &taken[..]) else { return None };
        Some(vec![a.min(b), a.max(b)])
    }
}

/// The lines of each of a figure's lists.
pub struct Lists {
    lists: Vec<(&'static str, Vec<Group>)>,
}

impl Lists {
    pub fn of(figure: &Figure) -> Self {
        let lines = |list: &'static str| {
            let mut lines = match list {
                "boxes" => figure.cells_of_boxes()?,
                _ => figure.lines(list).ok()?,
            };
            for line in &mut lines {
                line.sort();
            }
            Some((list, lines))
        };
        Self { lists: LISTS.into_iter().filter_map(lines).collect() }
    }

    /// The places that are exactly these groups, if they all have names.
    pub fn places(&self, figure: &Figure, claim: &Claim, groups: &BTreeSet<Group>) -> Option<Vec<Place>> {
        let mut unnamed = groups.clone();
        let mut places = Vec::new();
        for (list, lines) in self.lists.iter().filter(|(_, lines)| lines.len() <= groups.len()) {
            let lines = groups_along(claim, list, lines);
            if lines.iter().all(|line| groups.contains(line))
                && lines.iter().any(|line| unnamed.contains(line))
            {
                for line in &lines {
                    unnamed.remove(line);
                }
                places.push(Place::Every(list));
            }
        }
        // A claim about cells in order has words only for a whole list.
        let is_in_order = matches!(claim, Claim::Less | Claim::SumOfRest | Claim::GapOfRest);
        let most_single_places = if is_in_order { 0 } else { MOST_SINGLE_PLACES };
        if unnamed.len() > most_single_places {
            return None;
        }
        for group in &unnamed {
            places.push(Place::One(named_region(figure, group)?));
        }
        Some(places)
    }
}

/// The region that these cells make, if it has a name on paper. The lines of a star have none.
fn named_region(figure: &Figure, group: &Group) -> Option<Region> {
    if !group.is_sorted_by(|a, b| a < b) {
        return None;
    }
    match figure.region(group)? {
        Region::Line(_) => None,
        Region::Curve(index) if figure.curve_name(index).is_none() => None,
        region => Some(region),
    }
}

/// The groups that `claim` has when it holds all along a list; none if there are no words for that.
fn groups_along(claim: &Claim, list: &str, lines: &[Group]) -> Vec<Group> {
    match (claim, list) {
        (Claim::Less, "stacks") => {
            lines.iter().flat_map(|stack| [vec![stack[0], stack[1]], vec![stack[0], stack[2]]]).collect()
        }
        (Claim::Less, "rows" | "columns") => {
            lines.iter().flat_map(|line| line.windows(2)).map(Vec::from).collect()
        }
        (Claim::SumOfRest | Claim::GapOfRest, "stacks") => lines.to_vec(),
        (Claim::Less | Claim::SumOfRest | Claim::GapOfRest, _) | (_, "stacks") => Vec::new(),
        _ => lines.to_vec(),
    }
}
