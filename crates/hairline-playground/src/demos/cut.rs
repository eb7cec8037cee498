//! Shapes that are sliced and blasted into new bodies.

use hairline::{Body, BodyId, Filter, Placed, Pose, Shape, Vec2, World};

use super::controls::{Control, Keys};
use super::demo::{Demo, counted};
use super::room::Room;
use super::shapes::{ship, star, station};
use crate::camera::Framing;
use crate::canvas::{BLUE, BROWN, Canvas, Colour, GREEN, GREY, OUTLINE, PURPLE, RED};
use crate::gesture::Gesture;
use crate::outcome::Outcome;

const AREA: f32 = 400_000.0;
const WALL: f32 = 8.0;
const BLAST_RADIUS: f32 = 28.0;

/// In a room this many times as long as wide, the shapes fit in one row.
const ROW_ELONGATION: f32 = 2.7;
/// In a shorter one they leave the middle by up to this share of the way.
const MAX_STAGGER: f32 = 0.5;

/// A fresh piece drifts off at this many units a tick, and keeps this share of
/// its speed in each, until it is too slow to see.
const KICK: f32 = 1.0;
const SPEED_KEPT: f32 = 0.9;
const LEAST_SPEED: f32 = 0.02;

/// A smaller piece is too small to see, and is swept away.
const CRUMB_AREA: f32 = 12.0;
/// Past this, cutting would soon cost frames.
const MAX_PIECES: usize = 300;
/// How long the line of a cut stays on the screen.
const TRACE_TICKS: u32 = 90;

pub struct Cut {
    room: Room,
    world: World,
    walls: BodyId,
    pieces: Vec<Piece>,
    /// The ends of the line that is being dragged.
    blade: Option<[Vec2; 2]>,
    /// The last cut, with the ticks that it has left to show.
    trace: Option<([Vec2; 2], u32)>,
    message: String,
    /// Whether the user has cut anything, which a turn of the phone must keep.
    is_edited: bool,
}

#[derive(Clone, Copy)]
struct Piece {
    id: BodyId,
    colour: Colour,
    velocity: Vec2,
}

impl Cut {
    pub fn new(stage_size: Vec2) -> Outcome<Self> {
        let room = Room::with_area(AREA, stage_size);
        let mut world = World::new();
        let walls = world.insert(room.walls(WALL)?)?;
        let stagger = (ROW_ELONGATION / room.elongation() - 1.0).clamp(0.0, 1.0) * MAX_STAGGER;
        let star_position = room.at(-0.62, -stagger);
        let shapes = [
            (star(5, 112.0)?, BLUE, star_position),
            (station(100.0)?, GREEN, room.at(-0.2, stagger)),
            (ship(190.0)?, PURPLE, room.at(0.2, -stagger)),
            (Shape::circle(84.0)?, BROWN, room.at(0.66, stagger)),
        ];
        let mut pieces = Vec::new();
        for (shape, colour, position) in shapes {
            let id = world.insert(Body::new(shape).at(Pose::new(position, -0.3)))?;
            let velocity = Vec2::ZERO;
            pieces.push(Piece {
                id,
                colour,
                velocity,
            });
        }
        let mut cut = Self {
            room,
            world,
            walls,
            pieces,
            blade: None,
            trace: None,
            message: String::new(),
            is_edited: false,
        };
        // One cut is made already, to show what to do.
        let reach = Vec2::new(70.0, -105.0);
        cut.slice([star_position - reach, star_position + reach])?;
        cut.is_edited = false;
        Ok(cut)
    }

    /// Splits each piece that the blade meets, all the way across.
    fn slice(&mut self, [from, to]: [Vec2; 2]) -> Outcome {
        if from == to {
            return Ok(());
        }
        let blade = Shape::segment(from, to)?;
        let normal = (to - from).normalize_or_zero().perp();
        let count = self.break_up(
            blade.at(Vec2::ZERO),
            |body| body.placed().split(from, to),
            |middle| normal * (middle - from).dot(normal).signum(),
        )?;
        self.trace = Some(([from, to], TRACE_TICKS));
        self.report("The cut", count);
        Ok(())
    }

    fn blast(&mut self, center: Vec2) -> Outcome {
        let ball = Shape::circle(BLAST_RADIUS)?;
        let blast = ball.at(center);
        let count = self.break_up(
            blast,
            |body| body.placed().subtract(blast),
            |middle| (middle - center).normalize_or_zero(),
        )?;
        self.report("The blast", count);
        Ok(())
    }

    /// Replaces each piece that a `tool` meets with what `divide` makes of it.
    /// Those drift `away` from the tool, given their middles. Gives the number
    /// that it met.
    fn break_up(
        &mut self,
        tool: Placed,
        divide: impl Fn(&Body) -> Result<Vec<Shape>, hairline::ShapeError>,
        away: impl Fn(Vec2) -> Vec2,
    ) -> Outcome<usize> {
        let met = self.world.intersecting(tool, Filter::ALL);
        let mut count = 0;
        for piece in self.pieces.clone() {
            if !met.contains(&piece.id) || self.pieces.len() >= MAX_PIECES {
                continue;
            }
            let body = self.world.body(piece.id)?;
            let pose = body.pose();
            // A piece that would have too many corners stays whole.
            let Ok(parts) = divide(body) else {
                continue;
            };
            count += 1;
            self.is_edited = true;
            self.world.remove(piece.id)?;
            self.pieces.retain(|other| other.id != piece.id);
            for part in parts {
                if part.area() >= CRUMB_AREA {
                    let velocity = away(pose.to_world(part.centroid())) * KICK;
                    let id = self.world.insert(Body::new(part).at(pose))?;
                    self.pieces.push(Piece {
                        id,
                        velocity,
                        ..piece
                    });
                }
            }
        }
        Ok(count)
    }

    fn report(&mut self, action: &str, count: usize) {
        self.message = if self.pieces.len() >= MAX_PIECES {
            "That is as many as this scene holds.".to_owned()
        } else {
            format!(
                "{action} went through {}.",
                counted(count, "body", "bodies")
            )
        };
    }
}

impl Demo for Cut {
    fn gesture(&mut self, gesture: Gesture) -> Outcome {
        match (gesture, self.blade) {
            (Gesture::Tap(at), _) => self.blast(at)?,
            (Gesture::DragFrom(at), _) => self.blade = Some([at, at]),
            (Gesture::DragTo(at), Some([from, _])) => self.blade = Some([from, at]),
            (Gesture::DragEnd, Some(blade)) => {
                self.blade = None;
                self.slice(blade)?;
            }
            (Gesture::DragCancel, _) => self.blade = None,
            _ => {}
        }
        Ok(())
    }

    fn tick(&mut self, _: &Keys) -> Outcome {
        for piece in &mut self.pieces {
            if piece.velocity.length() > LEAST_SPEED {
                self.world.slide(piece.id, piece.velocity)?;
                piece.velocity *= SPEED_KEPT;
            }
        }
        self.trace = match self.trace {
            Some((line, ticks)) if ticks > 0 => Some((line, ticks - 1)),
            _ => None,
        };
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
        if let Ok(walls) = self.world.body(self.walls) {
            canvas.shape(walls.placed(), GREY);
        }
        for piece in &self.pieces {
            if let Ok(body) = self.world.body(piece.id) {
                canvas.shape(body.placed(), piece.colour);
            }
        }
        if let Some((line, _)) = self.trace {
            canvas.dashes(&line, RED);
        }
        if let Some(blade) = self.blade {
            canvas.line(&blade, OUTLINE, RED);
        }
    }

    fn framing(&self) -> Framing {
        self.room.framing()
    }

    fn status(&self) -> String {
        let count = self.pieces.len();
        match self.blade {
            Some(_) => format!("Pieces: {count}. Let go to cut."),
            None => format!("Pieces: {count}. {}", self.message),
        }
    }

    fn controls(&self) -> Vec<Control> {
        vec![Control::restart()]
    }
}
