//! Saved values as bytes: four letters that say what it is, a version, the
//! value in postcard's format, and a checksum of all those.

use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Why bytes could not be read back.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what the fields are")]
pub enum DecodeError {
    #[error("the bytes were not saved by this type's `to_bytes`")]
    WrongKind,
    #[error("the bytes are of version {version}, and this release reads up to {latest}")]
    NewerVersion { version: u32, latest: u32 },
    #[error("the bytes have been cut short, added to or changed since they were saved")]
    Damaged,
    #[error("the bytes are whole, but cannot be loaded: {cause}")]
    Invalid { cause: String },
}

/// One kind of saved value.
pub(crate) struct ByteFormat {
    pub magic: [u8; 4],
    pub version: u32,
}

impl ByteFormat {
    pub fn encode(&self, value: &impl Serialize) -> Vec<u8> {
        let header = [self.magic, self.version.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(value, header)
            .expect("postcard refuses only sequences of unknown length, and none is saved");
        bytes.extend(checksum(&bytes));
        bytes
    }

    pub fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, DecodeError> {
        if !bytes.starts_with(&self.magic) {
            return Err(DecodeError::WrongKind);
        }
        let (content, sum) = bytes.split_last_chunk().ok_or(DecodeError::Damaged)?;
        if *sum != checksum(content) {
            return Err(DecodeError::Damaged);
        }
        let after_magic = content.get(self.magic.len()..).unwrap_or_default();
        let (version, value) = after_magic
            .split_first_chunk()
            .ok_or(DecodeError::Damaged)?;
        let version = u32::from_le_bytes(*version);
        if version > self.version {
            return Err(DecodeError::NewerVersion {
                version,
                latest: self.version,
            });
        }
        match postcard::take_from_bytes(value) {
            Ok((value, [])) => Ok(value),
            _ => Err(DecodeError::Damaged),
        }
    }
}

/// FNV-1a, of 64 bits.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    let mut hash = OFFSET_BASIS;
    for &byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    }
    hash.to_le_bytes()
}
