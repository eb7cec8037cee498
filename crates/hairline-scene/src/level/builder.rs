//! Makes a scene of a level's objects and cells.

use std::collections::BTreeMap;

use hairline::{Body, Facing, Pose, Shape, Tile, TileGrid, Vec2};

use super::choice::{Chooser, Role, Verdict};
use super::figure::{Affine, Figure};
use super::selector::{Selector, Traits};
use crate::error::{Error, Result};
use crate::limits::{self, Budget};
use crate::scene::{Entry, Label, Marker, Scene};

/// A figure that may collide: an object, a whole cell, or one of a tile's shapes.
pub(crate) struct Source {
    pub traits: Traits,
    pub figure: Figure,
    pub map: Affine,
}

/// A rectangle of cells. Zero is an empty cell.
pub(crate) struct Patch {
    pub first: [i32; 2],
    pub width: u32,
    pub codes: Vec<u32>,
}

pub(crate) struct CellLayer<'a> {
    pub label: Label,
    pub patches: &'a [Patch],
    /// The cell of the grid for a cell of the layer.
    pub place: &'a dyn Fn([i64; 2]) -> [i64; 2],
    pub cell_size: [f64; 2],
    /// Where the grid's cell (0, 0) is.
    pub origin: [f64; 2],
}

impl CellLayer<'_> {
    fn cells(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        let rows = self.patches.iter().flat_map(|patch| {
            (i64::from(patch.first[1])..)
                .zip(patch.codes.chunks(patch.width.max(1) as usize))
                .map(|(y, row)| (patch.first[0], y, row))
        });
        let cells = rows
            .flat_map(|(first, y, row)| (i64::from(first)..).zip(row).map(move |(x, &code)| ([x, y], code)));
        cells.filter(|(_, code)| *code != 0).map(|(cell, code)| ((self.place)(cell), code))
    }

    fn corner(&self, cell: [i64; 2]) -> [f32; 2] {
        [0, 1].map(|i| (self.origin[i] + cell[i] as f64 * self.cell_size[i]) as f32)
    }
}

pub(crate) struct Builder<'a> {
    chooser: Chooser<'a>,
    scene: Scene,
    pub budget: Budget,
}

/// Levels have y down.
const TOP: Facing = Facing::MinusY;

fn body(shape: Shape, role: Role) -> Body {
    match role {
        Role::Solid => Body::fixed(shape),
        Role::OneWay => Body::fixed(shape).one_way(TOP),
        Role::Sensor => Body::fixed(shape).sensor(),
        Role::Movable => Body::new(shape),
        Role::Kinematic => Body::kinematic(shape),
    }
}

impl<'a> Builder<'a> {
    pub fn new(selectors: &'a [(Role, Selector)]) -> Self {
        Self { chooser: Chooser::new(selectors), scene: Scene::default(), budget: Budget::default() }
    }

    pub fn warn(&mut self, warning: String) {
        if self.scene.warnings.len() < 1000 && !self.scene.warnings.contains(&warning) {
            self.scene.warnings.push(warning);
        }
    }

    fn push(&mut self, entry: Entry) -> Result<()> {
        entry
            .body
            .pose()
            .is_finite()
            .then_some(())
            .ok_or_else(|| Error::new("the position is out of range"))?;
        self.scene.entries.push(entry);
        limits::check(self.scene.entries.len(), limits::BODIES, "bodies")
    }

    /// One shape for each role that the sources have. `place` names them in warnings.
    fn shapes(
        &mut self,
        sources: &[Source],
        place: &str,
        unit: &'static str,
        count: usize,
    ) -> Result<Vec<(Role, Shape)>> {
        let (mut verdicts, mut members) = (Vec::<Verdict>::new(), BTreeMap::<Role, Vec<Shape>>::new());
        for source in sources.iter().filter(|source| !matches!(source.figure, Figure::Marker)) {
            let verdict = self.chooser.judge(&source.traits);
            if let Some(role) = verdict.0 {
                let (shape, fault) =
                    source.figure.shape(source.map).map_err(|error| Error::new(error).within(place))?;
                fault
                    .inspect(|_| self.warn(format!("{place}: the polygon crosses itself, and was repaired")));
                self.budget.spend_points(limits::point_count(&shape))?;
                members.entry(role).or_default().push(shape);
            }
            if verdicts.iter().all(|known| known.0 != verdict.0 || known.1.is_none()) {
                self.chooser.count(&source.traits.label.layer, &verdict, unit, count);
                verdicts.push(verdict);
            }
        }
        let whole = |(role, mut members): (Role, Vec<Shape>)| match members.len() {
            1 => Ok((role, members.remove(0))),
            _ => Ok((
                role,
                Shape::compound(members.iter().map(|member| member.at(Pose::IDENTITY)))
                    .map_err(|error| Error::new(error).within(place))?,
            )),
        };
        members.into_iter().map(whole).collect()
    }

    /// Adds an object as a body for each role of its sources, or else as a marker of the size of `frame`.
    pub fn object(&mut self, id: &str, pose: Pose, frame: Source, parts: &[Source]) -> Result<()> {
        self.budget.spend_objects(1)?;
        let (place, mut label) =
            (format!("layer {:?}, object {id}", frame.traits.label.layer), frame.traits.label.clone());
        let shapes = self.shapes(
            if parts.is_empty() { std::slice::from_ref(&frame) } else { parts },
            &place,
            "object",
            1,
        )?;
        if shapes.is_empty() {
            let (shape, _) =
                frame.figure.shape(frame.map).map_err(|error| Error::new(error).within(&place))?;
            self.scene.markers.extend(pose.is_finite().then(|| Marker::new(label, shape.at(pose).bounds())));
            return limits::check(self.scene.markers.len(), limits::BODIES, "markers");
        }
        if label.name.is_empty() {
            label.name = format!("{} #{id}", label.layer);
        }
        shapes.into_iter().try_for_each(|(role, shape)| {
            self.push(Entry::labelled(label.clone(), body(shape, role).at(pose)))
                .map_err(|error| error.within(&place))
        })
    }

    /// Adds a layer as a solid grid, a one-way grid, and a body for each other tile, as far as it has any.
    /// `describe` gives the label and the sources of a code, measured from its cell's low corner.
    pub fn cells(
        &mut self,
        layer: &CellLayer,
        mut describe: impl FnMut(u32) -> Result<(Label, Vec<Source>)>,
    ) -> Result<()> {
        let mut counts = BTreeMap::<u32, usize>::new();
        for run in layer
            .patches
            .iter()
            .flat_map(|patch| patch.codes.chunk_by(|a, b| a == b))
            .filter(|run| run[0] != 0)
        {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut stamps = BTreeMap::<Role, BTreeMap<u32, (Label, Shape)>>::new();
        for (code, count) in counts {
            let ((label, sources), place) =
                (describe(code)?, format!("layer {:?}, tile {}", layer.label.layer, code & 0x0fff_ffff));
            for (role, shape) in self.shapes(&sources, &place, "cell", count)? {
                stamps.entry(role).or_default().insert(code, (label.clone(), shape));
            }
        }
        for (role, stamps) in stamps {
            match role {
                Role::Sensor | Role::Movable | Role::Kinematic => layer
                    .cells()
                    .filter_map(|(cell, code)| Some((cell, stamps.get(&code)?)))
                    .try_for_each(|(cell, (label, shape))| {
                        let mut label =
                            Traits { label: layer.label.clone(), ..Traits::default() }.with(label).label;
                        label.name = format!("{} ({}, {})", label.layer, cell[0], cell[1]);
                        self.push(Entry::labelled(label, body(shape.clone(), role).at(layer.corner(cell))))
                    }),
                _ => grid(layer, role, stamps).map_err(Error::new).and_then(|entry| self.push(entry)),
            }
            .map_err(|error| error.within(format!("layer {:?}", layer.label.layer)))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Scene {
        let ((choices, warnings), mut scene) = (self.chooser.finish(), self.scene);
        scene.warnings.extend(warnings);
        Scene { choices, ..scene }
    }
}

fn grid(
    layer: &CellLayer,
    role: Role,
    stamps: BTreeMap<u32, (Label, Shape)>,
) -> std::result::Result<Entry, hairline::ShapeError> {
    let (mut first, mut last) = ([i64::MAX; 2], [i64::MIN; 2]);
    layer.cells().filter(|(_, code)| stamps.contains_key(code)).for_each(|(cell, _)| {
        (first, last) =
            ([first[0].min(cell[0]), first[1].min(cell[1])], [last[0].max(cell[0]), last[1].max(cell[1])]);
    });
    // Cells keep the editor's numbers, unless some are negative.
    let first = first.map(|at| at.min(0));
    let (size, cell_size) = (
        [0, 1].map(|i| u32::try_from(last[i] - first[i] + 1).unwrap_or(u32::MAX)),
        layer.cell_size.map(|size| size as f32),
    );
    let (mut grid, full) =
        (TileGrid::new(size, cell_size)?, Shape::rect_from_corners(Vec2::ZERO, cell_size)?);
    let (mut tiles, mut labels) = (BTreeMap::new(), BTreeMap::new());
    for (code, (label, shape)) in stamps {
        let is_plain = label == Label::default();
        let tile = if is_plain && shape == full { Tile::FULL } else { grid.add_tile(shape)? };
        labels.extend((!is_plain).then_some((tile, label)));
        tiles.insert(code, tile);
    }
    layer.cells().try_for_each(|(cell, code)| {
        tiles.get(&code).map_or(Ok(()), |&tile| grid.set([0, 1].map(|i| (cell[i] - first[i]) as u32), tile))
    })?;
    let name = format!("{}{}", layer.label.layer, if role == Role::OneWay { " (one-way)" } else { "" });
    Ok(Entry {
        label: Label { name, ..layer.label.clone() },
        body: body(grid.into(), role).at(layer.corner(first)),
        tiles: labels,
    })
}
