//! Parses XML, once it is known to be within the limits.

use quick_xml::events::Event;
use roxmltree::{Document, ParsingOptions};

use crate::error::{Error, Result};
use crate::limits::{ATTRIBUTES, MARKUP, NESTING};

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    // roxmltree reserves room for every `<` and `=` before it starts.
    let count = |sign| text.bytes().filter(|&byte| byte == sign).count();
    MARKUP.check(2 * count(b'<') + count(b'='))?;
    check_tags(text)?;

    // Old versions of Tiled wrote a DOCTYPE. Entities could multiply a file,
    // and it never wrote those.
    let options = ParsingOptions {
        allow_dtd: !text.contains("<!ENTITY"),
        ..ParsingOptions::default()
    };
    Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| Error::new(format!("bad XML: {error}")))
}

/// roxmltree calls itself for each level, and has no limit. quick-xml gives one
/// tag at a time.
fn check_tags(text: &str) -> Result<()> {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut depth = 0usize;
    loop {
        let event = reader.read_event();
        if let Ok(Event::Start(tag) | Event::Empty(tag)) = &event {
            ATTRIBUTES.check(tag.attributes().with_checks(false).count())?;
        }
        match event {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) if depth == 0 => return Ok(()),
            Ok(Event::Eof) | Err(quick_xml::Error::Syntax(_))
                if reader.buffer_position() as usize >= text.len() =>
            {
                return Err(Error::at(text, text.len(), "bad XML: the file is cut off"));
            }
            Ok(_) => {}
            Err(error) => {
                let offset = reader.error_position() as usize;
                return Err(Error::at(text, offset, format!("bad XML: {error}")));
            }
        }
        NESTING.check(depth)?;
    }
}
