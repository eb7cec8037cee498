//! Attaching one body to another, and keeping it there.

use super::attachments::{Link, MAX_DEPTH};
use super::error::WorldError;
use super::id::BodyId;
use super::slot::Arrival;
use super::state::World;
use crate::math::Pose;

impl World {
    /// Makes a body follow an `owner`, at a pose in the owner's own
    /// coordinates. It is put there at once, and again whenever the owner is
    /// placed, moved, shoved or turned.
    ///
    /// ```
    /// use hairline::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// let player = world.insert(Body::new(Shape::circle(8.0)?))?;
    /// let sword = world.insert(Body::new(Shape::rect(20.0, 2.0)?).sensor())?;
    /// world.attach(sword, player, [18.0, 0.0])?;
    ///
    /// world.slide(player, [100.0, 0.0])?;
    /// assert_eq!(world.body(sword)?.position().x, 118.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// An attached body never meets its owner or the owner's other attachments,
    /// and goes when the owner is removed. It is placed, whatever is there, so
    /// it does not stop its owner's moves and shoves nothing. Nothing shoves it
    /// either. For a limb that walls should stop, use a
    /// [compound](crate::Shape::compound).
    ///
    /// To move it, attach it again with another offset: calls that would move
    /// it by itself are refused. It may have attachments of its own.
    ///
    /// # Errors
    ///
    /// If `owner` is the body or hangs from it, if a body would have more than
    /// 32 owners above it, or if the offset is not finite or is past ±10¹².
    pub fn attach(
        &mut self,
        id: BodyId,
        owner: BodyId,
        offset: impl Into<Pose>,
    ) -> Result<(), WorldError> {
        self.body(id)?;
        let owner_pose = self.body(owner)?.pose;
        let offset = WorldError::check_offset(offset.into())?;
        let has_new_owner = self.bodies.attachments.owner(id) != Some(owner);
        if has_new_owner {
            self.check_link(id, owner)?;
            self.mark_with_attachments(id);
        }
        self.bodies.unlink(id);
        self.bodies.link(id, Link { owner, offset });
        self.arrive(id, &owner_pose.compose(offset), Arrival::Placed);
        Ok(())
    }

    /// Leaves an [attached](Self::attach) body where it is, on its own again.
    /// Its own attachments stay with it. It does nothing to any other body.
    pub fn detach(&mut self, id: BodyId) -> Result<(), WorldError> {
        if self.body(id)?.is_attached() {
            self.bodies.unlink(id);
            self.mark_with_attachments(id);
        }
        Ok(())
    }

    /// The body that this one is [attached](Self::attach) to, if any.
    pub fn owner_of(&self, id: BodyId) -> Option<BodyId> {
        self.bodies.attachments.owner(id)
    }

    /// The bodies that are [attached](Self::attach) directly to this one, each
    /// with its offset, in the order of the handles.
    pub fn attachments_of(&self, owner: BodyId) -> impl Iterator<Item = (BodyId, Pose)> + '_ {
        let attachments = &self.bodies.attachments;
        attachments
            .children(owner)
            .map(|id| (id, attachments.links[&id].offset))
    }

    fn check_link(&self, id: BodyId, owner: BodyId) -> Result<(), WorldError> {
        let attachments = &self.bodies.attachments;
        if owner == id || attachments.owners(owner).any(|above| above == id) {
            return Err(WorldError::AttachmentLoop { body: id, owner });
        }
        let depth_of = |body| attachments.owners(body).count();
        let deepest = attachments.below(id).map(depth_of).max();
        let levels_below = deepest.map_or(0, |deepest| deepest - depth_of(id));
        if depth_of(owner) + 1 + levels_below > MAX_DEPTH {
            return Err(WorldError::AttachmentTooDeep { body: id });
        }
        Ok(())
    }

    /// Has the next update test the pairs of a body, and of all that hangs from
    /// it, since they are changing family.
    fn mark_with_attachments(&mut self, top: BodyId) {
        let mut next = Some(top);
        while let Some(id) = next {
            self.mark_changed(id);
            next = self.bodies.attachments.next_below(top, id);
        }
    }

    /// Places all that hangs from a body which has moved.
    #[inline(never)]
    pub(super) fn bring_attachments(&mut self, top: BodyId) {
        let mut last = top;
        while let Some(id) = self.bodies.attachments.next_below(top, last) {
            let Link { owner, offset } = self.bodies.attachments.links[&id];
            if let Ok(owner) = self.body(owner) {
                self.arrive_alone(id, &owner.pose.compose(offset), Arrival::Placed);
            }
            last = id;
        }
    }
}
