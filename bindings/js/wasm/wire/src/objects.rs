//! What stays in WebAssembly memory. JavaScript names each object by a key, and
//! `src/handle.ts` decides when it goes.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::RefCell;

use hairline::{Shape, Snapshot, TileGrid, Walker, World};

use crate::call::{Arguments, Read, Reply, Write};
use crate::global::Global;

/// An object's place in the table, counted from 1.
pub type Key = u32;

/// An object that a call may change.
pub type Shared<T> = Rc<RefCell<T>>;

/// Anything that JavaScript can hold a key to. A clone is the same object.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each is named after what it holds")]
pub enum Object {
    Shape(Shape),
    TileGrid(Shared<TileGrid>),
    World(Shared<World>),
    Snapshot(Shared<Snapshot>),
    Walker(Shared<Walker>),
}

/// The objects by their keys.
#[derive(Debug)]
pub struct Objects {
    slots: Vec<Option<Object>>,
    free_keys: Vec<Key>,
}

static OBJECTS: Global<Objects> = Global::new(Objects {
    slots: Vec::new(),
    free_keys: Vec::new(),
});

/// Lends the table.
#[inline(always)]
pub fn with_objects<T>(work: impl FnOnce(&mut Objects) -> T) -> T {
    OBJECTS.with(work)
}

impl Objects {
    /// The object with a key.
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<&Object> {
        self.slots.get(key.wrapping_sub(1) as usize)?.as_ref()
    }

    /// Takes an object out. Its key will be used again.
    pub fn remove(&mut self, key: Key) -> Option<Object> {
        let object = self.slots.get_mut(key.wrapping_sub(1) as usize)?.take()?;
        self.free_keys.push(key);
        Some(object)
    }

    fn insert(&mut self, object: Object) -> Key {
        if let Some(key) = self.free_keys.pop() {
            self.slots[key as usize - 1] = Some(object);
            return key;
        }
        self.slots.push(Some(object));
        self.slots.len() as Key
    }
}

impl Read for Object {
    fn read(arguments: &mut Arguments) -> Self {
        let key = arguments.read();
        let object = with_objects(|objects| objects.get(key).cloned());
        object.expect("JavaScript has not released it")
    }
}

/// It is kept, and JavaScript gets its new key.
impl Write for Object {
    fn write(self, reply: &mut Reply) {
        reply.write(with_objects(|objects| objects.insert(self)));
    }
}

macro_rules! kinds {
    ($($kind:ident as $held:ty, by $hold:expr;)*) => {$(
        impl Read for $held {
            fn read(arguments: &mut Arguments) -> Self {
                match arguments.read() {
                    Object::$kind(held) => held,
                    _ => unreachable!("JavaScript checks the class"),
                }
            }
        }

        impl From<$kind> for Object {
            fn from(value: $kind) -> Self {
                Self::$kind($hold(value))
            }
        }

        impl Write for $kind {
            fn write(self, reply: &mut Reply) {
                reply.write(Object::from(self));
            }
        }
    )*};
}

kinds! {
    Shape as Shape, by core::convert::identity;
    TileGrid as Shared<TileGrid>, by share;
    World as Shared<World>, by share;
    Snapshot as Shared<Snapshot>, by share;
    Walker as Shared<Walker>, by share;
}

fn share<T>(value: T) -> Shared<T> {
    Rc::new(RefCell::new(value))
}
