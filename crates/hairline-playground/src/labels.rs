//! Finds a place for each of a scene's labels, so that none prints over another
//! at any zoom.

use hairline::{Rect, Vec2};

use crate::geometry::{center_within, centered};

/// The places that a label tries, in its own heights below where it belongs.
const SHIFTS: [f32; 5] = [0.0, -1.0, 1.0, -2.0, 2.0];

pub struct LabelPlacer {
    stage: Rect,
    taken: Vec<Rect>,
}

impl LabelPlacer {
    /// `covered` is whatever is drawn over the stage.
    pub fn new(stage: Rect, covered: &[Rect]) -> Self {
        Self {
            stage,
            taken: covered.to_vec(),
        }
    }

    /// Takes a free place on the stage near `center`. There is none if `center`
    /// is off the stage, or earlier labels are in the way.
    pub fn place(&mut self, center: Vec2, size: Vec2) -> Option<Rect> {
        if !self.stage.contains(center) {
            return None;
        }
        for shift in SHIFTS {
            // The extra pixel keeps rounding from making neighbours overlap.
            let pitch = size.y + 1.0;
            let shifted = center + Vec2::new(0.0, shift * pitch);
            let padded = size + Vec2::new(1.0, 1.0);
            let area = centered(center_within(self.stage, shifted, padded), size);
            if !self.taken.iter().any(|taken| taken.overlaps(area)) {
                self.taken.push(area);
                return Some(area);
            }
        }
        None
    }
}
