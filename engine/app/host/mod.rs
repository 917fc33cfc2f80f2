//! A game on a thread of its own, which follows the module's files.
//!
//! Scripts, image decoders and the disk are dealt with only there, so that none of them can hold
//! up the window.

mod autosave;
mod computer;
mod designing;
mod finding;
mod hosting;
mod mailing;
mod messages;
mod online;
mod open_game;
mod recording;
mod referee;
mod reloading;
mod serving;
mod start;
mod thread;
mod watcher;

pub use finding::{ModuleHint, find_game};
pub use messages::{
    Apart, ComputerCommand, ComputerStatus, DesignEdit, DesignReply, DesignRequest, GuestStatus,
    HostCommand, HostStatus, HostingStatus, MailCommand, Message, News, Order, Plans, SeatQuestion,
    WayToPlay,
};
pub use online::seat_name;
pub use referee::{ServeOptions, serve};
pub use start::Start;
pub use thread::LiveGame;
