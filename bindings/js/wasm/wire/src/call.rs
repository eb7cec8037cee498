//! One call: its arguments, and its reply.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use crate::global::Global;

/// Where a reply starts, counted in words from the start of memory. It is
/// negated if the reply is a [`Failure`](crate::Failure).
pub type Address = i32;

/// What a call with parameters gives if it has nothing to say.
pub const NO_REPLY: Address = 0;

/// What JavaScript has written for the next call.
#[derive(Debug, Default)]
pub struct Arguments {
    words: Vec<f64>,
    next: usize,
    /// Bytes and text travel beside the words, in the order of the parameters.
    blobs: VecDeque<Vec<u8>>,
}

/// What JavaScript reads after a call. It lasts until the next one.
#[derive(Debug)]
pub struct Reply {
    words: Vec<f64>,
    blobs: Vec<Vec<u8>>,
}

static ARGUMENTS: Global<Arguments> = Global::new(Arguments {
    words: Vec::new(),
    next: 0,
    blobs: VecDeque::new(),
});

static REPLY: Global<Reply> = Global::new(Reply {
    words: Vec::new(),
    blobs: Vec::new(),
});

/// A type that JavaScript can pass.
pub trait Read {
    /// Takes the value's words.
    fn read(arguments: &mut Arguments) -> Self;
}

/// A type that JavaScript can be given.
pub trait Write {
    /// Adds the value's words.
    fn write(self, reply: &mut Reply);
}

impl Arguments {
    /// The next argument.
    pub fn read<T: Read>(&mut self) -> T {
        T::read(self)
    }

    pub(crate) fn word(&mut self) -> f64 {
        self.next += 1;
        self.words[self.next - 1]
    }

    pub(crate) fn blob(&mut self) -> Vec<u8> {
        self.blobs.pop_front().expect("the caller sent the bytes")
    }
}

impl Reply {
    /// Adds a value.
    #[inline]
    pub fn write(&mut self, value: impl Write) {
        value.write(self);
    }

    #[inline]
    pub(crate) fn word(&mut self, word: f64) {
        self.words.push(word);
    }

    #[inline(always)]
    pub(crate) fn words<const N: usize>(&mut self, words: [f64; N]) {
        self.words.extend_from_slice(&words);
    }

    /// Adds a list whose length is known only at its end.
    pub(crate) fn list(&mut self, items: impl IntoIterator<Item: Write>) {
        let length_at = self.words.len();
        let mut length = 0u32;
        self.word(0.0);
        for item in items {
            self.write(item);
            length += 1;
        }
        self.words[length_at] = length.into();
    }

    pub(crate) fn blob(&mut self, bytes: Vec<u8>) {
        self.write(bytes.as_ptr().addr());
        self.write(bytes.len());
        self.blobs.push(bytes);
    }
}

fn address_of(words: &[f64]) -> Address {
    (words.as_ptr().addr() / size_of::<f64>()) as Address
}

/// Starts a call of `count` words, and says where to write them.
#[unsafe(no_mangle)]
extern "C" fn reserve_words(count: usize) -> Address {
    ARGUMENTS.with(|arguments| {
        arguments.words.resize(count, 0.0);
        arguments.next = 0;
        arguments.blobs.clear();
        address_of(&arguments.words)
    })
}

/// Adds `count` bytes to the call, and says where to write them.
#[unsafe(no_mangle)]
extern "C" fn reserve_bytes(count: usize) -> *mut u8 {
    let mut bytes = vec![0; count];
    let address = bytes.as_mut_ptr();
    ARGUMENTS.with(|arguments| arguments.blobs.push_back(bytes));
    address
}

/// Makes `value` the reply.
#[inline]
pub fn reply_with(value: impl Write) -> Address {
    REPLY.with(|reply| {
        reply.words.clear();
        reply.blobs.clear();
        reply.write(value);
        address_of(&reply.words)
    })
}

/// Runs a call. Every export shares this one copy of the bookkeeping.
pub fn answer(call: fn(&mut Arguments) -> Address) -> Address {
    // They are taken out, so that a trap leaves nothing borrowed.
    let mut arguments = ARGUMENTS.with(mem::take);
    let address = call(&mut arguments);
    assert_eq!(arguments.next, arguments.words.len(), "words are left over");
    ARGUMENTS.with(|kept| *kept = arguments);
    address
}

/// Exports functions whose parameters are [`Read`] and whose value is
/// [`Write`]. A body may use `?` on the library's errors.
#[macro_export]
macro_rules! exports {
    ($($(#[$note:meta])* fn $name:ident($($parameter:ident: $kind:ty),* $(,)?) $body:block)*) => {$(
        $(#[$note])*
        #[unsafe(no_mangle)]
        #[allow(clippy::unit_arg, reason = "some calls have no value")]
        extern "C" fn $name() -> $crate::Address {
            $crate::answer(|_arguments| {
                $(let $parameter: $kind = _arguments.read();)*
                let run = || Ok($crate::reply_with($body));
                run().unwrap_or_else($crate::Failure::reply)
            })
        }
    )*};
}
