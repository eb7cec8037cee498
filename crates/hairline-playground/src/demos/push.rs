//! One body follows the pointer, and pushes the other or is resisted by it.

use hairline::{Body, BodyId, Pose, Shape, Vec2, World};

use super::demo::{Demo, Input, Outcome};
use crate::canvas::{AMBER, BLUE, Canvas, GREEN, GREY, INK};

pub struct Push {
    world: World,
    mine: BodyId,
    other: BodyId,
    wanted: Pose,
    last_pointer: Option<Vec2>,
}

impl Push {
    pub fn new() -> Outcome<Self> {
        let (mut world, corners) = (World::new(), |x: f32, y: f32| {
            [[-x, -y], [x, -y], [x, y], [-x, y]]
        });
        world.insert(Body::fixed(Shape::polygon_with_holes(
            corners(390.0, 240.0),
            [corners(374.0, 224.0)],
        )?))?;
        let mine = world.insert(Body::new(Shape::regular_polygon(5, 48.0)?).at([-220.0, -90.0]))?;
        let other = world.insert(
            Body::new(Shape::rect(150.0, 170.0)?)
                .at(Pose::new([30.0, 0.0], 0.2))
                .resisting(),
        )?;
        Ok(Self {
            world,
            mine,
            other,
            wanted: [75.0, 25.0].into(),
            last_pointer: None,
        })
    }

    fn resists(&self) -> bool {
        self.world.body(self.other).is_ok_and(Body::is_resisting)
    }
}

impl Demo for Push {
    fn handle(&mut self, input: &Input) -> Outcome {
        if self
            .last_pointer
            .replace(input.pointer)
            .is_some_and(|last| last != input.pointer)
        {
            self.wanted = self.wanted.with_position(input.pointer);
        }
        if input.went_down || input.pressed.contains(&'r') {
            self.world.set_resisting(self.other, !self.resists())?;
        }
        Ok(())
    }

    fn tick(&mut self, _: &Input) -> Outcome {
        let way = self.wanted.position() - self.world.body(self.mine)?.position();
        self.world
            .push(self.mine, way.normalize_or_zero() * way.length().min(14.0))?;
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        for (id, body) in self.world.bodies() {
            let (colour, name) = if id == self.mine {
                (GREEN, "you")
            } else if id == self.other {
                (AMBER, if self.resists() { "resists" } else { "yields" })
            } else {
                (GREY, "")
            };
            canvas.shape(body.placed(), colour);
            canvas.text(
                body.position() - Vec2::new(0.0, if id == self.other { 55.0 } else { 0.0 }),
                name,
                INK,
            );
        }
        if let (Ok(body), Ok(deflected)) = (
            self.world.body(self.mine),
            self.world.nearest_clear_pose(self.mine, self.wanted),
        ) {
            canvas.outline(body.shape().at(self.wanted), INK);
            if deflected != self.wanted {
                canvas.shape(body.shape().at(deflected), BLUE);
                canvas.arrow(self.wanted.position(), deflected.position());
                canvas.text(
                    deflected.position() + Vec2::new(0.0, 60.0),
                    "deflected",
                    BLUE,
                );
            }
        }
    }

    fn status(&self) -> String {
        let at = self
            .world
            .body(self.other)
            .map_or(Vec2::ZERO, Body::position);
        format!(
            "The block {}. It is at {at:.0}.",
            if self.resists() { "resists" } else { "yields" }
        )
    }

    fn hint(&self) -> &'static str {
        "Click to switch. The outline is where you ask to be, and the blue shape the nearest free place."
    }

    fn keys(&self) -> &'static [(char, &'static str)] {
        &[('r', "Push or resist")]
    }
}
