//! A tile layer's data, in each of its encodings.

use std::io::Read;

use base64::Engine;

use super::element::Element;
use crate::error::Result;
use crate::level::Patch;

use crate::text::{check_count, integers};

/// A rectangle of cells that has not been read yet.
pub(super) struct Extent<'a> {
    pub size: [u32; 2],
    first: [i32; 2],
    holder: Element<'a>,
}

fn data_of(layer: Element) -> Result<Element> {
    match layer {
        Element::Xml(_) => layer
            .child("data")
            .ok_or_else(|| layer.error("the layer has no data")),
        Element::Json(_) => Ok(layer),
    }
}

/// The whole layer, or each chunk of an infinite map.
pub(super) fn extents(layer: Element) -> Result<Vec<Extent>> {
    let data = data_of(layer)?;
    let chunks = data.children(&["chunk"], "chunks")?;
    let extent = |sized: Element, holder, first| {
        Ok(Extent {
            size: [sized.need("width")?, sized.need("height")?],
            first,
            holder,
        })
    };
    // A layer of an infinite map can have no chunks at all.
    let is_empty = match data {
        Element::Xml(node) => !node.children().any(|child| {
            child.is_element() || child.text().is_some_and(|text| !text.trim().is_empty())
        }),
        Element::Json(node) => node.get("data").is_none(),
    };
    if chunks.is_empty() && !is_empty {
        return Ok(vec![extent(layer, data, [0; 2])?]);
    }
    chunks
        .into_iter()
        .map(|chunk| extent(chunk, chunk, [chunk.need("x")?, chunk.need("y")?]))
        .collect()
}

/// The cells of each extent, whose sizes have been checked against the limit.
pub(super) fn patches(layer: Element) -> Result<Vec<Patch>> {
    let data = data_of(layer)?;
    let (encoding, compression) = (data.text("encoding"), data.text("compression"));
    let patch = |Extent {
                     size,
                     first,
                     holder,
                 }| {
        let count = size[0] as usize * size[1] as usize;
        let packed = |text: &str| {
            unpack(text, compression.as_deref().unwrap_or_default(), count)
                .map_err(|cause| holder.error(cause))
        };
        let codes = match (holder, encoding.as_deref()) {
            (Element::Json(node), Some("base64")) => packed(&node.need("data")?.string()?)?,
            (Element::Json(node), None | Some("csv")) => node.need("data")?.cells(count)?,
            (Element::Xml(node), Some("base64")) => packed(node.text().unwrap_or_default())?,
            (Element::Xml(node), Some("csv")) => integers(node.text().unwrap_or_default(), count)
                .map_err(|cause| holder.error(cause))?,
            (_, None) => holder
                .children(&["tile"], "")?
                .into_iter()
                .map(|tile| Ok(tile.whole("gid")?.unwrap_or(0)))
                .collect::<Result<_>>()?,
            (_, Some(other)) => {
                return Err(holder.error(format!("the encoding {other:?} is not one of Tiled's")));
            }
        };
        check_count(codes.len(), count).map_err(|cause| holder.error(cause))?;
        Ok(Patch {
            first,
            width: size[0],
            codes,
        })
    };
    extents(layer)?.into_iter().map(patch).collect()
}

/// Unpacks no more than the layer has room for.
fn unpack(text: &str, compression: &str, count: usize) -> std::result::Result<Vec<u32>, String> {
    let digits: Vec<u8> = text
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .collect();
    let bytes = base64::engine::general_purpose::STANDARD
        .decode(digits)
        .map_err(|error| format!("the data is not base64: {error}"))?;
    let damaged =
        |error: &dyn std::fmt::Display| format!("the {compression} data is damaged: {error}");
    let mut stream: Box<dyn Read> = match compression {
        "" => Box::new(&bytes[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&bytes[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&bytes[..])),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(&bytes[..]).map_err(|error| damaged(&error))?,
        ),
        other => return Err(format!("the compression {other:?} is not one of Tiled's")),
    };
    let (mut codes, mut block) = (Vec::new(), Vec::new());
    while stream
        .by_ref()
        .take(1 << 16)
        .read_to_end(&mut block)
        .map_err(|error| damaged(&error))?
        > 0
    {
        if 4 * codes.len() + block.len() > 4 * count {
            return Err(format!(
                "the data unpacks to more than the limit of {count} cells that its size allows"
            ));
        }
        codes.extend(block.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        block.clear();
    }
    Ok(codes)
}
