//! Tells the formats apart, and finds the files that one refers to.

use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Result};
use crate::json::{self, Node};
use crate::level::{Builder, Files, Role, Selector};
use crate::scene::Scene;
use crate::{ldtk, limits, tiled};

/// Reads a scene, a Tiled map or an LDtk project, going by its contents and not its name.
///
/// In a level, [`Selector`]s choose what collides. Without a `solid` one the usual conventions apply:
/// tile shapes, layers named like collision, wall, solid or obstacle, and a true `solid`, `collides` or
/// `collidable` property. [`Scene::choices`] says what was taken and why. No image is ever opened.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    selectors: Vec<(Role, Selector)>,
    level: Option<String>,
}

impl Loader {
    /// A loader that follows the usual conventions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes what matches as solid.
    #[must_use]
    pub fn solid(self, selector: Selector) -> Self {
        self.with(Role::Solid, selector)
    }

    /// Takes what matches as solid from above only. This wins over `solid`.
    #[must_use]
    pub fn one_way(self, selector: Selector) -> Self {
        self.with(Role::OneWay, selector)
    }

    /// Takes what matches as a sensor, one to each object or tile. This wins over the other two.
    #[must_use]
    pub fn sensor(self, selector: Selector) -> Self {
        self.with(Role::Sensor, selector)
    }

    fn with(mut self, role: Role, selector: Selector) -> Self {
        self.selectors.push((role, selector));
        self
    }

    /// Reads only this level or world of an LDtk project.
    #[must_use]
    pub fn level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Reads a file, and those that it refers to, from the disk.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Scene> {
        self.load_with(path, Self::read_file)
    }

    /// Like [`load`](Self::load), with your own source of bytes, for the web and for asset packs. It is
    /// asked for `path` first. Later paths are relative to the same place, with `..` and `\` resolved.
    pub fn load_with(
        &self,
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Scene> {
        let (path, mut files) = (path.as_ref(), Files(&mut read));
        let (text, level) = (files.text(path)?, Builder::new(&self.selectors));
        let scene = if text.trim_start().starts_with('<') {
            tiled::read(&text, path, &mut files, level)
        } else {
            Node::parse(&text, |root| {
                let has = |key| root.get(key).is_some();
                if has("jsonVersion") || has("__header__") {
                    ldtk::read(root, path, &mut files, level, self.level.as_deref())
                } else if has("tilewidth") || has("tiledversion") {
                    tiled::read_json(root, path, &mut files, level)
                } else {
                    json::read(root).map(|mut scene| {
                        scene.warnings.extend(
                            self.selectors
                                .first()
                                .map(|_| "selectors apply to levels, and this is a scene".to_owned()),
                        );
                        scene
                    })
                }
            })
        };
        scene.map_err(|error| error.in_file(path))
    }

    /// Reads a file from the disk, as [`load`](Self::load) does: no further than the limit on size.
    #[doc(hidden)]
    pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
        let file = std::fs::File::open(path)?;
        if file.metadata()?.len() > limits::FILE_BYTES as u64 {
            return Err(io::Error::other(Error::too_large()));
        }
        Self::read_stream(file)
    }

    /// Reads a stream, such as standard input, no further than the limit on size.
    #[doc(hidden)]
    pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
        let (mut bytes, mut stream) = (Vec::new(), stream);
        stream.by_ref().take(limits::FILE_BYTES as u64).read_to_end(&mut bytes)?;
        if stream.read(&mut [0])? == 0 { Ok(bytes) } else { Err(io::Error::other(Error::too_large())) }
    }
}

impl Scene {
    /// Reads a scene or a level with the usual conventions. For a choice, use a [`Loader`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().load(path)
    }

    /// Reads scene JSON.
    pub fn from_json(text: &str) -> Result<Self> {
        Node::parse(text.trim_start_matches('\u{feff}'), json::read)
    }
}
