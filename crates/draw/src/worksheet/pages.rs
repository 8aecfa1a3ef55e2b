//! Which pictures go on each page, and how large. Lengths are in millimetres, and agree with `style.css`.

use crate::svg::canvas::text_width;
use std::ops::Range;

/// Within the margins of both A4 and Letter, less a little for rounding.
pub(super) const PAGE_WIDTH: f64 = 178.0;
pub(super) const PAGE_HEIGHT: f64 = 258.0;
pub(super) const POINT: f64 = 25.4 / 72.0;
const GUTTER: f64 = 5.0;
/// What a row of pictures has above them.
const CAPTION: f64 = 5.5;
const TALLEST_PICTURE: f64 = 175.0;
/// Pictures grow by this factor for as long as they fit.
const GROWTH: f64 = 1.005;

/// The height of a paragraph in print of so many `points`.
pub(super) fn text_height(text: &str, points: f64, width: f64) -> f64 {
    let size = points * POINT;
    (text_width(text, size) / width).ceil().max(1.0) * 1.3 * size
}

/// How large pictures may be printed. A scale is in millimetres to a picture's own unit.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub least_scale: f64,
    pub most_scale: f64,
    /// Of a picture's longer side, so that small puzzles are not crowded.
    pub least_length: f64,
    pub most_columns: usize,
}

/// Pictures that follow each other at one scale, under one set of instructions.
pub(super) struct Series {
    /// Of each picture, in its own units.
    pub widths: Vec<f64>,
    pub heights: Vec<f64>,
    /// The least at which its labels can be read.
    pub legible_scale: f64,
    pub instructions_height: f64,
}

impl Series {
    pub fn width(&self) -> f64 {
        greatest(&self.widths)
    }

    fn height(&self) -> f64 {
        greatest(&self.heights)
    }

    /// Both as one, if two of their pictures still fit side by side. The instructions are those of the first.
    pub fn joined(&self, next: &Self, sizes: Sizes) -> Option<Self> {
        let both = Self {
            heights: [&self.heights[..], &next.heights].concat(),
            widths: [&self.widths[..], &next.widths].concat(),
            legible_scale: self.legible_scale.max(next.legible_scale),
            ..*self
        };
        let scale = sizes.least_scale.max(both.legible_scale);
        let fits =
            2.0 * both.width() * scale + GUTTER <= PAGE_WIDTH && both.height() * scale <= TALLEST_PICTURE;
        if fits { Some(both) } else { None }
    }
}

fn greatest(lengths: &[f64]) -> f64 {
    lengths.iter().copied().fold(0.0, f64::max)
}

/// The part of a series that is on one page.
pub(super) struct Block {
    pub series: usize,
    pub pictures: Range<usize>,
    pub has_instructions: bool,
    pub scale: f64,
}

pub(super) struct Row {
    pub pictures: Range<usize>,
    pub columns: usize,
}

pub(super) struct Layout<'a> {
    pub series: &'a [Series],
    pub sizes: Sizes,
    /// Of what stands at the top of the first page.
    pub heading_height: f64,
    /// With such a limit, each page has its own instructions.
    pub per_page: Option<usize>,
}

impl Layout<'_> {
    /// Each page takes as many pictures as fit at their least size. Then they grow to fill it.
    pub fn pages(&self) -> Vec<Vec<Block>> {
        let mut pages: Vec<Vec<Block>> = Vec::new();
        let mut page: Vec<Block> = Vec::new();
        for (series, Series { heights, .. }) in self.series.iter().enumerate() {
            for picture in 0..heights.len() {
                if !page.is_empty() && self.try_adding(&mut page, series, picture, self.room(pages.len())) {
                    continue;
                }
                if !page.is_empty() {
                    pages.push(page);
                }
                page = vec![self.block(series, picture)];
            }
        }
        if !page.is_empty() {
            pages.push(page);
        }

        // No picture is larger than the earlier ones of its series.
        let mut limits: Vec<f64> = self.series.iter().map(|series| self.most_scale(series)).collect();
        for (number, page) in pages.iter_mut().enumerate() {
            self.grow(page, &limits, self.room(number));
            for block in page {
                limits[block.series] = block.scale;
            }
        }
        pages
    }

    /// Each row has as many equal columns as its own pictures allow.
    pub fn rows(&self, block: &Block) -> Vec<Row> {
        let widths = &self.series[block.series].widths;
        let mut rows = Vec::new();
        let mut start = block.pictures.start;
        while start < block.pictures.end {
            let pictures = |columns: usize| start..block.pictures.end.min(start + columns);
            let fits = |&columns: &usize| {
                columns as f64 * (greatest(&widths[pictures(columns)]) * block.scale + GUTTER)
                    <= PAGE_WIDTH + GUTTER
            };
            let columns = (1..=self.sizes.most_columns.min(widths.len())).rfind(fits).unwrap_or(1);
            rows.push(Row { pictures: pictures(columns), columns });
            start += columns;
        }
        rows
    }

    fn room(&self, page: usize) -> f64 {
        if page == 0 { PAGE_HEIGHT - self.heading_height } else { PAGE_HEIGHT }
    }

    fn most_scale(&self, series: &Series) -> f64 {
        self.sizes.most_scale.min(PAGE_WIDTH / series.width()).min(TALLEST_PICTURE / series.height())
    }

    /// A block of one picture, at its least size.
    fn block(&self, series: usize, picture: usize) -> Block {
        let own = &self.series[series];
        let uncrowded = self.sizes.least_length / own.width().max(own.height());
        Block {
            series,
            pictures: picture..picture + 1,
            has_instructions: picture == 0 || self.per_page.is_some(),
            scale: self.sizes.least_scale.max(uncrowded).max(own.legible_scale).min(self.most_scale(own)),
        }
    }

    fn try_adding(&self, page: &mut Vec<Block>, series: usize, picture: usize, room: f64) -> bool {
        if self.per_page == Some(page.iter().map(|block| block.pictures.len()).sum()) {
            return false;
        }
        let last = page.len() - 1;
        if page[last].series == series {
            page[last].pictures.end += 1;
        } else {
            page.push(self.block(series, picture));
        }
        if self.height(page) <= room {
            return true;
        }
        if page[last].series == series {
            page[last].pictures.end -= 1;
        } else {
            page.pop();
        }
        false
    }

    fn grow(&self, page: &mut [Block], limits: &[f64], room: f64) {
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for at in 0..page.len() {
                let earlier = page[at].scale;
                page[at].scale = (earlier * GROWTH).min(limits[page[at].series]);
                if self.height(page) > room {
                    page[at].scale = earlier;
                }
                has_grown |= page[at].scale > earlier;
            }
        }
    }

    fn height(&self, page: &[Block]) -> f64 {
        let height = |block: &Block| {
            let series = &self.series[block.series];
            let heights = self.rows(block).into_iter().map(|row| greatest(&series.heights[row.pictures]));
            let above = if block.has_instructions { series.instructions_height } else { 0.0 };
            above + heights.map(|height| CAPTION + height * block.scale).sum::<f64>()
        };
        page.iter().map(height).sum()
    }
}
