//! Text as people save it, and as it is safe to show.

use crate::error::{Error, Result};

/// UTF-8 or UTF-16, with or without a byte-order mark.
pub(crate) fn decode(bytes: Vec<u8>) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks();
        let text = char::decode_utf16(pairs.iter().copied().map(unit))
            .collect::<std::result::Result<String, _>>();
        text.ok()
            .filter(|_| rest.is_empty())
            .ok_or_else(|| Error::new("the file is damaged UTF-16"))
    };
    match &bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Err(Error::new("the file is UTF-32; save it as UTF-8"))
        }
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=255, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0, 1..=255, ..] => utf16(&bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, bytes @ ..] | bytes => {
            str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
                let valid = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
                Error::at(
                    &valid,
                    valid.len(),
                    "this is not UTF-8 text; save the file as UTF-8",
                )
            })
        }
    }
}

/// The text with control characters and those that reorder text written as escapes, so that it cannot
/// command a terminal or spoil an SVG.
pub fn printable(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.chars().fold(String::new(), |mut shown, c| {
        if is_unsafe(c) {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
        shown
    })
}

/// "did you mean", or else the list of what is known.
pub(crate) fn suggestion(word: &str, known: &[&str]) -> String {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let likeness = |known: &&str| strsim::jaro_winkler(&word, &known.to_lowercase());
    match known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(nearest) if likeness(nearest) > 0.7 => format!("did you mean {nearest:?}?"),
        Some(nearest) => format!("the nearest is {nearest:?}, out of {}", known.join(", ")),
        None => String::new(),
    }
}

/// The `count` numbers of a list with commas between them.
pub(crate) fn integers(text: &str, count: usize) -> std::result::Result<Vec<u32>, String> {
    let words = text
        .trim_ascii()
        .trim_end_matches(',')
        .as_bytes()
        .split(|&byte| byte == b',')
        .filter(|_| !text.trim_ascii().is_empty());
    let parse = |word: &[u8]| {
        let digits = Some(word.trim_ascii()).filter(|digits| !digits.is_empty());
        let value = digits.and_then(|digits| {
            digits.iter().try_fold(0u32, |sum, &digit| {
                sum.checked_mul(10)?
                    .checked_add(char::from(digit).to_digit(10)?)
            })
        });
        value.ok_or_else(|| {
            format!(
                "{:?} is not the number of a tile",
                String::from_utf8_lossy(&word[..word.len().min(40)]).trim()
            )
        })
    };
    let numbers = words
        .take(count + 1)
        .map(parse)
        .collect::<std::result::Result<Vec<u32>, String>>()?;
    check_count(numbers.len(), count).map(|()| numbers)
}

pub(crate) fn check_count(found: usize, count: usize) -> std::result::Result<(), String> {
    match found.cmp(&count) {
        std::cmp::Ordering::Equal => Ok(()),
        std::cmp::Ordering::Less => Err(format!(
            "there are {found} cells, and the size calls for {count}"
        )),
        std::cmp::Ordering::Greater => Err(format!(
            "there are more than the {count} cells that the size calls for"
        )),
    }
}
