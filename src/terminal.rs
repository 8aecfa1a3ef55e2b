//! Standard error, which messages share with the progress bar, and the choice of colour and language.

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use loshu::Language;
use loshu_messages::{Message, Part, say};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The bar, while it is on the screen.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

static LANGUAGE: Mutex<Language> = Mutex::new(Language::English);

const BAR_STEPS: u64 = 1000;

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn language() -> Language {
    *LANGUAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn speak(language: Language) {
    *LANGUAGE.lock().unwrap_or_else(PoisonError::into_inner) = language;
}

/// A message in the user's language.
pub fn word(message: Message) -> String {
    message.text(language())
}

pub fn stdout_has_colour() -> bool {
    has_colour(io::stdout())
}

pub fn stderr_has_colour() -> bool {
    has_colour(io::stderr())
}

/// A console on Windows shows escape codes as text until it is told to obey them, which making the stream does.
fn has_colour(stream: impl RawStream) -> bool {
    AutoStream::auto(stream).current_choice() == ColorChoice::AlwaysAnsi
}

/// Whether a person is likely to be reading standard error.
pub fn is_attended() -> bool {
    io::stderr().is_terminal()
}

pub fn can_show_progress() -> bool {
    !ProgressDrawTarget::stderr().is_hidden()
}

/// Writes a line. If that fails there is nowhere left to say so.
pub fn write_line(message: impl Display) {
    let _ = clear_of_bar(|| io::stderr().write_all(format!("{message}\n").as_bytes()));
}

pub fn say(message: Message) {
    write_line(word(message));
}

pub fn note(message: impl Part) {
    say(say::note(message));
}

/// Runs something that writes to the terminal, with the bar out of its way.
pub fn clear_of_bar<T>(write: impl FnOnce() -> T) -> T {
    match &*bar() {
        Some(bar) => {
            let written = bar.suspend(write);
            park_cursor();
            written
        }
        None => write(),
    }
}

/// Draws a bar for the `share` that is done, or a spinner where that is unknown.
pub fn show_progress(share: Option<f64>, message: String) {
    let template = if share.is_some() {
        "[{bar:24.cyan}] {percent:>2}%  {wide_msg}"
    } else {
        "{spinner:.cyan} {wide_msg}"
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    let mut slot = bar();
    let bar = slot.get_or_insert_with(|| ProgressBar::new(BAR_STEPS));
    bar.set_style(style.progress_chars("=> ").tick_chars("-\\|/ "));
    // It never says 100% while there is still work.
    bar.update(|state| state.set_pos((share.unwrap_or(0.0).min(0.99) * BAR_STEPS as f64) as u64));
    bar.set_message(message);
    park_cursor();
}

/// The bar leaves the cursor in the last column, where an echoed `^C` would wrap and strand it.
fn park_cursor() {
    let _ = io::stderr().write_all(b"\r");
}

pub fn hide_progress() {
    if let Some(bar) = bar().take() {
        bar.finish_and_clear();
    }
}
