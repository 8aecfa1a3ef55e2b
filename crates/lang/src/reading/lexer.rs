//! Text to sentences of tokens.

use super::characters::{BOX, is_stroke};
use super::drawing::{self, Drawing, Header};
use super::lines::{self, Glyph, content, extent, spell};
use super::map::Map;
use super::token::{Kind, Sentence, Token};
use super::vocabulary::CLUE_TEXTS;
use super::{division, sketch};
use crate::error::{Error, Result, printable, quoted};
use crate::note::Notes;
use loshu_messages::say;
use loshu_model::Span;

pub fn sentences(text: &str, notes: &mut Notes) -> Result<Vec<Sentence>> {
    let lines: Vec<Span> = lines::split(text).collect();
    let mut lexer = Lexer { text, ..Lexer::default() };
    let mut next = 0;
    while let Some(&line) = lines.get(next) {
        let glyphs = lines::glyphs(text, line);
        if lexer.open.is_empty() {
            lexer.indent = lines::indent(&text[line.start..line.end]);
            if drawing::starts_boxes(content(&glyphs)) {
                lexer.supply_figure(extent(content(&glyphs)), notes);
                next += lexer.read_drawing(&lines[next..], notes)?.max(1);
                continue;
            }
        }
        next += 1;
        if !lexer.read_line(&glyphs)? {
            continue;
        }
        if lexer.awaits_drawing() {
            next += lexer.read_drawing(&lines[next..], notes)?;
        } else {
            next += lexer.read_map(&lines[next..]);
        }
    }
    match lexer.open.first() {
        None => Ok(lexer.sentences),
        Some(&(bracket, span)) => Err(Error::new(say::unclosed_bracket(bracket))
            .with_hint(say::add_closing_bracket(closer(bracket)))
            .at(span)),
    }
}

#[derive(Default)]
struct Lexer<'a> {
    text: &'a str,
    sentences: Vec<Sentence>,
    tokens: Vec<Token>,
    /// The brackets that are open.
    open: Vec<(char, Span)>,
    indent: usize,
    after_gap: bool,
}

impl Lexer<'_> {
    /// Returns whether the line ended a sentence.
    fn read_line(&mut self, glyphs: &[Glyph]) -> Result<bool> {
        let before = self.sentences.len();
        self.after_gap |= self.open.is_empty() && lines::trim(glyphs).is_empty();
        let mut rest = if lines::is_fence(content(glyphs)) { &[] } else { glyphs };
        if self.open.is_empty() && is_ruler(content(glyphs)) {
            self.tokens.push(Token { kind: Kind::Ruler, ..Token::new("---", extent(content(glyphs)), true) });
            rest = &[];
        }
        let mut spaced = true;
        while let Some(first) = rest.first().filter(|first| first.plain != '#') {
            let mut length = 1;
            if first.plain == ';' && self.open.is_empty() {
                self.end_sentence();
            } else if first.plain == '"' && self.takes_words() {
                length = self.read_words(rest)?;
            } else if !first.plain.is_whitespace() {
                length = self.read_token(rest, spaced)?;
            }
            spaced = first.plain.is_whitespace();
            rest = &rest[length..];
            if !spaced && self.read_title(rest) {
                break;
            }
        }
        if self.open.is_empty() {
            self.end_sentence();
        }
        Ok(self.sentences.len() > before)
    }

    fn end_sentence(&mut self) {
        if self.tokens.len() > 1 && self.tokens.last().is_some_and(|last| last.is_any(&[".", ","])) {
            self.tokens.pop();
        }
        if !self.tokens.is_empty() {
            let tokens = std::mem::take(&mut self.tokens);
            self.sentences.push(Sentence::new(tokens, self.indent, std::mem::take(&mut self.after_gap)));
        }
    }

    /// Takes the rest of the line as it was typed, if it follows the word `title`.
    fn read_title(&mut self, rest: &[Glyph]) -> bool {
        let [word] = &self.tokens[..] else { return false };
        if !word.text.eq_ignore_ascii_case("title") || rest.is_empty() {
            return false;
        }
        let title = lines::trim(if rest[0].plain == ':' { &rest[1..] } else { rest });
        if title.is_empty() || (looks_like_rule(title) && rest[0].plain != ':') {
            return false;
        }
        let span = extent(title);
        let text = printable(&self.text[span.start..span.end]).into_owned();
        self.tokens.push(Token { kind: Kind::Text, text, span, spaced: true, serial: 0 });
        true
    }

    /// Whether words in quotes may come next. If they are for a `clue` on the same line, that ends before them.
    fn takes_words(&mut self) -> bool {
        let is_text_word = |token: &Token| token.is_any(&CLUE_TEXTS);
        if self.open.is_empty()
            && self.tokens.len() > 1
            && let Some(word) = self.tokens.pop_if(|last| is_text_word(last))
        {
            self.end_sentence();
            self.tokens.push(word);
        }
        self.tokens.first().is_some_and(is_text_word)
    }

    /// Returns how many glyphs the words took, with their quotes.
    fn read_words(&mut self, rest: &[Glyph]) -> Result<usize> {
        let close = match &self.text[rest[0].span.start..rest[0].span.end] {
            "“" => "”",
            "‘" => "’",
            straight => straight,
        };
        let length = rest[1..].iter().position(|glyph| self.text[glyph.span.start..].starts_with(close));
        let unclosed =
            || Error::new(say::unclosed_words()).with_hint(say::write_like("says \"…\"")).at(rest[0].span);
        let length = length.ok_or_else(unclosed)? + 2;
        let words = printable(&self.text[rest[0].span.end..rest[length - 1].span.start]).replace('"', "'");
        let token = Token::new(format!("\"{words}\""), extent(&rest[..length]), true);
        self.tokens.push(Token { kind: Kind::Text, ..token });
        Ok(length)
    }

    /// Returns how many glyphs the token took.
    fn read_token(&mut self, rest: &[Glyph], spaced: bool) -> Result<usize> {
        let is_called = !spaced && self.tokens.last().is_some_and(|last| last.kind == Kind::Name);
        let (run, length) = run(rest);
        // In `f()` the brackets are no box.
        if length > 0 && !is_called {
            self.tokens.push(Token::new(run, extent(&rest[..length]), spaced));
            return Ok(length);
        }
        let raised: String = rest.iter().map_while(|glyph| superscript(glyph.plain)).collect();
        if !raised.is_empty() {
            let length = raised.len();
            let span = extent(&rest[..length]);
            self.tokens.extend([Token::new("^", span, false), Token::new(raised, span, false)]);
            return Ok(length);
        }
        if self.open.is_empty() && !self.sentences.is_empty() && division::is_bracket(&self.tokens, rest) {
            self.tokens.push(Token::new(")", rest[0].span, spaced));
            return Ok(1);
        }
        let (sign, length) = sign(rest).ok_or_else(|| stray(rest[0]))?;
        let span = extent(&rest[..length]);
        // Columns are often written `+) 123`.
        if sign == ")" && matches!(&self.tokens[..], [only] if only.is_arithmetic()) {
            return Ok(length);
        }
        self.balance(sign, span)?;
        self.tokens.push(Token::new(sign, span, spaced));
        Ok(length)
    }

    fn balance(&mut self, sign: &str, span: Span) -> Result<()> {
        match (sign, self.open.last()) {
            ("(", _) => self.open.push(('(', span)),
            ("[", _) => self.open.push(('[', span)),
            (")" | "]", Some(&(bracket, _))) if closer(bracket) == sign => {
                self.open.pop();
            }
            (")" | "]", Some(&(bracket, _))) => {
                return Err(Error::new(say::mismatched_bracket(sign, bracket))
                    .with_hint(say::close_inner_bracket(closer(bracket)))
                    .at(span));
            }
            (")" | "]", None) => {
                return Err(Error::new(say::unopened_bracket(sign))
                    .with_hint(say::remove_or_open_bracket())
                    .at(span));
            }
            _ => {}
        }
        Ok(())
    }

    fn awaits_drawing(&self) -> bool {
        self.sentences.last().is_some_and(|last| last.is_figure() && last.ends_with_colon())
    }

    /// Drawn boxes need no `grid:` above them.
    fn supply_figure(&mut self, span: Span, notes: &mut Notes) {
        if !self.sentences.last().is_some_and(|last| last.is_figure() && last.drawing.is_none()) {
            notes.add(span, say::boxes_as_grid());
            let tokens = vec![Token::new("grid", span, true), Token::new(":", span, false)];
            self.sentences.push(Sentence::new(tokens, self.indent, false));
        } else if let Some(figure) = self.sentences.last_mut().filter(|last| !last.ends_with_colon()) {
            figure.tokens.push(Token::new(":", figure.tokens[0].span, false));
        }
    }

    /// Returns how many lines the last sentence's map took, which is 0 unless it is `clues KIND:`.
    fn read_map(&mut self, lines: &[Span]) -> usize {
        let awaits_map = |last: &&mut Sentence| last.keyword == Some("clues") && last.ends_with_colon();
        let Some(header) = self.sentences.last_mut().filter(awaits_map) else { return 0 };
        let (map, length) = Map::read(self.text, lines, header.indent);
        header.map = Some(map);
        length
    }

    /// Returns how many lines the last sentence's drawing took.
    fn read_drawing(&mut self, lines: &[Span], notes: &mut Notes) -> Result<usize> {
        let Some(figure) = self.sentences.last_mut() else { return Ok(0) };
        if figure.keyword == Some("figure") {
            let length = sketch::length(self.text, lines, figure.indent);
            figure.drawing = Some(sketch::read(self.text, &lines[..length])?);
            return Ok(length);
        }
        let header = Header { indent: figure.indent, is_grid: figure.keyword == Some("grid") };
        let length = drawing::length(self.text, lines, header);
        figure.drawing = Some(Drawing::read(self.text, &lines[..length], header, notes)?);
        Ok(length)
    }
}

fn closer(bracket: char) -> &'static str {
    if bracket == '(' { ")" } else { "]" }
}

fn is_ruler(glyphs: &[Glyph]) -> bool {
    let is_level = |c| c != '+' && c != '|' && (is_stroke(c) || matches!(c, '_' | '‾' | '¯' | '￣' | ' '));
    (glyphs.len() >= 2 || glyphs.iter().any(|glyph| glyph.span.end - glyph.span.start > 1))
        && glyphs.iter().all(|glyph| is_level(glyph.plain))
}

/// How many glyphs at the start are a pair of brackets with nothing in them, which is a box.
pub fn empty_brackets(glyphs: &[Glyph]) -> Option<usize> {
    let close = match glyphs.first()?.plain {
        '(' => ')',
        '【' => '】',
        '〔' => '〕',
        _ => return None,
    };
    let inside = glyphs[1..].iter().take_while(|glyph| matches!(glyph.plain, ' ' | '\t' | '_')).count();
    (glyphs.get(1 + inside)?.plain == close).then_some(inside + 2)
}

/// The number, word or name at the start, and how many glyphs it takes.
fn run(glyphs: &[Glyph]) -> (String, usize) {
    let mut text = String::new();
    let mut length = 0;
    let mut is_name = false;
    while let Some(&Glyph { plain, .. }) = glyphs.get(length) {
        if let Some(taken) = empty_brackets(&glyphs[length..]).filter(|_| !is_name) {
            text.push(BOX);
            length += taken;
        } else if Token::may_hold(plain) {
            is_name |= plain.is_lowercase() && plain != 'x';
            text.push(plain);
            length += 1;
        } else {
            break;
        }
    }
    (text, length)
}

fn superscript(c: char) -> Option<char> {
    "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().zip('0'..='9').find(|&(raised, _)| raised == c).map(|(_, digit)| digit)
}

/// The sign at the start, and how many glyphs it takes.
fn sign(glyphs: &[Glyph]) -> Option<(&'static str, usize)> {
    #[rustfmt::skip]
    const SPELLINGS: [(&str, &str); 18] = [
        ("...", ".."), ("……", ".."), ("…", ".."), ("~", ".."), ("==", "="), ("<>", "!="), ("≠", "!="), ("≤", "<="),
        ("≥", ">="), ("·", "×"), ("【", "["), ("】", "]"), ("〔", "("), ("〕", ")"), ("..", ".."), ("!=", "!="),
        ("<=", "<="), (">=", ">="),
    ];
    const SIGNS: [&str; 18] =
        ["+", "-", "*", "×", "/", "÷", "^", "=", "<", ">", "(", ")", "[", "]", ",", ":", ".", "?"];
    let start = spell(&glyphs[..glyphs.len().min(3)]);
    let mut spellings = SPELLINGS.into_iter().chain(SIGNS.map(|sign| (sign, sign)));
    spellings.find(|(typed, _)| start.starts_with(typed)).map(|(typed, plain)| (plain, typed.chars().count()))
}

fn stray(glyph: Glyph) -> Error {
    let hint = match glyph.plain {
        ';' => say::bracket_still_open(),
        '①'..='⑳' => say::drop_circled_numbering(),
        '%' => say::use_mod(),
        '&' => say::use_and(),
        '|' => say::use_or_abs_or_grid(),
        '!' => say::use_not_equal(),
        '{' | '}' => say::list_syntax(),
        '"' => say::drop_quotes(),
        '\u{1b}' => say::drop_colours(),
        c if c.is_ascii() && !c.is_control() => say::remove_or_comment(),
        _ => say::remove_or_name_encoding(),
    };
    let code = if glyph.plain.is_ascii_graphic() {
        String::new()
    } else {
        format!(" (U+{:04X})", glyph.plain as u32)
    };
    Error::new(say::stray_character(quoted(glyph.plain), code)).with_hint(hint).at(glyph.span)
}

/// Whether these glyphs, after the word `title`, could be the rest of a rule that starts with that word.
fn looks_like_rule(title: &[Glyph]) -> bool {
    let continues = title.first().is_some_and(|first| "+-*×/÷=<>!≠≤≥[".contains(first.plain));
    let is_tag = matches!(title, [open, name, ..] if open.plain == '<' && name.plain.is_alphabetic())
        && title.iter().any(|glyph| glyph.plain == '>');
    continues && !is_tag && title.iter().any(|glyph| "=<>≠≤≥".contains(glyph.plain))
}

/// The statement that is read as this title.
pub fn title_statement(title: &str) -> String {
    let glyphs = lines::glyphs(title, Span { start: 0, end: title.len() });
    if looks_like_rule(&glyphs) { format!("title: {title}") } else { format!("title {title}") }
}
