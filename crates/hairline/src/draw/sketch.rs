//! Draws worlds, contacts and shapes.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::stroke::{Pen, Stroke, StrokeKind};
use crate::convex::{Convex, PartId, Region};
use crate::math::tolerance::{DRAWN_CRUMB, FLATTENING};
use crate::math::{Pose, Rect, Vec2, Vec64, stable_sort};
use crate::shape::Placed;
use crate::world::{Filter, World};

/// Turns shapes, contacts and worlds into lines and convex polygons, for any
/// renderer.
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

    /// Keeps curves true to this distance, such as a quarter of a pixel. It is
    /// 0.2% of a radius otherwise.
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
        for &id in &ids {
            if let Ok(body) = world.body(id) {
                self.shape(body.placed(), |stroke| draw(stroke.of_body(id)));
            }
        }
        if !self.shows_contacts {
            return;
        }
        for pair in world.pairs() {
            let is_in_view = ids.binary_search(&pair.a).is_ok();
            if is_in_view && let (Ok(a), Ok(b)) = (world.body(pair.a), world.body(pair.b)) {
                self.contact(a.placed(), b.placed(), |stroke| {
                    draw(stroke.of_body(pair.a))
                });
            }
        }
    }

    /// Draws the points of `a` that touch `b` or reach deepest into it, and the
    /// push that moves `a` out of `b`.
    pub fn contact(&self, a: Placed, b: Placed, mut draw: impl FnMut(Stroke)) {
        let Some(contact) = a.contact(b) else {
            return;
        };
        // Shapes that overlap are marked at their deepest pair of parts alone.
        let mut deepest = None;
        for point in a.manifold(b) {
            let is_deepest = point.part_a == contact.part_a && point.part_b == contact.part_b;
            // A contact point is halfway between the surfaces. Where a thin
            // shape crosses another, that can be in neither.
            let on_a = point.point - point.normal * (0.5 * point.depth);
            if is_deepest {
                deepest.get_or_insert(on_a);
            }
            if is_deepest || contact.depth == 0.0 {
                draw(Stroke::new(StrokeKind::Contact, &[on_a]));
            }
        }
        if contact.depth > 0.0
            && let Some(start) = deepest
        {
            let end = start + contact.push();
            draw(Stroke::new(StrokeKind::Push, &[start, end]));
        }
    }

    /// Draws one shape.
    pub fn shape(&self, shape: Placed, mut draw: impl FnMut(Stroke)) {
        self.shape_without_bounds(shape, &mut draw);
        if self.shows_bounds && shape.pose.is_finite() {
            let mut pen = Pen::new(Pose::IDENTITY, &mut draw);
            pen.closed_line(StrokeKind::Bounds, &shape.bounds().corners());
        }
    }

    pub(super) fn shape_without_bounds(&self, shape: Placed, draw: &mut dyn FnMut(Stroke)) {
        if !shape.pose.is_finite() {
            return;
        }
        let area = match self.view {
            Some(view) => shape.local_area(view),
            None => Rect::EVERYTHING,
        };
        let mut pen = Pen::new(shape.pose, draw);
        if let Some(grid) = shape.geometry.as_grid() {
            // The view picks the cells, and each of those is drawn whole.
            let whole = Self {
                view: None,
                ..*self
            };
            whole.grid(shape, grid, area, &mut pen);
        } else {
            self.parts(shape, area, &mut pen);
        }
    }

    /// Draws the parts in `area` of a shape that is not a grid.
    fn parts(&self, shape: Placed, area: Rect, pen: &mut Pen) {
        let mut parts: Vec<(PartId, Convex)> = Vec::new();
        let _ = shape.geometry.search(area, |id, part| {
            parts.push((id, part.clone()));
            ControlFlow::Continue(())
        });
        stable_sort(&mut parts, |a, b| a.0.cmp(&b.0));
        let (thin, solid): (Vec<_>, Vec<_>) = parts.iter().partition(|(_, part)| part.is_thin());
        let rings: Vec<Vec<Vec2>> = solid.iter().map(|(_, part)| self.ring(part)).collect();
        let is_convex = shape.as_convex().is_some();

        for ring in &rings {
            pen.line(StrokeKind::Fill, ring.iter().copied());
        }
        if self.shows_parts && !is_convex {
            for ring in &rings {
                pen.closed_line(StrokeKind::Part, ring);
            }
        }
        for (_, part) in thin {
            pen.line(StrokeKind::Outline, part.points());
        }

        if is_convex {
            for ring in &rings {
                pen.closed_line(StrokeKind::Outline, ring);
            }
        } else if let [only] = shape.geometry.outlines()
            && only.radius == 0.0
        {
            for hole in &only.holes {
                pen.closed_line(StrokeKind::Outline, hole);
            }
            if only.is_closed {
                pen.closed_line(StrokeKind::Outline, &only.points);
            }
        } else {
            // The parts of a compound or a rounded shape cover each other.
            for (id, part) in solid {
                self.exposed_outline(shape, *id, part, pen);
            }
        }
    }

    /// Draws what no other part covers of a part's outline.
    pub(super) fn exposed_outline(&self, shape: Placed, id: PartId, part: &Convex, pen: &mut Pen) {
        if part.is_thin() {
            return pen.line(StrokeKind::Outline, part.points());
        }
        let crumb = DRAWN_CRUMB * f64::from(part.bounds().size().length());
        for curve in shape.geometry.exposed_boundary(id, part) {
            if curve.length() > crumb {
                pen.line(
                    StrokeKind::Outline,
                    curve.flatten(self.tolerance_for(part)).map(Vec64::round),
                );
            }
        }
    }

    /// The corners of a polygon that stands for a part.
    fn ring(&self, part: &Convex) -> Vec<Vec2> {
        if part.radius() == 0.0 {
            return part.points().collect();
        }
        let region = Region::of(part);
        let mut ring: Vec<Vec2> = region
            .flatten(self.tolerance_for(part))
            .map(Vec64::round)
            .collect();
        ring.dedup();
        ring
    }

    fn tolerance_for(&self, part: &Convex) -> f64 {
        let tolerance = self.tolerance.unwrap_or(FLATTENING * part.radius());
        tolerance.max(f32::MIN_POSITIVE).into()
    }
}
