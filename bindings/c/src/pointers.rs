//! Reading what C passes, and writing results where it points.

use std::ffi::{CStr, c_char, c_int};
use std::mem::{self, MaybeUninit};

use crate::failure::{Failure, Outcome, guard};
use crate::status::HlStatus;

/// Refuses what is plainly no array of `count` values. An empty one may be null.
#[inline(always)]
pub fn check_array<T>(name: &str, first: *const T, count: usize) -> Outcome<()> {
    let fault = if count > isize::MAX as usize / size_of::<T>() {
        "has a count that no array can have"
    } else if count > 0 && first.is_null() {
        "is NULL"
    } else if count > 0 && !first.is_aligned() {
        "is not aligned for its type"
    } else {
        return Ok(());
    };
    Err(bad_pointer(name, fault))
}

#[cold]
fn bad_pointer(name: &str, fault: &str) -> Failure {
    Failure::argument(format_args!("the pointer to {name} {fault}"))
}

pub unsafe fn slice<'a, T>(name: &str, first: *const T, count: usize) -> Outcome<&'a [T]> {
    check_array(name, first, count)?;
    if count == 0 {
        return Ok(&[]);
    }
    Ok(std::slice::from_raw_parts(first, count))
}

#[inline]
pub unsafe fn required<'a, T>(name: &str, pointer: *const T) -> Outcome<&'a T> {
    check_array(name, pointer, 1)?;
    Ok(&*pointer)
}

#[inline]
pub unsafe fn optional<'a, T>(name: &str, pointer: *const T) -> Outcome<Option<&'a T>> {
    if pointer.is_null() {
        return Ok(None);
    }
    required(name, pointer).map(Some)
}

pub unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Outcome<&'a str> {
    check_array(name, pointer, 1)?;
    let text = CStr::from_ptr(pointer).to_str();
    text.map_err(|error| Failure::argument(format_args!("{name} is not UTF-8: {error}")))
}

/// Any byte but zero is true.
pub unsafe fn flag(given: MaybeUninit<bool>) -> bool {
    mem::transmute::<MaybeUninit<bool>, u8>(given) != 0
}

/// A later version's option is refused, and not ignored.
#[inline]
pub fn check_reserved(name: &str, reserved: &[u64]) -> Outcome<()> {
    if reserved.iter().all(|&word| word == 0) {
        return Ok(());
    }
    Err(Failure::argument(format_args!(
        "`reserved` in an {name} is not zero: it is uninitialised, or needs a later Hairline"
    )))
}

/// Marks a struct that has come from its own function, and so has its defaults.
pub const COOKIE: u32 = u32::from_le_bytes(*b"Hair");

/// For a struct whose defaults are not all zero.
pub fn check_cookie(name: &str, maker: &str, cookie: u32) -> Outcome<()> {
    if cookie == COOKIE {
        return Ok(());
    }
    Err(Failure::argument(format_args!(
        "an {name} has to start from {maker}"
    )))
}

/// An enum of C's that stands for a value of the library's.
pub trait Choice: Copy + 'static {
    type Core: Copy + PartialEq;
    const NAME: &'static str;
    const PAIRS: &'static [(Self, Self::Core)];

    unsafe fn read(given: MaybeUninit<Self>) -> Outcome<Self::Core> {
        const { assert!(size_of::<Self>() == size_of::<c_int>()) };
        let number: c_int = mem::transmute_copy(&given);
        for (choice, core) in Self::PAIRS {
            if mem::transmute_copy::<Self, c_int>(choice) == number {
                return Ok(*core);
            }
        }
        let name = Self::NAME;
        Err(Failure::argument(format_args!("{number} is no {name}")))
    }

    fn of(core: Self::Core) -> Self {
        let pair = Self::PAIRS.iter().find(|pair| pair.1 == core);
        pair.expect("the header has every variant").0
    }
}

/// Does a call that has one result. That is written last, so it may take the
/// place of an argument.
#[inline(always)]
pub unsafe fn answer<T, R: Into<T>>(result: *mut T, work: impl FnOnce() -> Outcome<R>) -> HlStatus {
    let status = guard(|| {
        check_array("the result", result, 1)?;
        result.write(work()?.into());
        Ok(())
    });
    if status != HlStatus::HlOk {
        clear(result);
    }
    status
}

/// The same for a call that is worth making without its result.
#[inline(always)]
pub unsafe fn answer_if_asked<T, R: Into<T>>(
    result: *mut T,
    work: impl FnOnce() -> Outcome<R>,
) -> HlStatus {
    let mut unwanted = MaybeUninit::uninit();
    if result.is_null() {
        return answer(unwanted.as_mut_ptr(), work);
    }
    answer(result, work)
}

#[cold]
pub unsafe fn clear<T>(result: *mut T) {
    if !result.is_null() {
        result.cast::<u8>().write_bytes(0, size_of::<T>());
    }
}

/// Writes to an array that has been checked and has room, and counts the items.
pub unsafe fn write_array<T>(first: *mut T, items: impl IntoIterator<Item: Into<T>>) -> usize {
    let mut count = 0;
    for item in items {
        first.add(count).write(item.into());
        count += 1;
    }
    count
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::status::hl_last_error;

    extern "C" fn divide(divisor: u32, quotient: *mut u32) -> HlStatus {
        unsafe { answer(quotient, || Ok(12 / divisor)) }
    }

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        let mut quotient = 7;
        assert_eq!(divide(0, &mut quotient), HlStatus::HlErrorInternal);
        assert_eq!(quotient, 0);
        let message = unsafe { CStr::from_ptr(hl_last_error()) };
        assert_eq!(message, c"a bug in Hairline: attempt to divide by zero");

        assert_eq!(divide(4, &mut quotient), HlStatus::HlOk);
        assert_eq!(quotient, 3);
    }
}
