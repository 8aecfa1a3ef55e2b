//! Arguments that clap does not accept. It words its own errors, but only in English.

use crate::outcome::{Failure, Outcome, Status};
use crate::terminal;
use clap::error::{ContextKind, ErrorKind};
use loshu::Language;
use loshu_messages::{Message, say};
use std::error::Error;
use std::ffi::OsString;

/// The language of `--lang`, which is needed before the other arguments can be judged.
pub fn language(arguments: &[OsString]) -> Language {
    language_tags(arguments).iter().find_map(|tag| Language::from_tag(tag)).unwrap_or_default()
}

/// `--lang` may stand before the command's name or after it, and clap takes the two for different options.
pub fn refuse_second_language(arguments: &[OsString]) -> Result<(), Failure> {
    if language_tags(arguments).len() > 1 {
        return Err(repeated("--lang"));
    }
    Ok(())
}

fn language_tags(arguments: &[OsString]) -> Vec<String> {
    let mut tags = Vec::new();
    let mut words = arguments.iter().map(|word| word.to_string_lossy()).take_while(|word| word != "--");
    while let Some(word) = words.next() {
        if word == "--lang" {
            tags.push(words.next().unwrap_or_default().into_owned());
        } else if let Some(tag) = word.strip_prefix("--lang=") {
            tags.push(tag.to_owned());
        }
    }
    tags
}

/// The refusal of an option that was given twice, where one of its values would be lost.
pub fn repeated(option: &str) -> Failure {
    Failure::usage(say::option_repeated(option), say::give_option_once())
}

/// Prints the help or the version that was asked for, or says what is wrong with the arguments.
pub fn report(error: &clap::Error) -> Outcome {
    if !error.use_stderr() {
        error.print()?;
        return Ok(Status::Answered);
    }
    if let Some(option) = part(error, ContextKind::InvalidArg)
        && part(error, ContextKind::PriorArg).is_some_and(|prior| prior == option)
    {
        // The name of its value follows a space.
        return Err(repeated(option.split(' ').next().unwrap_or_default()));
    }
    if terminal::language() == Language::English {
        let _ = error.print();
        return Ok(Status::BadInput);
    }
    Err(Failure::usage(cause(error), hint(error)))
}

fn part(error: &clap::Error, kind: ContextKind) -> Option<String> {
    error.get(kind).map(ToString::to_string).filter(|part| !part.is_empty())
}

fn cause(error: &clap::Error) -> Message {
    let part = |kind| part(error, kind);
    match (error.kind(), part(ContextKind::InvalidArg), part(ContextKind::InvalidValue)) {
        (ErrorKind::InvalidSubcommand, ..) if let Some(name) = part(ContextKind::InvalidSubcommand) => {
            say::unknown_command(name)
        }
        (ErrorKind::UnknownArgument, Some(argument), _) => say::unknown_argument(argument),
        (ErrorKind::MissingRequiredArgument, Some(argument), _) => say::missing_argument(argument),
        (ErrorKind::ArgumentConflict, Some(argument), _) if let Some(other) = part(ContextKind::PriorArg) => {
            say::conflicting_arguments(argument, other)
        }
        (_, Some(option), Some(value)) => say::bad_option_value(value, option),
        (ErrorKind::InvalidValue, Some(option), None) => say::option_needs_value(option),
        _ => say::bad_arguments(),
    }
}

fn hint(error: &clap::Error) -> Message {
    if let Some(Advice(advice)) = error.source().and_then(|source| source.downcast_ref()) {
        return advice.clone();
    }
    let guesses = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue];
    if let Some(guess) = guesses.into_iter().find_map(|kind| part(error, kind)) {
        return say::did_you_mean(guess);
    }
    part(error, ContextKind::ValidValue).map_or_else(say::see_help, say::choose_from)
}

/// How to write an option's value, as the error of its parser.
#[derive(Debug)]
pub struct Advice(Message);

impl From<Message> for Advice {
    fn from(message: Message) -> Self {
        Self(message)
    }
}

impl std::fmt::Display for Advice {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&terminal::word(self.0.clone()))
    }
}

impl Error for Advice {}
