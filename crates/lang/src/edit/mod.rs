//! Edits of a puzzle. Each changes as little of the text as it can, so that comments and layout stay, and
//! compiles the new text with the same settings.

mod clues;
mod curves;
mod figure;
mod givens;
mod pool;
mod reshaping;
mod rewrite;
mod sketch;

pub use figure::Reshaped;

use crate::error::{Error, Result, quoted};
use crate::reading::title_statement;
use crate::{Puzzle, Setting, Subject, compile};
use loshu_messages::say;
use loshu_model::Span;
use rewrite::Rewrite;

impl Puzzle {
    /// The puzzle with another value written for a constant. `value` is as for a [`Setting`].
    pub fn with_constant(&self, name: &str, value: &str) -> Result<Self> {
        let constants = &self.outline.constants;
        let Some(constant) = constants.iter().find(|constant| constant.name == name) else {
            let names: Vec<&str> = constants.iter().map(|constant| constant.name.as_str()).collect();
            return Err(crate::lower::no_such_constant(name, &names));
        };
        // It must be one constant expression, and nothing that would end or comment out the statement.
        Setting::parse(&format!("{name}={value}"))?;
        if value.contains(|c: char| c.is_control() || "#;＃；".contains(c)) {
            return Err(Error::new(say::setting_not_a_number(quoted(value), quoted(name)))
                .with_hint(say::named_setting_syntax(name)));
        }
        let mut rewrite = Rewrite::of(&self.source);
        rewrite.replace(constant.value, value.trim());
        let others: Vec<Setting> =
            self.settings.iter().filter(|setting| setting.name() != name).cloned().collect();
        compile(&rewrite.text(), &others)
    }

    /// The puzzle with this title, on one line; with none, if that is blank.
    pub fn with_title(&self, title: &str) -> Result<Self> {
        let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut rewrite = Rewrite::of(&self.source);
        match self.passages.iter().find(|passage| matches!(passage.subject, Subject::Title)) {
            Some(old) if title.is_empty() => rewrite.remove_statement(old.span),
            Some(old) => rewrite.replace(old.span, title_statement(&title)),
            None if title.is_empty() => {}
            None => rewrite.replace(Span::default(), title_statement(&title) + "\n"),
        }
        self.rewritten(rewrite)
    }

    /// The same puzzle with its [`plain`](Self::plain) text, which has its settings written in and no comments.
    pub fn restated(&self) -> Result<Self> {
        compile(&self.plain(), &[])
    }

    /// The puzzle with one more statement at its end.
    pub fn with_statement(&self, statement: &str) -> Result<Self> {
        let mut rewrite = Rewrite::of(&self.source);
        rewrite.append(statement);
        self.rewritten(rewrite)
    }

    fn rewritten(&self, rewrite: Rewrite) -> Result<Self> {
        compile(&rewrite.text(), &self.settings)
    }
}
