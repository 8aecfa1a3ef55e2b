//! Puzzles on paper: one HTML page that needs no other file.

mod clues;
mod instructions;
mod numbers;
mod quoting;
mod rules;
mod words;

pub use words::Words;

use crate::numbers::push_display;
use crate::svg::canvas::{At, Canvas, Escaped};
use crate::{Solved, svg};
use clues::Legend;
use instructions::Instructions;
use loshu_messages::{Language, say};
use loshu_teach::Writer;

const STYLE: &str = include_str!("style.css");
/// In millimetres, within the margins of both A4 and Letter.
const TEXT_WIDTH: f64 = 178.0;
const TALLEST_PICTURE: f64 = 175.0;
const GUTTER: f64 = 7.0;

/// How large pictures are printed, in millimetres to their own unit.
struct Scale {
    /// Pictures stand side by side as long as they need not be smaller than this.
    least: f64,
    most: f64,
    most_columns: usize,
}

/// Cells of 9 to 16 mm, to write in.
const TO_SOLVE: Scale = Scale { least: 0.185, most: 0.33, most_columns: 3 };
const TO_CHECK: Scale = Scale { least: 0.115, most: 0.19, most_columns: 4 };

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

/// The whole document. Without a `title` it has the first puzzle's.
pub fn to_html(exercises: &[Exercise], title: Option<&str>, language: Language) -> String {
    let writer = Writer(language);
    let [any_title, name, date, answers] =
        [say::default_title(), say::pupil_name(), say::date(), say::answer_key()].map(|it| writer.say(it));
    let own_title = exercises.first().and_then(|first| first.solved.posed.puzzle.title.as_deref());
    let title = Escaped(title.or(own_title).unwrap_or(&any_title));
    let tag = if language == Language::Chinese { "zh-Hans" } else { language.tag() };
    let mut out = format!(
        "<!DOCTYPE html>\n<html lang=\"{tag}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<section class=\"puzzles\">\n\
         <p class=\"pupil\"><span class=\"name\">{name}</span><span>{date}</span></p>\n<h1>{title}</h1>\n"
    );

    let groups = groups(exercises, writer);
    for group in &groups {
        group.rules.followed_by(&group.legend.instructions(writer)).push_html(&mut out, writer);
        push_pictures(&mut out, group, &TO_SOLVE, |solved| svg::unsolved(solved.posed));
    }
    push_display(
        &mut out,
        format_args!("</section>\n<section class=\"key\">\n<h2>{answers}</h2>\n<p>{title}</p>\n"),
    );
    for group in &groups {
        push_pictures(&mut out, group, &TO_CHECK, svg::solved);
    }
    out + "</section>\n</body>\n</html>\n"
}

fn groups<'a>(exercises: &'a [Exercise<'a>], writer: Writer) -> Vec<Group<'a>> {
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
}

/// Rows of pictures. Each row is a block of its own, which browsers keep on one page.
fn push_pictures(out: &mut String, group: &Group, scale: &Scale, draw: impl Fn(Solved) -> Canvas) {
    let pictures: Vec<Canvas> = group.exercises.iter().map(|(_, exercise)| draw(exercise.solved)).collect();
    let width = pictures.iter().map(|picture| picture.outer_size().x).fold(0.0, f64::max);
    let height = pictures.iter().map(|picture| picture.outer_size().y).fold(0.0, f64::max);
    let room = |columns: usize| (TEXT_WIDTH + GUTTER) / columns as f64 - GUTTER;
    let fitting = (2..=scale.most_columns).rev().find(|&columns| room(columns) >= width * scale.least);
    let columns = fitting.unwrap_or(1);
    let printed = At(room(columns).min(width * scale.most.min(TALLEST_PICTURE / height)));

    for (row, pictures) in group.exercises.chunks(columns).zip(pictures.chunks(columns)) {
        push_display(
            out,
            format_args!("<div class=\"row\" style=\"--columns:{columns};--width:{printed}mm\">\n"),
        );
        for ((number, exercise), picture) in row.iter().zip(pictures) {
            let label = Escaped(exercise.label.unwrap_or(""));
            push_display(out, format_args!("<figure><figcaption><b>{number}</b> {label}</figcaption>\n"));
            out.extend([&picture.to_document(), "</figure>\n"]);
        }
        out.push_str("</div>\n");
    }
}
