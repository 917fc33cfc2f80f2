//! A module's images, decoded once and kept across reloads.

mod formats;
mod gif;
mod jpeg;
mod limits;
mod picture;
mod plane;
mod profile;
mod raster;
mod svg;
mod template;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use counterpoint_base::{ModulePath, Problem};
use counterpoint_board::geometry::Size;
use counterpoint_files::{ModuleFiles, Stamp};
use counterpoint_protocol::{AttachmentKind, FilledTemplate, Mask, TemplateForm};
use rayon::iter::{ParallelBridge, ParallelIterator};
use rustc_hash::FxHashMap;
use tiny_skia::{IntSize, Pixmap};
use xxhash_rust::xxh3::xxh3_64;

pub(crate) use picture::Picture;
use template::Template;

use crate::painting::{Bitmap, Fonts, TILE_PAINTERS};

/// The most pixels in all of a module's images together: 4 GB once decoded.
const MAX_TOTAL_PIXELS: f64 = 1e9;
/// Past this many pixels, an image that can be seen to be whole is decoded when it is first drawn.
const PROMPT_PIXELS: f64 = 8e6;
/// Past this many images, or this many bytes of SVG, so is an SVG that states its size plainly.
const PROMPT_DRAWINGS: usize = 200;
const PROMPT_SVG_BYTES: usize = 4 << 20;

/// The most that its sounds, fonts and PDF files may have together.
const MAX_ATTACHED_BYTES: usize = 1 << 30;

/// The images that one version of a module uses.
#[derive(Clone, Default)]
pub struct Art {
    /// Each with the stamp of its file, if any later change to that would alter the stamp.
    pictures: FxHashMap<ModulePath, (Arc<Picture>, Option<Stamp>)>,
    templates: FxHashMap<ModulePath, Arc<Template>>,
    /// Its sounds, fonts and PDF files, each with its digest.
    attachments: BTreeMap<ModulePath, (u64, Arc<[u8]>)>,
    fonts: Arc<Fonts>,
    pixels: f64,
    /// Of the SVG files that have been read.
    svg_bytes: usize,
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

    /// Adds a template and says what it asks for. One that `earlier` holds unchanged is not parsed
    /// again.
    pub fn load_template(
        &mut self,
        files: &ModuleFiles,
        path: &ModulePath,
        earlier: &Self,
    ) -> Result<Arc<TemplateForm>, Problem> {
        if !self.templates.contains_key(path) {
            let bytes = files.read(path)?;
            let digest = xxh3_64(&bytes);
            let template = match earlier.templates.get(path).filter(|old| old.digest == digest) {
                Some(unchanged) => unchanged.clone(),
                None => Arc::new(Template::read(path, &bytes, digest)?),
            };
            self.templates.insert(path.clone(), template);
        }
        Ok(self.templates[path].form.clone())
    }

    /// Adds a sound, a font or a PDF file.
    pub fn attach(
        &mut self,
        files: &ModuleFiles,
        path: &ModulePath,
        earlier: &Self,
    ) -> Result<(), Problem> {
        let (bytes, kind) = (files.read(path)?, AttachmentKind::of(path));
        let is_font = kind == Some(AttachmentKind::Font);
        if !kind.is_some_and(|kind| kind.starts(&bytes)) || is_font && !Fonts::is_sound(&bytes) {
            let ending = path.extension().to_uppercase();
            return Err(Problem::new(format!(
                "{path} is not the {ending} file that its name says"
            ))
            .with_remedy(format!("save it again as {ending}")));
        }
        self.attachments.remove(path);
        if self.attachments.values().fold(bytes.len(), |all, own| all + own.1.len())
            > MAX_ATTACHED_BYTES
        {
            let most = MAX_ATTACHED_BYTES >> 20;
            return Err(Problem::new(format!(
                "with {path}, the sounds, fonts and PDF files pass {most} MiB"
            ))
            .with_remedy("leave out the largest"));
        }
        self.attachments.insert(path.clone(), (xxh3_64(&bytes), bytes));
        if is_font {
            let fonts = self.carried_fonts(false);
            self.fonts = if fonts.digest() == earlier.fonts.digest() {
                earlier.fonts.clone()
            } else {
                Arc::new(fonts)
            };
        }
        Ok(())
    }

    /// The bytes of such a file, if it has been added.
    pub fn attachment(&self, path: &ModulePath) -> Option<&Arc<[u8]>> {
        self.attachments.get(path).map(|(_, bytes)| bytes)
    }

    fn carried_fonts(&self, shuns_system: bool) -> Fonts {
        let all = self.attachments.iter();
        let fonts = all.filter(|(path, _)| AttachmentKind::of(path) == Some(AttachmentKind::Font));
        Fonts::new(fonts.map(|(_, file)| file), shuns_system)
    }

    /// The fonts that its text is set in.
    pub fn fonts(&self) -> &Arc<Fonts> {
        &self.fonts
    }

    /// The same art without the system's fonts, which is drawn alike on every machine.
    #[must_use]
    pub fn without_system_fonts(&self) -> Self {
        Self { fonts: Arc::new(self.carried_fonts(true)), ..self.clone() }
    }

    /// Adds a file that has come from elsewhere, in place of any of that path.
    pub fn put(&mut self, path: &ModulePath, bytes: Arc<[u8]>) -> Result<(), Problem> {
        self.pixels -= self.pictures.remove(path).map_or(0.0, |(old, _)| old.pixels());
        self.templates.remove(path);
        let files = ModuleFiles::in_memory([(path.clone(), bytes.clone())]);
        if AttachmentKind::of(path).is_some_and(|kind| kind.starts(&bytes))
            && image::guess_format(&bytes).is_err()
        {
            return self.attach(&files, path, &Self::default());
        }
        // Only a view says which of the two it is, so one that can be a template serves as both.
        if picture::is_svg(path, &bytes)
            && bytes.contains(&b'{')
            && let Ok(form) = self.load_template(&files, path, &Self::default())
        {
            let picture = Picture::deferred(path, bytes, self.templates[path].digest, form.size);
            self.pictures.insert(path.clone(), (Arc::new(picture), None));
            return Ok(());
        }
        self.load(&files, path, &Self::default()).map(|_| self.prepare(path))
    }

    /// A digest of an image's file, which tells whether it has changed.
    pub fn digest(&self, path: &ModulePath) -> Option<u64> {
        let of_template = || self.templates.get(path).map(|template| template.digest);
        self.picture(path)
            .map(|picture| picture.digest)
            .or_else(of_template)
            .or_else(|| Some(self.attachments.get(path)?.0))
    }

    fn read(
        &mut self,
        files: &ModuleFiles,
        path: &ModulePath,
        earlier: &Self,
    ) -> Result<Arc<Picture>, Problem> {
        let bytes = files.read(path)?;
        let digest = xxh3_64(&bytes);
        if let Some(picture) = earlier.picture(path).filter(|picture| picture.digest == digest) {
            return Ok(picture.clone());
        }
        let is_svg = picture::is_svg(path, &bytes);
        let is_late = self.pictures.len() >= PROMPT_DRAWINGS || self.svg_bytes > PROMPT_SVG_BYTES;
        self.svg_bytes += if is_svg { bytes.len() } else { 0 };
        Ok(Arc::new(match (is_svg && is_late).then(|| svg::stated_size(&bytes)).flatten() {
            Some(size) => Picture::deferred(path, bytes, digest, size),
            None => Picture::new(path, bytes, digest, PROMPT_PIXELS - self.pixels)?,
        }))
    }

    /// Has the next version read every file again, even one whose stamp is as it was.
    pub fn forget_stamps(&mut self) {
        self.pictures.values_mut().for_each(|(_, stamp)| *stamp = None);
    }

    /// The same with only these images.
    #[must_use]
    pub fn only<'a>(&self, paths: impl IntoIterator<Item = &'a ModulePath>) -> Self {
        let (attachments, fonts) = (self.attachments.clone(), self.fonts.clone());
        let (pictures, templates) = Default::default();
        let mut kept = Self { pictures, templates, attachments, fonts, ..*self };
        for path in paths {
            kept.pictures.extend(self.pictures.get(path).map(|it| (path.clone(), it.clone())));
            kept.templates.extend(self.templates.get(path).map(|it| (path.clone(), it.clone())));
        }
        kept
    }

    /// The size of an image that has been added.
    pub fn size(&self, path: &ModulePath) -> Option<Size> {
        self.picture(path).map(|picture| picture.size)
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
            // A panic is met again, and dealt with, when the image is drawn.
            let decode =
                std::panic::AssertUnwindSafe(move || picture.region(dot, dot.to_int_rect(0, 0)));
            TILE_PAINTERS.spawn(|| drop(std::panic::catch_unwind(decode)));
        }
    }

    /// The size of an image and the parts of it that cannot be drawn, or why loading would refuse it.
    /// It is decoded only if it must be.
    pub fn measure(path: &ModulePath, bytes: Arc<[u8]>) -> Result<(Size, Vec<Problem>), Problem> {
        let picture = Picture::new(path, bytes, 0, 0.0)?;
        Ok((picture.size, picture.gaps().into()))
    }

    /// A JPEG or a PNG that shows an image's pixels as they are stored, if the file itself does not:
    /// EXIF may turn them, and a GIF may set them on a larger screen.
    pub fn as_stored(path: &ModulePath, bytes: &[u8]) -> Option<Vec<u8>> {
        formats::as_stored(path, bytes)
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

    /// Decodes the images whose decoding was put off, so that all faults and gaps are known. It keeps
    /// no pixels.
    pub fn examine(&self) {
        let mut all = Vec::from_iter(self.pictures.values().map(|(picture, _)| picture));
        // The largest go first, so that no core is left with one at the end.
        all.sort_by(|a, b| b.size.area().total_cmp(&a.size.area()));
        TILE_PAINTERS
            .install(|| all.into_iter().par_bridge().for_each(|picture| picture.examine()));
    }

    /// Why the images that have been found to be damaged are blank.
    pub fn faults(&self) -> Vec<Problem> {
        self.problems(|picture| picture.fault().map_or(&[], std::slice::from_ref))
    }

    /// What is left out of the drawings that have been read.
    pub fn gaps(&self) -> Vec<Problem> {
        let mut of_templates: Vec<_> = self.templates.iter().collect();
        of_templates.sort_by_key(|(path, _)| *path);
        let of_templates = of_templates.into_iter().flat_map(|(_, template)| &template.gaps);
        self.problems(Picture::gaps).into_iter().chain(of_templates.cloned()).collect()
    }

    /// In order of path.
    fn problems(&self, of: impl Fn(&Picture) -> &[Problem]) -> Vec<Problem> {
        let all = self.pictures.iter().map(|(path, (picture, _))| (path, of(picture)));
        let mut found: Vec<_> = all.filter(|(_, problems)| !problems.is_empty()).collect();
        found.sort_by_key(|(path, _)| *path);
        found.into_iter().flat_map(|(_, problems)| problems).cloned().collect()
    }

    /// Where an image that has been added is solid enough to be picked by.
    pub fn mask(&self, path: &ModulePath) -> Option<Mask> {
        self.picture(path)?.mask()
    }

    /// An image that has been added, with premultiplied alpha, and scaled down if it has more than
    /// `pixels`.
    pub fn premultiplied(&self, path: &ModulePath, pixels: f64) -> Option<image::RgbaImage> {
        let picture = self.picture(path)?;
        let size = (picture.size * (pixels / picture.size.area()).sqrt().min(1.0)).ceil().to_u32();
        let whole = IntSize::from_wh(size.width, size.height)?;
        let rgba = picture.region(whole, whole.to_int_rect(0, 0))?.take();
        image::RgbaImage::from_raw(size.width, size.height, rgba)
    }

    /// The same laid on white.
    pub fn on_white(&self, path: &ModulePath, pixels: f64) -> Option<Bitmap> {
        let mut image = self.premultiplied(path, pixels)?;
        for pixel in image.pixels_mut().filter(|pixel| pixel[3] < 255) {
            pixel.0 = pixel.0.map(|part| part.saturating_add(255 - pixel[3]));
        }
        Some(Bitmap::from_rgba(image.width(), image.height(), image.into_raw()))
    }

    /// A template that has been added, filled in and stretched to `size`.
    pub(crate) fn paint_template(&self, filled: &FilledTemplate, size: IntSize) -> Option<Pixmap> {
        self.templates.get(&filled.file)?.paint(
            &filled.fillings,
            |path| self.picture(path),
            &self.fonts,
            size,
        )
    }

    pub(crate) fn picture(&self, path: &ModulePath) -> Option<&Arc<Picture>> {
        self.pictures.get(path).map(|(picture, _)| picture)
    }
}

/// One of the program's own pictures, from its SVG, as a square of that many pixels a side.
pub fn emblem(svg: &str, side: u32) -> Option<Bitmap> {
    let tree = svg::parse(&ModulePath::new("emblem.svg").ok()?, svg.as_bytes()).ok()?.tree;
    let size = IntSize::from_wh(side, side)?;
    let pixmap = svg::region(&tree, size, size.to_int_rect(0, 0))?;
    Some(Bitmap::from_rgba(side, side, pixmap.take_demultiplied()))
}
