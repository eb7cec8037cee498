//! Tells the formats apart, and finds the files that one refers to.

use std::io::{self, Read};
use std::path::Path;

use hairline::Layers;

use crate::error::{Error, Result};
use crate::json::{self, Node};
use crate::level::{Builder, Files, Role, Selector, Setting, Settings};
use crate::scene::Scene;
use crate::{ldtk, limits, tiled};

/// Reads a scene, a Tiled map or an LDtk project, going by its contents and not its name.
///
/// In a level, [`Selector`]s choose what collides. Without a `solid` one the usual conventions apply:
/// tile shapes, layers named like collision, wall, solid or obstacle, and a true `solid`, `collides` or
/// `collidable` property. [`Scene::choices`] says what was taken and why, and a selector that matches nothing
/// is among the [`Scene::warnings`]. No image is ever opened.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    selectors: Vec<(Role, Selector)>,
    settings: Vec<(Selector, Setting)>,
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

    /// Takes what matches as a sensor, one to each object or tile. This wins over the two above.
    #[must_use]
    pub fn sensor(self, selector: Selector) -> Self {
        self.with(Role::Sensor, selector)
    }

    /// Takes what matches as movable bodies, such as crates, one to each object or tile. This wins over
    /// the three above.
    #[must_use]
    pub fn movable(self, selector: Selector) -> Self {
        self.with(Role::Movable, selector)
    }

    /// Takes what matches as kinematic bodies, such as lifts, one to each object or tile. This wins over
    /// all the others.
    #[must_use]
    pub fn kinematic(self, selector: Selector) -> Self {
        self.with(Role::Kinematic, selector)
    }

    /// Gives a [tag](hairline::Body::with_tag) to each body that matches. A grid matches if any of its
    /// tiles does.
    #[must_use]
    pub fn with_tag(mut self, selector: Selector, tag: u64) -> Self {
        self.settings.push((selector, Setting::Tag(tag)));
        self
    }

    /// Puts each body that matches on these collision layers.
    #[must_use]
    pub fn with_layers(mut self, selector: Selector, layers: Layers) -> Self {
        self.settings.push((selector, Setting::Layers(layers)));
        self
    }

    fn with(mut self, role: Role, selector: Selector) -> Self {
        self.selectors.push((role, selector));
        self
    }

    /// Reads only this level or world of an LDtk project.
    #[must_use]
    pub fn level(self, name: impl Into<String>) -> Self {
        Self {
            level: Some(name.into()),
            ..self
        }
    }

    /// Reads a file, and those that it refers to, from the disk.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Scene> {
        self.load_with(path, Self::read_file)
    }

    /// Reads a file that refers to no others, such as one from `include_bytes!`.
    pub fn load_bytes(&self, bytes: &[u8]) -> Result<Scene> {
        let missing = || io::Error::other("only one file was given; use `Loader::load_with`");
        let mut bytes = Some(bytes);
        self.load_with("<bytes>", |_| {
            bytes.take().map(<[u8]>::to_vec).ok_or_else(missing)
        })
    }

    /// Like [`load`](Self::load), with your own source of bytes, for the web and for asset packs. It is
    /// asked for `path` first. Later paths are relative to the same place, with `..` and `\` resolved.
    pub fn load_with(
        &self,
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Scene> {
        let (path, mut files) = (path.as_ref(), Files(&mut read));
        let (text, level) = (
            files.text(path)?,
            Builder::new(&self.selectors, Settings::new(&self.settings)),
        );
        let mut is_ldtk = false;
        let scene =
            if text.trim_start().starts_with('<') {
                tiled::read(&text, path, &mut files, level)
            } else {
                Node::parse(&text, |root| {
                    let has = |key| root.get(key).is_some();
                    is_ldtk = has("jsonVersion") || has("__header__");
                    if is_ldtk {
                        ldtk::read(root, path, &mut files, level, self.level.as_deref())
                    } else if has("tilewidth") || has("tiledversion") {
                        tiled::read_json(root, path, &mut files, level)
                    } else {
                        json::read(root).map(|mut scene| {
                            scene.warnings.extend(self.selectors.first().map(|_| {
                                "selectors apply to levels, and this is a scene".to_owned()
                            }));
                            Settings::new(&self.settings).apply_to_scene(scene)
                        })
                    }
                })
            };
        let mut scene = scene.map_err(|error| error.in_file(path))?;
        let unused_level = self.level.as_ref().filter(|_| !is_ldtk);
        scene.warnings.extend(
            unused_level.map(|name| {
                format!("the level {name:?} was asked for, and this is no LDtk project")
            }),
        );
        Ok(scene)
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
        stream
            .by_ref()
            .take(limits::FILE_BYTES as u64)
            .read_to_end(&mut bytes)?;
        if stream.read(&mut [0])? == 0 {
            Ok(bytes)
        } else {
            Err(io::Error::other(Error::too_large()))
        }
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
