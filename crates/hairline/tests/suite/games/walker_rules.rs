//! The rules that hold for a walker's step. Some look back over many steps.

use std::rc::Rc;

use hairline::{BodyId, BodyKind, Walked};
use hairline_oracle::rough::{Convex, Vector};

use super::census::{Census, Item};
use super::rules::{Call, Verdict, carried, ensure};
use super::scene::{COLUMN, Game};

/// Bodies this many slacks beyond a step's reach still count as near it. More
/// only means that fewer steps are judged.
const REACH_SLACKS: f64 = 8.0;

/// A streak of tiny runs may fall short by one rounding in all, which is this
/// share of the slack.
const STREAK_SLACKS: f64 = 0.25;

/// The cosine and the tangent of a little over the default slope limit.
const FLATNESS: f64 = 0.64;
const STEEPEST: f64 = 1.2;

/// What a walker was asked to do, in the world's units.
#[derive(Clone, Copy)]
pub struct Input {
    /// Along `up.perp()`.
    pub run: f64,
    pub rise: f64,
    pub step_height: f64,
    pub snaps: bool,
    pub pushes: bool,
}

/// What the checks remember of a walker.
pub struct Watch {
    id: BodyId,
    floor: Option<BodyId>,
    /// Whether its last step had only the terrain around it.
    was_alone: bool,
    /// The walker as its last step left it.
    last: Option<Rc<Item>>,
    /// Its feet and its platform when it began to stand still on that.
    ride: Option<(Vector, Rc<Item>)>,
    /// Over a run that nothing has held back: the distance asked, and the
    /// distance made.
    streak: [f64; 2],
}

/// The terrain as the checks know it.
pub struct Terrain {
    bodies: Vec<BodyId>,
    /// Each upright step, as the segment from its foot to its top.
    risers: Vec<[Vector; 2]>,
    /// Those that lead to a floor, and not to a steep slope.
    risers_with_treads: Vec<[Vector; 2]>,
}

impl Terrain {
    pub fn new(game: &Game, bodies: Vec<BodyId>) -> Self {
        let mut risers = Vec::new();
        let mut risers_with_treads = Vec::new();
        for (column, pair) in (1..).zip(game.terrain.windows(2)) {
            let (foot, top, tread) = if pair[0][1] < pair[1][0] {
                (pair[0][1], pair[1][0], pair[1])
            } else {
                (pair[1][0], pair[0][1], pair[0])
            };
            let x = column as f32 * COLUMN;
            let riser = [foot, top].map(|y| Vector::of(game.view.pose([x, y]).position()));
            if foot < top {
                risers.push(riser);
            }
            if foot < top && (tread[0] - tread[1]).abs() <= COLUMN {
                risers_with_treads.push(riser);
            }
        }
        Self {
            bodies,
            risers,
            risers_with_treads,
        }
    }
}

pub fn feet(item: &Item, up: Vector) -> Vector {
    let [back, front] = item.span(up.perp());
    up * item.span(up)[0] + up.perp() * (0.5 * (back + front))
}

impl Watch {
    pub fn new(id: BodyId) -> Self {
        Self {
            id,
            floor: None,
            was_alone: false,
            last: None,
            ride: None,
            streak: [0.0; 2],
        }
    }

    /// Its ride and its run are over, as when the game has put it elsewhere.
    pub fn forget(&mut self) {
        *self = Self::new(self.id);
    }

    /// Whether its feet are where its last step left them.
    pub fn is_in_place(&self, census: &Census, up: Vector) -> bool {
        let now = feet(&census[self.id], up);
        self.last
            .as_ref()
            .is_some_and(|last| (feet(last, up) - now).length() <= census.slack)
    }

    pub fn floor(&self) -> Option<BodyId> {
        self.floor
    }

    pub fn check_step(
        &mut self,
        call: &Call,
        terrain: &Terrain,
        input: Input,
        walked: &Walked,
    ) -> Verdict {
        let id = self.id;
        call.check_report(id, &walked.moved)?;
        call.check_shoved(id, &walked.shoved)?;
        if walked.is_crushed
            || walked.moved.freed_by.is_some()
            || walked.moved.corrected_by.is_some()
        {
            self.forget();
            return Ok(());
        }
        self.check_floor(call, input, walked)?;
        if let Some(wall) = walked.wall
            && input.pushes
            && !walked.moved.is_cut_short
            && walked.is_on_floor()
        {
            call.check_blocker(wall.body, Vector::of(wall.hit.normal))?;
        }

        let was_on_terrain = self.is_in_place(call.before, call.up)
            && input.rise <= 0.0
            && self
                .floor
                .is_some_and(|floor| terrain.bodies.contains(&floor));
        let is_alone = self.is_alone(call, terrain, input, None);
        if was_on_terrain && self.was_alone && is_alone {
            self.check_run(call, terrain, input, walked)?;
        } else {
            self.streak = [0.0; 2];
        }
        self.check_ride(call, terrain, input, walked)?;
        self.check_sensors(call, input, walked)?;
        self.was_alone = is_alone;
        self.floor = walked.floor.map(|floor| floor.body);
        self.last = Some(call.after.items[&id].clone());
        Ok(())
    }

    /// Whether nothing but the terrain, or else its `platform`, is within reach
    /// of the step.
    fn is_alone(
        &self,
        call: &Call,
        terrain: &Terrain,
        input: Input,
        platform: Option<BodyId>,
    ) -> bool {
        let reach = 2.0 * (input.run.abs() + input.step_height) + REACH_SLACKS * call.slack();
        let is_expected = |id: BodyId| {
            platform.map_or_else(|| terrain.bodies.contains(&id), |platform| platform == id)
        };
        [call.before, call.after].iter().all(|census| {
            census.others(self.id).all(|(id, item)| {
                is_expected(id)
                    || item.body.is_sensor()
                    || !item.is_within(&census[self.id].parts, reach)
            })
        })
    }

    /// Rules 5, 6 and 8: what it stands on.
    fn check_floor(&self, call: &Call, input: Input, walked: &Walked) -> Verdict {
        let id = self.id;
        let up = call.up;
        let Some(floor) = walked.floor else {
            return Ok(());
        };
        let own = &call.after[id];
        ensure!(
            5,
            !call.dropping.contains(&[id, floor.body]),
            "{id} stands on {}, which it dropped through",
            floor.body
        );
        ensure!(
            8,
            call.after[floor.body].is_within(&own.parts, call.slack()),
            "{id} does not touch its floor"
        );

        let normal = Vector::of(floor.hit.normal);
        let is_opposed = |hit: &hairline::BodyHit| {
            Vector::of(hit.hit.normal).dot(up.perp()) * normal.dot(up.perp()) < 0.0
        };
        // A steep contact is part of a step only if there is something to stand
        // on just below it.
        let is_on_step = || {
            let point = Vector::of(floor.hit.point);
            let ends = [
                point,
                point - up * (input.step_height * 1.01 + call.slack()),
            ];
            let away = up.perp()
                * (2.0 * size(own, up.perp()) + input.step_height).copysign(normal.dot(up.perp()));
            let is_lower_ground = |part: &Convex| {
                let beside = Convex::hull(
                    vec![
                        ends[0] + away * 0.01,
                        ends[0] + away,
                        ends[1] + away * 0.01,
                        ends[1] + away,
                    ],
                    0.0,
                );
                beside.gap(part).0 <= call.slack()
            };
            input.step_height > 0.0
                && call.after.others(id).any(|(_, item)| {
                    !item.body.is_sensor() && item.parts.iter().any(is_lower_ground)
                })
        };
        let is_ground =
            normal.dot(up) >= FLATNESS || is_on_step() || walked.moved.hits.iter().any(is_opposed);
        ensure!(6, is_ground, "{id} stands on the steep {floor:?}");

        let width_on = |item: &Item, gap: f64| {
            let widths = item
                .parts
                .iter()
                .map(|part| bearing_width(&own.parts[0], part, up, gap));
            widths.fold(0.0, f64::max)
        };
        let own_width = width_on(&call.after[floor.body], call.slack());
        // A run or a ride can lift it onto a slope by less than rounding keeps.
        let can_move = |id: BodyId| call.after[id].body.kind() != BodyKind::Fixed;
        let is_climbing =
            normal.dot(up) < 0.999 && (input.run != 0.0 || self.floor.is_some_and(can_move));
        // Widths are measured only on faces that are exactly level.
        let is_nearly_level = normal.dot(up) >= 0.999
            && call.after[floor.body]
                .parts
                .iter()
                .all(|part| part.face(up).is_none());
        let bears_most = is_climbing
            || is_nearly_level
            || own.parts.len() > 1
            || call.after.others(id).all(|(_, item)| {
                !item.is_solid() || width_on(item, 0.0) <= own_width + call.slack()
            });
        ensure!(
            8,
            bears_most,
            "{} bears less of {id} than another body does",
            floor.body
        );
        Ok(())
    }

    /// Rules 6 and 10, for a walker that has only the terrain around it.
    fn check_run(
        &mut self,
        call: &Call,
        terrain: &Terrain,
        input: Input,
        walked: &Walked,
    ) -> Verdict {
        let id = self.id;
        let up = call.up;
        let slack = call.slack();
        let before = &call.before[id];
        let after = &call.after[id];
        let travel = after.position() - before.position();
        let is_step =
            |[foot, top]: &&[Vector; 2]| (*top - *foot).length() <= input.step_height + slack;

        if let Some(wall) = walked.wall
            && walked.is_on_floor()
            && after.parts.len() == 1
        {
            let point = [Convex::hull(vec![Vector::of(wall.hit.point)], 0.0)];
            let is_there =
                |riser: &&[Vector; 2]| Convex::hull(riser.to_vec(), 0.0).gap(&point[0]).0 <= slack;
            let is_low = |[_, top]: &[Vector; 2]| {
                up.dot(*top - feet(after, up)) <= input.step_height + slack
            };
            let is_flat = walked
                .floor
                .is_some_and(|floor| Vector::of(floor.hit.normal).dot(up) > 0.999);
            let riser = terrain
                .risers_with_treads
                .iter()
                .filter(is_step)
                .find(is_there);
            ensure!(
                6,
                !(is_flat && riser.is_some_and(is_low)),
                "{id} takes a step for a wall: {wall:?}"
            );
        }

        let passed = before.swept(Vector::default(), travel);
        let is_passed = |riser: &&[Vector; 2]| {
            passed.iter().any(|part| {
                part.gap(&Convex::hull(riser.to_vec(), 0.0)).0 <= input.step_height + slack
            })
        };
        let steps = terrain
            .risers
            .iter()
            .filter(is_step)
            .filter(is_passed)
            .count()
            .max(1) as f64;
        let deepest = STEEPEST * input.run.abs() + steps * input.step_height - input.rise + slack;
        ensure!(
            6,
            -travel.dot(up) <= deepest,
            "{id} has dropped {} in one step",
            -travel.dot(up)
        );

        let is_free = walked.is_on_floor()
            && walked.wall.is_none()
            && walked.ceiling.is_none()
            && input.snaps;
        if !is_free || self.streak[0] * input.run < 0.0 {
            self.streak = [0.0; 2];
            return Ok(());
        }
        let made = travel.dot(up.perp());
        // Off an edge, its fall slides it on a little.
        let is_steep =
            |hit: &hairline::BodyHit| Vector::of(hit.hit.normal).dot(up) < FLATNESS + 0.01;
        let slid = if walked.moved.hits.iter().any(is_steep) {
            -input.rise
        } else {
            0.0
        };
        ensure!(
            6,
            (FLATNESS * input.run.abs() - slack..=input.run.abs() + slid + slack)
                .contains(&made.abs()),
            "{id} has run {made} of {}",
            input.run
        );
        self.streak = [self.streak[0] + input.run, self.streak[1] + made];
        ensure!(
            10,
            self.streak[1].abs() >= FLATNESS * self.streak[0].abs() - STREAK_SLACKS * slack,
            "{id} has lost its runs: {:?}",
            self.streak
        );
        Ok(())
    }

    /// Rule 7: standing still, it keeps its place along its platform.
    fn check_ride(
        &mut self,
        call: &Call,
        terrain: &Terrain,
        input: Input,
        walked: &Walked,
    ) -> Verdict {
        let id = self.id;
        let is_kinematic = |floor: &BodyId| call.after[*floor].body.kind() == BodyKind::Kinematic;
        let platform = walked.floor.map(|floor| floor.body).filter(is_kinematic);
        // Turning shoves it along the normal of each moment, which is all that
        // is asked here.
        let reach = Input {
            step_height: 0.25 * size(&call.after[id], call.up),
            ..input
        };
        let Some(platform) = platform.filter(|platform| {
            input.run == 0.0 && self.is_alone(call, terrain, reach, Some(*platform))
        }) else {
            self.ride = None;
            return Ok(());
        };
        let now = &call.after.items[&platform];
        let own_feet = feet(&call.after[id], call.up);
        if self.floor != Some(platform) {
            self.ride = None;
        }
        let along = Vector::of(now.body.pose().direction());
        let [low, high] = now.span(along);
        let [back, front] = call.after[id].span(along);
        if back < low || front > high {
            // On the platform's end, the contact does not turn with it.
            self.ride = None;
            return Ok(());
        }
        let (first_feet, first) = self.ride.get_or_insert_with(|| (own_feet, now.clone()));
        let drift = (own_feet - carried(*first_feet, first, now)).dot(along);
        ensure!(
            7,
            drift.abs() <= 2.0 * call.slack(),
            "{id} has drifted {drift} on {platform}"
        );
        Ok(())
    }

    /// Rule 8: a trial that lifted it has met no sensor.
    fn check_sensors(&self, call: &Call, input: Input, walked: &Walked) -> Verdict {
        let id = self.id;
        let up = call.up;
        let own = &call.before[id];
        let places = walked
            .moved
            .hits
            .iter()
            .map(|hit| hit.hit.position)
            .chain([walked.moved.position]);
        let highest = places.fold(0.0, |most, place| {
            up.dot(Vector::of(place) - own.position()).max(most)
        });
        let head = own.span(up)[1] + highest + STEEPEST * input.run.abs() + call.slack();
        let is_carried = walked.floor_motion != hairline::Vec2::ZERO
            || self
                .floor
                .is_some_and(|floor| call.after[floor].body.kind() != BodyKind::Fixed);
        let is_in_census = |id: &&BodyId| call.after.items.contains_key(id);
        for &sensor in walked.moved.sensors.iter().filter(is_in_census) {
            ensure!(
                8,
                is_carried || call.after[sensor].span(up)[0] <= head,
                "{id} did not reach the sensor {sensor}"
            );
        }
        Ok(())
    }
}

fn size(item: &Item, up: Vector) -> f64 {
    let [low, high] = item.span(up);
    high - low
}

/// The width over which the flat bottom of `own` lies within `gap` of the flat
/// top of `part`.
fn bearing_width(own: &Convex, part: &Convex, up: Vector, gap: f64) -> f64 {
    let (Some(sole), Some(top)) = (own.face(-up), part.face(up)) else {
        return 0.0;
    };
    if (own.span(up)[0] - part.span(up)[1]).abs() > gap {
        return 0.0;
    }
    let [sole, top] = [sole, top].map(|face| face.span(up.perp()));
    (sole[1].min(top[1]) - sole[0].max(top[0])).max(0.0)
}

pub fn has_solid_underfoot(census: &Census, id: BodyId, up: Vector) -> bool {
    let is_under = |(gap, normal): &(f64, Vector)| *gap >= -census.slack && normal.dot(up) > 0.0;
    census.others(id).any(|(_, item)| {
        item.is_solid()
            && item
                .gaps_to(&census[id].parts, census.slack)
                .iter()
                .any(is_under)
    })
}
