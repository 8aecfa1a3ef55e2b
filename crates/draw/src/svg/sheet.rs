//! Many pictures in one document. A file holds only one, so they are kept until the end.

use super::canvas::{Align, Canvas, FAINT};
use super::point::point;
use std::io;

const MOST_PICTURES: usize = 10_000;
const MOST_BYTES: usize = 100_000_000;
const NARROWEST_SHEET: f64 = 900.0;
const GAP: f64 = 28.0;
const CAPTION_FONT: f64 = 15.0;

#[derive(Default)]
pub struct Sheet {
    pictures: Vec<Canvas>,
    bytes: usize,
}

impl Sheet {
    /// Adds a picture, with its puzzle's number in a batch, and a caption.
    pub fn add(&mut self, picture: Canvas, number: Option<u64>, caption: Option<&str>) -> io::Result<()> {
        if self.pictures.len() == MOST_PICTURES || self.bytes > MOST_BYTES {
            let limit = format!("{MOST_PICTURES} pictures or {} MB", MOST_BYTES / 1_000_000);
            return Err(io::Error::other(format!("one SVG document holds at most {limit}")));
        }
        let words = match (number, caption) {
            (Some(number), Some(caption)) => Some(format!("puzzle {number}: {caption}")),
            (Some(number), None) => Some(format!("puzzle {number}")),
            (None, caption) => caption.map(str::to_owned),
        };
        let caption = words.map(|words| Canvas::of_text(&words, CAPTION_FONT, FAINT));
        self.bytes += picture.bytes();
        self.pictures.push(Canvas::column([picture].into_iter().chain(caption), 8.0, Align::Centre));
        Ok(())
    }

    /// The document, if there is any picture. The sheet is then empty.
    pub fn take(&mut self) -> Option<String> {
        let pictures = std::mem::take(self).pictures;
        let area: f64 = pictures.iter().map(|it| (it.width + GAP) * (it.height + GAP)).sum();
        match &pictures[..] {
            [] => None,
            [only] => Some(only.to_document()),
            _ => {
                Some(Canvas::flow(&pictures, area.sqrt().max(NARROWEST_SHEET), point(GAP, GAP)).to_document())
            }
        }
    }
}
