use super::float::{greater, lesser, round_up};
use super::relation::Relation;
use super::vec2::Vec2;

/// An axis-aligned rectangle with f32 corners.
///
/// ```
/// use hairline::Rect;
///
/// let left = Rect::new(0.0, 0.0, 4.0, 4.0);
/// let right = Rect::new(4.0, 0.0, 4.0, 4.0);
/// assert!(left.intersects(right) && !left.overlaps(right));
/// ```
///
/// One with no width or no height can touch but never overlaps. One with a
/// negative size or a NaN is apart from everything. [`IRect`](crate::IRect)
/// follows the same rules in integers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    min: Vec2,
    max: Vec2,
}

impl Rect {
    /// Holds nothing, and leaves any rectangle unchanged in a
    /// [`union`](Self::union).
    pub(crate) const EMPTY: Self = Self::from_min_max(
        Vec2::new(f32::INFINITY, f32::INFINITY),
        Vec2::new(f32::NEG_INFINITY, f32::NEG_INFINITY),
    );

    pub(crate) const EVERYTHING: Self = Self::from_min_max(Self::EMPTY.max, Self::EMPTY.min);

    /// A rectangle from its low corner and its size. The high corner is rounded
    /// to f32 once.
    #[inline]
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::from_min_max(Vec2::new(x, y), Vec2::new(x + width, y + height))
    }

    /// A rectangle from any two opposite corners.
    #[inline]
    pub fn from_corners(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> Self {
        let mut min = Vec2::of(a);
        let mut max = Vec2::of(b);
        if max.x < min.x {
            core::mem::swap(&mut min.x, &mut max.x);
        }
        if max.y < min.y {
            core::mem::swap(&mut min.y, &mut max.y);
        }
        Self { min, max }
    }

    #[inline]
    pub(crate) const fn from_min_max(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    /// The corner with the least x and y.
    #[inline]
    pub fn min(self) -> Vec2 {
        self.min
    }

    /// The corner with the greatest x and y.
    #[inline]
    pub fn max(self) -> Vec2 {
        self.max
    }

    /// The width and the height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.min * 0.5 + self.max * 0.5
    }

    /// The corners, from the low one, running from +x towards +y.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        [
            self.min,
            Vec2::new(self.max.x, self.min.y),
            self.max,
            Vec2::new(self.min.x, self.max.y),
        ]
    }

    /// Whether the point is inside or on the border.
    #[inline]
    pub fn contains(self, point: impl Into<[f32; 2]>) -> bool {
        let point = Vec2::of(point);
        self.intersects(Self::from_min_max(point, point))
    }

    /// Whether the two share some area. A shared border does not count.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.mins_precede_maxes(other, |min, max| min < max)
    }

    /// Whether the two share any point. A shared border counts.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.mins_precede_maxes(other, |min, max| min <= max)
    }

    /// Whether, on both axes, each rectangle starts before either ends. Testing
    /// one against itself rules out negative sizes.
    #[inline]
    fn mins_precede_maxes(self, other: Self, precedes: impl Fn(f32, f32) -> bool) -> bool {
        let on_both_axes = |min: Vec2, max: Vec2| precedes(min.x, max.x) & precedes(min.y, max.y);
        on_both_axes(self.min, other.max)
            & on_both_axes(other.min, self.max)
            & on_both_axes(self.min, self.max)
            & on_both_axes(other.min, other.max)
    }

    /// Apart, touching or overlapping.
    #[inline]
    pub fn relation(self, other: Self) -> Relation {
        match (self.intersects(other), self.overlaps(other)) {
            (_, true) => Relation::Overlapping,
            (true, false) => Relation::Touching,
            (false, false) => Relation::Apart,
        }
    }

    /// The points that the two share. For rectangles that touch, it has no
    /// area.
    pub fn intersection(self, other: Self) -> Option<Self> {
        if !self.intersects(other) {
            return None;
        }
        Some(Self {
            min: max_of_each(self.min, other.min),
            max: min_of_each(self.max, other.max),
        })
    }

    /// The smallest rectangle that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: min_of_each(self.min, other.min),
            max: max_of_each(self.max, other.max),
        }
    }

    /// The shortest move that takes this rectangle out of `other`, if they
    /// overlap.
    ///
    /// It is rounded away from zero, so adding it to the corners always parts
    /// them. Of equal moves, the first in the order +x, −x, +y, −y is given.
    pub fn shortest_push(self, other: Self) -> Option<Vec2> {
        if !self.overlaps(other) {
            return None;
        }
        let gap = |high: f32, low: f32| round_up(f64::from(high) - f64::from(low));
        let moves = [
            Vec2::new(gap(other.max.x, self.min.x), 0.0),
            Vec2::new(-gap(self.max.x, other.min.x), 0.0),
            Vec2::new(0.0, gap(other.max.y, self.min.y)),
            Vec2::new(0.0, -gap(self.max.y, other.min.y)),
        ];
        moves
            .into_iter()
            .min_by(|a, b| a.length().total_cmp(&b.length()))
    }

    #[inline]
    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut bounds = Self::EMPTY;
        for point in points {
            bounds = bounds.union(Self::from_min_max(point, point));
        }
        bounds
    }

    #[inline(always)]
    pub(crate) fn contains_rect(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (self.min.y <= other.min.y)
            & (self.max.x >= other.max.x)
            & (self.max.y >= other.max.y)
    }

    #[inline]
    pub(crate) fn squared_distance(self, other: Self) -> f64 {
        let gap = |low: f32, high: f32| (f64::from(low) - f64::from(high)).max(0.0);
        let x = gap(self.min.x, other.max.x) + gap(other.min.x, self.max.x);
        let y = gap(self.min.y, other.max.y) + gap(other.min.y, self.max.y);
        x * x + y * y
    }

    #[inline]
    pub(crate) fn grown(self, margin: f32) -> Self {
        let margin = Vec2::new(margin, margin);
        Self::from_min_max(self.min - margin, self.max + margin)
    }
}

#[inline]
fn min_of_each(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(lesser(b.x, a.x), lesser(b.y, a.y))
}

#[inline]
fn max_of_each(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(greater(b.x, a.x), greater(b.y, a.y))
}
