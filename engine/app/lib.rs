//! Counterpoint hosts board games that are written in Luau.
//!
//! As a library it offers [`Table`], a game with no window:
//!
//! ```
//! use counterpoint::{Framing, Table};
//!
//! let mut table = Table::open("examples/square")?;
//! table.drag("white-1", "d4")?;
//! assert_eq!(table.label_of("white-1").as_deref(), Some("d4"));
//! let picture = table.render(&Framing::default().size(400, 400))?;
//! assert_eq!(picture.size(), (400, 400));
//! # Ok::<(), counterpoint::Problem>(())
//! ```

mod check;
mod cli;
mod console;
mod desktop;
mod file_size;
mod framing;
mod guest;
mod host;
mod modules;
mod simulating;
mod storage;
mod table;
mod terminal;
mod testing;
mod tools;
mod window;

pub use cli::run_command_line;
pub use counterpoint_base::Problem;
pub use counterpoint_render::Bitmap;
pub use framing::Framing;
pub use table::Table;
