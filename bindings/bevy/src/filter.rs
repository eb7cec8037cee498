//! Which entities a query may find.

use bevy_ecs::prelude::*;
use hairline::{Filter, Layers};

use crate::bodies::Bodies;

/// Which entities a query may find, or a move may be stopped by.
///
/// An entity has to pass every kind of condition. A second call of one method
/// replaces the first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpatialQueryFilter {
    layers: Option<Layers>,
    is_solid: bool,
    is_heeding_one_way: bool,
    except: Vec<Entity>,
    met_by: Option<Entity>,
}

impl SpatialQueryFilter {
    /// Every collider that is not disabled, sensors included.
    pub const ALL: Self = Self {
        layers: None,
        is_solid: false,
        is_heeding_one_way: false,
        except: Vec::new(),
        met_by: None,
    };

    /// Only colliders that are on one of these layers.
    #[must_use]
    #[doc(alias = "with_mask")]
    pub fn on(mut self, layers: Layers) -> Self {
        self.layers = Some(layers);
        self
    }

    /// No sensors.
    #[must_use]
    pub fn solid(mut self) -> Self {
        self.is_solid = true;
        self
    }

    /// Has one-way colliders stop a ray, a cast or sight only from their solid side.
    #[must_use]
    pub fn heeding_one_way(mut self) -> Self {
        self.is_heeding_one_way = true;
        self
    }

    /// None of these entities.
    #[must_use]
    #[doc(alias = "with_excluded_entities")]
    pub fn except(mut self, entities: impl IntoIterator<Item = Entity>) -> Self {
        self.except = entities.into_iter().collect();
        self
    }

    /// Only what this entity can meet, by its layers and what it ignores. That
    /// leaves out the entity and its attachments. If it has no collider, it is no
    /// condition.
    #[must_use]
    pub fn met_by(mut self, entity: Entity) -> Self {
        self.met_by = Some(entity);
        self
    }

    /// The same in terms of bodies.
    pub(crate) fn resolve(&self, bodies: &Bodies) -> BodyFilter {
        let mut rest = Filter::ALL;
        if let Some(layers) = self.layers {
            rest = rest.on(layers);
        }
        if self.is_solid {
            rest = rest.solid();
        }
        if self.is_heeding_one_way {
            rest = rest.heeding_one_way();
        }
        if let Some(id) = self.met_by.and_then(|entity| bodies.id_of(entity)) {
            rest = rest.met_by(id);
        }
        let except = self
            .except
            .iter()
            .filter_map(|&entity| bodies.id_of(entity));
        BodyFilter {
            except: except.collect(),
            rest,
        }
    }
}

/// The library's filter, with the list that it borrows.
pub(crate) struct BodyFilter {
    except: Vec<hairline::BodyId>,
    rest: Filter<'static>,
}

impl BodyFilter {
    pub fn view(&self) -> Filter<'_> {
        self.rest.except(&self.except)
    }
}
