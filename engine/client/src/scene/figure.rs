//! The pieces of a board as the eye meets them. Drawing and picking both ask here.
//!
//! Along the line from the eye through one pixel, the higher point is the nearer. So depth is
//! height, in board pixels.

use std::collections::HashMap;

use counterpoint_base::Id;
use counterpoint_board::geometry::{Lifted, Point, Projection, ScreenVector};
use counterpoint_protocol::PieceView;

use super::stacking::piece_center;
use crate::view::{self, StackView};

/// How far a piece is over what it stands on, so that it shows.
pub const CLEAR: f64 = 0.25;

/// A piece as it is drawn in one view.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    /// Its stack.
    pub stack: &'a StackView,
    /// Its index in that.
    pub height: usize,
    /// The point of the ground behind its middle, or behind the underside of a block.
    pub center: Point,
    /// The point of the ground behind its foot.
    pub foot: Point,
    /// The height of its foot.
    pub z: f64,
}

impl<'a> Figure<'a> {
    /// The piece.
    #[inline]
    pub fn piece(&self) -> &'a PieceView {
        &self.stack.pieces[self.height]
    }

    /// Its depth where it is drawn over the point `ground`; `None` if it is not.
    pub fn depth(&self, ground: Point, view: &Projection) -> Option<f64> {
        let (PieceView { look, body, .. }, offset) = (self.piece(), ground - self.center);
        let on_face =
            look.covers(if look.upright { view.project(offset).cast_unit() } else { offset });
        let over = match body {
            Some(body) if !view.rises() => on_face.then_some(body.height),
            Some(body) if look.upright => {
                on_face.then(|| body.sprite_depth(&body.prism(look), ground - self.foot, view))
            }
            // A piece with no thickness keeps its own shape.
            Some(body) if body.height > 0.0 => {
                let passage = body.prism(look).passage(self.foot, ground, view.toward_eye());
                passage.and_then(|passage| passage.depth(0.0, body.height))
            }
            Some(_) => on_face.then_some(0.0),
            None if look.upright && view.rises() => {
                on_face.then(|| view.project(self.foot - ground).y.max(0.0) + CLEAR)
            }
            None => on_face.then_some(CLEAR),
        };
        Some(self.z + over?)
    }
}

/// The pieces of some stacks, in the order that they are drawn. Furniture comes first, since it
/// hides by its depth; then those that lie; and seen from the side those that stand, the nearer last.
pub(crate) fn figures<'a>(
    stacks: &[&'a StackView],
    view: &Projection,
    walkers: &HashMap<Id, Lifted>,
) -> Vec<Figure<'a>> {
    let mut figures = Vec::with_capacity(stacks.iter().map(|stack| stack.pieces.len()).sum());
    let (toward_eye, aside) = (view.toward_eye(), if view.rises() { 0.0 } else { 1.0 });
    let upward = view.unproject(ScreenVector::new(aside, -1.0));
    // With no furniture, nothing standing and one height, the order of the stacks holds.
    let is_level = |stack: &&StackView| stack.is_plain && stack.position.z == stacks[0].position.z;
    if walkers.is_empty() && stacks.iter().all(is_level) {
        let z = stacks.first().map_or(0.0, |stack| stack.position.lifted().z);
        for &stack in stacks {
            let (foot, count) = (stack.position.place.at - toward_eye * z, stack.pieces.len());
            let step = match stack.deck.is_none() && count > 1 {
                true => view::step(stack.look(0).size, count),
                false => 0.0,
            };
            figures.extend((buried(stack)..count).map(|height| Figure {
                stack,
                height,
                center: foot + upward * (step * height as f64),
                foot,
                z,
            }));
        }
        return figures;
    }
    let mut order = Vec::with_capacity(figures.capacity());
    for &stack in stacks {
        let home = stack.position.lifted();
        let stands = view.rises() && stack.pieces.iter().any(|piece| piece.look.upright);
        for (height, piece) in stack.pieces.iter().enumerate().skip(buried(stack)) {
            let Lifted { at, z } = walkers.get(&piece.id).copied().unwrap_or(home);
            let travel = at - home.at - toward_eye * (z - home.z);
            let nearness =
                if view.rises() { view.project(at.to_vector() + piece.shift).y } else { 0.0 };
            let (class, first, second) = match (&piece.body, stands) {
                (Some(_), _) => (0, z, nearness),
                (None, false) => (1, z, 0.0),
                (None, true) => (2, nearness, z),
            };
            order.push((class, first, second, figures.len()));
            let center = piece_center(stack, height, view) + travel;
            figures.push(Figure {
                stack,
                height,
                center,
                foot: at + piece.shift - toward_eye * z,
                z,
            });
        }
    }
    order.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.total_cmp(&b.2)));
    order.into_iter().map(|(.., n)| figures[n]).collect()
}

/// How many of a stack's pieces do not show. A deck is squared up, so only its top card does.
fn buried(stack: &StackView) -> usize {
    if stack.deck.is_some() { stack.pieces.len() - 1 } else { 0 }
}
