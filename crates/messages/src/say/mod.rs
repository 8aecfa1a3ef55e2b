//! The catalogue. To add a message, give it an entry in the file for its topic, and call `say::its_name(…)`.
//!
//! An entry is `name(parameters) "English", "Chinese";`. After the English, `or "…"` gives the form for a first
//! argument of 1. The name is the message's code, which programs rely on, so a released one is never changed.

/// It does not compile if a language is missing, or if the places and the parameters differ.
macro_rules! messages {
    ($($code:ident($($parameter:ident),*) $english:literal $(or $singular:literal)?, $chinese:literal;)*) => {
        $(pub fn $code($($parameter: impl $crate::Part),*) -> $crate::Message {
            let _ = format_args!(concat!($english, $($singular,)? $chinese), $($parameter = ""),*);
            $crate::Message {
                template: &$crate::message::Template {
                    code: stringify!($code),
                    parameters: &[$(stringify!($parameter)),*],
                    english: $english,
                    singular: messages!(@optional $($singular)?),
                    chinese: $chinese,
                },
                arguments: vec![$($crate::Part::into_argument($parameter)),*],
            }
        })*

        #[cfg(test)]
        pub(super) fn samples() -> Vec<$crate::Message> {
            vec![$($code($(stringify!($parameter).len()),*)),*]
        }
    };
    (@optional) => { None };
    (@optional $text:literal) => { Some($text) };
}

mod advice;
mod clues;
mod commands;
mod declarations;
mod explanations;
mod figures;
mod flatzinc;
mod givens;
mod library;
mod limits;
mod long_counts;
mod prose;
mod reading;
mod search;
mod slips;
mod steps;
mod syntax;
mod terms;
mod values;
mod worksheets;

pub use advice::*;
pub use clues::*;
pub use commands::*;
pub use declarations::*;
pub use explanations::*;
pub use figures::*;
pub use flatzinc::*;
pub use givens::*;
pub use library::*;
pub use limits::*;
pub use long_counts::*;
pub use prose::*;
pub use reading::*;
pub use search::*;
pub use slips::*;
pub use steps::*;
pub use syntax::*;
pub use terms::*;
pub use values::*;
pub use worksheets::*;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Language, Message};
    use std::collections::HashSet;

    fn catalogue() -> Vec<Message> {
        [
            advice::samples(),
            clues::samples(),
            commands::samples(),
            declarations::samples(),
            explanations::samples(),
            figures::samples(),
            flatzinc::samples(),
            givens::samples(),
            library::samples(),
            limits::samples(),
            long_counts::samples(),
            prose::samples(),
            reading::samples(),
            search::samples(),
            slips::samples(),
            steps::samples(),
            syntax::samples(),
            terms::samples(),
            values::samples(),
            worksheets::samples(),
        ]
        .concat()
    }

    #[test]
    fn every_message_has_its_own_code_and_a_translation() {
        let mut codes = HashSet::new();
        for message in catalogue() {
            let [english, chinese] = [Language::English, Language::Chinese].map(|it| message.text(it));
            assert!(codes.insert(message.code()), "{} is entered twice", message.code());
            assert!(!english.contains('{') && !chinese.contains('{'), "{english}");
            let is_english = chinese.is_ascii() && chinese.contains(char::is_alphabetic);
            assert!(!is_english && !chinese.is_empty(), "{} lacks its Chinese", message.code());
        }
    }

    #[test]
    fn only_the_commands_own_messages_name_it_or_its_options() {
        let own =
            [advice::samples(), commands::samples(), flatzinc::samples(), long_counts::samples()].concat();
        for message in catalogue().iter().filter(|message| !own.contains(message)) {
            for text in [Language::English, Language::Chinese].map(|it| message.text(it)) {
                let has_option = text.split("--").skip(1).any(|after| after.starts_with(char::is_lowercase));
                assert!(!has_option && !text.contains("`loshu "), "{}: {text}", message.code());
            }
        }
    }

    #[test]
    fn each_twin_stands_for_a_message_of_the_library() {
        let twins = catalogue().into_iter().filter(|message| in_command_terms(message) != *message);
        assert_eq!(twins.count(), 7);
    }

    #[test]
    fn inner_messages_follow_the_language_and_the_users_text_stays() {
        let message = wrong_given_count(3, values(1), cells("{line}"));
        assert_eq!(
            message.text(Language::English),
            "the givens from line 3 have 1 value, but the puzzle has {line} cells"
        );
        assert_eq!(message.text(Language::Chinese), "从第 3 行起的已知数有 1 个值，但题目有 {line} 格");
    }
}
