//! A clue's label as a setter types it into an editor: `15`, `12+`, `3 1`, `?` or nothing.

use super::{Clue, ClueConstant, ClueKind, ClueShape};
use crate::Puzzle;
use crate::error::{Error, Result, quoted};
use crate::reading::characters::fold;
use crate::reading::mark::integer;
use loshu_messages::{Message, say};
use loshu_model::{CellId, Rational};

impl Puzzle {
    /// A clue of the kind with this name, which is not yet among the puzzle's.
    pub fn typed_clue(&self, name: &str, cells: Vec<CellId>, label: &str) -> Result<Clue> {
        let kind = self.clue_kind(name)?;
        let parameters = kind.shape.cell_parameters();
        let is_too_long = kind.shape.takes_single_cells() && cells.len() > parameters;
        if cells.len() < parameters || is_too_long || cells.iter().any(|it| it.index() >= self.model.shown())
        {
            return Err(Error::new(say::clue_needs_cells(name)));
        }
        let takes_list = self.with_clue_maker(&[], |maker| maker.takes_list(&kind, &cells))?;
        let mut plain: String = label.chars().filter_map(fold).collect();
        // Setters write the digits in a corner's ring without commas.
        let is_digit = |cell: &CellId| {
            self.model.cells[cell.index()].domain.bounds().is_some_and(|(_, most)| *most < 10.into())
        };
        if takes_list
            && kind.shape == ClueShape::Corner
            && cells.iter().all(is_digit)
            && plain.chars().all(|c| c.is_ascii_digit())
        {
            plain = plain.chars().flat_map(|digit| [digit, ' ']).collect();
        }
        let Some(constants) = kind.read_typed(plain.trim(), takes_list) else {
            let is_empty = plain.trim().is_empty();
            let cause = if is_empty { say::label_missing() } else { say::unfit_label(quoted(label)) };
            return Err(Error::new(cause).with_hint(kind.how_to_label(takes_list)));
        };
        Ok(Clue::new(&kind, cells, constants))
    }
}

impl Clue {
    /// The label that [`Puzzle::typed_clue`] reads as this clue's.
    pub fn typed_label(&self) -> String {
        match &self.constants[..] {
            [list @ ClueConstant::List(numbers)] if self.kind.constants.len() == 1 && !numbers.is_empty() => {
                list.parts().join(", ")
            }
            constants => constants.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
        }
    }
}

impl ClueKind {
    /// What its label has besides its constants, such as the `+` of `12+`.
    pub fn sign(&self) -> String {
        let mut sign = self.label.clone();
        for name in &self.constants {
            sign = sign.replace(&format!("{{{name}}}"), "");
        }
        sign.trim_matches([',', ' ']).to_owned()
    }

    fn read_typed(&self, label: &str, takes_list: bool) -> Option<Vec<ClueConstant>> {
        // A map's labels have no spaces, so that reading would take `3 1` for 31.
        if !label.contains(' ')
            && let Some(constants) = self.read_label(label)
        {
            return Some(constants);
        }
        let mut constants = constants_in(label)?;
        if takes_list && constants.len() > 1 {
            constants = vec![list_in(label)?];
        }
        let has_stray_list =
            self.constants.len() == 1 && !takes_list && matches!(constants[..], [ClueConstant::List(_)]);
        let is_right_count = (self.required()..=self.constants.len()).contains(&constants.len());
        (is_right_count && !has_stray_list).then_some(constants)
    }

    fn how_to_label(&self, takes_list: bool) -> Message {
        match self.constants.len() {
            0 => say::type_no_label(),
            1 if takes_list => say::type_list_as_label(),
            1 => say::type_number_as_label(),
            _ => say::type_constants_as_label(self.constants.join(", ")),
        }
    }
}

/// Numbers, question marks and lists in square brackets.
fn constants_in(label: &str) -> Option<Vec<ClueConstant>> {
    let mut constants = Vec::new();
    for (at, mut part) in label.split('[').enumerate() {
        if at > 0 {
            let (inside, after) = part.split_once(']')?;
            constants.push(list_in(inside)?);
            part = after;
        }
        for word in words(part) {
            constants.push(if word == "?" {
                ClueConstant::NotGiven
            } else {
                ClueConstant::Number(number(word)?)
            });
        }
    }
    Some(constants)
}

fn list_in(text: &str) -> Option<ClueConstant> {
    words(text).map(number).collect::<Option<_>>().map(ClueConstant::List)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ']).filter(|word| !word.is_empty())
}

/// A whole number, or a fraction such as `3/2`.
fn number(word: &str) -> Option<Rational> {
    let (numerator, denominator) = word.split_once('/').unwrap_or((word, "1"));
    let numerator = Rational::from(integer(numerator)?.ok()?);
    let denominator = Rational::from(integer(denominator)?.ok()?);
    (denominator != Rational::ZERO).then(|| numerator / denominator)
}
