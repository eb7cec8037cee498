//! Where the frames of a sprite sheet are.

use std::collections::BTreeSet;

use hairline::{Shape, Vec2};

use super::mask::{Mask, Region};
use super::slices::{HitBox, hit_boxes, numbered};
use crate::error::{Error, Result};
use crate::files::decode;
use crate::json::Node;
use crate::limits::FRAMES;

/// Says where the frames of a sprite sheet are, for
/// [`Tracer::trace_sheet`](crate::Tracer::trace_sheet).
#[derive(Clone, Debug)]
pub struct Atlas(Layout);

/// One frame of a sprite sheet. Its coordinates are in pixels from its own top
/// left corner, as it was before a packer trimmed or turned it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// Its name in the atlas. In a grid that is its number, row by row from 0.
    pub name: String,
    /// Its width and height.
    pub size: Vec2,
    /// The outline of its opaque pixels, unless it has none.
    pub shape: Option<Shape>,
    /// Aseprite's slices, as they are in this frame.
    pub hit_boxes: Vec<HitBox>,
}

#[derive(Clone, Debug)]
enum Layout {
    Grid(Grid),
    Listed {
        frames: Vec<Untraced>,
        /// The size of the image that the atlas was made for.
        image_size: Option<[u32; 2]>,
    },
}

#[derive(Clone, Copy, Debug)]
struct Grid {
    frame_size: [u32; 2],
    margin: u32,
    spacing: u32,
}

/// A frame that has no shape yet.
#[derive(Clone, Debug)]
pub(super) struct Untraced {
    pub frame: Frame,
    pub region: Region,
    /// Where the region is within the frame, which has more room if it was
    /// trimmed.
    pub offset: [u32; 2],
}

impl Atlas {
    /// Frames of this width and height, in rows, with nothing between them.
    pub fn grid(frame_size: [u32; 2]) -> Self {
        Self::spaced_grid(frame_size, 0, 0)
    }

    /// A grid with a `margin` round the sheet and `spacing` between the frames,
    /// in pixels.
    pub fn spaced_grid(frame_size: [u32; 2], margin: u32, spacing: u32) -> Self {
        Self(Layout::Grid(Grid {
            frame_size,
            margin,
            spacing,
        }))
    }

    /// Reads the JSON that Aseprite and TexturePacker write beside a sheet, as
    /// a hash or as an array.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self> {
        Node::parse(&decode(json.as_ref())?, |root| {
            let mut frames = listed_frames(root)?;
            let mut image_size = None;
            if let Some(meta) = root.get("meta") {
                image_size = meta.optional("size", size_of)?;
                let slices = meta.items_of("slices")?;
                FRAMES.check(frames.len().saturating_mul(1 + slices.len()))?;
                let names: Vec<&str> = frames
                    .iter()
                    .map(|untraced| &*untraced.frame.name)
                    .collect();
                let boxes = hit_boxes(meta, &names)?;
                for (untraced, boxes) in frames.iter_mut().zip(boxes) {
                    untraced.frame.hit_boxes = boxes;
                }
            }
            Ok(Self(Layout::Listed { frames, image_size }))
        })
    }

    pub(super) fn frames_in(&self, sheet: &Mask) -> Result<Vec<Untraced>> {
        let [width, height] = sheet.size();
        match &self.0 {
            Layout::Grid(grid) => grid.frames_in(sheet),
            Layout::Listed {
                image_size: Some(size),
                ..
            } if *size != [width, height] => Err(Error::new(format!(
                "the image is {width} by {height}, and the atlas is for one of {} by {}",
                size[0], size[1]
            ))),
            Layout::Listed { frames, .. } => Ok(frames.clone()),
        }
    }
}

impl Untraced {
    fn new(name: String, size: [u32; 2], region: Region) -> Self {
        let frame = Frame {
            name,
            size: Vec2::new(size[0] as f32, size[1] as f32),
            shape: None,
            hit_boxes: Vec::new(),
        };
        Self {
            frame,
            region,
            offset: [0; 2],
        }
    }
}

impl Grid {
    fn frames_in(self, sheet: &Mask) -> Result<Vec<Untraced>> {
        let [columns, rows] = [0, 1].map(|axis| self.starts(axis, sheet.size()[axis]));
        FRAMES.check(columns.len().saturating_mul(rows.len()))?;
        let [width, height] = self.frame_size;
        let (Some(last_column), Some(last_row)) = (columns.last(), rows.last()) else {
            return Err(Error::new(format!(
                "no frame of {width} by {height} fits the image"
            )));
        };
        // A wrong size would give wrong frames without a word. It nearly always
        // leaves pixels over.
        let end = [last_column + width, last_row + height];
        let border = self.margin.max(self.spacing);
        if sheet.has_opaque_past(end.map(|end| end.saturating_add(border))) {
            let [sheet_width, sheet_height] = sheet.size();
            return Err(Error::new(format!(
                "frames of {width} by {height} leave opaque pixels over, in an image of {sheet_width} by {sheet_height}"
            )));
        }

        let mut frames = Vec::new();
        for &y in &rows {
            for &x in &columns {
                let region = Region {
                    corner: [x, y],
                    size: self.frame_size,
                    is_turned: false,
                };
                frames.push(Untraced::new(
                    frames.len().to_string(),
                    self.frame_size,
                    region,
                ));
            }
        }
        Ok(frames)
    }

    /// Where each frame starts along an axis.
    fn starts(self, axis: usize, length: u32) -> Vec<u32> {
        let side = self.frame_size[axis];
        match length.checked_sub(side) {
            Some(last) if side > 0 => {
                let step = side.saturating_add(self.spacing) as usize;
                (self.margin..=last)
                    .step_by(step)
                    .take(FRAMES.most + 1)
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

fn listed_frames(root: Node) -> Result<Vec<Untraced>> {
    // TexturePacker's format for Phaser has a list of sheets.
    let sheet = match root.items_of("textures")?[..] {
        [] => root,
        [only] => only,
        [_, second, ..] => {
            return Err(second.error("the atlas is for several images; pack it into one"));
        }
    };
    let listed = sheet.need("frames")?;
    let mut frames = Vec::new();
    if listed.is_object() {
        for (name, frame) in listed.entries()? {
            frames.push(listed_frame(name.to_owned(), frame)?);
        }
        // This undoes a tool that sorted the keys, and put "run 10" before
        // "run 2".
        sort_if_numbered(&mut frames);
    } else {
        for frame in listed.items()? {
            frames.push(listed_frame(frame.text_of("filename"), frame)?);
        }
    }
    FRAMES.check(frames.len())?;
    Ok(frames)
}

/// Puts the frames in the order of their numbers, if their names differ in
/// nothing else.
fn sort_if_numbered(frames: &mut [Untraced]) {
    let mut stems = BTreeSet::new();
    for untraced in &*frames {
        stems.insert(numbered(&untraced.frame.name).map(|(stem, _)| stem));
    }
    if stems.len() == 1 {
        frames.sort_by_key(|untraced| numbered(&untraced.frame.name).map(|(_, number)| number));
    }
}

fn listed_frame(name: String, node: Node) -> Result<Untraced> {
    if let Some(vertices) = node.get("vertices") {
        return Err(vertices.error("the frames are packed as polygons, and their rectangles may overlap; pack them as rectangles"));
    }
    let packed = node.need("frame")?;
    let mut region = Region {
        corner: corner_of(packed)?,
        size: size_of(packed)?,
        is_turned: node.or_default("rotated", Node::flag)?,
    };
    // Aseprite's inner padding is within the rectangle, and is no part of the
    // frame.
    if let Some(trimmed) = node.get("spriteSourceSize")
        && trimmed.has("w")
    {
        for (axis, side) in size_of(trimmed)?.into_iter().enumerate() {
            let padding = region.size[axis].saturating_sub(side) / 2;
            region.corner[axis] = region.corner[axis].saturating_add(padding);
            region.size[axis] -= 2 * padding;
        }
    }
    let size = node.optional("sourceSize", size_of)?.unwrap_or(region.size);
    let mut untraced = Untraced::new(name, size, region);
    untraced.offset = node.or_default("spriteSourceSize", corner_of)?;
    Ok(untraced)
}

fn corner_of(node: Node) -> Result<[u32; 2]> {
    Ok([node.need("x")?.whole()?, node.need("y")?.whole()?])
}

fn size_of(node: Node) -> Result<[u32; 2]> {
    Ok([node.need("w")?.whole()?, node.need("h")?.whole()?])
}
