//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use counterpoint_base::Problem;

/// A file that takes the place of the one at `path` once it is committed. A link stays one, and a
/// file that is marked read-only is refused, though its folder would let it be replaced.
pub fn replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    remove_leftovers(&path);
    // Windows will not replace a file that is in use. To find that out now leaves no draft behind.
    #[cfg(windows)]
    if path.is_file() {
        const DELETE: u32 = 0x1_0000;
        std::os::windows::fs::OpenOptionsExt::access_mode(&mut File::options(), DELETE)
            .open(&path)?;
    }
    let file = AtomicWriteFile::open(path)?;
    // The lock tells it from a leftover. Where there are no locks, nothing is taken for one.
    let _ = file.as_file().try_lock();
    Ok(file)
}

/// Deletes the hidden, half-written replacements of a file that a killed program has left beside it.
pub fn remove_leftovers(path: &Path) {
    let Some((folder, name)) = path.parent().zip(path.file_name()) else { return };
    let prefix = format!(".{}.", name.display());
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_leftover = name.to_string_lossy().strip_prefix(&prefix).is_some_and(is_random)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok());
        if is_leftover {
            // One that stays does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Whether this is the six letters and digits that end the name of a replacement. A word or a
/// number, such as `backup` or `Old001`, may end the name of somebody's own copy.
fn is_random(ending: &str) -> bool {
    let word = ending.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_word = word.bytes().all(|b| b.is_ascii_uppercase())
        || word.bytes().skip(1).all(|b| b.is_ascii_lowercase());
    ending.len() == 6 && ending.bytes().all(|b| b.is_ascii_alphanumeric()) && !is_word
}

/// Replaces a file all at once: whenever the program is stopped, it is the old one or the new. A
/// device or a pipe is written to as it is.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    write(path, bytes, |_| Ok(()))
}

/// The same for a file that other users of the computer must not read.
pub fn write_privately(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    write(path, bytes, |_file| {
        // Some file systems have no permissions. On Windows a user's own folders are private.
        #[cfg(unix)]
        let _ = _file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600));
        Ok(())
    })
}

/// Makes a folder that other users of the computer cannot look into, unless it is there.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Runs `work`, and for a little while runs it again if a file is in use. Windows will not replace
/// or move one that another program has open, as a virus scanner has each new file for a moment.
pub fn once_free<T>(mut work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    // Access is denied, or sharing is violated, or a lock is.
    let is_in_use =
        |error: &io::Error| cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33));
    for wait in [10, 30, 100, 300, 600] {
        match work() {
            Err(error) if is_in_use(&error) => sleep(Duration::from_millis(wait)),
            outcome => return outcome,
        }
    }
    work().map_err(|error| match is_in_use(&error) {
        true => io::Error::new(error.kind(), format!("{error}; another program may have it open")),
        false => error,
    })
}

fn write(path: &Path, bytes: &[u8], prepare: fn(&File) -> io::Result<()>) -> Result<(), Problem> {
    let write = || {
        if fs::metadata(path).is_ok_and(|file| !file.is_file()) {
            return fs::write(path, bytes);
        }
        let mut file = replacement(path)?;
        prepare(file.as_file())?;
        file.write_all(bytes)?;
        file.commit()
    };
    once_free(write).map_err(|error| Problem::unwritable(path, &error))
}
