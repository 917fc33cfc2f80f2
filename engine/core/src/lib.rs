//! Counterpoint's model: geometry, definitions, state, history, seat views and input.
//!
//! It knows neither Luau nor a window. This crate is internal to the workspace; programs use the
//! `counterpoint` crate.

mod atlas;
pub mod board;
mod color;
pub mod definitions;
pub mod field;
pub mod files;
pub mod game;
pub mod geometry;
pub mod grid;
pub mod input;
mod problem;
pub mod save;
mod shared;
pub mod sight;
pub mod spelling;

pub use color::Color;
pub use problem::{Problem, SourceLine};
pub use shared::Shared;

/// The name that a module's author gave to a board, area, counter, piece or seat.
pub type Id = std::sync::Arc<str>;
