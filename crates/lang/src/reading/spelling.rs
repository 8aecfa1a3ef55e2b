//! Other spellings of expressions: letter case, `x` for times, words with spaces in them.

use super::characters::is_symbol;
use super::token::{Kind, Sentence, Token};
use super::vocabulary::{FIGURE_LISTS, FUNCTIONS, LOWER_CASE_LISTS, OPERATOR_WORDS, Vocabulary};
use crate::note::Notes;
use loshu_messages::say;

/// Makes a name of each word that is one of the puzzle's own functions, such as `F` or `和`.
pub fn find_calls(tokens: &mut [Token], vocabulary: &Vocabulary) {
    for token in tokens {
        if token.kind == Kind::Word && vocabulary.functions.contains(&token.text) {
            token.kind = Kind::Name;
        }
    }
}

/// Puts operators, functions and lists in lower case, wherever they cannot be words of an equation.
pub fn lower_keywords(tokens: &mut [Token], vocabulary: &Vocabulary, notes: &mut Notes) {
    let has_structure = tokens.iter().any(|token| token.is_any(&["(", "[", ":"]));
    let is_equation = !has_structure && tokens.iter().any(Token::is_comparison);
    for at in 0..tokens.len() {
        let token = &tokens[at];
        let has_capitals = token.text.bytes().any(|byte| byte.is_ascii_uppercase());
        if !has_capitals || !token.is_name() || vocabulary.declared.contains(&token.text) {
            continue;
        }
        let lower = token.text.to_ascii_lowercase();
        let after = tokens.get(at + 1);
        let is_keyword = if OPERATOR_WORDS.contains(&lower.as_str()) {
            stands_as_operator(&lower, tokens[..at].last(), after, vocabulary)
        } else if FUNCTIONS.contains(&lower.as_str()) {
            after.is_some_and(|after| after.is("("))
        } else {
            let stays_word = token.kind == Kind::Word && LOWER_CASE_LISTS.contains(&lower.as_str());
            let is_list = vocabulary.has_figure && FIGURE_LISTS.contains(&lower.as_str()) && !stays_word;
            if is_list && token.kind == Kind::Word && !is_equation {
                notes.add(token.span, say::word_as_figure_list(&token.text, &lower));
            }
            is_list && (token.kind == Kind::Name || !is_equation)
        };
        if is_keyword {
            tokens[at].respell(lower);
        }
    }
}

/// Whether an operator's word has operands where it needs them.
fn stands_as_operator(
    word: &str,
    before: Option<&Token>,
    after: Option<&Token>,
    vocabulary: &Vocabulary,
) -> bool {
    let is_times = |token: &Token| token.is_any(&["x", "X"]) && !vocabulary.declared.contains(&token.text);
    let follows_operand =
        before.is_some_and(|before| (before.ends_operand() && !is_times(before)) || before.is("not"));
    let precedes_operand =
        after.is_some_and(|after| (after.starts_operand() && !is_times(after)) || after.is("not"));
    let precedes_minus = after.is_some_and(|after| after.is("-"));
    let is_prefix = matches!(word, "for" | "if" | "not");
    (follows_operand && (precedes_operand || precedes_minus)) || (is_prefix && precedes_operand)
}

/// Whether a name such as `ABxC` is words with `x` for times between them. `first` is the token after any keyword.
fn is_product(tokens: &[Token], at: usize, first: usize) -> bool {
    let Token { kind, text, .. } = &tokens[at];
    let has_left =
        !text.starts_with('x') || tokens.len() == 1 || (at > first && tokens[at - 1].ends_operand());
    let has_right = !text.ends_with('x') || tokens.get(at + 1).is_some_and(Token::starts_operand);
    let is_words = text.len() > 1 && text.chars().all(|c| c == 'x' || is_symbol(c)) && !text.contains("xx");
    *kind == Kind::Name && is_words && has_left && has_right
}

/// Reads `x` as times where it stands between two operands, from the token `first` on.
pub fn find_times(tokens: &mut Vec<Token>, first: usize, vocabulary: &Vocabulary, notes: &mut Notes) {
    let is_free = |text: &str| !vocabulary.declared.contains(text);
    if is_free("x") && tokens.iter().any(|token| token.kind == Kind::Name && token.text.contains('x')) {
        let mut split = Vec::with_capacity(tokens.len());
        for (at, token) in tokens.iter().enumerate() {
            if is_product(tokens, at, first) && is_free(&token.text) {
                split.extend(split_at(token, 'x'));
            } else {
                split.push(token.clone());
            }
        }
        *tokens = split;
    }
    let is_equation = tokens.iter().any(Token::is_comparison);
    let may_be_row = !is_equation && first == 0 && !tokens.iter().any(|token| token.is(","));
    for at in first..tokens.len() {
        let follows = at > first && tokens[at - 1].ends_operand();
        let precedes = tokens.get(at + 1).is_some_and(Token::starts_operand);
        // A row of column arithmetic has its sign at one end.
        let is_row_sign = may_be_row && ((at == 0 && precedes) || (follows && at + 1 == tokens.len()));
        if tokens[at].is("x") && is_free("x") && ((follows && precedes) || is_row_sign) {
            tokens[at].respell("×");
        } else if tokens[at].is("X") && is_free("X") && follows && precedes && is_equation {
            notes.add(tokens[at].span, say::x_as_times());
            tokens[at].respell("×");
        }
    }
}

/// The parts of a token around each `letter`, and the letters themselves.
pub fn split_at(token: &Token, letter: char) -> Vec<Token> {
    let parts = token.text.split(letter).flat_map(|part| [letter.to_string(), part.to_string()]).skip(1);
    parts.filter(|part| !part.is_empty()).map(|part| Token::new(part, token.span, true)).collect()
}

/// Whether the puzzle is equations alone, with nothing declared and no capital letters as words.
pub fn are_lower_case_equations(sentences: &[Sentence], vocabulary: &Vocabulary) -> bool {
    let rules = || sentences.iter().filter(|sentence| sentence.keyword.is_none());
    let tokens = || rules().flat_map(|rule| &rule.tokens);
    let has_columns = sentences.iter().any(Sentence::is_ruler);
    let is_equation = |rule: &Sentence| {
        let calls = rule.tokens.windows(2).any(|pair| pair[0].is_name() && pair[1].is("("));
        !calls && (has_columns || rule.tokens.iter().any(Token::is_comparison))
    };
    let has_capitals = |token: &Token| token.kind == Kind::Word && token.text.chars().any(char::is_uppercase);
    vocabulary.declared.is_empty()
        && !vocabulary.has_figure
        && rules().all(is_equation)
        && (has_columns || tokens().any(|token| token.is("=")))
        && !tokens().any(|token| token.is("[") || has_capitals(token))
        && tokens().any(|token| token.kind == Kind::Name && !token.is_reserved())
}

/// Makes a word of each name.
pub fn raise_words(tokens: &mut [Token], notes: &mut Notes) {
    for at in 0..tokens.len() {
        let token = &tokens[at];
        let after = tokens.get(at + 1);
        let is_operand = !token.is_reserved() || {
            let follows_operand = at > 0 && tokens[at - 1].ends_operand();
            !follows_operand
                && after.is_none_or(|after| after.is_comparison() || after.is_any(&["+", "*", "×", "/"]))
        };
        let is_call = FUNCTIONS.contains(&token.text.as_str()) && after.is_some_and(|after| after.is("("));
        // `2x` stays an error: whoever types it means a product.
        let is_product = token.text.starts_with(|c: char| c.is_ascii_digit())
            && token.text.trim_start_matches(|c: char| c.is_ascii_digit()).chars().count() == 1;
        let raised = token.text.to_uppercase();
        if token.kind == Kind::Name && is_operand && !is_call && !is_product && raised.chars().all(is_symbol)
        {
            notes.add(token.span, say::names_as_words());
            tokens[at].respell(raised);
        }
    }
}

/// Reads `**` as `^`.
pub fn join_stars(tokens: &mut Vec<Token>) {
    for token in std::mem::take(tokens) {
        match tokens.last_mut() {
            Some(last) if last.is("*") && token.is("*") && !token.spaced => {
                last.span.end = token.span.end;
                last.respell("^");
            }
            _ => tokens.push(token),
        }
    }
}

/// Reads `祥 瑞 生 辉` and `□ □` as one word each.
pub fn join_spaced_words(tokens: &mut Vec<Token>, vocabulary: &Vocabulary, notes: &mut Notes) {
    let is_symbol = |token: &Token| {
        matches!(token.kind, Kind::Word | Kind::Number)
            && token.text.chars().count() == 1
            && !vocabulary.declared.contains(&token.text)
    };
    if tokens.iter().any(|token| token.is("[")) || !tokens.windows(2).any(|pair| pair.iter().all(is_symbol)) {
        return;
    }
    let mut joined = Vec::new();
    for run in tokens.chunk_by(|a, b| is_symbol(a) && is_symbol(b)) {
        if run.len() > 1 && run.iter().any(|token| token.kind == Kind::Word) {
            let word = join(run);
            let has_blanks =
                run.len() > 2 && run.iter().skip(1).step_by(2).all(|sign| sign.is_any(&["○", "〇"]));
            notes.add(
                word.span,
                if has_blanks { say::circles_as_digits() } else { say::spaced_symbols_as_word() },
            );
            joined.push(word);
        } else {
            joined.extend_from_slice(run);
        }
    }
    *tokens = joined;
}

/// One token spelt like all of these, which must not be none.
pub fn join(tokens: &[Token]) -> Token {
    let text: String = tokens.iter().map(|token| token.text.as_str()).collect();
    Token::new(text, super::token::span_of(tokens), tokens[0].spaced)
}
