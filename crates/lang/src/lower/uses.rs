//! `uses(+)`: how many blanks hold a sign.

use super::Lowering;
use crate::build::Value;
use crate::error::{Error, Result, quoted};
use crate::reading::token::spell;
use crate::signs::Sign;
use crate::syntax::Node;
use loshu_messages::say;
use loshu_model::{CellId, Domain, Int};

impl Lowering<'_> {
    pub(super) fn uses(&mut self, signs: &[Node]) -> Result<Value> {
        if self.scope.signs.choices.is_empty() {
            return Err(Error::new(say::uses_without_signs()).with_hint(say::declare_signs()));
        }
        if !self.builder.has_domains {
            return Err(Error::new(say::size_not_constant("`uses`")).with_hint(say::write_or_name_number()));
        }
        if signs.is_empty() {
            return Err(self.not_a_listed_sign("()"));
        }
        let wanted: Domain = signs.iter().map(|sign| self.number_of_sign(sign)).collect::<Result<_>>()?;
        let mut blanks: Vec<CellId> = self.scope.signs.blanks.values().copied().collect();
        blanks.sort();
        self.builder.spend(blanks.len())?;
        let mut holds_one = Vec::new();
        for blank in blanks {
            let blank = self.builder.cell(blank)?;
            holds_one.push(self.builder.member_of_set(&blank, wanted.clone(), false)?);
        }
        self.builder.sum(holds_one)
    }

    /// The value of a blank that holds it.
    fn number_of_sign(&self, node: &Node) -> Result<Int> {
        let typed = spell(node.tokens);
        let sign = if typed == "x" { Some(Sign::Multiply) } else { Sign::spelt(&typed) };
        match self.scope.signs.choices.iter().position(|&listed| Some(listed) == sign) {
            Some(at) => Ok(Int::from(at + 1)),
            None => Err(self.not_a_listed_sign(&typed).at(node.span())),
        }
    }

    fn not_a_listed_sign(&self, typed: &str) -> Error {
        let example = format!("uses({}) = 2", self.scope.signs.choices[0].text());
        Error::new(say::sign_not_listed(quoted(typed))).with_hint(say::write_like(example))
    }
}
