//! What the random puzzles must reach, and that the reference keeps up with the manual.

use crate::meaning::compare::Expected;
use crate::meaning::random::Family;
use crate::meaning::reference::clues::{CLUE_KINDS, Shape};
use crate::meaning::reference::figures::LISTS;
use crate::meaning::reference::forms::FORMS;
use crate::meaning::tree::{Puzzle, Statement};
use std::collections::BTreeSet;

const POOLS: [&str; 4] = ["a 0", "a gap", "a negative number", "repeats"];

/// What a family is there for, by the names that `write` and `circumstances` use.
pub fn demanded_of(family: Family) -> Vec<String> {
    let listed: &[&str] = match family {
        Family::Forms => &["cells", "free", "base", "maximize", "minimize", "a list made by for"],
        Family::Names => &[
            "let",
            "a function of one's own",
            "for with one rule",
            "for with indented lines",
            "for with if",
            "several for",
            "a pattern that unpacks",
        ],
        Family::Figures => {
            &["up to rotation", "up to reflection", "up to symmetry", "up to cycles", "a hole"]
        }
        Family::Clues => &[
            "unmarked",
            "a kind of one's own",
            "a clue as a test",
            "clue in a loop",
            "labels in a hole",
            "a label that is not given",
            "a label in place of a default",
        ],
        Family::Classes => {
            &["up to rows", "up to columns", "up to translation", "up to values", "up to cycles", "a hole"]
        }
        Family::School => &[
            "a word",
            "a letter",
            "a box",
            "base",
            "allow leading zeros",
            "numerals",
            "sign Plus",
            "sign Minus",
            "sign Times",
            "sign Divide",
            "sign Join",
            "any brackets",
            "any brackets without signs",
            "a run as the objective",
            "uses",
            "a decimal point",
        ],
        Family::Arrays => &[
            "free with 1 sizes",
            "free with 2 sizes",
            "hidden with 0 sizes",
            "hidden with 1 sizes",
            "hidden with 2 sizes",
            "an undefined number",
        ],
        Family::Guards => &["an undefined number"],
    };

    let mut demanded: Vec<String> = listed.iter().map(ToString::to_string).collect();
    match family {
        Family::Forms => {
            demanded.extend(FORMS.iter().map(|form| form.name()));
            demanded.extend(["an undefined number", "an undefined list", "a fraction"].map(String::from));
            demanded.extend(POOLS.map(|pool| format!("a pool with {pool}")));
        }
        Family::Figures => {
            for (shape, names) in LISTS {
                demanded.push(format!("drawn {shape}"));
                demanded.extend(names.iter().map(|name| format!("{shape} {name}")));
            }
        }
        Family::Clues => {
            for kind in CLUE_KINDS {
                demanded.extend(POOLS.map(|pool| format!("clue {} on a pool with {pool}", kind.name)));
                if !matches!(
                    kind.shape,
                    Shape::Line | Shape::Slant | Shape::Cell | Shape::Corner | Shape::Twins
                ) {
                    demanded.push(format!("map of {}", kind.name));
                }
            }
        }
        Family::Names | Family::School | Family::Guards | Family::Arrays | Family::Classes => {}
    }
    demanded
}

/// What the puzzle has or meets, beyond the forms in its text.
pub fn circumstances(puzzle: &Puzzle, expected: &Expected) -> Vec<String> {
    let mut found = BTreeSet::new();
    if puzzle.figure.as_ref().is_some_and(|figure| figure.has_holes()) {
        found.insert("a hole".to_string());
    }
    for (_, verdict) in &expected.verdicts {
        let met = [
            ("an undefined number", verdict.met.undefined_number),
            ("an undefined list", verdict.met.undefined_list),
            ("a fraction", verdict.met.fraction),
        ];
        found.extend(met.iter().filter(|(_, was_met)| *was_met).map(|(name, _)| name.to_string()));
    }

    for pool in oddities_of_the_pool(puzzle) {
        found.insert(format!("a pool with {pool}"));
        for statement in &puzzle.statements {
            if let Statement::Clue(clue) = statement {
                found.insert(format!("clue {} on a pool with {pool}", clue.kind.name));
            }
        }
    }
    found.into_iter().collect()
}

/// Those of `POOLS` that apply.
fn oddities_of_the_pool(puzzle: &Puzzle) -> Vec<&'static str> {
    let Some(pool) = &puzzle.pool else { return Vec::new() };
    let applies = [
        pool.entries.contains(&0),
        pool.entries.windows(2).any(|pair| pair[1] > pair[0] + 1),
        pool.entries.iter().any(|&entry| entry < 0),
        pool.repeats || pool.entries.windows(2).any(|pair| pair[0] == pair[1]),
    ];
    POOLS.into_iter().zip(applies).filter(|(_, applies)| *applies).map(|(name, _)| name).collect()
}

#[test]
fn every_standard_clue_is_read_from_its_own_instruction() {
    let mut standard = Vec::new();
    for paragraph in include_str!("../../../src/clues/standard.loshu").split("\nclue ").skip(1) {
        let (name, _) = paragraph.split_once('(').unwrap();
        let (_, says) = paragraph.split_once("says \"").unwrap();
        standard.push((name, says.split('"').next().unwrap()));
    }
    let read: Vec<_> = CLUE_KINDS.iter().map(|kind| (kind.name, kind.says)).collect();
    assert_eq!(read, standard);
}

/// The pieces of code in the first column of the manual's tables that have this heading.
fn first_column(heading: &str) -> Vec<&'static str> {
    let pages =
        [include_str!("../../../../../docs/language.md"), include_str!("../../../../../docs/reference.md")];
    let paragraphs = pages.into_iter().flat_map(|page| page.split("\n\n"));
    let rows = paragraphs.filter(|table| table.starts_with(&format!("| {heading} |"))).flat_map(str::lines);
    let codes: Vec<&str> =
        rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect();
    assert!(!codes.is_empty(), "the manual has no table headed {heading}");
    codes
}

#[test]
fn the_reference_has_every_function_figure_and_list_of_the_manual() {
    let name = |code: &'static str| code.split(['(', ' ']).next().unwrap();
    for function in [first_column("Function"), first_column("Test")].concat().into_iter().map(name) {
        assert!(FORMS.iter().any(|form| form.text == format!("{function}({{…}})")), "{function} has no form");
    }
    for figure in first_column("Figure").into_iter().map(name) {
        assert!(LISTS.iter().any(|(shape, _)| *shape == figure), "{figure} has no lists");
    }
    for list in first_column("List").into_iter().map(name) {
        assert!(LISTS.iter().any(|(_, names)| names.contains(&list)), "no figure has {list}");
    }
}
