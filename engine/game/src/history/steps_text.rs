//! The text of earlier steps, which is kept from one save to the next.
//!
//! Steps are much alike, and most of a long game's save. So all but the latest are compressed, in
//! bundles that are made once.

use std::fmt;
use std::io::{self, Read};

use data_encoding::BASE64;
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

use super::step::Step;
use crate::records::write_json;

/// The text that is enough for a bundle.
const BUNDLE_BYTES: usize = 256 << 10;

/// The first steps of a history as a save has them.
#[derive(Clone, Default)]
pub(crate) struct StepsText {
    /// As JSON strings, with commas between them.
    bundles: Vec<u8>,
    /// For each bundle, where it ends and how many steps there are up to there.
    ends: Vec<(usize, usize)>,
    /// The later steps, with commas between them.
    text: Vec<u8>,
    /// Where each of those begins, before its comma.
    starts: Vec<usize>,
}

impl StepsText {
    /// The steps in a file's bundles, and their text. It is an error if they unpack to more than `room` bytes.
    pub fn unpack(bundles: &[String], mut room: u64) -> io::Result<(Vec<Step>, Self)> {
        let (mut steps, mut own, mut list) = (Vec::new(), Self::default(), Vec::new());
        for bundle in bundles {
            let packed = BASE64.decode(bundle.as_bytes()).map_err(io::Error::other)?;
            list.clear();
            room -= DeflateDecoder::new(&packed[..]).take(room).read_to_end(&mut list)? as u64;
            let text = str::from_utf8(&list).map_err(io::Error::other)?;
            steps.extend(serde_json::from_str::<Vec<Step>>(text)?);
            own.add_bundle(bundle, steps.len());
        }
        Ok((steps, own))
    }

    fn add_bundle(&mut self, bundle: &str, steps: usize) {
        self.bundles.extend((!self.ends.is_empty()).then_some(b','));
        write_json(&mut self.bundles, &bundle);
        self.ends.push((self.bundles.len(), steps));
    }

    fn bundled_steps(&self) -> usize {
        self.ends.last().map_or(0, |end| end.1)
    }

    /// Forgets the step with that index, and all later ones.
    pub fn forget(&mut self, step: usize) {
        let kept = step.saturating_sub(self.bundled_steps());
        self.text.truncate(self.starts.get(kept).copied().unwrap_or(usize::MAX));
        self.starts.truncate(kept);
        self.ends.truncate(self.ends.partition_point(|end| end.1 <= step));
        self.bundles.truncate(self.ends.last().map_or(0, |end| end.0));
    }

    /// The bundles of the history's `steps`, and the text of the rest. Only those that are new to it are written.
    pub fn all(&mut self, steps: &[Step]) -> [&[u8]; 2] {
        for step in &steps[self.bundled_steps() + self.starts.len()..] {
            if self.text.len() >= BUNDLE_BYTES {
                let (list, mut packed) = (b"[".chain(&self.text[..]).chain(&b"]"[..]), Vec::new());
                let read = DeflateEncoder::new(list, Compression::new(3)).read_to_end(&mut packed);
                read.expect("memory can be read");
                self.add_bundle(&BASE64.encode(&packed), self.bundled_steps() + self.starts.len());
                self.text.clear();
                self.starts.clear();
            }
            self.starts.push(self.text.len());
            self.text.extend((self.starts.len() > 1).then_some(b','));
            write_json(&mut self.text, step);
        }
        [&self.bundles, &self.text]
    }

    /// The text of the last of them, which has just been added.
    pub fn last(&mut self, steps: &[Step]) -> &[u8] {
        self.all(steps);
        &self.text[self.starts.last().map_or(0, |start| start + usize::from(*start > 0))..]
    }
}

impl fmt::Debug for StepsText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} steps", self.bundled_steps() + self.starts.len())
    }
}
