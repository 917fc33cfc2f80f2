//! Telling which stacks may be drawn in a part of the picture.

use super::PieceView;
use crate::game::Position;
use crate::geometry::{
    Camera, Point, Projection, Rect, ScreenRect, ScreenSize, ScreenVector, Size, corners,
};
use crate::input::overhang;

/// How far from its point a stack is drawn, in whatever view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bulk {
    pub at: Point,
    /// Along either axis of the board.
    flat: f64,
    /// Beyond that, along either axis of the screen.
    air: f64,
    /// The heights that it lies between.
    heights: [f64; 2],
}

impl Bulk {
    pub fn of(position: &Position, pieces: &[PieceView]) -> Self {
        let (half, z) = (|size: Size| size.width.max(size.height) / 2.0, position.lifted().z);
        let mut bulk = Self { at: position.place.at, flat: 0.0, air: 0.0, heights: [z, z] };
        for PieceView { look, body, shift, .. } in pieces {
            let face = half(look.extent());
            let (lying, standing) = if look.upright { (0.0, face) } else { (face, 0.0) };
            let (room, height) = body.as_ref().map_or((0.0, 0.0), |it| (half(it.room), it.height));
            bulk.flat = bulk.flat.max(shift.x.abs().max(shift.y.abs()) + lying.max(room));
            bulk.air = bulk.air.max(standing + overhang(look, pieces[0].look.size, pieces.len()));
            bulk.heights = [bulk.heights[0].min(z + height), bulk.heights[1].max(z + height)];
        }
        bulk
    }

    /// All of that as one length.
    pub fn reach(&self) -> f64 {
        self.flat + self.air + self.heights[0].abs().max(self.heights[1].abs())
    }
}

/// A part of the picture of a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    view: Projection,
    /// At zoom 1, from where the board's corner is drawn.
    rect: ScreenRect,
    /// How wide and how tall a square of one pixel is drawn.
    spread: ScreenVector,
}

impl Scope {
    /// Where the point `ground` is drawn.
    pub fn point(ground: Point, view: Projection) -> Self {
        let at = view.project(ground.to_vector()).to_point();
        Self::new(view, ScreenRect::new(at, at))
    }

    /// A rectangle of a camera's picture.
    pub fn of(camera: &Camera, rect: ScreenRect) -> Self {
        let corner = camera.to_screen(Point::zero()).to_vector();
        Self::new(camera.view, rect.translate(-corner) / camera.zoom)
    }

    /// A picture of that size from a camera's top left, with a margin for shadows and rings.
    pub fn picture(camera: &Camera, size: ScreenSize, scale: f64) -> Self {
        let margin = (12.0 * scale).max(12.0 * camera.zoom);
        Self::of(camera, ScreenRect::from_size(size).inflate(margin, margin))
    }

    fn new(view: Projection, rect: ScreenRect) -> Self {
        let [xx, xy, yx, yy] = view.matrix().map(f64::abs);
        // The extra pixel outweighs all rounding.
        Self { view, rect: rect.inflate(1.0, 1.0), spread: ScreenVector::new(xx + xy, yx + yy) }
    }

    /// Whether a stack may be drawn in it.
    pub(super) fn meets(&self, bulk: &Bulk) -> bool {
        let at = self.view.project(bulk.at.to_vector());
        let half = self.spread * bulk.flat + ScreenVector::splat(bulk.air);
        let [low, high] = if self.view.rises() { bulk.heights } else { [0.0; 2] };
        at.x - half.x <= self.rect.max.x
            && at.x + half.x >= self.rect.min.x
            && at.y - half.y - high <= self.rect.max.y
            && at.y + half.y - low >= self.rect.min.y
    }

    /// The part of the board that has the points of all such stacks, if none has more `reach`.
    pub(super) fn ground(&self, reach: f64) -> Rect {
        let margin = self.spread.max(ScreenVector::one()) * reach;
        let around = corners(self.rect.inflate(margin.x, margin.y));
        Rect::from_points(around.map(|corner| self.view.unproject(corner.to_vector()).to_point()))
    }
}
