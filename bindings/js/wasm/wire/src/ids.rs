//! Handles as numbers.
//!
//! A handle is a number in JavaScript, so that it can be compared, stored and
//! used as a key. It needs 59 bits: 26 for its slot, one for whether the slot is
//! the level's, and 32 for the slot's generation. They are packed with the
//! generation highest, so numbers start small, and from 1, so none is falsy.
//! Past 2⁵³ an f64 skips whole numbers, so from there each handle takes the next
//! f64 that there is. That needs 2²⁶ bodies in one slot.

use hairline::BodyId;

use crate::call::{Arguments, Read, Reply, Write};

const INDEX_BITS: u32 = 27;
const LAST_DENSE: u64 = 1 << f64::MANTISSA_DIGITS;
const LAST_DENSE_BITS: u64 = (LAST_DENSE as f64).to_bits();
const LAST_NUMBER: u64 = 1 << (INDEX_BITS + u32::BITS);

#[inline]
pub(crate) fn number_of(id: BodyId) -> f64 {
    let bits = id.to_bits();
    // The level's flag is the index's highest bit.
    let index = ((bits >> 32) as u32).rotate_left(1);
    let generation = u64::from(bits as u32);
    let number = (generation << INDEX_BITS | u64::from(index)) + 1;
    if number <= LAST_DENSE {
        number as f64
    } else {
        f64::from_bits(LAST_DENSE_BITS + (number - LAST_DENSE))
    }
}

/// The handle that has this number in JavaScript. A number that no handle has
/// gives one that names no body.
#[inline]
pub fn body_id_of(word: f64) -> BodyId {
    let number = if word <= LAST_DENSE as f64 {
        word as u64
    } else {
        LAST_DENSE + (word.to_bits() - LAST_DENSE_BITS)
    };
    if !(1..=LAST_NUMBER).contains(&number) {
        return BodyId::from_bits(u64::MAX);
    }
    let packed = number - 1;
    let index = ((packed % (1 << INDEX_BITS)) as u32).rotate_right(1);
    BodyId::from_bits(u64::from(index) << 32 | packed >> INDEX_BITS)
}

impl Read for BodyId {
    fn read(arguments: &mut Arguments) -> Self {
        body_id_of(arguments.word())
    }
}

impl Write for BodyId {
    #[inline]
    fn write(self, reply: &mut Reply) {
        reply.word(number_of(self));
    }
}
