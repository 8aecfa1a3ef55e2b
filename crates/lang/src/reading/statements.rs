//! Other spellings of statements: `numbers 1-9`, `grid 3×4`, `Up To Rotations`.

use super::spelling::split_at;
use super::token::{Kind, Sentence, Token, outermost, span_of, spell};
use super::vocabulary::Vocabulary;
use crate::error::{Error, Result, quoted};
use crate::note::Notes;
use loshu_messages::say;

pub fn respell(sentence: &mut Sentence, vocabulary: &Vocabulary, notes: &mut Notes) -> Result<()> {
    let Some(keyword) = sentence.keyword else { return Ok(()) };
    if sentence.tokens.len() > 2 && sentence.tokens[1].is(":") {
        sentence.tokens.remove(1);
        sentence.tokens[1].spaced = true;
    }
    respell_own_words(&mut sentence.tokens, keyword, vocabulary);
    if let Some(first) = sentence.pool_start() {
        return pool(&mut sentence.tokens, first, vocabulary, notes);
    }
    if keyword == "grid" {
        return grid_size(&mut sentence.tokens, vocabulary, notes);
    }
    for token in &mut sentence.tokens {
        if keyword == "signs" && token.is_any(&["x", "X"]) {
            token.respell("×");
        } else if keyword == "up" && token.text.eq_ignore_ascii_case("and") {
            *token = Token::new(",", token.span, false);
        }
    }
    Ok(())
}

/// The words that belong to a statement may be in any case, and in the singular or the plural.
fn respell_own_words(tokens: &mut [Token], keyword: &str, vocabulary: &Vocabulary) {
    let own_words: &[&str] = match keyword {
        "numbers" => &["repeat", "to"],
        "grid" => &["by"],
        "free" | "hidden" => &["in"],
        "allow" => &["leading", "zeros"],
        "up" => &["to", "rotation", "reflection", "symmetry", "rows", "columns", "translation", "values"],
        "signs" => &["join"],
        "any" => &["brackets"],
        _ => return,
    };
    fn stem(word: &str) -> &str {
        word.trim_end_matches("es").trim_end_matches('s')
    }
    for token in tokens.iter_mut().filter(|token| !vocabulary.declared.contains(&token.text)) {
        let lower = token.text.to_ascii_lowercase();
        let is_meant = |word: &&&str| **word == lower || (word.len() > 2 && stem(word) == stem(&lower));
        if let Some(word) = own_words.iter().find(is_meant) {
            token.respell(*word);
        }
    }
}

/// Respells the list of numbers that starts at the token `first`.
fn pool(tokens: &mut Vec<Token>, first: usize, vocabulary: &Vocabulary, notes: &mut Notes) -> Result<()> {
    let mut listed = tokens.split_off(first);
    let repeat = listed.pop_if(|last| last.is("repeat") && !vocabulary.declared.contains("repeat"));
    listed.pop_if(|last| last.is(","));
    let entries = entries(&listed);
    let is_alone = entries.len() == 1;
    for (at, mut entry) in entries.into_iter().enumerate() {
        dash_as_range(&mut entry, is_alone, notes)?;
        if at > 0 {
            tokens.push(Token::new(",", tokens[tokens.len() - 1].span, false));
        }
        if let Some(start) = entry.first_mut() {
            start.spaced = true;
        }
        tokens.append(&mut entry);
    }
    tokens.extend(repeat);
    Ok(())
}

/// Cuts a pool at its commas, and between plain numbers that have only a space between them.
fn entries(listed: &[Token]) -> Vec<Vec<Token>> {
    let commas: Vec<usize> = outermost(listed).filter(|(_, token)| token.is(",")).map(|(at, _)| at).collect();
    let is_numbers_only =
        listed.iter().all(|token| token.kind == Kind::Number || token.is_any(&["-", "..", ","]));
    let mut entries = Vec::new();
    let mut entry: Vec<Token> = Vec::new();
    for (at, token) in listed.iter().enumerate() {
        if commas.binary_search(&at).is_ok() {
            entries.push(std::mem::take(&mut entry));
            continue;
        }
        // In `-1 0 1` and `1 -1 2` the sign belongs to the number after it.
        let is_signed = token.is("-") && token.spaced && listed.get(at + 1).is_some_and(|next| !next.spaced);
        let starts_number = token.kind == Kind::Number || (is_signed && listed.len() > 3);
        let follows_number = at > 0 && listed[at - 1].kind == Kind::Number;
        if is_numbers_only && follows_number && starts_number {
            entries.push(std::mem::take(&mut entry));
        }
        let is_to = token.is("to") && entry.last().is_some_and(Token::ends_operand);
        entry.push(if is_to { Token::new("..", token.span, true) } else { token.clone() });
    }
    entries.push(entry);
    entries
}

/// Nobody writes a subtraction as a whole entry of a pool, so `1-9` is a range.
fn dash_as_range(entry: &mut [Token], is_alone: bool, notes: &mut Notes) -> Result<()> {
    let is_negative = entry.first().is_some_and(|first| first.is("-"));
    let dash = if is_negative { 2 } else { 1 };
    let Some([low, sign, high, rest @ ..]) = entry.get(dash - 1..) else { return Ok(()) };
    let is_pair = high.kind == Kind::Number && rest.is_empty();
    let is_range = low.kind == Kind::Number && sign.is("-") && (is_pair || is_alone);
    if !is_range || entry.iter().any(|token| token.is("..")) {
        return Ok(());
    }
    let typed = quoted(spell(entry));
    if is_pair && !is_negative && low.compare_numbers(high).is_gt() {
        return Err(Error::new(say::range_or_subtraction(typed))
            .with_hint(say::write_range_or_brackets(&high.text, &low.text))
            .at(span_of(entry)));
    }
    entry[dash] = Token::new("..", entry[dash].span, false);
    entry[dash + 1].spaced = false;
    notes.add(span_of(entry), say::dash_as_range(typed, quoted(spell(entry))));
    Ok(())
}

/// `3x4` and `3 × 4` are `3 by 4`.
fn grid_size(tokens: &mut Vec<Token>, vocabulary: &Vocabulary, notes: &mut Notes) -> Result<()> {
    if tokens.iter().any(|token| token.is("by")) {
        return Ok(());
    }
    *tokens = tokens.iter().flat_map(|token| sizes_apart(token, vocabulary)).collect();
    // Nobody writes a side of 12 as `3*4`, though `2*n` is one.
    if let [_, rows, star, columns] | [_, rows, star, columns, _] = &mut tokens[..]
        && star.is("*")
        && [&rows, &columns].iter().all(|size| size.kind == Kind::Number)
    {
        notes.add(star.span, say::product_as_grid_size(&rows.text, &columns.text));
        notes.is_revised = true;
        star.respell("×");
    }
    let is_cross = |(at, token): &(usize, &Token)| {
        token.is_any(&["x", "X", "×"]) && *at > 1 && tokens[at - 1].ends_operand() && at + 1 < tokens.len()
    };
    let crosses: Vec<usize> = outermost(tokens).filter(is_cross).map(|(at, _)| at).collect();
    match crosses[..] {
        [] => {}
        [at] => {
            tokens[at] = Token::new("by", tokens[at].span, true);
            tokens[at + 1].spaced = true;
        }
        [_, second, ..] => {
            let error = Error::new(say::third_grid_size()).with_hint(say::grid_size_syntax());
            return Err(error.at(tokens[second].span));
        }
    }
    Ok(())
}

/// The parts of `3x4` or `nXm`; any other token stays whole.
fn sizes_apart(token: &Token, vocabulary: &Vocabulary) -> Vec<Token> {
    let is_size = |token: &Token| token.kind == Kind::Number || vocabulary.declared.contains(&token.text);
    if token.is_atom() && !is_size(token) {
        for letter in ['x', 'X'] {
            let parts = split_at(token, letter);
            if parts.len() > 1 && parts.iter().all(|part| is_size(part) || part.is_any(&["x", "X"])) {
                return parts;
            }
        }
    }
    vec![token.clone()]
}
