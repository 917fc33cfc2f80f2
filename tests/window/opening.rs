//! Saves and turn files that are named in place of a module, and the chooser's ways to open them.

use std::fs;
use std::path::PathBuf;

use super::keeping::BUTTON;
use super::{GROUND, START, Window, source, wait_for_dialog};
use crate::support::desktop::Desktop;
use crate::support::folder::Folder;

const FIRST: (f64, f64) = (350.0, 150.0);
const SECOND: (f64, f64) = (450.0, 250.0);

impl Window {
    fn reopened_on(mut self, file: PathBuf, arguments: &[&str]) -> Self {
        self.desktop.module = file;
        self.killed_and_reopened(arguments)
    }

    /// Writes a turn file under the name that is offered, which must be `name`.
    #[track_caller]
    /// The menu has its item at the height `y`, which is less once the game is one by mail.
    fn send_turn(&self, module: &Folder, name: &str, y: u32) {
        self.desktop.input(&format!(
            "mousemove 30 12 sleep 0.3 click 1 sleep 0.3 mousemove 60 {y} sleep 0.3 click 1",
        ));
        self.desktop.wait_until(name, || {
            self.desktop.input("sleep 0.5 key Return sleep 0.5");
            module.path(&format!("../{name}")).exists()
        });
    }
}

#[test]
fn a_save_opens_with_the_module_beside_it_or_else_asks_for_it() {
    let (module, elsewhere) = (Folder::new(source(GROUND)), Folder::new("board('other')"));
    let mut table = module.open();
    table.drag("a", "0402").unwrap();
    let (near, far) = (module.path("../game.cpsave"), elsewhere.path("../far/GAME.CPSAVE"));
    table.save(&near).unwrap();
    fs::create_dir_all(far.parent().unwrap()).and_then(|()| fs::copy(&near, &far)).unwrap();
    Window::showing(Desktop::launch(&near, 1.0), 1.0).wait_for_piece(FIRST);

    let desktop = Desktop::launch(&far, 1.0);
    desktop.wait_until("the question", || wait_for_dialog(&desktop).width() > 120.0);
    desktop.drop_file(&module.top());
    let window = Window::showing(desktop, 1.0);
    window.wait_for_piece(FIRST);
    // From then on it is a recent game.
    window.killed_and_reopened(&[]).wait_for_piece(FIRST);
}

#[test]
fn turn_files_get_names_of_their_own_and_open_in_the_game_that_they_answer() {
    let seats = "module({ id = 'ford', seats = { 'red', 'blue' } })";
    let module = Folder::new(format!("{}\n{seats}", source(GROUND)));
    let [save, first, second] = ["red.cpsave", "ford 001 red.cpturn", "ford 002 red.cpturn"];
    let path = |name: &str| module.path(&format!("../{name}"));
    module.open().save(path(save)).unwrap();
    let red = Window::open(&module).reopened_on(path(save), &["--seat", "red"]);
    red.drag(START, FIRST);
    red.send_turn(&module, first, 204);
    red.drag(FIRST, SECOND);
    red.send_turn(&module, second, 180);

    let blue = Window::open(&module).reopened_on(path(first), &["--seat", "blue"]);
    blue.wait_for_piece(START);
    blue.desktop.input("key ctrl+y");
    blue.wait_for_piece(FIRST);
    // Blue has not saved, so the second file follows on from an interrupted game.
    let blue = blue.reopened_on(path(second), &[]);
    blue.wait_for_piece(FIRST);
    blue.desktop.input("key ctrl+y");
    blue.wait_for_piece(SECOND);

    let stranger = Desktop::launch(&path(second), 1.0);
    stranger
        .wait_until("the refusal", || stranger.output().contains("does not follow on from any"));
}

#[test]
fn the_chooser_offers_an_interrupted_game_without_scrolling() {
    let module = Folder::new(source(GROUND));
    let window = Window::open(&module);
    window.drag(START, FIRST);
    window.desktop.wait_until("the journal", || window.desktop.own("journals").exists());
    window.desktop.input("key ctrl+z ctrl+y sleep 0.5");
    let mut desktop = window.desktop;
    desktop.module = "play".into();
    desktop.relaunch(&[]);
    desktop.wait_for_color(BUTTON);
    desktop.input("mousemove 160 385 sleep 0.3 click 1");
    Window::showing(desktop, 1.0).wait_for_piece(FIRST);
}

#[test]
fn a_file_that_a_desktop_hands_over_as_a_link_opens() {
    let module = Folder::new(source(GROUND));
    module.run(&["pack", ".", "-o", "a game.cpmod"]).succeeds();
    let link = format!("--open=file://{}/a%20game.cpmod", module.top().display());
    Window::showing(Desktop::launch(link.as_ref(), 1.0), 1.0);
}
