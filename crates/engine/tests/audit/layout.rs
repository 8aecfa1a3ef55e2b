//! The engine's imports run one way, and nothing outside it reaches into its stages.

use std::path::{Path, PathBuf};

/// Each folder, with the names that `lib.rs` exports from it.
const LAYERS: [&[&str]; 7] = [
    &["problem"],
    &["presolve", "Stopped", "Techniques"],
    &["symmetry"],
    &["run", "Control", "Feature", "Method", "Settings", "Stats", "Thresholds", "saved"],
    &["shapes"],
    &["methods"],
    &["questions"],
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// The first name of each path from `crate`, within braces too.
fn imports(text: &str) -> Vec<String> {
    let name = |path: &str| path.trim().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let names = |rest: &str| match rest.strip_prefix('{') {
        Some(group) => group.split('}').next().unwrap().split(',').map(name).collect(),
        None => vec![name(rest)],
    };
    text.split("crate::").skip(1).flat_map(names).filter(|name: &String| !name.is_empty()).collect()
}

#[test]
fn each_folder_uses_only_those_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut checked = 0;
    assert_eq!(
        std::fs::read_dir(&source).unwrap().count(),
        LAYERS.len() + 1,
        "`src` holds the layers and `lib.rs`"
    );
    for (at, layer) in LAYERS.iter().enumerate() {
        for file in files(&source.join(layer[0])) {
            let text = std::fs::read_to_string(&file).unwrap();
            assert!(!text.contains("super::super"), "{file:?} should name its folder from `crate`");
            for name in imports(&text) {
                // Any other name is a question or an answer, of the last layer.
                let home =
                    LAYERS.iter().position(|names| names.contains(&&name[..])).unwrap_or(LAYERS.len() - 1);
                assert!(home <= at, "{file:?} uses `{name}`, of a later folder");
                checked += 1;
            }
        }
    }
    assert!(checked > 300);
}

/// The compiler keeps other crates to what is exported, so it is enough to hold the exports to the face.
#[test]
fn the_stages_are_private() {
    const OPEN_FILES: [&str; 5] =
        ["lib.rs", "questions/sample/mod.rs", "questions/shard/mod.rs", "run/exchange.rs", "run/saved.rs"];
    const STAGES: [&str; 5] = ["problem", "presolve", "symmetry", "shapes", "methods"];
    // A split stores how symmetry was broken, as conditions on the cells' own values.
    const PART_OF_A_SPLIT: &str = "crate::symmetry::{Least, Reduction}";

    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut exports = 0;
    for file in OPEN_FILES {
        let text = std::fs::read_to_string(source.join(file)).unwrap();
        assert!(!text.contains("pub mod "), "{file} opens a whole module");
        for rest in text.split("pub use ").skip(1) {
            let (path, _) = rest.split_once(';').unwrap();
            assert!(!path.contains('*'), "{file} should name each thing that it exports");
            let mut names = path.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            assert!(
                path == PART_OF_A_SPLIT || !names.any(|name| STAGES.contains(&name)),
                "{file} exports {path}"
            );
            exports += 1;
        }
    }
    assert!(exports >= 10);
}
