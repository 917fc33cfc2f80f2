//! Blending rows of pixels eight at a time, with the widest instructions that the processor has.
//!
//! Callers choose those with `dispatch!`, and everything here is inlined into them. Each function
//! does what is left of a row with the plain arithmetic, and the tests hold the two equal.

use fearless_simd::{f32x8, u16x16, u16x32, u32x8, u32x16};

use super::pixels::{fade, from_rgba, over};

use fearless_simd::prelude::*;

/// The pixels that are blended at once.
pub(crate) const LANES: usize = 8;
/// Rounding to whole pixels must not sink a piece into what it stands on.
const SLACK: f32 = 0.05;

#[inline(always)]
fn scale<S: Simd, V: SimdInt<S, Element = u16>>(channels: V, share: V) -> V {
    let product = channels * share + 128;
    (product + (product >> 8)) >> 8
}

#[inline(always)]
fn fade_all<S: Simd>(pixels: u32x8<S>, share: u32x8<S>) -> u32x8<S> {
    let (pairs, share): (u16x16<S>, u16x16<S>) =
        (pixels.bitcast(), (share | share << 16).bitcast());
    (scale(pairs & 255, share) | scale(pairs >> 8, share) << 8).bitcast()
}

#[inline(always)]
fn lay<S: Simd>(simd: S, above: u32x8<S>, below: &mut [u32; LANES]) {
    (above + fade_all(u32x8::load_array_ref(simd, below), !above >> 24)).store_array(below);
}

/// The same for twice as many, which some processors do in the same time.
#[inline(always)]
fn lay_double<S: Simd>(simd: S, above: u32x16<S>, below: &mut [u32; 2 * LANES]) {
    let (pixels, share) = (u32x16::load_array_ref(simd, below), !above >> 24);
    let (pairs, share): (u16x32<S>, u16x32<S>) =
        (pixels.bitcast(), (share | share << 16).bitcast());
    let faded: u32x16<S> = (scale(pairs & 255, share) | scale(pairs >> 8, share) << 8).bitcast();
    (above + faded).store_array(below);
}

/// Lays `source` over `target`, which is as long.
#[inline(always)]
fn row<S: Simd>(simd: S, source: &[u32], target: &mut [u32]) {
    let ((doubles, source), (beneath, target)) = (source.as_chunks(), target.as_chunks_mut());
    for (above, below) in doubles.iter().zip(beneath) {
        lay_double(simd, u32x16::load_array_ref(simd, above), below);
    }
    let ((source, last), (target, rest)) = (source.as_chunks(), target.as_chunks_mut());
    for (above, below) in source.iter().zip(target) {
        lay(simd, u32x8::load_array_ref(simd, above), below);
    }
    for (&above, below) in last.iter().zip(rest) {
        *below = over(above, *below);
    }
}

/// The same for a rectangle. Each side is given with the pixels from one of its rows to the next.
#[inline(always)]
pub(crate) fn rows<S: Simd>(
    simd: S,
    source: (&[u32], usize),
    target: (&mut [u32], usize),
    (width, height): (usize, usize),
) {
    for y in 0..height {
        row(simd, &source.0[y * source.1..][..width], &mut target.0[y * target.1..][..width]);
    }
}

/// Lays a row with `share / 255` of each pixel.
#[inline(always)]
pub(crate) fn faded_row<S: Simd>(simd: S, source: &[u32], share: u32, target: &mut [u32]) {
    let ((source, last), (target, rest)) = (source.as_chunks(), target.as_chunks_mut());
    for (above, below) in source.iter().zip(target) {
        lay(simd, fade_all(u32x8::load_array_ref(simd, above), u32x8::splat(simd, share)), below);
    }
    for (&above, below) in last.iter().zip(rest) {
        *below = over(fade(above, share), *below);
    }
}

/// Lays one pixel over all of `target`.
#[inline(always)]
pub(crate) fn wash<S: Simd>(simd: S, above: u32, target: &mut [u32]) {
    let (target, rest) = target.as_chunks_mut();
    for below in target {
        lay(simd, u32x8::splat(simd, above), below);
    }
    for below in rest {
        *below = over(above, *below);
    }
}

/// Lays a row that is at depth `z`, with only `hidden / 255` of it where something is nearer.
#[inline(always)]
pub(crate) fn level_row<S: Simd>(
    simd: S,
    (source, z): (&[u32], f32),
    hidden: u32,
    (target, depths): (&mut [u32], &[f32]),
) {
    let ((source, last), (target, rest)) = (source.as_chunks(), target.as_chunks_mut());
    let (depths, last_depths) = depths.as_chunks();
    for ((above, below), depths) in source.iter().zip(target).zip(depths) {
        let shows = f32x8::load_array_ref(simd, depths).simd_le(z + SLACK);
        let share = shows.select(u32x8::splat(simd, 255), u32x8::splat(simd, hidden));
        lay(simd, fade_all(u32x8::load_array_ref(simd, above), share), below);
    }
    for ((&above, below), &depth) in last.iter().zip(rest).zip(last_depths) {
        *below = over(fade(above, if depth <= z + SLACK { 255 } else { hidden }), *below);
    }
}

/// Lays a row whose pixels are each `own` over `z`, where it is in front, and takes its depths
/// wherever it is more than half opaque.
#[inline(always)]
pub(crate) fn solid_row<S: Simd>(
    simd: S,
    (source, own, z): (&[u32], &[f32], f32),
    (target, depths): (&mut [u32], &mut [f32]),
) {
    let ((source, last), (own, last_own)) = (source.as_chunks(), own.as_chunks());
    let ((target, rest), (depths, last_depths)) = (target.as_chunks_mut(), depths.as_chunks_mut());
    for (((above, own), below), depths) in source.iter().zip(own).zip(target).zip(depths) {
        let (new, old) =
            (f32x8::load_array_ref(simd, own) + z, f32x8::load_array_ref(simd, depths));
        let above = (new + SLACK)
            .simd_ge(old)
            .select(u32x8::load_array_ref(simd, above), u32x8::splat(simd, 0));
        lay(simd, above, below);
        (above >> 31).simd_eq(1).select(new, old).store_array(depths);
    }
    for (((&above, &own), below), depth) in last.iter().zip(last_own).zip(rest).zip(last_depths) {
        let above = if own + z + SLACK >= *depth { above } else { 0 };
        *below = over(above, *below);
        *depth = if above >> 31 == 1 { own + z } else { *depth };
    }
}

/// Lays pixels in tiny-skia's order of channels over `target`.
#[inline(always)]
pub(crate) fn rgba_row<S: Simd>(simd: S, source: &[[u8; 4]], target: &mut [u32]) {
    let ((source, last), (target, rest)) = (source.as_chunks::<LANES>(), target.as_chunks_mut());
    for (above, below) in source.iter().zip(target) {
        let above = u32x8::load_array(simd, bytemuck::cast(*above));
        lay(simd, above & 0xff00_ff00 | (above & 0xff) << 16 | above >> 16 & 0xff, below);
    }
    for (&above, below) in last.iter().zip(rest) {
        *below = over(from_rgba(above), *below);
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    /// Every level that this processor has.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let older = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
        #[cfg(not(target_arch = "x86_64"))]
        let older: [Option<Level>; 0] = [];
        [Level::baseline(), best].into_iter().chain(older.into_iter().flatten()).collect()
    }

    /// Every function on rows of `run` pixels. Rows shorter than a vector take the plain way.
    fn blended<S: Simd>(simd: S, run: usize) -> Vec<(Vec<u32>, Vec<f32>)> {
        const COUNT: u32 = 256 * 37;
        let noise = |n: u32| xxhash_rust::xxh3::xxh3_64(&n.to_le_bytes()) as u32;
        let source: Vec<u32> = (0..COUNT).map(|n| fade(noise(n) | 255 << 24, n % 256)).collect();
        let own: Vec<f32> = (0..COUNT).map(|n| (noise(n) % 40) as f32 / 20.0).collect();
        let blend = |function: usize| {
            let mut pixels: Vec<u32> = (0..COUNT).map(|n| noise(!n) | 255 << 24).collect();
            let mut depths: Vec<f32> = (0..COUNT).map(|n| (noise(!n) % 80) as f32 / 20.0).collect();
            let rows = source.chunks(run).zip(own.chunks(run));
            for ((source, own), (target, depths)) in
                rows.zip(pixels.chunks_mut(run).zip(depths.chunks_mut(run)))
            {
                match function {
                    0 => row(simd, source, target),
                    1 => faded_row(simd, source, 140, target),
                    2 => wash(simd, 0x8040_2010, target),
                    3 => level_row(simd, (source, 2.0), 84, (target, depths)),
                    4 => solid_row(simd, (source, own, 1.0), (target, depths)),
                    _ => rgba_row(simd, bytemuck::cast_slice(source), target),
                }
            }
            (pixels, depths)
        };
        (0..6).map(blend).collect()
    }

    #[test]
    fn every_instruction_set_blends_as_the_plain_arithmetic_does() {
        for level in levels() {
            let [plain, wide] = [1, 37].map(|run| dispatch!(level, simd => blended(simd, run)));
            for (function, (plain, wide)) in plain.iter().zip(&wide).enumerate() {
                assert!(plain == wide, "function {function} differs with {level:?}");
            }
        }
    }
}
