//! Makes a scene of a sprite, or of the frames of a sheet.

use std::error::Error;
use std::path::Path;

use hairline::{Body, Shape, Vec2};
use hairline_scene::{Atlas, Entry, Frame, Scene, Tracer};

use crate::args::{self, Trace};

/// The room between frames, so that none touches the next.
const GAP: f32 = 4.0;

pub fn scene(args: &Trace) -> Result<Scene, Box<dyn Error>> {
    let mut tracer = Tracer::new()
        .with_threshold(args.threshold)
        .with_tolerance(args.tolerance);
    if let Some(count) = args.max_points {
        tracer = tracer.with_max_points(count);
    }
    let png = read(&args.sprite)?;
    let in_sprite = |error| format!("{}: {error}", args.sprite.display());
    match atlas(args)? {
        Some(atlas) => laid_out(tracer.trace_sheet(&png, &atlas).map_err(in_sprite)?),
        None => {
            let shape = tracer.trace_png(&png).map_err(in_sprite)?;
            let name = args.sprite.file_stem().unwrap_or_default();
            Ok(Scene::from_iter([Entry::new(
                name.to_string_lossy(),
                Body::new(shape),
            )]))
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    args::read(path).map_err(|error| format!("{}: cannot read the file: {error}", path.display()))
}

fn atlas(args: &Trace) -> Result<Option<Atlas>, String> {
    if let Some(path) = &args.atlas {
        let atlas = Atlas::from_json(read(path)?);
        return atlas
            .map(Some)
            .map_err(|error| format!("{}: {error}", path.display()));
    }
    Ok(args
        .frame_size
        .map(|size| Atlas::spaced_grid(size, args.margin, args.spacing)))
}

/// The frames in rows. Each shape is in its frame's own coordinates, and has
/// the frame's name as its layer.
fn laid_out(frames: Vec<Frame>) -> Result<Scene, Box<dyn Error>> {
    let mut pitch = Vec2::ZERO;
    for frame in &frames {
        pitch = Vec2::new(
            pitch.x.max(frame.size.x + GAP),
            pitch.y.max(frame.size.y + GAP),
        );
    }
    let columns = frames.len().isqrt() + 1;

    let mut entries = Vec::new();
    for (place, frame) in frames.into_iter().enumerate() {
        let origin = [
            (place % columns) as f32 * pitch.x,
            (place / columns) as f32 * pitch.y,
        ];
        let mut add = |name: &str, body: Body, data: &str| {
            let mut entry = Entry::new(name, body.at(origin));
            entry.label.layer.clone_from(&frame.name);
            if !data.is_empty() {
                entry
                    .label
                    .properties
                    .insert("data".to_owned(), data.to_owned());
            }
            entries.push(entry);
        };
        if let Some(shape) = frame.shape {
            add(&frame.name, Body::new(shape), "");
        }
        for hit_box in &frame.hit_boxes {
            let shape = Shape::rect_from_corners(hit_box.bounds.min(), hit_box.bounds.max())?;
            add(&hit_box.name, Body::new(shape).sensor(), &hit_box.data);
        }
    }
    Ok(Scene::from_iter(entries))
}
