//! An object as it is written, before its template and its tile have had their say.

use super::element::Element;
use crate::error::Result;
use crate::level::{Affine, Figure};
use crate::scene::Label;

#[derive(Clone, Debug)]
enum Kind {
    Ellipse,
    Capsule,
    Marker,
    Polygon(Vec<[f64; 2]>),
    Polyline(Vec<[f64; 2]>),
}

#[derive(Clone, Debug)]
pub(super) struct Object {
    pub id: String,
    pub label: Label,
    pub position: [f64; 2],
    pub size: [Option<f64>; 2],
    pub degrees: Option<f64>,
    pub gid: Option<u32>,
    pub template: Option<String>,
    /// A rectangle or a tile has none.
    kind: Option<Kind>,
}

impl Object {
    pub fn read(element: Element) -> Result<Self> {
        let flags = [
            ("ellipse", Kind::Ellipse),
            ("capsule", Kind::Capsule),
            ("point", Kind::Marker),
            ("text", Kind::Marker),
        ];
        let kind = match (element.child("polygon"), element.child("polyline")) {
            (Some(polygon), _) => Some(Kind::Polygon(points(polygon)?)),
            (_, Some(polyline)) => Some(Kind::Polyline(points(polyline)?)),
            _ => flags
                .into_iter()
                .find(|(name, _)| element.child(name).is_some())
                .map(|(_, kind)| kind),
        };
        Ok(Self {
            id: element
                .text("id")
                .unwrap_or_default()
                .trim_end_matches(".0")
                .to_owned(),
            label: element.label()?,
            position: element.pair(["x", "y"])?,
            size: [element.number("width")?, element.number("height")?],
            degrees: element.number("rotation")?,
            gid: element.whole("gid")?.filter(|&gid| gid != 0),
            template: element.text("template"),
            kind,
        })
    }

    /// Takes from a template whatever the object does not say itself, apart from the tile.
    pub fn inherit(&mut self, template: &Self) {
        let own = std::mem::take(&mut self.label);
        self.label = crate::level::Traits {
            label: template.label.clone(),
            ..Default::default()
        }
        .with(&own)
        .label;
        self.size = [
            self.size[0].or(template.size[0]),
            self.size[1].or(template.size[1]),
        ];
        self.degrees = self.degrees.or(template.degrees);
        self.kind = self.kind.take().or_else(|| template.kind.clone());
    }

    pub fn figure(&self) -> Figure {
        let size = self.size.map(|side| side.unwrap_or(0.0));
        match self.kind.clone() {
            Some(Kind::Polygon(points)) if !points.is_empty() => Figure::Polygon(points),
            Some(Kind::Polyline(points)) if !points.is_empty() => Figure::Polyline(points),
            _ if size == [0.0; 2] => Figure::Marker,
            Some(Kind::Ellipse) => Figure::Ellipse(size),
            Some(Kind::Capsule) => Figure::Capsule(size),
            Some(_) => Figure::Marker,
            None => Figure::Rect(size),
        }
    }
}

/// Takes an isometric object's coordinates, which use the tile's height on both axes, to the screen.
pub(super) fn isometric([width, height]: [f64; 2]) -> Affine {
    Affine(
        [width / height / 2.0, 0.5],
        [-width / height / 2.0, 0.5],
        [0.0; 2],
    )
}

fn points(element: Element) -> Result<Vec<[f64; 2]>> {
    if let Element::Json(list) = element {
        return list.list(|point| Element::Json(point).pair(["x", "y"]));
    }
    let number = |text: &str| text.parse().ok().filter(|value: &f64| value.abs() <= 1e12);
    let point = |text: &str| {
        text.split_once(',')
            .and_then(|(x, y)| Some([number(x)?, number(y)?]))
            .ok_or_else(|| element.error(format!("{text:?} is not a point")))
    };
    element
        .text("points")
        .unwrap_or_default()
        .split_whitespace()
        .map(point)
        .collect()
}
