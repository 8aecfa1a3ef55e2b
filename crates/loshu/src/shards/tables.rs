//! The tables of a checkpoint's unfinished sweeps, as a stream of bytes. They may take gigabytes, so they are not JSON.

use super::words::Words;
use super::{Checkpoint, damage};
use crate::Error;
use loshu_engine::saved::{Fingerprint, Snapshot};
use loshu_messages::say;
use std::io::{self, Read, Write};
use std::sync::Arc;

const VERSION: [u8; 2] = *b"2\n";

impl Checkpoint {
    /// What every stream of tables starts with.
    pub const TABLES_HEADING: &[u8] = b"loshu-tables ";

    /// A number that changes whenever the tables do. `None` if there are none.
    ///
    /// A method that merges partial fillings keeps its progress in tables, which
    /// [`to_json`](Self::to_json) leaves out. Without them it starts its unit again, and is still right.
    pub fn tables_revision(&self) -> Option<u64> {
        (!self.tables.is_empty()).then(|| self.tables.changes())
    }

    /// Stores the tables. Any thread may do so while the count goes on.
    pub fn write_tables(&self, mut to: impl Write) -> io::Result<()> {
        to.write_all(Self::TABLES_HEADING)?;
        to.write_all(&VERSION)?;
        let (snapshots, mut words) = (self.tables.snapshots(), Words::new(&mut to));
        words.write(&[snapshots.len() as u64])?;
        for (fingerprint, Snapshot { levels, total }) in snapshots {
            words.write(
                &fingerprint.0.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect::<Vec<_>>(),
            )?;
            words.write_list(&total.to_string().bytes().map(u64::from).collect::<Vec<_>>())?;
            words.write(&[levels.len() as u64])?;
            levels.iter().try_for_each(|level| words.write_level(level))?;
        }
        words.seal()?;
        to.flush()
    }

    /// Takes up stored tables, unless they are damaged. Those of another count are harmless, and unused.
    pub fn read_tables(&mut self, mut from: impl Read) -> Result<(), Error> {
        let mut heading = [0; Self::TABLES_HEADING.len() + VERSION.len()];
        from.read_exact(&mut heading).map_err(damage)?;
        match heading.strip_prefix(Self::TABLES_HEADING) {
            Some(version) if version == VERSION => {}
            Some([b'1'..=b'9', b'\n']) => return Ok(()),
            _ => return Err(damage(say::no_valid_version())),
        }
        let mut from = Words::new(from);
        let snapshots = from.number().and_then(|count| (0..count).map(|_| snapshot(&mut from)).collect());
        let snapshots = snapshots.map_err(damage)?;
        if !from.ends_in_seal().map_err(damage)? {
            return Err(damage(say::wrong_checksum()));
        }
        self.tables = Arc::new(loshu_engine::saved::SavedTables::new(snapshots));
        Ok(())
    }
}

fn snapshot(from: &mut Words<impl Read>) -> io::Result<(Fingerprint, Snapshot)> {
    let digest: Vec<u8> = from.words(4)?.into_iter().flat_map(u64::to_le_bytes).collect();
    let fingerprint = Fingerprint(digest.try_into().expect("four words are 32 bytes"));
    let digits: String = from.list()?.into_iter().map(|digit| char::from(digit as u8)).collect();
    let total = digits.parse().map_err(|_| io::ErrorKind::InvalidData)?;
    let levels = (0..from.number()?).map(|_| from.level().map(Arc::new));
    Ok((fingerprint, Snapshot { levels: levels.collect::<io::Result<_>>()?, total }))
}
