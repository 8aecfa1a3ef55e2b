//! Whatever has become of a checkpoint's tables, it goes on, and destroys no file that may be the user's.

use crate::{answer, loshu, remarks};
use std::fs;
use std::path::Path;
use std::process::Output;

fn count(folder: &Path) -> Output {
    loshu(folder, &["count", "queens", "--checkpoint", "saved"]).output().unwrap()
}

#[test]
fn tables_that_are_cut_damaged_or_of_another_release_are_dropped_with_a_note() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    answer(count(folder));
    let with_heading = |heading: &str, byte: u8| [heading.as_bytes(), &[byte; 100]].concat();
    for (tables, note) in [
        (Vec::new(), "is damaged"),
        (b"loshu-t".to_vec(), "is damaged"),
        (b"loshu-tables 2".to_vec(), "is damaged"),
        (with_heading("loshu-tables 2\n", 0), "is damaged"),
        (with_heading("loshu-tables 2\n", 0xff), "is damaged"),
        (with_heading("loshu-tables ", 0), "is damaged"),
        (with_heading("loshu-tables 1\n", 0), "another release"),
    ] {
        fs::write(folder.join("saved.tables"), &tables).unwrap();
        let end = count(folder);
        assert!(remarks(&end).contains(note), "{tables:?}: {}", remarks(&end));
        assert_eq!(answer(end), "92");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1, "only the checkpoint is left");
    }
}

#[test]
fn tables_that_are_damaged_beyond_recognition_are_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    answer(count(folder));
    let files = [("saved.tables.old-1", &b"someone's own notes"[..]), ("saved.tables.old-2", &[0; 4096])];
    for (name, bytes) in files {
        fs::write(folder.join("saved.tables"), bytes).unwrap();
        let end = count(folder);
        assert!(remarks(&end).contains(name), "{}", remarks(&end));
        assert_eq!(answer(end), "92");
    }
    for (name, bytes) in files {
        assert_eq!(fs::read(folder.join(name)).unwrap(), bytes);
    }
}

#[test]
fn a_new_checkpoint_leaves_alone_what_has_the_name_of_its_tables() {
    let folder = tempfile::tempdir().unwrap();
    let tables = folder.path().join("saved.tables");
    fs::write(&tables, "someone's own notes").unwrap();
    let end = count(folder.path());
    assert!(end.status.code() == Some(2) && remarks(&end).contains("holds something else"), "{end:?}");
    assert_eq!(fs::read_to_string(&tables).unwrap(), "someone's own notes");
}
