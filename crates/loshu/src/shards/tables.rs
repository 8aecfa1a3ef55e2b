//! The tables of a checkpoint's unfinished sweeps, as a stream of bytes. They may take gigabytes, so they are not JSON.

use super::words::Words;
use super::{Checkpoint, damage};
use crate::Error;
use loshu_engine::saved::Snapshot;
use loshu_messages::say;
use std::io::{self, Read, Write};
use std::sync::Arc;

impl Checkpoint {
    /// What every stream of tables starts with.
    pub const TABLES_HEADING: &[u8] = b"loshu-tables 1\n";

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
        let (snapshots, mut words) = (self.tables.snapshots(), Words::new(&mut to));
        words.write(&[snapshots.len() as u64])?;
        for (fingerprint, Snapshot { levels, total }) in snapshots {
            words.write(&[fingerprint])?;
            words.write_list(&total.to_string().bytes().map(u64::from).collect::<Vec<_>>())?;
            words.write(&[levels.len() as u64])?;
            levels.iter().try_for_each(|level| words.write_level(level))?;
        }
        words.seal()?;
        to.flush()
    }

    /// Takes up stored tables, unless they are damaged. Those of another count are harmless, and unused.
    pub fn read_tables(&mut self, mut from: impl Read) -> Result<(), Error> {
        let mut heading = [0; Self::TABLES_HEADING.len()];
        from.read_exact(&mut heading).map_err(damage)?;
        let mut from = Words::new(from);
        let snapshots = from.number().and_then(|count| (0..count).map(|_| snapshot(&mut from)).collect());
        let snapshots = snapshots.map_err(damage)?;
        if !from.ends_in_seal().map_err(damage)? || heading != Self::TABLES_HEADING {
            return Err(damage(say::wrong_checksum()));
        }
        self.tables = Arc::new(loshu_engine::saved::SavedTables::new(snapshots));
        Ok(())
    }
}

fn snapshot(from: &mut Words<impl Read>) -> io::Result<(u64, Snapshot)> {
    let fingerprint = from.words(1)?[0];
    let digits: String = from.list()?.into_iter().map(|digit| char::from(digit as u8)).collect();
    let total = digits.parse().map_err(|_| io::ErrorKind::InvalidData)?;
    let levels = (0..from.number()?).map(|_| from.level().map(Arc::new));
    Ok((fingerprint, Snapshot { levels: levels.collect::<io::Result<_>>()?, total }))
}
