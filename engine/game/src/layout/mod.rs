//! The pieces and stacks that the state amounts to under the current definitions.

mod boards;
mod changes;
mod covering;
mod edits;
mod fog;
mod index;
mod known;
mod memories;
mod settling;
mod stacks;

pub(crate) use changes::Bookmark;
pub(crate) use fog::{BoardFog, Eye};
pub use index::Feature;
pub(crate) use stacks::Layout;
