//! A window that nobody is using.

use std::thread::sleep;
use std::time::Duration;

use super::{GROUND, Window, source};
use crate::support::folder::Folder;

#[test]
fn it_comes_to_rest_after_input_and_no_thread_wakes() {
    let module = Folder::new(source(GROUND));
    let Window { desktop, board, .. } = Window::open(&module);
    let before = desktop.wake_ups();
    desktop.point_at(board.center());
    desktop.wait_until("the pointer to wake it", || desktop.wake_ups() > before);
    desktop.wait_until("two seconds with no wake-up", || {
        let before = desktop.wake_ups();
        sleep(Duration::from_secs(2));
        desktop.wake_ups() == before
    });
}
