//! The sprites that have been painted, kept for later frames within a budget.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use counterpoint_board::geometry::{Projection, ScreenSize};
use counterpoint_protocol::Look;
use rustc_hash::FxHashMap;
use tiny_skia::IntSize;

use super::model::Model;
use super::sprite::Sprite;
use crate::art::Art;
use crate::painting::{Queue, SPRITE_PAINTERS, Work, budget};

/// A face shown larger than this, and than its own size, is stretched from a smaller sprite.
const SHARP_SIDE: f64 = 2048.0;
const MAX_SIDE: f64 = 4096.0;
/// The bytes that are kept of sprites that the last frame did not use.
const BUDGET: usize = 16 << 20;
/// The pixels of all the sprites of one frame. Past that, the largest are painted coarser.
const IN_VIEW: f64 = 24e6;
/// What a sprite costs besides its pixels.
const OVERHEAD: usize = 512;

/// For a piece that has no sprite of any size yet.
static WAITING: LazyLock<Arc<Sprite>> = LazyLock::new(|| Arc::new(Sprite::plain(0x5028_2828)));
/// For one that could not be painted.
static NOTHING: LazyLock<Arc<Sprite>> = LazyLock::new(|| Arc::new(Sprite::plain(0)));

/// All that decides a sprite but its size.
#[derive(Clone, PartialEq, Eq, Hash)]
struct SpriteLook {
    look: Arc<Look>,
    /// Of the image files and the fonts, so that edited art is drawn anew.
    digest: u64,
    /// The bits of the view's matrix.
    view: [u64; 4],
    /// The bits of the height and the room of furniture, and its side.
    body: Option<([u64; 3], Option<Arc<Look>>)>,
    dim: bool,
}

type SpriteKey = (SpriteLook, (u32, u32));

/// A size, shrunk if need be so that no side is over `limit`.
fn within(size: ScreenSize, limit: f64) -> ScreenSize {
    (size * (limit / size.width.max(size.height)).min(1.0)).round().max(ScreenSize::splat(1.0))
}

/// The longest side that lets sprites that are shown at these sizes fit into [`IN_VIEW`].
fn affordable_side(sizes: impl Iterator<Item = ScreenSize> + Clone) -> f64 {
    let pixels = |side: f64| {
        sizes
            .clone()
            .map(|size| size.area() * (side / size.width.max(size.height)).min(1.0).powi(2))
            .sum::<f64>()
    };
    let mut sides = std::iter::successors(Some(MAX_SIDE), |side| Some(side / 2.0));
    sides.find(|&side| pixels(side) <= IN_VIEW || side <= 16.0).unwrap_or(MAX_SIDE)
}

fn key(model: &Model<'_>, art: &Art, affordable: f64) -> SpriteKey {
    let Model { look, body, dim, .. } = model;
    let view = if body.is_some() { model.view } else { look.seen_in(&model.view) };
    let digests = model.files().filter_map(|path| art.digest(path));
    let digest = digests.fold(art.fonts().digest(), |all: u64, digest| all.rotate_left(1) ^ digest);
    // One that is turned or overlaid costs several times as much.
    let is_bare = look.angle == 0.0 && look.overlays.is_empty() && view == Projection::TOP;
    let most = if is_bare { MAX_SIDE } else { SHARP_SIDE };
    let limit = look.size.width.max(look.size.height).clamp(SHARP_SIDE, most);
    let size = within(model.size(), limit.min(affordable));
    let body = body.map(|body| {
        ([body.height, body.room.width, body.room.height].map(f64::to_bits), body.side.clone())
    });
    let view = view.matrix().map(f64::to_bits);
    (SpriteLook { look: Arc::clone(look), digest, view, body, dim: *dim }, size.to_u32().to_tuple())
}

struct Kept {
    size: (u32, u32),
    sprite: Arc<Sprite>,
    /// The last frame that showed it.
    used: u64,
}

#[derive(Default)]
pub(crate) struct Sprites {
    kept: FxHashMap<SpriteLook, Vec<Kept>>,
    queue: Queue<SpriteKey, Sprite>,
    /// For each model of this frame, its sprite, or else what is asked for.
    wanted: Vec<Result<Arc<Sprite>, SpriteKey>>,
    /// What has been added since the last trimming.
    added: usize,
    frames: u64,
}

impl Sprites {
    /// Starts a frame, and returns the painting of the sprites that it lacks.
    pub fn ask(&mut self, models: &[Model<'_>], art: &Arc<Art>) -> Work {
        self.frames += 1;
        self.keep_arrivals(Some(Instant::now()));
        let side = affordable_side(models.iter().map(Model::size));
        // Art lies scattered in memory, and in separate loops the waits for it overlap.
        let keys = Vec::from_iter(models.iter().map(|model| key(model, art, side)));
        let find = |key: SpriteKey| {
            let mut sizes = self.kept.get_mut(&key.0).into_iter().flatten();
            let Some(kept) = sizes.find(|kept| kept.size == key.1) else { return Err(key) };
            kept.used = self.frames;
            Ok(kept.sprite.clone())
        };
        self.wanted = keys.into_iter().map(find).collect();
        let job = |(key, model): (&SpriteKey, &Model<'_>)| {
            let (look, body, view) = (model.look.clone(), model.body.cloned(), model.view);
            let (dim, art, size) = (model.dim, art.clone(), IntSize::from_wh(key.1.0, key.1.1));
            (key.clone(), move || Sprite::new((&look, body.as_ref(), &view), dim, &art, size?))
        };
        let wanted = self.wanted.iter().zip(models);
        let missing = wanted.filter_map(|(own, model)| Some((own.as_ref().err()?, model)));
        self.queue.ask(&SPRITE_PAINTERS, missing.map(job).collect())
    }

    /// A sprite for each model, and how many of them only stand in for one that is not ready by
    /// `deadline`.
    pub fn take(&mut self, deadline: Option<Instant>) -> (Vec<Arc<Sprite>>, usize) {
        self.keep_arrivals(deadline);
        let mut missing = 0;
        let mut nearest = |(likeness, size): SpriteKey| {
            let distance =
                |kept: &&mut Kept| kept.size.0.abs_diff(size.0) + kept.size.1.abs_diff(size.1);
            let kept = self
                .kept
                .get_mut(&likeness)
                .and_then(|sizes| sizes.iter_mut().min_by_key(distance));
            missing += usize::from(kept.as_ref().is_none_or(|kept| kept.size != size));
            let Some(kept) = kept else { return WAITING.clone() };
            kept.used = self.frames;
            kept.sprite.clone()
        };
        let sprites = self.wanted.drain(..).map(|own| own.unwrap_or_else(&mut nearest)).collect();
        if self.added > BUDGET / 8 {
            self.trim();
        }
        (sprites, missing)
    }

    fn keep_arrivals(&mut self, deadline: Option<Instant>) {
        for ((likeness, size), sprite) in self.queue.collect(deadline) {
            let sprite = sprite.map_or_else(|| NOTHING.clone(), Arc::new);
            self.added += sprite.bytes() + OVERHEAD;
            self.kept.entry(likeness).or_default().push(Kept { size, sprite, used: self.frames });
        }
    }

    /// Drops the sprites shown longest ago.
    fn trim(&mut self) {
        let all = self.kept.values().flatten();
        let costs = all.map(|kept| (kept.used, kept.sprite.bytes() + OVERHEAD));
        let oldest = budget::oldest_kept(costs.collect(), self.frames, BUDGET);
        self.kept.retain(|_, sizes| {
            sizes.retain(|kept| kept.used >= oldest);
            !sizes.is_empty()
        });
        self.added = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_large_faces_are_painted_coarser_and_a_few_are_not() {
        let side =
            |count, shown| affordable_side(std::iter::repeat_n(ScreenSize::splat(shown), count));
        let sides = [(1, 9_000.0), (5, 2_000.0), (24, 2_000.0), (200, 2_000.0), (4_000, 75.0)];
        assert_eq!(
            sides.map(|(count, shown)| side(count, shown)),
            [4096.0, 4096.0, 512.0, 256.0, 4096.0]
        );
    }
}
