//! The computer as a player: it imagines games that agree with what its seat knows, and tries steps
//! in those.

mod answers;
mod beliefs;
mod best_first;
mod evidence;
mod fitness;
mod player;
mod playouts;
mod reenacting;
mod tree;
mod trials;
mod worlds;

pub use player::{ComputerPlayer, Decision};
pub use tree::Effort;
