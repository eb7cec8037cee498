//! The shapes that were built for recent tests.
//!
//! SAT.js's shapes are plain objects that programs copy, change and drop as they
//! please, so none owns anything here. A shape is found by its numbers, and the
//! whole cache may be emptied.

use hairline::{Shape, ShapeError};
use hairline_wire::Global;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The circles are forgotten when there are this many.
const MAX_CIRCLES: usize = 8192;

/// A polygon's place in the cache.
pub type Index = usize;

pub struct Cache {
    polygons: Vec<Shape>,
    /// By the bits of the radius.
    circles: FxHashMap<u32, Shape>,
}

static CACHE: Global<Cache> = Global::new(Cache {
    polygons: Vec::new(),
    circles: FxHashMap::with_hasher(FxBuildHasher),
});

#[inline(always)]
pub fn with_cache<T>(work: impl FnOnce(&mut Cache) -> T) -> T {
    CACHE.with(work)
}

impl Cache {
    pub fn polygon(&self, index: Index) -> &Shape {
        &self.polygons[index]
    }

    pub fn add_polygon(&mut self, coordinates: &[f32]) -> Result<Index, ShapeError> {
        let (points, _) = coordinates.as_chunks::<2>();
        let shape = match Shape::polygon(points) {
            // SAT.js does not refuse these. It looks only at their shadows,
            // which are those of the hull.
            Err(ShapeError::SelfCrossing { .. }) => Shape::convex_hull(points)?,
            built => built?,
        };
        self.polygons.push(shape);
        Ok(self.polygons.len() - 1)
    }

    /// JavaScript chooses when, since it holds the indices.
    pub fn forget_polygons(&mut self) {
        self.polygons.clear();
    }

    #[inline(always)]
    pub fn circle(&mut self, radius: f32) -> Result<Shape, ShapeError> {
        if let Some(circle) = self.circles.get(&radius.to_bits()) {
            return Ok(circle.clone());
        }
        let circle = Shape::circle(radius)?;
        if self.circles.len() == MAX_CIRCLES {
            self.circles.clear();
        }
        self.circles.insert(radius.to_bits(), circle.clone());
        Ok(circle)
    }
}
