//! The stored form of a walker. A change to it needs a new version, and a way
//! to read the old ones.
//!
//! Version 1 has no number. In a format that leaves out the names of fields, it
//! starts with the walker's handle. Later versions start with a pair of the
//! same form, whose first number is no body's index.

use alloc::vec::Vec;
use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::drop::{Dropping, NONE_DROPPED};
use super::limits::MaxSlope;
use super::ride::Support;
use super::settings::Walker;
use crate::math::{Pose, Vec2};
use crate::motion::solids::Platform;
use crate::world::{BodyId, next_field};
#[cfg(feature = "bytes")]
use crate::world::{ByteFormat, DecodeError};

const MARK: u32 = u32::MAX;
const VERSION: u32 = 3;
const FIRST_WITH_CORNER_CORRECTION: u32 = 3;

/// The fields of every version. A format without names reads at most this many.
const FIELDS: &[&str] = &[
    "format",
    "body",
    "up",
    "max_slope",
    "step_height",
    "snaps",
    "pushes",
    "drops_through",
    "support",
    "dropped",
    "dropping_feet",
    "corner_correction",
    "footing",
];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Walker")]
struct Saved {
    /// [`MARK`] and the version.
    #[serde(default = "first_format")]
    format: (u32, u32),
    body: BodyId,
    up: Vec2,
    max_slope: f32,
    step_height: f32,
    snaps: bool,
    pushes: bool,
    drops_through: bool,
    #[serde(default)]
    support: Option<Support>,
    #[serde(default)]
    dropped: Vec<Platform>,
    #[serde(default)]
    dropping_feet: Vec2,
    #[serde(default)]
    corner_correction: f32,
    /// Only in version 1.
    #[serde(default, skip_serializing)]
    footing: Option<FirstSupport>,
}

fn first_format() -> (u32, u32) {
    (MARK, 1)
}

/// A [`Support`] in version 1.
#[derive(Deserialize)]
#[serde(rename = "Footing")]
struct FirstSupport {
    floor: BodyId,
    floor_pose: Pose,
    normal: Vec2,
    point: Vec2,
    position: Vec2,
}

#[cfg(feature = "bytes")]
impl Walker {
    const FORMAT: ByteFormat = ByteFormat {
        magic: *b"HLWK",
        version: VERSION,
    };

    /// The walker as bytes, to save beside those of a
    /// [`Snapshot`](crate::Snapshot::to_bytes).
    pub fn to_bytes(&self) -> Vec<u8> {
        Self::FORMAT.encode(self)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, in this release or an
    /// earlier one.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, are not a walker, or come from a later version
    /// of the format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::FORMAT.decode(bytes)
    }
}

impl Serialize for Walker {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = Saved {
            format: (MARK, VERSION),
            body: self.body,
            up: self.up,
            max_slope: self.max_slope.radians,
            step_height: self.step_height,
            snaps: self.snaps,
            pushes: self.pushes,
            drops_through: self.wants_to_drop,
            support: self.support,
            dropped: self.dropping.platforms.into_iter().flatten().collect(),
            dropping_feet: self.dropping.feet,
            corner_correction: self.corner_correction,
            footing: None,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Walker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = deserializer.deserialize_struct("Walker", FIELDS, SavedVisitor)?;
        check_format(saved.format)?;
        let mut dropped = NONE_DROPPED;
        if saved.dropped.len() > dropped.len() {
            return Err(Error::custom(
                "a walker is dropping through too many platforms",
            ));
        }
        for (place, platform) in dropped.iter_mut().zip(saved.dropped) {
            *place = Some(platform);
        }
        let migrated = saved.footing.map(|old| Support {
            floor: old.floor,
            floor_pose: old.floor_pose,
            normal: old.normal,
            point: old.point,
            is_corner: false,
            position: old.position,
            feet: None,
        });
        let support = saved.support.or(migrated);
        if support.is_some_and(|support| !is_finite(&support)) {
            return Err(Error::custom(
                "a walker's floor has a number that is not finite",
            ));
        }
        Ok(Self {
            body: saved.body,
            up: saved.up,
            max_slope: MaxSlope::new(saved.max_slope),
            step_height: saved.step_height,
            corner_correction: saved.corner_correction,
            snaps: saved.snaps,
            pushes: saved.pushes,
            wants_to_drop: saved.drops_through,
            support,
            dropping: Dropping {
                platforms: dropped,
                feet: saved.dropping_feet,
            },
        })
    }
}

fn check_format<E: Error>((mark, version): (u32, u32)) -> Result<(), E> {
    if mark != MARK {
        return Err(E::custom("this is not the format of a walker"));
    } else if (1..=VERSION).contains(&version) {
        return Ok(());
    }
    Err(E::custom(format_args!(
        "the walker is of version {version}, and this release reads up to {VERSION}"
    )))
}

fn is_finite(support: &Support) -> bool {
    let vectors = [
        support.normal,
        support.point,
        support.position,
        support.feet.unwrap_or_default(),
    ];
    support.floor_pose.is_finite() && vectors.iter().all(|vector| vector.is_finite())
}

struct SavedVisitor;

impl<'de> Visitor<'de> for SavedVisitor {
    type Value = Saved;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a walker")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Saved, A::Error> {
        Saved::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Saved, A::Error> {
        let head: (u32, u32) = next_field(&mut fields)?;
        let is_first = head.0 != MARK;
        let format = if is_first { first_format() } else { head };
        check_format(format)?;
        let body = if is_first {
            BodyId::from_bits(u64::from(head.0) << 32 | u64::from(head.1))
        } else {
            next_field(&mut fields)?
        };
        let mut saved = Saved {
            format,
            body,
            up: next_field(&mut fields)?,
            max_slope: next_field(&mut fields)?,
            step_height: next_field(&mut fields)?,
            snaps: next_field(&mut fields)?,
            pushes: next_field(&mut fields)?,
            drops_through: next_field(&mut fields)?,
            support: None,
            dropped: Vec::new(),
            dropping_feet: Vec2::ZERO,
            corner_correction: 0.0,
            footing: None,
        };
        if is_first {
            saved.footing = next_field(&mut fields)?;
        } else {
            saved.support = next_field(&mut fields)?;
            saved.dropped = next_field(&mut fields)?;
            saved.dropping_feet = next_field(&mut fields)?;
        }
        if format.1 >= FIRST_WITH_CORNER_CORRECTION {
            saved.corner_correction = next_field(&mut fields)?;
        }
        Ok(saved)
    }
}
