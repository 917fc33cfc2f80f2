//! A module's files, and the only way that scripts and art are read.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use counterpoint_base::{ENTRY, ModulePath, Problem, spelling};

use crate::archive::{Archive, StoredFile, too_large};
use crate::stamp::Stamp;
use crate::text::decode_text;

const MAX_TEXT_BYTES: u64 = 16 << 20;
/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// The files on disk that were asked for, missing ones included, as they were at that moment.
pub type Dependencies = BTreeMap<PathBuf, Option<Stamp>>;

/// A folder on disk, files in memory or in an archive, or both; the folder comes last.
///
/// No read leaves the folder, by `..` or by a link.
#[derive(Clone, Debug)]
pub struct ModuleFiles {
    pub(crate) folder: Option<PathBuf>,
    entry: ModulePath,
    /// In place of the name of the folder or the script.
    name: Option<String>,
    pub(crate) memory: BTreeMap<ModulePath, StoredFile>,
    asked: Arc<Mutex<Dependencies>>,
}

impl ModuleFiles {
    /// The module at `path`: a folder, or a single script with its folder around it.
    pub fn on_disk(path: &Path) -> Result<Self, Problem> {
        let unusable = |why: String| Problem::new(format!("cannot open {}: {why}", path.display()));
        let full = std::path::absolute(path).map_err(|error| unusable(error.to_string()))?;
        if full.is_dir() {
            return Ok(Self { folder: Some(full), ..Self::in_memory([]) });
        }
        let name = full.file_name().and_then(|name| name.to_str());
        let name = name.filter(|name| name.to_lowercase().ends_with(".luau")).ok_or_else(|| {
            unusable("it is neither a folder nor a .luau file".into())
                .with_remedy(format!("name the folder that holds {ENTRY}"))
        })?;
        let entry = ModulePath::new(name)?;
        Ok(Self { folder: full.parent().map(Path::to_owned), entry, ..Self::in_memory([]) })
    }

    /// A module that exists only in memory.
    pub fn in_memory(files: impl IntoIterator<Item = (ModulePath, Arc<[u8]>)>) -> Self {
        let (folder, name, memory, asked) = Default::default();
        Self { folder, entry: ModulePath::entry(), name, memory, asked }.replacing(files)
    }

    /// The same module, with nothing asked for yet.
    #[must_use]
    pub fn afresh(&self) -> Self {
        Self { asked: Arc::default(), ..self.clone() }
    }

    /// The same module with some files replaced in memory.
    #[must_use]
    pub fn replacing(&self, files: impl IntoIterator<Item = (ModulePath, Arc<[u8]>)>) -> Self {
        let mut replaced = self.clone();
        replaced
            .memory
            .extend(files.into_iter().map(|(path, bytes)| (path, StoredFile::Bytes(bytes))));
        replaced
    }

    /// The folder on disk, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// A digest of where the module lies on disk, which does not give the path away; empty if it
    /// has no folder.
    pub fn folder_digest(&self) -> String {
        let folder = self.folder.as_ref().and_then(|folder| fs::canonicalize(folder).ok());
        let entry = folder.map(|folder| folder.join(self.entry.as_str()).into_os_string());
        let hash = entry.map(|path| xxhash_rust::xxh3::xxh3_64(path.as_encoded_bytes()));
        hash.map_or(String::new(), |hash| format!("{hash:016x}"))
    }

    /// The script to run first.
    pub fn entry(&self) -> &ModulePath {
        &self.entry
    }

    /// What to call the module when it does not name itself.
    pub fn name(&self) -> String {
        if let Some(name) = &self.name {
            return name.clone();
        }
        let folder = self.folder.as_ref().and_then(|folder| fs::canonicalize(folder).ok());
        match folder.as_deref().and_then(Path::file_name) {
            Some(name) if self.entry.as_str() == ENTRY => name.to_string_lossy().into_owned(),
            _ => self.entry.as_str().trim_end_matches(".luau").to_owned(),
        }
    }

    /// The files whose change calls for a reload.
    pub fn dependencies(&self) -> Dependencies {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Whether there is such a file.
    pub fn exists(&self, path: &ModulePath) -> bool {
        self.memory.contains_key(path) || self.stamp(path).is_some() && !self.leads_outside(path)
    }

    /// The stamp of a file on disk; `None` for one that is missing or in memory.
    pub fn stamp(&self, path: &ModulePath) -> Option<Stamp> {
        let folder = self.folder.as_ref().filter(|_| !self.memory.contains_key(path))?;
        let full = folder.join(path.as_str());
        let stamp = Stamp::of(&full);
        let mut asked = self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        asked.entry(full).or_insert(stamp);
        stamp
    }

    /// A file's bytes.
    pub fn read(&self, path: &ModulePath) -> Result<Arc<[u8]>, Problem> {
        self.read_up_to(path, MAX_FILE_BYTES)
    }

    /// A file's text, as [`decode_text`] reads it.
    pub fn read_text(&self, path: &ModulePath) -> Result<String, Problem> {
        decode_text(path.as_str(), &self.read_up_to(path, MAX_TEXT_BYTES)?)
    }

    /// The files directly inside `folder` (`""` for the top), in order of name.
    pub fn list(&self, folder: &str) -> Vec<ModulePath> {
        let inside = |top: &&PathBuf| matches!(confined(top, &top.join(folder)), Ok(Some(_)));
        let entries = self
            .folder
            .iter()
            .filter(inside)
            .flat_map(|top| fs::read_dir(top.join(folder)))
            .flatten();
        let on_disk =
            entries.flatten().filter(|entry| entry.path().is_file()).filter_map(|entry| {
                ModulePath::new(&format!("./{folder}/{}", entry.file_name().to_str()?)).ok()
            });
        let in_memory = self.memory.keys().filter(|path| path.folder() == folder).cloned();
        let mut paths: Vec<_> = on_disk.chain(in_memory).collect();
        paths.sort();
        paths.dedup();
        paths
    }

    /// Where on disk to write a file, whose folder is made if need be.
    pub fn writable(&self, path: &ModulePath) -> Result<PathBuf, Problem> {
        let folder = self.folder.as_ref().ok_or_else(|| {
            Problem::new(format!("cannot write {path} into a bundled or packed module"))
                .with_remedy("work on a copy of its folder")
        })?;
        let full = folder.join(path.as_str());
        let unwritable = |error: std::io::Error| Problem::unwritable(&full, &error);
        let existing =
            full.ancestors().find(|part| part.symlink_metadata().is_ok()).unwrap_or(folder);
        confined(folder, existing).map_err(unwritable)?.ok_or_else(|| escapes(path))?;
        fs::create_dir_all(folder.join(path.folder())).map_err(unwritable)?;
        Ok(full)
    }

    fn read_up_to(&self, path: &ModulePath, limit: u64) -> Result<Arc<[u8]>, Problem> {
        if let Some(held) = self.memory.get(path) {
            return held.read(path, limit);
        }
        if self.leads_outside(path) {
            // Asking for it has it watched, so that mending the link reloads.
            self.stamp(path);
            return Err(escapes(path));
        }
        let (Some(folder), Some(stamp)) = (&self.folder, self.stamp(path)) else {
            return Err(self.missing(path));
        };
        if stamp.length > limit {
            return Err(too_large(path, limit));
        }
        let unreadable = |error: std::io::Error| match error.kind() {
            ErrorKind::NotFound => self.missing(path),
            _ => Problem::new(format!("cannot read {path}: {error}")),
        };
        let real = confined(folder, &folder.join(path.as_str()))
            .map_err(unreadable)?
            .ok_or_else(|| escapes(path))?;
        let mut bytes = Vec::with_capacity(stamp.length as usize);
        let file = fs::File::open(real).map_err(unreadable)?;
        file.take(limit).read_to_end(&mut bytes).map_err(unreadable)?;
        Ok(bytes.into())
    }

    /// Whether a link on the way to `path` leaves the folder, whatever is or is not there.
    fn leads_outside(&self, path: &ModulePath) -> bool {
        self.folder.as_ref().is_some_and(|folder| {
            let full = folder.join(path.as_str());
            let existing = full
                .ancestors()
                .take_while(|part| part.starts_with(folder))
                .find(|part| part.exists());
            existing.is_some_and(|part| matches!(confined(folder, part), Ok(None)))
        })
    }

    fn missing(&self, path: &ModulePath) -> Problem {
        if let Some(folder) = self.folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Problem::new(format!("the module's folder {} is gone", folder.display()))
                .with_remedy("put it back");
        }
        let siblings = self.list(path.folder());
        let same_type = siblings.iter().filter(|other| other.extension() == path.extension());
        let same_name = siblings.iter().filter(|other| other.stem() == path.stem());
        let candidates = same_type.chain(same_name).map(ModulePath::file_name);
        let remedy = match spelling::nearest(path.file_name(), candidates) {
            Some(name) => format!("did you mean \"{name}\"?"),
            None => "create it, or correct the name; paths start at the module's folder".into(),
        };
        let place = self.folder.as_ref().map_or("the module".into(), |f| f.display().to_string());
        Problem::new(format!("there is no file {path} in {place}")).with_remedy(remedy)
    }
}

/// `path` with its links followed, if that is still inside `folder`.
fn confined(folder: &Path, path: &Path) -> std::io::Result<Option<PathBuf>> {
    // Windows ignores a last dot or space, so such a name may not be what it seems.
    let is_plain = |part: &Path| {
        part.file_name()
            .is_some_and(|name| !matches!(name.as_encoded_bytes().last(), Some(b'.' | b' ')))
            && part.symlink_metadata().is_ok_and(|file| !file.is_symlink())
    };
    // As a rule there is no link on the way, which is quicker to tell than where a path really leads.
    if path.starts_with(folder) && path.ancestors().take_while(|part| *part != folder).all(is_plain)
    {
        return Ok(Some(path.to_owned()));
    }
    let top = fs::canonicalize(folder)?;
    Ok(Some(fs::canonicalize(path)?).filter(|real| real.starts_with(top)))
}

fn escapes(path: &ModulePath) -> Problem {
    Problem::new(format!("{path} is a link to outside the module's folder"))
        .with_remedy("copy the file into the module")
}

impl ModuleFiles {
    /// The module in `archive`, whose `files` each have a path, an index and a length.
    pub fn archived(
        name: String,
        entry: ModulePath,
        archive: &Arc<dyn Archive>,
        files: impl IntoIterator<Item = (ModulePath, usize, u64)>,
    ) -> Self {
        let held = |(path, index, length)| {
            (path, StoredFile::Archived { archive: archive.clone(), index, length })
        };
        let memory = files.into_iter().map(held).collect();
        Self { name: Some(name), entry, memory, ..Self::in_memory([]) }
    }
}
