//! One image file, which may be decoded only when it is first drawn.

use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, OnceLock};

use counterpoint_core::Problem;
use counterpoint_core::files::ModulePath;
use counterpoint_core::geometry::Size;
use resvg::usvg::Tree;
use tiny_skia::{IntRect, IntSize, Pixmap};

use super::raster::Raster;
use super::{formats, vector};

pub(crate) struct Picture {
    /// Of the file's bytes.
    pub digest: u64,
    pub(super) size: Size,
    /// The file, if its decoding was put off.
    file: Option<(ModulePath, Arc<[u8]>)>,
    content: OnceLock<Result<Content, Problem>>,
    /// How far decoding has got, where that can be told.
    percent: AtomicU8,
}

enum Content {
    Raster(Raster),
    Vector(Box<Tree>),
}

fn decode(path: &ModulePath, bytes: &[u8], percent: &AtomicU8) -> Result<(Content, Size), Problem> {
    if path.extension() != "svg" || image::guess_format(bytes).is_ok() {
        let raster = Raster::new(formats::decode(path, bytes, percent)?);
        let size = raster.size();
        return Ok((Content::Raster(raster), size));
    }
    let tree = vector::parse(path, bytes)?;
    let size = Size::new(tree.size().width().into(), tree.size().height().into());
    let flat = vector::flatten(&tree).and_then(Raster::of);
    Ok((flat.map_or_else(|| Content::Vector(Box::new(tree)), Content::Raster), size))
}

impl Picture {
    /// Decodes it now if it has no more pixels than `allowance`, or if only that can vouch for it.
    pub(super) fn new(
        path: &ModulePath,
        bytes: Arc<[u8]>,
        digest: u64,
        allowance: f64,
    ) -> Result<Self, Problem> {
        match formats::size_if_whole(path, &bytes).filter(|size| size.area() > allowance.max(0.0)) {
            Some(size) => Ok(Self::deferred(path, bytes, digest, size)),
            None => Self::decoded(path, &bytes, digest),
        }
    }

    pub(super) fn deferred(path: &ModulePath, bytes: Arc<[u8]>, digest: u64, size: Size) -> Self {
        let file = Some((path.clone(), bytes));
        Self { digest, size, file, content: OnceLock::new(), percent: AtomicU8::new(0) }
    }

    pub(super) fn decoded(path: &ModulePath, bytes: &[u8], digest: u64) -> Result<Self, Problem> {
        let percent = AtomicU8::new(0);
        let (content, size) = decode(path, bytes, &percent)?;
        Ok(Self { digest, size, file: None, content: Ok(content).into(), percent })
    }

    /// The pixels that it holds once it is decoded, as far as can be told.
    pub(super) fn pixels(&self) -> f64 {
        match (&self.file, self.content.get()) {
            (Some((path, _)), _) if path.extension() != "svg" => self.size.area(),
            (None, Some(Ok(Content::Raster(raster)))) => raster.size().area(),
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

    /// Why it would be blank. This keeps no pixels.
    pub(super) fn examine(&self) -> Option<Problem> {
        self.file.as_ref().and_then(|(path, bytes)| Self::decoded(path, bytes, 0).err())
    }

    /// The part `window` of the picture when it is stretched to `whole`.
    pub fn region(&self, whole: IntSize, window: IntRect) -> Option<Pixmap> {
        let content = match &self.file {
            Some((path, bytes)) => {
                self.content.get_or_init(|| Ok(decode(path, bytes, &self.percent)?.0))
            }
            None => self.content.get()?,
        };
        match content.as_ref().ok()? {
            Content::Raster(raster) => raster.region(whole, window),
            Content::Vector(tree) => vector::region(tree, whole, window),
        }
    }
}
