//! Unpacks one LZMA file, for `src/unpack.ts`. An instance is used once, so it
//! frees nothing. Like the main module, it does without `std` to stay small.

#![cfg(target_family = "wasm")]
#![no_std]

extern crate alloc;

use alloc::vec;
use core::slice;

use lzma_rust2::{LzmaReader, Read};

#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

/// Makes room for `count` bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(count: usize) -> *mut u8 {
    vec![0; count].leak().as_mut_ptr()
}

/// Says where the `length` unpacked bytes are.
///
/// # Safety
///
/// `packed` is what `reserve` gave for `count`.
#[unsafe(no_mangle)]
unsafe extern "C" fn unpack(packed: *const u8, count: usize, length: usize) -> *const u8 {
    // SAFETY: the caller has promised it, and reserved room is never freed.
    let packed = unsafe { slice::from_raw_parts(packed, count) };
    let bytes = vec![0; length].leak();
    let reader = LzmaReader::new_mem_limit(packed, u32::MAX, None);
    let outcome = reader.and_then(|mut reader| reader.read_exact(bytes));
    assert!(outcome.is_ok(), "the build packed the file");
    bytes.as_ptr()
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
