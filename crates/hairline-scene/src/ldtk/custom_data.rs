//! A tile's custom data. LDtk takes any text, and games mostly write JSON.

use std::collections::BTreeMap;

use crate::json::Node;
use crate::level::Figure;

/// The property that has the whole text.
const PROPERTY: &str = "customData";

#[derive(Default)]
pub(super) struct CustomData {
    pub properties: BTreeMap<String, String>,
    /// The polygons that it lists, in the tile's pixels.
    pub shapes: Vec<Figure>,
}

impl CustomData {
    /// The members of a JSON object become properties, and lists of points
    /// become shapes.
    pub fn read(text: String, tile_size: f64) -> Self {
        let mut data = Self::default();
        // Text that is not JSON is a note like any other.
        let _ = Node::parse(&text, |root| {
            data.add_polygons(root, tile_size);
            for (name, value) in root.entries()? {
                data.add_polygons(value, tile_size);
                data.properties.insert(name.to_owned(), value.as_text());
            }
            Ok(())
        });
        data.properties
            .insert(PROPERTY.to_owned(), text.trim().to_owned());
        data
    }

    /// Adds a value that is a polygon, or a list of polygons.
    fn add_polygons(&mut self, value: Node, tile_size: f64) {
        let polygon = |list| list_of(list, point);
        let polygons = match polygon(value) {
            Some(points) => vec![points],
            None => list_of(value, polygon).unwrap_or_default(),
        };
        for mut points in polygons {
            // Nobody draws a shape within one pixel, so these are shares of the
            // tile.
            if points
                .iter()
                .flatten()
                .all(|share| (0.0..=1.0).contains(share))
            {
                for coordinate in points.iter_mut().flatten() {
                    *coordinate *= tile_size;
                }
            }
            if points.len() >= 3 {
                self.shapes.push(Figure::Polygon(points.into()));
            }
        }
    }
}

/// What `read` makes of each item, if this is a list and it can read them all.
fn list_of<'a, T>(node: Node<'a>, read: impl Fn(Node<'a>) -> Option<T>) -> Option<Vec<T>> {
    if !node.is_list() {
        return None;
    }
    node.items().ok()?.map(read).collect()
}

/// `[x, y]` or `{"x": x, "y": y}`.
fn point(node: Node) -> Option<[f64; 2]> {
    if node.is_object() {
        Some([number(node.get("x")?)?, number(node.get("y")?)?])
    } else {
        list_of(node, number)?.try_into().ok()
    }
}

fn number(node: Node) -> Option<f64> {
    if !node.is_number() {
        return None;
    }
    node.number().ok().map(f64::from)
}
