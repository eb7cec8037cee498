//! Where a level comes from: the bundled one, a file, or files that were
//! dropped on the window.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use hairline_scene::{Diagnostic, DiagnosticKind, Loader, Scene};

use crate::outcome::Outcome;

const BUNDLED: &[u8] = include_bytes!("../../../../scenes/level.tmx");

/// The endings of files that can be levels. A world comes before its maps, and
/// `json` is last because a tileset can end so too.
const LEVEL_ENDINGS: [&str; 5] = ["world", "ldtk", "tmx", "tmj", "json"];

pub struct DroppedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

#[derive(Clone)]
pub struct Source {
    /// With neither this nor dropped files, it is the bundled level.
    file: Option<PathBuf>,
    dropped: Option<Rc<[DroppedFile]>>,
    loader: Loader,
    /// Which of the loader's suggestions to take as the walls, if nothing in a
    /// dropped level is solid by its name.
    walls_choice: usize,
}

pub struct Loaded {
    pub scene: Scene,
    pub has_guessed_walls: bool,
    /// What the user should know about how it was read.
    pub hint: Option<String>,
}

impl Source {
    pub fn new(file: Option<PathBuf>, loader: Loader) -> Self {
        Self {
            file,
            dropped: None,
            loader,
            walls_choice: 0,
        }
    }

    pub fn with_dropped(&self, files: Vec<DroppedFile>) -> Self {
        Self {
            dropped: Some(files.into()),
            ..Self::new(self.file.clone(), self.loader.clone())
        }
    }

    /// The level from before any drop, if there has been one.
    pub fn without_dropped(&self) -> Option<Self> {
        self.dropped.as_ref()?;
        Some(Self::new(self.file.clone(), self.loader.clone()))
    }

    pub fn with_next_walls(&self) -> Self {
        Self {
            walls_choice: self.walls_choice + 1,
            ..self.clone()
        }
    }

    /// When the file on the disk was last saved, if that is what is played.
    pub fn modified(&self) -> Option<SystemTime> {
        if self.dropped.is_some() {
            return None;
        }
        std::fs::metadata(self.file.as_ref()?).ok()?.modified().ok()
    }

    pub fn load(&self) -> Outcome<Loaded> {
        if let Some(files) = &self.dropped {
            return self.load_dropped(files);
        }
        let scene = match &self.file {
            Some(path) => self.loader.load(path)?,
            None => with_ledges_and_coins(Loader::new())?.load_bytes(BUNDLED)?,
        };
        Ok(Loaded {
            hint: scene.warnings.first().cloned(),
            has_guessed_walls: false,
            scene,
        })
    }

    /// A page has no command line. So a level in which nothing is solid gets its
    /// walls from the selectors that the loader suggests, one at a time.
    fn load_dropped(&self, files: &[DroppedFile]) -> Outcome<Loaded> {
        // A selector for ledges that matches nothing would take the place of the
        // warning that nothing is solid, so the first reading has none.
        let plain = read_level_among(files, &self.loader)?;
        let loader = with_ledges_and_coins(self.loader.clone())?;
        let is_nothing_solid = |found: &&Diagnostic| found.kind == DiagnosticKind::NothingSolid;
        let suggestions = match plain.diagnostics.iter().find(is_nothing_solid) {
            Some(diagnostic) => &diagnostic.suggestions[..],
            None => &[],
        };
        if suggestions.is_empty() {
            let scene = read_level_among(files, &loader)?;
            // It need have no ledges or coins.
            let is_of_use = |found: &&Diagnostic| found.kind != DiagnosticKind::Unused;
            return Ok(Loaded {
                hint: scene
                    .diagnostics
                    .iter()
                    .find(is_of_use)
                    .map(Diagnostic::to_string),
                has_guessed_walls: false,
                scene,
            });
        }

        let count = suggestions.len();
        let choice = self.walls_choice % count;
        let walls = suggestions[choice].clone();
        let guess = format!("{walls} (choice {} of {count})", choice + 1);
        let (scene, hint) = match read_level_among(files, &loader.solid(walls)) {
            Ok(walled) => (
                walled,
                format!("No walls are named, so {guess} is taken as solid."),
            ),
            Err(error) => (plain, format!("{guess} cannot be the walls: {error}.")),
        };
        Ok(Loaded {
            scene,
            has_guessed_walls: true,
            hint: Some(format!("{hint} The Walls button tries the next.")),
        })
    }
}

/// The classes that the bundled level uses.
fn with_ledges_and_coins(loader: Loader) -> Outcome<Loader> {
    Ok(loader
        .one_way("class=ledge".parse()?)
        .sensor("class=coin".parse()?))
}

/// Loads the first file that is a level. The others are there for it to refer
/// to.
fn read_level_among(files: &[DroppedFile], loader: &Loader) -> Outcome<Scene> {
    let mut errors = Vec::new();
    for file in likely_levels(files) {
        let name = file.path.file_name().unwrap_or_default();
        match loader.load_with(name, |path| read_dropped(files, path)) {
            Ok(scene) => return Ok(scene),
            Err(error) => errors.push(error.to_string()),
        }
    }
    if errors.is_empty() {
        let endings = LEVEL_ENDINGS.join(", .");
        return Err(format!("no level was dropped; a level's name ends in .{endings}").into());
    }
    Err(errors.join("; ").into())
}

/// The files that have the likeliest ending of those that are there.
fn likely_levels(files: &[DroppedFile]) -> Vec<&DroppedFile> {
    let mut levels = Vec::new();
    for ending in LEVEL_ENDINGS {
        for file in files {
            if file
                .path
                .extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(ending))
            {
                levels.push(file);
            }
        }
        if !levels.is_empty() {
            break;
        }
    }
    levels
}

/// A browser gives no folders, so a file is found by its name alone.
fn read_dropped(files: &[DroppedFile], path: &Path) -> io::Result<Vec<u8>> {
    let mut matches = files
        .iter()
        .filter(|file| file.path.file_name() == path.file_name());
    match (matches.next(), matches.next()) {
        (Some(file), None) => Loader::read_stream(&file.bytes[..]),
        (Some(_), Some(_)) => Err(io::Error::other("two files of that name were dropped")),
        (None, _) => Err(io::Error::new(
            io::ErrorKind::NotFound,
            "drop it together with the level",
        )),
    }
}
