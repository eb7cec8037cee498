//! Reads the saved form of any version.
//!
//! A format that names its fields simply lacks those of later versions. In one
//! that does not, only the version tells where the snapshot ends.

use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::saved::{FIRST_WITH_ATTACHMENTS, Saved};

const FIELDS: &[&str] = &[
    "version",
    "shapes",
    "stores",
    "ignored",
    "changed",
    "departed",
    "contacts",
    "events",
    "attachments",
    "encounters",
];

pub(super) struct AnyVersion(pub Saved);

impl<'de> Deserialize<'de> for AnyVersion {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_struct("Saved", FIELDS, SavedVisitor)
            .map(Self)
    }
}

struct SavedVisitor;

impl<'de> Visitor<'de> for SavedVisitor {
    type Value = Saved;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a snapshot")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Saved, A::Error> {
        Saved::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Saved, A::Error> {
        let mut saved = Saved {
            version: next_field(&mut fields)?,
            shapes: next_field(&mut fields)?,
            stores: next_field(&mut fields)?,
            ignored: next_field(&mut fields)?,
            changed: next_field(&mut fields)?,
            departed: next_field(&mut fields)?,
            contacts: next_field(&mut fields)?,
            events: next_field(&mut fields)?,
            attachments: Default::default(),
            encounters: Default::default(),
        };
        if saved.version >= FIRST_WITH_ATTACHMENTS {
            saved.attachments = next_field(&mut fields)?;
            saved.encounters = next_field(&mut fields)?;
        }
        Ok(saved)
    }
}

/// The next field of a value whose fields have no names.
pub(crate) fn next_field<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    fields: &mut A,
) -> Result<T, A::Error> {
    fields
        .next_element()?
        .ok_or_else(|| Error::custom("what was saved ends too soon"))
}
