//! Chains: if this mark is false the next is true, so the one after is false, and so on. Then the first or the last
//! is true, and whatever clashes with both goes. Skyscrapers, kites and wings are short chains.

use super::Meter;
use crate::deduction::{Effect, Look};
use crate::rules::{ConstraintId, Group, Var};
use crate::sheet::Sheet;
use std::collections::{BTreeMap, VecDeque};

const MOST_LINKS: usize = 8;
/// A sheet with more links is not searched for chains.
const MOST_LINKS_IN_ALL: usize = 400;

/// A number that is pencilled into a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub cell: Var,
    pub value: i64,
}

/// Two marks of which one must be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: Mark,
    pub to: Mark,
    /// The house in which they are a number's only places; `None` if they are a cell's only numbers.
    pub house: Option<ConstraintId>,
}

fn link_in_cell(sheet: &Sheet, cell: Var) -> Option<Link> {
    let &[low, high] = sheet.choices(cell)? else { return None };
    Some(Link { from: Mark { cell, value: low }, to: Mark { cell, value: high }, house: None })
}

fn link_in_house(sheet: &Sheet, house: ConstraintId, value: i64) -> Option<Link> {
    let mut places = sheet.places(house, value).map(|cell| Mark { cell, value });
    let link = Link { from: places.next()?, to: places.next()?, house: Some(house) };
    if places.next().is_none() && sheet.spare(house, value) > 0 { Some(link) } else { None }
}

impl Link {
    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    fn holds(self, sheet: &Sheet) -> bool {
        let found = match self.house {
            Some(house) => link_in_house(sheet, house, self.from.value),
            None => link_in_cell(sheet, self.from.cell),
        };
        found == Some(self) || found == Some(self.reversed())
    }
}

/// Every link, both ways round.
fn links(sheet: &Sheet) -> Vec<Link> {
    let rules = sheet.rules;
    let mut links: Vec<Link> = (0..rules.cells).filter_map(|cell| link_in_cell(sheet, cell)).collect();
    for house in 0..rules.constraints.len() {
        let numbers =
            rules.group(house).into_iter().filter(|group| group.is_house()).flat_map(Group::numbers);
        links.extend(numbers.filter_map(|value| link_in_house(sheet, house, value)));
    }
    links.into_iter().flat_map(|link| [link, link.reversed()]).collect()
}

/// Whether two marks cannot both be true.
fn clash(sheet: &Sheet, a: Mark, b: Mark) -> bool {
    if a.cell == b.cell {
        return a.value != b.value;
    }
    a.value == b.value && sheet.rules.shared_groups(&[a.cell, b.cell]).next().is_some()
}

/// The marks that clash with this one.
fn rivals(sheet: &Sheet, mark: Mark) -> Vec<Mark> {
    let Mark { cell, value } = mark;
    let own = sheet.choices(cell).unwrap_or_default().iter().map(|&value| Mark { cell, value });
    let groups = sheet.rules.unknowns[cell].groups.iter();
    let elsewhere = groups.flat_map(|&id| sheet.places(id, value)).map(|cell| Mark { cell, value });
    own.chain(elsewhere).filter(|&other| clash(sheet, mark, other)).collect()
}

/// The shortest chains that cross something out.
pub fn looks(sheet: &Sheet, meter: &Meter) -> Vec<Look> {
    let links = links(sheet);
    if links.len() > 2 * MOST_LINKS_IN_ALL || sheet.rules.route.is_some() {
        return Vec::new();
    }
    meter.spend(links.len() * links.len());
    let followers =
        |link: &Link| (0..links.len()).filter(|&at| clash(sheet, link.to, links[at].from)).collect();
    let followers: Vec<Vec<usize>> = links.iter().map(followers).collect();

    let mut shortest = MOST_LINKS;
    let mut chains: Vec<Vec<Link>> = Vec::new();
    for (first, link) in links.iter().enumerate() {
        let victims = rivals(sheet, link.from);
        let mut is_seen = vec![false; links.len()];
        let mut queue = VecDeque::from([vec![first]]);
        while let Some(chain) = queue.pop_front().filter(|chain| chain.len() <= shortest) {
            let last = chain[chain.len() - 1];
            if chain.len() > 1 && victims.iter().any(|&victim| clash(sheet, victim, links[last].to)) {
                shortest = chain.len();
                chains.push(chain.iter().map(|&at| links[at]).collect());
                continue;
            }
            for &next in &followers[last] {
                if !is_seen[next] {
                    is_seen[next] = true;
                    queue.push_back([&chain[..], &[next]].concat());
                }
            }
        }
    }
    chains.into_iter().filter(|chain| chain.len() == shortest).map(Look::Chain).collect()
}

/// Crosses out the marks that clash with both ends.
pub fn follow(sheet: &Sheet, chain: &[Link]) -> Option<Vec<Effect>> {
    if !chain.iter().all(|link| link.holds(sheet)) {
        return None;
    }
    let last = chain.last()?.to;
    let mut lost = BTreeMap::<Var, Vec<i64>>::new();
    for victim in rivals(sheet, chain.first()?.from).into_iter().filter(|&mark| clash(sheet, mark, last)) {
        lost.entry(victim.cell).or_default().push(victim.value);
    }
    Some(lost.into_iter().flat_map(|(cell, values)| sheet.without([cell], &values)).collect())
}

/// The chains that have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// Two links of one number, in houses that do not meet.
    Skyscraper,
    /// The same in houses that cross.
    Kite,
    /// Any other two links of one number.
    TurbotFish,
    XyWing,
    WWing,
    /// More links of one number.
    XChain,
    /// More links, each within a cell.
    XyChain,
    Other,
}

pub fn shape(sheet: &Sheet, chain: &[Link]) -> Shape {
    let rules = sheet.rules;
    let value = chain[0].from.value;
    let ends_alike = chain[chain.len() - 1].to.value == value;
    let has_one_number = chain.iter().all(|link| link.house.is_some() && link.from.value == value);
    let is_within_cells = chain.iter().all(|link| link.house.is_none());
    // A row's cells and a column's are evenly spaced in the order of cells, and a box's are not.
    let is_line =
        |house: ConstraintId| rules.constraints[house].vars.array_windows().all(|[a, b, c]| a + c == 2 * b);
    match *chain {
        [Link { house: Some(a), to, .. }, Link { house: Some(b), from, .. }] if has_one_number => {
            let do_cross =
                rules.constraints[a].vars.iter().any(|cell| rules.constraints[b].vars.contains(cell));
            let is_joined_by_line = rules.shared_groups(&[to.cell, from.cell]).any(is_line);
            match (is_line(a) && is_line(b), do_cross, is_joined_by_line) {
                (true, false, true) => Shape::Skyscraper,
                (true, true, _) => Shape::Kite,
                _ => Shape::TurbotFish,
            }
        }
        _ if has_one_number => Shape::XChain,
        [_, _, _] if is_within_cells && ends_alike => Shape::XyWing,
        [first @ Link { house: None, .. }, Link { house: Some(_), .. }, last @ Link { house: None, .. }]
            if ends_alike && first.to.value == last.from.value =>
        {
            Shape::WWing
        }
        _ if is_within_cells && ends_alike => Shape::XyChain,
        _ => Shape::Other,
    }
}
