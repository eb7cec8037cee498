//! Scene JSON in.

use hairline::{Body, Layers, Rect, Shape, Vec2, World};

use super::VERSION;
use super::shapes::{ShapeReader, facing, label, pose};
use crate::error::Result;
use crate::json::Node;
use crate::limits::{BODIES, MARKERS};
use crate::scene::{Entry, Marker, Scene};

const BODY_KEYS: &[&str] = &[
    "name",
    "class",
    "layer",
    "properties",
    "shape",
    "position",
    "angle",
    "rotation",
    "fixed",
    "kinematic",
    "sensor",
    "enabled",
    "resisting",
    "one_way",
    "weight",
    "layers",
    "mask",
    "tag",
];

const MARKER_KEYS: &[&str] = &["name", "class", "layer", "properties", "position", "bounds"];

pub(crate) fn read(root: Node) -> Result<Scene> {
    // A later version may have keys that are unknown here.
    if let Some(version) = root.get("version")
        && version.whole::<u32>()? != VERSION
    {
        return Err(version.error(format!(
            "the scene's version is {}, and this Hairline reads version {VERSION}",
            version.as_text()
        )));
    }
    if root.has("folders") || root.has("propertyTypes") {
        return Err(root.error("this is a Tiled project; open a map, and give this as its project"));
    } else if root.has("frames") {
        return Err(root.error("this is an atlas; trace its image, and give this as the atlas"));
    }
    root.check_keys(&["version", "bodies", "markers", "ignore"])?;
    let bodies = root.need("bodies")?.items()?;
    let markers = root.items_of("markers")?;
    BODIES.check(bodies.len())?;
    MARKERS.check(markers.len())?;

    let mut scene = Scene::default();
    let mut shapes = ShapeReader::default();
    for (index, node) in bodies.enumerate() {
        let entry = entry(node, &mut shapes).map_err(|error| match node.get("name") {
            Some(name) => error.within(format!("body {index} ({:?})", name.as_text())),
            None => error.within(format!("body {index}")),
        })?;
        scene.entries.push(entry);
    }
    for node in markers {
        scene.markers.push(marker(node)?);
    }
    for pair in root.items_of("ignore")? {
        let count = scene.entries.len();
        let pair = pair.pair("two indices of bodies", |node| body_index(node, count))?;
        scene.ignored.push(pair);
    }
    Ok(scene)
}

fn body_index(node: Node, count: usize) -> Result<usize> {
    let index = node.whole()?;
    if index >= count {
        return Err(node.error(format!("there is no body {index}")));
    }
    Ok(index)
}

fn entry(node: Node, shapes: &mut ShapeReader) -> Result<Entry> {
    node.check_keys(BODY_KEYS)?;
    let (shape, tiles) = shapes.read_with_tiles(node.need("shape")?)?;
    Ok(Entry {
        body: body(node, shape)?,
        label: label(node)?,
        tiles,
    })
}

fn body(node: Node, shape: Shape) -> Result<Body> {
    let is = |key| node.or_default(key, Node::flag);
    let mut body = match (is("fixed")?, is("kinematic")?) {
        (true, true) => return Err(node.error("a body cannot be both fixed and kinematic")),
        (true, false) => Body::fixed(shape),
        (false, true) => Body::kinematic(shape),
        (false, false) => Body::new(shape),
    };
    body = body
        .at(pose(node)?)
        .with_tag(node.or_default("tag", Node::whole)?)
        .with_layers(node.optional("layers", layers)?.unwrap_or(Layers::DEFAULT))
        .with_mask(node.optional("mask", layers)?.unwrap_or(Layers::ALL));
    if let Some(weight) = node.get("weight") {
        body = body.with_weight(weight.number()?);
        // Only a world knows which weights it takes.
        World::new()
            .insert(body.clone())
            .map_err(|error| weight.error(error))?;
    }
    if let Some(side) = node.optional("one_way", facing)? {
        body = body.one_way(side);
    }
    if is("sensor")? {
        body = body.sensor();
    }
    if is("resisting")? {
        body = body.resisting();
    }
    if node.optional("enabled", Node::flag)? == Some(false) {
        body = body.disabled();
    }
    Ok(body)
}

fn layers(node: Node) -> Result<Layers> {
    let mut layers = Layers::NONE;
    for item in node.items()? {
        let number = item.whole()?;
        if number >= u32::BITS {
            return Err(item.error(format!("there is no layer {number}; they go from 0 to 31")));
        }
        layers = layers | Layers::single(number);
    }
    Ok(layers)
}

fn marker(node: Node) -> Result<Marker> {
    node.check_keys(MARKER_KEYS)?;
    let position = node.need("position")?.point()?;
    let [a, b] = match node.get("bounds") {
        Some(corners) => corners.pair("two corners", Node::point)?,
        None => [position; 2],
    };
    Ok(Marker {
        label: label(node)?,
        position: Vec2::from(position),
        bounds: Rect::from_corners(a, b),
    })
}
