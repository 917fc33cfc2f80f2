//! Games as files: saves, journals and turn files. `docs/formats.md` describes them.

mod envelope;
mod game;
mod turn;

pub use crate::files::write_atomically;
pub use envelope::{Header, read_file};
pub use game::{Loaded, Seating};
pub use turn::TurnFile;

use serde::Serialize;
use sha2::{Digest, Sha256};

/// The SHA-256 of a value's JSON, in hexadecimal.
pub(crate) fn digest(value: &impl Serialize) -> String {
    checksum(&json(value))
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("plain data with string keys is written to memory")
}
