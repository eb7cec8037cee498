use super::relation::Relation;

/// An axis-aligned rectangle in integers.
///
/// ```
/// use hairline::{IRect, Relation};
///
/// let a = IRect::new(6732, 6946, 2714, 5927);
/// let b = IRect::new(8215, 5611, 2504, 1335);
/// assert_eq!(a.relation(b), Relation::Touching);
/// ```
///
/// One with no width or no height can touch but never overlaps, and one with a
/// negative size is apart from everything. `x + width` may pass `i32::MAX`:
/// nothing overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct IRect {
    /// The least x.
    pub x: i32,
    /// The least y.
    pub y: i32,
    /// The size along x.
    pub width: i32,
    /// The size along y.
    pub height: i32,
}

impl IRect {
    /// A rectangle from its low corner and its size.
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// Whether the point is inside or on the border.
    #[inline]
    pub fn contains(self, point: impl Into<[i32; 2]>) -> bool {
        let [x, y] = point.into();
        self.intersects(Self::new(x, y, 0, 0))
    }

    /// Whether the two share some area. A shared border does not count, as in
    /// Java's `Rectangle.intersects`.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.relation(other) == Relation::Overlapping
    }

    /// Whether the two share any point. A shared border counts.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.relation(other) != Relation::Apart
    }

    /// Apart, touching or overlapping.
    #[inline]
    pub fn relation(self, other: Self) -> Relation {
        let [width, height] = self.shared_size(other);
        let gap = -width.min(height);
        Relation::of_gap(gap.cmp(&0))
    }

    /// The points that the two share. For rectangles that touch, it has no
    /// area.
    pub fn intersection(self, other: Self) -> Option<Self> {
        if !self.intersects(other) {
            return None;
        }
        let [width, height] = self.shared_size(other);
        Some(Self {
            x: self.x.max(other.x),
            y: self.y.max(other.y),
            width: width as i32,
            height: height as i32,
        })
    }

    /// The shortest move `[x, y]` that takes this rectangle out of `other`, if
    /// they overlap.
    ///
    /// Of equal moves, the first in the order +x, −x, +y, −y is given.
    pub fn shortest_push(self, other: Self) -> Option<[i32; 2]> {
        if !self.overlaps(other) {
            return None;
        }
        let [right, top] = self.end();
        let [other_right, other_top] = other.end();
        let moves = [
            [other_right - i64::from(self.x), 0],
            [i64::from(other.x) - right, 0],
            [0, other_top - i64::from(self.y)],
            [0, i64::from(other.y) - top],
        ];
        // Opposite moves add up to the two sizes, so the shorter one fits an
        // i32.
        let [x, y] = moves.into_iter().min_by_key(|[x, y]| (x + y).abs())?;
        Some([x as i32, y as i32])
    }

    /// The corner with the greatest x and y.
    #[inline]
    fn end(self) -> [i64; 2] {
        [
            i64::from(self.x) + i64::from(self.width),
            i64::from(self.y) + i64::from(self.height),
        ]
    }

    /// The size of the intersection, negative where there is none.
    #[inline]
    fn shared_size(self, other: Self) -> [i64; 2] {
        let [right, top] = self.end();
        let [other_right, other_top] = other.end();
        [
            right.min(other_right) - i64::from(self.x.max(other.x)),
            top.min(other_top) - i64::from(self.y.max(other.y)),
        ]
    }
}
