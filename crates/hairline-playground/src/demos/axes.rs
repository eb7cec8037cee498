//! Two convex polygons, and their shadows on one candidate axis at a time.

use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;
use hairline::{Axis, Placed, Pose, Rect, Relation, Shape, Vec2};

use super::controls::{Control, Keys};
use super::demo::Demo;
use super::grip::Grip;
use super::shapes::{random_polygon, snapped};
use crate::camera::Framing;
use crate::canvas::{
    BLUE, BOLD, Canvas, Colour, FAINT, GREY, HAIRLINE, INK, PAPER, PURPLE, SLATE, colour_of,
};
use crate::geometry::{centered, clamp_to, inset, scale_to_fit, turned};
use crate::gesture::Gesture;
use crate::outcome::Outcome;

const GRID: f32 = 20.0;
const RADIUS: f32 = 75.0;
/// The least that is shown: both polygons, with an axis on any side of them.
const LEAST_SIZE: Vec2 = Vec2::new(400.0, 380.0);
/// From the nearer polygon to the axis.
const CLEARANCE: f32 = 34.0;
/// The strip along the top has a dot for each axis.
const STRIP_HEIGHT: f32 = 56.0;
const DOT_PITCH: f32 = 48.0;
const DOT_SIZE: f32 = 24.0;

const NAMES: [&str; 2] = ["A", "B"];
const COLOURS: [Colour; 2] = [BLUE, PURPLE];

pub struct Axes {
    shapes: [Shape; 2],
    poses: [Pose; 2],
    /// The axis that the user has picked. With none, the deciding one is shown.
    picked: Option<usize>,
    snaps: bool,
    grip: Grip,
    rng: Rng,
    frame: Rect,
}

impl Axes {
    pub fn new(stage_size: Vec2) -> Outcome<Self> {
        let a = Shape::polygon([[-60.0, -40.0], [60.0, -20.0], [20.0, 60.0], [-40.0, 40.0]])?;
        let b = Shape::polygon([[-40.0, -60.0], [60.0, 0.0], [-40.0, 60.0]])?;
        Ok(Self {
            shapes: [a, b],
            poses: [[-60.0, 20.0].into(), [80.0, 20.0].into()],
            picked: None,
            snaps: false,
            grip: Grip::default(),
            rng: Rng::with_seed(4),
            frame: frame_for(stage_size),
        })
    }

    fn placed(&self) -> [Placed<'_>; 2] {
        [0, 1].map(|index| self.shapes[index].at(self.poses[index]))
    }

    /// Those of each polygon, in the world.
    fn corners(&self) -> [Vec<Vec2>; 2] {
        [0, 1].map(|index| {
            let points = &self.shapes[index].outlines()[0].points;
            let to_world = |&point| self.poses[index].to_world(point);
            points.iter().map(to_world).collect()
        })
    }

    fn axes(&self) -> Vec<Axis> {
        let [a, b] = self.placed();
        a.axes(b)
    }

    /// The number of the axis to show. Turning a polygon can make two edges
    /// parallel, and so take an axis away.
    fn shown(&self, axes: &[Axis]) -> usize {
        match self.picked {
            Some(picked) => picked.min(axes.len() - 1),
            None => deciding(axes),
        }
    }

    /// The frame without the strip.
    fn field(&self) -> Rect {
        let top = self.frame.min() + Vec2::new(0.0, STRIP_HEIGHT);
        Rect::from_corners(top, self.frame.max())
    }

    fn dot_position(&self, index: usize, count: usize) -> Vec2 {
        let pitch = DOT_PITCH.min(self.frame.size().x / count as f32);
        let x = pitch * (index as f32 - 0.5 * (count - 1) as f32);
        Vec2::new(x, self.frame.min().y + 0.5 * STRIP_HEIGHT)
    }

    fn dot_at(&self, point: Vec2) -> Option<usize> {
        let count = self.axes().len();
        let distance = |index| self.dot_position(index, count).distance(point);
        let nearest = (0..count).min_by(|&i, &j| distance(i).total_cmp(&distance(j)))?;
        (distance(nearest) <= 0.5 * STRIP_HEIGHT).then_some(nearest)
    }

    /// Keeps the polygons in view, and on the grid if that is on.
    fn constrain(&mut self) {
        let allowed = inset(self.field(), 0.5 * RADIUS);
        for pose in &mut self.poses {
            *pose = pose.with_position(clamp_to(allowed, pose.position()));
            if self.snaps {
                let quarters = (pose.angle() / FRAC_PI_2).round();
                *pose = Pose::from_degrees(snapped(pose.position(), GRID), 90.0 * quarters);
            }
        }
    }

    fn turn(&mut self, radians: f32) {
        let pose = &mut self.poses[self.grip.selected];
        *pose = turned(*pose, radians);
        self.constrain();
    }

    /// A point of the line to draw an axis on. It runs past both polygons, on
    /// the side that has more room.
    fn anchor_of(&self, axis: &Axis) -> Vec2 {
        let aside = axis.direction.perp();
        let mut low = f32::INFINITY;
        let mut high = f32::NEG_INFINITY;
        for corner in self.corners().concat() {
            low = low.min(corner.dot(aside));
            high = high.max(corner.dot(aside));
        }
        let middle = axis.direction * (0.5 * (axis.a.min + axis.b.max));
        let field = inset(self.field(), 0.5 * CLEARANCE);
        let [first, second] = [low - CLEARANCE, high + CLEARANCE].map(|out| middle + aside * out);
        let is_first_nearer = first.distance(field.center()) < second.distance(field.center());
        clamp_to(field, if is_first_nearer { first } else { second })
    }

    fn draw_grid(&self, canvas: &mut dyn Canvas) {
        let field = self.field();
        let first = snapped(field.min(), GRID);
        for step in 0..=(field.size().x / GRID) as u32 {
            let x = first.x + GRID * step as f32;
            let ends = [field.min().y, field.max().y].map(|y| Vec2::new(x, y));
            canvas.line(&ends, 0.5 * HAIRLINE, FAINT);
        }
        for step in 0..=(field.size().y / GRID) as u32 {
            let y = first.y + GRID * step as f32;
            let ends = [field.min().x, field.max().x].map(|x| Vec2::new(x, y));
            canvas.line(&ends, 0.5 * HAIRLINE, FAINT);
        }
    }

    fn draw_axis(&self, canvas: &mut dyn Canvas, axis: &Axis, number: usize) {
        // In pixels, so that the two shadows lie side by side at any zoom.
        const SHADOW_OFFSET: f32 = 5.0;
        let anchor = self.anchor_of(axis);
        let origin = anchor - axis.direction * axis.direction.dot(anchor);
        let at = |along: f32| origin + axis.direction * along;
        let from_shapes = anchor - self.poses[0].position().lerp(self.poses[1].position(), 0.5);
        let aside = axis.direction.perp();
        let outwards = aside * canvas.pixel().copysign(aside.dot(from_shapes));

        let start = axis.a.min.min(axis.b.min) - CLEARANCE;
        let end = axis.a.max.max(axis.b.max) + CLEARANCE;
        canvas.line(&[at(start), at(end)], 1.5 * HAIRLINE, GREY);

        let sides = [-SHADOW_OFFSET, SHADOW_OFFSET];
        for (index, shadow) in [axis.a, axis.b].into_iter().enumerate() {
            let ends = [shadow.min, shadow.max].map(|end| at(end) + outwards * sides[index]);
            let corners = extreme_corners(&self.corners()[index], axis.direction);
            canvas.dashes(&[corners[0], ends[0]], COLOURS[index]);
            canvas.dashes(&[corners[1], ends[1]], COLOURS[index]);
            canvas.line(&ends, BOLD, COLOURS[index]);
        }

        let colour = colour_of(relation_on(axis));
        canvas.line(&[at(axis.b.max), at(axis.a.min)], 1.5 * BOLD, colour);
        let verdict = match relation_on(axis) {
            Relation::Apart => format!("axis {number}: gap {:.1}", axis.gap),
            Relation::Touching => format!("axis {number}: shadows meet"),
            Relation::Overlapping => format!("axis {number}: overlap {:.1}", -axis.gap),
        };
        // A narrow stage has no room for words beside a steep axis.
        if axis.direction.y.abs() > axis.direction.x.abs() {
            let foot = if axis.direction.y > 0.0 { end } else { start };
            canvas.label_beyond(at(foot), Vec2::new(0.0, 1.0), &verdict, colour);
        } else {
            let beside = at(0.5 * (axis.b.max + axis.a.min)) + outwards * SHADOW_OFFSET;
            canvas.label_beyond(beside, outwards.normalize_or_zero(), &verdict, colour);
        }
    }

    /// Marks the edges that an axis is the normal of.
    fn draw_source_edges(&self, canvas: &mut dyn Canvas, axis: &Axis) {
        // The sine of an angle that is only rounding.
        const PARALLEL: f32 = 1e-4;
        for corners in self.corners() {
            for (index, &from) in corners.iter().enumerate() {
                let to = corners[(index + 1) % corners.len()];
                if (to - from).normalize_or_zero().dot(axis.direction).abs() < PARALLEL {
                    canvas.line(&[from, to], BOLD, INK);
                }
            }
        }
    }

    fn draw_strip(&self, canvas: &mut dyn Canvas, axes: &[Axis], shown: usize) {
        let strip =
            Rect::from_corners(self.frame.min(), [self.frame.max().x, self.field().min().y]);
        canvas.fill(&strip.corners(), PAPER, 1.0);
        // The ring round the dot of the axis that is shown, and the bar across
        // one that has a gap, in the dot's diameters.
        const RING: [f32; 2] = [1.35, 1.2];
        const BAR_WIDTH: f32 = 0.2;
        let diameter = DOT_SIZE / canvas.pixel();
        for (index, axis) in axes.iter().enumerate() {
            let at = self.dot_position(index, axes.len());
            if index == shown {
                canvas.dot(at, RING[0] * diameter, INK);
                canvas.dot(at, RING[1] * diameter, PAPER);
            }
            canvas.dot(at, diameter, colour_of(relation_on(axis)));
            // A bar shows a gap to those who cannot tell green from red.
            if axis.gap > 0.0 {
                let half = Vec2::new(0.0, 0.5 * DOT_SIZE);
                canvas.line(&[at - half, at + half], BAR_WIDTH * diameter, PAPER);
            }
        }
        let gaps = axes.iter().filter(|axis| axis.gap > 0.0).count();
        let caption = format!("{gaps} of {} axes with a gap", axes.len());
        let below = Vec2::new(0.0, strip.max().y + 4.0 * canvas.pixel());
        canvas.label(below, &caption, SLATE);
    }
}

impl Demo for Axes {
    fn gesture(&mut self, gesture: Gesture) -> Outcome {
        if let Gesture::Tap(at) = gesture
            && let Some(index) = self.dot_at(at)
        {
            self.picked = Some(index);
            return Ok(());
        }
        let shapes = [0, 1].map(|index| self.shapes[index].at(self.poses[index]));
        if let Some(position) = self.grip.follow(gesture, &shapes, GRID) {
            let pose = &mut self.poses[self.grip.selected];
            *pose = pose.with_position(position);
            // The verdict is what a drag is for.
            self.picked = None;
            self.constrain();
        }
        Ok(())
    }

    fn press(&mut self, key: char) -> Outcome {
        match key {
            'x' => {
                let axes = self.axes();
                self.picked = Some((self.shown(&axes) + 1) % axes.len());
            }
            'n' => {
                for shape in &mut self.shapes {
                    *shape = random_polygon(&mut self.rng, RADIUS, GRID)?;
                }
                self.picked = None;
            }
            'g' => {
                self.snaps = !self.snaps;
                self.constrain();
            }
            'q' if self.snaps => self.turn(-FRAC_PI_2),
            'e' if self.snaps => self.turn(FRAC_PI_2),
            _ => {}
        }
        Ok(())
    }

    fn hold(&mut self, keys: &Keys) {
        if !self.snaps && keys.turn() != 0.0 {
            self.turn(keys.turn());
        }
    }

    fn fit(&mut self, stage_size: Vec2) -> Outcome {
        self.frame = frame_for(stage_size);
        self.constrain();
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        if self.snaps {
            self.draw_grid(canvas);
        }
        let axes = self.axes();
        let shown = self.shown(&axes);
        for (index, shape) in self.placed().into_iter().enumerate() {
            canvas.shape(shape, COLOURS[index]);
            canvas.label(shape.pose().position(), NAMES[index], COLOURS[index]);
        }
        self.draw_source_edges(canvas, &axes[shown]);
        self.draw_axis(canvas, &axes[shown], shown + 1);

        let [a, b] = self.placed();
        if let Some(contact) = a.contact(b)
            && contact.depth > 0.0
        {
            let pushed = a.pose().position() + contact.push();
            canvas.ghost(self.shapes[0].at(a.pose().with_position(pushed)), BLUE);
            canvas.arrow(a.pose().position(), pushed, INK);
        }
        self.draw_strip(canvas, &axes, shown);
    }

    fn framing(&self) -> Framing {
        Framing::Fit(self.frame)
    }

    fn status(&self) -> String {
        let axes = self.axes();
        let deciding = deciding(&axes);
        let shown = self.shown(&axes);
        let best = deciding + 1;
        let number = shown + 1;
        match relation_on(&axes[deciding]) {
            Relation::Apart if axes[shown].gap > 0.0 => {
                format!("Apart: axis {number}, across the bold edge, has a gap.")
            }
            Relation::Apart => {
                format!("Apart: axis {number} has no gap, but axis {best} has, and one is enough.")
            }
            Relation::Touching => format!("Touching: the shadows just meet on axis {best}."),
            Relation::Overlapping => {
                let depth = -axes[deciding].gap;
                format!(
                    "Overlapping: no axis has a gap. The shortest push, {depth:.1}, is along axis {best}."
                )
            }
        }
    }

    fn controls(&self) -> Vec<Control> {
        let [left, right] = Control::turns();
        vec![
            Control::new('x', "Next axis"),
            Control::new('n', "New polygons").or_short("New"),
            left,
            right,
            Control::new('g', "Snap to grid")
                .or_short("Grid")
                .lit_if(self.snaps),
        ]
    }
}

fn frame_for(stage_size: Vec2) -> Rect {
    centered(
        Vec2::ZERO,
        stage_size / scale_to_fit(LEAST_SIZE, stage_size),
    )
}

/// The axis with the widest gap, or with the least overlap if none has a gap.
fn deciding(axes: &[Axis]) -> usize {
    let mut best = 0;
    for (index, axis) in axes.iter().enumerate() {
        if axis.gap > axes[best].gap {
            best = index;
        }
    }
    best
}

fn relation_on(axis: &Axis) -> Relation {
    if axis.gap > 0.0 {
        Relation::Apart
    } else if axis.gap == 0.0 {
        Relation::Touching
    } else {
        Relation::Overlapping
    }
}

/// The corners that cast the two ends of a shadow.
fn extreme_corners(corners: &[Vec2], direction: Vec2) -> [Vec2; 2] {
    let mut corners = corners.to_vec();
    corners.sort_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
    [corners[0], corners[corners.len() - 1]]
}
