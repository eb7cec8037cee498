//! Sorts that add little to a WebAssembly module.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// A list of up to this many is sorted without allocating.
const SHORT_LIST: usize = 16;

/// `items.sort_by(compare)`.
///
/// The standard sort is about 5 KB of code for each place that calls it, and a
/// web page has to download them all. So there, every caller shares one. For
/// a total order a stable sort has only one result, so targets still agree.
#[inline]
pub(crate) fn stable_sort<T>(items: &mut [T], compare: impl FnMut(&T, &T) -> Ordering) {
    if cfg!(target_family = "wasm") {
        sort_by_places(items, compare);
    } else {
        items.sort_by(compare);
    }
}

/// `items.sort_unstable_by(compare)`, for items that compare as equal only if
/// they are the same. It shares its code as [`stable_sort`] does.
#[inline]
pub(crate) fn sort_distinct<T>(items: &mut [T], compare: impl FnMut(&T, &T) -> Ordering) {
    if cfg!(target_family = "wasm") {
        sort_by_places(items, compare);
    } else {
        items.sort_unstable_by(compare);
    }
}

fn sort_by_places<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    let mut on_stack = [0; SHORT_LIST];
    let mut on_heap = Vec::new();
    let sources = room_for(items.len(), &mut on_stack, &mut on_heap);
    sort_places(sources, &mut |a, b| compare(&items[a], &items[b]));
    // Each cycle of the permutation is followed once. A place that has its item
    // becomes its own source.
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            let source = sources[place];
            items.swap(place, source);
            sources[place] = place;
            place = source;
        }
        sources[place] = place;
    }
}

#[inline(never)]
fn room_for<'a>(count: usize, stack: &'a mut [usize], heap: &'a mut Vec<usize>) -> &'a mut [usize] {
    if count <= stack.len() {
        return &mut stack[..count];
    }
    heap.resize(count, 0);
    heap
}

#[inline(never)]
fn sort_places(places: &mut [usize], compare: &mut dyn FnMut(usize, usize) -> Ordering) {
    for (index, place) in places.iter_mut().enumerate() {
        *place = index;
    }
    places.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
}

#[cfg(test)]
mod tests {
    use hairline_oracle::random::Rng;

    use super::*;

    #[test]
    fn sorting_by_places_agrees_with_the_standard_sort_on_ties() {
        let mut rng = Rng::with_seed(1);
        for count in 0..200 {
            let mut items = Vec::from_iter((0..count).map(|place| (rng.u8(..9), place)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_by_places(&mut items, |a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
