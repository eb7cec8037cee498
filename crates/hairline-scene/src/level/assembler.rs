//! Makes the bodies and markers of things whose roles are decided.

use std::collections::BTreeMap;

use hairline::{Pose, Shape};

use super::cells::{Cell, CellLayer};
use super::grid::{Grid, Stamp, Stamps, Start, grid};
use super::outside::Walkable;
use super::piece::{JudgedPieces, Object, Piece};
use super::regions::regions;
use crate::choice::{Matches, Role, Settings};
use crate::diagnostic::{Diagnostic, DiagnosticKind};
use crate::error::{Error, Result};
use crate::label::Label;
use crate::limits::{BODIES, Budget, JOINED_CELLS, POINTS_PER_CELL, point_count};
use crate::scene::{Entry, Marker, Scene};
use crate::selection::Candidate;

/// How many warnings about single objects, tiles and files are kept.
const MAX_WARNINGS: usize = 1000;

pub(super) struct Assembler<'a> {
    pub scene: Scene,
    pub settings: Settings<'a>,
    pub budget: Budget,
    /// This counts the grids' empty cells too, which an infinite map does not
    /// list.
    grid_budget: Budget,
    joined_cells: usize,
    /// Whether labels get the properties "tile" and "tileset".
    has_tile_numbers: bool,
    walkable: Walkable,
}

impl<'a> Assembler<'a> {
    pub fn new(settings: Settings<'a>, has_tile_numbers: bool) -> Self {
        Self {
            scene: Scene::default(),
            settings,
            budget: Budget::default(),
            grid_budget: Budget::default(),
            joined_cells: 0,
            has_tile_numbers,
            walkable: Walkable::default(),
        }
    }

    pub fn warn(&mut self, diagnostic: Diagnostic) {
        let known = &self.scene.diagnostics;
        if known.len() > MAX_WARNINGS || known.contains(&diagnostic) {
            return;
        }
        self.scene.warn(if known.len() < MAX_WARNINGS {
            diagnostic
        } else {
            let message = format!("only the first {MAX_WARNINGS} such warnings are listed");
            Diagnostic::new(DiagnosticKind::Truncated, message)
        });
    }

    /// Makes all that is around the walkable areas solid, if there are any.
    pub fn enclose(&mut self) -> Result<()> {
        let outside = self.walkable.outside(self.scene.bounds());
        let outside = outside.map_err(|error| Error::new(error).within("the walkable area"))?;
        if let Some(shape) = outside {
            let matches = std::mem::take(&mut self.walkable.matches);
            self.push(Entry::new("outside", Role::Solid.body(shape)), &matches)?;
        }
        Ok(())
    }

    pub fn object(&mut self, object: &Object, judged: JudgedPieces, context: &str) -> Result<()> {
        let stamps = self.stamps(judged, context)?;
        let whole = &object.item.whole;
        let mut label = whole.candidate.label.clone();
        self.add_tile_number(&mut label, &whole.candidate);
        if stamps.is_empty() {
            let drawn = whole
                .figure
                .open()
                .draw(whole.transform, &mut self.budget)?;
            self.budget.spend_points(point_count(&drawn.shape))?;
            if object.pose.is_finite() {
                let bounds = drawn.shape.at(object.pose).bounds();
                self.scene.markers.push(Marker::new(label, bounds));
            }
            return Ok(());
        }
        if label.name.is_empty() {
            label.name = format!("{} #{}", label.layer, object.id);
        }
        for (role, stamp) in stamps {
            if role == Role::Walkable {
                self.walkable.matches.extend(stamp.matches);
                self.walkable.add(stamp.shape, object.pose);
            } else {
                let body = role.body(stamp.shape).at(object.pose);
                self.push(Entry::labelled(label.clone(), body), &stamp.matches)?;
            }
        }
        Ok(())
    }

    /// One shape for each role that the pieces have.
    fn stamps(&mut self, judged: JudgedPieces, context: &str) -> Result<BTreeMap<Role, Stamp>> {
        let mut by_role = BTreeMap::<Role, Vec<&Piece>>::new();
        for (piece, decision) in &judged.pieces {
            if let Some(role) = decision.role() {
                by_role.entry(role).or_default().push(piece);
            }
        }
        let mut stamps = BTreeMap::new();
        for (role, pieces) in by_role {
            stamps.insert(role, self.stamp(role, &pieces, context)?);
        }
        Ok(stamps)
    }

    fn stamp(&mut self, role: Role, pieces: &[&Piece], context: &str) -> Result<Stamp> {
        let mut shapes = Vec::new();
        let mut matches = Matches::new();
        for piece in pieces {
            if let Some(error) = &piece.candidate.missing {
                return Err(error.clone());
            }
            let figure = match role {
                Role::Walkable => &piece.figure.closed(),
                _ => &piece.figure,
            };
            let drawn = figure.draw(piece.transform, &mut self.budget)?;
            if drawn.is_repaired {
                let message = format!("{context}: the polygon crosses itself, and was repaired");
                self.warn(Diagnostic::new(DiagnosticKind::RepairedPolygon, message));
            }
            self.budget.spend_points(point_count(&drawn.shape))?;
            matches.extend(self.settings.matching(&piece.candidate));
            shapes.push(drawn.shape);
        }
        // Tiles that are stacked in a cell often have one shape.
        shapes.dedup();
        let shape = match &shapes[..] {
            [only] => only.clone(),
            _ => Shape::compound(shapes.iter().map(|shape| shape.at(Pose::IDENTITY)))
                .map_err(Error::new)?,
        };
        let topmost = &pieces[pieces.len() - 1].candidate;
        let mut label = topmost.tile_label.clone();
        self.add_tile_number(&mut label, topmost);
        Ok(Stamp {
            label,
            shape,
            matches,
        })
    }

    fn add_tile_number(&self, label: &mut Label, candidate: &Candidate) {
        if self.has_tile_numbers
            && let (Some(number), Some(tileset)) = (candidate.tile_number(), candidate.tileset())
        {
            label
                .properties
                .insert("tile".to_owned(), number.to_string());
            label
                .properties
                .insert("tileset".to_owned(), tileset.to_owned());
        }
    }

    pub fn cells(
        &mut self,
        layer: &CellLayer,
        by_code: BTreeMap<u32, JudgedPieces>,
        context: &str,
    ) -> Result<()> {
        let mut by_role = BTreeMap::<Role, Stamps>::new();
        for (code, judged) in by_code {
            let count = judged.count;
            let tile = judged
                .pieces
                .first()
                .and_then(|(piece, _)| piece.candidate.tile_number());
            let tile = format!("tile {}", tile.unwrap_or(code));
            let stamps = self.stamps(judged, &format!("{context}, {tile}"));
            for (role, stamp) in stamps.map_err(|error| error.within(&tile))? {
                if let Role::Walkable | Role::JoinedSensor(_) = role {
                    let weight = point_count(&stamp.shape).div_ceil(POINTS_PER_CELL);
                    JOINED_CELLS.spend(&mut self.joined_cells, count.saturating_mul(weight))?;
                }
                by_role.entry(role).or_default().insert(code, stamp);
            }
        }
        for (role, stamps) in &by_role {
            match role {
                Role::Walkable | Role::Solid | Role::OneWay(_) => {
                    self.build_grid(layer, *role, stamps)?
                }
                Role::JoinedSensor(_) => self.build_regions(layer, *role, stamps)?,
                Role::Sensor | Role::Movable | Role::Kinematic => {
                    self.build_each(layer, *role, stamps)?
                }
            }
        }
        Ok(())
    }

    /// One body for the whole layer.
    fn build_grid(&mut self, layer: &CellLayer, role: Role, stamps: &Stamps) -> Result<()> {
        let grid = grid(
            layer,
            layer.cells(),
            stamps,
            Start::Origin,
            &mut self.grid_budget,
        )?;
        let mut label = layer.label.clone();
        label.name = match role {
            Role::Walkable => {
                let matches = stamps.values().flat_map(|stamp| &stamp.matches);
                self.walkable.matches.extend(matches);
                return self
                    .walkable
                    .add_grid(&grid.tiles, grid.position.into())
                    .map_err(Error::new);
            }
            Role::Solid => label.layer.clone(),
            _ => format!("{} ({role})", label.layer),
        };
        self.push_grid(label, role, grid, stamps)
    }

    /// A body for each group of neighbours.
    fn build_regions(&mut self, layer: &CellLayer, role: Role, stamps: &Stamps) -> Result<()> {
        for region in regions(layer, stamps) {
            let label = label_of(layer, region[0], &stamps[&region[0].code]);
            let cells = region.into_iter();
            let grid = grid(
                layer,
                cells,
                stamps,
                Start::FirstCell,
                &mut self.grid_budget,
            )?;
            self.push_grid(label, role, grid, stamps)?;
        }
        Ok(())
    }

    /// A body for each cell.
    fn build_each(&mut self, layer: &CellLayer, role: Role, stamps: &Stamps) -> Result<()> {
        let place_of = layer.lattice.placer();
        for cell in layer.cells() {
            if let Some(stamp) = stamps.get(&cell.code) {
                let body = role
                    .body(stamp.shape.clone())
                    .at(layer.position(place_of(cell.at)));
                self.push(
                    Entry::labelled(label_of(layer, cell, stamp), body),
                    &stamp.matches,
                )?;
            }
        }
        Ok(())
    }

    fn push_grid(&mut self, label: Label, role: Role, grid: Grid, stamps: &Stamps) -> Result<()> {
        let of_tiles = grid.codes.iter().map(|code| &stamps[code].matches);
        let matches = self.settings.of_grid(of_tiles);
        let entry = Entry {
            label,
            body: role.body(grid.tiles.into()).at(grid.position),
            tiles: grid.labels,
        };
        self.push(entry, &matches)
    }

    fn push(&mut self, mut entry: Entry, matches: &Matches) -> Result<()> {
        if !entry.body.pose().is_finite() {
            return Err(Error::new("the position is out of range"));
        }
        self.budget.spend_label(&entry.label)?;
        entry.body = self.settings.apply(entry.body, matches);
        self.scene.entries.push(entry);
        BODIES.check(self.scene.entries.len())
    }
}

/// The label of a body that is named after a cell.
fn label_of(layer: &CellLayer, cell: Cell, stamp: &Stamp) -> Label {
    let [column, row] = cell.at;
    let mut label = layer.label.clone();
    label.overlay(&stamp.label);
    label.name = format!("{} ({column}, {row})", label.layer);
    label
}
