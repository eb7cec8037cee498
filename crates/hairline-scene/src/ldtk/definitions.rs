//! What a project says of its layers, its tilesets and its entities.

use std::collections::BTreeMap;

use super::custom_data::CustomData;
use super::pair;
use crate::error::Result;
use crate::json::Node;
use crate::limits::Budget;

/// Layers and tilesets are by their unique ids, and entities by their names.
#[derive(Default)]
pub(super) struct Definitions {
    pub layers: BTreeMap<i64, LayerDefinition>,
    pub tilesets: BTreeMap<i64, Tileset>,
    pub entities: BTreeMap<String, EntityDefinition>,
}

pub(super) struct EntityDefinition {
    pub tags: Vec<String>,
    pub size: [f64; 2],
}

#[derive(Default)]
pub(super) struct LayerDefinition {
    pub values: BTreeMap<u32, Value>,
    /// The point of a tile that is at the same point of its cell, as shares of
    /// their sizes.
    pub tile_pivot: [f64; 2],
}

/// A value of an IntGrid. Either name may be empty.
#[derive(Clone, Default)]
pub(super) struct Value {
    pub name: String,
    pub group: String,
}

pub(super) struct Tileset {
    pub name: String,
    pub tile_size: f64,
    /// The tiles that have tags or data.
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Default)]
pub(super) struct Tile {
    pub tags: Vec<String>,
    pub data: CustomData,
}

impl Definitions {
    pub fn read(node: Node, budget: &mut Budget) -> Result<Self> {
        let mut definitions = Self::default();
        for layer in node.items_of("layers")? {
            definitions.layers.insert(
                layer.need("uid")?.whole()?,
                LayerDefinition::read(layer, budget)?,
            );
        }
        for tileset in node.items_of("tilesets")? {
            definitions.tilesets.insert(
                tileset.need("uid")?.whole()?,
                Tileset::read(tileset, budget)?,
            );
        }
        for entity in node.items_of("entities")? {
            let definition = EntityDefinition {
                tags: entity.or_default("tags", tags_of)?,
                size: pair(entity, ["width", "height"])?,
            };
            definitions
                .entities
                .insert(entity.text_of("identifier"), definition);
        }
        Ok(definitions)
    }
}

pub(super) fn tags_of(list: Node) -> Result<Vec<String>> {
    list.list(|tag| Ok(tag.as_text()))
}

impl LayerDefinition {
    fn read(layer: Node, budget: &mut Budget) -> Result<Self> {
        let mut groups = BTreeMap::<i64, String>::new();
        for group in layer.items_of("intGridValuesGroups")? {
            groups.insert(group.need("uid")?.whole()?, group.text_of("identifier"));
        }
        let mut values = BTreeMap::new();
        for value in layer.items_of("intGridValues")? {
            let group = groups.get(&value.or_default("groupUid", Node::whole)?);
            let group = group.cloned().unwrap_or_default();
            budget.spend_text(group.len())?;
            let name = value.text_of("identifier");
            let Some(number) = value.get("value") else {
                return Err(value
                    .error("this IntGrid is from before LDtk 0.8; save it with a later version"));
            };
            values.insert(number.whole()?, Value { name, group });
        }
        Ok(Self {
            values,
            tile_pivot: pair(layer, ["tilePivotX", "tilePivotY"])?,
        })
    }
}

impl Tileset {
    fn read(tileset: Node, budget: &mut Budget) -> Result<Self> {
        let tile_size = tileset.or_default("tileGridSize", Node::number)?.into();
        let mut tiles = BTreeMap::<u32, Tile>::new();
        for tagged in tileset.items_of("enumTags")? {
            let tag = tagged.text_of("enumValueId");
            for number in tagged.items_of("tileIds")? {
                budget.spend_property(&tag, "")?;
                tiles
                    .entry(number.whole()?)
                    .or_default()
                    .tags
                    .push(tag.clone());
            }
        }
        for custom in tileset.items_of("customData")? {
            let tile = tiles.entry(custom.need("tileId")?.whole()?).or_default();
            tile.data = CustomData::read(custom.text_of("data"), tile_size);
        }
        Ok(Self {
            name: tileset.text_of("identifier"),
            tile_size,
            tiles,
        })
    }
}
