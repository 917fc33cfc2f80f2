//! What makes a counter furniture.

use std::sync::Arc;

use counterpoint_board::geometry::Height;
use counterpoint_board::state::Footing;
use counterpoint_protocol::Look;

/// The top of a piece of furniture.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    /// How far it is over the piece's underside.
    pub height: Height,
    /// What can be done on it; `None` for a gate, which is blocked until it is opened.
    pub footing: Option<Footing>,
    /// How tall the piece is drawn, if that differs.
    pub shown_height: Option<Height>,
    /// What is drawn on its sides, for each face or for all.
    pub sides: Vec<Arc<Look>>,
}
