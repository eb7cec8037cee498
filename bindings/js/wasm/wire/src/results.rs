//! The library's results. `src/results.ts` and `src/world/reports.ts` read the
//! fields in the same order.

use hairline::{
    Axis, BodyHit, Contact, ContactPair, ContactPoint, Crush, Encounter, EncounterKind, Event,
    EventKind, Hit, Impact, Interval, Moved, Nearest, Outline, Pair, Part, PartId, Pushed,
    Relation, RoomReport, Separated, StrokeKind, Turned, Vec2, Walked,
};

use crate::call::{Reply, Write};
use crate::plain::Words;

/// Each is its place in the enum.
macro_rules! variants {
    ($($kind:ty),*) => {$(
        impl Write for $kind {
            fn write(self, reply: &mut Reply) {
                reply.write(self as u8);
            }
        }
    )*};
}

variants!(EncounterKind, EventKind, Relation, StrokeKind);

/// Each is these of its fields and methods. `$none` matches the nothing between
/// a method's brackets, since a repetition needs a variable to follow.
macro_rules! structs {
    ($($kind:ty { $($field:ident $(($($none:tt)*))?),* })*) => {$(
        impl Write for $kind {
            fn write(self, reply: &mut Reply) {
                $(reply.write(self.$field$(($($none)*))?);)*
            }
        }
    )*};
}

structs! {
    PartId { member(), index(), cell() }
    Part { id, points, radius }
    Outline { points, holes, is_closed, radius, member }
    ContactPoint { point, normal, depth, part_a, part_b }
    Interval { min, max }
    Axis { direction, a, b, gap }
    Hit { time, normal, point, position, started_inside, part, own_part }
    Impact { time, normal, point, pose_a, pose_b, started_inside, part_a, part_b, is_cut_short }
    BodyHit { body, tag, hit }
    Nearest { body, distance }
    RoomReport { pose, is_cut_short }
    Pair { a, b, relation, is_sensor }
    ContactPair { a, b, contact, is_sensor }
    Event { kind, a, b, tag_a, tag_b, is_sensor, contact() }
    Encounter { kind, mover, target, mover_tag, target_tag, hit }
    Crush { body, pressed_by, blocked_by }
    Moved { position, hits, sensors, entered, exited, corrected_by, freed_by, crush, is_cut_short }
    Pushed { moved, shoved, crushed, crush_causes }
    Turned { pose, stopped_by, crush, is_cut_short }
    Separated { stuck, crush_causes, is_cut_short }
}

/// A frame has thousands, and nearly all are between convex shapes. For those,
/// one flag stands for the last three fields.
impl Write for Contact {
    fn write(self, reply: &mut Reply) {
        let first = PartId::from_bits(0);
        let is_plain = self.is_shortest && self.part_a == first && self.part_b == first;
        let Vec2 { x, y } = self.normal;
        reply.write(Words([
            x.into(),
            y.into(),
            self.depth.into(),
            is_plain.into(),
        ]));
        if !is_plain {
            reply.write((self.part_a, self.part_b, self.is_shortest));
        }
    }
}

impl Write for Walked {
    fn write(self, reply: &mut Reply) {
        let up = self.clipping().up;
        reply.write((self.moved, self.floor, self.wall, self.ceiling));
        reply.write((self.floor_motion, self.is_crushed, self.shoved, up));
    }
}
