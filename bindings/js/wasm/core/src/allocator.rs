//! The usual allocator, with a count of what is in use for `src/handle.ts`.

use core::alloc::{GlobalAlloc, Layout};
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

use dlmalloc::GlobalDlmalloc;

static BYTES_IN_USE: AtomicUsize = AtomicUsize::new(0);

struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

// SAFETY: each call goes to the inner allocator with the arguments that it
// came with, so the caller's promises are passed on.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES_IN_USE.fetch_add(layout.size(), Relaxed);
        unsafe { GlobalDlmalloc.alloc(layout) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        BYTES_IN_USE.fetch_sub(layout.size(), Relaxed);
        unsafe { GlobalDlmalloc.dealloc(block, layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        BYTES_IN_USE.fetch_add(size.wrapping_sub(layout.size()), Relaxed);
        unsafe { GlobalDlmalloc.realloc(block, layout, size) }
    }
}

#[unsafe(no_mangle)]
extern "C" fn bytes_in_use() -> f64 {
    BYTES_IN_USE.load(Relaxed) as f64
}
