//! Where the program keeps its files, and reading and writing the small ones.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use counterpoint_base::{ENTRY, Problem};
use counterpoint_files::{decode_text, write_privately};
use counterpoint_game::saves;
use counterpoint_mail::Mailbox;
use directories::ProjectDirs;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The ending of a save's name.
pub const SAVE: &str = "cpsave";
/// The ending of a turn file's name.
pub const TURN: &str = "cpturn";

/// The ending of the name of a copy of the keys for mail.
pub const KEY: &str = "cpkey";

/// The platform's folders for such things, if the user has a home.
pub(super) fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "Counterpoint")
}

pub(super) fn data_folder() -> Option<PathBuf> {
    folders().map(|folders| folders.data_local_dir().to_owned())
}

/// `None` if the file is missing or damaged.
pub(super) fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_str(&decode_text(&path.to_string_lossy(), &saves::read_file(path).ok()?).ok()?)
        .ok()
}

/// Makes the file's folder, if need be.
pub(super) fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Problem> {
    let bytes =
        serde_json::to_vec_pretty(value).map_err(|error| Problem::unwritable(path, &error))?;
    // A folder that cannot be made shows in the write.
    let _ = path.parent().map(std::fs::create_dir_all);
    write_privately(path, &bytes)
}

/// Where a recording goes that its module's folder cannot take.
pub fn recordings_folder() -> Option<PathBuf> {
    data_folder().map(|folder| folder.join("recordings"))
}

/// This installation's keys and notes for games by mail.
pub fn mailbox() -> Option<Mailbox> {
    data_folder().map(|folder| Mailbox::new(folder.join("mail")))
}

/// Where the invitations are kept of the game with that identity, once it has been hosted.
pub fn invitations_file(game: &str) -> Option<PathBuf> {
    data_folder().map(|folder| folder.join("hosted").join(format!("{game}.json")))
}

/// Where the images that hosts have sent are kept.
pub fn images_folder() -> Option<PathBuf> {
    folders().map(|folders| folders.cache_dir().join("images"))
}

/// Where a rulebook is put for the system to open.
pub fn documents_folder() -> Option<PathBuf> {
    folders().map(|folders| folders.cache_dir().join("documents"))
}

/// Where the modules and saves that are imported on the fly are kept.
pub fn imports_folder() -> Result<PathBuf, Problem> {
    data_folder().map(|folder| folder.join("imports")).ok_or_else(|| {
        Problem::new("there is no home folder to keep the import in")
            .with_remedy("make the module with `counterpoint import`, and open that")
    })
}

/// A path that means the same from any folder. A bundled module's name stays as it is.
pub fn lasting(path: &Path) -> PathBuf {
    let full = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    match full.parent().filter(|_| full.ends_with(ENTRY)) {
        Some(folder) => folder.to_owned(),
        None => full,
    }
}

/// Whether a path is meant for a save or a turn file, by its name or by how it starts.
pub fn is_game_file(path: &Path) -> bool {
    let starts_as_one = || {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
        read.is_ok() && String::from_utf8_lossy(&start).contains("{\"format\":\"counterpoint-")
    };
    let ending = path.extension().unwrap_or_default();
    let is_named_so = [SAVE, TURN].iter().any(|own| ending.eq_ignore_ascii_case(own));
    is_named_so && !path.is_dir() || path.is_file() && starts_as_one()
}
