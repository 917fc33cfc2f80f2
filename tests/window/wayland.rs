//! The window under a Wayland compositor, with no X server that it knows of.

use counterpoint_board::geometry::ScreenVector;

use super::{GROUND, START, Window, keeping, source, wait_for_dialog};
use crate::support::desktop::Desktop;
use crate::support::folder::Folder;

#[test]
fn it_drags_undoes_reloads_and_quits() {
    let module = Folder::new(source(GROUND));
    let desktop = Desktop::under_wayland(&module.top());
    desktop.wait_until("the window to fill the screen", || {
        let picture = desktop.picture();
        picture.pixels.last() != Some(&0) && picture.pixels[0] != 0
    });
    desktop.wait_for_steady(GROUND);
    // Weston moves its pointer by as much as the X server's, and may start from elsewhere. Its pointer
    // stops at the edges, so the two meet in the corner.
    let screen = desktop.screen;
    [screen.max - ScreenVector::one(), screen.min].into_iter().for_each(|at| desktop.point_at(at));
    let mut window = Window::showing(desktop, 1.0);
    // These frames change nothing, which must not leave it waiting for a buffer.
    (0..20).for_each(|n| window.point_at((300.0 + f64::from(n), 380.0)));
    window.move_piece((350.0, 250.0));
    window.desktop.input("key ctrl+z");
    window.wait_for_piece(START);
    module.write("module.luau", source(GROUND + 1));
    window.wait_for_ground(GROUND + 1);
    module.write("module.luau", source(GROUND));
    window.wait_for_ground(GROUND);

    window.desktop.input("key ctrl+q");
    // A dialog is centered only from its second frame.
    let save = window.desktop.wait_for("the dialog to be centered", || {
        Some(wait_for_dialog(&window.desktop)).filter(|save| save.min.y > screen.center().y)
    });
    window.desktop.click((save.max.x + 30.0, save.center().y));
    window
        .desktop
        .wait_until("the dialog to go", || window.desktop.picture().count(keeping::BUTTON) < 1_000);
    window.desktop.wait_for_exit();
}
