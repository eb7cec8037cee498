//! Verdicts and contacts for many pairs at once.
//!
//! Whether two shapes meet is a coin toss to the CPU, so an early exit from a
//! single call loses more than it saves. With many pairs there need be no such
//! branch. A first loop settles what it can from the shapes' bounding circles,
//! and lists the rest. Of those, the small polygons are tested in batches, and
//! any others one by one.

use alloc::vec::Vec;

use super::contact::Contact;
use crate::convex::{BATCH, Convex, PlacedPart, PolygonBatch};
use crate::math::{set_bits64, with_simd};
use crate::shape::{CirclePairs, CircleVerdicts, Placed};

/// Whether each pair [overlaps](Placed::overlaps). The answers replace what was
/// in `verdicts`.
///
/// ```
/// use hairline::{Pose, Shape};
///
/// let laser = Shape::rect(100.0, 1.0)?;
/// let rock = Shape::regular_polygon(6, 8.0)?;
/// let beam = laser.at(Pose::new([0.0, 0.0], 0.1));
/// let pairs = [[beam, rock.at([40.0, 0.0])], [beam, rock.at([40.0, 30.0])]];
///
/// let mut verdicts = Vec::new();
/// hairline::overlaps_each(&pairs, &mut verdicts);
/// assert_eq!(verdicts, [true, false]);
/// # Ok::<(), hairline::ShapeError>(())
/// ```
///
/// The answers are those of single calls. They come quicker for dozens of pairs
/// or more, above all for convex polygons of up to eight points that are built
/// around their own origin. Keep `verdicts` from frame to frame, and convex
/// pairs need no allocation.
pub fn overlaps_each(pairs: &[[Placed; 2]], verdicts: &mut Vec<bool>) {
    verdicts.resize(pairs.len(), false);
    let filler = Convex::point_at_origin();
    let mut batch = PolygonBatch::new(&filler);
    let mut circles = CirclePairs::ZERO;
    for (first, chunk) in (0..).step_by(BATCH).zip(pairs.chunks(BATCH)) {
        let CircleVerdicts { apart, overlapping } = classify(&mut circles, chunk);
        for (offset, verdict) in verdicts[first..][..chunk.len()].iter_mut().enumerate() {
            *verdict = overlapping >> offset & 1 == 1;
        }
        for offset in set_bits64(!(apart | overlapping)) {
            let Some([a, b]) = chunk.get(offset) else {
                break;
            };
            match small_polygons(a, b) {
                Some([a, b]) => batch.push(first + offset, &a, &b),
                None => verdicts[first + offset] = overlaps(a, b),
            }
            if batch.is_full() {
                batch.mark_overlaps(verdicts);
            }
        }
    }
    batch.mark_overlaps(verdicts);
}

/// The [contact](Placed::contact) of each pair, to the bit. The answers replace
/// what was in `contacts`. See [`overlaps_each`].
///
/// ```
/// use hairline::Shape;
///
/// let tile = Shape::rect(16.0, 16.0)?;
/// let first = tile.at([0.0, 0.0]);
/// let pairs = [[first, tile.at([13.0, 0.0])], [first, tile.at([20.0, 0.0])]];
///
/// let mut contacts = Vec::new();
/// hairline::contacts_each(&pairs, &mut contacts);
/// assert_eq!(contacts[0].unwrap().depth, 3.0);
/// assert_eq!(contacts[1], None);
/// # Ok::<(), hairline::ShapeError>(())
/// ```
pub fn contacts_each(pairs: &[[Placed; 2]], contacts: &mut Vec<Option<Contact>>) {
    contacts.resize(pairs.len(), None);
    let filler = Convex::point_at_origin();
    let mut batch = PolygonBatch::new(&filler);
    let mut circles = CirclePairs::ZERO;
    for (first, chunk) in (0..).step_by(BATCH).zip(pairs.chunks(BATCH)) {
        contacts[first..][..chunk.len()].fill(None);
        for offset in set_bits64(!classify(&mut circles, chunk).apart) {
            let Some([a, b]) = chunk.get(offset) else {
                break;
            };
            match small_polygons(a, b) {
                Some([a, b]) => batch.push(first + offset, &a, &b),
                None => contacts[first + offset] = contact(a, b),
            }
            if batch.is_full() {
                finish_contacts(&mut batch, contacts);
            }
        }
    }
    finish_contacts(&mut batch, contacts);
}

#[inline(never)]
fn finish_contacts(batch: &mut PolygonBatch, contacts: &mut [Option<Contact>]) {
    batch.for_each_penetration(|place, penetration| {
        contacts[place] = Some(Contact::new(penetration));
    });
}

/// Compares the bounding circles of up to [`BATCH`] pairs. The bits past the
/// last pair mean nothing.
#[inline(never)]
fn classify(circles: &mut CirclePairs, pairs: &[[Placed; 2]]) -> CircleVerdicts {
    with_simd!(simd => {
        for (index, [a, b]) in pairs.iter().take(BATCH).enumerate() {
            let between = a.pose.position() - b.pose.position();
            circles.set(index, [a.geometry.circles, b.geometry.circles], between);
        }
        circles.classify(simd)
    })
}

/// The parts of a pair that suits a batch.
#[inline(always)]
fn small_polygons<'a>(a: &Placed<'a>, b: &Placed<'a>) -> Option<[PlacedPart<'a>; 2]> {
    let a = a.as_convex()?;
    let b = b.as_convex()?;
    PolygonBatch::suits(&a, &b).then_some([a, b])
}

// Inlined, the single calls would have each pair copied to the stack first.

#[inline(never)]
fn overlaps(a: &Placed, b: &Placed) -> bool {
    a.overlaps(*b)
}

#[inline(never)]
fn contact(a: &Placed, b: &Placed) -> Option<Contact> {
    a.contact(*b)
}
