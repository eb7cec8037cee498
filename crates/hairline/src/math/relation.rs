use core::cmp::Ordering;
use core::fmt;

/// How two shapes lie. The verdict is exact, and ordered from apart to
/// overlapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    /// They share no point.
    Apart,
    /// They share points and do not overlap, like a box that stands on a floor.
    Touching,
    /// One reaches the interior of the other, or two segments cross.
    Overlapping,
}

impl Relation {
    /// The relation that a gap of this sign means.
    #[inline]
    pub(crate) fn of_gap(sign: Ordering) -> Self {
        match sign {
            Ordering::Greater => Self::Apart,
            Ordering::Equal => Self::Touching,
            Ordering::Less => Self::Overlapping,
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Apart => "apart",
            Self::Touching => "touching",
            Self::Overlapping => "overlapping",
        })
    }
}
