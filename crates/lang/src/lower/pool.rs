//! The pool, and each cell's domain.

use super::cells::{Cells, Role};
use super::evaluate::{integer, not_constant};
use super::{Conventions, Lowering};
use crate::build::Value;
use crate::error::{Error, Result};
use crate::limits;
use crate::reading::Kind;
use crate::reading::characters::is_shape;
use crate::syntax::{Node, Step};
use dashu_base::BitTest;
use loshu_messages::{Message, say};
use loshu_model::{Domain, Int, Pool, Span};

/// Ranges that include both ends, and may overlap.
type Ranges = Vec<(Int, Int)>;

impl<'a> Lowering<'a> {
    pub(super) fn fill_domains(&mut self, cells: &mut Cells) -> Result<Option<Conventions>> {
        let digits = Domain::range(0, self.scope.base - 1);
        let pick = |step: &'a Step<'a>| match step {
            Step::Numbers { entries, repeat } => Some((entries, *repeat)),
            _ => None,
        };
        let stated = self.sole(say::numbers_line(), say::list_numbers_together(), pick)?;
        let (ranges, repeat, span) = match stated {
            Some((statement, (entries, repeat))) => {
                (self.ranges(entries, say::entry_of_pool())?, repeat, statement.span())
            }
            None => (
                default_pool(cells, &digits).map_err(|error| self.cell_reference_error().unwrap_or(error))?,
                false,
                cells.found.first().map(|found| found.span).unwrap_or_default(),
            ),
        };
        let draws =
            |role| matches!(role, Role::Placed | Role::Letter) || (role == Role::Box && stated.is_some());
        cells.pool = checked_domain(ranges.clone()).map_err(|error| error.at(span))?;
        let drawers: Vec<_> = cells.with(draws).map(|(cell, _)| cell).collect();
        if !repeat && (!drawers.is_empty() || cells.first(Role::Numeral).is_some()) {
            let entries = entries(&ranges).map_err(|error| error.at(span))?;
            let size: usize = entries.iter().map(|(_, times)| *times as usize).sum();
            if size < drawers.len() {
                let (size, cells) = (say::numbers(size), say::cells(drawers.len()));
                self.notes.add(span, say::pool_too_small(size, cells));
            }
            self.builder.model.pool = Some(Pool { cells: drawers, entries });
        }
        let (mut free, mut runs) = (None, 0);
        for (at, found) in cells.found.iter().enumerate() {
            let choices;
            let domain = match found.role {
                Role::Choice(count) => {
                    choices = Domain::range(1, count);
                    &choices
                }
                Role::Free(statement) => {
                    if free.as_ref().is_none_or(|(known, _)| *known != statement) {
                        free = Some((statement, self.free_domain(statement)?));
                    }
                    free.as_ref().map_or(&digits, |(_, domain)| domain)
                }
                Role::Numeral => &cells.pool,
                role if draws(role) => &cells.pool,
                _ => &digits,
            };
            runs += domain
                .ranges()
                .iter()
                .map(|(low, high)| 1 + (low.bit_len() + high.bit_len()) / 512)
                .sum::<usize>();
            limits::RUNS.check(runs).map_err(|error| error.at(found.span))?;
            self.scope.zeros.push(domain.contains(&Int::ZERO));
            let least = u8::from(found.leads && !self.scope.leading_zeros);
            self.builder.model.cells[at].domain = if found.is_digit {
                domain.between(&least.into(), &(self.scope.base - 1).into())
            } else {
                domain.clone()
            };
        }
        self.remark_on_symbols(cells);
        let (letters, boxes) = (cells.first(Role::Letter).is_some(), cells.first(Role::Box).is_some());
        Ok((letters || boxes || cells.has_long_words).then(|| Conventions {
            pool: stated.map(|_| describe(&ranges)),
            repeat,
            base: self.scope.base,
            leading_zeros: self.scope.leading_zeros,
            letters,
            boxes,
        }))
    }

    pub(super) fn read_base(&mut self) -> Result<()> {
        self.scope.leading_zeros =
            self.statements.iter().any(|statement| matches!(statement.step, Step::AllowLeadingZeros));
        let pick = |step: &'a Step<'a>| if let Step::Base(node) = step { Some(node) } else { None };
        if let Some((_, node)) = self.sole(say::verbatim("`base`"), say::keep_one(), pick)? {
            let base = self.size(node, say::a_base(), 2, usize::MAX)?;
            limits::BASE.check(base).map_err(|error| error.at(node.span()))?;
            self.scope.base = base as u32;
            self.forget_values();
        }
        Ok(())
    }

    fn free_domain(&mut self, statement: usize) -> Result<Domain> {
        let Step::Free(_, entries) = &self.statements[statement].step else {
            unreachable!("only `free` makes them")
        };
        self.look_ahead_to(statement)?;
        let ranges = self.ranges(entries, say::value_of_free_cell())?;
        checked_domain(ranges).map_err(|error| error.at(self.statements[statement].span()))
    }

    /// The numbers in constant entries, each of which may be a list.
    fn ranges(&mut self, entries: &'a [Node<'a>], what: Message) -> Result<Ranges> {
        let mut ranges = Ranges::new();
        for entry in entries {
            let value = self.evaluate(entry)?;
            self.add_ranges(value, &what, &mut ranges).map_err(|error| error.at(entry.span()))?;
        }
        Ok(ranges)
    }

    fn add_ranges(&mut self, entry: Value, what: &Message, ranges: &mut Ranges) -> Result<()> {
        if !entry.is_constant() {
            return Err(not_constant(what));
        }
        let mut open = vec![entry];
        while let Some(value) = open.pop() {
            match &value {
                Value::Range(range) if range.is_empty() => {}
                Value::Range(range) => ranges.push((range.low.clone(), range.high.clone())),
                Value::List(_) => {
                    open.extend(self.builder.items(&value)?.into_iter().rev().map(|item| item.value));
                }
                _ => {
                    let number = integer(&value, what)?;
                    ranges.push((number.clone(), number));
                }
            }
            self.builder
                .spend(ranges.last().map_or(0, |(low, high)| (low.bit_len() + high.bit_len()) / 64))?;
            limits::POOL.check(ranges.len())?;
        }
        Ok(())
    }

    /// Warns where paper has another convention.
    fn remark_on_symbols(&mut self, cells: &Cells) {
        let names = cells
            .with(|role| role == Role::Letter)
            .map(|(cell, _)| &self.builder.model.cells[cell.index()].name);
        let shape = names.flat_map(|name| name.chars()).find(|&symbol| is_shape(symbol));
        if let (Some(shape), Some((_, second))) = (shape, cells.with(|role| role == Role::Box).nth(1)) {
            let text = say::boxes_differ_from_shapes(shape);
            self.notes.add(second.span, text);
        }
        let rules = self
            .statements
            .iter()
            .filter(|statement| matches!(statement.step, Step::Rule(_) | Step::Let(..)));
        let with_words = rules.filter(|rule| rule.tokens().any(|token| token.kind == Kind::Word));
        let mut long_numbers = with_words
            .flat_map(|rule| rule.tokens())
            .filter(|token| token.kind == Kind::Number && token.text.len() > 1);
        if let Some(number) = long_numbers.next().filter(|_| self.scope.base != 10) {
            self.notes.add(number.span, say::numbers_are_decimal());
        }
    }
}

fn default_pool(cells: &Cells, digits: &Domain) -> Result<Ranges> {
    let needs_pool =
        |cause: Message, span: Span| Err(Error::new(cause).with_hint(say::add_numbers_line()).at(span));
    let symbol = cells.with(|role| matches!(role, Role::Letter | Role::Box)).next();
    match (cells.with(|role| role == Role::Placed).count(), symbol, cells.first(Role::Numeral)) {
        (.., Some(numeral)) => needs_pool(say::numerals_need_pool(), numeral.span),
        (0, ..) => Ok(digits.ranges().to_vec()),
        (count, None, _) => Ok(vec![(Int::ONE, count.into())]),
        (_, Some((_, symbol)), _) => needs_pool(say::mixed_cells_need_pool(), symbol.span),
    }
}

pub fn checked_domain(ranges: Ranges) -> Result<Domain> {
    let domain = Domain::from_ranges(ranges);
    if domain.bounds().is_some_and(|(low, high)| high - low > Int::from(limits::WIDEST_RANGE)) {
        limits::SPREAD.check(usize::try_from(domain.size()).unwrap_or(usize::MAX))?;
    }
    Ok(domain)
}

/// Each number, ascending, with how often it is listed.
fn entries(ranges: &Ranges) -> Result<Vec<(Int, u32)>> {
    let weight = |(low, high): &(Int, Int)| (high - low + Int::ONE) * (1 + low.bit_len() / 256);
    limits::POOL.check(usize::try_from(ranges.iter().map(weight).sum::<Int>()).unwrap_or(usize::MAX))?;
    let mut entries = Vec::new();
    for (low, high) in ranges {
        entries.extend(Domain::range(low.clone(), high.clone()).values().map(|value| (value, 1)));
    }
    entries.sort();
    entries.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        kept.1 += u32::from(is_same);
        is_same
    });
    Ok(entries)
}

fn describe(ranges: &Ranges) -> String {
    const MOST: usize = 16;
    let part =
        |(low, high): &(Int, Int)| if low == high { low.to_string() } else { format!("{low}..{high}") };
    let parts: Vec<_> =
        ranges.iter().take(MOST).map(part).chain((ranges.len() > MOST).then(|| "…".into())).collect();
    parts.join(", ")
}
