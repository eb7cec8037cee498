//! Bodies

use std::mem::MaybeUninit;

use hairline::{Body, BodyId, BodyKind, Layers, Shape, WorldError};

use crate::failure::{Failure, Outcome};
use crate::grid::HlFacing;
use crate::math::HlPose;
use crate::pointers::{COOKIE, Choice, check_cookie, check_reserved, flag};
use crate::status::HlStatus;

/// Names a body in one world, though another may have the same id. Once the body is removed it names
/// nothing again, unless the world is restored to an earlier snapshot. Lists of bodies and pairs
/// are in the order of hl_body_id_to_bits().
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HlBodyId(u64);

/// The id that names no body.
pub const HL_NO_BODY: u64 = 0;

impl From<BodyId> for HlBodyId {
    fn from(id: BodyId) -> Self {
        hl_body_id_from_bits(id.to_bits())
    }
}

impl From<Option<BodyId>> for HlBodyId {
    fn from(id: Option<BodyId>) -> Self {
        id.map_or(Self(HL_NO_BODY), Self::from)
    }
}

impl HlBodyId {
    #[inline]
    pub(crate) fn optional(self) -> Option<BodyId> {
        (self.0 != HL_NO_BODY).then(|| BodyId::from_bits(hl_body_id_to_bits(self)))
    }

    #[inline]
    pub(crate) fn get(self) -> Outcome<BodyId> {
        let none = || {
            Failure::new(
                HlStatus::HlErrorStaleBody,
                "the id is 0, which names no body",
            )
        };
        self.optional().ok_or_else(none)
    }
}

impl From<WorldError> for Failure {
    fn from(error: WorldError) -> Self {
        match error {
            WorldError::StaleBody { body, .. } => {
                let HlBodyId(id) = body.into();
                Self::new(
                    HlStatus::HlErrorStaleBody,
                    format_args!("{error} (id {id})"),
                )
            }
            WorldError::Shape(error) => error.into(),
            _ => Self::new(HlStatus::HlErrorWorld, error),
        }
    }
}

/// A set of up to 32 layers, with a bit for each.
pub type HlLayers = u32;

/// Every layer.
pub const HL_LAYERS_ALL: HlLayers = 0xffff_ffff;

/// Who moves a body.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum HlBodyKind {
    /// Others can push it: a player, an enemy or a crate.
    Movable = 0,
    /// It is part of the level.
    Fixed = 1,
    /// The game moves it and nothing pushes it, like a lift.
    Kinematic = 2,
}

impl Choice for HlBodyKind {
    type Core = BodyKind;
    const NAME: &str = "HlBodyKind";
    const PAIRS: &[(Self, BodyKind)] = &[
        (Self::Movable, BodyKind::Movable),
        (Self::Fixed, BodyKind::Fixed),
        (Self::Kinematic, BodyKind::Kinematic),
    ];
}

/// A body's pose and settings. Start from hl_body_movable(), hl_body_fixed() or
/// hl_body_kinematic(): a zeroed one is refused.
#[repr(C)]
#[derive(Debug)]
pub struct HlBody {
    pub pose: HlPose,
    /// A number of your own, such as an entity's id or address. It comes back in hits and events.
    pub tag: u64,
    pub kind: MaybeUninit<HlBodyKind>,
    /// Makes it one-way, so that it only stops moves that come against this side.
    pub solid_side: MaybeUninit<HlFacing>,
    /// The layers that it is on.
    pub layers: HlLayers,
    /// The layers that it meets. Two bodies meet if each one's mask holds a layer of the other.
    pub mask: HlLayers,
    /// Of two movable bodies that are separated, the heavier moves less.
    pub weight: f32,
    /// A sensor reports what enters it, and is in nobody's way.
    pub is_sensor: MaybeUninit<bool>,
    /// Other movable bodies cannot push one that resists. Kinematic ones still can.
    pub is_resisting: MaybeUninit<bool>,
    /// A body that is not enabled keeps its id, but meets nothing and no query finds it.
    pub is_enabled: MaybeUninit<bool>,
    /// Shows that it came from one of those. Leave it as it is.
    pub cookie: u32,
    pub reserved: [u64; 4],
}

impl HlBody {
    fn new(kind: HlBodyKind, pose: HlPose) -> Self {
        Self {
            pose,
            tag: 0,
            kind: MaybeUninit::new(kind),
            solid_side: MaybeUninit::new(HlFacing::None),
            layers: Layers::DEFAULT.bits(),
            mask: HL_LAYERS_ALL,
            weight: 1.0,
            is_sensor: MaybeUninit::new(false),
            is_resisting: MaybeUninit::new(false),
            is_enabled: MaybeUninit::new(true),
            cookie: COOKIE,
            reserved: [0; _],
        }
    }

    pub(crate) unsafe fn with_shape(&self, shape: Shape) -> Outcome<Body> {
        check_cookie("HlBody", "hl_body_movable() or its kin", self.cookie)?;
        check_reserved("HlBody", &self.reserved)?;
        let mut body = match HlBodyKind::read(self.kind)? {
            BodyKind::Movable => Body::new(shape),
            BodyKind::Fixed => Body::fixed(shape),
            BodyKind::Kinematic => Body::kinematic(shape),
        };
        if let Some(side) = HlFacing::read(self.solid_side)? {
            body = body.one_way(side);
        }
        if flag(self.is_sensor) {
            body = body.sensor();
        }
        if flag(self.is_resisting) {
            body = body.resisting();
        }
        if !flag(self.is_enabled) {
            body = body.disabled();
        }
        Ok(body
            .at(self.pose)
            .with_tag(self.tag)
            .with_layers(Layers::from_bits(self.layers))
            .with_mask(Layers::from_bits(self.mask))
            .with_weight(self.weight))
    }
}

impl From<&Body> for HlBody {
    fn from(body: &Body) -> Self {
        Self {
            pose: body.pose().into(),
            tag: body.tag(),
            kind: MaybeUninit::new(HlBodyKind::of(body.kind())),
            solid_side: MaybeUninit::new(HlFacing::of(body.solid_side())),
            layers: body.layers().bits(),
            mask: body.mask().bits(),
            weight: body.weight(),
            is_sensor: MaybeUninit::new(body.is_sensor()),
            is_resisting: MaybeUninit::new(body.is_resisting()),
            is_enabled: MaybeUninit::new(body.is_enabled()),
            cookie: COOKIE,
            reserved: [0; _],
        }
    }
}

/// A movable body of weight 1, on the first layer, that meets every layer.
#[unsafe(no_mangle)]
pub extern "C" fn hl_body_movable(pose: HlPose) -> HlBody {
    HlBody::new(HlBodyKind::Movable, pose)
}

/// The same, but fixed.
#[unsafe(no_mangle)]
pub extern "C" fn hl_body_fixed(pose: HlPose) -> HlBody {
    HlBody::new(HlBodyKind::Fixed, pose)
}

/// The same, but kinematic.
#[unsafe(no_mangle)]
pub extern "C" fn hl_body_kinematic(pose: HlPose) -> HlBody {
    HlBody::new(HlBodyKind::Kinematic, pose)
}

/// The number by which Hairline's other languages know this body, in a snapshot that they share.
#[unsafe(no_mangle)]
pub extern "C" fn hl_body_id_to_bits(id: HlBodyId) -> u64 {
    id.0.wrapping_sub(1).rotate_right(u32::BITS)
}

/// The id that gave this number.
#[unsafe(no_mangle)]
pub extern "C" fn hl_body_id_from_bits(bits: u64) -> HlBodyId {
    // With the slot in the low half, an id is small enough for Lua's numbers, and
    // one that is cut to 32 bits names no other body. Zero is left for no body.
    HlBodyId(bits.rotate_left(u32::BITS).wrapping_add(1))
}
