//! Walks a map's layers, with the tilesets and templates that they refer to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use hairline::Pose;

use super::cells::{Extent, extents, patches};
use super::element::Element;
use super::object::{Object, isometric};
use super::tileset::{NUMBER, Tileset};
use crate::error::{Error, Result};
use crate::json::Node;
use crate::level::{Affine, Builder, CellLayer, Figure, Files, Source, Traits};
use crate::limits::Budget;
use crate::scene::{Label, Scene};

const LAYER_TAGS: &[&str] = &["layer", "objectgroup", "group"];

/// Tilesets with their first ids.
type Tilesets = Vec<(u32, Rc<Tileset>)>;

/// A tileset, and a tile's number within it with its flags.
type TileRef = (Rc<Tileset>, u32);

struct Map<'a, 'f> {
    path: &'a Path,
    files: &'a mut Files<'f>,
    builder: Builder<'a>,
    tile_size: [f64; 2],
    is_isometric: bool,
    tilesets: Tilesets,
    loaded: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<(Object, Option<TileRef>)>>,
}

pub(crate) fn read(text: &str, path: &Path, files: &mut Files, builder: Builder) -> Result<Scene> {
    Element::parse(text, |root| read_map(root, path, files, builder))
}

pub(crate) fn read_json(
    root: Node,
    path: &Path,
    files: &mut Files,
    builder: Builder,
) -> Result<Scene> {
    read_map(Element::Json(root), path, files, builder)
}

fn read_map(root: Element, path: &Path, files: &mut Files, builder: Builder) -> Result<Scene> {
    if !["map", ""].contains(&root.kind().as_str()) {
        return Err(root.error(format!("this is a {:?}, not a Tiled map", root.kind())));
    }
    let is_isometric = match root.text("orientation").as_deref() {
        Some("orthogonal") | None => false,
        Some("isometric") => true,
        Some(other) => {
            return Err(root.error(format!(
                "the orientation {other:?} is not supported; only orthogonal and isometric are"
            )));
        }
    };
    let tile_size = [root.need::<u32>("tilewidth")?, root.need("tileheight")?].map(f64::from);
    if tile_size.contains(&0.0) {
        return Err(root.error("the tiles have no size"));
    }
    check_amounts(root, &mut Budget::default())?;
    let mut map = Map {
        path,
        files,
        builder,
        tile_size,
        is_isometric,
        tilesets: Vec::new(),
        loaded: BTreeMap::new(),
        templates: BTreeMap::new(),
    };
    for tileset in root.children(&["tileset"], "tilesets")? {
        let loaded = map.tileset(tileset, path)?;
        map.tilesets.push(loaded);
    }
    map.tilesets.sort_by_key(|(first, _)| *first);
    // An isometric map's top corner is drawn so that its left corner is at x = 0.
    let origin = if is_isometric {
        [root.pair(["width", "height"])?[1] * tile_size[0] / 2.0, 0.0]
    } else {
        [0.0; 2]
    };
    map.layers(root, origin, &Traits::default())?;
    Ok(map.builder.finish())
}

/// Adds up what the layers say that they hold, so that too much is refused before any of it is built.
fn check_amounts(group: Element, budget: &mut Budget) -> Result<()> {
    for layer in group.children(LAYER_TAGS, "layers")? {
        budget.spend_objects(layer.children(&["object"], "objects")?.len())?;
        if ["layer", "tilelayer"].contains(&layer.kind().as_str()) {
            let name = layer.text("name").unwrap_or_default();
            let spend = |extent: Extent| budget.spend_cells(extent.size).map(drop);
            let spent = extents(layer).and_then(|extents| extents.into_iter().try_for_each(spend));
            spent.map_err(|error| error.within(format!("layer {name:?}")))?;
        }
        check_amounts(layer, budget)?;
    }
    Ok(())
}

fn find(tilesets: &[(u32, Rc<Tileset>)], gid: u32) -> Result<TileRef> {
    let found = tilesets[..tilesets.partition_point(|(first, _)| *first <= gid & NUMBER)].last();
    found
        .map(|(first, tileset)| (tileset.clone(), gid - first))
        .ok_or_else(|| Error::new(format!("tile {} is in no tileset", gid & NUMBER)))
}

impl Map<'_, '_> {
    fn tileset(&mut self, element: Element, from: &Path) -> Result<(u32, Rc<Tileset>)> {
        let (first, Some(source)) = (element.need("firstgid")?, element.text("source")) else {
            return Ok((element.need("firstgid")?, Rc::new(Tileset::read(element)?)));
        };
        let path = Files::resolve(from, &source);
        if !self.loaded.contains_key(&path) {
            let tileset =
                Element::parse(
                    &self.files.referred(&path, "tileset", from)?,
                    |root| match (root.text("source"), root.kind().as_str()) {
                        (Some(source), _) if Files::resolve(&path, &source) == path => {
                            Err(root.error("the tileset refers to itself"))
                        }
                        (Some(source), _) => Err(root.error(format!(
                            "a tileset file cannot refer to another, {source:?}"
                        ))),
                        (None, "tileset" | "") => Tileset::read(root),
                        (None, other) => {
                            Err(root.error(format!("this is a {other:?}, not a tileset")))
                        }
                    },
                );
            self.loaded.insert(
                path.clone(),
                Rc::new(tileset.map_err(|error| error.in_file(&path))?),
            );
        }
        Ok((first, self.loaded[&path].clone()))
    }

    fn template(&mut self, reference: &str) -> Result<Rc<(Object, Option<TileRef>)>> {
        let path = Files::resolve(self.path, reference);
        if !self.templates.contains_key(&path) {
            let template = Element::parse(
                &self.files.referred(&path, "template", self.path)?,
                |root| {
                    let object = Object::read(
                        root.child("object")
                            .ok_or_else(|| root.error("the template has no object"))?,
                    )?;
                    if let Some(other) = &object.template {
                        let is_itself = Files::resolve(&path, other) == path;
                        return Err(root.error(if is_itself {
                            "the template refers to itself".to_owned()
                        } else {
                            format!("a template cannot refer to another, {other:?}")
                        }));
                    }
                    let tilesets = Vec::from_iter(
                        root.child("tileset")
                            .map(|tileset| self.tileset(tileset, &path))
                            .transpose()?,
                    );
                    let tile = object.gid.map(|gid| find(&tilesets, gid)).transpose()?;
                    Ok((object, tile))
                },
            );
            self.templates.insert(
                path.clone(),
                Rc::new(template.map_err(|error| error.in_file(&path))?),
            );
        }
        Ok(self.templates[&path].clone())
    }

    fn layers(&mut self, group: Element, origin: [f64; 2], outer: &Traits) -> Result<()> {
        for layer in group.children(LAYER_TAGS, "layers")? {
            let (name, offset) = (
                layer.text("name").unwrap_or_default(),
                layer.pair(["offsetx", "offsety"])?,
            );
            let mut traits = outer.with(&Label {
                properties: layer.properties()?,
                ..Label::default()
            });
            traits.label.layer = if outer.label.layer.is_empty() {
                name
            } else {
                format!("{}/{name}", outer.label.layer)
            };
            traits.classes.extend(layer.text("class"));
            let origin = [origin[0] + offset[0], origin[1] + offset[1]];
            match layer.kind().as_str() {
                "group" => self.layers(layer, origin, &traits)?,
                "layer" | "tilelayer" => self.tiles(layer, origin, &traits)?,
                "objectgroup" => layer
                    .children(&["object"], "objects")?
                    .into_iter()
                    .try_for_each(|object| self.object(object, origin, &traits))?,
                _ => {}
            }
        }
        Ok(())
    }

    fn tiles(&mut self, layer: Element, origin: [f64; 2], traits: &Traits) -> Result<()> {
        let in_layer = |error: Error| error.within(format!("layer {:?}", traits.label.layer));
        let ([width, height], patches) = (self.tile_size, patches(layer).map_err(in_layer)?);
        let label = traits.label.clone();
        // Diamonds fall on a square grid of half their size, each reaching over two cells by two.
        let (cells, whole) = match self.is_isometric {
            false => (
                CellLayer {
                    label,
                    patches: &patches,
                    place: &|cell| cell,
                    cell_size: [width, height],
                    origin,
                },
                Figure::Rect([width, height]),
            ),
            true => (
                CellLayer {
                    label,
                    patches: &patches,
                    place: &|[x, y]| [x - y - 1, x + y],
                    cell_size: [width / 2.0, height / 2.0],
                    origin,
                },
                Figure::Polygon(vec![
                    [width / 2.0, 0.0],
                    [width, height / 2.0],
                    [width / 2.0, height],
                    [0.0, height / 2.0],
                ]),
            ),
        };
        self.builder.cells(&cells, |gid| {
            if gid & NUMBER == 0 {
                return Ok(Default::default());
            }
            let (tileset, code) = find(&self.tilesets, gid).map_err(in_layer)?;
            let (label, size) = (
                tileset.label(code),
                if tileset.is_drawn_at_grid_size {
                    [width, height]
                } else {
                    tileset.size(code)
                },
            );
            let traits = traits.with(&label);
            let mut sources =
                tileset.shapes(code, tileset.drawing(code, [0.0, height], size), &traits);
            sources.extend(sources.is_empty().then(|| Source {
                traits,
                figure: whole.clone(),
                map: Affine::IDENTITY,
            }));
            Ok((label, sources))
        })
    }

    fn object(&mut self, element: Element, origin: [f64; 2], layer: &Traits) -> Result<()> {
        let mut object = Object::read(element)?;
        let mut tile = object
            .gid
            .map(|gid| find(&self.tilesets, gid).map_err(|error| element.error(error)))
            .transpose()?;
        if let Some(template) = object
            .template
            .clone()
            .map(|reference| self.template(&reference))
            .transpose()?
        {
            object.inherit(&template.0);
            tile = tile.or_else(|| template.1.clone());
        }
        // Rotation is about the object's own (x, y), and on the screen: after any projection.
        let projection = if self.is_isometric {
            isometric(self.tile_size)
        } else {
            Affine::IDENTITY
        };
        let pose = Pose::from_degrees(
            projection
                .moved(origin)
                .apply(object.position)
                .map(|value| value as f32),
            object.degrees.unwrap_or(0.0) as f32,
        );
        let Some((tileset, code)) = tile else {
            return self.builder.object(
                &object.id,
                pose,
                Source {
                    traits: layer.with(&object.label),
                    figure: object.figure(),
                    map: projection,
                },
                &[],
            );
        };
        let (traits, own) = (
            layer.with(&tileset.label(code)).with(&object.label),
            tileset.size(code),
        );
        let size = [0, 1].map(|i| object.size[i].filter(|&side| side != 0.0).unwrap_or(own[i]));
        let anchor = tileset.alignment.unwrap_or(if self.is_isometric {
            [0.5, 1.0]
        } else {
            [0.0, 1.0]
        });
        let drawing = tileset.drawing(
            code,
            [-anchor[0] * size[0], (1.0 - anchor[1]) * size[1]],
            size,
        );
        let shapes = tileset.shapes(code, drawing, &traits);
        self.builder.object(
            &object.id,
            pose,
            Source {
                traits,
                figure: Figure::Rect(own),
                map: drawing,
            },
            &shapes,
        )
    }
}
