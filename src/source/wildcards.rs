//! `*` and `?` in the names of files. The shells of Windows leave them to the program.

use glob::MatchOptions;
use std::path::{Path, PathBuf};

/// The files that some arguments name. One that is a file's own name, or that matches nothing, stays as it is.
pub fn expand<'a>(arguments: impl IntoIterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for argument in arguments {
        let matches = matches(argument);
        if matches.is_empty() {
            paths.push(argument.clone());
        }
        paths.extend(matches);
    }
    paths
}

/// In the order of their names.
fn matches(argument: &Path) -> Vec<PathBuf> {
    let Some(pattern) = argument.to_str().filter(|text| text.contains(['*', '?']) && !argument.exists())
    else {
        return Vec::new();
    };
    let options = MatchOptions { case_sensitive: !cfg!(windows), ..MatchOptions::new() };
    // Brackets are plain characters, as they are to the commands of Windows.
    let Ok(found) = glob::glob_with(&pattern.replace('[', "[[]"), options) else { return Vec::new() };
    // The option for this panics on a name that is not Unicode.
    found.flatten().filter(|path| is_hidden(path) == is_hidden(argument)).collect()
}

/// As a checkpoint's draft and lock are.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
