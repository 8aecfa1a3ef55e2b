//! For a puzzle with no solution: a minimal set of rules and givens that cannot all hold.

use super::Culprit;
use crate::inquiry::{Inquiry, Patience, Stop, Stopped};
use loshu_engine::Settings;
use loshu_model::{Expr, Given, Model};
use loshu_teach::Wording;

const PATIENCE: Patience = 500;
/// After this many searches have been given up, what is left is kept.
const MOST_FAILURES: usize = 12;

/// Something that a puzzle asks for, by its index in the model.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Pool,
    Rule(usize),
    Given(usize),
}

pub struct Clash<'a> {
    whole: &'a Model,
    parts: Vec<Part>,
    pub is_minimal: bool,
}

/// What a short search made of some parts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trial {
    Clashes,
    Holds,
    GivenUp,
}

/// Tries sets of parts. The rules are prepared again only when they change.
struct Judge<'a> {
    whole: &'a Model,
    settings: &'a Settings,
    /// The last trial's parts other than givens, and their inquiry.
    prepared: Option<(Vec<Part>, Inquiry)>,
}

/// Leaves out parts, many at a time and then fewer, for as long as the rest have no solution.
pub fn find<'a>(
    whole: &'a Model,
    trouble_spot: &[usize],
    settings: &Settings,
    stop: Stop,
) -> Result<Clash<'a>, Stopped> {
    let mut parts = in_order_of_leaving(whole, trouble_spot);
    let mut judge = Judge { whole, settings, prepared: None };
    // The first `kept` parts stay, and the next `stride` are tried together.
    let mut kept = 0;
    let mut stride = parts.len().div_ceil(2);
    let mut failures = 0;
    let mut is_minimal = true;
    while kept < parts.len() && failures < MOST_FAILURES {
        stride = stride.min(parts.len() - kept);
        let rest = [&parts[..kept], &parts[kept + stride..]].concat();
        let trial = judge.try_parts(&rest, stop)?;
        if trial == Trial::GivenUp {
            failures += 1;
        }
        if trial == Trial::Clashes {
            parts = rest;
            stride *= 2;
        } else if stride > 1 {
            stride /= 2;
        } else {
            kept += 1;
            is_minimal &= trial == Trial::Holds;
        }
    }
    is_minimal &= kept == parts.len();
    parts.sort_unstable();
    Ok(Clash { whole, parts, is_minimal })
}

/// Those about the cells of `trouble_spot` go last, and those about no others last of all, so that a plain clash is
/// not lost for an obscure one.
fn in_order_of_leaving(whole: &Model, trouble_spot: &[usize]) -> Vec<Part> {
    let mut parts: Vec<Part> = (0..whole.givens.len()).map(Part::Given).collect();
    parts.extend((0..whole.rules.len()).map(Part::Rule));
    if whole.pool.is_some() {
        parts.push(Part::Pool);
    }
    parts.sort_by_cached_key(|&part| match part {
        Part::Pool => (true, 0),
        _ => {
            let cells = cells(whole, part);
            let within = cells.iter().filter(|cell| trouble_spot.contains(cell)).count();
            (within == cells.len(), within)
        }
    });
    parts
}

fn cells(model: &Model, part: Part) -> Vec<usize> {
    let cells = match part {
        Part::Pool => Vec::new(),
        Part::Rule(rule) => model.exprs.cells(model.rules[rule].condition),
        Part::Given(given) => vec![model.givens[given].cell],
    };
    cells.into_iter().map(|cell| cell.index()).filter(|&cell| cell < model.shown()).collect()
}

fn givens_among(whole: &Model, parts: &[Part]) -> Vec<Given> {
    let given = |part: &Part| match *part {
        Part::Given(at) => Some(whole.givens[at].clone()),
        _ => None,
    };
    parts.iter().filter_map(given).collect()
}

/// The puzzle with only these parts. The other rules keep their places, and always hold.
fn model_of(whole: &Model, parts: &[Part]) -> Model {
    let mut model =
        Model { givens: givens_among(whole, parts), up_to: None, objective: None, ..whole.clone() };
    let always = model.exprs.add(Expr::Truth(true));
    for rule in &mut model.rules {
        rule.condition = always;
    }
    for part in parts {
        if let Part::Rule(rule) = *part {
            model.rules[rule].condition = whole.rules[rule].condition;
        }
    }
    if !parts.contains(&Part::Pool) {
        model.pool = None;
    }
    model
}

impl Judge<'_> {
    fn try_parts(&mut self, parts: &[Part], stop: Stop) -> Result<Trial, Stopped> {
        let rules: Vec<Part> = parts.iter().copied().filter(|part| !matches!(part, Part::Given(_))).collect();
        let mut inquiry = match self.prepared.take() {
            Some((earlier, inquiry)) if earlier == rules => inquiry,
            _ => Inquiry::new(&model_of(self.whole, &rules), self.settings),
        };
        let found = inquiry.find(&givens_among(self.whole, parts), 1, PATIENCE, stop)?;
        self.prepared = Some((rules, inquiry));
        Ok(match found {
            Some(solutions) if solutions.is_empty() => Trial::Clashes,
            Some(_) => Trial::Holds,
            None => Trial::GivenUp,
        })
    }
}

impl Clash<'_> {
    pub fn culprits(&self, wording: &Wording) -> Vec<Culprit> {
        let culprit = |&part: &Part| {
            let (text, line) = match part {
                Part::Pool => wording.pool_in_clash(),
                Part::Rule(rule) => wording.rule_in_clash(rule),
                Part::Given(given) => (wording.given_in_clash(&self.whole.givens[given]), None),
            };
            Culprit { text, line, cells: cells(self.whole, part) }
        };
        let mut culprits: Vec<Culprit> = self.parts.iter().map(culprit).collect();
        culprits.dedup_by(|a, b| a.text == b.text);
        culprits
    }
}
