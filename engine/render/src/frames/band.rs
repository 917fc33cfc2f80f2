//! The compositor: carrying out a plan in one band of a frame, which stays in the processor's cache.

use std::cell::RefCell;
use std::ops::Range;

use counterpoint_board::geometry::ScreenRect;
use fearless_simd::{Level, Simd, dispatch};
use tiny_skia::PixmapMut;

use super::plan::{DrawKind, DrawList, DrawStep, SpritePlacement};
use super::tile::Tile;
use crate::painting::{FAR, KeptPath, LANES, PixelRect, TABLE_COLOR, blend, opaque};
use crate::sprites::Sprite;

/// How much of a hidden piece shows through.
const FAINT: u32 = 84;

/// Room that a thread keeps from one frame to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    /// One for each pixel of the band.
    depths: Vec<f32>,
    /// A stretched row, or the ground under a shape.
    pixels: Vec<u32>,
    /// The depths of a stretched row.
    own: Vec<f32>,
    /// For each pixel of a stretched row, the column that it is taken from.
    sources: Vec<usize>,
}

impl Scratch {
    pub fn with(work: impl FnOnce(&mut Self)) {
        thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());
        SCRATCH.with_borrow_mut(work);
    }
}

/// Whole rows of a frame.
pub(crate) struct Band<'a> {
    pixels: &'a mut [u32],
    width: usize,
    rows: Range<i32>,
    /// That of the plan that is being carried out.
    stage: PixelRect,
    scratch: &'a mut Scratch,
}

/// For each pixel `at`, which of `count` is nearest if those are stretched over `span`.
fn stretched(at: Range<i32>, span: Range<f64>, count: usize) -> impl Iterator<Item = usize> {
    let pace = count as f64 / (span.end - span.start);
    at.map(move |at| (((f64::from(at) + 0.5 - span.start) * pace) as usize).min(count - 1))
}

impl<'a> Band<'a> {
    pub fn new(pixels: &'a mut [u32], width: usize, top: usize, scratch: &'a mut Scratch) -> Self {
        let rows = top as i32..(top + pixels.len() / width) as i32;
        Self { pixels, width, rows, stage: PixelRect::zero(), scratch }
    }

    /// Draws these columns, given each plan with its steps that reach into the band.
    pub fn draw<'p>(
        &mut self,
        columns: Range<i32>,
        plans: impl Iterator<Item = (&'p DrawList, &'p [u32])> + Clone,
    ) {
        let run = PixelRect::new(
            [columns.start, self.rows.start].into(),
            [columns.end, self.rows.end].into(),
        );
        if !plans.clone().any(|(plan, _)| plan.stage.contains_box(&run)) {
            for y in run.y_range() {
                let span = self.span(y, &run);
                self.pixels[span].fill(opaque(TABLE_COLOR));
            }
        }
        for (plan, steps) in plans {
            let Some(clip) = run.intersection(&plan.stage) else { continue };
            if plan.is_deep {
                self.scratch.depths.resize(self.pixels.len(), FAR);
            }
            self.stage = plan.stage;
            dispatch!(Level::new(), simd => self.take_steps(simd, clip, plan, steps));
        }
    }

    /// Where row `y` of `area` lies among the pixels.
    #[inline(always)]
    fn span(&self, y: i32, area: &PixelRect) -> Range<usize> {
        let start = (y - self.rows.start) as usize * self.width + area.min.x as usize;
        start..start + area.width() as usize
    }

    #[inline(always)]
    fn take_steps<S: Simd>(&mut self, simd: S, clip: PixelRect, plan: &DrawList, steps: &[u32]) {
        let mut tiles = Vec::with_capacity(32);
        for &n in steps {
            let DrawStep { area, content } = &plan.steps[n as usize];
            let Some(part) = area.intersection(&clip) else { continue };
            if !tiles.is_empty() && !matches!(content, DrawKind::Tile(_)) {
                self.tiles(&mut tiles, plan.is_deep);
            }
            match content {
                DrawKind::Backdrop(color) => self.backdrop(*color, part, plan.is_deep),
                DrawKind::Wash(color) => {
                    for y in part.y_range() {
                        let span = self.span(y, &part);
                        blend::wash(simd, *color, &mut self.pixels[span]);
                    }
                }
                DrawKind::Tile(tile) => tiles.push((&**tile, *area, part)),
                DrawKind::Rough(rough) => self.rough(&rough.0, rough.1, part),
                DrawKind::Sprite(index, laying, hidden) => match (&*plan.sprites[*index], laying) {
                    (sprite, SpritePlacement::Over(255)) if sprite.fits(*area) => {
                        self.plain_sprite(simd, sprite, area, part, hidden)
                    }
                    (sprite, _) => self.any_sprite(simd, sprite, area, part, *laying),
                },
                DrawKind::Shape(shape) => self.shape(shape, area, part),
            }
        }
        self.tiles(&mut tiles, plan.is_deep);
    }

    fn backdrop(&mut self, color: u32, part: PixelRect, is_deep: bool) {
        // Copying a row is faster than filling one.
        let first = self.span(part.min.y, &part);
        self.pixels[first.clone()].fill(color);
        for y in part.y_range() {
            let span = self.span(y, &part);
            self.pixels.copy_within(first.clone(), span.start);
            if is_deep {
                self.scratch.depths[span].fill(FAR);
            }
        }
    }

    /// Copies tiles, each given with its area and the part of that to draw, and forgets them. Memory
    /// is written fastest in order, so they are taken together, a row at a time.
    fn tiles(&mut self, tiles: &mut Vec<(&Tile, PixelRect, PixelRect)>, is_deep: bool) {
        for y in self.rows.clone() {
            for (Tile { block, depths, .. }, area, part) in
                tiles.iter().filter(|(.., part)| part.y_range().contains(&y))
            {
                let span = self.span(y, part);
                let start =
                    (y - area.min.y) as usize * block.width + (part.min.x - area.min.x) as usize;
                let own = start..start + span.len();
                self.pixels[span.clone()].copy_from_slice(&block.pixels[own.clone()]);
                match depths.get(own) {
                    _ if !is_deep => {}
                    Some(depths) => self.scratch.depths[span].copy_from_slice(depths),
                    None => self.scratch.depths[span].fill(FAR),
                }
            }
        }
        tiles.clear();
    }

    fn rough(&mut self, Tile { block, .. }: &Tile, rect: ScreenRect, part: PixelRect) {
        self.scratch.sources.clear();
        self.scratch.sources.extend(stretched(part.x_range(), rect.x_range(), block.width));
        for (y, from) in
            part.y_range().zip(stretched(part.y_range(), rect.y_range(), block.height()))
        {
            let (span, row) = (self.span(y, &part), block.row(from));
            self.pixels[span]
                .iter_mut()
                .zip(&self.scratch.sources)
                .for_each(|(pixel, &x)| *pixel = row[x]);
        }
    }

    /// `part` of a sprite that fills `area`, widened to whole vectors if that adds only clear pixels.
    #[inline(always)]
    fn widened(&self, area: &PixelRect, mut part: PixelRect) -> PixelRect {
        let right = part.min.x + (part.width() as usize).next_multiple_of(LANES) as i32;
        if part.max.x == area.max.x && right as usize <= self.width {
            part.max.x = right;
        }
        part
    }

    /// Lays a sprite at its own size over everything, but for what is `hidden` anyway.
    #[inline(always)]
    fn plain_sprite<S: Simd>(
        &mut self,
        simd: S,
        sprite: &Sprite,
        area: &PixelRect,
        part: PixelRect,
        hidden: &PixelRect,
    ) {
        let hole = hidden.intersection_unchecked(&part);
        if hole.width() < LANES as i32 || hole.is_empty() {
            return self.blend_part(simd, sprite, area, part);
        }
        let left = part.min.x + ((hole.min.x - part.min.x) as usize).next_multiple_of(LANES) as i32;
        for (min, max) in [
            (part.min, [part.max.x, hole.min.y].into()),
            ([part.min.x, hole.min.y].into(), [left, hole.max.y].into()),
            ([hole.max.x, hole.min.y].into(), [part.max.x, hole.max.y].into()),
            ([part.min.x, hole.max.y].into(), part.max),
        ] {
            self.blend_part(simd, sprite, area, PixelRect::new(min, max));
        }
    }

    #[inline(always)]
    fn blend_part<S: Simd>(&mut self, simd: S, sprite: &Sprite, area: &PixelRect, part: PixelRect) {
        if part.is_empty() {
            return;
        }
        let (part, from) = (self.widened(area, part), (part.min - area.min).to_usize());
        let (first, height) = (self.span(part.min.y, &part), part.height() as usize);
        let source = (&sprite.pixels[from.y * sprite.stride + from.x..], sprite.stride);
        let target = (&mut self.pixels[first.start..], self.width);
        // The narrowest are the most numerous, and a width that is known beforehand needs no loop.
        match first.len() {
            8 => blend::rows(simd, source, target, (8, height)),
            16 => blend::rows(simd, source, target, (16, height)),
            24 => blend::rows(simd, source, target, (24, height)),
            width => blend::rows(simd, source, target, (width, height)),
        }
    }

    #[inline(always)]
    fn any_sprite<S: Simd>(
        &mut self,
        simd: S,
        sprite: &Sprite,
        area: &PixelRect,
        part: PixelRect,
        laying: SpritePlacement,
    ) {
        let (fits, rect) = (sprite.fits(*area), area.to_f64());
        let (size, left) = (sprite.size.to_usize(), (part.min.x - area.min.x) as usize);
        let part = if fits { self.widened(area, part) } else { part };
        if !fits {
            self.scratch.sources.clear();
            self.scratch.sources.extend(stretched(part.x_range(), rect.x_range(), size.width));
        }
        let ratio = area.width() as f32 / size.width as f32;
        for (y, from) in part.y_range().zip(stretched(part.y_range(), rect.y_range(), size.height))
        {
            let (span, start) = (self.span(y, &part), from * sprite.stride);
            let Scratch { depths, pixels, own, sources } = &mut *self.scratch;
            let (source, own): (&[u32], &[f32]) = if fits {
                let row = start + left..start + left + span.len();
                (&sprite.pixels[row.clone()], sprite.depths.get(row).unwrap_or_default())
            } else {
                pixels.clear();
                pixels.extend(sources.iter().map(|x| sprite.pixels[start + x]));
                own.clear();
                own.extend(
                    sources.iter().map_while(|x| Some(sprite.depths.get(start + x)? * ratio)),
                );
                (pixels, own)
            };
            let target = &mut self.pixels[span.clone()];
            match laying {
                SpritePlacement::Over(alpha) => {
                    blend::faded_row(simd, source, alpha.into(), target)
                }
                SpritePlacement::Deep { z, foot, faintly } if own.is_empty() => {
                    let z = z + foot.map_or(0.0, |foot| (foot - y as f32 - 0.5).max(0.0));
                    let hidden = if faintly { FAINT } else { 0 };
                    blend::level_row(simd, (source, z), hidden, (target, &depths[span]));
                }
                SpritePlacement::Deep { z, .. } => {
                    blend::solid_row(simd, (source, own, z), (target, &mut depths[span]))
                }
            }
        }
    }

    /// tiny-skia wants pixels with no gaps between the rows, so it draws on a copy. That is as wide
    /// as the shape, whatever the `part`, so that its edges are smoothed alike in every frame.
    #[inline(never)]
    fn shape(&mut self, shape: &KeptPath, area: &PixelRect, part: PixelRect) {
        let columns = area.intersection_unchecked(&self.stage).x_range();
        let (width, left) = (columns.len(), (part.min.x - columns.start) as usize);
        let mut copy = std::mem::take(&mut self.scratch.pixels);
        copy.resize(width * part.height() as usize, 0);
        for (y, row) in part.y_range().zip(copy.chunks_mut(width)) {
            let span = self.span(y, &part);
            row[left..left + span.len()].copy_from_slice(&self.pixels[span]);
        }
        let bytes = bytemuck::cast_slice_mut(&mut copy);
        if let Some(mut surface) = PixmapMut::from_bytes(bytes, width as u32, part.height() as u32)
        {
            let corner = (columns.start - self.stage.min.x, part.min.y - self.stage.min.y);
            shape.draw(&mut surface, (corner.0 as f32, corner.1 as f32));
        }
        for (y, row) in part.y_range().zip(copy.chunks(width)) {
            let span = self.span(y, &part);
            let (drawn, target) = (&row[left..left + span.len()], &mut self.pixels[span.clone()]);
            let Some(z) = shape.z else {
                target.copy_from_slice(drawn);
                continue;
            };
            for ((pixel, &drawn), &depth) in
                target.iter_mut().zip(drawn).zip(&self.scratch.depths[span])
            {
                *pixel = if depth <= z + 1.0 { drawn } else { *pixel };
            }
        }
        self.scratch.pixels = copy;
    }
}
