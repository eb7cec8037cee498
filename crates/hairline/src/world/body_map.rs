//! A map from bodies to values, for a call that may reach thousands of them.

use alloc::vec::Vec;

use super::id::{BodyId, slot_number, store_number};

/// The slots of one page. A page that is not used costs four bytes if it is
/// below one that is, and nothing otherwise.
const PAGE_SLOTS: usize = 64;

/// For each slot, its place in the entries plus one, or zero.
type Page = [u32; PAGE_SLOTS];

/// A body is found by its slot, with no search. So no body may be removed from
/// the world while it is in here.
pub(crate) struct BodyMap<T> {
    entries: Vec<(BodyId, T)>,
    /// For each store and each page of it, its place in `pages` plus one, or
    /// zero.
    page_places: [Vec<u32>; 2],
    pages: Vec<Page>,
}

impl<T> Default for BodyMap<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            page_places: [Vec::new(), Vec::new()],
            pages: Vec::new(),
        }
    }
}

impl<T> BodyMap<T> {
    #[inline]
    fn place_of(&self, id: BodyId) -> Option<usize> {
        let slot = slot_number(id.index) as usize;
        let page_places = &self.page_places[store_number(id.index)];
        let page = page_places.get(slot / PAGE_SLOTS)?.checked_sub(1)?;
        let place = self.pages[page as usize][slot % PAGE_SLOTS].checked_sub(1)? as usize;
        debug_assert!(self.entries[place].0 == id);
        Some(place)
    }

    #[inline]
    pub fn get(&self, id: BodyId) -> Option<&T> {
        Some(&self.entries[self.place_of(id)?].1)
    }

    #[inline]
    pub fn get_or_default(&mut self, id: BodyId) -> &mut T
    where
        T: Default,
    {
        let place = match self.place_of(id) {
            Some(place) => place,
            None => self.add(id, T::default()),
        };
        &mut self.entries[place].1
    }

    /// Adds a body, or replaces its value.
    pub fn insert(&mut self, id: BodyId, value: T) {
        match self.place_of(id) {
            Some(place) => self.entries[place].1 = value,
            None => _ = self.add(id, value),
        }
    }

    /// Adds a body that is not here yet, and gives its place.
    fn add(&mut self, id: BodyId, value: T) -> usize {
        let slot = slot_number(id.index) as usize;
        let page_places = &mut self.page_places[store_number(id.index)];
        if page_places.len() <= slot / PAGE_SLOTS {
            page_places.resize(slot / PAGE_SLOTS + 1, 0);
        }
        let page = &mut page_places[slot / PAGE_SLOTS];
        if *page == 0 {
            self.pages.push([0; PAGE_SLOTS]);
            *page = self.pages.len() as u32;
        }
        self.entries.push((id, value));
        self.pages[*page as usize - 1][slot % PAGE_SLOTS] = self.entries.len() as u32;
        self.entries.len() - 1
    }

    /// In the order of their handles.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &T)> {
        let pages = used_places(self.page_places.iter().flatten());
        let places = pages.flat_map(|page| used_places(&self.pages[page]));
        places.map(|place| {
            let (id, value) = &self.entries[place];
            (*id, value)
        })
    }
}

/// Reads a table that holds each place plus one, or zero for none.
fn used_places<'a>(table: impl IntoIterator<Item = &'a u32>) -> impl Iterator<Item = usize> {
    let used = table.into_iter().filter(|&&place| place != 0);
    used.map(|&place| place as usize - 1)
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeMap;

    use hairline_oracle::random::Rng;

    use super::*;
    use crate::world::id::{DYNAMIC, LEVEL};

    #[test]
    fn it_holds_and_orders_what_a_sorted_map_does() {
        let rng = &mut Rng::with_seed(1);
        let mut map = BodyMap::<u32>::default();
        let mut expected = BTreeMap::<BodyId, u32>::new();
        for _ in 0..3000 {
            let store = if rng.bool() { DYNAMIC } else { LEVEL };
            let slots = if rng.bool() { 200 } else { 100_000 };
            let id = BodyId {
                index: store + rng.u32(..slots),
                generation: 3,
            };
            assert_eq!(map.get(id), expected.get(&id));
            *map.get_or_default(id) += 1;
            *expected.entry(id).or_default() += 1;
        }
        assert!(
            map.iter()
                .eq(expected.iter().map(|(id, count)| (*id, count)))
        );
    }
}
