//! A piece as it shows at one zoom, wherever it is. Pieces of one model share a sprite.

use std::sync::Arc;

use counterpoint_base::ModulePath;
use counterpoint_board::geometry::{Projection, Rect, ScreenPoint, ScreenSize, Size};
use counterpoint_protocol::{Body, Look};

use crate::art::{Art, Picture};
use crate::painting::{PixelRect, nearest};

#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub look: &'a Arc<Look>,
    /// Its bulk, if it is furniture.
    pub body: Option<&'a Body>,
    /// How the board under it is seen.
    pub view: Projection,
    /// It is scenery that is only remembered.
    pub dim: bool,
    pub(crate) zoom: f64,
    /// Of its face, in whole pixels.
    size: ScreenSize,
    /// How far its face is drawn over its underside.
    pub(crate) rise: f64,
}

/// All of a model that placing it needs.
#[derive(Clone, Copy)]
pub(crate) struct ModelRoom {
    /// From the corner of its face, or of its block's underside, to the middle of that.
    half: ScreenSize,
    /// From that corner.
    pixels: PixelRect,
}

impl ModelRoom {
    /// Where the model is drawn with its middle, or the underside of its block, at `center`.
    #[inline]
    pub fn at(&self, center: ScreenPoint) -> PixelRect {
        let corner = center - self.half;
        self.pixels.translate([corner.x, corner.y].map(nearest).into())
    }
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

    /// The room that it takes, wherever it is.
    pub fn room(&self) -> ModelRoom {
        let [width, height, rise] =
            [self.size.width, self.size.height, self.rise].map(|side| side.min(1e8) as i32);
        let pixels = PixelRect::new([0, -rise].into(), [width, height].into());
        ModelRoom { half: self.size / 2.0, pixels }
    }

    /// The images that it is drawn from.
    pub fn pictures<'b>(&self, art: &'b Art) -> impl Iterator<Item = &'b Arc<Picture>> {
        self.files().filter_map(|path| art.picture(path))
    }

    /// The files of those, and of its templates.
    pub fn files(&self) -> impl Iterator<Item = &ModulePath> {
        let side = self.body.and_then(|body| body.side.as_ref());
        let parts =
            self.look.overlays.iter().map(|(overlay, _)| overlay).chain([self.look]).chain(side);
        parts.flat_map(|part| part.face.images())
    }
}
