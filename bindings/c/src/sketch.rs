//! Debug drawing
//!
//! A sketch is a list of triangles, lines and points in world coordinates, for any renderer.

use std::mem::MaybeUninit;

use hairline::{Sketch, Stroke, StrokeKind, Vec2};

use crate::body::HlBodyId;
use crate::failure::Outcome;
use crate::list::{Buffer, HlCount};
use crate::math::{HlRect, HlVec2};
use crate::pointers::{Choice, check_reserved, flag, optional};
use crate::shape::HlPlaced;
use crate::status::HlStatus;
use crate::world::{HlWorld, world_of};

/// What to draw. A zeroed sketch has fills and outlines, and so does NULL.
#[repr(C)]
#[derive(Debug)]
pub struct HlSketch {
    /// Also draws the convex parts.
    pub parts: MaybeUninit<bool>,
    /// Also draws bounding boxes.
    pub bounds: MaybeUninit<bool>,
    /// Also draws the contacts of a world's last update.
    pub contacts: MaybeUninit<bool>,
    /// Leaves out the triangles, which are half the list.
    pub without_fills: MaybeUninit<bool>,
    /// How true curves are, such as a quarter of a pixel. With 0 it is 0.2% of a radius.
    pub tolerance: f32,
    /// Unless it is NULL, whatever is outside this rectangle may be left out.
    pub view: *const HlRect,
    pub reserved: [u64; 4],
}

unsafe fn read_sketch(sketch: *const HlSketch) -> Outcome<Sketch> {
    let mut chosen = Sketch::new();
    let Some(given) = optional("the sketch", sketch)? else {
        return Ok(chosen);
    };
    check_reserved("HlSketch", &given.reserved)?;
    if flag(given.parts) {
        chosen = chosen.with_parts();
    }
    if flag(given.bounds) {
        chosen = chosen.with_bounds();
    }
    if flag(given.contacts) {
        chosen = chosen.with_contacts();
    }
    if given.tolerance != 0.0 {
        chosen = chosen.with_tolerance(given.tolerance);
    }
    if let Some(&view) = optional("the view", given.view)? {
        chosen = chosen.with_view(view.into());
    }
    Ok(chosen)
}

/// What a stroke shows, so that you can choose its colour.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum HlStrokeKind {
    /// A triangle of the inside. Its corners run from +x towards +y.
    Fill = 0,
    /// A line of the boundary, or a shape that is a bare point.
    Outline = 1,
    /// A line round one convex part of a shape that has several.
    Part = 2,
    /// A side of a bounding box.
    Bounds = 3,
    /// A point where two shapes meet.
    Contact = 4,
    /// An arrow from a contact along its normal, as long as the push.
    Push = 5,
}

impl Choice for HlStrokeKind {
    type Core = StrokeKind;
    const NAME: &str = "HlStrokeKind";
    const PAIRS: &[(Self, StrokeKind)] = &[
        (Self::Fill, StrokeKind::Fill),
        (Self::Outline, StrokeKind::Outline),
        (Self::Part, StrokeKind::Part),
        (Self::Bounds, StrokeKind::Bounds),
        (Self::Contact, StrokeKind::Contact),
        (Self::Push, StrokeKind::Push),
    ];
}

/// A triangle, a line or a point.
#[repr(C)]
#[derive(Debug)]
pub struct HlStroke {
    pub kind: HlStrokeKind,
    /// 3, 2 or 1.
    pub point_count: u32,
    pub points: [HlVec2; 3],
    /// The body that it belongs to, or HL_NO_BODY.
    pub body: HlBodyId,
    pub reserved: [u64; 1],
}

impl HlStroke {
    fn new(whole: &Stroke, corners: &[Vec2]) -> Self {
        let mut points = [HlVec2::default(); 3];
        for (point, &corner) in points.iter_mut().zip(corners) {
            *point = corner.into();
        }
        Self {
            kind: HlStrokeKind::of(whole.kind),
            point_count: corners.len() as u32,
            points,
            body: whole.body.into(),
            reserved: [0; _],
        }
    }
}

/// The strokes of a sketch, as C has them.
struct Pieces {
    list: Vec<HlStroke>,
    has_fills: bool,
}

impl Pieces {
    unsafe fn new(sketch: *const HlSketch) -> Outcome<Self> {
        let given = optional("the sketch", sketch)?;
        Ok(Self {
            list: Vec::new(),
            has_fills: given.is_none_or(|given| !flag(given.without_fills)),
        })
    }

    /// Cuts a polygon into a fan of triangles, and a path into its lines.
    fn add(&mut self, stroke: Stroke) {
        let is_fill = stroke.kind == StrokeKind::Fill;
        if is_fill && !self.has_fills {
            return;
        }
        match stroke.points {
            [first, rest @ ..] if is_fill => {
                for side in rest.windows(2) {
                    self.list
                        .push(HlStroke::new(&stroke, &[*first, side[0], side[1]]));
                }
            }
            [point] => self.list.push(HlStroke::new(&stroke, &[*point])),
            path => {
                for line in path.windows(2) {
                    self.list.push(HlStroke::new(&stroke, line));
                }
            }
        }
    }
}

/// Draws every enabled body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_sketch_world(
    sketch: *const HlSketch,
    world: *const HlWorld,
    strokes: *mut HlStroke,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(strokes, capacity, count).fill(|| {
        let mut pieces = Pieces::new(sketch)?;
        read_sketch(sketch)?.world(world_of(world)?, |stroke| pieces.add(stroke));
        Ok(pieces.list)
    })
}

/// Draws one shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_sketch_shape(
    sketch: *const HlSketch,
    shape: HlPlaced,
    strokes: *mut HlStroke,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(strokes, capacity, count).fill(|| {
        let mut pieces = Pieces::new(sketch)?;
        read_sketch(sketch)?.shape(shape.get()?, |stroke| pieces.add(stroke));
        Ok(pieces.list)
    })
}
