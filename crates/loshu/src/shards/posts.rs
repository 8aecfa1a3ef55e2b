//! The file of what one task of a shared sweep posted: its parcels, each sealed, then a sealed list of
//! each one's part and position, and last the position of that list.

use super::words::Words;
use loshu_engine::saved::Level;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

pub struct Draft {
    file: BufWriter<File>,
    index: Vec<u64>,
}

impl Draft {
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self { file: BufWriter::new(File::create(path)?), index: Vec::new() })
    }

    pub fn post(&mut self, part: usize, parcel: &Level) -> io::Result<()> {
        self.index.extend([part as u64, self.file.stream_position()?]);
        let mut words = Words::new(&mut self.file);
        words.write_level(parcel)?;
        words.seal()
    }

    pub fn finish(mut self) -> io::Result<()> {
        let (position, mut words) = (self.file.stream_position()?, Words::new(&mut self.file));
        words.write_list(&self.index)?;
        words.seal()?;
        self.file.write_all(&position.to_le_bytes())?;
        self.file.into_inner()?.sync_all()
    }
}

/// The parcels in a file that are for `part`, each read when its turn comes.
pub fn parcels(path: &Path, part: usize) -> io::Result<impl Iterator<Item = io::Result<Level>> + use<>> {
    let (mut file, mut position) = (BufReader::new(File::open(path)?), [0; 8]);
    file.seek(SeekFrom::End(-8)).and_then(|_| file.read_exact(&mut position)).map_err(as_damage)?;
    let index = sealed(&mut file, u64::from_le_bytes(position), |words| words.list())?;
    let own: Vec<u64> = index.chunks_exact(2).filter(|it| it[0] == part as u64).map(|it| it[1]).collect();
    Ok(own.into_iter().map(move |position| sealed(&mut file, position, |words| words.level())))
}

fn sealed<T>(
    file: &mut BufReader<File>,
    position: u64,
    read: impl FnOnce(&mut Words<&mut BufReader<File>>) -> io::Result<T>,
) -> io::Result<T> {
    file.seek(SeekFrom::Start(position)).map_err(as_damage)?;
    let mut words = Words::new(file);
    let content = read(&mut words).map_err(as_damage)?;
    words.ends_in_seal().map_err(as_damage)?.then_some(content).ok_or(io::ErrorKind::InvalidData.into())
}

/// These come of a position or a length that cannot be right.
fn as_damage(error: io::Error) -> io::Error {
    use io::ErrorKind::*;
    if matches!(error.kind(), UnexpectedEof | InvalidInput) { InvalidData.into() } else { error }
}
