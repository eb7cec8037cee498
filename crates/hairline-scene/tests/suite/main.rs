//! The tests of reading and writing files.

mod levels;
mod real_files;
mod scenes;
mod sprites;

use std::path::Path;

use hairline_scene::{Error, Loader, Scene};

/// Loads the first of some files that are held in memory.
fn load(loader: Loader, files: &[(&str, &[u8])]) -> Result<Scene, Error> {
    let find = |path: &Path| {
        files
            .iter()
            .find(|(name, _)| Path::new(name) == path)
            .map(|(_, bytes)| bytes.to_vec())
    };
    loader.load_with(files[0].0, |path| {
        find(path).ok_or(std::io::ErrorKind::NotFound.into())
    })
}

#[track_caller]
fn assert_refused(result: Result<Scene, Error>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(
        message.contains(expected),
        "{message:?} does not say {expected:?}"
    );
}
