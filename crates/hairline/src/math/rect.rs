use super::float::round_up;
use super::relation::Relation;
use super::vec2::Vec2;

/// An axis-aligned rectangle with f32 corners.
///
/// One with no width or no height can touch but never overlaps. One with a negative size or a NaN
/// is apart from everything. [`IRect`](crate::IRect) follows the same rules in integers.
///
/// ```
/// use hairline::Rect;
///
/// let (left, right) = (Rect::new(0.0, 0.0, 4.0, 4.0), Rect::new(4.0, 0.0, 4.0, 4.0));
/// assert!(left.intersects(right) && !left.overlaps(right));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    min: Vec2,
    max: Vec2,
}

impl Rect {
    /// Holds nothing, and leaves any rectangle unchanged in a [`union`](Self::union).
    pub(crate) const NOTHING: Self = Self::between(
        Vec2::new(f32::INFINITY, f32::INFINITY),
        Vec2::new(f32::NEG_INFINITY, f32::NEG_INFINITY),
    );

    pub(crate) const EVERYTHING: Self = Self::between(Self::NOTHING.max, Self::NOTHING.min);

    /// A rectangle from its low corner and its size. The high corner is rounded to f32 once.
    #[inline]
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::between(Vec2::new(x, y), Vec2::new(x + width, y + height))
    }

    /// A rectangle from any two opposite corners.
    #[inline]
    pub fn from_corners(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> Self {
        let (a, b) = (Vec2::of(a), Vec2::of(b));
        let sorted = |a: f32, b: f32| if b < a { (b, a) } else { (a, b) };
        let (x, y) = (sorted(a.x, b.x), sorted(a.y, b.y));
        Self::between(Vec2::new(x.0, y.0), Vec2::new(x.1, y.1))
    }

    #[inline]
    pub(crate) const fn between(min: Vec2, max: Vec2) -> Self {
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
        self.intersects(Self::between(point, point))
    }

    /// Whether the two share some area. A shared border does not count.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.every_low_to_high(other, |low, high| low < high)
    }

    /// Whether the two share any point. A shared border counts.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.every_low_to_high(other, |low, high| low <= high)
    }

    #[inline]
    fn every_low_to_high(self, other: Self, holds: impl Fn(f32, f32) -> bool) -> bool {
        let both = |low: Vec2, high: Vec2| holds(low.x, high.x) & holds(low.y, high.y);
        both(self.min, other.max)
            & both(other.min, self.max)
            & both(self.min, self.max)
            & both(other.min, other.max)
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

    /// The points that the two share. For rectangles that touch, it has no area.
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.intersects(other)
            .then(|| Self::between(greater(self.min, other.min), lesser(self.max, other.max)))
    }

    /// The smallest rectangle that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::between(lesser(self.min, other.min), greater(self.max, other.max))
    }

    /// The shortest move that takes this rectangle out of `other`, if they overlap.
    ///
    /// It is rounded away from zero, so adding it to the corners always parts them. Of equal moves,
    /// the first in the order +x, −x, +y, −y is given.
    pub fn shortest_push(self, other: Self) -> Option<Vec2> {
        let gap = |high: f32, low: f32| round_up(f64::from(high) - f64::from(low));
        let moves = [
            Vec2::new(gap(other.max.x, self.min.x), 0.0),
            Vec2::new(-gap(self.max.x, other.min.x), 0.0),
            Vec2::new(0.0, gap(other.max.y, self.min.y)),
            Vec2::new(0.0, -gap(self.max.y, other.min.y)),
        ];
        let shortest = moves
            .into_iter()
            .min_by(|a, b| a.length().total_cmp(&b.length()));
        shortest.filter(|_| self.overlaps(other))
    }

    #[inline]
    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::NOTHING, |rect, point| {
            rect.union(Self::between(point, point))
        })
    }

    #[inline(always)]
    pub(crate) fn holds(self, other: Self) -> bool {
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
        Self::between(self.min - margin, self.max + margin)
    }
}

// `f32::min` and `f32::max` leave the sign of a zero to the CPU, and these do not.
#[inline]
fn lesser(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(
        if b.x < a.x { b.x } else { a.x },
        if b.y < a.y { b.y } else { a.y },
    )
}

#[inline]
fn greater(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(
        if b.x > a.x { b.x } else { a.x },
        if b.y > a.y { b.y } else { a.y },
    )
}
