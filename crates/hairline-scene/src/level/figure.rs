//! The figures that an editor draws, and the shapes that they become.

use std::rc::Rc;

use hairline::{Shape, ShapeError};

use super::affine::Affine;
use crate::error::Error;
use crate::fill::{edge_pairs, filled};
use crate::limits::Budget;

/// Curves become polygons that are true to this many pixels.
const TOLERANCE: f32 = 0.05;

/// The bounds on that as a share of the radius, for large and for tiny figures.
const FINEST: f32 = 1e-3;
const COARSEST: f32 = 0.3;

/// A polygon of n sides is (π/n)²/2 of the radius inside its circle. So to be
/// within a share s, each quarter needs π/(4√2)/√s sides.
const QUARTER_SIDES: f32 = 0.56;

/// The first three hang from their top left corner, at the origin.
#[derive(Clone, Debug)]
pub(crate) enum Figure {
    Rect([f64; 2]),
    Ellipse([f64; 2]),
    Capsule([f64; 2]),
    Polygon(Rc<[[f64; 2]]>),
    Polyline(Rc<[[f64; 2]]>),
    /// A point, a text, or anything of no size.
    Marker,
}

pub(super) struct Drawn {
    pub shape: Shape,
    /// Whether it is a polygon that crossed itself.
    pub is_repaired: bool,
}

impl Figure {
    /// The figure with an inside. A polyline is often drawn as the border of an
    /// area.
    pub(super) fn closed(&self) -> Self {
        match self {
            Self::Polyline(points) => Self::Polygon(points.clone()),
            other => other.clone(),
        }
    }

    /// A figure with the same bounds, which never needs repair.
    pub(super) fn open(&self) -> Self {
        match self {
            Self::Polygon(points) => Self::Polyline(points.clone()),
            other => other.clone(),
        }
    }

    pub(super) fn draw(&self, transform: Affine, budget: &mut Budget) -> Result<Drawn, Error> {
        match (self, self.shape(transform)) {
            (Self::Polygon(points), Err(ShapeError::SelfCrossing { .. })) => {
                repaired(points, transform, budget)
            }
            (_, shape) => Ok(Drawn {
                shape: shape.map_err(Error::new)?,
                is_repaired: false,
            }),
        }
    }

    fn shape(&self, transform: Affine) -> Result<Shape, ShapeError> {
        match self {
            Self::Marker => Shape::polyline(placed(&[[0.0; 2]], transform)),
            &Self::Rect([width, height]) => {
                let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
                Shape::convex_hull(placed(&corners, transform))
            }
            Self::Polyline(points) => Shape::polyline(placed(points, transform)),
            Self::Polygon(points) => Shape::polygon(placed(points, transform)),
            &Self::Ellipse(size) if size[0] != size[1] => {
                let middle = size.map(|side| side / 2.0);
                flattened([middle; 2], middle.map(f64::abs), transform)
            }
            &Self::Ellipse(size) | &Self::Capsule(size) => capsule(size, transform),
        }
    }
}

fn placed(points: &[[f64; 2]], transform: Affine) -> Vec<[f32; 2]> {
    let place = |&point| transform.apply(point).map(|value| value as f32);
    points.iter().map(place).collect()
}

/// What a polygon that crosses itself winds round. If that is nothing, only its
/// edges are left.
fn repaired(points: &[[f64; 2]], transform: Affine, budget: &mut Budget) -> Result<Drawn, Error> {
    let ring: Vec<_> = points.iter().map(|&point| transform.apply(point)).collect();
    budget.spend_edge_pairs(edge_pairs(&ring))?;
    let edges = || Shape::polyline(placed(&[points, &points[..1]].concat(), transform));
    let shape = filled(&[ring]).transpose().unwrap_or_else(edges);
    Ok(Drawn {
        shape: shape.map_err(Error::new)?,
        is_repaired: true,
    })
}

/// A capsule's radius is half its shorter side.
fn capsule(size: [f64; 2], transform: Affine) -> Result<Shape, ShapeError> {
    let radius = size[0].abs().min(size[1].abs()) / 2.0;
    let middle = size.map(|side| side / 2.0);
    let end = |sign: f64| middle.map(|half| half + sign * (half.abs() - radius));
    let ends = [end(-1.0), end(1.0)];
    match transform.even_scale() {
        Some(scale) => {
            let ends = placed(&ends, transform);
            Shape::capsule(ends[0], ends[1], (radius * scale) as f32)
        }
        None => flattened(ends, [radius; 2], transform),
    }
}

/// The hull of two like ellipses, as a polygon.
fn flattened(
    centers: [[f64; 2]; 2],
    radii: [f64; 2],
    transform: Affine,
) -> Result<Shape, ShapeError> {
    let reach = radii[0].max(radii[1]) * transform.stretch();
    let share = (TOLERANCE / reach as f32).clamp(FINEST, COARSEST);
    let sides = 4 * (QUARTER_SIDES / share.sqrt()).ceil().max(1.0) as usize;
    let circle = Shape::regular_polygon(sides, 1.0)?;

    let mut points = Vec::with_capacity(2 * sides);
    for center in centers {
        let ellipse = Affine::scale(radii).moved(center);
        for point in &circle.outlines()[0].points {
            points.push(ellipse.apply([point.x.into(), point.y.into()]));
        }
    }
    Shape::convex_hull(placed(&points, transform))
}
