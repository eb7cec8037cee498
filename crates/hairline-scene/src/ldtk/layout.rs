//! Which of a project's levels are read, and where each goes.
//!
//! A scene is one plane. A project has one for each of its worlds, and for each
//! depth within a world.

use std::collections::BTreeMap;

use hairline::{Body, Filter, Pose, Shape, World};

use super::pair;
use crate::diagnostic::{Diagnostic, DiagnosticKind};
use crate::error::{Error, Result};
use crate::json::Node;
use crate::names::{is_same, suggestion};

/// The room that is left between levels that have no place of their own.
const SPACING: f64 = 64.0;

/// The levels to read. Whatever is not given is no condition.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    /// The name of a level or of a world.
    pub name: Option<&'a str>,
    pub depth: Option<i32>,
}

pub(super) struct Level<'a> {
    pub node: Node<'a>,
    /// Its name, after that of its world if there are several.
    pub name: String,
    pub origin: [f64; 2],
    pub size: [f64; 2],
    depth: i32,
}

#[derive(Default)]
pub(super) struct Layout<'a> {
    pub levels: Vec<Level<'a>>,
    pub diagnostics: Vec<Diagnostic>,
    /// The box around the levels that have been placed.
    taken: Option<Bounds>,
    /// A rectangle for each of them.
    rectangles: World,
}

#[derive(Clone, Copy)]
struct Bounds {
    min: [f64; 2],
    max: [f64; 2],
}

impl<'a> Layout<'a> {
    pub fn of(root: Node<'a>, wanted: Wanted) -> Result<Self> {
        let mut worlds = root.items_of("worlds")?;
        if worlds.is_empty() {
            worlds.push(root);
        }
        let mut layout = Self::default();
        for &world in &worlds {
            layout.add_world(wanted_levels(world, worlds.len() > 1, wanted)?);
        }
        if layout.levels.is_empty() {
            check_exists(&worlds, wanted)?;
        }
        Ok(layout)
    }

    /// A world goes below those before it. Each depth keeps its place in its
    /// world, unless it would overlap one that is nearer to depth 0.
    fn add_world(&mut self, mut levels: Vec<Level<'a>>) {
        let Some(whole) = levels.iter().map(Level::bounds).reduce(Bounds::union) else {
            return;
        };
        let world_drop = self.drop_to_clear(whole);
        let mut depths = BTreeMap::<(u32, i32), Vec<&mut Level>>::new();
        for level in &mut levels {
            level.origin[1] += world_drop;
            depths
                .entry((level.depth.unsigned_abs(), level.depth))
                .or_default()
                .push(level);
        }
        for ((_, depth), plane) in depths {
            self.place(plane, depth);
        }
        self.levels.extend(levels);
    }

    fn place(&mut self, mut plane: Vec<&mut Level>, depth: i32) {
        let all = plane.iter().map(|level| level.bounds());
        let bounds = all.fold(plane[0].bounds(), Bounds::union);
        let is_in_the_way = plane.iter().any(|level| self.is_taken(level.bounds()));
        let drop = if is_in_the_way {
            self.drop_to_clear(bounds)
        } else {
            0.0
        };
        if is_in_the_way {
            let message = format!(
                "the levels at depth {depth} lie over others, and were moved down by {drop}; \
                 read one depth or level at a time to keep their places"
            );
            self.diagnostics
                .push(Diagnostic::new(DiagnosticKind::MovedLevels, message));
        }
        for level in &mut plane {
            level.origin[1] += drop;
            let bounds = level.bounds();
            self.taken = Some(bounds.union(self.taken.unwrap_or(bounds)));
            // A level of no size, or too far out for a world, is in nobody's
            // way.
            if let Some(shape) = bounds.shape() {
                let _ = self.rectangles.insert(Body::fixed(shape));
            }
        }
    }

    fn is_taken(&self, bounds: Bounds) -> bool {
        let Some(shape) = bounds.shape() else {
            return false;
        };
        let under = self
            .rectangles
            .overlapping(shape.at(Pose::IDENTITY), Filter::ALL);
        !under.is_empty()
    }

    /// How far down a box has to go, to be below all that is placed.
    fn drop_to_clear(&self, bounds: Bounds) -> f64 {
        self.taken
            .map_or(0.0, |taken| taken.max[1] + SPACING - bounds.min[1])
    }
}

fn wanted_levels<'a>(
    world: Node<'a>,
    is_one_of_several: bool,
    wanted: Wanted,
) -> Result<Vec<Level<'a>>> {
    let world_name = world.text_of("identifier");
    let linear_axis = match world.text_of("worldLayout").as_str() {
        "LinearHorizontal" => Some(0),
        "LinearVertical" => Some(1),
        _ => None,
    };
    let mut next_in_line = [0.0; 2];
    let mut levels = Vec::new();
    for node in world.items_of("levels")? {
        let name = node.text_of("identifier");
        let depth = node.or_default("worldDepth", Node::whole)?;
        let path = format!("{world_name}/{name}");
        let is_named = |wanted: &str| {
            [&name, &world_name, &path]
                .iter()
                .any(|own| is_same(wanted, own))
        };
        if !wanted.name.is_none_or(is_named) || wanted.depth.is_some_and(|wanted| wanted != depth) {
            continue;
        }
        let size = pair(node, ["pxWid", "pxHei"])?;
        let mut origin = pair(node, ["worldX", "worldY"])?;
        // In a linear layout, both of those are -1.
        if let Some(axis) = linear_axis {
            origin = next_in_line;
            next_in_line[axis] += size[axis] + SPACING;
        }
        let name = if is_one_of_several { path } else { name };
        let depth = if linear_axis.is_some() { 0 } else { depth };
        levels.push(Level {
            node,
            name,
            origin,
            size,
            depth,
        });
    }
    Ok(levels)
}

/// Says what was asked for in vain, if anything was.
fn check_exists(worlds: &[Node], wanted: Wanted) -> Result<()> {
    let mut names = Vec::new();
    let mut paths = Vec::new();
    for &world in worlds {
        for level in world.items_of("levels")? {
            let name = level.text_of("identifier");
            paths.push(format!("{}/{name}", world.text_of("identifier")));
            names.push(name);
        }
        names.extend(world.get("identifier").map(Node::as_text));
    }
    if let Some(name) = wanted.name
        && !names.iter().chain(&paths).any(|known| is_same(known, name))
    {
        return Err(Error::new(format!(
            "there is no level {name:?}; {}",
            suggestion(name, &names)
        )));
    }
    match wanted.depth {
        Some(depth) => Err(Error::new(format!(
            "there is no such level at depth {depth}"
        ))),
        None => Ok(()),
    }
}

impl Level<'_> {
    fn bounds(&self) -> Bounds {
        Bounds {
            min: self.origin,
            max: [0, 1].map(|i| self.origin[i] + self.size[i]),
        }
    }
}

impl Bounds {
    fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|i| self.min[i].min(other.min[i])),
            max: [0, 1].map(|i| self.max[i].max(other.max[i])),
        }
    }

    fn shape(self) -> Option<Shape> {
        let [min, max] = [self.min, self.max].map(|corner| corner.map(|value| value as f32));
        Shape::rect_from_corners(min, max).ok()
    }
}
