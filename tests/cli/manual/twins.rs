//! Each page in docs/zh says what the English page of the same name says, part by part.

use super::links::{follow, is_external};
use super::markdown::{Kind, Part, parts};
use super::stated_count;
use crate::{File, ROOT, check_each, files};
use std::collections::BTreeSet;
use std::path::Path;

/// What a part says that is the same in every language.
fn facts(page: &Path, part: &Part) -> BTreeSet<String> {
    let kind = match part.kind {
        Kind::Heading { level } => format!("a heading of level {level}"),
        Kind::Paragraph => "a paragraph".to_owned(),
        Kind::Item => "an item of a list".to_owned(),
        Kind::Row { columns } => format!("a table's row of {columns} columns"),
        Kind::Example => return BTreeSet::from([format!("the example\n{}", meaning(&part.text))]),
    };
    let mut facts = BTreeSet::from([kind]);
    facts.extend(part.code().map(|code| format!("the code `{code}`")));
    facts.extend(part.links().map(|link| format!("a link to {}", destination(page, link))));
    facts.extend(part.prose().flat_map(numbers).map(|number| format!("the number {number}")));
    facts
}

/// An example without its title, the language that it asks for, and what it prints, which another test checks.
fn meaning(example: &str) -> String {
    let is_console = example.starts_with("```console");
    let mut lines = Vec::new();
    for line in example.lines() {
        if let Some(count) = stated_count(line) {
            lines.push(format!("# {count}"));
        } else if line.starts_with("title ") {
            lines.push("title".to_owned());
        } else if !is_console || line.starts_with("$ ") {
            lines.push(line.replace(" --lang zh", ""));
        }
    }
    lines.join("\n")
}

/// The same for a heading and its translation.
fn destination(page: &Path, link: &str) -> String {
    let Some(target) = follow(page, link).filter(|_| !is_external(link)) else { return link.to_owned() };
    let name = target.file.file_name().unwrap().display();
    match target.heading {
        Some(heading) => format!("heading {} of {name}", heading + 1),
        None => name.to_string(),
    }
}

/// Those of two digits or more, since either language may spell out the others.
fn numbers(prose: &str) -> impl Iterator<Item = &str> {
    let runs = prose.split(|character: char| !character.is_ascii_digit() && character != ',');
    runs.map(|run| run.trim_matches(',')).filter(|number| number.len() > 1)
}

/// Where a page and its translation differ. Once a part is missing, the later ones cannot be compared.
fn differences(english: &File, chinese: &File) -> Vec<String> {
    let originals = parts(&english.text);
    let translations = parts(&chinese.text);
    let mut faults = Vec::new();
    for (original, translation) in originals.iter().zip(&translations) {
        let said = facts(&english.path, original);
        let translated = facts(&chinese.path, translation);
        if said == translated {
            continue;
        }
        let mut fault = format!(
            "Make these two say the same, or add the one that the other page lacks:\n{}:{}\n{}:{}",
            english.path.display(),
            original.line,
            chinese.path.display(),
            translation.line
        );
        fault.extend(said.difference(&translated).map(|fact| format!("\nOnly the English has {fact}")));
        fault.extend(translated.difference(&said).map(|fact| format!("\nOnly the Chinese has {fact}")));
        faults.push(fault);
        if originals.len() != translations.len() {
            return faults;
        }
    }
    for (page, own, other) in [(english, &originals, &translations), (chinese, &translations, &originals)] {
        if let Some(extra) = own.get(other.len()) {
            faults.push(format!("Translate the end of {}, from line {}", page.path.display(), extra.line));
        }
    }
    faults
}

#[test]
fn chinese_pages_say_what_the_english_ones_do() {
    check_each(&files("docs/zh", "md"), |chinese| {
        let path = Path::new(ROOT).join("docs").join(chinese.path.file_name().unwrap());
        let english = File { text: std::fs::read_to_string(&path).unwrap(), path };
        differences(&english, chinese)
    });
}

#[test]
fn each_kind_of_drift_is_named() {
    let page = |text: &str| File { path: Path::new(ROOT).join("docs/page.md"), text: text.to_owned() };
    let english = "# Rows\n\nA `row` has up to\n1,000 [cells](limits.md).\n\n| a | b |\n\n\
                   ```loshu\ntitle Two\nrow 2\n# 2 solutions\n```";
    let chinese = "# 一排\n\n`row` 最多有 1,000 [格](limits.md)。\n\n| 甲 | 乙 |\n\n\
                   ```loshu\ntitle 两格\nrow 2\n# 2 个解\n```";
    assert_eq!(differences(&page(english), &page(chinese)), [""; 0]);
    for (before, after, complaint) in [
        ("# Rows", "## Rows", "Only the English has a heading of level 2"),
        ("`row`", "`ring`", "Only the English has the code `ring`"),
        ("1,000", "2,000", "Only the Chinese has the number 1,000"),
        ("limits.md", "input.md#encodings", "Only the English has a link to heading 2 of input.md"),
        ("| a | b |", "| a | b |\n| c | d |", "Only the English has a table's row of 2 columns"),
        ("row 2", "ring 2", "ring 2"),
        ("# 2 solutions", "# 3 solutions", "# 3"),
        ("solutions\n```", "solutions\n```\n\nMore.", "from line 14"),
    ] {
        let faults = differences(&page(&english.replace(before, after)), &page(chinese));
        assert!(matches!(&faults[..], [fault] if fault.contains(complaint)), "{after}: {faults:?}");
    }
}
