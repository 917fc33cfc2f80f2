//! `serve`: coming back to a game, edits to its module, and its data.

use std::fs;

use counterpoint_base::Seat;
use counterpoint_net::{BlockingGuest, GuestOptions};
use counterpoint_protocol::Intent;

use super::{assert_says, drag, duel, log, place, press, table};
use crate::support::folder::Folder;
use crate::support::online::Referee;
use crate::support::online::guests::{options, wait_until};
use crate::support::picture::Picture;
use crate::support::program::Run;

#[test]
fn whoever_comes_back_steps_through_what_happened_since_and_sees_no_secret_in_it() {
    let (_module, referee, mut red, mut blue) = table();
    drag(&mut blue, "b", "0501").unwrap();
    drop(blue);
    drag(&mut red, "a", "0201").unwrap();
    press(&mut red, "Take").unwrap();
    drag(&mut red, "a", "0301").unwrap();

    let options = GuestOptions { wants_review: true, ..options() };
    let mut blue = BlockingGuest::join(referee.invitation("blue"), options).unwrap();
    assert_eq!((place(&mut blue, "a"), blue.view().to_review), ("0101".into(), 3));
    assert_says(drag(&mut blue, "b", "0502").unwrap_err(), "Step forward");
    // The game goes on meanwhile.
    drag(&mut red, "a", "0401").unwrap();
    for label in ["0201", "0201", "0401"] {
        blue.act(Intent::Redo).unwrap().unwrap();
        assert_eq!(place(&mut blue, "a"), label);
        assert!(!blue.view().to_string().contains("Ambush"));
    }
    drag(&mut blue, "b", "0502").unwrap();
    assert_eq!(place(&mut red, "b"), "0502");
}

#[test]
fn a_script_or_an_image_that_is_saved_reaches_every_guest_and_a_broken_one_changes_nothing() {
    let (module, referee, mut red, mut blue) = table();
    drag(&mut red, "a", "0201").unwrap();
    red.take_images().unwrap();
    module.edit("module.luau", "name = \"Count\"", "name = \"Tally\"");
    wait_until("the new button", || {
        blue.catch_up().is_ok() && blue.view().toolbar.iter().any(|item| item.name == "Tally")
    });
    module.paint("spy.png", (60, 60), |_, _| 0xabcdef);
    let new = fs::read(module.path("spy.png")).unwrap();
    wait_until("the new image", || {
        red.catch_up().is_ok() && red.take_images().unwrap().iter().any(|(_, bytes)| **bytes == new)
    });
    for (seat, sees) in [("red", true), ("blue", false)] {
        module
            .run(&["render", &referee.invitation(seat).to_string(), "-o", "../out.png"])
            .succeeds();
        assert_eq!(Picture::open(&module.path("../out.png")).count(0xabcdef) > 0, sees);
    }

    module.write("module.luau", "module(");
    wait_until("the error", || referee.log().contains("module.luau:1"));
    press(&mut blue, "Tally").unwrap();
    assert_eq!(place(&mut blue, "a"), "0201");
}

#[test]
fn a_saved_game_goes_online_and_comes_back_as_a_save() {
    let module = duel();
    let (mut table, save) = (module.open(), module.path("../game.cpsave"));
    table.drag("a", "0301").unwrap();
    table.save(&save).unwrap();
    let arguments = ["--load", save.to_str().unwrap()];
    let mut referee = Referee::start(&module.top(), &arguments);
    drag(&mut referee.join("blue"), "b", "0501").unwrap();
    // The same command carries the game on, and does not start again from the save.
    referee.restart(&arguments);
    assert_eq!(place(&mut referee.join("red"), "b"), "0501");
    referee.kill();
    table.load(referee.data().join("game.cpsave")).unwrap();
    assert_eq!(["a", "b"].map(|id| table.label_of(id).unwrap()), ["0301", "0501"]);
}

#[test]
fn a_first_view_that_is_longer_than_a_guest_may_fall_behind_still_comes() {
    let module = Folder::new(
        "board('map', { size = { 100, 100 } })
        for n = 1, 200 do chart(`c{n}`, { text = string.rep('x', 99000) }) end",
    );
    let referee = Referee::start(&module.top(), &[]);
    let mut guest = referee.join("player");
    guest.catch_up().unwrap();
    assert_eq!(guest.view().module.charts.len(), 200);
}

#[test]
fn two_games_from_one_save_do_not_share_their_dice() {
    let module = duel();
    let save = module.path("../game.cpsave");
    module.open().save(&save).unwrap();
    let rolls = || {
        let referee = Referee::start(&module.top(), &["--load", save.to_str().unwrap()]);
        let mut red = referee.join("red");
        (0..5).for_each(|_| press(&mut red, "Roll").unwrap());
        log(&mut red)
    };
    assert_ne!(rolls(), rolls());
}

#[cfg(target_os = "linux")]
#[test]
fn a_referee_with_a_fixed_address_has_no_other_socket() {
    let (_module, referee, ..) = table();
    let links = fs::read_dir(referee.process().join("fd")).unwrap().flatten();
    let own = Vec::from_iter(
        links.filter_map(|link| Some(fs::read_link(link.path()).ok()?.display().to_string())),
    );
    let tables =
        ["udp", "udp6", "tcp", "tcp6"].map(|name| fs::read_to_string(format!("/proc/net/{name}")));
    let rows = tables.iter().flatten().flat_map(|table| table.lines().skip(1));
    let rows = rows.map(|row| Vec::from_iter(row.split_whitespace()));
    let bound = std::collections::BTreeSet::from_iter(
        rows.filter(|row| own.contains(&format!("socket:[{}]", row[9]))).map(|row| row[1]),
    );
    let port = referee.invitation("red").addresses[0].port();
    assert_eq!(Vec::from_iter(bound), [format!("0100007F:{port:04X}")]);
}

#[test]
fn a_second_referee_on_the_same_data_is_refused_and_so_is_another_module() {
    let (module, mut referee, mut red, _) = table();
    Run::of(&mut referee.command()).fails(&["is being served already"]);
    drag(&mut red, "a", "0201").unwrap();
    referee.kill();
    module.edit("module.luau", "id = \"duel\"", "id = \"feud\"");
    Run::of(&mut referee.command()).fails(&["duel", "feud"]);
    module.edit("module.luau", "id = \"feud\"", "id = \"duel\"");
    referee.restart(&[]);
    assert_eq!(place(&mut referee.join("red"), "a"), "0201");
}

#[test]
fn a_seat_that_is_called_observer_is_not_taken_for_those_who_only_watch() {
    let module = Folder::new("module({ id = 'flight', seats = { 'pilot', 'observer' } })");
    let referee = Referee::start(&module.top(), &[]);
    let seats = ["seat:observer", "observer"].map(|name| referee.join(name).view().seat.clone());
    assert_eq!(seats, [Seat::Named("observer".into()), Seat::Observer]);
}
