//! Counterpoint's renderer: a seat's view to pixels.
//!
//! tiny-skia rasterizes boards into tiles and faces into sprites. A frame is planned as a list of
//! those and of marks, and then put together in bands, wherever it differs from the last. This
//! crate is internal to the workspace; programs use the `counterpoint` crate.

mod art;
mod band;
mod bitmap;
mod blend;
mod block;
mod budget;
mod damage;
mod face;
mod fog;
mod frame;
mod grids;
mod ground;
mod labels;
mod marks;
mod model;
mod painters;
mod pen;
mod pieces;
mod pixels;
mod plain;
mod plan;
mod renderer;
mod shape;
mod sheets;
mod sonar;
mod sprite;
mod sprites;
mod terrain;
mod text;
mod tiles;
mod wall_plan;
mod walls;

pub use art::{Art, emblem};
pub use bitmap::Bitmap;
pub use damage::Damage;
pub use frame::Frame;
pub use pixels::Area;
pub use renderer::{Drawn, Renderer, TABLE_COLOR};
