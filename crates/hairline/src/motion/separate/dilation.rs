//! Enlarges a squeezed crowd about one point, all at once.
//!
//! Pair by pair, the middle of a crowd gets room only after every ring around
//! it has moved, so the rounds would grow with its size. Most of that movement
//! is one scaling, by the share by which its pairs are too close.

use super::relaxation::Relaxation;
use super::union_find::UnionFind;
use crate::math::Vec64;
use crate::world::World;

/// Fewer overlaps than this, joined to each other, are left to the rounds.
const MIN_CLUSTER: u32 = 16;

/// A crowd that only just fits takes very long to settle. So it is enlarged by
/// as much again as it needs, up to this share.
const MAX_SLACK: f64 = 0.04;

/// The sums over bodies that overlaps join.
#[derive(Clone, Copy, Default)]
struct Cluster {
    overlaps: u32,
    depth: f64,
    /// Between the two bodies of each overlap.
    distance: f64,
    bodies: f64,
    weight: f64,
    centers: Vec64,
    anchors: Anchors,
}

/// The lines along which bodies cannot give way: through each one that leans on
/// a wall, and along that wall. Scaling about a point of such a line leaves its
/// body on it, so the best origin is the one nearest to them all. In a corner,
/// that is the corner.
///
/// This is least squares. For lines n · x = d, it holds the sums of the normal
/// equations (Σ n nᵀ) x = Σ n d.
#[derive(Clone, Copy, Default)]
struct Anchors {
    columns: [Vec64; 2],
    target: Vec64,
}

impl Anchors {
    fn add_line(&mut self, point: Vec64, normal: Vec64) {
        self.columns[0] = self.columns[0] + normal * normal.x;
        self.columns[1] = self.columns[1] + normal * normal.y;
        self.target = self.target + normal * normal.dot(point);
    }

    fn add_point(&mut self, point: Vec64) {
        self.add_line(point, Vec64::X);
        self.add_line(point, Vec64::X.perp());
    }

    /// By Cramer's rule. The `middle` counts as one more point, which decides
    /// whatever the lines leave open.
    fn origin(mut self, middle: Vec64) -> Vec64 {
        self.add_point(middle);
        let [first, second] = self.columns;
        Vec64::new(self.target.cross(second), first.cross(self.target))
            * (1.0 / first.cross(second))
    }
}

/// `overlaps` are the relaxation's [own](Relaxation::overlaps).
pub(super) fn dilate(relaxation: &mut Relaxation, world: &World, overlaps: &[([u32; 2], f64)]) {
    let count = relaxation.centers.len();
    let mut groups = UnionFind::new(count);
    for &(pair, _) in overlaps {
        groups.join(pair);
    }

    let mut clusters = alloc::vec![Cluster::default(); count];
    for &([a, b], depth) in overlaps {
        let between = relaxation.centers[a as usize] - relaxation.centers[b as usize];
        let cluster = &mut clusters[groups.root(a) as usize];
        cluster.overlaps += 1;
        cluster.depth += depth;
        cluster.distance += between.length();
    }
    for (number, body) in relaxation.bodies(world) {
        let cluster = &mut clusters[groups.root(number as u32) as usize];
        let center = relaxation.centers[number];
        cluster.bodies += 1.0;
        cluster.weight += f64::from(body.weight());
        cluster.centers = cluster.centers + center;
        if body.is_resisting() {
            cluster.anchors.add_point(center);
        }
        for normal in relaxation.wall_normals(number) {
            cluster.anchors.add_line(center, normal);
        }
    }

    for (number, body) in relaxation.bodies(world) {
        let cluster = &clusters[groups.root(number as u32) as usize];
        if cluster.overlaps >= MIN_CLUSTER && !body.is_resisting() {
            let origin = cluster
                .anchors
                .origin(cluster.centers * (1.0 / cluster.bodies));
            // Scaling by 1 + depth / distance brings a typical pair to a touch.
            // It is held to 2, for bodies that are nearly on one point.
            let needed = cluster.depth / cluster.distance.max(cluster.depth);
            let slack = needed.min(MAX_SLACK);
            // A body that is heavier than the rest moves less, as in a push.
            let mean_weight = cluster.weight / cluster.bodies;
            let share = (mean_weight / f64::from(body.weight())).min(1.0);
            let center = &mut relaxation.centers[number];
            *center = *center + (*center - origin) * ((needed + slack) * share);
        }
    }
}
