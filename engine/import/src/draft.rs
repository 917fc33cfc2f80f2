//! A module that is still in memory.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use counterpoint_base::{ModulePath, Problem};
use counterpoint_board::geometry::Size;
use counterpoint_files::{ModuleFiles, once_free};
use counterpoint_render::Art;

use crate::{luau, names};

/// A folder with more files than this is one line of a listing.
const LISTED_FILES: usize = 12;

/// The files of a module to be, and an account of what went into it and what did not.
#[derive(Debug, Default)]
pub struct ModuleDraft {
    files: BTreeMap<ModulePath, Arc<[u8]>>,
    /// The paths in lower case, which is how macOS and Windows compare them.
    taken: HashSet<String>,
    made: Vec<String>,
    skipped: Vec<String>,
}

impl ModuleDraft {
    /// Adds a file at a path that the importer chose. Two at one path are an error.
    pub fn add(&mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Result<ModulePath, Problem> {
        let path = ModulePath::new(path)?;
        if !self.taken.insert(path.as_str().to_lowercase()) {
            return Err(Problem::new(format!("two files would be called {path}")));
        }
        self.files.insert(path.clone(), bytes.into().into());
        Ok(path)
    }

    /// Adds a file to `folder` (`""` for the top) under a name that came from the source. The
    /// name is changed as little as it takes to be safe, and unlike every other.
    pub fn add_named(
        &mut self,
        folder: &str,
        name: &str,
        bytes: impl Into<Vec<u8>>,
    ) -> Result<ModulePath, Problem> {
        let name = names::file_name(name);
        let (stem, ending) = names::split_ending(&name);
        let mut path = ModulePath::new(&format!("./{folder}/{name}"))?;
        let mut copy = 1;
        while self.taken.contains(&path.as_str().to_lowercase()) {
            copy += 1;
            path = path.sibling(&format!("{stem}-{copy}{ending}"))?;
        }
        self.add(path.as_str(), bytes)
    }

    /// Records something that the module has, such as `"12 walls"`.
    pub fn note_made(&mut self, what: impl Into<String>) {
        self.made.push(what.into());
    }

    /// Records something of the source that the module lacks, and why.
    pub fn note_skipped(&mut self, what: impl Into<String>) {
        self.skipped.push(what.into());
    }

    /// What the module lacks.
    pub fn skipped(&self) -> &[String] {
        &self.skipped
    }

    /// The module, to load without writing it.
    pub fn files(&self) -> ModuleFiles {
        ModuleFiles::in_memory(self.files.clone())
    }

    /// Takes out the files in `folder` that no script names, and returns their paths.
    pub fn drop_unnamed(&mut self, folder: &str) -> Vec<ModulePath> {
        let scripts = self.files.iter().filter(|(path, _)| path.extension() == "luau");
        let scripts: Vec<_> = scripts.map(|(_, bytes)| bytes.clone()).collect();
        let named: HashSet<_> =
            scripts.iter().flat_map(|bytes| bytes.split(|&byte| byte == b'"')).collect();
        let is_named = |path: &ModulePath| {
            let literal = luau::string(path.as_str());
            named.contains(literal.trim_matches('"').as_bytes())
        };
        let dropped =
            self.files.extract_if(.., |path, _| path.folder() == folder && !is_named(path));
        dropped.map(|(path, _)| path).collect()
    }

    /// The contents of a file that has been added.
    pub fn bytes(&self, path: &ModulePath) -> Option<&[u8]> {
        self.files.get(path).map(|bytes| &**bytes)
    }

    /// The size of an image that has been added. It is decoded just as loading would decode it.
    pub fn image_size(&self, path: &ModulePath) -> Result<Size, Problem> {
        let file = self.files.get(path).map(|bytes| (path.clone(), bytes.clone()));
        Art::default().load(&ModuleFiles::in_memory(file), path, &Art::default())
    }

    /// The files, what was made and what was skipped, for the user to read.
    pub fn listing(&self) -> String {
        let mut folders = BTreeMap::<&str, Vec<(&ModulePath, usize)>>::new();
        for (path, bytes) in &self.files {
            folders.entry(path.folder()).or_default().push((path, bytes.len()));
        }
        let mut files = Vec::new();
        for (folder, held) in folders {
            if held.len() > LISTED_FILES && !folder.is_empty() {
                let bytes = held.iter().map(|(_, bytes)| bytes).sum();
                files.push(format!("{folder}/ ({} files, {})", held.len(), amount(bytes)));
            } else {
                files.extend(held.iter().map(|(path, n)| format!("{path} ({})", amount(*n))));
            }
        }
        let mut text = String::new();
        for (head, lines) in [("Files", &files), ("Made", &self.made), ("Skipped", &self.skipped)] {
            if !lines.is_empty() {
                let _ = writeln!(text, "{head}:");
            }
            for line in lines {
                // A name from the source must not drive the terminal.
                let _ = writeln!(text, "  {}", line.replace(char::is_control, " "));
            }
        }
        text
    }

    /// Fails if anything is at `folder` already.
    pub fn check_vacant(folder: &Path) -> Result<(), Problem> {
        // Listing the components drops a final slash, which would follow a link.
        if folder.components().as_path().symlink_metadata().is_err() {
            return Ok(());
        }
        Err(Problem::new(format!("{} already exists", folder.display()))
            .with_remedy("name a folder that is not there yet; nothing is ever overwritten"))
    }

    /// Writes the module into `folder`, which is there and empty.
    pub fn fill(&self, folder: &Path) -> Result<(), Problem> {
        let fill = || {
            let scratch = tempfile::Builder::new().prefix(".counterpoint-").tempdir_in(folder)?;
            self.stage(scratch.path())?;
            let staged: Vec<_> = fs::read_dir(scratch.path())?.collect::<Result<_, _>>()?;
            staged
                .iter()
                .try_for_each(|it| once_free(|| fs::rename(it.path(), folder.join(it.file_name()))))
        };
        fill().map_err(|error| Problem::unwritable(folder, &error))
    }

    fn stage(&self, folder: &Path) -> std::io::Result<()> {
        self.files.iter().try_for_each(|(path, bytes)| {
            fs::create_dir_all(folder.join(path.folder()))?;
            fs::write(folder.join(path.as_str()), bytes)
        })
    }

    /// Writes the module as the new folder `folder`, all at once or not at all.
    pub fn write(&self, folder: &Path) -> Result<(), Problem> {
        Self::check_vacant(folder)?;
        let write = || {
            let folder = std::path::absolute(folder)?;
            let parent = folder.parent().unwrap_or(&folder);
            fs::create_dir_all(parent)?;
            let scratch = tempfile::Builder::new().prefix(".counterpoint-").tempdir_in(parent)?;
            let staged = scratch.path().join("module");
            fs::create_dir(&staged)?;
            self.stage(&staged)?;
            // Should a folder with files in it have appeared meanwhile, this fails.
            once_free(|| fs::rename(&staged, &folder))
        };
        write().map_err(|error| Problem::unwritable(folder, &error))
    }
}

/// A number of bytes, for the user to read.
pub fn amount(bytes: usize) -> String {
    match bytes {
        0..1_000 => format!("{bytes} bytes"),
        1_000..1_000_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_from_a_source_stay_inside_and_apart() {
        let mut draft = ModuleDraft::default();
        let mut add = |name| draft.add_named("art", name, "").unwrap().to_string();
        assert_eq!(add("a.png"), "art/a.png");
        assert_eq!(add("A.PNG"), "art/A-2.PNG");
        assert_eq!(add("a.png"), "art/a-3.png");
        assert_eq!(add("../../b.png"), "art/_.._b.png");
        assert!(draft.add("ART/a.png", "").is_err());
    }

    #[test]
    fn a_write_that_fails_midway_leaves_nothing() {
        let (mut draft, parent) = (ModuleDraft::default(), tempfile::tempdir().unwrap());
        draft.add("a", "a file").unwrap();
        draft.add("a/b", "in a folder of the same name").unwrap();
        let problem = draft.write(&parent.path().join("game")).unwrap_err();
        assert!(problem.cause().starts_with("cannot write"), "{problem}");
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
    }
}
