//! Two convex polygons and their shadows on every candidate axis.

use fastrand::Rng;
use hairline::{Placed, Pose, Rect, Relation, Shape, Vec2};

use super::demo::{Demo, Grip, Input, Outcome, random_polygon};
use crate::canvas::{BLUE, Canvas, GREY, INK, colour_of};

const GRID: f32 = 20.0;
/// The axes are drawn as tangents to a circle of this radius.
const RING: f32 = 215.0;
const FAINT: [u8; 3] = [205, 209, 214];

pub struct Axes {
    shapes: [(Shape, Pose); 2],
    snaps: bool,
    grip: Grip,
    rng: Rng,
}

impl Axes {
    pub fn new() -> Outcome<Self> {
        let a = Shape::polygon([[-60.0, -40.0], [60.0, -20.0], [20.0, 60.0], [-40.0, 40.0]])?;
        let b = Shape::polygon([[-40.0, -60.0], [60.0, 0.0], [-40.0, 60.0]])?;
        Ok(Self {
            shapes: [(a, [-80.0, 0.0].into()), (b, [60.0, 0.0].into())],
            snaps: false,
            grip: Grip::default(),
            rng: Rng::with_seed(4),
        })
    }

    fn placed(&self) -> [Placed<'_>; 2] {
        self.shapes.each_ref().map(|(shape, pose)| shape.at(*pose))
    }
}

impl Demo for Axes {
    fn handle(&mut self, input: &Input) -> Outcome {
        self.snaps ^= input.pressed.contains(&'g');
        for (shape, _) in self
            .shapes
            .iter_mut()
            .filter(|_| input.pressed.contains(&'n'))
        {
            *shape = random_polygon(&mut self.rng, 75.0, GRID)?;
        }
        let wanted = self.grip.drag(
            input,
            self.shapes.iter().map(|(shape, pose)| shape.at(*pose)),
        );
        let (pose, turn) = (&mut self.shapes[self.grip.last].1, input.between('q', 'e'));
        *pose = pose.with_position(wanted.unwrap_or(pose.position()));
        if turn != 0.0 && (!self.snaps || !input.pressed.is_empty()) {
            *pose = Pose::new(
                pose.position(),
                pose.angle()
                    + turn
                        * if self.snaps {
                            90f32.to_radians()
                        } else {
                            0.025
                        },
            );
        }
        for (_, pose) in self.shapes.iter_mut().filter(|_| self.snaps) {
            let position = pose
                .position()
                .to::<[f32; 2]>()
                .map(|value| (value / GRID).round() * GRID);
            *pose = Pose::from_degrees(position, (pose.angle().to_degrees() / 90.0).round() * 90.0);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        for at in (-10..=10)
            .map(|line| line as f32 * GRID)
            .filter(|_| self.snaps)
        {
            canvas.line(&[Vec2::new(at, -200.0), Vec2::new(at, 200.0)], 0.6, FAINT);
            canvas.line(&[Vec2::new(-200.0, at), Vec2::new(200.0, at)], 0.6, FAINT);
        }
        let [a, b] = self.placed();
        let (axes, colour) = (a.axes(b), colour_of(a.relation(b)));
        let best = (0..axes.len()).max_by(|&i, &j| axes[i].gap.total_cmp(&axes[j].gap));
        for (index, axis) in axes.iter().enumerate() {
            let (is_best, aside) = (
                Some(index) == best,
                axis.direction.perp() * if index % 2 == 0 { 1.0 } else { -1.0 },
            );
            let at = |along: f32, out: f32| axis.direction * along + aside * (RING + out);
            canvas.line(
                &[at(-170.0, 0.0), at(170.0, 0.0)],
                1.0,
                if is_best { INK } else { FAINT },
            );
            for (shadow, shape, out, name, tint) in
                [(axis.a, a, -5.0, "A", BLUE), (axis.b, b, 5.0, "B", INK)]
            {
                canvas.line(
                    &[at(shadow.min, out), at(shadow.max, out)],
                    if is_best { 6.0 } else { 2.5 },
                    if is_best { tint } else { GREY },
                );
                for end in [shadow.min, shadow.max].into_iter().filter(|_| is_best) {
                    canvas.line(
                        &[
                            at(end, out),
                            at(end, aside.dot(shape.pose().position()) - RING),
                        ],
                        0.7,
                        tint,
                    );
                }
                is_best.then(|| {
                    canvas.text(at(0.5 * (shadow.min + shadow.max), 4.0 * out), name, tint)
                });
            }
            is_best.then(|| canvas.line(&[at(axis.b.max, 0.0), at(axis.a.min, 0.0)], 6.0, colour));
        }
        for (shape, name) in [(a, "A"), (b, "B")] {
            canvas.shape(shape, colour);
            canvas.text(shape.pose().position(), name, INK);
        }
        canvas.contact(a, b);
    }

    fn status(&self) -> String {
        let [a, b] = self.placed();
        match a.relation(b) {
            Relation::Apart => format!(
                "Apart by {:.1}: the shadows part on the bold axis.",
                a.distance(b)
            ),
            Relation::Touching => "Touching: the shadows just meet on the bold axis.".to_owned(),
            Relation::Overlapping => format!(
                "Overlapping by {:.1}: all shadows overlap, least on the bold axis.",
                a.contact(b).map_or(0.0, |contact| contact.depth)
            ),
        }
    }

    fn hint(&self) -> &'static str {
        "Drag a polygon. Each bar round the edge is a shadow on one candidate axis."
    }

    fn keys(&self) -> &'static [(char, &'static str)] {
        &[
            ('q', "Turn left"),
            ('e', "Turn right"),
            ('n', "New polygons"),
            ('g', "Snap to grid"),
        ]
    }

    fn frame(&self) -> Rect {
        Rect::new(-280.0, -280.0, 560.0, 560.0)
    }
}
