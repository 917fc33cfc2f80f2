//! A scene's pieces at their places on the screen.

use std::ops::Range;
use std::sync::Arc;

use counterpoint_board::geometry::{
    Point, Projection, ScreenPoint, ScreenRect, ScreenVector, centered, corners,
};
use counterpoint_board::state::Light;
use counterpoint_client::{CLEAR, Figure, Scene};
use counterpoint_protocol::{Body, Look, PieceView};
use rustc_hash::FxHashMap;

use super::marker::{self, Ring};
use crate::frames::{DrawList, SpritePlacement};
use crate::painting::{PixelRect, area};
use crate::sprites::{Model, ModelRoom, on_screen};

struct Placed {
    model: usize,
    center: ScreenPoint,
    area: PixelRect,
    laying: SpritePlacement,
    ring: Option<Ring>,
}

/// The pieces that show, in the order that they are drawn.
pub(crate) struct Pieces<'a> {
    /// A plan's sprites are these, in this order.
    pub models: Vec<Model<'a>>,
    placed: Vec<Placed>,
    /// Those on the board that hide others by their depth.
    pub furniture: Range<usize>,
    /// The rest of those on the board.
    pub lying: Range<usize>,
    pub fanned: Range<usize>,
    pub ghosts: Range<usize>,
    scale: f64,
}

impl<'a> Pieces<'a> {
    pub fn of(scene: &Scene<'a>, bounds: ScreenRect) -> Self {
        let (camera, is_deep) = (&scene.camera, !scene.board_state().is_flat());
        let (mut models, mut placed) = (Vec::new(), Vec::with_capacity(scene.figures.len()));
        let has_rings = !(scene.selection.is_empty() && scene.choices.is_empty());
        let ring = |piece: &PieceView| match has_rings.then(|| scene.choices.get(&piece.id))? {
            Some(true) => Some(Ring::Picked),
            Some(false) => Some(Ring::Offered),
            None => scene.selection.contains(&piece.id).then_some(Ring::Selected),
        };
        // Many pieces share a look, and telling so by address spares reading it.
        // Each has its index among the models, once a piece of it has turned out to show.
        let mut plain = FxHashMap::<*const Look, (ModelRoom, Option<usize>)>::default();
        let mut bulky = FxHashMap::default();
        plain.reserve(scene.figures.len().min(256));
        let (near, mut furniture) = (area(bounds.inflate(8.0, 8.0)), 0);
        // Pieces lie scattered in memory, and in a loop this short the waits for them overlap.
        let read = |figure: &Figure<'a>| {
            let look = figure.stack.look(figure.height);
            (figure.piece(), (look, Arc::as_ptr(look)), figure.stack.body(figure.height))
        };
        let pieces: Vec<_> = scene.figures.iter().map(read).collect();
        for (figure, (piece, (look, own), body)) in scene.figures.iter().zip(pieces) {
            let center = camera.to_screen(figure.center);
            let dim = body.is_some()
                && piece.fixed
                && scene.board_state().light(figure.stack.position.place.at) < Light::Visible;
            let model = || Model::new(look, body, &camera.view, camera.zoom).dimmed(dim);
            let unplaced = || (model().room(), None);
            let (room, index) = match body {
                None => match plain.get_mut(&own) {
                    Some(known) => known,
                    None => plain.entry(own).or_insert_with(unplaced),
                },
                Some(body) => bulky.entry(address(own, body, dim)).or_insert_with(unplaced),
            };
            let area = room.at(center);
            if area.intersects(&near) {
                let model = *index.get_or_insert_with(|| {
                    models.push(model());
                    models.len() - 1
                });
                let laying =
                    if is_deep { laying(figure, scene) } else { SpritePlacement::Over(255) };
                furniture += usize::from(is_deep && body.is_some());
                placed.push(Placed { model, center, area, laying, ring: ring(piece) });
            }
        }
        let on_board = placed.len();
        let mut add = |model: Model<'a>, center, alpha, ring| {
            let (area, laying) = (model.room().at(center), SpritePlacement::Over(alpha));
            if area.intersects(&near) {
                placed.push(Placed { model: models.len(), center, area, laying, ring });
                models.push(model);
            }
            placed.len()
        };
        let mut solid = on_board;
        for fan in &scene.fans {
            for (piece, slot) in fan.pieces().iter().zip(&fan.slots) {
                let model = Model::new(&piece.look, None, &Projection::TOP, fan.zoom);
                solid = add(model, slot.center(), 255, ring(piece));
            }
        }
        for ghost in &scene.ghosts {
            let model = Model::new(ghost.look, ghost.body, &camera.view, camera.zoom);
            add(
                model,
                camera.to_screen(ghost.center),
                (scene.view.module.drag_alpha * 255.0).round() as u8,
                None,
            );
        }
        Self {
            furniture: 0..furniture,
            lying: furniture..on_board,
            fanned: on_board..solid,
            ghosts: solid..placed.len(),
            models,
            placed,
            scale: scene.scale,
        }
    }

    /// Adds some of them to a plan. A ring goes under the next piece, unless depth decides that.
    pub fn lay(&self, plan: &mut DrawList, which: &Range<usize>) {
        plan.steps.reserve(which.len());
        for placed in &self.placed[which.clone()] {
            let model = &self.models[placed.model];
            let ring = placed.ring.filter(|_| matches!(placed.laying, SpritePlacement::Over(_)));
            // A badge hangs over the ring.
            if let Some(ring) = ring.filter(|_| model.look.has_badge()) {
                model.ring(plan, placed.center, ring, self.scale);
            }
            plan.sprite(placed.model, placed.area, placed.laying);
            if let Some(ring) = ring.filter(|_| !model.look.has_badge()) {
                model.ring(plan, placed.center, ring, self.scale);
            }
        }
    }

    /// Adds the rings that [`Self::lay`] leaves out.
    pub fn ring_deep(&self, plan: &mut DrawList) {
        for placed in &self.placed {
            if let (Some(ring), SpritePlacement::Deep { .. }) = (placed.ring, placed.laying) {
                self.models[placed.model].ring(plan, placed.center, ring, self.scale);
            }
        }
    }
}

/// The same for pieces of furniture that are surely drawn alike.
fn address(look: *const Look, body: &Body, dim: bool) -> impl Eq + std::hash::Hash + use<> {
    let sizes = [body.height, body.room.width, body.room.height].map(f64::to_bits);
    (look, sizes, body.side.as_ref().map(Arc::as_ptr), dim)
}

/// The depths of a piece, as [`Figure::depth`] has them, in device pixels.
fn laying(figure: &Figure<'_>, scene: &Scene<'_>) -> SpritePlacement {
    let (camera, piece) = (&scene.camera, figure.piece());
    let stands = piece.look.upright && camera.view.rises();
    SpritePlacement::Deep {
        z: ((figure.z + if piece.body.is_some() { 0.0 } else { CLEAR }) * camera.zoom) as f32,
        foot: stands.then(|| camera.to_screen(figure.foot).y as f32),
        faintly: scene.see_through && piece.mine,
    }
}

impl<'a> Model<'a> {
    /// Draws a ring around it.
    pub fn ring(&self, plan: &mut DrawList, center: ScreenPoint, ring: Ring, scale: f64) {
        if self.look.seen_in(&self.view) == Projection::TOP {
            let size = on_screen(self.look.bounds(), self.zoom);
            let face = ScreenRect::from_origin_and_size(centered(center, size).min.round(), size);
            return marker::ring(plan, face, ring, scale);
        }
        let center = center - ScreenVector::new(0.0, self.rise);
        let flat = corners(centered(Point::zero(), self.look.bounds()));
        let shown = flat.map(|corner| center + self.view.project(corner.to_vector()) * self.zoom);
        marker::ring_slanted(plan, shown, ring, scale);
    }
}
