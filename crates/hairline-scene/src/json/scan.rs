//! One quick pass over JSON before it is parsed.

use std::borrow::Cow;

use crate::error::{Error, Result};
use crate::limits;

/// The keys under which Tiled, LDtk and scenes list their cells.
const CELL_KEYS: [&[u8]; 3] = [b"data", b"intGridCsv", b"cells"];

/// The keys under which LDtk lists the tiles that it draws, which are not read.
const ART_KEYS: [&[u8]; 2] = [b"autoLayerTiles", b"gridTiles"];

/// Lists whose items are counted here, because parsing too many would take long.
const COUNTED: [(&str, usize); 3] = [
    ("bodies", limits::BODIES),
    ("markers", limits::BODIES),
    ("objects", limits::OBJECTS),
];

/// Checks the limits, and disguises each list of cells or of art as a string of the same length: as a
/// tree of values, a list of millions would take a hundred times its size.
pub(super) fn prepare(text: &str) -> Result<Cow<'_, str>> {
    let (bytes, mut prepared) = (text.as_bytes(), Cow::Borrowed(text.as_bytes()));
    let (mut at, mut markup, mut depth, mut key) = (0, 0, 0usize, &bytes[..0]);
    // The counted list that the scan is in, the depth of its items, and how many there have been.
    let mut counted = None::<((&str, usize), usize, usize)>;
    let find = |from: usize, end: &str| {
        text.get(from..)
            .and_then(|rest| rest.find(end))
            .map_or(bytes.len(), |found| from + found)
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
            (b'[' | b'{', _) => match bulk_length(key, &bytes[at..]) {
                Some(length) => {
                    let list = &mut prepared.to_mut()[at..at + length];
                    list.fill(b' ');
                    (list[0], list[length - 1], at, key) = (b'"', b'"', at + length - 1, &[]);
                }
                None => {
                    if let Some(((what, limit), _, count)) =
                        counted.as_mut().filter(|(_, inside, _)| *inside == depth)
                    {
                        *count += 1;
                        limits::check(*count, *limit, what)
                            .map_err(|error| Error::at(text, at, error))?;
                    }
                    depth += 1;
                    let list = COUNTED
                        .into_iter()
                        .find(|(what, _)| byte == b'[' && what.as_bytes() == key);
                    (counted, key) = (counted.or(list.map(|list| (list, depth, 0))), &[]);
                }
            },
            (b']' | b'}', _) => {
                counted = counted.filter(|(_, inside, _)| *inside < depth);
                depth = depth.saturating_sub(1);
            }
            _ => {}
        }
        markup += limits::markup_weight(byte);
        if markup > limits::MARKUP || depth > limits::NESTING {
            let problem = limits::check(markup, limits::MARKUP, "units of markup")
                .and(limits::check(depth, limits::NESTING, "levels of nesting"));
            problem.map_err(|error| Error::at(text, at, error))?;
        }
        at += 1;
    }
    Ok(match prepared {
        Cow::Borrowed(_) => Cow::Borrowed(text),
        Cow::Owned(bytes) => Cow::Owned(String::from_utf8(bytes).map_err(Error::new)?),
    })
}

/// The length of the list that `rest` starts with, if it is a plain one of cells or of art.
fn bulk_length(key: &[u8], rest: &[u8]) -> Option<usize> {
    let holds_art = ART_KEYS.contains(&key);
    if rest[0] != b'[' || !(holds_art || CELL_KEYS.contains(&key)) {
        return None;
    }
    let mut is_nested = false;
    for (place, byte) in rest.iter().enumerate().skip(1) {
        match byte {
            b'0'..=b'9' | b',' | b' ' | b'\t' | b'\r' | b'\n' => {}
            b']' if !is_nested => return Some(place + 1),
            b'[' | b']' if holds_art && is_nested == (*byte == b']') => is_nested = !is_nested,
            b'a'..=b'z' | b'"' | b':' | b'{' | b'}' | b'.' | b'-' if holds_art => {}
            _ => break,
        }
    }
    None
}
