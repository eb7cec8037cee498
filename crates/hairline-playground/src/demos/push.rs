//! A body that follows the pointer, among bodies that yield, one that resists,
//! walls and a press.

use hairline::{Body, BodyId, BodyKind, Crush, Pose, Shape, Vec2, World};

use super::controls::{Control, Keys};
use super::demo::{Demo, counted};
use super::room::Room;
use crate::camera::Framing;
use crate::canvas::{
    BLUE, BROWN, Canvas, Colour, GREEN, GREY, INK, PURPLE, RED, STRONG_TINT, TINT,
};
use crate::geometry::{clamp_to, limited};
use crate::gesture::Gesture;
use crate::outcome::Outcome;

const AREA: f32 = 400_000.0;
const WALL: f32 = 12.0;
const CRATE: f32 = 54.0;
/// From one crate of the row to the next.
const CRATE_PITCH: f32 = 70.0;
const YOUR_SIZE: f32 = 46.0;
/// Along the room and across it.
const BLOCK_SIZE: Vec2 = Vec2::new(170.0, 76.0);
/// The opening move aims into the block, off its middle.
const OPENING_AIM: Vec2 = Vec2::new(-36.0, 8.0);
/// Units in a tick. The opening move is slower, to be watched.
const SPEED: f32 = 12.0;
const OPENING_SPEED: f32 = 3.0;

const PRESS_SIZE: Vec2 = Vec2::new(120.0, 44.0);
const PRESS_STROKE: f32 = 120.0;
const PRESS_RADIANS_PER_TICK: f32 = 0.025;
/// It waits until the opening move is over, and there has been time to read.
const PRESS_DELAY_TICKS: u32 = 300;
/// How long a crush stays in the status.
const MESSAGE_TICKS: u32 = 120;

pub struct Push {
    room: Room,
    world: World,
    you: BodyId,
    block: BodyId,
    press: BodyId,
    walls: BodyId,
    ball: BodyId,
    /// Where the press is at the far end of its stroke, flush with the wall.
    press_shut: Vec2,
    wanted: Vec2,
    speed: f32,
    shoved: Vec<BodyId>,
    stopped_by: Option<BodyId>,
    last_crush: Option<Crushed>,
    ticks: u32,
}

struct Crushed {
    cause: Crush,
    tick: u32,
}

impl Push {
    pub fn new(stage_size: Vec2) -> Outcome<Self> {
        let room = Room::with_area(AREA, stage_size);
        let mut world = World::new();
        let walls = world.insert(room.walls(WALL)?)?;

        // A row that ends at the block, which you are about to shove together.
        let along = room.oriented(1.0, 0.0);
        let start = room.at(-0.84, -0.56);
        let you = world.insert(Body::new(Shape::rect(YOUR_SIZE, YOUR_SIZE)?).at(start))?;
        let square = Shape::rect(CRATE, CRATE)?;
        for place in 1..=3 {
            let position = start + along * (CRATE_PITCH * place as f32);
            world.insert(Body::new(square.clone()).at(position))?;
        }
        let block_position = room.at(0.52, -0.56);
        let size = room.oriented(BLOCK_SIZE.x, BLOCK_SIZE.y);
        let block = Body::new(Shape::rect(size.x, size.y)?).resisting();
        let block = world.insert(block.at(block_position))?;

        let circle = Shape::circle(0.5 * CRATE)?;
        let ball = world.insert(Body::new(circle.clone()).at(room.at(0.36, 0.7)))?;
        world.insert(Body::new(circle).at(room.at(0.76, 0.68)))?;
        world.insert(Body::new(square.clone()).at(Pose::new(room.at(0.06, 0.5), 0.5)))?;

        let across = room.oriented(0.0, 1.0);
        let foot = room.at(-0.42, 1.0) - across * WALL;
        let press_shut = foot - across * (0.5 * PRESS_SIZE.y);
        let size = room.oriented(PRESS_SIZE.x, PRESS_SIZE.y);
        let press = Body::kinematic(Shape::rect(size.x, size.y)?);
        let press = world.insert(press.at(press_shut - across * PRESS_STROKE))?;
        world.insert(Body::new(square).at(foot - across * (0.6 * CRATE)))?;

        Ok(Self {
            room,
            world,
            you,
            block,
            press,
            walls,
            ball,
            press_shut,
            wanted: block_position + room.oriented(OPENING_AIM.x, OPENING_AIM.y),
            speed: OPENING_SPEED,
            shoved: Vec::new(),
            stopped_by: None,
            last_crush: None,
            ticks: 0,
        })
    }

    fn block_resists(&self) -> bool {
        self.world.body(self.block).is_ok_and(Body::is_resisting)
    }

    fn yields(&self, id: BodyId) -> bool {
        let is_yielding = |body: &Body| body.kind() == BodyKind::Movable && !body.is_resisting();
        self.world.body(id).is_ok_and(is_yielding)
    }

    fn name_of(&self, id: BodyId) -> &'static str {
        match id {
            _ if id == self.you => "you",
            _ if id == self.block => "the block",
            _ if id == self.press => "the press",
            _ if id == self.walls => "the wall",
            _ => "a body",
        }
    }

    /// The colour and the label of a body.
    fn look_of(&self, id: BodyId) -> (Colour, &'static str) {
        match id {
            _ if id == self.you => (BLUE, "you"),
            _ if id == self.block && self.block_resists() => (INK, "resists"),
            _ if id == self.press => (PURPLE, "press"),
            _ if id == self.walls => (GREY, "wall"),
            _ => (BROWN, "yields"),
        }
    }

    fn run_press(&mut self) -> Outcome {
        let ticks = self.ticks.saturating_sub(PRESS_DELAY_TICKS);
        let openness = 0.5 + 0.5 * (PRESS_RADIANS_PER_TICK * ticks as f32).cos();
        let goal = self.press_shut - self.room.oriented(0.0, PRESS_STROKE * openness);
        let delta = goal - self.world.body(self.press)?.position();
        let pushed = self.world.push(self.press, delta)?;
        for cause in pushed.crush_causes {
            // A body that is only caught by its edge slips out in its own move.
            let moved = self.world.slide(cause.body, Vec2::ZERO)?;
            if moved.crush.is_some() {
                self.last_crush = Some(Crushed {
                    cause,
                    tick: self.ticks,
                });
                self.respawn(cause.body)?;
            }
        }
        Ok(())
    }

    fn respawn(&mut self, id: BodyId) -> Outcome {
        let home = self.room.at(-0.8, 0.3);
        let pose = self.world.nearest_clear_pose(id, home)?;
        self.world.set_pose(id, pose)?;
        if id == self.you {
            // Or you would run straight back under the press.
            self.wanted = pose.position();
        }
        Ok(())
    }

    fn recent_crush(&self) -> Option<&Crushed> {
        let crush = self.last_crush.as_ref()?;
        (self.ticks - crush.tick < MESSAGE_TICKS).then_some(crush)
    }

    fn draw_labels(&self, canvas: &mut dyn Canvas) {
        // A crate of fewer pixels is narrower than its label. Then one ball is
        // labelled for all that yield.
        const LABELLED_CRATE: f32 = 50.0;
        let is_small = CRATE / canvas.pixel() < LABELLED_CRATE;
        for (id, body) in self.world.bodies() {
            let (colour, label) = self.look_of(id);
            if id == self.block {
                // The near end is left to the outline of where you point.
                let far_end = self.room.oriented(0.25 * BLOCK_SIZE.x, 0.0);
                canvas.label(body.position() + far_end, label, colour);
            } else if id == self.you || id == self.press || (!is_small && id != self.walls) {
                canvas.label(body.position(), label, colour);
            } else if id == self.ball {
                canvas.label_above(body.placed().bounds(), label, colour);
            }
        }
    }

    /// Where you ask to be, and the nearest place where you would fit.
    fn draw_goal(&self, canvas: &mut dyn Canvas) -> Outcome {
        let you = self.world.body(self.you)?;
        if you.position().distance(self.wanted) < SPEED {
            return Ok(());
        }
        let goal = you.shape().at(self.wanted);
        canvas.ghost(goal, BLUE);
        let deflected = self.world.nearest_clear_pose(self.you, self.wanted)?;
        if deflected.position() != self.wanted {
            let shape = you.shape().at(deflected);
            canvas.ghost(shape, GREEN);
            canvas.arrow(self.wanted, deflected.position(), GREEN);
            let outwards = (deflected.position() - self.wanted).normalize_or_zero();
            let edge = deflected.position() + outwards * (0.5 * YOUR_SIZE);
            canvas.label_beyond(edge, outwards, "nearest free place", GREEN);
        }
        Ok(())
    }
}

impl Demo for Push {
    fn gesture(&mut self, gesture: Gesture) -> Outcome {
        if let Some(at) = gesture.position() {
            self.wanted = clamp_to(self.room.bounds, at);
            self.speed = SPEED;
        }
        Ok(())
    }

    fn press(&mut self, key: char) -> Outcome {
        if key == 'r' {
            self.world
                .set_resisting(self.block, !self.block_resists())?;
        }
        Ok(())
    }

    fn tick(&mut self, _: &Keys) -> Outcome {
        self.ticks += 1;
        self.run_press()?;
        let to_goal = self.wanted - self.world.body(self.you)?.position();
        let pushed = self.world.push(self.you, limited(to_goal, self.speed))?;
        self.shoved = pushed.shoved;
        self.stopped_by = pushed.moved.hits.first().map(|hit| hit.body);
        Ok(())
    }

    fn should_fit(&self, stage_size: Vec2) -> bool {
        !self.room.suits(stage_size)
    }

    fn fit(&mut self, stage_size: Vec2) -> Outcome {
        *self = Self::new(stage_size)?;
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        let press_open = self.press_shut - self.room.oriented(0.0, PRESS_STROKE);
        canvas.dashes(&[press_open, self.press_shut], PURPLE);
        if self.recent_crush().is_some() {
            let over_press = press_open - self.room.oriented(0.0, PRESS_SIZE.y);
            canvas.label(over_press, "crushed!", RED);
        }
        for (id, body) in self.world.bodies() {
            let (colour, _) = self.look_of(id);
            let is_shoved = self.shoved.contains(&id);
            let tint = if is_shoved { STRONG_TINT } else { TINT };
            canvas.tinted_shape(body.placed(), colour, tint);
        }
        self.draw_labels(canvas);
        // It fails only for a body that is gone, and none is ever removed.
        let _ = self.draw_goal(canvas);
    }

    fn framing(&self) -> Framing {
        self.room.framing()
    }

    fn status(&self) -> String {
        let doing = match self.stopped_by {
            _ if !self.shoved.is_empty() => {
                format!(
                    "You shove {}.",
                    counted(self.shoved.len(), "body", "bodies")
                )
            }
            Some(id) if self.yields(id) => "What you push is blocked.".to_owned(),
            Some(id) => format!("You are stopped by {}.", self.name_of(id)),
            None => "Your way is free.".to_owned(),
        };
        if let Some(Crushed { cause, .. }) = self.recent_crush() {
            let victim = self.name_of(cause.body);
            let blocker = self.name_of(cause.blocked_by);
            return format!("{doing} The press crushed {victim} against {blocker}.");
        }
        let mode = if self.block_resists() {
            "resist"
        } else {
            "yield"
        };
        format!("{doing} The block is set to {mode}.")
    }

    fn controls(&self) -> Vec<Control> {
        vec![
            Control::new('r', "Block resists").lit_if(self.block_resists()),
            Control::restart(),
        ]
    }
}
