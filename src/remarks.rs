//! Notes on a puzzle and the question that is asked of it, where the answer may not be what was meant.

use crate::{options, source, terminal};
use clap::ArgMatches;
use loshu::Puzzle;
use loshu_messages::say;

/// The commands whose answers `maximize` or `minimize` might be expected to change, and does not.
const COMMANDS_WITHOUT_OBJECTIVE: [&str; 3] = ["estimate", "explain", "trace"];
/// The same for `up to`, and the options that make other commands ignore it.
const COMMANDS_WITHOUT_CLASSES: [&str; 4] = ["values", "sample", "explain", "trace"];
const OPTIONS_WITHOUT_CLASSES: [&str; 4] = ["sum", "distinct", "judge", "redundant"];

pub fn make(puzzle: &Puzzle, matches: &ArgMatches) {
    for note in puzzle.coded_notes() {
        terminal::note(note.in_command_terms().text(terminal::language()));
    }

    let command = options::text(matches, "command").unwrap_or_default();
    let has_objective = puzzle.objective().is_some();
    if has_objective && COMMANDS_WITHOUT_OBJECTIVE.contains(&command) {
        terminal::note(say::objective_ignored(command));
    }
    if has_objective && options::TAKE_BEST.contains(&command) && !options::is_given(matches, "best") {
        terminal::note(say::objective_needs_best(command));
    }
    if puzzle.has_classes()
        && !options::is_given(matches, "raw")
        && let Some(question) = question_without_classes(command, matches)
    {
        terminal::note(say::classes_ignored(question));
    }

    for option in ["show", "sum", "distinct"] {
        if let Some(expression) = options::text(matches, option) {
            on_expression(puzzle, &format!("--{option}"), expression);
        }
    }
    if let Some(expression) = options::text(matches, "expression") {
        on_expression(puzzle, "EXPR", expression);
    } else if let Some(expression) = source::spare_argument(matches) {
        on_expression(puzzle, "EXPR", &expression.to_string_lossy());
    }
}

fn question_without_classes(command: &str, matches: &ArgMatches) -> Option<String> {
    if COMMANDS_WITHOUT_CLASSES.contains(&command) {
        return Some(command.to_owned());
    }
    let option = OPTIONS_WITHOUT_CLASSES.into_iter().find(|option| options::is_given(matches, option))?;
    Some(format!("--{option}"))
}

/// An expression that makes no sense is refused later, by the question.
fn on_expression(puzzle: &Puzzle, origin: &str, expression: &str) {
    for note in puzzle.notes_on(expression).unwrap_or_default() {
        terminal::note(say::in_the_option(origin, note.text(terminal::language())));
    }
}
