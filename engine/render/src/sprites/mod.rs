//! Pieces as pictures at their size on the screen.

mod block;
mod cache;
mod card;
pub(crate) mod face;
pub(crate) mod model;
mod plain;
mod sprite;

pub(crate) use cache::Sprites;
pub(crate) use model::{Model, ModelRoom, on_screen};
pub(crate) use sprite::Sprite;
