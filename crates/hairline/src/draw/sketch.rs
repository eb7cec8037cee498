use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::stroke::{Stroke, StrokeKind};
use crate::convex::{Convex, Curve, PartId, Region};
use crate::math::{Pose, Rect, Vec2};
use crate::shape::Placed;
use crate::world::{BodyId, Filter, World};

/// Turns shapes, contacts and worlds into lines and convex polygons, for any renderer.
///
/// ```
/// use hairline::{StrokeKind, Shape, Sketch};
///
/// let mut lines = 0;
/// Sketch::new().shape(Shape::rect(4.0, 2.0)?.at([10.0, 10.0]), |stroke| {
///     if stroke.kind == StrokeKind::Outline {
///         lines += stroke.points.windows(2).count(); // draw each of these
///     }
/// });
/// assert_eq!(lines, 4);
/// # Ok::<(), hairline::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Sketch {
    shows_parts: bool,
    shows_bounds: bool,
    shows_contacts: bool,
    tolerance: Option<f32>,
    view: Option<Rect>,
}

impl Sketch {
    /// Draws fills and outlines.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also draws convex parts.
    #[must_use]
    pub fn with_parts(self) -> Self {
        Self {
            shows_parts: true,
            ..self
        }
    }

    /// Also draws bounding boxes.
    #[must_use]
    pub fn with_bounds(self) -> Self {
        Self {
            shows_bounds: true,
            ..self
        }
    }

    /// Also draws the contacts of a world's last update.
    #[must_use]
    pub fn with_contacts(self) -> Self {
        Self {
            shows_contacts: true,
            ..self
        }
    }

    /// Keeps curves true to this distance, such as a quarter of a pixel. It is 0.2% of a radius otherwise.
    #[must_use]
    pub fn with_tolerance(self, tolerance: f32) -> Self {
        Self {
            tolerance: Some(tolerance),
            ..self
        }
    }

    /// May leave out whatever is outside this rectangle.
    #[must_use]
    pub fn with_view(self, view: Rect) -> Self {
        Self {
            view: Some(view),
            ..self
        }
    }

    /// Draws every enabled body.
    pub fn world(&self, world: &World, mut draw: impl FnMut(Stroke)) {
        let ids = world.in_rect(self.view.unwrap_or(Rect::EVERYTHING), Filter::ALL);
        let placed = |id: BodyId| world.body(id).ok().map(|body| body.placed());
        for (id, shape) in ids.iter().filter_map(|&id| Some((id, placed(id)?))) {
            self.shape(shape, |stroke| {
                draw(Stroke {
                    body: Some(id),
                    ..stroke
                })
            });
        }
        let is_in_view = |id| ids.binary_search(&id).is_ok();
        for pair in world
            .pairs()
            .take_while(|_| self.shows_contacts)
            .filter(|pair| is_in_view(pair.a))
        {
            if let (Some(a), Some(b)) = (placed(pair.a), placed(pair.b)) {
                self.contact(a, b, |stroke| {
                    draw(Stroke {
                        body: Some(pair.a),
                        ..stroke
                    })
                });
            }
        }
    }

    /// Draws the points where two shapes meet, and the push that moves `a` out of `b`.
    pub fn contact(&self, a: Placed, b: Placed, mut draw: impl FnMut(Stroke)) {
        let manifold = a.manifold(b);
        let mut emit = |kind, points: &[Vec2]| {
            draw(Stroke {
                kind,
                points,
                body: None,
            })
        };
        let Some(contact) = a.contact(b) else { return };
        let is_deepest = |point: &&crate::query::ContactPoint| {
            (point.part_a, point.part_b) == (contact.part_a, contact.part_b)
        };
        manifold
            .iter()
            .filter(|point| contact.depth == 0.0 || is_deepest(point))
            .for_each(|point| emit(StrokeKind::Contact, &[point.point]));
        if let Some(first) = manifold
            .iter()
            .find(is_deepest)
            .filter(|_| contact.depth > 0.0)
        {
            let start = first.point - first.normal * (0.5 * first.depth);
            emit(StrokeKind::Push, &[start, start + contact.push()]);
        }
    }

    /// Draws one shape.
    pub fn shape(&self, shape: Placed, mut draw: impl FnMut(Stroke)) {
        self.shape_with(shape, &mut draw);
        if self.shows_bounds && shape.pose.is_finite() {
            let mut pen = Pen {
                pose: Pose::IDENTITY,
                points: Vec::new(),
                draw: &mut draw,
            };
            pen.closed_line(StrokeKind::Bounds, &shape.bounds().corners());
        }
    }

    pub(super) fn shape_with(&self, shape: Placed, mut draw: &mut dyn FnMut(Stroke)) {
        if !shape.pose.is_finite() {
            return;
        }
        let (geometry, area) = (
            shape.geometry,
            self.view
                .map_or(Rect::EVERYTHING, |view| shape.local_area(view)),
        );
        if let Some(grid) = geometry.as_grid() {
            return Self {
                view: None,
                ..*self
            }
            .grid(shape, grid, area, draw);
        }
        let mut parts: Vec<(PartId, Convex)> = Vec::new();
        let _ = geometry.search(
            area,
            |_| true,
            |id, part| {
                parts.push((id, part.clone()));
                ControlFlow::Continue(())
            },
        );
        parts.sort_unstable_by_key(|(id, _)| *id);
        let mut pen = Pen {
            pose: shape.pose,
            points: Vec::new(),
            draw: &mut draw,
        };

        let rings: Vec<Vec<Vec2>> = parts
            .iter()
            .filter(|(_, part)| !part.is_thin())
            .map(|(_, part)| self.ring(part))
            .collect();
        rings
            .iter()
            .for_each(|ring| pen.line(StrokeKind::Fill, ring.iter().copied()));
        if self.shows_parts && shape.as_convex().is_none() {
            rings
                .iter()
                .for_each(|ring| pen.closed_line(StrokeKind::Part, ring));
        }
        parts
            .iter()
            .filter(|(_, part)| part.is_thin())
            .for_each(|(_, part)| pen.line(StrokeKind::Outline, part.points()));
        match geometry.outlines() {
            _ if shape.as_convex().is_some() => rings
                .iter()
                .for_each(|ring| pen.closed_line(StrokeKind::Outline, ring)),
            [only] if only.radius == 0.0 => {
                let rings = only
                    .holes
                    .iter()
                    .chain(only.is_closed.then_some(&only.points));
                rings.for_each(|ring| pen.closed_line(StrokeKind::Outline, ring));
            }
            _ => {
                for (id, part) in parts.iter().filter(|(_, part)| !part.is_thin()) {
                    self.exposed(shape, *id, part, &mut pen);
                }
            }
        }
    }

    /// Draws what no other part covers of a part's outline.
    pub(super) fn exposed(&self, shape: Placed, id: PartId, part: &Convex, pen: &mut Pen) {
        if part.is_thin() {
            return pen.line(StrokeKind::Outline, part.points());
        }
        for curve in shape.geometry.exposed_boundary(id, part) {
            if self.is_visible(&curve, part) {
                pen.line(StrokeKind::Outline, self.flatten(curve, part));
            }
        }
    }

    fn ring(&self, part: &Convex) -> Vec<Vec2> {
        if part.radius() == 0.0 {
            return part.points().collect();
        }
        let mut ring: Vec<Vec2> = Region::of(part)
            .boundary(0.0)
            .flat_map(|curve| self.flatten(curve, part).skip(1))
            .collect();
        ring.dedup();
        ring
    }

    fn flatten(&self, curve: Curve, part: &Convex) -> impl Iterator<Item = Vec2> + use<> {
        curve
            .flatten(
                self.tolerance
                    .unwrap_or(0.002 * part.radius())
                    .max(f32::MIN_POSITIVE)
                    .into(),
            )
            .map(|point| point.round())
    }

    /// Cutting leaves crumbs of boundary at the ends of seams.
    fn is_visible(&self, curve: &Curve, part: &Convex) -> bool {
        curve.length() > 1e-6 * f64::from(part.bounds().size().length())
    }
}

pub(super) struct Pen<'a> {
    pub pose: Pose,
    pub points: Vec<Vec2>,
    pub draw: &'a mut dyn FnMut(Stroke),
}

impl Pen<'_> {
    pub fn line(&mut self, kind: StrokeKind, points: impl Iterator<Item = Vec2>) {
        self.points.clear();
        self.points
            .extend(points.map(|point| self.pose.to_world(point)));
        (self.draw)(Stroke {
            kind,
            points: &self.points,
            body: None,
        });
    }

    fn closed_line(&mut self, kind: StrokeKind, ring: &[Vec2]) {
        self.line(kind, ring.iter().chain(ring.first()).copied());
    }
}
