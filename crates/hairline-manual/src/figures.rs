//! The figures that explain an idea. Every verdict, axis, push and path in
//! them is a result of the library.

use std::error::Error;

use hairline::{Body, Pose, Shape, ShapeError, Vec2, World};
use hairline_scene::{Atlas, Tracer};

use crate::drawing::Drawing;

type Svg = Result<String, Box<dyn Error>>;

/// A box above a floor, on it, and in it.
pub(crate) fn verdicts() -> Svg {
    let player = Shape::rect(64.0, 64.0)?;
    let floor = Shape::rect(200.0, 50.0)?;

    let mut drawing = Drawing::default();
    for [x, y] in [[140.0, 50.0], [420.0, 68.0], [700.0, 94.0]] {
        let a = player.at([x, y]);
        let b = floor.at([x, 125.0]);
        drawing.shape(b, "fixed");
        drawing.shape(a, &a.relation(b).to_string());
        drawing.contact(a, b);
    }
    let captions = [
        "Apart",
        "Touching: the depth is 0",
        "Overlapping: a push parts them",
    ];
    Ok(drawing.finish(185.0, &captions))
}

/// The same two polygons twice: on an axis without a gap, and on one with.
pub(crate) fn shadows() -> Svg {
    let pentagon = pentagon()?;
    let triangle = triangle()?;
    let mut drawing = Drawing::default();

    let a = pentagon.at(pentagon_pose(262.0));
    let b = triangle.at([170.0, 145.0]);
    let upright = a.axes(b).into_iter().find(|axis| axis.direction.x == 0.0);
    let upright = upright.ok_or("no edge is level")?;
    drawing.shape(b, "fixed");
    drawing.shape(a, "apart");
    drawing.shadows(upright, Vec2::new(80.0, 0.0), a, b);

    let a = pentagon.at(pentagon_pose(692.0));
    let b = triangle.at([600.0, 145.0]);
    let separating = a.separating_axis(b).ok_or("they overlap")?;
    drawing.shape(b, "fixed");
    drawing.shape(a, "apart");
    drawing.shadows(separating, Vec2::new(710.0, 205.0), a, b);

    let captions = [
        "The shadows overlap, which proves nothing",
        "A gap on any one axis proves them apart",
    ];
    Ok(drawing.finish(325.0, &captions))
}

/// Two polygons that overlap, the axis of least overlap, and the push.
pub(crate) fn push() -> Svg {
    let pentagon = pentagon()?;
    let triangle = triangle()?;
    let a = pentagon.at(pentagon_pose(398.0));
    let b = triangle.at([370.0, 145.0]);
    let axes = a.axes(b).into_iter();
    let shallowest = axes.max_by(|p, q| p.gap.total_cmp(&q.gap));
    let shallowest = shallowest.ok_or("no axes")?;

    let mut drawing = Drawing::default();
    drawing.shape(b, "fixed");
    drawing.shape(a, "overlapping");
    drawing.ghost(pentagon.at(a.pushed_out_of(b)));
    drawing.shadows(shallowest, Vec2::new(480.0, 205.0), a, b);
    drawing.contact(a, b);
    let caption = "No axis has a gap, and the least overlap is the push";
    Ok(drawing.finish(325.0, &[caption]))
}

/// A ball in a notch, pushed out of the deepest part and out of the whole.
pub(crate) fn parts() -> Svg {
    let valley = Shape::polygon([
        [-130.0, -60.0],
        [-70.0, -60.0],
        [0.0, 20.0],
        [70.0, -60.0],
        [130.0, -60.0],
        [130.0, 60.0],
        [-130.0, 60.0],
    ])?;
    let ball = Shape::circle(34.0)?;

    let mut drawing = Drawing::default();
    for (x, is_whole) in [(210.0, false), (630.0, true)] {
        let start = Vec2::new(x + 5.0, 112.0);
        let a = ball.at(start);
        let b = valley.at([x, 100.0]);
        let end = if is_whole {
            a.pushed_out_of(b).position()
        } else {
            let patches = a.manifold(b).into_iter();
            let deepest = patches.max_by(|p, q| p.depth.total_cmp(&q.depth));
            let deepest = deepest.ok_or("they are apart")?;
            start + deepest.normal * deepest.depth
        };
        drawing.shape(b, "fixed");
        drawing.shape(a, "overlapping");
        drawing.ghost(ball.at(end));
        drawing.arrow(start, end);
    }
    let captions = [
        "Out of the deepest part, and into the next",
        "Hairline's push: out of the whole",
    ];
    Ok(drawing.finish(195.0, &captions))
}

/// A box that falls to a floor of tiles, slides along it and stops at a wall.
pub(crate) fn slide() -> Svg {
    let tile = Shape::rect(48.0, 48.0)?;
    let mut world = World::new();
    for column in 0..16 {
        let x = 60.0 + 48.0 * column as f32;
        world.insert(Body::fixed(tile.clone()).at([x, 164.0]))?;
    }
    world.insert(Body::fixed(Shape::rect(48.0, 120.0)?).at([636.0, 80.0]))?;

    let mut drawing = Drawing::default();
    for (_, body) in world.bodies() {
        drawing.shape(body.placed(), "fixed");
    }

    let start = Vec2::new(80.0, 44.0);
    let delta = Vec2::new(660.0, 186.0);
    let player = world.insert(Body::new(tile.clone()).at(start))?;
    let moved = world.slide(player, delta)?;
    drawing.ghost(tile.at(start));
    drawing.shape(world.body(player)?.placed(), "touching");
    drawing.dotted_line(start, start + delta);
    drawing.label(start + delta + Vec2::new(28.0, 12.0), "wanted");

    let mut corner = start;
    for found in &moved.hits {
        // Two bodies can be hit at one place.
        if found.hit.position != corner {
            drawing.arrow(corner, found.hit.position);
            corner = found.hit.position;
        }
    }
    let caption = "One slide: down to the floor, over the seams, up to the wall";
    Ok(drawing.finish(250.0, &[caption]))
}

fn triangle() -> Result<Shape, ShapeError> {
    Shape::polygon([[-55.0, 40.0], [50.0, 40.0], [-25.0, -55.0]])
}

fn pentagon() -> Result<Shape, ShapeError> {
    Shape::regular_polygon(5, 55.0)
}

fn pentagon_pose(x: f32) -> Pose {
    Pose::new([x, 110.0], 0.95)
}

/// The frames of a sheet, enlarged, with their hit boxes.
pub(crate) fn knight(png: &[u8], atlas: &[u8]) -> Svg {
    const ZOOM: f32 = 8.0;
    let frames = Tracer::new()
        .with_tolerance(0.5)
        .trace_sheet(png, &Atlas::from_json(atlas)?)?;

    let mut drawing = Drawing::default();
    for (frame, x) in frames.iter().zip([60.0, 340.0, 620.0]) {
        let origin = Vec2::new(x, -30.0);
        for hit_box in &frame.hit_boxes {
            let bounds = hit_box.bounds;
            let shape = Shape::rect_from_corners(bounds.min() * ZOOM, bounds.max() * ZOOM)?;
            drawing.shape(shape.at(origin), "sensor");
        }
        if let Some(shape) = &frame.shape {
            drawing.shape(shape.scaled([ZOOM; 2])?.at(origin), "apart");
        }
    }
    Ok(drawing.finish(
        200.0,
        &[
            "Frame 0: \"body\"",
            "Frame 1: \"body\" and \"blade\"",
            "Frame 2: the blade has moved",
        ],
    ))
}
