//! A body that follows the pointer, among bodies that yield, one that resists,
//! walls and a press.

use hairline::{Body, BodyId, Crush, Pose, Shape, Vec2, World};

use super::demo::{Control, Demo, Keys, Outcome, counted};
use super::room::Room;
use crate::camera::Framing;
use crate::canvas::{
    BLUE, BROWN, Canvas, Colour, GREEN, GREY, INK, PURPLE, RED, STRONG_TINT, TINT,
};
use crate::geometry::{clamp_to, limited};
use crate::gesture::Gesture;

const AREA: f32 = 400_000.0;
const WALL: f32 = 12.0;
const CRATE: f32 = 54.0;
const YOUR_SIZE: f32 = 46.0;
/// Units in a tick. The opening move is slower, to be watched.
const SPEED: f32 = 12.0;
const OPENING_SPEED: f32 = 3.0;

const PRESS_SIZE: Vec2 = Vec2::new(120.0, 44.0);
const PRESS_STROKE: f32 = 120.0;
const PRESS_RADIANS_PER_TICK: f32 = 0.025;
/// How long a crush stays in the status.
const NEWS_TICKS: u32 = 120;

pub struct Push {
    room: Room,
    world: World,
    you: BodyId,
    block: BodyId,
    press: BodyId,
    walls: BodyId,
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
    at: Vec2,
    tick: u32,
}

impl Push {
    pub fn new(stage: Vec2) -> Outcome<Self> {
        let room = Room::with_area(AREA, stage);
        let mut world = World::new();
        let walls = world.insert(room.walls(WALL)?)?;

        // A row that ends at the block, which you are about to shove together.
        let along = room.oriented(1.0, 0.0);
        let start = room.at(-0.84, -0.42);
        let you = world.insert(Body::new(Shape::rect(YOUR_SIZE, YOUR_SIZE)?).at(start))?;
        let square = Shape::rect(CRATE, CRATE)?;
        for place in 1..=3 {
            let position = start + along * (1.3 * CRATE * place as f32);
            world.insert(Body::new(square.clone()).at(position))?;
        }
        let block_position = room.at(0.56, -0.42);
        let block = Body::new(Shape::rect(110.0, 110.0)?).resisting();
        let block = world.insert(block.at(block_position))?;

        let ball = Shape::circle(0.5 * CRATE)?;
        world.insert(Body::new(ball.clone()).at(room.at(0.42, 0.42)))?;
        world.insert(Body::new(ball).at(room.at(0.66, 0.62)))?;
        world.insert(Body::new(square.clone()).at(Pose::new(room.at(0.16, 0.56), 0.5)))?;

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
            press_shut,
            wanted: block_position + along * 24.0,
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
        let openness = 0.5 + 0.5 * (PRESS_RADIANS_PER_TICK * self.ticks as f32).cos();
        let goal = self.press_shut - self.room.oriented(0.0, PRESS_STROKE * openness);
        let delta = goal - self.world.body(self.press)?.position();
        let pushed = self.world.push(self.press, delta)?;
        for cause in pushed.crush_causes {
            // A body that is only caught by its edge slips out in its own move.
            let moved = self.world.slide(cause.body, Vec2::ZERO)?;
            if moved.crush.is_some() {
                self.last_crush = Some(Crushed {
                    cause,
                    at: moved.position,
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
        (self.ticks - crush.tick < NEWS_TICKS).then_some(crush)
    }

    /// Where you ask to be, and the nearest place where you would fit.
    fn draw_wish(&self, canvas: &mut dyn Canvas) -> Outcome {
        let you = self.world.body(self.you)?;
        if you.position().distance(self.wanted) < SPEED {
            return Ok(());
        }
        let wish = you.shape().at(self.wanted);
        canvas.ghost(wish, BLUE);
        let deflected = self.world.nearest_clear_pose(self.you, self.wanted)?;
        if deflected.position() != self.wanted {
            let shape = you.shape().at(deflected);
            canvas.ghost(shape, GREEN);
            canvas.arrow(self.wanted, deflected.position(), GREEN);
            canvas.label_below(shape.bounds(), "deflected", GREEN);
            canvas.label_above(wish.bounds(), "wanted", BLUE);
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
        match key {
            'r' => self
                .world
                .set_resisting(self.block, !self.block_resists())?,
            'n' => self.resize(self.room.bounds.size())?,
            _ => {}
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

    fn resize(&mut self, stage: Vec2) -> Outcome {
        *self = Self::new(stage)?;
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        let press_open = self.press_shut - self.room.oriented(0.0, PRESS_STROKE);
        canvas.dashes(&[press_open, self.press_shut], PURPLE);
        // A crate of fewer pixels is narrower than its label.
        const LABELLED_CRATE: f32 = 50.0;
        let is_small = CRATE / canvas.pixel() < LABELLED_CRATE;
        let mut labels = Vec::new();
        for (id, body) in self.world.bodies() {
            let (colour, label) = self.look_of(id);
            let is_shoved = self.shoved.contains(&id);
            let tint = if is_shoved { STRONG_TINT } else { TINT };
            canvas.tinted_shape(body.placed(), colour, tint);
            let is_repeat = labels.contains(&label) && id != self.block;
            if id == self.walls || (is_small && is_repeat) {
                continue;
            }
            labels.push(label);
            if is_small || id == self.block {
                canvas.label_above(body.placed().bounds(), label, colour);
            } else {
                canvas.label(body.position(), label, colour);
            }
        }
        if let Some(crush) = self.recent_crush() {
            canvas.label(crush.at, "crushed!", RED);
        }
        // It fails only for a body that is gone, and none is ever removed.
        let _ = self.draw_wish(canvas);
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
            Some(id) if self.look_of(id).0 == BROWN => "The row cannot give way.".to_owned(),
            Some(id) => format!("You are stopped by {}.", self.name_of(id)),
            None => "Your way is free.".to_owned(),
        };
        if let Some(Crushed { cause, .. }) = self.recent_crush() {
            let victim = self.name_of(cause.body);
            let anvil = self.name_of(cause.blocked_by);
            return format!("{doing} The press crushed {victim} against {anvil}.");
        }
        let mode = if self.block_resists() {
            "resists"
        } else {
            "yields"
        };
        format!("{doing} The block {mode}.")
    }

    fn controls(&self) -> Vec<Control> {
        vec![
            Control::new('r', "Block resists").lit_if(self.block_resists()),
            Control::new('n', "Start again"),
        ]
    }
}
