//! An object as it is written, before its template and its tile have had their
//! say.

use std::rc::Rc;

use super::element::{Element, number};
use super::properties::Description;
use crate::error::Result;
use crate::level::Figure;
use crate::limits::Budget;

/// What an object is, if it is no rectangle and no tile.
#[derive(Clone)]
enum Kind {
    Ellipse,
    Capsule,
    Marker,
    Polygon(Rc<[[f64; 2]]>),
    Polyline(Rc<[[f64; 2]]>),
}

pub(super) struct Object {
    pub id: String,
    pub description: Description,
    pub position: [f64; 2],
    pub size: [Option<f64>; 2],
    degrees: Option<f64>,
    pub gid: Option<u32>,
    pub template: Option<String>,
    kind: Option<Kind>,
}

impl Object {
    pub fn read(element: Element, budget: &mut Budget) -> Result<Self> {
        let id = element.text("id").unwrap_or_default();
        Ok(Self {
            id: id.trim_end_matches(".0").to_owned(),
            description: Description::of_object(element, budget)?,
            position: element.pair(["x", "y"])?,
            size: [element.number("width")?, element.number("height")?],
            degrees: element.number("rotation")?,
            gid: element.whole("gid")?.filter(|&gid| gid != 0),
            template: element.text("template"),
            kind: kind_of(element)?,
        })
    }

    /// Takes from a template whatever the object does not say itself, apart
    /// from the tile.
    pub fn inherit(&mut self, template: &Self, budget: &mut Budget) -> Result<()> {
        template.description.spend(budget)?;
        let own = std::mem::replace(&mut self.description, template.description.clone());
        self.description.overlay(&own);
        self.size = [0, 1].map(|i| self.size[i].or(template.size[i]));
        self.degrees = self.degrees.or(template.degrees);
        if self.kind.is_none() {
            self.kind.clone_from(&template.kind);
        }
        Ok(())
    }

    /// How far it is turned clockwise about its position.
    pub fn degrees(&self) -> f64 {
        self.degrees.unwrap_or(0.0)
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

fn kind_of(element: Element) -> Result<Option<Kind>> {
    let has = |name| element.child(name).is_some();
    Ok(if let Some(polygon) = element.child("polygon") {
        Some(Kind::Polygon(points(polygon)?.into()))
    } else if let Some(polyline) = element.child("polyline") {
        Some(Kind::Polyline(points(polyline)?.into()))
    } else if has("ellipse") {
        Some(Kind::Ellipse)
    } else if has("capsule") {
        Some(Kind::Capsule)
    } else if has("point") || has("text") {
        Some(Kind::Marker)
    } else {
        None
    })
}

fn points(element: Element) -> Result<Vec<[f64; 2]>> {
    if let Element::Json(list) = element {
        return list.list(|point| Element::Json(point).pair(["x", "y"]));
    }
    let mut points = Vec::new();
    for text in element
        .text("points")
        .unwrap_or_default()
        .split_whitespace()
    {
        let (x, y) = text.split_once(',').unwrap_or_default();
        let (Some(x), Some(y)) = (number(x), number(y)) else {
            return Err(element.error(format!("{text:?} is not a point")));
        };
        points.push([x, y]);
    }
    Ok(points)
}
