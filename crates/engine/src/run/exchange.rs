//! How shards share a sweep, which none can do a part of alone.
//!
//! Each level is dealt into parts by a hash of its states. A task takes one part one step on, and posts
//! what it reaches to the parts of the next round. Any shard may do any task, and may do it again.

use super::saved::{Fingerprint, Level};
use super::{Control, Stopped};
use std::fmt::Debug;

pub struct Task<'a> {
    /// From 0. Nothing has been posted to round 0.
    pub round: usize,
    pub part: usize,
    /// What the tasks of the round before posted to this part.
    pub parcels: &'a mut dyn Iterator<Item = Level>,
    /// Sends a parcel to a part of the next round.
    pub post: &'a mut dyn FnMut(usize, Level),
    /// Called often during the work, from any thread, so that a long task is not taken for a frozen one.
    pub show_life: &'a (dyn Fn() + Sync),
}

pub trait Exchange: Debug + Send + Sync {
    fn parts(&self) -> usize;

    /// Does tasks of the sweep with this fingerprint until all its `rounds` are done, by anyone. Gives
    /// what the last posted to part 0. The posts of a task that is stopped must be dropped.
    fn take_part(
        &self,
        sweep: Fingerprint,
        rounds: usize,
        work: &mut dyn FnMut(Task) -> Result<(), Stopped>,
        control: Control,
    ) -> Result<Vec<Level>, Stopped>;
}
