//! Seeing that the system is about to refuse memory.
//!
//! Rust ends the program when an ordinary allocation fails. So long work asks now and then for a block that it
//! does not need, and gives way while there is still room to say what it knows.

/// A search stops when it cannot have so many more bytes.
const ROOM_TO_STOP: usize = 16 << 20;
/// Tables that can be cut stop growing sooner, so that their count goes on.
const ROOM_BESIDE_TABLES: usize = 24 << 20;

/// Whether the system has so little memory left to give that a search should stop.
pub fn is_memory_refused() -> bool {
    !has_room_for(ROOM_TO_STOP)
}

pub fn has_room_beside_tables() -> bool {
    has_room_for(ROOM_BESIDE_TABLES)
}

/// The block is never touched, so it takes no pages.
fn has_room_for(bytes: usize) -> bool {
    let mut block = Vec::<u8>::new();
    let is_given = block.try_reserve_exact(bytes).is_ok();
    // The compiler may otherwise leave out an allocation that nothing uses.
    std::hint::black_box(&block);
    is_given
}
