//! The time of impact of two parts that move and turn, by conservative
//! advancement in f64.
//!
//! At each step the parts have a separating axis. Every point's height along it
//! can be bounded from its speed and the most that turning can bend its path.
//! That gives a step in time during which the parts cannot meet.

use crate::convex::minkowski::Gap;
use crate::convex::placed_part::PlacedPart;
use crate::math::tolerance::{SAME_CONTACT, TOUCHING, TURNING};
use crate::math::{Motion, Vec64, sqrt64};

/// The budget of steps. Sliding round in contact takes some 700 a radian.
const BASE_STEPS: f32 = 100.0;
const STEPS_PER_RADIAN: f32 = 3000.0;
const MAX_STEPS: f32 = 50_000.0;

/// A part with its motion over the times from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct MovingPart<'a> {
    pub part: PlacedPart<'a>,
    pub motion: Motion,
}

/// The last moment at which two parts are not yet in each other.
#[derive(Clone, Copy)]
pub(crate) struct TimeOfImpact {
    pub time: f64,
    /// The gap then, with its point as if the second part had not moved.
    pub gap: Gap,
    /// Whether the budget ran out there, so that they may not really meet.
    pub is_cut_short: bool,
}

impl<'a> MovingPart<'a> {
    /// The part as it is turned at a time. It is not moved, so that positions
    /// can stay in f64.
    pub fn turned(&self, time: f64) -> PlacedPart<'a> {
        let pose = self.part.pose.turned(time * f64::from(self.motion.turn));
        PlacedPart { pose, ..self.part }
    }

    /// The distance of the farthest point of the core from the pivot.
    fn radius(&self) -> f64 {
        let mut farthest = 0.0f64;
        for point in self.part.convex.points() {
            farthest = farthest.max(Vec64::from(point).length());
        }
        farthest
    }

    /// The length to which the rounding of its angle is proportional.
    fn turning_reach(&self) -> f64 {
        if self.motion.turn == 0.0 {
            0.0
        } else {
            f64::from(self.part.convex.reach())
        }
    }
}

/// When `a` and `b` first meet. A time after `latest` may be given as `None`.
pub(crate) fn time_of_impact(a: MovingPart, b: MovingPart, latest: f64) -> Option<TimeOfImpact> {
    let error_bound = a.part.f64_error_bound(b.part);
    let tolerance = TURNING * (a.turning_reach() + b.turning_reach())
        + TOUCHING * error_bound
        + f64::MIN_POSITIVE;
    let velocity = Vec64::from(a.motion.delta) - b.motion.delta.into();
    let turns = [f64::from(a.motion.turn), f64::from(b.motion.turn)];
    let radii = [a.radius(), b.radius()];
    let radians = a.motion.turn.abs() + b.motion.turn.abs();
    let budget = (BASE_STEPS + STEPS_PER_RADIAN * radians).min(MAX_STEPS) as u32;
    // A point and a segment cannot sink into each other. They cross at once.
    let point_count = a.part.convex.len() + b.part.convex.len();
    let can_sink = point_count > 3 || a.part.radii(b.part) > 0.0;

    let mut time = 0.0;
    let mut last_clear = None;
    let mut last_normal = Vec64::ZERO;
    let mut last_target = None;
    for _ in 0..budget {
        let turned = [a.turned(time), b.turned(time)];
        let gap = Gap::after_move(turned[0], turned[1], velocity * time);
        // Parts that are thinner than the tolerance can be through before they
        // are that deep.
        if gap.width.abs() <= tolerance && gap.normal.is_near(-last_normal, SAME_CONTACT) {
            return last_clear;
        }
        last_normal = gap.normal;
        if last_clear.is_none() || gap.width >= 0.0 {
            if time > latest {
                return None;
            }
            last_clear = Some(TimeOfImpact {
                time,
                gap,
                is_cut_short: false,
            });
        }
        // The target is the gap at which they count as meeting. Parts that are
        // well apart meet just short of touching. Parts that start against each
        // other may stay so, and meet only by closing in.
        let target = if gap.width > 2.0 * tolerance {
            0.25 * tolerance
        } else if let Some(target) = last_target {
            target
        } else if !can_sink && gap.width > error_bound {
            0.5 * gap.width
        } else {
            gap.width.min(0.0) - tolerance
        };
        last_target = Some(target);
        // The steps shrink with the distance, so they never quite arrive.
        let distance = gap.width - target;
        if distance <= 0.25 * target.abs() {
            return last_clear;
        }
        if time >= 1.0 {
            return None;
        }

        let moment = Moment {
            parts: turned,
            turns,
            radii,
            offset: a.part.pose.position64() - b.part.pose.position64() + velocity * time,
            velocity,
            normal: gap.normal,
            distance,
        };
        // A side that turns past a corner soon crosses a fixed axis, and stays
        // behind one that turns with it. Any axis proves that they are apart.
        let mut step = moment.safe_step(0.0);
        for turn in turns {
            if turn != 0.0 {
                step = step.max(moment.safe_step(turn));
            }
        }
        if time + step == time {
            return last_clear;
        }
        time = (time + step).min(1.0);
    }
    last_clear.map(|impact| TimeOfImpact {
        is_cut_short: true,
        ..impact
    })
}

/// Two parts at one time, with the axis that separates them.
struct Moment<'a> {
    parts: [PlacedPart<'a>; 2],
    turns: [f64; 2],
    radii: [f64; 2],
    /// From the second pivot to the first, and how fast that changes.
    offset: Vec64,
    velocity: Vec64,
    /// Points from the second part to the first.
    normal: Vec64,
    /// How much nearer they may come along it.
    distance: f64,
}

impl Moment<'_> {
    /// How long the axis is sure to separate them, if it turns at the rate
    /// `axis_turn`.
    fn safe_step(&self, axis_turn: f64) -> f64 {
        // Seen from the axis, a point at radius r that turns at ω accelerates
        // by ω²r. The pivots go round it too, and moving adds the Coriolis term
        // 2ωv.
        let turn_a = self.turns[0] - axis_turn;
        let turn_b = self.turns[1] - axis_turn;
        let speed = self.velocity.length();
        let acceleration = turn_a * turn_a * self.radii[0]
            + turn_b * turn_b * self.radii[1]
            + axis_turn * axis_turn * (self.offset.length() + speed)
            + 2.0 * axis_turn.abs() * speed;
        let pivot_speed =
            self.normal.dot(self.velocity) + axis_turn * self.normal.perp().dot(self.offset);

        let mut step = f64::INFINITY;
        for point_a in points_behind(self.parts[0], turn_a, -self.normal) {
            for point_b in points_behind(self.parts[1], turn_b, self.normal) {
                // Their height stays above h + vt − at²/2. The step is its
                // root.
                let height = self.distance + point_a.depth + point_b.depth;
                let speed = pivot_speed + point_a.speed + point_b.speed;
                let root = sqrt64(speed * speed + 2.0 * acceleration * height);
                step = step.min(2.0 * height / (root - speed).max(0.0));
            }
        }
        step
    }
}

/// How far a point is behind its part's supporting line, and how fast turning
/// takes it farther behind.
struct PointBehind {
    depth: f64,
    speed: f64,
}

fn points_behind(part: PlacedPart, turn: f64, facing: Vec64) -> impl Iterator<Item = PointBehind> {
    let front = facing.dot(part.rotated_point(part.support_index(facing)));
    (0..part.convex.len()).map(move |index| {
        let point = part.rotated_point(index);
        PointBehind {
            // Rounding must not make this negative, or time would run
            // backwards.
            depth: (front - facing.dot(point)).max(0.0),
            speed: -turn * facing.dot(point.perp()),
        }
    })
}
