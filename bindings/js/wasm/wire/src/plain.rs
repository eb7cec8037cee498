//! Numbers, lists, options and text.

use alloc::string::String;
use alloc::vec::Vec;

use crate::call::{Arguments, Read, Reply, Write};

/// Each is one word. JavaScript sends only whole numbers that are in range, and
/// an f32 is rounded to the nearest.
macro_rules! numbers {
    ($($kind:ty),*) => {$(
        impl Read for $kind {
            #[inline]
            fn read(arguments: &mut Arguments) -> Self {
                arguments.word() as Self
            }
        }

        impl Write for $kind {
            #[inline]
            fn write(self, reply: &mut Reply) {
                reply.word(self as f64);
            }
        }
    )*};
}

numbers!(f32, f64, u8, u16, i32, u32, u64, usize);

impl Read for bool {
    fn read(arguments: &mut Arguments) -> Self {
        arguments.word() != 0.0
    }
}

impl Write for bool {
    #[inline]
    fn write(self, reply: &mut Reply) {
        reply.write(u8::from(self));
    }
}

/// A flag, and then the value if there is one.
impl<T: Read> Read for Option<T> {
    fn read(arguments: &mut Arguments) -> Self {
        let is_some: bool = arguments.read();
        is_some.then(|| arguments.read())
    }
}

impl<T: Write> Write for Option<T> {
    #[inline]
    fn write(self, reply: &mut Reply) {
        reply.write(self.is_some());
        if let Some(value) = self {
            reply.write(value);
        }
    }
}

/// The length, and then the items.
impl<T: Read> Read for Vec<T> {
    fn read(arguments: &mut Arguments) -> Self {
        let length: usize = arguments.read();
        (0..length).map(|_| arguments.read()).collect()
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(self, reply: &mut Reply) {
        reply.list(self);
    }
}

/// An iterator that is written as a list.
#[derive(Debug)]
pub struct Items<I>(pub I);

impl<I: IntoIterator<Item: Write>> Write for Items<I> {
    fn write(self, reply: &mut Reply) {
        reply.list(self.0);
    }
}

impl<T: Read> Read for [T; 2] {
    fn read(arguments: &mut Arguments) -> Self {
        [arguments.read(), arguments.read()]
    }
}

impl<T: Write> Write for [T; 2] {
    fn write(self, reply: &mut Reply) {
        for item in self {
            reply.write(item);
        }
    }
}

impl<A: Read, B: Read> Read for (A, B) {
    fn read(arguments: &mut Arguments) -> Self {
        (arguments.read(), arguments.read())
    }
}

macro_rules! tuples {
    ($(($($kind:ident $place:tt),*))*) => {$(
        impl<$($kind: Write),*> Write for ($($kind,)*) {
            #[inline]
            fn write(self, _reply: &mut Reply) {
                $(_reply.write(self.$place);)*
            }
        }
    )*};
}

tuples! {
    ()
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
}

/// Several numbers that are written for the price of one.
#[derive(Debug)]
pub struct Words<const N: usize>(pub [f64; N]);

impl<const N: usize> Write for Words<N> {
    #[inline(always)]
    fn write(self, reply: &mut Reply) {
        reply.words(self.0);
    }
}

/// A `Uint8Array`.
#[derive(Debug)]
pub struct Bytes(pub Vec<u8>);

impl Read for Bytes {
    fn read(arguments: &mut Arguments) -> Self {
        Self(arguments.blob())
    }
}

impl Write for Bytes {
    fn write(self, reply: &mut Reply) {
        reply.blob(self.0);
    }
}

impl Read for String {
    fn read(arguments: &mut Arguments) -> Self {
        Self::from_utf8(arguments.blob()).expect("TextEncoder writes UTF-8")
    }
}

impl Write for String {
    fn write(self, reply: &mut Reply) {
        reply.blob(self.into_bytes());
    }
}
