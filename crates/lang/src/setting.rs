//! A value to put in place of a constant that `let` names.

use crate::build::Value;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::note::Notes;
use crate::reading::{self, Vocabulary};
use crate::{limits, lower, syntax};
use loshu_messages::say;

#[derive(Clone, Debug)]
pub struct Setting {
    pub(crate) name: String,
    /// A number, or a list that holds only numbers and such lists.
    pub(crate) value: Value,
}

impl Setting {
    /// Reads `n=5` or `ds=[2, 3, 5]`. The value may be any constant expression, such as `10^6`.
    pub fn parse(setting: &str) -> Result<Self> {
        let Some((name, value)) = setting.split_once(['=', '＝']).filter(|(name, _)| !name.trim().is_empty())
        else {
            return Err(Error::new(say::bad_setting(quoted(setting))).with_hint(say::setting_syntax()));
        };
        let name: String = name.trim().chars().filter_map(reading::characters::fold).collect();
        match constant(value) {
            Ok(value) if value.is_constant() => Ok(Self { name, value }),
            Err(error) if error.kind() == ErrorKind::Limit => Err(error),
            _ => Err(Error::new(say::setting_not_a_number(quoted(value), quoted(&name)))
                .with_hint(say::named_setting_syntax(name))),
        }
    }

    /// The one of the `settings` that holds for a constant.
    pub(crate) fn last_for<'a>(name: &str, settings: &'a [Self]) -> Option<&'a Self> {
        settings.iter().rfind(|setting| setting.name == name)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value, worked out and written in the language.
    pub fn value_text(&self) -> String {
        written(&self.value)
    }

    /// The `let` that says the same.
    pub(crate) fn statement(&self) -> String {
        format!("let {} = {}", self.name, self.value_text())
    }
}

fn constant(text: &str) -> Result<Value> {
    limits::TEXT.check(text.len())?;
    let tokens = reading::read_expression(text, &Vocabulary::default(), &mut Notes::default())?;
    lower::constant(&syntax::lone_expression(&tokens)?)
}

fn written(value: &Value) -> String {
    match value {
        Value::Range(range) => format!("{}..{}", range.low, range.high),
        Value::List(list) => {
            format!("[{}]", list.items.iter().map(|item| written(&item.value)).collect::<Vec<_>>().join(", "))
        }
        _ => value.constant().unwrap_or_default().to_string(),
    }
}
