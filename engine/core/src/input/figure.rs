//! The pieces of a board as the eye meets them. Drawing and picking both ask here.
//!
//! Along the line from the eye through one pixel, the higher point is the nearer. So depth is
//! height, in board pixels.

use std::collections::HashMap;
use std::sync::Arc;

use euclid::{Angle, Rotation2D};

use super::Controller;
use super::stacking::{self, piece_center};
use crate::Id;
use crate::definitions::{Face, Look};
use crate::game::{Body, PieceView, Scope, StackView};
use crate::geometry::{
    Convex, Lifted, Point, Projection, ScreenVector, Size, Vector, centered, corners,
};

/// How far a piece is over what it stands on, so that it shows.
pub const CLEAR: f64 = 0.25;
const ROUND_SIDES: u32 = 24;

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

impl Body {
    /// The corners of its bulk from above, about its center: of its face if that is a block's top,
    /// and else of the ground that it takes up.
    pub fn corners(&self, look: &Look) -> Vec<Vector> {
        let rect =
            |size: Size| corners(centered(Point::zero(), size)).map(Point::to_vector).to_vec();
        let round = |n: u32| {
            let (sin, cos) =
                (std::f64::consts::TAU * f64::from(n) / f64::from(ROUND_SIDES)).sin_cos();
            Vector::new(cos * look.size.width, sin * look.size.height) / 2.0
        };
        let own = match &look.face {
            _ if look.upright => return rect(self.room),
            Face::Plain(plain) if plain.round => (0..ROUND_SIDES).map(round).collect(),
            _ => rect(look.size),
        };
        let turn = Rotation2D::new(Angle::degrees(look.angle));
        own.into_iter().map(|corner| turn.transform_vector(corner)).collect()
    }

    /// The outline through those corners.
    pub fn prism(&self, look: &Look) -> Convex {
        Convex::new(&self.corners(look))
    }

    /// How far over its foot the picture of upright furniture is, at `offset` from there: on the
    /// surface of its bulk, and beyond that in a plane through its middle.
    pub fn sprite_depth(&self, prism: &Convex, offset: Vector, view: &Projection) -> f64 {
        let passage = prism.passage(Point::zero(), offset.to_point(), view.toward_eye());
        let bulk = passage.and_then(|passage| passage.depth(0.0, self.height));
        bulk.unwrap_or(0.0).max(-view.project(offset).y)
    }
}

/// The pieces of some stacks, in the order that they are drawn. Furniture comes first, since it
/// hides by its depth; then those that lie; and seen from the side those that stand, the nearer last.
pub(super) fn figures<'a>(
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
                true => stacking::step(stack.pieces[0].look.size, count),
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

impl Controller {
    /// The figures that may be drawn within `scope`, in the order that they are drawn.
    pub(super) fn figures(&self, scope: &Scope) -> Vec<Figure<'_>> {
        let (mut stacks, walkers) = (self.stacks_near(scope), self.walkers());
        // A piece that is walking is not yet where its stack is.
        if !walkers.is_empty() {
            let homes = walkers.keys().filter_map(|id| Some(self.view.find(id)?.0));
            let is_here = |stack: &&StackView| Arc::ptr_eq(&stack.position.board, self.board());
            stacks.extend(homes.filter(is_here).filter(|stack| self.shows(stack)));
            stacks.sort_by_key(|stack| stack.order);
            stacks.dedup_by_key(|stack| stack.order);
        }
        figures(&stacks, &self.projection(), &walkers)
    }
}
