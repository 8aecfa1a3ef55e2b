//! The tables of a checkpoint's unfinished sweeps, as a stream of bytes. They may take gigabytes, so they are not JSON.

use crate::Checkpoint;
use crate::error::{Error, damage};
use crate::words::{Reader, Writer};
use loshu_engine::saved::{Fingerprint, SavedTables, Snapshot};
use loshu_messages::say;
use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::sync::Arc;

/// What the tables of every release start with. Their version and a line break follow.
pub const TABLES_HEADING: &[u8] = b"loshu-tables ";
const VERSION: [u8; 2] = *b"2\n";

impl Checkpoint {
    /// A number that changes whenever the tables do. `None` if there are none.
    pub fn tables_revision(&self) -> Option<u64> {
        if self.tables.is_empty() { None } else { Some(self.tables.changes()) }
    }

    pub fn write_tables(&self, mut to: impl Write) -> io::Result<()> {
        to.write_all(TABLES_HEADING)?;
        to.write_all(&VERSION)?;

        let snapshots = self.tables.snapshots();
        let mut writer = Writer::new(&mut to);
        writer.number(snapshots.len())?;
        for (Fingerprint(digest), snapshot) in snapshots {
            writer.bytes(&digest)?;
            write_snapshot(&mut writer, &snapshot)?;
        }
        writer.seal()?;
        to.flush()
    }

    /// Those of another version are passed over, since no sweep of this release has their fingerprints.
    pub fn read_tables(&mut self, mut from: impl Read) -> Result<(), Error> {
        let mut heading = [0; TABLES_HEADING.len() + VERSION.len()];
        from.read_exact(&mut heading).map_err(damage)?;
        let snapshots = match heading.strip_prefix(TABLES_HEADING) {
            Some(version) if version == VERSION => read_sealed_snapshots(Reader::new(from))?,
            Some([b'1'..=b'9', b'\n']) => BTreeMap::new(),
            _ => return Err(damage(say::no_valid_version())),
        };
        self.tables = Arc::new(SavedTables::new(snapshots));
        Ok(())
    }
}

fn write_snapshot(writer: &mut Writer<impl Write>, snapshot: &Snapshot) -> io::Result<()> {
    let digits: Vec<u64> = snapshot.total.to_string().bytes().map(u64::from).collect();
    writer.list(&digits)?;
    writer.number(snapshot.levels.len())?;
    for level in &snapshot.levels {
        writer.level(level)?;
    }
    Ok(())
}

fn read_sealed_snapshots(mut reader: Reader<impl Read>) -> Result<BTreeMap<Fingerprint, Snapshot>, Error> {
    let mut snapshots = BTreeMap::new();
    for _ in 0..reader.number().map_err(damage)? {
        let mut digest = [0; 32];
        reader.fill(&mut digest).map_err(damage)?;
        snapshots.insert(Fingerprint(digest), read_snapshot(&mut reader).map_err(damage)?);
    }
    if !reader.ends_in_seal().map_err(damage)? {
        return Err(damage(say::wrong_checksum()));
    }
    Ok(snapshots)
}

fn read_snapshot(reader: &mut Reader<impl Read>) -> io::Result<Snapshot> {
    let digits: String = reader.list()?.into_iter().map(|digit| char::from(digit as u8)).collect();
    let total = digits.parse().map_err(|_| io::ErrorKind::InvalidData)?;
    let mut levels = Vec::new();
    for _ in 0..reader.number()? {
        levels.push(Arc::new(reader.level()?));
    }
    Ok(Snapshot { levels, total })
}
