//! The figures that an editor draws, and the shapes that they become.

use hairline::{Pose, Shape, ShapeError, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;

/// Curves become polygons that are true to this many pixels, or to a thousandth of a larger figure.
const TOLERANCE: f32 = 0.05;

/// The first three hang from their top left corner, at the origin.
#[derive(Clone, Debug)]
pub(crate) enum Figure {
    Rect([f64; 2]),
    Ellipse([f64; 2]),
    Capsule([f64; 2]),
    Polygon(Vec<[f64; 2]>),
    Polyline(Vec<[f64; 2]>),
    /// A point, a text, or anything of no size.
    Marker,
}

/// Takes (x, y) to x·`.0` + y·`.1` + `.2`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Affine(pub [f64; 2], pub [f64; 2], pub [f64; 2]);

impl Affine {
    pub const IDENTITY: Self = Self::scale([1.0, 1.0]);

    pub const fn scale([x, y]: [f64; 2]) -> Self {
        Self([x, 0.0], [0.0, y], [0.0, 0.0])
    }

    pub fn turn(degrees: f64) -> Self {
        let pose = Pose::from_degrees(Vec2::ZERO, degrees as f32);
        Self(
            [pose.cos().into(), pose.sin().into()],
            [(-pose.sin()).into(), pose.cos().into()],
            [0.0, 0.0],
        )
    }

    pub fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|i| x * self.0[i] + y * self.1[i] + self.2[i])
    }

    pub fn then(self, next: Self) -> Self {
        let linear = Self(next.0, next.1, [0.0; 2]);
        Self(
            linear.apply(self.0),
            linear.apply(self.1),
            next.apply(self.2),
        )
    }

    pub fn moved(self, [x, y]: [f64; 2]) -> Self {
        Self(self.0, self.1, [self.2[0] + x, self.2[1] + y])
    }

    /// The factor by which it scales, if it keeps circles round.
    fn even_scale(self) -> Option<f64> {
        let [a, b] = [self.0, self.1].map(|[x, y]| (x * x + y * y).sqrt());
        ((a - b).abs() <= 1e-6 * a
            && (self.0[0] * self.1[0] + self.0[1] * self.1[1]).abs() <= 1e-6 * a * b)
            .then_some(a)
    }
}

impl Figure {
    /// The shape under `map`, and what was wrong with it if it had to be repaired.
    pub fn shape(&self, map: Affine) -> Result<(Shape, Option<ShapeError>), ShapeError> {
        let place = |point: [f64; 2]| map.apply(point).map(|value| value as f32);
        let placed = |points: &[[f64; 2]]| points.iter().copied().map(place).collect::<Vec<_>>();
        let shape = match *self {
            Self::Marker => Shape::polyline([place([0.0; 2])]),
            Self::Rect([w, h]) => {
                Shape::convex_hull(placed(&[[0.0, 0.0], [w, 0.0], [w, h], [0.0, h]]))
            }
            Self::Polyline(ref points) => Shape::polyline(placed(points)),
            Self::Polygon(ref points) => match Shape::polygon(placed(points)) {
                Err(error @ ShapeError::SelfCrossing { .. }) => {
                    let ring = points.iter().map(|&point| map.apply(point)).collect();
                    return Ok((
                        filled(vec![ring]).or_else(|_| Shape::convex_hull(placed(points)))?,
                        Some(error),
                    ));
                }
                result => result,
            },
            Self::Ellipse([w, h]) | Self::Capsule([w, h]) => {
                let (is_capsule, middle) = (
                    matches!(self, Self::Capsule(_)) || w == h,
                    [w / 2.0, h / 2.0],
                );
                let radii = if is_capsule {
                    [w.abs().min(h.abs()) / 2.0; 2]
                } else {
                    middle.map(f64::abs)
                };
                let ends = [-1.0, 1.0]
                    .map(|way| [0, 1].map(|i| middle[i] + way * (middle[i].abs() - radii[i])));
                match map.even_scale().filter(|_| is_capsule) {
                    Some(scale) => {
                        Shape::capsule(place(ends[0]), place(ends[1]), (radii[0] * scale) as f32)
                    }
                    None => {
                        let stretch = [map.0, map.1]
                            .iter()
                            .map(|[x, y]| x.abs() + y.abs())
                            .fold(0.0, f64::max);
                        let fineness = (TOLERANCE / (radii[0].max(radii[1]) * stretch) as f32)
                            .clamp(1e-3, 0.3);
                        let circle = Shape::regular_polygon(
                            4 * (0.56 / fineness.sqrt()).ceil().max(1.0) as usize,
                            1.0,
                        )?;
                        let around = |end: [f64; 2]| {
                            circle.outlines()[0].points.iter().map(move |p| {
                                [
                                    end[0] + f64::from(p.x) * radii[0],
                                    end[1] + f64::from(p.y) * radii[1],
                                ]
                            })
                        };
                        Shape::convex_hull(
                            ends.into_iter()
                                .flat_map(around)
                                .map(place)
                                .collect::<Vec<_>>(),
                        )
                    }
                }
            }
        };
        Ok((shape?, None))
    }
}

/// Whatever some rings wind round, which may cross themselves and each other. Points land on 256ths.
pub(crate) fn filled(rings: Vec<Vec<[f64; 2]>>) -> Result<Shape, ShapeError> {
    let snap = |ring: &Vec<[f64; 2]>| {
        ring.iter()
            .map(|point| point.map(|value| ((value * 256.0).round() / 256.0) as f32))
            .collect::<Vec<_>>()
    };
    let islands = rings.simplify_shape(FillRule::NonZero);
    let islands = islands
        .iter()
        .filter_map(|rings| rings.split_first())
        .map(|(outer, holes)| Shape::polygon_with_holes(snap(outer), holes.iter().map(snap)));
    Shape::compound(
        islands
            .collect::<Result<Vec<_>, _>>()?
            .iter()
            .map(|island| island.at(Pose::IDENTITY)),
    )
}
