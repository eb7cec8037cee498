//! The tilesets and templates that maps refer to, each read once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::element::Element;
use super::object::Object;
use super::tileset::{Gid, Tileset};
use crate::diagnostic::{Diagnostic, DiagnosticKind};
use crate::error::{Error, Result};
use crate::files::{Files, Lookup, resolve, stem};
use crate::level::{Builder, Figure};

pub(super) struct Library<'a, 'f> {
    pub files: &'a mut Files<'f>,
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Lookup<Rc<Template>>>,
}

/// A tile of a tileset, with its flags.
#[derive(Clone)]
pub(super) struct TileRef {
    pub tileset: Rc<Tileset>,
    pub gid: Gid,
}

/// The tilesets of a map or a template, by the first id that each has there.
#[derive(Default)]
pub(super) struct Tilesets(pub BTreeMap<u32, Rc<Tileset>>);

pub(super) struct Template {
    pub object: Object,
    path: PathBuf,
    /// The first id of its tileset, and that tileset's file.
    tileset: Option<(u32, PathBuf)>,
}

impl Tilesets {
    pub fn find(&self, gid: u32) -> Result<TileRef> {
        let number = Gid(gid).number();
        match self.0.range(..=number).next_back() {
            Some((first, tileset)) => Ok(TileRef {
                tileset: tileset.clone(),
                gid: Gid(gid - first),
            }),
            None => Err(Error::new(format!("tile {number} is in no tileset"))),
        }
    }
}

impl<'a, 'f> Library<'a, 'f> {
    pub fn new(files: &'a mut Files<'f>) -> Self {
        Self {
            files,
            tilesets: BTreeMap::new(),
            templates: BTreeMap::new(),
        }
    }

    pub fn tilesets_of(
        &mut self,
        map: Element,
        path: &Path,
        builder: &mut Builder,
    ) -> Result<Tilesets> {
        let mut tilesets = Tilesets::default();
        for element in map.children(&["tileset"], "tilesets")? {
            let first = element.need("firstgid")?;
            let tileset = match element.text("source") {
                Some(source) => self.tileset_file(&resolve(path, &source), path, builder)?,
                None => Rc::new(self.tileset(element, path, builder)?),
            };
            tilesets.0.insert(first, tileset);
        }
        Ok(tilesets)
    }

    fn tileset_file(
        &mut self,
        path: &Path,
        from: &Path,
        builder: &mut Builder,
    ) -> Result<Rc<Tileset>> {
        if let Some(tileset) = self.tilesets.get(path) {
            return Ok(tileset.clone());
        }
        let tileset = match self.files.referred_if_there(path, "tileset", from)? {
            Lookup::Found(text) => {
                let tileset = Element::parse(&text, |root| {
                    check_no_reference(root, "source", "tileset", path)?;
                    root.check_kind("tileset")?;
                    self.tileset(root, path, builder)
                });
                tileset.map_err(|error| error.in_file(path))?
            }
            Lookup::Missing(error) => {
                builder.do_without(&error);
                Tileset::missing(stem(path), error)
            }
        };
        let tileset = Rc::new(tileset);
        self.tilesets.insert(path.to_owned(), tileset.clone());
        Ok(tileset)
    }

    /// Reads a tileset, and the templates of its tiles' shapes.
    fn tileset(&mut self, element: Element, path: &Path, builder: &mut Builder) -> Result<Tileset> {
        let mut tileset = Tileset::read(element, builder.budget())?;
        for tile in tileset.tiles.values_mut() {
            for shape in &mut tile.shapes {
                match self.template_of(shape, path, builder)? {
                    Some(Lookup::Found(template)) => {
                        shape.inherit(&template.object, builder.budget())?
                    }
                    Some(Lookup::Missing(error)) => tile.missing = Some(error),
                    None => {}
                }
            }
            tile.shapes
                .retain(|shape| !matches!(shape.figure(), Figure::Marker));
        }
        if let Some(number) = tileset.unsized_tile() {
            let message = format!(
                "the tileset {:?} does not give the size of tile {number}, so its shapes may be \
                 out of place; save it again in Tiled, with its images at hand",
                tileset.description.label.name
            );
            builder.warn(Diagnostic::new(DiagnosticKind::UnknownTileSize, message));
        }
        Ok(tileset)
    }

    /// The template of an object of the file `from`, if it has one.
    pub fn template_of(
        &mut self,
        object: &Object,
        from: &Path,
        builder: &mut Builder,
    ) -> Result<Option<Lookup<Rc<Template>>>> {
        let Some(reference) = &object.template else {
            return Ok(None);
        };
        let path = resolve(from, reference);
        if let Some(known) = self.templates.get(&path) {
            return Ok(Some(known.clone()));
        }
        let template = match self.files.referred_if_there(&path, "template", from)? {
            Lookup::Found(text) => {
                let template = Element::parse(&text, |root| Template::read(root, &path, builder));
                Lookup::Found(Rc::new(template.map_err(|error| error.in_file(&path))?))
            }
            Lookup::Missing(error) => {
                builder.do_without(&error);
                Lookup::Missing(error)
            }
        };
        self.templates.insert(path, template.clone());
        Ok(Some(template))
    }

    /// The tile that a template shows, which is numbered by the template's own
    /// tileset.
    pub fn tile_of(
        &mut self,
        template: &Template,
        builder: &mut Builder,
    ) -> Result<Option<TileRef>> {
        let Some(gid) = template.object.gid else {
            return Ok(None);
        };
        let mut tilesets = Tilesets::default();
        if let Some((first, path)) = &template.tileset {
            tilesets
                .0
                .insert(*first, self.tileset_file(path, &template.path, builder)?);
        }
        let tile = tilesets
            .find(gid)
            .map_err(|error| error.in_file(&template.path))?;
        Ok(Some(tile))
    }
}

impl Template {
    fn read(root: Element, path: &Path, builder: &mut Builder) -> Result<Self> {
        let Some(object) = root.child("object") else {
            return Err(root.error("the template has no object"));
        };
        check_no_reference(object, "template", "template", path)?;
        let mut template = Self {
            object: Object::read(object, builder.budget())?,
            path: path.to_owned(),
            tileset: None,
        };
        if let Some(tileset) = root.child("tileset") {
            let Some(source) = tileset.text("source") else {
                return Err(tileset.error("a template's tileset has to be in a file of its own"));
            };
            template.tileset = Some((tileset.need("firstgid")?, resolve(path, &source)));
        }
        Ok(template)
    }
}

/// Tiled never leads from one tileset or template to another.
fn check_no_reference(element: Element, key: &str, what: &str, path: &Path) -> Result<()> {
    match element.text(key) {
        None => Ok(()),
        Some(other) if resolve(path, &other) == path => {
            Err(element.error(format!("the {what} refers to itself")))
        }
        Some(other) => {
            Err(element.error(format!("a {what} file cannot refer to another, {other:?}")))
        }
    }
}
