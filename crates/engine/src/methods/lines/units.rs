//! The units of a split by lines: each is a choice of the first few rows, as sets.

use super::Set;
use super::rows::{Rows, Search};
use crate::methods::Contest;
use crate::presolve::Techniques;
use crate::problem::bits::ones;
use crate::problem::{Coding, Problem, Var};
use crate::run::key::{Advice, Key, LineKey};
use crate::run::units::{Subtotal, Units, Worker};
use crate::run::work::{Cost, Counter};
use crate::run::{Control, Method, Settings, Stats};
use crate::shapes::lines::Board;
use crate::shapes::lines::Layout;
use crate::symmetry::{Broken, Reduction};
use loshu_model::Int;

struct LineUnits {
    /// One for each value of the common sum.
    searches: Vec<Rows>,
    /// The pool, ascending, as the cells hold it.
    numbers: Vec<Int>,
    key: LineKey,
}

/// The cheaper way round, with every symmetry that holds for all the sums.
pub fn enter(contest: &mut Contest) {
    let Some(board) = Board::find(contest.problem) else { return };
    let turned = board.transposed();
    let ways_round = if turned.layouts == board.layouts { vec![board] } else { vec![board, turned] };
    let entries = ways_round.into_iter().filter_map(|board| LineUnits::for_contest(board, contest));
    let best = entries.min_by(|a, b| a.cost().total_cmp(&b.cost()));
    contest.enter(best);
}

/// `None` unless the problem has the key's lines and symmetries.
pub fn keyed(broken: &Broken, key: &Key, _: &Advice, settings: &Settings) -> Option<Box<dyn Units>> {
    let Key::Lines(key) = key else { return None };
    let same = |found: &[Vec<Var>], lines: &[Vec<Var>]| {
        found.len() == lines.len() && found.iter().all(|line| lines.contains(line))
    };
    let board = Board::find(&broken.problem)?;
    let turned = board.transposed();
    let board = [board, turned]
        .into_iter()
        .find(|board| same(&board.rows, &key.rows) && same(&board.columns, &key.columns))?;

    // The key says which symmetries are used, whatever the settings do.
    let techniques = Techniques { symmetry: true, ..settings.techniques };
    let units = LineUnits::new(&broken.problem, board.layouts, key.clone(), &techniques)?;
    if units.has_given() {
        return None;
    }
    Some(Box::new(units.keeping_to_key()?))
}

impl Counter for LineUnits {
    fn method(&self) -> Method {
        Method::Lines
    }

    fn cost(&self) -> Cost {
        self.searches.iter().map(|search| search.cost).sum()
    }

    fn into_units(self: Box<Self>) -> Box<dyn Units> {
        self
    }
}

impl LineUnits {
    /// `None` unless all the cells have one coding and all the layouts one pool, and their sets are few enough.
    fn new(problem: &Problem, layouts: Vec<Layout>, key: LineKey, techniques: &Techniques) -> Option<Self> {
        let coding = problem.coding(key.rows[0][0]);
        let codes = &layouts.first()?.numbers;
        if key.rows.iter().flatten().any(|&cell| problem.coding(cell) != coding)
            || layouts.iter().any(|layout| layout.numbers != *codes)
        {
            return None;
        }
        let numbers = codes.iter().map(|&code| coding.decode(code)).collect();
        let searches =
            layouts.into_iter().map(|layout| Rows::new(layout, techniques)).collect::<Option<_>>()?;
        Some(Self { searches, numbers, key })
    }

    fn for_contest(Board { layouts, rows, columns, .. }: Board, contest: &Contest) -> Option<Self> {
        if rows.iter().flatten().any(|&cell| cell >= contest.cells) {
            return None;
        }
        // A key's mirror is of the numbers themselves, so their codes must mirror as they do.
        let is_affine = matches!(contest.problem.coding(rows[0][0]), Coding::Affine { .. });
        let key = LineKey { rows, columns, taken: 0, transposes: false, mirror: None };
        let mut units = Self::new(contest.problem, layouts, key, &contest.settings.techniques)?;
        units.key.transposes = units.searches.iter().all(|search| search.transposes);
        if is_affine && units.searches.iter().all(|search| search.mirrors) {
            units.key.mirror = Some(units.mirror());
        }
        if units.has_given() { Some(units) } else { units.keeping_to_key() }
    }

    /// Units then count a share of other puzzles' solutions, which no key can say.
    fn has_given(&self) -> bool {
        self.searches.iter().any(Rows::has_given)
    }

    /// A number and its mirror image add up to this.
    fn mirror(&self) -> Int {
        &self.numbers[0] + &self.numbers[self.numbers.len() - 1]
    }

    /// Uses just the symmetries that the key does. `None` if the puzzle lacks one of them.
    fn keeping_to_key(mut self) -> Option<Self> {
        if self.key.mirror.as_ref().is_some_and(|mirror| *mirror != self.mirror()) {
            return None;
        }
        let transposes = self.key.transposes;
        let mirrors = self.key.mirror.is_some();
        for search in &mut self.searches {
            if (transposes && !search.transposes) || (mirrors && !search.mirrors) {
                return None;
            }
            search.transposes = transposes;
            search.mirrors = mirrors;
        }
        Some(self)
    }

    /// `None` if the key has a number that is not in the pool.
    fn sets(&self, key: &[Int]) -> Option<Vec<Set>> {
        let add = |set: Set, number: &Int| Some(set | 1 << self.numbers.binary_search(number).ok()?);
        key.chunks(self.key.columns.len()).map(|row| row.iter().try_fold(0, add)).collect()
    }
}

impl Units for LineUnits {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(LineWorker { units: self, searches: self.searches.iter().map(Search::new).collect() })
    }

    fn longest_key(&self) -> usize {
        self.key.rows.len() * self.key.columns.len()
    }

    fn symmetries(&self) -> Int {
        self.searches.iter().map(Rows::symmetries).max().unwrap_or(Int::ONE)
    }

    fn meaning(&self, length: usize) -> Option<(Reduction, Key, Advice)> {
        let key = LineKey { taken: length / self.key.columns.len(), ..self.key.clone() };
        if self.has_given() { None } else { Some((Reduction::none(), Key::Lines(key), Advice::default())) }
    }
}

struct LineWorker<'a> {
    units: &'a LineUnits,
    searches: Vec<Search<'a>>,
}

impl<'a> LineWorker<'a> {
    /// The searches in which the key's rows can be chosen, with them chosen.
    fn following(&mut self, key: &[Int]) -> Vec<&mut Search<'a>> {
        let Some(sets) = self.units.sets(key) else { return Vec::new() };
        let mut following = Vec::new();
        for search in &mut self.searches {
            let has_followed = search.follow(&sets);
            if has_followed {
                following.push(search);
            }
        }
        following
    }
}

impl Worker for LineWorker<'_> {
    fn extend(&mut self, key: &[Int], visit: &mut dyn FnMut(&[Int])) {
        let options = self.following(key).into_iter().flat_map(|search| search.options());
        let mut sets: Vec<Set> = options.map(|row| row.set).collect();
        sets.sort_unstable();
        sets.dedup();
        let mut row = Vec::new();
        for set in sets {
            row.clear();
            row.extend(ones(set).map(|at| self.units.numbers[at].clone()));
            row.reverse();
            visit(&row);
        }
    }

    fn count(&mut self, key: &[Int], _: &Settings, control: Control, stats: &mut Stats) -> Subtotal {
        let mut subtotals = Vec::new();
        for search in self.following(key) {
            search.complete(control);
            subtotals.push(search.take_subtotal(stats));
        }
        subtotals.into_iter().sum()
    }
}
