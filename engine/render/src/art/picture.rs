//! One image file, which may be decoded only when it is first drawn.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, Once, OnceLock};

use counterpoint_base::{ModulePath, Problem};
use counterpoint_board::geometry::Size;
use counterpoint_protocol::Mask;
use resvg::usvg::Tree;
use tiny_skia::{IntRect, IntSize, Pixmap};

use super::raster::Raster;
use super::{formats, svg};

pub(crate) struct Picture {
    /// Of the file's bytes.
    pub digest: u64,
    pub(super) size: Size,
    /// The file, if its decoding was put off.
    file: Option<(ModulePath, Arc<[u8]>)>,
    content: OnceLock<Result<PictureData, Problem>>,
    /// The parts of an SVG that cannot be drawn, once it has been read.
    gaps: OnceLock<Vec<Problem>>,
    mask: OnceLock<Option<Box<Mask>>>,
    /// How far decoding has got, where that can be told.
    percent: AtomicU8,
    examined: Once,
}

enum PictureData {
    Raster(Raster),
    Vector(Box<Tree>),
}

impl PictureData {
    fn of(tree: Tree) -> Self {
        let flat = svg::is_costly(&tree).then(|| svg::flatten(&tree)).flatten();
        flat.and_then(Raster::of).map_or_else(|| Self::Vector(Box::new(tree)), Self::Raster)
    }

    fn region(&self, whole: IntSize, window: IntRect) -> Option<Pixmap> {
        match self {
            Self::Raster(raster) => raster.region(whole, window),
            Self::Vector(tree) => svg::region(tree, whole, window),
        }
    }
}

pub(super) fn is_svg(path: &ModulePath, bytes: &[u8]) -> bool {
    path.extension() == "svg" && image::guess_format(bytes).is_err()
}

/// Makes a decoder's panic a problem like any other.
pub(super) fn guarded<T>(
    path: &ModulePath,
    decode: impl FnOnce() -> Result<T, Problem>,
) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(formats::damaged(path, &"its decoder gave up")))
}

impl Picture {
    fn blank(digest: u64, size: Size) -> Self {
        let (file, content, gaps, mask, percent) = Default::default();
        Self { digest, size, file, content, gaps, mask, percent, examined: Once::new() }
    }

    /// Decodes it now if it has no more pixels than `allowance`, or if only that can vouch for it.
    /// A drawing is read now, but flattened only when it is drawn.
    pub(super) fn new(
        path: &ModulePath,
        bytes: Arc<[u8]>,
        digest: u64,
        allowance: f64,
    ) -> Result<Self, Problem> {
        if !is_svg(path, &bytes) {
            return match formats::size_if_whole(path, &bytes)
                .filter(|size| size.area() > allowance.max(0.0))
            {
                Some(size) => Ok(Self::deferred(path, bytes, digest, size)),
                None => Self::decoded(path, &bytes, digest),
            };
        }
        let svg::Drawing { tree, gaps } = guarded(path, || svg::parse(path, &bytes))?;
        let size = Size::new(tree.size().width().into(), tree.size().height().into());
        let picture = Self { gaps: gaps.into(), ..Self::blank(digest, size) };
        Ok(match svg::is_costly(&tree) {
            true => Self { file: Some((path.clone(), bytes)), ..picture },
            false => Self { content: Ok(PictureData::Vector(Box::new(tree))).into(), ..picture },
        })
    }

    pub(super) fn deferred(path: &ModulePath, bytes: Arc<[u8]>, digest: u64, size: Size) -> Self {
        Self { file: Some((path.clone(), bytes)), ..Self::blank(digest, size) }
    }

    pub(super) fn decoded(path: &ModulePath, bytes: &[u8], digest: u64) -> Result<Self, Problem> {
        let picture = Self::blank(digest, Size::zero());
        let content = picture.decode(path, bytes, PictureData::of)?;
        let size = match &content {
            PictureData::Raster(raster) => raster.size(),
            PictureData::Vector(tree) => {
                Size::new(tree.size().width().into(), tree.size().height().into())
            }
        };
        Ok(Self { size, content: Ok(content).into(), ..picture })
    }

    fn decode(
        &self,
        path: &ModulePath,
        bytes: &[u8],
        keep: fn(Tree) -> PictureData,
    ) -> Result<PictureData, Problem> {
        guarded(path, || {
            if !is_svg(path, bytes) {
                return Ok(PictureData::Raster(Raster::new(formats::decode(
                    path,
                    bytes,
                    &self.percent,
                )?)));
            }
            let svg::Drawing { tree, gaps } = svg::parse(path, bytes)?;
            self.gaps.get_or_init(|| gaps);
            Ok(keep(tree))
        })
    }

    /// The pixels that it holds once it is decoded, as far as can be told.
    pub(super) fn pixels(&self) -> f64 {
        match (&self.file, self.content.get()) {
            (Some((path, _)), _) if path.extension() != "svg" => self.size.area(),
            (None, Some(Ok(PictureData::Raster(raster)))) => raster.size().area(),
            _ => 0.0,
        }
    }

    /// How much of it is decoded, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.content.get().map_or(f32::from(self.percent.load(Ordering::Relaxed)) / 100.0, |_| 1.0)
    }

    /// Why it is blank, if it has been asked for and could not be decoded.
    pub fn fault(&self) -> Option<&Problem> {
        self.content.get()?.as_ref().err()
    }

    /// The parts of it that are known to be left out.
    pub(super) fn gaps(&self) -> &[Problem] {
        self.gaps.get().map_or(&[], Vec::as_slice)
    }

    /// Looks at its content, and keeps none that was not kept before. A drawing is not flattened for that.
    fn glance<T>(&self, look: impl FnOnce(&PictureData) -> T) -> Option<T> {
        if let (Some((path, bytes)), None) = (&self.file, self.content.get()) {
            let content = self.decode(path, bytes, |tree| PictureData::Vector(Box::new(tree)));
            let seen = content.and_then(|content| guarded(path, || Ok(look(&content))));
            self.percent.store(0, Ordering::Relaxed);
            return seen.map_err(|fault| _ = self.content.set(Err(fault))).ok();
        }
        self.content.get()?.as_ref().ok().map(look)
    }

    /// Finds its fault and its gaps, if it has any.
    pub(super) fn examine(&self) {
        self.examined.call_once(|| _ = self.glance(|_| ()));
    }

    /// Where it is solid enough to be picked by.
    pub(super) fn mask(&self) -> Option<Mask> {
        let measure = || {
            if self.file.as_ref().is_some_and(|(path, bytes)| formats::is_opaque(path, bytes)) {
                return Some(Mask([u64::MAX; Mask::SIDE]));
            }
            let size = IntSize::from_wh(Mask::SIDE as u32, Mask::SIDE as u32)?;
            let small = self.glance(|content| content.region(size, size.to_int_rect(0, 0)))??;
            let row = |y: usize| {
                small.pixels()[y * Mask::SIDE..][..Mask::SIDE]
                    .iter()
                    .rfold(0, |bits, pixel| bits << 1 | u64::from(pixel.alpha() >= 32))
            };
            Some(Mask(std::array::from_fn(row)))
        };
        self.mask.get_or_init(|| measure().map(Box::new)).as_deref().cloned()
    }

    /// The part `window` of the picture when it is stretched to `whole`.
    pub fn region(&self, whole: IntSize, window: IntRect) -> Option<Pixmap> {
        let content = match &self.file {
            Some((path, bytes)) => {
                self.content.get_or_init(|| self.decode(path, bytes, PictureData::of))
            }
            None => self.content.get()?,
        };
        content.as_ref().ok()?.region(whole, window)
    }
}
