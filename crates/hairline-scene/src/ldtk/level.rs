//! Walks each level's layers, and hands what is in them to the builder.

use std::path::Path;

use hairline::Pose;

use super::definitions::{Definitions, LayerDefinition, tags_of};
use super::layout::{Layout, Level, Wanted};
use super::overhang::Overhang;
use super::pair;
use super::tiles::{Placing, Stacks};
use crate::error::{Error, Result};
use crate::files::{Files, resolve};
use crate::json::Node;
use crate::label::Label;
use crate::level::{Affine, Builder, CellLayer, Figure, Lattice, Object, Patch, Piece};
use crate::limits::Budget;
use crate::selection::{Candidate, Kind, TileLayer};

struct Reader<'a, 'b> {
    definitions: &'a Definitions,
    builder: &'a mut Builder<'b>,
}

/// A layer of one level.
struct Layer<'a> {
    node: Node<'a>,
    candidate: Candidate,
    origin: [f64; 2],
    /// From the origin to the far corner of the level.
    room: [f64; 2],
}

pub(crate) fn read(
    root: Node,
    path: &Path,
    files: &mut Files,
    builder: &mut Builder,
    wanted: Wanted,
) -> Result<()> {
    let Some(definitions) = root.get("defs") else {
        return Err(Error::new(
            "this is not a whole LDtk project; open the .ldtk file",
        ));
    };
    let definitions = &Definitions::read(definitions, builder.budget())?;
    let layout = Layout::of(root, wanted)?;
    for diagnostic in layout.diagnostics {
        builder.warn(diagnostic);
    }

    let in_level = |level: &Level, error: Error| error.within(format!("level {:?}", level.name));
    let mut declared = Budget::default();
    for level in &layout.levels {
        check_amounts(level.node, &mut declared).map_err(|error| in_level(level, error))?;
    }
    let mut reader = Reader {
        definitions,
        builder,
    };
    let mut outcome = Ok(());
    for level in &layout.levels {
        let read = reader.level(level, path, files);
        outcome = outcome.and(read.map_err(|error| in_level(level, error)));
        if outcome.is_err() && !files.is_waiting() {
            break;
        }
    }
    outcome?;
    // All the levels have the same layers, so they are judged as one map.
    builder.end_map()
}

/// Adds up what a level says that it holds, so that too much is refused before
/// any of it is built. A level in a file of its own is counted as it is read.
fn check_amounts(level: Node, budget: &mut Budget) -> Result<()> {
    for layer in level.items_of("layerInstances")? {
        budget.spend_objects(layer.items_of("entityInstances")?.len())?;
        if layer.text_of("__type") == "IntGrid" {
            budget.spend_cells(grid_size(layer)?)?;
        }
    }
    Ok(())
}

fn grid_size(layer: Node) -> Result<[u32; 2]> {
    Ok([
        layer.need("__cWid")?.whole()?,
        layer.need("__cHei")?.whole()?,
    ])
}

impl Layer<'_> {
    fn cell_size(&self) -> Result<f64> {
        Ok(self.node.need("__gridSize")?.number()?.into())
    }

    /// The layer, with a code in each of its cells.
    fn with_codes(&self, codes: Vec<u32>) -> Result<CellLayer> {
        let [width, _] = grid_size(self.node)?;
        Ok(CellLayer {
            label: self.candidate.label.clone(),
            patches: vec![Patch {
                first: [0; 2],
                width,
                codes,
            }],
            lattice: Lattice::Orthogonal([self.cell_size()?; 2]),
            origin: self.origin,
        })
    }
}

impl<'a> Reader<'a, '_> {
    fn level(&mut self, level: &Level, project: &Path, files: &mut Files) -> Result<()> {
        match level.node.get("externalRelPath") {
            Some(reference) if !level.node.has("layerInstances") => {
                let path = resolve(project, reference.string()?);
                let text = files.referred(&path, "level file", project)?;
                let read = Node::parse(&text, |node| self.layers(node, level));
                read.map_err(|error| error.in_file(&path))
            }
            _ => self.layers(level.node, level),
        }
    }

    fn layers(&mut self, node: Node, level: &Level) -> Result<()> {
        self.builder.level(&level.name, level.origin, level.size);
        let whole = Candidate::of_level(&level.name);
        for node in node.need("layerInstances")?.items()? {
            let offset = pair(node, ["__pxTotalOffsetX", "__pxTotalOffsetY"])?;
            let label = Label {
                name: node.text_of("__identifier"),
                ..Label::default()
            };
            let layer = Layer {
                node,
                candidate: whole.with_layer(label),
                origin: [0, 1].map(|i| level.origin[i] + offset[i]),
                room: [0, 1].map(|i| level.size[i] - offset[i]),
            };
            layer.candidate.spend(self.builder.budget())?;
            match node.text_of("__type").as_str() {
                "IntGrid" => {
                    self.values(&layer)?;
                    self.tiles(&layer, "autoLayerTiles", TileLayer::LdtkIntGrid)?;
                }
                "AutoLayer" => self.tiles(&layer, "autoLayerTiles", TileLayer::LdtkAuto)?,
                "Tiles" => self.tiles(&layer, "gridTiles", TileLayer::LdtkTiles)?,
                _ => {}
            }
            for (index, entity) in node.items_of("entityInstances")?.into_iter().enumerate() {
                self.entity(&layer, entity, index)?;
            }
        }
        Ok(())
    }

    fn definition_of(&self, layer: &Layer) -> Result<Option<&'a LayerDefinition>> {
        let id = layer.node.need("layerDefUid")?.whole()?;
        Ok(self.definitions.layers.get(&id))
    }

    fn values(&mut self, layer: &Layer) -> Result<()> {
        let size = grid_size(layer.node)?;
        let count = self.builder.budget().spend_cells(size)?;
        let mut codes = layer.node.need("intGridCsv")?.cells(count)?;
        let overhang = Overhang::new(size, layer.cell_size()?, layer.room);
        overhang.mark(&mut codes)?;
        let definition = self.definition_of(layer)?;
        self.builder
            .cells(layer.with_codes(codes)?, |code, budget| {
                let (number, cell_size) = overhang.value_and_size(code);
                let value = definition.and_then(|layer| layer.values.get(&number));
                let value = value.cloned().unwrap_or_default();
                let label = Label {
                    name: number.to_string(),
                    class: value.name,
                    ..Label::default()
                };
                let kind = Kind::Value {
                    number,
                    group: value.group,
                };
                let candidate = layer.candidate.with_tile(kind, label);
                let cell =
                    Piece::new(candidate, Figure::Rect(cell_size), Affine::IDENTITY, budget)?;
                Ok(vec![cell.into()])
            })
    }

    fn tiles(&mut self, layer: &Layer, key: &str, kind: TileLayer) -> Result<()> {
        // This id takes account of a level that has swapped the layer's
        // tileset.
        let tileset = layer.node.optional("__tilesetDefUid", Node::whole)?;
        let tileset = tileset.and_then(|id| self.definitions.tilesets.get(&id));
        let tiles = layer.node.or_default(key, Node::bulk)?;
        let Some(tileset) = tileset.filter(|_| !tiles.is_empty()) else {
            return Ok(());
        };
        let size = grid_size(layer.node)?;
        self.builder.budget().spend_cells(size)?;
        let cell_size = layer.cell_size()?;
        let (stacks, codes) = Stacks::gather(tiles, size, cell_size)?;

        let pivot = self
            .definition_of(layer)?
            .map_or([0.0; 2], |layer| layer.tile_pivot);
        let placing = Placing {
            cell_size,
            offset: pivot.map(|share| share * (cell_size - tileset.tile_size)),
        };
        self.builder
            .cells(layer.with_codes(codes)?, |code, budget| {
                let tiles = stacks.get(code).iter();
                tiles
                    .map(|tile| tile.item(tileset, &layer.candidate, kind, placing, budget))
                    .collect()
            })
    }

    fn entity(&mut self, layer: &Layer, entity: Node, index: usize) -> Result<()> {
        let mut label = Label {
            class: entity.text_of("__identifier"),
            ..Label::default()
        };
        for field in entity.items_of("fieldInstances")? {
            if let Some(value) = field.get("__value") {
                label
                    .properties
                    .insert(field.text_of("__identifier"), value.as_text());
            }
        }
        let mut candidate = layer.candidate.with(&label);
        // Before LDtk 1.0, only its definition has its tags.
        let definition = self.definitions.entities.get(&label.class);
        let tags = match (entity.get("__tags"), definition) {
            (Some(tags), _) => &tags_of(tags)?,
            (None, Some(definition)) => &definition.tags,
            (None, None) => &Vec::new(),
        };
        for tag in tags {
            candidate.add_class(tag);
        }

        let at = entity.need("px")?.point()?;
        let pivot = entity.or_default("__pivot", Node::point)?;
        // Before 0.8, the same goes for its size.
        let size = match definition {
            Some(definition) if !entity.has("width") => definition.size,
            _ => pair(entity, ["width", "height"])?,
        };
        let figure = if size == [0.0; 2] {
            Figure::Marker
        } else {
            Figure::Rect(size)
        };
        let transform = Affine::IDENTITY.moved([0, 1].map(|i| -f64::from(pivot[i]) * size[i]));
        let whole = Piece::new(candidate, figure, transform, self.builder.budget())?;
        self.builder.object(Object {
            id: entity.get("iid").map_or(index.to_string(), Node::as_text),
            pose: Pose::from([0, 1].map(|i| (layer.origin[i] + f64::from(at[i])) as f32)),
            item: whole.into(),
        })
    }
}
