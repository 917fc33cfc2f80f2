//! Hashing on a second core, since that takes longer than writing or reading the same JSON.

use std::io::{self, Write};
use std::sync::{Mutex, mpsc};
use std::{panic, thread};

use sha2::{Digest, Sha256};

/// How many bytes are handed over at a time.
const BATCH: usize = 32 << 10;

/// Runs `own` and `other`: at the same time if the work `is_large` and a thread is to be had, and
/// else in that order.
pub(super) fn together<A, B: Send>(
    is_large: bool,
    own: impl FnOnce() -> A,
    other: impl Fn() -> B + Sync,
) -> (A, B) {
    thread::scope(|scope| {
        let helper = is_large.then(|| thread::Builder::new().spawn_scoped(scope, &other).ok());
        let first = own();
        let second = helper.flatten().map_or_else(|| Ok(other()), |helper| helper.join());
        (first, second.unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

/// Text that is hashed while more of it is written.
pub(super) struct Hashed {
    text: Vec<u8>,
    sent: usize,
    sender: mpsc::Sender<Vec<u8>>,
}

impl Hashed {
    /// Runs `write`, and carries the hash `start` on over all that it writes and finishes.
    pub fn with<T>(start: &Sha256, is_large: bool, write: impl FnOnce(Self) -> T) -> (T, Sha256) {
        let (sender, receiver) = mpsc::channel::<Vec<u8>>();
        let receiver = Mutex::new(receiver);
        let hash = || {
            let batches = receiver.lock().expect("it is locked only once");
            batches.iter().fold(start.clone(), Sha256::chain_update)
        };
        together(is_large, || write(Self { text: Vec::new(), sent: 0, sender }), hash)
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.text.extend_from_slice(bytes);
        if self.text.len() - self.sent >= BATCH {
            self.hand_over();
        }
    }

    /// All that has been written.
    pub fn finish(mut self) -> Vec<u8> {
        self.hand_over();
        self.text
    }

    fn hand_over(&mut self) {
        let batch = self.text[self.sent..].to_vec();
        self.sender.send(batch).expect("the receiver outlives this");
        self.sent = self.text.len();
    }
}

impl Write for Hashed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.push(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
