//! Which way to go on from a place where a body touches walls.
//!
//! Each wall offers the planes that it has there: one, or two at a corner. The ways on are the wanted
//! move clipped by each plane, and the best is the one that gains most and enters no wall. A plane that
//! is a few ulps beyond the body may be stepped onto, which is why seams and tiny steps do not catch.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::solids::{Solids, seam_height};
use crate::convex::{Convex, Course, Line, Piece, Region};
use crate::math::{Pose, Vec64};
use crate::query::{Brush, Obstacles, PairKey};
use crate::shape::Placed;

/// A pair of parts that touch, or all but.
pub(super) struct Wall {
    pub key: PairKey,
    region: Region,
    touches: bool,
    /// Unit normals, each with how far along it the plane is.
    planes: Vec<(Vec64, f64)>,
    pub is_one_way: bool,
    /// Kept for the sake of seams, if either has no width.
    thin_parts: Option<[(Convex, Pose); 2]>,
    /// Where it is touched, in world coordinates.
    pub point: Vec64,
    /// The normals of the obstacle's sides on either hand of that point.
    pub sides: [Vec64; 2],
    noise: f64,
}

/// The walls around a body at one place.
pub(super) struct Surround {
    pub walls: Vec<Wall>,
    at: Vec64,
    /// The wall that the sweep ran into, which counts as touching however near it got.
    hit: PairKey,
}

/// A way on.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub velocity: Vec64,
    /// The tiny step to take first.
    pub shift: Vec64,
    /// The plane that clipped the velocity, if it changed.
    pub normal: Option<Vec64>,
}

impl Surround {
    pub fn new(mover: Placed, solids: &Solids, at: Vec64, hit: PairKey) -> Self {
        let mut walls = Vec::new();
        let margin = (16.0 * mover.pose.grain()) as f32
            + 2e-6 * (mover.geometry.reach() + at.taxicab() as f32);
        let _ = solids.all_near_parts(mover, at.round(), margin, |key, a, b| {
            let region = Region::difference(a, b);
            let ((distance, normal), slack, noise) =
                (region.distance(at), seam_height(&a, &b, at), a.noise(b));
            let (touches, up) = (
                distance <= 16.0 * noise || key == hit,
                solids.solid_side(key, &b),
            );
            let landing = up.map(|up| solids.landing_normal(&a, &b, &region, at, up));
            if !(touches || distance <= slack) || landing == Some(None) {
                return ControlFlow::Continue(());
            }
            let mut planes: Vec<(Vec64, f64)> = Vec::new();
            for plane in region.planes_near(at, slack).chain([(normal, 0.0)]) {
                // The far side of a very thin wall is near too, and is no step.
                let is_near_side = plane.1 == 0.0 || plane.0.dot(normal) > -0.9;
                let is_solid = landing
                    .flatten()
                    .is_none_or(|landing| landing.dot(plane.0) > 1.0 - 1e-9);
                if is_solid
                    && is_near_side
                    && planes.iter().all(|known| !are_alike(known.0, plane.0))
                {
                    planes.push(plane);
                }
            }
            let thin_parts = (a.convex.is_thin() || b.convex.is_thin())
                .then(|| [a, b].map(|piece| (piece.convex.clone(), piece.pose)));
            let point = if touches {
                a.touching_point(&b, at, normal)
            } else {
                Vec64::ZERO
            };
            let sides = if a.convex.radius() > 0.0 && b.convex.len() > 1 {
                b.sides_at(normal)
            } else {
                [normal; 2]
            };
            walls.push(Wall {
                key,
                region,
                touches,
                planes,
                is_one_way: up.is_some(),
                thin_parts,
                point,
                sides,
                noise,
            });
            ControlFlow::Continue(())
        });
        walls.sort_unstable_by_key(|wall| wall.key);
        Self { walls, at, hit }
    }

    /// The best way on. `steer` says what a plane makes of the `wanted` move; `current` may go on as it is.
    pub fn best_way(
        &self,
        current: Vec64,
        wanted: Vec64,
        steer: impl Fn(Vec64) -> Option<Vec64>,
    ) -> Option<Way> {
        let planes = || {
            self.walls
                .iter()
                .filter(|wall| wall.touches)
                .flat_map(|wall| wall.planes.iter().copied())
        };
        let mut ways = alloc::vec![(current, None)];
        for (normal, _) in planes() {
            let velocity =
                steer(normal).filter(|velocity| velocity.dot(wanted) > 1e-18 * wanted.dot(wanted));
            ways.extend(
                velocity
                    .filter(|velocity| ways.iter().all(|known| known.0 != *velocity))
                    .map(|velocity| (velocity, Some(normal))),
            );
        }
        // Of equal gains the more level way wins, which a mirror image agrees with.
        let rank = |velocity: Vec64| (velocity.dot(wanted) as f32, velocity.x.abs() as f32);
        ways[1..].sort_by(|a, b| {
            rank(b.0)
                .partial_cmp(&rank(a.0))
                .unwrap_or(core::cmp::Ordering::Equal)
        });

        let mut shifts: Vec<Vec64> = planes()
            .filter(|(_, depth)| *depth > 0.0)
            .map(|(normal, depth)| normal * depth)
            .collect();
        shifts.sort_by(|a, b| a.length().total_cmp(&b.length()));
        ways.into_iter().find_map(|(velocity, normal)| {
            let direction = velocity.normalize_or(Vec64::X);
            let shift = [Vec64::ZERO]
                .into_iter()
                .chain(
                    shifts
                        .iter()
                        .copied()
                        .filter(|shift| shift.dot(direction) >= -1e-9 * shift.length()),
                )
                .find(|&shift| self.is_open(shift, direction))?;
            Some(Way {
                velocity,
                shift,
                normal,
            })
        })
    }

    fn is_open(&self, shift: Vec64, direction: Vec64) -> bool {
        let (line, length) = (
            Line {
                from: self.at + shift,
                direction,
            },
            shift.length(),
        );
        let is_passed = |wall: &Wall| match wall.region.course(line) {
            Course::Hit(entry) if wall.touches => length > 0.0 && entry.distance > 64.0 * length,
            _ => true,
        };
        let step = Line {
            from: self.at,
            direction: shift.normalize_or(direction),
        };
        self.walls
            .iter()
            .all(|wall| is_passed(wall) && (length == 0.0 || self.allows_step(wall, shift)))
            && !self.is_pinched(line, 0.0)
            && (length == 0.0 || !self.is_pinched(step, length))
    }

    /// Whether the line runs into a seam within `length`.
    fn is_pinched(&self, line: Line, length: f64) -> bool {
        let brush = |wall: &Wall| {
            let [a, b] = wall
                .thin_parts
                .as_ref()?
                .each_ref()
                .map(|(convex, pose)| Piece::whole(convex, *pose));
            let Course::Graze(graze) = wall.region.course(line) else {
                return None;
            };
            Some((Brush::new(graze, &a, &b, line.direction)?, wall.noise))
        };
        let brushes: Vec<(Brush, f64)> = self
            .walls
            .iter()
            .filter(|wall| !wall.is_one_way)
            .filter_map(brush)
            .collect();
        brushes.iter().enumerate().any(|(index, (brush, noise))| {
            brushes[..index].iter().any(|(other, _)| {
                brush
                    .pinch(other, *noise)
                    .is_some_and(|distance| distance <= length + 8.0 * noise)
            })
        })
    }

    /// A step may cut the corner that it steps over, and nothing else.
    fn allows_step(&self, wall: &Wall, shift: Vec64) -> bool {
        let (direction, length) = (shift.normalize_or(Vec64::X), shift.length());
        let is_stepped_over = || {
            wall.planes
                .iter()
                .any(|&(normal, depth)| depth > 0.0 && normal.dot(shift) >= depth - wall.noise)
        };
        match wall.region.course(Line {
            from: self.at,
            direction,
        }) {
            Course::Hit(entry) if entry.distance < length - wall.noise => {
                wall.touches && is_stepped_over()
            }
            _ => true,
        }
    }

    /// The walls to report, each with its normal, given the way that was taken.
    pub fn blockers(
        &self,
        current: Vec64,
        wanted: Vec64,
        way: Option<Way>,
    ) -> impl Iterator<Item = (&Wall, Vec64)> {
        let agreement = |normal: Vec64| {
            self.walls
                .iter()
                .filter(|wall| wall.planes.iter().any(|plane| plane.0.dot(normal) > 0.999))
                .count()
        };
        self.walls
            .iter()
            .filter(|wall| wall.touches)
            .filter_map(move |wall| {
                let normals = wall.planes.iter().map(|plane| plane.0);
                let normal = match way.and_then(|way| way.normal) {
                    Some(used) => normals
                        .filter(|normal| normal.dot(used) > 1.0 - 1e-6)
                        .reduce(|a, b| if b.dot(used) > a.dot(used) { b } else { a })?,
                    // At a corner, the plane that goes on in the neighbours is the real one.
                    None => {
                        let rank = |normal: Vec64| {
                            (
                                agreement(normal),
                                -normal.dot(current) as f32,
                                normal.y.abs() as f32,
                            )
                        };
                        normals.reduce(|a, b| if rank(b) > rank(a) { b } else { a })?
                    }
                };
                let is_in_way = normal.dot(current) < -1e-9 * current.length()
                    || normal.dot(wanted) < -1e-9 * wanted.length();
                // The far side of a wedge can stop a slide though the wanted move leads away from it.
                let mut slides = self
                    .walls
                    .iter()
                    .filter(|other| other.touches)
                    .flat_map(|other| &other.planes)
                    .map(|plane| plane.0.perp() * wanted.dot(plane.0.perp()));
                let is_wedge = way.is_none()
                    && (wall.key == self.hit
                        || slides.any(|slide| {
                            let line = Line {
                                from: self.at,
                                direction: slide.normalize_or(normal),
                            };
                            matches!(wall.region.course(line), Course::Hit(_))
                                || self.is_pinched(line, 0.0)
                        }));
                (is_in_way || is_wedge).then_some((wall, normal))
            })
    }
}

fn are_alike(a: Vec64, b: Vec64) -> bool {
    (a - b).taxicab() < 1e-12
}
