//! Kinematic bodies, which push their way to where their transforms say.

use hairline::{BodyId, Motion, Pose, WorldError};

use crate::bodies::Bodies;
use crate::fault::Fault;

/// A move that a kinematic body has yet to make.
pub struct Push {
    pub id: BodyId,
    pub target: Pose,
    pub has_turn: bool,
}

/// Moves kinematic bodies, and shoves what is in their way.
pub fn push_platforms(bodies: &mut Bodies, pushes: Vec<Push>) {
    for push in pushes {
        if let Err(error) = push_platform(bodies, &push) {
            bodies.report(bodies.entity_of(push.id), Fault::Move(error));
        }
    }
}

fn push_platform(bodies: &mut Bodies, push: &Push) -> Result<(), WorldError> {
    let pose = bodies.world.body(push.id)?.pose();
    let mut motion = Motion::from(push.target.position() - pose.position());
    if push.has_turn {
        motion.turn = pose.inverse().compose(push.target).angle();
    }
    // It may end a rounding from the target, and is left there, where it is known
    // to be clear of its riders. The next push makes that up.
    let pushed = bodies.world.push(push.id, motion)?;
    bodies.mark_unsaved(&pushed.shoved);
    if pushed.moved.is_cut_short {
        bodies.world.set_pose(push.id, push.target)?;
    }
    Ok(())
}
