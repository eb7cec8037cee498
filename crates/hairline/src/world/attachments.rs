//! Which bodies are attached to which.
//!
//! The links make trees. A body with no owner and all that hangs from it are
//! one *family*.

use alloc::collections::{BTreeMap, BTreeSet};
use core::iter;

use super::id::BodyId;
use crate::math::Pose;

/// The most owners that may stand above one body.
pub(super) const MAX_DEPTH: usize = 32;

/// Where a body hangs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub owner: BodyId,
    /// Its pose in the owner's coordinates.
    pub offset: Pose,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Attachments {
    pub links: BTreeMap<BodyId, Link>,
    /// The same links, each as its owner and then its body.
    by_owner: BTreeSet<[BodyId; 2]>,
}

impl Attachments {
    pub fn link(&mut self, id: BodyId, link: Link) {
        debug_assert!(!self.links.contains_key(&id));
        self.links.insert(id, link);
        self.by_owner.insert([link.owner, id]);
    }

    /// Gives the owner that the body had.
    pub fn unlink(&mut self, id: BodyId) -> Option<BodyId> {
        let owner = self.links.remove(&id)?.owner;
        self.by_owner.remove(&[owner, id]);
        Some(owner)
    }

    pub fn owner(&self, id: BodyId) -> Option<BodyId> {
        Some(self.links.get(&id)?.owner)
    }

    /// A body's owner, that one's owner, and so on.
    pub fn owners(&self, id: BodyId) -> impl Iterator<Item = BodyId> + '_ {
        iter::successors(self.owner(id), |&owner| self.owner(owner))
    }

    /// The head of a body's family, which may be the body itself.
    pub fn root(&self, id: BodyId) -> BodyId {
        self.owners(id).last().unwrap_or(id)
    }

    /// The bodies that are attached directly to one, in order.
    pub fn children(&self, owner: BodyId) -> impl Iterator<Item = BodyId> + '_ {
        self.children_from(owner, BodyId::FIRST)
    }

    fn children_from(&self, owner: BodyId, first: BodyId) -> impl Iterator<Item = BodyId> + '_ {
        let pairs = self.by_owner.range([owner, first]..=[owner, BodyId::LAST]);
        pairs.map(|&[_, child]| child)
    }

    /// The body after `last` in a walk over all that hangs from `top`, in which
    /// owners come first. The walk starts with `last` at `top`. It needs no
    /// stack, and no borrow from one step to the next.
    pub fn next_below(&self, top: BodyId, last: BodyId) -> Option<BodyId> {
        if let Some(child) = self.children(last).next() {
            return Some(child);
        }
        let mut id = last;
        while id != top {
            let owner = self.owner(id)?;
            if let Some(sibling) = self.children_from(owner, id).nth(1) {
                return Some(sibling);
            }
            id = owner;
        }
        None
    }

    /// That walk, as an iterator.
    pub fn below(&self, top: BodyId) -> impl Iterator<Item = BodyId> + '_ {
        iter::successors(self.next_below(top, top), move |&last| {
            self.next_below(top, last)
        })
    }
}
