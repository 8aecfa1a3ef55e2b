//! The language of the process, and the messages that the package's Python raises.

use crate::convert::refusal;
use loshu::Language;
use loshu_messages::say;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use std::sync::{Mutex, PoisonError};

static LANGUAGE: Mutex<Language> = Mutex::new(Language::English);

pub fn language() -> Language {
    *LANGUAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The language of a `lang` keyword, which by default is that of the process.
pub fn chosen_language(lang: Option<&str>) -> PyResult<Language> {
    lang.map_or_else(|| Ok(language()), language_from_tag)
}

fn language_from_tag(tag: &str) -> PyResult<Language> {
    Language::from_tag(tag).ok_or_else(|| refusal(say::unknown_language(tag), say::language_syntax()))
}

/// Words all later errors, notes and explanations in `en` or `zh`.
#[pyfunction]
pub fn set_language(lang: &str) -> PyResult<()> {
    let language = language_from_tag(lang)?;
    *LANGUAGE.lock().unwrap_or_else(PoisonError::into_inner) = language;
    Ok(())
}

/// The words of the catalogue's message with this code.
#[pyfunction]
pub fn message(code: &str, arguments: Vec<String>) -> PyResult<String> {
    let message = match (code, &arguments[..]) {
        ("answer_not_known", []) => say::answer_not_known(),
        ("at_least", [amount]) => say::at_least(amount),
        ("bad_given_value", [value]) => say::bad_given_value(value),
        ("error_label", []) => say::error_label(),
        ("estimate_so_far", [estimate]) => say::estimate_so_far(estimate),
        ("folder_holds_other_split", [folder, found, wanted]) => {
            say::folder_holds_other_split(folder, found, wanted)
        }
        ("give_zero_or_more", []) => say::give_zero_or_more(),
        ("givens_mix_rows_and_cells", []) => say::givens_mix_rows_and_cells(),
        ("hint_label", []) => say::hint_label(),
        ("leave_out_shards", []) => say::leave_out_shards(),
        ("list_is_incomplete", []) => say::list_is_incomplete(),
        ("negative_count", [count]) => say::negative_count(count),
        ("shape_of_givens", []) => say::shape_of_givens(),
        ("some_were_made", [made, count]) => say::some_were_made(made, count),
        ("stopped", [known]) => say::stopped(known),
        ("too_many_values", [most]) => say::too_many_values(most),
        ("values", [count]) => say::values(count),
        ("values_prints_ranges", []) => say::values_prints_ranges(),
        ("with_cause", [action, cause]) => say::with_cause(action, cause),
        _ => return Err(PyKeyError::new_err(code.to_owned())),
    };
    Ok(message.text(language()))
}
