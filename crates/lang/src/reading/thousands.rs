//! `1,000` and `1 000`, which would be read as two numbers.

use super::token::{Kind, Sentence, Token, span_of, spell};
use crate::error::{Error, Result, quoted};
use crate::note::Notes;
use loshu_messages::say;

/// Refuses a number whose digits are surely in groups, and remarks on one whose digits may be.
pub fn check(sentence: &Sentence, notes: &mut Notes) -> Result<()> {
    let tokens = &sentence.tokens;
    let is_pool = matches!(sentence.keyword, Some("numbers" | "free" | "hidden"));
    let mut at = 0;
    while at < tokens.len() {
        let length = grouped_length(&tokens[at..], is_pool);
        if length > 1 {
            check_number(&tokens[..at], &tokens[at..at + length], notes)?;
        }
        at += length;
    }
    Ok(())
}

fn is_number(token: &Token) -> bool {
    token.kind == Kind::Number
}

/// How many tokens at the start could be one number in groups of three digits; 1 if they could not.
fn grouped_length(tokens: &[Token], allows_spaces: bool) -> usize {
    let head = &tokens[0];
    if !is_number(head) || head.text.len() > 3 || head.text.starts_with('0') {
        return 1;
    }
    let is_group = |token: &Token| is_number(token) && token.text.len() == 3;
    let mut length = 1;
    loop {
        match &tokens[length..] {
            [comma, group, ..] if comma.is(",") && !comma.spaced && !group.spaced && is_group(group) => {
                length += 2;
            }
            [group, ..] if allows_spaces && is_group(group) => length += 1,
            _ => return length,
        }
    }
}

fn check_number(before: &[Token], number: &[Token], notes: &mut Notes) -> Result<()> {
    let groups = || number.iter().filter(|token| is_number(token));
    let typed = quoted(spell(number));
    let joined: String = groups().map(|group| group.text.as_str()).collect();
    let range_start = match before {
        [.., low, dots] if dots.is_any(&["..", "-", "to"]) && is_number(low) => Some(low),
        _ => None,
    };
    // Nobody writes 5 as `005` beside a 1, nor ends a range where it starts.
    let has_leading_zero = groups().any(|group| group.text.starts_with('0'));
    let ends_no_range = range_start.is_some_and(|low| low.compare_numbers(&number[0]).is_ge());
    if has_leading_zero || ends_no_range {
        return Err(Error::new(say::digits_in_groups(typed))
            .with_hint(say::write_without_groups(joined))
            .at(span_of(number)));
    }
    if range_start.is_some() {
        notes.add(span_of(number), say::groups_as_numbers(typed, joined));
    }
    Ok(())
}
