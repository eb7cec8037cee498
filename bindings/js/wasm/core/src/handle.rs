//! Freeing and evicting objects. `src/handle.ts` decides when.

use alloc::vec::Vec;

use hairline::{Body, DecodeError, Shape, Snapshot, Walker, World};
use hairline_wire::{Bytes, Key, Object, exports, with_objects};

#[unsafe(no_mangle)]
extern "C" fn release(key: Key) {
    with_objects(|objects| objects.remove(key));
}

// An evicted object is its saved bytes, and then one byte that says what it is.
// A shape is saved as a world with one body.
const SHAPE: u8 = 0;
const SNAPSHOT: u8 = 1;
const WALKER: u8 = 2;

fn bytes_of_shape(shape: Shape) -> Vec<u8> {
    let mut world = World::new();
    world.insert(Body::new(shape)).expect("the body is valid");
    world.snapshot().to_bytes()
}

fn shape_from(bytes: &[u8]) -> Result<Shape, DecodeError> {
    let mut world = World::new();
    world.restore(&Snapshot::from_bytes(bytes)?);
    let (_, body) = world.bodies().next().expect("one body was saved");
    Ok(body.shape().clone())
}

fn save(object: Object) -> Option<Vec<u8>> {
    let (kind, mut bytes) = match object {
        Object::Shape(shape) => (SHAPE, bytes_of_shape(shape)),
        Object::Snapshot(snapshot) => (SNAPSHOT, snapshot.borrow().to_bytes()),
        Object::Walker(walker) => (WALKER, walker.borrow().to_bytes()),
        // A program has few of these, and they take long to build again.
        Object::TileGrid(_) | Object::World(_) => return None,
    };
    bytes.push(kind);
    // A snapshot can have more cells than may be read back. One shape cannot.
    let can_be_loaded = kind == SHAPE || load(&bytes).is_ok();
    can_be_loaded.then_some(bytes)
}

fn load(saved: &[u8]) -> Result<Object, DecodeError> {
    let (&kind, bytes) = saved.split_last().expect("the kind was saved");
    Ok(match kind {
        SHAPE => shape_from(bytes)?.into(),
        SNAPSHOT => Snapshot::from_bytes(bytes)?.into(),
        _ => Walker::from_bytes(bytes)?.into(),
    })
}

exports!(
    fn save_object(object: Object) {
        save(object).map(Bytes)
    }

    fn load_object(saved: Bytes) {
        load(&saved.0)?
    }
);
