//! Reading PNG, JPEG, GIF and WebP.

use std::io::Cursor;
use std::sync::atomic::AtomicU8;

use counterpoint_core::Problem;
use counterpoint_core::files::ModulePath;
use counterpoint_core::geometry::Size;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use tiny_skia::ColorU8;

use super::jpeg::Jpeg;
use super::plane::Plane;
use super::raster::Pixels;

pub(super) const MAX_PIXELS: u64 = 200_000_000;
const MAX_SIDE: u32 = 65_535;

/// Decodes an image. For some formats, `percent` is kept up to date meanwhile.
pub(super) fn decode(
    path: &ModulePath,
    bytes: &[u8],
    percent: &AtomicU8,
) -> Result<Pixels, Problem> {
    let mut decoder = open(path, bytes)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    if bytes.starts_with(&[0xff, 0xd8])
        && orientation == Orientation::NoTransforms
        && let Some(jpeg) = Jpeg::decode(bytes, percent)
    {
        return Ok(Pixels::Jpeg(jpeg));
    }
    let mut image = DynamicImage::from_decoder(decoder).map_err(|error| damaged(path, &error))?;
    image.apply_orientation(orientation);
    let (width, height) = (image.width() as usize, image.height() as usize);
    let pixels = if image.has_alpha() {
        let mut rgba = image.into_rgba8().into_raw();
        for pixel in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
            *pixel = bytemuck::cast(
                ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply(),
            );
        }
        Plane::new(width, height, rgba).map(Pixels::Rgba)
    } else {
        Plane::new(width, height, image.into_rgb8().into_raw()).map(Pixels::Rgb)
    };
    pixels.ok_or_else(|| damaged(path, &"it is empty"))
}

fn damaged(path: &ModulePath, why: &dyn std::fmt::Display) -> Problem {
    Problem::new(format!("{path} cannot be read as an image: {why}"))
        .with_remedy("save it again as PNG, JPEG, GIF, WebP or SVG")
}

/// Reads the header, and refuses what it shows to be unusable.
fn open(path: &ModulePath, bytes: &[u8]) -> Result<impl ImageDecoder, Problem> {
    let explain = |error: ImageError| damaged(path, &error);
    let mut reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|error| damaged(path, &error))?;
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MAX_PIXELS * 8);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS || width.max(height) > MAX_SIDE {
        return Err(Problem::new(format!("{path} is too large: {width} x {height} pixels")).with_remedy(format!(
                "scale it down to {} million pixels, and {MAX_SIDE} a side, or split it over several boards",
                MAX_PIXELS / 1_000_000
            )));
    }
    // The JPEG decoder would make up what is missing.
    if bytes.starts_with(&[0xff, 0xd8]) && !jpeg_has_end(bytes) {
        return Err(damaged(path, &"it is cut short"));
    }
    Ok(decoder)
}

/// The size of a PNG or a JPEG that is whole, found without decoding it. `None` for any other.
pub(super) fn size_if_whole(path: &ModulePath, bytes: &[u8]) -> Option<Size> {
    (bytes.starts_with(&[0xff, 0xd8]) || png_is_whole(bytes)).then_some(())?;
    let mut decoder = open(path, bytes).ok()?;
    let (width, height) = decoder.dimensions();
    let size = Size::new(width.into(), height.into());
    Some(match decoder.orientation() {
        Ok(
            Orientation::Rotate90
            | Orientation::Rotate270
            | Orientation::Rotate90FlipH
            | Orientation::Rotate270FlipH,
        ) => Size::new(size.height, size.width),
        _ => size,
    })
}

/// Whether every chunk has its checksum, up to the last.
fn png_is_whole(bytes: &[u8]) -> bool {
    let mut rest = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n").unwrap_or_default();
    while let Some((length, after)) = rest.split_first_chunk()
        && let Some((chunk, after)) =
            after.split_at_checked((u32::from_be_bytes(*length) as usize).saturating_add(4))
        && let Some((sum, after)) = after.split_first_chunk()
        && crc32fast::hash(chunk) == u32::from_be_bytes(*sum)
    {
        if chunk.starts_with(b"IEND") {
            return true;
        }
        rest = after;
    }
    false
}

/// Whether an end marker follows the first scan. The segments before that are skipped by their
/// lengths, since one may hold a thumbnail with markers of its own.
fn jpeg_has_end(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    while let [0xff, code, high, low, ..] = *rest
        && !matches!(code, 0xda | 0xff)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|pair| pair == [0xff, 0xd9])
}
