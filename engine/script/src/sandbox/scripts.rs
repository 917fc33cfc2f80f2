//! The scripts that a machine has loaded, and `require` over the module's own files.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use counterpoint_base::{ModulePath, Problem, SourceLine};
use counterpoint_files::ModuleFiles;
use include_dir::{Dir, include_dir};
use mlua::{Lua, Value};
use sha2::{Digest, Sha256};

/// How far up the stack a script's line is looked for.
const MAX_FRAMES: usize = 32;

const WARGAME: &str = "@wargame";

/// The built-in libraries, each with the folder that its scripts seem to be in.
pub(crate) static LIBRARIES: [(&str, Dir<'_>); 2] = [
    ("@vassal", include_dir!("$CARGO_MANIFEST_DIR/vassal")),
    (WARGAME, include_dir!("$CARGO_MANIFEST_DIR/wargame")),
];

/// The paths and the texts of the scripts of those built-in libraries that are `wanted`.
pub fn library_scripts(wanted: impl Fn(&str) -> bool) -> Vec<(String, &'static str)> {
    let scripts = |(name, folder): &'static (&str, Dir<'_>)| {
        let files = folder.dirs().chain([folder]).flat_map(Dir::files);
        files.filter_map(move |file| {
            let path = file.path().to_string_lossy().replace('\\', "/");
            Some((format!("{name}/{path}"), file.contents_utf8()?))
        })
    };
    LIBRARIES.iter().filter(|(name, _)| wanted(name)).flat_map(scripts).collect()
}

/// The text of one of those.
pub(crate) fn built_in(path: &ModulePath) -> Option<&'static str> {
    let (library, name) = path.as_str().split_once('/')?;
    LIBRARIES.iter().find(|(own, _)| *own == library)?.1.get_file(name)?.contents_utf8()
}

pub(crate) struct LoadedScript {
    pub(crate) path: ModulePath,
    pub(crate) text: String,
    /// What it returned, once it has.
    pub(crate) value: Option<Value>,
}

pub(crate) struct Scripts {
    pub files: ModuleFiles,
    /// Put before each path in messages, for scripts that lie outside the module.
    pub(crate) prefix: String,
    /// By the name that messages use.
    pub(crate) loaded: RefCell<HashMap<Arc<str>, LoadedScript>>,
    /// Those whose top level is running, outermost first.
    pub(crate) loading: RefCell<Vec<ModulePath>>,
    /// Of each text that has been read.
    digests: RefCell<BTreeMap<ModulePath, [u8; 32]>>,
    /// Set once those include the scripts that nothing has required yet.
    has_all: OnceCell<()>,
}

impl Scripts {
    pub fn new(files: ModuleFiles, prefix: String) -> Self {
        let (loaded, loading, digests, has_all) = Default::default();
        Self { files, prefix, loaded, loading, digests, has_all }
    }

    /// The text of a script or a counter table.
    pub fn read(&self, path: &ModulePath) -> Result<String, Problem> {
        if let Some(text) = built_in(path) {
            return Ok(text.into());
        }
        let (text, mut digest) = (self.files.read_text(path)?, Sha256::new());
        text.lines().flat_map(|line| [line, "\n"]).for_each(|part| digest.update(part));
        self.digests.borrow_mut().insert(path.clone(), digest.finalize().into());
        Ok(text)
    }

    /// Counts the text of a workbook's sheet among that, whatever else the file holds.
    pub fn note_sheet(&self, path: &ModulePath, text: &str) {
        let mut digests = self.digests.borrow_mut();
        let digest = digests.entry(path.clone()).or_default();
        *digest = Sha256::new().chain_update(*digest).chain_update(text).finalize().into();
    }

    /// A digest of all such text, and of every script that a rule could yet require, whatever
    /// their line ends.
    pub fn digest(&self) -> String {
        self.has_all.get_or_init(|| {
            let is_unread = |path: &ModulePath| {
                let name = path.as_str();
                name.ends_with(".luau")
                    && !name.ends_with(".d.luau")
                    && !name.starts_with("fixtures/")
                    && !self.digests.borrow().contains_key(path)
            };
            // One that cannot be read cannot be required either.
            let paths = self.files.walk().unwrap_or_default().into_iter().filter(is_unread);
            paths.for_each(|path| drop(self.read(&path)));
        });
        let all = Vec::from_iter(self.digests.borrow().values().flatten().copied());
        format!("{:.16x}", Sha256::digest(all))
    }

    /// The text of a script that has been loaded.
    pub fn text(&self, name: &str) -> Option<String> {
        self.loaded.borrow().get(name).map(|script| script.text.clone())
    }

    /// Whether one of the module's own scripts that have been loaded holds that text.
    pub fn mention(&self, text: &str) -> bool {
        let loaded = self.loaded.borrow();
        loaded.values().any(|script| built_in(&script.path).is_none() && script.text.contains(text))
    }

    /// The module's own scripts that have been loaded, as they were then.
    pub fn as_loaded(&self) -> Vec<(ModulePath, Arc<[u8]>)> {
        let loaded = self.loaded.borrow();
        let own = loaded.values().filter(|script| built_in(&script.path).is_none());
        own.map(|script| (script.path.clone(), script.text.as_bytes().into())).collect()
    }

    /// Whether a script of that name has been loaded.
    pub(super) fn has(&self, name: &str) -> bool {
        self.loaded.borrow().contains_key(name)
    }

    /// What the scripts have returned.
    pub(crate) fn values(&self) -> Vec<Value> {
        self.loaded.borrow().values().filter_map(|script| script.value.clone()).collect()
    }

    /// The line to blame: the innermost that is running, but a designer's own before any of the
    /// wargame library's.
    pub fn running_line(&self, lua: &Lua) -> Option<SourceLine> {
        let own = self.running_lines(lua).find(|line| !line.file.starts_with(WARGAME));
        own.or_else(|| self.running_lines(lua).next())
    }

    /// The lines of scripts that are running, innermost first.
    pub(crate) fn running_lines(&self, lua: &Lua) -> impl Iterator<Item = SourceLine> {
        let loaded = self.loaded.borrow();
        let frames = (0..MAX_FRAMES).map_while(move |level| {
            lua.inspect_stack(level, |frame| {
                let line = frame.current_line()?;
                let (file, _) = loaded.get_key_value(frame.source().source?.strip_prefix('=')?)?;
                Some(SourceLine { file: file.clone(), line })
            })
        });
        frames.flatten()
    }

    /// The line where a script's function begins.
    pub fn first_line(&self, function: &mlua::Function) -> Option<SourceLine> {
        let (info, loaded) = (function.info(), self.loaded.borrow());
        let (file, _) = loaded.get_key_value(info.source.as_deref()?.strip_prefix('=')?)?;
        Some(SourceLine { file: file.clone(), line: info.line_defined? })
    }

    /// Moves a `file:line:` that Luau put before a message into the problem's place.
    pub(crate) fn locate(&self, problem: Problem) -> Problem {
        let loaded = self.loaded.borrow();
        let (mut cause, mut at) = (problem.cause(), None);
        // An error that was caught and raised again has two; the inner one is where it began.
        while let Some((file, line, rest)) =
            loaded.keys().map(|file| &**file).chain(["prelude"]).find_map(|file| {
                let (line, rest) = cause.strip_prefix(file)?.strip_prefix(':')?.split_once(": ")?;
                Some((file, line.parse().ok()?, rest))
            })
        {
            at = loaded.contains_key(file).then(|| SourceLine { file: file.into(), line }).or(at);
            cause = rest;
        }
        if problem.line().is_some() || cause == problem.cause() {
            problem
        } else {
            Problem::new(cause).at(at)
        }
    }

    /// Adds the text of the problem's line.
    pub fn quote(&self, problem: Problem) -> Problem {
        match problem.file().and_then(|file| {
            std::cell::Ref::filter_map(self.loaded.borrow(), |loaded| loaded.get(file)).ok()
        }) {
            Some(script) => problem.quoting(&script.text),
            None => problem,
        }
    }
}
