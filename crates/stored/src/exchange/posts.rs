//! The file of what one task of a shared sweep posted: its parcels, each sealed, then a sealed index of
//! each one's part and position, and last the position of that index.

use crate::disk;
use crate::words::{Reader, Writer};
use loshu_engine::saved::Level;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// Posts that nobody can see yet. They are removed if they are dropped unpublished.
pub struct Draft {
    path: PathBuf,
    file: BufWriter<File>,
    index: Vec<u64>,
    is_published: bool,
}

impl Draft {
    /// It takes a name that is new, since a frozen shard may yet wake and write to its own draft.
    pub fn create(posts: &Path) -> io::Result<Self> {
        let mut earlier_drafts = 0;
        loop {
            let path = posts.with_extension(format!("draft-{earlier_drafts}"));
            match File::create_new(&path) {
                Ok(file) => {
                    let file = BufWriter::new(file);
                    return Ok(Self { path, file, index: Vec::new(), is_published: false });
                }
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => earlier_drafts += 1,
                Err(error) => return Err(error),
            }
        }
    }

    pub fn post(&mut self, part: usize, parcel: &Level) -> io::Result<()> {
        self.index.extend([part as u64, self.file.stream_position()?]);
        let mut writer = Writer::new(&mut self.file);
        writer.level(parcel)?;
        writer.seal()
    }

    pub fn publish(mut self, posts: &Path) -> io::Result<()> {
        let index_position = self.file.stream_position()?;
        let mut writer = Writer::new(&mut self.file);
        writer.list(&self.index)?;
        writer.seal()?;
        self.file.write_all(&index_position.to_le_bytes())?;
        self.file.flush()?;
        disk::sync(self.file.get_ref())?;

        // Another shard may have done the task meanwhile, and others may be reading its file.
        if !posts.try_exists()? {
            disk::rename(&self.path, posts)?;
            self.is_published = true;
        }
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if !self.is_published {
            // What is left goes with its round.
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// The parcels that some files hold for one part, each read when its turn comes.
pub struct Inbox {
    part: usize,
    unopened: std::vec::IntoIter<PathBuf>,
    open: Option<BufReader<File>>,
    /// Of the parcels that are still to be read from the open file.
    positions: std::vec::IntoIter<u64>,
}

impl Inbox {
    pub fn new(files: Vec<PathBuf>, part: usize) -> Self {
        Self { part, unopened: files.into_iter(), open: None, positions: Vec::new().into_iter() }
    }

    pub fn next_parcel(&mut self) -> io::Result<Option<Level>> {
        loop {
            if let Some(file) = &mut self.open
                && let Some(position) = self.positions.next()
            {
                return sealed(file, position, |reader| reader.level()).map(Some).map_err(as_damage);
            }
            let Some(path) = self.unopened.next() else { return Ok(None) };
            let file = self.open.insert(BufReader::new(File::open(path)?));
            self.positions = positions(file, self.part).map_err(as_damage)?.into_iter();
        }
    }
}

/// Where the parcels for `part` lie.
fn positions(file: &mut BufReader<File>, part: usize) -> io::Result<Vec<u64>> {
    // Each system has its own error for a seek that cannot be right, so none is made.
    let mut last_bytes = [0; 8];
    let index_end = file.get_ref().metadata()?.len().saturating_sub(last_bytes.len() as u64);
    file.seek(SeekFrom::Start(index_end))?;
    file.read_exact(&mut last_bytes)?;
    let index_position = u64::from_le_bytes(last_bytes).min(index_end);
    let index = sealed(file, index_position, |reader| reader.list())?;

    let (entries, _) = index.as_chunks();
    let own = entries.iter().filter(|&&[receiver, _]| receiver == part as u64);
    Ok(own.map(|&[_, position]| position).collect())
}

fn sealed<T>(
    file: &mut BufReader<File>,
    position: u64,
    read: impl FnOnce(&mut Reader<&mut BufReader<File>>) -> io::Result<T>,
) -> io::Result<T> {
    file.seek(SeekFrom::Start(position))?;
    let mut reader = Reader::new(file);
    let content = read(&mut reader)?;
    if !reader.ends_in_seal()? {
        return Err(io::ErrorKind::InvalidData.into());
    }
    Ok(content)
}

/// An early end comes of a position or a length that cannot be right.
fn as_damage(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => io::ErrorKind::InvalidData.into(),
        _ => error,
    }
}
