//! `1, 3, 5, …, 17`: dots after terms with a common step go on by that step.
//!
//! The lexer spells every kind of dots as `..`, so what was typed is looked up here. The plain `..` stays a range.

use super::lines;
use super::mark::integer;
use super::token::{Kind, Token, span_of, spell};
use super::vocabulary::{FUNCTIONS, Vocabulary};
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::note::Notes;
use loshu_messages::say;
use loshu_model::{Int, Span};
use std::ops::Range;

/// What the entries between some commas belong to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    /// A pool or a function, which joins the lists among its entries into one.
    Joined,
    /// `[…]`, in which a list stays one item.
    List,
}

/// Some entries, and the tokens that they take.
struct Entries {
    context: Context,
    tokens: Range<usize>,
}

struct Progression {
    /// Those that are written before the dots.
    terms: Vec<Int>,
    /// What is written after them.
    end: Vec<Token>,
    tokens: Range<usize>,
}

/// Writes out the progressions among the tokens. `pool` is where the entries of a pool start, if they are one.
pub fn write_out(
    tokens: &mut Vec<Token>,
    pool: Option<usize>,
    text: &str,
    vocabulary: &Vocabulary,
    notes: &mut Notes,
) -> Result<()> {
    // `......` is two tokens.
    tokens.dedup_by(|next, kept| is_ellipsis(kept, text) && is_ellipsis(next, text));
    let mut at = 0;
    let mut ellipses = 0;
    while at < tokens.len() {
        if is_ellipsis(&tokens[at], text) {
            ellipses += 1;
            limits::ELLIPSES.check(ellipses).map_err(|error| error.at(tokens[at].span))?;
            if let Some(entries) = entries_around(tokens, at, pool, vocabulary)
                && let Some(progression) = Progression::around(tokens, at, &entries)
            {
                let written = progression.written(&entries, &tokens[progression.tokens.clone()], notes)?;
                at = progression.tokens.start + written.len() - 1;
                tokens.splice(progression.tokens, written);
            }
        }
        at += 1;
    }
    Ok(())
}

fn is_ellipsis(token: &Token, text: &str) -> bool {
    if !token.is("..") {
        return false;
    }
    let typed = lines::spell(&lines::glyphs(text, token.span));
    typed.starts_with('…') || typed == "..."
}

/// The entries among which a token stands, unless they are indices or the like.
fn entries_around(
    tokens: &[Token],
    at: usize,
    pool: Option<usize>,
    vocabulary: &Vocabulary,
) -> Option<Entries> {
    let Some(open) = unmatched_bracket(tokens, (0..at).rev(), &["(", "["], &[")", "]"]) else {
        let end = tokens.len() - usize::from(tokens[tokens.len() - 1].is("repeat"));
        return pool
            .filter(|&start| start <= at)
            .map(|start| Entries { context: Context::Joined, tokens: start..end });
    };
    let close = unmatched_bracket(tokens, at..tokens.len(), &[")", "]"], &["(", "["])?;
    let before = tokens[..open].last().filter(|_| Some(open) != pool);
    let context = match before {
        Some(name) if tokens[open].is("(") && joins_arguments(name, vocabulary) => Context::Joined,
        _ if tokens[open].is("[") && !before.is_some_and(Token::ends_operand) => Context::List,
        _ => return None,
    };
    Some(Entries { context, tokens: open + 1..close })
}

fn joins_arguments(name: &Token, vocabulary: &Vocabulary) -> bool {
    name.is_any(&FUNCTIONS) && !vocabulary.functions.contains(&name.text)
}

/// The first of the `places` that holds a `wanted` token outside all pairs of brackets.
fn unmatched_bracket(
    tokens: &[Token],
    places: impl Iterator<Item = usize>,
    wanted: &[&str],
    opposite: &[&str],
) -> Option<usize> {
    let mut depth = 0;
    for at in places {
        if tokens[at].is_any(opposite) {
            depth += 1;
        } else if tokens[at].is_any(wanted) {
            if depth == 0 {
                return Some(at);
            }
            depth -= 1;
        }
    }
    None
}

/// The whole number that the tokens spell, with its sign.
fn plain_number(tokens: &[Token]) -> Option<Int> {
    match tokens {
        [number] if number.kind == Kind::Number => integer(&number.text)?.ok(),
        [minus, number] if minus.is("-") => plain_number(std::slice::from_ref(number)).map(|number| -number),
        _ => None,
    }
}

impl Progression {
    /// The progression whose dots are at `at`; `None` if they are only a range, as in `1…9`.
    fn around(tokens: &[Token], at: usize, entries: &Entries) -> Option<Self> {
        let has_comma_before = at > entries.tokens.start && tokens[at - 1].is(",");
        let before = &tokens[entries.tokens.start..at - usize::from(has_comma_before)];
        let mut terms = Vec::new();
        let mut start = entries.tokens.start + before.len() + 1;
        for entry in before.rsplit(|token| token.is(",")) {
            let Some(term) = plain_number(entry) else { break };
            terms.push(term);
            start -= entry.len() + 1;
        }
        terms.reverse();

        let has_comma_after = tokens.get(at + 1).is_some_and(|next| next.is(","));
        let end_starts = (at + 1 + usize::from(has_comma_after)).min(entries.tokens.end);
        let rest = &tokens[end_starts..entries.tokens.end];
        let comma = super::token::outermost(rest).find(|(_, token)| token.is_any(&[",", "for"]));
        let end = rest[..comma.map_or(rest.len(), |(at, _)| at)].to_vec();
        let is_range = terms.len() == 1 && !has_comma_before && !has_comma_after;
        if terms.is_empty() || end.is_empty() || is_range {
            return None;
        }
        Some(Self { terms, tokens: start..end_starts + end.len(), end })
    }

    /// The step between its terms, which is 1 if there is only one of those.
    fn step(&self) -> Option<Int> {
        let mut steps = self.terms.array_windows().map(|[term, next]| next - term);
        let first = steps.next().unwrap_or(Int::ONE);
        if first.is_zero() || steps.any(|step| step != first) {
            return None;
        }
        Some(first)
    }

    /// The tokens that say it in the plain language, in place of the `typed` ones.
    fn written(&self, entries: &Entries, typed: &[Token], notes: &mut Notes) -> Result<Vec<Token>> {
        let span = span_of(typed);
        let spelt = || quoted(spell(typed).replace("..", "…"));
        let unclear = |cause| Error::new(cause).with_hint(say::write_range_or_terms()).at(span);
        let step = self.step().ok_or_else(|| unclear(say::terms_without_step(spelt())))?;
        let first = &self.terms[0];
        let last = plain_number(&self.end);
        if let Some(last) = &last {
            let rest = last - &self.terms[self.terms.len() - 1];
            if !(&rest % &step).is_zero() || rest / &step < Int::ZERO {
                return Err(unclear(say::steps_miss_end(spelt(), &step, last)));
            }
        }
        if !step.is_one() {
            notes.add(span, say::dots_as_steps(spelt(), &step));
        }
        notes.is_revised |= !step.is_one() || entries.context == Context::List;

        let mut written = match (entries.context, last) {
            (Context::Joined, _) if step.is_one() => self.as_range(span),
            (_, Some(last)) => term_by_term(first, &step, &last, span)?,
            (Context::Joined, None) => self.as_comprehension(&step, span),
            (Context::List, None) if self.tokens == entries.tokens => {
                let list = self.as_comprehension(&step, span);
                list[1..list.len() - 1].to_vec()
            }
            (Context::List, None) => return Err(unclear(say::progression_among_items(spelt()))),
        };
        written[0].spaced = typed[0].spaced;
        Ok(written)
    }

    fn as_range(&self, span: Span) -> Vec<Token> {
        let mut tokens = number_tokens(&self.terms[0], span);
        tokens.push(Token::new("..", span, false));
        tokens.push(Token { spaced: false, ..self.end[0].clone() });
        tokens.extend_from_slice(&self.end[1..]);
        tokens
    }

    /// `[first + step * k for k in 0..(end - first) div step]`, for an end that has to be worked out.
    fn as_comprehension(&self, step: &Int, span: Span) -> Vec<Token> {
        let first = &self.terms[0];
        let mut tokens = spelt_tokens(&format!("[{first} + {step} * k for k in 0..(("), span);
        tokens.push(Token { spaced: false, ..self.end[0].clone() });
        tokens.extend_from_slice(&self.end[1..]);
        tokens.extend(spelt_tokens(&format!(") - {first}) div {step}]"), span));
        tokens
    }
}

/// The tokens of some plain text, all with the one place. Its brackets need not be balanced.
fn spelt_tokens(plain: &str, span: Span) -> Vec<Token> {
    let mut tokens = Vec::new();
    for (at, word) in plain.split(' ').enumerate() {
        let characters: Vec<char> = word.chars().collect();
        let parts =
            characters.chunk_by(|a, b| (a.is_alphanumeric() && b.is_alphanumeric()) || [*a, *b] == ['.'; 2]);
        for (place, part) in parts.enumerate() {
            tokens.push(Token::new(String::from_iter(part), span, at > 0 && place == 0));
        }
    }
    tokens
}

fn term_by_term(first: &Int, step: &Int, last: &Int, span: Span) -> Result<Vec<Token>> {
    let count = usize::try_from((last - first) / step + Int::ONE).unwrap_or(usize::MAX);
    let longest = first.to_string().len().max(last.to_string().len());
    limits::TERMS.check(count.saturating_mul(longest.div_ceil(20))).map_err(|error| error.at(span))?;
    let mut tokens = number_tokens(first, span);
    for place in 1..count {
        tokens.push(Token::new(",", span, false));
        tokens.extend(number_tokens(&(first + step * place), span));
    }
    Ok(tokens)
}

fn number_tokens(number: &Int, span: Span) -> Vec<Token> {
    spelt_tokens(&format!(" {number}"), span)
}
