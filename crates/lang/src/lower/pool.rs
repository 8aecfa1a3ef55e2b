//! The pool, and each cell's domain.

use super::cells::{Cells, Found, Role};
use super::evaluate::{integer, not_constant};
use super::{Conventions, Lowering};
use crate::build::Value;
use crate::error::{Error, Result};
use crate::limits;
use crate::reading::Kind;
use crate::reading::characters::is_shape;
use crate::syntax::{Node, Statement, Step};
use dashu_base::BitTest;
use loshu_messages::{Message, say};
use loshu_model::{CellId, Domain, Int, Pool, Span};

/// Ranges that include both ends, and may overlap.
type Ranges = Vec<(Int, Int)>;

/// The numbers that cells draw from, as they are listed.
#[derive(Default)]
pub struct Listing {
    ranges: Ranges,
    repeat: bool,
    /// Whether a `numbers` line lists them.
    is_stated: bool,
    span: Span,
}

impl Listing {
    /// Each number, ascending, with how often it is listed.
    pub fn entries(&self) -> Result<Vec<(Int, u32)>> {
        entries(&self.ranges).map_err(|error| error.at(self.span))
    }

    pub fn is_drawn_from_by(&self, role: Role) -> bool {
        matches!(role, Role::Placed | Role::Letter) || (role == Role::Box && self.is_stated)
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn fill_domains(&mut self, cells: &mut Cells) -> Result<Option<Conventions>> {
        let listing = self.listing(cells)?;
        cells.pool = checked_domain(listing.ranges.clone()).map_err(|error| error.at(listing.span))?;
        if !listing.repeat {
            self.share_out(&listing, cells)?;
        }
        self.give_domains(&listing, cells)?;
        self.remark_on_symbols(cells);
        cells.listing = listing;
        let listing = &cells.listing;

        let letters = cells.first(Role::Letter).is_some();
        let boxes = cells.first(Role::Box).is_some();
        if !letters && !boxes && !cells.has_long_words {
            return Ok(None);
        }
        Ok(Some(Conventions {
            pool: listing.is_stated.then(|| describe(&listing.ranges)),
            repeat: listing.repeat,
            base: self.scope.base,
            leading_zeros: self.scope.leading_zeros,
            letters,
            boxes,
        }))
    }

    fn digits(&self) -> Domain {
        Domain::range(0, self.scope.base - 1)
    }

    fn listing(&mut self, cells: &Cells) -> Result<Listing> {
        let pick = |step: &'a Step<'a>| match step {
            Step::Numbers { entries, repeat } => Some((entries, *repeat)),
            _ => None,
        };
        if let Some((statement, (entries, repeat))) =
            self.sole(say::numbers_line(), say::list_numbers_together(), pick)?
        {
            let ranges = self.ranges(entries, &say::entry_of_pool())?;
            return Ok(Listing { ranges, repeat, is_stated: true, span: statement.span() });
        }
        let ranges = default_pool(cells, &self.digits())
            .map_err(|error| self.cell_reference_error().unwrap_or(error))?;
        let span = cells.found.first().map(|found| found.span).unwrap_or_default();
        Ok(Listing { ranges, repeat: false, is_stated: false, span })
    }

    /// Gives the model a pool that runs out, if any cell draws from it.
    fn share_out(&mut self, listing: &Listing, cells: &Cells) -> Result<()> {
        let drawers: Vec<CellId> =
            cells.with(|role| listing.is_drawn_from_by(role)).map(|(cell, _)| cell).collect();
        if drawers.is_empty() && cells.first(Role::Numeral).is_none() {
            return Ok(());
        }
        let entries = listing.entries()?;
        let size: usize = entries.iter().map(|(_, times)| *times as usize).sum();
        if size < drawers.len() {
            self.notes.add(listing.span, say::pool_too_small(say::numbers(size), say::cells(drawers.len())));
        }
        self.builder.model.pool = Some(Pool { cells: drawers, entries });
        Ok(())
    }

    fn give_domains(&mut self, listing: &Listing, cells: &Cells) -> Result<()> {
        let mut runs = 0;
        let mut at = 0;
        // Cells of one role follow each other, so a `free` statement is worked out once.
        for alike in cells.found.chunk_by(|a, b| a.role == b.role) {
            let domain = match alike[0].role {
                Role::Sign => Domain::range(1, self.scope.signs.choices.len()),
                Role::Bracketing(trees) => Domain::range(1, trees),
                Role::Free(statement) => self.free_domain(statement)?,
                role if role == Role::Numeral || listing.is_drawn_from_by(role) => cells.pool.clone(),
                _ => self.digits(),
            };
            let weight = |(low, high): &(Int, Int)| 1 + (low.bit_len() + high.bit_len()) / 512;
            let own_runs: usize = domain.ranges().iter().map(weight).sum();
            for found in alike {
                runs += own_runs;
                limits::RUNS.check(runs).map_err(|error| error.at(found.span))?;
                self.scope.zeros.push(domain.contains(&Int::ZERO));
                self.builder.model.cells[at].domain = self.narrowed_by_words(&domain, found);
                at += 1;
            }
        }
        Ok(())
    }

    /// A cell in a word of several symbols is a digit, and not 0 if it starts one.
    fn narrowed_by_words(&self, domain: &Domain, found: &Found) -> Domain {
        if !found.is_digit {
            return domain.clone();
        }
        let least = if found.leads && !self.scope.leading_zeros { Int::ONE } else { Int::ZERO };
        domain.between(&least, &(self.scope.base - 1).into())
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
        let (Step::Free(_, entries) | Step::Hidden(_, entries)) = &self.statements[statement].step else {
            unreachable!("only `free` and `hidden` make them")
        };
        self.look_ahead_to(statement)?;
        let ranges = self.ranges(entries, &say::value_of_free_cell())?;
        checked_domain(ranges).map_err(|error| error.at(self.statements[statement].span()))
    }

    /// The numbers in constant entries, each of which may be a list. `what` names one in messages.
    fn ranges(&mut self, entries: &'a [Node<'a>], what: &Message) -> Result<Ranges> {
        let mut ranges = Ranges::new();
        for entry in entries {
            let value = self.evaluate(entry)?;
            self.add_ranges(value, what, &mut ranges).map_err(|error| error.at(entry.span()))?;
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
        let names = cells.with(|role| role == Role::Letter).map(|(cell, _)| self.cell_name(cell));
        let shape = names.flat_map(str::chars).find(|&symbol| is_shape(symbol));
        if let (Some(shape), Some((_, second))) = (shape, cells.with(|role| role == Role::Box).nth(1)) {
            self.notes.add(second.span, say::boxes_differ_from_shapes(shape));
        }
        if self.scope.base == 10 {
            return;
        }
        let is_rule_with_words = |statement: &&Statement| {
            matches!(statement.step, Step::Rule(_) | Step::Let(..))
                && statement.tokens().any(|token| token.kind == Kind::Word)
        };
        let mut tokens = self.statements.iter().filter(is_rule_with_words).flat_map(Statement::tokens);
        if let Some(number) =
            tokens.find(|token| matches!(token.kind, Kind::Number | Kind::Decimal) && token.text.len() > 1)
        {
            self.notes.add(number.span, say::numbers_are_decimal());
        }
    }
}

fn default_pool(cells: &Cells, digits: &Domain) -> Result<Ranges> {
    let needs_pool =
        |cause: Message, span: Span| Error::new(cause).with_hint(say::add_numbers_line()).at(span);
    if let Some(numeral) = cells.first(Role::Numeral) {
        return Err(needs_pool(say::numerals_need_pool(), numeral.span));
    }
    let placed = cells.with(|role| role == Role::Placed).count();
    if placed == 0 {
        return Ok(digits.ranges().to_vec());
    }
    if let Some((_, symbol)) = cells.with(|role| matches!(role, Role::Letter | Role::Box)).next() {
        return Err(needs_pool(say::mixed_cells_need_pool(), symbol.span));
    }
    Ok(vec![(Int::ONE, placed.into())])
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
    let mut listed = Vec::new();
    for (low, high) in ranges {
        listed.extend(Domain::range(low.clone(), high.clone()).values());
    }
    listed.sort();
    Ok(listed.chunk_by(|a, b| a == b).map(|copies| (copies[0].clone(), copies.len() as u32)).collect())
}

fn describe(ranges: &Ranges) -> String {
    const MOST: usize = 16;
    let part =
        |(low, high): &(Int, Int)| if low == high { low.to_string() } else { format!("{low}..{high}") };
    let mut parts: Vec<String> = ranges.iter().take(MOST).map(part).collect();
    if ranges.len() > MOST {
        parts.push("…".into());
    }
    parts.join(", ")
}
