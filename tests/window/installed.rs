//! What any installed program must do. `scripts/test-packages` runs these on each package.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::{GROUND, START, Window, source, wait_for_dialog};
use crate::support::desktop::Desktop;
use crate::support::folder::Folder;
use crate::support::online::{Referee, guests};
use crate::support::program::{self, Run};
use crate::support::vassal::{build_file, main_map, slot, stack, zipped};

const GAMES: [&str; 5] =
    ["harrow-ford", "salt-roads", "lantern-hill", "skerry-sound", "tallow-crypt"];

/// A window on what a desktop hands over when a file or a link is clicked.
fn opened(given: &str) -> Desktop {
    Desktop::launch(Path::new(&format!("--open={given}")), 1.0)
}

#[test]
#[ignore = "other tests do this for the program that is built with them"]
fn the_bundled_games_pass_their_fixtures() {
    for game in GAMES {
        assert!(Folder::new("").run(&["test", game]).succeeds().summary().ends_with(" 0 failed"));
    }
}

#[test]
#[ignore = "it needs another program than the one that is built with it"]
fn the_same_seed_gives_the_same_game() {
    let folder = Folder::new("");
    folder.write(
        "play.luau",
        "fixture('it', function(t)
            t:start(nil, 7)
            for _ = 1, 8 do
                for _, seat in game.seats do t:seat(seat):computerStep({ effort = 6, seed = 3 }) end
            end
            print(table.concat(t:observer():log(), '\\n'), t:hash())
        end)",
    );
    for game in GAMES {
        let [own, other] = [program::command, program::built].map(|program| {
            let home = TempDir::new().unwrap();
            let mut command = program(home.path());
            Run::of(command.current_dir(folder.top()).args(["test", game, "play.luau"]))
                .succeeds()
                .stdout
        });
        assert!(own.lines().count() > 5, "{own}");
        assert_eq!(own, other, "{game}");
    }
}

#[test]
fn it_drags_reloads_and_saves() {
    let module = Folder::new(source(GROUND));
    let save = module.path("../gäme 1.cpsave");
    module.open().save(&save).unwrap();
    let window = Window::open(&module).killed_and_reopened(&["--load", save.to_str().unwrap()]);
    window.move_piece((350.0, 250.0));
    module.write("module.luau", source(GROUND + 1));
    window.wait_for_ground(GROUND + 1);
    window.desktop.input("key ctrl+s");
    window.desktop.wait_until("the save", || {
        let mut table = module.open();
        table.load(&save).is_ok() && table.label_of("a").as_deref() == Some("0403")
    });
}

#[test]
fn it_follows_an_invitation_link_and_plays_against_another_programs_guest() {
    let module = Folder::new(source(GROUND));
    let referee = Referee::of(program::built, TempDir::new().unwrap(), None, &module.top(), &[]);
    let window = Window::showing(opened(&format!("{}/", referee.invitation("player"))), 1.0);
    window.move_piece((350.0, 250.0));
    let mut guest = referee.join("player");
    guests::wait_until("the move", || {
        guest.catch_up().unwrap();
        guests::log(guest.view()).iter().any(|line| line.contains("0403"))
    });
    guest.act(guests::drag(guest.view(), "a", "0202")).unwrap().unwrap();
    window.wait_for_piece(START);
}

#[test]
fn it_hosts_a_bundled_game_and_takes_it_up_again_after_a_kill() {
    let mut referee = Referee::start(Path::new("salt-roads"), &[]);
    let mut amber = referee.join("amber");
    amber.act(guests::press(amber.view(), "Stay here")).unwrap().unwrap();
    let told = Vec::from_iter(guests::log(amber.view()).into_iter().map(str::to_owned));
    assert!(told.iter().any(|line| line.contains("Stay")), "{told:?}");
    referee.restart(&[]);
    assert_eq!(guests::log(referee.join("amber").view()), told);
}

#[test]
fn it_imports_awkward_names_into_a_long_path_and_packs_and_draws_that() {
    let folder = Folder::new("");
    folder.paint("red.png", (40, 40), |_, _| 0xc02020).paint("blue.png", (40, 40), |_, _| 0x2020c0);
    let [red, blue] = ["red.png", "blue.png"].map(|name| fs::read(folder.path(name)).unwrap());
    let images = [("aux.png", &red), ("Tank.png", &red), ("tank.png", &blue), ("who?.png", &blue)];
    let pieces =
        (0..).zip(images).map(|(n, (name, _))| stack(75 + 100 * n, 75, &slot(&[], name, name)));
    let build = build_file(&main_map(&String::from_iter(pieces)));
    let files = images.map(|(name, bytes)| (format!("images/{name}"), bytes));
    let files = files.iter().map(|(name, bytes)| (&**name, &bytes[..]));
    folder.write("game.vmod", zipped(files.chain([("buildFile.xml", build.as_bytes())])));

    let deep = ["ein längerer Name für einen Ordner"; 9].join("/");
    folder.run(&["import", "game.vmod", "-o", &deep]).succeeds();
    folder.run(&["check", &deep]).succeeds();
    folder.run(&["pack", &deep, "-o", "game.cpmod"]).succeeds();
    folder.run(&["render", "game.cpmod", "-o", "out.png"]).succeeds();
    let picture = crate::support::picture::Picture::open(&folder.path("out.png"));
    assert_eq!(
        [75, 175, 275, 375].map(|x| picture.at(x, 75)),
        [0xc02020, 0xc02020, 0x2020c0, 0x2020c0]
    );
}

#[test]
fn a_clicked_file_opens_and_what_is_wrong_with_one_shows_in_the_window() {
    let module = Folder::new(source(GROUND));
    module.run(&["pack", ".", "-o", "../a game.cpmod"]).succeeds();
    Window::showing(opened(module.path("../a game.cpmod").to_str().unwrap()), 1.0);
    module.write("../cut.cpsave", "");
    wait_for_dialog(&opened(module.path("../cut.cpsave").to_str().unwrap()));
    wait_for_dialog(&opened("counterpoint://join/abc"));
}
