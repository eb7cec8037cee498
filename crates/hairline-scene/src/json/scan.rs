//! One quick pass over JSON before it is parsed.

use std::borrow::Cow;

use crate::error::{Error, Result};
use crate::limits;

/// The keys under which Tiled, LDtk and scenes list their cells.
const CELL_KEYS: [&[u8]; 3] = [b"data", b"intGridCsv", b"cells"];

/// Checks the limits, and disguises each plain list of cells as a string of the same length: as a
/// tree of values, a list of millions would take a hundred times its size.
pub(super) fn prepare(text: &str) -> Result<Cow<'_, str>> {
    let (bytes, mut prepared) = (text.as_bytes(), Cow::Borrowed(text.as_bytes()));
    let (mut at, mut values, mut depth, mut key) = (0, 0, 0usize, &bytes[..0]);
    let find = |from: usize, end: &str| {
        text.get(from..).and_then(|rest| rest.find(end)).map_or(bytes.len(), |found| from + found)
    };
    while let Some(&byte) = bytes.get(at) {
        match (byte, bytes.get(at + 1)) {
            (b'"', _) => {
                let start = at + 1;
                at = start;
                while bytes.get(at).is_some_and(|&byte| byte != b'"') {
                    at += 1 + usize::from(bytes[at] == b'\\');
                }
                key = bytes.get(start..at).unwrap_or_default();
            }
            (b'/', Some(b'/')) => at = find(at, "\n"),
            (b'/', Some(b'*')) => at = find(at + 2, "*/") + 1,
            (b'[' | b'{', _) => {
                let is_plain =
                    |byte: &&u8| byte.is_ascii_digit() || byte.is_ascii_whitespace() || **byte == b',';
                let is_cells = byte == b'[' && CELL_KEYS.contains(&std::mem::take(&mut key));
                let end =
                    at + 1 + if is_cells { bytes[at + 1..].iter().take_while(is_plain).count() } else { 0 };
                if is_cells && bytes.get(end) == Some(&b']') {
                    prepared.to_mut()[at..=end].fill(b' ');
                    (prepared.to_mut()[at], prepared.to_mut()[end], at) = (b'"', b'"', end);
                } else {
                    (values, depth) = (values + 1, depth + 1);
                }
            }
            (b']' | b'}', _) => depth = depth.saturating_sub(1),
            (b',', _) => values += 1,
            _ => {}
        }
        if values > limits::VALUES || depth > limits::NESTING {
            let problem = limits::check(values, limits::VALUES, "values").and(limits::check(
                depth,
                limits::NESTING,
                "levels of nesting",
            ));
            problem.map_err(|error| Error::at(text, at, error))?;
        }
        at += 1;
    }
    Ok(match prepared {
        Cow::Borrowed(_) => Cow::Borrowed(text),
        Cow::Owned(bytes) => Cow::Owned(String::from_utf8(bytes).map_err(Error::new)?),
    })
}
