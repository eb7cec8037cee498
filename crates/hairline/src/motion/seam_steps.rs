//! The steps over seams that one move has taken.
//!
//! Every other leg of a slide gains on its goal, but a step may lose. So steps
//! are the only way for it to go round in circles, and it stops where they
//! start to. A bounce has no goal, and may well pass one place twice.

use alloc::vec::Vec;

use super::deflect::{Deflection, Steering};
use crate::math::Vec64;
use crate::math::tolerance::{SAME_SURFACE, STEP_CLEARANCE};
use crate::query::ContactPlane;

pub(super) struct SeamStep {
    /// Where the mover is before it.
    pub from: Vec64,
    pub shift: Vec64,
}

#[derive(Default)]
pub(super) struct SeamSteps {
    taken: Vec<SeamStep>,
    /// If the move's last hit ended in a step, the planes that it got past.
    just_passed: Option<Vec<ContactPlane>>,
}

impl SeamSteps {
    /// Notes a hit that needed no step.
    #[inline]
    pub fn note_other_hit(&mut self, steering: Steering) {
        self.just_passed = None;
        if matches!(steering, Steering::Bounce) {
            self.taken.clear();
        }
    }

    /// Notes the `step` that a `deflection` asks for to get past some `planes`,
    /// after a leg of this length. If it would lead nowhere, the deflection is
    /// made a stop.
    pub fn take_or_stop(
        &mut self,
        step: SeamStep,
        planes: Vec<ContactPlane>,
        leg: f64,
        deflection: &mut Deflection,
    ) {
        if let Some(last_planes) = self.just_passed.take()
            && let Some(last) = self.taken.last()
            && step.undoes(last, leg)
        {
            // The gap between the two is too narrow.
            deflection.next = None;
            deflection.planes = [last_planes, planes].concat();
        } else if self.taken.iter().any(|earlier| step.repeats(earlier)) {
            // A wall beyond the seam has led the mover back down.
            deflection.next = None;
            for plane in planes {
                if deflection.planes.iter().all(|known| known.key != plane.key) {
                    deflection.planes.push(plane);
                }
            }
        } else {
            self.taken.push(step);
            self.just_passed = Some(planes);
        }
    }
}

impl SeamStep {
    /// Whether it goes back on the `last` one, only `distance` after it.
    fn undoes(&self, last: &Self, distance: f64) -> bool {
        let (direction, height) = self.shift.polar();
        height > 0.0
            && direction.is_near(-last.shift.polar().0, SAME_SURFACE)
            && distance <= STEP_CLEARANCE * height
    }

    /// Whether it starts back at the foot of an `earlier` one: within half that
    /// one's height, and so nearer than its top.
    fn repeats(&self, earlier: &Self) -> bool {
        (self.from - earlier.from).length() < 0.5 * earlier.shift.length()
    }
}
