//! Arguments and exit statuses.

use crate::support::SKIRMISH;
use crate::support::folder::Folder;
use crate::support::picture::Picture;

#[test]
fn help_and_version_succeed() {
    let module = Folder::new("");
    assert!(module.run(&["--help"]).succeeds().stdout.contains("render"));
    assert!(module.run(&["--version"]).succeeds().stdout.contains(env!("CARGO_PKG_VERSION")));
}

#[test]
fn wrong_usage_exits_with_2() {
    let module = Folder::new("");
    module.run(&["--frobnicate"]).exits(2, &["--frobnicate"]);
    module.run(&["render", "."]).exits(2, &["--output"]);
    module.run(&["render", ".", "-o", "a.png", "--size", "big"]).exits(2, &["800x600"]);
    module.run(&["test"]).exits(2, &["MODULE"]);
    module.run(&["test", ".", "--seed", "many"]).exits(2, &["--seed"]);
}

#[test]
fn what_is_no_module_exits_with_1() {
    let module = Folder::new("");
    module.write("notes/read.txt", "");
    let render = |path| module.run(&["render", path, "-o", "a.png"]);
    render("nowhere").fails(&["there is no module at nowhere"]);
    render("notes").fails(&["module.luau"]);
    render("notes/read.txt").fails(&["neither a folder nor a .luau file"]);
    render("harow-ford").fails(&["did you mean", "harrow-ford"]);
}

#[test]
fn an_impossible_picture_exits_with_1_and_writes_nothing() {
    let module = Folder::new(SKIRMISH);
    for (flag, value, phrase) in [
        ("--board", "resreve", "did you mean \"reserve\""),
        ("--seat", "red", "unknown seat"),
        ("--zoom", "0", "zoom"),
        ("--zoom", "NaN", "zoom"),
        ("--size", "0x10", "0 x 10"),
        ("--size", "60000x60000", "60000 x 60000"),
        ("--center", "inf,0", "center"),
    ] {
        module.run(&["render", ".", "-o", "a.png", flag, value]).fails(&[phrase]);
    }
    assert!(!module.path("a.png").exists());
    module.run(&["render", ".", "-o", "missing/a.png"]).fails(&["cannot write missing/a.png"]);
}

#[test]
fn render_draws_the_board_and_the_part_asked_for() {
    let module = Folder::new(SKIRMISH);
    let render = |flags: &[&str]| {
        module.run(&[&["render", ".", "-o", "a.png"], flags].concat()).succeeds();
        Picture::open(&module.path("a.png"))
    };
    assert_eq!(render(&[]).size(), (1000, 700));
    assert_eq!(render(&["--board", "reserve", "--zoom", "0.5"]).size(), (200, 200));
    let close = render(&["--size", "200x160", "--zoom", "2", "--center", "440,250"]);
    let piece = close.find(0x2040c0).unwrap();
    assert_eq!((close.size(), piece.center().to_tuple()), ((200, 160), (120.0, 80.0)));
    assert_eq!(piece.width(), 120.0);
}

#[test]
fn a_single_script_is_a_module() {
    let module = Folder::new("error('not this one')");
    module.write("solo.luau", "board('map', { size = { 30, 20 } })");
    module.run(&["render", "solo.luau", "-o", "a.png"]).succeeds();
    assert_eq!(Picture::open(&module.path("a.png")).size(), (30, 20));
}

#[test]
fn a_warning_goes_to_standard_error_and_is_no_failure() {
    let source = "local map = board('map', {})
        map:area('west', { rect = { 0, 0, 100, 100 } }):squareGrid(20, 20, 10, 10)
        map:area('east', { rect = { 100, 0, 100, 100 } }):squareGrid(20, 20, 13, 10)";
    Folder::new(source).load().exits(0, &["warning: module.luau:3: ", "offsets disagree"]);
}

#[cfg(target_os = "linux")]
#[test]
fn playing_with_no_display_says_so_and_names_the_remedy() {
    let module = Folder::new(SKIRMISH);
    for arguments in [&[][..], &["."], &["play", "."]] {
        module.run(arguments).fails(&["no display", "xvfb-run"]);
    }
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let run = Folder::new("").run(&["completions", shell]).succeeds();
        assert!(run.stdout.contains("render") && run.stdout.contains("scenario"), "{run}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_desktop_entry_starts_this_executable_and_can_be_removed() {
    let home = tempfile::TempDir::new().unwrap();
    let run = |arguments: &[&str]| {
        crate::support::program::command(home.path()).args(arguments).output().unwrap()
    };
    let files = [
        "applications/counterpoint.desktop",
        "icons/hicolor/scalable/apps/counterpoint.svg",
        "mime/packages/counterpoint.xml",
    ]
    .map(|name| home.path().join(name));
    assert!(run(&["desktop"]).status.success() && files.iter().all(|file| file.is_file()));
    let entry = std::fs::read_to_string(&files[0]).unwrap();
    assert!(
        entry.contains("\nExec=\"/") && entry.contains("/counterpoint\" --open %u\n"),
        "{entry}"
    );
    assert!(run(&["desktop", "--remove"]).status.success());
    assert!(files.iter().all(|file| !file.exists()));
}

#[test]
fn a_saved_game_in_place_of_a_module_is_checked_before_the_window_opens() {
    let module = Folder::new(SKIRMISH);
    module.open().save(module.path("game.cpsave")).unwrap();
    module.write("cut.cpturn", "");
    module.run(&["cut.cpturn"]).fails(&["cut.cpturn is damaged"]);
    module.run(&["gone.cpsave"]).fails(&["cannot read gone.cpsave"]);
    module.run(&["game.cpsave", "--scenario", "x"]).fails(&["is a game already"]);
}
