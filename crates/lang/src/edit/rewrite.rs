//! Changes to parts of a text, gathered and then made together.

use crate::reading::lines::{self, Glyph};
use loshu_model::Span;

pub struct Rewrite<'a> {
    source: &'a str,
    changes: Vec<(Span, String)>,
    /// The lines to add at the end.
    appended: Vec<String>,
}

fn at(place: usize) -> Span {
    Span { start: place, end: place }
}

impl<'a> Rewrite<'a> {
    pub fn of(source: &'a str) -> Self {
        Self { source, changes: Vec::new(), appended: Vec::new() }
    }

    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.changes.push((span, text.into()));
    }

    /// Replaces a part of a statement. Any comments among its lines move above them.
    pub fn replace_code(&mut self, span: Span, text: &str) {
        let (_, first_line) = lines::around(self.source, span.start);
        self.replace(at(first_line.start), self.comments_in(span));
        self.replace(span, text);
    }

    /// Replaces it, with more or fewer spaces after the new text to keep what follows in its column.
    pub fn overwrite(&mut self, span: Span, text: &str) {
        let spare = self.width(span).saturating_sub(lines::width(text));
        let excess = lines::width(text).saturating_sub(self.width(span));
        let spaces = self.source[span.end..].bytes().take_while(|&byte| byte == b' ').count();
        let end = span.end + excess.min(spaces.saturating_sub(1));
        let padding = " ".repeat(if self.rest_of_line(span.end).is_empty() { 0 } else { spare });
        self.replace(Span { start: span.start, end }, format!("{text}{padding}"));
    }

    pub fn append(&mut self, line: &str) {
        self.appended.push(line.to_owned());
    }

    pub fn replace_lines(&mut self, span: Span, lines: &[String]) {
        self.replace(span, lines.join(self.line_end()));
    }

    /// Adds a line under a statement's last, as far in as its first.
    pub fn add_line_after(&mut self, statement: Span, text: &str) {
        let (_, first) = lines::around(self.source, statement.start);
        let (_, last) = lines::around(self.source, statement.end);
        let margin = " ".repeat(lines::indent(&self.source[first.start..first.end]));
        self.replace(at(last.end), format!("{}{margin}{text}", self.line_end()));
    }

    /// Makes a statement end in `:`, with these lines under it. A comment stays on its line, and a statement that
    /// followed it there moves below.
    pub fn add_block(&mut self, statement: Span, block: &[String]) {
        let end = self.after_full_stop(statement.end);
        let (_, line) = lines::around(self.source, end);
        let margin = " ".repeat(lines::indent(&self.source[line.start..line.end]));
        let block: String = block.iter().map(|row| format!("{}{margin}{row}", self.line_end())).collect();
        match lines::trim(&self.rest_of_line(end)) {
            [semicolon, rest @ ..] if semicolon.plain == ';' => {
                let next = lines::trim(rest).first().map_or(line.end, |next| next.span.start);
                let replaced = Span { start: statement.end, end: next };
                self.replace(replaced, format!(":{block}{}{margin}", self.line_end()));
            }
            _ => {
                self.replace(Span { start: statement.end, end }, ":");
                self.replace(at(line.end), block);
            }
        }
    }

    /// Removes a statement, with its `;` or its lines. Its comments stay.
    pub fn remove_statement(&mut self, statement: Span) {
        let end = self.after_full_stop(statement.end);
        let (_, first_line) = lines::around(self.source, statement.start);
        let (_, last_line) = lines::around(self.source, end);
        let before = lines::glyphs(self.source, Span { start: first_line.start, end: statement.start });
        let after = self.rest_of_line(end);
        let before = lines::trim(&before);
        let after = lines::trim(&after);
        let removed = match (before, after) {
            ([.., semicolon], _) => Span { start: semicolon.span.start, end },
            ([], [semicolon, rest @ ..]) if semicolon.plain == ';' && !lines::trim(rest).is_empty() => {
                Span { start: statement.start, end: lines::trim(rest)[0].span.start }
            }
            ([], [hash, ..]) if hash.plain == '#' => Span { start: statement.start, end: hash.span.start },
            ([], _) => Span { start: first_line.start, end: self.start_of_next(last_line) },
        };
        let comments = self.comments_in(Span { start: statement.start, end });
        self.replace(at(first_line.start), comments);
        self.replace(removed, "");
    }

    /// The comments on the lines that a part of the text takes, each on a line of its own.
    fn comments_in(&self, part: Span) -> String {
        let text = &self.source[part.start..part.end];
        let mut comments = String::new();
        for line in lines::split(text) {
            if let Some(hash) = lines::glyphs(text, line).iter().find(|glyph| glyph.plain == '#') {
                comments += &text[hash.span.start..line.end];
                comments += self.line_end();
            }
        }
        comments
    }

    pub fn width(&self, span: Span) -> usize {
        lines::width(&self.source[span.start..span.end])
    }

    /// How many plain spaces come just before a place.
    pub fn spaces_before(&self, place: usize) -> usize {
        self.source[..place].bytes().rev().take_while(|&byte| byte == b' ').count()
    }

    fn rest_of_line(&self, start: usize) -> Vec<Glyph> {
        let length = lines::split(&self.source[start..]).next().map_or(0, |line| line.end);
        lines::glyphs(self.source, Span { start, end: start + length })
    }

    /// A full stop or a comma that ends a statement is none of its tokens.
    fn after_full_stop(&self, end: usize) -> usize {
        match lines::trim(&self.rest_of_line(end)) {
            [stop, ..] if matches!(stop.plain, '.' | ',') => stop.span.end,
            _ => end,
        }
    }

    fn start_of_next(&self, line: Span) -> usize {
        lines::split(&self.source[line.end..]).nth(1).map_or(self.source.len(), |next| line.end + next.start)
    }

    fn line_end(&self) -> &'static str {
        if self.source.contains("\r\n") { "\r\n" } else { "\n" }
    }

    pub fn text(mut self) -> String {
        self.changes.sort_by_key(|(span, _)| (span.start, span.end));
        let mut text = String::new();
        let mut done = 0;
        for (span, new) in &self.changes {
            // Two statements that are removed may both take the `;` between them.
            text += &self.source[done..span.start.max(done)];
            text += new;
            done = span.end.max(done);
        }
        text += &self.source[done..];
        for line in &self.appended {
            if !text.is_empty() && !text.ends_with(['\n', '\r']) {
                text += self.line_end();
            }
            text += line;
            text += self.line_end();
        }
        text
    }
}
