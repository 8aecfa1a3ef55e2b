//! A program as a model with all of its solutions, which is what a count needs.

use crate::build::{HiddenChoices, Purpose, Translation};
use crate::error::{Error, Result, quoted};
use crate::flat::Flat;
use loshu_messages::say;
use loshu_model::{Choices, Model};
use std::sync::Arc;

/// The shown cells of these models are the output variables, in order.
impl Flat {
    /// A model in which hidden variables that the output may not determine are free choices.
    pub fn model(&self) -> Result<Model> {
        let Translation { mut model, undetermined, .. } = self.bounded(HiddenChoices::Kept)?;
        if undetermined.is_some() {
            let spelt_out = self.bounded(HiddenChoices::SpeltOut)?;
            let exact = if spelt_out.undetermined.is_none() { Some(Arc::new(spelt_out.model)) } else { None };
            model.choices = Choices::Free(exact);
        }
        Ok(model)
    }

    /// A model with exactly one filling for each of the program's solutions.
    pub fn exact_model(&self) -> Result<Model> {
        let plain = self.bounded(HiddenChoices::Kept)?;
        let exact = if plain.undetermined.is_some() { self.bounded(HiddenChoices::SpeltOut)? } else { plain };
        let Some(name) = &exact.undetermined else { return Ok(exact.model) };
        Err(Error::limit(say::undetermined_variable(quoted(name)), say::output_that_variable()))
    }

    fn bounded(&self, choices: HiddenChoices) -> Result<Translation> {
        let translation = Translation::new(self.clone(), Purpose { reach: 1, choices });
        let Some(name) = &translation.unbounded else { return Ok(translation) };
        Err(Error::limit(say::unbounded_variable(quoted(name)), say::give_domain()))
    }
}
