//! Commands that write, on a full disk and in a read-only folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use crate::importing::crypt;
use crate::support::folder::Folder;
use crate::support::program::{self, Run};
use crate::support::read_only::ReadOnly;
use crate::support::vassal::{added, build_file, main_map, saved_file, saved_text, slot, stack};

/// Those that replace a file in `out`.
const REPLACING: [&str; 5] = [
    "render . -o out/board.png",
    "pack . -o out/game.cpmod",
    "test . --filter plain --junit out/results.xml",
    "test . --filter saves --out out",
    "test . --filter sends --out out",
];
/// Those that make something new there.
const MAKING: [&str; 4] = [
    "new out/new",
    "import ../map.dd2vtt -o out/map",
    "import ../vassal -o out/vassal",
    "import ../game.vsav --into ../imported -o out/converted",
];

/// A module whose `out` has an older file for each of [`REPLACING`].
fn module() -> Folder {
    let module = Folder::new(crate::support::SKIRMISH);
    let unit = added("1", &[], "red.png", "unit", "Main;25;25;unit");
    module
        .write(
            "fixtures/it.luau",
            "fixture('plain', function() end)
            fixture('saves', function(t) t:save('game') end)
            fixture('sends', function(t) t:seat():comment('hello') t:sendTurn('turn') end)",
        )
        .write("../map.dd2vtt", crypt(&module).to_string())
        .write(
            "../vassal/buildFile.xml",
            build_file(&main_map(&stack(25, 25, &slot(&[], "red.png", "unit")))),
        )
        .write("../game.vsav", saved_file(&saved_text(&[&unit])))
        .write("out/.keep", "");
    for command in REPLACING.into_iter().chain(["import ../vassal -o ../imported"]) {
        run(&module, command, None).succeeds();
    }
    module
}

fn run(module: &Folder, command: &str, room: Option<u64>) -> Run {
    let mut program = program::hampered(&module.path(".."), room);
    Run::of(program.current_dir(module.top()).args(command.split(' ')))
}

/// What is in `out`; nothing for a folder.
fn contents(module: &Folder) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = fs::read_dir(module.path("out")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

#[track_caller]
fn all_fail(module: &Folder, commands: &[&str], room: Option<u64>, why: &str) {
    let before = contents(module);
    for command in commands {
        run(module, command, room).fails(&["cannot write out/", why]);
        assert!(contents(module) == before, "{command} left {:?}", contents(module).keys());
    }
}

#[test]
fn a_full_disk_leaves_old_files_whole_and_no_part_of_a_new_one() {
    let module = module();
    all_fail(&module, &[&REPLACING[..], &MAKING].concat(), Some(100), "File too large");
    MAKING.iter().for_each(|command| drop(run(&module, command, None).succeeds()));
}

#[test]
fn a_read_only_folder_is_named() {
    let module = module();
    let _out = ReadOnly::new(module.path("out"));
    all_fail(&module, &[&REPLACING[..], &MAKING].concat(), None, "Permission denied");
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let module = module();
    let _files: Vec<_> = contents(&module).into_keys().map(ReadOnly::new).collect();
    all_fail(&module, &REPLACING[..3], None, "it is read-only");
}

#[test]
fn a_link_or_a_pipe_is_written_through() {
    let module = module();
    let link = module.path("link.png");
    std::os::unix::fs::symlink("out/board.png", &link).unwrap();
    run(&module, "render . -o link.png --size 9x7", None).succeeds();
    assert!(link.is_symlink());
    assert_eq!(image::image_dimensions(module.path("out/board.png")).unwrap(), (9, 7));
    let piped = run(&module, "test . --filter plain --junit /proc/self/fd/1", None).succeeds();
    assert!(piped.stdout.contains("<testsuite"), "{piped}");
}
