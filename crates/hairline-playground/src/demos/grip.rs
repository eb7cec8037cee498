//! Picking a shape up with the pointer.

use hairline::{Placed, Shape, Vec2};

use crate::gesture::Gesture;

#[derive(Default)]
pub struct Grip {
    /// The number of the shape that was last picked.
    pub selected: usize,
    /// From the pointer to the shape's position, while it is dragged.
    offset: Option<Vec2>,
}

impl Grip {
    /// Gives the position that a gesture asks of the selected shape. A shape
    /// can be picked from as far as `reach`, since a finger is blunt.
    pub fn follow(&mut self, gesture: Gesture, shapes: &[Placed], reach: f32) -> Option<Vec2> {
        match gesture {
            Gesture::Tap(at) => {
                self.selected = nearest(shapes, at, reach).unwrap_or(self.selected);
            }
            Gesture::DragFrom(at) => {
                self.offset = None;
                self.selected = nearest(shapes, at, reach)?;
                self.offset = Some(shapes[self.selected].pose().position() - at);
            }
            Gesture::DragTo(at) => return Some(at + self.offset?),
            Gesture::DragEnd | Gesture::DragCancel => self.offset = None,
            Gesture::Hover(_) => {}
        }
        None
    }
}

/// Of shapes that are equally near, it takes the last, which is drawn on top.
fn nearest(shapes: &[Placed], at: Vec2, reach: f32) -> Option<usize> {
    let pointer = Shape::circle(0.0).ok()?;
    let mut nearest = None;
    let mut least = reach;
    for (index, shape) in shapes.iter().enumerate() {
        let distance = shape.distance(pointer.at(at));
        if distance <= least {
            nearest = Some(index);
            least = distance;
        }
    }
    nearest
}
