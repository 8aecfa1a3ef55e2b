//! The pool as a list of numbers, such as a hand of cards.

use super::rewrite::Rewrite;
use crate::Puzzle;
use crate::error::Result;
use loshu_model::{Int, Span};

impl Puzzle {
    /// The numbers of a pool that runs out, if the text lists them one by one. They ascend.
    pub fn listed_numbers(&self) -> Option<Vec<Int>> {
        let pool = self.model.pool.as_ref()?;
        let list = self.constant_of_pool().or(self.pool_span)?;
        let size: usize = pool.entries.iter().map(|(_, copies)| *copies as usize).sum();
        if self.source[list.start..list.end].split([',', '，', '、']).count() != size {
            return None;
        }
        let mut numbers = Vec::new();
        for (number, copies) in &pool.entries {
            numbers.extend(std::iter::repeat_n(number.clone(), *copies as usize));
        }
        Some(numbers)
    }

    /// The puzzle with these numbers as its pool, each to be used once.
    pub fn with_numbers(&self, numbers: &[Int]) -> Result<Self> {
        let list = numbers.iter().map(Int::to_string).collect::<Vec<_>>().join(", ");
        let mut rewrite = Rewrite::of(&self.source);
        match (self.constant_of_pool(), self.pool_span) {
            (Some(value), _) => rewrite.replace(value, format!("[{list}]")),
            (None, Some(statement)) => rewrite.replace(statement, format!("numbers {list}")),
            (None, None) => rewrite.append(&format!("numbers {list}")),
        }
        self.rewritten(rewrite)
    }

    /// Where the value of `cards` is written, in a puzzle that says `numbers cards`.
    fn constant_of_pool(&self) -> Option<Span> {
        let statement = self.pool_span?;
        let (_, name) = self.source[statement.start..statement.end].split_once(char::is_whitespace)?;
        let constant = self.outline.constants.iter().find(|constant| constant.name == name.trim())?;
        let is_replaced = self.settings.iter().any(|setting| setting.name() == constant.name);
        if is_replaced { None } else { Some(constant.value) }
    }
}
