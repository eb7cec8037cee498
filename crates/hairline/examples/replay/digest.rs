//! A hash of results that any language can repeat.
//!
//! A result is a row of 64-bit words. A number is its bits as an f64, and a
//! handle is its own bits. A flag is the number 0 or 1, and a variant is its
//! place in its enum. A list, or an option, is its length and then its items.
//! A struct is the fields that are named below, in that order.

use hairline::{
    Axis, BodyHit, BodyId, Contact, ContactPair, ContactPoint, Crush, Encounter, EncounterKind,
    Event, EventKind, Hit, Impact, Interval, Moved, Nearest, Outline, PartId, Pose, Pushed, Rect,
    Relation, Separated, Turned, Vec2, Walked,
};

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// A product carries bits only upwards, so a turn by about half a word brings
/// them down again.
const TURN: u32 = 29;

/// A hash after FNV-1a, which takes a word at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Digest(pub u64);

impl Digest {
    /// The hash of nothing.
    pub const EMPTY: Self = Self(FNV_OFFSET_BASIS);

    /// Takes in one word.
    pub fn add_word(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(FNV_PRIME).rotate_left(TURN);
    }

    /// Takes in every bit of a result.
    pub fn add(&mut self, result: impl Record) {
        result.record(self);
    }
}

/// A result that can be hashed.
pub trait Record {
    /// Adds its words.
    fn record(&self, digest: &mut Digest);
}

impl Record for f64 {
    fn record(&self, digest: &mut Digest) {
        digest.add_word(self.to_bits());
    }
}

impl Record for BodyId {
    fn record(&self, digest: &mut Digest) {
        digest.add_word(self.to_bits());
    }
}

impl<T: Record> Record for [T] {
    fn record(&self, digest: &mut Digest) {
        digest.add(self.len());
        for item in self {
            item.record(digest);
        }
    }
}

impl<T: Record> Record for Vec<T> {
    fn record(&self, digest: &mut Digest) {
        self.as_slice().record(digest);
    }
}

impl<T: Record> Record for [T; 2] {
    fn record(&self, digest: &mut Digest) {
        self.as_slice().record(digest);
    }
}

impl<T: Record> Record for Option<T> {
    fn record(&self, digest: &mut Digest) {
        self.as_slice().record(digest);
    }
}

impl<T: Record + ?Sized> Record for &T {
    fn record(&self, digest: &mut Digest) {
        T::record(self, digest);
    }
}

/// Records each type as a number, by way of the type after the arrow.
macro_rules! numbers {
    ($($name:ty => $via:ty),*) => {$(
        impl Record for $name {
            fn record(&self, digest: &mut Digest) {
                digest.add(*self as $via as f64);
            }
        }
    )*};
}

numbers!(f32 => f64, u32 => f64, usize => f64, bool => u8);
numbers!(Relation => u8, EventKind => u8, EncounterKind => u8);

/// Records each struct as these of its fields and methods. `$none` matches the
/// nothing between a method's brackets.
macro_rules! structs {
    ($($name:ty { $($field:ident $(($($none:tt)*))?),* })*) => {$(
        impl Record for $name {
            fn record(&self, digest: &mut Digest) {
                $(self.$field$(($($none)*))?.record(digest);)*
            }
        }
    )*};
}

structs! {
    Vec2 { x, y }
    Pose { position(), cos(), sin() }
    Rect { min(), max() }
    PartId { member(), index(), cell() }
    Outline { points, holes, is_closed, radius, member }
    Contact { normal, depth, part_a, part_b, is_shortest }
    ContactPoint { point, normal, depth, part_a, part_b }
    Interval { min, max }
    Axis { direction, a, b, gap }
    Hit { time, normal, point, position, started_inside, part, own_part }
    Impact { time, normal, point, pose_a, pose_b, started_inside, part_a, part_b, is_cut_short }
    BodyHit { body, hit }
    Nearest { body, distance }
    ContactPair { a, b, contact, is_sensor }
    Event { kind, a, b, is_sensor, contact() }
    Encounter { kind, mover, target, hit }
    Crush { body, pressed_by, blocked_by }
    Moved { position, hits, sensors, entered, exited, corrected_by, freed_by, crush, is_cut_short }
    Pushed { moved, shoved, crushed, crush_causes }
    Turned { pose, stopped_by, crush, is_cut_short }
    Separated { stuck, crush_causes, is_cut_short }
    Walked { moved, floor, wall, ceiling, floor_motion, is_crushed, shoved }
}
