//! Filters

use std::mem::MaybeUninit;

use hairline::{BodyId, Filter, Layers, World};

use crate::body::{HlBodyId, HlLayers};
use crate::failure::Outcome;
use crate::pointers::{check_reserved, flag, optional, slice};
use crate::world::live_id;

/// Which bodies count. A body has to pass every condition, and a field that is zero sets none. So
/// a zeroed filter takes all the bodies that are enabled, and so does NULL.
#[repr(C)]
#[derive(Debug)]
pub struct HlFilter {
    /// Only bodies that are on one of these layers. Mind that 0 takes every body, and not none.
    pub layers: HlLayers,
    /// No sensors.
    pub solid: MaybeUninit<bool>,
    /// One-way bodies stop a ray, a cast or sight only from their solid side, as they do a move.
    pub heeding_one_way: MaybeUninit<bool>,
    /// Only what this body can meet, by its layers, mask, ignored pairs and attachments. That
    /// leaves out the body itself. It is an error if that body has been removed.
    pub met_by: HlBodyId,
    /// None of these bodies. They may have been removed.
    pub except_ids: *const HlBodyId,
    pub except_count: usize,
    pub reserved: [u64; 4],
}

/// A filter that has been checked, with the list that the library's borrows.
pub(crate) struct OwnedFilter {
    conditions: Filter<'static>,
    except: Vec<BodyId>,
}

impl OwnedFilter {
    pub const ALL: Self = Self {
        conditions: Filter::ALL,
        except: Vec::new(),
    };

    #[inline]
    pub unsafe fn read(filter: *const HlFilter, world: &World) -> Outcome<Self> {
        let Some(filter) = optional("the filter", filter)? else {
            return Ok(Self::ALL);
        };
        check_reserved("HlFilter", &filter.reserved)?;
        let mut conditions = Filter::ALL;
        if filter.layers != 0 {
            conditions = conditions.on(Layers::from_bits(filter.layers));
        }
        if flag(filter.solid) {
            conditions = conditions.solid();
        }
        if flag(filter.heeding_one_way) {
            conditions = conditions.heeding_one_way();
        }
        if filter.met_by.optional().is_some() {
            conditions = conditions.met_by(live_id(world, filter.met_by)?);
        }
        let ids = slice("the filter's ids", filter.except_ids, filter.except_count)?;
        let except = ids.iter().filter_map(|id| id.optional()).collect();
        Ok(Self { conditions, except })
    }

    #[inline]
    pub fn get(&self) -> Filter<'_> {
        self.conditions.except(&self.except)
    }
}
