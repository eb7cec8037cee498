//! Walks a map's layers, and hands what is in them to the builder.

use std::path::Path;

use hairline::Pose;

use super::cells::{extents, patches};
use super::classes::{Classes, Owner};
use super::element::Element;
use super::library::{Library, TileRef, Tilesets};
use super::object::Object;
use super::orientation::Orientation;
use super::properties::Description;
use super::tile::ShownTile;
use super::tileset::{Gid, Target};
use super::world::{PlacedMap, maps_of};
use crate::error::{Error, Result};
use crate::files::{Files, Lookup};
use crate::json::Node;
use crate::level::{self, Affine, Builder, CellLayer, Figure, Item, Piece};
use crate::limits::Budget;
use crate::selection::Candidate;

const LAYER_TAGS: &[&str] = &["layer", "objectgroup", "group"];

/// Reads a map, or all the maps of a world.
pub(crate) struct Reader<'a, 'f, 'b> {
    library: Library<'a, 'f>,
    builder: &'a mut Builder<'b>,
    classes: Classes,
    /// What the maps say that they hold.
    declared: Budget,
}

struct Map<'a> {
    path: &'a Path,
    orientation: Orientation,
    tilesets: Tilesets,
}

/// A layer or a group, as what is inside it sees it.
struct Layer {
    candidate: Candidate,
    origin: [f64; 2],
}

impl<'a, 'f, 'b> Reader<'a, 'f, 'b> {
    pub fn new(
        files: &'a mut Files<'f>,
        builder: &'a mut Builder<'b>,
        project: Option<&Path>,
    ) -> Result<Self> {
        let classes = match project {
            Some(path) => Classes::read(path, files, builder.budget())?,
            None => {
                builder.do_without_class_defaults();
                Classes::default()
            }
        };
        Ok(Self {
            library: Library::new(files),
            builder,
            classes,
            declared: Budget::default(),
        })
    }

    pub fn lone_map(&mut self, root: Element, path: &Path) -> Result<()> {
        self.map(root, path, Candidate::of_level(""), [0.0; 2])
    }

    /// Reads the maps of a world, or `only` one of them.
    pub fn world(&mut self, root: Node, path: &Path, only: Option<&str>) -> Result<()> {
        let mut outcome = Ok(());
        for map in maps_of(root, path, self.library.files, only)? {
            let read = self.map_file(&map, path);
            outcome = outcome.and(read);
            if outcome.is_err() && !self.library.files.is_waiting() {
                break;
            }
        }
        outcome
    }

    fn map_file(&mut self, map: &PlacedMap, world: &Path) -> Result<()> {
        let text = self.library.files.referred(&map.path, "map", world)?;
        let read = Element::parse(&text, |root| self.placed_map(root, map));
        read.map_err(|error| error.in_file(&map.path))
    }

    fn placed_map(&mut self, root: Element, map: &PlacedMap) -> Result<()> {
        self.map(
            root,
            &map.path,
            Candidate::of_level(&map.name),
            map.position,
        )?;
        let mut size = map.size;
        // Old worlds do not give it.
        if size.contains(&0.0) {
            let cells = root.pair(["width", "height"])?;
            let tile_size = root.pair(["tilewidth", "tileheight"])?;
            size = [0, 1].map(|i| cells[i] * tile_size[i]);
        }
        self.builder.level(&map.name, map.position, size);
        Ok(())
    }

    fn map(
        &mut self,
        root: Element,
        path: &Path,
        level: Candidate,
        position: [f64; 2],
    ) -> Result<()> {
        root.check_kind("map")?;
        let orientation = Orientation::read(root)?;
        check_amounts(root, &mut self.declared)?;
        let map = Map {
            path,
            orientation,
            tilesets: self.library.tilesets_of(root, path, self.builder)?,
        };
        let whole = Layer {
            candidate: level,
            origin: add(position, orientation.origin),
        };
        self.layers(&map, root, &whole)?;
        self.builder.end_map()
    }

    fn layers(&mut self, map: &Map, group: Element, outer: &Layer) -> Result<()> {
        for element in group.children(LAYER_TAGS, "layers")? {
            let budget = self.builder.budget();
            let description = Description::read(element, budget)?;
            let layer = Layer {
                candidate: outer.candidate.with_layer(self.classes.complete(
                    &description,
                    Owner::Layer,
                    budget,
                )?),
                origin: add(outer.origin, element.pair(["offsetx", "offsety"])?),
            };
            layer.candidate.spend(budget)?;
            match element.kind().as_str() {
                "group" => self.layers(map, element, &layer)?,
                "layer" | "tilelayer" => {
                    let read = self.tile_layer(map, element, &layer);
                    let name = &layer.candidate.label.layer;
                    read.map_err(|error| error.within(format!("layer {name:?}")))?;
                }
                "objectgroup" => {
                    for object in element.children(&["object"], "objects")? {
                        self.object(map, object, &layer)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn tile_layer(&mut self, map: &Map, element: Element, layer: &Layer) -> Result<()> {
        let Orientation {
            lattice,
            tile_size,
            is_hexagonal,
            ..
        } = map.orientation;
        let cells = CellLayer {
            label: layer.candidate.label.clone(),
            patches: patches(element)?,
            lattice,
            origin: layer.origin,
        };
        self.builder.cells(cells, |gid, budget| {
            // An empty cell can still have flags.
            if Gid(gid).number() == 0 {
                return Ok(Vec::new());
            }
            let tile = map.tilesets.find(gid)?;
            let size = if tile.tileset.is_drawn_at_grid_size {
                tile_size
            } else {
                tile.tileset.size(tile.gid)
            };
            let target = Target {
                bottom_left: lattice.foot(),
                size,
                is_hexagonal,
            };
            let drawing = tile.tileset.drawing(tile.gid, target);
            let shown = ShownTile {
                tile: &tile,
                object: &Description::default(),
                classes: &self.classes,
            };
            let candidate = shown.candidate(&layer.candidate, budget)?;
            let shapes = shown.shapes(&candidate, drawing, budget)?;
            let whole = Piece::new(candidate, lattice.outline(), Affine::IDENTITY, budget)?;
            Ok(vec![Item { whole, shapes }])
        })
    }

    fn object(&mut self, map: &Map, element: Element, layer: &Layer) -> Result<()> {
        let mut object = Object::read(element, self.builder.budget())?;
        let mut tile = None;
        let mut missing = None;
        match self.library.template_of(&object, map.path, self.builder)? {
            Some(Lookup::Found(template)) => {
                object.inherit(&template.object, self.builder.budget())?;
                if object.gid.is_none() {
                    tile = self.library.tile_of(&template, self.builder)?;
                }
            }
            Some(Lookup::Missing(error)) => missing = Some(error),
            None => {}
        }
        if let Some(gid) = object.gid {
            tile = Some(
                map.tilesets
                    .find(gid)
                    .map_err(|error| element.error(error))?,
            );
        }

        // Rotation is about the object's own (x, y), and on the screen: after
        // any projection.
        let projection = map.orientation.projection;
        let position = projection.moved(layer.origin).apply(object.position);
        let pose = Pose::from_degrees(position.map(|value| value as f32), object.degrees() as f32);
        let item = match tile {
            Some(tile) => self.tile_object(map, &object, &tile, layer, missing)?,
            None => self.plain_object(&object, projection, layer, missing)?,
        };
        self.builder.object(level::Object {
            id: object.id,
            pose,
            item,
        })
    }

    fn plain_object(
        &mut self,
        object: &Object,
        projection: Affine,
        layer: &Layer,
        missing: Option<Error>,
    ) -> Result<Item> {
        let label =
            self.classes
                .complete(&object.description, Owner::Object, self.builder.budget())?;
        let mut candidate = layer.candidate.with(&label);
        // Without its template it would pass for a point, which no selector
        // chooses.
        let figure = if missing.is_some() {
            Figure::Rect([0.0; 2])
        } else {
            object.figure()
        };
        candidate.missing = missing;
        Piece::new(candidate, figure, projection, self.builder.budget()).map(Item::from)
    }

    fn tile_object(
        &mut self,
        map: &Map,
        object: &Object,
        tile: &TileRef,
        layer: &Layer,
        missing: Option<Error>,
    ) -> Result<Item> {
        let own_size = tile.tileset.size(tile.gid);
        let size = [0, 1].map(|i| {
            object.size[i]
                .filter(|&side| side != 0.0)
                .unwrap_or(own_size[i])
        });
        let alignment = tile.tileset.alignment.unwrap_or(map.orientation.alignment);
        let target = Target {
            bottom_left: [-alignment[0] * size[0], (1.0 - alignment[1]) * size[1]],
            size,
            is_hexagonal: map.orientation.is_hexagonal,
        };
        let drawing = tile.tileset.drawing(tile.gid, target);

        let budget = self.builder.budget();
        let shown = ShownTile {
            tile,
            object: &object.description,
            classes: &self.classes,
        };
        let mut candidate = shown.candidate(&layer.candidate, budget)?;
        candidate.missing = candidate.missing.or(missing);
        let shapes = shown.shapes(&candidate, drawing, budget)?;
        let whole = Piece::new(candidate, Figure::Rect(own_size), drawing, budget)?;
        Ok(Item { whole, shapes })
    }
}

/// Adds up what the layers say that they hold, so that too much is refused
/// before any of it is built.
fn check_amounts(group: Element, budget: &mut Budget) -> Result<()> {
    for layer in group.children(LAYER_TAGS, "layers")? {
        budget.spend_objects(layer.children(&["object"], "objects")?.len())?;
        if let "layer" | "tilelayer" = layer.kind().as_str() {
            let name = layer.text("name").unwrap_or_default();
            let in_layer = |error: Error| error.within(format!("layer {name:?}"));
            for extent in extents(layer).map_err(in_layer)? {
                budget.spend_cells(extent.size).map_err(in_layer)?;
            }
        }
        check_amounts(layer, budget)?;
    }
    Ok(())
}

fn add(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}
