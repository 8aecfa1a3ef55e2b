//! The examples in the READMEs and the manual.

mod links;
mod markdown;
mod twins;

use crate::shell::Shell;
use crate::transcript::steps;
use crate::{File, check_each, files};
use loshu::{Format, Method, Puzzle, Solver, Technique};

fn pages() -> Vec<File> {
    [files(".", "md"), files("docs", "md"), files("docs/zh", "md")].concat()
}

/// The insides of a page's fenced blocks in one language.
pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.filter(|(label, _)| *label == language).map(|(_, body)| body).collect()
}

/// The count in a puzzle's last line, if that is like `# 12 solutions` or `# 12 个解`.
fn stated_count(text: &str) -> Option<String> {
    let comment = text.lines().last()?.strip_prefix("# ")?;
    let (count, _) = comment.split_once(" solution").or_else(|| comment.split_once(" 个解"))?;
    Some(count.replace(',', ""))
}

fn check_puzzle(text: &str) -> Result<(), String> {
    let puzzle = Puzzle::parse(text).map_err(|error| error.to_string())?;
    let Some(stated) = stated_count(text) else { return Ok(()) };
    let count = Solver::new().count(&puzzle).unwrap().to_string();
    if count == stated { Ok(()) } else { Err(format!("it has {count}")) }
}

/// Each `loshu` block parses, and has the count that it states.
#[test]
fn puzzles_have_their_stated_counts() {
    let pages = pages();
    assert!(
        pages.iter().flat_map(|page| blocks(&page.text, "loshu")).any(|text| stated_count(text).is_some())
    );
    check_each(&pages, |page| {
        let mut faults = Vec::new();
        for text in blocks(&page.text, "loshu") {
            if let Err(fault) = check_puzzle(text) {
                faults.push(format!("{}\n{text}\n{fault}", page.path.display()));
            }
        }
        faults
    });
}

/// Only the page on input shows readings that are guesses.
#[test]
fn puzzles_get_no_note_of_a_slip() {
    for page in pages().iter().filter(|page| !page.path.ends_with("input.md")) {
        for text in blocks(&page.text, "loshu") {
            let puzzle = Puzzle::parse(text).unwrap();
            assert_eq!(puzzle.notes().next(), None, "{}\n{text}", page.path.display());
            assert_eq!(puzzle.note_on_no_solution(), None, "{}\n{text}", page.path.display());
        }
    }
}

/// Each `console` block shows what a terminal would: standard output and standard error together.
#[test]
fn console_examples_print_what_they_show() {
    let pages = pages();
    assert!(pages.iter().any(|page| !blocks(&page.text, "console").is_empty()));
    check_each(&pages, |page| {
        let shell = Shell::new(&page.path);
        let mut faults = Vec::new();
        for step in blocks(&page.text, "console").into_iter().flat_map(|block| steps(block.lines())) {
            faults.extend(step.fault(&page.path, &shell.screen(step.command)));
        }
        faults
    });
}

#[test]
fn the_reference_names_every_choice() {
    let reference = include_str!("../../docs/commands.md");
    let names = Format::all().map(Format::name).chain(Method::all().map(Method::name));
    for name in names.chain(Technique::all().map(Technique::name)) {
        assert!(reference.contains(&format!("{name}`")), "docs/commands.md lacks `{name}`");
    }
}
