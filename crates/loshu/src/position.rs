//! What can be seen in a partly filled puzzle, with no search.

use crate::{Integer, Puzzle};
use loshu_lang::{CellKind, Equation, Piece, Style};
use loshu_model::{CellId, Expr, ExprId, Int, Model, Rational};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Givens that are plainly wrong together; see [`Puzzle::clashes`]. A cell is its index in
/// [`Puzzle::cell_names`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clash {
    /// This cell holds a number that it may never take.
    Outside(usize),
    /// These cells hold one number, more often than the pool or a `distinct` allows.
    Repeated(Vec<usize>),
    /// These cells are filled, and break a rule about them.
    Broken(Vec<usize>),
}

impl Puzzle {
    /// The numbers that each cell may take before any rule is applied, in cell order.
    pub fn cell_ranges(&self) -> impl ExactSizeIterator<Item = Vec<RangeInclusive<Integer>>> {
        let model = &self.compiled().model;
        let range = |(low, high): &(Int, Int)| Integer(low.clone())..=Integer(high.clone());
        model.cells[..model.shown()].iter().map(move |cell| cell.domain.ranges().iter().map(range).collect())
    }

    /// What each cell's values stand for, from 1, in cell order: the signs as `signs` names them, or the ways
    /// of bracketing a run. A cell that holds a number has none.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("signs +, -; any brackets; 5 ○ 3 ○ 1 = 3")?;
    /// let labels: Vec<_> = puzzle.value_labels().collect();
    /// assert_eq!(labels, [["+", "-"], ["+", "-"], ["(□ ○ □) ○ □", "□ ○ (□ ○ □)"]]);
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn value_labels(&self) -> impl ExactSizeIterator<Item = Vec<String>> {
        let puzzle = self.compiled();
        (0..puzzle.model.shown()).map(move |index| {
            let cell = CellId(index as u32);
            if puzzle.cell_kind(cell) != CellKind::Bracketing {
                return puzzle.signs_of(cell).iter().map(|sign| sign.text().into()).collect();
            }
            // The run is the shortest that has so many trees.
            let trees = puzzle.model.cells[index].domain.size();
            (3..).map(bracketings).find(|all| trees <= all.len().into()).unwrap_or_default()
        })
    }

    /// The run that `cell` brackets, as it reads with each of that cell's values: with the givens written in, and
    /// only the brackets that its signs may need. There are none for any other cell, or if the run is not drawn.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("signs +, ×; any brackets; 5 ○ □ ○ 1 = 8")?;
    /// let typed = puzzle.with_given_values([Some(1), Some(3), Some(2), None])?;
    /// assert_eq!(typed.bracketed_runs(3), ["(5 + 3) × 1", "5 + 3 × 1"]);
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn bracketed_runs(&self, cell: usize) -> Vec<String> {
        let puzzle = self.compiled();
        let givens: BTreeMap<CellId, &Int> =
            self.posed().givens().map(|given| (given.cell, &given.value)).collect();
        let written = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            _ => piece.cell().and_then(|cell| givens.get(&cell)).map_or("□".into(), ToString::to_string),
        };

        let run_in =
            |equation: &Equation| equation.bracketings.iter().position(|run| run.cell.index() == cell);
        let found = puzzle.drawn_equations().find_map(|equation| Some((equation, run_in(equation)?)));
        let Some((equation, run)) = found else { return Vec::new() };
        let is_own = |piece: &Piece| matches!(piece, Piece::Brackets { run: own, .. } if *own == run);
        let first = equation.pieces.iter().position(is_own).unwrap_or_default();
        let last = equation.pieces.iter().rposition(is_own).unwrap_or_default();

        let mut runs = Vec::new();
        for tree in puzzle.model.cells[cell].domain.values() {
            let value =
                |other: CellId| if other.index() == cell { Some(&tree) } else { givens.get(&other).copied() };
            let settled = equation.settled(&puzzle.signs, true, value);
            runs.push(settled.pieces[first..=last].iter().map(written).collect());
        }
        runs
    }

    /// The names of the kinds of clue that its picture shows, each once, in order of first use.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("grid 2; thermo(rows[1]); thermo(rows[2]); cage(columns[1], 4)")?;
    /// assert_eq!(puzzle.clue_kinds(), ["thermo", "cage"]);
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn clue_kinds(&self) -> Vec<&str> {
        let mut kinds = Vec::new();
        for clue in self.compiled().clues.iter().filter(|clue| clue.kind.style != Style::Nothing) {
            if !kinds.contains(&clue.kind.name.as_str()) {
                kinds.push(clue.kind.name.as_str());
            }
        }
        kinds
    }

    /// The mistakes among the givens that a person could see without filling another cell. A puzzle
    /// with a clash has no solution; one without may have none either.
    ///
    /// ```
    /// use loshu::{Clash, Puzzle};
    ///
    /// let magic = Puzzle::parse("grid 3; same(sums(rows))")?;
    /// let clashes = |givens| magic.with_givens(givens).map(|it| it.clashes());
    /// assert_eq!(clashes("8 ? 8  ? ? ?  ? ? 99")?, [Clash::Outside(8), Clash::Repeated(vec![0, 2])]);
    /// assert_eq!(clashes("1 2 3  4 5 6  ? ? ?")?, [Clash::Broken(vec![0, 1, 2, 3, 4, 5])]);
    /// assert_eq!(clashes("1 2 3  4 5 ?  ? ? ?")?, []);
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn clashes(&self) -> Vec<Clash> {
        let model = &self.compiled().model;
        let mut position = Position {
            model,
            filling: vec![Int::ZERO; model.cells.len()],
            is_filled: vec![false; model.cells.len()],
        };
        let mut clashes = Vec::new();
        for given in self.posed().givens() {
            let cell = given.cell.index();
            // The size of a rule's numbers is bounded only for values in the domains.
            if model.cells[cell].domain.contains(&given.value) {
                position.filling[cell] = given.value.clone();
                position.is_filled[cell] = true;
            } else {
                clashes.push(Clash::Outside(cell));
            }
        }
        clashes.extend(position.overdrawn());
        if position.is_filled.contains(&true) {
            for rule in &model.rules {
                position.inspect(rule.condition, &mut clashes);
            }
        }
        clashes
    }
}

/// Every tree over so many numbers, in the order of a bracketing's values.
fn bracketings(numbers: usize) -> Vec<String> {
    let side = |numbers| match numbers {
        1 => vec!["□".to_owned()],
        _ => bracketings(numbers).iter().map(|inner| format!("({inner})")).collect(),
    };
    let mut all = Vec::new();
    for on_left in (1..numbers).rev() {
        let rights = side(numbers - on_left);
        for left in side(on_left) {
            all.extend(rights.iter().map(|right| format!("{left} ○ {right}")));
        }
    }
    all
}

struct Position<'a> {
    model: &'a Model,
    filling: Vec<Int>,
    is_filled: Vec<bool>,
}

impl Position<'_> {
    /// The numbers that are used more often than the pool has them.
    fn overdrawn(&self) -> Vec<Clash> {
        let Some(pool) = &self.model.pool else { return Vec::new() };
        let mut holders: BTreeMap<&Int, Vec<usize>> = BTreeMap::new();
        for cell in pool.cells.iter().map(|cell| cell.index()).filter(|&cell| self.is_filled[cell]) {
            holders.entry(&self.filling[cell]).or_default().push(cell);
        }
        let copies = |value: &Int| {
            let Ok(at) = pool.entries.binary_search_by(|(entry, _)| entry.cmp(value)) else { return 0 };
            let (_, copies) = pool.entries[at];
            copies
        };
        let overdrawn = holders.into_iter().filter(|(value, cells)| cells.len() > copies(value) as usize);
        overdrawn.map(|(_, cells)| Clash::Repeated(cells)).collect()
    }

    fn inspect(&self, condition: ExprId, clashes: &mut Vec<Clash>) {
        match &self.model.exprs[condition] {
            Expr::And(parts) => {
                for &part in parts {
                    self.inspect(part, clashes);
                }
            }
            Expr::Distinct(items) => {
                for alike in self.by_value(items).into_iter().filter(|alike| alike.len() > 1) {
                    let are_cells = self.model.exprs.as_cells(&alike).is_some();
                    let cells = self.cells(&alike);
                    clashes.push(if are_cells { Clash::Repeated(cells) } else { Clash::Broken(cells) });
                }
            }
            Expr::Same(items) => {
                let mut groups = self.by_value(items);
                groups.sort_by_key(Vec::len);
                if let [.., second, largest] = &groups[..] {
                    // Where most agree, only the others are blamed.
                    if largest.len() > second.len() {
                        groups.pop();
                    }
                    clashes.push(Clash::Broken(self.cells(&groups.concat())));
                }
            }
            _ if self.is_known(condition) && !self.model.exprs.holds(condition, &self.filling) => {
                clashes.push(Clash::Broken(self.cells(&[condition])));
            }
            _ => {}
        }
    }

    fn is_known(&self, id: ExprId) -> bool {
        let cells = self.model.exprs.cells(id);
        !cells.is_empty() && cells.iter().all(|cell| self.is_filled[cell.index()])
    }

    /// The items whose cells are all filled, with those of equal value together.
    fn by_value(&self, items: &[ExprId]) -> Vec<Vec<ExprId>> {
        let mut groups: BTreeMap<Rational, Vec<ExprId>> = BTreeMap::new();
        for &item in items.iter().filter(|&&item| self.is_known(item)) {
            if let Some(value) = self.model.exprs.value(item, &self.filling) {
                groups.entry(value).or_default().push(item);
            }
        }
        groups.into_values().collect()
    }

    fn cells(&self, items: &[ExprId]) -> Vec<usize> {
        let cells = items.iter().flat_map(|&item| self.model.exprs.cells(item));
        let mut cells: Vec<usize> = cells.map(CellId::index).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
