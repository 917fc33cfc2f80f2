//! What saves and turn files share: a line that says what the file is, and a line that it vouches for.

use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{checksum, json};
use crate::definitions::Definitions;
use crate::{Id, Problem};

const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 2 << 30;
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
    /// The module's version.
    pub module_version: u32,
    /// Of the second line, without its end.
    sha256: String,
}

/// The part of a header that every version will have.
#[derive(Deserialize)]
struct Kind {
    format: String,
    version: u32,
}

fn damaged(name: &str, how: &str) -> Problem {
    Problem::new(format!("{name} is damaged: {how}"))
        .with_remedy("use another copy of it; this one has not been changed")
}

/// The first line, and the rest. Mail and editors may have added a mark or carriage returns.
pub(super) fn split_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let end = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len());
    (bytes[..end].trim_ascii_end(), bytes.get(end + 1..).unwrap_or_default())
}

impl Header {
    /// Reads the header of a save or a turn file, which errors call `name`, and checks the body against it.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let line = split_line(bytes).0;
        let kind = serde_json::from_slice::<Kind>(line)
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
            Some(_) => {
                let header: Self = serde_json::from_slice(line)
                    .map_err(|error| damaged(name, &error.to_string()))?;
                let is_whole = checksum(split_line(split_line(bytes).1).0) == header.sha256;
                is_whole.then_some(header).ok_or_else(|| {
                    damaged(name, "it is cut short, or its contents have been altered")
                })
            }
        }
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
        if self.module != definitions.id
            && definitions.renames.get(&("module", self.module.clone())) != Some(&definitions.id)
        {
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
}

pub(super) fn seal(format: &str, definitions: &Definitions, body: &impl Serialize) -> Vec<u8> {
    let body = json(body);
    let header = Header {
        format: format.to_owned(),
        version: VERSION,
        module: definitions.id.clone(),
        title: definitions.title.clone(),
        module_version: definitions.version,
        sha256: checksum(&body),
    };
    [&json(&header)[..], b"\n", &body, b"\n"].concat()
}

/// The header and the body of a file that suits the module, and whatever follows them.
pub(super) fn open<'a, T: DeserializeOwned>(
    name: &str,
    bytes: &'a [u8],
    format: &str,
    definitions: &Definitions,
) -> Result<(Header, T, &'a [u8]), Problem> {
    let header = Header::read(name, bytes)?;
    header.check(name, format, definitions)?;
    let (body, rest) = split_line(split_line(bytes).1);

    Ok((
        header,
        serde_json::from_slice(body).map_err(|error| damaged(name, &error.to_string()))?,
        rest,
    ))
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
