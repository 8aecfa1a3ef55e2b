//! The tolerant stage: text as people type and paste it, to sentences of the plain language.
//!
//! It respells tokens and never rewrites the text, so errors point into what the user wrote. Where a
//! reading is a guess that could change the answer, it leaves a note.

mod black_squares;
pub mod boxed;
pub mod characters;
mod columns;
pub mod decimals;
pub mod division;
pub mod drawing;
pub mod guesses;
mod lexer;
pub mod lines;
pub mod map;
pub mod mark;
pub mod misplaced;
mod partial_products;
mod progressions;
pub mod school;
pub mod sketch;
mod spelling;
mod statements;
mod thousands;
pub mod token;
pub mod vocabulary;

pub use lexer::title_statement;
pub use token::{Kind, Sentence, Token};
pub use vocabulary::Vocabulary;

use crate::error::{Error, Result};
use crate::note::Notes;
use loshu_messages::say;

/// A puzzle in the plain language.
pub struct Script {
    pub sentences: Vec<Sentence>,
    pub vocabulary: Vocabulary,
}

pub fn read(text: &str, notes: &mut Notes) -> Result<Script> {
    let mut sentences = lexer::sentences(text, notes)?;
    let mut vocabulary = Vocabulary::of(&sentences);
    for sentence in &mut sentences {
        // A function of one's own hides the statement of its name.
        sentence.keyword = sentence.keyword.filter(|word| !vocabulary.hides(word));
    }
    school::find_sign_blanks(&mut sentences);
    school::find_remainders(&mut sentences, &vocabulary);
    for sentence in &mut sentences {
        respell(sentence, text, &vocabulary, notes)?;
    }
    if spelling::are_lower_case_equations(&sentences, &vocabulary) {
        vocabulary.lower_case_words = true;
        for sentence in &mut sentences {
            let words_before_rule = match sentence.keyword {
                None => 0,
                Some("maximize" | "minimize") => 1,
                Some("up") => 2,
                Some(_) => continue,
            };
            spelling::raise_words(sentence.tokens.get_mut(words_before_rule..).unwrap_or_default(), notes);
            decimals::join_points(sentence, text, notes);
        }
    }
    let sentences = division::gather(sentences, text, notes)?;
    let mut sentences = columns::rewrite(sentences, text, &vocabulary, notes)?;
    for sentence in &mut sentences {
        spelling::join_stars(&mut sentence.tokens);
        if sentence.keyword.is_none() {
            spelling::join_spaced_words(&mut sentence.tokens, &vocabulary, notes);
        }
    }
    for (serial, token) in sentences.iter_mut().flat_map(|sentence| &mut sentence.tokens).enumerate() {
        token.serial = serial;
    }
    Ok(Script { sentences, vocabulary })
}

/// Gives one sentence the spellings that need no look at the others.
fn respell(sentence: &mut Sentence, text: &str, vocabulary: &Vocabulary, notes: &mut Notes) -> Result<()> {
    thousands::check(sentence, notes)?;
    statements::respell(sentence, vocabulary, notes)?;
    let after_keyword = usize::from(sentence.keyword.is_some());
    spelling::find_calls(&mut sentence.tokens, vocabulary);
    spelling::lower_keywords(&mut sentence.tokens[after_keyword..], vocabulary, notes);
    let lists_names =
        matches!(sentence.keyword, Some("up" | "givens" | "clues" | "lines" | "circles" | "areas"));
    if !lists_names {
        spelling::find_times(&mut sentence.tokens, after_keyword, vocabulary, notes);
    }
    decimals::join_points(sentence, text, notes);
    let pool = sentence.pool_start();
    progressions::write_out(&mut sentence.tokens, pool, text, vocabulary, notes)
}

/// The tokens of one expression over a puzzle's names.
pub fn read_expression(text: &str, vocabulary: &Vocabulary, notes: &mut Notes) -> Result<Vec<Token>> {
    let Ok([sentence]) = <[Sentence; 1]>::try_from(lexer::sentences(text, notes)?) else {
        return Err(Error::new(say::one_expression_needed()).with_hint(say::list_expressions()));
    };
    let mut sentence = Sentence::rule(sentence.tokens);
    let mut vocabulary = vocabulary.clone();
    vocabulary.declared.extend(token::local_names(&sentence.tokens).map(|name| name.text.clone()));
    // It is no statement, so a first word that was taken for a keyword gets its spelling back.
    let first = &mut sentence.tokens[0];
    if first.kind == Kind::Name {
        first.respell(lines::spell(&lines::glyphs(text, first.span)));
    }
    respell(&mut sentence, text, &vocabulary, notes)?;
    if vocabulary.lower_case_words && vocabulary.declared.is_empty() {
        // The puzzle has had this note already.
        spelling::raise_words(&mut sentence.tokens, &mut Notes::default());
        decimals::join_points(&mut sentence, text, notes);
    }
    let mut tokens = sentence.tokens;
    spelling::join_stars(&mut tokens);
    for token in &mut tokens {
        token.serial = Token::UNNUMBERED;
    }
    Ok(tokens)
}
