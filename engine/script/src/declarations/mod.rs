//! What a module's top level has declared.

mod actions;
mod advice;
mod movement;
mod rules;
mod so_far;
mod source_index;
mod structures;
mod terrain;

pub(crate) use actions::{ActionBody, ActionList};
pub(crate) use advice::Advice;
pub(crate) use movement::{Allowance, Movement, Occupied, WALK_KEYS, WalkRules};
pub(crate) use rules::{Hook, Rules};
pub use so_far::Images;
pub(crate) use so_far::{BoardEntry, Declarations, Round};
pub use source_index::SourceIndex;
pub(crate) use source_index::{Noun, line_of};
pub(crate) use structures::{FogPlan, InstancePlan, LeverPlan, WallPath, WallPlan};
pub use terrain::TerrainCall;
