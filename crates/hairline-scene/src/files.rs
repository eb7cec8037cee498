//! A level's files, from the disk or from the caller.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, Result};
use crate::limits::BYTES_READ;

const MAX_MEBIBYTES: usize = 256;
const MAX_BYTES: usize = MAX_MEBIBYTES << 20;

pub(crate) struct Files<'a> {
    read: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    /// Whether `read` reads the disk, whose folders can be listed.
    is_disk: bool,
    bytes_read: usize,
    /// The error of the first file that `read` has said is still on its way.
    awaited: Option<Error>,
}

/// A file that a level may be able to do without.
#[derive(Clone)]
pub(crate) enum Lookup<T> {
    Found(T),
    /// Why it cannot be read at all. One that is damaged is an error instead.
    Missing(Error),
}

impl<'a> Files<'a> {
    pub fn new(read: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>, is_disk: bool) -> Self {
        Self {
            read,
            is_disk,
            bytes_read: 0,
            awaited: None,
        }
    }

    /// Whether to go on to the next map after one has failed. The load fails
    /// all the same, but the caller learns of every file that it has to fetch.
    pub fn is_waiting(&self) -> bool {
        self.awaited.is_some()
    }

    /// A level can do without a file that is missing, but not without one that
    /// is only late.
    pub fn check_all_arrived(&self) -> Result<()> {
        self.awaited.clone().map_or(Ok(()), Err)
    }

    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>> {
        (self.read)(path).and_then(within_limit).map_err(|cause| {
            let error = Error::new(format!("cannot read the file: {cause}")).in_file(path);
            if cause.kind() == io::ErrorKind::WouldBlock && self.awaited.is_none() {
                self.awaited = Some(error.clone());
            }
            error
        })
    }

    pub fn text(&mut self, path: &Path) -> Result<String> {
        let bytes = self.bytes(path)?;
        self.decode(&bytes).map_err(|error| error.in_file(path))
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<String> {
        BYTES_READ.spend(&mut self.bytes_read, bytes.len())?;
        decode(bytes)
    }

    /// The text of a file that `from` refers to as its `what`.
    pub fn referred(&mut self, path: &Path, what: &str, from: &Path) -> Result<String> {
        match self.referred_if_there(path, what, from)? {
            Lookup::Found(text) => Ok(text),
            Lookup::Missing(error) => Err(error),
        }
    }

    /// The same, for a file that may be missing.
    pub fn referred_if_there(
        &mut self,
        path: &Path,
        what: &str,
        from: &Path,
    ) -> Result<Lookup<String>> {
        if path == normalized(from) {
            let cause = format!("the file refers to itself as a {what}");
            return Err(Error::new(cause).in_file(from));
        }
        let explain = |error: Error| {
            let error = error.in_file(path);
            error.within(format!("the {what} of {}", from.display()))
        };
        match self.bytes(path) {
            Ok(bytes) => self.decode(&bytes).map(Lookup::Found).map_err(explain),
            Err(error) => Ok(Lookup::Missing(explain(error))),
        }
    }

    /// The names of the files in the same folder as `path`, in order.
    pub fn names_beside(&self, path: &Path) -> Result<Vec<String>> {
        if !self.is_disk {
            return Err(Error::new(
                "only `Loader::load` can list a folder, in Rust and from the disk; list the maps in the world instead",
            ));
        }
        let unlisted = |error| Error::new(format!("cannot list the folder: {error}"));
        let mut names = Vec::new();
        for entry in fs::read_dir(path.with_file_name(".")).map_err(unlisted)? {
            let entry = entry.map_err(unlisted)?;
            if entry.path().is_file() {
                names.push(entry.file_name().to_string_lossy().into_owned());
            }
        }
        names.sort();
        Ok(names)
    }
}

/// UTF-8, or UTF-16 if a byte-order mark says so.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"\x89PNG") {
        return Err(Error::new("this is an image, which can only be traced"));
    }
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    // No format that we read has a zero, but most other encodings do.
    let sign = if is_damaged {
        char::REPLACEMENT_CHARACTER
    } else {
        '\0'
    };
    match text.find(sign) {
        Some(offset) => Err(Error::at(
            &text,
            offset,
            "this is not UTF-8 text, or UTF-16 with a byte-order mark; save the file as UTF-8",
        )),
        None => Ok(text.into_owned()),
    }
}

/// The path that `reference` means in the file `from`. Editors on Windows leave
/// backslashes.
pub(crate) fn resolve(from: &Path, reference: &str) -> PathBuf {
    let folder = from.parent().unwrap_or(from);
    normalized(&folder.join(reference.replace('\\', "/")))
}

/// A file's name, without its folder and its extension.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn normalized(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normalized.file_name().is_some() => {
                normalized.pop();
            }
            part => normalized.push(part),
        }
    }
    normalized
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES as u64 {
        return Err(too_large());
    }
    read_stream(file)
}

pub(crate) fn read_stream(mut stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Reading one byte more into the list would double its room.
    stream
        .by_ref()
        .take(MAX_BYTES as u64)
        .read_to_end(&mut bytes)?;
    if stream.read(&mut [0])? > 0 {
        return Err(too_large());
    }
    Ok(bytes)
}

fn within_limit(bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    if bytes.len() > MAX_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

fn too_large() -> io::Error {
    io::Error::other(format!(
        "the file is larger than the limit of {MAX_MEBIBYTES} MiB"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_large_file_cannot_be_read_again_and_again() {
        let mut read = |_: &Path| Ok(vec![b' '; MAX_BYTES]);
        let mut files = Files::new(&mut read, false);
        for _ in 0..4 {
            assert!(files.text(Path::new("a")).is_ok());
        }
        let error = files.text(Path::new("a")).map(drop).unwrap_err();
        assert!(error.to_string().contains("bytes in all the files"));
    }
}
