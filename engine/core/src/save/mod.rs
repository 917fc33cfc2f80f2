//! Games as files: saves, journals and turn files. `docs/formats.md` describes them.

mod envelope;
mod game;

mod turn;
mod writing;

pub use crate::files::write_atomically;
pub use envelope::{Header, is_turn_file, read_file};
pub use game::{Loaded, Seating};
pub use turn::TurnFile;
pub(crate) use writing::Written;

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
    let mut text = Vec::with_capacity(256);
    write_json(&mut text, value);
    text
}

fn write_json(memory: &mut impl std::io::Write, value: &impl Serialize) {
    serde_json::to_writer(memory, value).expect("plain data with string keys is written to memory");
}
