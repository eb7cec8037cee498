use core::f32::consts::{FRAC_2_PI, FRAC_PI_2};

use super::float::ulp;
use super::motion::Motion;
use super::tolerance::ROTATION_LENGTH_ERROR;
use super::vec2::Vec2;
use super::vec64::Vec64;

/// Past this many quarter turns an f32 angle is too coarse to say that it means
/// a multiple.
const MAX_EXACT_QUARTERS: f32 = 4096.0;

/// A position and a rotation.
///
/// ```
/// use hairline::{Pose, Vec2};
///
/// let pose = Pose::new([10.0, 0.0], std::f32::consts::FRAC_PI_2);
/// assert_eq!(pose.to_world([2.0, 0.0]), Vec2::new(10.0, 2.0));
/// ```
///
/// It takes (x, y) to (cos·x − sin·y, sin·x + cos·y) + position, so a positive
/// angle turns +x towards +y: anticlockwise with y up, clockwise with y down.
/// Any point converts to an unrotated pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// NaN whenever the rotation is not finite, so that one check covers both.
    position: Vec2,
    rotation: Vec2,
}

impl Pose {
    /// At the origin, unrotated.
    pub const IDENTITY: Self = Self {
        position: Vec2::ZERO,
        rotation: Vec2::new(1.0, 0.0),
    };

    /// A pose with its angle in radians. The f32 multiples of a quarter turn
    /// are made exact.
    #[inline]
    pub fn new(position: impl Into<[f32; 2]>, angle: f32) -> Self {
        Self::assemble(Vec2::of(position), rotation_of(angle))
    }

    /// A pose with its angle in degrees. Multiples of 90 are exact.
    pub fn from_degrees(position: impl Into<[f32; 2]>, degrees: f32) -> Self {
        let degrees = libm::fmod(degrees.into(), 360.0);
        let quarters = (degrees / 90.0) as i32;
        let rotation = if f64::from(quarters) * 90.0 == degrees {
            quarter_turns(quarters)
        } else {
            Vec64::from_angle(degrees.to_radians()).round()
        };
        Self::assemble(Vec2::of(position), rotation)
    }

    /// A pose that turns +x to the direction (cos, sin).
    ///
    /// The two values are kept if their length is within 2⁻²⁰ of 1, and
    /// normalised otherwise. (0, 0) has no direction and gives a pose that is
    /// not [finite](Self::is_finite).
    #[inline]
    pub fn from_cos_sin(position: impl Into<[f32; 2]>, cos: f32, sin: f32) -> Self {
        const SHORTEST: f64 = 1.0 - ROTATION_LENGTH_ERROR;
        const LONGEST: f64 = 1.0 + ROTATION_LENGTH_ERROR;
        let position = Vec2::of(position);
        let rotation = Vec2::new(cos, sin);
        let wide = Vec64::from(rotation);
        let length_squared = wide.dot(wide);
        if (SHORTEST * SHORTEST..=LONGEST * LONGEST).contains(&length_squared) {
            return Self { position, rotation };
        }
        Self::from_direction(position, wide)
    }

    /// It is kept out of line, since most rotations come from another pose.
    #[cold]
    fn from_direction(position: Vec2, direction: Vec64) -> Self {
        let unit = direction.normalize_or(Vec64::new(f64::NAN, f64::NAN));
        Self::assemble(position, unit.round())
    }

    #[inline]
    fn assemble(position: Vec2, rotation: Vec2) -> Self {
        const NAN: Vec2 = Vec2::new(f32::NAN, f32::NAN);
        if rotation.is_finite() {
            Self { position, rotation }
        } else {
            Self {
                position: NAN,
                rotation: NAN,
            }
        }
    }

    /// Where the shape's own origin is.
    #[inline]
    pub fn position(self) -> Vec2 {
        self.position
    }

    /// The angle in radians, from −π to π.
    pub fn angle(self) -> f32 {
        libm::atan2f(self.rotation.y, self.rotation.x)
    }

    /// The cosine of the angle, as stored.
    #[inline]
    pub fn cos(self) -> f32 {
        self.rotation.x
    }

    /// The sine of the angle, as stored.
    #[inline]
    pub fn sin(self) -> f32 {
        self.rotation.y
    }

    /// The unit vector that the shape's own +x is turned to.
    #[inline]
    pub fn direction(self) -> Vec2 {
        self.rotation
    }

    /// The same rotation at another position.
    #[inline]
    #[must_use]
    pub fn with_position(self, position: impl Into<[f32; 2]>) -> Self {
        Self::assemble(Vec2::of(position), self.rotation)
    }

    /// Whether the position and the angle are finite. A shape at any other pose
    /// is apart from everything.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.position.is_finite()
    }

    /// Takes a point from the shape's own coordinates to the world's.
    #[inline]
    pub fn to_world(self, point: impl Into<[f32; 2]>) -> Vec2 {
        let local = Vec64::from(Vec2::of(point));
        (local.rotate(self.rotation64()) + self.position64()).round()
    }

    /// Takes a point from the world's coordinates to the shape's own.
    pub fn to_local(self, point: impl Into<[f32; 2]>) -> Vec2 {
        let rotation = self.rotation64();
        let offset = Vec64::from(Vec2::of(point)) - self.position64();
        let turned = offset.unrotate(rotation);
        // The stored rotation is not quite of unit length, so it scales too.
        (turned * (1.0 / rotation.dot(rotation))).round()
    }

    /// Takes a pose from the shape's own coordinates to the world's, as
    /// [`to_world`](Self::to_world) does a point.
    ///
    /// ```
    /// use hairline::{Pose, Vec2};
    ///
    /// let ship = Pose::from_degrees([100.0, 0.0], 90.0);
    /// let gun = Pose::from([10.0, 0.0]);
    /// let muzzle = ship.compose(gun);
    /// assert_eq!(muzzle.position(), Vec2::new(100.0, 10.0));
    /// assert_eq!(ship.inverse().compose(muzzle), gun);
    /// ```
    #[must_use]
    pub fn compose(self, local: impl Into<Self>) -> Self {
        let local = local.into();
        let rotation = local.rotation64().rotate(self.rotation64()).round();
        Self::from_cos_sin(self.to_world(local.position), rotation.x, rotation.y)
    }

    /// The pose that undoes this one. [Composing](Self::compose) with it takes
    /// a pose from the world's coordinates to the shape's own.
    #[must_use]
    pub fn inverse(self) -> Self {
        let rotation = Vec2::new(self.cos(), -self.sin()).canonical();
        Self::assemble(self.to_local(Vec2::ZERO), rotation)
    }

    #[inline]
    pub(crate) fn rotate(self, v: Vec2) -> Vec2 {
        Vec2::new(
            self.cos() * v.x - self.sin() * v.y,
            self.sin() * v.x + self.cos() * v.y,
        )
    }

    #[inline]
    pub(crate) fn unrotate(self, v: Vec2) -> Vec2 {
        Vec2::new(
            self.cos() * v.x + self.sin() * v.y,
            self.cos() * v.y - self.sin() * v.x,
        )
    }

    #[inline]
    pub(crate) fn position64(self) -> Vec64 {
        self.position.into()
    }

    #[inline]
    pub(crate) fn rotation64(self) -> Vec64 {
        self.rotation.into()
    }

    /// This pose after a turn, which is exact for quarter turns from an upright
    /// pose.
    pub(crate) fn turned(self, radians: f64) -> Self {
        if radians == 0.0 {
            return self;
        }
        let exact = rotation_of(radians as f32);
        // An angle too small for f32 has a sine of zero too, yet it counts.
        let is_quarters = exact.x == 0.0 || (exact.y == 0.0 && radians.abs() > 1.0);
        let turn = if is_quarters {
            exact.into()
        } else {
            Vec64::from_angle(radians)
        };
        let rotation = self.rotation64().rotate(turn).round();
        Self::from_cos_sin(self.position, rotation.x, rotation.y)
    }

    /// This pose after a share of a motion.
    pub(crate) fn after(self, motion: Motion, time: f64) -> Self {
        let position = self.position64() + Vec64::from(motion.delta) * time;
        let turned = self.turned(time * f64::from(motion.turn));
        turned.with_position(position.round())
    }

    /// The spacing of f32 values at the position's larger coordinate.
    #[inline]
    pub(crate) fn ulp(self) -> f64 {
        ulp(self.position.x.abs().max(self.position.y.abs()))
    }

    /// Whether the rotation is exactly a whole number of quarter turns.
    #[inline]
    pub(crate) fn is_upright(self) -> bool {
        // As bits, both numbers are compared at once.
        const ONE: u64 = 1f32.to_bits() as u64;
        const NO_SIGNS: u64 = 0x7fff_ffff_7fff_ffff;
        let bits = u64::from(self.sin().to_bits()) << 32 | u64::from(self.cos().to_bits());
        let sizes = bits & NO_SIGNS;
        sizes == ONE || sizes == ONE << 32
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<P: Into<[f32; 2]>> From<P> for Pose {
    #[inline]
    fn from(position: P) -> Self {
        Self {
            position: Vec2::of(position),
            ..Self::IDENTITY
        }
    }
}

impl Vec2 {
    /// This vector after a turn by `radians`, from +x towards +y. Quarter turns
    /// are exact, as they are for a [`Pose`].
    #[must_use]
    pub fn rotate(self, radians: f32) -> Self {
        Pose::new(Self::ZERO, radians).to_world(self)
    }
}

/// The (cos, sin) of a whole number of quarter turns.
fn quarter_turns(count: i32) -> Vec2 {
    const ROTATIONS: [Vec2; 4] = [
        Vec2::new(1.0, 0.0),
        Vec2::new(0.0, 1.0),
        Vec2::new(-1.0, 0.0),
        Vec2::new(0.0, -1.0),
    ];
    ROTATIONS[count.rem_euclid(4) as usize]
}

/// The (cos, sin) of an angle in radians.
fn rotation_of(angle: f32) -> Vec2 {
    let quarters = (angle * FRAC_2_PI + 0.5f32.copysign(angle)) as i32;
    let count = quarters as f32;
    // The three usual ways to write a multiple can differ in the last bit.
    let is_multiple = angle == count * FRAC_PI_2
        || angle == (f64::from(quarters) * core::f64::consts::FRAC_PI_2) as f32
        || angle == (count * 90.0).to_radians();
    if is_multiple && count.abs() <= MAX_EXACT_QUARTERS {
        return quarter_turns(quarters);
    }
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

/// As `[x, y, cos, sin]`.
#[cfg(feature = "serde")]
impl serde::Serialize for Pose {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.position.x, self.position.y, self.cos(), self.sin()].serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Pose {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [x, y, cos, sin] = <[f32; 4]>::deserialize(deserializer)?;
        Ok(Self::from_cos_sin([x, y], cos, sin))
    }
}
