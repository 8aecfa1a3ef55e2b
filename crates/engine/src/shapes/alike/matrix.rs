//! Takes the lines of some crossings as rows, one by one. Those that wait are alike if they could change places.

use super::crossings::{Crossings, RIM};
use super::{AlikeLines, Choice, Crossed, FEWEST_ALIKE, Kinds, MOST_CHOICES, Need, Row};
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Problem, ValueSet};
use crate::shapes::additive::Additive;

const MOST_GROUPS: usize = 10;
/// Lines are alike only if they cross many of the others: the longest must cross one in so many.
const SPARSEST: usize = 8;

#[derive(PartialEq)]
struct Kind {
    group: usize,
    /// What the rest of its sum may be.
    need: ValueSet,
}

struct Reader {
    graph: Crossings,
    is_done: Vec<bool>,
    /// The lines that a row has crossed and that are not done, as groups of twins.
    groups: Vec<Vec<usize>>,
    has_entered: Vec<bool>,
    entered: Vec<usize>,
    /// For each line, the most that its other crossings can add.
    reach: Vec<i64>,
    kinds: Kinds<Kind>,
    largest_group: usize,
}

pub fn read(problem: &Problem) -> Option<AlikeLines> {
    let mut longest = 0;
    for constraint in &problem.constraints {
        let Constraint::Linear { form, .. } = constraint else { return None };
        longest = longest.max(form.terms.len());
    }
    if longest < FEWEST_ALIKE {
        return None;
    }
    let additive = Additive::of(problem).filter(Additive::is_whole)?;
    let graph = Crossings::of(&additive)?;
    if SPARSEST * graph.crossings[RIM + 1..].iter().map(Vec::len).max()? < graph.needs.len() {
        return None;
    }
    let order = order(&graph);
    let reach = graph
        .crossings
        .iter()
        .map(|line| line.iter().map(|crossing| graph.most(crossing.label)).sum())
        .collect();
    let none = vec![false; order.len()];
    let kinds = Kinds(Vec::new());
    let mut reader = Reader {
        graph,
        is_done: none.clone(),
        groups: Vec::new(),
        has_entered: none,
        entered: Vec::new(),
        reach,
        kinds,
        largest_group: 0,
    };

    let mut rows = Vec::new();
    let mut choices = 0;
    for &line in &order {
        let row = reader.row(line)?;
        choices += row.choices.iter().map(Vec::len).sum::<usize>();
        if choices > MOST_CHOICES {
            return None;
        }
        rows.push(row);
    }
    if reader.largest_group < FEWEST_ALIKE {
        return None;
    }
    let Reader { graph, entered, .. } = reader;
    let totals = graph.totals.clone();
    let fill = move |rows: &[Crossed], values: &mut [i64]| {
        let mut options = vec![0; additive.options.len()];
        for (&planned, row) in order.iter().zip(rows) {
            let own = row.own.map_or(planned, |twin| entered[twin]);
            for &(line, filling) in &row.fillings {
                graph.fill([own, entered[line]], filling, &additive, &mut options);
            }
        }
        additive.fill(&options, values);
    };
    Some(AlikeLines { rows, totals, fill: Box::new(fill) })
}

impl Reader {
    fn row(&mut self, line: usize) -> Option<Row> {
        let entering = self.enter(line)?;
        let lines = self.groups.iter().map(Vec::len).sum();
        let need = self.take_out(line);
        self.is_done[line] = true;
        for crossing in &self.graph.crossings[line] {
            self.reach[crossing.line] -= self.graph.most(self.graph.label(crossing.line, line));
        }

        // Groups that only this row told apart become one.
        let old_groups = std::mem::take(&mut self.groups);
        let mut successors = Vec::new();
        for members in &old_groups {
            successors.push(if members.is_empty() { None } else { Some(self.join(members)?) });
        }

        let Kinds(old_kinds) = std::mem::replace(&mut self.kinds, Kinds(Vec::new()));
        let mut choices = Vec::new();
        for kind in old_kinds {
            let mut own = Vec::new();
            if let Some(group) = successors[kind.group] {
                let member = old_groups[kind.group][0];
                for (filling, effect) in self.graph.labels[self.graph.label(line, member)].iter().enumerate()
                {
                    let need = kind.need.shifted(-effect.other).between(0, self.reach[member]);
                    if !need.is_empty() {
                        let next = Some(self.kinds.number(Kind { group, need })?);
                        own.push(Choice { sum: effect.own, totals: effect.totals, next, filling });
                    }
                }
            }
            choices.push(own);
        }
        Some(Row { entering, lines, need, choices })
    }

    /// Brings in the lines that this one is the first to cross, and gives their kinds.
    fn enter(&mut self, line: usize) -> Option<Vec<usize>> {
        let mut entering = Vec::new();
        for at in 0..self.graph.crossings[line].len() {
            let other = self.graph.crossings[line][at].line;
            if !self.is_done[other] && !self.has_entered[other] {
                self.has_entered[other] = true;
                self.entered.push(other);
                let group = self.join(&[other])?;
                entering.push(self.kinds.number(Kind { group, need: self.graph.needs[other].clone() })?);
            }
        }
        Some(entering)
    }

    /// Puts some twins in the group of their twins, and gives its number.
    fn join(&mut self, members: &[usize]) -> Option<usize> {
        let is_theirs = |group: &Vec<usize>| self.graph.are_twins(group[0], members[0], &self.is_done);
        let group = self.groups.iter().position(is_theirs).unwrap_or(self.groups.len());
        if group == MOST_GROUPS {
            return None;
        }
        self.groups.resize(self.groups.len().max(group + 1), Vec::new());
        self.groups[group].extend(members);
        self.largest_group = self.largest_group.max(self.groups[group].len());
        Some(group)
    }

    /// Makes a line the row.
    fn take_out(&mut self, line: usize) -> Need {
        let Some(group) = self.groups.iter().position(|members| members.contains(&line)) else {
            return Need::Known(self.graph.needs[line].clone());
        };
        self.groups[group].retain(|&member| member != line);
        let Kinds(kinds) = &self.kinds;
        let mut needs = Vec::new();
        for (at, kind) in kinds.iter().enumerate().filter(|(_, kind)| kind.group == group) {
            needs.push((at, kind.need.clone()));
        }
        // The line that needs least has the fewest ways to go on.
        needs.order_by_key(|(_, need)| need.max());
        Need::OfALine(needs)
    }
}

/// One connected part after another. Where a part's lines fall into rows and columns, the rows go first.
/// Among them the short and the odd go first, since the columns are alike once those are done.
fn order(graph: &Crossings) -> Vec<usize> {
    let mut uses = vec![0usize; graph.labels.len()];
    for crossing in graph.crossings.iter().flatten() {
        uses[crossing.label] += 1;
    }
    let commonest = uses.iter().copied().max().unwrap_or(0);
    let usual_crossings = |&line: &usize| {
        graph.crossings[line].iter().filter(|crossing| 2 * uses[crossing.label] > commonest).count()
    };

    let mut sides = vec![None; graph.needs.len()];
    let mut order = Vec::new();
    for start in RIM + 1..sides.len() {
        if sides[start].is_some() {
            continue;
        }
        let Part { mut lines, has_two_sides } = Part::from(start, graph, &mut sides);
        lines.order_by_key(usual_crossings);
        if has_two_sides {
            // The columns are the side that has the fewer kinds, or else the fewer lines.
            let size = |&side: &bool| {
                let own = lines.iter().filter(|&&line| sides[line] == Some(side));
                (own.clone().map(|&line| graph.needs[line].max()).max(), own.count())
            };
            let columns = [true, false].into_iter().min_by_key(size);
            lines.order_by_key(|&line| sides[line] == columns);
        }
        order.extend(lines);
    }
    order.push(RIM);
    order
}

/// Lines that are joined by crossings, other than through the rim.
struct Part {
    lines: Vec<usize>,
    has_two_sides: bool,
}

impl Part {
    /// It gives each of its lines a side.
    fn from(start: usize, graph: &Crossings, sides: &mut [Option<bool>]) -> Self {
        let mut part = Self { lines: vec![start], has_two_sides: true };
        sides[start] = Some(false);
        let mut next = 0;
        while let Some(&line) = part.lines.get(next) {
            for crossing in graph.crossings[line].iter().filter(|crossing| crossing.line != RIM) {
                if sides[crossing.line].is_none() {
                    sides[crossing.line] = sides[line].map(|side| !side);
                    part.lines.push(crossing.line);
                }
                part.has_two_sides &= sides[crossing.line] != sides[line];
            }
            next += 1;
        }
        part
    }
}
