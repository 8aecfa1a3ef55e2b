//! The file beside a checkpoint that holds its tables. Whoever holds the checkpoint holds this too.

use super::held_file::{draft_of, name_aside};
use crate::terminal;
use loshu::Checkpoint;
use loshu_messages::say;
use loshu_stored::disk;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read};
use std::path::{Path, PathBuf};

pub struct TablesFile {
    path: PathBuf,
    /// Of what the file holds. `None` while there is no file.
    revision: Option<u64>,
}

impl TablesFile {
    /// For a new checkpoint. It fails if something else has the name of its tables.
    pub fn create(checkpoint_path: &Path, checkpoint: &mut Checkpoint) -> io::Result<Self> {
        let path = tables_of(checkpoint_path);
        if path.is_file() && !starts_as_tables(&path)? {
            return Err(name_is_taken(&path));
        }
        Self::open(checkpoint_path, checkpoint)
    }

    /// Gives the checkpoint any tables that were saved. If they are of no use, their work is done again.
    pub fn open(checkpoint_path: &Path, checkpoint: &mut Checkpoint) -> io::Result<Self> {
        let path = tables_of(checkpoint_path);
        if path.is_file() {
            take_up(&path, checkpoint)?;
        } else if path.exists() || path.is_symlink() {
            return Err(name_is_taken(&path));
        }
        Ok(Self { path, revision: checkpoint.tables_revision() })
    }

    pub fn save(&mut self, checkpoint: &Checkpoint) -> io::Result<()> {
        let revision = checkpoint.tables_revision();
        if revision == self.revision {
            return Ok(());
        }
        let draft = draft_of(&self.path);
        let saved = match revision {
            Some(_) => self.write(checkpoint, &draft),
            None => remove_if_there(&self.path),
        };
        // A failure may have left a draft, and so may a kill in an earlier run.
        let _ = fs::remove_file(&draft);
        saved?;
        self.revision = revision;
        Ok(())
    }

    fn write(&self, checkpoint: &Checkpoint, draft: &Path) -> io::Result<()> {
        let file = File::create(draft)?;
        checkpoint.write_tables(BufWriter::new(&file))?;
        disk::sync(&file)?;
        disk::rename(draft, &self.path)
    }
}

fn tables_of(checkpoint_path: &Path) -> PathBuf {
    checkpoint_path.with_added_extension("tables")
}

/// Afterwards the file is there only if the checkpoint has its tables.
fn take_up(path: &Path, checkpoint: &mut Checkpoint) -> io::Result<()> {
    if !starts_as_tables(path)? {
        // It may as well be damaged tables as something of the user's.
        let new_path = name_aside(path);
        fs::rename(path, &new_path)?;
        terminal::note(say::tables_set_aside(path.display(), new_path.display()));
        return Ok(());
    }
    let read = checkpoint.read_tables(BufReader::new(File::open(path)?));
    let note = match read {
        Ok(()) if checkpoint.tables_revision().is_some() => return Ok(()),
        Ok(()) => say::tables_of_another_release(path.display()),
        Err(_) => say::tables_are_damaged(path.display()),
    };
    terminal::note(note);
    remove_if_there(path)
}

/// A file that is cut short does so as far as it goes.
fn starts_as_tables(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(Checkpoint::TABLES_HEADING.len() as u64).read_to_end(&mut start)?;
    Ok(Checkpoint::TABLES_HEADING.starts_with(&start))
}

fn name_is_taken(path: &Path) -> io::Error {
    io::Error::other(terminal::word(say::not_a_tables_file(path.display())))
}

fn remove_if_there(path: &Path) -> io::Result<()> {
    match disk::patiently(|| fs::remove_file(path)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}
