//! The nearest wall in every direction from an eye.
//!
//! The map starts as a rim at the limit of sight. Each wall that is added
//! replaces the stretches where it is nearer, so walls may come in any order,
//! and may cross. All points are measured from the eye.
//!
//! A *bearing* stands for an angle and needs no trigonometry. It runs from 0 to
//! 4 round the diamond |x| + |y| = 1, from +x towards +y.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::f64::consts::TAU;

use crate::math::Vec64;
use crate::math::tolerance::BEARING_ERROR;

const FULL_TURN: f64 = 4.0;

/// The rim is then within 0.13% of a circle.
const RIM_SIDES: u32 = 64;

fn bearing_of(direction: Vec64) -> f64 {
    // Adding zero turns −0 into 0.
    let height = direction.y / direction.taxicab() + 0.0;
    if direction.x < 0.0 {
        2.0 - height
    } else if direction.y < 0.0 {
        FULL_TURN + height
    } else {
        height
    }
}

fn direction_of(bearing: f64) -> Vec64 {
    let x = (bearing - 2.0).abs() - 1.0;
    let y = if bearing <= 1.0 {
        bearing
    } else {
        (bearing - 3.0).abs() - 1.0
    };
    Vec64::new(x, y)
}

/// The bearings from one direction round to another, as two ranges. The second
/// is empty unless they pass +x.
fn bearings_between(first: Vec64, last: Vec64) -> [[f64; 2]; 2] {
    let from = bearing_of(first);
    let to = bearing_of(last);
    // Less than half a turn apart, they are out of order only across +x, or by
    // a rounding.
    if from - to > 0.25 * FULL_TURN {
        [[from, FULL_TURN], [0.0, to]]
    } else {
        [[from, to], [0.0, 0.0]]
    }
}

/// A segment of the line `normal`·p = `offset`.
#[derive(Clone, Copy)]
struct Wall {
    normal: Vec64,
    offset: f64,
    /// The least and the greatest distance of the segment. They hold a wall
    /// that is seen nearly edge on in its place.
    near: f64,
    far: f64,
}

impl Wall {
    /// Right at the eye, so that nothing is seen past it.
    const BLIND: Self = Self {
        normal: Vec64::X,
        offset: 0.0,
        near: 0.0,
        far: 0.0,
    };

    fn new(first: Vec64, last: Vec64) -> Self {
        Self {
            normal: -(last - first).perp(),
            offset: first.cross(last),
            near: (-first).away_from_segment(last - first).length(),
            far: first.length().max(last.length()),
        }
    }

    fn distance(&self, direction: Vec64) -> f64 {
        let distance = self.offset * direction.length() / self.normal.dot(direction);
        distance.max(self.near).min(self.far)
    }

    /// The range of these bearings in which this wall is nearer than `other`.
    fn nearer_range(&self, other: &Self, [from, to]: [f64; 2]) -> Option<[f64; 2]> {
        let ends = [from, to].map(direction_of);
        let [first_lead, last_lead] = ends.map(|end| other.distance(end) - self.distance(end));
        if first_lead <= 0.0 && last_lead <= 0.0 {
            return None;
        } else if first_lead >= 0.0 && last_lead >= 0.0 {
            return Some([from, to]);
        }
        // The two lines cross in the direction that is square to this.
        let across = self.normal * other.offset - other.normal * self.offset;
        let crossing = ends[0] * across.dot(ends[1]).abs() + ends[1] * across.dot(ends[0]).abs();
        let mut bearing = bearing_of(crossing);
        if bearing == 0.0 && to == FULL_TURN {
            bearing = to;
        }
        // Two walls in one line give NaN, and then either will do.
        let bearing = bearing.max(from).min(to);
        let range = if first_lead > 0.0 {
            [from, bearing]
        } else {
            [bearing, to]
        };
        (range[0] < range[1]).then_some(range)
    }
}

pub(crate) struct ShadowMap {
    walls: Vec<Wall>,
    /// From each bearing to the next, the index of the wall that is seen. A key
    /// is the bits of a bearing, which sort as it does. The first is 0.
    spans: BTreeMap<u64, usize>,
}

impl ShadowMap {
    pub fn new(range: f64) -> Self {
        let corner = |number: u32| {
            Vec64::from_angle(TAU * f64::from(number % RIM_SIDES) / f64::from(RIM_SIDES)) * range
        };
        let mut map = Self {
            walls: Vec::new(),
            spans: BTreeMap::new(),
        };
        for side in 0..RIM_SIDES {
            map.spans
                .insert(bearing_of(corner(side)).to_bits(), map.walls.len());
            map.walls.push(Wall::new(corner(side), corner(side + 1)));
        }
        map
    }

    /// Adds a wall that runs from `first` to `last` as +x turns towards +y.
    pub fn add_wall(&mut self, first: Vec64, last: Vec64) {
        debug_assert!(first.cross(last) > 0.0);
        self.add(Wall::new(first, last), first, last);
    }

    /// Shuts off the directions from `first` to `last`, which are at most half
    /// a turn apart.
    pub fn blind(&mut self, first: Vec64, last: Vec64) {
        self.add(Wall::BLIND, first, last);
    }

    fn add(&mut self, wall: Wall, first: Vec64, last: Vec64) {
        let index = self.walls.len();
        self.walls.push(wall);
        for [mut from, to] in bearings_between(first, last) {
            while from < to {
                let (old, end) = self.span_at(from);
                let end = end.min(to);
                if let Some(range) = wall.nearer_range(&self.walls[old], [from, end]) {
                    self.replace(range, old, index);
                }
                from = end;
            }
        }
    }

    /// The wall that is seen just after a bearing, and where its span ends.
    fn span_at(&self, bearing: f64) -> (usize, f64) {
        let key = bearing.to_bits();
        let wall = self
            .spans
            .range(..=key)
            .next_back()
            .map_or(0, |(_, &wall)| wall);
        let next = self.spans.range(key + 1..).next();
        (
            wall,
            next.map_or(FULL_TURN, |(&key, _)| f64::from_bits(key)),
        )
    }

    /// Shows a `new` wall in a part of one span of an `old` one.
    fn replace(&mut self, [from, to]: [f64; 2], old: usize, new: usize) {
        if to < FULL_TURN {
            self.spans.entry(to.to_bits()).or_insert(old);
        }
        let before = self.spans.range(..from.to_bits()).next_back();
        if before.is_some_and(|(_, &wall)| wall == new) {
            self.spans.remove(&from.to_bits());
        } else {
            self.spans.insert(from.to_bits(), new);
        }
    }

    /// Whether walls hide all of a convex figure with these `corners`, which
    /// comes no nearer than `distance`.
    pub fn hides(&self, corners: [Vec64; 4], distance: f64) -> bool {
        if distance <= 0.0 {
            return false;
        }
        let mut first = corners[0];
        let mut last = first;
        for corner in corners {
            if corner.cross(first) > 0.0 {
                first = corner;
            }
            if last.cross(corner) > 0.0 {
                last = corner;
            }
        }
        for [mut from, to] in bearings_between(first, last) {
            while from < to {
                let (wall, end) = self.span_at(from);
                let end = end.min(to);
                // A line is farthest at one end of a span.
                let reaches =
                    |bearing| self.walls[wall].distance(direction_of(bearing)) >= distance;
                if reaches(from) || reaches(end) {
                    return false;
                }
                from = end;
            }
        }
        true
    }

    /// The ends of each span, in order. If some directions are shut off, the
    /// eye itself is first.
    pub fn outline(&self) -> Vec<Vec64> {
        let mut points = Vec::new();
        for (&key, &wall) in &self.spans {
            let from = f64::from_bits(key);
            let (_, to) = self.span_at(from);
            // Two walls that meet can leave a rounding between their bearings.
            if to - from > BEARING_ERROR {
                for direction in [from, to].map(direction_of) {
                    let distance = self.walls[wall].distance(direction);
                    points.push(direction * (distance / direction.length()));
                }
            }
        }
        let eye = points.iter().position(|&point| point == Vec64::ZERO);
        points.rotate_left(eye.unwrap_or(0));
        points
    }
}
