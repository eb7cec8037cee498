//! Aseprite's slices, which games draw hit boxes with.

use std::collections::BTreeMap;

use hairline::{Rect, Vec2};

use crate::error::Result;
use crate::json::Node;
use crate::limits::Budget;

/// One of Aseprite's slices, in one [`Frame`](crate::Frame) and in its
/// coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitBox {
    /// The slice's name.
    pub name: String,
    /// Its user data.
    pub data: String,
    /// Where it is.
    pub bounds: Rect,
    /// Its pivot, if it has one.
    pub pivot: Option<Vec2>,
}

/// The hit boxes of the frames with these names. A key of a slice holds from
/// its frame until the next key.
pub(super) fn hit_boxes(meta: Node, names: &[&str]) -> Result<Vec<Vec<HitBox>>> {
    let numbers = frame_numbers(meta, names)?;
    let mut frames = vec![Vec::new(); names.len()];
    let mut budget = Budget::default();
    for slice in meta.items_of("slices")? {
        let mut keys = BTreeMap::<usize, Node>::new();
        for key in slice.items_of("keys")? {
            keys.insert(key.need("frame")?.whole()?, key);
        }
        for (boxes, &frame) in frames.iter_mut().zip(&numbers) {
            if let Some((_, &key)) = keys.range(..=frame).next_back()
                && let Some(hit_box) = hit_box(slice, key)?
            {
                budget.spend_property(&hit_box.name, &hit_box.data)?;
                boxes.push(hit_box);
            }
        }
    }
    Ok(frames)
}

/// Aseprite's usual name for a frame is "TITLE (LAYER) #TAG NUMBER.aseprite".
/// This gives what is before the number, and the number.
pub(super) fn numbered(name: &str) -> Option<(&str, usize)> {
    let (name, _extension) = name.rsplit_once('.')?;
    let (stem, number) = name.rsplit_once(' ')?;
    Some((stem, number.parse().ok()?))
}

/// Which frame of the sprite each one in the sheet is. A sheet may leave out
/// empty frames, or have each layer or tag by itself. Only the names tell, and
/// without the usual ones a frame goes by its place.
fn frame_numbers(meta: Node, names: &[&str]) -> Result<Vec<usize>> {
    let mut tag_starts = BTreeMap::<String, usize>::new();
    for tag in meta.items_of("frameTags")? {
        tag_starts.insert(tag.text_of("name"), tag.need("from")?.whole()?);
    }
    let in_sprite = |name: &&str| {
        let (stem, number) = numbered(name)?;
        match stem.rsplit_once(" #") {
            Some((_, tag)) => tag_starts.get(tag)?.checked_add(number),
            None => Some(number),
        }
    };
    let by_name: Option<Vec<usize>> = names.iter().map(in_sprite).collect();
    Ok(by_name.unwrap_or_else(|| (0..names.len()).collect()))
}

/// A key of no size takes the slice away.
fn hit_box(slice: Node, key: Node) -> Result<Option<HitBox>> {
    let bounds = key.need("bounds")?;
    let corner = vector(bounds, ["x", "y"])?;
    let size = vector(bounds, ["w", "h"])?;
    if size.x <= 0.0 || size.y <= 0.0 {
        return Ok(None);
    }
    // Aseprite measures a pivot from the slice's corner.
    let pivot = key.optional("pivot", |pivot| vector(pivot, ["x", "y"]))?;
    Ok(Some(HitBox {
        name: slice.text_of("name"),
        data: slice.text_of("data"),
        bounds: Rect::new(corner.x, corner.y, size.x, size.y),
        pivot: pivot.map(|pivot| corner + pivot),
    }))
}

fn vector(node: Node, [x, y]: [&str; 2]) -> Result<Vec2> {
    Ok(Vec2::new(node.need(x)?.number()?, node.need(y)?.number()?))
}
