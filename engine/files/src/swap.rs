//! Replacing a module's file only if nobody else has changed it.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use counterpoint_base::{ModulePath, Problem};

use crate::module_files::ModuleFiles;
use crate::writing::{once_free, replacement};

impl ModuleFiles {
    /// Gives a file the bytes `new`, if it still has `old`. `None` stands for no file.
    pub fn swap(
        &self,
        path: &ModulePath,
        old: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<(), Problem> {
        let full = self.writable(path)?;
        match once_free(|| swap(&full, old, new)) {
            Ok(true) => Ok(()),
            Ok(false) if old.is_none() => Err(Problem::new(format!("{path} is there already"))),
            Ok(false) => Err(Problem::new(format!("{path} has been edited meanwhile"))
                .with_remedy("It was left as it is.")),
            Err(error) => Err(Problem::unwritable(&full, &error)),
        }
    }
}

fn swap(path: &Path, old: Option<&[u8]>, new: Option<&[u8]>) -> io::Result<bool> {
    // The slow part comes first, so that only a rename follows the comparison.
    let draft = new.map(|bytes| {
        let mut file = replacement(path)?;
        file.write_all(bytes).and_then(|()| file.sync_all()).map(|()| file)
    });
    let draft = draft.transpose()?;
    let present = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        other => Some(other?),
    };
    if present.as_deref() != old {
        return Ok(false);
    }
    draft.map_or_else(|| fs::remove_file(path), AtomicWriteFile::commit).map(|()| true)
}
