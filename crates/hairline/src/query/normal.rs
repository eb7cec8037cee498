//! The normal where several parts touch at once.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::obstacles::{Obstacles, PairKey};
use crate::convex::Region;
use crate::math::Vec64;
use crate::shape::Placed;

/// A long row of touching parts repeats the same few normals, so no more than this many are rated.
const MAX_RATED: usize = 64;

/// Of the normals that the touching parts offer with `mover` moved by `offset`, the one that leads most
/// directly away from all of them. That passes over the sides of seams. A moving shape gives its
/// `heading`, which the normal has to face; of equals, it gets the one that faces it best.
pub(super) fn common_normal(
    mover: Placed,
    obstacles: &impl Obstacles,
    offset: Vec64,
    heading: Vec64,
) -> Option<(Vec64, PairKey)> {
    let mut offers = Vec::new();
    let _ = obstacles.near_parts(mover, offset.round(), 0.0, |key, a, b| {
        let region = Region::difference(a, b);
        offers.extend(
            region
                .is_touched_by(offset)
                .then(|| (key, region.normals_at(offset))),
        );
        ControlFlow::Continue(())
    });
    offers.sort_unstable_by_key(|(key, _)| *key);
    let freedom = |normal: Vec64| {
        let from_each = offers
            .iter()
            .map(|(_, own)| own.iter().map(|own| own.dot(normal)).fold(-1.0, f64::max));
        from_each.fold(1.0, f64::min) as f32
    };
    let mut rated: Vec<((f32, f32, f32), Vec64, PairKey)> = Vec::new();
    for (key, normal) in offers
        .iter()
        .flat_map(|(key, normals)| normals.iter().map(move |&normal| (*key, normal)))
    {
        let faces = heading == Vec64::ZERO || normal.dot(heading) < -1e-9;
        if faces && rated.len() < MAX_RATED && rated.iter().all(|known| known.1 != normal) {
            rated.push((
                (
                    freedom(normal),
                    -normal.dot(heading) as f32,
                    normal.y.abs() as f32,
                ),
                normal,
                key,
            ));
        }
    }
    rated
        .into_iter()
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, normal, key)| (normal, key))
}
