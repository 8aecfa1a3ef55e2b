//! The signs of school arithmetic: `○` as a blank for a sign, and the dots before a remainder.

use super::spelling::split_at;
use super::token::{Kind, Sentence, Token, span_of};
use super::vocabulary::Vocabulary;
use std::ops::Range;

pub const SIGN_BLANK: &str = "○";
pub const REMAINDER: &str = "……";
/// Chinese for "remainder".
const YU: &str = "余";

fn sign(text: &str, like: &Token) -> Token {
    Token { kind: Kind::Sign, ..Token::new(text, like.span, true) }
}

/// In a puzzle that has `signs`, makes a sign of each circle.
pub fn find_sign_blanks(sentences: &mut [Sentence]) {
    if !sentences.iter().any(|sentence| sentence.keyword == Some("signs")) {
        return;
    }
    for sentence in sentences {
        if is_run_with_keyword(sentence) {
            sentence.keyword = None;
            let word = sentence.tokens[0].text.to_uppercase();
            sentence.tokens[0].respell(word);
        }
        if matches!(sentence.keyword, None | Some("let" | "maximize" | "minimize")) {
            sentence.tokens = with_sign_blanks(std::mem::take(&mut sentence.tokens));
        }
    }
}

/// In `ROW ○ 3 = 9`, the first word starts no statement.
fn is_run_with_keyword(sentence: &Sentence) -> bool {
    let is_blank = |next: &Token| next.kind == Kind::Word && next.text.starts_with(['○', '〇']);
    !matches!(sentence.keyword, None | Some("signs"))
        && sentence.drawing.is_none()
        && sentence.tokens.get(1).is_some_and(is_blank)
}

fn with_sign_blanks(typed: Vec<Token>) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    for mut token in typed {
        token.text = token.text.replace('〇', SIGN_BLANK);
        if !token.text.contains(SIGN_BLANK) {
            token.spaced |= tokens.last().is_some_and(Token::is_sign_blank);
            tokens.push(token);
            continue;
        }
        let start = tokens.len();
        for part in split_at(&token, '○') {
            tokens.push(if part.is(SIGN_BLANK) { sign(SIGN_BLANK, &part) } else { part });
        }
        tokens[start].spaced = token.spaced || tokens[start].is_sign_blank();
    }
    tokens
}

/// What may stand before a remainder in one sentence, besides dots and the word itself.
struct Markers<'a> {
    vocabulary: &'a Vocabulary,
    /// Whether `余` is no letter of this puzzle.
    yu: bool,
    /// Whether a lone `R` is, which it is not among other lone letters, as in `A B ÷ C = D R E`.
    r: bool,
}

/// Respells whatever stands between a quotient and its remainder.
pub fn find_remainders(sentences: &mut [Sentence], vocabulary: &Vocabulary) {
    let has_yu_as_letter = |sentence: &Sentence| {
        let before = quotient_start(&sentence.tokens).unwrap_or(sentence.tokens.len());
        sentence.tokens[..before].iter().any(|token| token.kind == Kind::Word && token.text.contains(YU))
    };
    let yu = !vocabulary.declared.contains(YU) && !sentences.iter().any(has_yu_as_letter);
    for sentence in sentences.iter_mut().filter(|sentence| sentence.keyword.is_none()) {
        let Some(start) = quotient_start(&sentence.tokens) else { continue };
        let mut right = sentence.tokens.split_off(start);
        if yu {
            right = with_yu_apart(right);
        }
        let is_spaced_out =
            sentence.tokens.array_windows().any(|[a, b]| a.kind == Kind::Word && b.kind == Kind::Word);
        let markers = Markers { vocabulary, yu, r: !is_spaced_out };
        if let Some(marker) = markers.find(&right) {
            let dots = Token { span: span_of(&right[marker.clone()]), ..sign(REMAINDER, &right[0]) };
            if let Some(remainder) = right.get_mut(marker.end) {
                remainder.spaced = true;
            }
            right.splice(marker, [dots]);
        }
        sentence.tokens.append(&mut right);
    }
}

/// Cuts a sole `余` out of its word, if something stands on each side of it.
fn with_yu_apart(tokens: Vec<Token>) -> Vec<Token> {
    if tokens.iter().map(|token| token.text.matches(YU).count()).sum::<usize>() != 1 {
        return tokens;
    }
    let parts =
        |token: &Token| if token.text.contains(YU) { split_at(token, '余') } else { vec![token.clone()] };
    let split: Vec<Token> = tokens.iter().flat_map(parts).collect();
    if split[0].is(YU) || split[split.len() - 1].is(YU) { tokens } else { split }
}

impl Markers<'_> {
    /// The tokens after the quotient that announce a remainder. `right` is what follows the `=`.
    fn find(&self, right: &[Token]) -> Option<Range<usize>> {
        let mut depth = 0usize;
        for (at, token) in right[..right.len() - 1].iter().enumerate() {
            if token.is_any(&["(", "["]) {
                depth += 1;
            } else if token.is_any(&[")", "]"]) {
                depth = depth.saturating_sub(1);
            } else if depth == 0 && at > 0 {
                if token.is_reserved() || token.is_comparison() || token.is(",") {
                    return None;
                }
                let length = self.length_at(right, at);
                if length > 0 && right[at - 1].ends_operand() {
                    return Some(at..at + length);
                }
            }
        }
        None
    }

    /// How many tokens from `at` on are one marker.
    fn length_at(&self, right: &[Token], at: usize) -> usize {
        let dots = right[at..].iter().take_while(|token| token.is_any(&["..", ".", "×"])).count();
        if dots >= 3 || right[at].is("..") {
            return dots;
        }
        let is_word = match right[at].text.as_str() {
            text if self.vocabulary.declared.contains(text) => false,
            YU => self.yu,
            "R" | "r" => self.r && (right.len() == 3 || right.iter().any(|token| token.is_any(&["(", "["]))),
            text => text.eq_ignore_ascii_case("remainder"),
        };
        usize::from(is_word)
    }
}

/// Where the quotient starts, if the tokens have a division and then `=`.
fn quotient_start(tokens: &[Token]) -> Option<usize> {
    let division = tokens.iter().position(|token| token.is_any(&["÷", "/"]))?;
    let equals = division + tokens[division..].iter().position(Token::is_comparison)?;
    (tokens[equals].is("=") && equals + 1 < tokens.len()).then_some(equals + 1)
}
