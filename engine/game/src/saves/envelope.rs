//! What saves and turn files share: a line that says what the file is, and a line that it vouches for.

use std::path::Path;
use std::{fs, io};

use counterpoint_base::{Id, Problem};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::definitions::Definitions;
use crate::edits;
use crate::game::Game;
use crate::records::json;
use crate::state::{self, State};

const VERSION: u32 = 3;
/// The first version that was released.
const OLDEST: u32 = 2;
pub(super) const MAX_FILE_BYTES: u64 = 2 << 30;

pub(super) const SAVE: &str = "counterpoint-save";
pub(super) const TURN: &str = "counterpoint-turn";

/// The first line of a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u32,
    /// The id of the module.
    pub module: Id,
    /// The module's title.
    pub title: String,
    /// The module's version, or the game's own if it has yet to be migrated to that.
    pub module_version: u32,
    /// Present if the rest is encrypted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mail: Option<Addressing>,
    /// Of the second line, without its end.
    checksum: String,
}

/// What anyone can read of an encrypted file. It helps to find its game, and nothing vouches for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Addressing {
    /// What the game is called in every player's files.
    pub game: String,
    /// The seat whose save it is, or that sent it.
    pub seat: Id,
}

/// The part of a header that every version will have.
#[derive(Deserialize)]
struct HeaderStart {
    format: String,
    version: u32,
}

/// The checksum of a body.
fn xxh3(body: &[u8]) -> String {
    format!("{:032x}", xxh3_128(body))
}

fn damaged(name: &str, how: &str) -> Problem {
    Problem::new(format!("{name} is damaged: {how}"))
        .with_remedy("use another copy of it; this one has not been changed")
}

/// The first line, and the rest. Mail and editors may have added a mark or carriage returns.
pub(super) fn split_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let mut rest = bytes;
    // This searches many bytes at a time, and memory cannot fail to be read.
    let length = io::BufRead::skip_until(&mut rest, b'\n').unwrap_or_default();
    (bytes[..length].trim_ascii_end(), rest)
}

/// Whether a file says that it is a turn file. That does not make it a whole one.
pub fn is_turn_file(bytes: &[u8]) -> bool {
    Header::parse("", bytes).is_ok_and(|header| header.is_turn_file())
}

impl Header {
    /// Reads the header of a save or a turn file, which errors call `name`, and checks the body against it.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let header = Self::parse(name, bytes)?;
        header.vouch(name, split_line(split_line(bytes).1).0).map(|()| header)
    }

    /// The first line of a file with that second one. It is as long for any.
    pub(super) fn line(format: &str, game: &Game, body: &[u8]) -> Vec<u8> {
        let definitions = game.definitions();
        let mut line = json(&Self {
            format: format.to_owned(),
            version: VERSION,
            module: definitions.id.clone(),
            title: definitions.title.clone(),
            module_version: game.module_version(),
            mail: None,
            checksum: xxh3(body),
        });
        line.push(b'\n');
        line
    }

    /// A file with the header of `plain`, and with `body` as the whole of that, encrypted.
    pub fn around(plain: &[u8], mail: Addressing, body: &[u8]) -> Result<Vec<u8>, Problem> {
        let header = Self { mail: Some(mail), checksum: xxh3(body), ..Self::parse("", plain)? };
        Ok([&json(&header)[..], b"\n", body, b"\n"].concat())
    }

    /// Whom a file says that it is from, if it says that it is encrypted.
    pub fn addressing(bytes: &[u8]) -> Option<Addressing> {
        Self::parse("", bytes).ok()?.mail
    }

    fn vouch(&self, name: &str, body: &[u8]) -> Result<(), Problem> {
        let how = "it is cut short, or its contents have been altered";
        (xxh3(body) == self.checksum).then_some(()).ok_or_else(|| damaged(name, how))
    }

    fn parse(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let line = split_line(bytes).0;
        let kind = serde_json::from_slice::<HeaderStart>(line)
            .ok()
            .filter(|kind| [SAVE, TURN].contains(&&*kind.format));
        match kind {
            None if bytes.is_empty() || line.starts_with(b"{\"format\":\"counterpoint") => {
                Err(damaged(name, "it is cut short"))
            }
            None => Err(Problem::new(format!("{name} is not a Counterpoint save or turn file"))
                .with_remedy("choose a file that ends in .cpsave or .cpturn")),
            Some(kind) if kind.version > VERSION => Err(Problem::new(format!(
                "{name} was written by a newer Counterpoint, in format version {}",
                kind.version
            ))
            .with_remedy(format!("update Counterpoint; this one reads up to version {VERSION}"))),
            Some(kind) if kind.version < OLDEST => {
                Err(damaged(name, "no release wrote its format"))
            }
            Some(_) => {
                serde_json::from_slice(line).map_err(|error| damaged(name, &error.to_string()))
            }
        }
    }

    /// Whether the file is of that module, in whichever version.
    pub fn belongs_to(&self, definitions: &Definitions) -> bool {
        definitions.answers_to(&self.module)
    }

    /// Whether the file is a turn file, not a save.
    pub fn is_turn_file(&self) -> bool {
        self.format == TURN
    }

    fn check(&self, name: &str, format: &str, definitions: &Definitions) -> Result<(), Problem> {
        let refuse = |cause: String, remedy: String| {
            Err(Problem::new(format!("{name} {cause}")).with_remedy(remedy))
        };
        let call = |id: &str| {
            if id.is_empty() {
                "a module with no id".to_owned()
            } else {
                format!("the module \"{id}\"")
            }
        };
        if self.format != format {
            return match self.is_turn_file() {
                true => refuse(
                    "is a turn file, not a save".into(),
                    "open your game first, and then the turn file".into(),
                ),
                false => {
                    refuse("is a save, not a turn file".into(), "open it as a saved game".into())
                }
            };
        }
        // One that names no module is judged by what is in it.
        if !self.module.is_empty() && !definitions.answers_to(&self.module) {
            return refuse(
                format!("belongs to {}, not to {}", call(&self.module), call(&definitions.id)),
                format!("open it with \"{}\"", self.title),
            );
        }
        if self.module_version > definitions.version {
            let cause = format!(
                "is from version {} of the module, which is newer than this version {}",
                self.module_version, definitions.version
            );
            return refuse(cause, "get the newer version of the module".into());
        }
        Ok(())
    }

    /// Fills in what the header says of the file's `state`, and refuses that of another game.
    pub(super) fn adopt(
        &self,
        name: &str,
        state: &mut State,
        module: &Definitions,
    ) -> Result<(), Problem> {
        state.version.get_or_insert(self.module_version);
        if self.module.is_empty() && !self.is_like(state, module) {
            let title = &self.title;
            return Err(Problem::new(format!(
                "{name} belongs to another game, \"{title}\": its counters and pieces are not those of \"{}\"",
                module.title
            ))
            .with_remedy(format!(
                "open it with \"{title}\"; if this is that game, give it title = \"{title}\", and give was for the ids that have changed"
            )));
        }
        Ok(())
    }

    /// Whether a module is the one, with no id, that a state was played under.
    fn is_like(&self, state: &State, module: &Definitions) -> bool {
        let folder = state.module.as_ref().map_or("", |summary| &summary.folder);
        // The name of a folder counts only where its path is not known.
        let is_likely = match folder.is_empty() || module.folder.is_empty() {
            true => self.title == module.title,
            false => folder == module.folder || module.is_titled && self.title == module.title,
        };
        let mut renamed = state.clone();
        edits::Renamer::new(&module.renames, state, |_| true)
            .game(&mut renamed, &mut Default::default());
        state::is_of(module, &renamed.setup, renamed.module.as_ref(), is_likely)
    }
}

pub(super) fn wrap(format: &str, game: &Game, body: &impl Serialize) -> Vec<u8> {
    let body = json(body);
    let header = Header::line(format, game, &body);
    [&header[..], &body, b"\n"].concat()
}

/// The header and the body of a file that suits the module, and whatever follows them.
pub(super) fn open<'a, T: DeserializeOwned>(
    name: &str,
    bytes: &'a [u8],
    format: &str,
    definitions: &Definitions,
) -> Result<(Header, T, &'a [u8]), Problem> {
    let (header, (body, rest)) = (Header::parse(name, bytes)?, split_line(split_line(bytes).1));
    header.vouch(name, body)?;
    header.check(name, format, definitions)?;
    if header.mail.is_some() {
        return Err(Problem::new(format!(
            "{name} belongs to a game by mail, and opens only at its seat"
        ))
        .with_remedy("open it in the window; a fixture must first call t:byMail"));
    }
    let text = str::from_utf8(body).map_err(|error| damaged(name, &error.to_string()))?;
    let value = serde_json::from_str(text).map_err(|error| damaged(name, &error.to_string()))?;
    Ok((header, value, rest))
}

pub(super) fn unsound(name: &str) -> Problem {
    damaged(name, "its history does not add up")
}

/// The bytes of a save or a turn file.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Problem> {
    let unreadable = |why: &dyn std::fmt::Display| {
        Problem::new(format!("cannot read {}: {why}", path.display()))
            .with_remedy("check the file's name")
    };
    match fs::metadata(path).map_err(|error| unreadable(&error))? {
        file if !file.is_file() => Err(unreadable(&"it is not a file")),
        file if file.len() > MAX_FILE_BYTES => Err(unreadable(&"it is larger than any save")),
        _ => fs::read(path).map_err(|error| unreadable(&error)),
    }
}
