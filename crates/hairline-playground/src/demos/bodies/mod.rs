//! Concave and compound bodies under a sweeping laser, and polygons of your
//! own.

mod draft;

use hairline::{Contact, Placed, Pose, Shape, Vec2};

use super::controls::{Control, ESCAPE_KEY, Keys};
use super::demo::Demo;
use super::grip::Grip;
use super::room::Room;
use super::shapes::{ship, star, station};
use crate::camera::Framing;
use crate::canvas::{AMBER, BLUE, Canvas, GREY, INK, RED, STRONG_TINT};
use crate::geometry::{clamp_to, turned};
use crate::gesture::Gesture;
use crate::outcome::Outcome;
use draft::Draft;

const AREA: f32 = 64_000.0;
const GRIP_REACH: f32 = 8.0;
const LASER_LENGTH: f32 = 100.0;
const LASER_RADIANS_PER_TICK: f32 = 0.007;
/// It starts this many radians short of the crate.
const LASER_LEAD: f32 = 0.4;
/// The laser's foot goes to and fro along the room, by this much of a swing.
const PATROL_RADIANS_PER_TICK: f32 = 0.003;

pub struct Bodies {
    room: Room,
    pieces: Vec<Piece>,
    laser: Shape,
    ticks: u32,
    grip: Grip,
    draft: Option<Draft>,
    polygons_drawn: u32,
    /// Whether the user has begun to draw, which a turn of the phone must keep.
    is_edited: bool,
}

struct Piece {
    name: String,
    shape: Shape,
    pose: Pose,
}

impl Piece {
    fn placed(&self) -> Placed<'_> {
        self.shape.at(self.pose)
    }
}

/// Two pieces that meet. The contact's push moves the first.
struct Hit<'a> {
    pushed: &'a Piece,
    other: &'a Piece,
    contact: Contact,
}

impl Bodies {
    pub fn new(stage_size: Vec2) -> Outcome<Self> {
        let room = Room::with_area(AREA, stage_size);
        let station_position = room.at(-0.42, -0.26);
        // The ship starts with its nose in the station, to show a hit.
        let ship_pose = Pose::from_degrees(station_position + Vec2::new(-38.0, -10.0), 15.0);
        let worm = Shape::capsule([-28.0, 0.0], [28.0, 0.0], 7.0)?;
        let places = [
            ("ship", ship(46.0)?, ship_pose),
            ("station", station(26.0)?, station_position.into()),
            (
                "boss",
                boss()?,
                Pose::from_degrees(room.at(-0.6, 0.64), -15.0),
            ),
            (
                "crate",
                Shape::rect(40.0, 20.0)?,
                Pose::from_degrees(crate_position(room), 30.0),
            ),
            ("star", star(5, 24.0)?, room.at(0.74, -0.2).into()),
            ("worm", worm, Pose::from_degrees(room.at(0.36, 0.6), -12.0)),
        ];
        let mut pieces = Vec::new();
        for (name, shape, pose) in places {
            let name = name.to_owned();
            pieces.push(Piece { name, shape, pose });
        }
        Ok(Self {
            room,
            pieces,
            laser: Shape::rect_from_corners([0.0, -0.5], [LASER_LENGTH, 0.5])?,
            ticks: 0,
            grip: Grip::default(),
            draft: None,
            polygons_drawn: 0,
            is_edited: false,
        })
    }

    fn beam(&self) -> Placed<'_> {
        let ticks = self.ticks as f32;
        let foot = self
            .room
            .at(0.5 * (PATROL_RADIANS_PER_TICK * ticks).sin(), 0.0);
        let aim = crate_position(self.room);
        let start = aim.y.atan2(aim.x) - LASER_LEAD;
        self.laser
            .at(Pose::new(foot, start + LASER_RADIANS_PER_TICK * ticks))
    }

    /// Each pair once. Those of the selected piece come first, and push it.
    fn hits(&self) -> Vec<Hit<'_>> {
        let mut order: Vec<&Piece> = self.pieces.iter().collect();
        if self.grip.selected < order.len() {
            order.swap(0, self.grip.selected);
        }
        let mut hits = Vec::new();
        for (index, &pushed) in order.iter().enumerate() {
            for &other in &order[index + 1..] {
                if let Some(contact) = pushed.placed().contact(other.placed()) {
                    hits.push(Hit {
                        pushed,
                        other,
                        contact,
                    });
                }
            }
        }
        hits
    }

    fn finish_draft(&mut self) {
        let Some((shape, pose)) = self.draft.as_mut().and_then(Draft::finish) else {
            return;
        };
        self.draft = None;
        self.polygons_drawn += 1;
        self.grip.selected = self.pieces.len();
        self.pieces.push(Piece {
            name: format!("polygon {}", self.polygons_drawn),
            shape,
            pose,
        });
    }

    fn remove_selected(&mut self) {
        if self.grip.selected < self.pieces.len() {
            self.pieces.remove(self.grip.selected);
        }
        self.grip = Grip::default();
    }

    fn laser_status(&self) -> String {
        let mut struck = Vec::new();
        for piece in &self.pieces {
            if piece.placed().intersects(self.beam()) {
                struck.push(&piece.name);
            }
        }
        match struck[..] {
            [] => "Laser misses.".to_owned(),
            [only] => format!("Laser hits {only}."),
            _ => format!("Laser hits {} bodies.", struck.len()),
        }
    }
}

impl Demo for Bodies {
    fn gesture(&mut self, gesture: Gesture) -> Outcome {
        if let Some(draft) = &mut self.draft {
            match gesture {
                Gesture::Tap(at) if draft.is_closed_by(at) => self.finish_draft(),
                Gesture::Tap(at) | Gesture::DragFrom(at) => draft.add(at),
                _ => {}
            }
            return Ok(());
        }
        let shapes: Vec<Placed> = self.pieces.iter().map(Piece::placed).collect();
        if let Some(position) = self.grip.follow(gesture, &shapes, GRIP_REACH) {
            let pose = &mut self.pieces[self.grip.selected].pose;
            *pose = pose.with_position(clamp_to(self.room.bounds, position));
        }
        Ok(())
    }

    fn press(&mut self, key: char) -> Outcome {
        match (key, &mut self.draft) {
            ('d', None) => {
                self.draft = Some(Draft::default());
                self.is_edited = true;
            }
            ('d', Some(draft)) if draft.is_empty() => self.draft = None,
            ('d', Some(_)) => self.finish_draft(),
            ('u', Some(draft)) => draft.undo(),
            (ESCAPE_KEY, Some(_)) => self.draft = None,
            ('x', None) => self.remove_selected(),
            _ => {}
        }
        Ok(())
    }

    fn hold(&mut self, keys: &Keys) {
        if let Some(piece) = self.pieces.get_mut(self.grip.selected)
            && keys.turn() != 0.0
        {
            piece.pose = turned(piece.pose, keys.turn());
        }
    }

    fn tick(&mut self, _: &Keys) -> Outcome {
        self.ticks += 1;
        Ok(())
    }

    fn should_fit(&self, stage_size: Vec2) -> bool {
        !self.is_edited && !self.room.suits(stage_size)
    }

    fn fit(&mut self, stage_size: Vec2) -> Outcome {
        *self = Self::new(stage_size)?;
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        for (index, piece) in self.pieces.iter().enumerate() {
            let colour = if index == self.grip.selected {
                BLUE
            } else {
                GREY
            };
            canvas.shape(piece.placed(), colour);
            canvas.parts(piece.placed(), colour);
        }
        let beam = self.beam();
        canvas.tinted_shape(beam, AMBER, STRONG_TINT);
        for piece in &self.pieces {
            draw_overlap(canvas, beam, piece.placed());
        }
        let hits = self.hits();
        for hit in &hits {
            draw_overlap(canvas, hit.pushed.placed(), hit.other.placed());
        }
        // More than one push at a time cannot be read.
        if let Some(hit) = hits.first() {
            draw_push(canvas, hit);
        }
        for piece in &self.pieces {
            canvas.label_above(piece.placed().bounds(), &piece.name, INK);
        }
        let behind_foot = beam.pose().to_world([-16.0 * canvas.pixel(), 0.0]);
        canvas.label(behind_foot, &format!("{LASER_LENGTH} × 1 laser"), AMBER);
        if let Some(draft) = &self.draft {
            draft.draw(canvas);
        }
    }

    fn framing(&self) -> Framing {
        self.room.framing()
    }

    fn status(&self) -> String {
        if let Some(draft) = &self.draft {
            return draft.status();
        }
        let laser = self.laser_status();
        let Some(hit) = self.hits().into_iter().next() else {
            return format!("No two bodies meet. {laser}");
        };
        let pushed = &hit.pushed.name;
        let other = &hit.other.name;
        let depth = hit.contact.depth;
        if depth == 0.0 {
            format!("Touch: {pushed} and {other}. {laser}")
        } else {
            format!("Hit: {pushed} is {depth:.1} deep in {other}. {laser}")
        }
    }

    fn controls(&self) -> Vec<Control> {
        if self.draft.is_some() {
            return vec![
                Control::new('d', "Done").lit_if(true),
                Control::new('u', "Undo"),
                Control::new(ESCAPE_KEY, "Cancel"),
            ];
        }
        let [left, right] = Control::turns();
        vec![
            Control::new('d', "Draw a polygon").or_short("Draw"),
            Control::new('x', "Remove selected").or_short("Remove"),
            left,
            right,
            Control::restart(),
        ]
    }
}

fn crate_position(room: Room) -> Vec2 {
    room.at(0.22, -0.5)
}

/// A ball, a gun and a fin in one body.
fn boss() -> Outcome<Shape> {
    let ball = Shape::circle(12.0)?;
    let gun = Shape::rect(36.0, 5.0)?;
    let fin = Shape::regular_polygon(3, 11.0)?;
    Ok(Shape::compound([
        ball.at([0.0, 0.0]),
        gun.at([20.0, 0.0]),
        fin.at(Pose::from_degrees([-14.0, 0.0], 180.0)),
    ])?)
}

/// Fills what two shapes have in common.
fn draw_overlap(canvas: &mut dyn Canvas, a: Placed, b: Placed) {
    if a.overlaps(b)
        && let Ok(patches) = a.intersection(b)
    {
        for patch in patches {
            canvas.tinted_shape(patch.at(a.pose()), RED, STRONG_TINT);
        }
    }
}

/// One arrow for a pair, to a dashed outline of where the push would leave the
/// body.
fn draw_push(canvas: &mut dyn Canvas, hit: &Hit) {
    const TOUCH_SIZE: f32 = 7.0;
    let pushed = hit.pushed.placed();
    if hit.contact.depth == 0.0 {
        for point in pushed.manifold(hit.other.placed()) {
            canvas.dot(point.point, TOUCH_SIZE, AMBER);
        }
        return;
    }
    let from = hit.pushed.pose.position();
    let to = from + hit.contact.push();
    let freed = hit.pushed.shape.at(hit.pushed.pose.with_position(to));
    canvas.ghost(freed, INK);
    canvas.arrow(from, to, INK);

    let caption = format!("push {} out by {:.1}", hit.pushed.name, hit.contact.depth);
    let both = pushed.bounds().union(hit.other.placed().bounds());
    canvas.label_below(both.union(freed.bounds()), &caption, RED);
}
