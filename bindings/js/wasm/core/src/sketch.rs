//! Strokes for drawing.

use alloc::vec::Vec;

use hairline::{BodyId, Sketch, Stroke, StrokeKind, Vec2, World};
use hairline_wire::{Arguments, Read, Shared, exports};

use crate::arguments::OwnedPlaced;

struct Settings(Sketch);

impl Read for Settings {
    fn read(arguments: &mut Arguments) -> Self {
        let mut sketch = Sketch::new();
        if arguments.read() {
            sketch = sketch.with_parts();
        }
        if arguments.read() {
            sketch = sketch.with_bounds();
        }
        if arguments.read() {
            sketch = sketch.with_contacts();
        }
        if let Some(tolerance) = arguments.read() {
            sketch = sketch.with_tolerance(tolerance);
        }
        if let Some(view) = arguments.read() {
            sketch = sketch.with_view(view);
        }
        Self(sketch)
    }
}

fn owned(stroke: Stroke) -> (StrokeKind, Vec<Vec2>, Option<BodyId>) {
    (stroke.kind, stroke.points.to_vec(), stroke.body)
}

exports!(
    fn sketch_world(settings: Settings, world: Shared<World>) {
        let mut strokes = Vec::new();
        settings
            .0
            .world(&world.borrow(), |stroke| strokes.push(owned(stroke)));
        strokes
    }

    fn sketch_shape(settings: Settings, shape: OwnedPlaced) {
        let mut strokes = Vec::new();
        settings
            .0
            .shape(shape.get(), |stroke| strokes.push(owned(stroke)));
        strokes
    }

    fn sketch_contact(settings: Settings, a: OwnedPlaced, b: OwnedPlaced) {
        let mut strokes = Vec::new();
        settings
            .0
            .contact(a.get(), b.get(), |stroke| strokes.push(owned(stroke)));
        strokes
    }
);
