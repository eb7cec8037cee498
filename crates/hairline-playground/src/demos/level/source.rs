//! Where a level comes from: the bundled one, a file, or files that were
//! dropped on the window.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use hairline_scene::{Loader, Scene};

use crate::demos::demo::Outcome;

const BUNDLED: &[u8] = include_bytes!("../../../../../scenes/level.tmx");

/// The endings of files that can be levels. A world comes before its maps, and
/// `json` is last because a tileset can end so too.
const LEVEL_ENDINGS: [&str; 5] = ["world", "ldtk", "tmx", "tmj", "json"];

pub struct DroppedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

#[derive(Clone)]
pub struct Source {
    origin: Origin,
    loader: Loader,
}

#[derive(Clone)]
enum Origin {
    Bundled,
    File(PathBuf),
    Dropped(Rc<[DroppedFile]>),
}

impl Source {
    /// With no file, it is the bundled level.
    pub fn new(file: Option<PathBuf>, loader: Loader) -> Self {
        Self {
            origin: file.map_or(Origin::Bundled, Origin::File),
            loader,
        }
    }

    /// The same choice of what collides, in other files.
    pub fn with_dropped(&self, files: Vec<DroppedFile>) -> Self {
        Self {
            origin: Origin::Dropped(files.into()),
            loader: self.loader.clone(),
        }
    }

    pub fn load(&self) -> Outcome<Scene> {
        match &self.origin {
            Origin::Bundled => {
                let loader = Loader::new()
                    .one_way("class=ledge".parse()?)
                    .sensor("class=coin".parse()?);
                Ok(loader.load_bytes(BUNDLED)?)
            }
            Origin::File(path) => Ok(self.loader.load(path)?),
            Origin::Dropped(files) => self.load_dropped(files),
        }
    }

    /// When the file on the disk was last saved, if there is one.
    pub fn modified(&self) -> Option<SystemTime> {
        let Origin::File(path) = &self.origin else {
            return None;
        };
        std::fs::metadata(path).ok()?.modified().ok()
    }

    /// Loads the first file that is a level. The others are there for it to
    /// refer to.
    fn load_dropped(&self, files: &[DroppedFile]) -> Outcome<Scene> {
        let mut errors = Vec::new();
        for file in likely_levels(files) {
            let name = file.path.file_name().unwrap_or_default();
            match self
                .loader
                .load_with(name, |path| read_dropped(files, path))
            {
                Ok(scene) => return Ok(scene),
                Err(error) => errors.push(error.to_string()),
            }
        }
        if errors.is_empty() {
            let endings = LEVEL_ENDINGS.join(", .");
            return Err(format!("No level was dropped. A level's name ends in .{endings}.").into());
        }
        Err(errors.join("; ").into())
    }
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
