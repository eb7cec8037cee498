//! A polygon that the user is drawing, corner by corner.

use hairline::{Pose, Shape, Vec2};

use crate::canvas::{BLUE, Canvas, OUTLINE, RED};
use crate::demos::demo::counted;
use crate::demos::shapes::snapped;
use crate::outcome::Outcome;

/// A tap this near the first corner closes the outline.
const CLOSING_REACH: f32 = 6.0;

#[derive(Default)]
pub struct Draft {
    corners: Vec<Vec2>,
    /// Why it could not be finished as it is.
    refusal: Option<String>,
}

impl Draft {
    pub fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    pub fn is_closed_by(&self, tap: Vec2) -> bool {
        self.corners.len() >= 3 && self.corners[0].distance(tap) <= CLOSING_REACH
    }

    pub fn add(&mut self, corner: Vec2) {
        // On whole numbers, an error names a place that is easy to read.
        self.corners.push(snapped(corner, 1.0));
        self.refusal = None;
    }

    pub fn undo(&mut self) {
        self.corners.pop();
        self.refusal = None;
    }

    /// Gives the polygon with its pose, or notes why there is none.
    pub fn finish(&mut self) -> Option<(Shape, Pose)> {
        match self.to_polygon() {
            Ok(polygon) => Some(polygon),
            Err(error) => {
                self.refusal = Some(error.to_string());
                None
            }
        }
    }

    fn to_polygon(&self) -> Outcome<(Shape, Pose)> {
        const NO_AREA: &str = "it takes three corners that are not in line";
        if self.corners.len() < 3 {
            return Err(NO_AREA.into());
        }
        // The library takes a flat polygon as a segment, which is too thin to
        // drag.
        let shape = Shape::polygon(&self.corners)?;
        if shape.area() == 0.0 {
            return Err(NO_AREA.into());
        }
        // A body turns about its origin.
        let middle = snapped(shape.centroid(), 1.0);
        let centred: Vec<Vec2> = self.corners.iter().map(|&corner| corner - middle).collect();
        Ok((Shape::polygon(centred)?, middle.into()))
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        const CORNER_SIZE: f32 = 8.0;
        let colour = if self.refusal.is_some() { RED } else { BLUE };
        canvas.line(&self.corners, OUTLINE, colour);
        if let [first, _, .., last] = self.corners[..] {
            canvas.dashes(&[last, first], colour);
        }
        for &corner in &self.corners {
            canvas.dot(corner, CORNER_SIZE, colour);
        }
    }

    pub fn status(&self) -> String {
        match &self.refusal {
            Some(refusal) => format!("Refused: {refusal}."),
            None => {
                let corners = counted(self.corners.len(), "corner", "corners");
                format!("Drawing, with {corners}. Click or tap to add one, then press Done.")
            }
        }
    }
}
