//! Unpacks one LZMA file, for `src/unpack.ts`.

use std::cell::RefCell;
use std::io::Read;

use lzma_rust2::LzmaReader;

thread_local! {
    /// The packed bytes, and then the unpacked ones.
    static BYTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Says where to write `count` packed bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(count: usize) -> *mut u8 {
    BYTES.set(vec![0; count]);
    BYTES.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

/// Says where the unpacked bytes are, or gives null if the file is damaged.
#[unsafe(no_mangle)]
extern "C" fn unpack() -> *const u8 {
    let packed = BYTES.take();
    let reader = LzmaReader::new_mem_limit(packed.as_slice(), u32::MAX, None);
    BYTES.with_borrow_mut(
        |bytes| match reader.and_then(|mut reader| reader.read_to_end(bytes)) {
            Ok(_) => bytes.as_ptr(),
            Err(_) => std::ptr::null(),
        },
    )
}

#[unsafe(no_mangle)]
extern "C" fn unpacked_length() -> usize {
    BYTES.with_borrow(Vec::len)
}
