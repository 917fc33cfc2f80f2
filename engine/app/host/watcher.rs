//! Deciding when a module's files have changed, however an editor saves them.
//!
//! Editors replace files, so folders are watched. An event only prompts a look at the files that
//! the last load asked for, so swap and backup files cause nothing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use counterpoint_base::Problem;
use counterpoint_files::{Dependencies, Stamp};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

/// How long the files must be still before they are read.
const QUIET: Duration = Duration::from_millis(12);
/// The same for a module that takes longer than that to load. Its load is dropped if they were not still after all.
const HASTY: Duration = Duration::from_millis(1);
/// How long a file may be empty or missing, as it is in the middle of a save, before that counts.
const GRACE: Duration = Duration::from_millis(400);

pub(super) struct Watcher {
    /// `None` for a module that is not on disk, or if the system refused.
    system: Option<(RecommendedWatcher, PathBuf)>,
    failure: Option<Problem>,
    files: Dependencies,
    /// When to look at the files.
    due: Option<Instant>,
    /// Those that were written to, which a stamp can miss if the clock is coarse or the time is set back.
    written: BTreeSet<PathBuf>,
    /// The grace has been given since the last write.
    waited: bool,
    /// How long to wait after a write.
    delay: Duration,
}

impl Watcher {
    pub fn new(folder: Option<&Path>, on_event: impl Fn(Event) + Send + 'static) -> Self {
        // Reads are events too, and each load would set off the next.
        let handler = move |event: notify::Result<Event>| {
            event.into_iter().filter(|event| !event.kind.is_access()).for_each(&on_event)
        };
        let started = folder
            .map(|folder| {
                notify::recommended_watcher(handler).map(|system| (system, folder.to_owned()))
            })
            .transpose();
        let failure = started.as_ref().err().map(blind);
        Self {
            system: started.ok().flatten(),
            failure,
            files: Dependencies::new(),
            due: None,
            written: BTreeSet::new(),
            waited: false,
            delay: QUIET,
        }
    }

    /// Why changes may go unnoticed.
    pub fn failure(&self) -> Option<&Problem> {
        self.failure.as_ref()
    }

    /// Follows the files of a load that has just ended. One may have changed while it ran.
    pub fn follow(&mut self, files: Dependencies) {
        (self.files, self.written, self.waited) = (files, BTreeSet::new(), false);
        self.watch_folders();
        self.due = (!self.changes(|_| true).is_empty()).then(|| Instant::now() + QUIET);
    }

    pub fn note(&mut self, event: &Event) {
        let ours = event.paths.iter().any(|path| self.files.contains_key(path));
        if ours {
            if !matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_))) {
                self.written.extend(
                    event.paths.iter().filter(|path| self.files.contains_key(*path)).cloned(),
                );
            }
            self.waited = false;
        }
        // Other files do not put the look off, or a busy one would do so for ever.
        if ours || self.due.is_none() {
            self.due = Some(Instant::now() + if ours { self.delay } else { QUIET });
        }
    }

    /// When to call [`Self::settle`].
    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    /// Looks at the files, and says whether to load them now.
    pub fn settle(&mut self) -> bool {
        // A module may have thousands of files, and the load will look at them all.
        let changes = self.changes(|path| self.written.is_empty() || self.written.contains(path));
        let mid_save = changes.iter().any(|now| now.is_none_or(|stamp| stamp.length == 0));
        self.due = (mid_save && !self.waited).then(|| Instant::now() + GRACE);
        self.waited |= mid_save;
        if changes.is_empty() && self.written.is_empty() {
            // The event may have been a new folder, in which a missing file is about to appear.
            self.follow(self.files.clone());
            return false;
        }
        self.due.is_none()
    }

    /// Says whether a load that began at `start`, and read those `files`, is to be used. If not,
    /// the files were still being written, and another look is due.
    pub fn confirm(&mut self, start: Instant, files: Dependencies) -> bool {
        let took = start.elapsed();
        if std::mem::replace(&mut self.delay, QUIET) == HASTY {
            std::thread::sleep(QUIET.saturating_sub(took));
            if files.iter().any(|(path, then)| Stamp::of(path) != *then) {
                self.due = Some(Instant::now() + QUIET);
                return false;
            }
        }
        self.delay = if took > QUIET { HASTY } else { QUIET };
        true
    }

    /// Whether a file that was written to has the stamp that it had before.
    pub fn stamps_mislead(&self) -> bool {
        self.written.iter().any(|path| self.files.get(path) == Some(&Stamp::of(path)))
    }

    /// The stamps of those of the `suspect` files that are not as they were.
    fn changes(&self, suspect: impl Fn(&Path) -> bool) -> Vec<Option<Stamp>> {
        self.files
            .iter()
            .filter(|(path, _)| suspect(path))
            .map(|(path, then)| (Stamp::of(path), then))
            .filter(|(now, then)| now != *then)
            .map(|(now, _)| now)
            .collect()
    }

    /// Watches each folder from the files up to the one above the module, which may be swapped whole.
    fn watch_folders(&mut self) {
        let Some((system, top)) = &mut self.system else { return };
        let links = self
            .files
            .keys()
            .filter(|path| path.is_symlink())
            .filter_map(|path| Some(path.canonicalize().ok()?.parent()?.to_owned()));
        let inside = self.files.keys().flat_map(|path| {
            path.ancestors().skip(1).take_while(|folder| folder.starts_with(&top))
        });
        let folders: BTreeSet<PathBuf> = inside.map(Path::to_owned).chain(links).collect();
        let mut watch = |folder: &Path| system.watch(folder, RecursiveMode::NonRecursive);
        let errors: Vec<_> = folders
            .iter()
            .filter_map(|folder| watch(folder).err().filter(|_| folder.is_dir()))
            .collect();
        self.failure = errors.first().map(blind);
        // That folder need not be readable, and ordinary saves are seen without it.
        let _ = top.ancestors().skip(1).find(|folder| folder.is_dir()).map(watch);
    }
}

fn blind(error: &notify::Error) -> Problem {
    Problem::new(format!("changes to the module's files cannot be followed: {error}"))
        .with_remedy("press Ctrl+R after saving")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_modules_early_load_is_dropped_if_a_file_has_changed_since_it_was_read() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut watcher) = (folder.path().join("module.luau"), Watcher::new(None, drop));
        let written = |text: &str| {
            std::fs::write(&path, text).unwrap();
            Dependencies::from([(path.clone(), Stamp::of(&path))])
        };
        let long_ago = Instant::now() - 2 * QUIET;
        assert!(watcher.confirm(long_ago, written("first")));
        assert!(watcher.confirm(long_ago, written("the second")));
        let half = written("half");
        written("half and the rest");
        assert!(!watcher.confirm(long_ago, half));
        assert!(watcher.due().is_some());
    }
}
