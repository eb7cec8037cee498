use std::io;
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, Result};
use crate::limits;
use crate::text::decode;

/// The caller's source of bytes.
pub(crate) struct Files<'a>(pub &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>);

impl Files<'_> {
    pub fn text(&mut self, path: &Path) -> Result<String> {
        let bytes =
            (self.0)(path).map_err(|error| Error::new(format!("cannot read the file: {error}")));
        let text = bytes.and_then(|bytes| {
            if bytes.len() > limits::FILE_BYTES {
                Err(Error::too_large())
            } else {
                decode(bytes)
            }
        });
        text.map_err(|error| error.in_file(path))
    }

    /// The text of a file that `from` refers to as its `what`.
    pub fn referred(&mut self, path: &Path, what: &str, from: &Path) -> Result<String> {
        if path
            == Self::resolve(
                from,
                &from.file_name().unwrap_or_default().to_string_lossy(),
            )
        {
            return Err(Error::new(format!("the file refers to itself as a {what}")).in_file(from));
        }
        self.text(path)
            .map_err(|error| error.within(format!("the {what} of {}", from.display())))
    }

    /// The path that `reference` means in the file `from`. Editors on Windows leave backslashes.
    pub fn resolve(from: &Path, reference: &str) -> PathBuf {
        let mut path = PathBuf::new();
        for part in from
            .parent()
            .unwrap_or(from)
            .join(reference.replace('\\', "/"))
            .components()
        {
            match part {
                Component::CurDir => {}
                Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
                part => path.push(part),
            }
        }
        path
    }
}
