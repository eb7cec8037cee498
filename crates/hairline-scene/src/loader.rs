//! Takes the caller's choices, and tells the formats apart.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use hairline::{Facing, Layers};

use crate::choice::{Role, Setting, Settings};
use crate::diagnostic::{Diagnostic, DiagnosticKind};
use crate::error::{Error, Result};
use crate::files::{self, Files};
use crate::json::Node;
use crate::level::Builder;
use crate::scene::Scene;
use crate::selection::Selector;
use crate::tiled::{self, Element};
use crate::{format, ldtk};

/// Reads a scene, a Tiled map or world, or an LDtk project, going by its
/// contents and not its name. No image is ever opened.
///
/// ```
/// use hairline_scene::Loader;
///
/// # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
/// let level = Loader::new()
///     .one_way("class=ledge".parse()?)
///     .sensor("class=coin".parse()?)
///     .load("scenes/level.tmx")?;
/// assert!(level.warnings.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// In a level, [`Selector`]s choose what collides. Without a `solid` one the
/// usual conventions apply: tile shapes, layers and classes named like
/// collision, wall, solid or obstacle, and a true `solid`, `collides` or
/// `collidable` property. [`Scene::choices`] says what was taken and why. If
/// that is in doubt, or a selector matches nothing, there are
/// [`Scene::warnings`].
///
/// Where several selectors match one thing, the role that is listed later here
/// wins, in whatever order you call them. Between two for one role, the later
/// call does.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    roles: Vec<(Role, Selector)>,
    settings: Vec<(Selector, Setting)>,
    level: Option<String>,
    world_depth: Option<i32>,
    has_tile_numbers: bool,
    project: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Scene,
    TiledMap,
    TiledWorld,
    Ldtk,
}

impl Loader {
    /// A loader that follows the usual conventions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes what matches as the area that can be walked in. All that is around
    /// it becomes one solid body, named "outside", which reaches 64 px past
    /// everything in the level. A tile is walkable as a whole, and its shapes
    /// stand on it.
    #[must_use]
    pub fn walkable(self, selector: Selector) -> Self {
        self.with_role(Role::Walkable, selector)
    }

    /// Takes what matches as solid, in place of the conventions.
    #[must_use]
    pub fn solid(self, selector: Selector) -> Self {
        self.with_role(Role::Solid, selector)
    }

    /// Takes what matches as solid from above only.
    #[must_use]
    pub fn one_way(self, selector: Selector) -> Self {
        self.with_role(Role::OneWay(Facing::MinusY), selector)
    }

    /// Takes what matches as solid on one side only. Levels have y down, so
    /// `MinusY` is the top. The side turns with a rotated object.
    #[must_use]
    pub fn one_way_facing(self, selector: Selector, side: Facing) -> Self {
        self.with_role(Role::OneWay(side), selector)
    }

    /// Takes what matches as sensors, one to each object or tile.
    #[must_use]
    pub fn sensor(self, selector: Selector) -> Self {
        self.with_role(Role::Sensor, selector)
    }

    /// Takes what matches as sensors, and joins neighbouring tiles into one
    /// body, such as a whole ladder. Tiles are joined if they share a side, and
    /// have the same layer and the same class or IntGrid value.
    #[must_use]
    pub fn joined_sensor(self, selector: Selector) -> Self {
        let role = Role::JoinedSensor(self.roles.len());
        self.with_role(role, selector)
    }

    /// Takes what matches as movable bodies, such as crates, one to each object
    /// or tile.
    #[must_use]
    pub fn movable(self, selector: Selector) -> Self {
        self.with_role(Role::Movable, selector)
    }

    /// Takes what matches as kinematic bodies, such as lifts, one to each
    /// object or tile.
    #[must_use]
    pub fn kinematic(self, selector: Selector) -> Self {
        self.with_role(Role::Kinematic, selector)
    }

    fn with_role(mut self, role: Role, selector: Selector) -> Self {
        self.roles.push((role, selector));
        self
    }

    /// Gives a [tag](hairline::Body::with_tag) to each body that matches. A
    /// grid matches if any of its tiles does.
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

    /// Gives each tile the properties `tile`, with its number, and `tileset`,
    /// in place of any that it has of those names. A game can then tell from a
    /// hit which tile it was, through [`Entry::tiles`](crate::Entry::tiles).
    #[must_use]
    pub fn with_tile_numbers(mut self) -> Self {
        self.has_tile_numbers = true;
        self
    }

    /// Reads only this level or world of an LDtk project, or this map of a
    /// Tiled world. A map goes by its file's name, without the extension.
    #[must_use]
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.level = Some(name.into());
        self
    }

    /// Reads only the levels of an LDtk project that have this `worldDepth`,
    /// which the editor shows as a layer of the world.
    #[must_use]
    pub fn world_depth(mut self, depth: i32) -> Self {
        self.world_depth = Some(depth);
        self
    }

    /// Takes the defaults of Tiled's classes from a `.tiled-project`, or from
    /// the object types file of older versions. The path is used as it is, and
    /// is not relative to the map.
    #[must_use]
    pub fn project(mut self, path: impl Into<PathBuf>) -> Self {
        self.project = Some(path.into());
        self
    }

    /// Reads a file, and those that it refers to, from the disk.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Scene> {
        self.read(path.as_ref(), &mut Files::new(&mut files::read_file, true))
    }

    /// Reads a file that refers to no others, such as one from
    /// `include_bytes!`.
    pub fn load_bytes(&self, bytes: &[u8]) -> Result<Scene> {
        let mut unread = Some(bytes);
        self.load_with("<bytes>", |_| match unread.take() {
            Some(bytes) => Ok(bytes.to_vec()),
            None => Err(io::Error::other(
                "only one file was given; use `Loader::load_with`",
            )),
        })
    }

    /// Like [`load`](Self::load), with your own source of bytes, for the web
    /// and for asset packs. It is asked for `path` first. Later paths are
    /// relative to the same place, with `..` and `\` resolved. A Tiled world
    /// has to list its maps, since no folder can be searched for a pattern.
    ///
    /// Where files take time to arrive, answer [`io::ErrorKind::WouldBlock`]
    /// for one that is not there yet. The load then fails, but first asks for
    /// all the others that it can name, so that you can fetch them together and
    /// load again.
    pub fn load_with(
        &self,
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Scene> {
        self.read(path.as_ref(), &mut Files::new(&mut read, false))
    }

    fn read(&self, path: &Path, files: &mut Files) -> Result<Scene> {
        let text = files.text(path)?;
        let scene = Element::parse(&text, |root| {
            let format = Format::of(root);
            let mut scene = self.read_as(format, root, path, files)?;
            for message in self.unused_choices(format) {
                scene.warn(Diagnostic::new(DiagnosticKind::Unused, message));
            }
            Ok(scene)
        });
        files.check_all_arrived()?;
        scene.map_err(|error| error.in_file(path))
    }

    fn read_as(
        &self,
        format: Format,
        root: Element,
        path: &Path,
        files: &mut Files,
    ) -> Result<Scene> {
        let settings = Settings::new(&self.settings);
        if let (Format::Scene, Element::Json(root)) = (format, root) {
            return Ok(settings.apply_to_scene(format::read(root)?));
        }
        let mut builder = Builder::new(&self.roles, settings, self.has_tile_numbers);
        let level = self.level.as_deref();
        let project = self.project.as_deref();
        match (format, root) {
            (Format::Ldtk, Element::Json(root)) => {
                let wanted = ldtk::Wanted {
                    name: level,
                    depth: self.world_depth,
                };
                ldtk::read(root, path, files, &mut builder, wanted)?;
            }
            (Format::TiledWorld, Element::Json(root)) => {
                tiled::Reader::new(files, &mut builder, project)?.world(root, path, level)?;
            }
            _ => tiled::Reader::new(files, &mut builder, project)?.lone_map(root, path)?,
        }
        builder.finish()
    }

    /// Describes the choices that do not apply to a format.
    fn unused_choices(&self, format: Format) -> Vec<String> {
        let mut messages = Vec::new();
        if format == Format::Scene && !self.roles.is_empty() {
            messages.push("selectors apply to levels, and this is a scene".to_owned());
        }
        if let Some(name) = &self.level
            && matches!(format, Format::Scene | Format::TiledMap)
        {
            messages.push(format!(
                "the level {name:?} was asked for, and this is no LDtk project or Tiled world"
            ));
        }
        if let Some(depth) = self.world_depth
            && format != Format::Ldtk
        {
            messages.push(format!(
                "the depth {depth} was asked for, and this is no LDtk project"
            ));
        }
        if self.project.is_some() && matches!(format, Format::Scene | Format::Ldtk) {
            messages.push("a Tiled project was given, and this is no Tiled map".to_owned());
        }
        messages
    }

    /// Reads a file from the disk, as [`load`](Self::load) does: no further
    /// than the limit on size.
    #[doc(hidden)]
    pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
        files::read_file(path)
    }

    /// Reads a stream, such as standard input, no further than the limit on
    /// size.
    #[doc(hidden)]
    pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
        files::read_stream(stream)
    }
}

impl Format {
    fn of(root: Element) -> Self {
        let Element::Json(root) = root else {
            return Self::TiledMap;
        };
        if root.has("jsonVersion") || root.has("__header__") {
            Self::Ldtk
        } else if root.has("tilewidth") || root.has("tiledversion") {
            Self::TiledMap
        } else if root.text_of("type") == "world" || root.has("maps") || root.has("patterns") {
            Self::TiledWorld
        } else {
            Self::Scene
        }
    }
}

impl Scene {
    /// Reads a scene or a level with the usual conventions. For a choice, use a
    /// [`Loader`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().load(path)
    }

    /// Reads scene JSON.
    pub fn from_json(text: &str) -> std::result::Result<Self, Error> {
        Node::parse(text.trim_start_matches('\u{feff}'), format::read)
    }
}
