//! The format `svg`.

use super::{Answer, Page, TextForm, Verdict, best_value, text};
use crate::svg;
use crate::svg::canvas::{Align, Canvas, PLAIN};
use crate::svg::sheet::Sheet;
use std::io;

pub(super) fn add(sheet: &mut Sheet, page: &mut Page, answer: Answer) -> io::Result<()> {
    let number = page.progress.number;
    let draws_solutions = page.options.show.is_none();
    match answer {
        Answer::Listed(Some(solved)) if draws_solutions => sheet.add(svg::solved(solved), number, None),
        Answer::Solved(Some(solved)) if draws_solutions => {
            sheet.add(svg::solved(solved), number, best_value(solved).as_deref())
        }
        Answer::Verdict(verdict @ (Verdict::Unique(_) | Verdict::Several(..))) => {
            for solved in verdict.solutions() {
                sheet.add(svg::solved(solved), number, Some(verdict.word()))?;
            }
            Ok(())
        }
        Answer::Possible(possible) => {
            let caption = if possible.has_solution { None } else { Some("none") };
            sheet.add(svg::possible(possible), number, caption)
        }
        _ => sheet.add(in_words(page, answer), number, None),
    }
}

/// An answer that has no picture, as the `line` format has it.
fn in_words(page: &mut Page, answer: Answer) -> Canvas {
    let mut words = String::new();
    text::print(&mut words, page, TextForm::Line, answer);
    let words = if words.trim().is_empty() { "none" } else { words.trim() };
    Canvas::column(words.lines().map(|line| Canvas::of_text(line, 20.0, PLAIN)), 2.0, Align::Left)
}
