//! A scene as a reply. `src/levels/scene.ts` reads it in the same order.

use hairline::{BodyId, World, WorldError};
use hairline_scene::{Label, Scene, Selector};
use hairline_wire::{Bytes, Items, Reply, Write};

/// A scene, and a world of its bodies.
pub struct Loaded {
    scene: Scene,
    world: World,
    ids: Vec<BodyId>,
}

impl Loaded {
    pub fn new(scene: Scene) -> Result<Self, WorldError> {
        let (world, ids) = scene.to_world()?;
        Ok(Self { scene, world, ids })
    }
}

fn fields_of(label: Label) -> impl Write {
    (
        label.name,
        label.class,
        label.layer,
        Items(label.properties),
    )
}

fn texts_of(selectors: Vec<Selector>) -> impl Write {
    Items(selectors.into_iter().map(|selector| selector.to_string()))
}

impl Write for Loaded {
    fn write(self, reply: &mut Reply) {
        let scene = self.scene;
        reply.write(Bytes(self.world.snapshot().to_bytes()));
        reply.write(scene.bounds());

        reply.write(scene.entries.len());
        for (entry, id) in scene.entries.into_iter().zip(self.ids) {
            reply.write((fields_of(entry.label), id, entry.tiles.len()));
            for (tile, label) in entry.tiles {
                reply.write((tile, fields_of(label)));
            }
        }
        reply.write(scene.markers.len());
        for marker in scene.markers {
            reply.write((fields_of(marker.label), marker.position, marker.bounds));
        }
        reply.write(scene.ignored);
        reply.write(scene.levels.len());
        for level in scene.levels {
            reply.write((level.name, level.bounds));
        }
        reply.write((scene.choices, scene.warnings));
        reply.write(scene.diagnostics.len());
        for diagnostic in scene.diagnostics {
            reply.write((diagnostic.kind.to_string(), diagnostic.message));
            reply.write(texts_of(diagnostic.subjects));
            reply.write(texts_of(diagnostic.suggestions));
        }
    }
}
