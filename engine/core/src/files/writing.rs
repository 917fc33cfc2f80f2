//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::Problem;

/// A file that takes the place of the one at `path` once it is committed. A link stays one, and a
/// file that is marked read-only is refused, though its folder would let it be replaced.
pub fn replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))
}

/// Replaces a file all at once: whenever the program is stopped, it is the old one or the new. A
/// device or a pipe is written to as it is.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let write = || {
        if fs::metadata(path).is_ok_and(|file| !file.is_file()) {
            return fs::write(path, bytes);
        }
        let mut file = replacement(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| Problem::unwritable(path, &error))
}
