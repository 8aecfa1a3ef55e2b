//! Puzzles on paper: one HTML page that needs no other file.

mod clues;
mod instructions;
mod numbers;
mod pages;
mod rules;
mod words;
mod writing_out;

pub use words::Words;

use crate::numbers::push_display;
use crate::svg::canvas::{At, Escaped};
use crate::{Solved, svg};
use clues::Legend;
use instructions::Instructions;
use loshu_messages::{Language, say};
use loshu_teach::Writer;
use pages::{Layout, PAGE_WIDTH, POINT, Row, Series, Sizes, text_height};
use std::num::NonZeroUsize;

const STYLE: &str = include_str!("style.css");
/// In millimetres.
const NAME_LINE: f64 = 8.0;
const KEY_SUBTITLE: f64 = 1.0;
/// 8 points, and a little for rounding.
const LEAST_LABEL: f64 = 8.1 * POINT;
/// In a picture's units. A larger label would leave no room to write in its cell.
const LARGEST_LABEL: f64 = 19.5;

/// Cells of 7 to 16 mm, to write in.
const TO_SOLVE: Sizes = Sizes { least_scale: 0.147, most_scale: 0.33, least_length: 50.0, most_columns: 3 };
/// Cells from 5 mm, where many to a page are asked for.
const CROWDED: Sizes = Sizes { least_scale: 0.105, most_scale: 0.33, least_length: 0.0, most_columns: 6 };
const TO_CHECK: Sizes = Sizes { least_scale: 0.105, most_scale: 0.19, least_length: 0.0, most_columns: 4 };

#[derive(Clone, Debug)]
pub struct Options {
    pub language: Language,
    /// Without one, it has the title that its puzzles share.
    pub title: Option<String>,
    pub per_page: Option<NonZeroUsize>,
    pub has_name_line: bool,
}

pub struct Exercise<'a> {
    pub solved: Solved<'a>,
    /// Printed by its number.
    pub label: Option<&'a str>,
}

/// Exercises that follow each other, and for which one set of instructions is right.
struct Group<'a> {
    /// Each with its number.
    exercises: Vec<(usize, &'a Exercise<'a>)>,
    rules: Instructions,
    legend: Legend<'a>,
}

/// The whole document.
pub fn to_html(exercises: &[Exercise], options: &Options) -> String {
    let language = options.language;
    let writer = Writer(language);
    let [any_title, name, date, answers] =
        [say::default_title(), say::pupil_name(), say::date(), say::answer_key()].map(|it| writer.say(it));
    let first_title = exercises.first().and_then(Exercise::title);
    let shares_title = exercises.iter().all(|exercise| exercise.title() == first_title);
    let heading = options.title.as_deref().or(first_title.filter(|_| shares_title)).unwrap_or(&any_title);
    let title = Escaped(heading);
    let tag = if language == Language::Chinese { "zh-Hans" } else { language.tag() };
    let mut out = format!(
        "<!DOCTYPE html>\n<html lang=\"{tag}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<section class=\"puzzles\">\n"
    );
    let mut heading_height = text_height(heading, 16.0, PAGE_WIDTH);
    if options.has_name_line {
        out += &format!("<p class=\"pupil\"><span class=\"name\">{name}</span><span>{date}</span></p>\n");
        heading_height += NAME_LINE;
    }
    out += &format!("<h1>{title}</h1>\n");
    let groups = groups(exercises, options);
    let puzzles =
        Section { groups: &groups, options, is_key: false, shows_titles: !shares_title, heading_height };
    puzzles.push_pages(&mut out);

    out += &format!("</section>\n<section class=\"key\">\n<h2>{answers}</h2>\n<p>{title}</p>\n");
    let heading_height =
        text_height(&answers, 16.0, PAGE_WIDTH) + KEY_SUBTITLE + text_height(heading, 10.0, PAGE_WIDTH);
    Section { is_key: true, heading_height, ..puzzles }.push_pages(&mut out);
    out + "</section>\n</body>\n</html>\n"
}

impl Exercise<'_> {
    fn title(&self) -> Option<&str> {
        self.solved.posed.puzzle.title.as_deref()
    }
}

fn groups<'a>(exercises: &'a [Exercise<'a>], options: &Options) -> Vec<Group<'a>> {
    let writer = Writer(options.language);
    let mut groups: Vec<Group> = Vec::new();
    for (number, exercise) in (1..).zip(exercises) {
        let posed = exercise.solved.posed;
        let clues = crate::clues::Placement::of(posed.puzzle);
        let rules = Instructions::of_rules(posed, &clues, writer);
        let legend = Legend::new(posed.puzzle, &clues, writer);
        match groups.last_mut() {
            Some(group)
                if group.rules == rules && group.size() == size(exercise) && group.legend.agrees(&legend) =>
            {
                group.exercises.push((number, exercise));
                group.legend.absorb(legend);
            }
            _ => groups.push(Group { exercises: vec![(number, exercise)], rules, legend }),
        }
    }
    groups
}

fn size(exercise: &Exercise) -> usize {
    exercise.solved.shown().len()
}

impl Group<'_> {
    fn size(&self) -> usize {
        self.exercises.first().map_or(0, |(_, first)| size(first))
    }

    fn instructions(&self, writer: Writer) -> Instructions {
        self.rules.followed_by(&self.legend.instructions(writer))
    }
}

/// The puzzles, or their key.
#[derive(Clone, Copy)]
struct Section<'a> {
    groups: &'a [Group<'a>],
    options: &'a Options,
    is_key: bool,
    /// Whether a puzzle without a label has its title for one.
    shows_titles: bool,
    heading_height: f64,
}

impl Section<'_> {
    fn push_pages(&self, out: &mut String) {
        let writer = Writer(self.options.language);
        let mut series: Vec<Series> = Vec::new();
        let mut exercises: Vec<Vec<(usize, &Exercise)>> = Vec::new();
        for group in self.groups {
            let own = self.measure(group);
            // A key has no instructions to keep its groups apart, so they share rows.
            if self.is_key
                && let Some((last, its_exercises)) = series.last_mut().zip(exercises.last_mut())
                && let Some(both) = last.joined(&own, TO_CHECK)
            {
                *last = both;
                its_exercises.extend(&group.exercises);
            } else {
                series.push(own);
                exercises.push(group.exercises.clone());
            }
        }
        let (sizes, per_page) = match self.options.per_page {
            _ if self.is_key => (TO_CHECK, None),
            Some(most) => (CROWDED, Some(most.get())),
            None => (TO_SOLVE, None),
        };
        let layout = Layout { series: &series, sizes, heading_height: self.heading_height, per_page };
        for page in layout.pages() {
            out.push_str("<div class=\"page\">\n");
            for block in &page {
                if block.has_instructions && !self.is_key {
                    self.groups[block.series].instructions(writer).push_html(out);
                }
                for Row { pictures, columns } in layout.rows(block) {
                    push_display(out, format_args!("<div class=\"row\" style=\"--columns:{columns}\">\n"));
                    for &(number, exercise) in &exercises[block.series][pictures] {
                        self.push_figure(out, number, exercise, block.scale);
                    }
                    out.push_str("</div>\n");
                }
            }
            out.push_str("</div>\n");
        }
    }

    fn measure(&self, group: &Group) -> Series {
        let writer = Writer(self.options.language);
        let mut series = Series {
            heights: Vec::new(),
            widths: Vec::new(),
            legible_scale: 0.0,
            instructions_height: if self.is_key { 0.0 } else { group.instructions(writer).height() },
        };
        for (_, exercise) in &group.exercises {
            let picture = svg::for_print(exercise.solved, self.is_key, LARGEST_LABEL);
            series.widths.push(picture.outer_size().x);
            series.heights.push(picture.outer_size().y);
            if let Some(smallest) = picture.smallest_label {
                series.legible_scale = series.legible_scale.max(LEAST_LABEL / smallest);
            }
        }
        // The pictures of one group stand in the same columns.
        let widest = series.width();
        series.widths.fill(widest);
        series
    }

    fn push_figure(&self, out: &mut String, number: usize, exercise: &Exercise, scale: f64) {
        let picture = svg::for_print(exercise.solved, self.is_key, (LEAST_LABEL / scale).min(LARGEST_LABEL));
        let width = At(picture.outer_size().x * scale);
        let label = Escaped(exercise.label.or(exercise.title().filter(|_| self.shows_titles)).unwrap_or(""));
        push_display(
            out,
            format_args!(
                "<figure style=\"--width:{width}mm\"><figcaption><b>{number}</b> {label}</figcaption>\n"
            ),
        );
        out.extend([&picture.to_document(), "</figure>\n"]);
    }
}
