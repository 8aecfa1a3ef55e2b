//! The formats `figure`, `line`, `rows` and `cases`.

use super::{Answer, Page, TextForm, Verdict, best_value, join, push_shown};
use crate::numbers::{push_display, push_integer, value_set};
use crate::text::{Drawing, draw_possible_values};
use crate::{Possible, Solved};

pub(super) fn print(out: &mut String, page: &mut Page, form: TextForm, answer: Answer) {
    let starts_later_puzzle = page.progress.solutions == 0 && page.progress.number > Some(1);
    let mut writer = Writer { out, page, form };
    writer.answer(answer);

    let is_paragraph = writer.is_paragraph(answer, starts_later_puzzle);
    let progress = &mut *page.progress;
    if is_paragraph && progress.has_started {
        out.insert(0, '\n');
    }
    progress.is_in_paragraphs = is_paragraph && (progress.is_in_paragraphs || out.trim().contains('\n'));
}

struct Writer<'a, 'b> {
    out: &'a mut String,
    page: &'a mut Page<'b>,
    form: TextForm,
}

impl Writer<'_, '_> {
    fn answer(&mut self, answer: Answer) {
        let is_batch = self.page.progress.number.is_some();
        match answer {
            Answer::Listed(Some(solved)) => self.listed(solved),
            Answer::Listed(None) => {
                self.out.push_str("none\n");
                self.close_case();
            }
            Answer::Solved(solved) => self.solved(solved),
            Answer::Verdict(verdict) => self.verdict(verdict),
            Answer::Judged(Verdict::None) => self.out.push_str("No Solution\n"),
            Answer::Judged(Verdict::Several(..)) => self.out.push_str("Too Many\n"),
            Answer::Judged(Verdict::Unique(only)) => {
                self.rows(|out, cell| push_integer(out, &only.filling[cell]));
            }
            Answer::Count(count) => push_display(self.out, format_args!("{}\n", count.value())),
            Answer::Total(total) => push_display(self.out, format_args!("{total}\n")),
            Answer::AtLeast(_) => {}
            Answer::Tally([]) if is_batch => self.out.push_str("none\n"),
            Answer::Tally(tally) => {
                for (value, count) in tally {
                    push_display(self.out, format_args!("{value} {count}\n"));
                }
            }
            Answer::Possible(possible) => self.possible(possible),
            Answer::Estimate(estimate) => push_display(self.out, format_args!("{}\n", estimate.rounded)),
        }
    }

    /// Whether an empty line parts the answer just written from the one before. That goes by its kind, so that a
    /// `none` is parted like its neighbours.
    fn is_paragraph(&self, answer: Answer, starts_later_puzzle: bool) -> bool {
        let has_rows = self.page.puzzle.figure.as_ref().is_some_and(|figure| figure.rows.len() > 1);
        match (answer, self.form) {
            (Answer::Count(_) | Answer::Total(_) | Answer::AtLeast(_) | Answer::Estimate(_), _) => false,
            (Answer::Judged(_), _) => has_rows,
            (Answer::Tally(_), _) => true,
            (_, TextForm::Cases) => false,
            (Answer::Listed(_), _) if starts_later_puzzle => true,
            (_, TextForm::Line) => false,
            (Answer::Verdict(_), _) => true,
            _ if self.page.options.show.is_some() => false,
            (_, TextForm::Rows) => has_rows,
            _ => has_rows || self.page.progress.is_in_paragraphs || self.out.trim_end().contains('\n'),
        }
    }

    fn open_case(&mut self, number: u64) {
        if self.form == TextForm::Cases {
            push_display(self.out, format_args!("case {number}\n"));
        }
    }

    fn close_case(&mut self) {
        if self.form == TextForm::Cases {
            self.out.push('\n');
        }
    }

    fn listed(&mut self, solved: Solved) {
        self.page.progress.solutions += 1;
        self.open_case(self.page.progress.solutions);
        self.solution(solved);
        self.close_case();
    }

    fn solved(&mut self, solved: Option<Solved>) {
        self.open_case(self.page.progress.number.unwrap_or(1));
        match solved {
            Some(solved) => self.solution(solved),
            None => self.out.push_str("none\n"),
        }
        self.close_case();
        if self.form == TextForm::Figure
            && self.page.options.show.is_none()
            && let Some(best) = solved.and_then(best_value)
        {
            self.out.extend([&best, "\n"]);
        }
    }

    fn solution(&mut self, solved: Solved) {
        if let Some(values) = self.page.shown(solved) {
            push_shown(self.out, values);
            self.out.push('\n');
        } else if self.form == TextForm::Figure {
            let drawing = self.page.progress.drawing.get_or_insert_with(|| Drawing::new(self.page.puzzle));
            drawing.draw(self.out, solved, self.page.options.colour);
        } else if self.form == TextForm::Line {
            join(self.out, ' ', solved.shown(), push_integer);
            self.out.push('\n');
        } else {
            self.rows(|out, cell| push_integer(out, &solved.filling[cell]));
        }
    }

    /// A line for each row of the figure; without a figure, one line for all the cells.
    fn rows(&mut self, label: impl Fn(&mut String, usize)) {
        match &self.page.puzzle.figure {
            Some(figure) => {
                let rows = figure.rows.iter().filter(|row| !row.is_empty());
                join(self.out, '\n', rows, |out, row| {
                    join(out, ' ', row, |out, cell| label(out, cell.index()));
                });
            }
            None => join(self.out, ' ', 0..self.page.puzzle.model.shown(), label),
        }
        self.out.push('\n');
    }

    fn verdict(&mut self, verdict: Verdict) {
        self.out.push_str(verdict.word());
        match (self.form, verdict) {
            (TextForm::Line, Verdict::Unique(only)) => {
                self.out.push(' ');
                self.solution(only);
            }
            (TextForm::Line, _) => self.out.push('\n'),
            _ => {
                self.out.push('\n');
                for (index, solved) in verdict.solutions().into_iter().enumerate() {
                    if index > 0 && self.form != TextForm::Cases {
                        self.out.push('\n');
                    }
                    self.listed(solved);
                }
            }
        }
    }

    fn possible(&mut self, possible: Possible) {
        let label = |out: &mut String, cell: usize| out.push_str(&value_set(&possible.cells[cell]));
        self.open_case(self.page.progress.number.unwrap_or(1));
        match self.form {
            _ if !possible.has_solution => self.out.push_str("none\n"),
            TextForm::Figure => draw_possible_values(self.out, possible, self.page.options.colour),
            TextForm::Line => {
                join(self.out, ' ', 0..possible.cells.len(), label);
                self.out.push('\n');
            }
            TextForm::Rows | TextForm::Cases => self.rows(label),
        }
        self.close_case();
    }
}
