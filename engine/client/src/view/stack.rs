//! Pieces that lie together on one point.

use std::fmt;
use std::sync::Arc;

use counterpoint_base::Id;
use counterpoint_board::boards::Position;
use counterpoint_board::geometry::Vector;
use counterpoint_protocol::{Body, Look, PieceView};

use super::extent::StackExtent;

/// A stack's turn in the drawing of its board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct DrawOrder {
    pub(super) layer: i32,
    pub(super) rank: u64,
    pub(super) place: [u64; 2],
    /// Among the stacks of its place.
    pub(super) index: u32,
}

/// Ranks differ from one client to another, and only their order means anything.
impl fmt::Debug for DrawOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("DrawOrder")
    }
}

/// Pieces that lie together on one point.
#[derive(Clone, Debug)]
pub struct StackView {
    /// The point.
    pub position: Position,
    /// Bottom first; never empty. Of a deck that is face down, only the top card.
    pub pieces: Vec<PieceView>,
    /// The drawing layer, in which other pieces can join it; `None` if none can.
    pub layer: Option<i32>,
    /// The deck that it is.
    pub deck: Option<Id>,
    pub(crate) order: DrawOrder,
    /// Whether all its pieces lie flat on its point, and none is furniture.
    pub(crate) is_plain: bool,
    pub(super) extent: StackExtent,
    /// How the pieces are drawn. Those under the highest that has a label are without their own.
    looks: Vec<Arc<Look>>,
}

impl StackView {
    pub(super) fn new(
        position: Position,
        pieces: Vec<PieceView>,
        (layer, deck): (Option<i32>, Option<Id>),
        order: DrawOrder,
    ) -> Self {
        let is_plain = |piece: &PieceView| {
            piece.body.is_none() && !piece.look.upright && piece.shift == Vector::zero()
        };
        let (is_plain, extent) = (pieces.iter().all(is_plain), StackExtent::of(&position, &pieces));
        let labeled = pieces.iter().skip(1).rposition(|piece| piece.look.has_label());
        let drawn = |(height, PieceView { look, .. }): (usize, &PieceView)| {
            let is_under = labeled.is_some_and(|n| height <= n);
            if is_under && look.has_label() { Arc::new(look.unlabeled()) } else { look.clone() }
        };
        let looks = pieces.iter().enumerate().map(drawn).collect();
        Self { position, pieces, layer, deck, order, is_plain, extent, looks }
    }

    /// How the piece at that height is drawn in the stack, where labels would print over each other.
    #[inline]
    pub fn look(&self, height: usize) -> &Arc<Look> {
        &self.looks[height]
    }

    /// Its bulk, if it is furniture. For most stacks this need not fetch the piece from memory.
    #[inline]
    pub fn body(&self, height: usize) -> Option<&Body> {
        if self.is_plain { None } else { self.pieces[height].body.as_ref() }
    }
}
