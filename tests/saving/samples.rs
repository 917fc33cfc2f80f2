//! Files of each format version, which every later release must open. They are never regenerated.

use crate::support::folder::Folder;

#[test]
fn the_sample_saves_and_turn_files_open_whole() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/saves");
    let run = Folder::new("").run(&["test", samples, "--out", samples]).succeeds();
    assert_eq!(run.summary(), "4 passed, 0 failed");
}
