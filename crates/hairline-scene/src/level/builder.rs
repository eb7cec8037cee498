//! Makes a scene of a level's objects and cells.
//!
//! Whether something is solid can depend on the layers after it. So each is
//! judged as the reader hands it over, waits in a queue, and is built at the
//! end of its map.

use std::collections::BTreeMap;

use hairline::Rect;

use super::assembler::Assembler;
use super::cells::CellLayer;
use super::piece::{Item, JudgedPieces, Object};
use crate::choice::{Chooser, Role, Settings, Unit};
use crate::diagnostic::{Diagnostic, DiagnosticKind};
use crate::error::{Error, Result};
use crate::limits::{Budget, PIECES};
use crate::scene::{Level, Scene};
use crate::selection::Selector;

pub(crate) struct Builder<'a> {
    chooser: Chooser<'a>,
    assembler: Assembler<'a>,
    queue: Vec<Queued>,
    /// The first file that could not be read.
    missing: Option<Error>,
}

enum Queued {
    Object(Object, JudgedPieces),
    Cells(CellLayer, BTreeMap<u32, JudgedPieces>),
}

impl<'a> Builder<'a> {
    pub fn new(
        roles: &'a [(Role, Selector)],
        settings: Settings<'a>,
        has_tile_numbers: bool,
    ) -> Self {
        Self {
            chooser: Chooser::new(roles),
            assembler: Assembler::new(settings, has_tile_numbers),
            queue: Vec::new(),
            missing: None,
        }
    }

    pub fn budget(&mut self) -> &mut Budget {
        &mut self.assembler.budget
    }

    pub fn warn(&mut self, diagnostic: Diagnostic) {
        self.assembler.warn(diagnostic);
    }

    /// Notes that a Tiled map came without its project.
    pub fn do_without_class_defaults(&mut self) {
        self.chooser.lacks_class_defaults = true;
    }

    /// Notes a level of an LDtk project, or a map of a Tiled world.
    pub fn level(&mut self, name: &str, corner: [f64; 2], size: [f64; 2]) {
        let [x, y] = corner.map(|value| value as f32);
        self.assembler.scene.levels.push(Level {
            name: name.to_owned(),
            bounds: Rect::new(x, y, size[0] as f32, size[1] as f32),
        });
    }

    /// Goes on without a file, for as long as nothing that collides needs it.
    pub fn do_without(&mut self, error: &Error) {
        let message = format!("{error}; what it says of collision is not known");
        self.warn(Diagnostic::new(DiagnosticKind::MissingFile, message));
        self.missing.get_or_insert_with(|| error.clone());
    }

    /// Adds an object. It becomes a body for each role of its pieces, or else a
    /// marker.
    pub fn object(&mut self, object: Object) -> Result<()> {
        self.budget().spend_objects(1)?;
        let judged = JudgedPieces {
            pieces: object.item.judge(&mut self.chooser),
            unit: Unit::Object,
            count: 1,
        };
        self.queue.push(Queued::Object(object, judged));
        Ok(())
    }

    /// Adds a layer of cells. `items_of` gives what a code stands for, measured
    /// from the corner of its cell.
    pub fn cells(
        &mut self,
        layer: CellLayer,
        mut items_of: impl FnMut(u32, &mut Budget) -> Result<Vec<Item>>,
    ) -> Result<()> {
        let counts = layer.count_codes(PIECES.most);
        PIECES.check(counts.len())?;
        let pieces_before = self.budget().pieces;
        let mut by_code = BTreeMap::new();
        for (code, count) in counts {
            let mut judged = JudgedPieces {
                pieces: Vec::new(),
                unit: Unit::Cell,
                count,
            };
            for item in items_of(code, self.budget())? {
                judged.pieces.extend(item.judge(&mut self.chooser));
            }
            judged.pieces.shrink_to_fit();
            by_code.insert(code, judged);
        }
        if by_code.values().any(JudgedPieces::has_a_role) {
            self.queue.push(Queued::Cells(layer, by_code));
        } else {
            // Most layers are art, and need not be kept.
            self.budget().pieces = pieces_before;
            for judged in by_code.values() {
                judged.record(&mut self.chooser);
            }
        }
        Ok(())
    }

    /// Builds all that has been added since the last call.
    pub fn end_map(&mut self) -> Result<()> {
        for queued in std::mem::take(&mut self.queue) {
            match queued {
                Queued::Object(object, mut judged) => {
                    judged.conclude(&mut self.chooser);
                    let layer = &object.item.whole.candidate.label.layer;
                    let context = format!("layer {layer:?}, object {}", object.id);
                    let built = self.assembler.object(&object, judged, &context);
                    built.map_err(|error| error.within(&context))?;
                }
                Queued::Cells(layer, mut by_code) => {
                    for judged in by_code.values_mut() {
                        judged.conclude(&mut self.chooser);
                    }
                    let context = format!("layer {:?}", layer.label.layer);
                    let built = self.assembler.cells(&layer, by_code, &context);
                    built.map_err(|error| error.within(&context))?;
                }
            }
        }
        self.budget().pieces = 0;
        self.chooser.end_map();
        Ok(())
    }

    pub fn finish(mut self) -> Result<Scene> {
        debug_assert!(self.queue.is_empty());
        // With no walls at all, the missing file is the likely cause.
        if let Some(error) = self.missing
            && !self.chooser.has_terrain()
        {
            return Err(error);
        }
        self.assembler.enclose()?;
        let mut scene = self.assembler.scene;
        self.chooser.finish(&mut scene);
        self.assembler.settings.finish(&mut scene);
        Ok(scene)
    }
}
