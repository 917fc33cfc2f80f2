//! Calls between Luau and the engine, and what they work on.

mod call;
mod class;
mod context;
mod drag;
pub(crate) mod errors;
mod finishing;
mod pathfinding;
mod places;
mod require;

pub(crate) use call::{Binding, Call, bind};
pub(crate) use class::{Class, ClassOf, FieldReader, ID};
pub(crate) use context::Context;
pub(crate) use errors::call;
pub(crate) use finishing::{raise, set_up, set_up_as};
pub(crate) use pathfinding::Pathfinder;
pub(crate) use places::{counted, place_list, place_table, position_table, stop_list, stop_table};
