//! Writing a save. Its steps come first, so their text and their part of the hash are kept from one
//! save to the next.

use std::fmt;
use std::io::Write;

use sha2::{Digest, Sha256};

use super::envelope::{Header, SAVE};
use super::hashing::Hashed;
use super::{Seating, json, write_json};
use crate::game::{Game, Step};

const OPENING: &[u8] = br#"{"history":{"steps":["#;
/// The steps in a block. More would make the step that fills one slow.
const BLOCK: usize = 16;
/// A game with that many records is worth a second thread.
const LARGE: usize = 1_000;

/// The first steps of a history as a save has them, in blocks, each with the hash up to its end.
#[derive(Clone, Default)]
pub(crate) struct Written(Vec<(Box<[u8]>, Sha256)>);

impl Written {
    /// Forgets the step with that index, and all later ones.
    pub fn forget(&mut self, step: usize) {
        self.0.truncate(step / BLOCK);
    }

    /// Writes every whole block of the history's `steps` that has not been.
    pub(super) fn catch_up(&mut self, steps: &[Step]) {
        while self.count() + BLOCK <= steps.len() {
            let mut text = Vec::new();
            write_steps(&mut text, &steps[..self.count() + BLOCK], self.count());
            let hash = self.hash().chain_update(&text);
            self.0.push((text.into(), hash));
        }
    }

    fn count(&self) -> usize {
        self.0.len() * BLOCK
    }

    fn hash(&self) -> Sha256 {
        self.0.last().map_or_else(|| Sha256::new_with_prefix(OPENING), |(_, hash)| hash.clone())
    }
}

impl fmt::Debug for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} steps", self.count())
    }
}

/// Goes on with the list of `steps` from the one at `first`.
fn write_steps(out: &mut impl Write, steps: &[Step], first: usize) {
    for (n, step) in steps.iter().enumerate().skip(first) {
        out.write_all(if n == 0 { b"" } else { b"," }).expect("it is written to memory");
        write_json(out, step);
    }
}

impl Game {
    /// The whole game as the bytes of a save.
    pub fn save(&self, seating: &Seating) -> Vec<u8> {
        let (history, state) = (&self.history, &self.state);
        let mut written = history.written.borrow_mut();
        written.catch_up(history.steps());
        let header = |hash| Header::line(SAVE, self.definitions(), &hash);
        let is_large = state.setup.pieces.len() + state.played.len() >= LARGE;
        let (mut file, hash) = Hashed::with(&written.hash(), is_large, |mut rest| {
            write_steps(&mut rest, history.steps(), written.count());
            rest.push(b"],");
            rest.push(&json(history)[1..]);
            rest.push(br#","seating":"#);
            write_json(&mut rest, seating);
            rest.push(br#","state":"#);
            write_json(&mut rest, state);
            rest.push(b"}");
            // The header is as long with any hash, so the file is put together before that is known.
            let (rest, blank) = (rest.finish(), header(Sha256::new()));
            let blocks = written.0.iter().map(|(text, _)| &**text);
            let parts = [&blank[..], OPENING].into_iter().chain(blocks).chain([&rest[..], b"\n"]);
            parts.collect::<Vec<_>>().concat()
        });
        let header = header(hash);
        file[..header.len()].copy_from_slice(&header);
        file
    }
}
