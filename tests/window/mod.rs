//! The real window under Xvfb. Things are found by color, and waited for.

mod annotating;
mod asking;
mod comfort;
mod computer;
mod design;
mod dropping;
mod faults;
mod finding;
mod help;
mod installed;
mod keeping;
mod keys;
mod live_reload;
mod mouse;
mod opening;
mod panes;
mod reading;
mod recording;
mod resting;
mod reviewing;
mod seats;
mod settings;
mod sound;
mod typing;
mod vassal;
mod wayland;

use counterpoint_board::geometry::{ScreenPoint, ScreenRect, ScreenVector};

use crate::support::desktop::Desktop;
use crate::support::folder::Folder;
use crate::support::picture::Picture;

const GROUND: u32 = 0xd0e0c0;
const UNIT: u32 = 0x2040c0;
const START: (f64, f64) = (150.0, 150.0);
/// Luau that does not finish while [`Desktop::hold_output`] holds, since it prints more than a pipe takes.
const STALL: &str = "for _ = 1, 3 do print(('.'):rep(100000)) end";

/// A board of 600 by 400 in that color, in squares of 100, with a piece at [`START`].
fn source(ground: u32) -> String {
    format!(
        "print('loading')
        board('map', {{ size = {{ 600, 400 }}, color = '#{ground:06x}' }})
        squareGrid(100, 100, 50, 50)
        counter('unit', {{ faces = {{ {{ color = '#{UNIT:06x}' }} }}, size = {{ 60, 60 }} }})
        piece('a', {{ kind = 'unit', at = '0202' }})"
    )
}

/// Waits for a dialog, which dims all else, and says where its first button is.
#[track_caller]
fn wait_for_dialog(desktop: &Desktop) -> ScreenRect {
    desktop.wait_for("a dialog", || {
        let picture = desktop.picture();
        let is_up = picture.count(keeping::BUTTON) > 1_000 && picture.count(GROUND) == 0;
        picture.find(keeping::BUTTON).filter(|_| is_up)
    })
}

impl Desktop {
    fn click(&self, at: impl Into<ScreenPoint>) {
        self.point_at(at.into());
        self.input("sleep 0.4 click 1 sleep 0.4");
    }

    fn drag(&self, from: ScreenPoint, to: ScreenPoint) {
        self.point_at(from);
        self.input("sleep 0.3 mousedown 1");
        for share in [0.3, 0.9, 1.0] {
            self.input("sleep 0.3");
            self.point_at(from.lerp(to, share));
        }
        self.input("sleep 0.3 mouseup 1");
    }

    /// Waits for a color to be in the same place twice running.
    #[track_caller]
    fn wait_for_steady(&self, color: u32) -> ScreenRect {
        let mut last = None;
        self.wait_for(&format!("{color:06x} to be still"), || {
            self.input("sleep 0.2");
            let found = self.picture().find(color);
            found.filter(|_| std::mem::replace(&mut last, found) == found)
        })
    }
}

/// A window that shows the board of [`source`]. Points are on that board.
struct Window {
    desktop: Desktop,
    /// Where the board is on the screen.
    board: ScreenRect,
    scale: f64,
}

impl Window {
    fn open(module: &Folder) -> Self {
        Self::showing(Desktop::launch(&module.top(), 1.0), 1.0)
    }

    /// Waits for the board to be at its own size, in the same place twice running.
    fn showing(desktop: Desktop, scale: f64) -> Self {
        let mut last = None;
        let board = desktop.wait_for("the board at its own size", || {
            let found = desktop.picture().find(GROUND);
            let steady = std::mem::replace(&mut last, found) == found;
            found.filter(|rect| steady && rect.size().to_tuple() == (600.0 * scale, 400.0 * scale))
        });
        Self { desktop, board, scale }
    }

    fn picture(&self) -> Picture {
        self.desktop.picture_of(self.board)
    }

    fn point_at(&self, at: (f64, f64)) {
        self.desktop.point_at(self.board.min + ScreenVector::from(at) * self.scale);
    }

    fn carry(&self, from: (f64, f64), to: (f64, f64)) {
        self.point_at(from);
        self.desktop.input("mousedown 1");
        self.point_at(to);
    }

    /// Lets go, and leaves for an empty corner so that nothing is hovered.
    fn release(&self) {
        self.desktop.input("mouseup 1");
        self.point_at((10.0, 390.0));
    }

    /// Drags the piece from [`START`] to the center of a cell, and waits until it lies there.
    #[track_caller]
    fn move_piece(&self, to: (f64, f64)) {
        self.carry(START, to);
        self.release();
        self.wait_for_piece(to);
    }

    #[track_caller]
    fn wait_for_piece(&self, at: (f64, f64)) {
        let expected = ScreenPoint::from(at) * self.scale;
        self.desktop.wait_until(&format!("the piece at {at:?}"), || {
            self.picture().find(UNIT).is_some_and(|rect| rect.center().distance_to(expected) <= 1.0)
        });
    }

    #[track_caller]
    fn wait_for_words(&self, words: &str) {
        self.desktop.wait_until(words, || self.desktop.output().contains(words));
    }

    #[track_caller]
    fn wait_for_ground(&self, color: u32) {
        self.desktop.wait_until(&format!("a board of {color:06x}"), || {
            let picture = self.picture();
            picture.count(color) > picture.pixels.len() * 9 / 10
        });
    }
}
