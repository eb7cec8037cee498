//! Which bodies a query looks at.

use core::fmt;

use super::bodies::Bodies;
use super::body::Body;
use super::id::BodyId;
use super::layers::Layers;
use crate::convex::Convex;
use crate::math::Facing;

/// Which bodies a query may find. Disabled bodies are never found.
///
/// ```
/// # use hairline::{Body, Filter, Layers, Shape, World};
/// # let mut world = World::new();
/// # let player = world.insert(Body::new(Shape::circle(8.0)?))?;
/// const ENEMIES: Layers = Layers::single(1);
/// let shooter = [player];
/// let filter = Filter::ALL.on(ENEMIES).solid().except(&shooter);
/// let targets = world.at_point([0.0, 0.0], filter);
/// # assert!(targets.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A body has to pass every kind of condition. A second call of one method
/// replaces the first.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    layers: Layers,
    roles: Roles,
    pub(super) heeds_one_way: bool,
    except: &'a [BodyId],
    asker: Option<BodyId>,
    test: Option<&'a Test<'a>>,
}

/// Which bodies count, by what they are to a move. It is tested before the
/// conditions that cost more.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Roles {
    Any,
    Solids,
    /// The solids that cannot give way.
    Walls,
    Sensors,
}

type Test<'a> = dyn Fn(BodyId, &Body) -> bool + Sync + 'a;

impl<'a> Filter<'a> {
    /// Every body, sensors included.
    pub const ALL: Self = Self {
        layers: Layers::ALL,
        roles: Roles::Any,
        heeds_one_way: false,
        except: &[],
        asker: None,
        test: None,
    };

    pub(crate) const WALLS: Self = Self {
        roles: Roles::Walls,
        ..Self::ALL
    };

    pub(crate) const SENSORS: Self = Self {
        roles: Roles::Sensors,
        ..Self::ALL
    };

    /// Only bodies on one of these layers.
    #[must_use]
    pub fn on(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// No sensors.
    #[must_use]
    pub fn solid(self) -> Self {
        debug_assert!(self.roles != Roles::Sensors);
        match self.roles {
            Roles::Any => Self {
                roles: Roles::Solids,
                ..self
            },
            _ => self,
        }
    }

    /// Treats [one-way](Body::one_way) bodies and tiles as a move does. They
    /// stop a ray, a cast, a sweep or sight only from their solid side, and are
    /// not in the way of [`find_room`](crate::World::find_room). The other
    /// queries always see them whole.
    #[must_use]
    pub fn heeding_one_way(self) -> Self {
        Self {
            heeds_one_way: true,
            ..self
        }
    }

    /// None of these bodies.
    #[must_use]
    pub fn except(self, bodies: &'a [BodyId]) -> Self {
        Self {
            except: bodies,
            ..self
        }
    }

    /// Only what this body can meet, by its layers, its mask, its ignored pairs
    /// and its attachments. That leaves out the body itself.
    #[must_use]
    pub fn met_by(self, body: BodyId) -> Self {
        Self {
            asker: Some(body),
            ..self
        }
    }

    /// Only bodies that pass a test of your own.
    #[must_use]
    pub fn when(self, test: &'a Test<'a>) -> Self {
        Self {
            test: Some(test),
            ..self
        }
    }

    /// The solid side of a body's part, if it is one-way to this filter.
    #[inline]
    pub(super) fn solid_side(&self, body: &Body, part: &Convex) -> Option<Facing> {
        body.solid_side_of(part).filter(|_| self.heeds_one_way)
    }

    #[inline(always)]
    pub(crate) fn admits(&self, bodies: &Bodies, id: BodyId, body: &Body) -> bool {
        if self.asker == Some(id) || !self.may_admit(bodies, id, body) {
            return false;
        }
        // An asker that has been removed rules nothing out.
        if let Some(asker) = self.asker
            && let Ok(own) = bodies.get(asker)
            && !bodies.can_meet((asker, own), (id, body))
        {
            return false;
        }
        (self.except.is_empty() && self.test.is_none()) || self.passes_own_rules(id, body)
    }

    /// The conditions that a game gives, which most filters do not have.
    #[inline(never)]
    fn passes_own_rules(&self, id: BodyId, body: &Body) -> bool {
        !self.except.contains(&id) && self.test.is_none_or(|test| test(id, body))
    }

    /// Whether a body passes by its layers and its role, which a move does not
    /// change.
    #[inline]
    pub(crate) fn may_admit(&self, bodies: &Bodies, id: BodyId, body: &Body) -> bool {
        if self.layers != Layers::ALL && !self.layers.intersects(body.layers) {
            return false;
        }
        match self.roles {
            Roles::Any => true,
            Roles::Solids => !body.is_sensor(),
            Roles::Walls => !body.is_sensor() && bodies.is_wall(id, body),
            Roles::Sensors => body.is_sensor(),
        }
    }
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self::ALL
    }
}

impl fmt::Debug for Filter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filter")
            .field("on", &self.layers)
            .field("solid", &(self.roles != Roles::Any))
            .field("heeding_one_way", &self.heeds_one_way)
            .field("except", &self.except)
            .field("met_by", &self.asker)
            .finish_non_exhaustive()
    }
}
