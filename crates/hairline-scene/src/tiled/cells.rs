//! A tile layer's data, in each of its encodings.

use std::fmt::Display;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;
use crate::error::{Error, Result};
use crate::level::Patch;
use crate::limits::check_cell_count;

/// How many bytes are unpacked at a time. It is a whole number of cells.
const BLOCK: u64 = 1 << 16;

/// A rectangle of cells that has not been read yet.
pub(super) struct Extent<'a> {
    pub size: [u32; 2],
    first: [i32; 2],
    holder: Element<'a>,
}

/// The element that says how the cells are encoded.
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
    let mut extents = Vec::new();
    for chunk in data.children(&["chunk"], "chunks")? {
        extents.push(Extent {
            size: [chunk.need("width")?, chunk.need("height")?],
            first: [chunk.need("x")?, chunk.need("y")?],
            holder: chunk,
        });
    }
    // A layer of an infinite map can have no chunks at all.
    if extents.is_empty() && has_cells(data) {
        extents.push(Extent {
            size: [layer.need("width")?, layer.need("height")?],
            // Only old versions of Tiled can move a layer by whole cells.
            first: [
                layer.whole("x")?.unwrap_or(0),
                layer.whole("y")?.unwrap_or(0),
            ],
            holder: data,
        });
    }
    Ok(extents)
}

fn has_cells(data: Element) -> bool {
    match data {
        Element::Xml(node) => {
            node.first_element_child().is_some() || !text_of(node).trim().is_empty()
        }
        Element::Json(node) => node.has("data"),
    }
}

fn text_of<'a>(node: roxmltree::Node<'a, '_>) -> &'a str {
    node.text().unwrap_or_default()
}

/// The cells of each extent, whose sizes have been checked against the limit.
pub(super) fn patches(layer: Element) -> Result<Vec<Patch>> {
    let data = data_of(layer)?;
    let encoding = data.text("encoding");
    let compression = data.text("compression").unwrap_or_default();
    let mut patches = Vec::new();
    for Extent {
        size,
        first,
        holder,
    } in extents(layer)?
    {
        let count = size[0] as usize * size[1] as usize;
        let codes = match (holder, encoding.as_deref()) {
            (Element::Json(node), None | Some("csv")) => Ok(node.need("data")?.cells(count)?),
            (Element::Json(node), Some("base64")) => {
                unpack(node.need("data")?.string()?, &compression, count)
            }
            (Element::Xml(node), Some("base64")) => unpack(text_of(node), &compression, count),
            (Element::Xml(node), Some("csv")) => csv(text_of(node), count),
            (Element::Xml(_), None) => Ok(tile_elements(holder)?),
            (_, Some(other)) => Err(Error::new(format!(
                "the encoding {other:?} is not one of Tiled's"
            ))),
        };
        let codes = codes.map_err(|error| holder.error(error))?;
        check_cell_count(codes.len(), count).map_err(|error| holder.error(error))?;
        patches.push(Patch {
            first,
            width: size[0],
            codes,
        });
    }
    Ok(patches)
}

fn tile_elements(holder: Element) -> Result<Vec<u32>> {
    let mut codes = Vec::new();
    for tile in holder.children(&["tile"], "")? {
        codes.push(tile.whole("gid")?.unwrap_or(0));
    }
    Ok(codes)
}

/// Reads at most one number more than the layer has room for.
fn csv(text: &str, count: usize) -> Result<Vec<u32>> {
    let mut codes = Vec::new();
    for word in text.trim_ascii().split_terminator(',').take(count + 1) {
        let word = word.trim_ascii();
        match word.parse() {
            Ok(code) => codes.push(code),
            Err(_) => {
                return Err(Error::new(format!(
                    "\"{word:.40}\" is not the number of a tile"
                )));
            }
        }
    }
    Ok(codes)
}

/// Unpacks no more than the layer has room for.
fn unpack(text: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let digits: Vec<u8> = text
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .collect();
    let bytes = BASE64.decode(digits);
    let bytes = bytes.map_err(|error| Error::new(format!("the data is not base64: {error}")))?;
    let damaged =
        |error: &dyn Display| Error::new(format!("the {compression} data is damaged: {error}"));
    let mut stream: Box<dyn Read> = match compression {
        "" => Box::new(&bytes[..]),
        "zlib" => Box::new(ZlibDecoder::new(&bytes[..])),
        "gzip" => Box::new(GzDecoder::new(&bytes[..])),
        "zstd" => Box::new(StreamingDecoder::new(&bytes[..]).map_err(|error| damaged(&error))?),
        other => {
            return Err(Error::new(format!(
                "the compression {other:?} is not one of Tiled's"
            )));
        }
    };

    let mut codes = Vec::new();
    let mut block = Vec::new();
    loop {
        block.clear();
        let read = stream.by_ref().take(BLOCK).read_to_end(&mut block);
        if read.map_err(|error| damaged(&error))? == 0 {
            return Ok(codes);
        }
        if codes.len() + block.len().div_ceil(size_of::<u32>()) > count {
            return Err(Error::new(format!(
                "the data unpacks to more than the limit of {count} cells that its size allows"
            )));
        }
        codes.extend(block.as_chunks().0.iter().copied().map(u32::from_le_bytes));
    }
}
