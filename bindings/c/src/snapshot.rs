//! Rollback and saved games
//!
//! A restored world goes on exactly as the original would have, with the same ids and events.

use hairline::Snapshot;

use crate::failure::guard;
use crate::handle::{Kind, Opaque, Table};
use crate::list::{Buffer, HlCount};
use crate::pointers::{answer, slice};
use crate::status::HlStatus;
use crate::world::{HlWorld, world_mut, world_of};

/// A world as it was at one moment. Free it with hl_snapshot_free().
pub struct HlSnapshot;

static SNAPSHOTS: Table<HlSnapshot, Snapshot> = Table::new();

impl Opaque for HlSnapshot {
    const KIND: Kind = Kind::Snapshot;
}

/// Saves everything. Shapes and fixed bodies are shared, so its cost follows the other bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_snapshot(
    world: *const HlWorld,
    snapshot: *mut *mut HlSnapshot,
) -> HlStatus {
    answer(snapshot, || SNAPSHOTS.insert(world_of(world)?.snapshot()))
}

/// Goes back to a snapshot, which may come from another world, and can be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_restore(
    world: *mut HlWorld,
    snapshot: *const HlSnapshot,
) -> HlStatus {
    guard(|| {
        world_mut(world)?.restore(SNAPSHOTS.get(snapshot)?);
        Ok(())
    })
}

/// A hash of all that decides how a world goes on, to compare between players.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_state_hash(world: *const HlWorld, hash: *mut u64) -> HlStatus {
    answer(hash, || Ok(world_of(world)?.state_hash()))
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_snapshot_free(snapshot: *mut HlSnapshot) -> HlStatus {
    guard(|| SNAPSHOTS.free(snapshot))
}

/// The snapshot as bytes, for a saved game or for a player who joins late. A buffer gets all of them
/// or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_snapshot_to_bytes(
    snapshot: *const HlSnapshot,
    bytes: *mut u8,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(bytes, capacity, count).fill_whole(|| Ok(SNAPSHOTS.get(snapshot)?.to_bytes()), Ok)
}

/// Reads those bytes, from this release or an earlier one, and from any language. They are
/// checked, so they may come from a stranger.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_snapshot_from_bytes(
    bytes: *const u8,
    count: usize,
    snapshot: *mut *mut HlSnapshot,
) -> HlStatus {
    answer(snapshot, || {
        let bytes = slice("the bytes", bytes, count)?;
        SNAPSHOTS.insert(Snapshot::from_bytes(bytes)?)
    })
}
