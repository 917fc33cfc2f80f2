//! `counterpoint new`.

use std::fs;

use counterpoint_script::DEFINITIONS;
use serde_json::Value;

use crate::support::folder::Folder;
use crate::support::printed::{Cells, Inked, Printed};

#[track_caller]
fn assert_sound(parent: &Folder, name: &str) {
    assert_eq!(parent.run(&["test", name]).succeeds().summary(), "1 passed, 0 failed");
    let checked = parent.run(&["check", name]).succeeds();
    assert!(checked.summary().starts_with("0 errors, 0 warnings"), "{checked}");
}

#[test]
fn a_module_with_no_map_passes_its_fixture_and_sets_up_an_editor() {
    let parent = Folder::new("");
    parent.run(&["new", "ridge"]).succeeds();
    assert_sound(&parent, "ridge");
    let read = |name: &str| fs::read_to_string(parent.path("ridge").join(name)).unwrap();
    let settings: Value = serde_json::from_str(&read(".vscode/settings.json")).unwrap();
    let definitions = settings["luau-lsp.types.definitionFiles"]["@counterpoint"].as_str().unwrap();
    assert_eq!(read(definitions), DEFINITIONS);

    parent.write(
        "ridge/module.luau",
        read("module.luau") + "allow.move(function() return false end)",
    );
    assert_eq!(parent.run(&["test", "ridge"]).fails(&[]).summary(), "0 passed, 1 failed");
}

#[test]
fn pieces_start_apart_on_the_printed_cells() {
    // The last has more than 99 columns before its middle, and so longer labels.
    for (cells, across, size) in [
        (Cells::Hexes, 61.0, (700, 500)),
        (Cells::SidewaysHexes, 61.0, (700, 500)),
        (Cells::Squares, 18.0, (3800, 200)),
    ] {
        let (parent, truth) = (Folder::new(""), Printed::new(cells, across));
        truth.paint(&parent, "scan.png", size);
        assert_eq!(parent.run(&["new", "ridge", "--map", "scan.png"]).succeeds().stderr, "");
        fs::remove_file(parent.path("scan.png")).unwrap();
        assert_sound(&parent, "ridge");
        let listing = "fixture('it', function(t) for _, piece in game:pieces() do
            t:equal(#game:board():piecesAt(piece.place), 1) print(piece.place.x, piece.place.y) end end)";
        let run = parent.write("it.luau", listing).run(&["test", "ridge", "it.luau"]).succeeds();
        let places: Vec<_> = run.stdout.lines().filter_map(|line| line.split_once('\t')).collect();
        assert_eq!(places.len(), 4);
        for (x, y) in places {
            assert!(truth.miss((x.parse().unwrap(), y.parse().unwrap()).into()) < 0.5, "{run}");
        }
    }
}

#[test]
fn every_doubt_about_the_grid_is_told() {
    let (parent, inked) = (Folder::new(""), Inked::Center(3.0));
    let truth = Printed { inked, rotation: 0.8, ..Printed::new(Cells::Squares, 50.0) };
    truth.paint(&parent, "scan.png", (1200, 900));
    parent.run(&["new", "ridge", "--map", "scan.png"]).exits(0, &["only by dots", "clockwise"]);
}

#[test]
fn a_map_with_no_grid_still_makes_a_module() {
    for size in [(640, 480), (64, 64), (3000, 65)] {
        let parent = Folder::new("");
        parent.paint("sea.png", size, |_, _| 0x4070b0);
        parent.run(&["new", "sea", "--map", "sea.png"]).exits(0, &["warning: no grid was found"]);
        assert_sound(&parent, "sea");
    }
    let parent = Folder::new("");
    parent.paint("icon.png", (63, 64), |_, _| 0);
    parent.run(&["new", "sea", "--map", "icon.png"]).fails(&["icon.png is too small"]);
}

#[test]
#[cfg(unix)]
fn odd_names_stay_text() {
    let (parent, name) = (Folder::new(""), "é \"); error(\"x\\ ]]");
    parent.paint("a\"b\\c\n.PNG", (300, 200), |_, _| 0x4070b0);
    parent.run(&["new", name, "--map", "a\"b\\c\n.PNG"]).succeeds();
    assert_sound(&parent, name);
}

#[test]
fn an_empty_folder_is_used_and_nothing_is_overwritten() {
    let folder = Folder::new("-- mine");
    folder.run(&["new", "."]).fails(&["already exists"]);
    folder.run(&["new", "module.luau"]).fails(&["already exists"]);
    folder.run(&["new", "ridge", "--map", "module.luau"]).fails(&["module.luau"]);
    assert_eq!(fs::read_dir(folder.top()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path("module.luau")).unwrap(), "-- mine");

    fs::remove_file(folder.path("module.luau")).unwrap();
    folder.run(&["new", "."]).succeeds();
    assert_sound(&folder, ".");
    assert!(fs::read_to_string(folder.path("module.luau")).unwrap().contains("id = \"game\""));
}
