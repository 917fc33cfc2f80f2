//! The journal of an open game, from which it comes back if the program is killed.
//!
//! Beside each journal is a ticket that names its module. The program that has the game open holds
//! a lock on the ticket, and the system lets go of that however the program ends. So a journal
//! whose ticket can be locked is an interrupted game.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use counterpoint_core::Problem;
use counterpoint_core::game::Game;
use counterpoint_core::save::{self, Seating};
use serde::{Deserialize, Serialize};

const TICKET: &str = "ticket";
const JOURNAL: &str = "cpsave";
const LAST_BREATH: Duration = Duration::from_millis(120);
/// How much newer than its journal a game's own save can be.
const SAVE_LAG: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
struct Ticket {
    module: PathBuf,
    saved_as: Option<PathBuf>,
}

pub struct Journal {
    path: PathBuf,
    ticket: Ticket,
    lock: File,
    /// Open for adding to, with the seating that it starts with; `None` if it must be started again.
    open: Option<(File, Seating)>,
}

fn folder() -> Option<PathBuf> {
    Some(super::data_folder()?.join("journals"))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

impl Journal {
    pub fn create(module: &Path) -> Result<Self, Problem> {
        let folder = folder()
            .ok_or_else(|| Problem::new("there is no home folder to keep the journal in"))?;
        let path = folder.join(format!("{:016x}.{JOURNAL}", rand::random::<u64>()));
        let made = fs::create_dir_all(&folder)
            .and_then(|()| File::create_new(path.with_extension(TICKET)));
        let lock = made.map_err(|error| Problem::unwritable(&folder, &error))?;
        lock.try_lock().map_err(|error| Problem::unwritable(&path, &error))?;
        let mut journal = Self {
            path,
            ticket: Ticket { module: module.to_owned(), saved_as: None },
            lock,
            open: None,
        };
        match journal.set_saved_as(None) {
            Ok(()) => Ok(journal),
            Err(problem) => (journal.discard(), Err(problem)).1,
        }
    }

    /// The journals of games that no program has open, newest first. Each is locked while it is held.
    pub fn interrupted() -> Vec<Self> {
        let files =
            folder().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
        let claim = |path: PathBuf| {
            let lock =
                File::options().read(true).write(true).open(path.with_extension(TICKET)).ok()?;
            // A program that was killed a moment ago may not have let go yet.
            lock.try_lock().or_else(|_| (sleep(LAST_BREATH), lock.try_lock()).1).ok()?;
            let mut ticket: Ticket = serde_json::from_reader(&lock).ok()?;
            // A save that has been written since holds other play, which this must not replace.
            ticket
                .saved_as
                .take_if(|save| modified(save) > modified(&path).map(|time| time + SAVE_LAG));
            Some(Self { ticket, path, lock, open: None })
        };
        let mut journals: Vec<Self> = files
            .map(|file| file.path())
            .filter(|path| path.extension().is_some_and(|ending| ending == JOURNAL))
            .filter_map(claim)
            .collect();
        journals.sort_by_cached_key(|journal| Reverse(journal.modified()));
        journals
    }

    /// When the game was last played or saved.
    pub fn modified(&self) -> Option<SystemTime> {
        modified(&self.path)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn module(&self) -> &Path {
        &self.ticket.module
    }

    /// The save that the game was last written to or read from.
    pub fn saved_as(&self) -> Option<&Path> {
        self.ticket.saved_as.as_deref()
    }

    pub fn set_saved_as(&mut self, save: Option<&Path>) -> Result<(), Problem> {
        self.ticket.saved_as = save.map(Path::to_owned);
        let mut bytes = serde_json::to_vec(&self.ticket)
            .map_err(|error| Problem::unwritable(&self.path, &error))?;
        // The locked file cannot be replaced, and cutting it short could be interrupted. So it is
        // written over in one go, with spaces to cover what was there.
        bytes.resize(
            bytes.len().max(self.lock.metadata().map_or(0, |file| file.len() as usize)),
            b' ',
        );
        self.lock
            .rewind()
            .and_then(|()| self.lock.write_all(&bytes))
            .map_err(|error| Problem::unwritable(&self.path, &error))
    }

    /// Brings the journal up to date. Once this returns, a kill loses nothing.
    pub fn keep(&mut self, game: &mut Game, seating: &Seating) -> Result<(), Problem> {
        let unwritable = |error: std::io::Error| Problem::unwritable(&self.path, &error);
        let file = match self
            .open
            .take()
            .filter(|(_, started_with)| started_with == seating)
            .zip(game.journal_lines())
        {
            Some(((mut file, _), lines)) => file.write_all(&lines).map(|()| file),
            None => {
                save::write_atomically(&self.path, &game.start_journal(seating))?;
                File::options().append(true).open(&self.path)
            }
        };
        let file = file.map_err(unwritable)?;
        // Saving adds no line, but must not leave the journal looking older than the save.
        let _ = file.set_modified(SystemTime::now());
        self.open = Some((file, seating.clone()));
        Ok(())
    }

    /// Waits for the disk, so that a power cut loses nothing either.
    pub fn settle(&self) {
        // A failure here shows at the next write.
        let _ = self.open.as_ref().map(|(file, _)| file.sync_data());
    }

    /// Deletes the journal of a game that was left on purpose.
    pub fn discard(self) {
        let _ = self.keep_typing(&[]);
        let Self { path, lock, open, .. } = self;
        drop(open);
        // One that stays behind is only offered again.
        let _ = fs::remove_file(&path);
        drop(lock);
        let _ = fs::remove_file(path.with_extension(TICKET));
    }
}
