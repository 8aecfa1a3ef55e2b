//! Links between the pages, and to other files of the project.

use super::markdown::{anchors, parts};
use super::pages;
use crate::check_each;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Target {
    pub file: PathBuf,
    /// Which of the file's headings it is, from 0.
    pub heading: Option<usize>,
}

pub fn is_external(link: &str) -> bool {
    link.contains("://")
}

/// `None` if there is no such file or heading.
pub fn follow(page: &Path, link: &str) -> Option<Target> {
    let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
    let file = if name.is_empty() { page.to_owned() } else { page.parent()?.join(name) };
    let file = file.canonicalize().ok()?;
    if anchor.is_empty() {
        return Some(Target { file, heading: None });
    }
    let heading = anchors(&fs::read_to_string(&file).ok()?).iter().position(|known| known == anchor)?;
    Some(Target { file, heading: Some(heading) })
}

#[test]
fn links_lead_somewhere() {
    check_each(&pages(), |page| {
        let mut faults = Vec::new();
        for part in parts(&page.text) {
            for link in part.links() {
                if !is_external(link) && follow(&page.path, link).is_none() {
                    faults.push(format!("{}:{}: there is no {link}", page.path.display(), part.line));
                }
            }
        }
        faults
    });
}

#[test]
fn a_missing_file_or_heading_is_noticed() {
    let readme = Path::new(crate::ROOT).join("README.md");
    assert_eq!(follow(&readme, "docs/zh/language.md#语句").unwrap().heading, Some(1));
    assert!(follow(&readme, "docs/zh/language.md#statements").is_none());
    assert!(follow(&readme, "docs/nothing.md").is_none());
}
