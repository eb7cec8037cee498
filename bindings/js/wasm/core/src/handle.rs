//! Freeing and parking objects. `src/handle.ts` decides when.

use alloc::vec::Vec;

use hairline::{Body, DecodeError, Shape, Snapshot, Walker, World};
use hairline_wire::{Bytes, Key, Object, exports, with_objects};

#[unsafe(no_mangle)]
extern "C" fn release(key: Key) {
    with_objects(|objects| objects.remove(key));
}

// A parked object is its saved bytes, and then one byte that says what it is.
// A shape or a grid is saved as a world with one body.
const SHAPE: u8 = 0;
const TILE_GRID: u8 = 1;
const WORLD: u8 = 2;
const SNAPSHOT: u8 = 3;
const WALKER: u8 = 4;

fn bytes_of_shape(shape: Shape) -> Vec<u8> {
    let mut world = World::new();
    world.insert(Body::new(shape)).expect("the body is valid");
    world.snapshot().to_bytes()
}

fn world_from(bytes: &[u8]) -> Result<World, DecodeError> {
    let mut world = World::new();
    world.restore(&Snapshot::from_bytes(bytes)?);
    Ok(world)
}

fn shape_from(bytes: &[u8]) -> Result<Shape, DecodeError> {
    let world = world_from(bytes)?;
    let (_, body) = world.bodies().next().expect("one body was saved");
    Ok(body.shape().clone())
}

fn parked(object: &Object) -> Vec<u8> {
    let (kind, mut bytes) = match object {
        Object::Shape(shape) => (SHAPE, bytes_of_shape(shape.clone())),
        Object::TileGrid(grid) => (TILE_GRID, bytes_of_shape(grid.borrow().clone().into())),
        Object::World(world) => (WORLD, world.borrow().snapshot().to_bytes()),
        Object::Snapshot(snapshot) => (SNAPSHOT, snapshot.borrow().to_bytes()),
        Object::Walker(walker) => (WALKER, walker.borrow().to_bytes()),
    };
    bytes.push(kind);
    bytes
}

fn revived(parked: &[u8]) -> Result<Object, DecodeError> {
    let (&kind, bytes) = parked.split_last().expect("the kind was saved");
    Ok(match kind {
        SHAPE => shape_from(bytes)?.into(),
        TILE_GRID => {
            let shape = shape_from(bytes)?;
            shape.as_grid().expect("a grid was saved").clone().into()
        }
        WORLD => world_from(bytes)?.into(),
        SNAPSHOT => Snapshot::from_bytes(bytes)?.into(),
        _ => Walker::from_bytes(bytes)?.into(),
    })
}

exports!(
    /// The bytes that `revive` takes. There are none for an object that could
    /// not be read back, such as a world past a snapshot's limit on cells. Any
    /// one shape is within the limits.
    fn park(object: Object) {
        let bytes = parked(&object);
        let is_safe = matches!(object, Object::Shape(_)) || revived(&bytes).is_ok();
        is_safe.then_some(Bytes(bytes))
    }

    fn revive(parked: Bytes) {
        revived(&parked.0)?
    }
);
