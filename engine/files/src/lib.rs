//! Reading a module's files without leaving its folder, and writing files whole or not at all.
//!
//! This crate is internal to the workspace; programs use the `counterpoint` crate.

mod archive;
mod module_files;
mod stamp;
mod swap;
mod text;
mod walk;
mod writing;

pub use archive::Archive;
pub use module_files::{Dependencies, MAX_FILE_BYTES, ModuleFiles};
pub use stamp::Stamp;
pub use text::{decode_leniently, decode_text};
pub use writing::{
    create_private_folder, once_free, remove_leftovers, replacement, write_atomically,
    write_privately,
};
