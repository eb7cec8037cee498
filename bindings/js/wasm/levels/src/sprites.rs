//! Tracing sprites. `src/levels/sprites.ts` reads the replies.

use hairline::{Body, Shape, World};
use hairline_scene::{Atlas, Error, Frame, Tracer};
use hairline_wire::{Arguments, Bytes, Failure, Read, Reply, Write, exports};

struct Settings(Tracer);

impl Read for Settings {
    fn read(arguments: &mut Arguments) -> Self {
        let mut tracer = Tracer::new();
        if let Some(alpha) = arguments.read() {
            tracer = tracer.with_threshold(alpha);
        }
        if let Some(pixels) = arguments.read() {
            tracer = tracer.with_tolerance(pixels);
        }
        if let Some(count) = arguments.read() {
            tracer = tracer.with_max_points(count);
        }
        Self(tracer)
    }
}

/// An atlas from its JSON, or else from the measures of its grid.
struct Layout(Result<Atlas, Error>);

impl Layout {
    fn atlas(self) -> Result<Atlas, Failure> {
        self.0.map_err(Failure::of_load)
    }
}

impl Read for Layout {
    fn read(arguments: &mut Arguments) -> Self {
        if let Some(Bytes(json)) = arguments.read() {
            return Self(Atlas::from_json(json));
        }
        let frame_size = arguments.read();
        let margin = arguments.read();
        let spacing = arguments.read();
        Self(Ok(Atlas::spaced_grid(frame_size, margin, spacing)))
    }
}

/// The snapshot of a world with one body for each shape, in their order.
fn packed<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> Bytes {
    let mut world = World::new();
    for shape in shapes {
        let body = Body::new(shape.clone());
        world.insert(body).expect("the body is valid");
    }
    Bytes(world.snapshot().to_bytes())
}

struct Frames(Vec<Frame>);

impl Write for Frames {
    fn write(self, reply: &mut Reply) {
        reply.write(packed(self.0.iter().flat_map(|frame| &frame.shape)));
        reply.write(self.0.len());
        for frame in self.0 {
            reply.write((frame.name, frame.size, frame.shape.is_some()));
            reply.write(frame.hit_boxes.len());
            for hit_box in frame.hit_boxes {
                reply.write((hit_box.name, hit_box.data, hit_box.bounds, hit_box.pivot));
            }
        }
    }
}

exports!(
    fn check_atlas(layout: Layout) {
        layout.atlas().map(drop)?
    }

    fn trace_png(settings: Settings, png: Bytes) {
        let Settings(tracer) = settings;
        let shape = tracer.trace_png(&png.0).map_err(Failure::of_load)?;
        packed([&shape])
    }

    fn trace_alpha(settings: Settings, width: usize, alpha: Bytes) {
        let Settings(tracer) = settings;
        let shape = tracer.trace_alpha(width, &alpha.0);
        packed([&shape.map_err(Failure::of_load)?])
    }

    fn trace_sheet(settings: Settings, png: Bytes, layout: Layout) {
        let Settings(tracer) = settings;
        let frames = tracer.trace_sheet(&png.0, &layout.atlas()?);
        Frames(frames.map_err(Failure::of_load)?)
    }
);
