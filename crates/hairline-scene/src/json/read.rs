use hairline::{Body, Layers, Rect, Shape, Vec2, World};

use super::VERSION;
use super::node::Node;
use super::shapes::{ShapeReader, facing, pose};
use crate::error::Result;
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

pub(crate) fn read(root: Node) -> Result<Scene> {
    if let Some(version) = root.get("version")
        && version.whole::<u32>()? != VERSION
    {
        return Err(version.error(format!(
            "the scene's version is {}, and this Hairline reads version {VERSION}",
            version.as_text()
        )));
    }
    let (bodies, mut shapes) = (
        root.with_keys(&["version", "bodies", "markers", "ignore"])?
            .need("bodies")?
            .items()?,
        ShapeReader::default(),
    );
    let entry = |(index, node): (usize, Node)| {
        let name = || {
            node.get("name").map_or(format!("body {index}"), |name| {
                format!("body {index} ({:?})", name.as_text())
            })
        };
        entry(node, &mut shapes).map_err(|error| error.within(name()))
    };
    let entries = bodies.enumerate().map(entry).collect::<Result<Vec<_>>>()?;
    let index = |node: Node| {
        node.whole().and_then(|index| {
            if index < entries.len() {
                Ok(index)
            } else {
                Err(node.error(format!("there is no body {index}")))
            }
        })
    };
    let ignored = root.or_default("ignore", |list| {
        list.list(|pair| pair.pair("two indices of bodies", index))
    })?;
    Ok(Scene {
        markers: root.or_default("markers", |list| list.list(marker))?,
        ignored,
        entries,
        ..Scene::default()
    })
}

fn entry(node: Node, shapes: &mut ShapeReader) -> Result<Entry> {
    let (shape, tiles) = shapes.read_with_tiles(node.with_keys(BODY_KEYS)?.need("shape")?)?;
    let is = |key| node.or_default(key, Node::flag);
    let make: fn(Shape) -> Body = match (is("fixed")?, is("kinematic")?) {
        (true, true) => return Err(node.error("a body cannot be both fixed and kinematic")),
        (true, _) => Body::fixed,
        (_, true) => Body::kinematic,
        _ => Body::new,
    };
    let mut body = make(shape)
        .at(pose(node)?)
        .with_tag(node.or_default("tag", Node::whole)?);
    body = body.with_layers(node.optional("layers", layers)?.unwrap_or(Layers::DEFAULT));
    body = body.with_mask(node.optional("mask", layers)?.unwrap_or(Layers::ALL));
    if let Some(weight) = node.get("weight") {
        body = body.with_weight(weight.number()?);
        World::new()
            .insert(body.clone())
            .map_err(|error| weight.error(error))?;
    }
    if let Some(side) = node.optional("one_way", facing)? {
        body = body.one_way(side);
    }
    let switches = [
        (is("sensor")?, Body::sensor as fn(Body) -> Body),
        (is("resisting")?, Body::resisting),
        (
            node.optional("enabled", Node::flag)? == Some(false),
            Body::disabled,
        ),
    ];
    let body = switches.into_iter().fold(
        body,
        |body, (is_on, switch)| if is_on { switch(body) } else { body },
    );
    Ok(Entry {
        label: node.label()?,
        body,
        tiles,
    })
}

fn layers(node: Node) -> Result<Layers> {
    node.items()?
        .try_fold(Layers::NONE, |all, item| match item.whole()? {
            number @ ..32 => Ok(all | Layers::single(number)),
            number => Err(item.error(format!("there is no layer {number}; they go from 0 to 31"))),
        })
}

fn marker(node: Node) -> Result<Marker> {
    let node = node.with_keys(&["name", "class", "layer", "properties", "position", "bounds"])?;
    let position = Vec2::from(node.need("position")?.point()?);
    let [a, b] = node
        .optional("bounds", |corners| corners.pair("two corners", Node::point))?
        .unwrap_or([position.into(); 2]);
    Ok(Marker {
        label: node.label()?,
        position,
        bounds: Rect::from_corners(a, b),
    })
}
