//! All that an eye can see among obstacles.

use hairline::{Body, BodyId, Filter, Pose, Shape, Vec2, World};

use super::controls::{Control, Keys};
use super::demo::Demo;
use super::room::Room;
use super::shapes::{ship, star};
use crate::camera::Framing;
use crate::canvas::{AMBER, BLUE, Canvas, Colour, GREY, INK, STRONG_TINT};
use crate::geometry::{clamp_to, inset, turned};
use crate::gesture::Gesture;
use crate::outcome::Outcome;

const AREA: f32 = 400_000.0;
const WALL: f32 = 10.0;
const EYE_RADIUS: f32 = 11.0;
const COIN_RADIUS: f32 = 11.0;
/// Past the farthest corner of any room.
const RANGE: f32 = 1200.0;
const CONE_RADIANS: f32 = 1.1;
const SPIN_PER_TICK: f32 = 0.006;

const LIGHT: Colour = [255, 226, 110];
const SHADE: Colour = [205, 211, 222];

/// Shares of the room, along it and across it.
const COINS: [[f32; 2]; 8] = [
    [-0.88, -0.75],
    [-0.86, 0.72],
    [-0.36, -0.82],
    [-0.2, 0.8],
    [0.3, 0.06],
    [0.42, -0.84],
    [0.88, 0.76],
    [0.9, -0.5],
];

pub struct Sight {
    room: Room,
    world: World,
    eye: BodyId,
    /// Where the user points. The eye keeps as near to it as it fits.
    wanted: Vec2,
    heading: f32,
    is_cone: bool,
    spinners: Vec<BodyId>,
    coin: Shape,
}

impl Sight {
    pub fn new(stage_size: Vec2) -> Outcome<Self> {
        let room = Room::with_area(AREA, stage_size);
        let mut world = World::new();
        world.insert(room.walls(WALL)?)?;
        let obstacles = [
            (Shape::rect(70.0, 70.0)?, room.at(-0.62, -0.4)),
            (Shape::circle(34.0)?, room.at(-0.1, -0.52)),
            (Shape::regular_polygon(3, 44.0)?, room.at(0.1, 0.5)),
            (Shape::circle(20.0)?, room.at(0.72, 0.02)),
        ];
        for (shape, position) in obstacles {
            world.insert(Body::fixed(shape).at(Pose::new(position, 0.3)))?;
        }
        let turning = [
            (star(5, 52.0)?, room.at(-0.52, 0.44)),
            (ship(84.0)?, room.at(0.48, -0.42)),
            (Shape::rect(110.0, 8.0)?, room.at(0.56, 0.54)),
        ];
        let mut spinners = Vec::new();
        for (shape, position) in turning {
            spinners.push(world.insert(Body::kinematic(shape).at(position))?);
        }
        let wanted = room.at(-0.16, 0.04);
        let eye = world.insert(Body::new(Shape::circle(EYE_RADIUS)?).at(wanted))?;
        Ok(Self {
            room,
            world,
            eye,
            wanted,
            heading: 0.0,
            is_cone: false,
            spinners,
            coin: Shape::circle(COIN_RADIUS)?,
        })
    }

    fn eye_pose(&self) -> Pose {
        let position = self
            .world
            .body(self.eye)
            .map_or(self.wanted, Body::position);
        Pose::new(position, self.heading)
    }

    /// Nothing can be seen from inside a body, so the eye stays outside them.
    fn place_eye(&mut self) -> Outcome {
        let pose = self.world.nearest_clear_pose(self.eye, self.wanted)?;
        Ok(self.world.set_pose(self.eye, pose)?)
    }

    /// A fan of triangles from the eye.
    fn lit_area(&self) -> Vec<Vec2> {
        let eye = self.eye_pose();
        let own = [self.eye];
        let filter = Filter::ALL.except(&own);
        if self.is_cone {
            return self.world.visibility_cone(eye, RANGE, CONE_RADIANS, filter);
        }
        let outline = self.world.visibility(eye.position(), RANGE, filter);
        let mut fan = vec![eye.position()];
        fan.extend(&outline);
        fan.extend(outline.first());
        fan
    }

    fn sees(&self, point: Vec2) -> bool {
        let eye = self.eye_pose();
        let to_point = point - eye.position();
        let cosine = to_point.normalize_or_zero().dot(eye.direction());
        let is_in_cone = !self.is_cone || cosine >= (0.5 * CONE_RADIANS).cos();
        let own = [self.eye];
        is_in_cone
            && !self
                .world
                .raycast_any(eye.position(), to_point, Filter::ALL.except(&own))
    }

    fn coins(&self) -> [Vec2; COINS.len()] {
        COINS.map(|[along, across]| self.room.at(along, across))
    }
}

impl Demo for Sight {
    fn gesture(&mut self, gesture: Gesture) -> Outcome {
        if let Some(at) = gesture.position() {
            self.wanted = clamp_to(inset(self.room.bounds, WALL + EYE_RADIUS), at);
            self.place_eye()?;
        }
        Ok(())
    }

    fn press(&mut self, key: char) -> Outcome {
        match key {
            'c' => self.is_cone = !self.is_cone,
            // Only a cone shows a turn.
            'q' | 'e' => self.is_cone = true,
            _ => {}
        }
        Ok(())
    }

    fn hold(&mut self, keys: &Keys) {
        self.heading += keys.turn();
    }

    fn tick(&mut self, _: &Keys) -> Outcome {
        for &id in &self.spinners {
            let pose = self.world.body(id)?.pose();
            self.world.set_pose(id, turned(pose, SPIN_PER_TICK))?;
        }
        self.place_eye()
    }

    fn should_fit(&self, stage_size: Vec2) -> bool {
        !self.room.suits(stage_size)
    }

    fn fit(&mut self, stage_size: Vec2) -> Outcome {
        *self = Self {
            heading: self.heading,
            is_cone: self.is_cone,
            ..Self::new(stage_size)?
        };
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        canvas.fill(&self.room.bounds.corners(), SHADE, 1.0);
        canvas.fill(&self.lit_area(), LIGHT, 1.0);
        for position in self.coins() {
            if self.sees(position) {
                canvas.tinted_shape(self.coin.at(position), AMBER, STRONG_TINT);
            } else {
                canvas.ghost(self.coin.at(position), GREY);
            }
        }
        for (id, body) in self.world.bodies() {
            if id == self.eye {
                canvas.tinted_shape(body.placed(), BLUE, STRONG_TINT);
                canvas.label_above(body.placed().bounds(), "eye", BLUE);
            } else {
                canvas.tinted_shape(body.placed(), INK, STRONG_TINT);
            }
        }
    }

    fn framing(&self) -> Framing {
        self.room.framing()
    }

    fn status(&self) -> String {
        let seen = self
            .coins()
            .into_iter()
            .filter(|&coin| self.sees(coin))
            .count();
        format!("The eye sees {seen} of {} coins.", COINS.len())
    }

    fn controls(&self) -> Vec<Control> {
        let [left, right] = Control::turns();
        let cone = Control::new('c', "Cone of sight").or_short("Cone");
        vec![left, right, cone.lit_if(self.is_cone)]
    }
}
