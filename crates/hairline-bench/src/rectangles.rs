//! One rectangle against many.

use hairline::{IRect, RectBatch};
use hairline_oracle::random::Rng;

use crate::table::{Ratio, Rival, line};
use crate::timing::{Effort, race, seed};

fn scalar(probe: IRect, rects: &[IRect], found: &mut Vec<u32>) {
    found.clear();
    for (index, rect) in (0..).zip(rects) {
        if rect.x < probe.x + probe.width
            && probe.x < rect.x + rect.width
            && rect.y < probe.y + probe.height
            && probe.y < rect.y + rect.height
        {
            found.push(index);
        }
    }
}

pub fn one_against_many(effort: Effort) {
    let rng = &mut Rng::with_seed(seed());
    let mut rect = |_| {
        IRect::new(
            rng.i32(1..=9000),
            rng.i32(1..=9000),
            rng.i32(1..=9000),
            rng.i32(1..=9000),
        )
    };
    let (rects, probes): (Vec<IRect>, Vec<IRect>) = (
        (0..effort.size(250_000)).map(&mut rect).collect(),
        (0..16).map(&mut rect).collect(),
    );
    let (batch, mut found): (RectBatch<IRect>, _) =
        (rects.iter().copied().collect(), [Vec::new(), Vec::new()]);
    let count = |found: &mut Vec<u32>, search: &dyn Fn(IRect, &mut Vec<u32>)| {
        probes.iter().fold(0, |sum, &probe| {
            search(probe, found);
            sum + found.len()
        })
    };
    let [first, second] = &mut found;
    let mut ours = || count(first, &|probe, found| batch.overlapping(probe, found));
    let mut plain = || count(second, &|probe, found| scalar(probe, &rects, found));
    let [ours, plain] = race(effort, rects.len() * probes.len(), [&mut ours, &mut plain]);
    assert_eq!(found[0], found[1]);
    line(
        "One rectangle against 250,000",
        ours,
        &[Rival::close("a scalar loop with early exits", plain)],
        Ratio::Speedup,
    );
}
