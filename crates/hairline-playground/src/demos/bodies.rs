//! Concave and compound bodies under a sweeping laser, and polygons of your own.

use hairline::{Body, BodyId, Filter, Pose, Rect, Relation, Shape, Vec2, World};

use super::demo::{Demo, Grip, Input, Outcome};
use crate::canvas::{BLUE, Canvas, INK, RED, colour_of};

const PIVOT: Vec2 = Vec2::new(0.0, 0.0);

pub struct Bodies {
    world: World,
    ids: Vec<BodyId>,
    laser: Shape,
    degrees: f32,
    grip: Grip,
    /// The corners of the polygon being drawn.
    draft: Option<Vec<Vec2>>,
    error: Option<String>,
}

impl Bodies {
    pub fn new() -> Outcome<Self> {
        let ship = Shape::polygon([
            [26.0, 0.0],
            [3.0, 5.0],
            [-9.0, 18.0],
            [-17.0, 18.0],
            [-11.0, 0.0],
            [-17.0, -18.0],
            [-9.0, -18.0],
            [3.0, -5.0],
        ])?;
        let (ball, gun, fin) = (
            Shape::circle(12.0)?,
            Shape::rect(36.0, 5.0)?,
            Shape::regular_polygon(3, 11.0)?,
        );
        let boss = Shape::compound([
            ball.at([0.0, 0.0]),
            gun.at([20.0, 0.0]),
            fin.at(Pose::from_degrees([-14.0, 0.0], 180.0)),
        ])?;
        let station = Shape::polygon_with_holes(
            &Shape::regular_polygon(8, 24.0)?.outlines()[0].points,
            [Rect::new(-9.0, -9.0, 18.0, 18.0).corners()],
        )?;
        let places = [
            (ship, [-70.0, -40.0], 20.0),
            (boss, [-62.0, 42.0], -15.0),
            (station, [66.0, 44.0], 0.0),
            (Shape::rect(40.0, 20.0)?, [66.0, -44.0], 30.0),
        ];
        let mut world = World::new();
        let ids = places
            .into_iter()
            .map(|(shape, at, degrees)| {
                world.insert(Body::new(shape).at(Pose::from_degrees(at, degrees)))
            })
            .collect::<Result<_, _>>()?;
        let laser = Shape::rect_from_corners([0.0, -0.5], [100.0, 0.5])?;
        Ok(Self {
            world,
            ids,
            laser,
            degrees: -50.0,
            grip: Grip::default(),
            draft: None,
            error: None,
        })
    }

    fn beam(&self) -> hairline::Placed<'_> {
        self.laser.at(Pose::from_degrees(PIVOT, self.degrees))
    }
}

impl Demo for Bodies {
    fn handle(&mut self, input: &Input) -> Outcome {
        if input.pressed.contains(&'d') {
            match self
                .draft
                .take()
                .filter(|_| self.error.take().is_none())
                .map(|points| (Shape::polygon(&points), points))
            {
                None => self.draft = Some(Vec::new()),
                Some((_, points)) if points.is_empty() => {}
                Some((Ok(shape), _)) => {
                    let middle = shape.centroid();
                    self.ids.push(
                        self.world
                            .insert(Body::new(Shape::compound([shape.at(-middle)])?).at(middle))?,
                    );
                }
                Some((Err(error), points)) => {
                    (self.draft, self.error) = (Some(points), Some(error.to_string()))
                }
            }
        }
        if let Some(draft) = &mut self.draft {
            draft.extend(
                (input.went_down && self.error.is_none())
                    .then(|| Vec2::new(input.pointer.x.round(), input.pointer.y.round())),
            );
            return Ok(());
        }
        let wanted = self.grip.drag(
            input,
            self.ids
                .iter()
                .flat_map(|&id| self.world.body(id))
                .map(Body::placed),
        );
        let (id, pose) = (
            self.ids[self.grip.last],
            self.world.body(self.ids[self.grip.last])?.pose(),
        );
        Ok(self.world.set_pose(
            id,
            Pose::new(
                wanted.unwrap_or(pose.position()),
                pose.angle() + 0.03 * input.between('q', 'e'),
            ),
        )?)
    }

    fn tick(&mut self, _: &Input) -> Outcome {
        self.degrees = (self.degrees + 0.4) % 360.0;
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        let meeting = |id, body: &Body| {
            self.world
                .intersecting(body.placed(), Filter::ALL.met_by(id))
                .into_iter()
                .flat_map(|other| self.world.body(other))
                .map(Body::placed)
        };
        for (id, body) in self.world.bodies() {
            let worst = meeting(id, body)
                .chain([self.beam()])
                .map(|other| body.placed().relation(other))
                .max();
            canvas.shape(body.placed(), colour_of(worst.unwrap_or(Relation::Apart)));
        }
        canvas.shape(self.beam(), RED);
        for (id, body) in self.world.bodies() {
            meeting(id, body)
                .chain([self.beam()])
                .for_each(|other| canvas.contact(body.placed(), other));
        }
        canvas.text(PIVOT + Vec2::new(-18.0, 0.0), "100 × 1", INK);
        if let Some(draft) = &self.draft {
            let colour = if self.error.is_some() { RED } else { BLUE };
            canvas.line(&[draft, &draft[..draft.len().min(1)]].concat(), 1.5, colour);
            draft
                .iter()
                .for_each(|corner| canvas.line(&[*corner], 7.0, colour));
        }
    }

    fn status(&self) -> String {
        match (&self.error, &self.draft) {
            (Some(error), _) => format!("Refused: {error}. Press D to start again."),
            (_, Some(draft)) => {
                format!(
                    "Drawing, with {} corners. Click to add one, and press D to finish.",
                    draft.len()
                )
            }
            _ => format!(
                "{} bodies. The laser hits {}.",
                self.ids.len(),
                self.world.overlapping(self.beam(), Filter::ALL).len()
            ),
        }
    }

    fn hint(&self) -> &'static str {
        "Drag a body. Thin lines are its convex parts, and an arrow is the shortest push out."
    }

    fn keys(&self) -> &'static [(char, &'static str)] {
        &[
            ('d', "Draw a polygon"),
            ('q', "Turn left"),
            ('e', "Turn right"),
        ]
    }

    fn frame(&self) -> Rect {
        Rect::new(-130.0, -104.0, 260.0, 208.0)
    }
}
