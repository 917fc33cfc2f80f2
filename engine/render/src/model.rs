//! A piece as it shows at one zoom, wherever it is. Pieces of one model share a sprite.

use std::sync::Arc;

use counterpoint_core::definitions::{Face, Look};
use counterpoint_core::game::Body;
use counterpoint_core::geometry::{
    Point, Projection, Rect, ScreenPoint, ScreenRect, ScreenSize, ScreenVector, Size, centered,
    corners,
};

use crate::art::Picture;
use crate::pixels::nearest;
use crate::plan::Plan;
use crate::{Area, Art, marks};

#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub look: &'a Arc<Look>,
    /// Its bulk, if it is furniture.
    pub body: Option<&'a Body>,
    /// How the board under it is seen.
    pub view: Projection,
    /// It is scenery that is only remembered.
    pub dim: bool,
    zoom: f64,
    /// Of its face, in whole pixels.
    size: ScreenSize,
    /// How far its face is drawn over its underside.
    rise: f64,
}

/// The whole pixels that something of that size on the board takes.
pub(crate) fn on_screen(size: Size, zoom: f64) -> ScreenSize {
    (size.cast_unit() * zoom).round().max(ScreenSize::splat(1.0))
}

impl<'a> Model<'a> {
    pub fn new(look: &'a Arc<Look>, body: Option<&'a Body>, view: &Projection, zoom: f64) -> Self {
        let shown = look.seen_in(view).bounds(Rect::from_size(look.extent())).size();
        let block = body.filter(|_| view.rises() && !look.upright);
        let rise = block.map_or(0.0, |body| (body.height * zoom).round());
        Self {
            look,
            body,
            view: *view,
            dim: false,
            zoom,
            size: on_screen(shown.cast_unit(), zoom),
            rise,
        }
    }

    pub fn dimmed(self, dim: bool) -> Self {
        Self { dim, ..self }
    }

    /// The size that it is drawn at.
    pub fn size(&self) -> ScreenSize {
        self.size + ScreenSize::new(0.0, self.rise)
    }

    /// Where it is drawn with its middle, or the underside of its block, at `center`.
    #[inline]
    pub fn area(&self, center: ScreenPoint) -> Area {
        let corner = center - self.size / 2.0;
        let (left, top) = (nearest(corner.x), nearest(corner.y));
        let [width, height, rise] =
            [self.size.width, self.size.height, self.rise].map(|side| side.min(1e8) as i32);
        Area::new([left, top - rise].into(), [left + width, top + height].into())
    }

    /// The images that it is drawn from.
    pub fn pictures<'b>(&self, art: &'b Art) -> impl Iterator<Item = &'b Arc<Picture>> {
        let side = self.body.and_then(|body| body.side.as_ref());
        let parts =
            self.look.overlays.iter().map(|(overlay, _)| overlay).chain([self.look]).chain(side);
        parts.filter_map(
            |part| if let Face::Image(path) = &part.face { art.picture(path) } else { None },
        )
    }

    /// Marks it as selected.
    pub fn ring(&self, plan: &mut Plan, center: ScreenPoint, scale: f64) {
        if self.look.seen_in(&self.view) == Projection::TOP {
            let size = on_screen(self.look.bounds(), self.zoom);
            let face = ScreenRect::from_origin_and_size(centered(center, size).min.round(), size);
            return marks::selected(plan, face, scale);
        }
        let center = center - ScreenVector::new(0.0, self.rise);
        let flat = corners(centered(Point::zero(), self.look.bounds()));
        let shown = flat.map(|corner| center + self.view.project(corner.to_vector()) * self.zoom);
        marks::selected_slanted(plan, shown, scale);
    }
}
