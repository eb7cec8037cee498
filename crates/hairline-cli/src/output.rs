use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Writes to a file, which stays whole if that fails, or for `-` to standard output, whose reader may leave.
pub fn write(path: &Path, text: &str) -> Result<(), Box<dyn Error>> {
    let result = if path == "-" {
        io::stdout()
            .write_all(text.as_bytes())
            .and_then(|()| io::stdout().flush())
    } else {
        replace(path, text)
    };
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("{}: cannot write: {error}", path.display()).into())
        }
        _ => Ok(()),
    }
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A link is followed, and a device or a pipe is written in place.
    let (existing, path) = (
        fs::metadata(path).ok(),
        fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()),
    );
    if existing
        .as_ref()
        .is_some_and(|metadata| !metadata.is_file())
    {
        return fs::write(path, text);
    }
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    // Made as any new file is, and not with the narrow permissions of a temporary one.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    existing.map_or(Ok(()), |metadata| {
        draft.as_file().set_permissions(metadata.permissions())
    })?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}
