//! The least image of a filling, found without listing the group.
//!
//! The image is written in cell order, and each cell gets the least value that it can. A value that has not been
//! met takes the least label that is left. Columns that are alike so far form a *block*, which each row sorts
//! further. So there is a choice only of the next row, and between values that tie. Two ways to the same image
//! show a symmetry of the filling, which spares the rest of the second (McKay, *Practical graph isomorphism*, 1981).

use super::labels::{Labels, Symbol};
use crate::presolve::parts::factorial;
use crate::presolve::{Lookout, Stop, Stopped};
use loshu_model::{Int, Lines, Permutation, UpTo, Values};
use std::cmp::Ordering;

/// What a cell beyond the known ones holds. It never makes an image less.
const UNKNOWN: Symbol = Symbol::MAX;
/// What it costs to look at a cell.
const A_LOOK: usize = 8;

/// The least filling that some exchange makes of these values of the shown cells.
pub fn least_image(up_to: &UpTo, filling: &[Int], stop: Stop) -> Result<Vec<Int>, Stopped> {
    let mut images = Images::new(up_to, filling, stop);
    images.find_least()?;
    Ok(images.least.iter().map(|&symbol| images.labels.value(symbol).clone()).collect())
}

/// How many exchanges leave these values of the shown cells unchanged.
pub fn symmetries(up_to: &UpTo, filling: &[Int], stop: Stop) -> Result<Int, Stopped> {
    let mut images = Images::new(up_to, filling, stop);
    images.find_least()?;
    Ok(images.symmetries())
}

#[derive(Clone, Copy)]
enum Choice<'a> {
    Listed(&'a Permutation),
    Row(usize),
    /// This value takes the next label of its set.
    Label(Symbol),
}

enum Halt {
    FoundLesser,
    Stopped,
}

/// How many choices of the path still stand, if some are spared.
type Retreat = Option<usize>;

/// A search among the images of one filling.
pub struct Images<'a> {
    lines: Lines,
    values: &'a Values,
    listed: &'a [Permutation],
    /// The values of the first cells, or of all.
    filling: Vec<Symbol>,

    /// The choices so far, each as its place among its rivals; and what they come to.
    path: Vec<usize>,
    exchange: &'a [u32],
    rows: Vec<usize>,
    columns: Vec<usize>,
    labels: Labels<'a>,
    /// For each row, the last one before it that is the same.
    twins: Vec<Option<usize>>,
    /// For each column of the image, the first row in which it differs from the one before.
    splits: Vec<usize>,
    /// If the first row holds each value of a set once, it is the same in any order. That order is then left
    /// open, and each column follows the label of its first value.
    heading: Option<Heading>,

    /// The least image so far, or the start of it; and the first path to its end.
    least: Vec<Symbol>,
    least_path: Option<Vec<usize>>,
    /// For each choice on that path, how many of its rivals lead to the same image, itself included.
    ties: Vec<usize>,
    only_asks: bool,

    lookout: Lookout<'a>,
    pub spent: usize,
}

struct Heading {
    set: usize,
    /// For each symbol of the set.
    columns: Vec<usize>,
}

impl<'a> Images<'a> {
    pub fn new(up_to: &'a UpTo, filling: &'a [Int], stop: Stop<'a>) -> Self {
        let labels = Labels::new(&up_to.values, filling);
        let listed = up_to.listed.elements();
        Self {
            lines: up_to.lines,
            values: &up_to.values,
            listed,
            filling: filling.iter().map(|value| labels.symbol(value)).collect(),
            path: Vec::new(),
            exchange: &listed[0],
            rows: Vec::new(),
            columns: (0..up_to.lines.width).collect(),
            labels,
            twins: Vec::new(),
            splits: vec![0; up_to.lines.width],
            heading: None,
            least: Vec::new(),
            least_path: None,
            ties: Vec::new(),
            only_asks: false,
            lookout: Lookout::new(stop),
            spent: 0,
        }
    }

    /// Only those images that exchange columns and values, which are quick to search.
    pub fn in_same_rows(self) -> Self {
        Self { lines: Lines { rows: false, ..self.lines }, listed: &self.listed[..1], ..self }
    }

    /// Whether some image comes before the filling. If only its first cells are known, a yes holds for
    /// every way to go on, and a no says nothing.
    pub fn has_lesser(&mut self) -> Result<bool, Stopped> {
        self.only_asks = true;
        self.least.clone_from(&self.filling);
        match self.search() {
            Ok(_) => Ok(false),
            Err(Halt::FoundLesser) => Ok(true),
            Err(Halt::Stopped) => Err(Stopped),
        }
    }

    fn find_least(&mut self) -> Result<(), Stopped> {
        self.search().map(drop).or(Err(Stopped))
    }

    /// How many exchanges leave a whole filling unchanged, once it has been searched to the end.
    pub fn symmetries(&self) -> Int {
        let Lines { height, width, .. } = self.lines;
        let row = |row: usize| self.filling[row * width..][..width].to_vec();
        let column = |column: usize| (0..height).map(|row| self.filling[row * width + column]).collect();
        let mut symmetries: Int = self.ties.iter().map(|&ties| Int::from(ties)).product();
        symmetries *= orders_of_twins((0..self.lines.moving_rows()).map(row).collect());
        symmetries *= orders_of_twins((0..self.lines.moving_columns()).map(column).collect());

        let mut is_used = vec![false; self.labels.symbols()];
        for (cell, &symbol) in self.filling.iter().enumerate() {
            is_used[symbol as usize] |= self.values.reach(cell);
        }
        for set in self.labels.sets() {
            symmetries *= factorial(set.iter().filter(|&&symbol| !is_used[symbol as usize]).count());
        }
        symmetries
    }

    fn search(&mut self) -> Result<Retreat, Halt> {
        self.branch(self.listed.iter().map(Choice::Listed), 0, None)
    }

    /// Tries each choice, and writes on from cell `at`. A `trial` goes only to that cell, by first choices.
    fn branch(
        &mut self,
        choices: impl Iterator<Item = Choice<'a>>,
        at: usize,
        trial: Option<usize>,
    ) -> Result<Retreat, Halt> {
        let depth = self.path.len();
        for (place, choice) in choices.enumerate() {
            self.path.push(place);
            let retreat = self.follow(choice, at, trial)?;
            self.path.pop();
            if trial.is_some() || retreat.is_some_and(|standing| standing < depth) {
                return Ok(retreat);
            }
        }
        Ok(None)
    }

    fn follow(&mut self, choice: Choice<'a>, at: usize, trial: Option<usize>) -> Result<Retreat, Halt> {
        let labelled = self.labels.given();
        let rows = self.rows.len();
        match choice {
            Choice::Listed(exchange) => {
                self.exchange = exchange;
                self.find_twins()?;
            }
            Choice::Row(row) => self.rows.push(row),
            Choice::Label(symbol) => self.labels.give(symbol),
        }
        let retreat = self.write_from(at, trial)?;
        self.labels.take_back(labelled);
        self.rows.truncate(rows);
        Ok(retreat)
    }

    fn write_from(&mut self, start: usize, trial: Option<usize>) -> Result<Retreat, Halt> {
        let width = self.lines.width;
        for at in start..trial.unwrap_or(self.filling.len()) {
            self.spend(1)?;
            if at >= self.lines.cells() {
                let is_least = self.write_value(at, self.source(at))?;
                if !is_least {
                    return Ok(None);
                }
                continue;
            }
            if self.lines.rows && self.rows.len() == at / width {
                return self.choose_row(at);
            }
            if at == 0 {
                self.heading = self.find_heading();
            }

            let row = self.source_row(at / width);
            let column = at % width;
            let source_column = match &self.heading {
                Some(heading) if at < width => {
                    let is_least = self.write(at, self.labels.sets()[heading.set][column])?;
                    if !is_least {
                        return Ok(None);
                    }
                    continue;
                }
                Some(heading) => match self.labels.holder(heading.set, column) {
                    Some(symbol) => heading.columns[symbol as usize],
                    None => {
                        let symbols = self.labels.without_label(heading.set);
                        return self.branch(symbols.into_iter().map(Choice::Label), at, trial);
                    }
                },
                None if self.lines.columns => {
                    let tied = self.sort_block(at)?;
                    if !tied.is_empty() {
                        return self.branch(tied.into_iter().map(Choice::Label), at, trial);
                    }
                    self.columns[column]
                }
                None => column,
            };
            let is_least = self.write_value(at, self.source(row * width + source_column))?;
            if !is_least {
                return Ok(None);
            }
            if column > 0 && self.splits[column] >= at / width {
                let differs = self.least[at] != self.least[at - 1];
                self.splits[column] = if differs { at / width } else { usize::MAX };
            }
        }
        Ok(if trial.is_some() { None } else { self.arrive() })
    }

    /// What the listed exchange has brought to a cell.
    fn source(&self, cell: usize) -> Symbol {
        self.filling.get(self.exchange[cell] as usize).copied().unwrap_or(UNKNOWN)
    }

    fn source_row(&self, row: usize) -> usize {
        if self.lines.rows { self.rows[row] } else { row }
    }

    fn row(&self, row: usize) -> impl Iterator<Item = Symbol> {
        (0..self.lines.width).map(move |column| self.source(row * self.lines.width + column))
    }

    /// Writes a value under its label. Says whether the image is still the least.
    fn write_value(&mut self, at: usize, symbol: Symbol) -> Result<bool, Halt> {
        if !self.values.reach(at) {
            return self.write(at, symbol);
        }
        self.labels.give(symbol);
        self.write(at, self.labels.least_for(symbol))
    }

    fn write(&mut self, at: usize, symbol: Symbol) -> Result<bool, Halt> {
        match self.least.get(at).map_or(Ordering::Less, |least| symbol.cmp(least)) {
            Ordering::Greater => Ok(false),
            Ordering::Equal => Ok(true),
            Ordering::Less if self.only_asks => Err(Halt::FoundLesser),
            Ordering::Less => {
                self.least.truncate(at);
                self.least.push(symbol);
                self.least_path = None;
                Ok(true)
            }
        }
    }

    /// The whole of the least image has been written.
    fn arrive(&mut self) -> Retreat {
        let Some(least_path) = &self.least_path else {
            self.ties = vec![1; self.path.len()];
            self.least_path = Some(self.path.clone());
            return None;
        };
        let fork = self.path.iter().zip(least_path).take_while(|(own, other)| own == other).count();
        self.ties[fork] += 1;
        Some(fork)
    }

    fn choose_row(&mut self, at: usize) -> Result<Retreat, Halt> {
        self.spend(self.lines.height)?;
        let mut is_used = vec![false; self.lines.height];
        for &row in &self.rows {
            is_used[row] = true;
        }
        let is_next = |&row: &usize| !is_used[row] && self.twins[row].is_none_or(|twin| is_used[twin]);
        let choices = (0..self.lines.height).filter(is_next).map(Choice::Row).collect::<Vec<_>>();
        // Each row is first tried by itself, so that nothing is built on one that another beats.
        if !self.only_asks {
            for &choice in &choices {
                self.follow(choice, at, Some(at + self.lines.width))?;
            }
        }
        self.branch(choices.into_iter(), at, None)
    }

    fn find_twins(&mut self) -> Result<(), Halt> {
        if !self.lines.rows {
            return Ok(());
        }
        self.spend(self.lines.cells())?;
        let mut sorted: Vec<usize> = (0..self.lines.height).collect();
        sorted.sort_by(|&a, &b| self.row(a).cmp(self.row(b)));
        self.twins = vec![None; self.lines.height];
        for &[earlier, row] in sorted.array_windows() {
            if self.row(earlier).eq(self.row(row)) {
                self.twins[row] = Some(earlier);
            }
        }
        Ok(())
    }

    fn find_heading(&self) -> Option<Heading> {
        let Lines { height, width, columns, .. } = self.lines;
        if !columns || height < 2 || self.filling.len() <= width {
            return None;
        }
        let mut symbols: Vec<Symbol> = self.row(self.source_row(0)).collect();
        let set = self.labels.open_set(symbols[0]).filter(|&set| self.labels.sets()[set].len() == width)?;
        symbols.sort_unstable();
        if symbols != self.labels.sets()[set] {
            return None;
        }
        let mut columns = vec![0; self.labels.symbols()];
        for (column, symbol) in self.row(self.source_row(0)).enumerate() {
            columns[symbol as usize] = column;
        }
        Some(Heading { set, columns })
    }

    /// Brings to cell `at` the column of its block that has the least value. If that value needs a new label,
    /// it returns those that have as good a claim to it: the most frequent of their set.
    fn sort_block(&mut self, at: usize) -> Result<Vec<Symbol>, Halt> {
        let width = self.lines.width;
        let first = at % width;
        let end = (first + 1..width).find(|&column| self.splits[column] < at / width).unwrap_or(width);
        if end == first + 1 {
            return Ok(Vec::new());
        }
        self.spend(end - first)?;
        let row_start = self.source_row(at / width) * width;
        let symbol = |images: &Self, place: usize| images.source(row_start + images.columns[place]);
        let best = (first..end).min_by_key(|&place| self.labels.least_for(symbol(self, place)));
        self.columns.swap(first, best.unwrap_or(first));

        let Some(set) = self.labels.open_set(symbol(self, first)) else { return Ok(Vec::new()) };
        let mut claims: Vec<Symbol> = (first..end).map(|place| symbol(self, place)).collect();
        claims.retain(|&symbol| self.labels.open_set(symbol) == Some(set));
        claims.sort_unstable();
        let runs = || claims.chunk_by(|a, b| a == b);
        let longest = runs().map(<[Symbol]>::len).max();
        Ok(runs().filter(|run| Some(run.len()) == longest).map(|run| run[0]).collect())
    }

    fn spend(&mut self, looks: usize) -> Result<(), Halt> {
        self.spent += A_LOOK * looks;
        self.lookout.spend(A_LOOK * looks).or(Err(Halt::Stopped))
    }
}

/// In how many ways lines that are the same can change places.
fn orders_of_twins(mut lines: Vec<Vec<Symbol>>) -> Int {
    lines.sort_unstable();
    lines.chunk_by(|a, b| a == b).map(|twins| factorial(twins.len())).product()
}
