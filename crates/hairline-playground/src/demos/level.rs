//! Run and jump through the bundled level, or a file of your own.

use std::path::PathBuf;
use std::time::SystemTime;

use hairline::{Body, BodyId, BodyKind, Rect, Shape, Vec2, Walker, World};
use hairline_scene::{Loader, printable};

use super::demo::{Demo, Input, Outcome};
use crate::canvas::{AMBER, BLUE, Canvas, GREEN, GREY, INK};

const GRAVITY: f32 = 0.28;
const JUMP: f32 = 6.3;
const RUN: f32 = 2.0;

/// A file and how to read it, or else the bundled level.
#[derive(Clone, Default)]
pub struct Source {
    pub file: Option<PathBuf>,
    pub loader: Loader,
}

pub struct Level {
    source: Source,
    modified: Option<SystemTime>,
    world: World,
    walker: Walker,
    spawn: Vec2,
    bounds: Rect,
    /// Each lift with its start and how far it travels.
    lifts: Vec<(BodyId, Vec2, Vec2)>,
    /// Each crate with the speed of its fall.
    crates: Vec<(BodyId, f32)>,
    fall: f32,
    frames: u32,
    coins: u32,
    note: String,
}

impl Source {
    fn modified(&self) -> Option<SystemTime> {
        std::fs::metadata(self.file.as_ref()?).ok()?.modified().ok()
    }
}

impl Level {
    pub fn new(source: Source) -> Outcome<Self> {
        let (modified, bundled) = (
            source.modified(),
            Loader::new()
                .one_way("class=ledge".parse()?)
                .sensor("class=coin".parse()?),
        );
        let scene = match &source.file {
            Some(file) => source.loader.load(file)?,
            None => bundled.load_bytes(include_bytes!("../../../../scenes/level.tmx"))?,
        };
        let ((mut world, _), bounds, mut lifts, mut crates) = (
            scene.to_world()?,
            scene.bounds().unwrap_or_default(),
            Vec::new(),
            Vec::new(),
        );
        for marker in &scene.markers {
            let (size, travel) = (marker.bounds.size(), |key| {
                marker.label.property(key).unwrap_or(0.0)
            });
            let mut add = |body: fn(Shape) -> Body| -> Outcome<BodyId> {
                Ok(world.insert(body(Shape::rect(size.x, size.y)?).at(marker.position))?)
            };
            match &*marker.label.class {
                "lift" => lifts.push((
                    add(Body::kinematic)?,
                    marker.position,
                    Vec2::new(travel("travel_x"), travel("travel_y")),
                )),
                "crate" => crates.push((add(Body::new)?, 0.0)),
                _ => {}
            }
        }
        let spawn = scene.spawn_points().next().map_or(
            Vec2::new(bounds.center().x, bounds.min().y - 16.0),
            |marker| marker.position,
        );
        let walker = Walker::new(
            world.insert(Body::new(Shape::rect(10.0, 14.0)?).at(spawn))?,
            [0.0, -1.0],
        )
        .with_step_height(8.0)
        .pushing();
        let note = scene
            .warnings
            .first()
            .map(|warning| printable(warning))
            .unwrap_or_default();
        Ok(Self {
            source,
            modified,
            world,
            walker,
            spawn,
            bounds,
            lifts,
            crates,
            fall: 0.0,
            frames: 0,
            coins: 0,
            note,
        })
    }

    fn position(&self) -> Vec2 {
        self.world
            .body(self.walker.body())
            .map_or(self.spawn, Body::position)
    }
}

impl Demo for Level {
    fn handle(&mut self, input: &Input) -> Outcome {
        let (modified, position) = (self.source.modified(), self.position());
        if std::mem::replace(&mut self.modified, modified) != modified {
            // A file that is half saved, or wrong, leaves the level as it was.
            match Self::new(self.source.clone()) {
                Ok(fresh) => *self = fresh,
                Err(error) => self.note = printable(&error.to_string()),
            }
            self.world.set_position(self.walker.body(), position)?;
        }
        if input.pressed.contains(&'w') && self.walker.is_on_floor() {
            self.fall = -JUMP;
        } else if input.pressed.contains(&'s') {
            self.walker.drop_through();
        } else if input.went_down {
            self.world.set_position(self.walker.body(), input.pointer)?;
        }
        Ok(())
    }

    fn tick(&mut self, input: &Input) -> Outcome {
        let (player, run) = (self.walker.body(), RUN * input.between('a', 'd'));
        self.frames += 1;
        for &(lift, start, travel) in &self.lifts {
            let wanted = start + travel * (0.5 - 0.5 * (self.frames as f32 / 60.0).cos());
            self.world
                .push(lift, wanted - self.world.body(lift)?.position())?;
        }
        for (id, fall) in &mut self.crates {
            *fall = self
                .world
                .slide(*id, [0.0, *fall + GRAVITY])?
                .clip([0.0, *fall + GRAVITY])
                .y;
        }
        let velocity = Vec2::new(run, (self.fall + GRAVITY).min(8.0));
        let walked = self.walker.step(&mut self.world, velocity)?;
        self.fall = walked.clip(velocity).y;
        for sensor in walked.moved.sensors {
            self.world.remove(sensor)?;
            self.coins += 1;
        }
        if walked.is_crushed || walked.moved.position.y > self.bounds.max().y + 200.0 {
            self.fall = 0.0;
            self.world.set_position(player, self.spawn)?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        for id in self.world.in_rect(canvas.view(), hairline::Filter::ALL) {
            let Ok(body) = self.world.body(id) else {
                continue;
            };
            let colour = match body.kind() {
                _ if id == self.walker.body() => BLUE,
                _ if body.is_sensor() => AMBER,
                BodyKind::Fixed if body.solid_side().is_none() => GREY,
                BodyKind::Movable => [140, 98, 57],
                _ => GREEN,
            };
            canvas.shape(body.placed(), colour);
        }
        canvas.text(
            self.position() - Vec2::new(0.0, 7.0 + 12.0 * canvas.pixel()),
            "you",
            INK,
        );
    }

    fn status(&self) -> String {
        format!(
            "{} at {:.0}. Coins: {}. {}",
            if self.walker.is_on_floor() {
                "On the floor"
            } else {
                "In the air"
            },
            self.position(),
            self.coins,
            self.note
        )
    }

    fn hint(&self) -> &'static str {
        "The arrow keys work too. Click to move there. Thin ledges are one-way, and crates can be pushed."
    }

    fn keys(&self) -> &'static [(char, &'static str)] {
        &[('a', "Left"), ('d', "Right"), ('w', "Jump"), ('s', "Drop")]
    }

    fn frame(&self) -> Rect {
        let (half, at) = (Vec2::new(320.0, 165.0), self.position());
        let follow = |at: f32, low: f32, high: f32, half: f32| {
            if high - low > 2.0 * half {
                at.clamp(low + half, high - half)
            } else {
                0.5 * (low + high)
            }
        };
        let middle = Vec2::new(
            follow(at.x, self.bounds.min().x, self.bounds.max().x, half.x),
            follow(at.y, self.bounds.min().y, self.bounds.max().y, half.y),
        );
        Rect::from_corners(middle - half, middle + half)
    }
}
