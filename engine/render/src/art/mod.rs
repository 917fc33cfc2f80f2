//! A module's images, decoded once and kept across reloads.

mod formats;
mod jpeg;
mod picture;
mod plane;
mod raster;
#[cfg(test)]
mod tests;
mod vector;

use std::sync::Arc;

use counterpoint_core::Problem;
use counterpoint_core::definitions::Mask;
use counterpoint_core::files::{ModuleFiles, ModulePath, Stamp};
use counterpoint_core::geometry::Size;
use rustc_hash::FxHashMap;
use tiny_skia::IntSize;
use xxhash_rust::xxh3::xxh3_64;

use crate::Bitmap;
use crate::painters::TILE_PAINTERS;
pub(crate) use picture::Picture;

/// The most pixels in all of a module's images together: 4 GB once decoded.
const MAX_TOTAL_PIXELS: f64 = 1e9;
/// Past this many pixels, an image that can be seen to be whole is decoded when it is first drawn.
const PROMPT_PIXELS: f64 = 8e6;
/// Past this many images, so is an SVG that states its size plainly.
const PROMPT_DRAWINGS: usize = 200;

/// The images that one version of a module uses.
#[derive(Clone, Default)]
pub struct Art {
    /// Each with the stamp of its file, if any later change to that would alter the stamp.
    pictures: FxHashMap<ModulePath, (Arc<Picture>, Option<Stamp>)>,
    pixels: f64,
}

impl Art {
    /// Adds an image and returns its size. One that `earlier` holds unchanged is not decoded again.
    pub fn load(
        &mut self,
        files: &ModuleFiles,
        path: &ModulePath,
        earlier: &Self,
    ) -> Result<Size, Problem> {
        if let Some(picture) = self.picture(path) {
            return Ok(picture.size);
        }
        let stamp = files.stamp(path).filter(Stamp::is_settled);
        let picture = match earlier.pictures.get(path) {
            Some((picture, then)) if stamp.is_some() && stamp == *then => picture.clone(),
            _ => self.read(files, path, earlier)?,
        };
        self.pixels += picture.pixels();
        if self.pixels > MAX_TOTAL_PIXELS {
            return Err(Problem::new(format!(
                "with {path}, the module's images pass {MAX_TOTAL_PIXELS} pixels"
            ))
            .with_remedy("scale the largest ones down"));
        }
        Ok(self.pictures.entry(path.clone()).or_insert((picture, stamp)).0.size)
    }

    fn read(
        &self,
        files: &ModuleFiles,
        path: &ModulePath,
        earlier: &Self,
    ) -> Result<Arc<Picture>, Problem> {
        let bytes = files.read(path)?;
        let digest = xxh3_64(&bytes);
        if let Some(picture) = earlier.picture(path).filter(|picture| picture.digest == digest) {
            return Ok(picture.clone());
        }
        let is_late_drawing = self.pictures.len() >= PROMPT_DRAWINGS && path.extension() == "svg";
        Ok(Arc::new(match is_late_drawing.then(|| vector::stated_size(&bytes)).flatten() {
            Some(size) => Picture::deferred(path, bytes, digest, size),
            None => Picture::new(path, bytes, digest, PROMPT_PIXELS - self.pixels)?,
        }))
    }

    /// Whether an image has been added.
    pub fn holds(&self, path: &ModulePath) -> bool {
        self.pictures.contains_key(path)
    }

    /// If an image that has been added is the largest by far, and so likely the map, has it decoded
    /// and its smaller copies made on another thread.
    pub fn prepare(&self, path: &ModulePath) {
        let is_map =
            |picture: &&Arc<Picture>| picture.pixels() > PROMPT_PIXELS.max(self.pixels / 2.0);
        if let Some(picture) =
            self.picture(path).filter(is_map).filter(|map| map.progress() == 0.0).cloned()
        {
            let dot = IntSize::from_wh(1, 1).expect("both sides are positive");
            // A decoder's panic is met again, and dealt with, when the image is drawn.
            let decode =
                std::panic::AssertUnwindSafe(move || picture.region(dot, dot.to_int_rect(0, 0)));
            TILE_PAINTERS.spawn(|| drop(std::panic::catch_unwind(decode)));
        }
    }

    /// The size of an image, or why loading would refuse it. It is decoded only if it must be.
    pub fn measure(path: &ModulePath, bytes: Arc<[u8]>) -> Result<Size, Problem> {
        Ok(Picture::new(path, bytes, 0, 0.0)?.size)
    }

    /// The share of an image that hides what is beneath it; 0 for one that cannot be read.
    pub fn opacity(path: &ModulePath, bytes: &[u8]) -> f64 {
        let sample = |picture: Picture| {
            let size = IntSize::from_wh(24, 24)?;
            picture.region(size, size.to_int_rect(0, 0))
        };
        Picture::decoded(path, bytes, 0).ok().and_then(sample).map_or(0.0, |small| {
            let solid = small.pixels().iter().filter(|pixel| pixel.alpha() >= 240);
            solid.count() as f64 / small.pixels().len() as f64
        })
    }

    /// What is wrong with the images whose decoding was put off, in order of path.
    pub fn faults(&self) -> Vec<Problem> {
        let mut paths: Vec<_> = self.pictures.keys().collect();
        paths.sort();
        paths.into_iter().filter_map(|path| self.pictures[path].0.examine()).collect()
    }

    /// Where an image that has been added is solid enough to be picked by.
    pub fn mask(&self, path: &ModulePath) -> Option<Mask> {
        let size = IntSize::from_wh(Mask::SIDE as u32, Mask::SIDE as u32)?;
        let small = self.picture(path)?.region(size, size.to_int_rect(0, 0))?;
        let row = |y: usize| {
            small.pixels()[y * Mask::SIDE..][..Mask::SIDE]
                .iter()
                .rfold(0, |bits, pixel| bits << 1 | u64::from(pixel.alpha() >= 32))
        };
        Some(Mask(std::array::from_fn(row)))
    }

    /// An image that has been added, laid on white, and scaled down if it has more than `pixels`.
    pub fn on_white(&self, path: &ModulePath, pixels: f64) -> Option<Bitmap> {
        let picture = self.picture(path)?;
        let size = (picture.size * (pixels / picture.size.area()).sqrt().min(1.0)).ceil().to_u32();
        let whole = IntSize::from_wh(size.width, size.height)?;
        let mut rgba = picture.region(whole, whole.to_int_rect(0, 0))?.take();
        for pixel in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
            *pixel = pixel.map(|part| part.saturating_add(255 - pixel[3]));
        }
        Some(Bitmap::from_rgba(size.width, size.height, rgba))
    }

    pub(crate) fn picture(&self, path: &ModulePath) -> Option<&Arc<Picture>> {
        self.pictures.get(path).map(|(picture, _)| picture)
    }
}

/// One of the program's own pictures, from its SVG, as a square of that many pixels a side.
pub fn emblem(svg: &str, side: u32) -> Option<crate::Bitmap> {
    let tree = vector::parse(&ModulePath::new("emblem.svg").ok()?, svg.as_bytes()).ok()?;
    let size = IntSize::from_wh(side, side)?;
    let pixmap = vector::region(&tree, size, size.to_int_rect(0, 0))?;
    Some(crate::Bitmap::from_rgba(side, side, pixmap.take_demultiplied()))
}
