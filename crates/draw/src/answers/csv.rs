//! Comma-separated values: a header, then rows that all have as many fields.

use super::{Answer, Estimate, Page, Verdict, join, push_shown};
use crate::Solved;
use crate::numbers::{push_display, push_integer};

pub(super) fn print(out: &mut String, page: &Page, answer: Answer) {
    if !page.progress.has_started {
        push_header(out, page, answer);
    }
    let mut row = |fields: &dyn Fn(&mut String)| {
        if let Some(number) = page.progress.number {
            push_display(out, format_args!("{number},"));
        }
        fields(out);
        out.push('\n');
    };
    match answer {
        Answer::Listed(solved) | Answer::Solved(solved) => row(&|out| push_values(out, page, solved)),
        Answer::Verdict(verdict) | Answer::Judged(verdict) => {
            let mut judged_row = |solved: Option<Solved>| {
                row(&|out| {
                    out.extend([verdict.word(), ","]);
                    push_values(out, page, solved);
                });
            };
            if let Verdict::None = verdict {
                judged_row(None);
            }
            for solved in verdict.solutions() {
                judged_row(Some(solved));
            }
        }
        Answer::Count(count) | Answer::AtLeast(count) => {
            let classes = count.classes.map(ToString::to_string).unwrap_or_default();
            let is_exact = matches!(answer, Answer::Count(_));
            row(&|out| {
                push_display(out, format_args!("{},{},{classes},{is_exact}", count.value(), count.total));
            });
        }
        Answer::Total(total) => row(&|out| push_display(out, total)),
        Answer::Tally(tally) => {
            for (value, count) in tally {
                row(&|out| push_display(out, format_args!("{value},{count}")));
            }
        }
        Answer::Possible(possible) => {
            for (name, values) in page.cell_names().zip(possible.cells) {
                for (low, high) in values.ranges() {
                    row(&|out| {
                        push_field(out, name);
                        push_display(out, format_args!(",{low},{high}"));
                    });
                }
            }
        }
        Answer::Estimate(Estimate { value, low, high, is_exact, .. }) => {
            row(&|out| push_display(out, format_args!("{value},{low},{high},{is_exact}")));
        }
    }
}

fn push_header(out: &mut String, page: &Page, answer: Answer) {
    // A shown list may differ in length from one solution to the next, so it is one field.
    let columns = |out: &mut String| match page.options.show {
        Some(_) => out.push_str("value"),
        None => join(out, ',', page.cell_names(), push_field),
    };
    if page.progress.number.is_some() {
        out.push_str("puzzle,");
    }
    match answer {
        Answer::Listed(_) | Answer::Solved(_) => columns(out),
        Answer::Verdict(_) | Answer::Judged(_) => {
            out.push_str("verdict,");
            columns(out);
        }
        Answer::Count(_) | Answer::AtLeast(_) => out.push_str("count,total,classes,exact"),
        Answer::Total(_) => out.push_str("value"),
        Answer::Tally(_) => out.push_str("value,count"),
        Answer::Possible(_) => out.push_str("cell,from,to"),
        Answer::Estimate(_) => out.push_str("estimate,low,high,exact"),
    }
    out.push('\n');
}

/// The solution's fields, which are empty if there is none.
fn push_values(out: &mut String, page: &Page, solved: Option<Solved>) {
    let Some(solved) = solved else {
        if page.options.show.is_none() {
            out.push_str(&",".repeat(page.cell_names().len().saturating_sub(1)));
        }
        return;
    };
    match page.shown(solved) {
        Some(values) => push_shown(out, values),
        None => join(out, ',', solved.shown(), push_integer),
    }
}

/// Appends text as a field: quoted where RFC 4180 needs it, and so that no spreadsheet takes it for a formula.
fn push_field(out: &mut String, text: &str) {
    let guard = if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let quote = if text.contains([',', '"', '\n', '\r']) { "\"" } else { "" };
    out.extend([quote, guard, &text.replace('"', "\"\""), quote]);
}
