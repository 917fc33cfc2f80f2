//! Grids: the points where a piece may land, their names, and how they are drawn.

mod buckets;
mod custom;
mod labels;
mod lattice;
mod line;
mod look;
mod numbering;
mod tiling;
mod walk;

pub use custom::{CustomGrid, CustomPoint};
pub use labels::{Labels, ListedLabels};
pub use lattice::{Lattice, Target};
pub use line::Crossing;
pub use look::{Dots, GridLook, Numbers, Outline};
pub use numbering::{Axis, Numbering, Numerals};
pub use tiling::{Anchor, Cell, Node, Tiling};
pub use walk::Walker;

/// The grid of an area.
#[derive(Clone, Debug, PartialEq)]
pub enum Grid {
    /// Pieces stay where they are dropped.
    None,
    /// Points placed one by one.
    Custom(CustomGrid),
    /// Squares or hexes.
    Regular(Lattice, Labels),
}
