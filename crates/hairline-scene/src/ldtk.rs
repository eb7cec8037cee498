//! LDtk projects: IntGrid layers and entities.

use std::collections::BTreeMap;
use std::path::Path;

use hairline::Pose;

use crate::error::{Error, Result};
use crate::json::Node;
use crate::level::{Affine, Builder, CellLayer, Figure, Files, Patch, Source, Traits};
use crate::limits::Budget;
use crate::scene::{Label, Scene};
use crate::text::suggestion;

/// The room left between levels in a linear layout, and between worlds, which have no place of their own.
const SPACING: f64 = 64.0;

struct Project<'a, 'f> {
    path: &'a Path,
    files: &'a mut Files<'f>,
    builder: Builder<'a>,
    /// The name of each IntGrid value, by layer and number.
    values: BTreeMap<(i64, u32), String>,
}

fn text(node: Node, key: &str) -> String {
    node.get(key).map(Node::as_text).unwrap_or_default()
}

fn pair(node: Node, keys: [&str; 2]) -> Result<[f64; 2]> {
    Ok([
        node.or_default(keys[0], Node::number)?.into(),
        node.or_default(keys[1], Node::number)?.into(),
    ])
}

fn all<'a>(node: Node<'a>, key: &str) -> Result<Vec<Node<'a>>> {
    node.or_default(key, |list| list.list(Ok))
}

pub(crate) fn read(
    root: Node,
    path: &Path,
    files: &mut Files,
    builder: Builder,
    only: Option<&str>,
) -> Result<Scene> {
    let definitions = root
        .get("defs")
        .ok_or_else(|| Error::new("this is not a whole LDtk project; open the .ldtk file"))?;
    let mut project = Project {
        path,
        files,
        builder,
        values: BTreeMap::new(),
    };
    for layer in all(definitions, "layers")? {
        for value in all(layer, "intGridValues")? {
            project.values.insert(
                (layer.need("uid")?.whole()?, value.need("value")?.whole()?),
                text(value, "identifier"),
            );
        }
    }
    let (worlds, mut names, mut free_y) = (all(root, "worlds")?, Vec::new(), None);
    let mut declared = Budget::default();
    let is_wanted =
        |name: &String| only.is_none_or(|only| only.to_lowercase() == name.to_lowercase());
    for &world in if worlds.is_empty() {
        std::slice::from_ref(&root)
    } else {
        &worlds
    } {
        let (layout, world_name, mut next) = (
            text(world, "worldLayout"),
            text(world, "identifier"),
            [0.0; 2],
        );
        let mut levels = Vec::new();
        for level in all(world, "levels")? {
            let (size, name) = (pair(level, ["pxWid", "pxHei"])?, text(level, "identifier"));
            let axis = ["LinearHorizontal", "LinearVertical"]
                .iter()
                .position(|linear| *linear == layout);
            let origin = if axis.is_some() {
                next
            } else {
                pair(level, ["worldX", "worldY"])?
            };
            if is_wanted(&name) || is_wanted(&world_name) {
                axis.inspect(|&axis| next[axis] += size[axis] + SPACING);
                levels.push((
                    level,
                    origin,
                    size,
                    if worlds.len() > 1 {
                        format!("{world_name}/{name}")
                    } else {
                        name.clone()
                    },
                ));
            }
            names.push(name);
        }
        names.push(world_name);
        let top = levels
            .iter()
            .map(|level| level.1[1])
            .fold(f64::INFINITY, f64::min);
        let shift = free_y.map_or(0.0, |free_y| free_y - top);
        for (level, .., name) in &levels {
            check_amounts(*level, &mut declared)
                .map_err(|error| error.within(format!("level {name:?}")))?;
        }
        for (level, [x, y], size, name) in levels {
            project
                .level(level, [x, y + shift], &name)
                .map_err(|error| error.within(format!("level {name:?}")))?;
            free_y = Some((y + shift + size[1] + SPACING).max(free_y.unwrap_or(f64::MIN)));
        }
    }
    match only.filter(|_| !names.iter().any(is_wanted)) {
        Some(only) => Err(Error::new(format!(
            "there is no level {only:?}; {}",
            suggestion(only, &names.iter().map(String::as_str).collect::<Vec<_>>())
        ))),
        None => Ok(project.builder.finish()),
    }
}

fn grid_size(layer: Node) -> Result<[u32; 2]> {
    Ok([
        layer.need("__cWid")?.whole()?,
        layer.need("__cHei")?.whole()?,
    ])
}

/// Adds up what a level says that it holds, so that too much is refused before any of it is built.
/// A level in a file of its own is counted as it is read.
fn check_amounts(level: Node, budget: &mut Budget) -> Result<()> {
    for layer in all(level, "layerInstances")? {
        budget.spend_objects(all(layer, "entityInstances")?.len())?;
        if text(layer, "__type") == "IntGrid" {
            budget.spend_cells(grid_size(layer)?)?;
        }
    }
    Ok(())
}

impl Project<'_, '_> {
    fn level(&mut self, level: Node, origin: [f64; 2], name: &str) -> Result<()> {
        match (level.get("layerInstances"), level.get("externalRelPath")) {
            (None, Some(reference)) => {
                let path = Files::resolve(self.path, &reference.string()?);
                let text = self.files.referred(&path, "level file", self.path)?;
                Node::parse(&text, |level| self.layers(level, origin, name))
                    .map_err(|error| error.in_file(&path))
            }
            _ => self.layers(level, origin, name),
        }
    }

    fn layers(&mut self, level: Node, origin: [f64; 2], name: &str) -> Result<()> {
        for layer in level.need("layerInstances")?.items()? {
            let offset = pair(layer, ["__pxTotalOffsetX", "__pxTotalOffsetY"])?;
            let (origin, label) = (
                [origin[0] + offset[0], origin[1] + offset[1]],
                Label {
                    layer: format!("{name}/{}", text(layer, "__identifier")),
                    ..Label::default()
                },
            );
            let traits = Traits {
                label,
                is_in_level: true,
                ..Traits::default()
            };
            if text(layer, "__type") == "IntGrid" {
                self.int_grid(layer, origin, &traits)?;
            }
            for (index, entity) in all(layer, "entityInstances")?.into_iter().enumerate() {
                self.entity(entity, index, origin, &traits)?;
            }
        }
        Ok(())
    }

    fn int_grid(&mut self, layer: Node, origin: [f64; 2], traits: &Traits) -> Result<()> {
        let (size, uid) = (grid_size(layer)?, layer.need("layerDefUid")?.whole()?);
        let patches = [Patch {
            first: [0; 2],
            width: size[0],
            codes: layer
                .need("intGridCsv")?
                .cells(self.builder.budget.spend_cells(size)?)?,
        }];
        let cell_size = [layer.need("__gridSize")?.number()?.into(); 2];
        self.builder.cells(
            &CellLayer {
                label: traits.label.clone(),
                patches: &patches,
                place: &|cell| cell,
                cell_size,
                origin,
            },
            |value| {
                let label = Label {
                    name: value.to_string(),
                    class: self.values.get(&(uid, value)).cloned().unwrap_or_default(),
                    ..Label::default()
                };
                let traits = Traits {
                    value: Some(value),
                    ..traits.with(&label)
                };
                Ok((
                    label,
                    vec![Source {
                        traits,
                        figure: Figure::Rect(cell_size),
                        map: Affine::IDENTITY,
                    }],
                ))
            },
        )
    }

    fn entity(
        &mut self,
        entity: Node,
        index: usize,
        origin: [f64; 2],
        traits: &Traits,
    ) -> Result<()> {
        let fields = all(entity, "fieldInstances")?
            .into_iter()
            .filter(|field| field.get("__value").is_some());
        let properties = fields
            .map(|field| (text(field, "__identifier"), text(field, "__value")))
            .collect();
        let mut traits = traits.with(&Label {
            class: text(entity, "__identifier"),
            properties,
            ..Label::default()
        });
        traits
            .classes
            .extend(all(entity, "__tags")?.into_iter().map(Node::as_text));
        let (at, pivot, size) = (
            entity.need("px")?.point()?,
            entity.or_default("__pivot", Node::point)?,
            pair(entity, ["width", "height"])?,
        );
        let map = Affine::IDENTITY.moved([0, 1].map(|i| -f64::from(pivot[i]) * size[i]));
        let (pose, figure) = (
            Pose::from([0, 1].map(|i| (origin[i] + f64::from(at[i])) as f32)),
            if size == [0.0; 2] {
                Figure::Marker
            } else {
                Figure::Rect(size)
            },
        );
        self.builder.object(
            &entity.get("iid").map_or(index.to_string(), Node::as_text),
            pose,
            Source {
                traits,
                figure,
                map,
            },
            &[],
        )
    }
}
