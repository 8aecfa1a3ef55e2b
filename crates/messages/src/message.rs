//! A message, and putting it into words.

use crate::Language;
use std::fmt::Display;

/// An entry of the catalogue.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Template {
    pub code: &'static str,
    pub parameters: &'static [&'static str],
    pub english: &'static str,
    /// The English for when the first argument is 1, where that differs.
    pub singular: Option<&'static str>,
    pub chinese: &'static str,
}

/// Something to say, in no language yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Message {
    pub(crate) template: &'static Template,
    pub(crate) arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// A number or the user's own text, which is the same in every language.
    Verbatim(String),
    Message(Message),
}

/// What may fill a place in a message: anything that prints, or another message.
pub trait Part {
    fn into_argument(self) -> Argument;
}

impl<T: Display> Part for T {
    fn into_argument(self) -> Argument {
        Argument::Verbatim(self.to_string())
    }
}

impl Part for Message {
    fn into_argument(self) -> Argument {
        Argument::Message(self)
    }
}

impl Part for &Message {
    fn into_argument(self) -> Argument {
        Argument::Message(self.clone())
    }
}

impl Message {
    /// Its name in the catalogue.
    pub fn code(&self) -> &'static str {
        self.template.code
    }

    /// Its words with their places unfilled, which are all of them if it has no arguments.
    pub fn pattern(&self, language: Language) -> &'static str {
        let is_one = matches!(self.arguments.first(), Some(Argument::Verbatim(first)) if first == "1");
        match language {
            Language::English if is_one && let Some(singular) = self.template.singular => singular,
            Language::English => self.template.english,
            Language::Chinese => self.template.chinese,
        }
    }

    pub fn text(&self, language: Language) -> String {
        let mut text = String::new();
        self.write(&mut text, language);
        text
    }

    fn write(&self, text: &mut String, language: Language) {
        let mut rest = self.pattern(language);
        while let Some((words, place)) = rest.split_once('{')
            && let Some((name, after)) = place.split_once('}')
        {
            text.push_str(words);
            match self.argument(name) {
                Argument::Verbatim(argument) => text.push_str(argument),
                Argument::Message(argument) => argument.write(text, language),
            }
            rest = after;
        }
        text.push_str(rest);
    }

    fn argument(&self, name: &str) -> &Argument {
        let place = self.template.parameters.iter().position(|&parameter| parameter == name);
        &self.arguments[place.expect("the catalogue checks places")]
    }
}
